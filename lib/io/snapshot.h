/* A world as bytes. docs/embedding.md gives the layout. */
#ifndef IO_SNAPSHOT_H
#define IO_SNAPSHOT_H

#include "sim/script.h"

void snapshot_write(world *w, byte_sink *out);

/* What to make otherwise than in the snapshot, which is then of `old` itself. */
typedef struct alteration {
    vec2 shift;        /* of the origin */
    const char *model; /* JSON text, to lay over its own */
} alteration;

/* A new world for the same handle as `old`, or NULL. */
world *snapshot_read(const world *old, const void *data, size_t size, alteration change);

/* rebuild.c. The first gives a new world, or NULL, and the others are its steps in reading. */
world *world_rebuild(world *old, alteration change);
bool model_can_replace(const world *w, const world *old);
void restart_changed_trees(world *w, const world *old);

/* Whether every number that is used to find something does. The checksum catches accidents; this is
 * for a snapshot that was made wrongly. It also rebuilds the tables from ids to slots. */
bool snapshot_check(world *w);

#endif
