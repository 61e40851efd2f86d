/* What crowds do together, and to each other. The behaviour is plausible, not validated. */
#ifndef CROWDSIM_UNREST_H
#define CROWDSIM_UNREST_H

#include "base.h"

/* What one person starts, and those nearby take up. */
enum { CROWD_RALLY_CHANT = 0, CROWD_RALLY_SIT_DOWN = 1, CROWD_RALLY_SURGE = 2 };

/* Sets the crowds that the demonstrators of `crowd` are against, in place of any before. All are
 * values of CROWD_FIELD_CROWD. A world holds at most 1,024 such pairs. Never allocates. */
CROWD_API crowd_status crowd_set_rivals(crowd_world *world, uint32_t crowd, const uint32_t *rivals,
                                        uint32_t count);
CROWD_API crowd_status crowd_list_rivals(crowd_world *world, uint32_t crowd, uint32_t *rivals,
                                         uint32_t capacity, uint32_t *count);

#endif
