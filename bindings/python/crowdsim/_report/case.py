"""A scenario, and its runs."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from .._core import hearing
from .._errors import ArgumentError, CrowdError
from .._scenarios import Scenario
from .._sweeps import sweep
from .._world import World, scenario_as_data
from .assumptions import assumptions_of, lower_keys
from .cells import HOW, LEVELS, PLACE
from .observe import observe, unpack, untenable_zones
from .storeys import Storeys

QUEUE_GAP = 2.3  # m between two squares of one queue
# To count as part of a queue, a square needs so many person-seconds in a run, and this share of
# the worst square's.
LEAST_QUEUEING, LEAST_SHARE = 2, 0.03


class Case:
    def __init__(self, label: str, scenario: Scenario, overrides: dict[str, Any]) -> None:
        """A mistake in it is raised here, before any run."""
        self.label, self._scenario, self._overrides = label, scenario, overrides
        self.changes = ""  # from the first case
        with hearing(), World.load(scenario, overrides=overrides) as world:
            document = lower_keys(scenario_as_data(scenario, overrides))
            if not any(document.get(key) for key in ("crowds", "cast")):
                raise ArgumentError('the scenario has nobody in it; add to its "crowds"')
            self.title = world.title or next((f.name for f in world.files), "Untitled scenario")
            self.duration = world.duration
            self.files, self.warnings = world.files, world.warnings
            self.ground = Storeys(world)
            self.assumed = assumptions_of(world, document, overrides)
            zones = untenable_zones(world)
            self.zone_shapes = [world.area_shape(zone.area or 0) for zone in zones]
            self.zone_heights = [world.area_height(zone.area or 0) for zone in zones]
        self.zone_starts = [zone.start_after for zone in zones]
        self.zone_durations = [zone.duration for zone in zones]
        listed = map(lower_keys, document.get("zones") or [])
        areas = [lower_keys(z["area"]) for z in listed if z["kind"].lower() == "untenable"]
        self.zone_names = [str(area.get("name") or f"zone {n}") for n, area in enumerate(areas, 1)]

    def run(self, seeds: int | Iterable[int], options: dict[str, Any]) -> None:
        runs = sweep(
            self._scenario, seeds=seeds, overrides=self._overrides, measure=observe, **options
        )
        for seed, error in runs.set_index("seed").pop("error").dropna().items():
            raise CrowdError(f"the run with seed {seed} failed: {error}")
        self._details = runs.pop("details").tolist()
        self.runs = runs.drop(columns="error").apply(pd.to_numeric)
        by_exit = self.exits.pivot(index="seed", columns="name", values="forward").fillna(0)
        self.runs = self.runs.join(by_exit.add_prefix("left_by_"), on="seed")
        first = [*runs.columns[: list(runs).index("time")], *by_exit.add_prefix("left_by_")]
        self.runs = self.runs[list(dict.fromkeys([*first, *self.runs]))]

    def _rows(self, key: str, columns: list[str]) -> pd.DataFrame:
        pairs = zip(self.runs["seed"], self._details, strict=True)
        rows = [{"seed": seed} | row for seed, details in pairs for row in details[key]]
        return pd.DataFrame(rows, columns=["seed", *columns])

    def _counts(self, key: str) -> pd.DataFrame:
        numbers = ["forward", "backward", "most", "first_time", "last_time"]
        table = self._rows(key, ["name", "area", "start", "end", "z", *numbers])
        table = table.astype(dict.fromkeys(numbers, float))
        seconds = (table["last_time"] - table["first_time"]).where(lambda span: span > 0)
        passed = table["forward"] + table["backward"]
        return table.assign(flow=(passed - 1) / seconds)

    @cached_property
    def exits(self) -> pd.DataFrame:
        return self._counts("exits")

    @cached_property
    def counters(self) -> pd.DataFrame:
        return self._counts("counters")

    @property
    def caught(self) -> pd.DataFrame:
        table = self._rows("caught", ["zone", "id", "crowd", "x", "y", "z"])
        return table.assign(zone=[self.zone_names[number - 1] for number in table["zone"]])

    def at_the_end(self, key: str) -> list[tuple[str, float]]:
        """Each sort of people who were still there, with how many in a run."""
        total = sum((Counter(each[key]) for each in self._details), Counter[str]())
        return [(why, count / len(self._details)) for why, count in total.most_common()]

    def series(self, column: str) -> pd.DataFrame:
        """By time, with a column for each run. One that ended early stays as it was."""
        each = [details["series"] for details in self._details]
        runs = [pd.Series(run.get(column, 0), run["time"], float) for run in each]
        return pd.concat(runs, axis=1).sort_index().ffill()

    @cached_property
    def cells(self) -> pd.DataFrame:
        """The mean over the runs, in which a square where nobody came counts as 0."""
        each = pd.concat(unpack(details["cells"]) for details in self._details)
        means = [name for name in HOW if not name.startswith("queue_")]
        table = each.groupby(PLACE, as_index=False).agg(HOW | dict.fromkeys(means, "sum"))
        table[means] /= len(self._details)
        seconds = table[LEVELS].to_numpy().cumsum(axis=1)
        return table.assign(level=(seconds < 0.75 * seconds[:, -1:]).sum(axis=1))

    @cached_property
    def queues(self) -> pd.DataFrame:
        """Patches of squares on which people queued, the worst first."""
        least = max(LEAST_QUEUEING, LEAST_SHARE * self.cells["queueing"].max())
        cells = self.cells[self.cells["queueing"] >= least]
        tree = KDTree(np.c_[cells[["x", "y"]], cells["storey"] * 2 * QUEUE_GAP])
        links = tree.sparse_distance_matrix(tree, QUEUE_GAP)
        patches = cells.groupby(connected_components(links)[1] if len(cells) else [])
        how = {"queueing": "sum", "queue_starts": "min", "queue_ends": "max", "density": "max"}
        worst = cells.loc[patches["queueing"].idxmax(), PLACE].reset_index(drop=True)
        found = worst.join(patches.agg(how).assign(size=patches.size()).reset_index(drop=True))
        return found.sort_values("queueing", ascending=False)
