"""Choosing the points of a sweep. A point gives a value to each of some scenario keys."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from .._errors import ArgumentError
from .._extras import needs_extra

Point = dict[str, Any]

MOST_RUNS = 1_000_000


def check_size(runs: int) -> None:
    if not 1 <= runs <= MOST_RUNS:
        raise ArgumentError(f"a sweep has from 1 to {MOST_RUNS:,} runs, not {runs:,}")


def _choices(key: str, values: Any) -> Sequence[Any]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise ArgumentError(f"{key} needs a list of values, not {values!r}")
    choices = values if isinstance(values, range) else list(values)
    if not choices:
        raise ArgumentError(f"{key} has no values")
    return choices


def grid(values: Mapping[str, Iterable[Any]]) -> list[Point]:
    """Every combination of the keys' values; the last key changes fastest."""
    lists = [_choices(key, each) for key, each in values.items()]
    check_size(math.prod(map(len, lists)))
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*lists)]


def latin_hypercube(
    spans: Mapping[str, tuple[float, float] | Iterable[Any]], samples: int, *, seed: int = 1
) -> list[Point]:
    """Points that cover each key evenly: one in each of `samples` equal parts of its span.

    A tuple (low, high) spans the real numbers between; a list or range spans its own items.
    """
    with needs_extra("analysis"):
        from scipy.stats import qmc

    check_size(samples)
    if not spans:
        raise ArgumentError("a Latin hypercube needs at least one key")
    shares = qmc.LatinHypercube(len(spans), seed=seed).random(samples).T.tolist()
    columns = [_along(*item, own) for item, own in zip(spans.items(), shares, strict=True)]
    return [dict(zip(spans, row, strict=True)) for row in zip(*columns, strict=True)]


def _along(key: str, span: Any, shares: list[float]) -> list[Any]:
    if not isinstance(span, tuple):
        choices = _choices(key, span)
        return [choices[min(int(share * len(choices)), len(choices) - 1)] for share in shares]
    try:
        low, high = map(float, span)
    except (TypeError, ValueError):
        raise ArgumentError(f"{key} must be (low, high), or a list of choices") from None
    if not -math.inf < low < high < math.inf:
        raise ArgumentError(f"{key} must run from low to high, not from {low} to {high}")
    return [low + share * (high - low) for share in shares]
