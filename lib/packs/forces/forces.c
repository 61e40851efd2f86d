/* The pack's hooks, and the order in which its parts are heard. */
#include "packs/forces/forces.h"

extern const char forces_json[];

static void create(world *w, const json *settings, uint32_t room)
{
    static const char *const urgencies[FORCES_URGENCIES] = {"held", "tended", "fetch_child",
                                                            "rejoin_group", "heeding"};
    uint32_t presets = w->weapons.preset_names.count;
    const field weapons_met = {.number = FORCES_PRIVATE + 1,
                               .name = "weapons_met",
                               .size = (presets + 7) / 8,
                               .offset = offsetof(forces, weapons_met)};
    forces *f = forces_of(w);
    if (!forces_read_settings(w, &f->model, settings) || !world_declare(w, f, &weapons_met, 1))
        return;
    for (uint32_t i = 0; i < FORCES_URGENCIES; i++)
        f->urgencies[i] = name_number(&w->mind->urgency_names, urgencies[i]);
    f->exposures = arena_get(&w->memory, presets, sizeof *f->exposures);
    outcomes_declare(w);
    legitimacy_declare(w);
    pens_reserve(w);
    if (!w->mind->stimuli.heard.capacity)
        stimuli_reserve(w, &w->mind->stimuli.heard, ORDERS_KEPT);
    stimuli_reserve(w, &w->mind->stimuli.seen, DEEDS_KEPT);
    f->max_squads = room;
    f->squads = ARENA_NEW(&w->memory, squad, room);
    f->calls = ARENA_NEW(&w->memory, roll_call, room);
    f->prisoners = ARENA_NEW(&w->memory, uint32_t, room);
    box_tree_reserve(&f->lines, &w->memory, room);
}

static name_list names(const world *w, uint32_t list)
{
    const forces_settings *model = &forces_of(w)->model;
    return list == CROWD_NAMES_LADDER    ? names_of(&model->ladder_names)
           : list == CROWD_NAMES_FORCE   ? names_of(&model->force_names)
           : list == CROWD_NAMES_PERSONA ? names_of(&model->persona_names)
                                         : (name_list){0};
}

static const char *user_of(const world *w, crowd_area_id area_id, crowd_itinerary_id itinerary_id)
{
    const forces *f = forces_of(w);
    for (uint32_t i = 0; area_id && i < f->compound_count; i++)
        if (f->compounds[i].area == area_id)
            return "a compound";
    for (uint32_t i = 0; i < f->squad_count; i++)
        if (area_id ? f->squads[i].exit == area_id : f->squads[i].itinerary == itinerary_id)
            return "in use by a squad";
    return NULL;
}

static void complete(const world *w, crowd_agent_def *def)
{
    if (def->role != CROWD_ROLE_DEMONSTRATOR && def->role != CROWD_ROLE_LEADER)
        return;
    persona_apply(w, def);
    if ((def->hostility != CROWD_AUTO || def->guardian) && !def->tree &&
        name_number(&w->mind->tree_names, "protester") != NOT_FOUND)
        def->tree = "protester";
    if (def->hostility == CROWD_AUTO)
        def->hostility = forces_of(w)->model.objective.hostility;
}

static void prepare(world *w)
{
    squads_muster(w);
    squads_escalate(w);
    aid_list_casualties(w);
    prisoners_list(w);
    pens_survey(w);
}

static void notice(thought *t)
{
    const agents *a = &t->world->agents;
    *forces_notes_of(t) = (forces_notes){0};
    if (a->role[t->slot] == CROWD_ROLE_OFFICER) {
        gunner_notice(t);
        officer_notice(t);
    }
    if (decides_by_needs(t->world, t->slot))
        needs_notice(t);
    if (is_protester(a, t->slot)) {
        aid_notice(t);
        prisoners_notice(t);
    }
}

static void perceive_all(thought *t, percepts *s)
{
    if (!t->has_attended)
        *forces_notes_of(t) = (forces_notes){0};
    forces_notes_of(t)->seconds = seconds_since_thought(t);
    if (s && t->world->agents.role[t->slot] == CROWD_ROLE_OFFICER)
        officer_perceive(t, s);
    if (!is_bystander(&t->world->agents, t->slot))
        return;
    if (t->world->mind->emotion[t->slot] == CROWD_EMOTION_CALM)
        bystander_of(t->world, t->slot)->calm_until = t->tick + 1;
    if (!t->has_attended)
        return;
    deeds_heed_officer(t, s);
    legitimacy_perceive(t, s);
}

/* It comes after the thought's change of emotion, which the needs depend on. */
static void react(thought *t, reaction *best)
{
    if (decides_by_needs(t->world, t->slot))
        needs_update(t);
    ties_react(t, best);
}

static void conclude(thought *t)
{
    if (t->world->agents.role[t->slot] == CROWD_ROLE_OFFICER)
        gunner_fire(t);
    if (t->world->mind->demeanour[t->slot] & IS_CARRYING)
        aid_take_up(t);
    if (!has_part(t->world, t->slot, PART_BYSTANDER))
        return;
    const forces_notes *notes = forces_notes_of(t);
    if (notes->heeded.kind)
        heed(t->world, t->slot, &notes->heeded);
    if (bystander_of(t->world, t->slot)->is_admitted)
        filter_let_go(t);
    news_tell(t);
    if (!has_part(t->world, t->slot, PART_RESOLUTION))
        return;
    if (notes->has_found_gate)
        gates_call_out(t);
    decisions_conclude(t);
    ties_call_guardian(t);
}

static void advance(world *w)
{
    arrests_advance(w);
    holds_advance(w);
    breaches_prevent(w);
    breaches_count(w);
    squads_clear_fences(w);
    outcomes_survey(w);
}

static void start_trusting(const world *w, void *blank)
{
    ((bystander *)blank)->legitimacy = forces_of(w)->model.legitimacy.start;
}

static void know_no_threat(const world *w, void *blank)
{
    (void)w;
    ((resolution *)blank)->threat.x = CROWD_NOWHERE;
}

static const part_type forces_parts[] = {
    {PART(PART_BYSTANDER, bystander, BYSTANDER_FIELDS),
     ROLE_BIT(DEMONSTRATOR) | ROLE_BIT(LEADER) | ROLE_BIT(CIVILIAN) | ROLE_BIT(OFFICER), ANY_ROLE,
     PART_ATTENTION, .fill_blank = start_trusting},
    {PART(PART_RESOLUTION, resolution, RESOLUTION_FIELDS), ROLE_BIT(LEADER), ANY_ROLE,
     PART_BYSTANDER, .fill_blank = know_no_threat},
    {PART(PART_DUTY, duty, DUTY_FIELDS), ROLE_BIT(OFFICER), .list_bytes = 2 * sizeof(uint64_t)},
    {PART(PART_SERVICE, service, SERVICE_FIELDS), 0, ANY_ROLE},
    {0},
};

const pack forces_pack = {
    .name = "forces",
    .number = FORCES_PACK,
    .format_1_room = offsetof(crowd_world_def, max_squads),
    .state_size = sizeof(forces),
    .fields = (const field[]){FORCES_COLUMNS(COLUMN_FIELD){0}},
    .parts = forces_parts,
    .room = PACK_ROOM(max_squads, 16, MAX_SQUADS),
    .commands = forces_commands,
    .scenario = &forces_scenario,
    .names = names,
    .user_of = user_of,
    .model = forces_json,
    .nodes = forces_nodes,
    .targets = forces_targets,
    .percepts =
        (const char *const[]){"warned_force", "unwarned_force", "force_on_calm", "force_on_child",
                              "arrest", "lethal_force", "inciting_leader_arrested",
                              "calming_leader_arrested", "hailed", "provoked", "outraged", "penned",
                              "charged", "reassured", "beset", "at_rest", NULL},
    .stimuli = {deed_salience, deed_take_in, deed_is_sound},
    .notes_size = sizeof(forces_notes),
    .create = create,
    .complete = complete,
    .prepare = prepare,
    .notice = notice,
    .perceive = perceive_all,
    .react = react,
    .conclude = conclude,
    .advance = advance,
    .witness = outcomes_witness,
    .migrate = forces_migrate,
    .serialize = forces_serialize,
    .is_sound = forces_are_sound,
};
