"""Telling by a layer's name what its shapes are, and taking them as that."""

import fnmatch
import re
from collections.abc import Mapping, Sequence

import shapely

from .._errors import ArgumentError, FormatError
from .site import Shape, Site, merged, polygons_in, thickened

Choices = Mapping[str, Sequence[str]]  # for a kind, or "skip", the user's patterns of layers

# The first that fits a name counts. Anything else is walls.
GUESSES = {
    "walkable": r"walkable",
    "exits": r"exit(?!.?(sign|light))",
    "starts": r"distribution|spawn",
    "skip": r"(?<![a-z])(anno|text|dim|defpoints|grid|axis|title|door|"
    r"journey|waypoint|parameter|background|roof|ceiling)|exit.?(sign|light)",
    "steps": r"stair|steps",
    "low": r"furn|rail|fence|seat|water|hedge",
}
SOLID = re.compile(r"obstacle|building|column", re.I)
ROOM_FROM = (
    0.5  # m; on another layer of walls, an outline that holds a circle of this radius is a room
)
MARGIN = 5  # m of ground round a plan that draws none


def chosen_kind(layer: str, choices: Choices) -> str | None:
    for kind, patterns in choices.items():
        if any(
            each.lower() == layer.lower() or fnmatch.fnmatchcase(layer.lower(), each.lower())
            for each in patterns
        ):
            return kind
    return None


def guessed_kind(layer: str) -> str:
    if re.search(r"wall", layer, re.I):
        return "walls"
    return next((kind for kind, words in GUESSES.items() if re.search(words, layer, re.I)), "walls")


def check_choices(layers: Sequence[str], choices: Choices) -> None:
    for kind, patterns in choices.items():
        for pattern in patterns:
            if not any(chosen_kind(layer, {kind: [pattern]}) for layer in layers):
                names = ", ".join(map(repr, sorted(layers)[:40]))
                raise ArgumentError(f"no layer is called {pattern!r}; there are {names}")


def take_drawn(site: Site, kind: str, layer: str, shape: Shape, *, is_solid: bool) -> None:
    """A line is a wall's middle. An outline that is not known to be solid may be a room's."""
    what = f"layer {layer!r}"
    is_area = shapely.get_dimensions(shape) == 2
    if kind == "skip" or shapely.get_dimensions(shape) < 1:
        site.left_out[f"{what}, by its name" if kind == "skip" else f"{what}: points"] += 1
    elif not is_area and kind not in ("walls", "low"):
        site.left_out[f"{what}: lines that are not closed"] += 1
    elif not is_area:
        site.take(kind, thickened(shape), what)
    elif kind == "walls" and not (
        is_solid or SOLID.search(layer) or shape.buffer(-ROOM_FROM).is_empty
    ):
        site.take(kind, thickened(shape.boundary), what)
    else:
        site.take(kind, shape, what)


def settle_ground(site: Site) -> None:
    """An outline within another is a hole in it."""
    outlines = [
        part for each in site.shapes["walkable"] for part in polygons_in(shapely.make_valid(each))
    ]
    if not outlines:
        drawn = merged(site.shapes["walls"] + site.shapes["low"])
        if drawn.is_empty:
            raise FormatError("it has no walls and no ground")
        site.shapes["walkable"] = site.shapes["frame"] or [
            drawn.envelope.buffer(MARGIN, join_style="mitre")
        ]
        return
    ground = shapely.Polygon()
    for outline in sorted(outlines, key=shapely.area, reverse=True):
        is_within = ground.intersection(outline).area > outline.area / 2
        if is_within and outline.area < ground.area / 2:
            site.shapes["walls"].append(outline)
        else:
            ground = ground.union(outline)
    site.shapes["walkable"] = [ground]
