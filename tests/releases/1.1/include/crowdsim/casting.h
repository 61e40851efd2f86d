/* Choosing what each character does as the player passes, so that the walk feels as unsettling as
 * a designer wants. After Mazumdar (2021). Choosing needs no world. */
#ifndef CROWDSIM_CASTING_H
#define CROWDSIM_CASTING_H

#include "agents.h"
#include "world.h"

enum {
    CROWD_GESTURE_IDLE = 0,
    CROWD_GESTURE_WALK_ACROSS = 1, /* the player's path */
    CROWD_GESTURE_WALK_TOWARDS = 2,
    CROWD_GESTURE_POINT = 3,
    CROWD_GESTURE_YELL = 4,
    CROWD_GESTURE_SIDESTEP = 5
};

/* The zone round a character that the player must enter to set off its act. */
enum {
    CROWD_PROXIMITY_NONE = 0, /* nothing sets it off */
    CROWD_PROXIMITY_INTIMATE = 1,
    CROWD_PROXIMITY_PERSONAL = 2,
    CROWD_PROXIMITY_SOCIAL = 3
};

/* The built-in acts are numbered from 0, the same in every release. */
#define CROWD_BUILTIN_ACTS 34

/* In place of such a number: the act is the user's own. */
#define CROWD_OWN_ACT UINT32_MAX

#define CROWD_MAX_RATED_ACTS 10000
#define CROWD_MAX_CAST 10000

/* A table of acts and their ratings. It never changes, so threads may share it. */
typedef struct crowd_ratings crowd_ratings;

/* With neither source nor text, this gives the built-in acts in the order of their numbers. Their
 * ratings are model-labelled, not measured on people. */
typedef struct crowd_ratings_def {
    uint32_t size;           /* set by crowd_ratings_def_default */
    uint32_t with_builtin;   /* 1: start from the built-in table, and lay the CSV over it */
    uint32_t error_capacity; /* bytes at `error` */
    uint32_t reserved;
    const char *source;          /* the path of a CSV file of ratings or questionnaire answers */
    const char *text;            /* optional: the CSV itself, which `source` then only names */
    char *error;                 /* optional; receives the reason if loading fails */
    crowd_allocate_fn *allocate; /* optional, together with release; crowd_cast uses them too */
    crowd_release_fn *release;
    void *user; /* passed to those two */
} crowd_ratings_def;

CROWD_API void crowd_ratings_def_init(crowd_ratings_def *def, uint32_t size);

static inline crowd_ratings_def crowd_ratings_def_default(void)
{
    crowd_ratings_def def;
    crowd_ratings_def_init(&def, sizeof def);
    return def;
}

CROWD_API crowd_status crowd_ratings_load(const crowd_ratings_def *def, crowd_ratings **ratings);

/* NULL is allowed. */
CROWD_API void crowd_ratings_destroy(crowd_ratings *ratings);

typedef struct crowd_act {
    uint32_t size;              /* set to sizeof(crowd_act) before the call */
    uint32_t number;            /* among the built-in acts, or CROWD_OWN_ACT */
    uint32_t gesture;           /* CROWD_GESTURE_* */
    uint32_t looks;             /* 1 if the character looks at the player */
    uint32_t proximity;         /* CROWD_PROXIMITY_* */
    uint32_t is_model_labelled; /* 1 if the rating is our estimate, not measured on people */
    double rating;              /* how unsettling it is, from 0 to 1 */
    const char *name;           /* valid as long as the table */
    void *reserved_pointer;
} crowd_act;

/* The table's rows are numbered from 0. Past the last, crowd_ratings_get gives
 * CROWD_ERROR_ARGUMENT. */
CROWD_API uint32_t crowd_ratings_count(const crowd_ratings *ratings);
CROWD_API crowd_status crowd_ratings_get(const crowd_ratings *ratings, uint32_t row,
                                         crowd_act *act);

/* A designer's own term, added to the cost of the cast in which character i plays rows[i]. The same
 * cast must always cost the same. A value that is not finite fails the call. */
typedef double crowd_cast_cost_fn(void *user, const uint32_t *rows, uint32_t count);

typedef struct crowd_cast_def {
    uint32_t size;           /* set by crowd_cast_def_default */
    uint32_t count;          /* characters; default 10 */
    uint32_t error_capacity; /* bytes at `error` */
    uint32_t reserved;
    uint64_t seed;            /* default 1 */
    double target;            /* for the mean rating, from 0 to 1; default 0.5 */
    double target_variance;   /* default 0.5; from 0.25 up it means as varied as possible */
    double affect_weight;     /* of the mean's distance from its target; default 1 */
    double variance_weight;   /* of the variance's distance from its target; default 0.1 */
    double duplicate_weight;  /* of the share of pairs that have the same act; default 0.1 */
    double tolerance;         /* a mean this near the target has met it; default 0.02 */
    crowd_cast_cost_fn *cost; /* optional */
    void *user;               /* passed to it */
    char *error;              /* optional; receives the reason if the call fails */
    void *reserved_pointer;
} crowd_cast_def;

CROWD_API void crowd_cast_def_init(crowd_cast_def *def, uint32_t size);

static inline crowd_cast_def crowd_cast_def_default(void)
{
    crowd_cast_def def;
    crowd_cast_def_init(&def, sizeof def);
    return def;
}

enum {
    CROWD_REACH_MET = 0,
    CROWD_REACH_MISSED = 1,    /* the cheapest cast found has its mean outside the tolerance */
    CROWD_REACH_IMPOSSIBLE = 2 /* the target is beyond every rating; this is the nearest cast */
};

typedef struct crowd_cast_result {
    uint32_t size;         /* set to sizeof(crowd_cast_result) before the call */
    uint32_t reach;        /* CROWD_REACH_* */
    double mean, variance; /* of the cast's ratings */
    double duplicates;     /* the share of pairs that have the same act */
    double cost;
} crowd_cast_result;

/* Writes a row of the table for each of def->count characters. `result` may be NULL. The same
 * table and def give the same bits on every platform. */
CROWD_API crowd_status crowd_cast(const crowd_ratings *ratings, const crowd_cast_def *def,
                                  uint32_t *rows, crowd_cast_result *result);

/* Spawns a cast: one character to each equal stretch of the route, at a
 * random spot of it, and so near it that a player who walks it enters the character's zone. The
 * defs' positions are ignored. All or none; the array's stride is defs[0].size; `ids` may be NULL.
 * A route has from 2 to 10,000 points. Does not allocate. */
CROWD_API crowd_status crowd_spawn_cast(crowd_world *world, const crowd_vec3 *route,
                                        uint32_t route_count, const crowd_agent_def *defs,
                                        uint32_t count, crowd_agent_id *ids);

#endif
