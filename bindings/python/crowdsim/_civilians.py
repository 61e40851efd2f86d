"""Incidents, harm, orders, zones and roads."""

import ctypes as ct
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._agents import Agents, Where
from ._enums import Atmosphere, Names, ZoneKind
from ._errors import ArgumentError
from ._library import library
from ._places import AreaLike
from ._values import VEC2, default, point_on_map, real, set_numbers, whole

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Zone:
    id: int
    kind: ZoneKind
    area: int | None  # of an exclusion, untenable or signal zone
    position: Point
    radius: float
    agent: int | None  # that it goes with
    is_active: bool
    factors: tuple[float, float, float]  # of a signal zone, on sight, sound and scent
    damage: float  # 0 to 1, to a shop, fuel or debris
    start_after: float  # s from when it was added
    duration: float  # s; 0 has no end


@dataclass(frozen=True)
class Road:
    start: Point
    end: Point
    width: float


class Civilians(Agents):
    @property
    def atmosphere(self) -> Atmosphere:
        """Setting it sets everyone's wariness."""
        return Atmosphere(self._get(ct.c_uint32, library.crowd_get_atmosphere))

    @atmosphere.setter
    def atmosphere(self, value: Atmosphere | str) -> None:
        self._call(
            library.crowd_set_atmosphere, self._number(value, Names.ATMOSPHERE, "atmosphere")
        )

    def report_incident(
        self,
        kind: Any,
        position: ArrayLike,
        *,
        size: Any = "small",
        lethal_radius: float = 0,
        shooter: ArrayLike | None = None,
    ) -> None:
        """The kind is gunfire, impact, explosion or launch; the size small, medium or large."""
        incident = default(raw.crowd_incident_def)
        incident.kind = self._number(kind, Names.INCIDENT, "kind")
        incident.magnitude = self._number(size, Names.MAGNITUDE, "size")
        incident.position = raw.crowd_vec3(*self._point(position, "position"))
        if shooter is not None:
            incident.shooter = raw.crowd_vec3(*self._point(shooter, "shooter"))
        set_numbers(incident, lethal_radius=lethal_radius)
        self._call(library.crowd_report_incident, incident)

    def report_hit(self, agent: int, size: Any = "small") -> None:
        """A round has hit the agent."""
        magnitude = self._number(size, Names.MAGNITUDE, "size")
        self._call(library.crowd_report_hit, whole(agent, "agent", np.uint64), magnitude)

    def report_collision(self, agent: int, speed: float) -> None:
        """A vehicle has struck the agent, at this relative speed in m/s."""
        struck = whole(agent, "agent", np.uint64)
        self._call(library.crowd_report_collision, struck, real(speed, "speed"))

    def give_order(
        self,
        kind: Any,
        where: Where | None = None,
        *,
        area: AreaLike | None = None,
        itinerary: int | None = None,
        follow: int | None = None,
        pause: ArrayLike | None = None,
    ) -> None:
        """The kind is go_to, forced_walk, forced_run, follow or none. `where` is as in `write`."""
        order = default(raw.crowd_order_def)
        order.kind = self._number(kind, Names.ORDER, "kind")
        order.followed = whole(follow or 0, "follow", np.uint64)
        with self._areas() as area_id:
            if pause is not None:
                seconds = self._stored("pause", pause, VEC2, area_id)
                if seconds.shape != (2,):
                    raise ArgumentError("pause must be a number, or (least, most)")
                order.pause = raw.crowd_vec2(*seconds)
            set_numbers(order, area=area_id(area), itinerary=itinerary)
            self._call(library.crowd_give_order, self._filter(where), order)

    def add_zone(
        self,
        kind: Any,
        *,
        area: AreaLike | None = None,
        position: ArrayLike | None = None,
        agent: int | None = None,
        radius: float | None = None,
        start_after: float = 0,
        duration: float | None = None,
        sight: float | None = None,
        sound: float | None = None,
        scent: float | None = None,
    ) -> int:
        """Exclusion and untenable take an area, as does signal, with a factor for each sense.

        The others take a position, or an agent to go with.
        """
        if (area is None) + (position is None) + (agent is None) != 2:
            raise ArgumentError("a zone needs exactly one of area, position and agent")
        zone = default(raw.crowd_zone_def)
        zone.kind = self._number(kind, Names.ZONE, "kind")
        set_numbers(zone, sight=sight, sound=sound, scent=scent)
        zone.agent = whole(agent or 0, "agent", np.uint64)
        if position is not None:
            zone.position = raw.crowd_vec3(*self._point(position, "position"))
        with self._areas() as area_id:
            set_numbers(
                zone, area=area_id(area), radius=radius, delay=start_after, duration=duration
            )
            return int(self._get(ct.c_uint32, library.crowd_add_zone, zone))

    def remove_zone(self, zone: int) -> None:
        self._call(library.crowd_remove_zone, whole(zone, "zone"))

    def _zone(self, number: int) -> Zone:
        found = default(raw.crowd_zone_def)
        self._call(library.crowd_get_zone, number, found)
        position = point_on_map(found.position, self._origin)
        return Zone(
            number,
            ZoneKind(found.kind),
            found.area or None,
            position,
            found.radius,
            found.agent or None,
            bool(found.is_active),
            (found.sight, found.sound, found.scent),
            found.damage,
            found.delay,
            found.duration,
        )

    @property
    def zones(self) -> list[Zone]:
        with self._lock:
            return list(map(self._zone, self._get_ids(ct.c_uint32, library.crowd_list_zones)))

    def set_roads(self, lines: Iterable[Any], *, width: ArrayLike = 7) -> None:
        """Replaces all roads: centre lines, as points or Shapely lines, with one width or many."""
        listed = [self._points(getattr(line, "coords", line), "a road") for line in lines]
        if any(points.ndim != 2 or len(points) < 2 for points in listed):
            raise ArgumentError("give a list of roads, each of at least two points")
        if np.ndim(width) and np.shape(width) != (len(listed),):
            raise ArgumentError(f"give one width, or one for each of the {len(listed)} roads")
        stretches = [
            raw.crowd_road_def(ct.sizeof(raw.crowd_road_def), across, tuple(start), tuple(end))
            for points, across in zip(listed, np.broadcast_to(width, len(listed)), strict=True)
            for start, end in pairwise(points[:, :2])
        ]
        self._call(
            library.crowd_set_roads,
            (raw.crowd_road_def * len(stretches))(*stretches),
            len(stretches),
        )

    def _road(self, index: int) -> Road:
        found = default(raw.crowd_road_def)
        self._call(library.crowd_get_road, index, found)
        start, end = (
            point_on_map(raw.crowd_vec3(each.x, each.y, 0), self._origin)
            for each in (getattr(found, "from"), found.to)
        )
        return Road(start, end, found.width)

    @property
    def roads(self) -> list[Road]:
        """Their straight stretches."""
        with self._lock:
            return list(map(self._road, range(library.crowd_road_count(self._live()))))
