/* Stepping, and even frames: a tick's work is spread over the frames that it spans.
 *
 * While a tick is under way, the host reads a copy of the last whole one, and what it writes is put
 * off until this one ends. Any other call ends it early. So how the work is cut changes nothing. */
#ifndef SIM_FRAMES_H
#define SIM_FRAMES_H

#include "sim/sim.h"

/* step.c. One of `whole` and `share` is given. The second does its work from one share of it to
 * about another, and returns the share now done; it is first called with a `low` of 0. */
typedef struct stage {
    uint32_t phase;
    void (*whole)(world *w);
    float (*share)(world *w, range wanted);
    float longest; /* share to do without a look at the clock, where the cost may leap */
} stage;

enum { TICK_STAGES = 14 };
extern const stage tick_stages[TICK_STAGES];

typedef void deferred_fn(world *w, const void *details);

typedef struct frames {
    bool is_under_way;
    uint32_t stage;
    float done;               /* of that stage, */
    double spent;             /* in so many s */
    double cost[TICK_STAGES]; /* s, of late */

    unsigned char *deferred; /* a column, for its room alone */
    size_t deferred_bytes;

    struct last_tick *last_tick;
} frames;

/* For a world being made, once its columns have been declared. */
bool frames_create(world *w);

bool check_time_step(error *e, double seconds);
bool world_step(world *w, double seconds);

static inline bool is_mid_tick(const world *w)
{
    return w->frames && w->frames->is_under_way;
}

/* Does nothing between ticks. */
void frames_end_tick(world *w);

/* Whether so many calls can be put off. False between ticks, when there is no need. */
bool can_defer(const world *w, size_t count, size_t size);

/* Has the call made as the tick ends. It must expect that its agent or weapon has gone. */
void defer(const world *w, deferred_fn *carry_out, const void *details, size_t size);

/* last_tick.c. The copy is to be read, and never written. */
struct last_tick *last_tick_make(world *w);
float last_tick_keep(world *w, range share);
world *last_whole_tick(world *w);

#endif
