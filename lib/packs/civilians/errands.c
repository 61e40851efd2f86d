/* The tree's nodes: orders, and what people and cars do without any. */
#include "packs/civilians/civilians.h"

#define CLOSE_ENOUGH 0.3F /* m from the end of a stroll */

enum { PLACES_TRIED = 8 };

static verdict if_order(thought *t, const node *n)
{
    return verdict_of(routine_of(t->world, t->slot)->standing_order == n->choice);
}

static verdict go(thought *t, const node *n, vec3 point, float pace, uint8_t flags)
{
    intend(t, n,
           (intent){.kind = INTENT_TO_POINT,
                    .focus = point,
                    .distance = CLOSE_ENOUGH,
                    .pace = pace,
                    .skirt = personal(t, n->skirt),
                    .flags = flags});
    return RUNNING;
}

static bool is_fit_to_stand_at(const thought *t, vec2 p)
{
    return can_stand_at(t->world, t->slot, p) &&
           (role_in(t) == CROWD_ROLE_CAR || !is_on_road(t->world, p));
}

/* Off the road, if the area allows. */
static bool roll_place_in(thought *t, const area *a, vec3 *place)
{
    bool is_found = false;
    for (int i = 0; i < PLACES_TRIED; i++) {
        vec2 p;
        const geometry *g = geometry_for(t->world, t->slot);
        if (!area_roll(a, &t->dice, &p) ||
            (g &&
             !walls_is_free(&g->walls, spot_at(t->world->space->surface,
                                               level_with(at_height(p, a->z), t->position.z)))))
            continue;
        *place = level_with(at_height(p, a->z), t->position.z);
        is_found = true;
        if (is_fit_to_stand_at(t, p))
            break;
    }
    return is_found;
}

/* The end of an order. It goes well into the area, so that those behind can get in too. */
static verdict do_enter(thought *t, const node *n)
{
    const world *w = t->world;
    uint8_t *standing = &routine_of(w, t->slot)->standing_order;
    if (*standing == CROWD_ORDER_NONE || *standing == CROWD_ORDER_FOLLOW)
        return FAILURE;
    const area *a = areas_find(&w->areas, w->agents.roam[t->slot]);
    const kept_intent *now = own_intent(t, n);
    if (keeps_failing(t, n, now && (now->flags & INTENT_HAS_FAILED)))
        return FAILURE;
    bool is_inside = a && space_area_holds(w->space, a, t->position);
    if (now && is_under_way(t->world, t->slot) &&
        !(is_inside && w->agents.travel[t->slot] == CROWD_TRAVEL_BLOCKED))
        return go(t, n, now->focus, personal(t, n->pace), 0);
    if (!a || is_inside || now) {
        *standing = CROWD_ORDER_NONE;
        return FAILURE;
    }
    /* With nowhere to stand in it, trying for its middle at least tells the host so. */
    vec3 place = level_with(at_height(a->middle, a->z), t->position.z);
    roll_place_in(t, a, &place);
    uint8_t flags = INTENT_IS_NEW | take_retry_flag(t, n);
    return go(t, n, place, personal(t, n->pace), flags);
}

static verdict do_follow(thought *t, const node *n)
{
    const world *w = t->world;
    civilians *c = civilians_of(w);
    if (routine_of(w, t->slot)->standing_order != CROWD_ORDER_FOLLOW)
        return FAILURE;
    uint32_t other = agents_slot(&w->agents, routine_of(w, t->slot)->followed);
    if (other == NO_SLOT)
        routine_of(w, t->slot)->standing_order = CROWD_ORDER_NONE;
    const kept_intent *now = own_intent(t, n);
    if (other == NO_SLOT || other == t->slot ||
        keeps_failing(t, n, now && (now->flags & INTENT_HAS_FAILED)))
        return FAILURE;
    vec3 there = w->agents.position[other];
    bool faces = habit(t, HABIT_FACES) < c->model.wander.face_followed;
    bool is_left_behind = distance_to(t, flat(there)) > c->model.wander.follow;
    intend(
        t, n,
        (intent){.kind = INTENT_TO_AGENT,
                 .subject = routine_of(w, t->slot)->followed,
                 .focus = there,
                 .way = faces ? way_to(t, flat(there)) : (vec2){0, 0},
                 .distance = c->model.wander.follow * range_at((range){0.2F, 0.9F}, t->character),
                 .pace = is_left_behind ? brisk_pace(t) : personal(t, n->pace),
                 .skirt = personal(t, n->skirt),
                 .flags = INTENT_IS_QUIET});
    return RUNNING;
}

/* In a straight line, which costs no route; but one who is outside its area goes back in. */
static bool roll_stroll(thought *t, vec3 *place)
{
    const world *w = t->world;
    const area *a = areas_find(&w->areas, w->agents.roam[t->slot]);
    vec2 p = flat(t->position);
    range length = civilians_of(w)->model.wander.stroll;
    bool may_cross =
        is_on_road(w, p) || roll_share(&t->dice) < civilians_of(w)->model.wander.crosses_road;
    if (a && !space_area_holds(w->space, a, t->position))
        return roll_place_in(t, a, place);
    for (int i = 0; i < PLACES_TRIED; i++) {
        vec2 to = clamp_to_world(roll_point_near(&t->dice, p, length));
        *place = at_height(to, t->position.z);
        if ((!a || area_holds(a, to)) && can_go_straight(w, t->slot, p, to) &&
            is_fit_to_stand_at(t, to) && (may_cross || !crosses_road(w, p, to)))
            return true;
        length.high = length.low + 0.7F * (length.high - length.low);
    }
    return a && may_cross && roll_place_in(t, a, place);
}

static range pause_of(const thought *t)
{
    const civilians *c = civilians_of(t->world);
    vec2 own = routine_of(t->world, t->slot)->pause;
    return own.x < 0 || own.y < 0 ? c->model.wander.pause : (range){own.x, own.y};
}

static verdict do_wander(thought *t, const node *n)
{
    const world *w = t->world;
    const civilians *c = civilians_of(w);
    const kept_intent *now = own_intent(t, n);
    uint32_t *due = &attention_of(w, t->slot)->due;
    /* The pace is worked out anew, since a family's scales it. */
    bool runs =
        is_child(w, t->slot) && habit(t, HABIT_STATION + 1 + *due) < c->model.family.child_runs;
    float pace = runs ? (1 + running_pace(t)) / 2 : personal(t, n->pace);
    if (now && is_under_way(t->world, t->slot) && w->agents.travel[t->slot] != CROWD_TRAVEL_BLOCKED)
        return go(t, n, now->focus, pace, INTENT_IS_QUIET);
    if (!now || now->kind != INTENT_STAY) {
        /* Someone new to it is part of the way through a pause, and nobody pauses in the road. */
        float seconds = roll_in(&t->dice, pause_of(t));
        if (!now)
            seconds *= max_f(2 * roll_share(&t->dice) - 1, 0);
        *due = w->tick + (role_in(t) == CROWD_ROLE_CIVILIAN && is_on_road(w, flat(t->position))
                              ? 0
                              : ticks_in(seconds));
        civilian_notes_of(t)->has_ended_stroll = now && role_in(t) == CROWD_ROLE_CIVILIAN;
    }
    vec3 place;
    if (w->tick > *due && roll_stroll(t, &place))
        return go(t, n, place, pace, INTENT_IS_NEW | INTENT_IS_QUIET);
    intend(t, n, (intent){.kind = INTENT_STAY});
    return RUNNING;
}

/* From one random place to the next: in its area, or else on the roads. */
static verdict do_cruise(thought *t, const node *n)
{
    const world *w = t->world;
    const area *a = areas_find(&w->areas, w->agents.roam[t->slot]);
    const roads *r = w->space->roads;
    const kept_intent *now = own_intent(t, n);
    const uint8_t manner = INTENT_IS_QUIET | INTENT_PASSES_THROUGH;
    if (now && is_under_way(t->world, t->slot))
        return go(t, n, now->focus, personal(t, n->pace), manner);
    vec3 place;
    if (!a && r) {
        const lane *l = &r->lanes[roll_below(&t->dice, r->lane_count)];
        place = at_height(lane_point(l, l->length / 2, 0), t->position.z);
    } else if (!a || !roll_place_in(t, a, &place)) {
        return FAILURE;
    }
    return go(t, n, place, personal(t, n->pace), manner | INTENT_IS_NEW);
}

const node_type civilian_nodes[] = {
    {"under_order",
     CONDITION,
     if_order,
     "is!",
     "is",
     {"none", "go_to", "forced_walk", "forced_run", "follow"},
     .doc = "That is the operator's order"},
    {"enter", LASTING_ACTION, do_enter, "pace skirt",
     .doc = "Under an order to go, walks into its area, ends the order and fails"},
    {"follow", LASTING_ACTION, do_follow, "pace skirt", .doc = "Under an order to follow, does so"},
    {"wander", LASTING_ACTION, do_wander, "pace skirt", .doc = "Strolls and pauses"},
    {"cruise", LASTING_ACTION, do_cruise, "pace",
     .doc = "Drives to one random place of its `roam` area, or of the roads, after another"},
    {0},
};
