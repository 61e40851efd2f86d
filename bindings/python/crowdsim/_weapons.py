"""Non-lethal weapons."""

import ctypes as ct
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._enums import Names, NlwClass, Shape
from ._errors import ArgumentError
from ._library import library
from ._places import Places
from ._values import (
    Array,
    default,
    dtype_of,
    floats,
    point_on_map,
    set_numbers,
    text,
    unknown,
    whole,
)

NLW_DEF = dtype_of(raw.crowd_nlw_def)
NUMBERS = [name for name in NLW_DEF.names or () if NLW_DEF[name].kind == "f"]
SETTINGS = [name for name in NUMBERS if name != "load"] + ["hits_one", "is_hazard"]
CHOICES = {"nlw_class": Names.NLW_CLASS, "shape": Names.SHAPE, "force": Names.FORCE}


@dataclass(frozen=True)
class Nlw:
    id: int
    preset: str
    nlw_class: NlwClass
    shape: Shape
    position: tuple[float, float, float]
    target: tuple[float, float, float]  # where it points at this tick
    settings: dict[str, float]  # radius, range, width and the other numbers of crowd_nlw_def
    load: float  # N/m on the worst stretch of a solid barrier
    force: str  # that answers for it


class Weapons(Places):
    def deploy_nlw(
        self, preset: str, position: ArrayLike, target: ArrayLike | None = None, **settings: Any
    ) -> int:
        """Deploys a preset such as "tear_gas" or "hpm", or "custom", and gives its id.

        Keywords change the preset: they are the members of crowd_nlw_def, such as radius.
        """
        weapon = default(raw.crowd_nlw_def)
        if preset != "custom":
            self._call(library.crowd_nlw_preset, text(preset, "preset"), weapon)
        for name, value in settings.items():
            if name in CHOICES:
                setattr(weapon, name, self._number(value, CHOICES[name], name))
            elif name in SETTINGS:
                set_numbers(weapon, **{name: value})
            else:
                raise TypeError(unknown("keyword", name, [*CHOICES, *SETTINGS]))
        if target is None and weapon.shape != Shape.DISC:
            raise ArgumentError("a weapon that is not a disc needs a target")
        weapon.position = self._vector(position, "position")
        weapon.target = weapon.position if target is None else self._vector(target, "target")
        return int(self._get(ct.c_uint64, library.crowd_deploy_nlw, weapon))

    def _vector(self, point: ArrayLike | None, what: str) -> Any:
        return None if point is None else raw.crowd_vec3(*self._point(point, what))

    def aim_nlw(
        self, nlw: int, *, position: ArrayLike | None = None, target: ArrayLike | None = None
    ) -> None:
        points = self._vector(position, "position"), self._vector(target, "target")
        self._call(library.crowd_aim_nlw, whole(nlw, "nlw", np.uint64), *points)

    def stop_nlw(self, nlw: int) -> None:
        self._call(library.crowd_stop_nlw, whole(nlw, "nlw", np.uint64))

    @property
    def nlws(self) -> list[Nlw]:
        """Those in effect now."""
        with self._lock:
            return [self._weapon(n) for n in self._get_ids(ct.c_uint64, library.crowd_list_nlws)]

    def _weapon(self, number: int) -> Nlw:
        found = default(raw.crowd_nlw_def)
        self._call(library.crowd_get_nlw, number, found)
        return Nlw(
            number,
            self._names(Names.NLW)[found.preset],
            NlwClass(found.nlw_class),
            Shape(found.shape),
            point_on_map(found.position, self._origin),
            point_on_map(found.target, self._origin),
            {name: getattr(found, name) for name in SETTINGS},
            found.load,
            self._names(Names.FORCE)[found.force],
        )

    @property
    def wind(self) -> tuple[float, float]:
        """The air's velocity in m/s, which clouds drift with. It can be set."""
        wind = raw.crowd_vec2()
        self._call(library.crowd_get_wind, wind)
        return wind.x, wind.y

    @wind.setter
    def wind(self, value: ArrayLike) -> None:
        velocity = floats(value, "wind")
        if velocity.shape != (2,):
            raise ArgumentError("the wind is (x, y)")
        self._call(library.crowd_set_wind, raw.crowd_vec2(*velocity))

    @property
    def missiles(self) -> dict[str, Array]:
        """The thrown objects now in the air: an array for each member of crowd_missile."""
        return self._get_records(raw.crowd_missile, library.crowd_list_missiles)
