/* The same seed and calls give the same bits and the same events, however the work is done. */
#include "sim/busy.h"
#include "sim/flushing.h"

#include <fenv.h>

#define SECONDS 2.5

enum { OPEN_GROUND, WALLED, HOSTED, SCENES };

typedef struct result {
    uint64_t state, events;
} result;

static crowd_world *begin(crowd_world_def def, int scene)
{
    static uint64_t asked[KINDS_ASKED];
    crowd_world *world = load_with(
        def, busy_square, scene == WALLED ? OVERRIDES(WITH_WALLS) : OVERRIDES(ON_OPEN_GROUND));
    crowd_host_def host = counting_host(asked);
    if (scene == HOSTED)
        assert_ok(world, crowd_set_host(world, &host));
    return world;
}

static result finish(crowd_world *world)
{
    result r = {hash_of(world), 0};
    assert_int_equal(info_of(world).ticks, SECONDS * CROWD_TICKS_PER_SECOND);
    assert_int_equal(info_of(world).events_dropped, 0);
    for (uint32_t count = 1; count;) {
        crowd_event event = {0};
        assert_ok(world, crowd_poll_events(world, &event, sizeof event, 1, &count));
        for (size_t i = 0; i < sizeof event; i++)
            r.events = r.events * 1099511628211U + ((unsigned char *)&event)[i];
    }
    crowd_world_destroy(world);
    return r;
}

static result run(crowd_world_def def, int scene)
{
    crowd_world *world = begin(def, scene);
    step(world, SECONDS);
    return finish(world);
}

static void assert_as_usual(result r, int scene)
{
    static result usual[SCENES];
    if (!usual[scene].state)
        usual[scene] = run(test_world_def(), scene);
    if (r.state != usual[scene].state || r.events != usual[scene].events)
        fail_msg("scene %d: the %s differ", scene,
                 r.state != usual[scene].state ? "states" : "events");
}

static void assert_makes_no_difference(crowd_world_def def)
{
    for (int scene = 0; scene < SCENES; scene++)
        assert_as_usual(run(def, scene), scene);
}

TEST(the_scene_exercises_feelings_weapons_and_exits)
{
    static const uint32_t kinds[] = {
        CROWD_EVENT_SHOUT,   CROWD_EVENT_THROW,  CROWD_EVENT_EMOTION, CROWD_EVENT_INFLUENCE,
        CROWD_EVENT_NLW_HIT, CROWD_EVENT_EXITED, CROWD_EVENT_SPAWNED};
    static crowd_event events[20000];
    crowd_world *world = begin(test_world_def(), WALLED);
    step(world, SECONDS);
    assert_true(info_of(world).agents > 2048);
    uint64_t met = 0;
    for (uint32_t i = events_of(world, CROWD_EVENTS_ALL, events, LENGTH(events)); i--;)
        met |= CROWD_EVENT_BIT(events[i].kind);
    for (uint32_t i = 0; i < LENGTH(kinds); i++)
        assert_true(met & CROWD_EVENT_BIT(kinds[i]));
    crowd_world_destroy(world);
}

TEST(threads_make_no_difference)
{
    crowd_world_def def = test_world_def();
    def.threads = POOL_THREADS;
    assert_makes_no_difference(def);
}

static void run_backwards(void *batches, crowd_task_fn *task, void *context, uint32_t count)
{
    ++*(uint32_t *)batches;
    while (count--)
        task(context, count);
}

TEST(the_order_in_which_a_host_runs_tasks_makes_no_difference)
{
    uint32_t batches = 0;
    crowd_world_def def = test_world_def();
    def.parallel_for = run_backwards;
    def.user = &batches;
    assert_makes_no_difference(def);
    assert_true(batches > SCENES * SECONDS * CROWD_TICKS_PER_SECOND);
}

TEST(every_simd_level_gives_the_same_bits)
{
    crowd_world_def def = test_world_def();
    for (def.simd = CROWD_SIMD_SCALAR; crowd_name(NULL, CROWD_NAMES_SIMD, def.simd); def.simd++) {
        crowd_world *trial = NULL;
        if (crowd_world_create(&def, &trial) == CROWD_ERROR_UNSUPPORTED &&
            def.simd != CROWD_SIMD_SCALAR)
            continue;
        assert_int_equal(info_of(trial).simd, def.simd);
        crowd_world_destroy(trial);
        assert_makes_no_difference(def);
    }
}

TEST(capacities_make_no_difference)
{
    crowd_world_def def = test_world_def();
    def.max_agents = 20011;
    def.max_nlws = 61;
    def.max_events = 30000;
    assert_makes_no_difference(def);
}

TEST(growing_and_looking_on_the_way_make_no_difference)
{
    static crowd_vec3 drawn[3000];
    for (int scene = 0; scene < SCENES; scene++) {
        crowd_world *world = begin(test_world_def(), scene);
        for (uint32_t i = 0; i < 5; i++) {
            step(world, SECONDS / 5);
            assert_ok(world, crowd_world_reserve(world, 3000 + 1000 * i));
            get_column(world, CROWD_FIELD_DRAWN_POSITION, CROWD_TYPE_VEC3, drawn, LENGTH(drawn));
            explained(world, 1);
        }
        assert_as_usual(finish(world), scene);
    }
}

TEST(any_split_of_the_time_into_frames_gives_the_same)
{
    uint64_t seed = 1;
    for (int scene = 0; scene < SCENES; scene++) {
        crowd_world *world = begin(test_world_def(), scene);
        double left = SECONDS;
        while (left > 0) {
            double frame = fmin(scene ? draw_between(&seed, 0, 0.13F) : 1.0 / 144, left);
            left -= frame;
            step(world, frame);
        }
        assert_as_usual(finish(world), scene);
    }
}

#ifndef FE_TOWARDZERO
#define FE_TOWARDZERO FE_TONEAREST /* WebAssembly has only the one mode */
#endif

TEST(the_hosts_rounding_and_flushing_make_no_difference_and_are_left_as_they_were)
{
    crowd_world_def def = test_world_def();
    for (int scene = 0; scene < SCENES; scene++) {
        def.threads = 1 + (uint32_t)scene % POOL_THREADS;
        fesetround(FE_TOWARDZERO);
        set_flush_to_zero(true);
        result r = run(def, scene);
        int rounding = fegetround();
        fesetround(FE_TONEAREST);
        set_flush_to_zero(false);
        assert_int_equal(rounding, FE_TOWARDZERO);
        assert_as_usual(r, scene);
    }
}

TEST(different_seeds_give_different_crowds)
{
    crowd_world *one = LOAD("market-tear-gas", "seed=1"), *two = LOAD("market-tear-gas", "seed=2");
    for (int i = 0; i < 2; i++) {
        assert_true(hash_of(one) != hash_of(two));
        assert_true(apart(position_of(one, 1), position_of(two, 1)) > 0);
        step(one, 10);
        step(two, 10);
    }
    crowd_world_destroy(one);
    crowd_world_destroy(two);
}

TEST(the_hash_notices_the_least_change)
{
    crowd_world *world = load("market-tear-gas");
    step(world, 1);
    uint64_t before = hash_of(world);
    float resolve = f32_of(world, 7, CROWD_FIELD_RESOLVE);
    write_f32(world, 7, CROWD_FIELD_RESOLVE, nextafterf(resolve, 0));
    assert_true(hash_of(world) != before);
    write_f32(world, 7, CROWD_FIELD_RESOLVE, resolve);
    assert_int_equal(hash_of(world), before);
    deploy(world, weapon_at(CROWD_NLW_AREA, CROWD_SHAPE_DISC, 500, 0));
    assert_true(hash_of(world) != before);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(the_scene_exercises_feelings_weapons_and_exits), CASE(threads_make_no_difference),
          CASE(the_order_in_which_a_host_runs_tasks_makes_no_difference),
          CASE(every_simd_level_gives_the_same_bits), CASE(capacities_make_no_difference),
          CASE(growing_and_looking_on_the_way_make_no_difference),
          CASE(any_split_of_the_time_into_frames_gives_the_same),
          CASE(the_hosts_rounding_and_flushing_make_no_difference_and_are_left_as_they_were),
          CASE(different_seeds_give_different_crowds), CASE(the_hash_notices_the_least_change))
