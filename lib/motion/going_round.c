/* Going round what routes know nothing of, and what will not make way: people who stand firm, lines
 * of them, parked cars, the host's boxes and fences. Whatever stands too close together to pass
 * between is one obstacle. */
#include "motion/tactics.h"

#define SEEN 15.0F        /* m */
#define IN_THE_WAY 3.5F   /* m ahead */
#define STANDING 0.3F     /* m/s, of a person */
#define TOO_QUICK 2.0F    /* m/s; such a vehicle is left to pass */
#define TIGHT 0.1F        /* m to spare, below which a gap is no way through */
#define AT_THE_END 0.8F   /* m from the goal, within which nothing is in the way of it */
#define CLOSES_ROUND 2.8F /* rad off the way */
#define LONGEST_TRY 10.0F /* s without headway */

enum { MAX_BULKS = 192, THOUGHT_TICKS = 4 * REVIEW_TICKS };

typedef struct bulk {
    vec2 from, to;
    float radius;
    float bearing;   /* of `from`, in rad to the left of the way, once it is part of the obstacle */
    bool is_subject; /* of the agent's intent */
} bulk;

typedef struct survey {
    const passer *own;
    float radius, z;
    bulk bulks[MAX_BULKS];
    uint32_t count, chained; /* the first so many are the obstacle */
} survey;

static void offer(survey *s, bulk b, float z)
{
    if (s->count < MAX_BULKS && fabsf(z - s->z) < STOREY_HEIGHT &&
        distance_to_segment(s->own->position, b.from, b.to) < SEEN)
        s->bulks[s->count++] = b;
}

static void list_vehicles(const world *w, survey *s, float range)
{
    const motion *m = w->motion;
    uint32_t slot;
    for (roster_walk walk =
             roster_near(&m->vehicles, s->own->position, range + m->model.car_length);
         next_on_roster(&walk, &slot);) {
        const driving *car = driving_of(w, slot);
        if (fabsf(car->speed) < STANDING)
            offer(s, (bulk){car->hull.from, car->hull.to, w->agents.radius[slot]}, car->z);
    }
    for (roster_walk walk = roster_near(&m->boxes, s->own->position, range + m->longest_box);
         next_on_roster(&walk, &slot);) {
        vec2 corners[4];
        box_corners(w, slot, corners);
        for (uint32_t i = 0; i < 4 && length_of(velocity_of(w, slot)) < TOO_QUICK; i++)
            offer(s, (bulk){corners[i], corners[(i + 1) % 4]}, w->agents.position[slot].z);
    }
}

/* Such a one is not gone round, but joined. */
static bool stands_at_goal(const world *w, uint32_t slot, const kept_intent *in)
{
    const kept_intent *theirs = &w->mind->intent[slot];
    vec3 goal = theirs->kind == INTENT_TO_POINT && w->agents.travel[slot] == CROWD_TRAVEL_ARRIVED
                    ? theirs->focus
                : theirs->kind == INTENT_STAY ? w->agents.goal[slot]
                                              : (vec3){CROWD_NOWHERE, 0, 0};
    return in->kind == INTENT_TO_POINT && is_somewhere(goal) &&
           is_within(goal, in->focus, SAME_GOAL) &&
           is_within(w->agents.position[slot], goal, GATHERING_REACH);
}

static void list_bulks(const world *w, survey *s, float range)
{
    const grid *g = &w->space->grid;
    const kept_intent *in = &w->mind->intent[s->own->slot];
    s->count = 0;
    for (uint32_t i = 0; w->weapons.barrier_count && i < w->weapons.active_count; i++) {
        const weapon *h = &w->weapons.items[w->weapons.active[i]];
        if (weapon_is_solid(h) &&
            fabsf(weapon_source(h, s->own->position).z - s->z) <= h->def.height)
            offer(s, (bulk){flat(h->def.position), flat(h->tip)}, s->z);
    }
    if (w->motion->has_vehicles)
        list_vehicles(w, s, range);
    uint32_t rank;
    for (rank_walk walk = ranks_in(g, box_round(s->own->position, range));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(g, rank);
        vec2 p = {g->x[rank], g->y[rank]};
        if (stands_firm(w, rank) && slot != s->own->slot && !is_vehicle(w, slot) &&
            !is_riding(w, slot) && hull_of(w, slot)->length == 0 &&
            length_of(velocity_of(w, slot)) < STANDING && !stands_at_goal(w, slot, in))
            offer(s,
                  (bulk){p, p, g->radius[rank],
                         .is_subject =
                             in->kind == INTENT_TO_AGENT && in->subject == w->agents.id[slot]},
                  g->z[rank]);
    }
}

static float distance_apart(vec2 a, vec2 b, vec2 c, vec2 d)
{
    if (distance_squared(a, b) == 0 && distance_squared(c, d) == 0)
        return distance_between(a, c);
    return crossing_share(a, b, c, d) <= 1
               ? 0
               : min_f(min_f(distance_to_segment(a, c, d), distance_to_segment(b, c, d)),
                       min_f(distance_to_segment(c, a, b), distance_to_segment(d, a, b)));
}

/* The nearest that the way on runs into, or NULL. One who is wedged has run into what they touch.
 */
static bulk *first_in_way(const world *w, survey *s, float ahead)
{
    const passer *own = s->own;
    float distance_left = distance_between(own->position, own->next);
    float length = min_f(distance_left - (own->has_turn ? 0 : AT_THE_END), ahead);
    vec2 start = add_scaled(own->position, own->way, min_f(s->radius, length));
    vec2 end = add_scaled(own->position, own->way, length);
    vec2 beyond = add_scaled(end, own->onward, own->has_turn ? AT_THE_END : 0);
    bool is_wedged = seconds_stalled(w, own->slot) > 2 * w->motion->model.patience;
    bulk *first = NULL;
    float nearest = INFINITY;
    for (bulk *b = s->bulks; length > 0 && b < s->bulks + s->count; b++) {
        float distance = distance_to_segment(own->position, b->from, b->to);
        float contact = b->radius + s->radius;
        if (distance < nearest &&
            ((is_wedged && distance < contact + TIGHT) ||
             min_f(distance_apart(start, end, b->from, b->to),
                   distance_apart(end, beyond, b->from, b->to)) < contact - TIGHT / 2)) {
            first = b;
            nearest = distance;
        }
    }
    return first;
}

/* Of `to`, going on from that of `from`, so that it can exceed half a turn. */
static float bearing_after(const survey *s, float bearing, vec2 from, vec2 to)
{
    vec2 before = subtract(from, s->own->position), after = subtract(to, s->own->position);
    return bearing + angle_of((vec2){dot(before, after), cross(before, after)});
}

static void add_to_chain(survey *s, bulk *b, float bearing)
{
    bulk joined = *b;
    joined.bearing = bearing;
    *b = s->bulks[s->chained];
    s->bulks[s->chained++] = joined;
}

static void chain_from(survey *s, bulk *first)
{
    s->chained = 0;
    add_to_chain(s, first, bearing_after(s, 0, s->own->next, first->from));
    for (const bulk *link = s->bulks; link < s->bulks + s->chained; link++)
        for (bulk *b = s->bulks + s->chained; b < s->bulks + s->count; b++)
            if (distance_apart(link->from, link->to, b->from, b->to) <
                link->radius + b->radius + 2 * s->radius + TIGHT)
                add_to_chain(s, b, bearing_after(s, link->bearing, link->from, b->from));
}

/* The last of the obstacle to one side, as the agent sees it. */
typedef struct edge_seen {
    vec2 point;
    float radius, bearing;
} edge_seen;

/* With each part of it wider by `margin`, or narrower down to its middle. */
static edge_seen edge_to(const survey *s, float side, float margin)
{
    edge_seen last = {.bearing = -INFINITY};
    for (const bulk *b = s->bulks; b < s->bulks + s->chained; b++) {
        for (int i = 0; i < (distance_squared(b->from, b->to) > 0 ? 2 : 1); i++) {
            vec2 end = i ? b->to : b->from;
            float sine = min_f(max_f(b->radius + margin, 0) /
                                   max_f(distance_between(end, s->own->position), TIGHT),
                               1);
            float bearing = side * bearing_after(s, b->bearing, b->from, end) +
                            angle_of((vec2){sqrtf(1 - sine * sine), sine});
            if (bearing > last.bearing)
                last = (edge_seen){end, b->radius, bearing};
        }
    }
    return last;
}

/* A wall comes too near that side of it for anyone to get by; or two do, as in a doorway, where
 * from some angles neither seems to lie to that side. */
static bool meets_wall(const world *w, const survey *s, edge_seen last, vec2 sight, float side)
{
    enum { RAYS = 12, HALF = (1 << RAYS / 2) - 1 };
    const geometry *g = geometry_for(w, s->own->slot);
    if (!can_stand_at(w, s->own->slot, last.point))
        return true;
    vec2 turn = direction_of(side * 2 * PI_F / RAYS);
    vec2 ray = rotate(scale(sight, last.radius + 2 * s->radius), direction_of(side * PI_F / RAYS));
    uint32_t hits = 0;
    for (uint32_t i = 0; i < RAYS; i++, ray = rotate(ray, turn)) {
        vec2 end = clamp_to_world(add(last.point, ray));
        if (host_walls_cross(w, s->own->slot, last.point, end) ||
            (g && !walls_let_pass(&g->walls, spot_for(w, s->own->slot, last.point), end, 0)))
            hits |= 1U << i;
    }
    return (hits & HALF >> 1) || (hits & hits >> RAYS / 2);
}

/* The length of the way round by that side, or INFINITY. Sets the point to make for. */
static float way_round(const world *w, const survey *s, float side, vec2 *by)
{
    const passer *own = s->own;
    edge_seen last = edge_to(s, side, -INFINITY);
    vec2 sight = unit_or(subtract(last.point, own->position), own->way);
    if (last.bearing > CLOSES_ROUND || meets_wall(w, s, last, sight, side))
        return INFINITY;
    for (int tries = 1; tries <= 4; tries *= 4) {
        float margin = s->radius + w->motion->model.round_berth / (float)tries;
        edge_seen first = edge_to(s, side, margin);
        float length = distance_between(own->position, first.point) + (first.radius + margin) / 2;
        *by = clamp_to_world(add_scaled(
            own->position, rotate(own->way, direction_of(side * first.bearing)), length));
        if (way_is_open(w, own->slot, own->position, *by))
            return distance_between(own->position, last.point) +
                   distance_between(last.point, own->next);
    }
    return INFINITY;
}

static bool has_subject(const survey *s)
{
    for (uint32_t i = 0; i < s->chained; i++)
        if (s->bulks[i].is_subject)
            return true;
    return false;
}

/* Whoever has begun by one side keeps to it until it proves shut, and then tries the other. */
static bool choose_side(world *w, const survey *s)
{
    uint32_t slot = s->own->slot, old = w->motion->tactic[slot], flags = 0;
    vec2 by[2];
    float lengths[2] = {way_round(w, s, -1, &by[0]), way_round(w, s, 1, &by[1])};
    bool is_left = lengths[1] < lengths[0];
    if (tactic_of(w, slot) == TACTIC_GOING_ROUND) {
        is_left = old & TACTIC_IS_TO_LEFT;
        flags = old & TACTIC_IS_LAST_RESORT;
        if (lengths[is_left] == INFINITY && !flags) {
            is_left = !is_left;
            flags = TACTIC_IS_LAST_RESORT;
        }
    }
    if (lengths[is_left] == INFINITY ||
        (old && min_f(seconds_stalled(w, slot), seconds_in_tactic(w, slot)) > LONGEST_TRY))
        return false;
    take_tactic(w, slot, TACTIC_GOING_ROUND | flags | (is_left ? TACTIC_IS_TO_LEFT : 0));
    w->motion->gait[slot].anchor = by[is_left];
    return true;
}

bool review_going_round(world *w, const passer *own)
{
    uint32_t slot = own->slot;
    bool is_going = tactic_of(w, slot) == TACTIC_GOING_ROUND;
    bool is_far = distance_between(own->position, w->motion->gait[slot].anchor) > IN_THE_WAY;
    if (is_going && is_far && !is_turn_of(w, slot, THOUGHT_TICKS))
        return true;
    survey s;
    s.own = own;
    s.radius = w->agents.radius[slot];
    s.z = w->agents.position[slot].z;
    list_bulks(w, &s, is_going ? SEEN : IN_THE_WAY + 1);
    if (!is_going && first_in_way(w, &s, IN_THE_WAY))
        list_bulks(w, &s, SEEN);
    bulk *first = first_in_way(w, &s, is_going ? SEEN : IN_THE_WAY);
    if (!first) {
        if (is_going)
            take_tactic(w, slot, TACTIC_NONE);
        return false;
    }
    vec2 place = nearest_on_segment(own->position, first->from, first->to);
    chain_from(&s, first);
    /* Ordinary avoidance gets round one person. */
    if (!is_going && s.chained == 1 && distance_squared(s.bulks->from, s.bulks->to) == 0 &&
        seconds_stalled(w, slot) < w->motion->model.held_up_after)
        return false;
    if (!has_subject(&s) && !recalls_blocked_door(w, slot, place)) {
        if (choose_side(w, &s))
            return true;
        note_blockage(w, slot, place, own->way);
    }
    take_tactic(w, slot, TACTIC_BAFFLED);
    return false;
}
