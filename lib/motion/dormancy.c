/* The dormant are off the grid: they see nobody, and nobody meets them. Now and then each takes a
 * straight leg of its way, which it then glides along. */
#include "motion/motion.h"

#define BERTH 10.0F /* m from whatever would not find them */

static bool is_near_weapon(const world *w, vec2 p)
{
    for (uint32_t i = 0; i < w->weapons.active_count; i++)
        if (box_holds(box_widened(w->weapons.items[w->weapons.active[i]].bounds, BERTH), p))
            return true;
    return false;
}

static bool is_near_line(vec2 p, vec3 from, vec3 to)
{
    return box_holds(box_widened(box_of(flat(from), flat(to)), BERTH), p);
}

static bool is_near_cap_or_queue(const world *w, vec2 p)
{
    for (uint32_t i = 0; i < w->flow_caps.count; i++) {
        const flow_cap *cap = w->flow_caps.entries[i].item;
        if (is_near_line(p, cap->def.from, cap->def.to))
            return true;
    }
    for (uint32_t i = 0; i < w->queues.count; i++) {
        const crowd_queue_def *queue = w->queues.entries[i].item;
        if (is_near_line(p, queue->points[0], queue->points[queue->point_count - 1]))
            return true;
    }
    return false;
}

bool may_lie_dormant(const world *w, uint32_t slot)
{
    const agents *a = &w->agents;
    const motion *m = w->motion;
    /* Officers, cars and the like are looked up by their rank. */
    return !((w->parts.held[slot] & w->parts.listed & ~part_bit(&w->parts, PART_MEMBERSHIP)) |
             a->moved_by[slot] | a->exposed[slot] | a->balance[slot] | a->newtons[slot] |
             m->tactic[slot] | (m->bearing[slot] & ~(uint32_t)BEARING_IS_DISPLACED) |
             (w->mind->demeanour[slot] & (IS_WATCHING | IS_CARRYING))) &&
           m->density[slot] < w->viewers.model.dormant_density && !is_afraid(w, slot) &&
           !is_near_weapon(w, flat(a->position[slot])) &&
           !is_near_cap_or_queue(w, flat(a->position[slot]));
}

/* Whether the leg can be taken without the care of an ordinary step. */
static bool is_plain_going(const world *w, uint32_t slot, vec2 to)
{
    vec3 from = w->agents.position[slot];
    return !(w->motion->route && w->motion->route[slot].conveyor) &&
           way_is_open(w, slot, flat(from), to) &&
           (!has_relief(w->space->surface) ||
            fabsf(surface_drape(w->space->surface, at_height(to, from.z)).z - from.z) < WELD);
}

static void take_leg(world *w, uint32_t slot)
{
    motion *m = w->motion;
    pilot who;
    take_pilot(w, slot, &who);
    who.wish = (wish){0};
    if (can_walk(&w->agents, slot))
        steer(w, &who);
    vec2 p = flat(w->agents.position[slot]), stride = {0, 0};
    float seconds = (float)who.ticks * TICK_SECONDS;
    if (who.wish.speed > 0) {
        vec3 next = waypoint_of(w, slot);
        float length = min_f(who.wish.speed * seconds, who.wish.remaining);
        length = is_somewhere(next) ? min_f(length, distance_between(p, flat(next))) : length;
        vec2 leg = subtract(clamp_to_world(add_scaled(p, who.wish.way, max_f(length, 0))), p);
        m->facing[slot] = unit_or(who.wish.way, m->facing[slot]);
        stride = scale(leg, 1 / seconds);
        if (!is_plain_going(w, slot, add(p, leg))) {
            w->agents.detail[slot] = CROWD_DETAIL_LEAST;
            stride = (vec2){0, 0};
        }
    }
    m->tread[slot].stride = m->advised_velocity[slot] = stride;
    m->tread[slot].turn = 0;
    m->drift[slot] = to_fixed2(stride, DRIFT_STEPS);
    motion_disturb(w, slot);
    m->sleep_state[slot] = SLEEP_STILL;
}

static void steer_span(void *context, uint32_t begin, uint32_t end)
{
    world *w = context;
    const uint8_t *is_ranked = w->space->grid.is_ranked, *sleep = w->motion->sleep_state;
    const crowd_agent_id *ids = w->agents.id;
    uint32_t period = w->motion->look_ticks[CROWD_DETAIL_DORMANT], tick = w->tick;
    for (uint32_t slot = begin; slot < end; slot++)
        if (!is_ranked[slot] &&
            (sleep[slot] == SLEEP_AWAKE || (tick + index_of(ids[slot])) % period == 0))
            take_leg(w, slot);
}

void dormant_steer(world *w)
{
    if (has_dormant(w))
        in_parallel(w, steer_span, w->agents.count, 4 * RANKS_PER_TASK);
}
