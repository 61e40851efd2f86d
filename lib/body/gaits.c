/* The round of the legs. It goes by the ground covered, so that feet need not slide. */
#include "body/body.h"

/* The legs of the dormant move in jerks, and runs of slots take turns. */
enum { DORMANT_TICKS = 4, DORMANT_RUN = 64 };

static uint32_t next_gait(const world *w, uint32_t slot, float speed)
{
    const animation *model = &w->mind->animation;
    uint32_t last = gait_of(w, slot);
    float climb = w->motion->tread[slot].climb;
    if (speed < (last ? model->walks_from.low : model->walks_from.high) ||
        is_down(&w->agents, slot) || is_riding(w, slot))
        return CROWD_GAIT_STILL;
    if (fabsf(climb) > model->on_stairs)
        return climb > 0 ? CROWD_GAIT_CLIMB : CROWD_GAIT_DESCEND;
    return speed > (last == CROWD_GAIT_RUN ? model->runs_from.low : model->runs_from.high)
               ? CROWD_GAIT_RUN
               : CROWD_GAIT_WALK;
}

static void advance_span(void *context, uint32_t begin, uint32_t end)
{
    const world *w = context;
    uint16_t *legs = w->motion->legs;
    const uint8_t *sleep = w->motion->sleep_state, *detail = w->agents.detail;
    for (uint32_t slot = begin; slot < end; slot++) {
        uint32_t ticks = detail[slot] == CROWD_DETAIL_DORMANT ? DORMANT_TICKS : 1;
        if ((ticks > 1 && w->tick % DORMANT_TICKS != slot / DORMANT_RUN % DORMANT_TICKS) ||
            (sleep[slot] == SLEEP_ASLEEP && legs[slot] < PHASE_STEPS))
            continue;
        float speed = length_of(velocity_of(w, slot));
        uint32_t gait_now = next_gait(w, slot, speed);
        uint32_t on = gait_now ? (uint32_t)(phase_in_tick(w, speed) * PHASE_STEPS + 0.5F) : 0;
        legs[slot] = (uint16_t)(gait_now * PHASE_STEPS + (legs[slot] + on * ticks) % PHASE_STEPS);
    }
}

void gaits_advance(world *w)
{
    in_parallel(w, advance_span, w->agents.count, 16 * RANKS_PER_TASK);
}
