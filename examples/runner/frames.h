/* Frames of a recording: for each track, how everyone's value differs from the frame before.
 * viewer/frames.js is the reader.
 *
 * A recording is one JSON record a line, and each has a `kind`:
 *
 *   run     comes first: `format`, which is 1, the release, names, the model, and the `tracks`. A
 *           page refuses another format, and passes over kinds that it does not know
 *   frame   `time`, `count`, a `roster` if anyone came or went, and under its number each track
 *           that changed
 *   phrase  a text, numbered from 1, for the tracks `branch` and `rules`
 *   end     comes last, if the run finished
 *   others  the ground with its floors, stairs and mesh, obstacles, places, weapons, throws,
 *           squads, bonds, signals, outcomes and so on, when they change
 *
 * A track is one whole number for each agent, in units of its `step`: a field of the world, an axis
 * of one, or a part of crowd_explain. Rosters and tracks are unpadded base64 of little-endian
 * base-128 numbers.
 *
 * A roster is a list of runs. "2n, p" is n agents from place p of the frame before. "2n + 1, low,
 * high" is n newcomers, with ids counting up from those two halves. A track gives each agent's
 * change in turn, as 2d or, if negative, -2d - 1. "0, n" passes over n who have not changed. A
 * newcomer starts from 0. */
#ifndef RUNNER_FRAMES_H
#define RUNNER_FRAMES_H

#include "tracks.h"

typedef struct frames {
    tracks tracks;
    crowd_agent_id *ids; /* in the latest frame, in the order of crowd_query */
    uint32_t count;
} frames;

/* Writes one record, after any phrases that are new in it. Unless `is_thorough`, the slow tracks
 * are read only for newcomers. */
void frames_write(frames *f, FILE *file, crowd_world *world, bool is_thorough);
void frames_release(frames *f);

#endif
