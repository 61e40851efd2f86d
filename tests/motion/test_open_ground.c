/* Situations on open ground that break other crowd libraries. */
#include "motion/watch.h"

static crowd_agent_id spawn_walker(crowd_world *world, crowd_vec3 position, crowd_vec3 goal)
{
    crowd_agent_def def = crowd_agent_def_default();
    def.position = position;
    def.goal = goal;
    def.radius = 0.2F;
    def.speed = 1.3F;
    crowd_agent_id id = 0;
    assert_ok(world, crowd_spawn_agent(world, &def, &id));
    return id;
}

static const crowd_vec3 nowhere = {CROWD_NOWHERE, 0, 0};

static crowd_world *empty_world(void)
{
    return load(JSON({"crowdsim" : 1}));
}

TEST(twenty_on_one_point_ease_apart_within_three_seconds)
{
    crowd_world *world = empty_world();
    for (int i = 0; i < 20; i++)
        spawn_walker(world, (crowd_vec3){3, 4, 0}, nowhere);
    for (int tick = 0; tick < 60; tick++) {
        step(world, TICK);
        assert_between(fastest(world), 0, 1.3);
    }
    assert_int_equal(count_closer_than(world, 0.39F), 0);
    crowd_world_destroy(world);
}

TEST(two_swap_places_without_touching_each_passing_on_the_right)
{
    crowd_world *world = empty_world();
    crowd_vec3 west = {-5, 0, 0}, east = {5, 0, 0};
    spawn_walker(world, west, east);
    spawn_walker(world, east, west);
    for (int tick = 0; tick < 12 * 20; tick++) {
        step(world, TICK);
        assert_int_equal(count_closer_than(world, 0.4F), 0);
        if (fabsf(position_of(world, 1).x) < 0.2F)
            assert_true(position_of(world, 1).y < position_of(world, 2).y);
    }
    assert_between(apart(position_of(world, 1), east), 0, 0.15);
    assert_between(apart(position_of(world, 2), west), 0, 0.15);
    assert_int_equal(count_events(world, CROWD_EVENT_ARRIVED), 2);
    crowd_world_destroy(world);
}

static crowd_vec3 place_in_square(uint32_t number)
{
    uint32_t row = number / 10;
    return (crowd_vec3){0.7F * (float)(number % 10), 0.7F * (float)row, 0};
}

static float furthest_from_place(crowd_world *world)
{
    float furthest = 0;
    for (uint32_t i = 0; i < 100; i++)
        furthest = fmaxf(furthest, apart(position_of(world, i + 1), place_in_square(i)));
    return furthest;
}

TEST(a_standing_crowd_makes_way_and_drifts_back)
{
    crowd_world *world = empty_world();
    for (uint32_t i = 0; i < 100; i++)
        spawn_walker(world, place_in_square(i), nowhere);
    crowd_agent_id crosser =
        spawn_walker(world, (crowd_vec3){-3, 3.5F, 0}, (crowd_vec3){10, 3.5F, 0});
    float most_displaced = 0;
    for (int i = 0; i < 120; i++) {
        step(world, 0.25);
        most_displaced = fmaxf(most_displaced, furthest_from_place(world));
    }
    assert_int_equal(u8_of(world, crosser, CROWD_FIELD_TRAVEL), CROWD_TRAVEL_ARRIVED);
    assert_between(most_displaced, 0.15, 1);
    assert_between(furthest_from_place(world), 0, 0.1);
    assert_between(fastest(world), 0, 0);
    crowd_world_destroy(world);
}

static const char laps[] = JSON({
    "crowdsim" : 1,
    "crowds" : [ {
        "name" : "runner",
        "role" : "walker",
        "speed" : 6,
        "positions" : [[ 10, -10 ]],
        "waypoints" : [ [ 10, 10 ], [ -10, 10 ], [ -10, -10 ], [ 10, -10 ] ],
        "loop" : true
    } ]
});

TEST(a_runner_laps_without_doubling_back_whatever_the_frame_times)
{
    crowd_world *uneven = load(laps), *even = load(laps);
    uint64_t seed = 1;
    crowd_vec3 before = position_of(uneven, 1);
    while (info_of(uneven).time < 60) {
        step(uneven, draw_between(&seed, 0.004F, 0.5F));
        step(even, info_of(uneven).time - info_of(even).time);
        assert_int_equal(hash_of(uneven), hash_of(even));
        crowd_vec3 now = position_of(uneven, 1);
        assert_true(before.x * now.y - before.y * now.x >= 0);
        before = now;
    }
    uint32_t passed = 0;
    get_field(uneven, 1, CROWD_FIELD_WAYPOINTS_PASSED, CROWD_TYPE_U32, &passed);
    assert_between(passed, 12, 18); /* 18 sides of 20 m would be full speed throughout */
    crowd_world_destroy(uneven);
    crowd_world_destroy(even);
}

static const char crossing[] = JSON({
    "crowdsim" : 1,
    "crowds" : [
        {
            "name" : "low",
            "role" : "walker",
            "positions" : [ [ -6, 0 ], [ -7, 0.3 ], [ -8, -0.3 ], [ -9, 0 ] ],
            "goal" : [ 20, 0 ],
            "speed" : 1.3
        },
        {
            "name" : "high",
            "role" : "walker",
            "z" : 4,
            "positions" : [ [ 0, -6 ], [ 0.3, -7 ], [ -0.3, -8 ], [ 0, -9 ] ],
            "goal" : [ 0, 20 ],
            "speed" : 1.3
        }
    ]
});

TEST(streams_at_different_heights_ignore_each_other)
{
    crowd_world *both = load(crossing), *alone = LOAD(crossing, "crowds.high.positions=[]");
    crowd_world *level = LOAD(crossing, "crowds.high.z=0");
    step(both, 8);
    step(alone, 8);
    step(level, 8);
    float level_change = 0;
    for (crowd_agent_id id = 1; id <= 4; id++) {
        assert_between(apart(position_of(both, id), position_of(alone, id)), 0, 0);
        assert_near(position_of(both, id + 4).z, 4, 0);
        level_change += apart(position_of(level, id), position_of(alone, id));
    }
    assert_true(level_change > 0.3F);
    crowd_world_destroy(both);
    crowd_world_destroy(alone);
    crowd_world_destroy(level);
}

TEST(a_crowd_with_one_goal_gathers_round_it_and_comes_to_rest)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "crowds" : [ {
            "name" : "all",
            "role" : "walker",
            "count" : 300,
            "radius" : 0.2,
            "area" : {"box" : [ 10, -10, 30, 10 ]},
            "goal" : [ 0, 0 ]
        } ]
    }));
    step(world, 60);
    assert_between(fastest(world), 0, 0);
    assert_int_equal(count_closer_than(world, 0.39F), 0);
    for (crowd_agent_id id = 1; id <= 300; id++) {
        assert_int_equal(u8_of(world, id, CROWD_FIELD_TRAVEL), CROWD_TRAVEL_ARRIVED);
        /* 300 people at one per m2 fill a half disc of this radius. */
        assert_between(apart(position_of(world, id), (crowd_vec3){0}), 0, 13.8);
    }
    crowd_world_destroy(world);
}

TEST(any_few_who_reach_a_goal_together_all_arrive)
{
    for (int count = 2; count <= 24; count++) {
        crowd_world *world = empty_world();
        for (int i = 0; i < count; i++) {
            float angle = 6.2831853F * (float)i / (float)count;
            spawn_walker(world, (crowd_vec3){4 * cosf(angle), 4 * sinf(angle), 0}, (crowd_vec3){0});
        }
        step(world, 20);
        for (int id = 1; id <= count; id++)
            assert_int_equal(u8_of(world, (crowd_agent_id)id, CROWD_FIELD_TRAVEL),
                             CROWD_TRAVEL_ARRIVED);
        crowd_world_destroy(world);
    }
}

TEST(a_body_as_large_as_a_bus_is_walked_round)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "crowds" : [
            {"name" : "bus", "role" : "external", "radius" : 5, "positions" : [[ 0, 0 ]]}, {
                "name" : "people",
                "role" : "walker",
                "count" : 20,
                "area" : {"box" : [ -15, -3, -10, 3 ]},
                "exit" : {"box" : [ 10, -9, 11, 9 ]}
            }
        ]
    }));
    crowd_vec3 p[21];
    while (info_of(world).agents > 1 && info_of(world).time < 60) {
        step(world, TICK);
        for (uint32_t i = get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, p, 21); i-- > 1;)
            assert_true(apart(p[i], p[0]) > 5.1F);
    }
    assert_int_equal(info_of(world).exited, 20);
    crowd_world_destroy(world);
}

TEST(runners_who_meet_head_on_in_a_passage_do_not_pass_through_each_other)
{
    uint64_t seed = 1;
    for (int trial = 0; trial < 60; trial++) {
        bool is_along_x = trial % 2;
        crowd_world *world = LOAD(JSON({"crowdsim" : 1}), "model.body.falls.fall_speed=100",
                                  is_along_x ? "walkable={\"box\":[-50,-0.25,50,0.25]}"
                                             : "walkable={\"box\":[-0.25,-50,0.25,50]}");
        crowd_agent_def def = crowd_agent_def_default();
        def.radius = 0.2F;
        def.speed = draw_between(&seed, 3, 6);
        for (int side = -1; side <= 1; side += 2) {
            float from = (float)side * draw_between(&seed, 9, 12), to = (float)side * -40;
            def.position = is_along_x ? (crowd_vec3){from, 0, 0} : (crowd_vec3){0, from, 0};
            def.goal = is_along_x ? (crowd_vec3){to, 0, 0} : (crowd_vec3){0, to, 0};
            assert_ok(world, crowd_spawn_agent(world, &def, NULL));
        }
        float nearest = INFINITY;
        for (int tick = 0; tick < 120; tick++) {
            step(world, TICK);
            crowd_vec3 one = position_of(world, 1), other = position_of(world, 2);
            nearest = fminf(nearest, is_along_x ? other.x - one.x : other.y - one.y);
        }
        assert_between(nearest, 0.1, 1);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(runners_who_meet_head_on_in_a_passage_do_not_pass_through_each_other),
          CASE(twenty_on_one_point_ease_apart_within_three_seconds),
          CASE(two_swap_places_without_touching_each_passing_on_the_right),
          CASE(a_standing_crowd_makes_way_and_drifts_back),
          CASE(a_runner_laps_without_doubling_back_whatever_the_frame_times),
          CASE(streams_at_different_heights_ignore_each_other),
          CASE(a_crowd_with_one_goal_gathers_round_it_and_comes_to_rest),
          CASE(any_few_who_reach_a_goal_together_all_arrive),
          CASE(a_body_as_large_as_a_bus_is_walked_round))
