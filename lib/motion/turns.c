/* Who does how much in this tick. Strips take turns to look round, so that every tick has a like
 * share of the work; less detail means fewer turns; and those asleep have none until disturbed. */
#include "motion/motion.h"

#include <string.h>

#define FAINTEST_TURN 0.02F /* as a slope */

enum { MOST_WOKEN = 256 }; /* by one agent in one strip, which bounds the cost of a heap */

/* Whether the agent itself, whoever is round it, has to go on looking. */
static bool has_business(const world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    if (w->agents.role[slot] == CROWD_ROLE_EXTERNAL || w->agents.health[slot] == CROWD_HEALTH_DEAD)
        return false;
    bool is_there = in->kind != INTENT_TO_AGENT && w->agents.travel[slot] == CROWD_TRAVEL_ARRIVED;
    vec2 facing = w->motion->facing[slot];
    return (in->flags & INTENT_IS_NEW) || (in->kind != INTENT_STAY && !is_there) ||
           (in->kind != INTENT_AWAY &&
            fabsf(cross(facing, way_of(in))) > FAINTEST_TURN * dot(facing, way_of(in)));
}

uint8_t sleep_state_at_rest(const world *w, uint32_t slot)
{
    const motion *m = w->motion;
    /* Twice still, so that neighbours have seen it stop, and it them. */
    bool may_sleep = m->sleep_ticks && m->sleep_state[slot] != SLEEP_AWAKE &&
                     m->tread[slot].turn == 0 && !(m->bearing[slot] & BEARING_IS_DISPLACED) &&
                     !has_business(w, slot);
    return may_sleep ? SLEEP_ASLEEP : SLEEP_STILL;
}

static uint8_t handling_awake(uint8_t traits, uint32_t details_due)
{
    uint32_t detail = traits & TRAIT_DETAIL;
    bool is_left_out = detail == CROWD_DETAIL_LEAST && details_due <= CROWD_DETAIL_LEAST;
    return detail < CROWD_DETAIL_LEAST ? BODY_PUSHED
           : is_left_out               ? BODY_UNPUSHED
                                       : BODY_PUSHED_ONCE;
}

/* Adjacent ranks of one strip. */
typedef struct shift {
    uint32_t strip;
    span ranks;
} shift;

static void wake_near_strip(const world *w, const shift *s, uint32_t strip, uint8_t *is_woken)
{
    const grid *g = &w->space->grid;
    const uint8_t *traits = w->motion->traits;
    const float *xs = g->x, *ys = g->y;
    float range =
        max_f(w->motion->model.avoidance.range, CONTACT_MARGIN) + g->strip_radius[s->strip];
    float most = range + g->strip_radius[strip];
    span run = grid_run(g, strip, xs[s->ranks.begin] - most, xs[s->ranks.end - 1] + most);
    for (uint32_t first = s->ranks.begin;
         (run.begin = next_flagged(traits, run.begin, run.end, TRAIT_IS_RESTLESS)) < run.end;
         run.begin++) {
        vec2 p = {xs[run.begin], ys[run.begin]};
        float reach = range + g->radius[run.begin];
        while (first < s->ranks.end && xs[first] < p.x - most)
            first++;
        uint32_t end = min_u(s->ranks.end, first + MOST_WOKEN);
        for (uint32_t rank = first; rank < end && xs[rank] < p.x + most; rank++)
            is_woken[rank - s->ranks.begin] |=
                distance_squared(p, (vec2){xs[rank], ys[rank]}) < reach * reach;
    }
}

static void wake_near_restless(const world *w, const shift *s, uint8_t *is_woken)
{
    const grid *g = &w->space->grid;
    float most = w->motion->model.avoidance.range + g->strip_radius[s->strip] + g->largest_radius;
    span strips = grid_strips(g, strip_bottom(s->strip) - most, strip_bottom(s->strip + 1) + most);
    for (uint32_t strip = strips.begin; strip < strips.end; strip++)
        wake_near_strip(w, s, strip, is_woken);
}

/* Where most are on the move, it costs less to wake all than to find who must be. Now and then
 * sleepers look round anyway, for what nothing tells them of, such as a neighbour removed. */
static bool lets_sleep(const world *w, const shift *s)
{
    const motion *m = w->motion;
    uint32_t longest = m->look_ticks[CROWD_DETAIL_LEAST], asleep = 0, restless = 0;
    const uint8_t *traits = m->traits + s->ranks.begin;
    for (size_t i = 0; i < s->ranks.end - s->ranks.begin; i++) {
        asleep += (traits[i] & TRAIT_IS_ASLEEP) != 0;
        restless += (traits[i] & TRAIT_IS_RESTLESS) != 0;
    }
    return asleep > restless &&
           (s->strip + w->tick) % (max_u(m->sleep_ticks / longest, 1) * longest);
}

/* Until they have looked round, by when whoever woke them may be still again. */
static void keep_woken_awake(const world *w, span ranks)
{
    const motion *m = w->motion;
    for (uint32_t rank = next_flagged(m->traits, ranks.begin, ranks.end, TRAIT_IS_ASLEEP);
         rank < ranks.end; rank++)
        if (m->handling[rank] != BODY_ASLEEP && (m->traits[rank] & TRAIT_IS_ASLEEP))
            m->sleep_state[grid_slot(&w->space->grid, rank)] = SLEEP_STILL;
}

static uint32_t *take_turns_in_strip(world *w, uint32_t strip, span ranks, uint32_t *looking)
{
    const motion *m = w->motion;
    const uint8_t *traits = m->traits;
    uint8_t *handling = m->handling;
    uint32_t due = 0; /* those with a detail below this look round now */
    while (due <= CROWD_DETAIL_LEAST && (strip + w->tick) % m->look_ticks[due] == 0)
        due++;
    shift s = {strip, ranks};
    uint8_t spared = lets_sleep(w, &s) ? TRAIT_IS_ASLEEP : 0;
    memset(handling + ranks.begin, false, ranks.end - ranks.begin);
    if (spared)
        wake_near_restless(w, &s, handling + ranks.begin);
    for (size_t rank = ranks.begin; rank < ranks.end; rank++) {
        uint8_t awake = handling_awake(traits[rank], due), is_woken = handling[rank];
        handling[rank] = (traits[rank] & spared) && !is_woken ? BODY_ASLEEP : awake;
    }
    keep_woken_awake(w, ranks);
    for (uint32_t rank = ranks.begin; due && rank < ranks.end; rank++) {
        bool is_due = (traits[rank] & TRAIT_DETAIL) < due;
        if (handling[rank] == BODY_ASLEEP) {
            if (!is_due || !has_business(w, grid_slot(&w->space->grid, rank)))
                continue;
            handling[rank] = handling_awake(traits[rank], due);
        }
        *looking = rank;
        looking += is_due;
    }
    return looking;
}

uint32_t take_turns(world *w, span ranks, uint32_t *looking)
{
    const grid *g = &w->space->grid;
    uint32_t *end = looking;
    for (uint32_t first = ranks.begin, stop; first < ranks.end; first = stop) {
        uint32_t strip = strip_in_key(g->keys[first]);
        stop = min_u(ranks.end, g->strip_start[strip + 1]);
        end = take_turns_in_strip(w, strip, (span){first, stop}, end);
    }
    return (uint32_t)(end - looking);
}
