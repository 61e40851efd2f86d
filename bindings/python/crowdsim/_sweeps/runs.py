"""One run of a sweep, as a worker does it."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._core import hearing
from .._enums import Emotion, Simd, Travel
from .._errors import UnsupportedError
from .._files import MOST_TEXT_BYTES, read_bytes, read_text
from .._library import VERSION
from .._scenarios import Scenario, builtin_scenarios, plain, to_json
from .._world import World, scenario_def, world_def
from .designs import Point
from .fingerprint import fingerprint

Measure = Callable[[World], Any]
Row = dict[str, Any]


def summarise(world: World, until: float | None = None) -> Row:
    """Runs a world to its scenario's end, and gives what `crowdsim run --json` would."""
    world.run(until)
    emotions = {e.name.lower(): world.count(emotion=e) for e in Emotion if e is not Emotion.NONE}
    totals: Row = {"time": world.time, "agents": world.agent_count, "exited": world.exited}
    travel = world.query("travel")["travel"]
    totals["waiting"] = world.waiting
    totals["clear_time"] = world.clear_time
    totals |= {
        t.name.lower(): int((travel == t).sum()) for t in (Travel.BLOCKED, Travel.UNREACHABLE)
    }
    return totals | emotions | world.outcomes | {"state_hash": world.state_hash}


@dataclass(frozen=True)
class Result:
    rows: list[Row]
    error: str | None = None
    maps: str | None = None  # the digest of those that it read
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def failure(cls, error: BaseException) -> "Result":
        return cls([{}], f"{type(error).__name__}: {error}")


@dataclass(frozen=True)
class Plan:
    """What all runs share. It holds the scenario's text, so a worker needs no copy of the file."""

    source: str
    text: str
    overrides: Point
    measure: Measure
    version: str = VERSION

    @classmethod
    def of(cls, scenario: Scenario, overrides: Point, measure: Measure) -> "Plan":
        if isinstance(scenario, Mapping):
            source = str(Path("scenario").absolute())
            text = to_json({"crowdsim": 1, **scenario}, "the scenario")
        elif isinstance(scenario, str) and scenario in builtin_scenarios():
            source, text = scenario, builtin_scenarios()[scenario]
        else:
            if not Path(scenario).exists():
                World.load(scenario)  # for the library's message, which knows the built-in names
            source, text = str(Path(scenario).absolute()), read_text(scenario)
        return cls(source, text, overrides, measure)

    def load(self, point: Point) -> World:
        scenario = scenario_def(self.source, self.overrides | point, self.text)
        return World._loaded(scenario, world_def(None, Simd.BEST))

    def read_by(self, world: World) -> list[Path]:
        return world.files

    def files(self, point: Point) -> list[Path]:
        """The maps that it names at that point."""
        with hearing(), self.load(point) as world:  # the run itself will give the warnings
            return self.read_by(world)

    def fingerprint(self, maps: str) -> dict[str, str]:
        """What must not have changed for any earlier result to stand."""
        return {
            "release": self.version,
            "scenario": hashlib.sha256(self.text.encode() + maps.encode()).hexdigest(),
            "overrides": json.dumps(self.overrides),
            "measure": fingerprint(self.measure),
        }


def digest_of(files: list[Path]) -> str:
    each = (hashlib.sha256(read_bytes(file, MOST_TEXT_BYTES)).digest() for file in files)
    return hashlib.sha256(b"".join(each)).hexdigest()


def run(plan: Plan, point: Point) -> Result:
    try:
        if plan.version != VERSION:
            raise UnsupportedError(f"the worker has crowdsim {VERSION}, not {plan.version}")
        with hearing() as heard, plan.load(point) as world:
            maps = digest_of(plan.read_by(world))
            rows = rows_of(plan.measure(world))
        for name in {name for row in rows for name in row} & {*point, "error"}:
            raise ValueError(f"the measure returned {name!r}, which the table has already")
        return Result(rows, None, maps, list(dict.fromkeys(heard)))
    except (Exception, SystemExit) as error:
        return Result.failure(error)


def rows_of(measured: Any) -> list[Row]:
    """Passed through JSON, so that a fresh result is just what a journal would give back."""
    if isinstance(measured, Mapping):
        rows = [measured]
    elif hasattr(measured, "to_dict") and hasattr(measured, "columns"):
        rows = measured.to_dict("records")
    else:
        raise TypeError(f"a measure returns a dict or a DataFrame, not {measured!r:.60}")
    return list(json.loads(json.dumps(plain(rows)))) or [{}]
