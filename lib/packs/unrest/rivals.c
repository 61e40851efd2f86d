/* Crowds that are against each other. */
#include "packs/unrest/unrest.h"

static uint64_t rivalry(uint32_t crowd, uint32_t other)
{
    return (uint64_t)crowd << 32 | other;
}

bool is_against(const world *w, uint32_t crowd, uint32_t other)
{
    const unrest *u = unrest_of(w);
    if (!u->rivalry_count || crowd == other)
        return false;
    uint32_t place = lower_bound(u->rivalries, 0, u->rivalry_count, rivalry(crowd, other));
    return place < u->rivalry_count && u->rivalries[place] == rivalry(crowd, other);
}

bool set_rivals(world *w, uint32_t crowd, const uint32_t *rivals, uint32_t count)
{
    unrest *u = unrest_of(w);
    uint64_t all[2 * MAX_RIVALRIES];
    uint32_t total = 0;
    for (uint32_t i = 0; i < u->rivalry_count; i++)
        if (u->rivalries[i] >> 32 != crowd)
            all[total++] = u->rivalries[i];
    if (count > MAX_RIVALRIES - total)
        return fail(error_of(w), CROWD_ERROR_FULL, "a world holds at most %d pairs of rivals",
                    MAX_RIVALRIES);
    for (uint32_t i = 0; i < count; i++) {
        if (rivals[i] == crowd)
            return fail(error_of(w), CROWD_ERROR_ARGUMENT, "a crowd cannot be its own rival");
        all[total++] = rivalry(crowd, rivals[i]);
    }
    sort_keys(all, all + MAX_RIVALRIES, total);
    u->rivalry_count = 0;
    for (uint32_t i = 0; i < total; i++)
        if (!i || all[i] != all[i - 1])
            u->rivalries[u->rivalry_count++] = all[i];
    return true;
}

static bool is_rival(const thought *t, uint32_t slot)
{
    const agents *a = &t->world->agents;
    return slot != NO_SLOT && is_against(t->world, a->crowd[t->slot], a->crowd[slot]) &&
           a->health[slot] == CROWD_HEALTH_HEALTHY && !is_child(t->world, slot);
}

void rival_notice(thought *t)
{
    uint32_t slot = slot_of_tie(&t->world->agents, temper_of(t->world, t->slot)->rival);
    if (is_rival(t, slot))
        thought_notice(t, GLIMPSE_RIVAL, slot);
}

bool find_rival(thought *t, const node *n, target *found)
{
    (void)n;
    return target_in_glimpse(t, thought_glimpse(t, GLIMPSE_RIVAL), found);
}

/* They keep their eye on one, until they see another who is a good deal nearer. The angry seem so,
 * which is why the hard cores find each other. */
void rival_perceive(thought *t, percepts *s)
{
    const world *w = t->world;
    temper *own = temper_of(w, t->slot);
    const glimpse *eyed = thought_glimpse(t, GLIMPSE_RIVAL);
    float least = may_be_seen(eyed) ? eyed->distance : INFINITY;
    own->rival = may_be_seen(eyed) ? own->rival : 0;
    for (uint32_t i = t->crowd.first; i < t->crowd.first + t->crowd.count; i++) {
        const glimpse *g = &t->glimpses[i];
        float distance = g->distance * (g->emotion == CROWD_EMOTION_ANGRY ? 1.2F : 2);
        if (distance < least && is_seen(g) && is_rival(t, g->slot)) {
            least = distance;
            own->rival = (uint32_t)w->agents.id[g->slot];
        }
    }
    if (s && is_seen(eyed))
        undergo(s, unrest_percept(w, TAUNTED),
                bystander_of(w, t->slot)->hostility * (1 + falloff_in_view(t, eyed->distance)) / 2,
                forces_notes_of(t)->seconds, (danger){0});
}
