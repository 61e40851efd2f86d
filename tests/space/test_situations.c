/* Situations with walls that crowd libraries are known to get wrong. */
#include "base/maths.h"
#include "support/support.h"

#include <stdio.h>

enum { MOST_AGENTS = 200 };

#define TICK (1.0 / CROWD_TICKS_PER_SECOND)

static uint8_t travel_of(crowd_world *world, crowd_agent_id id)
{
    return u8_of(world, id, CROWD_FIELD_TRAVEL);
}

static void assert_arrives(crowd_world *world, crowd_agent_id id, crowd_vec3 goal, int seconds)
{
    for (int i = 0; i < seconds && travel_of(world, id) != CROWD_TRAVEL_ARRIVED; i++)
        step(world, 1);
    assert_int_equal(travel_of(world, id), CROWD_TRAVEL_ARRIVED);
    assert_between(apart(position_of(world, id), goal), 0, 0.3);
}

/* The 10 m room's walls are 0.05 thick, and its door is from y = 4.6 to 5.4 at x = 10. */
static const char room_walls[] =
    "obstacles=[\"POLYGON((10 4.6, 10 0, 0 0, 0 10, 10 10, 10 5.4, 10.05 5.4, 10.05 10.05, -0.05 "
    "10.05, -0.05 -0.05, 10.05 -0.05, 10.05 4.6, 10 4.6))\"]";

static const char room_crowd[] = JSON({
    "crowdsim" : 1,
    "crowds" : [ {
        "name" : "all",
        "role" : "walker",
        "count" : 200,
        "speed" : 1.3,
        "area" : {"box" : [ 0, 0, 10, 10 ]},
        "exit" : {"box" : [ 14, 0, 16, 10 ]}
    } ]
});

static bool is_in_room(crowd_vec3 p)
{
    return box_holds((box){{0, 0}, {10, 10}}, flat(p));
}

TEST(two_hundred_leave_by_a_narrow_door_and_none_through_a_wall)
{
    crowd_world *world = LOAD(room_crowd, room_walls);
    bool was_in_room[MOST_AGENTS + 1] = {false};
    while (info_of(world).agents && info_of(world).time < 400) {
        crowd_agent_id ids[MOST_AGENTS];
        crowd_vec3 at[MOST_AGENTS];
        get_column(world, CROWD_FIELD_ID, CROWD_TYPE_U64, ids, MOST_AGENTS);
        uint32_t count = get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, at, MOST_AGENTS);
        for (uint32_t i = 0; i < count; i++) {
            if (was_in_room[ids[i]] && !is_in_room(at[i])) {
                assert_between(at[i].x, 10, 10.3);
                assert_between(at[i].y, 4.6, 5.4);
            }
            was_in_room[ids[i]] = is_in_room(at[i]);
        }
        step(world, TICK);
    }
    assert_int_equal(info_of(world).exited, 200);
    crowd_world_destroy(world);
}

static const char corridor_with_a_side_room[] =
    "walkable=\"POLYGON((0 0, 50 0, 50 3, 21 3, 21 3.2, 24 3.2, 24 8, 16 8, 16 3.2, 19 3.2, 19 3, "
    "0 3, 0 0))\"";

static const char one_and_a_hundred[] = JSON({
    "crowdsim" : 1,
    "crowds" : [
        {
            "name" : "one",
            "role" : "walker",
            "positions" : [[ 15, 2.5 ]],
            "goal" : [ 48, 1.5 ],
            "speed" : 1.3
        },
        {
            "name" : "many",
            "role" : "walker",
            "count" : 100,
            "speed" : 1.3,
            "area" : {"box" : [ 24, 0, 40, 3 ]},
            "exit" : {"box" : [ 0, 0, 1, 3 ]}
        }
    ]
});

TEST(one_gets_past_a_hundred_in_a_corridor)
{
    crowd_world *world = LOAD(one_and_a_hundred, corridor_with_a_side_room);
    assert_arrives(world, 1, (crowd_vec3){48, 1.5F}, 120);
    step(world, 60);
    assert_int_equal(info_of(world).exited, 100);
    crowd_world_destroy(world);
}

/* A body that the host moves keeps its route when it is put elsewhere, as one swept aside does. */
TEST(one_swept_into_a_side_room_finds_a_new_route)
{
    crowd_world *world =
        LOAD(one_and_a_hundred, corridor_with_a_side_room, "crowds.0.moved_by=host");
    const crowd_vec3 sweep[] = {{17, 2}, {18.5F, 2}, {20, 2}, {20, 4}, {21.5F, 4}, {23, 4}};
    for (size_t i = 0; i < sizeof sweep / sizeof *sweep; i++) {
        set_field(world, 1, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &sweep[i]);
        step(world, TICK);
    }
    set_field(world, 1, CROWD_FIELD_MOVED_BY, CROWD_TYPE_U8, &(uint8_t){CROWD_MOVED_BY_LIBRARY});
    assert_arrives(world, 1, (crowd_vec3){48, 1.5F}, 120);
    crowd_world_destroy(world);
}

TEST(one_facing_a_street_sealed_by_people_detours_or_is_reported_blocked)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : "POLYGON((0 0, 20 0, 20 18, 0 18, 0 0), (3 3, 17 3, 17 15, 3 15, 3 3))",
        "crowds" : [
            {"name" : "one", "role" : "walker", "positions" : [[ 2, 1.5 ]], "goal" : [ 18, 1.5 ]}, {
                "name" : "six",
                "role" : "walker",
                "speed" : 0,
                "positions" : [
                    [ 10, 0.25 ], [ 10, 0.75 ], [ 10, 1.25 ], [ 10, 1.75 ], [ 10, 2.25 ],
                    [ 10, 2.75 ]
                ]
            }
        ]
    }));
    uint32_t reports = 0;
    for (int tick = 0; tick < 60 * CROWD_TICKS_PER_SECOND; tick++) {
        step(world, TICK);
        crowd_vec3 p = position_of(world, 1);
        assert_false(fabsf(p.x - 10) < 0.1F && p.y < 3);
        reports += count_events(world, CROWD_EVENT_BLOCKED);
    }
    if (travel_of(world, 1) != CROWD_TRAVEL_ARRIVED) {
        assert_int_equal(travel_of(world, 1), CROWD_TRAVEL_BLOCKED);
        assert_between(reports, 1, 3);
    }
    crowd_world_destroy(world);
}

static const char goal_in_a_box[] = JSON({
    "crowdsim" : 1,
    "obstacles" : [ {"door" : "lid", "area" : {"box" : [ 9, -1, 11, 1 ]}} ],
    "crowds" : [ {"name" : "one", "role" : "walker", "positions" : [[ 0, 0 ]], "goal" : [ 10, 0 ]} ]
});

static const char *const boxes[] = {"obstacles.0.area=\"POLYGON((9 -1, 11 -1, 11 1, 9 1))\"",
                                    "obstacles.0.area=\"POLYGON((9 -1, 11 -1, 11 1, 9 1), (9.1 "
                                    "-0.9, 10.9 -0.9, 10.9 0.9, 9.1 0.9))\""};

TEST(a_goal_in_a_sealed_box_is_reported_once_and_reached_when_the_box_opens)
{
    for (int i = 0; i < 2; i++) {
        crowd_world *world = LOAD(goal_in_a_box, boxes[i]);
        step(world, 1);
        for (int tick = 0; tick < 30 * CROWD_TICKS_PER_SECOND; tick++) {
            assert_int_equal(travel_of(world, 1), CROWD_TRAVEL_UNREACHABLE);
            step(world, TICK);
        }
        assert_int_equal(count_events(world, CROWD_EVENT_UNREACHABLE), 1);
        assert_ok(world, crowd_set_door(world, 1, true));
        assert_arrives(world, 1, (crowd_vec3){10, 0}, 20);
        crowd_world_destroy(world);
    }
}

/* The walker's tree tries the goal first, and the exit after it. */
TEST(a_goal_in_a_sealed_box_fails_its_action_so_that_a_later_branch_runs)
{
    for (int i = 0; i < 2; i++) {
        crowd_world *world =
            LOAD(goal_in_a_box, boxes[i], "crowds.0.exit={\"circle\": [-30, 0, 1]}");
        step(world, 60);
        assert_int_equal(info_of(world).exited, 1);
        assert_int_equal(count_events(world, CROWD_EVENT_UNREACHABLE), 1);
        crowd_world_destroy(world);
    }
}

static const char two_doors[] = JSON({
    "crowdsim" : 1,
    "walkable" : {"box" : [ 0, 0, 20, 20 ]},
    "obstacles" : [
        {"box" : [ 10, 0, 10.2, 4 ]}, {"box" : [ 10, 5.2, 10.2, 15 ]},
        {"box" : [ 10, 16.2, 10.2, 20 ]},
        {"door" : "south", "open" : true, "area" : {"box" : [ 10, 4, 10.2, 5.2 ]}},
        {"door" : "north", "open" : true, "area" : {"box" : [ 10, 15, 10.2, 16.2 ]}}
    ],
    "crowds" : [ {
        "name" : "all",
        "role" : "walker",
        "count" : 100,
        "speed" : 1.3,
        "area" : {"box" : [ 0, 0, 10, 20 ]},
        "exit" : {"box" : [ 18, 0, 20, 20 ]}
    } ],
    "timeline" : [ {"at" : 5, "do" : "close", "door" : "south"} ]
});

TEST(when_one_door_closes_all_leave_by_the_other)
{
    crowd_world *world = load(two_doors);
    step(world, 150);
    assert_int_equal(info_of(world).exited, 100);
    assert_int_equal(count_events(world, CROWD_EVENT_UNREACHABLE), 0);
    crowd_world_destroy(world);
}

TEST(when_both_doors_close_each_one_trapped_is_reported)
{
    crowd_world *world = load(two_doors);
    step(world, 10);
    assert_ok(world, crowd_set_door(world, 5, false));
    step(world, 30);
    uint8_t travel[MOST_AGENTS];
    uint32_t trapped = get_column(world, CROWD_FIELD_TRAVEL, CROWD_TYPE_U8, travel, MOST_AGENTS);
    assert_between(trapped, 30, 99);
    for (uint32_t i = 0; i < trapped; i++)
        assert_int_equal(travel[i], CROWD_TRAVEL_UNREACHABLE);
    assert_int_equal(count_events(world, CROWD_EVENT_UNREACHABLE), trapped);
    crowd_world_destroy(world);
}

/* The nearest free ground is 0.35 m off, but behind the thin wall; on this side it is 1 m off. */
TEST(an_obstacle_moves_whom_it_lands_on_to_free_ground_but_not_through_a_wall)
{
    static const char *const landings[] = {"timeline.0.area.box=[-1, -3, 0.3, 3]",
                                           "timeline.0.area.box=[-1, -3, 0.33, 3]",
                                           "timeline.0.area.box=[-1, -3, 0.5, 3]"};
    for (int i = 0; i < 3; i++) {
        crowd_world *world =
            LOAD(JSON({
                     "crowdsim" : 1,
                     "obstacles" : [ {"box" : [ 0.3, -10, 0.35, 10 ]} ],
                     "crowds" : [ {"name" : "one", "role" : "walker", "positions" : [[ 0, 0 ]]} ],
                     "timeline" :
                         [ {"at" : 1, "do" : "add_obstacle", "area" : {"box" : [ 0, 0, 1, 1 ]}} ]
                 }),
                 landings[i]);
        step(world, 2);
        assert_between(apart(position_of(world, 1), (crowd_vec3){-1.2F, 0}), 0, 0.05);
        crowd_world_destroy(world);
    }
}

TEST(an_obstacle_moves_nobody_into_a_slit_too_narrow_for_them)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ 0, 0, 10, 10 ]},
        "crowds" : [ {"name" : "one", "role" : "walker", "positions" : [[ 0.5, 5 ]]} ],
        "timeline" : [ {"at" : 1, "do" : "add_obstacle", "area" : {"box" : [ 0.25, 1, 2, 9 ]}} ]
    }));
    step(world, 2);
    assert_between(apart(position_of(world, 1), (crowd_vec3){2.2F, 5}), 0, 0.05);
    crowd_world_destroy(world);
}

/* If each searched every wall in vain, this would seem to hang. Only the slit is left. */
TEST(a_crowd_with_nowhere_to_go_stays_under_an_obstacle_but_one_who_fits_gets_out)
{
    enum { COUNT = 40000 };
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ -400, -400, 400, 400 ]},
        "obstacles" : [ {"circle" : [ 200, 200, 50 ]}, {"circle" : [ -200, 200, 50 ]} ],
        "crowds" : [
            {
                "name" : "large",
                "role" : "walker",
                "radius" : 0.5,
                "count" : 39999,
                "area" : {"box" : [ -300, -300, 300, 0 ]}
            },
            {"name" : "small", "role" : "walker", "radius" : 0.1, "positions" : [[ 390, 300 ]]}
        ]
    }));
    crowd_vec3 before = position_of(world, COUNT / 2);
    crowd_area_def cover = crowd_area_def_default();
    cover.text = "POLYGON ((-401 -401, 399.92 -401, 399.92 401, -401 401, -401 -401))";
    crowd_obstacle_def obstacle = crowd_obstacle_def_default();
    assert_ok(world, crowd_add_area(world, &cover, &obstacle.area));
    assert_ok(world, crowd_add_obstacles(world, &obstacle, 1, NULL));
    assert_near(apart(position_of(world, COUNT / 2), before), 0, 0);
    assert_between(position_of(world, COUNT).x, 399.92, 400);
    crowd_world_destroy(world);
}

TEST(an_exit_along_a_wall_works_though_it_is_shallower_than_a_body)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ 0, 0, 10, 10 ]},
        "crowds" : [ {
            "name" : "all",
            "role" : "walker",
            "count" : 20,
            "speed" : 1.3,
            "area" : {"box" : [ 0, 0, 8, 10 ]},
            "exit" : {"box" : [ 9.9, 4, 10, 6 ]}
        } ]
    }));
    step(world, 25);
    assert_int_equal(info_of(world).exited, 20);
    crowd_world_destroy(world);
}

/* Both streams have the same shortest route, round the block's corner at (0, 0). */
TEST(opposite_streams_pass_each_other_at_a_corner)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "obstacles" : [ {"box" : [ 0, 0, 500, 500 ]} ],
        "crowds" : [
            {
                "name" : "south",
                "role" : "walker",
                "count" : 100,
                "speed" : [ 1.1, 1.5 ],
                "area" : {"box" : [ -12, 10, 0, 60 ]},
                "exit" : {"box" : [ 200, -5, 205, 0 ]}
            },
            {
                "name" : "west",
                "role" : "walker",
                "count" : 100,
                "speed" : [ 1.1, 1.5 ],
                "area" : {"box" : [ 10, -12, 60, 0 ]},
                "exit" : {"box" : [ -5, 200, 0, 205 ]}
            }
        ]
    }));
    step(world, 260 / 1.1 + 15);
    assert_int_equal(info_of(world).exited, 200);
    assert_between(count_events(world, CROWD_EVENT_BLOCKED), 0, 10);
    crowd_world_destroy(world);
}

TEST(a_spawn_outside_the_room_is_refused_by_its_position)
{
    crowd_world *world =
        load(JSON({"crowdsim" : 1, "walkable" : {"box" : [ 0, 0, 10, 10 ]}, "crowds" : []}));
    uint64_t before = hash_of(world);
    crowd_agent_def def = crowd_agent_def_default();
    def.position = (crowd_vec3){11, 5};
    assert_int_equal(crowd_spawn_agent(world, &def, NULL), CROWD_ERROR_ARGUMENT);
    assert_contains(crowd_error(world), "(11, 5) is outside the walkable ground");
    assert_int_equal(info_of(world).agents, 0);
    assert_int_equal(hash_of(world), before);
    crowd_world_destroy(world);
}

static crowd_world *load_bend_at(double x, double y)
{
    char text[1000];
    snprintf(text, sizeof text, JSON({
                 "crowdsim" : 1,
                 "walkable" : "POLYGON((%.3f %.3f, %.3f %.3f, %.3f %.3f, %.3f %.3f))",
                 "crowds" : [ {
                     "name" : "all",
                     "role" : "walker",
                     "count" : 20,
                     "area" : {"circle" : [ % .3f, % .3f, 2 ]},
                     "goal" : [ % .3f, % .3f ]
                 } ]
             }),
             x - 12.125, y - 12, x, y + 1.125, x + 12, y - 12, x, y + 15, x - 5, y - 1, x + 8,
             y - 5);
    return load(text);
}

TEST(a_map_on_a_national_grid_behaves_as_it_does_at_zero)
{
    crowd_world *near = load_bend_at(0, 0), *far = load_bend_at(25496700, 6672900);
    step(near, 40);
    step(far, 40);
    assert_true(count_events(far, CROWD_EVENT_ARRIVED) >= 20);
    for (crowd_agent_id id = 1; id <= 20; id++) {
        crowd_vec3 there = position_of(far, id);
        assert_near(info_of(far).origin_x + there.x - 25496700, position_of(near, id).x, 0.001);
        assert_near(info_of(far).origin_y + there.y - 6672900, position_of(near, id).y, 0.001);
    }
    crowd_world_destroy(near);
    crowd_world_destroy(far);
}

RUN_TESTS(CASE(two_hundred_leave_by_a_narrow_door_and_none_through_a_wall),
          CASE(one_gets_past_a_hundred_in_a_corridor),
          CASE(one_swept_into_a_side_room_finds_a_new_route),
          CASE(one_facing_a_street_sealed_by_people_detours_or_is_reported_blocked),
          CASE(a_goal_in_a_sealed_box_is_reported_once_and_reached_when_the_box_opens),
          CASE(a_goal_in_a_sealed_box_fails_its_action_so_that_a_later_branch_runs),
          CASE(when_one_door_closes_all_leave_by_the_other),
          CASE(when_both_doors_close_each_one_trapped_is_reported),
          CASE(an_obstacle_moves_whom_it_lands_on_to_free_ground_but_not_through_a_wall),
          CASE(an_obstacle_moves_nobody_into_a_slit_too_narrow_for_them),
          CASE(a_crowd_with_nowhere_to_go_stays_under_an_obstacle_but_one_who_fits_gets_out),
          CASE(an_exit_along_a_wall_works_though_it_is_shallower_than_a_body),
          CASE(opposite_streams_pass_each_other_at_a_corner),
          CASE(a_spawn_outside_the_room_is_refused_by_its_position),
          CASE(a_map_on_a_national_grid_behaves_as_it_does_at_zero))
