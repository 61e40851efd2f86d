/* Making the world that the options ask for, and asking it simple things. */
#ifndef RUNNER_LOAD_H
#define RUNNER_LOAD_H

#include "options.h"

#include <crowdsim/crowdsim.h>

/* Its log goes to standard error, and why it could not be made to `reason`. */
crowd_world_def world_def_with(char *reason, uint32_t capacity);

/* Ask for these before loading, since the timeline's first commands are carried out then. */
#define RECORDED_EVENTS                                                                            \
    (CROWD_EVENT_BIT(CROWD_EVENT_THROW) | CROWD_EVENT_BIT(CROWD_EVENT_INCIDENT) |                  \
     CROWD_EVENT_BIT(CROWD_EVENT_SPAWNED) | CROWD_EVENT_BIT(CROWD_EVENT_BREACH) |                  \
     CROWD_EVENT_BIT(CROWD_EVENT_FOUND) | CROWD_EVENT_BIT(CROWD_EVENT_STRIKE) |                    \
     CROWD_EVENT_BIT(CROWD_EVENT_ANNOUNCEMENT))

typedef struct texts {
    char **each;
    uint32_t count;
} texts;

/* By load_world: the scenario, and what it names. */
const texts *files_read(void);

/* The warnings of load_world's world, and all that it has logged since. */
const texts *warnings_heard(void);

/* The snapshot's world, or else the scenario's, or else an empty one. Quits on failure. Call
 * crowd_world_make_room before each step. */
crowd_world *load_world(const options *o);

crowd_world_info info_of(crowd_world *world);

/* Of the exits or the counters. The caller frees them. */
typedef crowd_status count_lister(crowd_world *, crowd_count *, size_t, uint32_t, uint32_t *);
crowd_count *list_counts(crowd_world *world, count_lister *list, uint32_t *count);

/* Everyone's value, packed, in the order of crowd_query. Free it. */
void *read_field(crowd_world *world, uint32_t field, uint32_t type);

/* The latest tick at or before a time, as crowd_step counts. */
uint64_t tick_at(double seconds);

#endif
