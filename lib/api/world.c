/* world.h, scenario.h and snapshot.h: a world's life. */
#include "api/call.h"
#include "io/scenario.h"
#include "io/snapshot.h"

#include <stdio.h>

enum { MAX_THREADS = 256 };

#define SPELL(number) #number
#define SPELL_VERSION(major, minor, patch) SPELL(major) "." SPELL(minor) "." SPELL(patch)

uint32_t crowd_version(void)
{
    return CROWD_VERSION;
}

const char *crowd_version_string(void)
{
    return SPELL_VERSION(CROWD_VERSION_MAJOR, CROWD_VERSION_MINOR, CROWD_VERSION_PATCH);
}

void crowd_world_def_init(crowd_world_def *def, uint32_t size)
{
    crowd_world_def defaults = {
        .max_agents = 1000, .max_nlws = 16, .max_events = 4096, .threads = 1, .seed = 1};
    give_def(def, size, &defaults, sizeof defaults);
}

void crowd_scenario_def_init(crowd_scenario_def *def, uint32_t size)
{
    give_def(def, size, &(crowd_scenario_def){0}, sizeof *def);
}

static bool check_settings(crowd_world_def *def, error *e)
{
    name_list levels = fixed_names(CROWD_NAMES_SIMD);
    if (!def->allocate != !def->release)
        return fail(e, CROWD_ERROR_ARGUMENT, "allocate and release must be given together");
    if (!check_number(e, "threads", (float)def->threads, 1, MAX_THREADS) ||
        !check_number(e, "makes_room", (float)def->makes_room, 0, 1) ||
        !check_number(e, "even_frames", (float)def->even_frames, 0, 1) ||
        !check_choice(e, "simd", def->simd, levels))
        return false;
    return kernels_for(&def->simd) ||
           fail(e, CROWD_ERROR_UNSUPPORTED, "this build, on this processor, has no %s kernels",
                levels.names[def->simd]);
}

static void destroy_handle(crowd_world *handle)
{
    handle->is_busy = true;
    world_destroy(handle->world);
    if (handle->pool)
        thread_pool_stop(handle->pool);
    /* The allocator must outlive the memory that holds it. */
    allocator last = handle->allocator;
    arena memory = handle->memory;
    memory.allocator = &last;
    arena_release(&memory);
}

static crowd_world *make_handle(const crowd_world_def *def, error *e)
{
    allocator first = {def->allocate, def->release, def->user, 0, e};
    arena memory = arena_make(&first);
    crowd_world *handle = ARENA_NEW(&memory, crowd_world, 1);
    if (!handle)
        return NULL;
    *handle = (crowd_world){.memory = memory,
                            .allocator = first,
                            .jobs = {def->parallel_for, def->user},
                            .log = def->log,
                            .user = def->user,
                            .simd = def->simd,
                            .max_ticks_per_step = def->max_ticks_per_step,
                            .makes_room = def->makes_room != 0,
                            .has_even_frames = def->even_frames != 0,
                            .event_mask = def->event_mask,
                            .host = crowd_host_def_default()};
    handle->memory.allocator = &handle->allocator;
    handle->allocator.error = &handle->error;
    if (def->threads > 1 && !def->parallel_for) {
        handle->pool = thread_pool_start(&handle->memory, def->threads, &handle->error);
        handle->jobs = (jobs){thread_pool_run, handle->pool};
    }
    return handle;
}

static void fill_handle(crowd_world *handle, const crowd_world_def *def,
                        const crowd_scenario_def *scenario)
{
    call c = enter(handle);
    arena scratch = arena_make(&handle->allocator);
    world_recipe recipe = {*def, .model_layers[MODEL_LAYERS - 1] =
                                     model_layer_from(&scratch, def->model, c.error)};
    if (!failed(c.error))
        handle->world =
            scenario ? scenario_load(handle, scenario, recipe) : world_build(handle, &recipe);
    arena_release(&scratch);
    leave(&c);
}

static bool take_scenario(crowd_scenario_def *ours, const crowd_scenario_def *theirs, error *e)
{
    if (!TAKE_DEF(e, crowd_scenario_def, ours, theirs))
        return false;
    if (!ours->source && !ours->text)
        return fail(e, CROWD_ERROR_ARGUMENT, "the scenario needs a source or a text");
    for (uint32_t i = 0; i < ours->override_count; i++)
        if (!ours->overrides || !ours->overrides[i])
            return fail(e, CROWD_ERROR_ARGUMENT, "overrides[%u] is NULL", i);
    return true;
}

static crowd_status report_to(const crowd_world_def *def, const error *e)
{
    if (def->error && def->error_capacity)
        snprintf(def->error, def->error_capacity, "%s", e->text);
    return e->status;
}

static crowd_status create(const crowd_world_def *theirs, bool has_scenario,
                           const crowd_scenario_def *their_scenario, crowd_world **out)
{
    error e = {0};
    crowd_world_def def = crowd_world_def_default();
    crowd_scenario_def scenario = crowd_scenario_def_default();
    crowd_world *handle = NULL;
    if (TAKE_DEF(&e, crowd_world_def, &def, theirs) && check_settings(&def, &e) &&
        (!has_scenario || take_scenario(&scenario, their_scenario, &e)) &&
        (out || fail(&e, CROWD_ERROR_ARGUMENT, "the place for the new world is NULL")))
        handle = make_handle(&def, &e);
    if (handle && !failed(&handle->error))
        fill_handle(handle, &def, has_scenario ? &scenario : NULL);
    if (handle && failed(&handle->error)) {
        e = handle->error;
        destroy_handle(handle);
        handle = NULL;
    }
    if (out)
        *out = handle;
    return report_to(&def, &e);
}

crowd_status crowd_world_create(const crowd_world_def *def, crowd_world **world)
{
    return create(def, false, NULL, world);
}

crowd_status crowd_world_load(const crowd_scenario_def *scenario, const crowd_world_def *world_def,
                              crowd_world **world)
{
    return create(world_def, true, scenario, world);
}

crowd_status crowd_scenario_json(const crowd_scenario_def *their_scenario,
                                 const crowd_world_def *world_def, char *buffer, size_t capacity,
                                 size_t *size)
{
    error e = {0};
    crowd_world_def def = crowd_world_def_default();
    crowd_scenario_def scenario = crowd_scenario_def_default();
    if (!TAKE_DEF(&e, crowd_world_def, &def, world_def) || !check_settings(&def, &e) ||
        !take_scenario(&scenario, their_scenario, &e) ||
        !(size || fail(&e, CROWD_ERROR_ARGUMENT, "size is NULL")))
        return report_to(&def, &e);
    allocator from = {def.allocate, def.release, def.user, 0, &e};
    arena scratch = arena_make(&from);
    const json *root = scenario_parse(&scratch, &scenario, &e);
    if (root) {
        byte_sink measured = {0};
        json_write(&measured, root);
        *size = measured.size + 1;
        if (check_room(&(call){.error = &e}, *size, buffer, capacity, "bytes")) {
            json_write(&(byte_sink){(unsigned char *)buffer, capacity, 0}, root);
            buffer[measured.size] = '\0';
        }
    }
    arena_release(&scratch);
    return report_to(&def, &e);
}

crowd_status crowd_read_obj(const char *path, uint32_t is_y_up, const crowd_world_def *world_def,
                            crowd_triangle_fn *take, void *user)
{
    error e = {0};
    crowd_world_def def = crowd_world_def_default();
    if (!TAKE_DEF(&e, crowd_world_def, &def, world_def) || !check_settings(&def, &e) ||
        !((path && take) || fail(&e, CROWD_ERROR_ARGUMENT, "%s is NULL", path ? "take" : "path")))
        return report_to(&def, &e);
    allocator from = {def.allocate, def.release, def.user, 0, &e};
    arena scratch = arena_make(&from);
    obj_mesh mesh = {0};
    const char *text = read_text_file(&scratch, path, &e);
    bool is_read = text && obj_read(&mesh, &scratch, &e, text, path, is_y_up != 0);
    for (size_t i = 0; is_read && i < mesh.triangle_count; i++) {
        double corners[9];
        for (size_t k = 0; k < 3; k++) {
            struct obj_vertex v = mesh.vertices[mesh.triangles[3 * i + k]];
            corners[3 * k] = v.point.x;
            corners[3 * k + 1] = v.point.y;
            corners[3 * k + 2] = v.z;
        }
        take(user, corners);
    }
    arena_release(&scratch);
    return report_to(&def, &e);
}

crowd_status crowd_world_destroy(crowd_world *world)
{
    if (world && world->is_busy)
        return enter(world).refusal;
    if (world)
        destroy_handle(world);
    return CROWD_OK;
}

crowd_status crowd_world_reserve(crowd_world *world, uint32_t max_agents)
{
    call c = enter(world);
    if (c.world)
        world_reserve(c.world, max_agents, (double)c.world->room_for_anyone * max_agents);
    return leave(&c);
}

crowd_status crowd_world_make_room(crowd_world *world, double seconds)
{
    call c = enter_to_read(world);
    if (c.world && check_time_step(c.error, seconds) && !sources_have_room(c.world, seconds))
        sources_make_room(settle(&c), seconds);
    return leave(&c);
}

crowd_status crowd_step(crowd_world *world, double seconds)
{
    call c = enter_to_read(world);
    if (c.world)
        world_step(world->world, seconds);
    return leave(&c);
}

crowd_status crowd_save(crowd_world *world, void *buffer, size_t capacity, size_t *size)
{
    call c = enter(world);
    if (GIVEN(&c, size)) {
        byte_sink measure = {0};
        snapshot_write(c.world, &measure);
        *size = measure.size;
        if (check_room(&c, *size, buffer, capacity, "bytes"))
            snapshot_write(c.world, &(byte_sink){buffer, capacity, 0});
    }
    return leave(&c);
}

static void replace_world(const call *c, world *by)
{
    if (!by)
        return;
    world_destroy(c->world);
    c->handle->world = by;
}

crowd_status crowd_restore(crowd_world *world, const void *data, size_t size)
{
    call c = enter(world);
    if (GIVEN(&c, data))
        replace_world(&c, snapshot_read(c.world, data, size, (alteration){0}));
    return leave(&c);
}

crowd_status crowd_change_model(crowd_world *world, const char *overrides)
{
    call c = enter(world);
    if (GIVEN(&c, overrides))
        replace_world(&c, world_rebuild(c.world, (alteration){.model = overrides}));
    return leave(&c);
}

crowd_status crowd_shift_origin(crowd_world *world, const crowd_vec2 *to)
{
    const float farthest = 1e7F; /* m */
    call c = enter(world);
    if (GIVEN(&c, to) && check_number(c.error, "x", to->x, -farthest, farthest) &&
        check_number(c.error, "y", to->y, -farthest, farthest) && !is_zero(*to))
        replace_world(&c, world_rebuild(c.world, (alteration){.shift = *to}));
    return leave(&c);
}

crowd_status crowd_copy_timeline(crowd_world *world, const crowd_world *edited)
{
    call c = enter(world);
    if (GIVEN(&c, edited))
        script_copy(c.world, edited->world);
    return leave(&c);
}

const char *crowd_scenario_title(const crowd_world *world)
{
    return world && world->world->script->title ? world->world->script->title : "";
}

static builtin_scenario builtin_at(uint32_t index)
{
    const builtin_scenario *s = builtin_scenarios;
    for (; s->name && index; index--)
        s++;
    return *s;
}

const char *crowd_builtin_scenario_name(uint32_t index)
{
    return builtin_at(index).name;
}

const char *crowd_builtin_scenario_text(uint32_t index)
{
    return builtin_at(index).text;
}

crowd_status crowd_branch(crowd_world *world, uint64_t seed)
{
    call c = enter(world);
    if (c.world)
        c.world->branch = scramble(seed + GOLDEN_STEP);
    return leave(&c);
}
