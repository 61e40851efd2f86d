"""How sure a mean over seeds is."""

import math

import numpy as np
import pandas as pd
from scipy import stats

CONFIDENCE = 0.95


def interval(values: "pd.Series[float]") -> tuple[float, float, float]:
    """The mean and its bounds by Student's t, over the values that there are."""
    known = values.dropna()
    if len(known) < 2:
        return known.mean(), np.nan, np.nan
    margin = stats.t.ppf((1 + CONFIDENCE) / 2, len(known) - 1) * known.sem()
    return known.mean(), known.mean() - margin, known.mean() + margin


def seeds_needed(values: "pd.Series[float]", margin: float) -> int:
    """For the interval to reach no further than this from the mean, if the spread holds."""
    ratio = values.std() / margin
    count = max(math.ceil((stats.norm.ppf((1 + CONFIDENCE) / 2) * ratio) ** 2), 2)
    while stats.t.ppf((1 + CONFIDENCE) / 2, count - 1) * ratio > math.sqrt(count):
        count += 1
    return count
