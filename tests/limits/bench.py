"""How CPU time grows with input, and how soon too much is refused. --short judges no times."""

import sys

from .excessive import DEMANDING, LIMITS
from .growing import GROWING, POWERS
from .inputs import Input
from .running import outcome_of

SLACK = 2  # sorting and caches make ten times the input take more than ten times as long
SLOWEST_REFUSAL = 1.0  # s
ROUNDS = 3


def seconds_to_take(given: Input, rounds: int) -> float:
    outcome = outcome_of(given, rounds)
    if outcome.code:
        sys.exit(f"crowdsim {given.arguments[0]} ended with {outcome.code}: {outcome.said}")
    return outcome.seconds


def growth() -> list[str]:
    misses = []
    print(f"{'input':28}{'size':>10}{'s':>8}{'for ten times as much':>24}")
    for name, (size, make) in GROWING.items():
        usual, tenfold = (seconds_to_take(make(n), ROUNDS) for n in (size, 10 * size))
        power = POWERS.get(name, 1)
        remark = f"  (stated: to the power of {power})" if power > 1 else ""
        print(f"{name:28}{size:10,}{usual:8.3f}{tenfold / usual:18.1f} times{remark}", flush=True)
        if tenfold > SLACK * usual * 10**power:
            misses.append(name)
    return misses


def refusals() -> list[str]:
    seconds = {
        f"{name}, {size:.3g}": outcome_of(limit.make(size), ROUNDS).seconds
        for name, limit in LIMITS.items()
        for size in (limit.most + 1, limit.far)
    }
    seconds |= {name: outcome_of(make(), ROUNDS).seconds for name, (make, _) in DEMANDING.items()}
    print(f"\nThe slowest of {len(seconds)} refusals:")
    for name in sorted(seconds, key=seconds.__getitem__)[-5:]:
        print(f"{name:38}{seconds[name]:8.3f}")
    return [name for name in seconds if seconds[name] > SLOWEST_REFUSAL]


def main() -> int:
    if "--short" in sys.argv:
        for size, make in GROWING.values():
            seconds_to_take(make(size), 1)
        print(f"All {len(GROWING)} kinds of large input were taken")
        return 0
    misses = growth() + refusals()
    for name in misses:
        print(f"MISSED: {name}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
