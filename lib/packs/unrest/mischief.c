/* Looting shops, setting fires and building barricades, at the zones that offer them. */
#include "packs/unrest/unrest.h"

#define USUAL_RADIUS 4.0F /* m */

void site_fill_in(const world *w, zone *z)
{
    (void)w;
    z->def.radius = z->def.radius == CROWD_AUTO ? USUAL_RADIUS : z->def.radius;
}

/* The nearest in sight that is unguarded, of this kind or, with 0, of any; or NULL. */
static zone *nearest_site(const thought *t, uint32_t kind, vec3 *place)
{
    const world *w = t->world;
    const unrest_settings *model = &unrest_of(w)->model;
    zone *nearest = NULL;
    float least = model->mischief.reach;
    for (uint32_t i = 0; i < w->zones.count; i++) {
        zone *z = zone_at(w, i);
        vec3 centre;
        if (z->def.kind < CROWD_ZONE_SHOP || (kind && z->def.kind != kind) || !z->def.is_active ||
            z->def.damage >= 1 || !zone_centre(w, z, &centre) ||
            !is_within(t->position, centre, least) || !space_shows(w->space, centre, t->position) ||
            roster_nearest(w, &riot_of(w)->officers, centre, model->mischief.guarded) != NO_SLOT)
            continue;
        least = distance_in_space(t->position, centre);
        nearest = z;
        *place = centre;
    }
    return nearest;
}

/* Nobody builds a barricade against no one. */
uint32_t mischief_within_reach(const thought *t)
{
    const world *w = t->world;
    vec3 place;
    const zone *z = nearest_site(t, 0, &place);
    vec2 crossing;
    if (!z || first_line_across(t, flat(place), &crossing) ||
        (z->def.kind == CROWD_ZONE_DEBRIS &&
         roster_nearest(w, &riot_of(w)->officers, place, unrest_of(w)->model.odds.range) ==
             NO_SLOT))
        return BOUT_NONE;
    return BOUT_LOOT + z->def.kind - CROWD_ZONE_SHOP;
}

static zone *site_of_bout(const thought *t, vec3 *place)
{
    uint32_t bout = temper_of(t->world, t->slot)->bout;
    return bout < BOUT_LOOT ? NULL : nearest_site(t, CROWD_ZONE_SHOP + bout - BOUT_LOOT, place);
}

/* Its distance is from the zone's edge. */
bool find_site(thought *t, const node *n, target *found)
{
    (void)n;
    vec3 place;
    const zone *z = site_of_bout(t, &place);
    if (!z)
        return false;
    vec2 edge = at_most_from(flat(place), flat(t->position), z->def.radius / 2);
    target_at_point(
        t, can_stand_at(t->world, t->slot, flat(place)) ? place : at_height(edge, place.z), found);
    found->distance = distance_to(t, flat(place)) - z->def.radius;
    return true;
}

/* Across the way to the nearest officer. */
static void raise_barricade(world *w, const zone *z, vec3 place, uint32_t builder)
{
    uint32_t officer = roster_nearest(w, &riot_of(w)->officers, place, FARTHEST_STIMULUS);
    vec2 front = unit_or(
        subtract(flat(w->agents.position[officer == NO_SLOT ? builder : officer]), flat(place)),
        (vec2){1, 0});
    vec2 half = scale(left_of(front), max_f(z->def.radius, 1));
    weapons_improvise(
        w, unrest_of(w)->barricade,
        at_height(as_far_as_free(w, builder, flat(place), subtract(flat(place), half)), place.z),
        at_height(as_far_as_free(w, builder, flat(place), add(flat(place), half)), place.z));
}

void mischief_do(thought *t)
{
    world *w = t->world;
    unrest *u = unrest_of(w);
    vec3 place;
    zone *z = site_of_bout(t, &place);
    if (!z)
        return;
    float step = 1 / u->model.mischief.effort[z->def.kind - CROWD_ZONE_SHOP];
    z->def.damage = z->def.damage + 1.5F * step > 1 ? 1 : z->def.damage + step;
    events_emit(w, t->slot,
                (crowd_event){.kind = CROWD_EVENT_DAMAGE,
                              .value = z->def.kind,
                              .target = place,
                              .amount = z->def.damage});
    violence_show(w, t->slot);
    bout_begin(t, BOUT_FALL_BACK);
    u->tallies.loads_looted += z->def.kind == CROWD_ZONE_SHOP;
    if (z->def.damage < 1)
        return;
    z->end_tick = w->tick;
    u->tallies.fires += z->def.kind == CROWD_ZONE_FUEL;
    u->tallies.barricades += z->def.kind == CROWD_ZONE_DEBRIS;
    if (z->def.kind == CROWD_ZONE_FUEL)
        weapons_improvise(w, u->fire, place, place);
    else if (z->def.kind == CROWD_ZONE_DEBRIS)
        raise_barricade(w, z, place, t->slot);
}
