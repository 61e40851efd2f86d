/* Walking up to a shut door that is the only way, and waiting there. */
#include "motion/tactics.h"

#define BEFORE_DOOR 0.3F   /* m between a shut door and the body of one who waits at it */
#define AT_THE_GATE 1.5F   /* m */
#define NEXT_IN_CROWD 1.0F /* m */
#define SAME_END 1.0F      /* m */

/* Not for a stroll or a round, which can do without the place, nor for a goal with somewhere else
 * to go. */
static bool would_wait_at_door(const world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    const itinerary *plan = registry_find(&w->itineraries, errand_of(w, slot)->itinerary);
    if (is_vehicle(w, slot) || (in->flags & INTENT_IS_QUIET))
        return false;
    return in->kind == INTENT_TO_EXIT ||
           (in->kind == INTENT_TO_POINT &&
            (in->flags & INTENT_PASSES_THROUGH
                 ? plan && !plan->is_loop &&
                       errand_of(w, slot)->waypoints_passed < plan->waypoint_count
                 : squared_distance_in_space(in->focus, w->agents.goal[slot]) <
                           SAME_END * SAME_END &&
                       !w->agents.exit[slot] && !w->agents.roam[slot]));
}

bool dares_wait_at(const world *w, uint32_t slot, vec2 place)
{
    danger recalled = danger_recalled(w, slot);
    return !w->agents.exposed[slot] &&
           (!(w->mind->demeanour[slot] & RECALLS_DANGER) ||
            distance_between(place, recalled.place) > recalled.radius + w->motion->model.safe_wait);
}

bool find_way_to_door(world *w, uint32_t slot, traveller who, path *found)
{
    spot from = who.at;
    who.at.barred |= THROUGH_DOORS;
    if (!w->space->geometry || !would_wait_at_door(w, slot) || !route_find(w, slot, who, found))
        return false;
    const walls *all = &geometry_for(w, slot)->walls;
    for (uint32_t i = 0; i < found->count; i++) {
        vec2 to = flat(found->points[i]), leg = subtract(to, from.point);
        float share = walls_free_share(all, from, to, 0);
        if (share >= 1) {
            from = surface_follow(all->surface, from, to);
            continue;
        }
        vec2 end = at_most_from(from.point, to,
                                max_f(share * length_of(leg) - who.radius - BEFORE_DOOR, 0));
        found->points[i] = at_height(
            end, surface_height(all->surface, surface_follow(all->surface, from, end), who.z));
        *found = (path){found->points, found->capacity, i + 1};
        /* The edge of an exclusion zone counts as a door too, but nobody opens that. */
        return walls_free_share(&w->space->geometry->walls, from, to, 0) == share &&
               dares_wait_at(w, slot, end);
    }
    return (found->has_more || found->conveyor) && dares_wait_at(w, slot, from.point);
}

/* Those behind stop too, rather than press on those in front for as long as it stays shut. */
bool has_come_to_gate(const world *w, const passer *own)
{
    const route *r = &w->motion->route[own->slot];
    if (!(r->flags & ROUTE_HAS_MORE) && !r->conveyor &&
        is_within(w->agents.position[own->slot], r->points[r->count - 1], AT_THE_GATE))
        return true;
    passer other;
    for (passer_walk walk = passers_near(w, own, NEXT_IN_CROWD); next_passer(w, &walk, &other);)
        if (tactic_of(w, other.slot) == TACTIC_AT_GATE &&
            dot(subtract(other.position, own->position), own->way) > 0)
            return true;
    return false;
}
