/* A quick part of `make validate`. The flows are from the Pedestrian Dynamics Data Archive of
 * Forschungszentrum Juelich; docs/evidence.md credits each series. */
#include "motion/watch.h"

#include <stdio.h>

enum { SEEDS = 5 };

/* People per second out of the world, between the tenth and ninth tenths to leave. */
static double mean_flow(const char *scenario, const char *override)
{
    double sum = 0;
    for (int number = 1; number <= SEEDS; number++) {
        char seed[16];
        snprintf(seed, sizeof seed, "seed=%d", number);
        crowd_world *world = LOAD(scenario, seed, override);
        double people = info_of(world).agents, times[2];
        for (int end = 0; end < 2; end++) {
            while ((double)info_of(world).exited < people * (end ? 0.9 : 0.1) &&
                   info_of(world).time < 300)
                step(world, 0.1);
            times[end] = info_of(world).time;
        }
        run_until_empty(world, 300);
        sum += 0.8 * people / (times[1] - times[0]);
        crowd_world_destroy(world);
    }
    return sum / SEEDS;
}

TEST(flow_through_a_long_neck_is_as_measured)
{
    static const char neck[] = JSON({
        "crowdsim" : 1,
        "crowds" : [ {
            "name" : "all",
            "role" : "walker",
            "count" : 178,
            "area" : {"box" : [ -3.5, -12.5, 3.5, -4 ]},
            "exit" : {"box" : [ -3.5, 7, 3.5, 8 ]}
        } ]
    });
    static const double widths[] = {0.9, 1.2, 2.0}, flows[] = {1.558, 2.265, 3.46};
    for (int i = 0; i < 3; i++) {
        char ground[200];
        double half = widths[i] / 2;
        snprintf(ground, sizeof ground,
                 "walkable=POLYGON ((3.5 -14, 3.5 0, %g 0, %g 4, 3.5 4, 3.5 8, -3.5 8, -3.5 4, %g "
                 "4, %g 0, -3.5 0, -3.5 -14))",
                 half, half, -half, -half);
        assert_near(mean_flow(neck, ground) / flows[i], 1, 0.15);
    }
}

static const char counterflow[] = JSON({
    "crowdsim" : 1,
    "crowds" : [
        {
            "name" : "a",
            "role" : "walker",
            "count" : 68,
            "area" : {"box" : [ -2.5, 8.1, 2.5, 18 ]},
            "exit" : {"box" : [ -4.2, -8, -3, -5 ]}
        },
        {
            "name" : "b",
            "role" : "walker",
            "count" : 74,
            "area" : {"box" : [ -2.5, 8.1, 2.5, 18 ]},
            "exit" : {"box" : [ 3, -8, 4.2, -5 ]}
        },
        {
            "name" : "c",
            "role" : "walker",
            "count" : 81,
            "area" : {"box" : [ -2.5, -19, 2.5, -8.1 ]},
            "exit" : {"box" : [ -4.2, 5, -3, 8 ]}
        },
        {
            "name" : "d",
            "role" : "walker",
            "count" : 85,
            "area" : {"box" : [ -2.5, -19, 2.5, -8.1 ]},
            "exit" : {"box" : [ 3, 5, 4.2, 8 ]}
        }
    ]
});

TEST(dense_counterflow_clears_at_the_measured_flow)
{
    const char *ground =
        "walkable=MULTIPOLYGON ("
        "((-1.8 -4, 1.8 -4, 1.8 4, -1.8 4)), "
        "((-4.2 4, 4.2 4, 4.2 8, -4.2 8)), ((-4.2 -8, 4.2 -8, 4.2 -4, -4.2 -4)), "
        "((-1 8, 1 8, 1 8.1, -1 8.1)), ((-1 -8.1, 1 -8.1, 1 -8, -1 -8)), "
        "((-2.5 8.1, 2.5 8.1, 2.5 20, -2.5 20)), ((-2.5 -20, 2.5 -20, 2.5 -8.1, -2.5 -8.1)))";
    assert_near(mean_flow(counterflow, ground) / 4.542, 1, 0.2);
}

TEST(two_crowds_get_through_one_door_in_opposite_directions)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ 0, 0, 20, 10 ]},
        "obstacles" : [ {"box" : [ 10, 0, 10.3, 4.5 ]}, {"box" : [ 10, 5.5, 10.3, 10 ]} ],
        "crowds" : [
            {
                "name" : "east",
                "role" : "walker",
                "count" : 40,
                "area" : {"box" : [ 0, 0, 8, 10 ]},
                "exit" : {"box" : [ 19, 0, 20, 10 ]}
            },
            {
                "name" : "west",
                "role" : "walker",
                "count" : 40,
                "area" : {"box" : [ 12, 0, 20, 10 ]},
                "exit" : {"box" : [ 0, 0, 1, 10 ]}
            }
        ]
    }));
    run_until_empty(world, 180);
    crowd_world_destroy(world);
}

TEST(a_bend_passes_nearly_as_many_as_a_straight)
{
    static const char throng[] = JSON({
        "crowdsim" : 1,
        "crowds" : [ {
            "name" : "all",
            "role" : "walker",
            "count" : 400,
            "area" : {"box" : [ -25, 0, 10, 6 ]},
            "exit" : {"box" : [ 37, 0, 38, 6 ]}
        } ]
    });
    static const char turning[] = JSON({
        "crowdsim" : 1,
        "crowds" : [ {
            "name" : "all",
            "role" : "walker",
            "count" : 400,
            "area" : {"box" : [ -25, 0, 10, 6 ]},
            "exit" : {"box" : [ 16, 21, 22, 22 ]}
        } ]
    });
    double straight = mean_flow(throng, "walkable={\"box\": [-25, 0, 38, 6]}");
    double bent = mean_flow(turning, "walkable=POLYGON ((-25 0, 22 0, 22 22, 16 22, 16 6, -25 6))");
    assert_between(bent / straight, 0.8, 1.1);
}

RUN_TESTS(CASE(a_bend_passes_nearly_as_many_as_a_straight),
          CASE(flow_through_a_long_neck_is_as_measured),
          CASE(dense_counterflow_clears_at_the_measured_flow),
          CASE(two_crowds_get_through_one_door_in_opposite_directions))
