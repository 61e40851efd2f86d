/* Stepping a world to its next tick, in one step or in a game's frames, and timing that. */
#ifndef RUNNER_PACING_H
#define RUNNER_PACING_H

#include <crowdsim/crowdsim.h>

typedef struct effort {
    uint64_t ticks;      /* run by this process */
    double step_seconds; /* of wall time in the library, over all of them */

    double fps; /* 0 without frames */
    uint64_t frames;
    double *frame_seconds, unfinished_frame;
} effort;

typedef struct frame_cost {
    double mean, p99, worst; /* ms */
} frame_cost;

void step_one_tick(crowd_world *world, effort *spent);
frame_cost frame_cost_of(effort spent);

#endif
