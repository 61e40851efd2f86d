#include "api/call.h"
#include "io/shapes.h"
#include "sim/script.h"

void crowd_area_def_init(crowd_area_def *def, uint32_t size)
{
    crowd_area_def defaults = {
        .longitude = CROWD_NOWHERE, .latitude = CROWD_NOWHERE, .z = CROWD_ON_GROUND};
    give_def(def, size, &defaults, sizeof defaults);
}

void crowd_obstacle_def_init(crowd_obstacle_def *def, uint32_t size)
{
    give_def(def, size, &(crowd_obstacle_def){0}, sizeof *def);
}

static crowd_area_id add_from_text(world *w, const crowd_area_def *def)
{
    globe_place globe = w->globe;
    if (def->longitude != CROWD_NOWHERE || def->latitude != CROWD_NOWHERE) {
        globe = (globe_place){def->longitude, def->latitude};
        if (!is_on_globe(globe))
            return fail(error_of(w), CROWD_ERROR_ARGUMENT,
                        "longitude %g, latitude %g is no place on the globe", globe.longitude,
                        globe.latitude);
    }
    arena scratch = new_arena(w);
    shape s = {.memory = &scratch, .error = error_of(w)};
    crowd_area_id id = shape_read_text(&s, def->text, NULL, &globe) ? shape_to_area(w, &s) : 0;
    arena_release(&scratch);
    if (id)
        w->globe = globe;
    return id;
}

static crowd_area_id add_area(world *w, const crowd_area_def *def)
{
    allocator *from = &w->handle->allocator;
    if ((def->points != NULL) + (def->text != NULL) + (def->radius != 0) != 1)
        return fail(error_of(w), CROWD_ERROR_ARGUMENT,
                    "an area needs exactly one of points, text and a radius");
    if (!check_point(error_of(w), "the area's z", level_with((vec3){0, 0, def->z}, 0)))
        return 0;
    if (def->text)
        return add_from_text(w, def);
    if (!def->points)
        return areas_add(w, area_from_circle(from, def->centre, def->radius));
    if (def->ring_count && !def->rings)
        return fail(error_of(w), CROWD_ERROR_ARGUMENT, "ring_count is %u, but rings is NULL",
                    def->ring_count);
    crowd_ring only = {def->point_count, false};
    outline rings = {def->points, def->ring_count ? def->rings : &only, def->point_count,
                     max_u(def->ring_count, 1)};
    return areas_add(w, area_from_outline(from, rings));
}

crowd_status crowd_add_area(crowd_world *world, const crowd_area_def *def, crowd_area_id *id)
{
    call c = enter(world);
    crowd_area_def ours = crowd_area_def_default();
    crowd_area_id added = GIVEN(&c, id) && TAKE_DEF(c.error, crowd_area_def, &ours, def)
                              ? add_area(c.world, &ours)
                              : 0;
    if (added) {
        areas_set_height(&c.world->areas, added, ours.z);
        *id = added;
    }
    return leave(&c);
}

static void place_on_map(const world *w, globe_place place, vec2 *position)
{
    error *e = error_of(w);
    map_point metres;
    if (!is_known(w->globe)) {
        error_set(e, CROWD_ERROR_ARGUMENT,
                  "this world's map is nowhere on the globe; give its scenario a \"geo_origin\", "
                  "or add an area from GeoJSON first");
    } else if (globe_project(w->globe, place, &metres, e)) {
        vec3 p = point_on_map(w, metres.x, metres.y, 0);
        if (check_point(e, "that place", p))
            *position = flat(p);
    }
}

crowd_status crowd_from_lonlat(crowd_world *world, double longitude, double latitude,
                               crowd_vec2 *position)
{
    call c = enter_to_read(world);
    if (GIVEN(&c, position))
        place_on_map(c.world, (globe_place){longitude, latitude}, position);
    return leave(&c);
}

const char *user_of_area(const world *w, crowd_area_id id)
{
    floor_plan plan = space_plan(w->space);
    for (uint32_t i = 0; i < plan.obstacle_count; i++)
        if (plan.obstacles[i].def.area == id)
            return "an obstacle";
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        if (w->agents.exit[slot] == id || w->agents.roam[slot] == id)
            return "an agent's exit or place to roam";
    for (uint32_t i = 0; plan.surface && i < plan.surface->given.floor_count; i++)
        if (plan.surface->given.floors[i].area == id)
            return "a floor";
    if (script_needs_area(w, id))
        return "needed by the timeline";
    return plan.walkable == id ? "the walkable ground" : flow_user_of(w, id, 0);
}

static const area *find_area(const call *c, crowd_area_id id)
{
    return c->world ? area_or_fail(c->world, id) : NULL;
}

crowd_status crowd_remove_area(crowd_world *world, crowd_area_id id)
{
    call c = enter(world);
    if (find_area(&c, id)) {
        const char *user = user_of_area(c.world, id);
        if (user)
            error_set(c.error, CROWD_ERROR_ARGUMENT, "area %u is still %s", id, user);
        else
            areas_remove(&c.world->areas, id);
    }
    return leave(&c);
}

crowd_status crowd_get_area(crowd_world *world, crowd_area_id id, crowd_area_def *def)
{
    call c = enter_to_read(world);
    const area *a = find_area(&c, id);
    if (a) {
        crowd_area_def ours = {.point_count = a->outline.point_count,
                               .ring_count = a->outline.ring_count,
                               .longitude = c.world->globe.longitude,
                               .latitude = c.world->globe.latitude,
                               .points = a->outline.points,
                               .rings = a->outline.rings,
                               .z = a->z};
        GIVE_STRUCT(&c, crowd_area_def, def, &ours);
    }
    return leave(&c);
}

crowd_status crowd_scatter(crowd_world *world, crowd_area_id area, float radius, uint32_t count,
                           crowd_vec3 *positions)
{
    call c = enter(world);
    const struct area *a = find_area(&c, area);
    if (a && count && GIVEN(&c, positions))
        scatter(c.world, NULL, a,
                radius == CROWD_AUTO ? c.world->roles[CROWD_ROLE_WALKER].radius : radius, count, 0,
                positions);
    return leave(&c);
}

crowd_status crowd_set_walkable(crowd_world *world, crowd_area_id area)
{
    call c = enter(world);
    if (c.world)
        terrain_set_walkable(c.world, area);
    return leave(&c);
}

crowd_status crowd_get_walkable(crowd_world *world, crowd_area_id *area)
{
    call c = enter_to_read(world);
    if (GIVEN(&c, area))
        *area = space_plan(c.world->space).walkable;
    return leave(&c);
}

static void add_obstacles(world *w, const crowd_obstacle_def *theirs, uint32_t count,
                          crowd_obstacle_id *ids)
{
    error *e = error_of(w);
    arena scratch = new_arena(w);
    crowd_obstacle_def *ours = ARENA_NEW(&scratch, crowd_obstacle_def, count);
    for (size_t i = 0; i < count && !failed(e); i++)
        TAKE_DEF(e, crowd_obstacle_def, &ours[i], (const char *)theirs + i * theirs->size);
    if (!failed(e))
        terrain_add(w, ours, count, ids);
    arena_release(&scratch);
}

crowd_status crowd_add_obstacles(crowd_world *world, const crowd_obstacle_def *defs, uint32_t count,
                                 crowd_obstacle_id *ids)
{
    call c = enter(world);
    if (count && GIVEN(&c, defs))
        add_obstacles(c.world, defs, count, ids);
    return leave(&c);
}

static obstacle *find_obstacle(const call *c, crowd_obstacle_id id)
{
    obstacle *found = c->world ? geometry_find_obstacle(c->world->space->geometry, id) : NULL;
    if (c->world && !found)
        error_set(c->error, CROWD_ERROR_STALE_ID,
                  "there is no obstacle %u: it has been removed, or never was", id);
    return found;
}

crowd_status crowd_remove_obstacle(crowd_world *world, crowd_obstacle_id id)
{
    call c = enter(world);
    const obstacle *gone = find_obstacle(&c, id);
    if (gone)
        terrain_remove(c.world, gone);
    return leave(&c);
}

crowd_status crowd_set_door(crowd_world *world, crowd_obstacle_id id, uint32_t is_open)
{
    call c = enter(world);
    obstacle *door = find_obstacle(&c, id);
    if (door && door->def.is_door)
        terrain_set_door(c.world, door, is_open != 0);
    else if (door)
        error_set(c.error, CROWD_ERROR_ARGUMENT,
                  "obstacle %u is not a door; add it with is_door set", id);
    return leave(&c);
}

static void list_obstacles(const world *w, listing *out)
{
    floor_plan plan = space_plan(w->space);
    for (uint32_t i = 0; i < plan.obstacle_count; i++)
        LIST(out, plan.obstacles[i].id);
}

crowd_status crowd_list_obstacles(crowd_world *world, crowd_obstacle_id *ids, uint32_t capacity,
                                  uint32_t *count)
{
    return LIST_IDS(world, list_obstacles, ids, capacity, count);
}

crowd_status crowd_get_obstacle(crowd_world *world, crowd_obstacle_id id, crowd_obstacle_def *def)
{
    call c = enter_to_read(world);
    const obstacle *found = find_obstacle(&c, id);
    if (found)
        GIVE_STRUCT(&c, crowd_obstacle_def, def, &found->def);
    return leave(&c);
}
