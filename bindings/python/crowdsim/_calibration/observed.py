"""Observations of either kind, as one list of numbers that a run can give too."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._errors import ArgumentError
from .._sweeps.runs import Measure
from .._values import Floats
from .._world import TICK


@dataclass(frozen=True)
class Observed:
    table: pd.DataFrame  # a row for each number: series, along, at, observed
    scales: Floats  # what a difference in each is a share of
    measure: Measure  # gives them as "values"

    @property
    def values(self) -> Floats:
        return self.table["observed"].to_numpy(float)

    def misfit(self, simulated: Floats, target: Floats | None = None) -> float:
        """A root mean square, in which every series weighs the same however long it is."""
        errors = (simulated - (self.values if target is None else target)) / self.scales
        series = pd.factorize(self.table["series"])[0]
        return float(np.sqrt(np.mean(np.bincount(series, errors**2) / np.bincount(series))))


def check_clock(source: str, last: float, duration: float) -> None:
    """Clock times, or frames from the middle of a film, would otherwise be run for hours."""
    if last <= 0:
        raise ArgumentError(f"{source} ends at {last:g} s, and so before the scenario starts")
    if last > duration + TICK:
        raise ArgumentError(
            f"{source} goes on until {last:g} s, but the scenario lasts {duration:g} s; raise its "
            "duration, or give as `start` the time in the data at which the scenario starts"
        )
