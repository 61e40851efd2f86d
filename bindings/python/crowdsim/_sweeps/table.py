"""A sweep, from its points to its table."""

from __future__ import annotations

import json
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core import logger
from .._errors import ArgumentError
from .._extras import needs_extra
from .._files import PathLike, protect
from .._scenarios import Scenario, to_json
from .._values import whole
from .designs import Point, check_size, grid
from .journal import Journal, key_of
from .maps import Maps
from .runs import Measure, Plan, Result, summarise
from .workers import on_cluster, on_processes

if TYPE_CHECKING:
    import pandas as pd

MOST_WARNINGS_SHOWN = 20
OTHER_MAPS = "a map was edited during the sweep, or is not the same on the worker"


class FailedRunsWarning(UserWarning):
    pass


def sweep(
    scenario: Scenario,
    points: Mapping[str, Iterable[Any]] | Iterable[Mapping[str, Any]] | None = None,
    *,
    seeds: int | Iterable[int] = 10,
    overrides: Mapping[str, Any] | None = None,
    measure: Measure = summarise,
    journal: PathLike | None = None,
    workers: int | None = None,
    cluster: Any = None,
    progress: bool = True,
    outputs: Iterable[PathLike] = (),
) -> pd.DataFrame:
    """Runs a scenario at each point with each seed, and gives a table in that order.

    points: lists of values by scenario key, for a grid; or a list such as latin_hypercube gives.
    seeds: how many, counting from 1; or the seeds themselves.
    overrides: scenario keys that are the same in every run.
    measure: takes a world at time 0, runs it, and returns a dict for one row or a DataFrame.
    journal: a file that keeps each run as it finishes. Runs that it has are not done again.
    workers: how many local processes; by default, one for each core.
    cluster: the address of a Dask scheduler, or a distributed.Client, to use instead.
    outputs: files that you will write; the sweep is refused if it reads any of them.

    The columns are the keys, `seed`, what was measured, and `error`: why a run failed, or missing.
    """
    plan = Plan.of(scenario, _as_data(overrides or {}), measure)
    return table_of(
        plan,
        points,
        seeds=seeds,
        journal=journal,
        workers=workers,
        cluster=cluster,
        progress=progress,
        outputs=outputs,
    )


def table_of(
    plan: Plan,
    points: Any,
    *,
    seeds: int | Iterable[int],
    journal: PathLike | None = None,
    workers: int | None = None,
    cluster: Any = None,
    progress: bool = True,
    outputs: Iterable[PathLike] = (),
) -> pd.DataFrame:
    with needs_extra("analysis"):
        import pandas as pd
        from tqdm.auto import tqdm

    if workers is not None and (cluster is not None or whole(workers, "workers") < 1):
        raise ArgumentError("workers must be at least 1, and cannot be given with a cluster")
    runs = _runs(points, seeds, plan.overrides)
    maps = Maps(plan, runs)
    protect(maps.files, outputs)
    kept = None if journal is None else Journal(journal, plan, maps)
    distinct = {key_of(run): run for run in runs}
    results: dict[str, Result] = {
        key: result
        for key, run in distinct.items()
        if kept and (result := kept.result_of(run, maps.digest(run)))
    }
    to_do = [run for key, run in distinct.items() if key not in results]

    if to_do:
        where = on_processes if cluster is None else on_cluster
        total, done = len(distinct), len(distinct) - len(to_do)
        bar = tqdm(total=total, initial=done, unit="run", disable=not progress)
        with bar, closing(where(plan, to_do, workers if cluster is None else cluster)) as arrivals:
            for point, result in arrivals:
                is_sound = result.error or maps.digest(point) in {None, result.maps}
                results[key_of(point)] = result if is_sound else Result([{}], OTHER_MAPS)
                if kept:
                    kept.add(point, results[key_of(point)])
                bar.update()

    finished = [(run, results[key_of(run)]) for run in runs]
    said = Counter(text for _, result in finished for text in result.warnings)
    for text, count in said.most_common(MOST_WARNINGS_SHOWN):
        logger.warning("%s (in %d of %d runs)", text, count, len(runs))
    if len(said) > MOST_WARNINGS_SHOWN:
        logger.warning("and %d other warnings", len(said) - MOST_WARNINGS_SHOWN)
    if failures := [(run, result.error) for run, result in finished if result.error]:
        message = f"{len(failures)} of {len(runs)} runs failed; the first, {failures[0][0]}"
        warnings.warn(f"{message}: {failures[0][1]}", FailedRunsWarning, stacklevel=3)
    rows = [run | row | {"error": result.error} for run, result in finished for row in result.rows]
    table = pd.DataFrame(rows)
    table["error"] = table.pop("error")  # last, even if the first run failed
    return table


def _as_data(point: Mapping[str, Any]) -> Point:
    return {key: json.loads(to_json(value, key)) for key, value in point.items()}


def _runs(points: Any, seeds: int | Iterable[int], overrides: Point) -> list[Point]:
    listed = grid(points or {}) if points is None or isinstance(points, Mapping) else list(points)
    if not isinstance(seeds, Iterable):
        seeds = range(1, whole(seeds, "seeds") + 1)
    seeds = seeds if isinstance(seeds, range) else list(seeds)
    check_size(len(listed) * len(seeds))
    if any("seed" in point for point in [*listed, overrides]):
        raise ArgumentError("give the seeds as `seeds`, not as a key")
    numbers = [whole(seed, "a seed", np.uint64) for seed in seeds]
    return [point | {"seed": seed} for point in map(_as_data, listed) for seed in numbers]
