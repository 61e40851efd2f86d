/* The packs that there are, and what switches each on. */
#include "packs/casting/actors.h"
#include "packs/civilians/civilians.h"
#include "packs/forces/forces.h"
#include "packs/search/search.h"
#include "sim/sim.h"

#include <string.h>

static const struct pack_switch {
    const pack *pack;
    size_t capacity; /* its offset in the recipe */
    const char *advice;
} switches[] = {
    {&riot_pack, offsetof(world_recipe, max_nlws), "; create it with a max_nlws above 0"},
    {&civilians_pack, offsetof(world_recipe, max_incidents),
     "; create it with a max_incidents above 0"},
    {&forces_pack, offsetof(world_recipe, max_squads), "; create it with a max_squads above 0"},
    {&search_pack, offsetof(world_recipe, max_signals), "; create it with a max_signals above 0"},
    {&casting_pack, offsetof(world_recipe, has_actors), "; create it with has_actors"},
};

static bool is_on(const struct pack_switch *s, const world_recipe *recipe)
{
    uint32_t capacity;
    memcpy(&capacity, (const char *)recipe + s->capacity, sizeof capacity);
    return capacity > 0;
}

void packs_choose(const world_recipe *recipe, const pack **chosen)
{
    for (const struct pack_switch *s = switches; s < switches + COUNT_OF(switches); s++)
        if (is_on(s, recipe))
            *chosen++ = s->pack;
    *chosen = NULL;
}

bool packs_suit_model(const world_recipe *recipe, const json *model, error *e)
{
    for (const struct pack_switch *s = switches; s < switches + COUNT_OF(switches); s++) {
        const json *section = json_get(model, s->pack->name);
        if (section && !is_on(s, recipe))
            return json_fail(e, section, "this world has no %s pack%s", s->pack->name, s->advice);
    }
    return true;
}

const char *way_to_get_pack(const world *w, uint32_t number)
{
    for (const struct pack_switch *s = switches; s < switches + COUNT_OF(switches); s++)
        if (s->pack->number == number && !w->mind->packs[number].pack)
            return s->advice;
    return "";
}

bool need_pack(const world *w, const pack *p)
{
    return w->mind->packs[p->number].pack ||
           fail(error_of(w), CROWD_ERROR_UNSUPPORTED, "this world has no %s pack%s", p->name,
                way_to_get_pack(w, p->number));
}
