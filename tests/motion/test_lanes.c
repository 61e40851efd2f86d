/* The lines that people take: round corners, through wide doors, and at a run. */
#include "motion/watch.h"

static const char bend[] = JSON({
    "crowdsim" : 1,
    "walkable" : "POLYGON ((12 0, 12 -3, -3 -3, -3 12, 0 12, 0 0))",
    "crowds" : [ {
        "name" : "a",
        "role" : "walker",
        "positions" : [[ 11, -1.4 ]],
        "speed" : 1.35,
        "exit" : {"box" : [ -3, 11, 0, 12 ]}
    } ]
});

/* In the corner experiments of the Hermes project, people pass 0.65 m from the corner, give or take
 * 0.4, and are then back near the middle. */
TEST(a_corner_is_rounded_and_the_lane_is_taken_up_again)
{
    crowd_world *world = load(bend);
    float nearest = INFINITY, sharpest = 0, heading = NAN;
    while (position_of(world, 1).y < 4) {
        step(world, 0.25);
        crowd_vec2 v;
        get_field(world, 1, CROWD_FIELD_VELOCITY, CROWD_TYPE_VEC2, &v);
        nearest = fminf(nearest, apart(position_of(world, 1), (crowd_vec3){0}));
        sharpest = fmaxf(sharpest, fabsf(atan2f(v.y, -v.x) - heading) / 0.25F);
        heading = atan2f(v.y, -v.x);
    }
    assert_between(nearest, 0.35, 1.2);
    assert_between(sharpest, 0.2, 1.35); /* rad/s, so never in a radius of under 1 m */
    assert_between(position_of(world, 1).x, -1.8, -0.9);
    crowd_world_destroy(world);
}

TEST(the_middle_of_a_wide_door_is_used_as_much_as_its_sides)
{
    enum { PEOPLE = 300 };
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ -10, -8, 10, 6 ]},
        "obstacles" : [ {"box" : [ -10, 0, -2.5, 1 ]}, {"box" : [ 2.5, 0, 10, 1 ]} ],
        "crowds" : [ {
            "name" : "a",
            "role" : "walker",
            "count" : 300,
            "haste" : 1,
            "area" : {"box" : [ -10, -8, 10, 0 ]},
            "exit" : {"box" : [ -10, 5, 10, 6 ]}
        } ]
    }));
    float in_middle = 0, in_door = 0;
    crowd_vec3 p[PEOPLE];
    while (info_of(world).agents && info_of(world).time < 60) {
        step(world, 0.25);
        for (uint32_t i = get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, p, PEOPLE);
             i-- > 0;) {
            in_door += (float)(p[i].y > 0 && p[i].y < 1);
            in_middle += (float)(p[i].y > 0 && p[i].y < 1 && fabsf(p[i].x) < 1.25F);
        }
    }
    assert_between(in_middle / in_door, 0.4, 0.6);
    crowd_world_destroy(world);
}

TEST(two_abreast_in_a_corridor_keep_straight)
{
    crowd_world *world = LOAD(bend, "walkable={\"box\": [0, -0.75, 45, 0.75]}",
                              "crowds.a.positions=[[1, -0.3], [1, 0.3]]", "crowds.a.radius=0.25",
                              "crowds.a.exit={\"box\": [44, -0.75, 45, 0.75]}");
    step(world, 4);
    float y = position_of(world, 1).y;
    for (int tick = 0; tick < 400; tick++) {
        step(world, TICK);
        assert_near(position_of(world, 1).y, y, 0.01);
    }
    crowd_world_destroy(world);
}

TEST(a_runner_stops_at_the_goal_and_never_brakes_or_turns_harder_than_people_can)
{
    uint64_t seed = 3;
    for (int trial = 0; trial < 20; trial++) {
        crowd_world *world = trial % 2 ? LOAD(bend, "crowds.a.goal=[-1.5, 10]")
                                       : LOAD(JSON({
                                                  "crowdsim" : 1,
                                                  "crowds" : [ {
                                                      "name" : "a",
                                                      "role" : "walker",
                                                      "positions" : [[ 0, -60 ]],
                                                      "goal" : [ -1.5, 10 ]
                                                  } ]
                                              }),
                                              "seed=1");
        float speed = draw_between(&seed, 2, 10);
        set_field(world, 1, CROWD_FIELD_SPEED, CROWD_TYPE_F32, &speed);
        crowd_vec2 before = {0, 0}, now;
        for (int tick = 0; tick < 900; tick++, before = now) {
            step(world, TICK);
            get_field(world, 1, CROWD_FIELD_VELOCITY, CROWD_TYPE_VEC2, &now);
            assert_between(hypotf(now.x - before.x, now.y - before.y) / TICK, 0, 4.05);
            assert_between(position_of(world, 1).y, -60, 10.2);
        }
        assert_between(apart(position_of(world, 1), (crowd_vec3){-1.5F, 10, 0}), 0, 0.2);
        crowd_world_destroy(world);
    }
}

TEST(a_march_passes_a_waypoint_on_a_broad_front)
{
    enum { PEOPLE = 1000 };
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "crowds" : [ {
            "name" : "m",
            "role" : "walker",
            "count" : 1000,
            "area" : {"box" : [ 0, -10, 50, 10 ]},
            "waypoints" : [[ 100, 0 ]],
            "goal" : [ 400, 0 ]
        } ]
    }));
    float densities[PEOPLE];
    for (int second = 0; second < 100; second++) {
        step(world, 1);
        for (uint32_t i = get_column(world, CROWD_FIELD_DENSITY, CROWD_TYPE_F32, densities, PEOPLE);
             i-- > 0;)
            assert_between(densities[i], 0, 4);
    }
    crowd_world_destroy(world);
}

/* In the middle of the door, the far jamb is as near to the turn as the one that is rounded. */
TEST(nobody_circles_behind_the_thin_wall_of_a_hairpin_turn)
{
    for (int i = 0; i < 4; i++) {
        const char *const seeds[] = {"seed=2", "seed=8", "seed=9", "seed=10"};
        crowd_world *world =
            LOAD(JSON({
                     "crowdsim" : 1,
                     "walkable" : {"box" : [ -3, -3, 8, 1 ]},
                     "obstacles" : [
                         {"box" : [ -3, 0, -0.42, 0.06 ]}, {"box" : [ 0.42, 0, 8, 0.06 ]},
                         {"box" : [ 1.5, -3, 1.6, 0 ]}
                     ],
                     "crowds" : [ {
                         "name" : "a",
                         "role" : "walker",
                         "count" : 6,
                         "area" : {"box" : [ 0.5, -3, 1.5, 0 ]},
                         "speed" : [ 1, 1.7 ],
                         "delay" : [ 0, 10 ],
                         "exit" : {"box" : [ 7, 0.1, 8, 1 ]}
                     } ]
                 }),
                 seeds[i]);
        step(world, 25);
        assert_int_equal(info_of(world).exited, 6);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(nobody_circles_behind_the_thin_wall_of_a_hairpin_turn),
          CASE(a_corner_is_rounded_and_the_lane_is_taken_up_again),
          CASE(the_middle_of_a_wide_door_is_used_as_much_as_its_sides),
          CASE(two_abreast_in_a_corridor_keep_straight),
          CASE(a_runner_stops_at_the_goal_and_never_brakes_or_turns_harder_than_people_can),
          CASE(a_march_passes_a_waypoint_on_a_broad_front))
