/* The demonstrators' and officers' trees, and the centralised variant. */
#include "support/stage.h"

/* Feelings and emotions stay as they are given. */
#define UNFEELING "{\"rules\": null, \"transitions\": null}"

static crowd_agent_def marcher(uint32_t role, float x, float y)
{
    crowd_agent_def def = agent_at(role, x, y);
    def.goal = (crowd_vec3){100, 0, 0};
    return def;
}

static crowd_agent_id follower_at(crowd_world *world, uint32_t group, float x, float y)
{
    crowd_agent_def def = marcher(CROWD_ROLE_DEMONSTRATOR, x, y);
    def.tree = "centralised_demonstrator";
    def.group = group;
    return spawn(world, def);
}

/* Agent 1 leads from the origin, and agent 2 follows. */
static crowd_world *led_pair(float leadership, const char *leaders_tree)
{
    crowd_world *world = world_with(UNFEELING);
    crowd_agent_def def = marcher(CROWD_ROLE_LEADER, 0, 0);
    def.tree = leaders_tree;
    def.group = 1;
    def.leadership = leadership;
    def.speed = 0;
    spawn(world, def);
    follower_at(world, 1, -3, 0);
    return world;
}

static crowd_agent_id leader_heeded_by(crowd_world *world, crowd_agent_id id)
{
    crowd_agent_id leader = 0;
    get_field(world, id, CROWD_FIELD_LEADER, CROWD_TYPE_U64, &leader);
    return leader;
}

TEST(a_follower_goes_where_the_leader_orders_not_to_their_own_goal)
{
    crowd_world *world = led_pair(-1, "centralised_leader");
    write_point(world, 1, CROWD_FIELD_GOAL, -3, 50);
    step(world, 8);
    assert_branch(world, 2, "obey: move");
    assert_near(position_of(world, 2).x, -3, 1);
    assert_between(position_of(world, 2).y, 4, 15);
    crowd_world_destroy(world);
}

TEST(only_an_inciting_leader_orders_an_attack)
{
    for (int leadership = -1; leadership <= 1; leadership += 2) {
        crowd_world *world = led_pair((float)leadership, "centralised_leader");
        crowd_agent_id officer = spawn(world, pinned_at(CROWD_ROLE_OFFICER, 10, 0));
        step(world, 40);
        assert_branch(world, 2, leadership < 0 ? "obey: attack" : "obey: move");
        crowd_event throws[8];
        uint32_t count = events_of(world, CROWD_EVENT_BIT(CROWD_EVENT_THROW), throws, 8);
        assert_int_equal(count > 0, leadership < 0);
        for (uint32_t i = 0; i < count; i++)
            assert_true(throws[i].agent == 2 && throws[i].other == officer);
        crowd_world_destroy(world);
    }
}

TEST(a_weapon_by_the_leader_brings_an_order_to_avoid_it)
{
    crowd_world *world = led_pair(-1, "centralised_leader");
    write_point(world, 2, CROWD_FIELD_POSITION, -12, 0);
    deploy(world, weapon_at(CROWD_NLW_AREA, CROWD_SHAPE_DISC, 13, 0));
    step(world, 10);
    assert_branch(world, 2, "obey: avoid");
    assert_between(position_of(world, 2).x, -20, -11);
    crowd_world_destroy(world);
}

TEST(without_an_order_a_follower_stands_silent)
{
    crowd_world *world = led_pair(-1, "walker");
    step(world, 20);
    assert_branch(world, 2, "await orders");
    assert_near(position_of(world, 2).x, -3, 0.01);
    assert_int_equal(count_events(world, CROWD_EVENT_SHOUT), 0);
    crowd_world_destroy(world);
}

TEST(an_order_lapses_when_the_leader_stops_giving_it)
{
    crowd_world *world = led_pair(-1, "centralised_leader");
    step(world, 2);
    assert_branch(world, 2, "obey: move");
    uint32_t silent = number_named(world, CROWD_NAMES_TREE, "walker");
    set_field(world, 1, CROWD_FIELD_TREE, CROWD_TYPE_U32, &silent);
    step(world, 3);
    assert_branch(world, 2, "await orders");
    crowd_world_destroy(world);
}

TEST(fear_comes_before_any_order)
{
    crowd_world *world = led_pair(-1, "centralised_leader");
    write_u8(world, 2, CROWD_FIELD_EMOTION, CROWD_EMOTION_FEAR);
    step(world, 2);
    assert_branch(world, 2, "fear");
    crowd_world_destroy(world);
}

TEST(the_leaderless_appoint_the_lowest_id_and_again_when_that_one_is_gone)
{
    crowd_world *world = world_with(UNFEELING);
    for (int i = 0; i < 5; i++)
        follower_at(world, 0, 0, (float)(2 * i));
    for (crowd_agent_id lowest = 1; lowest <= 3; lowest++) {
        step(world, 4);
        assert_int_equal(leader_heeded_by(world, lowest), 0);
        assert_branch(world, lowest, "lead");
        for (crowd_agent_id id = lowest + 1; id <= 5; id++) {
            assert_int_equal(leader_heeded_by(world, id), lowest);
            assert_branch(world, id, "obey: move");
        }
        if (lowest == 1)
            assert_ok(world, crowd_remove_agent(world, lowest));
        else
            write_point(world, lowest, CROWD_FIELD_POSITION, 0, 100.0F * (float)lowest);
    }
    crowd_world_destroy(world);
}

TEST(an_appointed_leader_who_dies_is_replaced)
{
    crowd_world *world = world_with(JSON({"urgencies" : {"casualty" : null}}));
    for (int i = 0; i < 3; i++)
        follower_at(world, 0, 0, (float)(2 * i));
    step(world, 3);
    write_u8(world, 1, CROWD_FIELD_HEALTH, CROWD_HEALTH_DEAD);
    step(world, 3);
    assert_int_equal(leader_heeded_by(world, 3), 2);
    crowd_world_destroy(world);
}

TEST(a_leader_whose_follower_changes_group_loses_them)
{
    crowd_world *world = led_pair(1, "centralised_leader");
    step(world, 2);
    set_field(world, 2, CROWD_FIELD_GROUP, CROWD_TYPE_U32, &(uint32_t){2});
    step(world, 2);
    crowd_event events[4];
    assert_int_equal(events_of(world, CROWD_EVENT_BIT(CROWD_EVENT_INFLUENCE), events, 4), 2);
    assert_true(events[0].agent == 2 && events[0].other == 1);
    assert_true(events[1].agent == 2 && events[1].other == 0);
    crowd_world_destroy(world);
}

TEST(in_the_thesis_the_angry_throw_stones_or_petrol_bombs_every_ten_seconds_or_so)
{
    for (uint32_t armed = 0; armed < 2; armed++) {
        crowd_world *world =
            world_with(JSON({"base" : "boon2012", "rules" : null, "transitions" : null}));
        crowd_agent_def def = marcher(CROWD_ROLE_DEMONSTRATOR, 0, 0);
        def.emotion = CROWD_EMOTION_ANGRY;
        def.armed = armed;
        spawn(world, def);
        spawn(world, pinned_at(CROWD_ROLE_OFFICER, 19, 0));
        step(world, 120);
        crowd_event throws[20];
        uint32_t count = events_of(world, CROWD_EVENT_BIT(CROWD_EVENT_THROW), throws, 20);
        assert_between(count, 8, 15);
        for (uint32_t i = 0; i < count; i++) {
            assert_int_equal(throws[i].value,
                             armed ? CROWD_THROWN_PETROL_BOMB : CROWD_THROWN_STONE);
            assert_between(apart(throws[i].position, throws[i].target), 1, 15);
        }
        crowd_world_destroy(world);
    }
}

TEST(fear_retires_about_forty_metres_from_the_goal_and_panic_about_eighty)
{
    for (uint32_t emotion = CROWD_EMOTION_FEAR; emotion <= CROWD_EMOTION_PANIC; emotion++) {
        crowd_world *world = world_with(UNFEELING);
        crowd_agent_def def = marcher(CROWD_ROLE_DEMONSTRATOR, 95, 0);
        def.emotion = emotion;
        spawn(world, def);
        step(world, 60);
        double expected = emotion == CROWD_EMOTION_FEAR ? 40 : 80;
        assert_near(apart(position_of(world, 1), def.goal), expected, expected / 4);
        crowd_world_destroy(world);
    }
}

TEST(an_officer_at_one_post_can_be_sent_to_another)
{
    crowd_world *world = world_with(NULL);
    spawn(world, agent_at(CROWD_ROLE_OFFICER, 0, 0));
    for (int post = 1; post <= 3; post++) {
        write_point(world, 1, CROWD_FIELD_GOAL, 5.0F * (float)post, 0);
        step(world, 10);
        assert_near(position_of(world, 1).x, 5 * post, 0.3);
    }
    crowd_world_destroy(world);
}

TEST(the_afraid_leave_by_their_exit_even_through_a_door_and_with_a_goal)
{
    static const char yard[] = JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ 0, 0, 40, 20 ]},
        "obstacles" : [ {"box" : [ 20, 0, 20.3, 9.5 ]}, {"box" : [ 20, 10.5, 20.3, 20 ]} ],
        "crowds" : [ {
            "name" : "all",
            "role" : "demonstrator",
            "count" : 80,
            "area" : {"box" : [ 2, 2, 18, 18 ]},
            "exit" : {"box" : [ 38, 0, 40, 20 ]}
        } ],
        "timeline" : [
            {"at" : 10, "do" : "deploy", "nlw" : "tear_gas", "position" : [ 8, 10 ], "radius" : 8}
        ]
    });
    crowd_world *worlds[] = {load(yard),
                             LOAD(yard, "crowds.0.goal=[8,10]", "crowds.0.emotion=panic",
                                  "model.transitions.panic_passes.enabled=false")};
    for (uint32_t i = 0; i < LENGTH(worlds); i++) {
        step(worlds[i], 100);
        assert_int_equal(info_of(worlds[i]).exited, 80);
        crowd_world_destroy(worlds[i]);
    }
}

TEST(the_afraid_wait_rather_than_walk_into_an_officer_before_their_exit)
{
    for (uint32_t emotion = CROWD_EMOTION_FEAR; emotion <= CROWD_EMOTION_PANIC; emotion++) {
        crowd_world *world = world_with(UNFEELING);
        crowd_agent_def def = agent_at(CROWD_ROLE_DEMONSTRATOR, 0, 0);
        def.emotion = emotion;
        def.exit = add_circle(world, 40, 0, 2);
        spawn(world, def);
        crowd_agent_id officer = spawn(world, pinned_at(CROWD_ROLE_OFFICER, 6, 0));
        step(world, 20);
        crowd_vec3 waiting = position_of(world, 1);
        step(world, 10);
        assert_between(waiting.x, -14, -4);
        assert_near(apart(position_of(world, 1), waiting), 0, 0.1);
        assert_ok(world, crowd_remove_agent(world, officer));
        step(world, 50);
        assert_int_equal(info_of(world).exited, 1);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(the_afraid_wait_rather_than_walk_into_an_officer_before_their_exit),
          CASE(the_afraid_leave_by_their_exit_even_through_a_door_and_with_a_goal),
          CASE(a_follower_goes_where_the_leader_orders_not_to_their_own_goal),
          CASE(only_an_inciting_leader_orders_an_attack),
          CASE(a_weapon_by_the_leader_brings_an_order_to_avoid_it),
          CASE(without_an_order_a_follower_stands_silent),
          CASE(an_order_lapses_when_the_leader_stops_giving_it), CASE(fear_comes_before_any_order),
          CASE(the_leaderless_appoint_the_lowest_id_and_again_when_that_one_is_gone),
          CASE(an_appointed_leader_who_dies_is_replaced),
          CASE(a_leader_whose_follower_changes_group_loses_them),
          CASE(in_the_thesis_the_angry_throw_stones_or_petrol_bombs_every_ten_seconds_or_so),
          CASE(fear_retires_about_forty_metres_from_the_goal_and_panic_about_eighty),
          CASE(an_officer_at_one_post_can_be_sent_to_another))
