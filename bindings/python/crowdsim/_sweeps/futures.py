"""What if we do this now? Many futures of one running world."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._errors import ArgumentError
from .._world import World
from .designs import Point
from .fingerprint import fingerprint
from .runs import Measure, Plan, Row, summarise
from .table import table_of

if TYPE_CHECKING:
    import pandas as pd

Option = Callable[[World], object] | None


@dataclass(frozen=True, kw_only=True)
class Branches(Plan):
    """Its `text` is the hash of the world that they start from."""

    world: World
    options: dict[str, Option] = field(default_factory=dict)

    def load(self, point: Point) -> World:
        world = self.world.branch(point["seed"])
        if act := self.options[point["option"]]:
            act(world)
        return world

    def read_by(self, world: World) -> list[Path]:
        return []

    def files(self, point: Point) -> list[Path]:
        return []

    def fingerprint(self, maps: str) -> dict[str, str]:
        return super().fingerprint(maps) | {"options": fingerprint(self.options)}


@dataclass(frozen=True)
class SummaryAt:
    until: float

    def __call__(self, world: World) -> Row:
        return summarise(world, self.until)


def futures(
    world: World,
    options: Mapping[str, Option] | None = None,
    *,
    seeds: int | Iterable[int] = 10,
    until: float | None = None,
    measure: Measure | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """Branches the world with each seed, does each option to it, and runs it on.

    options: by name, a function that acts on a world, or None to do nothing.
    until: the time on the world's clock to run to; by default, the end of its scenario.
    measure: in place of that, takes the branch once the option is done, and runs it.

    Other keywords are those of `sweep`. The table is as its, with the columns `option` and `seed`.
    The world itself is left as it is.
    """
    chosen = dict(options or {"nothing": None})
    for name, act in chosen.items():
        if not isinstance(name, str) or not (act is None or callable(act)):
            raise ArgumentError(f"an option is a name with a function or None, unlike {name!r}")
    if measure and until is not None:
        raise ArgumentError("give `until` or a `measure`, which runs the world as far as it likes")
    if not measure:
        until = world.duration if until is None else until
        if not until > world.time:
            raise ArgumentError(f"give an `until` after {world.time:g} s, where the world is now")
        measure = SummaryAt(until)
    with world.copy() as start:
        plan = Branches("world", start.state_hash, {}, measure, world=start, options=chosen)
        return table_of(plan, {"option": list(chosen)}, seeds=seeds, **settings)
