"""Fields as NumPy arrays, laid out for crowd_query and crowd_write."""

import ctypes as ct
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import raw
from ._enums import FieldType
from ._values import VEC2, VEC3, Array, Origin, on_map, optional_on_map

DTYPES: dict[int, np.dtype[Any]] = {
    FieldType.U8: np.dtype(np.uint8),
    FieldType.U32: np.dtype(np.uint32),
    FieldType.U64: np.dtype(np.uint64),
    FieldType.F32: np.dtype(np.float32),
    FieldType.VEC2: VEC2,
    FieldType.VEC3: VEC3,
}
OPTIONAL_POINTS = {"goal", "waypoint", "task", "looking_at", "mark", "look_at"}


@dataclass(frozen=True)
class FieldInfo:
    number: int
    type: int
    unit: str
    is_writable: bool
    names: str  # the kind of World.names that spells its values, or ""


def columns_of(arrays: Mapping[str, Array], fields: Mapping[str, FieldInfo]) -> Any:
    columns: Any = (raw.crowd_column * len(arrays))()
    for index, (name, array) in enumerate(arrays.items()):
        columns[index] = (fields[name].number, fields[name].type, array.ctypes.data)
    return columns


class Reader:
    """Room for one query's results. It is kept, so that a frame's query is a single call."""

    def __init__(self, fields: Mapping[str, FieldInfo], capacity: int) -> None:
        self._arrays = {name: np.empty(capacity, DTYPES[f.type]) for name, f in fields.items()}
        self._conversions = {
            name: optional_on_map if name in OPTIONAL_POINTS else on_map
            for name, field in fields.items()
            if field.type == FieldType.VEC3
        }
        self.count = ct.c_uint32()
        self.arguments = columns_of(self._arrays, fields), len(fields), capacity, self.count

    def copies(self, origin: Origin) -> dict[str, Array]:
        count, copies = self.count.value, {}
        for name, array in self._arrays.items():
            convert = self._conversions.get(name)
            copies[name] = convert(array[:count], origin) if convert else array[:count].copy()
        return copies
