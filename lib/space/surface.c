/* Questions about the shape of the ground. All are safe to ask from many threads. */
#include "space/surface.h"

#define HAIR 0.05F       /* m off the ground that rounding and welding may leave a point */
#define NEAR_MISS 0.3F   /* m off it at which a point that someone gave is still meant for it */
#define OFF_PENALTY 0.5F /* m of height that being just off the ground counts as */

enum { MOST_LEGS = 1000 };

static vec2 slope_of(const facet *f)
{
    const vec3 *c = f->corners;
    vec2 b = subtract(flat(c[1]), flat(c[0])), d = subtract(flat(c[2]), flat(c[0]));
    float rise_b = c[1].z - c[0].z, rise_d = c[2].z - c[0].z;
    return scale((vec2){rise_b * d.y - rise_d * b.y, rise_d * b.x - rise_b * d.x},
                 1 / (float)side_of(flat(c[0]), flat(c[1]), flat(c[2])));
}

/* From the facet; 0 within it. Also moves `p` onto it. */
static float distance_from(const facet *f, vec2 *p, float slack)
{
    float least = INFINITY;
    vec2 nearest = *p;
    for (int i = 0; i < 3; i++) {
        vec2 from = flat(f->corners[i]), to = flat(f->corners[(i + 1) % 3]);
        double side = side_of(from, to, *p);
        if (side >= 0)
            continue;
        if (side * side > (double)(slack * slack * distance_squared(from, to)))
            return INFINITY;
        vec2 foot = nearest_on_segment(*p, from, to);
        if (distance_between(*p, foot) < least) {
            least = max_f(distance_between(*p, foot), 1e-9F);
            nearest = foot;
        }
    }
    *p = nearest;
    return least < INFINITY ? least : 0;
}

static float height_on(const facet *f, vec2 slope, vec2 p)
{
    const vec3 *c = f->corners;
    return clamp_f(c[0].z + dot(slope, subtract(p, flat(c[0]))),
                   min_f(min_f(c[0].z, c[1].z), c[2].z), max_f(max_f(c[0].z, c[1].z), c[2].z));
}

bool facet_height(const facet *f, vec2 p, float *z)
{
    if (distance_from(f, &p, 0) > 0)
        return false;
    *z = height_on(f, slope_of(f), p);
    return true;
}

static bool is_near_floor(const area *floor, vec2 p)
{
    static const vec2 steps[] = {{HAIR, 0}, {-HAIR, 0}, {0, HAIR}, {0, -HAIR}};
    for (uint32_t i = 0; i < COUNT_OF(steps); i++)
        if (area_holds(floor, add(p, steps[i])))
            return true;
    return false;
}

static uint32_t place_of_sheet(const footing *found, uint32_t count, uint32_t sheet_number)
{
    uint32_t place = 0;
    while (place < count && found[place].sheet != sheet_number)
        place++;
    return place;
}

static uint32_t list_facets(const surface *s, vec2 p, float slack, footing *found)
{
    float distances[MAX_STACKED];
    uint32_t count = 0, item;
    for (item_walk walk = items_in(&s->cells, box_round(p, slack)); next_item(&walk, &item);) {
        if (item < s->floor_count)
            continue;
        const facet *f = &s->facets[item - s->floor_count];
        vec2 on = p;
        float distance = distance_from(f, &on, slack);
        uint32_t place = distance <= slack ? place_of_sheet(found, count, f->sheet) : MAX_STACKED;
        if (place == MAX_STACKED || (place < count && distances[place] <= distance))
            continue;
        vec2 slope = slope_of(f);
        found[place] = (footing){height_on(f, slope, on), f->sheet, slope, distance > 0};
        distances[place] = distance;
        count += place == count;
    }
    return count;
}

/* A stair takes the place of a floor where there is no room to stand between the two. */
static bool is_in_stairwell(const footing *stairs, uint32_t count, float z)
{
    for (uint32_t i = 0; i < count; i++)
        if (!stairs[i].is_near && fabsf(stairs[i].z - z) < STOREY_HEIGHT)
            return true;
    return false;
}

static bool has_no_headroom(const footing *floors, uint32_t count, float z)
{
    for (uint32_t i = 0; i < count; i++)
        if (!floors[i].is_near && floors[i].z > z && floors[i].z - z < STOREY_HEIGHT)
            return true;
    return false;
}

uint32_t surface_list(const surface *s, vec2 p, float slack, footing found[MAX_STACKED])
{
    uint32_t facets = s->facet_count ? list_facets(s, p, slack, found) : 0, count = facets, item;
    for (item_walk walk = items_in(&s->cells, box_round(p, slack));
         s->floor_count && count < MAX_STACKED && next_item(&walk, &item);) {
        if (item >= s->floor_count || place_of_sheet(found, count, item) < count)
            continue;
        const sheet *floor = &s->sheets[item];
        bool is_on = area_holds(floor->floor, p);
        if ((is_on || (slack > 0 && is_near_floor(floor->floor, p))) &&
            !is_in_stairwell(found, facets, floor->z))
            found[count++] = (footing){floor->z, item, {0, 0}, !is_on};
    }
    /* Those that go keep their places until all have been looked at. */
    uint32_t kept = facets;
    uint64_t covered = 0;
    for (uint32_t i = facets; i < count; i++)
        covered |= (uint64_t)has_no_headroom(found + facets, count - facets, found[i].z) << i;
    for (uint32_t i = facets; i < count; i++)
        if (!(covered >> i & 1))
            found[kept++] = found[i];
    count = kept;
    return count;
}

bool surface_find(const surface *s, vec3 p, float slack, footing *found)
{
    footing all[MAX_STACKED];
    uint32_t count = surface_list(s, flat(p), slack, all);
    float least = INFINITY, z = level_with(p, 0).z;
    for (const footing *f = all; f < all + count; f++) {
        float off = fabsf(f->z - z) + (f->is_near ? OFF_PENALTY : 0);
        if (off < least) {
            least = off;
            *found = *f;
        }
    }
    return least < INFINITY;
}

spot surface_locate(const surface *s, vec3 p)
{
    footing found = {0};
    return (spot){flat(p), surface_find(s, p, HAIR, &found) ? found.sheet : NO_SHEET, 0};
}

vec3 surface_drape(const surface *s, vec3 p)
{
    footing found = {0};
    return has_relief(s) && surface_find(s, p, NEAR_MISS, &found) ? at_height(flat(p), found.z) : p;
}

float surface_height(const surface *s, spot at, float otherwise)
{
    if (!has_relief(s) || at.sheet == NO_SHEET)
        return otherwise;
    if (at.sheet < s->floor_count)
        return s->sheets[at.sheet].z;
    footing found[MAX_STACKED];
    uint32_t count = list_facets(s, at.point, NEAR_MISS, found);
    uint32_t place = place_of_sheet(found, count, at.sheet);
    return place < count ? found[place].z : otherwise;
}

uint32_t surface_sheet_for(const surface *s, vec2 p, float z)
{
    uint32_t low = 0, high = s->floor_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (fabsf(s->sheets[middle].z - z) < WELD)
            return middle;
        if (s->sheets[middle].z < z)
            low = middle + 1;
        else
            high = middle;
    }
    /* Between two tiers of a stand, it does not drop to the ground far below. */
    float nearest = INFINITY;
    for (uint32_t i = low ? low - 1 : 0; i < min_u(low + 1, s->floor_count); i++)
        nearest = min_f(nearest, fabsf(s->sheets[i].z - z));
    footing found = {0};
    return surface_find(s, at_height(p, z), HAIR, &found) &&
                   !(found.sheet < s->floor_count && fabsf(found.z - z) > nearest + STOREY_HEIGHT)
               ? found.sheet
               : NO_SHEET;
}

static bool floor_hides(const surface *s, uint32_t number, vec3 from, vec3 to)
{
    const sheet *floor = &s->sheets[number];
    if ((from.z < floor->z) == (to.z < floor->z))
        return false;
    vec2 p = add_scaled(flat(from), subtract(flat(to), flat(from)),
                        (floor->z - from.z) / (to.z - from.z));
    footing stairs[MAX_STACKED];
    return area_holds(floor->floor, p) &&
           !is_in_stairwell(stairs, list_facets(s, p, 0, stairs), floor->z);
}

static bool facet_hides(const facet *f, vec3 from, vec3 to)
{
    vec2 slope = slope_of(f), root = flat(f->corners[0]);
    float first = from.z - f->corners[0].z - dot(slope, subtract(flat(from), root));
    float last = to.z - f->corners[0].z - dot(slope, subtract(flat(to), root));
    if ((first < 0) == (last < 0))
        return false;
    vec2 p = add_scaled(flat(from), subtract(flat(to), flat(from)), first / (first - last));
    return distance_from(f, &p, WELD) <= WELD;
}

bool surface_hides(const surface *s, vec3 from, vec3 to)
{
    uint32_t item;
    for (item_walk walk = items_along(&s->cells, flat(from), flat(to)); next_item(&walk, &item);)
        if (item < s->floor_count ? floor_hides(s, item, from, to)
                                  : facet_hides(&s->facets[item - s->floor_count], from, to))
            return true;
    return false;
}

/* The share at which the line leaves by this seam, or 2. Its start may be a hair beyond already. */
static float share_at_seam(const leg *l, const edge *seam, vec2 start)
{
    vec2 a = flat(seam->from), b = flat(seam->to);
    double before = side_of(a, b, l->from), after = side_of(a, b, l->to);
    if (after >= 0)
        return 2;
    if (side_of(a, b, start) <= 0 && distance_to_segment(start, a, b) < HAIR)
        return l->start;
    if (before < 0 || (side_of(l->from, l->to, a) > 0) == (side_of(l->from, l->to, b) > 0))
        return 2;
    float share = (float)(before / (before - after));
    return share < l->start - l->slack ? 2 : max_f(share, l->start);
}

void leg_find_end(const surface *s, leg *l)
{
    l->slack = WELD / max_f(distance_between(l->from, l->to), WELD);
    vec2 start = point_on_leg(l, l->start);
    uint32_t item;
    /* Round in circles at a knot of seams, the line is on no ground that can be named. */
    l->sheet = l->number < MOST_LEGS ? l->sheet : NO_SHEET;
    for (item_walk walk = items_along(&s->seam_cells, start, l->to); next_item(&walk, &item);) {
        const edge *seam = &s->seams[item];
        float share = seam->sheet == l->sheet ? share_at_seam(l, seam, start) : 2;
        if (share < l->stop) {
            l->stop = share;
            l->beyond = seam->beyond;
            cells_stop_at(&walk.rows, point_on_leg(l, share).y);
        }
    }
}
