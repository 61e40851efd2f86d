/* What the market scenarios show, over many seeds. */
#include "support/support.h"

#include <stdio.h>

enum { SEEDS = 20, SEEDS_THAT_MUST_AGREE = 18, DEMONSTRATORS = 50 };

static crowd_world *load_seed(const char *name, int number, const char *override)
{
    char seed[16];
    snprintf(seed, sizeof seed, "seed=%d", number);
    return LOAD(name, seed, override);
}

static uint32_t count_demonstrators(crowd_world *world, uint32_t emotions, float x, float radius)
{
    crowd_filter filter = crowd_filter_default();
    filter.roles = 1U << CROWD_ROLE_DEMONSTRATOR;
    filter.emotions = emotions;
    filter.centre.x = x;
    filter.radius = radius;
    uint32_t count = 0;
    assert_ok(world, crowd_query(world, &filter, NULL, 0, 0, &count));
    return count;
}

static uint32_t afraid(crowd_world *world)
{
    return count_demonstrators(world, 1U << CROWD_EMOTION_FEAR | 1U << CROWD_EMOTION_PANIC, 0, 0);
}

static uint32_t angry(crowd_world *world)
{
    return count_demonstrators(world, 1U << CROWD_EMOTION_ANGRY, 0, 0);
}

TEST(the_crowd_gathers_unafraid_and_the_gas_scatters_it)
{
    int agreeing = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        crowd_world *world = load_seed("market-tear-gas", seed, NULL);
        step(world, 24);
        /* This circle runs from the line at x = 0 back to 18 m; the crowd began at 22 to 38. */
        bool has_gathered =
            afraid(world) <= 5 && angry(world) > 0 && count_demonstrators(world, 0, 9, 9) >= 45;
        step(world, 36);
        agreeing +=
            has_gathered && afraid(world) >= 20 && count_demonstrators(world, 0, 11, 12.5F) <= 3;
        crowd_world_destroy(world);
    }
    assert_between(agreeing, SEEDS_THAT_MUST_AGREE, SEEDS);
}

TEST(with_no_weapon_the_crowd_stays_unafraid)
{
    int agreeing = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        crowd_world *world = load_seed("market-tear-gas", seed, "timeline.2.at=1000");
        step(world, 300);
        agreeing += afraid(world) <= 10;
        crowd_world_destroy(world);
    }
    assert_between(agreeing, SEEDS_THAT_MUST_AGREE, SEEDS);
}

TEST(emotions_reverse_less_than_once_per_agent_minute)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        crowd_world *world = load_seed("market-tear-gas", seed, NULL);
        step(world, 120);
        enum { MOST_PEOPLE = 2 * DEMONSTRATORS }; /* the officers and the leader feel too */
        uint32_t now[MOST_PEOPLE] = {0}, before[MOST_PEOPLE] = {0}, reversals = 0, count = 0;
        crowd_event e;
        while (crowd_poll_events(world, &e, sizeof e, 1, &count) == CROWD_OK && count) {
            if (e.kind != CROWD_EVENT_EMOTION)
                continue;
            assert_in_range(e.agent, 1, MOST_PEOPLE - 1);
            reversals += e.value == before[e.agent];
            before[e.agent] = now[e.agent];
            now[e.agent] = e.value;
        }
        assert_int_equal(info_of(world).events_dropped, 0);
        assert_between(reversals, 0, DEMONSTRATORS * 2 - 1);
        crowd_world_destroy(world);
    }
}

static uint32_t throws_under(const char *leadership, int seed)
{
    crowd_world *world = load_seed("market-tear-gas", seed, leadership);
    step(world, 60);
    uint32_t throws = count_events(world, CROWD_EVENT_THROW);
    crowd_world_destroy(world);
    return throws;
}

TEST(a_calming_leader_gives_fewer_throws_than_an_inciting_one)
{
    uint32_t incited = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        assert_int_equal(throws_under("crowds.agitator.leadership=1", seed), 0);
        incited += throws_under("crowds.agitator.leadership=-1", seed) > 0;
    }
    assert_between(incited, 0.75 * SEEDS, SEEDS);
}

TEST(the_swept_beam_frightens_and_nobody_runs_through_the_line)
{
    for (int seed = 1; seed <= 5; seed++) {
        crowd_world *world = load_seed("market-beam", seed, NULL);
        step(world, 30);
        assert_between(afraid(world), 0, 5);
        for (int second = 0; second < 30; second++) {
            step(world, 1);
            assert_int_equal(count_demonstrators(world, 0, -5, 6), 0);
        }
        assert_between(afraid(world), 10, DEMONSTRATORS);
        crowd_world_destroy(world);
    }
}

TEST(five_thousand_do_not_panic_unprovoked)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "crowds" : [
            {
                "name" : "public",
                "role" : "demonstrator",
                "count" : 5000,
                "area" : {"box" : [ 20, -35, 90, 35 ]},
                "goal" : [ -10, 0 ]
            },
            {
                "name" : "line",
                "role" : "officer",
                "stance" : "show_of_force",
                "count" : 40,
                "area" : {"box" : [ -0.5, -40, 0.5, 40 ]}
            }
        ]
    }));
    step(world, 60);
    assert_int_equal(count_demonstrators(world, 1U << CROWD_EMOTION_PANIC, 0, 0), 0);
    assert_between(afraid(world), 0, 50);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(the_crowd_gathers_unafraid_and_the_gas_scatters_it),
          CASE(with_no_weapon_the_crowd_stays_unafraid),
          CASE(emotions_reverse_less_than_once_per_agent_minute),
          CASE(a_calming_leader_gives_fewer_throws_than_an_inciting_one),
          CASE(the_swept_beam_frightens_and_nobody_runs_through_the_line),
          CASE(five_thousand_do_not_panic_unprovoked))
