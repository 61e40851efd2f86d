/* Counter-based random numbers. A stream depends only on its key, never on who drew before, so
 * threads and storage order cannot change it. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/maths.h"

/* The finaliser of SplitMix64 (Steele, Lea and Flood 2014). */
static inline uint64_t scramble(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

#define GOLDEN_STEP 0x9e3779b97f4a7c15U

static inline uint64_t hash_with(uint64_t hash, uint64_t value)
{
    return scramble(hash + GOLDEN_STEP) ^ value;
}

typedef struct dice {
    uint64_t counter;
} dice;

/* These numbers are part of what a seed means; add at the end. */
typedef enum dice_purpose {
    DICE_THOUGHT,
    DICE_TEMPERAMENT,
    DICE_CHARACTER,
    DICE_SPAWN,
    DICE_SCATTER,
    DICE_SCENARIO,
    DICE_ROUTE,
    DICE_SOURCE,
    DICE_ROAM,
    DICE_BODY,
    DICE_HARM,
    DICE_CURIOSITY,
    DICE_HABIT,
    DICE_AIM,
    DICE_SEARCH,
    DICE_BOND,
    DICE_CAST,
    DICE_REFLEX,
    DICE_HIT,
    DICE_BALANCE,
    DICE_FALL,
    DICE_CRUSH,
    DICE_GROUND,
    DICE_PERSONA,
    DICE_STRUGGLE
} dice_purpose;

static inline dice dice_for(uint64_t seed, uint64_t who, uint32_t tick, dice_purpose purpose)
{
    return (dice){scramble(hash_with(hash_with(seed, who), (uint64_t)tick << 8 | purpose))};
}

static inline uint32_t roll_bits(dice *d)
{
    d->counter += GOLDEN_STEP;
    return (uint32_t)(scramble(d->counter) >> 32);
}

static inline uint32_t roll_below(dice *d, uint32_t limit)
{
    return (uint32_t)((uint64_t)roll_bits(d) * limit >> 32);
}

/* From 0 up to, but never, 1. */
static inline float roll_share(dice *d)
{
    return (float)(roll_bits(d) >> 8) * (1.0F / 16777216);
}

static inline float roll_in(dice *d, range r)
{
    return range_at(r, roll_share(d));
}

/* Bell-shaped with mean 0 and deviation 1, and never beyond 3. */
static inline float roll_bell(dice *d)
{
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += roll_share(d);
    return 2 * sum - 3;
}

static inline vec2 roll_direction(dice *d)
{
    return direction_of(2 * PI_F * roll_share(d));
}

static inline vec2 roll_point_near(dice *d, vec2 centre, range distance)
{
    vec2 way = roll_direction(d);
    return add_scaled(centre, way, roll_in(d, distance));
}

#endif
