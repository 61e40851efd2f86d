"""Sorting ground into storeys, each of which can be drawn as one plan."""

from dataclasses import dataclass
from typing import Any

import shapely

from ._values import Floats

STOREY = 2.0  # m apart in height, at which the library's people pass each other by
MOST_OVERLAP = 0.05  # of the smaller of two levels, for both to go on one plan


@dataclass
class Plan:
    low: float  # m, the height of its lowest ground
    high: float
    free: Any  # a Shapely shape, or None for open ground


def pieces_of_mesh(triangles: Floats) -> list[tuple[float, Any]]:
    shapes = shapely.make_valid(shapely.polygons(triangles[..., :2]))
    return list(zip(triangles[..., 2].mean(axis=1), shapes, strict=True))


def stack(pieces: list[tuple[float, Any]]) -> list[Plan]:
    """Levels that do not lie over one another, such as terraces, share a plan."""
    levels: list[list[tuple[float, Any]]] = []
    for piece in sorted(pieces, key=lambda piece: piece[0]):
        if not levels or piece[0] - levels[-1][0][0] >= STOREY:
            levels.append([])
        levels[-1].append(piece)
    storeys: list[Plan] = []
    for level in levels:
        heights, shapes = zip(*level, strict=True)
        shape, below = shapely.union_all(shapes), storeys[-1] if storeys else None
        if below and (below.free & shape).area <= MOST_OVERLAP * min(below.free.area, shape.area):
            below.free, below.high = below.free | shape, heights[-1]
        else:
            storeys.append(Plan(heights[0], heights[-1], shape))
    return storeys
