/* What a host animates and voices people from. */
#include "support/stage.h"

#define BIT CROWD_EVENT_BIT

enum { MOST = 8000 };

TEST(the_legs_go_round_once_for_each_stride_of_ground_at_any_speed_and_frame_rate)
{
    uint64_t seed = 1;
    for (int trial = 0; trial < 12; trial++) {
        crowd_world *world = world_with(NULL);
        crowd_agent_def def = agent_at(CROWD_ROLE_WALKER, 0, 0);
        def.speed = 0.4F + 0.35F * (float)trial;
        def.goal = (crowd_vec3){200, 0, 0};
        crowd_agent_id id = spawn(world, def);
        step(world, 4);
        for (int frame = 0; frame < 100; frame++) {
            crowd_vec3 from, to;
            float phase = f32_of(world, id, CROWD_FIELD_GAIT_PHASE);
            get_field(world, id, CROWD_FIELD_DRAWN_POSITION, CROWD_TYPE_VEC3, &from);
            step(world, draw_between(&seed, 0.005F, 0.06F));
            get_field(world, id, CROWD_FIELD_DRAWN_POSITION, CROWD_TYPE_VEC3, &to);
            phase = fmodf(f32_of(world, id, CROWD_FIELD_GAIT_PHASE) - phase + 1, 1);
            assert_near(phase * f32_of(world, id, CROWD_FIELD_STRIDE), apart(from, to), 0.003);
        }
        assert_int_equal(u8_of(world, id, CROWD_FIELD_GAIT),
                         def.speed > 2.3F ? CROWD_GAIT_RUN : CROWD_GAIT_WALK);
        crowd_world_destroy(world);
    }
}

TEST(the_legs_go_only_forwards_at_every_detail)
{
    for (uint32_t detail = CROWD_DETAIL_FULL; detail <= CROWD_DETAIL_DORMANT; detail++) {
        crowd_world *world = world_with(NULL);
        crowd_agent_def def = agent_at(CROWD_ROLE_WALKER, 0, 0);
        def.detail = detail;
        def.goal = (crowd_vec3){200, 0, 0};
        crowd_agent_id id = spawn(world, def);
        step(world, 4);
        float rounds = 0;
        for (int frame = 0; frame < 120; frame++) {
            float before = f32_of(world, id, CROWD_FIELD_GAIT_PHASE);
            step(world, 1.0 / 60);
            rounds += fmodf(f32_of(world, id, CROWD_FIELD_GAIT_PHASE) - before + 1, 1);
        }
        assert_near(rounds * f32_of(world, id, CROWD_FIELD_STRIDE),
                    2 * f32_of(world, id, CROWD_FIELD_SPEED), 0.3);
        crowd_world_destroy(world);
    }
}

TEST(the_gait_on_a_stair_says_which_way)
{
    crowd_world *world =
        load("{\"crowdsim\": 1, \"floors\": [{\"z\": 0, \"walkable\": {\"box\": [-9, -5, 0, 5]}},"
             " {\"z\": 3, \"walkable\": {\"box\": [6, -5, 15, 5]}}],"
             " \"stairs\": [{\"from\": [0, 0, 0], \"to\": [6, 0, 3], \"width\": 4}], \"crowds\": ["
             "{\"name\": \"up\", \"role\": \"walker\", \"positions\": [[-1, -1, 0]], \"goal\": [9, "
             "-1, 3]},"
             "{\"name\": \"down\", \"role\": \"walker\", \"positions\": [[7, 1, 3]], \"goal\": "
             "[-3, 1, 0]}]}");
    step(world, 4);
    assert_int_equal(u8_of(world, 1, CROWD_FIELD_GAIT), CROWD_GAIT_CLIMB);
    assert_int_equal(u8_of(world, 2, CROWD_FIELD_GAIT), CROWD_GAIT_DESCEND);
    step(world, 20);
    assert_int_equal(u8_of(world, 1, CROWD_FIELD_GAIT), CROWD_GAIT_STILL);
    crowd_world_destroy(world);
}

TEST(the_turn_rate_adds_up_to_the_turn_made)
{
    crowd_world *world = world_with(NULL);
    crowd_agent_def def = agent_at(CROWD_ROLE_WALKER, 0, 0);
    def.goal = (crowd_vec3){50, 0, 0};
    crowd_agent_id id = spawn(world, def);
    step(world, 3);
    write_point(world, id, CROWD_FIELD_GOAL, 3, 50);
    double turned = 0;
    for (int tick = 0; tick < 80; tick++) {
        step(world, TICK);
        turned += f32_of(world, id, CROWD_FIELD_TURN_RATE) * TICK;
    }
    assert_near(turned, 1.6, 0.1);
    assert_near(turned, f32_of(world, id, CROWD_FIELD_HEADING), 0.03);
    crowd_world_destroy(world);
}

TEST(a_clip_that_the_host_plays_lasts_its_length)
{
    crowd_world *world = world_with(NULL);
    crowd_agent_id id = spawn(world, agent_at(CROWD_ROLE_WALKER, 0, 0));
    step(world, 5);
    uint32_t wave = number_named(world, CROWD_NAMES_CLIP, "wave");
    write_u8(world, id, CROWD_FIELD_CLIP, (uint8_t)wave);
    step(world, 1.5);
    assert_int_equal(u8_of(world, id, CROWD_FIELD_CLIP), wave);
    assert_near(f32_of(world, id, CROWD_FIELD_CLIP_TIME), 1.5, 0.06);
    assert_near(f32_of(world, id, CROWD_FIELD_CLIP_LENGTH), 2, 1e-3);
    step(world, 0.7);
    assert_int_equal(u8_of(world, id, CROWD_FIELD_CLIP), 0);
    crowd_world_destroy(world);
}

TEST(every_throw_is_announced_with_the_time_that_it_will_take)
{
    static const char *const trees[] = {"crowds.followers.tree=demonstrator",
                                        "crowds.followers.tree=attack_as_ordered"};
    for (uint32_t i = 0; i < LENGTH(trees); i++) {
        crowd_world *world = LOAD("market-tear-gas", trees[i], "crowds.public.hostility=0.9",
                                  "crowds.followers.area={\"circle\": [12, 0, 4]}");
        static double due[MOST];
        memset(due, 0, sizeof due);
        uint32_t throws = 0;
        for (int tick = 0; tick < 60 / TICK; tick++) {
            crowd_event events[64];
            step(world, TICK);
            uint32_t count =
                events_of(world, BIT(CROWD_EVENT_WIND_UP) | BIT(CROWD_EVENT_THROW), events, 64);
            for (crowd_event *e = events; e < events + count; e++) {
                if (e->kind == CROWD_EVENT_WIND_UP) {
                    assert_true(e->amount >= 0.5F);
                    due[(uint32_t)e->agent] = tick * TICK + e->amount;
                } else {
                    assert_near(tick * TICK, due[(uint32_t)e->agent], 1.5 * TICK);
                    throws++;
                }
            }
        }
        assert_true(throws > 0);
        crowd_world_destroy(world);
    }
}

static crowd_sound heard(crowd_world *world, float x, uint32_t voice)
{
    crowd_filter within = crowd_filter_default();
    within.centre = (crowd_vec2){x, 0};
    within.radius = 60;
    crowd_sound sound = {.size = sizeof sound};
    assert_ok(world, crowd_listen(world, &within, voice, &sound));
    return sound;
}

TEST(a_calm_crowd_murmurs_and_one_in_gas_screams)
{
    crowd_world *world = load("{\"crowdsim\": 1, \"crowds\": ["
                              "{\"name\": \"a\", \"role\": \"civilian\", \"count\": 50, \"area\": "
                              "{\"circle\": [0, 0, 6]}},"
                              "{\"name\": \"b\", \"role\": \"civilian\", \"count\": 50, \"area\": "
                              "{\"circle\": [300, 0, 6]}}]}");
    crowd_sound murmur = heard(world, 300, CROWD_VOICE_MURMUR);
    assert_int_equal(murmur.people, 50);
    assert_near(murmur.centre.x, 300, 1.5);
    assert_near(murmur.spread, 6 / sqrt(2), 0.7);
    deploy(world, preset_at(world, "tear_gas", 0, 0));
    step(world, 6);
    assert_true(heard(world, 0, CROWD_VOICE_SCREAM).people > 10);
    assert_int_equal(heard(world, 300, CROWD_VOICE_SCREAM).people, 0);
    crowd_world_destroy(world);
}

static double share_of_brief_activities(const char *scenario)
{
    static struct spell {
        crowd_agent_id id;
        int since;
        uint8_t activity;
    } spells[MOST];
    static crowd_agent_id ids[MOST];
    static uint8_t activities[MOST];
    memset(spells, 0, sizeof spells);
    crowd_world *world = load(scenario);
    uint32_t ended = 0, brief = 0;
    for (int tenths = 0; tenths < 600 && (uint32_t)tenths * info_of(world).agents < 300000;
         tenths++) {
        step(world, 0.1);
        get_column(world, CROWD_FIELD_ACTIVITY, CROWD_TYPE_U8, activities, MOST);
        for (uint32_t i = get_column(world, CROWD_FIELD_ID, CROWD_TYPE_U64, ids, MOST); i--;) {
            struct spell *own = &spells[(uint32_t)ids[i]];
            if (own->id != ids[i]) {
                *own = (struct spell){ids[i], -100, activities[i]};
            } else if (own->activity != activities[i]) {
                ended++;
                brief += tenths - own->since <= 10;
                *own = (struct spell){ids[i], tenths, activities[i]};
            }
        }
    }
    crowd_world_destroy(world);
    return brief / fmax(ended, 1);
}

TEST(in_each_built_in_scenario_few_activities_last_a_second_or_less)
{
    for (uint32_t i = 0; crowd_builtin_scenario_name(i); i++) {
        double share = share_of_brief_activities(crowd_builtin_scenario_name(i));
        if (share > 0.05)
            fail_msg("%s: %.3f", crowd_builtin_scenario_name(i), share);
    }
}

RUN_TESTS(CASE(the_legs_go_only_forwards_at_every_detail), CASE(the_gait_on_a_stair_says_which_way),
          CASE(the_legs_go_round_once_for_each_stride_of_ground_at_any_speed_and_frame_rate),
          CASE(the_turn_rate_adds_up_to_the_turn_made),
          CASE(a_clip_that_the_host_plays_lasts_its_length),
          CASE(every_throw_is_announced_with_the_time_that_it_will_take),
          CASE(a_calm_crowd_murmurs_and_one_in_gas_screams),
          CASE(in_each_built_in_scenario_few_activities_last_a_second_or_less))
