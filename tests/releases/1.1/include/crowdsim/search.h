/* Teams that search, and tell each other what they sense. After Uhde (2016). The model's "search"
 * says how seekers choose and bond. */
#ifndef CROWDSIM_SEARCH_H
#define CROWDSIM_SEARCH_H

#include "base.h"

enum { CROWD_SENSE_SIGHT = 0, CROWD_SENSE_SOUND = 1, CROWD_SENSE_SCENT = 2 };

enum {
    CROWD_DECAY_LINEAR = 0, /* it fades to nothing over its lifetime */
    CROWD_DECAY_INSTANT = 1 /* it keeps its strength until then */
};

/* Bait or noise. Seekers cannot tell it from a target's. */
typedef struct crowd_signal_def {
    uint32_t size;       /* set by crowd_signal_def_default */
    uint32_t sense;      /* CROWD_SENSE_*; default sound. Sight needs a clear line */
    crowd_vec3 position; /* m */
    float strength;      /* 0 to 1; default 1 */
    float range;         /* m; default CROWD_AUTO, the model's for that sense */
    float lifetime;      /* s; likewise */
    uint32_t decay;      /* CROWD_DECAY_* */
} crowd_signal_def;

CROWD_API void crowd_signal_def_init(crowd_signal_def *def, uint32_t size);

static inline crowd_signal_def crowd_signal_def_default(void)
{
    crowd_signal_def def;
    crowd_signal_def_init(&def, sizeof def);
    return def;
}

/* No call in this header allocates. */
CROWD_API crowd_status crowd_emit_signal(crowd_world *world, const crowd_signal_def *def);

typedef struct crowd_signal {
    crowd_vec3 position; /* m */
    uint32_t sense;      /* CROWD_SENSE_* */
    float strength;      /* by now */
    float range;         /* m */
    float age;           /* s */
} crowd_signal;

/* Those that last, oldest first; the sight of a target is not among them. */
CROWD_API crowd_status crowd_list_signals(crowd_world *world, crowd_signal *signals, size_t stride,
                                          uint32_t capacity, uint32_t *count);

/* One sender's part in one of a listener's bonds. */
typedef struct crowd_link {
    crowd_agent_id listener, sender;
    uint32_t bond; /* of that listener's, from 0 */
    float trust;   /* in that bond */
} crowd_link;

/* In order of listener and bond. */
CROWD_API crowd_status crowd_list_links(crowd_world *world, crowd_link *links, size_t stride,
                                        uint32_t capacity, uint32_t *count);

/* A seeker draws its bonds in its first tick, from the seekers there then. This has them all draw
 * again, now, with their trust back at 1. */
CROWD_API crowd_status crowd_form_bonds(crowd_world *world);

/* Replaces one bond's senders with at most the model's agents_per_bond others, and resets its
 * trust. A listener who has yet to draw its bonds then draws none. */
CROWD_API crowd_status crowd_set_bond(crowd_world *world, crowd_agent_id listener, uint32_t bond,
                                      const crowd_agent_id *senders, uint32_t count);

#endif
