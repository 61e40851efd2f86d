/* Getting routes for those who want them, from the host or from the built-in router. */
#include "motion/tactics.h"

#define NEAREST_SHARE 0.8F /* of the distance from a threat, to which a way round may lead */

#define SAME_END 1.0F     /* m; a path that ends this near what was asked for goes all the way */
#define LEAST_GAIN 1.0F   /* m further from a threat that make a path worth taking */
#define SHORT_WAIT 5.0F   /* s */
#define SIDE_BY_SIDE 4.0F /* m within which companions plan as from one place */
#define WAY_STEP 0.7F     /* rad between the ways out that the host is asked about in turn */

enum { FLIGHT_ATTEMPTS = 9, EXIT_ATTEMPTS = 2 };

static bool enters_effect(const weapons *all, vec2 from, vec2 to)
{
    for (uint32_t i = 0; i < all->active_count; i++) {
        const weapon *h = &all->items[all->active[i]];
        vec2 middle = scale(add(h->bounds.low, h->bounds.high), 0.5F);
        if (weapon_is_cloud(h) && weapon_distance(h, nearest_on_segment(middle, from, to)) < 0)
            return true;
    }
    return false;
}

/* For a flight that it would do to stand still instead of. */
static bool leads_into_danger(const world *w, uint32_t slot, const vec3 *points, uint32_t count)
{
    const kept_intent *in = &w->mind->intent[slot];
    if (in->kind != INTENT_AWAY || !(in->flags & INTENT_NEVER_NEARER))
        return false;
    vec2 from = flat(w->agents.position[slot]);
    float least = NEAREST_SHARE * distance_between(from, flat(in->focus)) - 1;
    bool is_clear = skirt_of(in) > 0 && !w->agents.exposed[slot];
    for (uint32_t i = 0; i < count; from = flat(points[i++]))
        if (distance_to_segment(flat(in->focus), from, flat(points[i])) < least ||
            (is_clear && enters_effect(&w->weapons, from, flat(points[i]))))
            return true;
    return false;
}

/* Pressing on to an exit that way would heap people up at the cloud's edge. */
static bool is_shut_by_cloud(const world *w, uint32_t slot, const vec3 *points, uint32_t count)
{
    const kept_intent *in = &w->mind->intent[slot];
    return w->weapons.active_count && in->kind == INTENT_TO_EXIT && skirt_of(in) > 0 &&
           is_shut_off(w, slot, points, count);
}

bool route_meets_cloud(const world *w, uint32_t slot)
{
    const route *r = &w->motion->route[slot];
    return r->next + 1 < r->count &&
           is_shut_by_cloud(w, slot, r->points + r->next, (uint32_t)(r->count - r->next));
}

/* Someone who has got out of a cloud does not flee it by going back through it. */
static float reach_of_effect_fled(const world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    float reach = 0, distance = distance_between(flat(w->agents.position[slot]), flat(in->focus));
    for (uint32_t i = 0; in->kind == INTENT_AWAY && i < w->weapons.active_count; i++) {
        const weapon *h = &w->weapons.items[w->weapons.active[i]];
        if (weapon_is_cloud(h))
            reach = max_f(reach, -weapon_distance(h, flat(in->focus)));
    }
    return w->agents.exposed[slot] ? 0 : min_f(reach, distance - w->agents.radius[slot]);
}

/* With a queue at the link, the best way that uses none of its kind may be quicker. */
static void weigh_queue(const world *w, uint32_t slot, vec3 goal, crowd_area_id exit, path *found)
{
    const conveyor *c = &w->space->surface->conveyors[(found->conveyor - 1) / 2];
    uint32_t end = (found->conveyor - 1) % 2;
    float wait = conveyor_wait(c, end, distance_in_space(w->agents.position[slot], c->ends[end]));
    vec3 points[CROWD_PATH_POINTS];
    path other = {points, CROWD_PATH_POINTS};
    traveller who = traveller_of(w, slot);
    who.at.barred |= 1U << c->kind;
    if (wait < SHORT_WAIT ||
        !router_find(&geometry_for(w, slot)->router, who, goal, exit, &other) ||
        other.cost >= found->cost + wait * w->agents.speed[slot])
        return;
    for (uint32_t i = 0; i < other.count; i++)
        found->points[i] = points[i];
    other.points = found->points;
    *found = other;
}

bool route_find(world *w, uint32_t slot, traveller who, path *found)
{
    const kept_intent *in = &w->mind->intent[slot];
    router *finder = &geometry_for(w, slot)->router;
    uint64_t work_before = finder->work;
    vec3 goal = aim_of(w, slot).point;
    crowd_area_id exit = in->kind == INTENT_TO_EXIT ? (crowd_area_id)in->subject : 0;
    bool is_found = in->kind == INTENT_AWAY ? router_escape(finder, who, flat(in->focus),
                                                            in->distance, way_of(in), found)
                                            : router_find(finder, who, goal, exit, found);
    if (is_found && found->conveyor && in->kind != INTENT_AWAY)
        weigh_queue(w, slot, goal, exit, found);
    w->motion->planning.route_debt += finder->work - work_before;
    return is_found;
}

/* Companions all plan from where the first of them stands, and so take one route. */
static vec3 start_of_route(world *w, uint32_t slot)
{
    const agents *a = &w->agents;
    vec3 p = a->position[slot];
    if (!(w->mind->intent[slot].flags & INTENT_IN_COMPANY) || !group_of(w, slot) ||
        seconds_stalled(w, slot) > w->motion->model.patience)
        return p;
    attention_list_groups(w);
    span members = companions_of(w, slot);
    for (uint32_t place = members.begin; place < members.end; place++) {
        uint32_t other = slot_of_member(w, place);
        if (is_within(p, a->position[other], SIDE_BY_SIDE) && is_bound_alike(w, slot, other) &&
            fabsf(p.z - a->position[other].z) < STEP_UP &&
            way_is_open(w, slot, flat(p), flat(a->position[other])))
            return a->position[other];
    }
    return p;
}

static bool find_with_company(world *w, uint32_t slot, traveller who, path *found)
{
    vec2 start = flat(start_of_route(w, slot));
    if (distance_squared(start, who.at.point) == 0)
        return false;
    traveller guide = who;
    guide.at = spot_for(w, slot, start);
    return route_find(w, slot, guide, found) &&
           walls_let_reach(&geometry_for(w, slot)->walls, who.at,
                           spot_at(w->space->surface, found->points[0]), width_class(who.radius));
}

void route_plan_built_in(world *w, uint32_t slot)
{
    route *r = &w->motion->route[slot];
    vec3 goal = aim_of(w, slot).point;
    *r = (route){.points = {goal}, .asked_for = goal, .count = 1, .flags = ROUTE_IS_STRAIGHT};
    if (!geometry_for(w, slot))
        return;
    traveller who = traveller_of(w, slot);
    who.keep_off = reach_of_effect_fled(w, slot);
    path found = {r->points, CROWD_PATH_POINTS};
    bool is_found = find_with_company(w, slot, who, &found) || route_find(w, slot, who, &found);
    bool is_shut = !is_found && find_way_to_door(w, slot, who, &found);
    if ((!is_found && !is_shut) || leads_into_danger(w, slot, r->points, found.count) ||
        is_shut_by_cloud(w, slot, r->points, found.count)) {
        intent_fail(w, slot);
        return;
    }
    if (is_shut)
        report_unreachable(w, slot);
    r->count = (uint8_t)found.count;
    r->conveyor = (uint16_t)found.conveyor;
    r->flags = (found.has_more ? ROUTE_HAS_MORE : 0) | (is_shut ? ROUTE_IS_SHUT : 0);
}

static vec2 end_in_exit(const world *w, uint32_t slot, const area *exit)
{
    uint32_t *part = &w->motion->detours[slot].part_asked;
    if (w->motion->route[slot].attempts && *part < exit->part_count) {
        box bounds = exit->parts[*part].bounds;
        vec2 middle = scale(add(bounds.low, bounds.high), 0.5F);
        return exit->part_count == 1 ? exit->middle : area_nearest(exit, middle, EXIT_INSET);
    }
    way_to_exit best = detours_best(w, slot, exit);
    *part = best.part;
    return best.point;
}

/* The host knows only points, so a flight tries one direction after another, and a part of an exit
 * its nearest point and then its middle. */
static vec3 end_to_ask_for(const world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    uint32_t attempts = w->motion->route[slot].attempts;
    vec3 p = w->agents.position[slot];
    if (exit_intended(w, slot))
        return place_in_exit(w->space, exit_intended(w, slot),
                             end_in_exit(w, slot, exit_intended(w, slot)), p.z);
    if (in->kind != INTENT_AWAY)
        return aim_of(w, slot).point;
    uint32_t steps = (attempts + 1) / 2;
    vec2 way =
        rotate(way_of(in), direction_of((attempts % 2 ? WAY_STEP : -WAY_STEP) * (float)steps));
    float length = way_out_length(flat(p), way, flat(in->focus), in->distance) + SAME_END;
    return at_height(clamp_to_world(add_scaled(flat(p), way, length)), p.z);
}

static bool makes_sense(const crowd_path_query *q)
{
    if (q->answer != CROWD_ANSWER_YES || q->point_count < 1 || q->point_count > CROWD_PATH_POINTS)
        return false;
    for (uint32_t i = 0; i < q->point_count; i++)
        if (!is_in_world(q->points[i]))
            return false;
    return true;
}

static bool try_another_end(world *w, uint32_t slot)
{
    route *r = &w->motion->route[slot];
    uint32_t kind = w->mind->intent[slot].kind;
    if (++r->attempts >= (kind == INTENT_AWAY      ? FLIGHT_ATTEMPTS
                          : kind == INTENT_TO_EXIT ? EXIT_ATTEMPTS
                                                   : 1)) {
        if (!exit_intended(w, slot) || !detours_learn(w, slot, exit_intended(w, slot), INFINITY))
            return false;
        r->attempts = 0;
    }
    w->agents.signals[slot] |= SIGNAL_WANTS_ROUTE;
    return true;
}

/* Height counts only for a point that was given one; the rest are on whatever ground is there. */
static bool goes_all_the_way(const kept_intent *in, vec3 end, vec3 asked_for)
{
    bool has_height = in->kind == INTENT_TO_POINT && !(in->flags & INTENT_IS_QUIET);
    return distance_between(flat(end), flat(asked_for)) <= SAME_END &&
           (!has_height || fabsf(end.z - asked_for.z) < STOREY_HEIGHT);
}

/* What does not fit in the route counts as straight. */
static float length_of_path(const world *w, uint32_t slot)
{
    const route *r = &w->motion->route[slot];
    vec2 at = flat(w->agents.position[slot]);
    float length = 0;
    for (uint32_t i = 0; i < r->count; at = flat(r->points[i++]))
        length += distance_between(at, flat(r->points[i]));
    return length + distance_between(at, flat(r->asked_for));
}

/* A bit for each leg that is too steep to walk. */
static uint32_t links_of(vec3 from, const crowd_path_query *q)
{
    uint32_t links = 0;
    for (uint32_t i = 0; i < q->point_count; from = q->points[i++])
        if (fabsf(q->points[i].z - from.z) >
            STOREY_HEIGHT / 2 + 1.2F * distance_between(flat(from), flat(q->points[i])))
            links |= 1U << i;
    return links;
}

/* A mesh's path turns on its very corners, where no body can get. */
static vec3 clear_of_corner(vec3 before, vec3 turn, vec3 after)
{
    const vec2 none = {0, 0};
    vec2 outwards = add(unit_or(subtract(flat(turn), flat(before)), none),
                        unit_or(subtract(flat(turn), flat(after)), none));
    return at_height(clamp_to_world(add(flat(turn), at_most(outwards, INSET_RADIUS))), turn.z);
}

static void take_path(world *w, uint32_t slot, const crowd_path_query *q)
{
    route *r = &w->motion->route[slot];
    const kept_intent *in = &w->mind->intent[slot];
    vec3 end = q->points[q->point_count - 1];
    bool is_whole = goes_all_the_way(in, end, r->asked_for);
    bool falls_short = !is_whole && q->point_count < CROWD_PATH_POINTS;
    float gain = distance_between(flat(end), flat(in->focus)) -
                 distance_between(flat(w->agents.position[slot]), flat(in->focus));
    if ((falls_short && in->kind == INTENT_AWAY && gain < LEAST_GAIN) ||
        leads_into_danger(w, slot, q->points, q->point_count) ||
        is_shut_by_cloud(w, slot, q->points, q->point_count)) {
        if (!try_another_end(w, slot))
            intent_fail(w, slot);
        return;
    }
    if (falls_short && in->kind == INTENT_TO_EXIT && try_another_end(w, slot))
        return;
    *r = (route){.asked_for = r->asked_for,
                 .count = (uint8_t)q->point_count,
                 .links = (uint16_t)links_of(w->agents.position[slot], q),
                 .flags = is_whole      ? 0
                          : falls_short ? ROUTE_FALLS_SHORT
                                        : ROUTE_HAS_MORE};
    for (uint32_t i = 0; i < q->point_count; i++)
        r->points[i] = q->points[i];
    host_walls_yield_to_path(w, slot);
    for (uint32_t i = 0; w->handle->host.walls_are_inset && i + 1 < q->point_count; i++)
        if (!(r->links >> i & 3) && w->agents.moved_by[slot] == CROWD_MOVED_BY_LIBRARY)
            r->points[i] = clear_of_corner(i ? q->points[i - 1] : w->agents.position[slot],
                                           q->points[i], q->points[i + 1]);
    if (!falls_short && exit_intended(w, slot) &&
        detours_learn(w, slot, exit_intended(w, slot), length_of_path(w, slot)))
        w->agents.signals[slot] |= SIGNAL_WANTS_ROUTE;
}

void route_take_answer(world *w, uint32_t slot, const crowd_path_query *q)
{
    route *r = &w->motion->route[slot];
    if (q->answer == CROWD_ANSWER_LATER)
        return;
    if (q->answer != CROWD_ANSWER_NO && !makes_sense(q)) {
        w->agents.signals[slot] |= SIGNAL_WANTS_ROUTE;
        return;
    }
    r->asked_at = 0;
    lower_signal(&w->agents, slot, SIGNAL_WANTS_ROUTE);
    if (q->answer == CROWD_ANSWER_YES)
        take_path(w, slot, q);
    else if (!try_another_end(w, slot))
        intent_fail(w, slot);
}

crowd_path_query route_query_for(world *w, uint32_t slot)
{
    const agents *a = &w->agents;
    route *r = &w->motion->route[slot];
    r->asked_at = w->tick + 1;
    r->asked_for = end_to_ask_for(w, slot);
    return (crowd_path_query){.ticket =
                                  ticket_for(w->space->host.path_tickets, a->id[slot], r->asked_at),
                              .agent = a->id[slot],
                              .from = start_of_route(w, slot),
                              .to = r->asked_for,
                              .radius = a->radius[slot]};
}

bool route_is_wanted(const world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    return in->kind != INTENT_STAY && in->kind != INTENT_RECOIL &&
           !(in->flags & (INTENT_IS_NEW | INTENT_HAS_LAPSED)) &&
           w->agents.travel[slot] != CROWD_TRAVEL_ARRIVED;
}

void route_hear(world *w, const crowd_path_query *answered)
{
    uint32_t slot = agents_slot(&w->agents, answered->agent);
    if (slot == NO_SLOT || !w->handle->host.find_path || !route_is_wanted(w, slot))
        return;
    uint32_t asked_at = w->motion->route[slot].asked_at;
    if (asked_at &&
        answered->ticket == ticket_for(w->space->host.path_tickets, answered->agent, asked_at))
        route_take_answer(w, slot, answered);
}
