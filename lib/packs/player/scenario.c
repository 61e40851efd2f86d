/* The timeline's "provoke". */
#include "io/scenario.h"
#include "packs/player/player.h"

/* Its `by` is a crowd. */
static void read_provocation(loader *l, const json *entry)
{
    error *e = l->error;
    crowd_provocation_def def = provocation_default_def();
    command c = {.subject = scenario_read_crowd(l, json_need(e, entry, "crowd"))};
    def.kind = scenario_read_word(l, json_need(e, entry, "kind"), CROWD_NAMES_PROVOCATION);
    def.by = scenario_read_crowd(l, json_need(e, entry, "by"));
    def.impulse = json_float(e, json_get(entry, "impulse"), 0, STRONGEST_BLOW, CROWD_AUTO);
    if (!failed(e) && !check_provocation(l->world, &def))
        json_blame(e, entry);
    PUT_DETAILS(&c, def);
    scenario_add_command(l, c);
}

static void provoke_nearest(world *w, command *c)
{
    const agents *a = &w->agents;
    crowd_provocation_def def;
    GET_DETAILS(c, def);
    def.by = first_of_crowd(w, (uint32_t)def.by);
    uint32_t by = agents_slot(a, def.by);
    float least = INFINITY;
    for (uint32_t slot = 0; by != NO_SLOT && slot < a->count; slot++) {
        float squared = squared_distance_in_space(a->position[slot], a->position[by]);
        if (a->crowd[slot] == c->subject && slot != by && squared < least) {
            least = squared;
            def.agent = a->id[slot];
        }
    }
    if (check_provocation(w, &def))
        provoke_as(w, &def);
}

const command_type player_commands[] = {
    {"provoke", COMMAND_PROVOKE, KEYS("kind", "crowd", "by", "impulse"), read_provocation,
     provoke_nearest, SAVED_WHOLE(crowd_provocation_def, 1, 0)},
    {0},
};
