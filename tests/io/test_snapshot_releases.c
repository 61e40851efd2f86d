/* A snapshot opens whole in another release, which has none of its caches. */
#include "io/answers.h"
#include "io/saved.h"
#include "support/all_packs.h"

/* A car looks for its lane anew, and so may do a little differently. */
static void assert_much_the_same_places(crowd_world *a, crowd_world *b)
{
    uint32_t count = info_of(a).agents, strayed = 0;
    crowd_agent_id *ids = calloc(count + 1, sizeof *ids);
    assert_int_equal(info_of(b).agents, count);
    get_column(a, CROWD_FIELD_ID, CROWD_TYPE_U64, ids, count);
    for (uint32_t i = 0; i < count; i++) {
        bool is_car = u8_of(a, ids[i], CROWD_FIELD_ROLE) == CROWD_ROLE_CAR;
        strayed += apart(position_of(a, ids[i]), position_of(b, ids[i])) > (is_car ? 10 : 0.1F);
    }
    free(ids);
    assert_in_range(strayed, 0, count / 50);
}

/* Caches only save work, so for a while the copy does next to the same as the original. */
static void assert_opens_whole(crowd_world *world, int stops, double between)
{
    crowd_world *copy = blank_world();
    for (int i = 0; i < stops; i++) {
        step(world, between);
        copy_across_releases(copy, world);
        assert_same_answers(world, copy);
        step(world, 2);
        step(copy, 2);
        assert_much_the_same_places(world, copy);
    }
    crowd_world_destroy(copy);
    crowd_world_destroy(world);
}

TEST(the_built_in_scenarios_open_whole_and_go_on_as_they_would_have)
{
    for (uint32_t i = 0; crowd_builtin_scenario_name(i); i++) {
        crowd_world *world = load(crowd_builtin_scenario_name(i));
        assert_opens_whole(world, 3, fmin(info_of(world).duration / 5, 20) + 0.03);
    }
}

TEST(so_do_small_scenes_of_every_pack_at_many_moments)
{
    assert_opens_whole(load(busy_yard), 6, 0.17);
    assert_opens_whole(load(all_packs), 8, 0.17);
}

TEST(so_does_a_missile_in_the_air)
{
    crowd_world *world = load("compound-heavy-handed");
    uint32_t flying = 0;
    while (!flying && info_of(world).time < 200) {
        step(world, 0.25);
        assert_ok(world, crowd_list_missiles(world, NULL, sizeof(crowd_missile), 0, &flying));
    }
    assert_true(flying > 0);
    assert_opens_whole(world, 1, 0);
}

static uint32_t count_weapons(crowd_world *world)
{
    uint32_t count = 0;
    assert_ok(world, crowd_list_nlws(world, NULL, 0, &count));
    return count;
}

TEST(weapons_sources_and_the_timeline_play_on_whatever_the_caches_held)
{
    crowd_world *same = load(busy_yard), *other = blank_world();
    step(same, 4.5); /* the beam is on, and the gas has yet to take effect */
    saved s = save(same);
    s.size -= 50; /* another release's caches are not ours */
    set_release(s, CROWD_VERSION + 1);
    assert_ok(other, crowd_restore(other, s.bytes, s.size));
    assert_same_answers(same, other);

    const uint32_t weapons_by_second[] = {2, 2, 2, 1, 1, 1, 0}; /* from 5.5 s */
    for (int i = 0; i < 7; i++) {
        step(other, 1);
        assert_int_equal(count_weapons(other), weapons_by_second[i]);
        for (crowd_agent_id id = 1; id <= 10; id++) {
            crowd_explanation x = {.size = sizeof x};
            assert_ok(other, crowd_explain(other, id, &x));
            assert_between(x.thought_time, 4.9 + i, 5.5 + i);
            assert_true(x.branch[0]);
        }
    }
    assert_near(f32_of(other, 1, CROWD_FIELD_VARIABLE), 3, 0);
    assert_true(count_events(other, CROWD_EVENT_NLW_HIT) > 0);
    step(other, 60);
    assert_int_equal(info_of(other).exited, 10 + 4);
    crowd_world_destroy(same);
    crowd_world_destroy(other);
    free(s.bytes);
}

TEST(a_source_that_has_been_built_over_does_not_spoil_the_snapshot)
{
    crowd_world *world =
        LOAD(busy_yard, "timeline.6.area.box=[2.5,-11.5,5.5,-9.5]", "crowds.6.count=40");
    assert_opens_whole(world, 1, 8);
}

/* Leaves the model as a release would have written it that did not know this key. The key must not
 * be its object's last, nor its value have a comma. */
static void forget_key(saved s, const char *key_and_more)
{
    unsigned char *at = s.bytes + find_in(s, key_and_more);
    while (*at != ',')
        *at++ = ' ';
    *at = ' ';
}

TEST(settings_that_a_later_release_adds_take_their_defaults)
{
    crowd_world *world = load(all_packs), *copy = blank_world();
    step(world, 4);
    saved s = save(world);
    /* In a section, in a role, and two deep in a pack's section. */
    const char *const keys[] = {
        "\"retry\": ", "\"time_gap\": ", "\"view_range\": ", "\"boldness\": "};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        forget_key(s, keys[i]);
    reseal(s);
    assert_ok(copy, crowd_restore(copy, s.bytes, s.size));
    step(world, 4);
    step(copy, 4);
    assert_int_equal(hash_of(copy), hash_of(world));
    free(s.bytes);
    crowd_world_destroy(world);
    crowd_world_destroy(copy);
}

static const char *activity_of(crowd_world *world, crowd_agent_id id)
{
    return crowd_name(world, CROWD_NAMES_ACTIVITY, u8_of(world, id, CROWD_FIELD_ACTIVITY));
}

TEST(activities_keep_their_names_when_their_numbers_move)
{
    crowd_world *world =
        LOAD(busy_yard, "model.urgencies.odd={\"activity\": \"juggling\", \"rank\": 9}");
    crowd_world *copy = blank_world();
    step(world, 1);
    saved s = save(world);
    forget_key(s, "\"activity\": \"juggling\"");
    set_release(s, CROWD_VERSION - 1);
    assert_ok(copy, crowd_restore(copy, s.bytes, s.size));
    uint32_t moved = 0;
    for (crowd_agent_id id = 1; id <= 20; id++) {
        assert_string_equal(activity_of(copy, id), activity_of(world, id));
        moved += u8_of(copy, id, CROWD_FIELD_ACTIVITY) != u8_of(world, id, CROWD_FIELD_ACTIVITY);
    }
    assert_true(moved > 0);
    free(s.bytes);
    crowd_world_destroy(world);
    crowd_world_destroy(copy);
}

TEST(what_only_a_later_release_knows_is_refused_with_that_release)
{
    crowd_world *world = load(busy_yard);
    saved s = save(world);
    s.bytes[find_in(s, "\"retry\"") + 1] = 'm';
    set_release(s, 90203);
    assert_int_equal(crowd_restore(world, s.bytes, s.size), CROWD_ERROR_UNSUPPORTED);
    assert_contains(crowd_error(world), "needs release 9.2.3");
    free(s.bytes);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(the_built_in_scenarios_open_whole_and_go_on_as_they_would_have),
          CASE(so_do_small_scenes_of_every_pack_at_many_moments),
          CASE(so_does_a_missile_in_the_air),
          CASE(weapons_sources_and_the_timeline_play_on_whatever_the_caches_held),

          CASE(a_source_that_has_been_built_over_does_not_spoil_the_snapshot),
          CASE(settings_that_a_later_release_adds_take_their_defaults),
          CASE(activities_keep_their_names_when_their_numbers_move),
          CASE(what_only_a_later_release_knows_is_refused_with_that_release))
