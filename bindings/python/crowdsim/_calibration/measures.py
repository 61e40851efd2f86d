"""What workers measure in a run. They start anew for each batch, so this imports only NumPy."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .._errors import ArgumentError
from .._sweeps.runs import Row, summarise
from .._values import Array, Floats
from .._world import World

Box = tuple[float, float, float, float]

SPEEDS = np.arange(1, 31) / 10
CELL = 2.0  # metres along the side of the squares in which density is taken
DENSITIES = np.arange(1, 25) / CELL**2
STRIPS = 20
MOST_TIMES_COMPARED = 100


@dataclass(frozen=True)
class Gauge:
    """One number that a world keeps."""

    name: str
    part: str

    @property
    def only_rises(self) -> bool:
        return self.part in {"exited", "left", "forward", "backward"}


class Moment:
    """A world's gauges as they stand. Each list is fetched once, however many are read."""

    def __init__(self, world: World) -> None:
        self._world = world

    @cached_property
    def _counters(self) -> dict[str, Any]:
        return self._world.counters

    @cached_property
    def _exits(self) -> dict[str, int]:
        return self._world.exits

    def read(self, gauge: Gauge) -> int:
        if gauge.part == "exited":
            return self._world.exited
        if gauge.part == "left":
            return self._exits[gauge.name]
        counter = self._counters[gauge.name]
        # Which way a line was drawn is seldom known to whoever counted at it.
        return int(abs(counter.net) if gauge.part == "passed" else getattr(counter, gauge.part))


def gauges_of(world: World) -> dict[str, Gauge]:
    """By the names that users give them."""
    gauges = {"exited": Gauge("", "exited")}
    for name in world.exits:
        gauges[name] = gauges[f"{name}.left"] = Gauge(name, "left")
    for name, counter in world.counters.items():
        gauges[name] = Gauge(name, "passed" if counter.is_line else "present")
        gauges |= {f"{name}.{part}": Gauge(name, part) for part in ("forward", "backward", "net")}
    return gauges


@dataclass(frozen=True)
class Totals:
    """Some of the default measure's columns, or gauges at the end of the run."""

    names: tuple[str, ...]

    def __call__(self, world: World) -> Row:
        row = summarise(world)
        end = Moment(world)
        row = {name: end.read(gauge) for name, gauge in gauges_of(world).items()} | row
        del row["state_hash"]
        for name in (name for name in self.names if name not in row):
            raise ArgumentError(f"nothing is measured as {name!r}; there are {', '.join(row)}")
        return {name: row[name] for name in self.names}


@dataclass(frozen=True)
class Readings:
    wanted: tuple[tuple[float, Gauge], ...]  # in order of time

    def __call__(self, world: World) -> Row:
        values, now = [], Moment(world)
        for time, gauge in self.wanted:
            if time > world.time:
                world.run(time)
                now = Moment(world)
            values.append(now.read(gauge))
        return {"values": values}


@dataclass(frozen=True)
class Camera:
    """Looks at a box at even times, and sums up what it sees, of real tracks and runs alike."""

    view: Box
    first: float
    step: float
    frames: int

    def __call__(self, world: World) -> Row:
        seen = []
        for frame in range(self.frames):
            world.run(self.first + frame * self.step)
            state = world.query("id", "position")
            ids = state["id"].astype(np.int64)
            seen.append((np.full(len(ids), frame), ids, *state["position"][:, :2].T))
        curves = self.curves(*map(np.concatenate, zip(*seen, strict=True)))
        return {"values": np.concatenate([values for _, _, values in curves.values()])}

    def curves(
        self, frame: Array, ids: Array, x: Floats, y: Floats
    ) -> dict[str, tuple[str, Any, Any]]:
        """By name: what each runs along, where it is taken, and its values."""
        x0, y0, x1, y1 = self.view
        rows = np.lexsort((frame, ids))
        rows = rows[((x >= x0) & (x <= x1) & (y >= y0) & (y <= y1))[rows]]
        frame, ids, x, y = frame[rows], ids[rows], x[rows], y[rows]
        is_step = (np.diff(ids) == 0) & (np.diff(frame) == 1)
        strides = np.hypot(np.diff(x), np.diff(y))[is_step]
        people = np.bincount(frame, minlength=self.frames)
        walked = np.bincount(frame[1:][is_step], strides, self.frames).cumsum()
        across, up = (int(side // CELL) + 1 for side in (x1 - x0, y1 - y0))
        cells = (frame * across + (x - x0) // CELL) * up + (y - y0) // CELL
        _, own, crowding = np.unique(cells, return_inverse=True, return_counts=True)
        shown = np.linspace(0, self.frames - 1, min(self.frames, MOST_TIMES_COMPARED)).astype(int)
        times = self.first + shown * self.step
        xs, ys = (np.linspace(*ends, STRIPS + 1)[1:-1] for ends in ((x0, x1), (y0, y1)))
        return {
            "people in view": ("time (s)", times, people[shown]),
            "metres walked": ("time (s)", times, walked[shown]),
            "share by speed": _shares("speed (m/s)", strides / self.step, SPEEDS),
            "share by density": _shares("density (1/m2)", crowding[own] / CELL**2, DENSITIES),
            "share by x": _shares("x (m)", x, xs),
            "share by y": _shares("y (m)", y, ys),
        }


def _shares(along: str, values: Array, limits: Array) -> tuple[str, Array, Array]:
    """Cumulative, since a histogram jumps as values move between its bins."""
    return along, limits, np.searchsorted(np.sort(values), limits, "right") / max(len(values), 1)
