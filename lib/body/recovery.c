/* What bodies go through slowly: gas, fire and slippery ground, and healing. */
#include "body/body.h"

enum {
    BREATH_TICKS = CROWD_TICKS_PER_SECOND / 2,
    BREATHS_PER_HARM = 20, /* so that the host hears of an injury only now and then */
    HEALING_TICKS = 60 * CROWD_TICKS_PER_SECOND
};

#define BREATH_SECONDS (BREATH_TICKS * TICK_SECONDS)
#define LEAST_DOSE 0.005F
#define LN_2 0.693147F

/* The sums over the areas that someone is in. */
typedef struct surroundings {
    float gas, burn, slip;
} surroundings;

static surroundings surroundings_of(const world *w, uint32_t slot)
{
    const weapons *all = &w->weapons;
    surroundings sum = {0};
    for (uint32_t i = 0; w->agents.exposed[slot] && i < all->active_count; i++) {
        const weapon *h = &all->items[all->active[i]];
        if (h->def.nlw_class != CROWD_NLW_AREA ||
            !(contact_of(all, slot, all->active[i]) & CONTACT_EXPOSED))
            continue;
        sum.gas += h->def.toxicity * h->thickness;
        sum.burn += h->def.burn * h->thickness;
        sum.slip += h->def.slip * h->thickness;
    }
    return sum;
}

static void bear_ground(world *w, uint32_t slot, surroundings here)
{
    dice d = dice_now(w, w->agents.id[slot], DICE_GROUND);
    float walked = length_of(velocity_of(w, slot)) * BREATH_SECONDS;
    if (roll_share(&d) * steadiness_of(w, slot) < here.slip * walked)
        body_fall(w, slot, NO_SLOT);
    if (w->agents.injury[slot] < 1)
        body_strike(w, slot, here.burn * BREATH_SECONDS, &d, CROWD_HARM_FIRE);
}

static void take_in_gas(world *w, uint32_t slot, float gas)
{
    agents *a = &w->agents;
    body_set_dose(w, slot,
                  min_f(a->dose[slot] + gas * BREATH_SECONDS / w->people.gas.harms_after, 1));
    if (a->dose[slot] < 1 || a->health[slot] != CROWD_HEALTH_HEALTHY ||
        (w->tick / BREATH_TICKS + index_of(a->id[slot])) % BREATHS_PER_HARM)
        return;
    float frailty = 0.5F + character_of(w, slot);
    body_injure(w, slot, w->people.gas.injury * gas * frailty * BREATHS_PER_HARM * BREATH_SECONDS,
                CROWD_HARM_GAS);
}

static void breathe(world *w)
{
    agents *a = &w->agents;
    float left = decay(LN_2 * BREATH_SECONDS / w->people.gas.half_life);
    for (uint32_t slot = 0; slot < a->count; slot++) {
        surroundings here = surroundings_of(w, slot);
        if (here.burn + here.slip > 0)
            bear_ground(w, slot, here);
        if (here.gas > 0)
            take_in_gas(w, slot, here.gas);
        else if (a->dose[slot] > 0)
            a->dose[slot] = a->dose[slot] < LEAST_DOSE ? 0 : a->dose[slot] * left;
    }
}

/* Whoever is immobile needs more than time. */
static void heal(world *w)
{
    agents *a = &w->agents;
    float healed = HEALING_TICKS * TICK_SECONDS / w->people.heals_in;
    for (uint32_t slot = 0; slot < a->count; slot++)
        if (a->injury[slot] > 0 && a->health[slot] == CROWD_HEALTH_HEALTHY &&
            !is_vehicle(w, slot) && a->role[slot] != CROWD_ROLE_EXTERNAL)
            a->injury[slot] = max_f(a->injury[slot] - healed, 0);
}

void bodies_recover(world *w)
{
    if (w->tick % BREATH_TICKS == 0 && (w->agents.may_be_injured || w->weapons.active_count))
        breathe(w);
    if ((w->tick + 1) % HEALING_TICKS == 0 && w->agents.may_be_injured && w->people.heals_in > 0)
        heal(w);
}
