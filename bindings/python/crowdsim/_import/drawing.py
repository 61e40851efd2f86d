"""A picture of what was taken, with axes to read places from."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray
from shapely.plotting import patch_from_polygon

from .site import Shape, Site

COLOURS = {"walkable": "#f1eee6", "steps": "#c58ad0", "starts": "#a8cdf0", "low": "#7fb3c4"}
COLOURS |= {"walls": "#4a4f59", "sealed": "#f0b27a", "exits": "#3fae6a"}


def new_axes() -> Any:
    axes = Figure((11, 10), 130, layout="constrained").subplots()
    axes.set(aspect="equal", xlabel="x, m", ylabel="y, m")
    axes.ticklabel_format(useOffset=False, style="plain")
    return axes


def as_png(axes: Any) -> bytes:
    axes.autoscale_view()
    axes.figure.savefig(picture := io.BytesIO(), format="png", bbox_inches="tight")
    return picture.getvalue()


def draw_site(site: Site, layers: dict[str, Shape], gaps: Sequence[Shape]) -> bytes:
    axes = new_axes()
    for order, (kind, colour) in enumerate(COLOURS.items()):
        if not layers[kind].is_empty:
            shape = shapely.orient_polygons(layers[kind])
            axes.add_patch(
                patch_from_polygon(shape, color=colour, linewidth=0.3, label=kind, zorder=order)
            )
    for number, (line, _) in enumerate(site.roads):
        axes.plot(*line.xy, color="#b5b0a5", zorder=0.5, label=None if number else "roads")
    if gaps:
        axes.scatter(
            *shapely.get_coordinates(gaps).T, 50, "none", edgecolors="red", zorder=9, label="gaps"
        )
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return as_png(axes)


def draw_mesh(triangles: NDArray[np.float64]) -> bytes:
    axes, heights = new_axes(), triangles[:, :, 2].mean(axis=1)
    order = np.argsort(heights)
    faces = PolyCollection(list(triangles[order, :, :2]), array=heights[order], edgecolors="face")
    axes.figure.colorbar(axes.add_collection(faces), label="z, m", shrink=0.6)
    return as_png(axes)
