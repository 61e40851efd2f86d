/* Ways that a cloud leaves no going round. */
#include "mind/mind.h"

/* It lies across the leg, and reaches from wall to wall. */
static bool bars_leg(const world *w, uint32_t slot, const weapon *h, vec2 from, vec2 to)
{
    vec2 middle = flat(h->def.position);
    if (distance_to_segment(middle, from, to) >= h->radius)
        return false;
    vec2 aside = scale(left_of(unit_or(subtract(to, from), (vec2){1, 0})), h->radius + 1);
    return !can_go_straight(w, slot, middle, clamp_to_world(add(middle, aside))) &&
           !can_go_straight(w, slot, middle, clamp_to_world(subtract(middle, aside)));
}

static bool covers_turn(const world *w, const weapon *h, vec3 turn)
{
    return weapon_distance(h, flat(turn)) < 0 &&
           fabsf(turn.z - h->def.position.z) < STOREY_HEIGHT &&
           walls_let_spread(&w->space->geometry->walls, h->def.position, turn);
}

static bool bars_way(const world *w, uint32_t slot, const weapon *h, const vec3 *points,
                     uint32_t count)
{
    if (h->def.shape != CROWD_SHAPE_DISC || h->def.nlw_class != CROWD_NLW_AREA)
        return false;
    for (uint32_t i = 0; i + 1 < count; i++)
        if (covers_turn(w, h, points[i]))
            return true;
    /* A later leg may pass close by the cloud, and yet be in another street. */
    return count && bars_leg(w, slot, h, flat(w->agents.position[slot]), flat(points[0]));
}

bool is_shut_off(const world *w, uint32_t slot, const vec3 *points, uint32_t count)
{
    const weapons *all = &w->weapons;
    for (uint32_t i = 0; w->space->geometry && !w->agents.exposed[slot] && i < all->active_count;
         i++)
        if ((known_of_weapon(w, slot, all->active[i]) & (WEAPON_NOTICED | WEAPON_FELT)) &&
            bars_way(w, slot, &all->items[all->active[i]], points, count))
            return true;
    return false;
}
