/* Zones' lives. One that bars the way is a low door in another copy of the geometry, shut while it
 * lasts. */
#include "sim/sim.h"

crowd_zone_def zone_default_def(void)
{
    return (crowd_zone_def){.size = sizeof(crowd_zone_def),
                            .radius = CROWD_AUTO,
                            .duration = CROWD_AUTO,
                            .sight = 1,
                            .sound = 1,
                            .scent = 1};
}

static bool check_kind(const world *w, const crowd_zone_def *def)
{
    error *e = error_of(w);
    if (!check_choice(e, "kind", def->kind, fixed_names(CROWD_NAMES_ZONE)))
        return false;
    if (w->zones.count == MAX_ZONES)
        return fail(e, CROWD_ERROR_FULL,
                    "a world holds at most %d zones; remove those that have run out", MAX_ZONES);
    if (!pack_with_zone(def->kind) && !zone_bars(def->kind, false))
        return fail(e, CROWD_ERROR_UNSUPPORTED, "this build has no pack for that kind of zone");
    if (!zone_has_area(def->kind))
        return (!def->area ||
                fail(e, CROWD_ERROR_ARGUMENT,
                     "only an exclusion, untenable or signal zone has an area; give this "
                     "a position and a radius"));
    if (def->agent || !def->area)
        return fail(
            e, CROWD_ERROR_ARGUMENT,
            "an exclusion, untenable or signal zone needs an area, and cannot go with an agent");
    return area_or_fail(w, def->area) != NULL;
}

crowd_zone_id list_zone(world *w, crowd_zone_def def)
{
    error *e = error_of(w);
    def.position = on_ground(w, def.position);
    zone made = {def, .rank = UINT32_MAX, .id = w->zones.last_id + 1};
    if (!check_kind(w, &def))
        return 0;
    const pack *owner = pack_with_zone(def.kind);
    if (owner && owner->fill_in_zone)
        owner->fill_in_zone(w, &made);
    made.def.radius = made.def.radius == CROWD_AUTO ? 0 : made.def.radius;
    made.def.duration = made.def.duration == CROWD_AUTO ? 0 : made.def.duration;
    if (!check_point(e, "position", def.position) ||
        !check_number(e, "radius", made.def.radius, 0, WIDEST_ZONE) ||
        !check_number(e, "sight", def.sight, 0, MOST_BOOST) ||
        !check_number(e, "sound", def.sound, 0, MOST_BOOST) ||
        !check_number(e, "scent", def.scent, 0, MOST_BOOST) ||
        !check_number(e, "damage", def.damage, 0, 1) ||
        !check_number(e, "delay", def.delay, 0, MAX_DELAY) ||
        !check_number(e, "duration", made.def.duration, 0, MAX_DELAY))
        return 0;
    made.def.size = sizeof def;
    made.first_tick = w->tick + ticks_in(def.delay);
    made.end_tick =
        made.def.duration > 0 ? made.first_tick + max_u(ticks_in(made.def.duration), 1) : NEVER;
    made.end_tick = def.damage < 1 ? made.end_tick : 0;
    made.def.is_active = def.damage < 1 && made.first_tick == w->tick;
    arena memory = new_arena(w);
    void *kept = arena_copy(&memory, &made, 1, sizeof made);
    return registry_add(&w->zones, &w->memory, kept, &memory);
}

static void count_repelling(world *w)
{
    w->space->repelling_zones = 0;
    for (uint32_t place = 0; place < w->zones.count; place++)
        w->space->repelling_zones +=
            zone_repels(zone_at(w, place)) && zone_at(w, place)->def.is_active;
}

bool zones_settle(world *w)
{
    count_repelling(w);
    return terrain_rezone(w, 0);
}

crowd_zone_id add_zone(world *w, const crowd_zone_def *def)
{
    crowd_zone_id id =
        def->agent && slot_or_fail(w, def->agent) == NO_SLOT ? 0 : list_zone(w, *def);
    if (id && zone_bars(def->kind, false) && !terrain_rezone(w, 0)) {
        registry_remove(&w->zones, id);
        w->zones.last_id--;
        return 0;
    }
    count_repelling(w);
    return id;
}

bool remove_zone(world *w, crowd_zone_id id)
{
    const zone *z = registry_need(&w->zones, id, "zone", error_of(w));
    if (!z || (zone_bars(z->def.kind, false) && !terrain_rezone(w, id)))
        return false;
    bool was_excluding = z->def.is_active && zone_bars(z->def.kind, false);
    registry_remove(&w->zones, id);
    count_repelling(w);
    if (was_excluding)
        terrain_note_change(w);
    return true;
}

void zones_advance(world *w)
{
    bool has_changed = false, has_door_moved = false;
    for (uint32_t place = 0; place < w->zones.count; place++) {
        zone *z = zone_at(w, place);
        bool is_active = w->tick >= z->first_tick && w->tick < z->end_tick;
        if (is_active == z->def.is_active)
            continue;
        z->def.is_active = is_active;
        has_changed = true;
        for (int i = 0; i < 2 && zone_bars(z->def.kind, i); i++) {
            geometry *g = w->space->zoned[i];
            geometry_set_door(g, geometry_find_obstacle(g, ZONE_DOORS + z->id), !is_active);
            has_door_moved = true;
        }
    }
    if (has_changed)
        count_repelling(w);
    if (has_door_moved)
        terrain_note_change(w);
}
