/* Places to use: their slots, queues and signals. */
#include "io/saved.h"
#include "support/stage.h"

#define BIT CROWD_EVENT_BIT

/* clang-format off */
static const char market[] = JSON({
    "crowdsim": 1, "walkable": {"box": [-15, -15, 15, 15]},
    "model": {"trees": {"keen": {"fallback": [{"do": "use", "within": 50}, {"do": "stand"}]}}},
    "places": [{"kind": "stall", "position": [0, 0], "facing": [5, 0]}],
    "crowds": [{"name": "people", "role": "civilian", "count": 14, "tree": "keen",
                "area": {"box": [-14, -10, -6, 10]}}]
});

static const char street[] = JSON({
    "crowdsim": 1, "walkable": {"box": [-80, -12, 80, 12]},
    "roads": [{"points": [[-80, 0], [80, 0]]}],
    "places": [{"kind": "crossing", "position": [0, -4], "to": [0, 4]}],
    "crowds": [
        {"name": "people", "role": "walker", "count": 60, "rate": 0.4,
         "area": {"box": [-1, -12, 1, -10]}, "exit": {"box": [-1, 10, 1, 12]}},
        {"name": "traffic", "role": "car", "count": 25, "rate": 0.17,
         "area": {"box": [-78, -3.5, -65, 0]}, "exit": {"box": [70, -3.5, 80, 0]}}]
});
/* clang-format on */

static crowd_place_def place_now(crowd_world *world, crowd_place_id id)
{
    crowd_place_def def = crowd_place_def_default();
    assert_ok(world, crowd_get_place(world, id, &def));
    return def;
}

TEST(whatever_their_role_people_queue_and_use_a_stall_two_at_a_time_for_as_long_as_it_takes)
{
    static const char *const roles[] = {"crowds.people.role=civilian", "crowds.people.role=walker",
                                        "crowds.people.role=demonstrator"};
    for (uint32_t i = 0; i < LENGTH(roles); i++) {
        crowd_world *world = LOAD(market, roles[i]);
        double began[15] = {0};
        uint32_t visits = 0, using = 0, longest = 0;
        for (int tick = 0; tick < 240 / TICK; tick++) {
            step(world, TICK);
            crowd_event events[8];
            uint32_t count =
                events_of(world, BIT(CROWD_EVENT_USE) | BIT(CROWD_EVENT_USE_END), events, 8);
            for (crowd_event *e = events; e < events + count; e++) {
                assert_near(apart(e->position, (crowd_vec3){0}), 0, 1);
                using += e->kind == CROWD_EVENT_USE ? 1U : -1U;
                visits += e->kind == CROWD_EVENT_USE;
                if (e->kind == CROWD_EVENT_USE_END)
                    assert_between(tick * TICK - began[e->agent], 8, 26);
                began[e->agent] = tick * TICK;
            }
            assert_true(using <= place_now(world, 1).users && place_now(world, 1).users <= 2);
            longest = place_now(world, 1).waiting > longest ? place_now(world, 1).waiting : longest;
        }
        assert_int_equal(longest, 6);
        assert_between(visits, 18, 40);
        assert_true(outcome_of(world, "visits") == visits);
        crowd_world_destroy(world);
    }
}

TEST(people_leave_a_place_for_gas_and_it_is_free_again)
{
    crowd_world *world = LOAD(market, "crowds.people.tree=null", "places.0.kind=stage");
    step(world, 60);
    assert_true(place_now(world, 1).users > 4);
    deploy(world, preset_at(world, "tear_gas", 0, 0));
    step(world, 20);
    assert_int_equal(place_now(world, 1).users, 0);
    crowd_world_destroy(world);
}

TEST(one_whose_way_leads_by_a_corner_near_gas_waits_and_does_not_pace_to_and_fro)
{
    crowd_world *world = LOAD(
        market, "walkable={\"box\": [-30, -30, 30, 30]}", "obstacles=[{\"box\": [-1, -30, 1, 0]}]",
        "places.0.position=[20, -20]", "crowds.people.count=1", "crowds.people.role=walker",
        "crowds.people.area={\"circle\": [-20, -12, 1]}",
        "model.trees.keen={\"do\": \"use\", \"within\": 90, \"skirt\": 8}");
    deploy(world, preset_at(world, "tear_gas", -2, 12));
    step(world, 20);
    double gone = 0;
    for (int tick = 0; tick < 10 / TICK; tick++) {
        crowd_vec3 from = position_of(world, 1);
        step(world, TICK);
        gone += apart(from, position_of(world, 1));
    }
    assert_between(gone, 0, 1);
    crowd_world_destroy(world);
}

TEST(whoever_is_taken_away_from_a_place_gives_it_up)
{
    crowd_world *world = LOAD(market, "crowds.people.count=1", "places.0.kind=bench");
    step(world, 25);
    count_events(world, 0);
    write_point(world, 1, CROWD_FIELD_POSITION, 14, 14);
    step(world, 2);
    assert_int_equal(count_events(world, CROWD_EVENT_USE_END), 1);
    crowd_world_destroy(world);
}

TEST(a_door_takes_people_in_and_a_bus_only_while_it_is_there)
{
    crowd_world *world = LOAD(market, "places.0.kind=door");
    step(world, 90);
    assert_int_equal(info_of(world).exited, 14);
    crowd_world_destroy(world);
    world = LOAD(market, "places.0.kind=bus_stop", "places.0.offset=60");
    step(world, 59);
    assert_int_equal(info_of(world).exited, 0);
    step(world, 2);
    assert_in_range(info_of(world).exited, 0, 5);
    step(world, 14);
    assert_in_range(info_of(world).exited, 12, 14); /* those who waited, and any who ran for it */
    crowd_world_destroy(world);
}

TEST(people_step_into_the_road_only_on_green_and_cars_then_keep_off_the_crossing)
{
    crowd_world *world = load(street);
    uint32_t on_green = 0, on_red = 0;
    for (int tick = 0; tick < 200 / TICK; tick++) {
        crowd_vec3 at[90];
        crowd_vec2 velocity[90];
        uint8_t roles[90];
        step(world, TICK);
        get_column(world, CROWD_FIELD_ROLE, CROWD_TYPE_U8, roles, 90);
        get_column(world, CROWD_FIELD_VELOCITY, CROWD_TYPE_VEC2, velocity, 90);
        bool is_green = place_now(world, 1).is_open;
        for (uint32_t i = get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, at, 90); i--;)
            if (roles[i] == CROWD_ROLE_CAR)
                assert_false(is_green && fabsf(at[i].x) < 3.5F);
            else if (at[i].y > -3.5F && at[i].y - velocity[i].y * TICK <= -3.5F)
                *(is_green ? &on_green : &on_red) += 1;
    }
    assert_true(on_green >= 55 && on_red <= 2); /* who had just set off */
    assert_true(info_of(world).exited >= 80);
    crowd_world_destroy(world);
}

TEST(a_place_that_is_removed_lets_its_users_go_and_a_snapshot_keeps_the_rest)
{
    crowd_world *world = load(market), *copy = blank_world();
    crowd_place_def bench = crowd_place_def_default();
    bench.position = (crowd_vec3){0, 8, 0};
    crowd_place_id id;
    assert_ok(world, crowd_add_place(world, &bench, &id));
    step(world, 20);
    count_events(world, 0);
    assert_ok(world, crowd_remove_place(world, 1));
    assert_between(count_events(world, CROWD_EVENT_USE_END), 1, 2);
    assert_refused(world, crowd_remove_place(world, 1), CROWD_ERROR_STALE_ID, "no place 1");
    copy_world(copy, world);
    assert_int_equal(place_now(copy, id).users, 3);
    step(world, 60);
    step(copy, 60);
    assert_int_equal(hash_of(copy), hash_of(world));
    bench.kind = number_named(world, CROWD_NAMES_PLACE, "crossing");
    assert_refused(world, crowd_add_place(world, &bench, NULL), CROWD_ERROR_ARGUMENT, "other end");
    crowd_world_destroy(copy);
    crowd_world_destroy(world);
}

RUN_TESTS(
    CASE(whoever_is_taken_away_from_a_place_gives_it_up),
    CASE(one_whose_way_leads_by_a_corner_near_gas_waits_and_does_not_pace_to_and_fro),
    CASE(whatever_their_role_people_queue_and_use_a_stall_two_at_a_time_for_as_long_as_it_takes),
    CASE(people_leave_a_place_for_gas_and_it_is_free_again),
    CASE(a_door_takes_people_in_and_a_bus_only_while_it_is_there),
    CASE(people_step_into_the_road_only_on_green_and_cars_then_keep_off_the_crossing),
    CASE(a_place_that_is_removed_lets_its_users_go_and_a_snapshot_keeps_the_rest))
