/* The pack's hooks, and what a snapshot holds of it. */
#include "packs/unrest/unrest.h"

extern const char unrest_json[];

static const saved_member saved_rally[] = {
    SAVED_POINT(rally, 1, place), SAVED(rally, 2, kind),    SAVED(rally, 3, crowd),
    SAVED(rally, 4, born_at),     SAVED(rally, 5, ends_at), {0},
};

static const saved_member saved_tallies[] = {
    SAVED(struct unrest_tallies, 1, rallies),      SAVED(struct unrest_tallies, 2, loads_looted),
    SAVED(struct unrest_tallies, 3, fires),        SAVED(struct unrest_tallies, 4, barricades),
    SAVED(struct unrest_tallies, 5, roused_until), {0},
};

static void create(world *w, const json *settings, uint32_t room)
{
    (void)room;
    unrest *u = unrest_of(w);
    unrest_read_settings(w, &u->model, settings);
    u->fire = name_number(&w->weapons.preset_names, "fire");
    u->barricade = name_number(&w->weapons.preset_names, "barricade");
}

static void prepare(world *w)
{
    rallies_drop_ended(w);
    bouts_list(w);
}

static void notice(thought *t)
{
    *unrest_notes_of(t) = (unrest_notes){.officers = -1};
    if (!has_temper(t->world, t->slot))
        return;
    odds_notice(t);
    foe_notice(t);
    hothead_notice(t);
    rival_notice(t);
}

static void perceive_all(thought *t, percepts *s)
{
    if (!t->has_attended)
        *unrest_notes_of(t) = (unrest_notes){.officers = -1};
    if (!has_temper(t->world, t->slot))
        return;
    target chant;
    if (unrest_of(t->world)->rivalry_count)
        rival_perceive(t, s);
    if (s && find_rally(t, CROWD_RALLY_CHANT, &chant))
        undergo(s, unrest_percept(t->world, CHANT_HEARD), 1, forces_notes_of(t)->seconds,
                (danger){0});
    willingness_perceive(t, s);
}

/* It offers no urgency, but comes after the thought's change of emotion. */
static void react(thought *t, reaction *best)
{
    (void)best;
    if (has_temper(t->world, t->slot))
        willingness_act_on(t);
}

static void refine(thought *t)
{
    if (unrest_notes_of(t)->activity && !reaction_in_force(t->world->mind, t->slot))
        t->world->mind->intent[t->slot].activity = unrest_notes_of(t)->activity;
}

static void conclude(thought *t)
{
    const unrest_notes *notes = unrest_notes_of(t);
    if (notes->rally)
        rally_begin(t, notes->rally - 1U);
    if (notes->does_damage)
        mischief_do(t);
    bouts_conclude(t);
    if (!has_temper(t->world, t->slot))
        return;
    uint8_t *bearing = &t->world->motion->bearing[t->slot];
    *bearing =
        (uint8_t)(notes->is_sitting ? *bearing | BEARING_IS_BRACED : *bearing & ~BEARING_IS_BRACED);
    leader_may_arise(t);
}

static double tally_at(const world *w, uint32_t offset)
{
    uint32_t count;
    memcpy(&count, (const char *)&unrest_of(w)->tallies + offset, sizeof count);
    return count;
}

/* clang-format off */
#define TALLY(name, member) {name, tally_at, offsetof(struct unrest_tallies, member)}
/* clang-format on */

static void serialize(world *w, serializer *k)
{
    unrest *u = unrest_of(w);
    SERIALIZE(k, u->tallies, saved_tallies);
    SERIALIZE_LIST(k, u->rivalries, u->rivalry_count, MAX_RIVALRIES, NULL);
    SERIALIZE_LIST(k, u->rallies, u->rally_count, MAX_RALLIES, saved_rally);
}

static bool is_sound(const world *w)
{
    const unrest *u = unrest_of(w);
    bool holds = true;
    for (const rally *r = u->rallies; r < u->rallies + u->rally_count; r++)
        holds &= r->kind < RALLY_KINDS && is_in_world(r->place);
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        holds &= temper_of(w, slot)->bout <= BOUT_BUILD;
    return holds;
}

const pack unrest_pack = {
    .name = "unrest",
    .number = UNREST_PACK,
    .state_size = sizeof(unrest),
    .parts =
        (const part_type[]){{PART(PART_TEMPER, temper, TEMPER_FIELDS), 0, ANY_ROLE, PART_ATTENTION},
                            {0}},
    .zone_kinds = (2U << CROWD_ZONE_DEBRIS) - (1U << CROWD_ZONE_SHOP),
    .scenario = &unrest_scenario,
    .model = unrest_json,
    .nodes = unrest_nodes,
    .targets = unrest_targets,
    .percepts = (const char *const[]){"violence_seen", "violence_cheered", "taunted", "chant",
                                      "violence_near", NULL},
    .stimuli = {violence_salience, violence_take_in, violence_is_sound},
    .outcomes = (const outcome[]){{"blows", total_of_events, CROWD_EVENT_STRIKE},
                                  {"restrained", total_of_events, CROWD_EVENT_RESTRAIN},
                                  {"new_leaders", total_of_events, CROWD_EVENT_LEAD},
                                  TALLY("chants", rallies[CROWD_RALLY_CHANT]),
                                  TALLY("sit_downs", rallies[CROWD_RALLY_SIT_DOWN]),
                                  TALLY("surges", rallies[CROWD_RALLY_SURGE]),
                                  TALLY("looted", loads_looted),
                                  TALLY("fires", fires),
                                  TALLY("barricades", barricades),
                                  {0}},
    .notes_size = sizeof(unrest_notes),
    .create = create,
    .fill_in_zone = site_fill_in,
    .prepare = prepare,
    .notice = notice,
    .perceive = perceive_all,
    .react = react,
    .refine = refine,
    .conclude = conclude,
    .serialize = serialize,
    .is_sound = is_sound,
};
