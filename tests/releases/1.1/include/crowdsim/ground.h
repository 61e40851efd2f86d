/* Ground with height: storeys, stairs, a baked mesh, and links for what is not walked. Without any,
 * the ground is one plane, and everyone keeps the height that they were given.
 *
 * A point means the surface above or below it that is nearest to its own height. */
#ifndef CROWDSIM_GROUND_H
#define CROWDSIM_GROUND_H

#include "world.h"

/* Kinds of ground. The model's "ground" gives each a cost, and may add more; see
 * CROWD_NAMES_GROUND. */
enum {
    CROWD_GROUND_PLAIN = 0,
    CROWD_GROUND_STAIR = 1,
    CROWD_GROUND_RAMP = 2,
    CROWD_GROUND_ESCALATOR = 3,
    CROWD_GROUND_LADDER = 4,
    CROWD_GROUND_JUMP = 5,
    CROWD_GROUND_LIFT = 6,
    CROWD_GROUND_TURNSTILE = 7
};

/* The records of a crowd_ground_def never grow. Set their `reserved` to 0. */
typedef struct crowd_floor {
    crowd_area_id area; /* those at one height are one floor */
    float z;            /* m */
    uint32_t is_low;    /* 1: its edges are railings, which stop neither sight nor weapons */
    uint32_t reserved;
} crowd_floor;

/* It makes its own opening in each floor that it comes within 2 m of. */
typedef struct crowd_stair {
    crowd_vec3 from, to; /* m; the middles of its ends, each on a floor's edge or within it */
    float width;         /* m */
    uint32_t kind;       /* CROWD_GROUND_*: stair, ramp, or escalator, which runs towards `to` */
    uint32_t reserved[2];
} crowd_stair;

/* People queue at one end, and are carried straight to the other. */
typedef struct crowd_ground_link {
    crowd_vec3 from, to; /* m; each on free ground */
    uint32_t kind;       /* CROWD_GROUND_*, or one of the model's */
    float seconds;       /* that it takes; 0 is the model's for its kind */
    uint32_t capacity;   /* people on it at once; 0 is the model's for its kind */
    uint32_t is_one_way;
    uint32_t reserved[2];
} crowd_ground_link;

/* Give floors, with any stairs, or else triangles. Links go with either, or with flat ground. */
typedef struct crowd_ground_def {
    uint32_t size; /* set by crowd_ground_def_default */
    uint32_t floor_count, stair_count, link_count, vertex_count, triangle_count;
    float inset; /* m by which the triangles' outer edges already allow for a body */
    uint32_t reserved;
    const crowd_floor *floors;
    const crowd_stair *stairs;
    const crowd_ground_link *links;
    const crowd_vec3 *vertices; /* m */
    const uint32_t *triangles;  /* three vertices for each, in either order */
    void *reserved_pointer;
} crowd_ground_def;

CROWD_API void crowd_ground_def_init(crowd_ground_def *def, uint32_t size);

static inline crowd_ground_def crowd_ground_def_default(void)
{
    crowd_ground_def def;
    crowd_ground_def_init(&def, sizeof def);
    return def;
}

/* Copies the def, in place of the last. Floors or triangles also take the place of the walkable
 * area. Obstacles stay, and everyone is put on the nearest ground. Allocates. */
CROWD_API crowd_status crowd_set_ground(crowd_world *world, const crowd_ground_def *def);

/* The arrays are valid until the ground is next set, or until crowd_restore. */
CROWD_API crowd_status crowd_get_ground(crowd_world *world, crowd_ground_def *def);

/* For tools: reads a Wavefront OBJ file as a scenario's "navmesh" does, and gives each triangle as
 * x, y and z three times, with z up. The def has the allocator and the error. */
typedef void crowd_triangle_fn(void *user, const double *corners);
CROWD_API crowd_status crowd_read_obj(const char *path, uint32_t is_y_up,
                                      const crowd_world_def *world_def, crowd_triangle_fn *take,
                                      void *user);

/* The next four ask the built-in ground, for a body of this radius; CROWD_AUTO is a walker's. None
 * allocates, or changes how the world goes on. */

/* The corners of the shortest way, ending with `to`. `count` receives how many there are, or 0 if
 * there is no way, and as many as fit are given. */
CROWD_API crowd_status crowd_find_path(crowd_world *world, const crowd_vec3 *from,
                                       const crowd_vec3 *to, float radius, crowd_vec3 *points,
                                       uint32_t capacity, uint32_t *count);

/* The nearest free ground. `nearest->x` is CROWD_NOWHERE if none is within `range` m. */
CROWD_API crowd_status crowd_nearest_ground(crowd_world *world, const crowd_vec3 *point,
                                            float radius, float range, crowd_vec3 *nearest);

/* A free point of the area, or with 0 of all the ground; the same for the same `seed`. `point->x`
 * is CROWD_NOWHERE if none turns up. */
CROWD_API crowd_status crowd_random_ground(crowd_world *world, crowd_area_id area, float radius,
                                           uint64_t seed, crowd_vec3 *point);

/* Goes straight along the ground towards `to`, and gives where it ends and whether a wall or a
 * narrow place cut it short. */
CROWD_API crowd_status crowd_cast_ray(crowd_world *world, const crowd_vec3 *from,
                                      const crowd_vec3 *to, float radius, crowd_vec3 *end,
                                      uint32_t *is_stopped);

/* The points that the agent will walk through next, at most CROWD_PATH_POINTS; none at rest. */
CROWD_API crowd_status crowd_get_route(crowd_world *world, crowd_agent_id agent, crowd_vec3 *points,
                                       uint32_t capacity, uint32_t *count);

#endif
