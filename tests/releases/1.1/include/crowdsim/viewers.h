/* Where the crowd is watched from, so that less is spent on those far away. */
#ifndef CROWDSIM_VIEWERS_H
#define CROWDSIM_VIEWERS_H

#include "base.h"

#define CROWD_MAX_VIEWERS 64

typedef struct crowd_viewer_def {
    uint32_t size;        /* set by crowd_viewer_def_default */
    uint32_t crowd;       /* if not 0, each of this crowd is a viewer, who sees all round */
    crowd_agent_id agent; /* if not 0, the viewer goes with this agent */
    crowd_vec3 position;  /* m; otherwise */
    float heading;        /* rad from +x */
    float field_of_view;  /* rad from edge to edge; default 2 pi */
    float zoom;           /* times the distances at which detail falls; default 1 */
} crowd_viewer_def;

CROWD_API void crowd_viewer_def_init(crowd_viewer_def *def, uint32_t size);

static inline crowd_viewer_def crowd_viewer_def_default(void)
{
    crowd_viewer_def def;
    crowd_viewer_def_init(&def, sizeof def);
    return def;
}

/* Replaces the viewers; call it as often as they move. While there are any, the library sets each
 * agent's `detail`. The array's stride is defs[0].size. Does not allocate. */
CROWD_API crowd_status crowd_set_viewers(crowd_world *world, const crowd_viewer_def *defs,
                                         uint32_t count);

CROWD_API crowd_status crowd_list_viewers(crowd_world *world, crowd_viewer_def *defs, size_t stride,
                                          uint32_t capacity, uint32_t *count);

#endif
