"""Scenarios and models as Python data, turned into the JSON that the library reads."""

import json
from collections.abc import Mapping
from enum import Enum
from itertools import count, takewhile
from os import PathLike, fspath
from typing import Any

import numpy as np

from ._errors import ArgumentError
from ._library import library

Scenario = str | PathLike[str] | Mapping[str, Any]


def builtin_scenarios() -> dict[str, str]:
    """The text of each built-in scenario, by its name."""
    names = takewhile(bool, map(library.crowd_builtin_scenario_name, count()))
    return {
        name.decode(): library.crowd_builtin_scenario_text(i).decode()
        for i, name in enumerate(names)
    }


def plain(value: Any) -> Any:
    """Enums become their words, arrays lists, and Shapely geometry WKT, or else a point."""
    if isinstance(value, Enum):
        return value.name.lower()
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, PathLike):
        return fspath(value)
    if hasattr(value, "geom_type"):
        return list(value.coords[0]) if value.geom_type == "Point" else value.wkt
    return value


def to_json(value: Any, what: str) -> str:
    try:
        return json.dumps(plain(value), allow_nan=False, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise ArgumentError(f"{what} cannot be written as JSON: {error}") from error
