/* Lines that only so many may cross. Whoever comes too soon is held at the line, and those behind
 * queue as they would behind anyone. */
#include "motion/motion.h"

#define LONGEST_STEP 2.0F /* m in a tick, beyond the fastest that anyone can be */

static void hold_back(world *w, uint32_t slot)
{
    w->agents.position[slot] = w->motion->previous[slot];
    w->agents.velocity[slot] = w->motion->tread[slot].stride = (vec2){0, 0};
    motion_disturb(w, slot);
}

static void enforce(world *w, flow_cap *cap)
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
        if (fabsf(after.z - cap->def.from.z) >= STOREY_HEIGHT ||
            crossing_share(flat(w->motion->previous[slot]), flat(after), from, to) > 1)
            continue;
        if (cap->allowance >= 1)
            cap->allowance--;
        else
            hold_back(w, slot);
    }
}

void flow_caps_enforce(world *w)
{
    for (uint32_t i = 0; i < w->flow_caps.count; i++)
        enforce(w, w->flow_caps.entries[i].item);
}
