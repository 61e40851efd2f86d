/* Exits, waypoints and targets behind walls that only the host knows of. */
#include "host/stage.h"

#define WEST "((-6 -2, -5 -2, -5 2, -6 2))"
#define EAST "((29 -2, 30 -2, 30 2, 29 2))"

static const char leavers[] = JSON({
    "crowdsim" : 1,
    "crowds" : [ {
        "name" : "a",
        "role" : "walker",
        "count" : 10,
        "speed" : 1.5,
        "area" : {"box" : [ 0, -2, 4, 2 ]}
    } ]
});

static void assert_all_leave_soon(const char *exit, block in_the_way)
{
    stage s = {.manners = {[PATHS] = AT_ONCE, [WALLS] = AT_ONCE}, .blocks = {in_the_way}};
    stage_open(&s, LOAD(leavers, exit));
    stage_play(&s, 30);
    assert_int_equal(info_of(s.world).exited, 10);
    stage_close(&s);
}

TEST(of_several_exits_or_parts_the_nearest_on_foot_is_taken)
{
    static const char *const exits[] = {"crowds.0.exit=MULTIPOLYGON (" WEST "," EAST ")",
                                        "crowds.0.exit=[\"POLYGON " WEST "\", \"POLYGON " EAST
                                        "\"]"};
    for (int i = 0; i < 2; i++) {
        assert_all_leave_soon(exits[i], (block){-3, -90, -2.8F, 90});
        assert_all_leave_soon(exits[i], (block){-9, -5, -2.8F, 5});
    }
}

TEST(a_waypoint_is_not_passed_through_a_wall)
{
    stage s = {.manners = {[PATHS] = AT_ONCE, [WALLS] = AT_ONCE},
               .blocks = {{0.4F, -20, 0.5F, 20}}};
    stage_open(&s, load(JSON({
        "crowdsim" : 1,
        "crowds" : [ {
            "name" : "a",
            "role" : "walker",
            "positions" : [[ 0, 0 ]],
            "speed" : 1.5,
            "waypoints" : [[ 0.9, 0 ]],
            "exit" : {"box" : [ -3, -1, -2, 1 ]}
        } ]
    })));
    stage_play(&s, 45);
    assert_int_equal(info_of(s.world).exited, 0);
    stage_play(&s, 20);
    assert_int_equal(info_of(s.world).exited, 1);
    stage_close(&s);
}

/* A cloud fills a street from wall to wall, short of the exit. There is a side turning at x = 80.
 */
static const char gassed_street[] = JSON({
    "crowdsim" : 1,
    "crowds" : [ {
        "name" : "a",
        "role" : "demonstrator",
        "count" : 150,
        "area" : {"box" : [ 72, -6, 90, 6 ]},
        "goal" : [ 85, 0 ],
        "exit" : {"box" : [ 150, -7, 152, 7 ]}
    } ],
    "timeline" : [ {"at" : 5, "do" : "deploy", "nlw" : "tear_gas", "position" : [ 97, 0 ]} ]
});

static void play_a_minute_in_the_street(stage *s, manner answers, crowd_world *world)
{
    *s = (stage){.manners = {[PATHS] = answers, [WALLS] = answers},
                 .delay = 4,
                 .blocks = {{-200, -200, 80, -7}, {83, -200, 360, -7}, {-200, 7, 360, 200}}};
    stage_open(s, world);
    stage_play(s, 60);
}

TEST(nobody_heaps_up_at_a_cloud_that_fills_the_street_or_covers_the_turn_to_their_exit)
{
    for (int i = 0; i < 4; i++) {
        stage s;
        play_a_minute_in_the_street(&s, i < 2 ? AT_ONCE : LATE,
                                    i % 2 ? load(gassed_street)
                                          : LOAD(gassed_street, "crowds.0.exit.box=[80,-40,83,-38]",
                                                 "timeline.0.position=[88,0]"));
        assert_between(outcome_of(s.world, "crush_seconds"), 0, 150); /* a second each */
        assert_in_range(info_of(s.world).agents - count_with(s.world, CROWD_FIELD_EXPOSED, 0), 0,
                        2);
        stage_close(&s);
    }
}

TEST(a_way_round_a_cloud_is_taken_once_the_host_has_opened_it)
{
    stage s;
    play_a_minute_in_the_street(
        &s, AT_ONCE, LOAD(gassed_street, "crowds.0.role=civilian", "crowds.0.goal=null"));
    assert_in_range(info_of(s.world).exited, 0, 5);
    s.blocks[2].bottom = 60;
    assert_ok(s.world, crowd_host_geometry_changed(s.world));
    stage_play(&s, 120);
    assert_in_range(info_of(s.world).exited, 30, 150);
    stage_close(&s);
}

TEST(a_seeker_must_go_round_a_wall_to_reach_a_target)
{
    stage s = {.manners = {[PATHS] = AT_ONCE, [WALLS] = AT_ONCE},
               .blocks = {{0.4F, -10, 0.5F, 10}}};
    stage_open(&s, load(JSON({
        "crowdsim" : 1,
        "crowds" : [
            {"name" : "s", "role" : "seeker", "positions" : [[ 0, 0 ]], "sight_skill" : 1},
            {"name" : "t", "role" : "target", "positions" : [[ 1, 0 ]]}
        ]
    })));
    stage_play(&s, 5);
    assert_int_equal(info_of(s.world).exited, 0);
    stage_play(&s, 15);
    assert_int_equal(info_of(s.world).exited, 1);
    stage_close(&s);
}

RUN_TESTS(CASE(of_several_exits_or_parts_the_nearest_on_foot_is_taken),
          CASE(a_waypoint_is_not_passed_through_a_wall),
          CASE(nobody_heaps_up_at_a_cloud_that_fills_the_street_or_covers_the_turn_to_their_exit),
          CASE(a_way_round_a_cloud_is_taken_once_the_host_has_opened_it),
          CASE(a_seeker_must_go_round_a_wall_to_reach_a_target))
