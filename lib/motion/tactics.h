/* What people do when they cannot just walk on. Steering asks for a review, and carries out what
 * that decides. Reviews are made one after another, since each reads what others have decided. */
#ifndef MOTION_TACTICS_H
#define MOTION_TACTICS_H

#include "motion/motion.h"

#define GATHERING_REACH 10.0F /* m */
#define SAME_GOAL 0.5F        /* m */

enum { REVIEW_TICKS = 5 };

/* tactics.c */
void tactics_review(world *w);
wish tactic_follow(world *w, pilot *who, wish wanted);

/* Up to date with this tick's steps. `onward` is the way on from a turn that is near. */
typedef struct passer {
    uint32_t slot;
    vec2 position, next, way, onward;
    bool has_turn; /* that near */
} passer;

/* False for one who is not on their way anywhere. */
bool take_passer(const world *w, uint32_t slot, passer *found);

/* Visits the passers on the level of `own`, within `range` of it. */
typedef struct passer_walk {
    rank_walk ranks;
    const passer *own;
    float range;
} passer_walk;

static inline passer_walk passers_near(const world *w, const passer *own, float range)
{
    return (passer_walk){ranks_in(&w->space->grid, box_round(own->position, range)), own, range};
}

bool next_passer(const world *w, passer_walk *walk, passer *found);

static inline void take_tactic(const world *w, uint32_t slot, uint32_t tactic)
{
    motion *m = w->motion;
    if ((tactic & TACTIC_KIND) != tactic_of(w, slot))
        m->gait[slot].lingered = 0;
    m->tactic[slot] = (uint8_t)tactic;
    m->bearing[slot] &= (uint8_t)~BEARING_IS_DISPLACED;
}

static inline float seconds_in_tactic(const world *w, uint32_t slot)
{
    return (float)w->motion->gait[slot].lingered * TICK_SECONDS;
}

static inline float seconds_stalled(const world *w, uint32_t slot)
{
    return (float)w->motion->gait[slot].stalled * TICK_SECONDS;
}

/* These have a place to stand at, and do not walk on. */
static inline bool waits_in_place(const world *w, uint32_t slot)
{
    uint32_t kind = tactic_of(w, slot);
    return kind == TACTIC_GIVING_WAY || kind == TACTIC_QUEUING || kind == TACTIC_AT_GATE;
}

/* Nothing that a walker does would shift them. */
static inline bool stands_firm(const world *w, uint32_t rank)
{
    return w->motion->inverse_mass[rank] < 0.1F;
}

static inline bool route_is_shut(const world *w, uint32_t slot)
{
    return w->motion->route && (w->motion->route[slot].flags & ROUTE_IS_SHUT);
}

/* gates.c. The way is the one that there would be with every door open, as far as the first that is
 * not. Someone who does not dare wait would rather get away. */
bool find_way_to_door(world *w, uint32_t slot, traveller who, path *found);
bool dares_wait_at(const world *w, uint32_t slot, vec2 place);
bool has_come_to_gate(const world *w, const passer *own);

/* giving_way.c and going_round.c: true if the agent now has that tactic. */
bool review_giving_way(world *w, const passer *own);
bool review_going_round(world *w, const passer *own);

/* jams.c. The first is quick and safe on many threads; the last is for a way found shut there. */
bool jam_may_be_ahead(const world *w, uint32_t slot);
void review_jams(world *w, uint32_t slot);
void note_blockage(world *w, uint32_t slot, vec2 place, vec2 way);
bool recalls_blocked_door(const world *w, uint32_t slot, vec2 place);

/* queues.c */
void queues_move_up(world *w);

/* That each person takes on average at a queue which this one would have to join there; or 0. */
float queue_seconds_at(const world *w, uint32_t slot, const area *exit);

#endif
