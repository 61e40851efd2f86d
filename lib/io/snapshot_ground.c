/* What a snapshot holds of the areas and the ground. The walls and routes are built anew. */
#include "io/snapshot_stream.h"

static const saved_member saved_obstacle[] = {
    SAVED(obstacle, 1, id),
    SAVED(obstacle, 2, def),
    {0},
};

static void pass_exit(stream *s, world *w, const area *a)
{
    const char *name = pass_text(s, a->name);
    if (has_read(s))
        name_area(w, a->id, name);
    uint32_t used = 0;
    for (uint32_t i = 0; i < a->part_count; i++)
        used = a->parts[i].leavers.count ? i + 1 : used;
    PASS(s, used);
    if (used > a->part_count)
        malformed(s);
    for (uint32_t i = 0; i < used && !failed(s->error); i++)
        PASS(s, a->parts[i].leavers);
}

static void pass_area(stream *s, world *w, uint32_t number)
{
    area_place *place = &w->areas.places[number];
    outline shape = place->area ? place->area->outline : (outline){0};
    arena *kept = s->memory, scratch = new_arena(w);
    s->memory = &scratch;
    PASS(s, place->generation);
    shape.points = pass_points(s, shape.points, &shape.point_count, sizeof *shape.points, 1);
    shape.rings = pass_array(s, shape.rings, &shape.ring_count, sizeof *shape.rings);
    if (has_read(s) && shape.point_count)
        place->area = area_from_outline(&w->handle->allocator, shape);
    if (place->area) {
        place->area->id = area_id_at(&w->areas, number);
        if (s->format >= 2) {
            PASS(s, place->area->z);
            pass_exit(s, w, place->area);
        }
        if (!is_in_world(level_with((vec3){0, 0, place->area->z}, 0)))
            malformed(s);
    }
    arena_release(&scratch);
    s->memory = kept;
}

static void pass_surface(stream *s, world *w)
{
    crowd_ground_def def =
        w->space->surface ? w->space->surface->given : (crowd_ground_def){.size = sizeof def};
    arena *kept = s->memory, scratch = new_arena(w);
    s->memory = &scratch;
    def.floors = pass_array(s, def.floors, &def.floor_count, sizeof *def.floors);
    def.stairs = pass_points(s, def.stairs, &def.stair_count, sizeof *def.stairs,
                             POINT_AT(crowd_stair, from) | POINT_AT(crowd_stair, to));
    def.links = pass_points(s, def.links, &def.link_count, sizeof *def.links,
                            POINT_AT(crowd_ground_link, from) | POINT_AT(crowd_ground_link, to));
    def.vertices = pass_points(s, def.vertices, &def.vertex_count, sizeof *def.vertices, 1);
    def.triangles = pass_array(s, def.triangles, &def.triangle_count, 3 * sizeof *def.triangles);
    PASS(s, def.inset);
    if (has_read(s) && (def.floor_count || def.link_count || def.triangle_count))
        w->space->surface = surface_build(w, &def);
    arena_release(&scratch);
    s->memory = kept;
}

static bool is_sound_plan(const world *w, floor_plan plan)
{
    box most = box_round((vec2){0, 0}, 2 * CROWD_WORLD_EXTENT);
    for (uint32_t i = 0; i < plan.obstacle_count; i++)
        if (plan.obstacles[i].id <= (i ? plan.obstacles[i - 1].id : 0) ||
            plan.obstacles[i].id > w->space->last_obstacle_id)
            return false;
    return box_holds(most, plan.scale.bounds.low) && box_holds(most, plan.scale.bounds.high) &&
           plan.scale.link_range <= 8 * CROWD_WORLD_EXTENT &&
           w->space->last_obstacle_id < ZONE_DOORS / 2 &&
           !(plan.walkable && has_relief(plan.surface));
}

void pass_geometry(stream *s, world *w)
{
    uint32_t count = w->areas.count;
    PASS(s, count);
    if (!s->out && count <= MAX_AREAS && has_left(s, count, 1)) {
        w->areas.places = ARENA_NEW(s->memory, area_place, count);
        w->areas.count = w->areas.room = w->areas.places ? count : 0;
    }
    if (count != w->areas.count)
        malformed(s);
    for (uint32_t i = 0; i < count && !failed(s->error); i++)
        pass_area(s, w, i);

    if (s->format >= 2)
        pass_surface(s, w);
    floor_plan plan = space_plan(w->space);
    if (s->format >= 2)
        PASS(s, plan.scale);
    if (plan.scale.size)
        shift_points(s, &plan.scale.bounds, POINTS_MATTER | POINTS_EVERY(2, 2));
    PASS(s, w->space->last_obstacle_id);
    PASS(s, plan.walkable);
    PASS(s, plan.obstacle_count);
    if (!s->out && has_left(s, plan.obstacle_count, sizeof(uint32_t)))
        plan.obstacles = ARENA_NEW(s->memory, obstacle, plan.obstacle_count);
    if (!failed(s->error))
        pass_rows(s, ROWS(plan.obstacles, plan.obstacle_count, saved_obstacle));
    for (uint32_t i = 0; has_read(s) && i < plan.obstacle_count; i++) {
        plan.obstacles[i].def.size = sizeof(crowd_obstacle_def);
        check_obstacle(w, &plan.obstacles[i].def);
    }
    if (has_read(s) && !is_sound_plan(w, plan))
        malformed(s);
    if (has_read(s) && (!plan.walkable || area_or_fail(w, plan.walkable)))
        terrain_replace(w, plan);
}
