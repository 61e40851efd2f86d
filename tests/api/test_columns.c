/* Queries, writes, events and explanations. */
#include "support/stage.h"

typedef struct hosts_record {
    uint8_t before;
    uint8_t emotion;
    crowd_vec3 position;
    crowd_agent_id id;
} hosts_record;

TEST(strides_fill_the_hosts_own_structs_and_nothing_between)
{
    crowd_world *world = load("market-tear-gas");
    step(world, 32);
    hosts_record records[60];
    memset(records, 0x5a, sizeof records);
    crowd_column columns[] = {
        {CROWD_FIELD_EMOTION, CROWD_TYPE_U8, &records->emotion, sizeof *records},
        {CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &records->position, sizeof *records},
        {CROWD_FIELD_ID, CROWD_TYPE_U64, &records->id, sizeof *records}};
    uint32_t count = 0;
    assert_ok(world, crowd_query(world, NULL, columns, 3, 60, &count));
    assert_int_equal(count, 59);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(records[i].id, i + 1);
        assert_int_equal(records[i].before, 0x5a);
        assert_int_equal(records[i].emotion, u8_of(world, i + 1, CROWD_FIELD_EMOTION));
        assert_near(apart(records[i].position, position_of(world, i + 1)), 0, 0);
    }
    assert_int_equal(records[59].emotion, 0x5a);
    columns[1].stride = 8;
    assert_refused(world, crowd_query(world, NULL, columns, 3, 60, NULL), CROWD_ERROR_ARGUMENT,
                   "columns[1]: the stride of position");
    crowd_world_destroy(world);
}

TEST(writing_back_what_was_read_disturbs_nobody)
{
    crowd_world *world = load("market-tear-gas");
    step(world, 32);
    uint64_t before = hash_of(world);
    for (uint32_t index = 0; index < crowd_field_count(world); index++) {
        crowd_field_info f = {.size = sizeof f};
        assert_ok(world, crowd_get_field(world, index, &f));
        crowd_vec3 values[59];
        get_column(world, f.field, f.type, values, 59);
        /* A heading is kept as a direction, so it comes back only to within rounding. */
        if (f.writable && f.field != CROWD_FIELD_HEADING)
            assert_ok(world,
                      crowd_write(world, NULL, &(crowd_column){f.field, f.type, values}, 1, 59));
        if (hash_of(world) != before)
            fail_msg("writing %s changed the world", f.name);
    }
    write_f32(world, 1, CROWD_FIELD_HEADING, -2);
    assert_near(f32_of(world, 1, CROWD_FIELD_HEADING), -2, 1e-5);
    crowd_world_destroy(world);
}

TEST(a_write_may_change_the_very_field_that_selects)
{
    crowd_world *world = LOAD("market-tear-gas", "crowds.public.count=700");
    crowd_filter filter = crowd_filter_default();
    filter.crowd = 1;
    uint32_t labels[724];
    for (uint32_t i = 0; i < 700; i++)
        labels[i] = 100 + i;
    crowd_column column = {CROWD_FIELD_CROWD, CROWD_TYPE_U32, labels};
    assert_ok(world, crowd_write(world, &filter, &column, 1, 700));
    memset(labels, 0, sizeof labels);
    get_column(world, CROWD_FIELD_CROWD, CROWD_TYPE_U32, labels, 724);
    for (uint32_t i = 0; i <= 700; i++)
        assert_int_equal(labels[i], i < 700 ? 100 + i : 2);
    crowd_world_destroy(world);
}

TEST(listed_ids_come_back_in_the_order_given)
{
    crowd_world *world = load("market-tear-gas");
    crowd_agent_id wanted[] = {59, 2, 55, 40, 2}, found[5];
    crowd_filter filter = crowd_filter_default();
    filter.ids = wanted;
    filter.id_count = 5;
    filter.roles = 1 << CROWD_ROLE_DEMONSTRATOR;
    uint32_t count = 0;
    crowd_column column = {CROWD_FIELD_ID, CROWD_TYPE_U64, found};
    assert_ok(world, crowd_query(world, &filter, &column, 1, 5, &count));
    assert_int_equal(count, 3);
    assert_memory_equal(found, ((crowd_agent_id[]){2, 40, 2}), 3 * sizeof *found);
    filter.id_count = 0;
    assert_ok(world, crowd_query(world, &filter, &column, 1, 5, &count));
    assert_int_equal(count, 0);
    crowd_world_destroy(world);
}

static crowd_status hand_over(crowd_world *world, uint8_t mover, float x, int first)
{
    crowd_column columns[2];
    columns[first] = (crowd_column){CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &(crowd_vec3){x, 0, 0}};
    columns[!first] = (crowd_column){CROWD_FIELD_MOVED_BY, CROWD_TYPE_U8, &mover};
    return crowd_write(world, NULL, columns, 2, 1);
}

TEST(a_position_written_with_its_mover_is_judged_by_the_new_mover)
{
    for (int first = 0; first < 2; first++) {
        crowd_world *w = load("{\"crowdsim\": 1, \"obstacles\": [{\"circle\": [10, 0, 2]}]}");
        spawn(w, agent_at(CROWD_ROLE_WALKER, 0, 0));
        assert_ok(w, hand_over(w, CROWD_MOVED_BY_HOST, 10, first));
        assert_near(position_of(w, 1).x, 10, 0);
        assert_ok(w, hand_over(w, CROWD_MOVED_BY_LIBRARY, 20, first));
        assert_ok(w, hand_over(w, CROWD_MOVED_BY_HOST, 20, first));
        assert_refused(w, hand_over(w, CROWD_MOVED_BY_LIBRARY, 10, first), CROWD_ERROR_ARGUMENT,
                       "agent 1: ");
        crowd_world_destroy(w);
    }
}

enum { MOST_EVENTS = 8000 };

static crowd_event all[MOST_EVENTS], some[MOST_EVENTS];

static uint32_t events_of_the_story(crowd_world_def def, crowd_event *events, uint64_t *dropped)
{
    crowd_world *world = load_with(def, "market-tear-gas", NULL);
    step(world, 40);
    uint32_t count = events_of(world, CROWD_EVENTS_ALL, events, MOST_EVENTS);
    *dropped = info_of(world).events_dropped;
    crowd_world_destroy(world);
    return count;
}

TEST(events_come_in_order_of_time_and_a_mask_only_leaves_some_out)
{
    crowd_world_def def = test_world_def();
    uint64_t dropped;
    uint32_t count = events_of_the_story(def, all, &dropped), matched = 0;
    def.event_mask = CROWD_EVENT_BIT(CROWD_EVENT_EMOTION) | CROWD_EVENT_BIT(CROWD_EVENT_NLW_HIT);
    uint32_t fewer = events_of_the_story(def, some, &dropped);
    for (uint32_t i = 0; i < count; i++) {
        assert_between(all[i].time, i ? all[i - 1].time : 0, 40);
        if (def.event_mask & CROWD_EVENT_BIT(all[i].kind))
            assert_memory_equal(&all[i], &some[matched++], sizeof *all);
    }
    assert_between(fewer, 20, count - 1);
    assert_int_equal(matched, fewer);
}

static void count_messages(void *count, const char *message)
{
    assert_contains(message, "max_events");
    ++*(uint32_t *)count;
}

TEST(overflow_keeps_the_oldest_counts_the_rest_and_is_logged_once)
{
    crowd_world_def def = test_world_def();
    uint64_t dropped;
    uint32_t count = events_of_the_story(def, all, &dropped), messages = 0;
    def.log = count_messages;
    def.user = &messages;
    for (def.max_events = 0; def.max_events <= 50; def.max_events += 50) {
        messages = 0;
        assert_int_equal(events_of_the_story(def, some, &dropped), def.max_events);
        assert_memory_equal(all, some, def.max_events * sizeof *all);
        assert_int_equal(dropped, count - def.max_events);
        assert_int_equal(messages, 1);
    }
}

static void take_overflow(void *taken, const crowd_event *events, size_t stride, uint32_t count)
{
    assert_int_equal(stride, sizeof *events);
    memcpy(some + *(uint32_t *)taken, events, count * stride);
    *(uint32_t *)taken += count;
}

TEST(a_queue_of_any_size_with_an_overflow_loses_nothing_and_keeps_the_order)
{
    crowd_world_def def = test_world_def();
    uint64_t dropped;
    uint32_t count = events_of_the_story(def, all, &dropped);
    for (def.max_events = 0; def.max_events <= 40; def.max_events = def.max_events * 3 + 1) {
        crowd_world *world = load_with(def, "market-tear-gas", NULL);
        uint32_t taken = 0, polled;
        assert_ok(world, crowd_set_event_overflow(world, take_overflow, &taken));
        for (int second = 0; second < 40; second++) {
            step(world, 1);
            /* Taking only some leaves the rest to wrap round the end of the queue. */
            assert_ok(world, crowd_poll_events(world, some + taken, sizeof *some, 3, &polled));
            taken += polled;
        }
        taken += events_of(world, CROWD_EVENTS_ALL, some + taken, MOST_EVENTS - taken);
        assert_int_equal(taken, count);
        assert_memory_equal(all, some, count * sizeof *all);
        assert_int_equal(info_of(world).events_dropped, 0);
        crowd_world_destroy(world);
    }
}

TEST(a_small_queue_polled_often_loses_nothing)
{
    crowd_world_def def = test_world_def();
    uint64_t dropped;
    uint32_t count = events_of_the_story(def, all, &dropped), taken = 0;
    def.max_events = 131;
    crowd_world *world = load_with(def, "market-tear-gas", NULL);
    for (int tick = 0; tick < 800; tick++) {
        step(world, TICK);
        taken += events_of(world, CROWD_EVENTS_ALL, some + taken, MOST_EVENTS - taken);
    }
    assert_int_equal(taken, count);
    assert_memory_equal(all, some, count * sizeof *all);
    crowd_world_destroy(world);
}

TEST(an_exit_is_announced_with_the_hosts_data_and_then_the_id_is_stale)
{
    crowd_world *w = world_with(NULL);
    crowd_agent_def def = agent_at(CROWD_ROLE_WALKER, 0, 0);
    def.exit = add_circle(w, 5, 0, 1);
    def.user_data = 0xfeedfacecafe;
    crowd_agent_id id = spawn(w, def);
    assert_refused(w, crowd_remove_area(w, def.exit), CROWD_ERROR_ARGUMENT, "exit");
    step(w, 15);
    assert_int_equal(events_of(w, CROWD_EVENT_BIT(CROWD_EVENT_EXITED), some, 2), 1);
    assert_true(some->agent == id && some->user_data == def.user_data);
    assert_between(some->position.x, 4, 6);
    assert_int_equal(info_of(w).exited, 1);
    assert_int_equal(crowd_remove_agent(w, id), CROWD_ERROR_STALE_ID);
    crowd_world_destroy(w);
}

TEST(an_area_that_the_timeline_will_need_cannot_be_removed)
{
    crowd_world *w = load("{\"crowdsim\": 1, \"crowds\": [{\"name\": \"a\", \"role\": \"walker\","
                          " \"positions\": [[0, 0]]}], \"timeline\": [{\"at\": 1, \"do\": \"set\","
                          " \"crowd\": \"a\", \"exit\": {\"circle\": [3, 0, 1]}}]}");
    assert_refused(w, crowd_remove_area(w, 1), CROWD_ERROR_ARGUMENT, "timeline");
    step(w, 15);
    assert_int_equal(info_of(w).exited, 1);
    assert_ok(w, crowd_remove_area(w, 1));
    crowd_world_destroy(w);
}

TEST(an_explanation_names_the_branch_the_focus_and_the_rules)
{
    crowd_world *world = world_with(NULL);
    crowd_agent_def def = pinned_at(CROWD_ROLE_DEMONSTRATOR, 2, 0);
    def.temperament = (crowd_vec2){1, 1};
    spawn(world, def);
    assert_int_equal(explained(world, 1).emotion_rule, CROWD_NO_RULE);
    deploy(world, weapon_at(CROWD_NLW_AREA, CROWD_SHAPE_DISC, 1, 0));
    step(world, 1);
    crowd_explanation x = explained(world, 1);
    assert_int_equal(u8_of(world, 1, CROWD_FIELD_EMOTION), CROWD_EMOTION_FEAR);
    assert_string_equal(crowd_name(world, CROWD_NAMES_TREE, x.tree), "demonstrator");
    assert_contains(x.branch, "get out of the effect");
    assert_int_equal(x.intent, CROWD_INTENT_AWAY);
    assert_near(x.focus.x, 1, 0);
    assert_between(x.distance, 10, 15);
    static const char *const fired[] = {"time_passes", "fear_tires",  "in_pain",
                                        "near_weapon", "inside_area", "outraged"};
    assert_int_equal(x.rule_count, LENGTH(fired));
    for (uint32_t i = 0; i < LENGTH(fired); i++)
        assert_string_equal(crowd_name(world, CROWD_NAMES_RULE, x.rules[i]), fired[i]);
    assert_int_equal(x.emotion_rule, x.rules[4]);
    assert_string_equal(x.sentence, "Afraid because they were caught in a weapon's effect; now "
                                    "escaping (get out of the effect).");
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(strides_fill_the_hosts_own_structs_and_nothing_between),
          CASE(writing_back_what_was_read_disturbs_nobody),
          CASE(a_write_may_change_the_very_field_that_selects),
          CASE(listed_ids_come_back_in_the_order_given),
          CASE(a_position_written_with_its_mover_is_judged_by_the_new_mover),
          CASE(events_come_in_order_of_time_and_a_mask_only_leaves_some_out),
          CASE(overflow_keeps_the_oldest_counts_the_rest_and_is_logged_once),
          CASE(a_queue_of_any_size_with_an_overflow_loses_nothing_and_keeps_the_order),
          CASE(a_small_queue_polled_often_loses_nothing),
          CASE(an_exit_is_announced_with_the_hosts_data_and_then_the_id_is_stale),
          CASE(an_area_that_the_timeline_will_need_cannot_be_removed),
          CASE(an_explanation_names_the_branch_the_focus_and_the_rules))
