#include "api/call.h"

void crowd_viewer_def_init(crowd_viewer_def *def, uint32_t size)
{
    crowd_viewer_def defaults = viewer_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

typedef struct viewer_list {
    uint64_t count;
    crowd_viewer_def each[CROWD_MAX_VIEWERS];
} viewer_list;

static void set_viewers(world *w, const void *details)
{
    uint64_t count;
    memcpy(&count, details, sizeof count);
    viewers_set(w, (const void *)((const char *)details + offsetof(viewer_list, each)),
                (uint32_t)count);
}

static bool take_viewers(const call *c, const crowd_viewer_def *defs, viewer_list *ours)
{
    for (uint32_t i = 0; i < ours->count; i++) {
        crowd_viewer_def *def = &ours->each[i];
        *def = viewer_default_def();
        if (!TAKE_DEF(c->error, crowd_viewer_def, def,
                      (const char *)defs + (size_t)i * (i ? defs->size : 0)))
            return false;
        def->position = on_ground(c->world, def->position);
        if (!check_viewer(c->error, def) ||
            (def->agent && slot_or_fail(c->world, def->agent) == NO_SLOT))
            return false;
    }
    return true;
}

crowd_status crowd_set_viewers(crowd_world *world, const crowd_viewer_def *defs, uint32_t count)
{
    call c = enter_to_read(world);
    viewer_list ours = {count};
    if (c.world && check_capacity(c.error, "count", count, 0, CROWD_MAX_VIEWERS) &&
        take_viewers(&c, defs, &ours))
        carry_out(&c, set_viewers, &ours, offsetof(viewer_list, each) + count * sizeof *ours.each);
    return leave(&c);
}

static void list_viewers(const world *w, listing *out)
{
    for (uint32_t i = 0; i < w->viewers.count; i++)
        LIST(out, w->viewers.given[i]);
}

crowd_status crowd_list_viewers(crowd_world *world, crowd_viewer_def *defs, size_t stride,
                                uint32_t capacity, uint32_t *count)
{
    return LIST_RECORDS(world, list_viewers, crowd_viewer_def, zoom, defs, stride, capacity, count);
}
