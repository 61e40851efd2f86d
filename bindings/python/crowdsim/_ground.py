"""Floors, stairs, links and meshes, and questions about them."""

import ctypes as ct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._errors import ArgumentError
from ._library import library
from ._places import AreaLike, Places
from ._values import Floats, default, numbers, on_map, point_on_map, pointer, real, whole


@dataclass(frozen=True)
class Floor:
    """The edges of a `low` one are railings, which stop neither sight nor weapons."""

    z: float
    area: AreaLike
    low: bool = False


@dataclass(frozen=True)
class Stair:
    """Between the middles of its ends. It may also be a ramp, or an escalator towards `end`."""

    start: ArrayLike
    end: ArrayLike
    width: float
    kind: str = "stair"


@dataclass(frozen=True)
class Link:
    """A ladder, a jump, a lift or a turnstile. What is left out is the model's for its kind."""

    start: ArrayLike
    end: ArrayLike
    kind: str = "ladder"
    seconds: float | None = None
    capacity: int | None = None
    one_way: bool = False


class Storeys(Places):
    def _vec3(self, point: ArrayLike, what: str) -> raw.crowd_vec3:
        return raw.crowd_vec3(*self._point(point, what))

    def _way(self, struct: Any, way: Stair | Link, **members: float) -> Any:
        ends = self._vec3(way.start, "start"), self._vec3(way.end, "end")
        return struct(*ends, kind=self._kind_of_ground(way.kind), **members)

    def set_ground(
        self,
        *,
        floors: Iterable[Floor] = (),
        stairs: Iterable[Stair] = (),
        links: Iterable[Link] = (),
        vertices: ArrayLike = (),
        triangles: ArrayLike = (),
        inset: float = 0,
    ) -> None:
        """Give floors and stairs, or a baked mesh with z up; links go with either, or with neither.

        `inset` is the metres by which the mesh's edges already allow for a body.
        """
        ground = default(raw.crowd_ground_def)
        corners = self._points(vertices, "a vertex").reshape(-1, 3)
        given = numbers(triangles, "triangles")
        if given.size % 3 or not np.isin(given, np.arange(len(corners))).all():
            raise ArgumentError(f"each triangle is three places among the {len(corners)} vertices")
        places = np.ascontiguousarray(given, np.uint32)
        ground.vertices, ground.vertex_count = pointer(corners, raw.crowd_vec3), len(corners)
        ground.triangles, ground.triangle_count = pointer(places, ct.c_uint32), places.size // 3
        ground.inset = real(inset, "inset")
        with self._areas() as area_id:
            levels = [raw.crowd_floor(area_id(f.area), real(f.z, "z"), bool(f.low)) for f in floors]
            flights = [self._way(raw.crowd_stair, s, width=real(s.width, "width")) for s in stairs]
            rides = [
                self._way(
                    raw.crowd_ground_link,
                    link,
                    seconds=real(link.seconds or 0, "seconds"),
                    capacity=whole(link.capacity or 0, "capacity"),
                    is_one_way=bool(link.one_way),
                )
                for link in links
            ]
            ground.floors = (raw.crowd_floor * len(levels))(*levels)
            ground.stairs = (raw.crowd_stair * len(flights))(*flights)
            ground.links = (raw.crowd_ground_link * len(rides))(*rides)
            ground.floor_count, ground.stair_count = len(levels), len(flights)
            ground.link_count = len(rides)
            self._call(library.crowd_set_ground, ground)

    @property
    def floors(self) -> list[Floor]:
        """Each with the id of its area."""
        ground = default(raw.crowd_ground_def)
        with self._lock:
            self._call(library.crowd_get_ground, ground)
            return [Floor(f.z, f.area, bool(f.is_low)) for f in ground.floors[: ground.floor_count]]

    @property
    def stairs(self) -> list[Stair]:
        ground, kinds = default(raw.crowd_ground_def), self.names("ground")
        with self._lock:
            self._call(library.crowd_get_ground, ground)
            return [
                Stair(
                    point_on_map(getattr(stair, "from"), self._origin),
                    point_on_map(stair.to, self._origin),
                    stair.width,
                    kinds[stair.kind],
                )
                for stair in ground.stairs[: ground.stair_count]
            ]

    @property
    def triangles(self) -> Floats:
        """A mesh's, each as three points."""
        ground = default(raw.crowd_ground_def)
        with self._lock:
            self._call(library.crowd_get_ground, ground)
            if not ground.triangle_count:
                return np.empty((0, 3, 3))
            numbers = ct.cast(ground.vertices, ct.POINTER(ct.c_float))
            vertices = np.ctypeslib.as_array(numbers, (ground.vertex_count, 3))
            corners = np.ctypeslib.as_array(ground.triangles, (ground.triangle_count, 3))
            return on_map(vertices[corners], self._origin)

    def area_height(self, area: int) -> float | None:
        """None for one that was given no `z`."""
        found = default(raw.crowd_area_def)
        self._call(library.crowd_get_area, whole(area, "area"), found)
        return None if found.z == np.float32(raw.CROWD_ON_GROUND) else float(found.z)

    def _listed(self, function: Any, *arguments: Any) -> Floats:
        with self._lock:
            points = np.empty(
                (self._get(ct.c_uint32, function, *arguments, None, 0), 3), np.float32
            )
            self._get(
                ct.c_uint32, function, *arguments, pointer(points, raw.crowd_vec3), len(points)
            )
        return on_map(points, self._origin)

    def _found(self, point: raw.crowd_vec3) -> Floats | None:
        offset = np.array([point.x, point.y, point.z], np.float32)
        return None if offset[0] == np.float32(raw.CROWD_NOWHERE) else on_map(offset, self._origin)

    def find_path(self, start: ArrayLike, end: ArrayLike, *, radius: float = 0.2) -> Floats | None:
        """The corners of the shortest way, ending with `end`."""
        ends = self._vec3(start, "start"), self._vec3(end, "end")
        points = self._listed(library.crowd_find_path, *ends, real(radius, "radius"))
        return points if len(points) else None

    def route(self, agent: int) -> Floats:
        """The points that the agent will walk through next."""
        return self._listed(library.crowd_get_route, whole(agent, "agent", np.uint64))

    def nearest_ground(
        self, point: ArrayLike, *, radius: float = 0.2, within: float = 10
    ) -> Floats | None:
        found, sizes = raw.crowd_vec3(), (real(radius, "radius"), real(within, "within"))
        self._call(library.crowd_nearest_ground, self._vec3(point, "the point"), *sizes, found)
        return self._found(found)

    def random_ground(
        self, seed: int, area: AreaLike | None = None, *, radius: float = 0.2
    ) -> Floats | None:
        """A free point of the area, or of all the ground; the same for the same seed."""
        found, body = raw.crowd_vec3(), real(radius, "radius")
        with self._areas() as area_id:
            number = area_id(area)
            self._call(
                library.crowd_random_ground, number, body, whole(seed, "seed", np.uint64), found
            )
            if number and not isinstance(area, int | np.integer):
                self.remove_area(number)
        return self._found(found)

    def cast_ray(
        self, start: ArrayLike, end: ArrayLike, *, radius: float = 0
    ) -> tuple[Floats | None, bool]:
        """Where a straight walk along the ground ends, and whether something cut it short."""
        found, ends = raw.crowd_vec3(), (self._vec3(start, "start"), self._vec3(end, "end"))
        body = real(radius, "radius")
        is_stopped = self._get(ct.c_uint32, library.crowd_cast_ray, *ends, body, found)
        return self._found(found), bool(is_stopped)
