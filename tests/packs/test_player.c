/* What a player does to people, and scripts that take them over. */
#include "support/stage.h"

#define BIT CROWD_EVENT_BIT

static const uint32_t on_foot[] = {CROWD_ROLE_WALKER,  CROWD_ROLE_DEMONSTRATOR, CROWD_ROLE_LEADER,
                                   CROWD_ROLE_OFFICER, CROWD_ROLE_CIVILIAN,     CROWD_ROLE_SEEKER,
                                   CROWD_ROLE_TARGET};

typedef struct scene {
    crowd_world *world;
    crowd_agent_id player, other;
} scene;

/* The other is at the origin, and has no wish to go anywhere. */
static scene meeting(uint32_t role, float player_x, uint64_t seed)
{
    crowd_world_def def = test_world_def();
    def.seed = seed;
    def.model = "{\"trees\": {\"loaf\": {\"do\": \"stand\"}}}";
    scene s = {world_from(def)};
    crowd_agent_def other = agent_at(role, 0, 0);
    other.tree = "loaf";
    s.other = spawn(s.world, other);
    s.player = spawn(s.world, agent_at(CROWD_ROLE_EXTERNAL, player_x, 0.05F));
    step(s.world, 1);
    return s;
}

static void provoke(scene s, uint32_t kind)
{
    crowd_provocation_def def = crowd_provocation_def_default();
    def.kind = kind;
    def.agent = s.other;
    def.by = s.player;
    assert_ok(s.world, crowd_provoke(s.world, &def));
}

static void go(scene s, float speed, float seconds)
{
    for (int tick = 0; tick < seconds / TICK; tick++) {
        write_point(s.world, s.player, CROWD_FIELD_POSITION,
                    position_of(s.world, s.player).x + speed * (float)TICK, 0.05F);
        step(s.world, TICK);
    }
}

/* To the first provocation, which must be of this kind. */
static uint32_t reply_to(scene s, uint32_t kind)
{
    crowd_event events[40];
    uint32_t count = events_of(s.world, BIT(kind) | BIT(CROWD_EVENT_REPLY), events, LENGTH(events));
    assert_true(count >= 2);
    assert_int_equal(events[0].kind, kind);
    assert_int_equal(events[1].kind, CROWD_EVENT_REPLY);
    for (int i = 0; i < 2; i++)
        assert_true(events[i].agent == s.other && events[i].other == s.player);
    return events[1].value;
}

TEST(everyone_who_is_walked_into_makes_way_or_glares)
{
    for (uint32_t i = 0; i < LENGTH(on_foot); i++) {
        scene s =
            meeting(on_foot[i], -0.65F, i); /* too near for them to step out of the way first */
        go(s, 1.5F, 1.2F);
        assert_int_equal(reply_to(s, CROWD_EVENT_BUMP), on_foot[i] == CROWD_ROLE_OFFICER
                                                            ? CROWD_REPLY_GLARE
                                                            : CROWD_REPLY_STEP_ASIDE);
        crowd_vec3 looked;
        get_field(s.world, s.other, CROWD_FIELD_LOOKING_AT, CROWD_TYPE_VEC3, &looked);
        assert_near(apart(looked, position_of(s.world, s.player)), 0, 0.2);
        crowd_world_destroy(s.world);
    }
}

TEST(passing_close_by_or_standing_beside_someone_is_no_offence)
{
    scene s = meeting(CROWD_ROLE_CIVILIAN, -0.6F, 1);
    step(s.world, 5);
    for (int tick = 0; tick < 80; tick++) {
        write_point(s.world, s.player, CROWD_FIELD_POSITION, -0.6F, (float)tick * 0.06F);
        step(s.world, TICK);
    }
    assert_int_equal(count_events(s.world, CROWD_EVENT_REPLY), 0);
    crowd_world_destroy(s.world);
}

TEST(everyone_who_is_shoved_staggers_and_then_faces_the_player_to_protest)
{
    for (uint32_t i = 0; i < LENGTH(on_foot); i++) {
        scene s = meeting(on_foot[i], -0.7F, i);
        provoke(s, CROWD_PROVOCATION_SHOVE);
        step(s.world, 2);
        assert_between(position_of(s.world, s.other).x, 0.2, 1);
        assert_int_equal(reply_to(s, CROWD_EVENT_SHOVE), CROWD_REPLY_PROTEST);
        assert_int_equal(u8_of(s.world, s.other, CROWD_FIELD_CLIP),
                         number_named(s.world, CROWD_NAMES_CLIP, "protest"));
        assert_true(cosf(f32_of(s.world, s.other, CROWD_FIELD_HEADING)) < -0.8);
        crowd_world_destroy(s.world);
    }
}

TEST(a_shove_gets_an_answer_whatever_else_is_going_on)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        scene s = meeting(on_foot[seed % LENGTH(on_foot)], -0.7F, seed);
        if (seed % 2)
            deploy(s.world, preset_at(s.world, "tear_gas", 3, 0));
        else if (seed % LENGTH(on_foot))
            write_f32(s.world, s.other, CROWD_FIELD_RISK, 80);
        step(s.world, 0.1 * (double)seed);
        provoke(s, CROWD_PROVOCATION_SHOVE);
        step(s.world, 7); /* time to get up */
        assert_true(count_events(s.world, CROWD_EVENT_REPLY) > 0);
        crowd_world_destroy(s.world);
    }
}

TEST(shove_after_shove_drives_off_all_but_the_angry_and_officers)
{
    uint32_t fled = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        scene s = meeting(seed % 2 ? CROWD_ROLE_OFFICER : CROWD_ROLE_CIVILIAN, -0.7F, seed);
        for (int i = 0; i < 6; i++) {
            provoke(s, CROWD_PROVOCATION_SHOVE);
            step(s.world, 1.5);
        }
        crowd_event replies[12];
        uint32_t count = events_of(s.world, BIT(CROWD_EVENT_REPLY), replies, LENGTH(replies));
        assert_true(count > 0);
        bool stands =
            seed % 2 || u8_of(s.world, s.other, CROWD_FIELD_EMOTION) == CROWD_EMOTION_ANGRY;
        assert_int_equal(replies[count - 1].value, stands ? CROWD_REPLY_PROTEST : CROWD_REPLY_FLEE);
        fled += !stands;
        crowd_world_destroy(s.world);
    }
    assert_true(fled > 0);
}

TEST(whoever_is_aimed_at_surrenders_if_near_and_runs_if_far_and_onlookers_take_fright)
{
    for (int is_far = 0; is_far < 2; is_far++) {
        scene s = meeting(CROWD_ROLE_CIVILIAN, is_far ? -12 : -3, 1);
        crowd_agent_id onlooker =
            spawn(s.world, pinned_at(CROWD_ROLE_DEMONSTRATOR, is_far ? -10 : -1, 2));
        for (int tick = 0; tick < 60; tick++) {
            provoke(s, CROWD_PROVOCATION_AIM);
            step(s.world, TICK);
        }
        assert_int_equal(reply_to(s, CROWD_EVENT_AIM),
                         is_far ? CROWD_REPLY_FLEE : CROWD_REPLY_SURRENDER);
        assert_between(position_of(s.world, s.other).x, is_far ? 3 : -0.1, is_far ? 12 : 0.5);
        assert_true(f32_of(s.world, onlooker, CROWD_FIELD_RISK) > 30);
        crowd_world_destroy(s.world);
    }
}

TEST(a_player_who_blocks_a_doorway_hears_about_it)
{
    scene s = {
        load("{\"crowdsim\": 1, \"walkable\": {\"box\": [-5, -0.45, 5, 0.45]}, \"crowds\": ["
             "{\"name\": \"a\", \"role\": \"walker\", \"positions\": [[-3, 0]], \"goal\": [4, 0]},"
             "{\"name\": \"b\", \"role\": \"external\", \"positions\": [[0, 0]]}]}"),
        2, 1};
    step(s.world, 12);
    assert_between(reply_to(s, CROWD_EVENT_OBSTRUCT), CROWD_REPLY_GLARE, CROWD_REPLY_PROTEST);
    crowd_world_destroy(s.world);
}

TEST(everyone_who_is_driven_at_leaps_clear)
{
    for (uint32_t i = 0; i < LENGTH(on_foot); i++) {
        scene s = meeting(on_foot[i], -90, i);
        crowd_agent_def car = agent_at(CROWD_ROLE_EXTERNAL, -30, 0.05F);
        car.unit = CROWD_UNIT_VEHICLE;
        car.radius = 0.9F;
        s.player = spawn(s.world, car);
        go(s, 8, 5);
        assert_true(fabsf(position_of(s.world, s.other).y) > 1);
        assert_int_equal(u8_of(s.world, s.other, CROWD_FIELD_HEALTH), CROWD_HEALTH_HEALTHY);
        if (on_foot[i] == CROWD_ROLE_WALKER) /* the rest keep a look-out, and go in good time */
            assert_int_equal(reply_to(s, CROWD_EVENT_DRIVE_AT), CROWD_REPLY_STEP_ASIDE);
        crowd_world_destroy(s.world);
    }
}

TEST(anyone_goes_to_a_mark_faces_as_told_and_takes_up_their_errand_when_handed_back)
{
    for (uint32_t i = 0; i < LENGTH(on_foot); i++) {
        crowd_world *world = world_with(NULL);
        crowd_agent_def def = agent_at(on_foot[i], 0, 0);
        def.tree = "walker";
        def.goal = (crowd_vec3){-20, 0, 0};
        crowd_agent_id id = spawn(world, def);
        step(world, 1);
        write_point(world, id, CROWD_FIELD_MARK, 3, 4);
        set_field(world, id, CROWD_FIELD_MARK_FACING, CROWD_TYPE_VEC2, &(crowd_vec2){0, -1});
        step(world, 15);
        assert_int_equal(count_events(world, CROWD_EVENT_ARRIVED), 1);
        assert_near(apart(position_of(world, id), (crowd_vec3){3, 4, 0}), 0, 0.35);
        assert_near(sinf(f32_of(world, id, CROWD_FIELD_HEADING)), -1, 0.05);
        write_u8(world, id, CROWD_FIELD_DIRECTED, CROWD_DIRECTED_FREE);
        step(world, 10);
        assert_true(position_of(world, id).x < -3);
        crowd_world_destroy(world);
    }
}

TEST(twenty_officers_who_share_a_mark_or_a_goal_all_come_to_rest)
{
    static const char *const keys[] = {"crowds.a.mark=[20, 15]", "crowds.a.goal=[20, 15]"};
    for (uint32_t i = 0; i < LENGTH(keys); i++) {
        crowd_world *world =
            LOAD("{\"crowdsim\": 1, \"crowds\": [{\"name\": \"a\", \"role\": \"officer\","
                 " \"count\": 20, \"area\": {\"box\": [1, 1, 10, 29]}}]}",
                 keys[i]);
        step(world, 60);
        for (crowd_agent_id id = 1; id <= 20; id++)
            assert_int_equal(u8_of(world, id, CROWD_FIELD_GAIT), CROWD_GAIT_STILL);
        crowd_world_destroy(world);
    }
}

TEST(a_follower_keeps_up_and_one_who_is_driven_keeps_that_velocity)
{
    scene s = meeting(CROWD_ROLE_CIVILIAN, 2, 1);
    set_field(s.world, s.other, CROWD_FIELD_FOLLOWS, CROWD_TYPE_U64, &s.player);
    go(s, 1, 20);
    assert_between(apart(position_of(s.world, s.other), position_of(s.world, s.player)), 0.8, 4);
    set_field(s.world, s.other, CROWD_FIELD_DRIVE, CROWD_TYPE_VEC2, &(crowd_vec2){0, 2});
    for (int second = 0; second < 30; second += 3) {
        step(s.world, 3);
        crowd_vec2 velocity;
        get_field(s.world, s.other, CROWD_FIELD_VELOCITY, CROWD_TYPE_VEC2, &velocity);
        assert_near(hypotf(velocity.x, velocity.y - 2), 0, 0.15);
    }
    crowd_world_destroy(s.world);
}

TEST(a_look_turns_the_head_and_not_the_body)
{
    scene s = meeting(CROWD_ROLE_WALKER, 9, 1);
    float heading = f32_of(s.world, s.other, CROWD_FIELD_HEADING);
    write_point(s.world, s.other, CROWD_FIELD_LOOK_AT, 5 * cosf(heading + 0.8F),
                5 * sinf(heading + 0.8F));
    step(s.world, 2);
    assert_near(f32_of(s.world, s.other, CROWD_FIELD_HEAD_TURN), 0.8, 0.05);
    assert_near(f32_of(s.world, s.other, CROWD_FIELD_HEADING), heading, 0.01);
    crowd_world_destroy(s.world);
}

RUN_TESTS(CASE(twenty_officers_who_share_a_mark_or_a_goal_all_come_to_rest),
          CASE(a_shove_gets_an_answer_whatever_else_is_going_on),
          CASE(everyone_who_is_walked_into_makes_way_or_glares),
          CASE(passing_close_by_or_standing_beside_someone_is_no_offence),
          CASE(everyone_who_is_shoved_staggers_and_then_faces_the_player_to_protest),
          CASE(shove_after_shove_drives_off_all_but_the_angry_and_officers),
          CASE(whoever_is_aimed_at_surrenders_if_near_and_runs_if_far_and_onlookers_take_fright),
          CASE(a_player_who_blocks_a_doorway_hears_about_it),
          CASE(everyone_who_is_driven_at_leaps_clear),
          CASE(anyone_goes_to_a_mark_faces_as_told_and_takes_up_their_errand_when_handed_back),
          CASE(a_follower_keeps_up_and_one_who_is_driven_keeps_that_velocity),
          CASE(a_look_turns_the_head_and_not_the_body))
