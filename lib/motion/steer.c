/* Where an agent would go if it were alone: by its intent. */
#include "motion/tactics.h"

#define HEADWAY_WORTH_NOTING 0.3F /* m gained that show an agent is not stuck */
#define LEASH 1.0F                /* m past its stopping distance at which a follower sets off */
#define SWEPT_AWAY 2.0F           /* m from its place at which one who had arrived no longer has */
#define NEIGHBOURHOOD 4.0F        /* m */
#define LONGEST_CIRCLING 50.0F    /* s in one neighbourhood, at 1 m/s or more */
#define BACK_IN_PLACE 0.05F
#define RUNNING 2.0F       /* m/s, below which anyone can stop or turn at once */
#define WIDEST_MARCH 20.0F /* m to each side of a waypoint */

enum { MARCH_TICKS = 10 };

static wish head_for(vec2 from, vec2 to, float speed)
{
    vec2 offset = subtract(to, from);
    float distance = length_of(offset);
    return (wish){scale(offset, 1 / max_f(distance, 1e-6F)), speed, distance};
}

static void reset_stall(gait *g)
{
    g->stalled = 0;
    g->gained = (fixed){0};
}

void arrive(world *w, uint32_t slot)
{
    agents *a = &w->agents;
    a->travel[slot] = CROWD_TRAVEL_ARRIVED;
    lower_signal(a, slot, SIGNAL_WANTS_ROUTE);
    reset_stall(&w->motion->gait[slot]);
    if (!(w->mind->intent[slot].flags & INTENT_IS_QUIET))
        a->signals[slot] |= SIGNAL_ARRIVED;
    agents_wake(a, slot);
}

static void note_stranded(world *w, uint32_t slot, bool is_stranded)
{
    if (group_of(w, slot))
        membership_of(w, slot)->is_stranded = is_stranded;
}

void report_unreachable(world *w, uint32_t slot)
{
    agents *a = &w->agents;
    if (a->travel[slot] != CROWD_TRAVEL_UNREACHABLE &&
        !(w->mind->intent[slot].flags & INTENT_IS_RETRY))
        a->signals[slot] |= SIGNAL_UNREACHABLE;
    a->travel[slot] = CROWD_TRAVEL_UNREACHABLE;
    note_stranded(w, slot, true);
}

void intent_fail(world *w, uint32_t slot)
{
    agents *a = &w->agents;
    kept_intent *in = &w->mind->intent[slot];
    if (w->motion->route)
        w->motion->route[slot] = (route){0};
    in->flags |= INTENT_HAS_FAILED;
    agents_wake(a, slot);
    if (in->flags & INTENT_IS_QUIET)
        a->travel[slot] = CROWD_TRAVEL_IDLE;
    else
        report_unreachable(w, slot);
}

/* Counts the ticks without headway along the way, wherever else the agent is jostled. */
static inline bool note_stall(const world *w, const pilot *who, vec2 way)
{
    gait *g = who->gait;
    float step = dot(velocity_of(w, who->slot), way) * ((float)who->ticks * TICK_SECONDS);
    float gained = max_f(from_fixed(g->gained, GAIN_STEPS) + step, -HEADWAY_WORTH_NOTING);
    /* As a factor, since a branch on it would be mispredicted every few looks. */
    float enough = min_f(HEADWAY_WORTH_NOTING, w->agents.speed[who->slot] * 0.25F);
    float goes_on = 0.5F + copysignf(0.5F, enough - gained);
    uint32_t stalled = min_u(g->stalled + who->ticks, UINT16_MAX) * (uint32_t)(int32_t)goes_on;
    g->gained = to_fixed(gained * goes_on, GAIN_STEPS);
    g->stalled = (uint16_t)stalled;
    return (float)stalled * TICK_SECONDS >= w->motion->model.blocked_after;
}

/* Going round in circles is headway at every moment, and gets nowhere. */
static bool is_circling(const world *w, const pilot *who)
{
    gait *g = who->gait;
    vec2 p = flat(w->agents.position[who->slot]);
    g->lingered = (uint16_t)min_u(g->lingered + who->ticks, UINT16_MAX);
    if (distance_squared(p, g->anchor) > NEIGHBOURHOOD * NEIGHBOURHOOD) {
        g->anchor = p;
        g->lingered = 0;
    }
    return (float)g->lingered * TICK_SECONDS * min_f(w->agents.speed[who->slot], 1) >
           LONGEST_CIRCLING;
}

static void note_travel(world *w, const pilot *who, vec2 way, float speed)
{
    agents *a = &w->agents;
    uint32_t tactic = tactic_of(w, who->slot);
    bool is_blocked = note_stall(w, who, way);
    if (!tactic)
        is_blocked |= is_circling(w, who);
    /* Waiting for one's turn, or for a companion, is not being blocked. */
    if (speed <= 0 && (waits_in_place(w, who->slot) || pace_of(who->intent) == 0)) {
        reset_stall(who->gait);
        who->gait->lingered = tactic ? who->gait->lingered : 0;
        is_blocked = false;
    }
    if (route_is_shut(w, who->slot))
        return;
    if (a->travel[who->slot] == CROWD_TRAVEL_UNREACHABLE)
        note_stranded(w, who->slot, false);
    bool waits = tactic == TACTIC_QUEUING || (speed <= 0 && pace_of(who->intent) == 0 &&
                                              (who->intent->flags & INTENT_IN_COMPANY));
    is_blocked &= !waits;
    if (is_blocked && a->travel[who->slot] != CROWD_TRAVEL_BLOCKED)
        a->signals[who->slot] |= SIGNAL_BLOCKED;
    a->travel[who->slot] = is_blocked ? CROWD_TRAVEL_BLOCKED
                           : waits    ? CROWD_TRAVEL_WAITING
                                      : CROWD_TRAVEL_MOVING;
}

/* One who has made way drifts back, unless the place has been taken. */
SELDOM static wish rest(world *w, const pilot *who)
{
    gait *g = who->gait;
    if (!(w->motion->bearing[who->slot] & BEARING_IS_DISPLACED))
        return (wish){0};
    wish back =
        head_for(flat(w->agents.position[who->slot]), g->anchor, w->motion->model.return_speed);
    if (back.remaining > BACK_IN_PLACE && !note_stall(w, who, back.way))
        return back;
    reset_stall(g);
    return (wish){0};
}

SELDOM aim aim_of(const world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    vec3 p = w->agents.position[slot];
    if (in->kind == INTENT_AWAY) {
        float length = way_out_length(flat(p), way_of(in), flat(in->focus), in->distance);
        return (aim){at_height(clamp_to_world(add_scaled(flat(p), way_of(in), length)), p.z), 0};
    }
    uint32_t followed =
        in->kind == INTENT_TO_AGENT ? agents_slot(&w->agents, in->subject) : NO_SLOT;
    if (followed == NO_SLOT)
        return (aim){in->focus, in->distance};
    if (in->flags & INTENT_KEEPS_STATION) {
        /* Ahead by as much as slowing for the goal would make it lag. */
        vec3 p = w->agents.position[followed];
        vec2 station = add_scaled(add(flat(p), flat(in->focus)), velocity_of(w, followed),
                                  w->motion->model.arrival_time);
        return (aim){at_height(clamp_to_world(station), p.z), 0};
    }
    float touching = w->agents.radius[slot] + w->agents.radius[followed];
    return (aim){w->agents.position[followed],
                 max_f(in->distance, touching + HEADWAY_WORTH_NOTING)};
}

vec3 waypoint_of(const world *w, uint32_t slot)
{
    uint32_t travel = w->agents.travel[slot];
    if ((travel != CROWD_TRAVEL_MOVING && travel != CROWD_TRAVEL_BLOCKED &&
         !route_is_shut(w, slot)) ||
        w->mind->intent[slot].kind == INTENT_RECOIL)
        return (vec3){CROWD_NOWHERE, 0, 0};
    const route *r = uses_routes(w, slot) ? &w->motion->route[slot] : NULL;
    return r && r->count && !(r->flags & ROUTE_IS_STRAIGHT) ? r->points[r->next]
                                                            : aim_of(w, slot).point;
}

SELDOM static bool has_left_by_exit(world *w, uint32_t slot)
{
    const area *exit = areas_find(&w->areas, (crowd_area_id)w->mind->intent[slot].subject);
    if (!exit || !space_exit_holds(w->space, exit, w->agents.position[slot]))
        return false;
    w->agents.signals[slot] |= SIGNAL_EXITED;
    return true;
}

/* True if the agent had arrived and still has. */
SELDOM static bool stays_arrived(world *w, uint32_t slot, float remaining)
{
    kept_intent *in = &w->mind->intent[slot];
    const gait *g = &w->motion->gait[slot];
    bool has_lapsed =
        in->kind == INTENT_TO_AGENT
            ? remaining > LEASH
            : (w->motion->bearing[slot] & BEARING_IS_DISPLACED) && in->kind == INTENT_TO_POINT &&
                  distance_between(flat(w->agents.position[slot]), g->anchor) > SWEPT_AWAY;
    if (has_lapsed) {
        in->flags |= INTENT_IS_NEW;
        w->agents.travel[slot] = CROWD_TRAVEL_MOVING;
    }
    return !has_lapsed;
}

SELDOM static void take_up_intent(world *w, uint32_t slot)
{
    gait *g = &w->motion->gait[slot];
    w->mind->intent[slot].flags &= (uint8_t)~INTENT_IS_NEW;
    w->motion->bearing[slot] &= (uint8_t)~BEARING_IS_DISPLACED;
    reset_stall(g);
    g->lingered = 0;
    note_stranded(w, slot, w->agents.travel[slot] == CROWD_TRAVEL_UNREACHABLE);
    /* The queue finds out for itself whether they are still bound for it. */
    if (tactic_of(w, slot) != TACTIC_QUEUING || w->mind->intent[slot].kind == INTENT_STAY)
        w->motion->tactic[slot] = TACTIC_NONE;
    lower_signal(&w->agents, slot, SIGNAL_WANTS_ROUTE);
    if (w->motion->route)
        w->motion->route[slot] = (route){0};
}

static bool is_on_hosts_ground(const world *w)
{
    return w->handle->host.find_path || w->handle->host.find_walls;
}

/* A throng in the open passes a waypoint on a broad front, and does not file through it. */
SELDOM static bool is_abreast_of_march(const world *w, uint32_t slot, aim goal, float remaining)
{
    const movement *model = &w->motion->model;
    const geometry *g = geometry_for(w, slot);
    if (w->motion->density[slot] < model->march_density || !is_due(w, slot, MARCH_TICKS) ||
        !errand_of(w, slot)->itinerary || w->queues.count)
        return false;
    float distance = remaining + goal.short_by;
    uint32_t people =
        grid_count_in(&w->space->grid, box_round(flat(w->agents.position[slot]), WIDEST_MARCH / 2));
    return remaining < ((float)people - model->least_march) * model->march_widening &&
           (!g || walls_clearance(&g->walls, spot_at(w->space->surface, goal.point), 0, distance) >=
                      distance);
}

static bool is_met(const world *w, const pilot *who, aim goal, wish wanted, bool is_driven)
{
    const kept_intent *in = who->intent;
    const movement *model = &w->motion->model;
    float tolerance = is_driven ? model->car_length / 2 : model->arrival_distance;
    if (in->flags & INTENT_PASSES_THROUGH)
        tolerance = max_f(tolerance, wanted.speed * TICK_SECONDS * (float)who->ticks);
    if (wanted.remaining > tolerance &&
        !((in->flags & INTENT_PASSES_THROUGH) && wanted.remaining < WIDEST_MARCH &&
          is_abreast_of_march(w, who->slot, goal, wanted.remaining)))
        return false;
    if (tactic_of(w, who->slot) == TACTIC_QUEUING)
        return false;
    if (in->kind == INTENT_AWAY)
        return wanted.remaining <= 0;
    /* On one plane, there is no getting to another height. */
    bool is_level = fabsf(goal.point.z - w->agents.position[who->slot].z) < STOREY_HEIGHT ||
                    !(has_relief(w->space->surface) || is_on_hosts_ground(w));
    if (in->kind != INTENT_TO_POINT)
        return in->kind == INTENT_TO_AGENT && (is_level || !has_relief(w->space->surface));
    return is_level && (wanted.remaining + goal.short_by <= model->arrival_distance ||
                        route_is_clear_to(w, who->slot, flat(goal.point)));
}

/* No faster than they can stop in time, with half their braking, or come round to `next`. */
SELDOM static float runners_speed(const world *w, uint32_t slot, wish wanted, float to_next)
{
    const movement *model = &w->motion->model;
    vec2 heading = unit_or(w->motion->tread[slot].stride, wanted.way);
    float off = dot(heading, wanted.way) > 0 ? fabsf(cross(heading, wanted.way)) : 1;
    float squared = min_f(model->braking * wanted.remaining,
                          model->acceleration * to_next / max_f(2 * off, 1e-3F));
    return min_f(wanted.speed, max_f(sqrtf(max_f(squared, 0)), RUNNING));
}

/* `climb` is the slope of its last step. */
static wish pursue(world *w, pilot *who, float climb)
{
    agents *a = &w->agents;
    const kept_intent *in = who->intent;
    uint32_t slot = who->slot;
    bool is_driven = w->motion->has_vehicles && is_vehicle(w, slot);
    vec3 p = a->position[slot];
    aim goal = in->kind == INTENT_TO_POINT ? (aim){in->focus, in->distance} : aim_of(w, slot);
    wish wanted = head_for(flat(p), flat(goal.point), min_f(a->speed[slot] * pace_of(in), FASTEST));
    wanted.remaining -= goal.short_by;
    if (a->travel[slot] == CROWD_TRAVEL_ARRIVED && stays_arrived(w, slot, wanted.remaining))
        return (wish){0};
    if (is_met(w, who, goal, wanted, is_driven)) {
        arrive(w, slot);
        wanted.remaining = INFINITY;
        return in->flags & INTENT_PASSES_THROUGH ? wanted : (wish){0};
    }
    vec3 next = goal.point;
    float leg = wanted.remaining + goal.short_by;
    if (w->motion->route && uses_routes(w, slot)) {
        bool is_last;
        vec3 waypoint = next;
        if (!route_follow(w, slot, &waypoint, &is_last))
            return (wish){0};
        next = waypoint;
        wish along = head_for(flat(p), flat(next), wanted.speed);
        if (w->motion->route[slot].flags & (ROUTE_HAS_POST | ROUTE_LEAVES_PORTAL))
            along.way = lane_way(w, slot, along);
        if (w->space->surface || w->handle->host.walls_are_inset ||
            (along.speed > RUNNING && !is_driven))
            along.speed = route_turning_speed(w, slot, along.way, along.speed);
        leg = along.remaining;
        wanted = (wish){along.way, along.speed,
                        is_last ? leg - (route_is_shut(w, slot) ? 0 : goal.short_by) : INFINITY};
    }
    if ((in->kind == INTENT_AWAY || in->kind == INTENT_TO_EXIT ||
         (in->flags & INTENT_PASSES_THROUGH)) &&
        !route_is_shut(w, slot))
        wanted.remaining = INFINITY;
    if (tactic_of(w, slot))
        wanted = tactic_follow(w, who, wanted);
    if (wanted.speed > RUNNING && !is_driven && in->kind != INTENT_AWAY)
        wanted.speed = runners_speed(w, slot, wanted, leg);
    if (next.z != p.z && is_on_hosts_ground(w) && !w->handle->host.find_ground)
        climb = w->motion->tread[slot].climb =
            (next.z - p.z) / max_f(leg, w->motion->model.arrival_distance);
    if ((climb != 0 || has_relief(w->space->surface)) && !is_driven)
        heed_slope(w, who, &wanted, climb);
    if (w->weapons.active_count && (skirt_of(in) > 0 || (w->weapons.fire_count && !is_driven)))
        wanted = skirt_weapons(w, slot, wanted, flat(next), flat(goal.point));
    if (skirt_of(in) > 0 && (w->mind->demeanour[slot] & RECALLS_DANGER))
        wanted = skirt_danger(w, slot, wanted, flat(next), flat(goal.point));
    if (w->space->repelling_zones && !role_of(w, slot)->enters_zones && !is_driven)
        wanted = skirt_zones(w, slot, wanted, flat(goal.point));
    note_travel(w, who, is_driven ? w->motion->facing[slot] : wanted.way, wanted.speed);
    return wanted;
}

SELDOM static wish recoil(world *w, uint32_t slot)
{
    if (!is_recoiling(w, slot)) {
        agents_wake(&w->agents, slot);
        return (wish){0};
    }
    float pace = pace_of(&w->mind->intent[slot]);
    pace = pace > 0 ? pace : w->mind->urgency_types[reaction_in_force(w->mind, slot)].pace;
    vec2 away = subtract(flat(w->agents.position[slot]), flat(w->mind->intent[slot].focus));
    return (wish){unit_or(away, w->motion->facing[slot]),
                  min_f(w->agents.speed[slot] * pace, FASTEST), INFINITY};
}

void steer(world *w, pilot *who)
{
    agents *a = &w->agents;
    kept_intent *in = who->intent;
    uint32_t slot = who->slot;
    float climb = w->motion->tread[slot].climb;
    w->motion->tread[slot].climb = 0;
    who->is_resting = false;
    if (w->motion->ride && is_riding(w, slot)) {
        who->wish = (wish){0};
        return;
    }
    if (in->flags & INTENT_IS_NEW)
        take_up_intent(w, slot);
    if (in->kind == INTENT_RECOIL) {
        who->wish = recoil(w, slot);
        return;
    }
    if (in->kind == INTENT_TO_AGENT && agents_slot(a, in->subject) == NO_SLOT) {
        in->flags |= INTENT_HAS_LAPSED;
        agents_wake(a, slot);
    }
    if (in->kind == INTENT_TO_EXIT && tactic_of(w, slot) != TACTIC_QUEUING &&
        has_left_by_exit(w, slot)) {
        who->wish =
            (wish){w->motion->facing[slot], length_of(w->motion->tread[slot].stride), INFINITY};
        return;
    }
    bool is_bound =
        in->kind != INTENT_STAY && !(in->flags & (INTENT_HAS_FAILED | INTENT_HAS_LAPSED));
    /* Standing, one who has given up makes for any room that there is. */
    if (in->kind == INTENT_AWAY && (w->motion->bearing[slot] & BEARING_IS_IN_DANGER))
        is_bound &= will_to_push(w, slot) > 0;
    who->wish = is_bound ? pursue(w, who, w->handle->host.find_ground ? climb : 0) : (wish){0};
    if (who->wish.speed <= 0) {
        who->is_resting = true;
        who->wish = rest(w, who);
    }
}
