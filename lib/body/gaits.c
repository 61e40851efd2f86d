/* The round of the legs. It goes by the ground covered, so that feet need not slide. The loops have
 * no branches, so that the compiler can vectorise them. */
#include "body/body.h"

/* The legs of the dormant move in jerks, and runs of slots take turns. */
enum { DORMANT_TICKS = 4, RUN = 64 };

/* Sets the ticks that each has to make up, and returns whether any legs may change. */
static bool note_ticks(const world *w, size_t first, size_t count, uint8_t *restrict ticks)
{
    const uint8_t *sleep = w->motion->sleep_state + first, *detail = w->agents.detail + first;
    const uint16_t *legs = w->motion->legs + first;
    uint8_t if_dormant = w->tick % DORMANT_TICKS == first / RUN % DORMANT_TICKS ? DORMANT_TICKS : 0;
    uint8_t any = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t due = detail[i] == CROWD_DETAIL_DORMANT ? if_dormant : 1;
        ticks[i] = ((sleep[i] == SLEEP_ASLEEP) & (legs[i] < PHASE_STEPS)) ? 0 : due;
        any |= ticks[i];
    }
    return any;
}

static void measure_speeds(const world *w, size_t first, size_t count, float *restrict speeds)
{
    const vec3 *now = w->agents.position + first;
    const vec2 *before = w->agents.previous + first;
    for (size_t i = 0; i < count; i++) {
        vec2 velocity = scale(subtract(flat(now[i]), before[i]), CROWD_TICKS_PER_SECOND);
        speeds[i] = dot(velocity, velocity);
    }
    for (size_t i = 0; i < count; i++)
        speeds[i] = sqrtf(speeds[i]);
    /* Those whom the host moves have a velocity of their own. */
    for (uint32_t slot = (uint32_t)first, end = (uint32_t)(first + count);
         (slot = next_flagged(w->agents.moved_by, slot, end, UINT8_MAX)) < end; slot++)
        speeds[slot - first] = length_of(velocity_of(w, slot));
}

static inline int32_t choose(bool is_first, int32_t first, int32_t second)
{
    return second ^ ((first ^ second) & -(int32_t)is_first);
}

static void move_legs(const world *w, size_t first, size_t count, const uint8_t *ticks,
                      const float *speeds)
{
    const animation *model = &w->mind->animation;
    const range walks = model->walks_from, runs = model->runs_from;
    const float stairs = model->on_stairs;
    const uint8_t *balance = w->agents.balance + first, *bearing = w->motion->bearing + first;
    const tread *treads = w->motion->tread + first;
    int16_t on[RUN], if_still[RUN], if_walking[RUN], if_running[RUN];
    for (size_t i = 0; i < count; i++) {
        float speed = speeds[i], climb = treads[i].climb;
        bool is_on_stairs = fabsf(climb) > stairs;
        int32_t walk = choose(is_on_stairs, choose(climb > 0, CROWD_GAIT_CLIMB, CROWD_GAIT_DESCEND),
                              CROWD_GAIT_WALK);
        int32_t run = choose(is_on_stairs, walk, CROWD_GAIT_RUN);
        int32_t faster = choose(speed > runs.high, run, walk);
        if_still[i] = (int16_t)choose(speed < walks.high, CROWD_GAIT_STILL, faster);
        if_walking[i] = (int16_t)choose(speed < walks.low, CROWD_GAIT_STILL, faster);
        if_running[i] = (int16_t)choose(speed < walks.low, CROWD_GAIT_STILL,
                                        choose(speed > runs.low, run, walk));
        on[i] = (int16_t)(phase_in_tick(w, speed) * PHASE_STEPS + 0.5F);
    }
    uint16_t *restrict legs = w->motion->legs + first;
    for (size_t i = 0; i < count; i++) {
        uint16_t old = legs[i], last = old / PHASE_STEPS;
        int32_t next =
            choose(last == CROWD_GAIT_RUN, if_running[i], choose(last, if_walking[i], if_still[i]));
        next = choose((balance[i] & CROWD_POSTURE_FALLEN) | (bearing[i] & BEARING_IS_RIDING),
                      CROWD_GAIT_STILL, next);
        uint16_t phase = (uint16_t)(old + choose(next, on[i] * ticks[i], 0)) % PHASE_STEPS;
        legs[i] = (uint16_t)choose(ticks[i], next * PHASE_STEPS + phase, old);
    }
}

static void advance_span(void *context, uint32_t begin, uint32_t end)
{
    for (size_t first = begin; first < end; first += RUN) {
        size_t count = min_u(end - (uint32_t)first, RUN);
        uint8_t ticks[RUN];
        float speeds[RUN];
        if (!note_ticks(context, first, count, ticks))
            continue;
        measure_speeds(context, first, count, speeds);
        move_legs(context, first, count, ticks, speeds);
    }
}

void gaits_advance(world *w)
{
    in_parallel(w, advance_span, w->agents.count, 16 * RANKS_PER_TASK);
}
