"""Batches of runs, each done as a sweep, and the record of them all."""

import logging
import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._core import logger
from .._errors import CrowdError
from .._scenarios import Scenario
from .._sweeps import sweep
from .._sweeps.designs import Point
from .._sweeps.journal import key_of
from .._sweeps.table import FailedRunsWarning
from .._values import Floats
from .observed import Observed
from .spans import Space


@dataclass(frozen=True)
class Trial:
    stage: str
    point: Point
    shares: Floats
    misfit: float  # infinite if any of its runs failed
    error: str | None


@contextmanager
def saying_each_once() -> Iterator[None]:
    """Every batch would log the scenario's warnings again."""
    said = set()

    def is_new(record: logging.LogRecord) -> bool:
        gist = record.getMessage().rpartition(" (in ")[0] or record.getMessage()
        is_old = gist in said
        said.add(gist)
        return not is_old

    logger.addFilter(is_new)
    try:
        yield
    finally:
        logger.removeFilter(is_new)


@dataclass
class Trials:
    scenario: Scenario
    space: Space
    observed: Observed
    seeds: list[int]
    options: dict[str, Any]  # of the sweeps
    bar: Any

    def __post_init__(self) -> None:
        self.done: dict[str, Trial] = {}
        self.best: Trial | None = None
        self.best_curve = np.empty(0)

    def run(self, points: list[Point], seeds: Sequence[int]) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FailedRunsWarning)  # they are told of at the end
            measure = self.observed.measure
            table = sweep(
                self.scenario, points, seeds=seeds, measure=measure, progress=False, **self.options
            )
        self.bar.update(len(table))
        return table

    def misfits(self, batch: Iterable[Floats], stage: str) -> Floats:
        """Of the mean over the seeds. These are the same at each point, so luck favours none."""
        asked = [(self.space.point(shares), np.clip(shares, 0, 1)) for shares in batch]
        new = {key_of(point): (point, shares) for point, shares in asked}
        new = {key: pair for key, pair in new.items() if key not in self.done}
        outcomes = self._outcomes([point for point, _ in new.values()]) if new else []
        for (key, (point, shares)), outcome in zip(new.items(), outcomes, strict=True):
            if isinstance(outcome, str):
                self.done[key] = Trial(stage, point, shares, math.inf, outcome)
                continue
            trial = Trial(stage, point, shares, self.observed.misfit(outcome), None)
            self.done[key] = trial
            if self.best is None or trial.misfit < self.best.misfit:
                self.best, self.best_curve = trial, outcome
        return np.array([self.done[key_of(point)].misfit for point, _ in asked])

    def _outcomes(self, points: list[Point]) -> list[Floats | str]:
        try:
            table = self.run(points, self.seeds)
        except CrowdError as error:  # a sweep is refused if none of its points loads
            if not self.done:
                raise
            return [f"{type(error).__name__}: {error}"] * len(points)
        outcomes: list[Floats | str] = []
        for first in range(0, len(table), len(self.seeds)):
            own = table.iloc[first : first + len(self.seeds)]
            errors = own["error"].dropna().tolist()
            outcomes.append(errors[0] if errors else np.mean(own["values"].tolist(), axis=0))
        return outcomes
