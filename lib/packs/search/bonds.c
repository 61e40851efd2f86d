/* Who listens to whom, and how far they are trusted. */
#include "packs/search/search.h"

#define LOG_OF_32 3.4657359F

static bool is_better_at_something(const world *w, uint32_t sender, uint32_t listener)
{
    bool is_better = false;
    for (uint32_t sense = 0; sense < SENSES; sense++)
        is_better |= skill_of(w, sender, sense) > skill_of(w, listener, sense);
    return is_better;
}

void bonds_set(const world *w, uint32_t listener, uint32_t bond, const crowd_agent_id *senders,
               uint32_t count)
{
    const search *s = search_of(w);
    crowd_agent_id *own = senders_of(w, listener) + (size_t)bond * s->model.agents_per_bond;
    for (uint32_t i = 0; i < s->model.agents_per_bond; i++)
        own[i] = i < count ? senders[i] : 0;
    trust_of(w, listener)[bond] = 1;
    seeking_of(w, listener)->quest.has_bonds = true;
}

static uint32_t *team_list(const world *w)
{
    return (uint32_t *)part_list(&w->parts, PART_SEEKING) +
           2 * (size_t)holders_of(&w->parts, PART_SEEKING);
}

/* Shuffles the team's list only as far as it takes to fill the bond. */
static void draw_bond(const world *w, uint32_t listener, uint32_t bond, uint32_t team, dice *d)
{
    const search *s = search_of(w);
    bool is_by_skill = (s->model.bonding == BOND_REINFORCED ? s->model.reinforced_from
                                                            : s->model.bonding) == BOND_SKILL;
    uint32_t count = 0, wanted = s->model.bonding == BOND_NONE ? 0 : s->model.agents_per_bond;
    crowd_agent_id senders[MAX_SENDERS];
    uint32_t *listed = team_list(w);
    for (uint32_t i = 0; i < team && count < wanted; i++) {
        uint32_t place = i + roll_below(d, team - i), sender = listed[place];
        listed[place] = listed[i];
        listed[i] = sender;
        if (sender != listener && (!is_by_skill || is_better_at_something(w, sender, listener)))
            senders[count++] = w->agents.id[sender];
    }
    bonds_set(w, listener, bond, senders, count);
}

void bonds_draw(world *w, bool is_for_all)
{
    const search *s = search_of(w);
    const agents *a = &w->agents;
    uint32_t team = 0, *listed = team_list(w);
    for (uint32_t index = 0; index < a->indices_used; index++)
        if (a->slot_of_index[index] != NO_SLOT && is_seeker(a, a->slot_of_index[index]))
            listed[team++] = a->slot_of_index[index];
    for (uint32_t index = 0; index < a->indices_used; index++) {
        uint32_t slot = a->slot_of_index[index];
        if (slot == NO_SLOT || !is_seeker(a, slot) ||
            (seeking_of(w, slot)->quest.has_bonds && !is_for_all))
            continue;
        dice d = dice_now(w, a->id[slot], DICE_BOND);
        for (uint32_t bond = 0; bond < s->model.bonds; bond++)
            draw_bond(w, slot, bond, team, &d);
    }
}

const task *post_heard(const world *w, uint32_t listener, crowd_agent_id sender)
{
    const search *s = search_of(w);
    uint32_t slot = agents_slot(&w->agents, sender);
    if (slot == NO_SLOT || !seeking_of(w, slot)->quest.posted.origin ||
        w->agents.health[slot] == CROWD_HEALTH_DEAD)
        return NULL;
    return s->model.radio_range == 0 || is_within(w->agents.position[listener],
                                                  w->agents.position[slot], s->model.radio_range)
               ? &seeking_of(w, slot)->quest.posted
               : NULL;
}

/* What a bond proposes is the best that any of its senders has posted. */
static bool has_proposed(const world *w, uint32_t listener, uint32_t bond, vec3 place)
{
    const search *s = search_of(w);
    const crowd_agent_id *senders =
        senders_of(w, listener) + (size_t)bond * s->model.agents_per_bond;
    const task *best = NULL;
    for (uint32_t i = 0; i < s->model.agents_per_bond; i++) {
        const task *post = post_heard(w, listener, senders[i]);
        best = post && (!best || post->priority > best->priority) ? post : best;
    }
    return best && is_within(best->position, place, s->model.same_place);
}

/* These are the formulas that give the thesis's tables A.6 and A.7, not those that it prints. */
void bonds_reinforce(const world *w, uint32_t listener, vec3 found_at)
{
    const search *s = search_of(w);
    float r = s->model.reinforcement, *trust = trust_of(w, listener);
    for (uint32_t bond = 0; s->model.bonding == BOND_REINFORCED && bond < s->model.bonds; bond++) {
        if (has_proposed(w, listener, bond, found_at))
            trust[bond] += sqrtf(trust[bond] + 1 / decay(LOG_OF_32 * r)) / s->model.trust_steps;
        else
            trust[bond] = max_f(trust[bond] - sqrtf(trust[bond] + r) / s->model.trust_steps, 0);
    }
}
