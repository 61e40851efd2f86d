/* A world as bytes.
 *
 * Numbers are little-endian. An array or a text is a 32-bit count and then its items. A table of
 * records is stored member by member: a 32-bit number, a 32-bit width, and a value for each record,
 * until number 0. These numbers never change, so a release may add, drop or lengthen members. Those
 * from 65,536 are caches.
 *
 *   header    24 bytes: "crowdsim", the format (32 bits), CROWD_VERSION (32), the whole size (64)
 *   recipe    capacities, seed, origin, and the whole model as JSON text
 *   world     clock, totals, wind, the names of crowds and groups, and warnings
 *   geometry  area outlines, the walkable area, obstacles; walls are rebuilt
 *   weapons   a table
 *   stimuli   recent incidents and uses of force, and signals
 *   packs     tables of thrown objects, squads, compounds and tallies
 *   timeline  title, duration, how far it has played, and a table of commands
 *   flow      itineraries, sources, flow caps and zones, with their ids; roads
 *   agents    the free ids, and which parts each has. Then a field number, a part's id and a table
 *             for each column, until number 0; a part's has a record for each holder. Then the
 *             names of activities
 *   caches    planning state, then more columns; another release skips this part
 *   checksum  8 bytes, of all that comes before */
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
