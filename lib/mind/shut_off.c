/* Ways that a cloud leaves no going round. */
#include "mind/mind.h"

#define WAY_ROUND 1.0F /* m that people need between a cloud and a wall */
#define SAME_WALL 0.5F /* m */

static uint32_t rim_wall_count(const weapon *h)
{
    return min_u(h->rim_walls_found, MAX_RIM_WALLS);
}

static void note_if_across_rim(weapon *h, crowd_segment wall)
{
    vec2 middle = flat(h->def.position), nearest = nearest_on_segment(middle, wall.from, wall.to);
    float rim = h->radius + WAY_ROUND;
    if (distance_between(middle, nearest) >= rim ||
        max_f(distance_between(middle, wall.from), distance_between(middle, wall.to)) < rim)
        return;
    for (uint32_t i = 0; i < rim_wall_count(h); i++)
        if (distance_between(h->rim_walls[i], nearest) < SAME_WALL)
            return;
    h->rim_walls[h->rim_walls_found++ % MAX_RIM_WALLS] = nearest;
}

void clouds_note_wall(world *w, crowd_segment wall, float height)
{
    for (uint32_t i = 0; i < w->weapons.active_count; i++) {
        weapon *h = &w->weapons.items[w->weapons.active[i]];
        if (weapon_is_cloud(h) && fabsf(height - h->def.position.z) < STOREY_HEIGHT)
            note_if_across_rim(h, wall);
    }
}

void clouds_forget_walls(world *w)
{
    for (uint32_t i = 0; i < w->weapons.active_count; i++)
        w->weapons.items[w->weapons.active[i]].rim_walls_found = 0;
}

static bool is_walled_towards(const world *w, uint32_t slot, const weapon *h, vec2 side)
{
    vec2 middle = flat(h->def.position);
    float rim = h->radius + WAY_ROUND;
    for (uint32_t i = 0; i < rim_wall_count(h); i++) {
        vec2 offset = subtract(h->rim_walls[i], middle);
        if (dot(offset, side) > 0 && length_of(offset) < rim)
            return true;
    }
    return !can_go_straight(w, slot, middle, clamp_to_world(add(middle, scale(side, rim))));
}

/* It lies across the leg, and reaches from wall to wall. */
static bool bars_leg(const world *w, uint32_t slot, const weapon *h, vec2 from, vec2 to)
{
    if (distance_to_segment(flat(h->def.position), from, to) >= h->radius)
        return false;
    vec2 left = left_of(unit_or(subtract(to, from), (vec2){1, 0}));
    return is_walled_towards(w, slot, h, left) && is_walled_towards(w, slot, h, scale(left, -1));
}

static bool covers_turn(const world *w, const weapon *h, vec3 turn)
{
    const geometry *g = w->space->geometry;
    return weapon_distance(h, flat(turn)) < 0 &&
           fabsf(turn.z - h->def.position.z) < STOREY_HEIGHT &&
           (!g || walls_let_spread(&g->walls, h->def.position, turn));
}

static bool bars_way(const world *w, uint32_t slot, const weapon *h, const vec3 *points,
                     uint32_t count)
{
    if (!weapon_is_cloud(h))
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
    for (uint32_t i = 0; !w->agents.exposed[slot] && i < all->active_count; i++)
        if ((known_of_weapon(w, slot, all->active[i]) & (WEAPON_NOTICED | WEAPON_FELT)) &&
            bars_way(w, slot, &all->items[all->active[i]], points, count))
            return true;
    return false;
}
