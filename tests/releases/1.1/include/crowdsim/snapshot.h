/* Saving a world to memory, and bringing it back. */
#ifndef CROWDSIM_SNAPSHOT_H
#define CROWDSIM_SNAPSHOT_H

#include "base.h"

/* Writes all that the world needs to run on: agents, weapons, geometry, model, timeline and clock.
 * `size` receives the bytes needed; pass a NULL buffer to ask for that alone. Never allocates. */
CROWD_API crowd_status crowd_save(crowd_world *world, void *buffer, size_t capacity, size_t *size);

/* Replaces the world's state with a snapshot's; any world will do, such as a new and empty one. It
 * keeps its hooks, callbacks, threads and event mask, and drops events not yet polled. A snapshot
 * of any earlier release opens; a damaged one is refused. Allocates. */
CROWD_API crowd_status crowd_restore(crowd_world *world, const void *data, size_t size);

#endif
