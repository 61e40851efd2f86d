/* Itineraries, sources, flow caps, queues and counters, as the world keeps them. */
#ifndef WORLD_FLOW_H
#define WORLD_FLOW_H

#include "base/maths.h"
#include "world/passings.h"

#include <crowdsim/counts.h>
#include <crowdsim/flow.h>

#define WAYPOINT_LEEWAY 100.0F /* m from one in a solid, within which free ground stands for it */
#define AT_EXIT 1.0F /* m from an exit within which a cap, or someone who leaves, is at it */
#define DEFAULT_QUEUE_SPACING 0.3F /* m */
#define DEFAULT_SIGN_RANGE 15.0F   /* m */

enum {
    MAX_WAYPOINTS = 1000000,
    MAX_EXIT_OPTIONS = 64,
    MAX_SOURCE_AGENTS = 65536,
    MAX_SCHEDULE = 1440,
    MAX_QUEUES = 10000,
    MAX_QUEUE_POINTS = 256,
    MAX_SIGNS = 10000,
    MAX_COUNTERS = 4096,
    MAX_COUNT_NAME = sizeof((crowd_count){0}.name) - 1,
    QUEUE_BANDS = 32
};

/* All but the area is counted afresh in each tick. */
typedef struct exit_option {
    crowd_area_id area;
    float z;
    float flow;                 /* people per second */
    int32_t queue[QUEUE_BANDS]; /* of those bound for it, by distance */
} exit_option;

typedef struct itinerary {
    const vec3 *waypoints;
    exit_option *exits;
    uint32_t waypoint_count, exit_count;
    uint32_t is_loop;
    float reach;
} itinerary;

typedef struct source {
    crowd_area_id area;
    float rate;
    uint32_t first_tick;
    uint32_t count; /* 0 is no end */
    uint64_t spawned;
    uint32_t agent_count;
    crowd_agent_def *agents;
    const float *schedule;
    double *running_sums; /* of the factors before each, and of them all */
    uint32_t schedule_count;
    float period;
    float around;       /* m; if not 0, `count` are kept so near the viewers */
    bool is_filling;    /* for the first time, in this tick */
    double owed;        /* in this tick */
    size_t room_each;   /* the most that one of its agents takes in the heap of parts */
    float least_radius; /* among its agents */
    bool has_storeys;   /* they are not all at one height */
} source;

/* The most that it may yet have to make room for. */
static inline double source_to_come(const source *s, double without_end)
{
    return !s->count ? without_end : fmax(s->count - (s->around > 0 ? 0 : (double)s->spawned), 0);
}

typedef struct flow_cap {
    crowd_flow_cap_def def;
    float allowance; /* people who may cross now */
} flow_cap;

typedef struct counter {
    passings forward, backward; /* of an area, entries, and the ticks for which anyone was in it */
    crowd_area_id area;
    vec3 from, to;
    uint32_t present, most;
    const char *name;
} counter;

#endif
