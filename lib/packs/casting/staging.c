/* Placing a cast along a route. */
#include "packs/casting/actors.h"

#define CLEAR_OF_ENDS 5.0F /* m, so that nobody is set off before the player starts */
#define PLAYERS_RADIUS 0.2F

static const range depth_in_zone = {0.35F, 0.7F}; /* of its width, from the body outwards */

typedef struct staging {
    const world *world;
    const vec3 *points;
    uint32_t point_count, count, agents_before;
    float length;
    agent_source_fn *source;
    const void *context;
} staging;

static vec3 point_along(const staging *s, float distance, vec2 *way)
{
    const vec3 *from = s->points;
    float length = distance_between(flat(from[0]), flat(from[1]));
    while (distance >= length && from + 2 < s->points + s->point_count) {
        distance -= length;
        from++;
        length = distance_between(flat(from[0]), flat(from[1]));
    }
    *way = unit_or(subtract(flat(from[1]), flat(from[0])), (vec2){1, 0});
    vec2 p = add_scaled(flat(*from), *way, min_f(distance, length));
    if (from[0].z == CROWD_ON_GROUND || from[1].z == CROWD_ON_GROUND)
        return on_ground(s->world, at_height(p, CROWD_ON_GROUND));
    return at_height(p,
                     from->z + (from[1].z - from->z) * min_f(distance / max_f(length, 0.001F), 1));
}

/* On the other side if a wall is in the way, and then nearer. */
static vec2 beside(const world *w, vec2 on_route, vec2 offset, float radius)
{
    enum { TRIES = 8 };
    const geometry *g = w->space->geometry;
    for (int i = 0; i < TRIES; i++, offset = scale(offset, i % 2 ? -1 : -0.6F)) {
        vec2 p = clamp_to_world(add(on_route, offset));
        vec2 beyond = clamp_to_world(add_scaled(p, unit_or(offset, offset), radius));
        if (!g || walls_let_pass(&g->walls,
                                 spot_at(w->space->surface,
                                         on_ground(w, at_height(on_route, CROWD_ON_GROUND))),
                                 beyond, 0))
            return p;
    }
    return on_route;
}

static bool place_one(const void *context, uint32_t number, crowd_agent_def *def, error *e)
{
    const staging *s = context;
    const world *w = s->world;
    if (!s->source(s->context, number, def, e))
        return false;
    if (def->role != CROWD_ROLE_ACTOR)
        return fail(e, CROWD_ERROR_ARGUMENT, "a cast's role must be actor");
    dice d = dice_now(w, (uint64_t)s->agents_before << 32 | number, DICE_CAST);
    float margin = min_f(CLEAR_OF_ENDS, s->length / 4);
    float share = ((float)number + roll_in(&d, (range){0.15F, 0.85F})) / (float)s->count;
    vec2 way;
    vec3 on_route = point_along(s, margin + share * (s->length - 2 * margin), &way);
    uint32_t zone_number =
        def->proximity && def->proximity < ZONES ? def->proximity : CROWD_PROXIMITY_SOCIAL;
    float radius = def->radius > 0 && def->radius <= MAX_RADIUS ? def->radius
                                                                : w->roles[CROWD_ROLE_ACTOR].radius;
    float aside = radius + PLAYERS_RADIUS +
                  actors_of(w)->model.zones[zone_number] * roll_in(&d, depth_in_zone);
    vec2 offset = scale(left_of(way), roll_below(&d, 2) ? aside : -aside);
    def->position = at_height(beside(w, flat(on_route), offset, radius), on_route.z);
    if (def->heading == CROWD_NOWHERE)
        def->heading = roll_in(&d, (range){-PI_F, PI_F});
    return true;
}

bool spawn_cast(world *w, const vec3 *points, uint32_t point_count, agent_source_fn *source,
                const void *context, uint32_t count, crowd_agent_id *ids)
{
    error *e = error_of(w);
    staging s = {w, points, point_count, count, w->agents.count, 0, source, context};
    if (!check_number(e, "the number of the route's points", (float)point_count, 2,
                      MAX_ROUTE_POINTS) ||
        !check_number(e, "the size of the cast", (float)count, 0, CROWD_MAX_CAST))
        return false;
    for (uint32_t i = 0; i < point_count; i++) {
        if (!check_point(e, "a point of the route", level_with(points[i], 0)))
            return false;
        s.length += i ? distance_between(flat(points[i - 1]), flat(points[i])) : 0;
    }
    return s.length >= 1 ? spawn_agents(w, place_one, &s, count, ids)
                         : fail(e, CROWD_ERROR_ARGUMENT, "the route is less than 1 m long");
}
