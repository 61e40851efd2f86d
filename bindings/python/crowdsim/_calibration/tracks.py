"""Tracks, summed up in curves that need no person matched with a simulated one."""

import math
from typing import Any

import numpy as np
import pandas as pd

from .._errors import ArgumentError, FormatError
from .._values import Array, numbers
from .._world import TICK
from .measures import Box, Camera
from .observed import Observed, check_clock
from .track_files import read_tracks

SHORTEST_STEP = 1.0  # seconds: a stride, so that the sway of a head is not taken for speed
MOST_FRAMES = 2000
MARGIN = 1.0  # metres
WIDEST_VIEW = 16_000  # metres, as a world is
INSTANT = 1e-4  # seconds


def observe_tracks(given: Any, view: Any, start: float, duration: float) -> Observed:
    source, tracks = read_tracks(given)
    ids, time, x, y = (tracks[name].to_numpy() for name in ("id", "time", "x", "y"))
    time = time - start
    check_clock(source, time.max(), duration)
    gaps = np.diff(time)[np.diff(ids) == 0]
    if not len(gaps):
        raise FormatError(f"{source} has nobody in more than one row, and so no tracks")
    first = math.ceil(max(time.min(), 0) / TICK - INSTANT) * TICK
    length = time.max() - first
    step = max(SHORTEST_STEP, float(np.median(gaps)), length / MOST_FRAMES)
    step = math.ceil(step / TICK - INSTANT) * TICK
    if length + INSTANT < step:
        raise FormatError(f"{source} covers less than {step:g} s, which is too short to compare")
    box = _view_of(ids, time, x, y) if view is None else _box(view)
    if max(box[2] - box[0], box[3] - box[1]) > WIDEST_VIEW:
        raise FormatError(f"{source} spans more than {WIDEST_VIEW:,} m; check its x and y")
    camera = Camera(box, first, step, int((length + INSTANT) / step) + 1)
    curves = camera.curves(*_at_frames(camera, ids, time, x, y))
    if not curves["metres walked"][2].any():
        raise FormatError(f"{source} has nobody who moves within the view for {step:g} s")
    table = pd.concat(
        [
            pd.DataFrame({"series": name, "along": along, "at": at, "observed": values * 1.0})
            for name, (along, at, values) in curves.items()
        ],
        ignore_index=True,
    )
    scales = table.groupby("series")["observed"].transform("max").clip(lower=1).to_numpy()
    return Observed(table, scales, camera)


def _box(view: Any) -> Box:
    box = numbers(view, "view")
    if box.shape != (4,) or not (box[:2] < box[2:]).all():
        raise ArgumentError("view must be (x0, y0, x1, y1), from the lower corner to the upper")
    return float(box[0]), float(box[1]), float(box[2]), float(box[3])


def _view_of(ids: Array, time: Array, x: Array, y: Array) -> Box:
    """The box round the tracks. A side at which people come or go is the edge of the picture.
    Any other is only as far as these people happened to get, so it is moved out."""
    is_new = np.diff(ids) != 0
    comes = np.r_[True, is_new] & (time > time.min())
    goes = np.r_[is_new, True] & (time < time.max())

    def edge(outward: Array) -> float:
        is_cut = (outward[comes | goes] > outward.max() - MARGIN / 2).any()
        return float(outward.max() + (0 if is_cut else MARGIN))

    return -edge(-x), -edge(-y), edge(x), edge(y)


def _at_frames(camera: Camera, ids: Array, time: Array, x: Array, y: Array) -> list[Array]:
    """Where each was at the camera's times, but for those lost from sight around then."""
    frame = np.ceil((time - camera.first - INSTANT) / camera.step).astype(np.int64)
    wait = camera.first + frame * camera.step - time
    gap = np.r_[np.where(np.diff(ids) == 0, np.diff(time), np.inf), np.inf]
    is_between = (wait < gap - INSTANT) & (gap < 1.5 * camera.step)
    kept = ((wait <= INSTANT) | is_between) & (frame >= 0) & (frame < camera.frames)
    share = np.where(wait > INSTANT, wait / gap, 0)
    places = [along + share * np.r_[np.diff(along), 0] for along in (x, y)]
    return [column[kept] for column in (frame, ids, *places)]
