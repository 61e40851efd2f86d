/* The workloads of the benchmark, and timing one of them. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include <crowdsim/crowdsim.h>

#define PACE 1.34F       /* m/s */
#define BODY_RADIUS 0.2F /* m */
#define TICK (1.0 / CROWD_TICKS_PER_SECOND)

typedef struct request {
    uint32_t people, ticks, threads;
    uint32_t frames_per_tick; /* more than 1 turns even frames on */
    uint32_t saves;           /* whether to time saving and restoring at the end */
    const char **overrides;
    uint32_t override_count;
    const char *frames_path;
    uint32_t *frame_ticks; /* rising; 0 is the start */
    uint32_t frame_count;
} request;

typedef crowd_world *workload(const request *r);

workload make_plaza, make_alone, make_mixed, make_scattered, make_packed, make_resting,
    make_passers, make_demonstration, make_city, make_open_ground, make_town, make_busy_town,
    make_stadium;

/* These end the program if they fail. */
void require(int holds, const char *complaint);
void must(const crowd_world *world, crowd_status status);
void *allocate(size_t count, size_t size);
crowd_world *load(const request *r, const char *scenario); /* its text, or a built-in name */

/* Makes the world, steps for the ticks asked for or until everyone has left, and prints one JSON
 * object. */
void measure(workload *make, const request *r);

#endif
