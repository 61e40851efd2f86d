/* The riot's tree nodes and targets. */
#include "packs/riot/riot.h"

#define FURTHER_ONCE_GOING 1.3F /* or they would set off again after every step of milling */

/* Nobody keeps away from one who mingles, or gathers before them. */
static bool find_officer(thought *t, const node *n, target *found)
{
    (void)n;
    const glimpse *g = thought_glimpse(t, GLIMPSE_OFFICER);
    return target_in_glimpse(t, g, found) && !mingles(policing_of(t->world, g->slot));
}

static bool find_fire(thought *t, const node *n, target *found)
{
    (void)n;
    for (const glimpse *g = t->glimpses; g < t->glimpses + t->crowd.first; g++) {
        const weapon *h = g->kind == GLIMPSE_WEAPON ? &t->world->weapons.items[g->slot] : NULL;
        if (h && may_be_seen(g) && h->def.burn > 0)
            return target_at_weapon(t, h, found);
    }
    return false;
}

/* Between two lines each keeps their own share of the room from the nearer, or all would meet in
 * the middle. */
bool officers_hem_in(thought *t, const node *n, const target *found)
{
    const world *w = t->world;
    float share = range_at(riot_of(w)->hemmed_share, t->character) *
                  (own_intent(t, n) ? FURTHER_ONCE_GOING : 1);
    float reach = min_f(found->distance * (1 - share) / share, role_of(w, t->slot)->view_range);
    vec2 p = flat(t->position), away = scale(way_to(t, flat(found->point)), -1);
    uint32_t other;
    for (roster_walk walk =
             roster_near(&riot_of(w)->officers, add_scaled(p, away, reach / 2), reach / 2);
         next_on_roster(&walk, &other);) {
        vec3 there = w->agents.position[other];
        vec2 offset = subtract(flat(there), p);
        if (dot(offset, away) > 2 * fabsf(cross(offset, away)) &&
            is_within(there, t->position, reach) && space_shows(w->space, t->position, there))
            return true;
    }
    return false;
}

/* The exit, unless a cloud shuts it off, or the officer in sight stands before it. */
static bool find_way_out(thought *t, const node *n, target *found)
{
    target officer;
    if (!find_exit(t, n, found) || is_shut_off(t->world, t->slot, &found->point, 1))
        return false;
    if (!find_officer(t, n, &officer) || officer.distance > found->distance)
        return true;
    vec2 p = flat(t->position), to_exit = subtract(flat(found->point), p);
    vec2 to_officer = subtract(flat(officer.point), p);
    return dot(to_exit, to_officer) < fabsf(cross(to_exit, to_officer));
}

static bool find_leader(thought *t, const node *n, target *found)
{
    (void)n;
    return target_in_glimpse(t, thought_glimpse(t, GLIMPSE_LEADER), found);
}

static bool find_order(thought *t, const node *n, target *found)
{
    (void)n;
    order heard = riot_order_heard(t);
    target_at_point(t, heard.point, found);
    found->distance -= heard.edge;
    return heard.until > t->tick;
}

static verdict do_shout(thought *t, const node *n)
{
    (void)n;
    thought_emit(t, (thought_event){.kind = CROWD_EVENT_SHOUT});
    return SUCCESS;
}

static verdict do_throw(thought *t, const node *n)
{
    target found;
    if (!n->target->find(t, n, &found) || found.distance > personal(t, n->within) ||
        !missile_aim(t, &found))
        return FAILURE;
    thought_emit(t, (thought_event){found.agent, found.point, CROWD_EVENT_THROW, n->choice});
    return SUCCESS;
}

static verdict if_clear_shot(thought *t, const node *n)
{
    target found;
    return verdict_of(n->target->find(t, n, &found) && missile_aim(t, &found));
}

static verdict do_wind_up(thought *t, const node *n)
{
    target found;
    if (!n->target->find(t, n, &found))
        return FAILURE;
    bool is_new = !was_left_running(&t->world->mind->tree_state[t->slot], n);
    intend(t, n, (intent){.kind = INTENT_STAY, .way = way_to(t, flat(found.point))});
    verdict waited = do_wait(t, n);
    float seconds = (float)seconds_of(attention_of(t->world, t->slot)->due - t->world->tick);
    if (is_new)
        thought_emit(t, (thought_event){found.agent, found.point, CROWD_EVENT_WIND_UP, 0, seconds});
    return waited;
}

static verdict do_order(thought *t, const node *n)
{
    target found;
    if (!n->target->find(t, n, &found))
        return FAILURE;
    riot *r = riot_of(t->world);
    float edge = distance_between(flat(t->position), flat(found.point)) - found.distance;
    ringleader_of(t->world, t->slot)->order =
        (order){found.point, edge, t->world->tick + r->order_ticks, n->choice};
    return SUCCESS;
}

static verdict if_ordered(thought *t, const node *n)
{
    order heard = riot_order_heard(t);
    return verdict_of(heard.until > t->tick && heard.kind == n->choice);
}

/* Fails if the agent's own id is the lowest, for then it is the one to be appointed. */
static verdict do_appoint_leader(thought *t, const node *n)
{
    (void)n;
    const agents *a = &t->world->agents;
    crowd_agent_id lowest = t->id;
    for (uint32_t i = t->crowd.first; i < t->crowd.first + t->crowd.count; i++) {
        const glimpse *g = &t->glimpses[i];
        if (is_seen(g) && a->role[g->slot] == CROWD_ROLE_DEMONSTRATOR &&
            is_alive(t->world, g->slot) && a->id[g->slot] < lowest)
            lowest = a->id[g->slot];
    }
    if (lowest != t->id)
        riot_set_leader(t, lowest, true);
    return verdict_of(lowest != t->id);
}

static verdict if_appointed(thought *t, const node *n)
{
    (void)n;
    return verdict_of(rioter_of(t->world, t->slot)->appointed_until > t->world->tick);
}

const target_type riot_targets[] = {
    {"officer", find_officer, SEES_KEY_THINGS, FACT_GLIMPSED(GLIMPSE_OFFICER),
     .hems_in = officers_hem_in, .doc = "The nearest, if in sight"},
    {"leader", find_leader, SEES_KEY_THINGS, FACT_GLIMPSED(GLIMPSE_LEADER),
     .doc = "Its group's nearest leader, or else the one it appointed, if in sight"},
    {"fire", find_fire, SEES_KEY_THINGS, FACT_GLIMPSED(GLIMPSE_WEAPON),
     .doc = "The nearest in sight"},
    {"order", find_order, SEES_KEY_THINGS, .doc = "The place that the leader's order is about"},
    {"way_out", find_way_out, SEES_KEY_THINGS,
     .doc = "Its exit, unless a cloud shuts it off, or that officer is nearer and within 45 "
            "degrees of the straight way to it"},
    {0},
};

const node_type riot_nodes[] = {
    {"shout", INSTANT_ACTION, do_shout, "", .doc = "Emits the event"},
    {"throw",
     INSTANT_ACTION,
     do_throw,
     "target! object within",
     "object",
     {"stone", "petrol_bomb"},
     .doc = "Throws the object; fails beyond `within`"},
    {"clear_shot", CONDITION, if_clear_shot, "target!",
     .doc = "A throw at it is unlikely to hit the agent's own side"},
    {"wind_up", LASTING_ACTION, do_wind_up, "target! seconds!",
     .doc = "Emits the event, and stands facing it. Succeeds after that time"},
    {"order",
     INSTANT_ACTION,
     do_order,
     "to! target!",
     "to",
     {"move", "avoid", "attack"},
     .part = PART_RINGLEADER,
     .doc = "Orders its followers, for `riot.order_lasts` s"},
    {"ordered",
     CONDITION,
     if_ordered,
     "to!",
     "to",
     {"move", "avoid", "attack"},
     SEES_KEY_THINGS,
     .doc = "A leader in sight has lately ordered that"},
    {"appoint_leader", INSTANT_ACTION, do_appoint_leader, "", .sight = SEES_CROWD_TOO,
     .part = PART_RIOTER,
     .doc = "Heeds the demonstrator with the lowest id among those noticed; fails if its own is "
            "lower"},
    {"appointed", CONDITION, if_appointed, "",
     .doc = "Someone has the agent as their appointed leader"},
    {0},
};
