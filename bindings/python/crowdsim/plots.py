"""Pictures with matplotlib. Each draws on the axes given, or on new ones, and returns them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ._enums import Emotion, Posture, Role, Shape
from ._errors import ArgumentError
from ._extras import needs_extra
from ._trajectories import Trajectories
from ._weapons import Nlw
from ._world import World

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["emotions", "ground", "paths", "pressure", "scene"]

STOREY_REACH = 1.5  # m above and below

# By Emotion, in the hues of the replay page.
COLOURS = ["#e3b505", "#d7301f", "#2b7bd6", "#8e44ad", "#777777"]
ROLE_STYLES = {
    Role.OFFICER: ("s", "#12a594"),
    Role.LEADER: ("^", "black"),
    Role.ANIMAL: ("d", "#8c6d31"),
    Role.CAR: ("s", "#444444"),
    Role.SEEKER: ("P", "#2b7bd6"),
    Role.TARGET: ("X", "#d7301f"),
    Role.ACTOR: ("p", "#8e44ad"),
}


def _axes(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    with needs_extra("plots"):
        from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def _legend(ax: Axes) -> None:
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def fill_shape(ax: Axes, shape: Any, **style: Any) -> None:
    import shapely.plotting

    for part in shapely.get_parts(shape):
        if part.geom_type == "Polygon" and not part.is_empty:
            ax.add_artist(shapely.plotting.patch_from_polygon(part, **style))


def _effect(weapon: Nlw) -> Any:
    import shapely

    start, size = np.array(weapon.position[:2]), weapon.settings
    if weapon.shape == Shape.DISC:
        return shapely.Point(start).buffer(size["radius"])
    end = np.array(weapon.target[:2])
    if weapon.shape != Shape.SEGMENT:
        opening = size["angle"] if weapon.shape == Shape.CONE else 0
        angles = np.arctan2(*(end - start)[::-1]) + np.linspace(-0.5, 0.5, 33) * opening
        arc = start + size["range"] * np.c_[np.cos(angles), np.sin(angles)]
        if weapon.shape == Shape.CONE:
            return shapely.Polygon([start, *arc])
        end = arc[0]
    return shapely.LineString([start, end]).buffer(size["width"] / 2, cap_style="flat")


def _is_on(z: float | None, height: Any) -> Any:
    """No storey chosen takes in all, and what has no height is on every one."""
    return z is None or height is None or abs(height - z) < STOREY_REACH


def _people(world: World, z: float | None, *fields: str) -> dict[str, Any]:
    state = world.query("position", *fields)
    if z is None:
        return dict(state)
    return {name: values[_is_on(z, state["position"][:, 2])] for name, values in state.items()}


def ground(world: World, ax: Axes | None = None, *, z: float | None = None) -> Axes:
    """The walkable area, stairs, roads, zones and obstacles; low ones and doors are paler.

    Storeys lie over each other, unless `z` gives the height of one.
    """
    with needs_extra("plots"):
        import shapely

    ax = _axes(ax)
    shapes = []
    floors = [floor.area for floor in world.floors if _is_on(z, floor.z)]
    for area in [world.walkable] if world.walkable else floors:
        shapes.append(world.area_shape(area))
        fill_shape(ax, shapes[-1], facecolor="#f6f5f1", edgecolor="#555555", zorder=0)
    for stair in world.stairs:
        ends = np.array([stair.start, stair.end])
        if np.any(_is_on(z, ends[:, 2])):
            shapes.append(shapely.LineString(ends[:, :2]).buffer(stair.width / 2, cap_style="flat"))
            fill_shape(ax, shapes[-1], facecolor="#e2e2e2", edgecolor="#555555", hatch="++")
    for road in world.roads:
        shapes.append(shapely.LineString([road.start, road.end]).buffer(road.width / 2))
        fill_shape(ax, shapes[-1], facecolor="#e2e2e2", edgecolor="none", zorder=0)
    for zone in world.zones:
        if zone.area and zone.is_active and _is_on(z, world.area_height(zone.area)):
            fill_shape(
                ax, world.area_shape(zone.area), facecolor="#d7301f", edgecolor="#d7301f", alpha=0.2
            )
    for obstacle in world.obstacles:
        if not _is_on(z, world.area_height(obstacle.area)):
            continue
        shapes.append(world.area_shape(obstacle.area))
        colour = "#d9d9d9" if obstacle.is_low or obstacle.is_door or obstacle.ground else "#a6a6a6"
        fill_shape(ax, shapes[-1], facecolor=colour, edgecolor=colour, fill=not obstacle.is_open)
    if shapes:
        ax.update_datalim(shapely.total_bounds(shapes).reshape(2, 2))
        ax.autoscale_view()
    ax.set(aspect="equal", xlabel="x (m)", ylabel="y (m)")
    return ax


def _mark_fallen(world: World, ax: Axes, z: float | None) -> None:
    state = _people(world, z, "posture")
    x, y, _ = state["position"][state["posture"] >= Posture.FALLEN].T
    if len(x):
        ax.scatter(x, y, s=20, marker="x", color="#00a0b0", label="fallen", zorder=4)
    ax.set_title(f"{world.time:g} s")


def pressure(
    world: World, ax: Axes | None = None, *, most: float = 2000, z: float | None = None
) -> Axes:
    """The ground, everyone in the colour of their pressure, up to `most` N, and the fallen."""
    ax = ground(world, ax, z=z)
    state = _people(world, z, "pressure")
    order = np.argsort(state["pressure"], kind="stable")
    x, y, _ = state["position"][order].T
    style: dict[str, Any] = {"cmap": "inferno_r", "vmin": -most / 10, "vmax": most, "zorder": 3}
    dots = ax.scatter(x, y, s=12, c=state["pressure"][order], linewidths=0, **style)
    bar = ax.figure.colorbar(dots, ax=ax, label="pressure (N)", location="bottom", shrink=0.6)
    bar.ax.set_xlim(0, most)
    _mark_fallen(world, ax, z)
    _legend(ax)
    return ax


def scene(world: World, ax: Axes | None = None, *, z: float | None = None) -> Axes:
    """The ground, the weapons' effects, everyone in the colour of their emotion, and the fallen."""
    ax = ground(world, ax, z=z)
    for weapon in (each for each in world.nlws if _is_on(z, each.position[2])):
        colour = "#777777" if weapon.settings["visibility"] else "#7fb800"
        alpha = 0.1 + 0.2 * weapon.settings["thickness"]
        fill_shape(ax, _effect(weapon), facecolor=colour, edgecolor="#4d7000", alpha=alpha)
    state = _people(world, z, "emotion", "role")
    is_plain = ~np.isin(state["role"], list(ROLE_STYLES))
    kinds = [(e, is_plain & (state["emotion"] == e), "o", COLOURS[e]) for e in Emotion]
    roles = [(role, state["role"] == role, *style) for role, style in ROLE_STYLES.items()]
    for kind, rows, marker, colour in [*kinds, *roles]:
        if rows.any():
            label = "no emotion" if kind is Emotion.NONE else kind.name.lower()
            x, y, _ = state["position"][rows].T
            ax.scatter(x, y, s=12, marker=marker, color=colour, linewidths=0, label=label, zorder=3)
    _mark_fallen(world, ax, z)
    _legend(ax)
    return ax


def paths(recorded: Trajectories, ax: Axes | None = None) -> Axes:
    """Everyone's track, coloured by emotion if that was recorded."""
    ax = _axes(ax)
    from matplotlib.collections import LineCollection

    columns = recorded.columns
    order = np.argsort(columns["id"], kind="stable")
    points, ids = np.c_[columns["x"], columns["y"]][order], columns["id"][order]
    feelings = columns.get("emotion", np.full(len(ids), Emotion.NONE))[order]
    breaks = np.flatnonzero((ids[1:] != ids[:-1]) | (feelings[1:] != feelings[:-1])) + 1
    starts, ends = np.r_[0, breaks][: len(ids)], np.r_[breaks, len(ids)][: len(ids)]
    # A stretch runs on to the next one's first point, if that is the same agent's.
    ends += ids[np.minimum(ends, len(ids) - 1)] == ids[starts]
    for emotion in Emotion:
        own = feelings[starts] == emotion
        if own.any():
            lines = [points[start:end] for start, end in zip(starts[own], ends[own], strict=True)]
            label = "" if emotion is Emotion.NONE else emotion.name.lower()
            style: dict[str, Any] = {"colors": COLOURS[emotion], "linewidths": 0.6, "label": label}
            ax.add_collection(LineCollection(lines, **style))
    ax.autoscale_view()
    ax.set(aspect="equal", xlabel="x (m)", ylabel="y (m)")
    _legend(ax)
    return ax


def emotions(recorded: Trajectories, ax: Axes | None = None) -> Axes:
    """How many are calm, angry, in fear and in panic, over time."""
    if "emotion" not in recorded.columns:
        raise ArgumentError("emotion was not among the fields recorded")
    ax = _axes(ax)
    times, frames = np.unique(recorded.columns["time"], return_inverse=True)
    felt = [emotion for emotion in Emotion if emotion is not Emotion.NONE]
    counts = [np.bincount(frames, recorded.columns["emotion"] == e, len(times)) for e in felt]
    ax.stackplot(times, counts, labels=[e.name.lower() for e in felt], colors=COLOURS)
    ax.set(xlabel="time (s)", ylabel="people")
    ax.margins(x=0)
    _legend(ax)
    return ax
