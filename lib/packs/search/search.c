/* The pack's hooks, and its tree nodes. */
#include "packs/search/search.h"

extern const char search_json[];

static void create(world *w, const json *settings, uint32_t room)
{
    search *s = search_of(w);
    if (!search_read_settings(&s->model, settings, error_of(w)))
        return;
    uint32_t places = s->model.bonds * s->model.agents_per_bond;
    s->senders_at = parts_extend(w, PART_SEEKING,
                                 (field){.number = SEARCH_PRIVATE + 1,
                                         .name = "senders",
                                         .size = places * (uint32_t)sizeof(crowd_agent_id)});
    s->trust_at = parts_extend(w, PART_SEEKING,
                               (field){.number = SEARCH_PRIVATE + 2,
                                       .name = "trust",
                                       .size = s->model.bonds * (uint32_t)sizeof(float)});
    stimuli_reserve_lasting(w, room);
}

static float skill_in_team(uint32_t team, uint32_t place, uint32_t sense, float drawn)
{
    return team == TEAM_RANDOM ? drawn : place == (team == TEAM_ONE_COMPETENT ? 0 : sense) ? 1 : 0;
}

static void enlist(world *w, uint32_t slot, const crowd_agent_def *def)
{
    search *s = search_of(w);
    seeking *part = seeking_of(w, slot);
    float *const skills[SENSES] = {&part->sight_skill, &part->sound_skill, &part->scent_skill};
    const float given[SENSES] = {def->sight_skill, def->sound_skill, def->scent_skill};
    uint32_t place = s->tallies.seekers_spawned++;
    dice d = dice_for(w->seed, w->agents.id[slot], 0, DICE_SEARCH);
    for (uint32_t sense = 0; sense < SENSES; sense++) {
        float own = skill_in_team(s->model.team, place, sense, roll_share(&d));
        *skills[sense] = given[sense] == CROWD_AUTO ? own : given[sense];
    }
    /* The faulty are spread evenly, so that a share gives an exact count; the competent are spared.
     */
    bool is_competent =
        s->model.team != TEAM_RANDOM && place < (s->model.team == TEAM_ONE_COMPETENT ? 1 : SENSES);
    if (!is_competent &&
        floor((place + 1.0) * s->model.faulty + 0.5) > floor((double)place * s->model.faulty + 0.5))
        seeking_of(w, slot)->faulty = true;
    seeking_of(w, slot)->quest.false_task_at =
        w->tick + ticks_in(roll_share(&d) * s->model.false_task_every);
}

static void spawned(world *w, uint32_t slot, const crowd_agent_def *def)
{
    if (def->role != CROWD_ROLE_SEEKER)
        return;
    for (uint32_t bond = 0; bond < search_of(w)->model.bonds; bond++)
        trust_of(w, slot)[bond] = 1;
    enlist(w, slot, def);
}

static void prepare(world *w)
{
    search *s = search_of(w);
    bool is_anyone_new = false;
    s->seekers = roster_of_part(w, PART_SEEKING, is_alive);
    s->targets = roster_of_part(w, PART_QUARRY, NULL);
    for (uint32_t i = 0; i < s->seekers.count; i++) {
        quest *q = &seeking_of(w, slot_in_key(s->seekers.keys[i]))->quest;
        is_anyone_new |= !q->has_bonds;
        /* Posts change only between rounds, so news makes one hop in each, whoever thinks first. */
        if (w->tick % w->mind->thought_ticks == 0)
            q->posted = q->to_post;
    }
    if (is_anyone_new)
        bonds_draw(w, false);
    signals_advance(w);
}

static void notice(thought *t)
{
    if (is_seeker(&t->world->agents, t->slot))
        tasks_notice(t);
    else if (has_part(t->world, t->slot, PART_QUARRY))
        thought_notice(
            t, GLIMPSE_CLOSEST,
            roster_nearest(t->world, &search_of(t->world)->seekers, t->position, t->view_range));
}

static void perceive_all(thought *t, percepts *s)
{
    (void)s;
    if (is_seeker(&t->world->agents, t->slot))
        tasks_choose(t);
}

static bool find_task(thought *t, const node *n, target *found)
{
    (void)n;
    const quest *q = &seeking_of(t->world, t->slot)->quest;
    vec3 place = q->current.position;
    if (q->current.origin && q->current.sense == CROWD_SENSE_SCENT && !q->aimed_at) {
        /* Slowing down for each mark of a trail, it would never catch the maker. */
        vec2 onwards = way_to(t, flat(place));
        vec2 beyond = clamp_to_world(
            add_scaled(flat(place), onwards, search_of(t->world)->model.past_a_mark));
        if (can_go_straight(t->world, t->slot, flat(place), beyond))
            place = at_height(beyond, place.z);
    }
    return q->current.origin && target_at_point(t, place, found);
}

static bool find_seeker(thought *t, const node *n, target *found)
{
    (void)n;
    return has_part(t->world, t->slot, PART_QUARRY) &&
           target_in_glimpse(t, thought_glimpse(t, GLIMPSE_CLOSEST), found);
}

static verdict if_seeking(thought *t, const node *n)
{
    enum { ON_FOOT, FROM_AFAR, RESTING };
    const search *s = search_of(t->world);
    uint32_t way = t->world->tick < seeking_of(t->world, t->slot)->quest.rests_until ? RESTING
                   : s->model.finding == FIND_BY_AIMING                              ? FROM_AFAR
                                                                                     : ON_FOOT;
    return verdict_of(way == n->choice);
}

/* Seekers are listed twice: by place, and for drawing bonds. */
static const part_type search_parts[] = {
    {PART(PART_SEEKING, seeking, SEEKING_FIELDS), ROLE_BIT(SEEKER), .needs = PART_ATTENTION,
     .list_bytes = 2 * sizeof(uint64_t)},
    {PART(PART_QUARRY, quarry, QUARRY_FIELDS), ROLE_BIT(TARGET), .list_bytes = sizeof(uint64_t)},
    {0},
};

const pack search_pack = {
    .name = "search",
    .number = SEARCH_PACK,
    .format_1_room = offsetof(crowd_world_def, max_signals),
    .state_size = sizeof(search),
    .parts = search_parts,
    .room = PACK_ROOM(max_signals, USUAL_SIGNALS, MAX_SIGNALS),
    .zone_kinds = 1U << CROWD_ZONE_SIGNAL,
    .commands = search_commands,
    .scenario = &search_scenario,
    .model = search_json,
    .nodes = (const node_type[]){{"seeking",
                                  CONDITION,
                                  if_seeking,
                                  "is!",
                                  "is",
                                  {"on_foot", "from_afar", "resting"},
                                  .doc = "The seeker looks for targets in that way, or is resting"},
                                 {0}},
    .targets = (const target_type[]){{"task", find_task, SEES_CROWD_TOO,
                                      .doc = "The place of the task that a seeker has taken up"},
                                     {"seeker", find_seeker, SEES_KEY_THINGS,
                                      .doc = "The nearest seeker in sight"},
                                     {0}},
    .parameter_sets =
        (const parameter_set[]){{"boon2012", "{\"roles\": {\"seeker\": {\"emotions\": false}, "
                                             "\"target\": {\"emotions\": false}}}"},
                                {0}},
    .outcomes = search_outcomes,
    .stimuli.is_sound = signal_is_sound,
    .notes_size = sizeof(search_notes),
    .create = create,
    .spawned = spawned,
    .prepare = prepare,
    .notice = notice,
    .perceive = perceive_all,
    .advance = targets_find,
    .serialize = search_serialize,
    .is_sound = search_is_sound,
};
