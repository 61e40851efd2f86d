/* Values drawn from a distribution, and a world's other futures. */
#include "support/support.h"

#include <stdio.h>

enum { MANY = 8000 };

static const char field[] = JSON({
    "crowdsim" : 1,
    "crowds" :
        [ {"name" : "a", "role" : "walker", "count" : 8000, "area" : {"box" : [ 0, 0, 200, 200 ]}} ]
});

static float values[MANY];

static void draw_delays(const char *kind, float mean, float sd)
{
    char change[100];
    snprintf(change, sizeof change, "crowds.0.delay={\"%s\":[%d,%d]}", kind, (int)mean, (int)sd);
    crowd_world *world = LOAD(field, change);
    get_column(world, CROWD_FIELD_DELAY, CROWD_TYPE_F32, values, MANY);
    crowd_world_destroy(world);
}

static double share_below(double limit)
{
    double count = 0;
    for (int i = 0; i < MANY; i++)
        count += values[i] < limit;
    return count / MANY;
}

static double normal_below(double z)
{
    return erfc(-z / sqrt(2)) / 2;
}

/* 0.02 is beyond Kolmogorov's bound at p = 0.005. */
TEST(draws_follow_the_distribution_of_that_mean_and_deviation)
{
    for (uint64_t seed = 1, dice = 7; seed <= 3; seed++) {
        double mean = 60 + draw_below(&dice, 100), sd = 5 + draw_below(&dice, 10);
        draw_delays("normal", (float)mean, (float)sd);
        for (int z = -2; z <= 2; z++)
            assert_near(share_below(mean + z * sd), normal_below(z), 0.02);
        sd *= 6;
        draw_delays("lognormal", (float)mean, (float)sd);
        double sigma = sqrt(log(1 + sd * sd / (mean * mean))), mu = log(mean) - sigma * sigma / 2;
        for (int z = -2; z <= 2; z++)
            assert_near(share_below(exp(mu + z * sigma)), normal_below(z), 0.02);
    }
}

TEST(nothing_heaps_up_at_a_limit)
{
    draw_delays("normal", 10, 20);
    assert_near(share_below(0.1), 0, 0.01);
    assert_near(share_below(10), (0.5 - normal_below(-0.5)) / normal_below(0.5), 0.02);
}

static uint64_t future_of(const char *scenario, uint64_t seed, crowd_vec3 *end)
{
    crowd_world *world = load(scenario);
    step(world, 2);
    float speed = f32_of(world, 30, CROWD_FIELD_SPEED);
    if (seed)
        assert_ok(world, crowd_branch(world, seed));
    assert_ok(world, crowd_change_model(world, "{}")); /* by way of a snapshot */
    step(world, 6);
    assert_true(f32_of(world, 30, CROWD_FIELD_SPEED) == speed);
    *end = position_of(world, 30);
    uint64_t hash = hash_of(world);
    crowd_world_destroy(world);
    return hash;
}

TEST(each_seed_gives_a_future_of_its_own_and_the_same_one_each_time)
{
    const char *const scenarios[] = {"evacuation", "market-tear-gas"};
    for (int i = 0; i < 2; i++) {
        crowd_vec3 ends[4];
        future_of(scenarios[i], 0, &ends[0]);
        future_of(scenarios[i], 2, &ends[1]);
        uint64_t hash = future_of(scenarios[i], 1, &ends[2]);
        assert_true(future_of(scenarios[i], 1, &ends[3]) == hash);
        assert_true(apart(ends[0], ends[2]) > 0 && apart(ends[1], ends[2]) > 0);
    }
}

RUN_TESTS(CASE(draws_follow_the_distribution_of_that_mean_and_deviation),
          CASE(nothing_heaps_up_at_a_limit),
          CASE(each_seed_gives_a_future_of_its_own_and_the_same_one_each_time))
