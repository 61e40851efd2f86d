"""The settings to vary, each between two numbers."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._core import hearing
from .._errors import ArgumentError, CrowdError
from .._scenarios import Scenario
from .._sweeps.designs import Point
from .._sweeps.runs import Plan, summarise
from .._world import World

Spans = Mapping[str, tuple[float, float] | range]

MOST_SETTINGS = 50


@dataclass(frozen=True)
class Span:
    key: str
    low: float
    high: float
    is_whole: bool

    def at(self, share: float) -> float:
        """Each whole number gets an equal part of the shares from 0 to 1."""
        if self.is_whole:
            return int(min(self.low + share * (self.high - self.low + 1) // 1, self.high))
        return float(min(self.low + share * (self.high - self.low), self.high))


def _span(key: str, given: Any) -> Span:
    if isinstance(given, range):
        if given.step != 1:
            raise ArgumentError(f"the range of {key} must go up in steps of 1")
        low, high = float(given.start), float(given.stop - 1)
    else:
        try:
            low, high = map(float, () if isinstance(given, str) else given)
        except (TypeError, ValueError):
            raise ArgumentError(f"{key} must be (low, high) or a range, not {given!r}") from None
    if not (low < high and math.isfinite(high - low)):
        raise ArgumentError(f"{key} must run from low to high, not from {low:g} to {high:g}")
    return Span(key, low, high, isinstance(given, range))


class Space:
    """Optimisers and designs work in a unit cube; this turns their points into settings."""

    def __init__(self, scenario: Scenario, spans: Spans, overrides: Mapping[str, Any]) -> None:
        if not 1 <= len(spans) <= MOST_SETTINGS:
            raise ArgumentError(f"give from 1 to {MOST_SETTINGS} settings, not {len(spans)}")
        if "seed" in spans or "seed" in overrides:
            raise ArgumentError("give the seeds as `seeds`, not as a key")
        for key in spans.keys() & overrides.keys():
            raise ArgumentError(f"{key} is both varied and set; leave one out")
        self._plan = Plan.of(scenario, dict(overrides), summarise)
        self.spans = [_span(*item) for item in spans.items()]
        self.spans = [self._as_the_scenario_takes_it(span) for span in self.spans]
        self.keys = list(spans)

    def _as_the_scenario_takes_it(self, span: Span) -> Span:
        """So that a count may be given as (50, 200), like any other setting."""
        if span.is_whole:
            return span
        try:
            with hearing():
                self._plan.load({span.key: math.floor(span.at(0.5)) + 0.5}).close()
        except CrowdError as error:  # any other fault shows when the runs start
            if "whole number" in str(error) and f"{span.key}=" in str(error):
                return _span(span.key, range(math.ceil(span.low), math.floor(span.high) + 1))
        return span

    def point(self, shares: Any) -> Point:
        pairs = zip(self.spans, np.clip(shares, 0, 1), strict=True)
        return {span.key: span.at(share) for span, share in pairs}

    def example(self, **changes: Any) -> World:
        """A world from somewhere in the space, to look up its names before any run."""
        with hearing():  # the runs will give the warnings
            for share in (0.5, 0, 1):
                with suppress(CrowdError):
                    return self._plan.load(self.point([share] * len(self.spans)) | changes)
            return self._plan.load(self.point([0.5] * len(self.spans)) | changes)
