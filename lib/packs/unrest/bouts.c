/* One person's turn at violence, which a tree plays out; and the pack's nodes and targets. */
#include "packs/unrest/unrest.h"

void bout_begin(const thought *t, uint32_t bout)
{
    const unrest_settings *model = &unrest_of(t->world)->model;
    temper *own = temper_of(t->world, t->slot);
    float seconds = bout == BOUT_FALL_BACK ? personal(t, model->bouts.fall_back)
                    : bout >= BOUT_LOOT    ? model->bouts.patience + model->mischief.reach
                                           : model->bouts.patience;
    own->bout = (uint8_t)bout;
    own->bout_until = t->world->tick + ticks_in(seconds);
}

static bool is_roused(const world *w, uint32_t slot)
{
    uint32_t bout = temper_of(w, slot)->bout;
    return bout != BOUT_NONE && bout != BOUT_FALL_BACK && is_alive(w, slot);
}

void bouts_list(world *w)
{
    unrest *u = unrest_of(w);
    u->roused = w->tick < u->tallies.roused_until ? roster_of_those(w, is_roused) : roster_in(NULL);
}

void hothead_notice(thought *t)
{
    const world *w = t->world;
    const unrest *u = unrest_of(w);
    if (u->roused.count && w->mind->emotion[t->slot] == CROWD_EMOTION_CALM)
        thought_notice(t, GLIMPSE_HOTHEAD,
                       roster_nearest(w, &u->roused, t->position, u->model.bouts.restrains_within));
}

static void land_blow(thought *t, uint32_t victim)
{
    world *w = t->world;
    const unrest_settings *model = &unrest_of(w)->model;
    body_blow(w, victim, scale(way_to(t, flat(w->agents.position[victim])), model->bouts.impulse));
    body_strike(w, victim, model->bouts.injury, &t->dice, CROWD_HARM_BLOW);
    if (!has_temper(w, victim) || !is_against(w, w->agents.crowd[victim], w->agents.crowd[t->slot]))
        return;
    temper_of(w, victim)->rival = (uint32_t)t->id;
    temper_of(w, victim)->example = UINT16_MAX;
}

static void hold_back(thought *t, uint32_t hothead)
{
    world *w = t->world;
    if (!has_temper(w, hothead))
        return;
    temper_of(w, hothead)->bout_until = w->tick;
    agents_wake(&w->agents, hothead);
}

void bouts_conclude(thought *t)
{
    world *w = t->world;
    for (const thought_event *e = t->events; e < t->events + t->event_count; e++) {
        uint32_t other = agents_slot(&w->agents, e->other);
        if (e->kind == CROWD_EVENT_STRIKE && other != NO_SLOT)
            land_blow(t, other);
        else if (e->kind == CROWD_EVENT_RESTRAIN && other != NO_SLOT)
            hold_back(t, other);
        if (e->kind != CROWD_EVENT_THROW && e->kind != CROWD_EVENT_STRIKE)
            continue;
        violence_show(w, t->slot);
        if (has_temper(w, t->slot))
            bout_begin(t, BOUT_FALL_BACK);
    }
    uint32_t *latest = &unrest_of(w)->tallies.roused_until;
    if (is_roused(w, t->slot))
        *latest = max_u(*latest, temper_of(w, t->slot)->bout_until);
}

static bool is_fair_game(const world *w, uint32_t officer)
{
    return !mingles(policing_of(w, officer)) && !duty_of(w, officer)->suspect &&
           !is_down(&w->agents, officer);
}

/* Those who are among the crowd, or down, are passed over for the next nearest. */
void foe_notice(thought *t)
{
    const world *w = t->world;
    const glimpse *nearest = thought_glimpse(t, GLIMPSE_OFFICER);
    if (!nearest || w->mind->emotion[t->slot] != CROWD_EMOTION_ANGRY ||
        is_fair_game(w, nearest->slot))
        return;
    uint32_t slot, chosen = NO_SLOT;
    float least = INFINITY;
    for (roster_walk walk = roster_near(&riot_of(w)->officers, flat(t->position), t->view_range);
         next_on_roster(&walk, &slot);) {
        float squared = squared_distance_in_space(t->position, w->agents.position[slot]);
        if (squared < least && is_fair_game(w, slot)) {
            least = squared;
            chosen = slot;
        }
    }
    thought_notice(t, GLIMPSE_FOE, chosen);
}

/* A rival, unless an officer is much nearer. */
bool find_foe(thought *t, const node *n, target *found)
{
    const glimpse *officer = thought_glimpse(t, GLIMPSE_FOE);
    officer = officer ? officer : thought_glimpse(t, GLIMPSE_OFFICER);
    bool has_officer = may_be_seen(officer) && is_fair_game(t->world, officer->slot);
    if (find_rival(t, n, found) && (!has_officer || found->distance < 3 * officer->distance))
        return true;
    return has_officer && target_in_glimpse(t, officer, found);
}

static bool find_hothead(thought *t, const node *n, target *found)
{
    (void)n;
    const glimpse *g = thought_glimpse(t, GLIMPSE_HOTHEAD);
    const uint32_t *crowds = t->world->agents.crowd;
    return target_in_glimpse(t, g, found) &&
           !is_against(t->world, crowds[t->slot], crowds[g->slot]);
}

static bool find_chant(thought *t, const node *n, target *found)
{
    (void)n;
    return find_rally(t, CROWD_RALLY_CHANT, found);
}

static bool find_sit_down(thought *t, const node *n, target *found)
{
    (void)n;
    return find_rally(t, CROWD_RALLY_SIT_DOWN, found);
}

static bool find_surge(thought *t, const node *n, target *found)
{
    (void)n;
    return find_rally(t, CROWD_RALLY_SURGE, found);
}

static verdict if_roused(thought *t, const node *n)
{
    return verdict_of(temper_of(t->world, t->slot)->bout == n->choice);
}

static verdict if_skirmishing(thought *t, const node *n)
{
    return verdict_of((float)temper_of(t->world, t->slot)->jaded >
                      personal(t, n->above) * UINT16_MAX);
}

/* Whether the nearest officer is in a line that is coming on, or has given a warning. */
static verdict if_pressed(thought *t, const node *n)
{
    (void)n;
    const world *w = t->world;
    const glimpse *g = thought_glimpse(t, GLIMPSE_OFFICER);
    const squad *s = is_seen(g) ? squad_find(forces_of(w), duty_of(w, g->slot)->squad) : NULL;
    return verdict_of(is_seen(g) &&
                      ((s && s->to_go > 0) || t->tick < bystander_of(w, t->slot)->warned_until));
}

static verdict do_settle(thought *t, const node *n)
{
    (void)n;
    temper_of(t->world, t->slot)->bout_until = t->world->tick;
    return SUCCESS;
}

static verdict do_to_someone(thought *t, const node *n, uint32_t kind)
{
    target found;
    if (!n->target->find(t, n, &found) || !found.agent || found.distance > personal(t, n->within))
        return FAILURE;
    thought_emit(t, (thought_event){found.agent, found.point, kind});
    return SUCCESS;
}

static verdict do_strike(thought *t, const node *n)
{
    return do_to_someone(t, n, CROWD_EVENT_STRIKE);
}

static verdict do_restrain(thought *t, const node *n)
{
    return roll_share(&t->dice) < unrest_of(t->world)->model.bouts.restrained
               ? do_to_someone(t, n, CROWD_EVENT_RESTRAIN)
               : FAILURE;
}

static verdict do_damage(thought *t, const node *n)
{
    (void)n;
    unrest_notes_of(t)->does_damage = true;
    return SUCCESS;
}

static verdict do_chant(thought *t, const node *n)
{
    unrest_notes_of(t)->activity = n->activity;
    return SUCCESS;
}

static verdict do_sit(thought *t, const node *n)
{
    target found;
    bool has_officer = target_in_glimpse(t, thought_glimpse(t, GLIMPSE_OFFICER), &found);
    unrest_notes_of(t)->is_sitting = true;
    intend(t, n,
           (intent){.kind = INTENT_STAY,
                    .way = has_officer ? way_to(t, flat(found.point)) : (vec2){0, 0}});
    return RUNNING;
}

const target_type unrest_targets[] = {
    {"foe", find_foe, SEES_CROWD_TOO, .part = PART_TEMPER,
     .doc = "The `rival`, unless an officer is much nearer"},
    {"rival", find_rival, SEES_CROWD_TOO, FACT_GLIMPSED(GLIMPSE_RIVAL), PART_TEMPER,
     .doc = "One of a rival crowd"},
    {"hothead", find_hothead, SEES_KEY_THINGS, FACT_GLIMPSED(GLIMPSE_HOTHEAD), PART_TEMPER,
     .doc = "For the calm, someone close by who is about to do violence"},
    {"site", find_site, SEES_KEY_THINGS, .part = PART_TEMPER,
     .doc = "The unguarded shop, fuel or debris that its bout is about"},
    {"chant", find_chant, SEES_KEY_THINGS,
     .doc = "The start of one that has spread as far as the agent"},
    {"sit_down", find_sit_down, SEES_KEY_THINGS, .doc = "As `chant`"},
    {"surge", find_surge, SEES_KEY_THINGS, .doc = "As `chant`"},
    {0},
};

const node_type unrest_nodes[] = {
    {"roused",
     CONDITION,
     if_roused,
     "to!",
     "to",
     {BOUT_NAMES},
     SEES_CROWD_TOO,
     .part = PART_TEMPER,
     .doc = "That is its bout"},
    {"skirmishing", CONDITION, if_skirmishing, "above!", .part = PART_TEMPER,
     .doc = "It has seen that much violence lately, from 0 to 1"},
    {"pressed", CONDITION, if_pressed, "", .sight = SEES_KEY_THINGS,
     .doc = "The nearest officer's line is coming on, or it has been warned"},
    {"settle", INSTANT_ACTION, do_settle, "", .part = PART_TEMPER, .doc = "Ends its bout"},
    {"strike", INSTANT_ACTION, do_strike, "target! within!", .doc = "Hits them"},
    {"restrain", INSTANT_ACTION, do_restrain, "target! within!", .doc = "May end their bout"},
    {"damage", INSTANT_ACTION, do_damage, "", .sight = SEES_KEY_THINGS, .part = PART_TEMPER,
     .doc = "Does a bout's damage to the `site`"},
    {"rally",
     INSTANT_ACTION,
     do_rally,
     "for! seconds!",
     "for",
     {"chant", "sit_down", "surge"},
     SEES_CROWD_TOO,
     .doc = "May start one: in a crowd of any size, about once in that time"},
    {"chant", INSTANT_ACTION, do_chant, "", .sight = SEES_KEY_THINGS,
     .doc = "Shows its activity, and leaves the walk as it is"},
    {"sit", LASTING_ACTION, do_sit, "", .sight = SEES_KEY_THINGS, .part = PART_TEMPER,
     .doc = "Sits, braced"},
    {0},
};
