/* Zones, as the world keeps them. */
#ifndef WORLD_ZONES_H
#define WORLD_ZONES_H

#include "base/maths.h"

#include <crowdsim/zones.h>

enum { MAX_ZONES = 4096 };

#define WIDEST_ZONE 2000.0F /* m */
#define MOST_BOOST 100.0F   /* of a signal */

typedef struct zone {
    crowd_zone_def def; /* with nothing left to the model */
    uint32_t first_tick, end_tick;
    uint32_t rank; /* an intent of a worse rank keeps out of it; UINT32_MAX if it repels nobody */
    crowd_zone_id id;
} zone;

/* Whether, while it lasts, it bars the way of those who do, or do not, enter exclusion zones. */
static inline bool zone_bars(uint32_t kind, bool enters_zones)
{
    return kind == CROWD_ZONE_UNTENABLE || (kind == CROWD_ZONE_EXCLUSION && !enters_zones);
}

static inline bool zone_has_area(uint32_t kind)
{
    return zone_bars(kind, false) || kind == CROWD_ZONE_SIGNAL;
}

static inline bool zone_draws(const zone *z)
{
    return z->def.kind >= CROWD_ZONE_WEAK_CURIOSITY && z->def.kind <= CROWD_ZONE_STRONG_CURIOSITY;
}

static inline bool zone_repels(const zone *z)
{
    return z->def.kind == CROWD_ZONE_CALM_REPULSION || z->def.kind == CROWD_ZONE_DRASTIC_REPULSION;
}

#endif
