/* Questions about an area, and the world's list of them. */
#include "world/world.h"

enum { ROLL_TRIES = 1024, AREA_GENERATIONS = 1 << 12 };

/* How many polygons hold a point within the bounds, of those whose edges are from `first` to `end`.
 */
static inline int winding_at(const area *a, vec2 p, uint32_t first, uint32_t end)
{
    uint32_t band = area_band_of(a, p.y);
    int winding = 0;
    for (uint32_t i = a->band_starts[band]; i < a->band_starts[band + 1]; i++) {
        uint32_t edge = a->band_edges[i];
        if (edge < first || edge >= end)
            continue;
        winding += winding_of(a->outline.points[edge], a->outline.points[a->next[edge]], p);
    }
    return winding;
}

static uint32_t end_of_part_with(const area *a, uint32_t edge)
{
    uint32_t low = 0, high = a->part_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (a->parts[middle].first_edge <= edge)
            low = middle + 1;
        else
            high = middle;
    }
    return low < a->part_count ? a->parts[low].first_edge : UINT32_MAX;
}

/* A hole that strays out of its polygon must not cut into another. */
static bool any_part_holds(const area *a, vec2 p)
{
    uint32_t band = area_band_of(a, p.y), part_end = 0;
    int winding = 0;
    for (uint32_t i = a->band_starts[band]; i < a->band_starts[band + 1]; i++) {
        uint32_t edge = a->band_edges[i];
        int turn = winding_of(a->outline.points[edge], a->outline.points[a->next[edge]], p);
        if (turn && edge >= part_end) {
            if (winding > 0)
                return true;
            part_end = end_of_part_with(a, edge);
            winding = 0;
        }
        winding += turn;
    }
    return winding > 0;
}

bool area_holds(const area *a, vec2 p)
{
    if (!box_holds(a->bounds, p))
        return false;
    return a->part_count > 1 && a->outline.ring_count > a->part_count
               ? any_part_holds(a, p)
               : winding_at(a, p, 0, UINT32_MAX) > 0;
}

static bool segment_meets(vec2 from, vec2 to, box b)
{
    const vec2 corners[] = {b.low, {b.high.x, b.low.y}, b.high, {b.low.x, b.high.y}};
    uint32_t on_left = 0;
    if (!boxes_meet(box_of(from, to), b))
        return false;
    for (uint32_t i = 0; i < COUNT_OF(corners); i++)
        on_left += side_of(from, to, corners[i]) > 0;
    return on_left % COUNT_OF(corners) != 0;
}

bool area_meets(const area *a, box b)
{
    if (!boxes_meet(a->bounds, b))
        return false;
    uint32_t end = a->band_starts[area_band_of(a, min_f(b.high.y, a->bounds.high.y)) + 1];
    for (uint32_t i = a->band_starts[area_band_of(a, max_f(b.low.y, a->bounds.low.y))]; i < end;
         i++) {
        uint32_t edge = a->band_edges[i];
        if (segment_meets(a->outline.points[edge], a->outline.points[a->next[edge]], b))
            return true;
    }
    return area_holds(a, b.low);
}

/* Up to `inset` within the area, from the point of this edge that is nearest. */
static vec2 way_in_by(const area *a, uint32_t edge, vec2 p, float inset)
{
    vec2 from = a->outline.points[edge], to = a->outline.points[a->next[edge]];
    /* Keeping off the edge's ends leaves room to step in beside a corner. */
    vec2 along = unit_or(subtract(to, from), (vec2){1, 0});
    float trim = min_f(inset, distance_between(from, to) / 2);
    vec2 nearest =
        nearest_on_segment(p, add_scaled(from, along, trim), add_scaled(to, along, -trim));
    for (int halvings = 0; halvings < 8; halvings++) {
        vec2 within = add_scaled(nearest, left_of(along), inset / (float)(1 << halvings));
        if (area_holds(a, within))
            return within;
    }
    return a->middle;
}

static uint32_t nearest_edge(const area *a, vec2 p, uint32_t first, uint32_t end)
{
    float least = INFINITY;
    uint32_t nearest = first;
    for (uint32_t i = first; i < end; i++) {
        vec2 from = a->outline.points[i], to = a->outline.points[a->next[i]];
        float squared = distance_squared(p, nearest_on_segment(p, from, to));
        nearest = squared < least ? i : nearest;
        least = min_f(least, squared);
    }
    return nearest;
}

vec2 area_nearest(const area *a, vec2 p, float inset)
{
    return area_holds(a, p) ? p
                            : way_in_by(a, nearest_edge(a, p, 0, a->outline.point_count), p, inset);
}

vec2 area_nearest_in_part(const area *a, uint32_t part, vec2 p, float inset)
{
    uint32_t end =
        part + 1 < a->part_count ? a->parts[part + 1].first_edge : a->outline.point_count;
    return way_in_by(a, nearest_edge(a, p, a->parts[part].first_edge, end), p, inset);
}

bool area_approach_by(const area *a, uint32_t edge, vec2 p, float inset, vec2 *point)
{
    const vec2 *points = a->outline.points;
    vec2 from = points[edge], to = points[a->next[edge]], after = points[a->next[a->next[edge]]];
    vec2 along = subtract(to, from);
    bool is_nearest_around = dot(subtract(p, to), along) >= 0
                                 ? dot(subtract(p, to), subtract(after, to)) <= 0
                                 : dot(subtract(p, from), along) > 0 && side_of(from, to, p) < 0;
    if (is_nearest_around)
        *point = way_in_by(a, edge, p, inset);
    return is_nearest_around;
}

static const area_part *roll_part(const area *a, dice *d)
{
    float wanted = roll_share(d) * a->parts[a->part_count - 1].running_size;
    uint32_t low = 0, high = a->part_count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (a->parts[middle].running_size > wanted)
            high = middle;
        else
            low = middle + 1;
    }
    return &a->parts[low];
}

/* A point may lie in the boxes of several polygons, and must not be the likelier for it. */
static bool counts_for(const area *a, const area_part *part, vec2 p, dice *d)
{
    uint32_t end = part + 1 < a->parts + a->part_count ? part[1].first_edge : UINT32_MAX;
    if (winding_at(a, p, part->first_edge, end) <= 0)
        return false;
    int holders = a->part_count > 1 ? winding_at(a, p, 0, UINT32_MAX) : 1;
    return holders <= 1 || roll_below(d, (uint32_t)holders) == 0;
}

bool area_roll(const area *a, dice *d, vec2 *p)
{
    for (int i = 0; i < ROLL_TRIES; i++) {
        const area_part *part = roll_part(a, d);
        box bounds = part->bounds;
        p->x = roll_in(d, (range){bounds.low.x, bounds.high.x});
        p->y = roll_in(d, (range){bounds.low.y, bounds.high.y});
        if (box_holds(bounds, *p) && counts_for(a, part, *p, d))
            return true;
    }
    return false;
}

static bool is_usable(const area_place *place)
{
    return !place->area && place->generation < AREA_GENERATIONS;
}

crowd_area_id areas_add(world *w, area *a)
{
    areas *all = &w->areas;
    if (!a)
        return 0;
    while (all->first_free < all->count && !is_usable(&all->places[all->first_free]))
        all->first_free++;
    uint32_t place = all->first_free;
    if (place == MAX_AREAS)
        error_set(error_of(w), CROWD_ERROR_FULL, "a world holds at most %d areas", MAX_AREAS);
    area_place *places =
        place < MAX_AREAS ? arena_grow(&w->memory, all->places, place, &all->room, sizeof *places)
                          : NULL;
    if (!places) {
        arena_release(&a->memory);
        return 0;
    }
    all->places = places;
    all->count = max_u(all->count, place + 1);
    places[place].area = a;
    a->id = area_id_at(all, place);
    return a->id;
}

void areas_remove(areas *all, crowd_area_id id)
{
    area_place *place = &all->places[area_place_of(id)];
    arena_release(&place->area->memory);
    *place = (area_place){NULL, place->generation + 1};
    all->first_free = min_u(all->first_free, area_place_of(id));
}

void areas_take_back(areas *all, crowd_area_id id)
{
    areas_remove(all, id);
    area_place *place = &all->places[area_place_of(id)];
    if (--place->generation == 0)
        all->count -= place == &all->places[all->count - 1];
}
