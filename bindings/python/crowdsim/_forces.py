"""Squads of control forces, spoken orders, compounds and rival crowds."""

import ctypes as ct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._agents import Agents
from ._enums import Names, SquadTask, Wall
from ._errors import ArgumentError
from ._library import library
from ._places import AreaLike
from ._values import (
    default,
    on_map,
    point_on_map,
    pointer,
    set_numbers,
    sized,
    text,
    whole,
)

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Squad:
    id: int
    task: SquadTask
    officers: int  # fit for duty
    line: tuple[Point, Point] | None
    front: tuple[float, float]  # the way that the line faces
    ladder: str
    rung: int  # from 1; 0 is below the first
    rung_name: str
    ammunition: int  # left for that rung's weapon
    rounds_fired: int
    breaches: int
    suspect: int | None
    load: float  # N/m on its line
    force: str


@dataclass(frozen=True)
class Compound:
    id: int
    area: int
    wall: Wall
    gates: list[list[list[float]]]  # the two posts of each


class Forces(Agents):
    def add_compound(self, area: AreaLike, gates: ArrayLike, *, wall: Any = "fence") -> int:
        """Each gate is its two posts, on the area's outline. The wall is fence, solid or none."""
        posts = self._points(gates, "a gate's post")
        if posts.shape[1:] != (2, 3):
            raise ArgumentError("give a list of gates, each of two points")
        compound = default(raw.crowd_compound_def)
        compound.wall = self._number(wall, Names.WALL, "wall")
        compound.gates = pointer(posts[..., :2].copy(), raw.crowd_segment)
        with self._areas() as area_id:
            set_numbers(compound, area=area_id(area), gate_count=len(posts))
            return int(self._get(ct.c_uint32, library.crowd_add_compound, compound))

    def remove_compound(self, compound: int) -> None:
        self._call(library.crowd_remove_compound, whole(compound, "compound"))

    def _compound(self, number: int) -> Compound:
        found = default(raw.crowd_compound_def)
        self._call(library.crowd_get_compound, number, found)
        flat = ct.cast(found.gates, ct.POINTER(ct.c_float))
        posts = on_map(np.ctypeslib.as_array(flat, (found.gate_count, 2, 2)), self._origin)
        return Compound(number, found.area, Wall(found.wall), posts.tolist())

    @property
    def compounds(self) -> list[Compound]:
        with self._lock:
            numbers = self._get_ids(ct.c_uint32, library.crowd_list_compounds)
            return list(map(self._compound, numbers))

    def _squad_def(
        self,
        task: Any,
        *,
        line: ArrayLike | None = None,
        facing: ArrayLike | None = None,
        distance: float | None = None,
        compound: int | None = None,
        gate: int | None = None,
        itinerary: int | None = None,
        suspect: int | None = None,
        ladder: str | None = None,
        force: int | str = 0,
        crowd: int | str = 0,
        between: Sequence[int | str] | None = None,
        exit: int | None = None,
        rate: float | None = None,
    ) -> Any:
        order = default(raw.crowd_squad_def)
        order.task = self._number(task or "unchanged", Names.SQUAD_TASK, "task")
        if line is not None:
            ends = self._points(line, "the line")
            if ends.shape != (2, 3):
                raise ArgumentError("a line is its two ends")
            setattr(order, "from", raw.crowd_vec3(*ends[0]))
            order.to = raw.crowd_vec3(*ends[1])
        if facing is not None:
            order.facing = raw.crowd_vec3(*self._point(facing, "facing"))
        if ladder is not None:
            order.ladder = text(ladder, "ladder")
        set_numbers(order, distance=distance, compound=compound, gate=gate)
        set_numbers(order, itinerary=itinerary, suspect=suspect, exit=exit, rate=rate)
        order.force = self._number(force, Names.FORCE, "force")
        order.crowd = self._number(crowd, Names.CROWD, "crowd")
        if between is not None:
            if len(sides := self._crowds(between)) != 2:
                raise ArgumentError("between is two crowds")
            order.crowd, order.other_crowd = sides
        return order

    def _crowds(self, crowds: int | str | Sequence[int | str]) -> list[int]:
        listed = np.array(crowds, object, ndmin=1)
        return [self._number(each, Names.CROWD, "crowd") for each in listed]

    def add_squad(self, task: Any = None, *, exit: AreaLike | None = None, **order: Any) -> int:
        """Officers join it by their `squad` field. The arguments are those of `command_squad`."""
        with self._areas() as area_id:
            given = self._squad_def(task, exit=area_id(exit), **order)
            return int(self._get(ct.c_uint32, library.crowd_add_squad, given))

    def command_squad(
        self, squad: int, task: Any = None, *, exit: AreaLike | None = None, **order: Any
    ) -> None:
        """The task is a `SquadTask` or its name; None leaves it as it is.

        Keywords: line (its two ends), facing (a point in front of it), distance, compound and gate
        (from 0), itinerary, suspect, crowd, between (two crowds), exit, rate, force, and ladder (a
        name, or "none").
        """
        with self._areas() as area_id:
            given = self._squad_def(task, exit=area_id(exit), **order)
            self._call(library.crowd_command_squad, whole(squad, "squad"), given)

    def remove_squad(self, squad: int) -> None:
        self._call(library.crowd_remove_squad, whole(squad, "squad"))

    def _squad(self, number: int) -> Squad:
        found = sized(raw.crowd_squad_info)
        self._call(library.crowd_get_squad, number, found)
        start, end = (point_on_map(p, self._origin) for p in (getattr(found, "from"), found.to))
        return Squad(
            id=number,
            task=SquadTask(found.task),
            officers=found.officers,
            line=(start, end) if abs(found.to.x) <= raw.CROWD_WORLD_EXTENT else None,
            front=(found.front.x, found.front.y),
            ladder=self._names(Names.LADDER)[found.ladder],
            rung=found.rung,
            rung_name=found.rung_name.decode(),
            ammunition=found.ammunition,
            rounds_fired=found.rounds_fired,
            breaches=found.breaches,
            suspect=found.suspect or None,
            load=found.load,
            force=self._names(Names.FORCE)[found.force],
        )

    @property
    def squads(self) -> list[Squad]:
        with self._lock:
            return list(map(self._squad, self._get_ids(ct.c_uint32, library.crowd_list_squads)))

    def announce(
        self,
        say: Any,
        position: ArrayLike,
        *,
        reach: float | None = None,
        exit: AreaLike | None = None,
        target: ArrayLike | None = None,
        force: int | str = 0,
    ) -> None:
        """Says leave (by `exit`), gather (at `target`), calm or warn, once, from `position`."""
        words = default(raw.crowd_announcement_def)
        words.say = self._number(say, Names.SAY, "say")
        words.force = self._number(force, Names.FORCE, "force")
        words.position = raw.crowd_vec3(*self._point(position, "position"))
        if target is not None:
            words.target = raw.crowd_vec3(*self._point(target, "target"))
        with self._areas() as area_id:
            set_numbers(words, reach=reach, exit=area_id(exit))
            self._call(library.crowd_announce, words)

    def set_rivals(self, crowd: int | str, rivals: int | str | Sequence[int | str]) -> None:
        """The crowds that this one is against, in place of any before; by name or by number."""
        numbers = self._crowds(rivals)
        own = self._number(crowd, Names.CROWD, "crowd")
        listed = (ct.c_uint32 * len(numbers))(*numbers)
        self._call(library.crowd_set_rivals, own, listed, len(numbers))

    def rivals(self, crowd: int | str) -> list[int]:
        """Their numbers, which are places in `names("crowd")` if they came from a scenario."""
        own = self._number(crowd, Names.CROWD, "crowd")
        return self._get_ids(ct.c_uint32, library.crowd_list_rivals, own)
