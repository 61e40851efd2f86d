/* Smoke and fire. */
#include "support/support.h"

static const char hall[] = JSON({
    "crowdsim" : 1,
    "walkable" : {"box" : [ -30, -15, 30, 15 ]},
    "crowds" :
        [ {"name" : "a", "role" : "walker", "count" : 60, "area" : {"box" : [ -8, -8, 8, 8 ]}} ],
    "zones" : [ {"kind" : "untenable", "area" : {"box" : [ -10, -10, 10, 10 ]}, "start" : 2} ],
    "counters" : [ {"name" : "smoke", "area" : {"box" : [ -9.9, -9.9, 9.9, 9.9 ]}} ]
});

static const char *const roles[] = {"crowds.0.role=walker", "crowds.0.role=demonstrator",
                                    "crowds.0.role=officer", "crowds.0.role=civilian",
                                    "crowds.0.role=animal"};

static crowd_count in_smoke(crowd_world *world)
{
    crowd_count found;
    assert_ok(world, crowd_list_counts(world, &found, sizeof found, 1, &(uint32_t){0}));
    return found;
}

TEST(people_of_every_role_get_out_and_stay_out_though_their_goal_is_in_it)
{
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++) {
        crowd_world *world = LOAD(hall, roles[i], "crowds.0.goal=[0,0]", "crowds.0.delay=500");
        step(world, 2);
        assert_int_equal(in_smoke(world).present, 60);
        step(world, 58);
        assert_between(in_smoke(world).last_time, 6, 25);
        crowd_world_destroy(world);
    }
}

TEST(everyone_walks_round_it_and_officers_still_pass_an_exclusion_zone)
{
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++) {
        crowd_world *world =
            LOAD(hall, roles[i], "crowds.0.area.box=[-29,-5,-20,5]", "crowds.0.count=30",
                 "crowds.0.exit={\"box\":[28,-3,30,3]}",
                 i == 2 ? "zones=[{\"kind\":\"exclusion\",\"area\":{\"box\":[15,-16,16,16]}},"
                          "{\"kind\":\"untenable\",\"area\":{\"box\":[-10,-10,10,10]}}]"
                        : "seed=1");
        step(world, 120);
        assert_int_equal(in_smoke(world).forward, 0);
        assert_int_equal(info_of(world).exited, 30);
        crowd_world_destroy(world);
    }
}

TEST(those_whose_exit_is_cut_off_take_another)
{
    crowd_world *world =
        LOAD(hall, "crowds.0.area.box=[-20,-8,-14,8]", "zones.0.area.box=[-30,-16,-25,16]",
             "crowds.0.exit=[{\"box\":[-30,-1,-29,1]},{\"box\":[29,-1,30,1]}]");
    step(world, 120);
    crowd_count exits[2];
    assert_ok(world, crowd_list_exits(world, exits, sizeof *exits, 2, &(uint32_t){0}));
    assert_int_equal(exits[0].forward, 0);
    assert_int_equal(exits[1].forward, 60);
    crowd_world_destroy(world);
}

TEST(when_the_whole_place_fills_they_make_for_the_exit_at_once)
{
    crowd_world *world = LOAD(hall, "zones.0.area.box=[-31,-16,31,16]", "crowds.0.delay=500",
                              "crowds.0.exit={\"box\":[29,-2,30,2]}");
    step(world, 60);
    assert_int_equal(info_of(world).exited, 60);
    crowd_world_destroy(world);
}

TEST(a_room_that_fills_is_left_by_its_door)
{
    crowd_world *world = LOAD(
        hall,
        "obstacles=[\"POLYGON ((-10 -10, 10 -10, 10 -1, 9.8 -1, 9.8 -9.8, -9.8 -9.8, -9.8 9.8, "
        "9.8 9.8, 9.8 1, 10 1, 10 10, -10 10, -10 -10))\"]");
    step(world, 90);
    assert_between(in_smoke(world).last_time, 15, 70);
    crowd_world_destroy(world);
}

TEST(nobody_gets_out_of_it_into_a_dead_end)
{
    crowd_world *world = LOAD(hall, "zones.0.area.box=[-10,-16,10,16]", "crowds.0.delay=30",
                              "crowds.0.exit={\"box\":[-30,-2,-29,2]}");
    step(world, 90);
    assert_int_equal(info_of(world).exited, 60);
    crowd_world_destroy(world);
}

TEST(smoke_on_a_stair_traps_nobody_who_is_under_it)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "floors" : [
            {"z" : 0, "walkable" : {"box" : [ 0, 0, 30, 10 ]}},
            {"z" : 3.4, "walkable" : {"box" : [ 16, 0, 30, 10 ]}}
        ],
        "stairs" : [ {"from" : [ 10, 4, 0 ], "to" : [ 16, 4, 3.4 ], "width" : 2} ],
        "crowds" : [ {
            "name" : "a",
            "role" : "walker",
            "positions" : [[ 15.6, 4.6, 0 ]],
            "delay" : 2,
            "exit" : {"box" : [ 0, 8, 1, 10 ]}
        } ],
        "zones" : [
            {"kind" : "untenable", "area" : {"box" : [ 9, 2.5, 16, 5.5 ], "z" : 1.7}, "start" : 1}
        ]
    }));
    step(world, 40);
    assert_int_equal(info_of(world).exited, 1);
    crowd_world_destroy(world);
}

TEST(no_lift_sets_anyone_down_in_it)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "floors" : [
            {"z" : 0, "walkable" : {"box" : [ 0, 0, 20, 10 ]}},
            {"z" : 3.4, "walkable" : {"box" : [ 10, 0, 20, 10 ]}}
        ],
        "links" : [ {"from" : [ 18, 5, 0 ], "to" : [ 18, 5, 3.4 ], "kind" : "lift"} ],
        "crowds" : [ {
            "name" : "a",
            "role" : "walker",
            "positions" : [[ 12, 5, 3.4 ]],
            "delay" : 10,
            "exit" : {"box" : [ 0, 4, 1, 6 ]}
        } ],
        "zones" : [ {
            "kind" : "untenable",
            "area" : {"box" : [ 14, 0, 20, 10 ], "z" : 0},
            "start" : 5,
            "duration" : 60
        } ]
    }));
    step(world, 60);
    assert_near(position_of(world, 1).z, 3.4, 0.01);
    step(world, 90);
    assert_int_equal(info_of(world).exited, 1);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(no_lift_sets_anyone_down_in_it), CASE(nobody_gets_out_of_it_into_a_dead_end),
          CASE(smoke_on_a_stair_traps_nobody_who_is_under_it),
          CASE(people_of_every_role_get_out_and_stay_out_though_their_goal_is_in_it),
          CASE(everyone_walks_round_it_and_officers_still_pass_an_exclusion_zone),
          CASE(those_whose_exit_is_cut_off_take_another),
          CASE(when_the_whole_place_fills_they_make_for_the_exit_at_once),
          CASE(a_room_that_fills_is_left_by_its_door))
