/* How many have passed a place, and when. */
#ifndef WORLD_PASSINGS_H
#define WORLD_PASSINGS_H

#include <stdint.h>

/* All zeros is nobody. */
typedef struct passings {
    uint64_t count;
    uint32_t first_tick, last_tick;
} passings;

static inline void passings_add(passings *t, uint64_t count, uint32_t tick)
{
    if (!count)
        return;
    t->first_tick = t->count ? t->first_tick : tick;
    t->last_tick = tick;
    t->count += count;
}

static inline passings passings_sum(passings a, passings b)
{
    if (!a.count || !b.count)
        return a.count ? a : b;
    return (passings){a.count + b.count, a.first_tick < b.first_tick ? a.first_tick : b.first_tick,
                      a.last_tick > b.last_tick ? a.last_tick : b.last_tick};
}

#endif
