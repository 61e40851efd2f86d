/* Snapshots of a world that has a host. */
#include "host/stage.h"
#include "io/saved.h"

static stage stage_in_manner(manner m)
{
    stage s = {.manners = {m, m, m, m}, .blocks = {{8, -9, 8.2F, 9}, {0, 2, 1, 3}}, .delay = 3};
    s.def = crowd_host_def_default();
    return s;
}

static void assert_resumes_under(stage s, int period)
{
    stage copy = s;
    stage_open(&s, LOAD(busy_yard, "obstacles.0.box=[19,11,19.5,11.5]", "crowds.0.count=20"));
    stage_open(&copy, blank_world());
    for (int tick = 0; tick < 240; tick += period) {
        copy_world(copy.world, s.world);
        stage_play(&s, period / 20.0);
        stage_play(&copy, period / 20.0);
        if (hash_of(copy.world) != hash_of(s.world))
            fail_msg("the copy made at tick %d has gone its own way", tick);
    }
    for (topic t = 0; t < TOPICS; t++)
        assert_true(copy.asked[t].total > 0);
    stage_close(&s);
    stage_close(&copy);
}

TEST(with_a_host_that_answers_at_once_a_world_resumes_exactly)
{
    assert_resumes_under(stage_in_manner(AT_ONCE), 17);
}

TEST(it_does_so_under_budgets_that_leave_a_backlog_at_every_tick)
{
    stage s = stage_in_manner(AT_ONCE);
    s.def.visibility_budget = 5;
    s.def.hit_budget = s.def.path_budget = s.def.wall_budget = 1;
    assert_resumes_under(s, 2);
}

TEST(a_hit_from_a_swept_beam_that_has_stopped_resumes_exactly)
{
    stage s = {.manners[HITS] = AT_ONCE, .def = crowd_host_def_default()};
    s.def.hit_budget = 1;
    stage copy = s;
    stage_open(
        &s, LOAD(busy_yard, "crowds.0.count=30", "timeline.0.width=8", "timeline.0.duration=0.3"));
    stage_open(&copy, blank_world());
    stage_play(&s, 1.4);
    copy_world(copy.world, s.world);
    stage_play(&s, 1);
    stage_play(&copy, 1);
    assert_true(count_events(copy.world, CROWD_EVENT_NLW_HIT) > 0);
    assert_int_equal(hash_of(copy.world), hash_of(s.world));
    stage_close(&s);
    stage_close(&copy);
}

static const char gassed_walker[] = JSON({
    "crowdsim" : 1,
    "crowds" : [
        {"name" : "walker", "role" : "walker", "positions" : [[ 0, 50 ]], "goal" : [ 5, 50 ]}, {
            "name" : "pair",
            "role" : "demonstrator",
            "positions" : [ [ -3, 0 ], [ -4, 0 ] ],
            "speed" : 0
        }
    ],
    "timeline" : [ {"at" : 0, "do" : "deploy", "nlw" : "tear_gas", "position" : [ -5, 0 ]} ]
});

TEST(open_queries_are_asked_again_and_the_old_tickets_are_void)
{
    stage s = stage_in_manner(REPEATS);
    s.delay = 20;
    s.def.line_timeout = s.def.path_timeout = 5;
    stage_open(&s, load(gassed_walker));
    stage_play(&s, 0.75);
    uint32_t before[TOPICS];
    for (topic t = 0; t < TOPICS; t++) {
        before[t] = s.asked[t].total;
        assert_true(before[t] > 0);
    }
    copy_world(s.world, s.world);
    stage_play(&s, 0.1);
    for (topic t = 0; t < TOPICS; t++)
        assert_int_equal(s.asked[t].total, 2 * before[t]);

    stage_play(&s, 0.8); /* the old answers have come by now, and the new have not */
    assert_int_equal(count_with(s.world, CROWD_FIELD_EXPOSED, 1), 0);
    assert_int_equal(u8_of(s.world, 1, CROWD_FIELD_TRAVEL), CROWD_TRAVEL_WAITING);
    assert_near(f32_of(s.world, 2, CROWD_FIELD_IN_SIGHT), 0, 0);
    stage_play(&s, 0.5);
    assert_int_equal(count_with(s.world, CROWD_FIELD_EXPOSED, 1), 2);
    assert_int_equal(u8_of(s.world, 1, CROWD_FIELD_TRAVEL), CROWD_TRAVEL_MOVING);
    assert_near(f32_of(s.world, 2, CROWD_FIELD_IN_SIGHT), 1, 0);
    stage_close(&s);
}

TEST(a_snapshot_with_open_queries_runs_on_without_a_host)
{
    stage s = stage_in_manner(NEVER_ANSWERS);
    stage_open(&s, load(gassed_walker));
    stage_play(&s, 0.5);
    crowd_world *alone = blank_world();
    copy_world(alone, s.world);
    step(alone, 8);
    assert_int_equal(count_with(alone, CROWD_FIELD_EXPOSED, 1), 2);
    assert_int_equal(u8_of(alone, 1, CROWD_FIELD_TRAVEL), CROWD_TRAVEL_ARRIVED);
    crowd_world_destroy(alone);
    stage_close(&s);
}

TEST(in_another_release_those_who_were_waiting_for_the_host_think_again)
{
    stage s = stage_in_manner(REPEATS);
    s.delay = 20;
    s.def.line_timeout = 5;
    stage_open(&s, load(busy_yard));
    stage_play(&s, 0.75);
    crowd_world *copy = blank_world();
    copy_across_releases(copy, s.world);
    step(copy, 1);
    for (crowd_agent_id id = 1; id <= 10; id++) {
        crowd_explanation x = {.size = sizeof x};
        assert_ok(copy, crowd_explain(copy, id, &x));
        assert_between(x.thought_time, 1.2, 1.75);
    }
    crowd_world_destroy(copy);
    stage_close(&s);
}

RUN_TESTS(CASE(in_another_release_those_who_were_waiting_for_the_host_think_again),
          CASE(with_a_host_that_answers_at_once_a_world_resumes_exactly),
          CASE(it_does_so_under_budgets_that_leave_a_backlog_at_every_tick),
          CASE(a_hit_from_a_swept_beam_that_has_stopped_resumes_exactly),
          CASE(open_queries_are_asked_again_and_the_old_tickets_are_void),
          CASE(a_snapshot_with_open_queries_runs_on_without_a_host))
