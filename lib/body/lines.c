/* A line of people who link arms. The arms close the gaps between their bodies, pass on what leans
 * on them, and part before someone who is pressed harder than they can bear. */
#include "body/body.h"

#define HELD_OFF 0.01F /* m from a line that anyone is left, at the least */

static float strength_of(const world *w, const line_link *l)
{
    return w->body.contact.arms_strength * (float)l->ranks;
}

static bool is_stopped_by(const world *w, uint32_t slot, const line_link *l)
{
    const agents *a = &w->agents;
    return l->gap < 2 * a->radius[slot] && a->role[slot] != a->role[l->holder] &&
           pressure_of(a, slot) < strength_of(w, l) && !is_down(a, slot) &&
           a->moved_by[slot] == CROWD_MOVED_BY_LIBRARY && can_walk(a, slot) &&
           !(w->motion->bearing[slot] & BEARING_IS_HELD) && !is_vehicle(w, slot) &&
           fabsf(a->position[slot].z - l->z) < STOREY_HEIGHT &&
           !(l->lets_pass && l->lets_pass(w, slot));
}

/* Returns the force that it takes to stop them. Arms give, and so spread a collision out. */
static vec2 take_weight(world *w, uint32_t slot, const line_link *l, vec2 onward)
{
    vec2 *stride = &w->motion->tread[slot].stride;
    float speed = max_f(dot(*stride, onward), 0);
    float force = min_f(w->body.contact.mass * speed * CROWD_TICKS_PER_SECOND, strength_of(w, l));
    *stride = add_scaled(*stride, onward, -speed);
    pressure_add(w, slot, force / 2);
    return scale(onward, force);
}

static float distance_left_of(crowd_segment s, vec2 p)
{
    vec2 along = subtract(s.to, s.from);
    return cross(unit_or(along, along), subtract(p, s.from));
}

/* At the chest, so that nobody is wedged between two bodies. One who is nearer gets no further. */
static vec2 hold_back(world *w, uint32_t slot, const line_link *l)
{
    vec2 before = w->agents.previous[slot], after = flat(w->agents.position[slot]);
    vec2 along = subtract(l->after.to, l->after.from), way = unit_or(along, along);
    float side = side_of(l->before.from, l->before.to, before) > 0 ? 1 : -1;
    float least =
        clamp_f(side * distance_left_of(l->before, before), HELD_OFF, w->agents.radius[slot]);
    float lacking = least - side * distance_left_of(l->after, after);
    /* Links overlap a little, so that rounding leaves no chink between two. */
    if (lacking <= 0 || dot(subtract(after, l->after.from), way) < -HELD_OFF ||
        dot(subtract(after, l->after.to), way) > HELD_OFF)
        return (vec2){0, 0};
    body_hold_at(w, slot, add_scaled(after, left_of(way), side * lacking));
    return take_weight(w, slot, l, scale(left_of(way), -side));
}

void line_hold(world *w, const line_link *l)
{
    vec2 force = {0, 0};
    uint32_t rank;
    for (rank_walk walk = bodies_near(w, box_of(l->after.from, l->after.to));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        if (is_stopped_by(w, slot, l))
            force = add(force, hold_back(w, slot, l));
    }
    vec2 excess =
        subtract(force, at_most(force, role_of(w, l->holder)->strength * (float)l->ranks));
    /* Arms drag their owner along, and do not throw them. */
    if (!is_zero(excess))
        body_blow(w, l->holder,
                  at_most(scale(excess, TICK_SECONDS),
                          w->body.contact.mass * w->body.falls.stumble_speed / 2));
}
