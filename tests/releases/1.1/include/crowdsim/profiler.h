/* Where the time of a step goes, for an engine's profiler. */
#ifndef CROWDSIM_PROFILER_H
#define CROWDSIM_PROFILER_H

#include "base.h"

/* A tick is these, one after another. A later release may add some; CROWD_NAMES_PHASE lists all. */
enum {
    CROWD_PHASE_NEIGHBOURS = 0, /* sorting agents by where they stand */
    CROWD_PHASE_WEAPONS = 1,    /* whom the weapons reach, with the host's hit tests */
    CROWD_PHASE_THINKING = 2,   /* sensing, feeling and deciding, with the host's sight lines */
    CROWD_PHASE_STEERING = 3,   /* reacting, avoiding, driving and taking a step */
    CROWD_PHASE_CONTACTS = 4,   /* parting bodies from each other and from walls; flow caps */
    CROWD_PHASE_ROUTES = 5,     /* planning, with the host's paths and walls */
    CROWD_PHASE_PACKS = 6,      /* missiles, squads, incidents, signals and the like */
    CROWD_PHASE_UPKEEP = 7      /* arrivals and exits, clouds, zones, the timeline and sources */
};

/* Called on the thread that called crowd_step: with `has_ended` 0 as a phase begins, and 1 as it
 * ends. Phases never nest. It must not call the world. */
typedef void crowd_mark_fn(void *user, uint32_t phase, uint32_t has_ended);

typedef struct crowd_profiler_def {
    uint32_t size; /* set by crowd_profiler_def_default */
    uint32_t reserved;
    crowd_mark_fn *mark; /* optional */
    void *user;
} crowd_profiler_def;

CROWD_API void crowd_profiler_def_init(crowd_profiler_def *def, uint32_t size);

static inline crowd_profiler_def crowd_profiler_def_default(void)
{
    crowd_profiler_def def;
    crowd_profiler_def_init(&def, sizeof def);
    return def;
}

/* Starts timing the phases, or with NULL stops; either way their times return to 0. A new world is
 * not timed, and reads no clock. Never allocates. */
CROWD_API crowd_status crowd_set_profiler(crowd_world *world, const crowd_profiler_def *def);

/* The wall-clock time spent in a phase since crowd_set_profiler, less that inside `mark`. It is no
 * part of the state hash or of a snapshot, and crowd_restore leaves it as it is. */
CROWD_API crowd_status crowd_get_phase_time(crowd_world *world, uint32_t phase, double *seconds);

#endif
