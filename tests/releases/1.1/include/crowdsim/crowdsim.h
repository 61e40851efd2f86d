/* crowdsim: crowds whose people feel, decide and move. Include this header alone.
 *
 * Units are metres, seconds and radians; the frame is right-handed with z up. A world may be called
 * by one thread at a time. A call that fails changes nothing, and crowd_error says why. The library
 * copies what it is given, except `user` pointers and callbacks. Text is UTF-8. A flag is 0 or 1.
 *
 * A struct that begins with `size` may grow at its end in a later release. Start a def from its
 * *_default(), and set `size` to the sizeof of any other, before the call that fills it. Records
 * that come in arrays may grow too, so pass their sizeof as `stride`. No other struct will change.
 * Leave the members named `reserved` alone.
 *
 * Each crowd_list_* sets `count` to how many there are. If that exceeds `capacity` it fails with
 * CROWD_ERROR_FULL; with a NULL array it only counts. */
#ifndef CROWDSIM_H
#define CROWDSIM_H

#include "agents.h"
#include "animation.h"
#include "base.h"
#include "casting.h"
#include "civilians.h"
#include "counts.h"
#include "debug.h"
#include "events.h"
#include "fields.h"
#include "flow.h"
#include "forces.h"
#include "geometry.h"
#include "ground.h"
#include "host.h"
#include "mind.h"
#include "names.h"
#include "nlw.h"
#include "places.h"
#include "player.h"
#include "profiler.h"
#include "scenario.h"
#include "search.h"
#include "snapshot.h"
#include "unrest.h"
#include "viewers.h"
#include "world.h"
#include "zones.h"

#endif
