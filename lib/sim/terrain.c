/* Changing the built-in geometry under a crowd. */
#include "sim/sim.h"

enum { MOST_IN_PLACE = 16 }; /* obstacles; for more at once, building anew is as quick */

const area *area_or_fail(const world *w, crowd_area_id id)
{
    const area *a = areas_find(&w->areas, id);
    if (!a)
        error_set(error_of(w), CROWD_ERROR_STALE_ID,
                  "there is no area %u: it has been removed, or never came from crowd_add_area",
                  id);
    return a;
}

bool check_free_ground(const world *w, vec3 p)
{
    const space *s = w->space;
    if (has_relief(s->surface) ? walls_nudge(&s->geometry->walls, &(vec3){p.x, p.y, p.z})
                               : space_is_free(s, p))
        return true;
    const area *walkable = s->geometry->walls.walkable;
    bool is_outside =
        walkable ? !area_holds(walkable, flat(p)) : spot_at(s->surface, p).sheet == NO_SHEET;
    return fail(error_of(w), CROWD_ERROR_ARGUMENT, "the position (%.9g, %.9g) is %s",
                round((w->origin_x + p.x) * 1000) / 1000, round((w->origin_y + p.y) * 1000) / 1000,
                is_outside ? "outside the walkable ground" : "inside an obstacle");
}

/* Where nothing has room for the body, a tight place is still better than a solid one. */
static bool find_refuge(const walls *all, vec3 *p, float radius, float reach)
{
    return walls_find_free(all, *p, radius, reach, p) ||
           walls_find_free(all, *p, radius / 8, reach, p);
}

/* Anyone with nowhere at all to go stays, and is reported when they next try to walk. To learn
 * that means trying every wall, so after it bodies of much the same size look only nearby. */
static void rescue_those_buried(world *w, box where)
{
    const float anywhere = 4 * CROWD_WORLD_EXTENT, nearby = 4; /* m */
    agents *a = &w->agents;
    float hopeless_radius = INFINITY;
    for (uint32_t slot = 0; w->space->geometry && slot < a->count; slot++) {
        vec3 p = a->position[slot];
        if (!box_holds(where, flat(p)) || a->moved_by[slot] == CROWD_MOVED_BY_HOST ||
            is_riding(w, slot) || space_is_free(w->space, p))
            continue;
        float radius = a->radius[slot], reach = radius > hopeless_radius ? nearby : anywhere;
        if (!find_refuge(&w->space->geometry->walls, &p, radius, reach)) {
            hopeless_radius = reach == anywhere ? radius / 2 : hopeless_radius;
            continue;
        }
        body_put(w, slot, p);
    }
}

void terrain_close_roads(world *w)
{
    const geometry *ground = w->space->zoned[0] ? w->space->zoned[0] : w->space->geometry;
    if (w->space->roads)
        roads_mark_closed(w->space->roads, ground ? &ground->walls : NULL,
                          w->motion->model.driving_side);
}

void terrain_note_change(world *w)
{
    terrain_close_roads(w);
    motion_ask_again(w, true);
}

static geometry *build_with_routes(world *w, floor_plan plan)
{
    return columns_allocate(&w->columns, FIELD_ROUTE) &&
                   columns_allocate(&w->columns, FIELD_CLEARANCE) &&
                   columns_allocate(&w->columns, FIELD_HINDRANCES) &&
                   columns_allocate(&w->columns, FIELD_WALLED) &&
                   (!plan.surface || !plan.surface->conveyor_count ||
                    (columns_allocate(&w->columns, FIELD_RIDE) &&
                     columns_allocate(&w->columns, FIELD_TICKET)))
               ? geometry_build(w, plan)
               : NULL;
}

/* NULL if no zone bars the way. */
static geometry *build_barred(world *w, floor_plan bare, crowd_zone_id left_out, bool enters_zones)
{
    arena scratch = new_arena(w);
    floor_plan plan = bare;
    plan.obstacle_count = 0;
    plan.obstacles =
        w->zones.count ? ARENA_NEW(&scratch, obstacle, (size_t)bare.obstacle_count + w->zones.count)
                       : NULL;
    for (uint32_t place = 0; plan.obstacles && place < w->zones.count; place++) {
        const zone *z = zone_at(w, place);
        if (zone_bars(z->def.kind, enters_zones) && z->id != left_out)
            plan.obstacles[plan.obstacle_count++] = (obstacle){ZONE_DOORS + z->id,
                                                               {.area = z->def.area,
                                                                .is_low = true,
                                                                .is_door = true,
                                                                .is_open = !z->def.is_active}};
    }
    for (uint32_t i = 0; plan.obstacles && i < bare.obstacle_count; i++)
        plan.obstacles[plan.obstacle_count++] = bare.obstacles[i];
    geometry *built = plan.obstacle_count > bare.obstacle_count ? build_with_routes(w, plan) : NULL;
    arena_release(&scratch);
    return built;
}

static void adopt_zoned(geometry **kept, geometry *const *built)
{
    for (int i = 0; i < 2; i++) {
        geometry_destroy(kept[i]);
        kept[i] = built ? built[i] : NULL;
    }
}

static bool build_zoned(world *w, floor_plan bare, crowd_zone_id left_out, geometry **built)
{
    built[0] = build_barred(w, bare, left_out, false);
    built[1] = built[0] ? build_barred(w, bare, left_out, true) : NULL;
    if (failed(error_of(w)))
        adopt_zoned(built, NULL);
    return !failed(error_of(w));
}

bool terrain_rezone(world *w, crowd_zone_id left_out)
{
    geometry *zoned[2];
    if (!build_zoned(w, space_plan(w->space), left_out, zoned))
        return false;
    adopt_zoned(w->space->zoned, zoned);
    terrain_note_change(w);
    return true;
}

bool terrain_replace(world *w, floor_plan plan)
{
    geometry *built = NULL, *zoned[2];
    if (plan.walkable || plan.obstacle_count || plan.surface) {
        built = build_with_routes(w, plan);
        if (!built)
            return false;
    }
    plan.scale = built ? built->walls.plan.scale : (map_scale){0};
    const roads *old = w->space->roads;
    roads *relaid = NULL;
    if (build_zoned(w, plan, 0, zoned) && old && plan.walkable != space_plan(w->space).walkable)
        relaid = roads_build(w, old->given, old->given_count, areas_find(&w->areas, plan.walkable));
    if (failed(error_of(w))) {
        geometry_destroy(built);
        adopt_zoned(zoned, NULL);
        return false;
    }
    geometry_destroy(w->space->geometry);
    adopt_zoned(w->space->zoned, zoned);
    if (w->space->surface != plan.surface)
        surface_destroy(w->space->surface);
    w->space->surface = plan.surface;
    w->space->geometry = built;
    if (relaid)
        adopt_roads(w, relaid);
    rescue_those_buried(w, box_round((vec2){0, 0}, CROWD_WORLD_EXTENT));
    terrain_note_change(w);
    return true;
}

bool check_obstacle(const world *w, const crowd_obstacle_def *def)
{
    error *e = error_of(w);
    if (def->is_open && !def->is_door)
        return fail(e, CROWD_ERROR_ARGUMENT, "only a door can be open");
    return area_or_fail(w, def->area) && check_number(e, "is_low", (float)def->is_low, 0, 1) &&
           check_number(e, "is_door", (float)def->is_door, 0, 1) &&
           check_number(e, "is_open", (float)def->is_open, 0, 1) &&
           check_choice(e, "ground", def->ground, names_of(&w->space->kind_names));
}

/* A change to the obstacles: one goes, or some come. */
typedef struct change {
    crowd_obstacle_id gone;
    const crowd_obstacle_def *defs;
    uint32_t count;
} change;

static obstacle added_by(const world *w, change c, uint32_t number)
{
    return (obstacle){w->space->last_obstacle_id + 1 + number, c.defs[number]};
}

static bool rebuild(world *w, floor_plan old, change c)
{
    arena scratch = new_arena(w);
    floor_plan plan = old;
    plan.obstacle_count = 0;
    plan.obstacles = ARENA_NEW(&scratch, obstacle, (size_t)old.obstacle_count + c.count);
    for (uint32_t i = 0; plan.obstacles && i < old.obstacle_count; i++)
        if (old.obstacles[i].id != c.gone)
            plan.obstacles[plan.obstacle_count++] = old.obstacles[i];
    for (uint32_t i = 0; plan.obstacles && i < c.count; i++)
        plan.obstacles[plan.obstacle_count++] = added_by(w, c, i);
    bool is_done = plan.obstacles && terrain_replace(w, plan);
    arena_release(&scratch);
    return is_done;
}

static bool change_in_place(geometry *g, const world *w, change c)
{
    const floor_plan *bare = &w->space->geometry->walls.plan;
    map_scale own = g->walls.plan.scale;
    /* Zones that did not fit the bare map's scale have one that no snapshot holds. */
    bool is_done = own.size == bare->scale.size && own.link_range == bare->scale.link_range &&
                   distance_squared(own.bounds.low, bare->scale.bounds.low) == 0 &&
                   distance_squared(own.bounds.high, bare->scale.bounds.high) == 0 &&
                   (!c.gone || geometry_set_gone(g, c.gone, true));
    for (uint32_t i = 0; is_done && i < c.count; i++)
        is_done = geometry_add(g, w, added_by(w, c, i));
    return is_done;
}

static bool make_change(world *w, change c)
{
    floor_plan plan = space_plan(w->space);
    geometry *const all[] = {w->space->geometry, w->space->zoned[0], w->space->zoned[1]};
    bool leaves_nothing = c.gone && plan.obstacle_count == 1 && !plan.walkable && !plan.surface;
    if (!all[0] || c.count > MOST_IN_PLACE || leaves_nothing)
        return rebuild(w, plan, c);
    uint32_t count = all[2] ? 3 : all[1] ? 2 : 1, before[3];
    bool is_done = true;
    for (uint32_t i = 0; i < count; i++) {
        before[i] = all[i]->walls.solid_count;
        is_done = is_done && change_in_place(all[i], w, c);
    }
    if (!is_done && rebuild(w, plan, c))
        return true;
    for (uint32_t i = 0; i < count; i++) {
        if (is_done)
            geometry_commit(all[i], before[i], c.gone);
        else if (c.gone)
            geometry_set_gone(all[i], c.gone, false);
        else
            geometry_take_back(all[i], before[i]);
    }
    for (uint32_t i = 0; is_done && i < c.count; i++)
        rescue_those_buried(w, areas_find(&w->areas, c.defs[i].area)->bounds);
    if (is_done)
        terrain_note_change(w);
    return is_done;
}

static bool check_obstacles(const world *w, const crowd_obstacle_def *defs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!check_obstacle(w, &defs[i]))
            return false;
    return true;
}

bool terrain_lay(world *w, crowd_area_id walkable, const crowd_obstacle_def *defs, uint32_t count)
{
    floor_plan plan = {walkable, .surface = w->space->surface};
    bool is_done = check_obstacles(w, defs, count) && rebuild(w, plan, (change){0, defs, count});
    w->space->last_obstacle_id += is_done ? count : 0;
    return is_done;
}

bool terrain_add(world *w, const crowd_obstacle_def *defs, uint32_t count, crowd_obstacle_id *ids)
{
    if (!check_obstacles(w, defs, count) || !make_change(w, (change){0, defs, count}))
        return false;
    for (uint32_t i = 0; ids && i < count; i++)
        ids[i] = w->space->last_obstacle_id + 1 + i;
    w->space->last_obstacle_id += count;
    return true;
}

bool terrain_remove(world *w, const obstacle *gone)
{
    return make_change(w, (change){.gone = gone->id});
}

/* Those on a conveyor of the old ground get off where they are. */
static bool change_ground(world *w, crowd_area_id walkable, surface *ground)
{
    floor_plan plan = space_plan(w->space);
    bool is_reshaped = ground != plan.surface;
    if (!terrain_replace(w, (floor_plan){walkable, plan.obstacle_count, plan.obstacles, ground}))
        return false;
    for (uint32_t slot = 0; is_reshaped && slot < w->agents.count; slot++)
        if (w->agents.moved_by[slot] == CROWD_MOVED_BY_LIBRARY)
            body_put(w, slot, w->agents.position[slot]);
    rescue_those_buried(w, box_round((vec2){0, 0}, is_reshaped ? CROWD_WORLD_EXTENT : 0));
    return true;
}

bool terrain_set_walkable(world *w, crowd_area_id walkable)
{
    return (!walkable || area_or_fail(w, walkable)) &&
           change_ground(w, walkable, has_relief(w->space->surface) ? NULL : w->space->surface);
}

bool terrain_set_ground(world *w, const crowd_ground_def *def)
{
    bool is_empty =
        !def->floor_count && !def->stair_count && !def->link_count && !def->triangle_count;
    surface *ground = is_empty ? NULL : surface_build(w, def);
    if ((is_empty || ground) &&
        change_ground(w, has_relief(ground) ? 0 : space_plan(w->space).walkable, ground))
        return true;
    surface_destroy(ground);
    return false;
}

void terrain_set_door(world *w, obstacle *door, bool is_open)
{
    if (door->def.is_open == is_open)
        return;
    geometry_set_door(w->space->geometry, door, is_open);
    geometry *const *zoned = w->space->zoned;
    for (int i = 0; i < 2 && zoned[i]; i++)
        geometry_set_door(zoned[i], geometry_find_obstacle(zoned[i], door->id), is_open);
    if (!is_open)
        rescue_those_buried(w, areas_find(&w->areas, door->def.area)->bounds);
    terrain_note_change(w);
}
