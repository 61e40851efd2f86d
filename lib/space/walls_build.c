/* From a floor plan to walls, corners and gaps. */
#include "space/walls.h"

#define SEAM 0.004F            /* outlines this close are taken to touch */
#define NARROWEST_PASSAGE 0.3F /* a slit below this does not cramp the way round a corner */

enum { MAX_GAPS = 10 * MAX_WALLS, COMPARISONS_PER_CUT = 8 };

typedef struct builder {
    walls *walls;
    arena *scratch;
    error *error;
    uint32_t wall_room, corner_room;
    const world *world;
    uint64_t comparisons;
} builder;

static bool afford(builder *b, uint64_t comparisons, vec2 where)
{
    b->comparisons += comparisons;
    return b->comparisons <= MAX_COMPARISONS ||
           fail(b->error, CROWD_ERROR_FULL,
                "the map is too detailed: its walls lie so thick, as at (%.0f, %.0f), that they "
                "make more than %d close pairs; merge those that overlap, and simplify outlines",
                b->world->origin_x + where.x, b->world->origin_y + where.y, MAX_COMPARISONS);
}

static bool add_wall(builder *b, wall item)
{
    walls *all = b->walls;
    if (all->count >= (item.is_gap ? MAX_GAPS : MAX_WALLS))
        return fail(b->error, CROWD_ERROR_FULL,
                    "the map is too detailed: the limits are %d walls and %d narrow places; "
                    "simplify its outlines",
                    MAX_WALLS, MAX_GAPS);
    all->items = arena_grow(b->scratch, all->items, all->count, &b->wall_room, sizeof item);
    if (all->items) {
        item.is_there = true;
        all->items[all->count++] = item;
    }
    return all->items != NULL;
}

static bool add_corner_if_jutting(builder *b, vec2 before, vec2 point, vec2 after, uint32_t door)
{
    walls *all = b->walls;
    if (side_of(before, point, after) >= 0)
        return true;
    all->corners =
        arena_grow(b->scratch, all->corners, all->corner_count, &b->corner_room, sizeof(corner));
    if (all->corners)
        all->corners[all->corner_count++] =
            (corner){point,
                     {unit_or(subtract(before, point), (vec2){1, 0}),
                      unit_or(subtract(after, point), (vec2){1, 0})},
                     AMPLE_ROOM,
                     door};
    return all->corners != NULL;
}

static bool add_obstacle(builder *b, uint32_t place)
{
    const area *a = b->walls->obstacle_areas[place];
    const crowd_obstacle_def *def = &b->walls->plan.obstacles[place].def;
    const vec2 *points = a->outline.points;
    uint32_t door = def->is_door ? place + 1 : 0;
    for (uint32_t i = 0; i < a->outline.point_count; i++) {
        uint32_t j = a->next[i];
        /* Backwards, since here the inside is the solid part. */
        if (!add_wall(b, (wall){points[j], points[i], .doors = {door}, .is_low = def->is_low}) ||
            !add_corner_if_jutting(b, points[a->next[j]], points[j], points[i], door))
            return false;
    }
    return true;
}

static footprint edge_footprint(const void *context, uint32_t edge)
{
    const area *a = context;
    return (footprint){a->outline.points[edge], a->outline.points[a->next[edge]], false};
}

/* The next share of the edge after `after` at which another crosses or touches it, or 1. */
static float next_cut(const area *a, const cells *edges, footprint edge, float after)
{
    vec2 along = subtract(edge.to, edge.from);
    float cut = 1, least_step = SEAM / length_of(along);
    uint32_t item;
    for (item_walk walk = items_along(edges, edge.from, edge.to); next_item(&walk, &item);) {
        footprint other = edge_footprint(a, item);
        float share = crossing_share(edge.from, edge.to, other.from, other.to);
        if (share > after + least_step && share < 1 - least_step)
            cut = min_f(cut, share);
        share = dot(subtract(other.from, edge.from), along) / dot(along, along);
        if (share > after + least_step && share < 1 - least_step &&
            distance_between(other.from, add_scaled(edge.from, along, share)) < SEAM)
            cut = min_f(cut, share);
    }
    return cut;
}

/* Where walkable polygons touch or overlap, only the outer parts of their edges are walls. */
static bool add_outer_parts(builder *b, const cells *edges, footprint edge)
{
    const area *a = b->walls->walkable;
    vec2 along = subtract(edge.to, edge.from), start = edge.from;
    vec2 inwards = left_of(unit_or(along, (vec2){1, 0}));
    uint64_t others = count_items(items_along(edges, edge.from, edge.to));
    float share = 0;
    while (share < 1) {
        if (!afford(b, COMPARISONS_PER_CUT * others, start))
            return false;
        share = next_cut(a, edges, edge, share);
        vec2 end = share < 1 ? add_scaled(edge.from, along, share) : edge.to;
        vec2 middle = scale(add(start, end), 0.5F);
        if (!area_holds(a, add_scaled(middle, inwards, -SEAM)) &&
            !add_wall(b, (wall){.from = start, .to = end}))
            return false;
        start = end;
    }
    return true;
}

static footprint wall_footprint(const void *context, uint32_t item)
{
    const wall *w = &((const walls *)context)->items[item];
    return (footprint){w->from, w->to, false};
}

static bool index_walls(walls *all, cells *c, arena *memory)
{
    return cells_build(c, memory, wall_footprint, all, all->count, 16384 + 8 * all->real_count, 1);
}

/* Cutting has lost the order of the walls, so each looks for those that start where it ends. */
static bool join_walkable_walls(builder *b)
{
    walls *all = b->walls;
    cells index;
    if (!index_walls(all, &index, b->scratch))
        return false;
    for (const wall *w = all->items; w < all->items + all->count; w++) {
        uint32_t item, last_joined = NOT_FOUND;
        item_walk walk = items_in(&index, box_round(w->to, SEAM));
        if (!afford(b, count_items(walk), w->to))
            return false;
        while (next_item(&walk, &item)) {
            const wall *next = &all->items[item];
            if (next == w || item == last_joined || distance_between(next->from, w->to) > 2 * SEAM)
                continue;
            last_joined = item;
            if (!add_corner_if_jutting(b, w->from, w->to, next->to, 0))
                return false;
        }
    }
    return true;
}

static bool add_walkable(builder *b)
{
    const area *a = b->walls->walkable;
    uint32_t count = a->outline.point_count;
    cells edges;
    if (!cells_build(&edges, b->scratch, edge_footprint, a, count, count, 1))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        footprint edge = edge_footprint(a, i);
        if (a->part_count > 1 ? !add_outer_parts(b, &edges, edge)
                              : !add_wall(b, (wall){.from = edge.from, .to = edge.to}))
            return false;
    }
    return join_walkable_walls(b);
}

static bool has_gap_to(const walls *all, uint32_t first_gap, vec2 point, uint32_t door)
{
    for (uint32_t i = first_gap; i < all->count; i++)
        if (all->items[i].doors[1] == door && distance_between(all->items[i].to, point) < SEAM)
            return true;
    return false;
}

static item_walk walls_round(const walls *all, const corner *c)
{
    return items_in(&all->real_cells, box_round(c->point, AMPLE_ROOM));
}

static bool add_gaps(builder *b, corner *c)
{
    walls *all = b->walls;
    uint32_t first_gap = all->count, item;
    for (item_walk walk = walls_round(all, c); next_item(&walk, &item);) {
        wall facing = all->items[item];
        vec2 nearest = nearest_on_segment(c->point, facing.from, facing.to);
        vec2 across = subtract(nearest, c->point);
        float width = length_of(across), slack = 0.02F * width;
        /* Leaning towards one of the corner's own walls, it would not be the narrowest line. */
        if (width < 1e-5F || dot(across, c->sides[0]) > slack || dot(across, c->sides[1]) > slack ||
            side_of(facing.from, facing.to, c->point) < 0)
            continue;
        if (width >= NARROWEST_PASSAGE)
            c->room = min_f(c->room, width);
        if (width >= WIDEST_GAP)
            continue;
        if (!afford(b, all->count - first_gap, c->point))
            return false;
        if (has_gap_to(all, first_gap, nearest, facing.doors[0]))
            continue;
        if (!add_wall(b, (wall){c->point, nearest, width, {c->door, facing.doors[0]}, true, true}))
            return false;
    }
    return true;
}

static footprint obstacle_footprint(const void *context, uint32_t place)
{
    box bounds = ((const walls *)context)->obstacle_areas[place]->bounds;
    return (footprint){bounds.low, bounds.high, true};
}

bool walls_build(walls *all, world *w, floor_plan plan, arena *memory, arena *scratch)
{
    uint32_t count = plan.obstacle_count;
    *all = (walls){.plan = plan, .walkable = areas_find(&w->areas, plan.walkable)};
    all->plan.obstacles = arena_copy(memory, plan.obstacles, count, sizeof(obstacle));
    all->obstacle_areas = ARENA_NEW(memory, const area *, count);
    builder b = {all, scratch, error_of(w), .world = w};
    if (failed(b.error) || (all->walkable && !add_walkable(&b)))
        return false;
    for (uint32_t place = 0; place < count; place++) {
        all->obstacle_areas[place] = areas_find(&w->areas, plan.obstacles[place].def.area);
        if (!add_obstacle(&b, place))
            return false;
    }
    all->real_count = all->count;
    if (!cells_build(&all->obstacle_cells, memory, obstacle_footprint, all, count, count, 1) ||
        !index_walls(all, &all->real_cells, memory))
        return false;
    for (uint32_t i = 0; i < all->corner_count; i++)
        if (!afford(&b, count_items(walls_round(all, &all->corners[i])), all->corners[i].point))
            return false;
    for (uint32_t i = 0; i < all->corner_count; i++)
        if (!add_gaps(&b, &all->corners[i]))
            return false;
    all->items = arena_copy(memory, all->items, all->count, sizeof(wall));
    all->corners = arena_copy(memory, all->corners, all->corner_count, sizeof(corner));
    if (failed(b.error))
        return false;
    for (wall *item = all->items; item < all->items + all->count; item++)
        item->is_there = !item->doors[0] && !item->doors[1];
    return index_walls(all, &all->all_cells, memory);
}

void walls_apply_doors(walls *all)
{
    for (wall *item = all->items; item < all->items + all->count; item++) {
        item->is_there = true;
        for (int i = 0; i < 2; i++)
            item->is_there &=
                !item->doors[i] || !all->plan.obstacles[item->doors[i] - 1].def.is_open;
    }
}
