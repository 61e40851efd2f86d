"""How far each setting can move before the fit is worse than chance explains."""

from typing import Any

import numpy as np

from .._values import Floats
from .spans import Span
from .trials import Trials

ROUNDS = 4
STRETCHES = (1.2, 1.6, 2.5)
DRAWS = 6  # for each setting, in each round
NEAR = 0.02  # of a span, from its end
MOST_OF = 0.8  # a span


def explore(trials: Trials, limit: float, random: np.random.Generator) -> None:
    """The search crowds round the best point, so its trials alone would give too narrow a range."""
    assert trials.best
    best, size = trials.best.shares, len(trials.space.spans)
    steps = [sign * step for sign in (-1, 1) for step in (0.03, 0.1, 0.3, 1)]
    trials.misfits([best + step * axis for axis in np.eye(size) for step in steps], "range")
    for _ in range(ROUNDS):
        good = np.array([each.shares for each in trials.done.values() if each.misfit <= limit])
        # Going past the farthest follows a ridge, along which settings make up for each other.
        farthest = good[np.r_[good.argmin(axis=0), good.argmax(axis=0)]]
        batch = [best + stretch * (point - best) for point in farthest for stretch in STRETCHES]
        for point in np.repeat(farthest, DRAWS // 2, axis=0):
            one, other = random.choice(good, 2)
            batch.append(point + (one - other) / 2)
        trials.misfits(batch, "range")


def describe(span: Span, best: float, good: Floats) -> dict[str, Any]:
    low, high, width = good.min(), good.max(), span.high - span.low
    is_least, is_most = (abs(best - end) <= NEAR * width for end in (span.low, span.high))
    if high - low >= MOST_OF * width:
        verdict = "not constrained"
    elif is_least or is_most:
        verdict = f"at its {'lower' if is_least else 'upper'} bound"
    elif low <= span.low + NEAR * width:
        verdict = "may be lower"
    elif high >= span.high - NEAR * width:
        verdict = "may be higher"
    else:
        verdict = "constrained"
    ends = {"low": low, "high": high, "searched_from": span.low, "searched_to": span.high}
    return {"setting": span.key, "best": best, **ends, "verdict": verdict}
