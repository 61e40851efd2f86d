/* Building a world from a scenario file. */
#ifndef CROWDSIM_SCENARIO_H
#define CROWDSIM_SCENARIO_H

#include "world.h"

typedef struct crowd_scenario_def {
    uint32_t size;                /* set by crowd_scenario_def_default */
    uint32_t override_count;      /* entries at `overrides` */
    const char *source;           /* a built-in name, or else a path */
    const char *text;             /* optional: the scenario itself. `source` then only names it in
                                     messages, and says where the files that it mentions lie */
    const char *const *overrides; /* "KEY.PATH=VALUE", such as "seed=3" or "crowds.0.count=500" */
    void *reserved_pointer;
} crowd_scenario_def;

CROWD_API void crowd_scenario_def_init(crowd_scenario_def *def, uint32_t size);

static inline crowd_scenario_def crowd_scenario_def_default(void)
{
    crowd_scenario_def def;
    crowd_scenario_def_init(&def, sizeof def);
    return def;
}

/* As crowd_world_create, but the scenario gives the seed and the origin, and raises the capacities
 * to what it needs. A model in `world_def` is laid over the scenario's. crowd_step plays the
 * timeline. */
CROWD_API crowd_status crowd_world_load(const crowd_scenario_def *scenario,
                                        const crowd_world_def *world_def, crowd_world **world);

/* The scenario with its overrides applied, as strict JSON that any parser reads. Only its syntax
 * and its top-level keys are checked. `world_def` gives the allocator and the place for a message.
 * `size` receives the bytes needed, with the final zero; `buffer` may be NULL. Allocates. */
CROWD_API crowd_status crowd_scenario_json(const crowd_scenario_def *scenario,
                                           const crowd_world_def *world_def, char *buffer,
                                           size_t capacity, size_t *size);

/* Changes what is still to come without starting again: `world` takes the timeline of `edited`,
 * which was loaded from the same scenario but for that. It fails if the two differ at or before the
 * present, or in the areas or waypoints that they need. Allocates. */
CROWD_API crowd_status crowd_copy_timeline(crowd_world *world, const crowd_world *edited);

/* The `name` of the scenario that the world came from, or "". */
CROWD_API const char *crowd_scenario_title(const crowd_world *world);

/* The built-in scenarios, numbered from 0; NULL past the last. */
CROWD_API const char *crowd_builtin_scenario_name(uint32_t index);
CROWD_API const char *crowd_builtin_scenario_text(uint32_t index);

#endif
