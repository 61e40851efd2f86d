"""The report's maps: a panel for each scenario and storey, all on one scale."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import shapely
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm, ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ..plots import fill_shape
from .case import Case
from .cells import LEVELS
from .tables import MOST_QUEUES

MOST_STOREYS = 6  # of those on which people spent the most time
MOST_SQUARES = 500  # along a side; beyond that, each shows the worst of several
MOST_NAMED = 12
WIDTH = 9.5  # inches
LEVEL_COLOURS = ["#3b6fb6", "#5cc3d9", "#69bd45", "#f2d933", "#f28c28", "#c8202f"]


@dataclass(frozen=True)
class Layer:
    label: str
    least: float  # below which a square is left blank
    least_top: float  # of the scale, so that a mild crowd does not look like a crush


LAYERS = {
    "density": Layer("highest density (people/m²)", 1e-6, 4),
    "level": Layer("level of service", 0, 0),
    "queueing": Layer("queueing (person-seconds on each m²)", 0.5, 30),
    "pressure": Layer("highest pressure (N)", 10, 1000),
    "dose": Layer("highest gas dose (1 harms)", 0.005, 1),
}
Bounds = tuple[int, int, int, int]


def _bounds(cases: list[Case]) -> Bounds:
    points = pd.concat(case.cells[["x", "y"]] for case in cases).to_numpy()
    margin = 2 + int(np.ptp(points, axis=0).max()) // 15
    (west, south), (east, north) = points.min(axis=0) - margin, points.max(axis=0) + margin + 1
    return west, south, east, north


def _storeys(case: Case) -> list[int]:
    seconds = case.cells.groupby("storey")[LEVELS].sum().sum(axis=1)
    return sorted(seconds.nlargest(MOST_STOREYS).index)


def _draw_ground(ax: Axes, case: Case, number: int, bounds: Bounds) -> None:
    storey, frame = case.ground.all[number], shapely.box(*bounds)
    outside = frame - (frame if storey.free is None else storey.free)
    for shape, colour in (
        (outside, "#c9ccd2"),
        (storey.blocked, "#b5c9d3"),
        (storey.solid, "#7d828c"),
    ):
        fill_shape(ax, shape & frame, facecolor=colour, edgecolor=colour, linewidth=0.4, zorder=2)
    for shape, z in zip(case.zone_shapes, case.zone_heights, strict=True):
        if z is None or case.ground.at(z) == number:
            fill_shape(ax, shape, facecolor="none", edgecolor="#222222", linestyle="--", zorder=3)


def _name_exits(ax: Axes, case: Case, number: int) -> None:
    exits = case.exits.drop_duplicates("name")
    for each in exits.to_dict("records"):
        if case.ground.at(each["z"]) != number:
            continue
        start, end = np.array(each["start"]), np.array(each["end"])
        ax.add_patch(
            Rectangle(each["start"], *(end - start), color="#0a8a3a", fill=False, zorder=4)
        )
        if len(exits) <= MOST_NAMED:
            style: dict[str, Any] = {"fontsize": 7, "color": "#06602a", "ha": "center", "zorder": 5}
            style["bbox"] = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 1}
            place = (start[0] + end[0]) / 2, end[1]
            ax.annotate(each["name"], place, (0, 4), textcoords="offset points", **style)


def _number_queues(ax: Axes, case: Case, storey: int) -> None:
    circle = {"boxstyle": "circle", "facecolor": "white"}
    for number, queue in enumerate(case.queues.head(MOST_QUEUES).to_dict("records"), 1):
        if queue["storey"] == storey:
            style: dict[str, Any] = {
                "bbox": circle,
                "fontsize": 7,
                "arrowprops": {"arrowstyle": "-"},
            }
            place = queue["x"] + 0.5, queue["y"] + 0.5
            ax.annotate(
                str(number), place, (12, -16), textcoords="offset points", zorder=6, **style
            )


def _raster(cells: pd.DataFrame, key: str, bounds: Bounds) -> tuple[Any, Bounds]:
    west, south, east, north = bounds
    side = math.ceil(max(east - west, north - south) / MOST_SQUARES)
    rows, columns = math.ceil((north - south) / side), math.ceil((east - west) / side)
    image = np.full((rows, columns), np.nan)
    np.fmax.at(image, ((cells["y"] - south) // side, (cells["x"] - west) // side), cells[key])
    return image, (west, west + columns * side, south, south + rows * side)


def draw(cases: list[Case], key: str) -> Figure | None:
    """None if there is nothing to show."""
    layer = LAYERS[key]
    shown = [case.cells[case.cells[key] >= layer.least] for case in cases]
    if not any(map(len, shown)):
        return None
    west, south, east, north = bounds = _bounds(cases)
    top = max(layer.least_top, *(cells[key].max() for cells in shown if len(cells)))
    style: dict[str, Any] = {"cmap": "inferno_r", "norm": Normalize(-top / 25, top)}
    if key == "level":
        style = {"cmap": ListedColormap(LEVEL_COLOURS), "norm": BoundaryNorm(np.arange(7) - 0.5, 6)}
    panels = [
        (n, case, cells) for case, cells in zip(cases, shown, strict=True) for n in _storeys(case)
    ]
    shape = (north - south) / (east - west)
    across = 1 if len(panels) == 1 or shape < 0.35 else 2
    down = math.ceil(len(panels) / across)
    height = min((WIDTH / across - 0.7) * shape, 7) + 0.7
    figure = Figure(figsize=(WIDTH, down * height + 1.1), layout="compressed")
    for place, (number, case, cells) in enumerate(sorted(panels, key=lambda panel: panel[0]), 1):
        ax = figure.add_subplot(down, across, place)
        image, extent = _raster(cells[cells["storey"] == number], key, bounds)
        drawn = ax.imshow(image, origin="lower", extent=extent, interpolation="nearest", **style)
        _draw_ground(ax, case, number, bounds)
        _name_exits(ax, case, number)
        if key == "queueing":
            _number_queues(ax, case, number)
        words = [case.label] * (len(cases) > 1)
        words += [f"the storey at {case.ground.all[number].low:.3g} m"] * (len(case.ground.all) > 1)
        ax.set(xlim=(west, east), ylim=(south, north), title=", ".join(words))
        ax.ticklabel_format(useOffset=False, style="plain")
        ax.tick_params(labelsize=8)
    bar = figure.colorbar(
        drawn, ax=figure.axes, label=layer.label, location="bottom", shrink=0.5, aspect=30
    )
    if key == "level":
        bar.set_ticks(range(6), labels=LEVELS)
    else:
        bar.ax.set_xlim(0, top)
    return figure
