#include "base/spread.h"

spread spread_read(error *e, const json *given, range allowed)
{
    if (!given || given->type != JSON_OBJECT) {
        range ends = json_range(e, given, allowed.low, allowed.high, (range){0});
        return (spread){ends.low, ends.high};
    }
    if (json_has_only(e, given, NAMES("normal", "lognormal")) && given->count != 1)
        json_error(e, given, "give either \"normal\" or \"lognormal\"");
    if (failed(e) || !json_numbers(e, given->first, "[mean, sd]", 2, 2, (double[2]){0}))
        return (spread){0};
    const json *mean = given->first->first;
    spread made = {.kind = json_get(given, "normal") ? SPREAD_NORMAL : SPREAD_LOGNORMAL};
    made.first = json_float(e, mean, allowed.low, allowed.high, 0);
    made.second = json_float(e, mean->next, 0, allowed.high - allowed.low, 0);
    if (made.kind == SPREAD_LOGNORMAL && made.first <= 0)
        json_error(e, mean, "a lognormal's mean is that of the value itself, and so above 0");
    return made;
}

/* Box and Muller (1958). */
static double roll_normal(dice *d)
{
    double length = sqrt(-2 * logarithm(1 - (double)roll_share(d)));
    return length * cosine(2 * PI * roll_share(d));
}

static double roll_lognormal(spread s, dice *d)
{
    double ratio = (double)s.second / s.first, variance = logarithm(1 + ratio * ratio);
    float power = (float)(sqrt(variance) * roll_normal(d) - variance / 2);
    return s.first * (power < 0 ? (double)decay(-power) : 1 / (double)decay(power));
}

float spread_roll(spread s, range allowed, dice *d)
{
    enum { TRIES = 64 };
    if (s.kind == SPREAD_UNIFORM)
        return min_f(roll_in(d, (range){s.first, s.second}), s.second);
    for (int i = 0;
         i < TRIES && isfinite(s.first + s.second) && (s.kind == SPREAD_NORMAL || s.first > 0);
         i++) {
        double value =
            s.kind == SPREAD_NORMAL ? s.first + s.second * roll_normal(d) : roll_lognormal(s, d);
        if (value >= allowed.low && value <= allowed.high)
            return (float)value;
    }
    return s.first;
}
