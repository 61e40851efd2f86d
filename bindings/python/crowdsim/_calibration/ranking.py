"""Ranking settings by their effect on a result, beside the effect of a mere change of seed."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import hearing
from .._errors import ArgumentError, CrowdError
from .._extras import needs_extra
from .._files import PathLike
from .._scenarios import Scenario
from .._sweeps import sweep
from .._sweeps.designs import check_size
from .._sweeps.runs import Measure
from .._sweeps.table import FailedRunsWarning
from .._values import Floats, whole
from .._world import TICK
from .fitting import seed_list
from .measures import Totals
from .spans import Space, Spans

if TYPE_CHECKING:
    import pandas as pd

SAMPLES = {"morris": 10, "sobol": 64}


@dataclass(frozen=True, eq=False)
class Sensitivity:
    method: str
    # For each measure, largest first: setting, effect, its 95% margin, noise, whether it matters;
    # and Morris's mean and spread of the signed effects, or Sobol's first_order index.
    ranking: pd.DataFrame
    runs: pd.DataFrame = field(repr=False)  # the sweep's table


def sensitivity(
    scenario: Scenario,
    spans: Spans,
    measure: str | Iterable[str] | Measure,
    *,
    method: str = "morris",
    samples: int | None = None,
    seeds: int | Iterable[int] = 4,
    design_seed: int = 1,
    overrides: Mapping[str, Any] | None = None,
    journal: PathLike | None = None,
    workers: int | None = None,
    cluster: Any = None,
    progress: bool = True,
    outputs: Iterable[PathLike] = (),
) -> Sensitivity:
    """Ranks scenario keys by how much they change a result.

    spans: (low, high) by key, or a range of whole numbers.
    measure: names of the default measure's columns, of counters or of exits; or a function that
        runs a world and returns a dict of numbers.
    method: "morris", whose effect is mu*, the change in the result over a setting's whole span;
        or "sobol", whose effect is the total index, a share of the result's variance.
    samples: Morris's trajectories (10), or Sobol's base sample (64), a power of two.
    seeds: how many, or which; at least two.

    The rest are as in `sweep`.
    """
    if method not in SAMPLES:
        raise ArgumentError(f"method must be morris or sobol, not {method!r}")
    size = SAMPLES[method] if samples is None else whole(samples, "samples")
    if size < 4 or (method == "sobol" and size.bit_count() != 1):
        raise ArgumentError(f"samples must be at least 4, and for sobol a power of two, not {size}")
    if len(chosen := seed_list(seeds)) < 2:
        raise ArgumentError("it takes at least 2 seeds to tell an effect from noise")
    design_seed = whole(design_seed, "design_seed")
    space = Space(scenario, spans, overrides or {})
    check_size(size * (len(spans) + (1 if method == "morris" else 2)) * len(chosen))
    if not callable(measure):
        measure = Totals((measure,) if isinstance(measure, str) else tuple(measure))
        with hearing(), space.example(duration=TICK) as world:
            measure(world)  # so that a misspelt name is refused before any run
    with needs_extra("analysis"):
        import pandas as pd

        from .effects import Design

    design = Design(method, space.keys, size, design_seed)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FailedRunsWarning)
        runs = sweep(
            scenario,
            [space.point(shares) for shares in design.shares],
            seeds=chosen,
            overrides=overrides,
            measure=measure,
            journal=journal,
            workers=workers,
            cluster=cluster,
            progress=progress,
            outputs=outputs,
        )
    # Both methods compare set pairs of points, so none can be left out.
    if len(failed := runs[runs["error"].notna()]):
        raise CrowdError(
            f"{len(failed)} of {len(runs)} runs failed, and a ranking needs them all; "
            f"the first, {_place(failed, space)}: {failed['error'].iloc[0]}"
        )
    names = [name for name in runs.columns if name not in {*space.keys, "seed", "error"}]
    if not names or len(runs) != len(design.shares) * len(chosen):
        raise ArgumentError("the measure must give one row of numbers for each run")
    tables = [
        design.rank(name, _results(runs, name, space).reshape(-1, len(chosen))) for name in names
    ]
    return Sensitivity(method, pd.concat(tables, ignore_index=True), runs)


def _place(runs: pd.DataFrame, space: Space) -> str:
    return ", ".join(f"{key}={runs[key].iloc[0]:g}" for key in [*space.keys, "seed"])


def _results(runs: pd.DataFrame, name: str, space: Space) -> Floats:
    import pandas as pd

    values: Floats = pd.to_numeric(runs[name], errors="coerce").to_numpy(float)
    if len(lacking := runs[~np.isfinite(values)]):
        advice = "; not everyone left, so raise the duration" if name == "clear_time" else ""
        raise ArgumentError(
            f"{name} is not a number in {len(lacking)} of {len(runs)} runs, "
            f"as at {_place(lacking, space)}{advice}"
        )
    return values
