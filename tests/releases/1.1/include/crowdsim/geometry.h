/* Areas, and the built-in walls made from them. Calls that add or remove geometry allocate. */
#ifndef CROWDSIM_GEOMETRY_H
#define CROWDSIM_GEOMETRY_H

#include "base.h"

/* One closed outline; its last point need not repeat the first. A polygon is a ring followed by its
 * holes, and an area is any number of polygons, which may overlap. */
typedef struct crowd_ring {
    uint32_t point_count;
    uint32_t is_hole;
} crowd_ring;

/* Give exactly one of: points, text, a radius. */
typedef struct crowd_area_def {
    uint32_t size;        /* set by crowd_area_def_default */
    uint32_t point_count; /* in all rings together */
    uint32_t ring_count;  /* 0: the points are a single ring */
    float radius;         /* m; a circle round `centre` */
    crowd_vec2 centre;    /* m */
    double longitude;     /* degrees; where the map's (0, 0) lies, for GeoJSON text. By default, */
    double latitude;      /* CROWD_NOWHERE: the middle of the first GeoJSON that the world reads */
    const crowd_vec2 *points; /* m from the world's origin */
    const crowd_ring *rings;
    const char *text; /* WKT in the map's own metres, or GeoJSON in degrees */
    void *reserved_pointer;
    float z; /* m; it lies on the surface nearest this height. Default CROWD_ON_GROUND, with which
                an obstacle stands on every storey, and an exit on the one nearest 0 */
    uint32_t reserved;
} crowd_area_def;

CROWD_API void crowd_area_def_init(crowd_area_def *def, uint32_t size);

static inline crowd_area_def crowd_area_def_default(void)
{
    crowd_area_def def;
    crowd_area_def_init(&def, sizeof def);
    return def;
}

/* An area does nothing until something uses it: the ground, an obstacle, an exit, a zone. */
CROWD_API crowd_status crowd_add_area(crowd_world *world, const crowd_area_def *def,
                                      crowd_area_id *id);

/* Where a place on the globe lies in a world whose map has a longitude and latitude. */
CROWD_API crowd_status crowd_from_lonlat(crowd_world *world, double longitude, double latitude,
                                         crowd_vec2 *position);

/* Fails while anything uses it. */
CROWD_API crowd_status crowd_remove_area(crowd_world *world, crowd_area_id id);

/* Sets the points and rings of `def` to the area's own, for drawing. They are valid until it is
 * removed, or until crowd_restore. A circle comes back as a polygon. */
CROWD_API crowd_status crowd_get_area(crowd_world *world, crowd_area_id id, crowd_area_def *def);

/* Picks `count` random places to spawn bodies of this radius at: in the area, on free ground, and
 * clear of each other and of every agent by as much as the room allows. CROWD_AUTO is a
 * walker's radius. Allocates. */
CROWD_API crowd_status crowd_scatter(crowd_world *world, crowd_area_id area, float radius,
                                     uint32_t count, crowd_vec3 *positions);

/* Bounds the ground with walls; 0 makes it open again. Either takes the place of any floors or
 * mesh. Anyone outside is moved in. */
CROWD_API crowd_status crowd_set_walkable(crowd_world *world, crowd_area_id area);
CROWD_API crowd_status crowd_get_walkable(crowd_world *world, crowd_area_id *area);

typedef struct crowd_obstacle_def {
    uint32_t size; /* set by crowd_obstacle_def_default */
    crowd_area_id area;
    uint32_t is_low;  /* 1: stops walking, but neither sight nor weapons */
    uint32_t is_door; /* 1: crowd_set_door can open and close it, quickly and without allocating */
    uint32_t is_open; /* 1: a door that stops nothing for now */
    uint32_t ground; /* if not 0, it is no solid but a patch of this kind; see CROWD_NAMES_GROUND */
} crowd_obstacle_def;

CROWD_API void crowd_obstacle_def_init(crowd_obstacle_def *def, uint32_t size);

static inline crowd_obstacle_def crowd_obstacle_def_default(void)
{
    crowd_obstacle_def def;
    crowd_obstacle_def_init(&def, sizeof def);
    return def;
}

/* Anyone it lands on is moved to the nearest free ground. A few cost the same on a map of any size;
 * many are quicker all at once. The array's stride is defs[0].size. `ids` may be NULL. */
CROWD_API crowd_status crowd_add_obstacles(crowd_world *world, const crowd_obstacle_def *defs,
                                           uint32_t count, crowd_obstacle_id *ids);
CROWD_API crowd_status crowd_remove_obstacle(crowd_world *world, crowd_obstacle_id id);
CROWD_API crowd_status crowd_set_door(crowd_world *world, crowd_obstacle_id id, uint32_t is_open);

CROWD_API crowd_status crowd_list_obstacles(crowd_world *world, crowd_obstacle_id *ids,
                                            uint32_t capacity, uint32_t *count);
CROWD_API crowd_status crowd_get_obstacle(crowd_world *world, crowd_obstacle_id id,
                                          crowd_obstacle_def *def);

#endif
