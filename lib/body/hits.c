/* What a weapon does to any body that it reaches, whether or not there are feelings in it. */
#include "body/body.h"

static void recoil(world *w, uint32_t slot, const weapon *h)
{
    const mind *m = w->mind;
    vec2 here = flat(w->agents.position[slot]);
    if (h->def.impulse > 0) {
        vec2 away = unit_or(subtract(here, flat(weapon_source(h, here))), h->direction);
        body_blow(w, slot, scale(away, h->def.impulse));
    }
    if (h->def.stun > 0)
        startle(w, slot, m->stunned, here, h->def.stun);
    else if (h->def.knockback > 0)
        startle(w, slot, m->knocked_back, flat(weapon_source(h, here)), h->def.knockback);
    else
        startle(w, slot, m->flee_hit, subtract(here, weapon_edge_from(h, here).outwards),
                CROWD_AUTO);
}

/* Returns the mean of the injury. A cloud or a barrier harms only once. */
static float take_hit(world *w, uint32_t slot, uint32_t place, uint8_t contact)
{
    weapons *all = &w->weapons;
    const weapon *h = &all->items[place];
    set_contact(all, slot, place, (contact & (uint8_t)~CONTACT_NEW) | CONTACT_ENTERED);
    if (role_of(w, slot)->has_emotions)
        learn_of_weapon(w, slot, place, WEAPON_UNFELT, 0);
    all->people_exposed += !h->def.is_hazard && !(w->agents.exposure[slot] & HAS_BEEN_HIT);
    w->agents.exposure[slot] |= h->def.is_hazard ? HAS_MET_HAZARD : HAS_BEEN_HIT;
    agents_wake(&w->agents, slot);
    events_emit(w, slot,
                (crowd_event){.kind = CROWD_EVENT_NLW_HIT,
                              .value = h->def.preset,
                              .nlw = weapons_latest_id(all, place),
                              .target = h->def.position});
    bool is_direct = h->def.nlw_class == CROWD_NLW_DIRECT;
    if (is_direct)
        recoil(w, slot, h);
    return is_direct || !(contact & CONTACT_ENTERED) ? h->def.injury * h->thickness : 0;
}

/* The signal stays up while a test is owed, so that it is asked for even after the weapon stops. */
static void take_hits(world *w, uint32_t slot)
{
    float injury = 0;
    lower_signal(&w->agents, slot, SIGNAL_WEAPON);
    for (uint32_t place = 0; place < w->weapons.used; place++) {
        uint8_t contact = contact_of(&w->weapons, slot, place);
        if (contact & CONTACT_UNTESTED)
            w->agents.signals[slot] |= SIGNAL_WEAPON;
        if (contact & CONTACT_NEW)
            injury += take_hit(w, slot, place, contact);
    }
    dice d = dice_now(w, w->agents.id[slot], DICE_HIT);
    body_strike(w, slot, injury, &d, CROWD_HARM_NLW);
}

void bodies_take_hits(world *w)
{
    const agents *a = &w->agents;
    for (uint32_t slot = 0;
         w->weapons.used && (slot = agents_next_signalled(a, slot, SIGNAL_WEAPON)) < a->count;
         slot++)
        take_hits(w, slot);
}
