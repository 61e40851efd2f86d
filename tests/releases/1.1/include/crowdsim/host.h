/* Letting the host's own geometry answer what can be seen, hit and walked.
 *
 * Each callback is optional; the built-in geometry answers in place of one left NULL. It gets a
 * batch of queries, on the thread that called crowd_step, and sets `answer` in each. To answer
 * later, leave it as CROWD_ANSWER_LATER, keep a copy of the query, and pass that, filled in, to the
 * matching crowd_answer_* between steps. A callback must not call the world. */
#ifndef CROWDSIM_HOST_H
#define CROWDSIM_HOST_H

#include "base.h"

enum {
    CROWD_ANSWER_LATER = 0,
    CROWD_ANSWER_YES = 1,
    CROWD_ANSWER_NO = 2,
    CROWD_ANSWER_SKIP = 3 /* no answer is coming, so do not wait for one; nonsense counts as this */
};

/* Is the line clear? A person's end is at their feet, so add eye height as you see fit. A weapon's
 * is its own position. */
typedef struct crowd_line_query {
    uint64_t ticket;
    crowd_agent_id agent; /* who looks from `from`; in a hit test, who stands at `to` */
    crowd_agent_id other; /* who is looked at, or 0 */
    crowd_nlw_id nlw;     /* the weapon looked at; in a hit test, the one at `from`; or 0 */
    crowd_vec3 from, to;  /* m */
    uint32_t answer;
    uint32_t reserved;
} crowd_line_query;

#define CROWD_PATH_POINTS 8

/* YES with the corners after `from`, ending with `to`, or NO if there is no way. Of a longer path
 * give the first CROWD_PATH_POINTS, and the rest is asked for on the way. A shorter one that ends
 * elsewhere than `to` means "this is as near as one can get". A leg that is too steep to walk
 * is climbed as a ladder. */
typedef struct crowd_path_query {
    uint64_t ticket;
    crowd_agent_id agent;
    crowd_vec3 from, to; /* m */
    float radius;        /* m, of the body */
    uint32_t answer;
    uint32_t point_count;
    uint32_t reserved;
    crowd_vec3 points[CROWD_PATH_POINTS];
} crowd_path_query;

#define CROWD_WALL_SEGMENTS 8

/* YES with the walls within `range` of `position`, the nearest if there are too many. */
typedef struct crowd_wall_query {
    uint64_t ticket;
    crowd_agent_id agent;
    crowd_vec3 position; /* m */
    float range;         /* m */
    uint32_t answer;
    uint32_t segment_count;
    crowd_segment segments[CROWD_WALL_SEGMENTS];
} crowd_wall_query;

/* YES with `position.z` moved to the surface that is nearest to it. This one cannot wait. */
typedef struct crowd_ground_query {
    crowd_agent_id agent;
    crowd_vec3 position; /* m */
    uint32_t answer;
    uint32_t reserved[2];
} crowd_ground_query;

typedef void crowd_line_fn(void *user, crowd_line_query *queries, uint32_t count);
typedef void crowd_path_fn(void *user, crowd_path_query *queries, uint32_t count);
typedef void crowd_wall_fn(void *user, crowd_wall_query *queries, uint32_t count);
typedef void crowd_ground_fn(void *user, crowd_ground_query *queries, uint32_t count);

typedef struct crowd_host_def {
    uint32_t size;              /* set by crowd_host_def_default */
    uint32_t visibility_budget; /* most queries in a tick; default 1,024 */
    uint32_t hit_budget;        /* default 256 */
    uint32_t path_budget;       /* default 32 */
    uint32_t wall_budget;       /* default 1,024 */
    float line_timeout;         /* s to wait for a sight line or hit test; default 0.2 */
    float path_timeout;         /* s to wait for a path or walls; default 2 */
    float sight_sharing; /* m; sight lines whose ends lie in the same squares of this size share one
                            query; default 0.25, which no wall between two bodies can fool; 0 for
                            never */
    float sight_memory;  /* s for which a shared answer is reused; default 0, that tick only */
    uint32_t walls_are_inset; /* 1: the walls already allow for the body, as the edges of a
                                 navigation mesh do, so they bound the agent's centre */
    crowd_line_fn *visibility;
    crowd_line_fn *hit_test; /* asked about those inside a weapon's shape */
    crowd_path_fn *find_path;
    crowd_wall_fn *find_walls; /* so that avoidance pushes nobody off the host's ground */
    void *user;
    void *reserved_pointer;
    crowd_ground_fn *find_ground; /* without it, people climb evenly between a path's points */
    void *reserved_callback;
    uint32_t ground_budget; /* default 4,096; in a larger crowd people take turns */
    uint32_t reserved;
} crowd_host_def;

CROWD_API void crowd_host_def_init(crowd_host_def *def, uint32_t size);

static inline crowd_host_def crowd_host_def_default(void)
{
    crowd_host_def def;
    crowd_host_def_init(&def, sizeof def);
    return def;
}

/* Replaces the callbacks; NULL removes them all. Open queries are asked again. Allocates. */
CROWD_API crowd_status crowd_set_host(crowd_world *world, const crowd_host_def *def);

/* Late answers. Those that come after the timeout, or twice, are ignored. */
CROWD_API crowd_status crowd_answer_lines(crowd_world *world, const crowd_line_query *queries,
                                          uint32_t count);
CROWD_API crowd_status crowd_answer_paths(crowd_world *world, const crowd_path_query *queries,
                                          uint32_t count);
CROWD_API crowd_status crowd_answer_walls(crowd_world *world, const crowd_wall_query *queries,
                                          uint32_t count);

/* Tells the world that the host's geometry has changed, so that paths and walls are asked again. */
CROWD_API crowd_status crowd_host_geometry_changed(crowd_world *world);

#endif
