"""A picture of what was taken, with axes to read places from."""

import io
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray
from shapely.plotting import patch_from_polygon

from .._plans import pieces_of_mesh, stack
from .site import Shape, Site

COLOURS = {"walkable": "#f1eee6", "steps": "#c58ad0", "starts": "#a8cdf0", "low": "#7fb3c4"}
COLOURS |= {"walls": "#4a4f59", "sealed": "#f0b27a", "exits": "#3fae6a"}
MOST_STOREYS = 16


def new_panels(count: int) -> list[Any]:
    across = math.ceil(count**0.5)
    figure = Figure((11, 10), 130, layout="compressed")
    panels = [figure.add_subplot(math.ceil(count / across), across, n + 1) for n in range(count)]
    for axes in panels:
        axes.set(aspect="equal", xlabel="x, m", ylabel="y, m")
        axes.ticklabel_format(useOffset=False, style="plain")
    return panels


def as_png(axes: Any) -> bytes:
    axes.autoscale_view()
    axes.figure.savefig(picture := io.BytesIO(), format="png", bbox_inches="tight")
    return picture.getvalue()


def draw_site(site: Site, layers: dict[str, Shape], gaps: Sequence[Shape]) -> bytes:
    (axes,) = new_panels(1)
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
    """A panel for each storey, from the lowest, since a roof would hide them all."""
    heights, plans = triangles[:, :, 2].mean(axis=1), stack(pieces_of_mesh(triangles))
    order, panels = np.argsort(heights), new_panels(min(len(plans), MOST_STOREYS))
    for axes, plan in zip(panels, plans, strict=False):
        own = order[(heights[order] >= plan.low) & (heights[order] <= plan.high)]
        faces = PolyCollection(list(triangles[own, :, :2]), array=heights[own], edgecolors="face")
        faces.set_clim(heights.min(), heights.max())
        axes.add_collection(faces)
        axes.update_datalim(triangles[..., :2].reshape(-1, 2))
        axes.autoscale_view()
        axes.set_title(f"z from {plan.low:.1f} to {plan.high:.1f} m")
    panels[0].figure.colorbar(faces, ax=panels, label="z, m", shrink=0.6)
    return as_png(panels[0])
