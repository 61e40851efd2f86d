/* Runs one workload once. The Python beside this chooses the runs, and judges them. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE                                                                                      \
    "usage: bench WORKLOAD PEOPLE TICKS [--threads N] [--frames-per-tick N] [--set "               \
    "KEY.PATH=VALUE]...\n"                                                                         \
    "             [--saves 1] [--frames FILE [--at TICK]...]\n"                                    \
    "Prints times as JSON. At each TICK, FILE gets four floats an agent: position and target.\n"   \
    "Workloads:"

static const struct {
    const char *name;
    workload *make;
} workloads[] = {{"plaza", make_plaza},     {"scattered", make_scattered},
                 {"packed", make_packed},   {"resting", make_resting},
                 {"passers", make_passers}, {"demonstration", make_demonstration},
                 {"city", make_city},       {"open", make_open_ground},
                 {"town", make_town},       {"busy-town", make_busy_town},
                 {"stadium", make_stadium}, {"alone", make_alone},
                 {"mixed", make_mixed},     {NULL}};

static _Noreturn void refuse(void)
{
    fputs(USAGE, stderr);
    for (int i = 0; workloads[i].name; i++)
        fprintf(stderr, " %s", workloads[i].name);
    fputs("\n", stderr);
    exit(2);
}

void require(int holds, const char *complaint)
{
    if (holds)
        return;
    fprintf(stderr, "bench: %s\n", complaint);
    exit(EXIT_FAILURE);
}

void must(const crowd_world *world, crowd_status status)
{
    require(status == CROWD_OK, crowd_error(world));
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    require(memory != NULL, "out of memory");
    return memory;
}

crowd_world *load(const request *r, const char *scenario)
{
    char error[512] = "";
    crowd_world_def def = crowd_world_def_default();
    def.max_agents = r->people;
    def.threads = r->threads;
    def.even_frames = r->frames_per_tick > 1;
    def.error = error;
    def.error_capacity = sizeof error;
    crowd_scenario_def source = crowd_scenario_def_default();
    *(*scenario == '{' ? &source.text : &source.source) = scenario;
    source.overrides = r->overrides;
    source.override_count = r->override_count;
    crowd_world *world = NULL;
    require(crowd_world_load(&source, &def, &world) == CROWD_OK, error);
    return world;
}

crowd_world *make_stadium(const request *r)
{
    return load(r, "stadium");
}

static workload *workload_named(const char *name)
{
    for (int i = 0; workloads[i].name; i++)
        if (strcmp(name, workloads[i].name) == 0)
            return workloads[i].make;
    refuse();
}

static uint32_t whole_number(const char *text)
{
    char *end;
    long long number = strtoll(text, &end, 10);
    if (end == text || *end || number < 0 || number > INT32_MAX)
        refuse();
    return (uint32_t)number;
}

static void read_option(request *r, const char *name, const char *value)
{
    if (strcmp(name, "--threads") == 0)
        r->threads = whole_number(value);
    else if (strcmp(name, "--frames-per-tick") == 0 && whole_number(value))
        r->frames_per_tick = whole_number(value);
    else if (strcmp(name, "--saves") == 0)
        r->saves = whole_number(value);
    else if (strcmp(name, "--set") == 0)
        r->overrides[r->override_count++] = value;
    else if (strcmp(name, "--frames") == 0)
        r->frames_path = value;
    else if (strcmp(name, "--at") == 0 && r->frames_path)
        r->frame_ticks[r->frame_count++] = whole_number(value);
    else
        refuse();
}

int main(int count, char **arguments)
{
    if (count < 4 || count % 2)
        refuse();
    workload *make = workload_named(arguments[1]);
    request r = {.people = whole_number(arguments[2]),
                 .ticks = whole_number(arguments[3]),
                 .threads = 1,
                 .frames_per_tick = 1};
    r.overrides = allocate((size_t)count, sizeof *r.overrides);
    r.frame_ticks = allocate((size_t)count, sizeof *r.frame_ticks);
    for (int i = 4; i < count; i += 2)
        read_option(&r, arguments[i], arguments[i + 1]);
    measure(make, &r);
    free(r.overrides);
    free(r.frame_ticks);
    return EXIT_SUCCESS;
}
