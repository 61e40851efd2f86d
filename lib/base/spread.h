/* A number that differs from one draw to the next. */
#ifndef BASE_SPREAD_H
#define BASE_SPREAD_H

#include "base/json.h"
#include "base/random.h"

/* These numbers are in snapshots. */
enum { SPREAD_UNIFORM, SPREAD_NORMAL, SPREAD_LOGNORMAL };

typedef struct spread {
    float first, second; /* the ends if uniform; otherwise the value's mean and deviation */
    uint32_t kind;
} spread;

/* A number, [low, high], {"normal": [mean, sd]} or {"lognormal": [mean, sd]}. */
spread spread_read(error *e, const json *given, range allowed);

/* A draw that is not allowed is made again, so nothing heaps up at a limit. */
float spread_roll(spread s, range allowed, dice *d);

#endif
