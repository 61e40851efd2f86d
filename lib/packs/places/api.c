#include "api/call.h"
#include "packs/places/places.h"

void crowd_place_def_init(crowd_place_def *def, uint32_t size)
{
    crowd_place_def defaults = place_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

crowd_status crowd_add_place(crowd_world *world, const crowd_place_def *def, crowd_place_id *id)
{
    call c = enter(world);
    crowd_place_def ours = place_default_def();
    if (c.world && TAKE_DEF(c.error, crowd_place_def, &ours, def))
        give_id(id, add_place(c.world, ours));
    return leave(&c);
}

static place *find(const call *c, crowd_place_id id)
{
    place *found = c->world ? find_place(c->world, id) : NULL;
    if (c->world && !found)
        error_set(c->error, CROWD_ERROR_STALE_ID,
                  "there is no place %u: it has been removed, or never was", id);
    return found;
}

crowd_status crowd_remove_place(crowd_world *world, crowd_place_id id)
{
    call c = enter(world);
    place *gone = find(&c, id);
    if (gone)
        remove_place(c.world, gone);
    return leave(&c);
}

static void list_places(const world *w, listing *out)
{
    for (uint32_t i = 0; i < places_of(w)->count; i++)
        LIST(out, places_of(w)->items[i].id);
}

crowd_status crowd_list_places(crowd_world *world, crowd_place_id *ids, uint32_t capacity,
                               uint32_t *count)
{
    return LIST_IDS(world, list_places, ids, capacity, count);
}

crowd_status crowd_get_place(crowd_world *world, crowd_place_id id, crowd_place_def *def)
{
    call c = enter_to_read(world);
    const place *p = find(&c, id);
    if (p) {
        crowd_place_def ours = p->def;
        for (uint32_t number = 0; number < seats_of(p); number++)
            *(number < slots_of(p) ? &ours.users : &ours.waiting) +=
                first_seat_of(c.world, p)[number].agent != 0;
        ours.is_open = place_is_open(c.world, p);
        GIVE_STRUCT(&c, crowd_place_def, def, &ours);
    }
    return leave(&c);
}

LAYOUT(crowd_place_def, 64, 0);
