"""A plain plan, for when there is no browser. examples/runner/frames.h gives the layout."""

import base64
import bisect
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from .._errors import FormatError

Record = dict[str, Any]
Whole = NDArray[np.int64]

EMOTIONS = "#f6d04d", "#f0483e", "#3f8efc", "#b45cf2", "#a3aebe"
OUTSIDE, GROUND, OBSTACLE, ROAD, OFFICER, WEAPON = (
    "#0b0e13",
    "#1b222d",
    "#394456",
    "#272f3d",
    "#4fe0cb",
    "#8fdc9a50",
)
SMOOTHING = 2  # times the size at which it is drawn


def numbers_in(text: str) -> Iterator[int]:
    number = shift = 0
    for byte in base64.b64decode(text + "=" * (-len(text) % 4)):
        number, shift = number | (byte & 127) << shift, shift + 7
        if byte < 128:
            yield number
            number = shift = 0


def places_before(frame: Record) -> Whole:
    """Of each person in the frame before, or -1."""
    if "roster" not in frame:
        return np.arange(frame["count"])
    runs, numbers = [np.arange(0)], numbers_in(frame["roster"])
    for run in numbers:
        first = next(numbers)
        if run & 1:
            next(numbers)
        runs.append(np.full(run >> 1, -1) if run & 1 else first + np.arange(run >> 1))
    return np.concatenate(runs)


def changed(before: Whole, places: Whole, text: str) -> Whole:
    values, at, numbers = np.append(before, 0)[places], 0, numbers_in(text)
    for step in numbers:
        if step:
            values[at] += (step >> 1) ^ -(step & 1)
        at += 1 if step else next(numbers)
    return values


class Plan:
    def __init__(
        self, records: list[Record], size: tuple[int, int], shot: Mapping[str, str]
    ) -> None:
        self.records, self.size = records, size
        self.happenings = [
            each for each in records if each["kind"] in ("weapon", "aim", "stop", "door")
        ]
        tracks = records[0]["tracks"]
        names = [track["name"] for track in tracks]
        wanted = [
            names.index("position"),
            names.index("position") + 1,
            *map(names.index, ("emotion", "role")),
        ]
        self.step, self.officer = (
            tracks[wanted[0]]["step"],
            tracks[wanted[3]]["names"].index("officer"),
        )
        self.times: list[float] = []
        self.frames: list[tuple[Whole, Whole]] = []
        columns = np.zeros((4, 0), np.int64)
        for frame in self.of_kind("frame"):
            try:
                places = places_before(frame)
                columns = np.array(
                    [
                        changed(old, places, frame.get(str(n), ""))
                        for old, n in zip(columns, wanted, strict=True)
                    ]
                )
            except (IndexError, StopIteration, ValueError):
                raise FormatError(f"the recording is damaged at {frame['time']} s") from None
            self.times.append(frame["time"])
            self.frames.append((places, columns))
        seen = (
            np.hstack([np.zeros((2, 1)), *(each[:2] for _, each in self.frames[::10])]) * self.step
        )
        low, high = np.percentile(seen, [2, 98], axis=1)
        origin = records[0]["origin"]
        self.centre = (
            np.array([float(shot["x"]), float(shot["y"])]) - origin
            if "x" in shot
            else (low + high) / 2
        )
        fitted = np.min(np.array(size) / (1.25 * np.maximum(high - low, 16)))
        self.scale = SMOOTHING * (size[0] / float(shot["across"]) if "across" in shot else fitted)

    def of_kind(self, *kinds: str) -> list[Record]:
        return [each for each in self.records if each["kind"] in kinds]

    def pixels(self, points: Any) -> list[float]:
        offsets = (np.reshape(points, (-1, 2)) - self.centre) * (self.scale, -self.scale)
        return list((offsets + np.array(self.size) * SMOOTHING / 2).ravel())

    def fill(self, pen: ImageDraw.ImageDraw, area: Record, colour: str, holes: str) -> None:
        for polygon in area["polygons"]:
            for number, ring in enumerate(polygon):
                pen.polygon(self.pixels(ring), holes if number else colour)

    def disc(self, pen: ImageDraw.ImageDraw, centre: Any, radius: float, colour: str) -> None:
        x, y = self.pixels(centre)
        pen.circle((x, y), max(radius * self.scale, 1.5 * SMOOTHING), colour)

    def draw_map(self, pen: ImageDraw.ImageDraw, time: float) -> None:
        latest = {
            (each["kind"], each["id"]): each for each in self.happenings if each["time"] <= time
        }
        for ground in self.of_kind("ground", "floor"):
            self.fill(pen, ground, GROUND, OUTSIDE)
        for road in self.of_kind("road"):
            pen.line(
                self.pixels([road["from"], road["to"]]), ROAD, round(road["width"] * self.scale)
            )
        for (kind, weapon), aim in latest.items():
            if kind == "aim" and ("stop", weapon) not in latest:
                self.disc(pen, aim["from"], aim.get("radius", 0), WEAPON)
                pen.line(
                    self.pixels([aim["from"], aim.get("to", aim["from"])]), WEAPON, 4 * SMOOTHING
                )
        for obstacle in self.of_kind("obstacle"):
            if not latest.get(("door", obstacle["id"]), obstacle)["open"]:
                self.fill(pen, obstacle, OBSTACLE, GROUND)

    def __call__(self, time: float, _turn: float) -> Image.Image:
        is_open = not self.of_kind("ground", "floor")
        picture = Image.new(
            "RGB",
            (SMOOTHING * self.size[0], SMOOTHING * self.size[1]),
            GROUND if is_open else OUTSIDE,
        )
        pen = ImageDraw.Draw(picture, "RGBA")
        self.draw_map(pen, time)
        number = max(bisect.bisect_right(self.times, time) - 1, 0)
        _, now = self.frames[number]
        points = now[:2].astype(float)
        if number + 1 < len(self.frames):
            places, then = self.frames[number + 1]
            share = (time - self.times[number]) / (self.times[number + 1] - self.times[number])
            stayed = places[places >= 0]
            points[:, stayed] += (then[:2, places >= 0] - points[:, stayed]) * share
        for point, emotion, role in zip(points.T * self.step, now[2], now[3], strict=True):
            self.disc(
                pen,
                point,
                0.22,
                OFFICER if role == self.officer else EMOTIONS[emotion % len(EMOTIONS)],
            )
        return picture.reduce(SMOOTHING)
