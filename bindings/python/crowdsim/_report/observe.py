"""One run, watched second by second. This is the measure that the workers are given."""

import base64
import math
from collections import Counter
from dataclasses import dataclass, field
from io import BytesIO

import numpy as np
import pandas as pd

from .._civilians import Zone
from .._enums import Health, Role, Travel, ZoneKind
from .._sweeps.runs import Row, summarise
from .._world import TICK, World
from .cells import FIELDS, Cells
from .storeys import Storeys

SHARES = (50, 90, 95, 99)  # per cent who have left
MOST_SAMPLES = 3600  # a longer run is looked at less often than each second
PEOPLE = [role for role in Role if role not in (Role.CAR, Role.EXTERNAL, Role.ANIMAL)]


def pack(table: pd.DataFrame) -> str:
    """A row of a sweep is JSON, in which a table of numbers would be ten times the size."""
    np.savez_compressed(file := BytesIO(), table=table.to_records(index=False))
    return base64.b64encode(file.getvalue()).decode()


def unpack(text: str) -> pd.DataFrame:
    return pd.DataFrame(np.load(BytesIO(base64.b64decode(text)))["table"])


def untenable_zones(world: World) -> list[Zone]:
    return [zone for zone in world.zones if zone.kind == ZoneKind.UNTENABLE]


@dataclass
class Watch:
    """On an untenable zone."""

    zone: Zone
    counter: str
    area: int
    caught: list[Row] = field(default_factory=list)
    has_begun: bool = False
    last_inside: float | None = None
    still_inside: int = 0

    def look(self, world: World) -> None:
        start, duration = self.zone.start_after, self.zone.duration or math.inf
        if world.time < start + duration + TICK / 2:
            count = world.counters[self.counter]
            self.last_inside, self.still_inside = count.last_time, count.present
        if self.has_begun or world.time < start - TICK / 2:
            return
        self.has_begun = True
        inside = world.query("id", "crowd", "position", area=self.area, role=PEOPLE)
        names = world.names("crowd")
        self.caught = [
            {"id": int(who), "crowd": names[crowd], **dict(zip("xyz", at.round(2), strict=True))}
            for who, crowd, at in zip(*inside.values(), strict=True)
        ]

    def margin(self) -> float | None:
        """From the last person's leaving it to its start. None if nobody came, or not all left."""
        if self.last_inside is None or self.still_inside:
            return None
        return round(self.zone.start_after - self.last_inside, 2)


def _watches(world: World) -> list[Watch]:
    watches = []
    for zone in untenable_zones(world):
        area = zone.area or 0
        if not world.floors and not len(world.triangles):  # then it holds at any height
            area = world.add_area(world.area_shape(area))
        watches.append(Watch(zone, f"\tzone {zone.id}", area))
        world.add_counter(watches[-1].counter, area=area)
    return watches


def _times(world: World, watches: list[Watch]) -> list[float]:
    every = max(math.ceil(world.duration / MOST_SAMPLES), 1)
    zones = [watch.zone for watch in watches]
    moments = [*(z.start_after for z in zones), *(z.start_after + z.duration for z in zones)]
    wanted = [*np.arange(0, world.duration, every), *moments, world.duration]
    return sorted({round(t / TICK) * TICK for t in wanted if t <= world.duration})


def _left_behind(world: World) -> dict[str, int]:
    """Who of those who have an exit are still there, and why."""
    state = world.query("exit", "health", "speed", "travel", "crowd", "mobility", role=PEOPLE)
    reasons = {
        "dead": state["health"] == Health.DEAD,
        "unable to move": (state["health"] == Health.IMMOBILE) | (state["speed"] == 0),
        "with no route": state["travel"] == Travel.UNREACHABLE,
        "held up": np.isin(state["travel"], [Travel.BLOCKED, Travel.WAITING]),
        "on the move": state["travel"] == Travel.MOVING,
    }
    why = np.select(list(reasons.values()), list(reasons), "staying where they are")
    crowds, mobilities = world.names("crowd"), world.names("mobility")
    people = zip(state["exit"], state["crowd"], state["mobility"], why, strict=True)
    counts = Counter(
        f"of “{crowds[crowd]}”{f' ({mobilities[mobility]})' if mobility else ''} {reason}"
        for exit, crowd, mobility, reason in people
        if exit
    )
    counts["yet to come in"] = world.clearance.to_come
    return dict(+counts)


def _without_exit(world: World) -> dict[str, int]:
    """By crowd. They are in no time to clear."""
    state, crowds = world.query("exit", "crowd", role=PEOPLE), world.names("crowd")
    return dict(Counter(f"of “{crowds[crowd]}”" for crowd in state["crowd"][state["exit"] == 0]))


def _is_over(world: World) -> bool:
    return not world.agent_count and not world.clearance.to_come and world.clear_time is not None


def _time_until(series: pd.DataFrame, count: float) -> float | None:
    """When so many had left, between the two looks on either side of it."""
    after = int(np.searchsorted(series["left"], count))
    if not count or after == len(series):
        return None
    pair = series.iloc[max(after - 1, 0) : after + 1]
    return round(float(np.interp(count, pair["left"], pair["time"])), 1)


def observe(world: World) -> Row:
    own_counters, watches = list(world.counters), _watches(world)
    cells, samples, before = Cells(Storeys(world)), [], 0.0
    for moment in _times(world, watches):
        world.run(moment)
        cells.add(world.query(*FIELDS, role=PEOPLE), world.time, world.time - before)
        for watch in watches:
            watch.look(world)
        sample: Row = {"time": world.time, "left": world.clearance.left}
        counts = world.counters
        sample |= {f"exit:{name}": left for name, left in world.exits.items()}
        for count in map(counts.__getitem__, own_counters):
            sample[f"counter:{count.name}"] = count.net if count.is_line else count.present
        samples.append(sample)
        before = world.time
        if _is_over(world):
            break

    clearance, table = world.clearance, cells.table()
    series = pd.DataFrame(samples).fillna(0)
    total = clearance.left + clearance.remaining + clearance.to_come
    row: Row = {"clear_time": world.clear_time}
    for share in SHARES:
        time = _time_until(series, total * share / 100)
        row[f"time_{share}"] = time and min(time, world.clear_time or time)
    row |= {"to_leave": total, "not_out": total - clearance.left}
    row |= {
        f"highest_{name}": table[name].to_numpy().max(initial=0)
        for name in ("density", "pressure", "dose")
    }
    row["queueing_seconds"] = table["queueing"].sum()
    for number, watch in enumerate(watches, 1):
        row[f"zone_{number}_caught"] = len(watch.caught)
        row[f"zone_{number}_still_inside"] = watch.still_inside
        row[f"zone_{number}_margin"] = watch.margin()
    row |= summarise(world, world.time)
    del row["state_hash"]  # the zones' counters are in it, so it is not that of a plain run
    details = {
        "cells": pack(table.astype(dict.fromkeys(table.columns[3:], np.float32))),
        "series": series.to_dict("list"),
        "exits": [
            vars(count) | {"z": world.area_height(count.area or 0) or 0}
            for count in world.exit_counts.values()
        ],
        "counters": [vars(world.counters[name]) for name in own_counters],
        "caught": [{"zone": n} | who for n, w in enumerate(watches, 1) for who in w.caught],
        "left_behind": _left_behind(world),
        "without_exit": _without_exit(world),
    }
    return row | {"details": details}
