"""Finding the settings at which a scenario best gives what was observed."""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count, islice
from typing import TYPE_CHECKING, Any

import numpy as np

from .._errors import ArgumentError, CrowdError
from .._extras import needs_extra
from .._files import PathLike, protect
from .._scenarios import Scenario
from .._sweeps.designs import check_size
from .._sweeps.table import FailedRunsWarning
from .._values import Floats, real, whole
from .measures import Box, gauges_of
from .spans import Space, Spans

if TYPE_CHECKING:
    import pandas as pd

    from .trials import Trials

CHECK_SEEDS = 20  # so that one more run is the farthest of all about one time in twenty
LEAST_NOISE = 0.01  # even a scenario with no chance in it is not observed exactly
POPULATION = 8  # for each setting
LEAST_POPULATION = 12
SETTLED = 0.05  # the spread of the population's misfits, over their mean

MISSES = (
    "The best values miss the data by more than chance explains, so do not trust the ranges. Check "
    "the clock, the coordinates and the spans, or fit other settings too."
)
ADVICE = {
    "not constrained": "is not constrained by the data: most of its span fits as well.",
    "at its lower bound": "is at its lower bound: widen its span.",
    "at its upper bound": "is at its upper bound: widen its span.",
    "may be lower": "fits as well at its lower bound, and so perhaps below it.",
    "may be higher": "fits as well at its upper bound, and so perhaps above it.",
}


@dataclass(frozen=True, eq=False)
class Calibration:
    """A misfit is a root mean square difference, as a share of the largest observed value."""

    best: dict[str, float]  # as overrides take them
    misfit: float
    check_misfit: float  # at the best values, on seeds that were not used for fitting
    noise: float  # the largest misfit of one of those runs to their mean
    notes: list[str]  # what should lower your trust in the result
    # setting, best, the low and high that fit as well, searched_from, searched_to, verdict
    settings: pd.DataFrame = field(repr=False)
    # series, along, at, observed; and simulated, least and most over the fresh seeds
    comparison: pd.DataFrame = field(repr=False)
    # stage, the settings, misfit and error of each point that was tried
    evaluations: pd.DataFrame = field(repr=False)


def seed_list(seeds: int | Iterable[int]) -> list[int]:
    if not isinstance(seeds, Iterable):
        seeds = range(1, whole(seeds, "seeds") + 1)
    listed = seeds if isinstance(seeds, range) else list(seeds)
    check_size(len(listed))
    return list(dict.fromkeys(whole(seed, "a seed", np.uint64) for seed in listed))


def calibrate(
    scenario: Scenario,
    spans: Spans,
    *,
    counts: PathLike | pd.DataFrame | None = None,
    tracks: Any = None,
    start: float = 0,
    view: Box | None = None,
    seeds: int | Iterable[int] = 4,
    generations: int = 20,
    design_seed: int = 1,
    overrides: Mapping[str, Any] | None = None,
    journal: PathLike | None = None,
    workers: int | None = None,
    cluster: Any = None,
    progress: bool = True,
    outputs: Iterable[PathLike] = (),
) -> Calibration:
    """Fits scenario keys to counts or to tracks, by differential evolution.

    spans: (low, high) by key, or a range of whole numbers.
    counts: a CSV or DataFrame with a time column, and running totals by counter or exit.
    tracks: a CSV or DataFrame with time, id, x and y; PedPy's text or data; or Trajectories.
    start: the time in the data at which the scenario starts.
    view: the box (x0, y0, x1, y1) that the tracks cover; by default, found from them.
    seeds: how many, or which; every point is run with each.
    generations: the most that the search takes.
    design_seed: of the search's own random choices.

    The rest are as in `sweep`.
    """
    with needs_extra("analysis"):
        from tqdm.auto import tqdm

        from .counts import read_counts
        from .tracks import observe_tracks
        from .trials import Trials, saying_each_once

    if (counts is None) == (tracks is None):
        raise ArgumentError("give either counts or tracks")
    if view is not None and tracks is None:
        raise ArgumentError("a view is for tracks, not for counts")
    if not math.isfinite(start := real(start, "start")):
        raise ArgumentError(f"start must be a time in seconds, not {start}")
    if whole(generations, "generations") < 1:
        raise ArgumentError("generations must be at least 1")
    random = np.random.default_rng(whole(design_seed, "design_seed"))
    outputs, chosen = list(outputs), seed_list(seeds)
    files = [each for each in (counts, tracks) if isinstance(each, str | os.PathLike)]
    protect(files, [*outputs, *filter(None, [journal])])
    space = Space(scenario, spans, overrides or {})
    with space.example() as world:
        if counts is None:
            observed = observe_tracks(tracks, view, start, world.duration)
        else:
            observed = read_counts(counts, gauges_of(world), start, world.duration)

    options = {"overrides": overrides, "journal": journal, "outputs": outputs}
    with saying_each_once(), tqdm(unit="run", disable=not progress) as bar:
        where = {"workers": workers, "cluster": cluster}
        trials = Trials(scenario, space, observed, chosen, options | where, bar)
        has_settled = _search(trials, int(generations), random)
        return _judge(trials, has_settled, random)


def _search(trials: Trials, generations: int, random: np.random.Generator) -> bool:
    from scipy.optimize import differential_evolution
    from scipy.stats import qmc

    size = len(trials.space.spans)
    first = qmc.LatinHypercube(size, seed=random).random(max(POPULATION * size, LEAST_POPULATION))
    # Run here, since SciPy would hide the cause of an error behind one of its own.
    trials.misfits(first, "search")
    if trials.best is None:
        failed = next(iter(trials.done.values()))
        raise CrowdError(f"runs failed at every point; the first, {failed.point}: {failed.error}")
    found = differential_evolution(
        lambda shares: trials.misfits(shares.T, "search"),
        [(0, 1)] * size,
        init=first,
        maxiter=generations,
        tol=SETTLED,
        atol=LEAST_NOISE / 10,
        seed=random,
        polish=False,  # a gradient means nothing where a small step changes who goes first
        vectorized=True,
        updating="deferred",
    )
    return bool(found.success)


def _check(trials: Trials) -> tuple[Floats, list[str]]:
    """The curves of the best point on fresh seeds, and the errors of those that failed."""
    assert trials.best
    used = set(trials.seeds)
    fresh = list(islice((seed for seed in count(1) if seed not in used), CHECK_SEEDS))
    runs = trials.run([trials.best.point], fresh)
    errors = runs["error"].dropna().tolist()
    if len(errors) > CHECK_SEEDS / 2:
        raise CrowdError(
            f"the best point, {trials.best.point}, fails on most other seeds: {errors[0]}"
        )
    return np.array(runs.loc[runs["error"].isna(), "values"].tolist(), float), errors


def _judge(trials: Trials, has_settled: bool, random: np.random.Generator) -> Calibration:
    import pandas as pd

    from .ranges import describe, explore

    def limit_from(curves: Floats) -> float:
        # What was observed is one run too, so even the true settings miss it by about this much.
        assert trials.best
        chance = max(observed.misfit(curve, trials.best_curve) for curve in curves)
        return math.hypot(trials.best.misfit, max(chance, LEAST_NOISE))

    observed, searched = trials.observed, trials.best
    curves, errors = _check(trials)
    limit = limit_from(curves)
    explore(trials, limit, random)
    if (best := trials.best) is not searched:
        curves, errors = _check(trials)
        limit = limit_from(curves)
    assert best

    tried = list(trials.done.values())
    good = pd.DataFrame([each.point for each in tried if each.misfit <= limit])
    settings = pd.DataFrame(
        describe(span, best.point[span.key], good[span.key].to_numpy())
        for span in trials.space.spans
    )
    mean = curves.mean(axis=0)
    check_misfit, noise = observed.misfit(mean), max(observed.misfit(c, mean) for c in curves)
    notes = [
        f"{row['setting']} {ADVICE[row['verdict']]}"
        for row in settings.to_dict("records")
        if row["verdict"] in ADVICE
    ]
    if check_misfit > max(noise, LEAST_NOISE):
        notes.insert(0, MISSES)
    if not has_settled:
        notes.append("The search had not settled at its last generation; more may fit better.")
    if failed := [each for each in tried if each.error]:
        notes.append(
            f"Runs failed at {len(failed)} of {len(tried)} points, which are left out; "
            f"the first, {failed[0].point}: {failed[0].error}"
        )
        warnings.warn(notes[-1], FailedRunsWarning, stacklevel=3)
    if errors:
        notes.append(f"The best values failed on {len(errors)} fresh seeds: {errors[0]}")
        warnings.warn(notes[-1], FailedRunsWarning, stacklevel=3)
    spread = {"simulated": mean, "least": curves.min(axis=0), "most": curves.max(axis=0)}
    evaluations = pd.DataFrame(
        {"stage": each.stage, **each.point}
        | {"misfit": math.nan if each.error else each.misfit, "error": each.error}
        for each in tried
    )
    comparison = observed.table.assign(**spread)
    return Calibration(
        best.point, best.misfit, check_misfit, noise, notes, settings, comparison, evaluations
    )
