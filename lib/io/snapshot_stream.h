/* One set of functions both writes and reads a snapshot, so that the two cannot drift apart. After
 * a failure, nothing more is read. */
#ifndef IO_SNAPSHOT_STREAM_H
#define IO_SNAPSHOT_STREAM_H

#include "io/snapshot.h"

typedef struct stream {
    byte_sink *out; /* NULL when reading */
    const unsigned char *at, *end;
    uint32_t format;
    uint32_t release; /* that wrote it */
    const crowd_world_def *stored_def;
    uint64_t heap_bytes; /* of parts, that its world had */
    alteration change;   /* in reading */
    error *error;
    arena *memory; /* for what is read */
    crowd_event *untold;
    uint32_t untold_count;
} stream;

static inline bool has_read(const stream *s)
{
    return !s->out && !failed(s->error);
}

static inline bool has_caches(const stream *s)
{
    return s->release == CROWD_VERSION && is_zero(s->change.shift);
}

/* Records the failure, and is false. */
bool malformed(const stream *s);

/* Fails if there is not that much to read. */
bool has_left(const stream *s, uint64_t count, size_t size);

void pass(stream *s, void *data, size_t size);

#define PASS(s, lvalue) pass(s, &(lvalue), sizeof(lvalue))

/* Each member in turn: its number, its width, and a value per row. Number 0 ends them. What the
 * snapshot lacks is left as it was. */
void pass_rows(stream *s, rows kept);

#define PASS_RECORD(s, lvalue, members) pass_rows(s, ONE_ROW(lvalue, members))

/* For a record that has been read; `points` is as a saved_member has it. */
void shift_points(const stream *s, void *record, uint64_t points);

/* These return the items: those given when writing, and new ones when reading. */
void *pass_array(stream *s, const void *items, uint32_t *count, size_t size);
void *pass_points(stream *s, const void *items, uint32_t *count, size_t size, uint64_t points);
const char *pass_text(stream *s, const char *text);

/* snapshot_agents.c */
void pass_agents(stream *s, world *w);
void pass_cached_columns(stream *s, world *w);

/* snapshot_format_1.c: reads its columns, which every agent had all of. */
void read_format_1_columns(stream *s, world *w);

/* snapshot_ground.c */
void pass_geometry(stream *s, world *w);

/* snapshot_actions.c */
void pass_untold_actions(stream *s, world *w);
void tell_untold_actions(const stream *s, world *w); /* once the world is whole */

/* snapshot_timeline.c */
void pass_timeline(stream *s, world *w);

/* snapshot_flow.c: itineraries, sources, flow caps, zones, roads, queues, signs and counters. */
void pass_flow(stream *s, world *w);

#endif
