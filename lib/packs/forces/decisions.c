/* The tree's nodes and targets. A decision stands until its time is up, its purpose is met, or
 * circumstances change sharply; an urgency only interrupts it. */
#include "packs/forces/forces.h"

static uint8_t *purpose_of(const thought *t)
{
    return &resolution_of(t->world, t->slot)->purpose;
}

static bool has_changed_sharply(const thought *t)
{
    const world *w = t->world;
    const resolution *own = own_resolution(t);
    uint32_t purpose = *purpose_of(t);
    bool is_busy = purpose == CROWD_PURPOSE_RENDER_AID || purpose == CROWD_PURPOSE_TAKE_TO_SAFETY;
    uint32_t emotion = w->mind->emotion[t->slot];
    return (own->emotion_then != emotion && (!is_busy || is_afraid(t->world, t->slot))) ||
           w->agents.injury[t->slot] - own->injury_then >=
               forces_of(w)->model.objective.sharp_injury ||
           (!is_busy && !(own->marks & SAW_CASUALTY) &&
            is_seen(thought_glimpse(t, GLIMPSE_CASUALTY)));
}

static plight plight_of_chosen(const thought *t)
{
    uint32_t slot = agents_slot(&t->world->agents, own_resolution(t)->chosen);
    return slot == NO_SLOT ? CLEAR_OF_EFFECTS : plight_of(t->world, slot);
}

/* Nobody puts a casualty down in the gas, or waits for one whom they cannot get at. */
static verdict if_undecided(thought *t, const node *n)
{
    (void)n;
    uint32_t purpose = *purpose_of(t);
    if (purpose == CROWD_PURPOSE_TAKE_TO_SAFETY && plight_of_chosen(t) != CLEAR_OF_EFFECTS)
        return FAILURE;
    bool is_in_vain = purpose == CROWD_PURPOSE_RENDER_AID && plight_of_chosen(t) == BEYOND_REACH;
    return verdict_of(!is_recoiling(t->world, t->slot) &&
                      (purpose == CROWD_PURPOSE_NONE || is_in_vain ||
                       t->world->tick >= own_resolution(t)->due || has_changed_sharply(t)));
}

static verdict if_purpose(thought *t, const node *n)
{
    return verdict_of(*purpose_of(t) == n->choice);
}

static verdict do_decide(thought *t, const node *n)
{
    const world *w = t->world;
    resolution *own = own_resolution(t);
    target found = {0};
    if (n->target && (!n->target->find(t, n, &found) || found.distance > personal(t, n->within)))
        return FAILURE;
    uint32_t before = *purpose_of(t);
    *purpose_of(t) = (uint8_t)n->choice;
    if (n->choice == CROWD_PURPOSE_NONE) {
        forces_notes_of(t)->has_finished_aid = before == CROWD_PURPOSE_TAKE_TO_SAFETY;
        return SUCCESS;
    }
    own->chosen = found.agent;
    own->due = w->tick + ticks_in(roll_in(&t->dice, n->seconds));
    own->emotion_then = w->mind->emotion[t->slot];
    own->injury_then = w->agents.injury[t->slot];
    own->marks |= is_seen(thought_glimpse(t, GLIMPSE_CASUALTY)) ? SAW_CASUALTY : 0;
    if (n->choice == CROWD_PURPOSE_PROTEST)
        choose_spot(t, before == CROWD_PURPOSE_PROTEST);
    if (n->choice == CROWD_PURPOSE_INVADE && before == CROWD_PURPOSE_INVADE &&
        found.distance > MAX_REACH_OF_LINE)
        gates_scout(t);
    forces_notes_of(t)->has_decided = true;
    thought_emit(t, (thought_event){found.agent, found.point, CROWD_EVENT_DECISION, n->choice});
    return SUCCESS;
}

static verdict do_join(thought *t, const node *n)
{
    (void)n;
    forces_notes_of(t)->joins_group = true;
    return SUCCESS;
}

void decisions_conclude(thought *t)
{
    world *w = t->world;
    agents *a = &w->agents;
    const forces_notes *notes = forces_notes_of(t);
    uint32_t other = agents_slot(a, own_resolution(t)->chosen);
    if (other == NO_SLOT)
        return;
    if (notes->has_decided && *purpose_of(t) == CROWD_PURPOSE_RENDER_AID)
        aid_claim(t);
    if (notes->has_finished_aid)
        forces_of(w)->record[other] |= WAS_AIDED;
    if (notes->joins_group && !group_of(w, t->slot) && group_of(w, other) &&
        is_protester(a, other) && a->role[t->slot] == CROWD_ROLE_DEMONSTRATOR) {
        membership_of(w, t->slot)->group = group_of(w, other);
        a->groups_changed = true;
    }
}

static bool find_casualty(thought *t, const node *n, target *found)
{
    (void)n;
    return target_in_glimpse(t, thought_glimpse(t, GLIMPSE_CASUALTY), found);
}

/* In the thought that chose them, they have only been glimpsed as something else. */
static bool find_chosen(thought *t, const node *n, target *found)
{
    (void)n;
    for (const glimpse *g = t->glimpses; g < t->glimpses + t->glimpse_count; g++)
        if (g->kind != GLIMPSE_WEAPON && !g->is_of_place && may_be_seen(g) &&
            t->world->agents.id[g->slot] == own_resolution(t)->chosen)
            return target_in_glimpse(t, g, found);
    return false;
}

static bool find_chosen_in_effect(thought *t, const node *n, target *found)
{
    return plight_of_chosen(t) == JUST_INSIDE && find_chosen(t, n, found);
}

static bool find_kin(thought *t, const node *n, target *found)
{
    (void)n;
    uint32_t identity = own_resolution(t)->identity;
    const glimpse *nearest = NULL;
    for (uint32_t i = t->crowd.first; identity && i < t->crowd.first + t->crowd.count; i++) {
        const glimpse *g = &t->glimpses[i];
        if (is_seen(g) && resolution_of(t->world, g->slot)->identity == identity &&
            (!nearest || g->distance < nearest->distance))
            nearest = g;
    }
    return target_in_glimpse(t, nearest, found);
}

static bool find_threat(thought *t, const node *n, target *found)
{
    vec2 threat = own_resolution(t)->threat;
    return threat.x != CROWD_NOWHERE ? target_at_point(t, at_height(threat, t->position.z), found)
                                     : find_gate(t, n, found);
}

static bool threat_hems_in(thought *t, const node *n, const target *found)
{
    return (own_resolution(t)->marks & SAW_OFFICER) && officers_hem_in(t, n, found);
}

static bool find_guardian(thought *t, const node *n, target *found)
{
    (void)n;
    const agents *a = &t->world->agents;
    uint32_t slot = agents_slot(a, resolution_of(t->world, t->slot)->guardian);
    if (slot == NO_SLOT || slot == t->slot)
        return false;
    target_at_point(t, a->position[slot], found);
    found->agent = a->id[slot];
    return true;
}

static bool find_guardians_exit(thought *t, const node *n, target *found)
{
    crowd_agent_id guardian = resolution_of(t->world, t->slot)->guardian;
    return guardian && agents_slot(&t->world->agents, guardian) == NO_SLOT &&
           find_exit(t, n, found);
}

const target_type forces_targets[] = {
    {"march", find_march, SEES_NOTHING, .part = PART_RESOLUTION,
     .doc = "Its next waypoint, unless a line bars the way close ahead"},
    {"gate", find_gate, SEES_NOTHING,
     .doc = "Its next waypoint, its goal, or else the nearest open gate of a compound"},
    {"spot", find_spot, SEES_KEY_THINGS, .part = PART_RESOLUTION,
     .doc = "Where it has decided to protest"},
    {"way_in", find_way_in, SEES_NOTHING, .part = PART_RESOLUTION,
     .doc = "A place inside, or a gap in a line on the way"},
    {"threat", find_threat, SEES_KEY_THINGS, .part = PART_RESOLUTION, .hems_in = threat_hems_in,
     .doc = "Where it last saw an officer, or else a weapon, or else `gate`"},
    {"casualty", find_casualty, SEES_KEY_THINGS, .part = PART_RESOLUTION,
     .doc = "The most compelling in sight who has no helper"},
    {"prisoner", find_prisoner, SEES_KEY_THINGS, FACT_GLIMPSED(GLIMPSE_PRISONER),
     .doc = "The nearest in sight"},
    {"kin", find_kin, SEES_CROWD_TOO, .part = PART_RESOLUTION,
     .doc = "The nearest noticed with its identity"},
    {"chosen", find_chosen, SEES_KEY_THINGS, .part = PART_RESOLUTION,
     .doc = "Whom its decision is about, if in sight"},
    {"chosen_in_effect", find_chosen_in_effect, SEES_KEY_THINGS, .part = PART_RESOLUTION,
     .doc = "The `chosen`, if at the edge of a weapon's effect or at most 3 m inside a cloud"},
    {"guardian", find_guardian, SEES_NOTHING, .doc = "A child's"},
    {"guardians_exit", find_guardians_exit, SEES_NOTHING,
     .doc = "For a child, the exit by which its guardian is leaving"},
    {"suspect", find_suspect, SEES_NOTHING, .doc = "Whom an officer is sent to arrest"},
    {"custody", find_custody, SEES_NOTHING, .doc = "Where to bring a suspect"},
    {"refuge", find_refuge, SEES_NOTHING, .doc = "A place behind the squad's line"},
    {"audience", find_audience, SEES_NOTHING, .doc = "Whom a liaison officer talks to"},
    {0},
};

const node_type forces_nodes[] = {
    {"undecided", CONDITION, if_undecided, "", .sight = SEES_KEY_THINGS,
     .doc = "A new decision is due, and no urgency holds the body"},
    {"purpose",
     CONDITION,
     if_purpose,
     "is!",
     "is",
     {PURPOSE_NAMES},
     .doc = "That is the agent's purpose"},
    {"decide",
     INSTANT_ACTION,
     do_decide,
     "to! seconds target within",
     "to",
     {PURPOSE_NAMES},
     SEES_KEY_THINGS,
     .part = PART_RESOLUTION,
     .doc = "Sets the purpose for that long, or with `none` ends it; the target becomes `chosen`"},
    {"join", INSTANT_ACTION, do_join, "", .part = PART_MEMBERSHIP,
     .doc = "If in no group, joins that of the `chosen`"},
    {"charging", CONDITION, if_charging, "", .doc = "The officer's squad is charging"},
    {"take_post", LASTING_ACTION, do_take_post, "", .sight = SEES_KEY_THINGS,
     .doc = "Goes where the agent's squad wants it; fails without one"},
    {0},
};
