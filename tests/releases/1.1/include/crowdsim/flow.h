/* Leading people through a place: waypoints and a choice of exits, sources, caps on flow, queues
 * and signs. An agent's exit is its sink. Each crowd_add_* here allocates. */
#ifndef CROWDSIM_FLOW_H
#define CROWDSIM_FLOW_H

#include "agents.h"

/* Any number of agents can share an itinerary, through their `itinerary` field. */
typedef struct crowd_itinerary_def {
    uint32_t size; /* set by crowd_itinerary_def_default */
    uint32_t waypoint_count;
    uint32_t exit_count; /* at most 64 */
    uint32_t is_loop;    /* 1: after the last waypoint, start again */
    float reach;         /* m from a waypoint that count as passing it; default 1 */
    uint32_t reserved;
    const crowd_vec3 *waypoints; /* m; passed in order, before the agent's goal or exit */
    const crowd_area_id *exits;  /* the agent's `exit` is kept at the quickest, queues included */
} crowd_itinerary_def;

CROWD_API void crowd_itinerary_def_init(crowd_itinerary_def *def, uint32_t size);

static inline crowd_itinerary_def crowd_itinerary_def_default(void)
{
    crowd_itinerary_def def;
    crowd_itinerary_def_init(&def, sizeof def);
    return def;
}

CROWD_API crowd_status crowd_add_itinerary(crowd_world *world, const crowd_itinerary_def *def,
                                           crowd_itinerary_id *id);

/* Fails while an agent or a source uses it. */
CROWD_API crowd_status crowd_remove_itinerary(crowd_world *world, crowd_itinerary_id id);

/* Spawns agents during the step, each with a CROWD_EVENT_SPAWNED. While its area or the world is
 * full it waits, and later catches up. */
typedef struct crowd_source_def {
    uint32_t size;           /* set by crowd_source_def_default */
    crowd_area_id area;      /* where they appear */
    float rate;              /* people per second; default 1 */
    float delay;             /* s until the first */
    uint32_t count;          /* in all; default 0, no end */
    uint32_t agent_count;    /* entries at `agents`; default 1 */
    uint32_t schedule_count; /* entries at `schedule`, at most 1,440; default 0, a steady rate */
    float period;            /* s after which the schedule starts again; default 86,400, a day */
    const float *schedule;   /* factors on the rate, for equal parts of the period from time 0 */
    /* Used in turn; of a position only z counts. The stride is agents[0].size. */
    const crowd_agent_def *agents;
    void *reserved_pointer;
    /* m at which the viewers stop drawing people; default 0. Given one, `count` of the agents'
     * crowd are kept about so near a viewer: they appear out of sight, and are retired far off. */
    float around;
    uint32_t reserved;
} crowd_source_def;

CROWD_API void crowd_source_def_init(crowd_source_def *def, uint32_t size);

static inline crowd_source_def crowd_source_def_default(void)
{
    crowd_source_def def;
    crowd_source_def_init(&def, sizeof def);
    return def;
}

/* `id` may be NULL. It holds until crowd_remove_source, even when the source has run dry. */
CROWD_API crowd_status crowd_add_source(crowd_world *world, const crowd_source_def *def,
                                        crowd_source_id *id);
CROWD_API crowd_status crowd_remove_source(crowd_world *world, crowd_source_id id);

/* A line, drawn from wall to wall across a door, that only so many may cross. */
typedef struct crowd_flow_cap_def {
    uint32_t size;       /* set by crowd_flow_cap_def_default */
    float flow;          /* people per second, both ways together; default 1 */
    crowd_vec3 from, to; /* m */
} crowd_flow_cap_def;

CROWD_API void crowd_flow_cap_def_init(crowd_flow_cap_def *def, uint32_t size);

static inline crowd_flow_cap_def crowd_flow_cap_def_default(void)
{
    crowd_flow_cap_def def;
    crowd_flow_cap_def_init(&def, sizeof def);
    return def;
}

/* `id` may be NULL. */
CROWD_API crowd_status crowd_add_flow_cap(crowd_world *world, const crowd_flow_cap_def *def,
                                          crowd_flow_cap_id *id);
CROWD_API crowd_status crowd_remove_flow_cap(crowd_world *world, crowd_flow_cap_id id);

/* Where people stand in file and take their turn: those whose next waypoint, exit or link lies
 * within `reach` of its head. The hasty and the frightened do not. */
typedef struct crowd_queue_def {
    uint32_t size;            /* set by crowd_queue_def_default */
    uint32_t point_count;     /* from 2 to 256 */
    crowd_vec2 seconds;       /* least and most that each spends at the head; default 0 */
    float spacing;            /* m between two who wait, from body to body; default 0.3 */
    float reach;              /* m; default 1 */
    const crowd_vec3 *points; /* m; the head first. The file runs on straight past the last */
    void *reserved_pointer;
} crowd_queue_def;

CROWD_API void crowd_queue_def_init(crowd_queue_def *def, uint32_t size);

static inline crowd_queue_def crowd_queue_def_default(void)
{
    crowd_queue_def def;
    crowd_queue_def_init(&def, sizeof def);
    return def;
}

/* `id` may be NULL. */
CROWD_API crowd_status crowd_add_queue(crowd_world *world, const crowd_queue_def *def,
                                       crowd_queue_id *id);
CROWD_API crowd_status crowd_remove_queue(crowd_world *world, crowd_queue_id id);

/* Tells a stranger who sees it of an exit of their itinerary. */
typedef struct crowd_sign_def {
    uint32_t size; /* set by crowd_sign_def_default */
    crowd_area_id exit;
    crowd_vec3 position; /* m, on the ground below it */
    float range;         /* m from which it can be read; default 15 */
} crowd_sign_def;

CROWD_API void crowd_sign_def_init(crowd_sign_def *def, uint32_t size);

static inline crowd_sign_def crowd_sign_def_default(void)
{
    crowd_sign_def def;
    crowd_sign_def_init(&def, sizeof def);
    return def;
}

/* `id` may be NULL. */
CROWD_API crowd_status crowd_add_sign(crowd_world *world, const crowd_sign_def *def,
                                      crowd_sign_id *id);
CROWD_API crowd_status crowd_remove_sign(crowd_world *world, crowd_sign_id id);

#endif
