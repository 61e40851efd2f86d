/* Asking about a world as a whole: errors, totals, names, its model and its events. */
#include "api/call.h"
#include "sim/script.h"

#include <string.h>

const char *crowd_error(const crowd_world *world)
{
    return world ? world->error.text : "the world is NULL";
}

crowd_status crowd_get_info(crowd_world *world, crowd_world_info *info)
{
    call c = enter_to_read(world);
    if (c.world) {
        crowd_world_info ours = {.agents = c.world->agents.count,
                                 .max_agents = c.world->columns.capacity,
                                 .simd = world->simd,
                                 .ticks = c.world->tick,
                                 .exited = c.world->exited,
                                 .events_dropped = c.world->events.dropped,
                                 .memory_bytes = world->allocator.bytes_held,
                                 .seed = c.world->seed,
                                 .time = seconds_of(c.world->tick),
                                 .duration = c.world->script->duration,
                                 .origin_x = c.world->origin_x,
                                 .origin_y = c.world->origin_y,
                                 .waiting = sources_waiting(c.world),
                                 .longitude = c.world->globe.longitude,
                                 .latitude = c.world->globe.latitude,
                                 .planned = c.world->room_promised};
        GIVE_STRUCT(&c, crowd_world_info, info, &ours);
    }
    return leave(&c);
}

crowd_status crowd_state_hash(crowd_world *world, uint64_t *hash)
{
    call c = enter(world);
    if (GIVEN(&c, hash))
        *hash = world_hash(c.world);
    return leave(&c);
}

static double measure(const world *w, const outcome *o)
{
    return o->measure ? o->measure(w, o->argument) : 0;
}

crowd_status crowd_get_outcome(crowd_world *world, uint32_t outcome, double *value)
{
    call c = enter_to_read(world);
    name_list names = world_names(c.world, CROWD_NAMES_OUTCOME);
    if (GIVEN(&c, value) && check_choice(c.error, "outcome", outcome, names))
        *value = measure(c.world, &c.world->mind->outcomes[outcome]);
    return leave(&c);
}

const char *crowd_name(const crowd_world *world, uint32_t names, uint32_t value)
{
    name_list list = world_names(world ? world->world : NULL, names);
    return value < list.count ? list.names[value] : NULL;
}

static void look_up(const world *w, uint32_t names, const char *name, uint32_t *number, error *e)
{
    name_list list = world_names(w, names);
    uint32_t found = name && number ? name_find(list, name) : NOT_FOUND;
    if (found != NOT_FOUND)
        *number = found;
    else if (name && number)
        name_unknown(e, CROWD_ERROR_ARGUMENT, "name", name, list);
    else
        error_set(e, CROWD_ERROR_ARGUMENT, "%s is NULL", name ? "value" : "name");
}

crowd_status crowd_lookup(crowd_world *world, uint32_t names, const char *name, uint32_t *value)
{
    if (!world) {
        error unheard = {0};
        look_up(NULL, names, name, value, &unheard);
        return unheard.status;
    }
    call c = enter_to_read(world);
    if (c.world)
        look_up(c.world, names, name, value, c.error);
    return leave(&c);
}

crowd_status crowd_get_model(crowd_world *world, char *buffer, size_t capacity, size_t *size)
{
    call c = enter_to_read(world);
    if (GIVEN(&c, size)) {
        *size = strlen(c.world->model) + 1;
        if (check_room(&c, *size, buffer, capacity, "bytes"))
            memcpy(buffer, c.world->model, *size);
    }
    return leave(&c);
}

#define EVENT_INFO(kind, name, value, amount)                                                      \
    [CROWD_EVENT_##kind] = {0, (int)(value) != NO_VALUE, (value) % A_NUMBER, 0, name, amount},

crowd_status crowd_get_event_info(crowd_world *world, uint32_t kind, crowd_event_info *info)
{
    static const crowd_event_info all[] = {EVENT_TYPES(EVENT_INFO)};
    call c = enter_to_read(world);
    if (c.world && check_choice(c.error, "kind", kind, fixed_names(CROWD_NAMES_EVENT))) {
        crowd_event_info ours = all[kind];
        GIVE_STRUCT(&c, crowd_event_info, info, &ours);
    }
    return leave(&c);
}

crowd_status crowd_set_event_mask(crowd_world *world, uint64_t mask)
{
    call c = enter_to_read(world);
    if (c.world)
        world->event_mask = mask;
    return leave(&c);
}

crowd_status crowd_set_event_overflow(crowd_world *world, crowd_events_fn *overflow, void *user)
{
    call c = enter_to_read(world);
    if (c.world) {
        world->event_overflow = overflow;
        world->event_overflow_user = user;
    }
    return leave(&c);
}

crowd_status crowd_poll_events(crowd_world *world, crowd_event *events, size_t stride,
                               uint32_t capacity, uint32_t *count)
{
    call c = enter_to_read(world);
    if (!GIVEN(&c, count) || (capacity && !GIVEN(&c, events)) ||
        !CHECK_STRIDE(&c, crowd_event, reserved, stride))
        return leave(&c);
    crowd_event event;
    listing out = {(char *)events, stride, 0};
    while (out.count < capacity && events_take(&world->world->events, &event))
        LIST(&out, event);
    *count = out.count;
    return leave(&c);
}
