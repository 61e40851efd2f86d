#include "api/call.h"

void crowd_counter_def_init(crowd_counter_def *def, uint32_t size)
{
    give_def(def, size, &(crowd_counter_def){0}, sizeof *def);
}

crowd_status crowd_add_counter(crowd_world *world, const crowd_counter_def *def,
                               crowd_counter_id *id)
{
    call c = enter(world);
    crowd_counter_def ours = crowd_counter_def_default();
    if (c.world && TAKE_DEF(c.error, crowd_counter_def, &ours, def))
        give_id(id, add_counter(c.world, &ours));
    return leave(&c);
}

crowd_status crowd_remove_counter(crowd_world *world, crowd_counter_id id)
{
    call c = enter(world);
    if (c.world && registry_need(&c.world->counters, id, "counter", c.error))
        registry_remove(&c.world->counters, id);
    return leave(&c);
}

static void list_counts(const world *w, listing *out)
{
    for (uint32_t place = 0; place < w->counters.count; place++) {
        crowd_count each = count_of(w, place);
        LIST(out, each);
    }
}

crowd_status crowd_list_counts(crowd_world *world, crowd_count *counts, size_t stride,
                               uint32_t capacity, uint32_t *count)
{
    return LIST_RECORDS(world, list_counts, crowd_count, name, counts, stride, capacity, count);
}

static void list_exits(const world *w, listing *out)
{
    arena scratch = new_arena(w);
    uint32_t count = 0;
    const crowd_count *all = exits_list(w, &scratch, &count);
    for (uint32_t i = 0; all && i < count; i++)
        LIST(out, all[i]);
    arena_release(&scratch);
}

crowd_status crowd_list_exits(crowd_world *world, crowd_count *counts, size_t stride,
                              uint32_t capacity, uint32_t *count)
{
    return LIST_RECORDS(world, list_exits, crowd_count, name, counts, stride, capacity, count);
}

crowd_status crowd_name_area(crowd_world *world, crowd_area_id id, const char *name)
{
    call c = enter(world);
    if (c.world)
        name_area(c.world, id, name);
    return leave(&c);
}

crowd_status crowd_get_clearance(crowd_world *world, crowd_clearance *clearance)
{
    call c = enter_to_read(world);
    if (c.world) {
        crowd_clearance ours = clearance_of(c.world);
        GIVE_STRUCT(&c, crowd_clearance, clearance, &ours);
    }
    return leave(&c);
}
