#include "api/call.h"
#include "sim/sim.h"

void crowd_zone_def_init(crowd_zone_def *def, uint32_t size)
{
    crowd_zone_def defaults = zone_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

void crowd_road_def_init(crowd_road_def *def, uint32_t size)
{
    give_def(def, size, &(crowd_road_def){.width = DEFAULT_ROAD_WIDTH}, sizeof *def);
}

crowd_status crowd_add_zone(crowd_world *world, const crowd_zone_def *def, crowd_zone_id *id)
{
    call c = enter(world);
    crowd_zone_def ours = zone_default_def();
    crowd_zone_id added =
        c.world && TAKE_DEF(c.error, crowd_zone_def, &ours, def) ? add_zone(c.world, &ours) : 0;
    if (added && id)
        *id = added;
    return leave(&c);
}

crowd_status crowd_remove_zone(crowd_world *world, crowd_zone_id id)
{
    call c = enter(world);
    if (c.world)
        remove_zone(c.world, id);
    return leave(&c);
}

static void list_zones(const world *w, listing *out)
{
    for (uint32_t i = 0; i < w->zones.count; i++)
        LIST(out, zone_at(w, i)->id);
}

crowd_status crowd_list_zones(crowd_world *world, crowd_zone_id *ids, uint32_t capacity,
                              uint32_t *count)
{
    return LIST_IDS(world, list_zones, ids, capacity, count);
}

crowd_status crowd_get_zone(crowd_world *world, crowd_zone_id id, crowd_zone_def *def)
{
    call c = enter_to_read(world);
    const zone *found = c.world ? registry_need(&c.world->zones, id, "zone", c.error) : NULL;
    if (found) {
        crowd_zone_def ours = found->def;
        ours.is_active &= zone_centre(c.world, found, &ours.position);
        GIVE_STRUCT(&c, crowd_zone_def, def, &ours);
    }
    return leave(&c);
}

static void take_roads(world *w, const crowd_road_def *theirs, uint32_t count)
{
    error *e = error_of(w);
    arena scratch = new_arena(w);
    crowd_road_def *ours = ARENA_NEW(&scratch, crowd_road_def, min_u(count, MAX_ROADS));
    for (size_t i = 0; i < min_u(count, MAX_ROADS) && !failed(e); i++) {
        ours[i] = crowd_road_def_default();
        TAKE_DEF(e, crowd_road_def, &ours[i], (const char *)theirs + i * theirs->size);
    }
    if (!failed(e))
        set_roads(w, ours, count);
    arena_release(&scratch);
}

crowd_status crowd_set_roads(crowd_world *world, const crowd_road_def *defs, uint32_t count)
{
    call c = enter(world);
    if (count ? GIVEN(&c, defs) : c.world != NULL)
        take_roads(c.world, defs, count);
    return leave(&c);
}

uint32_t crowd_road_count(const crowd_world *world)
{
    return world && world->world->space->roads ? world->world->space->roads->given_count : 0;
}

crowd_status crowd_get_road(crowd_world *world, uint32_t index, crowd_road_def *def)
{
    call c = enter_to_read(world);
    if (c.world && index < crowd_road_count(world))
        GIVE_STRUCT(&c, crowd_road_def, def, &c.world->space->roads->given[index]);
    else if (c.world)
        error_set(c.error, CROWD_ERROR_ARGUMENT, "index is %u, but this world has %u roads", index,
                  crowd_road_count(world));
    return leave(&c);
}
