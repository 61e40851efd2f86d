/* Walking a route: moving on to the next point, and noticing when a new route is needed. */
#include "motion/tactics.h"

#include <string.h>

#define CORNER_NEAR 6.0F   /* m from a turn at which the agent starts to look round it */
#define CHECKED_AHEAD 6.0F /* m; anything further in the way is found on getting there */
#define SIDESTEP_AHEAD 4.0F
#define REACHED 0.3F
#define SWERVE 0.7F     /* m/s by which a velocity can change within a step or so */
#define SHALLOW 0.05F   /* m between a body and a wall that count as none */
#define GOAL_DRIFT 0.2F /* of its distance, that a moving goal may stray before a new route */

enum {
    LOOK_TICKS = 4,
    CHECK_TICKS = 20,
    LANE_TICKS = 40,
    JAM_TICKS = 60,
    FAR_LOOK_TICKS = 80,
    HOST_RETRY_TICKS = 60
};

static float leeway_of(const kept_intent *in)
{
    bool is_waypoint =
        (in->flags & (INTENT_PASSES_THROUGH | INTENT_IS_QUIET)) == INTENT_PASSES_THROUGH;
    return in->kind != INTENT_TO_POINT ? 0 : max_f(in->distance, is_waypoint ? WAYPOINT_LEEWAY : 0);
}

static hindrance_list hindrances_of(const world *w, uint32_t slot)
{
    const hindrance *each = w->motion->hindrances ? w->motion->hindrances[slot].each : NULL;
    for (uint32_t i = 0; each && i < MAX_HINDRANCES; i++)
        if (each[i].until > w->tick)
            return (hindrance_list){each, MAX_HINDRANCES, w->tick, w->agents.position[slot].z};
    return (hindrance_list){0};
}

static bool is_hindered(const world *w, uint32_t slot, vec3 to)
{
    return hindrances_between(hindrances_of(w, slot), w->agents.position[slot], to) > 0;
}

traveller traveller_of(const world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    range berths = {w->motion->model.least_berth, w->motion->model.most_berth};
    return (traveller){spot_of(w, slot),       w->agents.position[slot].z,
                       w->agents.radius[slot], range_at(berths, character_of(w, slot)),
                       leeway_of(in),          .hindrances = hindrances_of(w, slot)};
}

static destination destination_of(const world *w, uint32_t slot, vec3 goal)
{
    const kept_intent *in = &w->mind->intent[slot];
    /* A flight ends wherever the ground leads. */
    spot end = in->kind == INTENT_AWAY
                   ? surface_follow(w->space->surface, spot_of(w, slot), flat(goal))
                   : spot_at(w->space->surface, goal);
    return (destination){end, in->kind == INTENT_TO_EXIT ? (crowd_area_id)in->subject : 0,
                         width_class(w->agents.radius[slot])};
}

/* How near its middle can come to the edges of the ground. */
static float margin_of(const world *w, uint32_t slot)
{
    return w->agents.radius[slot] - walls_inset(built_in_walls(w, slot), w->agents.radius[slot]);
}

bool route_is_clear_to(const world *w, uint32_t slot, vec2 goal)
{
    if (!uses_routes(w, slot))
        return true;
    if (built_in_walls(w, slot))
        return walls_let_walk_out(built_in_walls(w, slot),
                                  at_height(goal, w->agents.position[slot].z),
                                  w->agents.position[slot]);
    const route *r = &w->motion->route[slot];
    return r->next + 1 == r->count && !(r->flags & ROUTE_HAS_MORE);
}

static bool try_straight(world *w, uint32_t slot, vec3 goal)
{
    vec2 end;
    if (!built_in_walls(w, slot) ||
        !router_goes_straight(&geometry_for(w, slot)->router, spot_of(w, slot),
                              destination_of(w, slot, goal), &end) ||
        is_hindered(w, slot, at_height(end, goal.z)))
        return false;
    w->motion->route[slot] =
        (route){.points = {exit_intended(w, slot)
                               ? place_in_exit(w->space, exit_intended(w, slot), end, goal.z)
                               : at_height(end, goal.z)},
                .asked_for = goal,
                .count = 1,
                .flags = ROUTE_IS_STRAIGHT};
    w->agents.exposure[slot] &= (uint8_t)~HAS_HAD_NO_ROUTE;
    lower_signal(&w->agents, slot, SIGNAL_WANTS_ROUTE);
    return true;
}

static void want_route(world *w, uint32_t slot, vec3 goal)
{
    if (!(w->agents.signals[slot] & SIGNAL_WANTS_ROUTE) && !w->motion->route[slot].asked_at &&
        !try_straight(w, slot, goal))
        w->agents.signals[slot] |= SIGNAL_WANTS_ROUTE;
}

void route_renew(world *w, uint32_t slot)
{
    if (w->motion->route && uses_routes(w, slot) && w->motion->route[slot].count &&
        route_is_wanted(w, slot))
        want_route(w, slot, aim_of(w, slot).point);
}

/* The host has moved the point since the route was asked for. */
static bool is_out_of_date(const world *w, uint32_t slot, vec3 goal)
{
    return w->mind->intent[slot].kind == INTENT_TO_POINT &&
           squared_distance_in_space(goal, w->motion->route[slot].asked_for) > 0;
}

/* By what the host has told of its walls. A path's points may lie on them, so the end is spared. */
static bool is_walled_off(const world *w, uint32_t slot, vec2 to, float spared)
{
    vec2 p = flat(w->agents.position[slot]);
    return host_walls_cross(w, slot, p,
                            at_most_from(p, to, max_f(distance_between(p, to) - spared, 0)));
}

bool way_is_open(const world *w, uint32_t slot, vec2 from, vec2 to)
{
    return can_go_straight(w, slot, from, to) && !host_walls_cross(w, slot, from, to);
}

/* The short cut must clear the walls by twice what it cuts off the turn, so that the agent keeps
 * two thirds of its berth, and stays in its lane. */
static bool has_room_to_cut(const walls *all, spot at, float radius, vec2 turn, vec2 end)
{
    vec2 abeam = nearest_on_segment(turn, at.point, end), cut = subtract(abeam, turn);
    vec2 margin = add_scaled(scale(cut, 2), unit_or(cut, cut), radius);
    return walls_let_pass(all, at, add(abeam, margin), 0) &&
           walls_let_pass(all, surface_follow(all->surface, at, add(abeam, margin)),
                          add(end, margin), 0);
}

static bool is_no_dearer(const walls *all, spot at, vec2 turn, vec2 after)
{
    float extra = walls_toll(all, at, after).extra;
    return extra == 0 ||
           distance_between(at.point, after) + extra <=
               distance_between(at.point, turn) + walls_toll(all, at, turn).extra +
                   distance_between(turn, after) +
                   walls_toll(all, surface_follow(all->surface, at, turn), after).extra;
}

/* There, little changes from one look to the next. */
static bool is_in_throng(const world *w, uint32_t slot)
{
    return w->motion->density[slot] > w->motion->model.free_density;
}

static bool can_cut_corner(const world *w, uint32_t slot, const vec3 *points)
{
    const walls *all = built_in_walls(w, slot);
    vec2 p = flat(w->agents.position[slot]), turn = flat(points[0]), after = flat(points[1]);
    float distance = distance_between(p, turn);
    /* Short of the very corner of a mesh, the way on may still be through it. */
    if (!all && w->handle->host.walls_are_inset &&
        w->agents.moved_by[slot] == CROWD_MOVED_BY_LIBRARY && distance > INSET_RADIUS &&
        distance < REACHED &&
        is_walled_off(w, slot, at_most_from(p, after, 3 * REACHED), INSET_RADIUS))
        return false;
    if (!all)
        return distance < REACHED ||
               (distance < 3 * REACHED && dot(subtract(p, turn), subtract(after, turn)) > 0 &&
                !is_walled_off(w, slot, after, REACHED));
    bool is_level = !has_relief(all->surface) ||
                    fabsf(points[0].z - w->agents.position[slot].z) < STOREY_HEIGHT / 2;
    /* On a mesh that allows for the body, a turn may be nearer its corner than that. */
    if (distance < REACHED / 2 && is_level && all->inset == 0)
        return true;
    float radius = margin_of(w, slot), width = width_class(w->agents.radius[slot]);
    /* A turn may lie too near a wall for the body's middle to get there. */
    bool is_there =
        (distance < radius + REACHED || (distance < AMPLE_ROOM && lane_is_past_turn(w, slot))) &&
        is_level;
    if (!is_there && !is_due(w, slot,
                             distance >= CORNER_NEAR ? FAR_LOOK_TICKS
                             : is_in_throng(w, slot) ? CHECK_TICKS
                                                     : LOOK_TICKS))
        return false;
    vec2 near_end = at_most_from(p, after, distance + CORNER_NEAR / 2);
    spot at = spot_of(w, slot);
    if (is_there)
        return walls_let_pass(all, at, near_end, width);
    return has_room_to_cut(all, at, radius, turn, near_end) &&
           walls_let_reach(all, at, spot_at(all->surface, points[1]), width) &&
           is_no_dearer(all, at, turn, after) && !is_hindered(w, slot, points[1]);
}

static bool is_still_good(world *w, uint32_t slot, vec3 goal, vec3 point)
{
    vec2 next = flat(point);
    const route *r = &w->motion->route[slot];
    const walls *all = built_in_walls(w, slot);
    vec2 p = flat(w->agents.position[slot]);
    if (w->mind->intent[slot].kind == INTENT_TO_AGENT && !(r->flags & ROUTE_IS_STRAIGHT) &&
        (has_relief(w->space->surface) ? distance_in_space(goal, r->asked_for)
                                       : distance_between(flat(goal), flat(r->asked_for))) >
            1 + GOAL_DRIFT * distance_between(p, flat(goal)))
        return false;
    if (is_out_of_date(w, slot, goal) || route_meets_cloud(w, slot))
        return false;
    /* A flight's end is at any height, but its turns are not. */
    if (all && has_relief(all->surface) &&
        (w->mind->intent[slot].kind != INTENT_AWAY || r->next + 1 < r->count))
        return walls_let_reach(all, spot_of(w, slot), spot_at(all->surface, point),
                               width_class(w->agents.radius[slot]));
    if (all)
        return walls_let_pass(all, spot_of(w, slot), at_most_from(p, next, CHECKED_AHEAD),
                              width_class(w->agents.radius[slot]));
    return !is_walled_off(w, slot, next, REACHED) &&
           w->motion->gait[slot].stalled % HOST_RETRY_TICKS < HOST_RETRY_TICKS - CHECK_TICKS;
}

/* A route is found for a body's middle, and may pass a corner that it does not turn at too closely
 * for the shoulders. */
static void sidestep(world *w, uint32_t slot)
{
    route *r = &w->motion->route[slot];
    const walls *all = built_in_walls(w, slot);
    uint32_t kind = w->mind->intent[slot].kind;
    vec3 p = w->agents.position[slot];
    vec2 next = flat(r->points[r->next]), by;
    float radius = w->agents.radius[slot];
    if (!all ||
        ((r->flags & ROUTE_IS_STRAIGHT) && (kind == INTENT_TO_AGENT || kind == INTENT_AWAY)) ||
        !walls_find_sidestep(all, spot_of(w, slot), at_most_from(flat(p), next, SIDESTEP_AHEAD),
                             radius, &by))
        return;
    spot at = spot_of(w, slot), aside = surface_follow(all->surface, at, by);
    if (!walls_let_pass(all, at, by, width_class(radius)) ||
        !walls_let_pass(all, aside, at_most_from(by, next, CHECKED_AHEAD), width_class(radius)))
        return;
    if (r->next == 0) {
        r->flags |= r->count == CROWD_PATH_POINTS ? ROUTE_HAS_MORE : 0;
        r->conveyor = r->count == CROWD_PATH_POINTS ? 0 : r->conveyor;
        r->count = (uint8_t)min_u(r->count + 1U, CROWD_PATH_POINTS);
        memmove(r->points + 1, r->points, (r->count - 1U) * sizeof *r->points);
        r->next++;
    }
    r->points[--r->next] = at_height(by, surface_height(all->surface, aside, p.z));
    r->flags &=
        (uint8_t) ~(ROUTE_IS_STRAIGHT | ROUTE_HAS_LANE | ROUTE_HAS_POST | ROUTE_LEAVES_PORTAL);
}

/* The last point is reached, and yet the intent is not met. */
static void finish(world *w, uint32_t slot)
{
    route *r = &w->motion->route[slot];
    uint32_t kind = w->mind->intent[slot].kind;
    if ((r->flags & ROUTE_FALLS_SHORT) && kind != INTENT_AWAY)
        intent_fail(w, slot);
    else if (kind == INTENT_TO_POINT)
        arrive(w, slot); /* the goal is in or against a wall */
    else
        r->count = r->next = 0;
}

static void pass_turns(world *w, uint32_t slot, vec3 goal)
{
    route *r = &w->motion->route[slot];
    uint8_t before = r->next;
    while (r->next + 1 < r->count && !(r->links >> r->next & 1) &&
           can_cut_corner(w, slot, &r->points[r->next])) {
        bool has_rounded = lane_is_past_turn(w, slot);
        r->flags &= (uint8_t) ~(ROUTE_HAS_LANE | ROUTE_HAS_POST | ROUTE_LEAVES_PORTAL);
        r->flags |= has_rounded ? ROUTE_LEAVES_PORTAL : 0;
        r->next++;
    }
    if (r->links >> r->next & 1)
        r->conveyor = HOSTS_LINK;
    /* As near a turn as the body may get, and something else hides the way on. */
    if (r->next + 1 < r->count && built_in_walls(w, slot) && is_due(w, slot, LOOK_TICKS) &&
        distance_in_space(w->agents.position[slot], r->points[r->next]) <
            margin_of(w, slot) + (built_in_walls(w, slot)->inset > 0 ? 0 : REACHED / 2))
        want_route(w, slot, goal);
    else if ((r->next != before || is_due(w, slot, CHECK_TICKS)) &&
             !(r->flags & ROUTE_LEAVES_PORTAL))
        sidestep(w, slot);
}

/* An exit drawn along a wall may be too shallow for a body's middle to get into. */
static bool touches_shallow_exit(const world *w, uint32_t slot, vec2 end)
{
    const walls *all = built_in_walls(w, slot);
    vec2 p = flat(w->agents.position[slot]);
    float radius = w->agents.radius[slot], clearance = radius + SHALLOW;
    return all && distance_between(p, end) < radius + REACHED &&
           walls_clearance(all, spot_for(w, slot, end), radius, clearance) < clearance &&
           walls_let_pass(all, spot_of(w, slot), end, 0);
}

static void walk_last_leg(world *w, uint32_t slot, vec3 goal)
{
    const route *r = &w->motion->route[slot];
    uint32_t kind = w->mind->intent[slot].kind;
    vec2 end = flat(r->points[r->next]);
    float distance = has_relief(w->space->surface) && kind != INTENT_AWAY
                         ? distance_in_space(w->agents.position[slot], r->points[r->next])
                         : distance_between(flat(w->agents.position[slot]), end);
    /* A goal nearer a wall than the body allows is reached when the body stops gaining on it. */
    bool is_pressed =
        distance < w->agents.radius[slot] + REACHED && w->motion->gait[slot].stalled > CHECK_TICKS;
    bool is_live = (r->flags & ROUTE_IS_STRAIGHT) && kind != INTENT_TO_POINT;
    bool is_time_to_aim = kind == INTENT_TO_EXIT && distance > CORNER_NEAR
                              ? is_due(w, slot, FAR_LOOK_TICKS)
                              : is_due(w, slot, CHECK_TICKS / 2);
    /* The route's end stands for a point that is in a solid. */
    bool is_near_enough = kind == INTENT_TO_POINT && distance < w->mind->intent[slot].distance &&
                          built_in_walls(w, slot) && distance_squared(end, flat(goal)) > 0 &&
                          route_is_clear_to(w, slot, end);
    if (is_out_of_date(w, slot, goal)) {
        if (is_time_to_aim)
            want_route(w, slot, goal);
        return;
    }
    if (kind == INTENT_TO_EXIT && touches_shallow_exit(w, slot, end))
        w->agents.signals[slot] |= SIGNAL_EXITED;
    else if (!is_live &&
             (is_pressed || is_near_enough ||
              distance < (kind == INTENT_AWAY ? REACHED : w->motion->model.arrival_distance)))
        finish(w, slot);
    else if (kind != INTENT_TO_POINT && (is_live || kind != INTENT_AWAY) && is_time_to_aim &&
             !(r->flags & ROUTE_LEAVES_PORTAL) && !try_straight(w, slot, goal) && is_live)
        want_route(w, slot, goal);
}

static void move_on(world *w, uint32_t slot, vec3 goal)
{
    const route *r = &w->motion->route[slot];
    pass_turns(w, slot, goal);
    if (r->next + 1 < r->count && (!(r->flags & ROUTE_HAS_LANE) || is_due(w, slot, LANE_TICKS)))
        lane_keep(w, slot);
    if (is_due(w, slot, JAM_TICKS) && built_in_walls(w, slot) && jam_may_be_ahead(w, slot))
        w->motion->tactic[slot] |= TACTIC_SEES_JAM;
    if (r->next + 1 < r->count || r->conveyor)
        return;
    if (r->flags & ROUTE_HAS_MORE)
        want_route(w, slot, goal);
    else if (!(r->flags & ROUTE_IS_SHUT) && tactic_of(w, slot) != TACTIC_QUEUING)
        walk_last_leg(w, slot, goal);
}

/* Runners slow for a turn. So must everyone on a baked mesh, whose turns lie on its very corners.
 */
float route_turning_speed(const world *w, uint32_t slot, vec2 way, float speed)
{
    const walls *all = built_in_walls(w, slot);
    const route *r = &w->motion->route[slot];
    bool is_inset = all ? all->inset > 0 : w->handle->host.walls_are_inset;
    float most_change = is_inset ? SWERVE : w->motion->model.cornering;
    if (2 * speed < most_change)
        return speed;
    vec2 at = flat(w->agents.position[slot]);
    float ahead = -REACHED, braking = w->motion->model.acceleration / 2;
    vec2 heading = unit_or(velocity_of(w, slot), way);
    for (uint32_t i = r->next; i < r->count && 2 * braking * ahead < speed * speed; i++) {
        vec2 leg = subtract(flat(r->points[i]), at);
        float swerve = distance_between(unit_or(leg, heading), heading);
        float at_turn = most_change / max_f(swerve, most_change / FASTEST);
        speed = min_f(speed, sqrtf(at_turn * at_turn + 2 * braking * max_f(ahead, 0)));
        ahead += length_of(leg);
        at = flat(r->points[i]);
    }
    return speed;
}

uint32_t route_ahead(const world *w, uint32_t slot, vec3 *points, uint32_t capacity)
{
    vec3 next = is_riding(w, slot) ? w->motion->ride[slot].to : waypoint_of(w, slot);
    const route *r =
        uses_routes(w, slot) && !is_riding(w, slot) ? &w->motion->route[slot] : &(route){0};
    uint32_t count = !is_somewhere(next) ? 0 : r->count ? (uint32_t)(r->count - r->next) : 1;
    for (uint32_t i = 0; i < min_u(count, capacity); i++)
        points[i] = i ? r->points[r->next + i] : next;
    return count;
}

/* Straight for the goal, until the route comes. */
static bool can_set_off(const world *w, uint32_t slot, vec3 goal)
{
    const float few_steps = 2; /* m */
    vec2 p = flat(w->agents.position[slot]);
    return way_is_open(w, slot, p, add(p, at_most(subtract(flat(goal), p), few_steps)));
}

bool route_follow(world *w, uint32_t slot, vec3 *point, bool *is_last)
{
    route *r = &w->motion->route[slot];
    uint8_t *travel = &w->agents.travel[slot];
    const kept_intent *in = &w->mind->intent[slot];
    vec3 goal = *point;
    if (r->asked_at && w->tick + 1 - r->asked_at > ticks_in(w->handle->host.path_timeout))
        w->agents.signals[slot] |= SIGNAL_WANTS_ROUTE;
    if (r->count)
        move_on(w, slot, goal);
    if (*travel == CROWD_TRAVEL_ARRIVED || (in->flags & INTENT_HAS_FAILED))
        return false;
    bool is_kept_waiting = !r->count && (w->agents.signals[slot] & SIGNAL_WANTS_ROUTE);
    if (!r->count)
        want_route(w, slot, goal);
    if (is_kept_waiting && is_in_a_hurry_for_route(w, slot) && can_set_off(w, slot, goal)) {
        *is_last = false;
        return true;
    }
    if (!r->count) {
        *travel = *travel == CROWD_TRAVEL_MOVING ? CROWD_TRAVEL_WAITING : *travel;
        return false;
    }
    if (!(r->flags & ROUTE_IS_STRAIGHT) || (in->kind == INTENT_TO_EXIT && built_in_walls(w, slot)))
        *point = r->points[r->next];
    *is_last = r->next + 1 == r->count && !(r->flags & ROUTE_HAS_MORE) && !r->conveyor;
    if (is_due(w, slot, CHECK_TICKS) && tactic_of(w, slot) != TACTIC_AT_GATE &&
        !is_still_good(w, slot, goal, *point))
        want_route(w, slot, goal);
    return true;
}
