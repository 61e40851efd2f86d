/* Timing each tick of a world, and noting what shows that its people did something. */
#define _POSIX_C_SOURCE 200809L

#include "bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct tick_record {
    double cpu_seconds, wall_seconds;
    uint32_t agents;
} tick_record;

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    require(clock_gettime(clock, &now) == 0, "the clock cannot be read");
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static crowd_world_info info_of(crowd_world *world)
{
    crowd_world_info info = {.size = sizeof info};
    must(world, crowd_get_info(world, &info));
    return info;
}

static void write_frame(crowd_world *world, FILE *file)
{
    uint32_t count = info_of(world).agents;
    struct place {
        crowd_vec3 position, target;
    } *places = allocate(count, sizeof *places);
    const crowd_column columns[] = {
        {CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &places->position, sizeof *places},
        {CROWD_FIELD_WAYPOINT, CROWD_TYPE_VEC3, &places->target, sizeof *places}};
    must(world, crowd_query(world, NULL, columns, 2, count, &count));
    for (const struct place *p = places; p < places + count; p++) {
        crowd_vec3 target = p->target.x == CROWD_NOWHERE ? p->position : p->target;
        const float row[] = {p->position.x, p->position.y, target.x, target.y};
        require(fwrite(row, sizeof row, 1, file) == 1, "the frames cannot be written");
    }
    free(places);
}

static tick_record time_tick(crowd_world *world, uint32_t frame_count, double *frame_seconds)
{
    uint32_t agents = info_of(world).agents;
    double cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID), wall = seconds_on(CLOCK_MONOTONIC),
           now = cpu;
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        must(world, crowd_step(world, TICK / frame_count));
        frame_seconds[frame] = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - now;
        now += frame_seconds[frame];
    }
    return (tick_record){now - cpu, seconds_on(CLOCK_MONOTONIC) - wall, agents};
}

static uint32_t time_ticks(crowd_world *world, const request *r, tick_record *records,
                           double *frame_seconds)
{
    FILE *frames = r->frames_path ? fopen(r->frames_path, "wb") : NULL;
    require(frames || !r->frames_path, "the file for the frames cannot be made");
    uint32_t tick = 0, written = 0;
    for (;; tick++) {
        if (written < r->frame_count && r->frame_ticks[written] == tick) {
            write_frame(world, frames);
            written++;
        }
        if (tick == r->ticks || !info_of(world).agents)
            break;
        records[tick] =
            time_tick(world, r->frames_per_tick, frame_seconds + (size_t)tick * r->frames_per_tick);
    }
    require(!frames || fclose(frames) == 0, "the frames cannot be written");
    require(written == r->frame_count, "each --at must follow the last, and lie within the run");
    return tick;
}

static uint32_t count_afraid(crowd_world *world)
{
    crowd_filter afraid = crowd_filter_default();
    afraid.emotions = 1 << CROWD_EMOTION_FEAR | 1 << CROWD_EMOTION_PANIC;
    uint32_t count = 0;
    must(world, crowd_query(world, &afraid, NULL, 0, 0, &count));
    return count;
}

static double mean_speed_of_cars(crowd_world *world)
{
    uint32_t count = info_of(world).agents;
    crowd_vec2 *velocities = allocate(count, sizeof *velocities);
    crowd_filter cars = crowd_filter_default();
    cars.roles = 1U << CROWD_ROLE_CAR;
    crowd_column column = {CROWD_FIELD_VELOCITY, CROWD_TYPE_VEC2, velocities};
    must(world, crowd_query(world, &cars, &column, 1, count, &count));
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += hypotf(velocities[i].x, velocities[i].y);
    free(velocities);
    return count ? sum / count : 0;
}

static void print_ending(crowd_world *world)
{
    crowd_world_info info = info_of(world);
    uint64_t hash = 0;
    must(world, crowd_state_hash(world, &hash));
    printf("{\"memory_bytes\": %" PRIu64 ", \"state_hash\": \"%016" PRIx64 "\", \"simd\": \"%s\",\n"
           " \"agents_left\": %u, \"afraid\": %u, \"car_speed\": %g,\n",
           info.memory_bytes, hash, crowd_name(NULL, CROWD_NAMES_SIMD, info.simd), info.agents,
           count_afraid(world), mean_speed_of_cars(world));
}

static void print_phases(crowd_world *world)
{
    printf(" \"phases\": {");
    const char *name;
    for (uint32_t phase = 0; (name = crowd_name(NULL, CROWD_NAMES_PHASE, phase)); phase++) {
        double seconds = 0;
        must(world, crowd_get_phase_time(world, phase, &seconds));
        printf("%s\"%s\": %.6f", phase ? ", " : "", name, seconds);
    }
    printf("},\n");
}

static void print_saving(crowd_world *world)
{
    size_t size = 0;
    must(world, crowd_save(world, NULL, 0, &size));
    void *snapshot = allocate(size, 1);
    double began = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    must(world, crowd_save(world, snapshot, size, &size));
    double saved = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    must(world, crowd_restore(world, snapshot, size));
    printf(" \"save_seconds\": %.6f, \"restore_seconds\": %.6f, \"snapshot_bytes\": %zu,\n",
           saved - began, seconds_on(CLOCK_PROCESS_CPUTIME_ID) - saved, size);
    free(snapshot);
}

void measure(workload *make, const request *r)
{
    double began = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    crowd_world *world = make(r);
    double load_seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - began;
    crowd_profiler_def profiler = crowd_profiler_def_default();
    must(world, crowd_set_profiler(world, &profiler));
    tick_record *records = allocate(r->ticks, sizeof *records);
    double *frame_seconds = allocate((size_t)r->ticks * r->frames_per_tick, sizeof(double));
    uint32_t count = time_ticks(world, r, records, frame_seconds);
    print_ending(world);
    print_phases(world);
    if (r->saves)
        print_saving(world);
    printf(" \"load_seconds\": %.6f,\n", load_seconds);
    printf(" \"frame_seconds\": [");
    for (uint32_t i = 0; r->frames_per_tick > 1 && i < count * r->frames_per_tick; i++)
        printf("%s%.9f", i ? ", " : "", frame_seconds[i]);
    printf("],\n \"ticks\": [");
    for (uint32_t i = 0; i < count; i++)
        printf("%s[%.9f, %.9f, %u]", i ? ", " : "", records[i].cpu_seconds, records[i].wall_seconds,
               records[i].agents);
    printf("]}\n");
    free(records);
    free(frame_seconds);
    crowd_world_destroy(world);
}
