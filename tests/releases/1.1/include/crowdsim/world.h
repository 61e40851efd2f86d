/* Creating, stepping and inspecting a world. */
#ifndef CROWDSIM_WORLD_H
#define CROWDSIM_WORLD_H

#include "base.h"

/* Every level gives the same bits. */
enum {
    CROWD_SIMD_BEST = 0,
    CROWD_SIMD_SCALAR = 1,
    CROWD_SIMD_SSE2 = 2,
    CROWD_SIMD_AVX2 = 3,
    CROWD_SIMD_NEON = 4,
    CROWD_SIMD_WASM = 5
};

/* Returns memory aligned as malloc's is, or NULL. */
typedef void *crowd_allocate_fn(void *user, size_t size);
typedef void crowd_release_fn(void *user, void *memory, size_t size);

/* Hears of trouble that fails no call, such as dropped events or a host that stopped answering. */
typedef void crowd_log_fn(void *user, const char *message);

/* Calls task(context, i) once for each i below count, in any order and on any threads, and returns
 * when all have finished. */
typedef void crowd_task_fn(void *context, uint32_t index);
typedef void crowd_parallel_for_fn(void *user, crowd_task_fn *task, void *context, uint32_t count);

typedef struct crowd_world_def {
    uint32_t size;               /* set by crowd_world_def_default */
    uint32_t max_agents;         /* default 1,000, at most 2^24; see crowd_world_reserve */
    uint32_t max_nlws;           /* weapons at once; default 16, at most 4,096 */
    uint32_t max_events;         /* kept between polls; default 4,096, at most 2^26 */
    uint32_t max_ticks_per_step; /* time beyond this is dropped; default 0, no cap */
    uint32_t threads;            /* in the built-in pool, the caller's included; default 1 */
    uint32_t simd;               /* CROWD_SIMD_* */
    uint32_t error_capacity;     /* bytes at `error` */
    uint32_t max_incidents;      /* in half a second; 0 stands for 256; at most 65,536 */
    uint32_t max_squads;         /* 0 stands for 16; at most 4,096 */
    uint32_t max_signals;        /* at once; 0 stands for 1,024; at most 2^20 */
    uint32_t has_actors;         /* not read: a cast can perform in any world */
    uint64_t seed;               /* default 1 */
    uint64_t event_mask;         /* CROWD_EVENT_BIT of each kind wanted; default 0, none */
    double origin_x, origin_y;   /* m; where position (0, 0) lies on the map */
    const char *model;           /* "default" (or NULL), "boon2012", or JSON text of overrides */
    char *error;                 /* optional; receives the reason if creation fails */
    crowd_allocate_fn *allocate; /* optional, together with release */
    crowd_release_fn *release;
    crowd_log_fn *log;                   /* optional */
    crowd_parallel_for_fn *parallel_for; /* optional; takes the place of the built-in pool */
    void *user;                          /* passed to the four hooks above */
    void *reserved_pointer;
    uint32_t makes_room;      /* 1: the host calls crowd_world_make_room; default 0 */
    uint32_t even_frames;     /* 1: spread the work of each tick over its frames; default 0 */
    uint32_t max_by_role[16]; /* of max_agents, by CROWD_ROLE_*; the rest have room to be anyone */
    uint32_t max_places;      /* with 16 slots or queuers each; 0 stands for 64; at most 65,536 */
    uint32_t reserved;
} crowd_world_def;

/* Each *_init fills the first `size` bytes of a def with its defaults. */
CROWD_API void crowd_world_def_init(crowd_world_def *def, uint32_t size);

static inline crowd_world_def crowd_world_def_default(void)
{
    crowd_world_def def;
    crowd_world_def_init(&def, sizeof def);
    return def;
}

CROWD_API crowd_status crowd_world_create(const crowd_world_def *def, crowd_world **world);

/* NULL is allowed. Fails only when called from inside a step. */
CROWD_API crowd_status crowd_world_destroy(crowd_world *world);

/* Raises max_agents, but never lowers it, and makes room for that many of any role. Allocates. */
CROWD_API crowd_status crowd_world_reserve(crowd_world *world, uint32_t max_agents);

/* Raises max_agents, if need be, to hold all whom the sources may let in during the next `seconds`.
 * A host that promises with `makes_room` to call this before each step needs memory for those
 * present, and not for everyone whom a scenario will ever bring. Allocates now and then. */
CROWD_API crowd_status crowd_world_make_room(crowd_world *world, double seconds);

/* Adds `seconds` to the clock and runs the ticks that fall due. Never allocates. */
CROWD_API crowd_status crowd_step(crowd_world *world, double seconds);

/* These two build the world again round its people, which takes about as long as a crowd_restore,
 * and like that ends the life of its names' texts. They allocate.
 *
 * The first lays JSON text over the model in force. Anyone whose tree gains, loses or changes a
 * node starts it afresh. */
CROWD_API crowd_status crowd_change_model(crowd_world *world, const char *overrides);

/* Moves the origin to this point, which is then (0, 0). Nothing moves on the map, but all must
 * still lie within CROWD_WORLD_EXTENT of the origin. */
CROWD_API crowd_status crowd_shift_origin(crowd_world *world, const crowd_vec2 *to);

/* Gives a running world another future: all chance from now on follows from `seed`, while everyone
 * stays who they are. Restore one snapshot many times, and branch each with a seed of its own. */
CROWD_API crowd_status crowd_branch(crowd_world *world, uint64_t seed);

/* Why the latest failed call on this world failed. Never NULL; valid until the next call. */
CROWD_API const char *crowd_error(const crowd_world *world);

typedef struct crowd_world_info {
    uint32_t size; /* set to sizeof(crowd_world_info) before the call */
    uint32_t agents;
    uint32_t max_agents;
    uint32_t simd; /* the level in use */
    uint64_t ticks;
    uint64_t exited;         /* agents who left by their exit */
    uint64_t events_dropped; /* because max_events were waiting */
    uint64_t memory_bytes;
    uint64_t seed;
    double time;                /* s, at the latest tick */
    double duration;            /* s, that the scenario asks for; 0 without one */
    double origin_x, origin_y;  /* m */
    uint64_t waiting;           /* people who are due, but whom their source has no room for yet */
    double longitude, latitude; /* degrees, of the map's (0, 0); CROWD_NOWHERE if it has none */
    uint64_t planned;           /* people in all the scenario's crowds, over the whole run */
} crowd_world_info;

CROWD_API crowd_status crowd_get_info(crowd_world *world, crowd_world_info *info);

/* Equal for worlds in the same state, at any thread count, SIMD level or capacity. */
CROWD_API crowd_status crowd_state_hash(crowd_world *world, uint64_t *hash);

/* A running total, such as throws or people exposed; CROWD_NAMES_OUTCOME lists them. */
CROWD_API crowd_status crowd_get_outcome(crowd_world *world, uint32_t outcome, double *value);

#endif
