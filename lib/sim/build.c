/* Making, growing and destroying a world. */
#include "sim/frames.h"
#include "sim/script.h"

bool check_capacity(error *e, const char *name, uint32_t value, uint32_t least, uint32_t most)
{
    return (value >= least && value <= most) ||
           fail(e, CROWD_ERROR_ARGUMENT, "%s is %u, but must be from %u to %u", name, value, least,
                most);
}

static bool check_def(const crowd_world_def *def, error *e)
{
    if (!(fabs(def->origin_x) <= FARTHEST_ORIGIN && fabs(def->origin_y) <= FARTHEST_ORIGIN))
        return fail(e, CROWD_ERROR_ARGUMENT, "the origin is (%g, %g), but must be within %g m of 0",
                    def->origin_x, def->origin_y, FARTHEST_ORIGIN);
    uint64_t counted = 0;
    for (uint32_t i = 0; i < COUNT_OF(def->max_by_role); i++)
        counted += def->max_by_role[i];
    if (counted > def->max_agents)
        return fail(e, CROWD_ERROR_ARGUMENT, "max_by_role counts %llu, but max_agents is only %u",
                    (unsigned long long)counted, def->max_agents);
    return check_capacity(e, "max_agents", def->max_agents, 1, MAX_AGENTS) &&
           check_capacity(e, "max_nlws", def->max_nlws, 0, MAX_WEAPONS) &&
           check_capacity(e, "max_events", def->max_events, 0, MAX_EVENTS) && packs_check(def, e);
}

static bool keep_as_text(world *w, const json *model)
{
    byte_sink measure = {0};
    json_write(&measure, model);
    unsigned char *text = arena_get(&w->memory, measure.size + 1, 1);
    if (text)
        json_write(&(byte_sink){text, measure.size, 0}, model);
    w->model = (const char *)text;
    return text != NULL;
}

/* A slip of a pack's author, which would otherwise have one thing silently do another's work. */
static bool check_numbers(const world *w)
{
    const command_type *type;
    for (uint32_t i = 0; (type = command_type_at(w, i)) != NULL; i++)
        if (type->carry_out ? command_type_of(w, type->kind) != type
                            : !command_type_of(w, type->kind)->carry_out)
            return fail(error_of(w), CROWD_ERROR_UNSUPPORTED,
                        "the command \"%s\" needs a kind of its own, and a way to be carried out",
                        type->name);
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++)
        if (!(c->field.flags & (SCRATCH | BOOKKEEPING)) &&
            columns_find(&w->columns, c->field.number) != c)
            return fail(error_of(w), CROWD_ERROR_UNSUPPORTED,
                        "the column \"%s\" needs a number of its own", c->field.name);
    return true;
}

static bool settle_parts(world *w, const world_recipe *recipe)
{
    if (!parts_seal(w))
        return false;
    room_settle_roles(w);
    fill_blanks(w);
    return room_fit(w, recipe->fits_room ? 0 : room_given_by(w, &recipe->def, 0));
}

static bool furnish(world *w, const world_recipe *recipe, arena *scratch)
{
    const json *model = model_compose(w, scratch, recipe);
    w->events.capacity = recipe->def.max_events;
    w->events.ring = ARENA_NEW(&w->memory, crowd_event, recipe->def.max_events);
    w->script = ARENA_NEW(&w->memory, script, 1);
    name_intern(&w->crowd_names, &w->memory, "");
    name_intern(&w->group_names, &w->memory, "");
    error *e = error_of(w);
    return !failed(e) && agents_declare(w) && parts_declare(w, core_parts) &&
           weapons_create(w, recipe->def.max_nlws, json_get(model, "nlws")) &&
           space_create(w, json_get(model, "ground")) && motion_declare(w) &&
           mind_create(w, model, core_outcomes, &recipe->def) &&
           model_read_roles(w, json_need(e, model, "roles")) &&
           model_read_people(w, json_need(e, model, "people")) &&
           viewers_configure(w, json_need(e, model, "detail")) &&
           bodies_configure(w, json_need(e, model, "body")) &&
           motion_configure(w, json_need(e, model, "movement")) && keep_as_text(w, model) &&
           check_numbers(w) && frames_create(w) &&
           columns_resize(&w->columns, recipe->def.max_agents) && settle_parts(w, recipe) &&
           world_set_host(w, &w->handle->host);
}

world *world_build(crowd_world *handle, const world_recipe *recipe)
{
    arena memory = arena_make(&handle->allocator);
    world *w = check_def(&recipe->def, &handle->error) ? ARENA_NEW(&memory, world, 1) : NULL;
    if (!w)
        return NULL;
    *w = (world){.memory = memory,
                 .handle = handle,
                 .seed = recipe->def.seed,
                 .origin_x = recipe->def.origin_x,
                 .origin_y = recipe->def.origin_y,
                 .globe = {CROWD_NOWHERE, CROWD_NOWHERE},
                 .columns.memory = arena_make(&handle->allocator),
                 .columns.is_doubled = handle->has_even_frames,
                 .parts.memory = arena_make(&handle->allocator)};
    arena scratch = new_arena(w);
    bool is_furnished = furnish(w, recipe, &scratch);
    arena_release(&scratch);
    if (is_furnished)
        return w;
    world_destroy(w);
    return NULL;
}

world_recipe recipe_of(const world *w)
{
    world_recipe recipe = {{.max_agents = w->columns.capacity,
                            .max_nlws = w->weapons.capacity,
                            .seed = w->seed,
                            .origin_x = w->origin_x,
                            .origin_y = w->origin_y}};
    EACH_PACK (link, w->mind)
        if (link->pack->room.name)
            memcpy((char *)&recipe.def + link->pack->room.offset, &link->room, sizeof link->room);
    return recipe;
}

void world_destroy(world *w)
{
    if (!w)
        return;
    if (w->mind)
        arena_release(&w->mind->thoughts.memory);
    if (w->space)
        space_destroy(w->space);
    for (uint32_t place = 0; place < w->areas.count; place++)
        if (w->areas.places[place].area)
            arena_release(&w->areas.places[place].area->memory);
    registry_clear(&w->itineraries);
    registry_clear(&w->sources);
    registry_clear(&w->flow_caps);
    registry_clear(&w->zones);
    registry_clear(&w->queues);
    registry_clear(&w->signs);
    registry_clear(&w->counters);
    arena_release(&w->columns.memory);
    arena_release(&w->parts.memory);
    arena_release(&w->memory);
}

static void replace_thought_pool(world *w, thought_pool pool)
{
    mind_drop_open_thoughts(w);
    arena_release(&w->mind->thoughts.memory);
    w->mind->thoughts = pool;
}

bool world_reserve(world *w, uint32_t max_agents, double bytes)
{
    if (max_agents <= w->columns.capacity)
        return room_raise_to(w, bytes);
    thought_pool pool;
    if (!check_capacity(error_of(w), "max_agents", max_agents, 1, MAX_AGENTS) ||
        !room_raise_to(w, bytes) || !room_keep_for(w, max_agents, 0) ||
        !thought_pool_build(&pool, w, max_agents, &w->space->host.sight))
        return false;
    if (!columns_resize(&w->columns, max_agents)) {
        arena_release(&pool.memory);
        return false;
    }
    replace_thought_pool(w, pool);
    return true;
}

bool world_set_host(world *w, const crowd_host_def *def)
{
    host_link link;
    thought_pool pool;
    if ((def->visibility && !columns_allocate(&w->columns, FIELD_BELIEF)) ||
        (def->hit_test && !columns_allocate(&w->columns, FIELD_HIT_TESTS)) ||
        (def->find_path && !(columns_allocate(&w->columns, FIELD_ROUTE) &&
                             columns_allocate(&w->columns, FIELD_DETOURS) &&
                             columns_allocate(&w->columns, FIELD_RIDE))) ||
        (def->find_walls && !(columns_allocate(&w->columns, FIELD_WALL_NOTES) &&
                              columns_allocate(&w->columns, FIELD_WALLED))) ||
        !host_link_build(&link, w, def))
        return false;
    if (!thought_pool_build(&pool, w, w->columns.capacity, &link.sight)) {
        arena_release(&link.memory);
        return false;
    }
    replace_thought_pool(w, pool);
    arena_release(&w->space->host.memory);
    w->space->host = link;
    w->handle->host = *def;
    space_forget_hit_tests(w);
    motion_ask_again(w, false);
    return true;
}
