/* Even frames, against a twin that does each tick at once. */
#include "io/saved.h"
#include "sim/busy.h"
#include "support/stage.h"

#include <stdlib.h>

enum { MOST = 2600 };

static crowd_world *square(bool is_even)
{
    crowd_world_def def = test_world_def();
    def.even_frames = is_even;
    return load_with(def, busy_square, OVERRIDES(WITH_WALLS, "crowds.public.count=200"));
}

static void assert_reads_alike(crowd_world *one, crowd_world *other)
{
    static crowd_vec3 values[2][MOST];
    assert_int_equal(info_of(one).ticks, info_of(other).ticks);
    for (uint32_t i = 0; i < crowd_field_count(one); i++) {
        crowd_field_info info = {.size = sizeof info};
        assert_ok(one, crowd_get_field(one, i, &info));
        memset(values, 0, sizeof values);
        assert_int_equal(get_column(one, info.field, info.type, values[0], MOST),
                         get_column(other, info.field, info.type, values[1], MOST));
        if (memcmp((char *)values[0], (char *)values[1], sizeof values[0]) != 0)
            fail_msg("%s differs", info.name);
    }
    assert_int_equal(count_events(one, CROWD_EVENT_SHOUT), count_events(other, CROWD_EVENT_SHOUT));
}

TEST(every_field_and_event_is_that_of_a_plain_run_at_any_frame_rate)
{
    crowd_world *even = square(true), *plain = square(false);
    uint64_t seed = 1;
    for (int frame = 0; frame < 160; frame++) {
        double seconds = draw_between(&seed, 0, frame % 16 ? 0.03F : 0.2F);
        step(even, seconds);
        step(plain, seconds);
        assert_reads_alike(even, plain);
    }
    /* Hashing ends the tick that is under way. */
    step(plain, TICK);
    assert_int_equal(hash_of(even), hash_of(plain));
    crowd_world_destroy(even);
    crowd_world_destroy(plain);
}

static void meddle(crowd_world *world, uint64_t seed)
{
    crowd_agent_id id = 1 + draw_below(&seed, 400);
    crowd_provocation_def shove = crowd_provocation_def_default();
    shove.agent = id;
    shove.by = id + 1;
    switch (draw_below(&seed, 5)) {
    case 0:
        write_point(world, id, CROWD_FIELD_GOAL, 30, 20);
        break;
    case 1:
        write_f32(world, id, CROWD_FIELD_RISK, 90);
        break;
    case 2:
        assert_ok(world, crowd_provoke(world, &shove));
        break;
    case 3:
        write_point(world, id, CROWD_FIELD_MARK, 20, -20);
        break;
    default:
        spawn(world, agent_at(CROWD_ROLE_CIVILIAN, 55, draw_between(&seed, -20, 20)));
    }
}

TEST(what_is_done_in_a_tick_counts_as_done_at_its_end_however_the_tick_is_cut)
{
    crowd_world *even = square(true), *plain = square(false);
    uint64_t seed = 2;
    for (int tick = 0; tick < 60; tick++) {
        double first = draw_between(&seed, 0.1F, 0.9F) * TICK;
        step(even, first);
        meddle(even, seed);
        step(even, TICK - first);
        step(plain, TICK);
        meddle(plain, seed);
    }
    assert_int_equal(hash_of(even), hash_of(plain));
    crowd_world_destroy(even);
    crowd_world_destroy(plain);
}

TEST(a_write_is_checked_at_once_and_seen_from_the_next_tick)
{
    crowd_world *world = square(true);
    step(world, 1.4 * TICK);
    float before = f32_of(world, 1, CROWD_FIELD_SPEED), wrong = -1;
    write_f32(world, 1, CROWD_FIELD_SPEED, 0.25F);
    assert_true(f32_of(world, 1, CROWD_FIELD_SPEED) == before);
    crowd_column column = {CROWD_FIELD_SPEED, CROWD_TYPE_F32, &wrong};
    assert_int_equal(crowd_write(world, NULL, &column, 1, info_of(world).agents - 1),
                     CROWD_ERROR_ARGUMENT);
    step(world, 0.7 * TICK);
    assert_true(f32_of(world, 1, CROWD_FIELD_SPEED) == 0.25F);
    crowd_world_destroy(world);
}

TEST(a_write_to_someone_who_goes_in_that_tick_is_dropped)
{
    crowd_world *world = square(true);
    step(world, 1.4 * TICK);
    write_f32(world, 1, CROWD_FIELD_SPEED, 0.25F);
    assert_ok(world, crowd_remove_agent(world, 1));
    crowd_agent_id next = spawn(world, agent_at(CROWD_ROLE_WALKER, 55, 0));
    step(world, 3 * TICK);
    assert_true(f32_of(world, next, CROWD_FIELD_SPEED) > 0.5F);
    crowd_world_destroy(world);
}

TEST(a_burst_of_route_requests_holds_up_neither_flight_nor_a_newcomer)
{
    char scenario[8192] =
        "{\"crowdsim\": 1, \"walkable\": {\"box\": [0, 0, 300, 300]}, \"obstacles\": [";
    for (int i = 0; i < 144; i++) {
        int x = 8 + i % 12 * 24, y = 8 + i / 12 * 24;
        snprintf(scenario + strlen(scenario), 40, "{\"box\": [%d, %d, %d, %d]},", x, y, x + 18,
                 y + 18);
    }
    snprintf(
        scenario + strlen(scenario), 400,
        "], \"crowds\": [{\"name\": \"a\", \"role\": \"civilian\", \"positions\": [[150, 150]]},"
        "{\"name\": \"b\", \"role\": \"walker\", \"count\": 6000, \"area\": {\"box\": [0, 0, 300, "
        "140]}}]}");
    crowd_world_def def = test_world_def();
    def.max_agents = 6100;
    def.max_incidents = 1;
    crowd_world *world = load_with(def, scenario, NULL);
    step(world, 1);
    uint64_t seed = 1;
    for (crowd_agent_id id = 2; id <= 6001; id++)
        write_point(world, id, CROWD_FIELD_GOAL, 5 + 24 * (float)draw_below(&seed, 12),
                    draw_between(&seed, 160, 299));
    step(world, 0.5);
    crowd_agent_def comer = agent_at(CROWD_ROLE_WALKER, 17, 293);
    comer.goal = (crowd_vec3){280, 5, 0};
    crowd_agent_id newcomer = spawn(world, comer);
    crowd_vec3 was = position_of(world, 1);
    crowd_incident_def shots = crowd_incident_def_default();
    shots.kind = number_named(world, CROWD_NAMES_INCIDENT, "gunfire");
    shots.position = (crowd_vec3){was.x - 4, was.y, 0};
    assert_ok(world, crowd_report_incident(world, &shots));
    step(world, 0.5);
    assert_true(apart(position_of(world, newcomer), comer.position) > 0.1F);
    step(world, 2);
    assert_true(apart(position_of(world, 1), was) > 1);
    uint32_t waiting = 0;
    for (crowd_agent_id id = 2; id <= 6001; id++)
        waiting += u8_of(world, id, CROWD_FIELD_TRAVEL) == CROWD_TRAVEL_WAITING;
    assert_true(waiting > 500);
    crowd_world_destroy(world);
}

TEST(a_game_saved_in_any_frame_hears_of_a_host_action_once)
{
    crowd_world_def def = test_world_def();
    def.even_frames = true;
    def.model = JSON({
        "trees" : {
            "guard" : {
                "sequence" :
                    [ {"do" : "wait", "seconds" : 0.2}, {"do" : "host", "action" : "radio"} ]
            }
        }
    });
    for (int saved_at = 1; saved_at <= 40; saved_at++) {
        crowd_world *world = world_from(def), *loaded = world_from(def);
        crowd_agent_def guard = agent_at(CROWD_ROLE_OFFICER, 0, 0);
        guard.tree = "guard";
        spawn(world, agent_at(CROWD_ROLE_WALKER, 5, 0));
        spawn(world, guard);
        for (int frame = 0; frame < saved_at; frame++)
            step(world, 1.0 / 60);
        uint32_t heard = count_events(world, CROWD_EVENT_ACTION);
        copy_world(loaded, world);
        assert_int_equal(hash_of(loaded), hash_of(world));
        step(loaded, 2);
        assert_int_equal(heard + count_events(loaded, CROWD_EVENT_ACTION), 1);
        crowd_world_destroy(world);
        crowd_world_destroy(loaded);
    }
}

RUN_TESTS(CASE(a_game_saved_in_any_frame_hears_of_a_host_action_once),
          CASE(a_burst_of_route_requests_holds_up_neither_flight_nor_a_newcomer),
          CASE(every_field_and_event_is_that_of_a_plain_run_at_any_frame_rate),
          CASE(what_is_done_in_a_tick_counts_as_done_at_its_end_however_the_tick_is_cut),
          CASE(a_write_is_checked_at_once_and_seen_from_the_next_tick),
          CASE(a_write_to_someone_who_goes_in_that_tick_is_dropped))
