#include "api/call.h"

void crowd_ground_def_init(crowd_ground_def *def, uint32_t size)
{
    give_def(def, size, &(crowd_ground_def){0}, sizeof *def);
}

crowd_status crowd_set_ground(crowd_world *world, const crowd_ground_def *def)
{
    call c = enter(world);
    crowd_ground_def ours = crowd_ground_def_default();
    if (c.world && TAKE_DEF(c.error, crowd_ground_def, &ours, def))
        terrain_set_ground(c.world, &ours);
    return leave(&c);
}

crowd_status crowd_get_ground(crowd_world *world, crowd_ground_def *def)
{
    call c = enter_to_read(world);
    const surface *s = c.world ? c.world->space->surface : NULL;
    if (c.world)
        GIVE_STRUCT(&c, crowd_ground_def, def, s ? &s->given : &(crowd_ground_def){0});
    return leave(&c);
}

static bool take_radius(const call *c, float *radius)
{
    *radius =
        c->world && *radius == CROWD_AUTO ? c->world->roles[CROWD_ROLE_WALKER].radius : *radius;
    return c->world && check_number(c->error, "radius", *radius, 0, MAX_RADIUS);
}

static bool take_point(const call *c, const crowd_vec3 *theirs, const char *name, vec3 *ours)
{
    if (!given(c, theirs, name) || !check_point(c->error, name, level_with(*theirs, 0)))
        return false;
    *ours = on_ground(c->world, *theirs);
    return true;
}

static bool find_ground(const world *w, vec3 *p, float radius, float range)
{
    if (!w->space->geometry)
        return true;
    const walls *all = &w->space->geometry->walls;
    vec3 under = *p, beside = *p;
    bool is_over_it = walls_nudge(all, &under) &&
                      walls_clearance(all, spot_at(all->surface, under), radius, radius) >= radius;
    float distance = is_over_it ? distance_in_space(*p, under) : INFINITY;
    bool is_beside_it =
        walls_find_free(all, *p, max_f(radius, INSET_RADIUS), min_f(range, distance), &beside);
    *p = is_beside_it ? beside : under;
    return is_beside_it || distance <= range;
}

static uint32_t find_path(world *w, vec3 from, vec3 to, float radius, path found)
{
    geometry *g = w->space->geometry;
    if (!g && found.capacity)
        found.points[0] = at_height(flat(to), from.z);
    if (!g)
        return 1;
    if (!walls_nudge(&g->walls, &from) && !find_ground(w, &from, radius, radius + STEP_UP))
        return 0;
    traveller who = {spot_at(w->space->surface, from), from.z, radius, .is_asking = true};
    return router_find(&g->router, who, to, 0, &found) ? found.count : 0;
}

crowd_status crowd_find_path(crowd_world *world, const crowd_vec3 *from, const crowd_vec3 *to,
                             float radius, crowd_vec3 *points, uint32_t capacity, uint32_t *count)
{
    call c = enter_to_read(world);
    vec3 start, end;
    if (take_point(&c, from, "from", &start) && take_point(&c, to, "to", &end) &&
        take_radius(&c, &radius) && GIVEN(&c, count) && (!capacity || GIVEN(&c, points)))
        *count = find_path(c.world, start, end, radius, (path){points, capacity});
    return leave(&c);
}

crowd_status crowd_nearest_ground(crowd_world *world, const crowd_vec3 *point, float radius,
                                  float range, crowd_vec3 *nearest)
{
    call c = enter_to_read(world);
    vec3 p;
    if (take_point(&c, point, "point", &p) && take_radius(&c, &radius) && GIVEN(&c, nearest) &&
        check_number(c.error, "range", range, 0, 4 * CROWD_WORLD_EXTENT))
        *nearest = find_ground(c.world, &p, radius, range) ? p : (vec3){CROWD_NOWHERE, 0, 0};
    return leave(&c);
}

static vec3 roll_ground(const world *w, const area *a, float radius, uint64_t seed)
{
    enum { TRIES = 64 };
    const geometry *g = w->space->geometry;
    dice d = dice_for(w->seed, seed, 0, DICE_SCATTER);
    vec3 p;
    for (int i = 0; i < TRIES && (a ? space_roll_free(w->space, a, 0, &d, &p)
                                    : space_roll_anywhere(w, 0, &d, &p));
         i++)
        if (!g ||
            walls_clearance(&g->walls, spot_at(w->space->surface, p), radius, radius) >= radius)
            return p;
    return (vec3){CROWD_NOWHERE, 0, 0};
}

crowd_status crowd_random_ground(crowd_world *world, crowd_area_id area, float radius,
                                 uint64_t seed, crowd_vec3 *point)
{
    call c = enter_to_read(world);
    if (GIVEN(&c, point) && take_radius(&c, &radius) && (!area || area_or_fail(c.world, area)))
        *point = roll_ground(c.world, areas_find(&c.world->areas, area), radius, seed);
    return leave(&c);
}

static bool cast_ray(const world *w, vec3 from, vec2 to, float radius, vec3 *end)
{
    const geometry *g = w->space->geometry;
    spot start = spot_at(w->space->surface, from);
    float share = !g ? 1
                  : walls_is_free(&g->walls, start)
                      ? walls_free_share(&g->walls, start, to, 2 * radius)
                      : 0;
    float short_by =
        share < 1 ? INSET_RADIUS / max_f(distance_between(start.point, to), INSET_RADIUS) : 0;
    vec2 p = share < 1
                 ? add_scaled(start.point, subtract(to, start.point), max_f(share - short_by, 0))
                 : to;
    *end = at_height(
        p, surface_height(w->space->surface, surface_follow(w->space->surface, start, p), from.z));
    return share < 1;
}

crowd_status crowd_cast_ray(crowd_world *world, const crowd_vec3 *from, const crowd_vec3 *to,
                            float radius, crowd_vec3 *end, uint32_t *is_stopped)
{
    call c = enter_to_read(world);
    vec3 start, aim_at;
    if (take_point(&c, from, "from", &start) && take_point(&c, to, "to", &aim_at) &&
        take_radius(&c, &radius) && GIVEN(&c, end) && GIVEN(&c, is_stopped))
        *is_stopped = cast_ray(c.world, start, flat(aim_at), radius, end);
    return leave(&c);
}

crowd_status crowd_get_route(crowd_world *world, crowd_agent_id agent, crowd_vec3 *points,
                             uint32_t capacity, uint32_t *count)
{
    call c = enter_to_read(world);
    uint32_t slot = GIVEN(&c, count) && (!capacity || GIVEN(&c, points))
                        ? slot_or_fail(c.world, agent)
                        : NO_SLOT;
    if (slot != NO_SLOT)
        *count = route_ahead(c.world, slot, points, capacity);
    return leave(&c);
}
