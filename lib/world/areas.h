/* Regions of the ground: exits, places to roam or spawn in, and the makings of walls. */
#ifndef WORLD_AREAS_H
#define WORLD_AREAS_H

#include "base/memory.h"
#include "base/random.h"
#include "world/passings.h"

#include <crowdsim/geometry.h>

#define EXIT_INSET 0.3F /* m into an area to aim, so as to be sure of getting in */

enum { CIRCLE_POINTS = 32, MAX_AREA_POINTS = 1000000, MAX_AREAS = (1 << 20) - 1 };

typedef struct outline {
    const vec2 *points;
    const crowd_ring *rings;
    uint32_t point_count, ring_count;
} outline;

/* A polygon's box, for drawing random points. */
typedef struct area_part {
    box bounds;
    float running_size; /* of this box and all before it */
    uint32_t first_edge;
    passings leavers; /* by it, as an exit */
} area_part;

typedef struct area {
    arena memory;
    crowd_area_id id;
    outline outline; /* the inside is to the left of every edge */
    uint32_t *next;  /* the point that follows each in its ring */
    box bounds;
    float size;       /* m2; overlaps count twice */
    vec2 middle;      /* a point well inside */
    float z;          /* or CROWD_ON_GROUND */
    const char *name; /* or NULL */
    area_part *parts;
    uint32_t part_count;

    /* Edges by horizontal band, so that a point is tested against a few. */
    uint32_t *band_starts, *band_edges;
    uint32_t band_count;
    float bands_per_metre;
} area;

typedef struct area_place {
    area *area;
    uint32_t generation;
} area_place;

typedef struct areas {
    area_place *places;
    uint32_t count, room;
    uint32_t first_free; /* no place before this one is */
} areas;

/* These check their input, and give NULL with the allocator's error set. If one ring is to blame,
 * `faulty_ring` is its first point in `shape`, and otherwise NULL. */
area *area_from_rings(allocator *from, outline shape, const vec2 **faulty_ring);
area *area_from_outline(allocator *from, outline shape);
area *area_from_circle(allocator *from, vec2 centre, float radius);

static inline uint32_t area_band_of(const area *a, float y)
{
    return min_u((uint32_t)((y - a->bounds.low.y) * a->bands_per_metre), a->band_count - 1);
}

bool area_holds(const area *a, vec2 p);
bool area_meets(const area *a, box b);

/* `p` if it is inside; otherwise the nearest point of the edge, and up to `inset` further in. */
vec2 area_nearest(const area *a, vec2 p, float inset);

vec2 area_nearest_in_part(const area *a, uint32_t part, vec2 p, float inset);

/* The same by one edge, if that or its end is nearer than the outline on either side. Each polygon
 * has such an edge, and one with bays may have several. */
bool area_approach_by(const area *a, uint32_t edge, vec2 p, float inset, vec2 *point);

/* Uniform over the area; false in the rare case that no try lands inside. */
bool area_roll(const area *a, dice *d, vec2 *p);

struct world;

/* Takes the area over, and destroys it on failure. NULL passes through as 0. */
crowd_area_id areas_add(struct world *w, area *a);
void areas_remove(areas *all, crowd_area_id id);

/* For an area whose id nobody has been given: the next one added gets the same. */
void areas_take_back(areas *all, crowd_area_id id);

/* An id is a place plus 1 in its low 20 bits, and that place's generation above them. */
static inline uint32_t area_place_of(crowd_area_id id)
{
    return (id & MAX_AREAS) - 1;
}

static inline crowd_area_id area_id_at(const areas *all, uint32_t place)
{
    return all->places[place].generation << 20 | (place + 1);
}

static inline const area *areas_find(const areas *all, crowd_area_id id)
{
    const area *a = area_place_of(id) < all->count ? all->places[area_place_of(id)].area : NULL;
    return a && a->id == id ? a : NULL;
}

/* Only for one that nothing uses yet. */
static inline void areas_set_height(areas *all, crowd_area_id id, float z)
{
    all->places[area_place_of(id)].area->z = z;
}

#endif
