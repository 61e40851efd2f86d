"""Counting lines and areas, exits, and the time to clear."""

import ctypes as ct
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from . import raw
from ._errors import ArgumentError
from ._library import library
from ._places import AreaLike, Places
from ._values import default, point_on_map, sized, text, whole


@dataclass(frozen=True)
class Count:
    """At a counter or an exit. Times are None until anyone has come."""

    name: str
    id: int  # 0 for an exit
    area: int | None  # None for a line
    forward: int  # crossings from left to right; entries to an area; those who left by an exit
    backward: int
    present: int  # in an area now,
    most: int  # and at the most so far
    first_time: float | None
    last_time: float | None
    start: tuple[float, float]  # a line's ends, or two corners of the box round an area
    end: tuple[float, float]

    @property
    def net(self) -> int:
        return self.forward - self.backward

    @property
    def is_line(self) -> bool:
        return self.area is None


@dataclass(frozen=True)
class Clearance:
    """Of the people who have an exit."""

    left: int
    remaining: int
    to_come: int  # from sources


def _time(seconds: float) -> float | None:
    return None if seconds < 0 else float(seconds)


class Counts(Places):
    def add_counter(
        self, name: str, *, line: ArrayLike | None = None, area: AreaLike | None = None
    ) -> int:
        """Counts those who cross a line between two points, or who are in an area."""
        if (line is None) == (area is None):
            raise ArgumentError("a counter needs either a line or an area")
        counter = default(raw.crowd_counter_def)
        counter.name = text(name, "the name")
        if line is not None:
            ends = self._points(line, "an end of the line").reshape(-1, 3)
            if len(ends) != 2:
                raise ArgumentError("a line is two points")
            setattr(counter, "from", raw.crowd_vec3(*ends[0]))
            counter.to = raw.crowd_vec3(*ends[1])
        with self._areas() as area_id:
            counter.area = area_id(area)
            return int(self._get(ct.c_uint32, library.crowd_add_counter, counter))

    def remove_counter(self, counter: int) -> None:
        self._call(library.crowd_remove_counter, whole(counter, "counter"))

    def name_area(self, area: int, name: str) -> None:
        """Exits are counted by their names."""
        self._call(library.crowd_name_area, whole(area, "area"), text(name, "the name"))

    def _read_count(self, found: Any) -> Count:
        start, end = (point_on_map(getattr(found, key), self._origin) for key in ("from", "to"))
        numbers = found.forward, found.backward, found.present, found.most
        times = _time(found.first_time), _time(found.last_time)
        name = found.name.decode()
        return Count(name, found.id, found.area or None, *numbers, *times, start[:2], end[:2])

    def _counts(self, function: Any) -> dict[str, Count]:
        stride = ct.sizeof(raw.crowd_count)
        with self._lock:
            found = (raw.crowd_count * self._get(ct.c_uint32, function, None, stride, 0))()
            self._get(ct.c_uint32, function, found, stride, len(found))
        return {count.name: count for count in map(self._read_count, found)}

    @property
    def counters(self) -> dict[str, Count]:
        return self._counts(library.crowd_list_counts)

    @property
    def exit_counts(self) -> dict[str, Count]:
        """Each exit that anyone has, may choose or has left by."""
        return self._counts(library.crowd_list_exits)

    @property
    def exits(self) -> dict[str, int]:
        """How many have left by each."""
        return {name: count.forward for name, count in self.exit_counts.items()}

    def _clearance(self) -> Any:
        found = sized(raw.crowd_clearance)
        self._call(library.crowd_get_clearance, found)
        return found

    @property
    def clearance(self) -> Clearance:
        found = self._clearance()
        return Clearance(found.left, found.remaining, found.to_come)

    @property
    def clear_time(self) -> float | None:
        """When the last person with an exit left; None if some have not, or nobody had one."""
        return _time(self._clearance().clear_time)
