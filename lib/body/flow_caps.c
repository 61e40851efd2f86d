/* Lines that only so many may cross. Whoever comes too soon is held at the line, and those behind
 * queue as they would behind anyone. */
#include "body/body.h"

static void hold_back(world *w, uint32_t slot)
{
    body_end_step_at(w, slot, last_position_of(w, slot));
    w->motion->tread[slot].stride = (vec2){0, 0};
    lower_signal(&w->agents, slot, SIGNAL_EXITED);
}

static bool lets_through(world *w, flow_cap *cap, uint32_t slot)
{
    if (cap->allowance < 1) {
        hold_back(w, slot);
        return false;
    }
    cap->allowance--;
    return true;
}

static float distance_from(const area *a, vec2 p)
{
    return distance_between(p, area_nearest(a, p, 0.01F));
}

/* Whether one walk from `p` to `line` would keep in the exit, or close to it. */
static bool is_at_exit(const area *exit, vec2 p, vec2 line)
{
    enum { STEPS = 4 };
    for (int i = STEPS; i > 0; i--) {
        vec2 on_way = add_scaled(p, subtract(line, p), (float)i / STEPS);
        if (distance_from(exit, on_way) > AT_EXIT)
            return false;
    }
    return true;
}

static void count_crossings(world *w, flow_cap *cap)
{
    const grid *g = &w->space->grid;
    vec2 from = flat(cap->def.from), to = flat(cap->def.to);
    /* What is left over from a tick carries on, but an idle door saves nothing up. */
    cap->allowance = min_f(cap->allowance, 1) + cap->def.flow * TICK_SECONDS;
    box near = box_widened(box_of(from, to), LONGEST_STEP);
    uint32_t rank;
    for (rank_walk walk = ranks_in(g, near); next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(g, rank);
        vec3 after = w->agents.position[slot];
        if (!is_level_with_line(cap->def.from, cap->def.to, after) ||
            crossing_share(w->agents.previous[slot], flat(after), from, to) > 1)
            continue;
        /* One who is jostled to and fro at an exit counts once. */
        const area *exit = exit_intended(w, slot);
        bool is_at_own_exit = exit && is_at_exit(exit, flat(after), flat(after));
        uint8_t *flags = &w->motion->bearing[slot];
        if ((is_at_own_exit && (*flags & BEARING_IS_PAST_CAP)) || !lets_through(w, cap, slot) ||
            !is_at_own_exit)
            continue;
        *flags |= BEARING_IS_PAST_CAP;
        /* Pushed right through the exit while it waited, it has now had its turn. */
        if (distance_from(exit, flat(after)) > distance_from(exit, w->agents.previous[slot]))
            w->agents.signals[slot] |= SIGNAL_EXITED;
    }
}

/* An exit may be wider than its door, and is then entered from beside that too. */
static bool is_round_the_jamb(const walls *all, vec2 foot, vec3 p)
{
    vec3 line = at_height(foot, p.z);
    return walls_let_walk_out(all, line, p) ||
           (distance_between(foot, flat(p)) < 2 * AT_EXIT && walls_let_spread(all, line, p));
}

/* Someone leaves at an exit's edge, so would never get to a line that is drawn further in. */
static flow_cap *cap_ahead_in_exit(const world *w, uint32_t slot, const area *exit)
{
    flow_cap *nearest = NULL;
    float least = INFINITY;
    vec2 p = flat(w->agents.position[slot]);
    for (uint32_t i = 0; i < w->flow_caps.count; i++) {
        flow_cap *cap = w->flow_caps.entries[i].item;
        vec2 from = flat(cap->def.from), to = flat(cap->def.to);
        vec2 along = unit_or(subtract(to, from), (vec2){1, 0});
        float trim = min_f(w->agents.radius[slot], distance_between(from, to) / 2);
        vec2 foot =
            nearest_on_segment(p, add_scaled(from, along, trim), add_scaled(to, along, -trim));
        vec2 offset = subtract(foot, p);
        bool is_before_it = fabsf(dot(offset, along)) <= fabsf(cross(offset, along)) + 2 * AT_EXIT;
        if (length_of(offset) < least && is_before_it &&
            is_level_with_line(cap->def.from, cap->def.to, w->agents.position[slot]) &&
            is_at_exit(exit, p, foot) &&
            (!w->space->geometry ||
             is_round_the_jamb(&w->space->geometry->walls, foot, w->agents.position[slot]))) {
            least = length_of(offset);
            nearest = cap;
        }
    }
    return nearest;
}

static void count_leavers(world *w)
{
    agents *a = &w->agents;
    for (uint32_t slot = 0; (slot = agents_next_signalled(a, slot, SIGNAL_EXITED)) < a->count;
         slot++) {
        const area *exit = exit_intended(w, slot);
        flow_cap *cap = exit && !(w->motion->bearing[slot] & BEARING_IS_PAST_CAP)
                            ? cap_ahead_in_exit(w, slot, exit)
                            : NULL;
        if (cap)
            lets_through(w, cap, slot);
    }
}

void flow_caps_enforce(world *w)
{
    for (uint32_t i = 0; i < w->flow_caps.count; i++)
        count_crossings(w, w->flow_caps.entries[i].item);
    if (w->flow_caps.count)
        count_leavers(w);
}
