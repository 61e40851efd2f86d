/* Being squeezed frightens people, and their cries warn off those who have yet to join them. */
#include "mind/mind.h"

static bool is_crying(const world *w, uint32_t slot)
{
    return pressure_of(&w->agents, slot) > w->body.crush.cries_from &&
           w->agents.role[slot] != CROWD_ROLE_EXTERNAL && !is_down(&w->agents, slot);
}

void criers_list(world *w)
{
    uint16_t most = 0;
    size_t count = holders_of(&w->parts, PART_MOOD) ? w->agents.count : 0;
    for (size_t slot = 0; slot < count; slot++)
        most = w->agents.newtons[slot] > most ? w->agents.newtons[slot] : most;
    w->mind->criers =
        (float)most > w->body.crush.cries_from ? roster_of_those(w, is_crying) : roster_in(NULL);
}

/* One stands for all. Its x is CROWD_NOWHERE if none is heard. */
static vec3 cry_heard(thought *t)
{
    const world *w = t->world;
    float reach = w->body.crush.cry_reach;
    uint32_t crier;
    if (w->mind->criers.count &&
        roster_draw(&w->mind->criers, flat(t->position), reach, &t->dice, &crier) &&
        crier != t->slot && fabsf(w->agents.position[crier].z - t->position.z) < STOREY_HEIGHT &&
        is_within(w->agents.position[crier], t->position, reach))
        return w->agents.position[crier];
    return (vec3){CROWD_NOWHERE, 0, 0};
}

void squeeze_perceive(thought *t, percepts *s)
{
    const world *w = t->world;
    const physique *model = &w->body;
    float seconds = seconds_since_thought(t);
    float squeeze = share_through((range){model->pushing.footing, model->pushing.desperate_footing},
                                  pressure_of(&w->agents, t->slot));
    squeeze *= role_of(w, t->slot)->is_protected ? 1 - w->people.armour : 1;
    if (squeeze > 0)
        undergo(s, PERCEPT_OWN_SQUEEZE, squeeze, seconds, (danger){0});
    /* It is no place to keep off, since the way out may lie through it. */
    if (is_somewhere(cry_heard(t))) {
        undergo(s, PERCEPT_CRY, 1, seconds, (danger){0});
        attention_of(w, t->slot)->alarmed_at = w->tick;
    }
}

static intent stand_back(thought *t)
{
    return (intent){.kind = INTENT_STAY, .way = way_of(&t->world->mind->intent[t->slot])};
}

/* Whoever is bound towards the cries waits until they have been over for a while. */
void cries_react(thought *t, reaction *best)
{
    const world *w = t->world;
    const mind *m = w->mind;
    bool is_waiting = reaction_in_force(m, t->slot) == m->holding_back;
    if ((!is_waiting && !has_percept(&t->sensed, PERCEPT_CRY)) || is_afraid(w, t->slot))
        return;
    const kept_intent *in = &m->intent[t->slot];
    vec3 cry = is_waiting ? t->position : cry_heard(t);
    if (is_waiting ? seconds_of(w->tick - attention_of(w, t->slot)->alarmed_at) <
                         personal(t, m->urgency_types[m->holding_back].seconds)
                   : in->kind != INTENT_STAY && in->kind < INTENT_AWAY && is_somewhere(cry) &&
                         dot(way_to(t, flat(cry)), way_to(t, flat(in->focus))) > 0)
        offer_reaction(t, best, m->holding_back, stand_back);
}
