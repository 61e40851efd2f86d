/* Detail by distance from the viewers, and crowds that are kept round them. */
#include "io/saved.h"
#include "support/stage.h"

enum { PEOPLE = 300 };

/* clang-format off */
static const char long_street[] = JSON({
    "crowdsim": 1, "walkable": {"box": [0, 0, 400, 20]},
    "obstacles": [{"box": [200, 0, 204, 12]}, {"box": [260, 8, 264, 20]}],
    "viewers": [[0, 10]],
    "crowds": [{"name": "people", "role": "walker", "count": 300, "area": {"box": [0, 0, 400, 20]},
                "roam": {"box": [0, 0, 400, 20]}}]
});

static const char plain[] = JSON({
    "crowdsim": 1,
    "crowds": [{"name": "about", "role": "demonstrator", "count": 100, "rate": 50, "around": 40,
                "area": {"box": [-1000, -200, 1000, 200]}, "persona": "onlooker"}]
});
/* clang-format on */

static void view_from(crowd_world *world, float x, float y, float field_of_view)
{
    crowd_viewer_def viewer = crowd_viewer_def_default();
    viewer.position = (crowd_vec3){x, y, 0};
    viewer.field_of_view = field_of_view;
    assert_ok(world, crowd_set_viewers(world, &viewer, 1));
}

TEST(detail_falls_with_distance_and_is_full_again_without_viewers)
{
    crowd_world *world = load(long_street);
    step(world, 3);
    uint32_t dormant = 0;
    for (crowd_agent_id id = 1; id <= PEOPLE; id++) {
        float x = apart(position_of(world, id), (crowd_vec3){0, 10, 0});
        assert_between(u8_of(world, id, CROWD_FIELD_DETAIL), (x > 40) + (x > 80),
                       (x > 33) + (x > 68) + (x > 118));
        dormant += u8_of(world, id, CROWD_FIELD_DETAIL) == CROWD_DETAIL_DORMANT;
    }
    assert_between(dormant, 0.5 * PEOPLE, 0.75 * PEOPLE);
    assert_ok(world, crowd_set_viewers(world, NULL, 0));
    step(world, TICK);
    for (crowd_agent_id id = 1; id <= PEOPLE; id++)
        assert_int_equal(u8_of(world, id, CROWD_FIELD_DETAIL), CROWD_DETAIL_FULL);
    crowd_world_destroy(world);
}

static bool is_in_a_wall(crowd_vec3 p)
{
    return p.y < 0 || p.y > 20 || (p.x > 200 && p.x < 204 && p.y < 12) ||
           (p.x > 260 && p.x < 264 && p.y > 8);
}

/* Returns the m that each goes. */
static double walk_down_the_street(bool is_viewed)
{
    crowd_world *world = LOAD(long_street, "viewers=[]");
    double gone = 0;
    for (int tick = 0; tick < 1600; tick++) {
        crowd_vec3 before[PEOPLE], after[PEOPLE];
        if (is_viewed)
            view_from(world, (float)tick / 4, 10, 7);
        get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, before, PEOPLE);
        step(world, TICK);
        get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, after, PEOPLE);
        for (int i = 0; i < PEOPLE; i++) {
            assert_between(apart(before[i], after[i]), 0, 3 * TICK);
            assert_false(is_in_a_wall(after[i]));
            gone += apart(before[i], after[i]);
        }
    }
    crowd_world_destroy(world);
    return gone / PEOPLE;
}

TEST(as_a_viewer_goes_by_nobody_jumps_or_enters_a_wall_and_all_get_about_as_far)
{
    assert_near(walk_down_the_street(true) / walk_down_the_street(false), 1, 0.1);
}

TEST(gas_far_from_any_viewer_is_still_fled)
{
    crowd_world *world =
        LOAD(long_street, "crowds.people.role=civilian", "crowds.people.roam=null");
    step(world, 3);
    crowd_nlw_def gas = preset_at(world, "tear_gas", 340, 10);
    deploy(world, gas);
    step(world, 25);
    uint32_t frightened = 0;
    for (crowd_agent_id id = 1; id <= PEOPLE; id++) {
        assert_true(apart(position_of(world, id), gas.position) > gas.radius / 2);
        frightened += f32_of(world, id, CROWD_FIELD_RISK) > 10;
    }
    assert_true(frightened > 5);
    crowd_world_destroy(world);
}

TEST(a_population_keeps_up_with_its_viewer_and_nobody_is_seen_to_come_or_go)
{
    crowd_world *world = load(plain);
    view_from(world, 0, 0, 1.5F);
    step(world, 1);
    assert_int_equal(info_of(world).agents, 100);
    count_events(world, 0);
    uint32_t comings = 0, goings = 0;
    for (int tick = 0; tick < 1200; tick++) {
        float x = (float)tick / 4;
        view_from(world, x, 0, 1.5F);
        step(world, TICK);
        crowd_event events[100];
        for (uint32_t i = events_of(
                 world, CROWD_EVENT_BIT(CROWD_EVENT_SPAWNED) | CROWD_EVENT_BIT(CROWD_EVENT_RETIRED),
                 events, 100);
             i--;) {
            crowd_vec3 p = events[i].position;
            assert_true(apart(p, (crowd_vec3){x, 0, 0}) > 39.5F ||
                        fabsf(atan2f(p.y, p.x - x)) > 0.72F);
            *(events[i].kind == CROWD_EVENT_RETIRED ? &goings : &comings) += 1;
        }
        assert_between(info_of(world).agents, 85, 100);
    }
    assert_true(comings > 200 && goings > 200);
    crowd_world_destroy(world);
}

TEST(viewers_the_dormant_and_what_a_source_brings_go_on_from_a_snapshot)
{
    const char *sources[] = {long_street, plain};
    for (uint32_t i = 0; i < LENGTH(sources); i++) {
        crowd_world *world = load(sources[i]), *copy = blank_world();
        view_from(world, 0, 0, 7);
        step(world, 4.3);
        view_from(world, 80, 0, 7);
        copy_world(copy, world);
        step(world, 5);
        step(copy, 5);
        assert_int_equal(hash_of(copy), hash_of(world));
        crowd_world_destroy(copy);
        crowd_world_destroy(world);
    }
}

TEST(flow_caps_and_queues_hold_far_from_any_viewer)
{
    static const char *const holds[] = {
        "flow_caps=[{\"from\": [380, 0], \"to\": [380, 20], \"flow\": 0.2}]",
        "queues=[{\"points\": [[398, 10], [385, 10]], \"seconds\": 5}]"};
    for (uint32_t i = 0; i < LENGTH(holds); i++) {
        crowd_world *world =
            LOAD(long_street, holds[i], "crowds.people.count=20", "crowds.people.roam=null",
                 "crowds.people.area={\"box\": [340, 0, 360, 20]}",
                 "crowds.people.exit={\"box\": [399, 9, 400, 11]}");
        step(world, 70);
        assert_in_range(info_of(world).exited, 4, 13);
        crowd_world_destroy(world);
    }
}

TEST(after_a_leap_the_street_is_full_at_once_and_whoever_is_scripted_is_kept)
{
    crowd_world *world = load(plain);
    view_from(world, 0, 0, 7);
    step(world, 1);
    write_u8(world, 1, CROWD_FIELD_DIRECTED, CROWD_DIRECTED_STAND);
    step(world, 1);
    view_from(world, 500, 0, 7);
    step(world, 0.5);
    crowd_filter about = crowd_filter_default();
    about.centre.x = 500;
    about.radius = 25;
    uint32_t count;
    assert_ok(world, crowd_query(world, &about, NULL, 0, 0, &count));
    assert_between(count, 15, 45);
    assert_true(position_of(world, 1).x < 100);
    crowd_world_destroy(world);
}

TEST(odd_viewers_are_refused)
{
    crowd_world *world = load(long_street);
    crowd_viewer_def many[CROWD_MAX_VIEWERS + 1];
    for (uint32_t i = 0; i < LENGTH(many); i++)
        many[i] = crowd_viewer_def_default();
    assert_refused(world, crowd_set_viewers(world, many, LENGTH(many)), CROWD_ERROR_ARGUMENT, "64");
    many[1].zoom = NAN;
    assert_refused(world, crowd_set_viewers(world, many, 2), CROWD_ERROR_ARGUMENT, "zoom");
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(flow_caps_and_queues_hold_far_from_any_viewer),
          CASE(after_a_leap_the_street_is_full_at_once_and_whoever_is_scripted_is_kept),
          CASE(detail_falls_with_distance_and_is_full_again_without_viewers),
          CASE(as_a_viewer_goes_by_nobody_jumps_or_enters_a_wall_and_all_get_about_as_far),
          CASE(gas_far_from_any_viewer_is_still_fled),
          CASE(a_population_keeps_up_with_its_viewer_and_nobody_is_seen_to_come_or_go),
          CASE(viewers_the_dormant_and_what_a_source_brings_go_on_from_a_snapshot),
          CASE(odd_viewers_are_refused))
