/* Spoken orders. Each hearing persuades a little, by how loud it is and how far its force is
 * trusted, and nobody is persuaded beyond their trust. */
#include "packs/forces/commands.h"

crowd_announcement_def announcement_default_def(void)
{
    return (crowd_announcement_def){
        .size = sizeof(crowd_announcement_def), .reach = CROWD_AUTO, .target.x = CROWD_NOWHERE};
}

bool check_announcement(const world *w, const crowd_announcement_def *def)
{
    error *e = error_of(w);
    if (!check_choice(e, "say", def->say, fixed_names(CROWD_NAMES_SAY)) ||
        !check_choice(e, "force", def->force, world_names(w, CROWD_NAMES_FORCE)) ||
        !check_point(e, "position", level_with(def->position, 0)) ||
        (def->reach != CROWD_AUTO && !check_number(e, "reach", def->reach, 0, FARTHEST_STIMULUS)))
        return false;
    if (def->say == CROWD_SAY_NOTHING)
        return fail(e, CROWD_ERROR_ARGUMENT, "an announcement must say something");
    if (def->exit && def->say != CROWD_SAY_LEAVE)
        return fail(e, CROWD_ERROR_ARGUMENT, "only an order to leave has an exit");
    if (is_somewhere(def->target) != (def->say == CROWD_SAY_GATHER))
        return fail(e, CROWD_ERROR_ARGUMENT, "%s",
                    is_somewhere(def->target) ? "only an order to gather has a target"
                                              : "an order to gather needs a \"target\"");
    return (!def->exit || area_or_fail(w, def->exit)) &&
           (!is_somewhere(def->target) || check_point(e, "target", level_with(def->target, 0)));
}

bool announcement_raise(world *w, const crowd_announcement_def *def)
{
    stimulus_ring *heard = &w->mind->stimuli.heard;
    if (!stimuli_have_room(w, heard))
        return false;
    vec3 place = on_ground(w, def->position);
    float reach = def->reach == CROWD_AUTO ? forces_of(w)->model.announcements.reach : def->reach;
    stimulus_raise(w, heard,
                   (stimulus){place, is_somewhere(def->target) ? on_ground(w, def->target) : place,
                              1, reach, .group = def->exit, .pack = FORCES_PACK,
                              .kind = (uint8_t)(ANNOUNCED + def->say),
                              .grade = (uint8_t)def->force});
    events_emit(w, NO_SLOT,
                (crowd_event){.kind = CROWD_EVENT_ANNOUNCEMENT,
                              .value = def->say,
                              .position = place,
                              .amount = reach});
    return true;
}

bool announce(world *w, const crowd_announcement_def *def)
{
    return check_announcement(w, def) &&
           (announcement_raise(w, def) ||
            fail(error_of(w), CROWD_ERROR_FULL,
                 "%u orders and incidents are yet to be heard by everyone; raise max_incidents",
                 w->mind->stimuli.heard.capacity));
}

static float belief_of(const world *w, uint32_t slot, uint32_t force)
{
    float hostility = is_protester(&w->agents, slot) ? bystander_of(w, slot)->hostility : 0;
    return *legitimacy_of(w, slot, force) *
           (1 - forces_of(w)->model.announcements.distrust * hostility);
}

bool persuade(const world *w, uint32_t slot, uint32_t force, float loudness)
{
    const forces_settings *model = &forces_of(w)->model;
    bystander *own = bystander_of(w, slot);
    float belief = belief_of(w, slot, force), before = (float)own->persuasion / UINT8_MAX;
    float most = min_f(belief * model->announcements.trust, 1);
    float now = min_f(before + model->announcements.gain * belief * loudness, most);
    own->persuasion = (uint8_t)(now * UINT8_MAX + 0.5F);
    return now > range_at(model->announcements.persuaded, character_of(w, slot));
}

/* It is quieter round a corner. */
static float loudness_of(const thought *t, const stimulus *said)
{
    float distance = distance_in_space(t->position, said->place);
    if (distance >= said->reach)
        return 0;
    return (1 - distance / said->reach) *
           (space_shows(t->world->space, said->place, t->position) ? 1 : 0.5F);
}

void announcement_take_in(thought *t, const stimulus *said, percepts *s)
{
    const world *w = t->world;
    float loudness = loudness_of(t, said);
    if (loudness == 0)
        return;
    if (said->kind == GATE_FOUND) {
        if (roll_share(&t->dice) < loudness)
            gate_learn(w, t->slot, said->group);
    } else if (said->kind == ANNOUNCED + CROWD_SAY_WARN) {
        deeds_take_warning(t);
        if (s && is_protester(&w->agents, t->slot))
            perceive(s, w->mind->packs[RIOT_PACK].first_percept + WARNING, loudness, 1);
    } else if (said->kind == ANNOUNCED + CROWD_SAY_CALM) {
        if (s)
            perceive(s, forces_percept(w, REASSURED), loudness, belief_of(w, t->slot, said->grade));
    } else if (persuade(w, t->slot, said->grade, loudness)) {
        forces_notes_of(t)->heeded = *said;
    }
}

/* A child goes with its guardian. */
void heed(world *w, uint32_t slot, const stimulus *said)
{
    agents *a = &w->agents;
    bystander *own = bystander_of(w, slot);
    uint32_t say = said->kind - ANNOUNCED;
    crowd_area_id exit = areas_find(&w->areas, said->group) ? said->group : a->exit[slot];
    bool is_news = say == CROWD_SAY_LEAVE
                       ? exit != a->exit[slot]
                       : squared_distance_in_space(a->goal[slot], said->source) > 0;
    if ((own->heeds == say && !is_news) || (say == CROWD_SAY_LEAVE && !exit) ||
        agents_slot(a, resolution_of(w, slot)->guardian) != NO_SLOT)
        return;
    if (own->heeds == say && say == CROWD_SAY_GATHER && mind_let_goal_creep(w, slot, said->source))
        return;
    own->heeds = (uint8_t)say;
    if (say == CROWD_SAY_LEAVE)
        a->exit[slot] = exit;
    else
        a->goal[slot] = said->source;
    if (has_part(w, slot, PART_RESOLUTION))
        resolution_of(w, slot)->purpose = CROWD_PURPOSE_NONE;
    mind_reconsider(w, slot);
    events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_HEED, .value = say});
}

static intent do_as_told(thought *t)
{
    return forces_notes_of(t)->way_as_told;
}

/* Whoever finds the way shut gives up on the order, until they are persuaded afresh. */
static bool find_way_as_told(thought *t, intent *way)
{
    const world *w = t->world;
    bystander *own = bystander_of(w, t->slot);
    bool is_at_it = reaction_in_force(w->mind, t->slot) == forces_of(w)->urgencies[HEEDING];
    target found = {w->agents.goal[t->slot]};
    bool has_place =
        own->heeds == CROWD_SAY_LEAVE ? find_exit(t, NULL, &found) : is_somewhere(found.point);
    if (!has_place || (is_at_it && ((w->mind->intent[t->slot].flags & INTENT_HAS_FAILED) ||
                                    w->agents.travel[t->slot] == CROWD_TRAVEL_BLOCKED ||
                                    (!found.area && has_arrived(t))))) {
        own->heeds = own->persuasion = 0;
        return false;
    }
    *way = (intent){.kind = found.area ? INTENT_TO_EXIT : INTENT_TO_POINT,
                    .subject = found.area,
                    .focus = found.point,
                    .distance = found.area ? 0 : personal(t, forces_of(w)->model.objective.inside),
                    .pace = forces_of(w)->model.announcements.pace,
                    .skirt = forces_of(w)->model.ties.skirt};
    return true;
}

void heeding_react(thought *t, reaction *best)
{
    const world *w = t->world;
    const bystander *own = bystander_of(w, t->slot);
    intent *way = &forces_notes_of(t)->way_as_told;
    if ((own->is_admitted && find_way_through_filter(t, way)) ||
        (own->heeds && !is_afraid(w, t->slot) && find_way_as_told(t, way)))
        offer_reaction(t, best, forces_of(w)->urgencies[HEEDING], do_as_told);
}
