"""Measured crowds: the dimensions of each run, how its people came in, and what was seen.

The figures are reduced from head tracks; docs/evidence.md credits each series. The starts are
generated: waiting areas were mostly off camera, and of entries only their rate and spread are kept.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import shapely
from shapely import Polygon, box

WAITING_DENSITY = 3.0  # people per m2, as in the corridor series

# Speed in one-way corridors: density from, to; speed at 10%, mean, 90%.
SPEED_BANDS = [
    (0.0, 0.5, 1.32, 1.47, 1.65),
    (0.5, 1.0, 1.23, 1.38, 1.52),
    (1.0, 1.5, 0.98, 1.17, 1.33),
    (1.5, 2.0, 0.61, 0.91, 1.12),
    (2.0, 2.5, 0.44, 0.58, 0.73),
    (2.5, 3.0, 0.35, 0.43, 0.52),
]

# RiMEA's envelope for single file: people per m, and speed at 10% and 90%.
SINGLE_FILE = [
    (0.3, 0.84, 1.47), (0.5, 0.71, 1.39), (0.7, 0.60, 1.31), (0.9, 0.45, 1.10), (1.1, 0.32, 0.84),
    (1.3, 0.19, 0.61), (1.5, 0.11, 0.49), (1.7, 0.07, 0.38), (1.9, 0.05, 0.31), (2.1, 0.03, 0.27),
]  # fmt: skip
RING_RADIUS = 26 / (2 * math.pi)


@dataclass(frozen=True, eq=False)
class Experiment:
    """`measured` names each figure as measures.py does, with the area or section after a space."""

    name: str
    kind: str
    walkable: Polygon | None
    crowds: Callable  # from a random generator to the scenario's
    measured: dict
    duration: float  # s, after which whoever is left counts as stuck
    line: list | None = None  # at which flow is counted
    areas: dict = field(default_factory=dict)  # for density and speed
    sections: dict = field(default_factory=dict)  # for where people cross
    near: Polygon | None = None  # for spacing, passing, lanes and turning
    between: tuple = ()  # two lines, for the time from one to the other
    width: float = math.nan  # m, of the narrowest place
    haste: float = 0.5


def waiting(region, count, nearest_to, density=WAITING_DENSITY):
    """The places of a triangular lattice in `region` that are nearest to a geometry."""
    spacing = math.sqrt(2 / (math.sqrt(3) * density))
    x0, y0, x1, y1 = region.buffer(-0.24).bounds
    rows = np.arange(y0, y1, spacing * math.sqrt(3) / 2)
    places = [
        (float(x), float(y))
        for row, y in enumerate(rows)
        for x in np.arange(x0 + row % 2 * spacing / 2, x1, spacing)
    ]
    assert len(places) >= count
    order = np.argsort(shapely.distance(shapely.points(places), nearest_to), kind="stable")
    return [places[i] for i in order[:count]]


def standing(streams, _random):
    return [{"positions": starts, "exit": {"box": to.bounds}} for starts, to in streams]


def newcomer(time, x, y, exit_box, **keys):
    area = {"box": [x - 0.1, y - 0.1, x + 0.1, y + 0.1]}
    return {"count": 1, "rate": 100, "start": time, "area": area, "exit": {"box": exit_box}, **keys}


def entering(streams, random):
    """A stream is its count, the times by which each third had come in, its x, the mean and the
    deviation of its y, the bounds of y, and its exit."""
    crowds = []
    for count, thirds, x, (mean, deviation), (low, high), to in streams:
        shares = np.cumsum(random.gamma(2, size=count))
        times = np.interp(shares / shares[-1], [0, 1 / 3, 2 / 3, 1], [0, *thirds])
        # Uniform, so that a full corridor is not fuller at its walls.
        ys = mean + deviation * math.sqrt(3) * random.uniform(-1, 1, count)
        ys = np.clip(ys, low + 0.27, high - 0.27)
        crowds += [newcomer(t, x, y, to.bounds) for t, y in zip(times, ys, strict=True)]
    return crowds


def joined(*parts):
    return shapely.union_all(parts).simplify(0)


def across(width, y0, y1, middle=0.0):
    return box(middle - width / 2, y0, middle + width / 2, y1)


def line_across(width, y, middle=0.0):
    return [(middle - width / 2, y), (middle + width / 2, y)]


def from_rest(name, kind, ground, streams, measured, **keys):
    """Time is up at four times what the real run needed."""
    duration = 4 * sum(len(starts) for starts, _ in streams) / measured["flow"]
    return Experiment(name, kind, ground, partial(standing, streams), measured, duration, **keys)


def usual(flow, density, speed, **more):
    return {"flow": flow, "density": density, "speed": speed, **more}


def long_neck(width, people, measured):
    ground = joined(across(7, -14, 0), across(width, 0, 4), across(7, 4, 8))
    streams = [(waiting(across(7, -14, -4), people, across(7, 0, 1)), across(7, 7, 8))]
    keys = {"line": line_across(width, 2), "areas": {"": across(2, -1.5, -0.5)}, "width": width}
    return from_rest(f"neck {width} m", "bottleneck", ground, streams, measured, **keys)


def short_neck(width, measured):
    ground = joined(across(20, -11.5, -0.5), across(width, -0.5, 0.5), across(20, 0.5, 8))
    starts = waiting(across(20, -11.5, -0.5), 348, shapely.Point(0, -0.5))
    front = across(2.8, -2.6, -0.6)
    return from_rest(
        f"short neck {width} m",
        "bottleneck",
        ground,
        [(starts, across(20, 7, 8))],
        measured,
        line=line_across(width, 0),
        areas={"": front},
        sections={"beyond": line_across(width + 1, 3)},
        near=front,
        width=width,
        haste=1,
    )


def gate(approach, haste, measured):
    is_wide = approach > 2
    hall = across(approach, -6.7 if is_wide else -19, 0)
    funnel = Polygon([(-0.4, 0), (0.4, 0), (0.25, 0.15), (-0.25, 0.15)])
    if is_wide:
        starts = waiting(hall, 75, across(3, 0, 1), density=2.7)
    else:
        starts = [(0.28 if i % 2 else -0.28, -0.5 - i // 2 * 0.55) for i in range(63)]
    return from_rest(
        f"gate 0.5 m from {approach} m, {'eager' if haste else 'unhurried'}",
        "gate",
        joined(hall, funnel, across(0.5, 0.15, 1.1), across(7, 1.1, 2.6)),
        [(starts, across(7, 2, 2.6))],
        measured,
        line=line_across(0.5, 0.55),
        areas={"": across(0.8, -1.3, -0.5) if is_wide else across(1.1, -2.5, -0.5)},
        near=across(3, -2, 0),
        width=0.5,
        haste=haste,
    )


def corridor(entrances, width, outlet, people, measured):
    """`entrances` are (width, middle) pairs. The corridor is 8 m long, 4 m past them."""
    hall = across(5, -35, -8.6)
    ground = joined(
        hall,
        *(across(size, -8.6, -8, middle) for size, middle in entrances),
        across(width + 2, -8, -4),
        across(width, -4, 4),
        across(outlet, 4, 4.1),
        across(width + 2, 4.1, 7.5),
    )
    inlet = sum(size for size, _ in entrances)
    return from_rest(
        f"corridor {inlet}, {width}, {outlet} m",
        "corridor",
        ground,
        [(waiting(hall, people, across(5, -8.6, -8)), across(width + 2, 6.5, 7.5))],
        measured,
        line=line_across(outlet, 4.05) if outlet < width else line_across(width, 0),
        areas={"": across(width, 0, 2)},
        between=(line_across(width, -4), line_across(width, 4)),
        width=min(inlet, outlet),
    )


def counterflow(inlet, people, keeping_right, measured):
    """Each leaves sideways at the far end; `keeping_right` is the share who did so to the right."""
    parts, streams = [across(3.6, -4, 4)], []
    for sign, count in zip((1, -1), people, strict=True):
        hall, door = across(5, -22 * sign, -8.1 * sign), across(inlet, -8.1 * sign, -8 * sign)
        parts += [hall, door, across(8.4, -8 * sign, -4 * sign)]
        starts = waiting(hall, count, across(5, -8.1 * sign, -8 * sign))
        goes_right = np.random.default_rng(count).random(count) < keeping_right
        for side, chosen in ((sign, goes_right), (-sign, ~goes_right)):
            group = [start for start, is_chosen in zip(starts, chosen, strict=True) if is_chosen]
            if group:
                streams.append((group, across(1.2, 5 * sign, 8 * sign, 3.6 * side)))
    return from_rest(
        f"counterflow {inlet} m",
        "counterflow",
        joined(*parts),
        streams,
        measured,
        line=line_across(3.6, 0),
        areas={"": across(3.6, -1, 1)},
        between=(line_across(3.6, -4), line_across(3.6, 4)),
        width=inlet,
    )


def open_counterflow():
    streams = [
        (249, (39, 78, 117), 4.46, (2.44, 0.72), (0, 4), box(-7.5, 0, -6.5, 4)),
        (231, (37, 79, 119), -5.54, (1.65, 0.81), (0, 4), box(5.5, 0, 6.5, 4)),
    ]
    measured = usual(4.06, 1.015, 1.01, closest=0.378, nearest=0.623, passing=0.562)
    middle = box(-3.5, 0, 2.5, 4)
    return Experiment(
        "counterflow, open ends",
        "counterflow",
        box(-7.5, 0, 6.5, 4),
        partial(entering, streams),
        measured | {"lanes": 0.892, "time": 5.989, "turning": 8.449},
        200,
        line=[(-0.5, 0), (-0.5, 4)],
        areas={"": middle},
        near=middle,
        between=([(-3.5, 0), (-3.5, 4)], [(2.5, 0), (2.5, 4)]),
    )


CORNER_FIGURES = (
    *("flow", "density before", "speed before", "density after", "speed after", "closest"),
    *("nearest", "offset bend", "spread bend", "offset after", "spread after", "time"),
)


def corner(width, inlet, entries, figures):
    count, thirds, y = entries
    stream = (count, thirds, 3.8, y, (-width, 0), box(-width, 7, 0, 8))
    after = [(0, 3), (-width, 3)]
    return Experiment(
        f"corner {width} m, fed by {inlet} m",
        "corner",
        joined(box(-width, -width, 5, 0), box(-width, 0, 0, 8)),
        partial(entering, [stream]),
        dict(zip(CORNER_FIGURES, figures, strict=True)),
        150,
        line=[(0, 2), (-width, 2)],
        areas={"before": box(0, -width, 2, 0), "after": box(-width, 1, 0, 3)},
        sections={"bend": [(0, 0), (-width, -width)], "after": after},
        near=box(-width, -width, 2, 3),
        between=([(2, 0), (2, -width)], after),
    )


def junction():
    to = box(-2.4, 7, 0, 8)
    streams = [
        (67, (17, 36, 54), 3.8, (-0.98, 0.39), (-2.4, 0), to),
        (67, (19, 37, 56.5), -4.71, (-1.08, 0.38), (-2.4, 0), to),
    ]
    sections = {"offset bend": 0.429, "spread bend": 0.267}
    sections |= {"offset stem": 1.208, "spread stem": 0.584}
    return Experiment(
        "T junction 2.4 m",
        "corner",
        joined(box(-6, -2.4, 5, 0), box(-2.4, 0, 0, 8)),
        partial(entering, streams),
        usual(2.28, 0.734, 1.296, closest=0.477, nearest=0.785) | sections,
        150,
        line=[(0, 2), (-2.4, 2)],
        areas={"": box(-2.4, 1, 0, 3)},
        sections={"bend": [(0, 0), (-1.2, -1.2)], "stem": [(-2.4, 3), (0, 3)]},
        near=box(-2.4, -2.4, 2, 3),
    )


def filled_ring(density):
    """The ground and the crowds of a ring 26 m round, too narrow to pass in."""
    middle, count = shapely.Point(0, 0), round(density * 26)

    def at(turn):
        angle = 2 * math.pi * turn
        return [RING_RADIUS * math.cos(angle), RING_RADIUS * math.sin(angle)]

    crowds = [
        {
            "positions": [at(i / count)],
            "waypoints": [at(i / count + k / 16) for k in range(1, 17)],
            "loop": True,
        }
        for i in range(count)
    ]
    return middle.buffer(RING_RADIUS + 0.3, 32) - middle.buffer(RING_RADIUS - 0.3, 32), crowds


def strollers(random):
    """Each group enters abreast at one speed; three quarters go one way, and keep to the right."""
    crowds = []
    for number, size in enumerate([1] * 200 + [2] * 77 + [3] * 18 + [4] * 8):
        is_westward = random.random() < 0.77
        ends = (2.3, -5.8) if is_westward else (-5.8, 3)
        y = 5.7 - random.gamma(2.2, 0.9) if is_westward else 4.2 - random.gamma(1.7, 0.8)
        time, drift = random.uniform(0, 158), random.normal(0, 0.9)
        speed = max(random.normal(0.874, 0.19), 0.35)
        keys = {"speed": speed} | ({"group": f"g{number}"} if size > 1 else {})
        for place in y + 0.55 * (np.arange(size) - (size - 1) / 2):
            to = [ends[1] - 0.3, place + drift - 0.3, ends[1] + 0.3, place + drift + 0.3]
            crowds.append(newcomer(time, ends[0], place, to, **keys))
    return crowds


def street():
    middle = box(-5, 1, 2.5, 5.3)
    measured = {"speed": 0.855, "closest": 0.364, "nearest": 0.593, "passing": 0.613}
    measured["turning"] = 11.629
    keys = {"areas": {"": middle}, "near": middle}
    return Experiment("a festival's street", "street", None, strollers, measured, 240, **keys)


# fmt: off
FITTED = [
    gate(5.6, 1, usual(1.211, 7.377, 0.137, gaps=0.302, closest=0.215, nearest=0.297)),
    gate(5.6, 0, usual(1.161, 7.37, 0.113)),
    gate(1.2, 1, {"flow": 1.255, "density": 5.551}),
    gate(1.2, 0, {"flow": 1.002, "density": 2.614}),
    long_neck(0.9, 170, usual(1.558, 4.07, 0.205)),
    long_neck(1.6, 178, usual(2.797, 4.03, 0.291)),
    short_neck(5.0, usual(13.817, 4.076, 0.616, closest=0.26, nearest=0.374)
               | {"offset beyond": 3.075, "spread beyond": 1.517}),
    corridor([(0.5, -0.05)], 1.8, 1.8, 61, usual(1.278, 0.52, 1.352, time=5.71)),
    corridor([(1.8, 0)], 1.8, 0.7, 148, usual(1.621, 2.94, 0.336, time=20.98)),
    corridor([(1.8, 0.6)], 1.8, 1.8, 220, usual(2.908, 1.64, 0.983, time=8.2)),
    corridor([(3.0, 0.05)], 3.0, 2.0, 351, usual(3.821, 2.27, 0.582, time=12.65)),
    short_neck(3.0, usual(7.162, 5.07, 0.359)),
    corridor([(0.5, -0.5), (0.5, 0.55)], 1.8, 1.8, 121, usual(2.44, 1.12, 1.21, time=6.54)),
    counterflow(1.2, (164, 143), 0.98, usual(4.657, 1.49, 0.872, time=9.04)),
    counterflow(2.0, (166, 142), 0.5, usual(4.542, 2.52, 0.527, time=14.22)),
    open_counterflow(),
    corner(2.4, 0.8, (111, (19.5, 38, 57.4), (-1.19, 0.51)),
           (1.902, 0.653, 1.256, 0.603, 1.308, 0.459, 0.777, 0.699, 0.429, 1.136, 0.536, 4.922)),
    corner(3.0, 3.0, (222, (13, 30, 49.3), (-1.52, 0.78)),
           (4.134, 1.959, 0.701, 1.557, 0.887, 0.35, 0.555, 1.289, 0.789, 1.509, 0.789, 8.726)),
    street(),
]

# The fit never sees these.
HELD_OUT = [
    long_neck(1.2, 178, usual(2.265, 4.76, 0.226)),
    long_neck(2.0, 178, usual(3.46, 3.89, 0.341)),
    corridor([(1.8, 0.05)], 1.8, 1.2, 170, usual(2.342, 2.06, 0.65, time=11.44)),
    corridor([(2.4, 0.2)], 2.4, 2.4, 246, usual(3.982, 1.75, 0.938, time=8.76)),
    counterflow(0.5, (61, 57), 0.99, usual(2.347, 0.44, 1.478, time=5.5)),
    corner(3.0, 0.5, (65, (18.5, 36.5, 53), (-1.33, 0.42)),
           (1.248, 0.302, 1.355, 0.311, 1.323, 0.455, 0.895, 0.652, 0.402, 1.28, 0.57, 4.745)),
    corner(2.4, 2.4, (161, (12.7, 26.8, 44.8), (-1.17, 0.61)),
           (3.44, 2.034, 0.704, 1.51, 0.957, 0.355, 0.54, 0.966, 0.596, 1.159, 0.609, 7.952)),
    junction(),
]
# fmt: on

EXPERIMENTS = FITTED + HELD_OUT
