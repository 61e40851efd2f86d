"""OpenStreetMap: what stands on the ground there, and the roads."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import osmium
import shapely

from .._errors import FormatError
from .globe import Bounds, lay_out
from .site import Shape, Site, merged, thickened

Tags = dict[str, str]

# m, where the map gives neither a width nor lanes.
ROAD_WIDTHS = {"motorway": 11, "trunk": 10, "primary": 9, "secondary": 8, "tertiary": 7}
ROAD_WIDTHS |= {"residential": 6, "unclassified": 6, "living_street": 5}
LANE_WIDTH, PATH_WIDTH, GATE_WIDTH = 3.2, 2.5, 1.5
TALL_BARRIERS = {"wall", "city_wall"}
LOW_BARRIERS = {
    "fence",
    "hedge",
    "retaining_wall",
    "guard_rail",
    "handrail",
    "jersey_barrier",
    "chain",
}
GATES = {"gate", "entrance", "lift_gate", "swing_gate", "turnstile", "kissing_gate", "stile"}
FORMATS = {".osm": "osm", ".pbf": "pbf", ".bz2": "osm.bz2", ".gz": "osm.gz"}
WANTED = "building", "highway", "barrier", "natural", "waterway", "landuse", "railway"


def number_in(tags: Tags, key: str) -> float:
    """0 if it is not given in plain metres."""
    found = re.fullmatch(r"(-?\d{1,4}(?:[.,]\d+)?)(?: ?m)?", tags.get(key, "").strip())
    return float(found[1].replace(",", ".")) if found else 0


def is_so(tags: Tags, key: str) -> bool:
    return tags.get(key, "no") != "no"


def is_underground(tags: Tags) -> bool:
    is_tunnel = is_so(tags, "tunnel") and tags["tunnel"] != "building_passage"
    return is_tunnel or tags.get("location") == "underground" or number_in(tags, "level") < 0


def is_water(tags: Tags) -> bool:
    return (
        tags.get("natural") == "water"
        or tags.get("waterway") == "riverbank"
        or tags.get("landuse") in ("basin", "reservoir")
    )


def width_of(tags: Tags) -> float:
    usual = ROAD_WIDTHS.get(tags["highway"].removesuffix("_link"), PATH_WIDTH)
    return min(
        max(number_in(tags, "width") or LANE_WIDTH * number_in(tags, "lanes") or usual, 1), 50
    )


def bounds_of(file: Any) -> Bounds:
    """Those that it states, or else those of its nodes."""
    box = osmium.FileProcessor(file, osmium.osm.NOTHING).header.box()
    for node in () if box.valid() else osmium.FileProcessor(file, osmium.osm.NODE):
        box.extend(node.location)
    if not box.valid():
        raise FormatError("it has no nodes")
    return box.bottom_left.lon, box.bottom_left.lat, box.top_right.lon, box.top_right.lat


def features_in(file: Any) -> Iterator[tuple[Tags, Shape]]:
    """A closed way comes twice: as a line, and as an area."""
    factory = osmium.geom.WKBFactory()
    for item in (
        osmium.FileProcessor(file).with_areas().with_filter(osmium.filter.KeyFilter(*WANTED))
    ):
        tags: Tags = dict(item.tags)
        if isinstance(item, osmium.osm.Node) and tags.get("barrier") in GATES:
            yield tags, shapely.Point(item.lon, item.lat)
        elif isinstance(item, osmium.osm.Area) and item.num_rings()[0]:
            yield tags, shapely.from_wkb(factory.create_multipolygon(item))
        elif isinstance(item, osmium.osm.Way):
            points = [(node.lon, node.lat) for node in item.nodes if node.location.valid()]
            # An extract may cut through a building, and what is left of it still stands in the way.
            if 2 < len(points) < len(item.nodes) and "building" in tags:
                yield tags, shapely.Polygon(points)
            elif len(points) > 1:
                yield tags, shapely.LineString(points)


def take_area(site: Site, tags: Tags, area: Shape) -> None:
    is_raised = (
        tags.get("building") == "roof"
        or number_in(tags, "min_height") > 2
        or number_in(tags, "building:min_level") > 0
    )
    if is_so(tags, "building") and (is_raised or is_underground(tags)):
        site.left_out["roofs, and buildings above or below the ground"] += 1
    elif is_so(tags, "building"):
        site.take("walls", area, "buildings")
    elif is_water(tags) and not is_underground(tags):
        site.take("low", area, "waters")


def take_way(site: Site, tags: Tags, line: Shape) -> None:
    if is_underground(tags) or is_so(tags, "indoor") or tags.get("area") == "yes":
        site.left_out["ways indoors or underground, and squares' outlines"] += 1
        return
    strip = line.buffer(width_of(tags) / 2, cap_style="flat")
    # A way that meets a fence or water goes through or over it.
    site.shapes["ways"].append(strip)
    if tags.get("tunnel") == "building_passage" or is_so(tags, "covered"):
        site.shapes["openings"].append(thickened(line, width_of(tags)))
        site.taken["passages through buildings"] += 1
    if tags["highway"] == "steps":
        site.take("steps", strip, "flights of steps")
    elif tags["highway"].removesuffix("_link") in ROAD_WIDTHS:
        parts = shapely.get_parts(line.intersection(site.shapes["frame"][0]).simplify(0.3))
        site.roads += [(part, max(width_of(tags), 5)) for part in parts if part.length > 1]
        site.taken["roads"] += 1


def take_line(site: Site, tags: Tags, line: Shape) -> None:
    barrier = tags.get("barrier")
    if "highway" in tags:
        take_way(site, tags, line)
    elif barrier in TALL_BARRIERS | LOW_BARRIERS and not is_underground(tags):
        kind = "walls" if barrier in TALL_BARRIERS else "low"
        site.shapes[f"{kind} lines"].append(thickened(line, 0.2))
        site.taken[f"barriers, as {kind}"] += 1
    elif tags.get("natural") == "coastline":
        site.take("low", thickened(line, 0.2), "stretches of coast")
    elif barrier or "railway" in tags or "waterway" in tags:
        site.left_out["kerbs, bollards, rails and streams"] += 1


def read(path: Path, box: Bounds | None) -> Site:
    site = Site()
    file = osmium.io.File(str(path), FORMATS[path.suffix.lower()])
    try:
        placed = lay_out(site, box or bounds_of(file))
        (frame,) = site.shapes["walkable"] = site.shapes["frame"]
        for tags, degrees in features_in(file):
            shape = placed(degrees)
            if not shape.intersects(frame):
                continue
            if shape.geom_type == "Point":
                site.shapes["ways"].append(shape.buffer(GATE_WIDTH / 2, 2))
                site.taken["gates, as gaps"] += 1
            else:
                (take_line if shape.geom_type == "LineString" else take_area)(site, tags, shape)
    except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
        raise FormatError(str(error)) from error
    ways, shapes = merged(site.shapes["ways"]), site.shapes
    buildings = merged(shapes["walls"]).difference(merged(shapes["openings"]))
    shapes["walls"] = [buildings, merged(shapes["walls lines"]).difference(ways)]
    shapes["low"] = [merged(shapes["low"] + shapes["low lines"]).difference(ways)]
    return site
