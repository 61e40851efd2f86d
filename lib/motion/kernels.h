/* The arithmetic of moving, built once for each SIMD level from the files in kernels/.
 *
 * Each lane is one agent. Whoever is out of range adds exactly zero, and sums run in rank order, so
 * the width of the lanes changes no bit. */
#ifndef MOTION_KERNELS_H
#define MOTION_KERNELS_H

#include "motion/model.h"
#include "space/grid.h"

#define CONTACT_MARGIN 0.25F /* m that two bodies may close in a tick and still be found */

/* Next to none, but with none a body could neither walk nor be overpowered. */
#define INVERSE_MASS_IN_STEP 1e-3F
#define INVERSE_MASS_BRACED 1e-4F

enum { BLOCK = 8, BATCH = 4 * BLOCK };

/* By rank. */
typedef struct bodies {
    const grid *grid;
    const float *drift_x,
        *drift_y;              /* the velocity that others expect of it, between stride and wish */
    const float *inverse_mass; /* inverse firmness; 0 cannot be pushed */
} bodies;

typedef float batch_column[BATCH + BLOCK];

/* Agents who look round together, in order of rank. */
typedef struct batch {
    uint32_t count;
    uint32_t rank[BATCH + BLOCK], id[BATCH];

    /* From steering. */
    batch_column way_x, way_y, remaining;
    batch_column speed; /* 0 unless it is walking */
    batch_column veer, lean, widest_veer;
    batch_column stalled, interval; /* s without headway, and between looks */
    batch_column personal_distance, personal_range;
    batch_column squared_pace, haste; /* the first as it was last advised */
    batch_column open_share;          /* of the ground ahead, that is free of walls */
    batch_column facing_x, facing_y;
    batch_column regard_x, regard_y; /* what it turns to, */
    batch_column follows_drift;      /* unless this is 1 */

    /* From draw_noise. */
    batch_column gap_noise[2], veer_noise[2]; /* draws from 0 to 255, */
    batch_column noise_share; /* and how many NOISE_STEPS from the first to the second */

    /* From set_courses. */
    batch_column course_x, course_y;

    /* From look. */
    batch_column swerve_x, swerve_y; /* away from collisions foreseen */
    batch_column press_x, press_y;   /* away from those too close now */
    batch_column tightest;           /* m; the least gap to anyone if that is negative, or else 0 */
    batch_column headway;            /* m free along the course */
    batch_column blocker;            /* the rank that limits it, */
    batch_column blocker_side;       /* and the metres by which they are left of the way */
    batch_column crowding, crowding_ahead; /* neighbours, weighted by nearness */
    batch_column crowding_left; /* those ahead, weighted too by how far to the left they are */
    batch_column oncoming;      /* those ahead, weighted too by their speed against the course */

    /* From set_paces, which also moves `veer`. */
    batch_column pace, density;

    /* From advise. */
    batch_column advised_x, advised_y, drift_x, drift_y, turn;
    fixed2 kept_drift[BATCH]; /* these two as agents keep them */
    fixed kept_veer[BATCH];
} batch;

/* Strides follow their advice, bodies turn, and each rank gets the place that its step leads to. */
typedef struct stepping {
    bodies bodies;
    tread *tread; /* these three by slot */
    const vec2 *advised;
    vec2 *facing;
    float *next_x, *next_y;
} stepping;

/* How much is done for a rank in this tick. */
enum { BODY_ASLEEP, BODY_UNPUSHED, BODY_PUSHED_ONCE, BODY_PUSHED, BODY_JOSTLED };

/* By rank, for neighbours to read. The low bits hold the detail. */
enum {
    TRAIT_DETAIL = 3,
    TRAIT_HAS_ARRIVED = 4,
    TRAIT_IS_RESTLESS = 8,
    TRAIT_IS_ASLEEP = 16,
    TRAIT_HAS_TACTIC = 32,
    TRAIT_IS_DOWN = 64,
    TRAIT_IS_GENTLE = 128 /* one of the host's people, or easing out of an overlap */
};

/* A sum of magnitudes that each act along a line. */
typedef struct tensor {
    float xx, xy, yy, padding;
} tensor;

static inline void tensor_add(tensor *t, vec2 line, float magnitude)
{
    t->xx += magnitude * line.x * line.x;
    t->xy += magnitude * line.x * line.y;
    t->yy += magnitude * line.y * line.y;
}

/* Along the line where it is greatest. */
static inline float tensor_most(tensor t)
{
    return (t.xx + t.yy) / 2 + length_of((vec2){(t.xx - t.yy) / 2, t.xy});
}

/* All that other bodies do to one. */
typedef struct contact {
    vec2 force;
    vec2 from_peers; /* the part of that from those who are as firm, if it is firm itself */
    tensor stress, stiffness;
    float fastest; /* m in this tick by which any of them comes at it */
    /* 1 or 0. Of another as the tick began: further than a first touch leads to, and than any
     * pressure. */
    float was_inside, was_far_inside;
    float padding;
} contact;

/* Finds the contacts in one half of a tick. */
typedef struct separation {
    bodies bodies;
    span ranks;
    const float *end_x, *end_y; /* where each body is bound by the end of the tick */
    float elapsed;              /* the share of that step at which they meet */
    const uint8_t *traits;
    uint8_t *handling;      /* BODY_PUSHED becomes BODY_JOSTLED if it nearly touches */
    uint8_t least_handling; /* any with less is left out */
    spring spring;
    float hosts_depth; /* m beyond which one who is gentle presses no harder */
    void (*take)(const struct separation *s, uint32_t rank, contact *found); /* if it has any */
    void (*expect)(const struct separation *s, uint32_t rank); /* before that, in a large crowd */
    struct world *world;
    float *to_x, *to_y; /* for that to write, from the first of the ranks */
} separation;

typedef struct kernels {
    void (*set_courses)(batch *p);
    void (*look)(batch *p, const bodies *all, const avoidance *model);
    void (*draw_noise)(batch *p, uint32_t luck, uint32_t steps_gone);
    void (*set_paces)(batch *p, const movement *model);
    void (*advise)(batch *p, const movement *model);
    void (*step)(const stepping *s, const movement *model, span ranks);
    void (*separate)(const separation *s);
} kernels;

/* Replaces CROWD_SIMD_BEST by a level. NULL if this build or this processor lacks it. */
const kernels *kernels_for(uint32_t *simd);

#endif
