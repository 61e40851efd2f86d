/* The behaviour trees' nodes. */
#include "mind/puppet.h"

#define HOST(action) "{'do': 'host', 'action': '" action "'}"
#define WAIT(seconds) "{'do': 'wait', 'seconds': " #seconds "}"
#define GO(x, y) "{'do': 'go_to', 'target': [" #x ", " #y "]}"
#define STAND "{'do': 'stand'}"

/* What happened meanwhile, as words: "shout", "arrived", "+action" begun, "-action" cancelled. */
static const char *story(crowd_world *world, double seconds)
{
    static char text[1024];
    crowd_event events[64];
    step(world, seconds);
    uint32_t count = events_of(world, CROWD_EVENTS_ALL, events, LENGTH(events));
    char *end = text;
    *end = '\0';
    for (const crowd_event *e = events; e < events + count; e++) {
        const char *mark = e->kind == CROWD_EVENT_ACTION             ? "+"
                           : e->kind == CROWD_EVENT_ACTION_CANCELLED ? "-"
                                                                     : "";
        end += sprintf(end, "%s%s%s", end > text ? " " : "", mark,
                       *mark ? crowd_name(world, CROWD_NAMES_ACTION, e->value)
                             : crowd_name(world, CROWD_NAMES_EVENT, e->kind));
    }
    return text;
}

static crowd_status finish(crowd_world *world, const char *action, bool has_succeeded)
{
    return crowd_finish_action(world, 1, number_named(world, CROWD_NAMES_ACTION, action),
                               has_succeeded);
}

TEST(composites_follow_their_truth_tables)
{
#define YES "{'chance': 1, 'then': {'not': " IF_ALARM "}}"
#define NO IF_ALARM
    static const struct {
        const char *node, *outcome;
    } rows[] = {
        {"{'sequence': [" YES "," SHOUT "," YES "]}", "shout +success"},
        {"{'sequence': [" YES "," NO "," SHOUT "]}", "+failure"},
        {"{'sequence': [" STAND "," SHOUT "]}", ""},
        {"{'fallback': [" NO "," YES "," SHOUT "]}", "+success"},
        {"{'fallback': [" NO "," NO "]}", "+failure"},
        {"{'fallback': [" NO "," STAND "," SHOUT "]}", ""},
        {"{'not': " SHOUT "}", "shout +failure"},
        {"{'not': " NO "}", "+success"},
        {"{'not': " STAND "}", ""},
        {"{'optional': " NO "}", "+success"},
        {"{'optional': " SHOUT "}", "shout +success"},
        {"{'optional': " STAND "}", ""},
        {"{'chance': 0, 'then': " SHOUT "}", "+failure"},
        {"{'subtree': 'part'}", "shout +failure"},
        {"{'branch': [{'if': 'always'}," SHOUT "," STAND "]}", "shout +success"},
        {"{'branch': [" YES "," NO "," SHOUT "]}", "+failure"},
        {"{'branch': [" NO "," STAND "," SHOUT "]}", "shout +success"},
        {"{'branch': [" NO "," SHOUT "]}", "+failure"},
        {"{'repeat': 0, 'then': " SHOUT "}", "+success"},
        {"{'repeat': 'forever', 'then': " NO "}", "+failure"},
        {"{'retry': 0, 'then': " SHOUT "}", "+failure"},
        {"{'retry': 'forever', 'then': " SHOUT "}", "shout +success"},
    };
    for (uint32_t i = 0; i < LENGTH(rows); i++) {
        char tree[512];
        snprintf(tree, sizeof tree,
                 "{'fallback': [{'sequence': [%s, %s]}, %s]}, 'part': {'not': %s}", rows[i].node,
                 HOST("success"), HOST("failure"), SHOUT);
        crowd_world *world = puppet(tree);
        assert_string_equal(story(world, TICK), rows[i].outcome);
        crowd_world_destroy(world);
    }
}

TEST(a_sequence_does_not_go_back_to_a_walk_that_is_done)
{
    crowd_world *world = puppet("{'sequence': [" GO(3, 0) "," GO(3, 3) "," HOST("wave") "]}");
    assert_string_equal(story(world, 30), "arrived arrived +wave");
    assert_near(apart(position_of(world, 1), (crowd_vec3){3, 3, 0}), 0, 0.3);
    assert_ok(world, finish(world, "wave", true));
    assert_string_equal(story(world, 30), "arrived arrived +wave");
    crowd_world_destroy(world);
}

TEST(a_new_goal_is_walked_to_but_repeats_no_other_step)
{
    crowd_world *world = puppet(
        "{'sequence': [" HOST("dress") ", {'do': 'go_to', 'target': 'goal'}," HOST("wave") "]}");
    write_point(world, 1, CROWD_FIELD_GOAL, 3, 0);
    assert_string_equal(story(world, 1), "+dress");
    assert_ok(world, finish(world, "dress", true));
    assert_string_equal(story(world, 10), "arrived +wave");
    write_point(world, 1, CROWD_FIELD_GOAL, 0, 0);
    assert_string_equal(story(world, 10), "-wave arrived +wave");
    crowd_world_destroy(world);
}

TEST(a_wait_is_exactly_five_simulated_seconds_at_a_hundred_times_real_time)
{
    crowd_world *world = puppet("{'sequence': [" WAIT(5) "," HOST("wake") "]}");
    step(world, 0.15);
    crowd_agent_def late = agent_at(CROWD_ROLE_WALKER, 9, 0);
    late.tree = "test";
    spawn(world, late);
    for (int frame = 0; frame < 6; frame++)
        step(world, 100.0 / 60);
    crowd_event events[4];
    assert_int_equal(events_of(world, CROWD_EVENTS_ALL, events, 4), 2);
    assert_near(events[0].time, 5, 1e-9);
    assert_near(events[1].time, 5.15, 1e-9);
    crowd_world_destroy(world);
}

TEST(a_wait_that_is_interrupted_starts_again)
{
    crowd_world *world =
        puppet("{'fallback': [" IF_ALARM ", {'sequence': [" WAIT(5) "," HOST("wake") "]}]}");
    step(world, 3);
    write_f32(world, 1, ALARM, 1);
    step(world, 1);
    write_f32(world, 1, ALARM, 0);
    assert_string_equal(story(world, 4.9), "");
    assert_string_equal(story(world, 1), "+wake");
    crowd_world_destroy(world);
}

TEST(a_node_that_is_not_reactive_keeps_to_what_is_running)
{
    static const char *const trees[] = {"'sequence': [{'not': " IF_ALARM "}," HOST("work") "]}",
                                        "'fallback': [" IF_ALARM "," HOST("work") "]}",
                                        "'branch': [" IF_ALARM "," STAND "," HOST("work") "]}",
                                        "'branch': [{'not': " IF_ALARM "}," HOST("work") "]}"};
    for (uint32_t i = 0; i < 2 * LENGTH(trees); i++) {
        char tree[256];
        snprintf(tree, sizeof tree, "{'reactive': %s, %s", i % 2 ? "true" : "false", trees[i / 2]);
        crowd_world *world = puppet(tree);
        assert_string_equal(story(world, 1), "+work");
        write_f32(world, 1, ALARM, 1);
        assert_string_equal(story(world, 1), i % 2 ? "-work" : "");
        crowd_world_destroy(world);
    }
}

TEST(loops_timeouts_checklists_and_onces_keep_their_counts)
{
    static const char *const rows[][2] = {
        {"{'sequence': [{'repeat': 2, 'then': {'sequence': [" GO(2, 0) "," GO(0, 0) "]}}," HOST(
             "rest") "]}",
         "arrived arrived arrived arrived +rest"},
        {"{'sequence': [{'not': {'retry': 3, 'then': {'not': " SHOUT "}}}," HOST("quit") "]}",
         "shout shout shout +quit"},
        {"{'reactive': false, 'fallback': [{'timeout': 2, 'then': " HOST("try") "}," HOST(
             "quit") "]}",
         "+try -try +quit"},
        {"{'checklist': [" SHOUT "," IF_ALARM "]}", "shout"},
        {"{'fallback': [{'once': " SHOUT "}," HOST("rest") "]}", "shout +rest"},
        {"{'fallback': [{'once': " SHOUT ", 'skip': false}," HOST("rest") "]}", "shout"},
        {"{'sequence': [{'once': {'not': " SHOUT "}}," HOST("rest") "]}", "shout +rest"},
        {"{'sequence': [{'once': {'not': " SHOUT "}, 'skip': false}," HOST("rest") "]}", "shout"}};
    for (uint32_t i = 0; i < LENGTH(rows); i++) {
        crowd_world *world = puppet(rows[i][0]);
        assert_string_equal(story(world, 30), rows[i][1]);
        crowd_world_destroy(world);
    }
}

TEST(a_retry_does_not_wait_for_a_failed_action_to_be_forgiven)
{
    crowd_world *world = puppet("{'retry': 2, 'then': " HOST("knock") "}");
    assert_string_equal(story(world, 1), "+knock");
    assert_ok(world, finish(world, "knock", false));
    assert_string_equal(story(world, 1.5), "+knock");
    crowd_world_destroy(world);
}

static uint32_t shouts_in(const char *tree, double seconds)
{
    crowd_world *world = puppet(tree);
    step(world, seconds);
    uint32_t count = count_events(world, CROWD_EVENT_SHOUT);
    crowd_world_destroy(world);
    return count;
}

#define EVERY_TEN(more) "{'cooldown': 10, " more "'then': " SHOUT "}"

TEST(a_cooldown_spaces_out_successes_and_a_named_timer_is_shared)
{
    assert_int_equal(shouts_in(EVERY_TEN(""), 100), 10);
    assert_int_equal(shouts_in("{'fallback': [" EVERY_TEN("") "," EVERY_TEN("") "]}", 100), 20);
    assert_int_equal(
        shouts_in("{'fallback': [" EVERY_TEN("'timer': 't',") "," EVERY_TEN("'timer': 't',") "]}",
                  100),
        10);
    assert_int_equal(shouts_in("{'cooldown': 10, 'then': {'not': " SHOUT "}}", 100), 200);
}

TEST(a_cooldown_runs_from_the_end_of_a_lasting_action)
{
    crowd_world *world = puppet("{'cooldown': 10, 'then': " HOST("eat") "}");
    assert_string_equal(story(world, 30), "+eat");
    assert_ok(world, finish(world, "eat", true));
    assert_string_equal(story(world, 9.9), "");
    assert_string_equal(story(world, 1), "+eat");
    crowd_world_destroy(world);
}

TEST(a_chance_is_rolled_at_each_thought_but_not_while_its_action_lasts)
{
    assert_near(shouts_in("{'chance': 0.3, 'then': " SHOUT "}", 1000), 600,
                4 * sqrt(2000 * 0.3 * 0.7));
    crowd_world *world = puppet("{'chance': 0.3, 'then': " HOST("sit") "}");
    assert_string_equal(story(world, 100), "+sit");
    crowd_world_destroy(world);
}

TEST(a_value_is_tested_strictly_against_its_bounds)
{
    crowd_world *world =
        puppet("{'sequence': [{'if': 'value', 'of': 'alarm', 'above': -1, 'below': 1}," SHOUT "]}");
    for (int value = -2; value <= 2; value++) {
        write_f32(world, 1, ALARM, (float)value);
        assert_string_equal(story(world, 0.5), value ? "" : "shout");
    }
    crowd_world_destroy(world);
}

TEST(a_host_action_lasts_until_the_host_finishes_that_very_one)
{
    crowd_world *w = puppet("{'sequence': [" HOST("open") "," HOST("enter") "]}");
    assert_refused(w, finish(w, "open", true), CROWD_ERROR_ARGUMENT, "not doing \"open\"");
    assert_string_equal(story(w, 20), "+open");
    assert_refused(w, finish(w, "enter", true), CROWD_ERROR_ARGUMENT, "not doing \"enter\"");
    assert_refused(w, crowd_finish_action(w, 1, UINT32_MAX, 1), CROWD_ERROR_ARGUMENT, "action");
    assert_ok(w, finish(w, "open", true));
    assert_refused(w, finish(w, "open", true), CROWD_ERROR_ARGUMENT, "has finished");
    assert_string_equal(story(w, TICK), "+enter");
    crowd_world_destroy(w);
}

TEST(a_failed_host_action_gives_the_next_branch_its_turn_before_it_is_tried_again)
{
    crowd_world *world = puppet("{'fallback': [" HOST("unlock") "," HOST("knock") "]}");
    assert_string_equal(story(world, 1), "+unlock");
    assert_ok(world, finish(world, "unlock", false));
    assert_string_equal(story(world, 4.9), "+knock");
    assert_string_equal(story(world, 1), "-knock +unlock");
    crowd_world_destroy(world);
}

#define ON_ALARM(urgent, usual) "{'fallback': [{'sequence': [" IF_ALARM "," urgent "]}," usual "]}"

TEST(a_displaced_action_is_cancelled_before_the_next_begins)
{
    crowd_world *w = puppet(ON_ALARM(HOST("duck"), HOST("chat")));
    assert_string_equal(story(w, 1), "+chat");
    write_f32(w, 1, ALARM, 1);
    assert_string_equal(story(w, 3), "-chat +duck");
    assert_refused(w, finish(w, "chat", true), CROWD_ERROR_ARGUMENT, "cancelled");
    write_f32(w, 1, ALARM, 0);
    assert_string_equal(story(w, 3), "-duck +chat");
    write_u8(w, 1, CROWD_FIELD_HEALTH, CROWD_HEALTH_DEAD);
    assert_string_equal(story(w, 3), "-chat fall");
    crowd_world_destroy(w);
}

TEST(an_action_stops_the_walk_it_displaces_and_is_cancelled_when_that_resumes)
{
    crowd_world *world = puppet(ON_ALARM(HOST("duck"), GO(10, 0)));
    step(world, 3);
    write_f32(world, 1, ALARM, 1);
    assert_string_equal(story(world, 20), "+duck");
    assert_between(position_of(world, 1).x, 2, 4);
    assert_int_equal(u8_of(world, 1, CROWD_FIELD_TRAVEL), CROWD_TRAVEL_IDLE);
    write_f32(world, 1, ALARM, 0);
    assert_string_equal(story(world, 20), "-duck arrived");
    crowd_world_destroy(world);
}

TEST(a_new_tree_cancels_the_old_ones_action)
{
    crowd_world *world = puppet(HOST("chat") ", 'other': " HOST("leave"));
    assert_string_equal(story(world, 1), "+chat");
    uint32_t other = number_named(world, CROWD_NAMES_TREE, "other");
    set_field(world, 1, CROWD_FIELD_TREE, CROWD_TYPE_U32, &other);
    assert_string_equal(story(world, TICK), "-chat +leave");
    crowd_world_destroy(world);
}

TEST(names_and_activities_reach_through_subtrees)
{
    crowd_world *world =
        puppet("{'name': 'day', 'activity': 'resting', 'subtree': 'nap'},"
               "'nap': {'name': 'noon', 'sequence': [{'not': " IF_ALARM "}," WAIT(9) "]}");
    step(world, 1);
    crowd_explanation x = explained(world, 1);
    assert_string_equal(x.branch, "day > noon > wait");
    assert_int_equal(u8_of(world, 1, CROWD_FIELD_ACTIVITY),
                     number_named(world, CROWD_NAMES_ACTIVITY, "resting"));
    crowd_world_destroy(world);
}

#define TIMES_8(node)                                                                              \
    "{'sequence': [" node "," node "," node "," node "," node "," node "," node "," node "]}"

TEST(bad_trees_are_refused_with_the_place_and_the_reason)
{
    static const char
        *const
            rows[][2] =
                {
                    {"7", "must be an object"},
                    {"{}", "unknown kind of node"},
                    {"{'sequnce': []}", "did you mean \"sequence\""},
                    {"{'sequence': []}", "at least one node"},
                    {"{'fallback': " SHOUT "}", "must be a list"},
                    {"{'do': 'shout', 'if': 'has'}", "cannot be both"},
                    {"{'do': 'goto'}", "did you mean \"go_to\""},
                    {"{'if': 'shout'}", "unknown condition"},
                    {"{'do': null}", "must be text"},
                    {"{'do': 'go_to'}", "\"target\" is missing"},
                    {"{'do': 'go_to', 'target': 'gaol'}", "did you mean \"goal\""},
                    {GO(1e9, 0), "within 8000 m"},
                    {"{'do': 'shout', 'pace': 2}", "unknown key \"pace\""},
                    {"{'if': 'value', 'of': 'alram'}", "did you mean \"alarm\""},
                    {"{'chance': 2, 'then': " SHOUT "}", "from 0 to 1"},
                    {"{'cooldown': 1}", "\"then\" is missing"},
                    {"{'branch': [" SHOUT "]}", "[test, then]"},
                    {"{'repeat': 'for ever', 'then': " SHOUT "}", "\"forever\""},
                    {"{'checklist': [" SHOUT "], 'reactive': false}", "unknown key"},
                    {WAIT(-1), "a number from 0"},
                    {"{'subtree': 'missing'}", "unknown tree"},
                    {"{'not': {'subtree': 'test'}}", "subtree of itself"},
                    {"{'subtree': 'e'}, 'a': " TIMES_8(SHOUT) ", 'b': " TIMES_8("{'subtree': 'a'}") ", 'c': " TIMES_8(
                         "{'subtree': 'b'}") ", 'd': " TIMES_8("{'subtree': 'c'}") ", "
                                                                                   "'e': " TIMES_8(
                                                                                       "{'subtree':"
                                                                                       " 'd'}"),
                     "limits are"},
                };
    for (uint32_t i = 0; i < LENGTH(rows); i++) {
        char message[640];
        crowd_world_def def = crowd_world_def_default();
        def.model = model_with_tree(rows[i][0]);
        def.error = message;
        def.error_capacity = sizeof message;
        assert_int_equal(crowd_world_create(&def, &(crowd_world *){NULL}), CROWD_ERROR_FORMAT);
        assert_contains(message, rows[i][1]);
        assert_contains(message, "model:1:");
    }
}

RUN_TESTS(CASE(composites_follow_their_truth_tables),
          CASE(a_sequence_does_not_go_back_to_a_walk_that_is_done),
          CASE(a_new_goal_is_walked_to_but_repeats_no_other_step),
          CASE(a_wait_is_exactly_five_simulated_seconds_at_a_hundred_times_real_time),
          CASE(a_wait_that_is_interrupted_starts_again),
          CASE(a_node_that_is_not_reactive_keeps_to_what_is_running),
          CASE(loops_timeouts_checklists_and_onces_keep_their_counts),
          CASE(a_retry_does_not_wait_for_a_failed_action_to_be_forgiven),
          CASE(a_cooldown_spaces_out_successes_and_a_named_timer_is_shared),
          CASE(a_cooldown_runs_from_the_end_of_a_lasting_action),
          CASE(a_chance_is_rolled_at_each_thought_but_not_while_its_action_lasts),
          CASE(a_value_is_tested_strictly_against_its_bounds),
          CASE(a_host_action_lasts_until_the_host_finishes_that_very_one),
          CASE(a_failed_host_action_gives_the_next_branch_its_turn_before_it_is_tried_again),
          CASE(a_displaced_action_is_cancelled_before_the_next_begins),
          CASE(an_action_stops_the_walk_it_displaces_and_is_cancelled_when_that_resumes),
          CASE(a_new_tree_cancels_the_old_ones_action),
          CASE(names_and_activities_reach_through_subtrees),
          CASE(bad_trees_are_refused_with_the_place_and_the_reason))
