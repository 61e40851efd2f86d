"""Finding what may be a slip of the drawing: gaps between walls, and rooms with no way in."""

import shapely

from .site import GRID, Shape, polygons_in

BODY = 0.15  # m, a slim one's radius
GAP = 0.5  # m, below which an opening is hardly meant as one
LEAST_ROOM = 1  # m2


def free_ground(layers: dict[str, Shape]) -> Shape:
    return layers["walkable"].difference(layers["walls"]).difference(layers["low"])


def widened(shape: Shape, by: float) -> Shape:
    return shapely.buffer(shape, by, join_style="mitre", mitre_limit=2)


def sealed_rooms(free: Shape) -> list[Shape]:
    """All that cannot be reached from the largest part, the largest first."""
    parts = sorted(polygons_in(widened(free, -BODY)), key=shapely.area, reverse=True)
    return [room for part in parts[1:] if (room := widened(part, BODY)).area >= LEAST_ROOM]


def gaps(free: Shape) -> list[Shape]:
    """A point in each narrow place that has open ground on two sides."""
    roomy = widened(widened(free, -GAP / 2), GAP / 2 + GRID)
    found = []
    for narrow in polygons_in(free.difference(roomy)):
        rim = widened(narrow, 5 * GRID)
        near = shapely.make_valid(shapely.clip_by_rect(roomy, *widened(rim, GRID).bounds))
        if len(polygons_in(rim.intersection(near))) > 1:
            found.append(narrow.representative_point())
    return found
