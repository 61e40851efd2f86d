/* The copy of the last whole tick that the host reads while the next is under way. It is a world in
 * its own right, which shares with the live one all that only the end of a tick changes. */
#include "sim/frames.h"

typedef struct last_tick {
    world world;
    space space;
    mind mind;
    motion motion;
    void *pack_states[MAX_PACKS];
    column *columns;
    weapon *weapons;
    uint32_t *active;
} last_tick;

last_tick *last_tick_make(world *w)
{
    last_tick *copy = ARENA_NEW(&w->memory, last_tick, 1);
    if (!copy)
        return NULL;
    EACH_PACK (link, w->mind)
        copy->pack_states[link->pack->number] = arena_get(&w->memory, 1, link->pack->state_size);
    copy->columns = ARENA_NEW(&w->memory, column, w->columns.count);
    copy->weapons = ARENA_NEW(&w->memory, weapon, w->weapons.capacity);
    copy->active = ARENA_NEW(&w->memory, uint32_t, w->weapons.capacity);
    return failed(error_of(w)) ? NULL : copy;
}

/* Copies a struct, and points the columns that it owns at their own copies. */
static void *copy_owner(const world *w, void *to, const void *from, size_t size)
{
    memcpy(to, from, size);
    const column *copies = w->frames->last_tick->columns;
    for (const column *c = copies; c < copies + w->columns.count; c++) {
        uintptr_t offset = (uintptr_t)c->home - (uintptr_t)from;
        if (offset < size)
            memcpy((char *)to + offset, &c->data, sizeof c->data);
    }
    return to;
}

static void copy_structs(world *w)
{
    last_tick *copy = w->frames->last_tick;
    for (uint32_t i = 0; i < w->columns.count; i++) {
        column *c = &copy->columns[i];
        *c = w->columns.items[i];
        c->data = c->data ? c->data + column_entries(w->columns.capacity) * c->field.size : NULL;
    }
    world *shown = copy_owner(w, &copy->world, w, sizeof *w);
    shown->columns.items = copy->columns;
    shown->parts.heap += w->parts.capacity;
    shown->space = copy_owner(w, &copy->space, w->space, sizeof *w->space);
    shown->mind = copy_owner(w, &copy->mind, w->mind, sizeof *w->mind);
    shown->motion = copy_owner(w, &copy->motion, w->motion, sizeof *w->motion);
    EACH_PACK (link, w->mind)
        shown->mind->packs[link->pack->number].state = copy_owner(
            w, copy->pack_states[link->pack->number], link->state, link->pack->state_size);
    shown->weapons.items =
        memcpy(copy->weapons, w->weapons.items, w->weapons.used * sizeof *copy->weapons);
    shown->weapons.active =
        memcpy(copy->active, w->weapons.active, w->weapons.active_count * sizeof *copy->active);
}

static void copy_share(void *to, const void *from, size_t size, range share)
{
    size_t begin = (size_t)((double)size * share.low), end = (size_t)((double)size * share.high);
    memcpy((char *)to + begin, (const char *)from + begin, end - begin);
}

float last_tick_keep(world *w, range share)
{
    if (!is_mid_tick(w))
        return 1;
    if (share.low == 0)
        copy_structs(w);
    const world *shown = &w->frames->last_tick->world;
    for (uint32_t i = 0; i < w->columns.count; i++) {
        const column *c = &w->columns.items[i];
        if (c->data && (!(c->field.flags & SCRATCH) || c->home == &w->agents.slot_of_index))
            copy_share(shown->columns.items[i].data, c->data,
                       (size_t)w->agents.indices_used * c->field.size, share);
    }
    copy_share(shown->parts.heap, w->parts.heap, w->parts.top, share);
    return share.high;
}

world *last_whole_tick(world *w)
{
    /* Making the copy is the first stage, and until it is made nothing has changed. */
    if (!is_mid_tick(w) || w->frames->stage == 0)
        return w;
    world *shown = &w->frames->last_tick->world;
    shown->leftover_ticks = w->leftover_ticks;
    return shown;
}
