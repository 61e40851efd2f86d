/* The urgencies that come from others: being held or tended, a child astray, a leader too far off.
 * Each puts the agent's own intent aside, and leaves its decision as it was. */
#include "packs/forces/forces.h"

static bool is_in_grip_of(const thought *t, uint32_t number)
{
    return reaction_in_force(t->world->mind, t->slot) == forces_of(t->world)->urgencies[number];
}

static intent hurry_to(const thought *t, uint32_t slot)
{
    return (intent){.kind = INTENT_TO_AGENT,
                    .subject = t->world->agents.id[slot],
                    .focus = t->world->agents.position[slot],
                    .pace = forces_of(t->world)->model.ties.pace,
                    .skirt = forces_of(t->world)->model.ties.skirt};
}

static intent keep_still(thought *t)
{
    uint32_t holder = agents_slot(&t->world->agents, bystander_of(t->world, t->slot)->held_by);
    return (intent){.kind = INTENT_STAY,
                    .way = holder == NO_SLOT
                               ? (vec2){0, 0}
                               : unit_or(velocity_of(t->world, holder), (vec2){0, 0})};
}

/* Only the child knows whose it is. */
void ties_call_guardian(thought *t)
{
    const world *w = t->world;
    const forces *f = forces_of(w);
    uint32_t guardian = agents_slot(&w->agents, resolution_of(w, t->slot)->guardian);
    /* So that it can follow when the guardian has gone out. */
    if (guardian != NO_SLOT && !errand_of(w, t->slot)->itinerary &&
        (!w->agents.exit[t->slot] || bystander_of(w, guardian)->heeds == CROWD_SAY_LEAVE))
        w->agents.exit[t->slot] = w->agents.exit[guardian];
    if (guardian != NO_SLOT && has_part(w, guardian, PART_BYSTANDER) &&
        !bystander_of(w, guardian)->stray && !bystander_of(w, t->slot)->held_by &&
        distance_between(flat(t->position), flat(w->agents.position[guardian])) >
            f->model.ties.child)
        bystander_of(w, guardian)->stray = (uint32_t)t->id;
}

static intent fetch_child(thought *t)
{
    return hurry_to(t, slot_of_tie(&t->world->agents, bystander_of(t->world, t->slot)->stray));
}

static bool has_stray(const thought *t)
{
    const world *w = t->world;
    bystander *own = bystander_of(w, t->slot);
    if (!own->stray)
        return false;
    uint32_t child = slot_of_tie(&w->agents, own->stray);
    if (child == NO_SLOT || resolution_of(w, child)->guardian != t->id ||
        distance_between(flat(t->position), flat(w->agents.position[child])) <
            forces_of(w)->model.ties.reunited * forces_of(w)->model.ties.child)
        own->stray = 0;
    return own->stray != 0;
}

/* To the leader, or to the corner where they vanished. */
static bool find_way_to_leader(const thought *t, intent *way)
{
    const glimpse *g = own_leader_glimpsed(t);
    const forces_settings *model = &forces_of(t->world)->model;
    bool is_on_the_way = is_in_grip_of(t, REJOIN_GROUP);
    if (may_be_seen(g)) {
        *way = hurry_to(t, g->slot);
        return g->distance - room_of_following(t) >
               model->ties.leader * (is_on_the_way ? model->ties.reunited : 1);
    }
    if (is_on_the_way)
        return trail_of(t, &t->world->mind->intent[t->slot], way);
    if (!g || !(own_resolution(t)->marks & SAW_LEADER))
        return false;
    return trail_behind(t, hurry_to(t, g->slot), way);
}

static intent rejoin_group(thought *t)
{
    return forces_notes_of(t)->way_to_leader;
}

void ties_react(thought *t, reaction *best)
{
    const world *w = t->world;
    const forces *f = forces_of(w);
    resolution *own = own_resolution(t);
    if (bystander_of(w, t->slot)->held_by)
        offer_reaction(t, best, f->urgencies[HELD], keep_still);
    if (has_stray(t))
        offer_reaction(t, best, f->urgencies[FETCH_CHILD], fetch_child);
    heeding_react(t, best);
    if (!is_protester(&w->agents, t->slot))
        return;
    if (forces_notes_of(t)->is_tended)
        offer_reaction(t, best, f->urgencies[TENDED], keep_still);
    if (!has_part(w, t->slot, PART_RESOLUTION))
        return;
    /* Other trees see to this themselves, and invaders follow their leader in anyway. */
    uint32_t purpose = resolution_of(w, t->slot)->purpose;
    if (purpose != CROWD_PURPOSE_NONE && purpose != CROWD_PURPOSE_INVADE &&
        find_way_to_leader(t, &forces_notes_of(t)->way_to_leader))
        offer_reaction(t, best, f->urgencies[REJOIN_GROUP], rejoin_group);
    own->marks =
        (uint16_t)((own->marks & ~SAW_LEADER) | (is_seen(own_leader_glimpsed(t)) ? SAW_LEADER : 0));
}
