/* Where the crowd is watched from. */
#ifndef WORLD_VIEWERS_H
#define WORLD_VIEWERS_H

#include "base/maths.h"

#include <crowdsim/viewers.h>

/* A viewer as it stands in this tick. */
typedef struct eye {
    vec3 position;
    vec2 way;
    float least_cosine; /* of the angle from its way to what it sees */
    float zoom;
} eye;

typedef struct viewers {
    crowd_viewer_def given[CROWD_MAX_VIEWERS];
    uint32_t count;
    eye eyes[CROWD_MAX_VIEWERS];
    uint32_t eye_count;
    struct { /* the model's "detail" */
        float reduced_from, least_from, dormant_from, slack, dormant_density;
        float retired_from, nearest_newcomer;
    } model;
} viewers;

#endif
