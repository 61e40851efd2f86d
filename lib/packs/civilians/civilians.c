/* The pack's hooks, and the order in which its parts are heard. */
#include "packs/civilians/civilians.h"

extern const char civilians_json[], civilians_boon2012_json[];

static void create(world *w, const json *settings, uint32_t room)
{
    static const char *const urgencies[URGENCIES] = {
        "guard_child",      "keep_together",    "dodge",
        "repulsion",        "drawn_weapon",     "attitude",
        "pull_over",        "conversation",     "weak_curiosity",
        "medium_curiosity", "strong_curiosity", "unit_curiosity",
        "gunfire_near",     "gunfire_middle",   "gunfire_far",
        "impact_near",      "impact_middle",    "impact_far",
        "explosion_near",   "explosion_middle", "explosion_far",
        "gunfire_near",     "gunfire_middle",   "gunfire_far",
        "ramming_near",     "ramming_middle",   "ramming_far",
        "casualty",         "casualty",         "casualty"};
    static const char *const activities[CARRY] = {"idle",       "running_away",  "walking_away",
                                                  "staring",    "moving_closer", "helping",
                                                  "going_home", "assessing",     "taking_cover"};
    civilians *c = civilians_of(w);
    if (!civilians_read_settings(&c->model, settings, error_of(w)))
        return;
    for (uint32_t i = 0; i < URGENCIES; i++)
        c->urgencies[i] = name_number(&w->mind->urgency_names, urgencies[i]);
    for (uint32_t i = 0; i < CARRY; i++)
        c->step_activities[i] =
            (uint8_t)read_activity(w, &(json){.type = JSON_STRING, .text = activities[i]}, 0);
    c->tallies.atmosphere = CROWD_ATMOSPHERE_TENSION;
    stimuli_reserve(w, &w->mind->stimuli.heard, room);
}

static void take_atmosphere(world *w, uint32_t slot)
{
    civilians *c = civilians_of(w);
    if (is_person(w->agents.role[slot]))
        alertness_of(w, slot)->wariness = (float)c->tallies.atmosphere - CROWD_ATMOSPHERE_TENSION;
}

void civilians_set_atmosphere(world *w, uint32_t atmosphere)
{
    civilians_of(w)->tallies.atmosphere = atmosphere;
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        take_atmosphere(w, slot);
}

void civilians_calm(world *w, uint32_t slot)
{
    if (has_part(w, slot, PART_ALERTNESS)) {
        attention_of(w, slot)->heard = w->mind->stimuli.heard.count;
        alertness_of(w, slot)->alarm = (alarm){0};
    }
    if (has_part(w, slot, PART_DAILY_LIFE)) {
        daily_life *own = daily_life_of(w, slot);
        own->interest.zone = own->regard.curious_until = own->regard.wary_until = 0;
        own->talk = (talk){0};
    }
}

static void complete(const world *w, crowd_agent_def *def)
{
    (void)w;
    if (def->role == CROWD_ROLE_OFFICER && def->unit == CROWD_UNIT_NONE)
        def->unit = CROWD_UNIT_POLICE;
}

static void spawned(world *w, uint32_t slot, const crowd_agent_def *def)
{
    if (!has_part(w, slot, PART_ALERTNESS))
        return;
    take_atmosphere(w, slot);
    body_fill_in(w, slot, def);
}

static void note_traffic(world *w, uint32_t slot)
{
    civilians *c = civilians_of(w);
    c->fastest_traffic = max_f(c->fastest_traffic, length_of(velocity_of(w, slot)));
    c->widest_traffic = max_f(c->widest_traffic, w->agents.radius[slot]);
    harm_those_run_over(w, slot);
}

static bool is_staring(const world *w, uint32_t slot)
{
    return (w->mind->demeanour[slot] & IS_STARING) &&
           w->agents.health[slot] == CROWD_HEALTH_HEALTHY;
}

static bool is_casualty(const world *w, uint32_t slot)
{
    return w->agents.health[slot] != CROWD_HEALTH_HEALTHY &&
           w->agents.role[slot] != CROWD_ROLE_ANIMAL && !is_vehicle(w, slot);
}

static bool is_unit(const world *w, uint32_t slot)
{
    return w->agents.health[slot] == CROWD_HEALTH_HEALTHY &&
           (uniform_of(w, slot)->unit || uniform_of(w, slot)->weapon_drawn);
}

/* The dead have no thoughts in which to do it. */
static void drop_cues_of_the_fallen(const world *w)
{
    const agents *a = &w->agents;
    for (uint32_t slot = 0; (slot = next_flagged(a->health, slot, a->count, UINT8_MAX)) < a->count;
         slot++)
        if (has_part(w, slot, PART_ALERTNESS))
            alertness_of(w, slot)->cue = CROWD_CUE_NONE;
}

static void prepare(world *w)
{
    civilians *c = civilians_of(w);
    if (w->agents.may_be_injured)
        drop_cues_of_the_fallen(w);
    c->fastest_traffic = c->widest_traffic = 0;
    c->units = roster_of_part(w, PART_UNIFORM, is_unit);
    for (uint32_t i = 0; i < c->units.count; i++)
        if (is_traffic(w, slot_in_key(c->units.keys[i])))
            note_traffic(w, slot_in_key(c->units.keys[i]));
    c->casualties = c->starers = roster_in(NULL);
    const agents *a = &w->agents;
    if (!holders_of(&w->parts, PART_ALERTNESS))
        return;
    if (a->may_be_injured && next_flagged(a->health, 0, a->count, UINT8_MAX) < a->count)
        c->casualties = roster_of_those(w, is_casualty);
    if (next_flagged(w->mind->demeanour, 0, a->count, IS_STARING) < a->count)
        c->starers = roster_of_those(w, is_staring);
}

static void start_notes(thought *t)
{
    *civilian_notes_of(t) = (civilian_notes){0};
}

static void notice(thought *t)
{
    const world *w = t->world;
    start_notes(t);
    if (w->agents.health[t->slot] != CROWD_HEALTH_HEALTHY)
        return;
    if (is_person(role_in(t))) {
        hearing_notice(t);
        onlookers_notice(t);
    }
    uint32_t head = head_of_family(w, t->slot);
    if (head != NO_SLOT)
        civilian_notes_of(t)->heads_activity = w->mind->intent[head].activity;
    if (head != NO_SLOT && errand_of(w, head)->itinerary == errand_of(w, t->slot)->itinerary)
        civilian_notes_of(t)->heads_waypoints = errand_of(w, head)->waypoints_passed;
    if (role_in(t) == CROWD_ROLE_CIVILIAN) {
        units_notice(t);
        talk_notice(t);
    }
}

static void perceive_all(thought *t, percepts *s)
{
    const world *w = t->world;
    if (!t->has_attended)
        start_notes(t);
    float *stay = &routine_of(w, t->slot)->stay;
    if (*stay > 0)
        *stay = max_f(*stay - seconds_since_thought(t), 0);
    if (s && has_percept(&s->present, PERCEPT_RUNNERS))
        s->each[PERCEPT_RUNNERS].level *= 1 + civilians_of(w)->model.alarm.caught_per_level *
                                                  min_f(alertness_of(w, t->slot)->wariness, 0);
    onlookers_perceive(t, s);
}

static void react(thought *t, reaction *best)
{
    uint32_t own_role = role_in(t);
    if (!takes_orders(own_role) && !is_person(own_role))
        return;
    if (t->world->agents.health[t->slot] != CROWD_HEALTH_HEALTHY)
        return;
    if (is_person(own_role))
        dodge_react(t, best);
    uint32_t head = head_of_family(t->world, t->slot);
    if (head != NO_SLOT)
        family_react(t, best, head);
    if (head != NO_SLOT && head != t->slot)
        return;
    chart_react(t, best);
    if (own_role != CROWD_ROLE_CAR)
        places_react(t, best);
    if (own_role == CROWD_ROLE_CIVILIAN || own_role == CROWD_ROLE_CAR)
        units_react(t, best);
    if (own_role == CROWD_ROLE_CIVILIAN)
        talk_react(t, best);
}

static void refine(thought *t)
{
    world *w = t->world;
    civilians *c = civilians_of(w);
    kept_intent *in = &w->mind->intent[t->slot];
    if (!takes_orders(role_in(t)) && !is_person(role_in(t)))
        return;
    uint8_t *demeanour = &w->mind->demeanour[t->slot];
    *demeanour =
        (uint8_t)((*demeanour & ~(IS_STARING | IS_CARRYING)) | civilian_notes_of(t)->demeanour);
    bool is_reacting = reaction_in_force(w->mind, t->slot) != 0;
    if (role_in(t) != CROWD_ROLE_CAR) {
        if (is_reacting)
            in->skirt = to_fixed(c->model.alarm.skirt * (1 + t->character), SKIRT_STEPS);
        else if (routine_of(w, t->slot)->standing_order == CROWD_ORDER_FORCED_RUN)
            in->pace = to_fixed(running_pace(t), PACE_STEPS);
        else if (role_in(t) == CROWD_ROLE_CIVILIAN && w->space->roads)
            lean_to_kerb(t);
        family_set_pace(t);
    }
    if (daily_life_of(w, t->slot)->talk.partner && !is_held_by(t, CONVERSATION))
        daily_life_of(w, t->slot)->talk = (talk){0};
    const civilian_notes *notes = civilian_notes_of(t);
    if (notes->cue != alertness_of(w, t->slot)->cue)
        thought_emit(t,
                     (thought_event){notes->cue_for, .kind = CROWD_EVENT_CUE, .value = notes->cue});
    alertness_of(w, t->slot)->cue = notes->cue;
}

static void conclude(thought *t)
{
    if (civilian_notes_of(t)->has_ended_stroll)
        talk_strike_up(t);
}

static void turn_head(const world *w, uint32_t slot, vec3 *point)
{
    uint32_t partner = slot_of_tie(&w->agents, daily_life_of(w, slot)->talk.partner);
    if (partner != NO_SLOT)
        *point = w->agents.position[partner];
}

static const part_type civilian_parts[] = {
    {PART(PART_ALERTNESS, alertness, ALERTNESS_FIELDS), RUNNERS | ROLE_BIT(CAR),
     .needs = PART_ATTENTION},
    {PART(PART_SPRINT, sprint, SPRINT_FIELDS), RUNNERS | ROLE_BIT(CAR), ANY_ROLE},
    {PART(PART_DAILY_LIFE, daily_life, DAILY_LIFE_FIELDS), TOWNSFOLK},
    {PART(PART_ROUTINE, routine, ROUTINE_FIELDS), 0, TOWNSFOLK, .needs = PART_ERRAND},
    {PART(PART_UNIFORM, uniform, UNIFORM_FIELDS), 0, ANY_ROLE, .list_bytes = sizeof(uint64_t)},
    {0},
};

const pack civilians_pack = {
    .name = "civilians",
    .number = CIVILIANS_PACK,
    .format_1_room = offsetof(crowd_world_def, max_incidents),
    .state_size = sizeof(civilians),
    .fields = (const field[]){CIVILIAN_COLUMNS(COLUMN_FIELD){0}},
    .parts = civilian_parts,
    .room = PACK_ROOM(max_incidents, 256, MAX_INCIDENTS),
    .zone_kinds = (2U << CROWD_ZONE_STRONG_CURIOSITY) - (1U << CROWD_ZONE_CALM_REPULSION),
    .commands = civilians_commands,
    .scenario = &civilians_scenario,
    .fill_in_zone = places_fill_in,
    .model = civilians_json,
    .parameter_sets = (const parameter_set[]){{"boon2012", civilians_boon2012_json}, {0}},
    .nodes = civilian_nodes,
    .percepts = (const char *const[]){"incident_near", "incident_middle", "incident_far",
                                      "someone_fallen", "people_staring", NULL},
    .stimuli = {incident_salience, incident_take_in, incident_is_sound},
    .notes_size = sizeof(civilian_notes),
    .create = create,
    .complete = complete,
    .spawned = spawned,
    .prepare = prepare,
    .notice = notice,
    .perceive = perceive_all,
    .react = react,
    .refine = refine,
    .conclude = conclude,
    .advance = harm_forget_blows,
    .turn_head = turn_head,
    .migrate = civilians_migrate,
    .serialize = civilians_serialize,
    .is_sound = civilians_are_sound,
};
