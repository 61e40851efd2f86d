"""Shapefiles, GeoPackages, GeoJSON and the like, in any projection."""

from pathlib import Path

import pyogrio
import pyproj
import shapely

from .._errors import FormatError
from .globe import Bounds, lay_out
from .layers import (
    MARGIN,
    Choices,
    check_choices,
    chosen_kind,
    guessed_kind,
    settle_ground,
    take_drawn,
)
from .site import Shape, Site

ROAD_WIDTH = 7  # m


def in_degrees(site: Site, path: Path, layer: str, given: str | None) -> list[Shape]:
    about, _, shapes, _ = pyogrio.raw.read(path, layer=layer, columns=[], force_2d=True)
    if not (given or about["crs"]):
        raise FormatError(f"layer {layer!r} states no projection; give --crs, such as EPSG:27700")
    onto = pyproj.Transformer.from_crs(given or about["crs"], 4326, always_xy=True)
    found = [
        each for each in shapely.from_wkb(shapes, on_invalid="fix") if each and not each.is_empty
    ]
    if len(found) < len(shapes):
        site.left_out[f"layer {layer!r}: features with no shape that can be read"] += len(
            shapes
        ) - len(found)
    placed = shapely.transform(found, onto.transform, interleaved=False)
    if not (abs(shapely.get_coordinates(placed)) <= (180, 90)).all():
        raise FormatError(f"layer {layer!r} is not on the globe; give its true --crs")
    return list(placed)


def read(path: Path, choices: Choices, box: Bounds | None, system: str | None) -> Site:
    site = Site()
    try:
        names = [str(name) for name, form in pyogrio.list_layers(path) if form]
        layers = {name: in_degrees(site, path, name, system) for name in names}
    except (
        pyogrio.errors.DataSourceError,
        pyogrio.errors.DataLayerError,
        pyproj.exceptions.ProjError,
    ) as error:
        raise FormatError(str(error).partition("; It might help")[0]) from error
    check_choices(names, choices)
    if not any(layers.values()):
        raise FormatError("it has no shapes that can be read")
    placed = lay_out(
        site, box or shapely.total_bounds([each for shapes in layers.values() for each in shapes])
    )
    frame = site.shapes["frame"][0] = site.shapes["frame"][0].buffer(
        0 if box else MARGIN, join_style="mitre"
    )
    for name, shapes in layers.items():
        is_road = "road" in name.lower() or "street" in name.lower()
        kind = chosen_kind(name, choices) or ("roads" if is_road else guessed_kind(name))
        for shape in (
            shapely.get_parts(shapely.intersection(shapely.make_valid(placed(shapes)), frame))
            if shapes
            else ()
        ):
            if shape.is_empty:
                continue
            if kind == "roads" and shape.geom_type == "LineString":
                site.roads.append((shape.simplify(0.3), ROAD_WIDTH))
                site.taken[f"layer {name!r}, as roads"] += 1
            else:
                take_drawn(site, "skip" if kind == "roads" else kind, name, shape, is_solid=True)
    if not site.shapes["walls"] + site.shapes["low"] + site.shapes["walkable"] and site.roads:
        site.shapes["walkable"] = [frame]
    settle_ground(site)
    return site
