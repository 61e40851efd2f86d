/* The legitimacy that people grant each force, and what losing it does to them. */
#include "packs/forces/forces.h"

#define FORGOTTEN 0.001F /* of outrage */

/* Those who have left count as they felt then, or driving people off would raise it. */
static double mean_legitimacy(const world *w, uint32_t force)
{
    const forces *f = forces_of(w);
    double sum = f->tallies.legitimacy_of_departed[force], people = f->tallies.departed;
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        sum += is_bystander(&w->agents, slot) ? *legitimacy_of(w, slot, force) : 0;
        people += is_bystander(&w->agents, slot);
    }
    return people > 0 ? sum / people : f->model.first_legitimacy[force];
}

void legitimacy_declare(world *w)
{
    forces *f = forces_of(w);
    mind_add_outcome(w, (outcome){"legitimacy", mean_legitimacy});
    for (uint32_t force = 1; force < f->model.force_names.count; force++) {
        const char *name = joined_text(w, "legitimacy_of_", f->model.force_names.names[force]);
        if (!name)
            return;
        parts_extend(w, PART_BYSTANDER,
                     (field){CROWD_FIELD_LEGITIMACY_OF + force, CROWD_TYPE_F32, WRITABLE, .high = 1,
                             .name = name, .size = sizeof(float),
                             .initial = f->model.first_legitimacy[force]});
        mind_add_outcome(w, (outcome){name, mean_legitimacy, force});
    }
}

float *legitimacy_of(const world *w, uint32_t slot, uint32_t force)
{
    bystander *own = bystander_of(w, slot);
    return force ? (float *)(own + 1) + force - 1 : &own->legitimacy;
}

uint32_t force_served(const world *w, uint32_t slot)
{
    const service *own = part_in(&w->parts, slot, PART_SERVICE);
    const squad *s = own->force ? NULL : squad_find(forces_of(w), duty_of(w, slot)->squad);
    return s ? s->force : own->force;
}

static float share_lost(const world *w, uint32_t slot, uint32_t force)
{
    float first = forces_of(w)->model.first_legitimacy[force], now = *legitimacy_of(w, slot, force);
    return now < first ? 1 - now / first : 0;
}

/* Hostility moves towards 1 by a share of what has been lost, and back as that is regained. */
static void change_to(const world *w, uint32_t slot, uint32_t force, float legitimacy)
{
    float hardening = forces_of(w)->model.legitimacy.hardening;
    float *hostility = &bystander_of(w, slot)->hostility;
    float before = 1 - hardening * share_lost(w, slot, force);
    *legitimacy_of(w, slot, force) = legitimacy;
    float after = 1 - hardening * share_lost(w, slot, force);
    if (after != before)
        *hostility = clamp_f(1 - (1 - *hostility) * after / before, 0, 1);
}

void legitimacy_lose(const world *w, uint32_t slot, uint32_t force, float cost)
{
    bystander *own = bystander_of(w, slot);
    change_to(w, slot, force, *legitimacy_of(w, slot, force) * decay(cost));
    if (own->blames == force) {
        own->outrage = min_f(own->outrage + cost, MOST_OUTRAGE);
    } else if (cost > own->outrage) {
        own->outrage = min_f(cost, MOST_OUTRAGE);
        own->blames = (uint8_t)force;
    }
}

void legitimacy_win(const world *w, uint32_t slot, uint32_t force, float share)
{
    float most = forces_of(w)->model.legitimacy.most_won, now = *legitimacy_of(w, slot, force);
    if (now < most)
        change_to(w, slot, force, most - (most - now) * decay(share));
}

float fury_of(const world *w, uint32_t slot)
{
    const bystander *own = bystander_of(w, slot);
    return min_f(forces_of(w)->model.legitimacy.fury *
                     min_f(own->outrage, share_lost(w, slot, own->blames)),
                 1);
}

void legitimacy_perceive(thought *t, percepts *s)
{
    const world *w = t->world;
    bystander *own = bystander_of(w, t->slot);
    float seconds = forces_notes_of(t)->seconds;
    if (own->violent_for) {
        uint32_t passed = t->tick / CROWD_TICKS_PER_SECOND -
                          w->mind->thought_at[t->slot] / CROWD_TICKS_PER_SECOND;
        own->violent_for = (uint8_t)(own->violent_for - min_u(own->violent_for, passed));
    }
    if (s && own->penned > 0)
        undergo(s, forces_percept(w, PENNED), own->penned, seconds, (danger){0});
    if (own->outrage == 0)
        return;
    if (s && is_protester(&w->agents, t->slot))
        undergo(s, forces_percept(w, OUTRAGED), fury_of(w, t->slot), seconds, (danger){0});
    own->outrage *= 1 - share_settled(seconds, forces_of(w)->model.legitimacy.outrage_fades);
    own->outrage = own->outrage < FORGOTTEN ? 0 : own->outrage;
}
