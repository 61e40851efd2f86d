/* What happens to bodies, whatever they mean to do: contact, being held or carried, and harm. No
 * other layer writes a position, a health or an injury. */
#ifndef BODY_BODY_H
#define BODY_BODY_H

#include "motion/motion.h"

/* contacts.c: takes the steps that motion has chosen, as far as other bodies and solids allow.
 * These are the two halves of that, each a stage of the tick. */
float bodies_meet(world *w, range share);
float bodies_move(world *w, range share);

/* pressure.c. Fading comes first in a tick, and then each force that lasts through it is added. */
void pressure_fade(world *w);
void pressure_add(world *w, uint32_t slot, float newtons);
void pressure_expect(const separation *s, uint32_t rank);
void pressure_take_first_half(const separation *s, uint32_t rank, contact *c);
void pressure_take_second_half(const separation *s, uint32_t rank, contact *c);

/* balance.c. Only a jolt, which is a speed forced on someone, may be in a parallel phase. */
void bodies_keep_balance(world *w);
void body_unbalance(world *w, uint32_t slot, float speed);

static inline void body_jolt(world *w, uint32_t slot, float speed)
{
    if (speed > w->body.falls.stumble_speed)
        body_unbalance(w, slot, speed);
}

/* The one way in for every blow, in N s. Any harm that it does is its giver's to add. */
void body_blow(world *w, uint32_t slot, vec2 impulse);
bool check_impulse(error *e, vec2 impulse);
/* By losing balance; `over` is whom they tripped on, or NO_SLOT. */
void body_fall(world *w, uint32_t slot, uint32_t over);
/* By harm; and as if they had been lying there all along. */
void body_collapse(world *w, uint32_t slot);
void body_lay(world *w, uint32_t slot);
/* 1 for an ordinary person who walks on the level. */
float steadiness_of(const world *w, uint32_t slot);

/* gaits.c. The column `legs` holds the gait, times this, plus its phase. */
enum { PHASE_STEPS = 8192 };
void gaits_advance(world *w);

static inline uint32_t gait_of(const world *w, uint32_t slot)
{
    return w->motion->legs[slot] / PHASE_STEPS;
}

/* Two steps. */
static inline float stride_at(const world *w, float speed)
{
    return 2 * (w->mind->animation.first_step + w->mind->animation.step_per_speed * speed);
}

static inline float phase_in_tick(const world *w, float speed)
{
    return speed * TICK_SECONDS / stride_at(w, speed);
}

/* crush.c */
void bodies_bear_crush(world *w);

/* loads.c. The first is the N with which this rank's own legs and its neighbours drive it; those of
 * the role that is left out count for nothing. */
vec2 body_thrust(const world *w, uint32_t rank, uint32_t left_out);
void barriers_bear_load(world *w);

/* Once in BALANCE_TICKS. */
static inline void follow_load(const world *w, float *load, float now)
{
    *load += (now - *load) * BALANCE_TICKS * TICK_SECONDS / w->body.contact.load_time;
    *load = *load < 1 && now == 0 ? 0 : *load;
}

/* settings.c */
bool bodies_configure(world *w, const json *given);

/* hits.c: reports, hurts and startles those whom space_expose has found newly hit. */
void bodies_take_hits(world *w);

/* recovery.c: gas, and healing. */
void bodies_recover(world *w);

/* flow_caps.c */
void flow_caps_enforce(world *w);

/* lines.c. From one of a line to the next, or to a wall, before this tick's moves and after them.
 */
typedef struct line_link {
    crowd_segment before, after;
    float gap; /* m between the bodies; anyone narrower slips through */
    float z;
    uint32_t holder;       /* the slot of whoever bears its load, and lets their own role pass */
    uint32_t ranks;        /* who stand behind each other there, and add their strength */
    agent_test *lets_pass; /* besides; may be NULL */
} line_link;

/* Puts back whoever has just crossed it, as far as arms can. */
void line_hold(world *w, const line_link *l);

#define LONGEST_STEP 2.0F   /* m in a tick, beyond the fastest that anyone can be */
#define LONGEST_STRIDE 0.5F /* the same on foot */

/* Those on foot who may be in the box, now that they have moved. */
static inline rank_walk bodies_near(const world *w, box bounds)
{
    const grid *g = &w->space->grid;
    return ranks_in(g, box_widened(bounds, g->largest_radius + LONGEST_STRIDE));
}

/* placing.c. Puts the agent somewhere at once. One that the library moves starts afresh there. */
void body_put(world *w, uint32_t slot, vec3 position);
/* Ends this tick's step here instead. */
void body_end_step_at(world *w, uint32_t slot, vec3 position);
/* The same on its level, or where the step began if a wall is in the way. */
void body_hold_at(world *w, uint32_t slot, vec2 held);

/* harm.c. An injury runs from 0 to 1, slows its bearer, and at 1 leaves them immobile. The host's
 * own people are the host's to harm. A cause is a CROWD_HARM_*. None of these is for a parallel
 * phase. */
void body_injure(world *w, uint32_t slot, float injury, uint32_t cause);
/* A blow that adds `mean` on average, and at worst three times that; less through armour. */
void body_strike(world *w, uint32_t slot, float mean, dice *d, uint32_t cause);
/* Harm that goes on, and so kills in the end. */
void body_wear(world *w, uint32_t slot, float injury, uint32_t cause);
void body_kill(world *w, uint32_t slot, uint32_t cause);
/* By decree: the host's, a timeline's, or a def's, for which `counts` is false. */
void body_set_injury(world *w, uint32_t slot, float injury, bool counts);
void body_set_health(world *w, uint32_t slot, uint8_t health);

static inline void body_set_dose(world *w, uint32_t slot, float dose)
{
    w->agents.dose[slot] = dose;
    w->agents.may_be_injured |= dose > 0;
}

/* Where a body that is put at this position stands. */
vec3 body_footing(const world *w, vec3 position);
void bodies_meet_hosts_ground(world *w);
void dormant_glide(world *w);

/* rides.c: carries those on links and escalators, and lets the next get on. */
void bodies_ride(world *w);

#endif
