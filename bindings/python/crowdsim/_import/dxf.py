"""Floor plans in DXF."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from ezdxf import path as paths
from ezdxf import recover, units
from ezdxf.lldxf.const import DXFError

from .._errors import FormatError
from .layers import Choices, check_choices, chosen_kind, guessed_kind, settle_ground, take_drawn
from .site import GRID, Shape, Site, check_span, merged

METRES = {"mm": 0.001, "cm": 0.01, "m": 1, "in": 0.0254, "ft": 0.3048}
DRAWN = {"LINE", "LWPOLYLINE", "POLYLINE", "ARC", "CIRCLE", "ELLIPSE", "SPLINE", "SOLID", "HATCH"}
FILLED = {"SOLID", "HATCH"}
SAG = 0.01  # m by which a curve's pieces may stray from it
MOST_ENTITIES, DEEPEST = 200_000, 32
LEAST_SPAN, FARTHEST = 2, 1e8  # m


def count_entities(layout: Any, known: dict[str, int], depth: int = 0) -> int:
    """With its blocks expanded, which is not done to count them."""
    if depth > DEEPEST:
        raise FormatError(f"its blocks are nested over {DEEPEST} deep, or one holds itself")
    total = len(layout)
    for insert in layout.query("INSERT"):
        name = insert.dxf.name
        if name not in known:
            block = insert.block()
            known[name] = 0 if block is None else count_entities(block, known, depth + 1)
        total += insert.mcount * (known[name] + 1)
    return total


def expanded(entities: Iterable[Any], outer: str = "0") -> Iterator[tuple[str, Any]]:
    """Each with its layer. Layer 0 in a block stands for that of its insertion."""
    for entity in entities:
        layer = entity.dxf.get("layer", "0") if entity.dxf.is_supported("layer") else "0"
        layer = outer if layer == "0" else layer
        if entity.dxftype() != "INSERT" or not len(entity.block() or ()):
            yield layer, entity
        else:
            for insert in entity.multi_insert() if entity.mcount > 1 else [entity]:
                yield from expanded(insert.virtual_entities(), layer)


def shape_of(entity: Any, scale: float) -> Shape:
    fault = f"a {entity.dxftype()} on layer {entity.dxf.layer!r}"
    try:
        is_hatch = entity.dxftype() == "HATCH"
        outlines = list(paths.from_hatch(entity)) if is_hatch else [paths.make_path(entity)]
    except (DXFError, TypeError, ValueError, ArithmeticError) as error:
        raise FormatError(f"{fault} is malformed") from error
    shape = shapely.Polygon()
    for outline in filter(len, outlines):
        corners = np.array([vertex.xyz for vertex in outline.control_vertices()]) * scale
        if not (np.abs(corners) < FARTHEST).all():  # such a curve would be divided for ever
            raise FormatError(f"{fault} is out of range")
        check_span((*corners.min(axis=0)[:2], *corners.max(axis=0)[:2]), "are its --units right?")
        points = np.array([vertex.xyz[:2] for vertex in outline.flattening(SAG / scale)]) * scale
        if len(points) < 4 or np.linalg.norm(points[0] - points[-1]) > GRID:
            return shapely.LineString(points)
        shape = shape.symmetric_difference(merged([shapely.Polygon(points)]))
    return shape


def scale_of(document: Any, given: str | None) -> float:
    if given:
        return METRES[given]
    if not document.units:
        raise FormatError(f"it does not state its units; give --units, one of {', '.join(METRES)}")
    return float(units.conversion_factor(document.units, units.InsertUnits.Meters))


def read(path: Path, choices: Choices, unit: str | None) -> Site:
    # Recovery would make what it could of half a plan, and the missing walls would be open ground.
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 4096, 0))
        if b"EOF" not in file.read().upper():
            raise FormatError("it is no sound DXF: it lacks the closing EOF, so may be cut short")
    try:
        document, _ = recover.readfile(path)
    except (DXFError, ValueError, IndexError, StopIteration) as error:
        raise FormatError(f"it is no sound DXF: {error!s:.200}".strip()) from error
    if count_entities(document.modelspace(), {}) > MOST_ENTITIES:
        raise FormatError(f"it has over {MOST_ENTITIES:,} entities, with its blocks expanded")
    entities = list(expanded(document.modelspace()))
    if not entities:
        raise FormatError("it has nothing drawn in it")
    site, scale = Site(), scale_of(document, unit)
    check_choices(list({layer for layer, _ in entities}), choices)
    hidden = {
        each.dxf.name.lower() for each in document.layers if each.is_off() or each.is_frozen()
    }
    for layer, entity in entities:
        kind, form = chosen_kind(layer, choices), entity.dxftype()
        if not kind and layer.lower() in hidden:
            site.left_out[f"layer {layer!r}, which is hidden"] += 1
        elif form not in DRAWN or (
            form == "POLYLINE" and not (entity.is_2d_polyline or entity.is_3d_polyline)
        ):
            site.left_out[f"layer {layer!r}: {form.replace('INSERT', 'empty blocks')}"] += 1
        else:
            take_drawn(
                site,
                kind or guessed_kind(layer),
                layer,
                shape_of(entity, scale),
                is_solid=form in FILLED,
            )
    everything = [shape for shapes in site.shapes.values() for shape in shapes]
    west, south, east, north = (
        shapely.total_bounds(everything) if everything else (0, 0, LEAST_SPAN, 0)
    )
    check_span((west, south, east, north), "are its --units right?")
    if max(east - west, north - south) < LEAST_SPAN:
        raise FormatError(f"it is under {LEAST_SPAN} m across; are its --units right?")
    settle_ground(site)
    return site
