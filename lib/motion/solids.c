/* Keeping bodies out of walls, whether built in, told by the host, or put up as a barrier. */
#include "motion/motion.h"

#define WALL_LOOKOUT 1.0F  /* m beyond need that are searched, to spare the next searches */
#define ON_THE_WALL 0.002F /* nearer than this, which side one is on is lost in rounding */
#define INSET_RANGE 0.1F   /* m */
#define SQUEEZE 0.85F      /* of the radius; nobody is pushed into anything tighter */

enum { CONFINING_PASSES = 3 };

static float distance_from(vec2 p, crowd_segment s)
{
    return distance_to_segment(p, s.from, s.to);
}

void near_walls_offer(near_walls *found, vec2 p, crowd_segment s, float radius, float range)
{
    if (found->count < MAX_NEAR_WALLS && distance_from(p, s) < radius + range) {
        found->segments[found->count] = s;
        found->radii[found->count++] = radius;
    }
}

static void add_built_in(world *w, uint32_t slot, float range, near_walls *found)
{
    const walls *all = &geometry_for(w, slot)->walls;
    float *clearance = &w->motion->clearance[slot];
    float radius = w->agents.radius[slot];
    if (*clearance >= radius + range)
        return;
    uint32_t first = found->count;
    near_query query = {radius,
                        radius + range,
                        radius + range + WALL_LOOKOUT,
                        MAX_NEAR_WALLS - first,
                        found->segments + first,
                        found->radii + first};
    found->count += walls_near(all, spot_of(w, slot), &query);
    *clearance = query.clearance;
}

static void add_cars(const world *w, uint32_t slot, float range, near_walls *found)
{
    const agents *a = &w->agents;
    vec3 p = a->position[slot];
    float reach = w->motion->model.car_length / 2 + w->space->grid.largest_radius + WALKING_ROOM;
    uint32_t car;
    for (roster_walk walk = roster_near(&w->motion->vehicles, flat(p), reach);
         next_on_roster(&walk, &car);) {
        if (fabsf(driving_of(w, car)->z - p.z) < STOREY_HEIGHT)
            near_walls_offer(found, flat(p), driving_of(w, car)->hull,
                             a->radius[slot] + a->radius[car], range);
    }
}

void solids_near(world *w, uint32_t slot, float range, near_walls *found)
{
    vec3 p = w->agents.position[slot];
    float radius = w->agents.radius[slot];
    found->count = 0;
    for (uint32_t i = 0; w->weapons.barrier_count && i < w->weapons.active_count; i++) {
        const weapon *h = &w->weapons.items[w->weapons.active[i]];
        if (weapon_is_solid(h) && found->count < MAX_NEAR_WALLS - CROWD_WALL_SEGMENTS &&
            box_holds(box_widened(h->bounds, radius + range), flat(p)) &&
            fabsf(weapon_source(h, flat(p)).z - p.z) <= h->def.height)
            near_walls_offer(found, flat(p), (crowd_segment){flat(h->def.position), flat(h->tip)},
                             radius, range);
    }
    if (w->motion->bearing[slot] & BEARING_IS_BESIDE_CAR) {
        add_cars(w, slot, range, found);
        boxes_add_sides(w, slot, range, found);
    }
    if (w->handle->host.find_walls) {
        const wall_notes *notes = &w->motion->wall_notes[slot];
        for (uint32_t i = 0; i < notes->count; i++)
            near_walls_offer(found, flat(p), notes->segments[i],
                             w->handle->host.walls_are_inset ? INSET_RADIUS : radius, range);
    }
    if (geometry_for(w, slot) && found->count < MAX_NEAR_WALLS)
        add_built_in(w, slot, range, found);
}

static vec2 away_from(crowd_segment s, vec2 p, float *distance)
{
    vec2 offset = subtract(p, nearest_on_segment(p, s.from, s.to));
    *distance = length_of(offset);
    return *distance > ON_THE_WALL ? scale(offset, 1 / *distance)
                                   : left_of(unit_or(subtract(s.to, s.from), (vec2){1, 0}));
}

/* Each wall asks for a turn, as a sine, and only the sharpest to each side counts. So a wall in
 * many pieces is still one wall, and the two sides of a doorway cannot add up to turning back. */
vec2 solids_deflect(const near_walls *near, vec2 p, vec2 way, float range, float press)
{
    float leftwards = 0, rightwards = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        float distance;
        vec2 normal = away_from(near->segments[i], p, &distance);
        /* Along the edge of a baked mesh, the wall itself is further off. */
        bool is_inset = near->radii[i] < 2 * INSET_RADIUS;
        float reach = is_inset ? min_f(range, INSET_RANGE) : range;
        float nearness = clamp_f(1 - (distance - near->radii[i]) / reach, 0, 1);
        nearness *= nearness;
        vec2 bent = add_scaled(way, normal, max_f(-dot(way, normal), 0) * nearness);
        bent =
            add_scaled(bent, left_of(way), cross(way, normal) * nearness * (is_inset ? 0 : press));
        float turn = cross(way, unit_or(bent, way));
        leftwards = max_f(leftwards, turn);
        rightwards = min_f(rightwards, turn);
    }
    float turn = leftwards + rightwards;
    return add_scaled(scale(way, sqrtf(max_f(1 - turn * turn, 0))), left_of(way), turn);
}

float solids_width(const near_walls *near, vec2 p, vec2 way, float radius)
{
    float sides[2] = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < near->count; i++) {
        vec2 offset =
            subtract(nearest_on_segment(p, near->segments[i].from, near->segments[i].to), p);
        float *side = &sides[cross(way, offset) > 0];
        *side = min_f(*side, length_of(offset) + radius - near->radii[i]);
    }
    return sides[0] + sides[1];
}

/* Along a fan of rays, each weighted as the people on it would be. */
float solids_open_share(const near_walls *near, vec2 p, vec2 way, float radius, float range)
{
    enum { RAYS = 8 };
    static const float cosines[RAYS] = {0.195F, 0.556F, 0.831F, 0.981F,
                                        0.981F, 0.831F, 0.556F, 0.195F};
    static const float sines[RAYS] = {-0.981F, -0.831F, -0.556F, -0.195F,
                                      0.195F,  0.556F,  0.831F,  0.981F};
    float lengths[RAYS], open = 0, whole = 0;
    for (uint32_t ray = 0; ray < RAYS; ray++)
        lengths[ray] = range;
    vec2 back = {way.x, -way.y};
    for (uint32_t i = 0; i < near->count; i++) {
        vec2 from = rotate(subtract(near->segments[i].from, p), back);
        vec2 to = rotate(subtract(near->segments[i].to, p), back), along = subtract(to, from);
        float side = copysignf(1, cross(from, to));
        /* The edge of a baked mesh is short of the wall by the body's radius. */
        float off = fabsf(cross(from, to)) + max_f(radius - near->radii[i], 0) * length_of(along);
        from = scale(from, side);
        to = scale(to, side);
        for (uint32_t ray = 0; ray < RAYS; ray++) {
            float past_from = from.x * sines[ray] - from.y * cosines[ray];
            float short_of_to = cosines[ray] * to.y - sines[ray] * to.x;
            float length = off / max_f(past_from + short_of_to, 1e-9F);
            lengths[ray] = min_f(lengths[ray], min_f(past_from, short_of_to) < 0 ? range : length);
        }
    }
    for (uint32_t ray = 0; ray < RAYS; ray++) {
        float squared = lengths[ray] * lengths[ray] / (range * range);
        open += cosines[ray] * squared * (2 - squared);
        whole += cosines[ray];
    }
    return open / whole;
}

uint32_t solids_touching(world *w, uint32_t slot, float gap, vec2 normals[MAX_NEAR_WALLS])
{
    if (solids_are_far(w, slot, gap))
        return 0;
    near_walls near;
    solids_near(w, slot, gap, &near);
    float distance;
    for (uint32_t i = 0; i < near.count; i++)
        normals[i] = away_from(near.segments[i], flat(w->agents.position[slot]), &distance);
    return near.count;
}

static bool crosses(crowd_segment s, vec2 from, vec2 to)
{
    if (crossing_share(from, to, s.from, s.to) <= 1)
        return distance_from(from, s) > ON_THE_WALL || side_of(s.from, s.to, to) <= 0;
    /* A point snapped to a navigation mesh lies on its edge, or a rounding error beyond it. */
    vec2 along = subtract(s.to, s.from);
    return side_of(s.from, s.to, to) < 0 && distance_from(from, s) <= ON_THE_WALL &&
           dot(subtract(to, s.from), along) > 0 && dot(subtract(to, s.to), along) < 0;
}

static bool push_out(const near_walls *near, vec2 from, vec2 *to, float longest_push)
{
    bool has_moved = false;
    for (uint32_t i = 0; i < near->count; i++) {
        float distance;
        vec2 normal = away_from(near->segments[i], *to, &distance);
        if (crosses(near->segments[i], from, *to)) {
            normal = scale(normal, distance > ON_THE_WALL ? -1 : 1);
            distance = -distance;
        }
        if (distance < near->radii[i] - ON_THE_WALL / 4) {
            *to = add_scaled(*to, normal, min_f(near->radii[i] - distance, longest_push));
            has_moved = true;
        }
    }
    return has_moved;
}

static float tightness(const near_walls *near, vec2 p)
{
    float least = 1;
    for (uint32_t i = 0; i < near->count; i++)
        least = min_f(least, distance_from(p, near->segments[i]) / near->radii[i]);
    return least;
}

static bool is_allowed(const world *w, uint32_t slot, const near_walls *near, vec2 from, vec2 to)
{
    for (uint32_t i = 0; i < near->count; i++)
        if (crosses(near->segments[i], from, to))
            return false;
    /* A full list may have left some out. */
    if (near->count == MAX_NEAR_WALLS && geometry_for(w, slot) &&
        !walls_let_pass(&geometry_for(w, slot)->walls, spot_for(w, slot, from), to, 0))
        return false;
    float after = tightness(near, to);
    return after >= SQUEEZE || after >= tightness(near, from);
}

vec2 solids_confine(world *w, uint32_t slot, vec2 from, vec2 to)
{
    float step = distance_between(from, to);
    float longest_push = step + w->motion->model.ease_speed * TICK_SECONDS;
    if (solids_are_far(w, slot, step + longest_push)) {
        use_up_clearance(w, slot, step);
        return to;
    }
    if (w->handle->host.find_walls && !host_walls_cover(w, slot, to))
        return from;
    near_walls near;
    solids_near(w, slot, step + longest_push, &near);
    bool was_pushed = false;
    for (int pass = 0; pass < CONFINING_PASSES && push_out(&near, from, &to, longest_push); pass++)
        was_pushed = true;
    if (was_pushed) {
        to = clamp_to_world(at_most_from(from, to, longest_push));
        step = longest_push;
        if (!is_allowed(w, slot, &near, from, to))
            return from;
    }
    use_up_clearance(w, slot, step);
    return to;
}
