"""What a game needs: viewers, the player's deeds, places to use, sound and debug lines."""

import ctypes as ct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._agents import Agents
from ._enums import Names, Voice
from ._errors import ArgumentError
from ._library import library
from ._values import Array, default, point_on_map, set_numbers, sized, whole

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Viewer:
    """At a position, or going with an agent or with each of a crowd."""

    position: ArrayLike | None = None
    agent: int | None = None
    crowd: str | int | None = None
    heading: float = 0
    field_of_view: float | None = None  # rad from edge to edge; by default all round
    zoom: float = 1


@dataclass(frozen=True)
class Place:
    id: int
    kind: str
    position: Point
    heading: float
    to: Point | None  # a crossing's other end
    slots: int
    users: int
    waiting: int
    is_open: bool  # its bus is there, or its signal is green for walking


@dataclass(frozen=True)
class Sound:
    people: int
    centre: Point
    spread: float  # m


class Game(Agents):
    def _viewer_def(self, given: Viewer | ArrayLike) -> Any:
        viewer = given if isinstance(given, Viewer) else Viewer(given)
        if sum(each is not None for each in (viewer.position, viewer.agent, viewer.crowd)) != 1:
            raise ArgumentError("a viewer needs exactly one of position, agent and crowd")
        made = default(raw.crowd_viewer_def)
        if viewer.position is not None:
            made.position = raw.crowd_vec3(*self._point(viewer.position, "a viewer's position"))
        made.crowd = self._number(viewer.crowd or 0, Names.CROWD, "crowd")
        set_numbers(made, agent=viewer.agent, heading=viewer.heading, zoom=viewer.zoom)
        set_numbers(made, field_of_view=viewer.field_of_view)
        return made

    def set_viewers(self, viewers: Iterable[Viewer | ArrayLike]) -> None:
        """Replaces them: each a point or a Viewer. Detail falls with distance from the nearest."""
        defs = list(map(self._viewer_def, viewers))
        self._call(library.crowd_set_viewers, (raw.crowd_viewer_def * len(defs))(*defs), len(defs))

    @property
    def viewers(self) -> dict[str, Array]:
        """A row for each: crowd, agent, position, heading, field_of_view and zoom."""
        rows = self._get_records(raw.crowd_viewer_def, library.crowd_list_viewers)
        del rows["size"]
        return rows

    def provoke(self, kind: Any, agent: int, *, by: int, impulse: float | None = None) -> None:
        """The kind is bump, shove, obstruct, aim or drive_at. A shove's impulse is in N s."""
        deed = default(raw.crowd_provocation_def)
        deed.kind = self._number(kind, Names.PROVOCATION, "kind")
        set_numbers(deed, agent=agent, by=by, impulse=impulse)
        self._call(library.crowd_provoke, deed)

    def add_place(
        self,
        kind: str,
        position: ArrayLike,
        *,
        heading: float = 0,
        to: ArrayLike | None = None,
        slots: int | None = None,
        queue: int | None = None,
        offset: float = 0,
    ) -> int:
        """One of the model's "places". Its users face `heading`; a crossing needs `to`."""
        place = default(raw.crowd_place_def)
        place.kind = self._number(kind, Names.PLACE, "kind")
        place.position = raw.crowd_vec3(*self._point(position, "position"))
        if to is not None:
            place.to = raw.crowd_vec3(*self._point(to, "to"))
        set_numbers(place, heading=heading, slots=slots, queue=queue, offset=offset)
        return int(self._get(ct.c_uint32, library.crowd_add_place, place))

    def remove_place(self, place: int) -> None:
        self._call(library.crowd_remove_place, whole(place, "place"))

    def _place(self, number: int, kinds: list[str]) -> Place:
        found = default(raw.crowd_place_def)
        self._call(library.crowd_get_place, number, found)
        has_end = found.to.x != np.float32(raw.CROWD_NOWHERE)
        return Place(
            number,
            kinds[found.kind],
            point_on_map(found.position, self._origin),
            found.heading,
            point_on_map(found.to, self._origin) if has_end else None,
            int(found.slots),
            found.users,
            found.waiting,
            bool(found.is_open),
        )

    @property
    def places(self) -> list[Place]:
        with self._lock:
            kinds, ids = (
                self._names(Names.PLACE),
                self._get_ids(ct.c_uint32, library.crowd_list_places),
            )
            return [self._place(number, kinds) for number in ids]

    def listen(self, **where: Any) -> dict[str, Sound]:
        """The murmur, chant, shout and scream of those whom the keywords of `query` select."""
        sounds, heard = {}, sized(raw.crowd_sound)
        with self._lock:
            chosen = self._filter(where)
            for voice in list(Voice)[1:]:
                self._call(library.crowd_listen, chosen, voice, heard)
                centre = point_on_map(heard.centre, self._origin)
                sounds[voice.name.lower()] = Sound(heard.people, centre, heard.spread)
        return sounds

    def debug_lines(self, kind: Any, **where: Any) -> dict[str, Array]:
        """The kind is route, sight, wall or ground. A row for each: from, to, agent and value."""
        number = self._number(kind, Names.SKETCH, "kind")
        return self._get_records(
            raw.crowd_debug_line, library.crowd_list_debug_lines, number, self._filter(where)
        )
