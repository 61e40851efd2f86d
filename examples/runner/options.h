/* The command line. */
#ifndef RUNNER_OPTIONS_H
#define RUNNER_OPTIONS_H

#include <crowdsim/crowdsim.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum command { RUN, CHECK, LIST, SHOW, MODEL, SCHEMA, CAST, HELP, VERSION } command;

typedef struct options {
    command command;
    const char *scenario;                            /* or NULL */
    const char *csv, *events, *html, *save, *resume; /* paths, or NULL */
    const char *fields;                              /* names with commas between, or NULL */
    const char **overrides;                          /* from --set, and then --seed */
    uint32_t override_count;
    uint32_t threads, simd;
    double duration; /* s; negative if not given */
    double every;    /* s */
    double fps;      /* 0 if not given */
    uint64_t branch;
    bool branches, json;
    char seed_override[32];
    crowd_cast_def cast; /* its target is negative if not given */
    const char *ratings; /* a path, or NULL */
    bool with_builtin, list_ratings;
} options;

extern const char usage[];

/* Quits on bad input. */
void options_read(options *o, int count, char **arguments);
void options_release(options *o);

#endif
