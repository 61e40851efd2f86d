"""The report's tables, as rows of text."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._intervals import interval
from .case import Case
from .cells import LEVELS, STANDING, WALKING
from .findings import TIMES, difference, figure

MOST_QUEUES = 8
NEAR = 12  # m from a queue's worst square, within which an exit or counter names it
CROWDING = {
    "highest_density": "highest density (people/m²)",
    "highest_pressure": "highest pressure on a chest (N)",
    "queueing_seconds": "time spent queueing (person-seconds)",
}
HARM = {
    "injured": "injured, officers apart",
    "immobile": "left unable to move",
    "dead": "killed",
    "falls": "falls",
    "exposed": "exposed to weapons",
    "children_exposed": "children exposed to weapons",
    "officers_injured": "officers injured",
    "arrests": "arrests",
    "crush_seconds": "time in a crush (person-seconds)",
}


@dataclass(frozen=True)
class Table:
    heading: list[str]
    rows: list[list[str]]
    words: int = 1  # how many columns, from the left, are not numbers


def _mean(values: "pd.Series[float]", signed: bool = False) -> str:
    if values.isna().any():
        return f"not in {values.isna().sum()} of {len(values)} runs"
    bounds = interval(values) if signed or values.min() < 0 else np.maximum(interval(values), 0)
    mean, low, high = (figure(each, signed) for each in bounds)
    return f"{mean} ({low} to {high})" if low != high else mean


def _spread(values: "pd.Series[float]") -> tuple[float, float, float]:
    return values.std(skipna=False), values.min(), values.max(skipna=False)


def measures(cases: list[Case], names: dict[str, str]) -> Table:
    if len(cases) == 1:
        runs = cases[0].runs
        rows = [
            [name, _mean(runs[key]), *map(figure, _spread(runs[key]))]
            for key, name in names.items()
        ]
        return Table(["", "mean (95% interval)", "sd", "least", "most"], rows)
    rows = [
        [name, *(_mean(case.runs[key]) for case in cases), _mean(difference(cases, key), True)]
        for key, name in names.items()
    ]
    return Table(["mean (95% interval)", "A", "B", "B less A, by seed"], rows)


def times(cases: list[Case]) -> Table:
    names = {key: f"{name} (s)" for key, name in TIMES.items()}
    return measures(
        cases, names | {"to_leave": "people with an exit", "not_out": "not out at the end"}
    )


def harm(cases: list[Case]) -> Table:
    causes = [str(key) for key in cases[0].runs if str(key).startswith(("injured_by", "killed_by"))]
    spoken = {key: key.replace("_", " ").replace("nlw", "non-lethal weapon") for key in causes}
    names = HARM | spoken
    seen = [key for key in names if all(key in c.runs for c in cases)]
    seen = [
        key for key in seen if key in ("injured", "dead") or any(c.runs[key].any() for c in cases)
    ]
    return measures(cases, {key: names[key] for key in seen})


def exits(case: Case) -> Table:
    rows = []
    for name, own in case.exits.groupby("name", sort=False):
        left = case.series(f"exit:{name}")
        gained = left - left.reindex(left.index - 10, method="ffill").fillna(0).to_numpy()
        numbers = [
            own["flow"].mean(),
            gained.max().mean() / 10,
            *own[["first_time", "last_time"]].mean(),
        ]
        rows.append(
            [str(name), _mean(case.runs[f"left_by_{name}"].fillna(0)), *map(figure, numbers)]
        )
    heading = ["people", "mean flow (/s)", "busiest 10 s (/s)", "first (s)", "last (s)"]
    return Table(["exit", *heading], rows)


def counters(case: Case) -> Table:
    rows = []
    for name, own in case.counters.groupby("name", sort=False):
        is_line = own["area"].isna().all()
        flow, most = (figure(own["flow"].mean()), "") if is_line else ("", _mean(own["most"]))
        passed = map(_mean, (own["forward"], own["backward"]))
        rows.append([str(name), *passed, flow, most, figure(own["last_time"].mean())])
    heading = ["forward, or in", "back, or out", "mean flow (/s)", "most inside", "last (s)"]
    return Table(["counter", *heading], rows)


def levels(cases: list[Case]) -> Table:
    shares = [c.cells[LEVELS].sum() / max(c.cells[LEVELS].to_numpy().sum(), 1) for c in cases]
    rows = [
        [level, *(f"{[0, *scale][number]:.2f}" for scale in (WALKING, STANDING))]
        + [f"{share[level]:.1%}" for share in shares]
        for number, level in enumerate(LEVELS)
    ]
    labels = [f"of people's time{f' in {c.label}' * (len(cases) > 1)}" for c in cases]
    return Table(["level", "walking, from (/m²)", "standing, from (/m²)", *labels], rows)


def _landmark(case: Case, point: tuple[float, float]) -> str:
    marks = pd.concat([case.exits, case.counters]).drop_duplicates("name")
    corners = np.array([[*marks["start"]], [*marks["end"]]]).reshape(2, -1, 2)
    gaps = np.hypot(*(np.clip(point, corners.min(axis=0), corners.max(axis=0)) - point).T)
    return str(marks["name"].iloc[gaps.argmin()]) if (gaps < NEAR).any() else ""


def queues(case: Case) -> Table:
    rows = []
    for number, queue in enumerate(case.queues.head(MOST_QUEUES).to_dict("records"), 1):
        point = queue["x"] + 0.5, queue["y"] + 0.5
        height = f", at {case.ground.all[queue['storey']].low:.3g} m" * (len(case.ground.all) > 1)
        span = f"{queue['queue_starts']:.0f} to {queue['queue_ends']:.0f}"
        numbers = map(figure, (queue["queueing"] / 60, queue["size"], queue["density"]))
        rows.append([str(number), f"{point}{height}", _landmark(case, point), *numbers, span])
    heading = ["person-minutes", "ground (m²)", "density (/m²)", "seen from (s)"]
    return Table(["", "worst at", "near", *heading], rows, words=3)


def zones(case: Case) -> Table:
    rows, runs = [], case.runs
    for number, (name, start) in enumerate(zip(case.zone_names, case.zone_starts, strict=True), 1):
        crowds = case.caught.loc[lambda t, name=name: t["zone"] == name, "crowd"].value_counts()
        who = ", ".join(f"{crowd}: {figure(count / len(runs))}" for crowd, count in crowds.items())
        caught, stuck, margin = (
            runs[f"zone_{number}_{k}"] for k in ("caught", "still_inside", "margin")
        )
        margins = (
            ["not all got out", ""]
            if stuck.any()
            else [_mean(margin.dropna()), figure(margin.min())]
        )
        rows.append([name, who or "nobody", figure(start), _mean(caught), *margins])
    heading = ["untenable from (s)", "inside then", "margin (s)", "least margin (s)"]
    return Table(["zone", "who was inside", *heading], rows, words=2)
