/* Bending a wish round weapons, places of danger and zones of repulsion. */
#include "motion/motion.h"

#define SKIRT_BLEND 1.5F     /* m over which the way bends to go round a weapon */
#define ZONE_MARGIN 5.0F     /* m, at most, kept from a zone of repulsion */
#define LEISURELY_SKIRT 2.0F /* m; a walk that keeps less from weapons is too urgent for qualms */
#define FIRE_MARGIN 1.6F     /* m that anyone keeps from a fire, and nobody needs more */
#define LEAST_SLIDE 0.3F     /* of the way left after that, below which the agent stops */

/* Someone who is leaving dares a door or corner close to a weapon, if it is clear of it. */
static float margin_from(const weapon *h, const kept_intent *in, vec2 next)
{
    if (h->def.burn > 0)
        return FIRE_MARGIN;
    float room = in->kind == INTENT_TO_EXIT ? weapon_edge_from(h, next).distance : 0;
    return room > 0 ? min_f(skirt_of(in), max_f(room - SKIRT_BLEND, 0)) : skirt_of(in);
}

/* Slides along a margin. Only round a disc, with the goal beyond it, does that lead anywhere;
 * elsewhere the agent comes to rest as near as it dares. */
static wish skirt(wish wanted, weapon_edge edge, float margin, bool leads_round)
{
    float inwards = -dot(wanted.way, edge.outwards);
    float nearness = clamp_f(1 - (edge.distance - margin) / SKIRT_BLEND, 0, 1);
    if (inwards <= 0 || nearness <= 0)
        return wanted;
    vec2 slide = add_scaled(wanted.way, edge.outwards, inwards * nearness);
    if (!leads_round)
        wanted.speed *= length_of(slide) < LEAST_SLIDE ? 0 : length_of(slide);
    wanted.way = unit_or(slide, left_of(edge.outwards));
    return wanted;
}

/* Where a wall cuts the way round, sliding on along it would lead into the very thing. */
static wish stop_at_wall(const world *w, uint32_t slot, wish bent, wish before, weapon_edge edge,
                         float margin)
{
    vec2 p = flat(w->agents.position[slot]);
    uint32_t kind = w->mind->intent[slot].kind;
    bool is_pressing = kind == INTENT_AWAY || (kind == INTENT_TO_EXIT && is_afraid(w, slot));
    if (edge.distance < (is_pressing ? margin / 2 : margin) && dot(before.way, edge.outwards) < 0 &&
        !can_go_straight(w, slot, p, clamp_to_world(add_scaled(p, bent.way, SKIRT_BLEND))))
        bent.speed = 0;
    return bent;
}

/* Bending away from one cloud must not lead into the next. */
static wish stop_in_gap(const world *w, uint32_t slot, wish bent)
{
    const weapons *all = &w->weapons;
    vec2 p = flat(w->agents.position[slot]), soon = add_scaled(p, bent.way, SKIRT_BLEND);
    for (uint32_t i = 0; !w->agents.exposed[slot] && i < all->active_count; i++) {
        const weapon *h = &all->items[all->active[i]];
        if (h->def.nlw_class == CROWD_NLW_AREA && box_holds(h->bounds, soon) &&
            weapon_distance(h, soon) < 0)
            bent.speed = 0;
    }
    return bent;
}

wish skirt_weapons(const world *w, uint32_t slot, wish wanted, vec2 next, vec2 goal)
{
    const weapons *all = &w->weapons;
    const kept_intent *in = &w->mind->intent[slot];
    vec2 p = flat(w->agents.position[slot]);
    uint32_t skirted = 0;
    for (uint32_t i = 0; i < all->active_count; i++) {
        const weapon *h = &all->items[all->active[i]];
        float widest = h->def.burn > 0 ? FIRE_MARGIN : skirt_of(in);
        if (widest == 0 || !box_holds(box_widened(h->bounds, widest + SKIRT_BLEND), p) ||
            h->def.nlw_class == CROWD_NLW_BARRIER ||
            ((w->agents.exposure[slot] & HAS_LOST_SIGHT_OF_WEAPON) &&
             (known_of_weapon(w, slot, all->active[i]) & WEAPON_HIDDEN)))
            continue;
        float margin = margin_from(h, in, next);
        /* With the next corner within the margin, going on would be pacing to and fro before it. */
        bool leads_round =
            in->kind == INTENT_AWAY ||
            (h->def.shape == CROWD_SHAPE_DISC && weapon_edge_from(h, goal).distance > margin &&
             (in->kind == INTENT_TO_EXIT || weapon_edge_from(h, next).distance > margin));
        weapon_edge edge = weapon_edge_from(h, p);
        /* For one who is in it and getting away, the worst is to stop. */
        if (edge.distance < 0 && (in->kind == INTENT_AWAY || in->kind == INTENT_TO_EXIT))
            continue;
        wanted =
            stop_at_wall(w, slot, skirt(wanted, edge, margin, leads_round), wanted, edge, margin);
        skirted++;
    }
    return skirted > 1 ? stop_in_gap(w, slot, wanted) : wanted;
}

static wish skirt_disc(const world *w, uint32_t slot, wish wanted, danger disc, float margin,
                       vec2 goal)
{
    vec2 offset = subtract(flat(w->agents.position[slot]), disc.place);
    weapon_edge edge = {length_of(offset) - disc.radius, unit_or(offset, wanted.way)};
    return skirt(wanted, edge, margin,
                 w->mind->intent[slot].kind == INTENT_AWAY ||
                     distance_between(goal, disc.place) > disc.radius + margin);
}

/* Margins differ, or those kept out would stand in a ring. */
static float own_margin(const world *w, uint32_t slot)
{
    return range_at((range){1, ZONE_MARGIN}, character_of(w, slot));
}

wish skirt_danger(const world *w, uint32_t slot, wish wanted, vec2 next, vec2 goal)
{
    const kept_intent *in = &w->mind->intent[slot];
    if (in->kind == INTENT_AWAY || skirt_of(in) < LEISURELY_SKIRT ||
        reaction_in_force(w->mind, slot) ||
        (in->kind == INTENT_TO_EXIT && (w->mind->demeanour[slot] & GUESSES_DANGER)))
        return wanted;
    danger recalled = danger_recalled(w, slot);
    float near = recalled.radius + skirt_of(in) + SKIRT_BLEND;
    float distance = distance_between(flat(w->agents.position[slot]), recalled.place);
    if (distance > near)
        return wanted;
    /* A cloud that is still there is skirted as it now is. */
    for (uint32_t i = 0; i < w->weapons.active_count; i++)
        if (weapon_distance(&w->weapons.items[w->weapons.active[i]], recalled.place) < 0)
            return wanted;
    float margin = min_f(own_margin(w, slot), skirt_of(in));
    /* One who is within it must still pass the corners of the way out, however deep they lie. */
    if (distance < recalled.radius &&
        (in->kind == INTENT_TO_EXIT || !is_zero(subtract(next, goal))))
        recalled.radius =
            min_f(recalled.radius, distance_between(next, recalled.place) - margin - SKIRT_BLEND);
    return recalled.radius > 0 ? skirt_disc(w, slot, wanted, recalled, margin, goal) : wanted;
}

wish skirt_zones(const world *w, uint32_t slot, wish wanted, vec2 goal)
{
    const kept_intent *in = &w->mind->intent[slot];
    for (uint32_t place = 0; place < w->zones.count; place++) {
        const zone *z = zone_at(w, place);
        vec3 centre;
        if (!z->def.is_active || z->rank >= in->rank || z->def.agent == w->agents.id[slot] ||
            !zone_centre(w, z, &centre))
            continue;
        wanted = skirt_disc(w, slot, wanted, (danger){flat(centre), z->def.radius},
                            own_margin(w, slot), goal);
    }
    return wanted;
}
