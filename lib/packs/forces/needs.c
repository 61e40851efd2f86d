/* From feelings, hostility and injury to three needs and an objective, for a tree to decide by. */
#include "packs/forces/forces.h"

static bool has_kin_near(const thought *t)
{
    const world *w = t->world;
    const forces *f = forces_of(w);
    float reach = f->model.needs.company;
    uint32_t rank;
    for (rank_walk walk = ranks_in(&w->space->grid, box_round(flat(t->position), reach));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        if (slot != t->slot &&
            resolution_of(w, slot)->identity == resolution_of(w, t->slot)->identity &&
            squared_distance_in_space(t->position, w->agents.position[slot]) < reach * reach)
            return true;
    }
    return false;
}

const glimpse *own_leader_glimpsed(const thought *t)
{
    const glimpse *g = thought_glimpse(t, GLIMPSE_LEADER);
    /* A slot is not to be trusted once the one glimpsed has gone. */
    return g && g->slot != NO_SLOT && group_of(t->world, t->slot) &&
                   group_of(t->world, g->slot) == group_of(t->world, t->slot)
               ? g
               : NULL;
}

void needs_notice(thought *t)
{
    const world *w = t->world;
    forces_notes *notes = forces_notes_of(t);
    notes->has_kin_near = !resolution_of(w, t->slot)->identity || has_kin_near(t);
    for (const glimpse *g = t->glimpses; g < t->glimpses + t->glimpse_count; g++)
        if (g->kind == GLIMPSE_LEADER)
            notes->leaders_objective = resolution_of(w, g->slot)->objective;
    thought_notice(t, GLIMPSE_CHOSEN, agents_slot(&w->agents, own_resolution(t)->chosen));
}

static float own_objective(const thought *t)
{
    const forces *f = forces_of(t->world);
    const mind *m = t->world->mind;
    uint32_t slot = t->slot;
    return bystander_of(t->world, slot)->hostility +
           (m->emotion[slot] == CROWD_EMOTION_ANGRY ? f->model.objective.anger : 0) +
           (own_resolution(t)->gate ? f->model.objective.opportunity : 0) +
           f->model.objective.grievance *
               (f->model.legitimacy.start - bystander_of(t->world, slot)->legitimacy) -
           f->model.objective.risk * mood_of(t->world, slot)->risk / 100;
}

static void recall_threat(const thought *t)
{
    const world *w = t->world;
    const glimpse *officer = thought_glimpse(t, GLIMPSE_OFFICER),
                  *effect = thought_glimpse(t, GLIMPSE_WEAPON);
    vec2 *threat = &own_resolution(t)->threat;
    own_resolution(t)->marks |= is_seen(officer) ? SAW_OFFICER : 0;
    /* They would be in view range, were they still there. */
    if (t->has_attended && !officer &&
        distance_between(flat(t->position), *threat) < 0.9F * attention_of(w, t->slot)->view_range)
        own_resolution(t)->marks &= (uint16_t)~SAW_OFFICER;
    if (is_seen(officer))
        *threat = flat(w->agents.position[officer->slot]);
    else if (is_seen(effect) && threat->x == CROWD_NOWHERE)
        *threat = flat(w->weapons.items[effect->slot].def.position);
}

void needs_update(thought *t)
{
    const world *w = t->world;
    const forces *f = forces_of(w);
    const mind *m = w->mind;
    const forces_notes *notes = forces_notes_of(t);
    uint32_t slot = t->slot, emotion = m->emotion[slot];
    float dread = emotion == CROWD_EMOTION_PANIC  ? f->model.needs.panic
                  : emotion == CROWD_EMOTION_FEAR ? f->model.needs.fear
                                                  : 0;
    resolution_of(w, slot)->physical_need = w->agents.injury[slot];
    resolution_of(w, slot)->safety_need =
        clamp_f(dread + f->model.needs.risk * mood_of(w, slot)->risk / 100 -
                    f->model.needs.boldness * bystander_of(w, slot)->hostility,
                0, 1);
    resolution_of(w, slot)->social_need =
        notes->has_kin_near ? 0
                            : min_f(resolution_of(w, slot)->social_need +
                                        f->model.needs.loneliness * notes->seconds,
                                    1);
    float deference = is_seen(own_leader_glimpsed(t)) ? deference_of(w, slot) : 0;
    resolution_of(w, slot)->objective =
        deference * notes->leaders_objective + (1 - deference) * clamp_f(own_objective(t), 0, 1);
    gates_look(t);
    recall_threat(t);

    /* Time in the grip of an urgency does not count towards the next decision. */
    resolution *own = own_resolution(t);
    if (reaction_in_force(m, slot))
        own->due = max_u(own->due, w->tick) + ticks_in(notes->seconds) + 1;
    if (!may_be_seen(thought_glimpse(t, GLIMPSE_CASUALTY)))
        own->marks &= (uint16_t)~SAW_CASUALTY;
}
