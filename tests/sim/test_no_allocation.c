/* The calls of a frame allocate nothing, through the hook or behind its back. */
#include "sim/busy.h"
#include "sim/libc_watch.h"
#include "support/all_packs.h"

static void *allocate_counted(void *count, size_t size)
{
    ++*(unsigned long *)count;
    return malloc(size);
}

static void release_plainly(void *count, void *memory, size_t size)
{
    (void)count;
    (void)size;
    free(memory);
}

static void ignore_message(void *user, const char *message)
{
    (void)user;
    (void)message;
}

static crowd_world_def counted_def(unsigned long *count)
{
    crowd_world_def def = test_world_def();
    def.max_agents = 2500;
    def.max_events = 100; /* so that some are dropped, and that is logged */
    def.allocate = allocate_counted;
    def.release = release_plainly;
    def.log = ignore_message;
    def.user = count;
    return def;
}

TEST(the_watch_sees_the_library_allocate_and_libc_too)
{
    if (!watch_libc())
        skip();
    crowd_world *world = world_with(NULL);
    unsigned long before = libc_allocations;
    assert_ok(world, crowd_world_reserve(world, 2000));
    assert_true(libc_allocations > before);
    crowd_world_destroy(world);

    before = libc_allocations;
    FILE *file = fopen("/dev/null", "r");
    assert_non_null(file);
    assert_true(libc_allocations > before);
    fclose(file);
}

TEST(the_hook_hears_of_all_memory_the_library_takes)
{
    if (!watch_libc())
        skip();
    unsigned long hooked = 0, before = libc_allocations;
    crowd_world *world = load_with(counted_def(&hooked), busy_square, OVERRIDES(WITH_WALLS));
    assert_true(hooked > 0);
    assert_int_equal(libc_allocations - before, hooked);
    crowd_world_destroy(world);
}

static void play_frame(crowd_world *world)
{
    static crowd_vec3 places[2500];
    crowd_agent_def person = agent_at(CROWD_ROLE_DEMONSTRATOR, 55, 0);
    person.group = 1;
    crowd_agent_id id = spawn(world, person);
    crowd_nlw_id weapon = deploy(world, weapon_at(CROWD_NLW_DIRECT, CROWD_SHAPE_CONE, 40, 0));
    write_point(world, id, CROWD_FIELD_GOAL, 0, 0);
    step(world, 0.27);
    crowd_viewer_def viewer = crowd_viewer_def_default();
    viewer.zoom = 0.3F;
    assert_ok(world, crowd_set_viewers(world, &viewer, 1));
    crowd_provocation_def shove = crowd_provocation_def_default();
    shove.agent = 1;
    shove.by = id;
    assert_ok(world, crowd_provoke(world, &shove));
    write_point(world, 2, CROWD_FIELD_MARK, 20, 0);
    write_u8(world, 3, CROWD_FIELD_ROLE, CROWD_ROLE_CIVILIAN);
    assert_ok(world,
              crowd_listen(world, NULL, CROWD_VOICE_MURMUR, &(crowd_sound){sizeof(crowd_sound)}));
    assert_ok(world, crowd_list_debug_lines(world, CROWD_SKETCH_ROUTE, NULL, NULL,
                                            sizeof(crowd_debug_line), 0, &(uint32_t){0}));
    assert_ok(world, crowd_aim_nlw(world, weapon, NULL, &(crowd_vec3){0, 0, 0}));
    step(world, 0.25);
    get_column(world, CROWD_FIELD_DRAWN_POSITION, CROWD_TYPE_VEC3, places, LENGTH(places));
    count_events(world, CROWD_EVENT_SHOUT);
    explained(world, id);
    hash_of(world);
    assert_ok(world, crowd_stop_nlw(world, weapon));
    assert_ok(world, crowd_remove_agent(world, id));
    assert_int_equal(crowd_remove_agent(world, id), CROWD_ERROR_STALE_ID);
    assert_int_equal(crowd_step(world, -1.5), CROWD_ERROR_ARGUMENT);
}

static void check_frames(const char *const *overrides, uint32_t threads, bool has_host)
{
    unsigned long hooked = 0;
    uint64_t asked[KINDS_ASKED] = {0};
    crowd_world_def def = counted_def(&hooked);
    def.threads = threads;
    def.even_frames = has_host;
    crowd_world *world = load_with(def, busy_square, overrides);
    crowd_host_def host = counting_host(asked);
    if (has_host)
        assert_ok(world, crowd_set_host(world, &host));
    watch_libc();
    hooked = 0;
    unsigned long before = libc_allocations;
    for (int frame = 0; frame < 10; frame++)
        play_frame(world);
    assert_int_equal(libc_allocations - before, 0);
    assert_int_equal(hooked, 0);
    assert_true(info_of(world).exited > 0 && info_of(world).events_dropped > 0);
    for (int kind = 0; kind < KINDS_ASKED; kind++)
        assert_int_equal(asked[kind] > 0, has_host);
    crowd_world_destroy(world);
}

TEST(frames_on_open_ground_allocate_nothing)
{
    check_frames(OVERRIDES(ON_OPEN_GROUND), 1, false);
}

TEST(frames_with_walls_doors_and_threads_allocate_nothing)
{
    check_frames(OVERRIDES(WITH_WALLS), POOL_THREADS, false);
}

TEST(frames_with_host_callbacks_allocate_nothing)
{
    check_frames(OVERRIDES(ON_OPEN_GROUND), POOL_THREADS, true);
    check_frames(OVERRIDES(WITH_WALLS), 1, true);
}

TEST(profiling_allocates_nothing)
{
    unsigned long hooked = 0;
    crowd_world *world = load_with(counted_def(&hooked), busy_square, OVERRIDES(FEW_PEOPLE));
    watch_libc();
    hooked = 0;
    unsigned long before = libc_allocations;
    crowd_profiler_def profiler = crowd_profiler_def_default();
    assert_ok(world, crowd_set_profiler(world, &profiler));
    step(world, 1);
    assert_ok(world, crowd_get_phase_time(world, CROWD_PHASE_STEERING, &(double){0}));
    assert_ok(world, crowd_set_profiler(world, NULL));
    assert_int_equal(hooked + libc_allocations - before, 0);
    crowd_world_destroy(world);
}

TEST(squads_seekers_and_actors_allocate_nothing)
{
    unsigned long hooked = 0;
    crowd_world *world = load_with(counted_def(&hooked), all_packs, NULL);
    watch_libc();
    hooked = 0;
    unsigned long before = libc_allocations;
    step(world, 20);
    assert_ok(world, crowd_form_bonds(world));
    assert_int_equal(hooked + libc_allocations - before, 0);
    static const char *const busy[] = {"arrests", "found", "acts"};
    for (uint32_t i = 0; i < LENGTH(busy); i++) {
        double count = 0;
        crowd_get_outcome(world, number_named(world, CROWD_NAMES_OUTCOME, busy[i]), &count);
        assert_between(count, 1, INFINITY);
    }
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(profiling_allocates_nothing), CASE(squads_seekers_and_actors_allocate_nothing),
          CASE(the_watch_sees_the_library_allocate_and_libc_too),
          CASE(the_hook_hears_of_all_memory_the_library_takes),
          CASE(frames_on_open_ground_allocate_nothing),
          CASE(frames_with_walls_doors_and_threads_allocate_nothing),
          CASE(frames_with_host_callbacks_allocate_nothing))
