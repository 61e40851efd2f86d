/* Lines to draw over the game, to see what the library sees. */
#ifndef CROWDSIM_DEBUG_H
#define CROWDSIM_DEBUG_H

#include "fields.h"

enum {
    CROWD_SKETCH_ROUTE = 0, /* what is left of each agent's. value: CROWD_TRAVEL_* */
    CROWD_SKETCH_SIGHT = 1, /* value 0: the edge of what each can see; 1: to what it looks at */
    CROWD_SKETCH_WALL = 2, /* value 0: a wall; 1: a low one; 2: a shut door; 3: one of the host's */
    CROWD_SKETCH_GROUND = 3 /* floors, mesh, stairs, patches and links. value: the kind of ground */
};

typedef struct crowd_debug_line {
    crowd_vec3 from, to;  /* m, on the ground */
    crowd_agent_id agent; /* whose it is, or 0 */
    uint32_t value;
    uint32_t reserved;
} crowd_debug_line;

/* Lists the lines of one CROWD_SKETCH_*, for the agents that the filter selects; NULL selects all.
 * Built-in walls and ground are left out only by the filter's centre and radius. */
CROWD_API crowd_status crowd_list_debug_lines(crowd_world *world, uint32_t sketch,
                                              const crowd_filter *filter, crowd_debug_line *lines,
                                              size_t stride, uint32_t capacity, uint32_t *count);

#endif
