/* A scenario's rivals, and its room for fires. */
#include "io/scenario.h"
#include "packs/unrest/unrest.h"

enum { FIRES_AT_ONCE = 16 };

static void read_rivals(loader *l, const json *given, crowd_agent_def *def)
{
    uint32_t *rivals =
        json_is(l->error, given, JSON_ARRAY) ? ARENA_NEW(l->scratch, uint32_t, given->count) : NULL;
    uint32_t count = 0;
    if (!rivals)
        return;
    JSON_EACH (name, given)
        rivals[count++] = scenario_read_crowd(l, name);
    if (!failed(l->error) && !set_rivals(l->world, def->crowd, rivals, count))
        json_blame(l->error, given);
}

/* Fires and barricades take the places of weapons. */
static uint32_t plan(loader *l, const json *root, world_recipe *recipe)
{
    (void)recipe;
    bool has_bombs = false;
    JSON_EACH (crowd, json_get(root, "crowds"))
        has_bombs |= json_get(crowd, "armed") || json_get(crowd, "persona");
    JSON_EACH (entry, json_get(root, "zones"))
        l->weapons += is_word_among(json_get(entry, "kind"), NAMES("fuel", "debris"));
    l->weapons += has_bombs ? FIRES_AT_ONCE : 0;
    return 0;
}

const scenario_part unrest_scenario = {
    .crowd_keys =
        (const crowd_key[]){{"rivals", ROLE_BIT(DEMONSTRATOR) | ROLE_BIT(LEADER), read_rivals},
                            {0}},
    .plan = plan,
};
