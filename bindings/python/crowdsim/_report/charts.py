"""The report's charts."""

import base64
import warnings
from io import BytesIO

import numpy as np
from matplotlib.figure import Figure

from .case import Case
from .findings import TIMES, headline_time

COLOURS = ["#2b7bd6", "#d7301f", "#12a594", "#b8860b", "#8e44ad", "#555555", "#e377c2", "#8c564b"]


def as_address(figure: Figure) -> str:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the tables give names in any script
        figure.savefig(picture := BytesIO(), format="png", dpi=110, metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode()


def clearing(cases: list[Case]) -> Figure:
    figure, key = Figure(figsize=(9.5, 3.4), layout="constrained"), headline_time(cases)
    curve, *others = figure.subplots(1, 2 if key else 1, squeeze=False)[0]
    for case, colour in zip(cases, COLOURS, strict=False):
        inside = case.runs["to_leave"].to_numpy() - case.series("left")
        low, middle, high = np.percentile(inside, [0, 50, 100], axis=1)
        curve.fill_between(inside.index, low, high, color=colour, alpha=0.2, linewidth=0)
        curve.plot(inside.index, middle, color=colour, label=case.label)
        for ax in others:
            ax.ecdf(case.runs[key], color=colour)
            ax.set(xlabel=f"{TIMES[key or '']} (s)", ylabel="share of runs")
    curve.set(xlabel="time (s)", ylabel="people yet to leave", xlim=(0, None), ylim=(0, None))
    if len(cases) > 1:
        curve.legend(frameon=False)
    return figure


def flows(case: Case) -> Figure:
    figure = Figure(figsize=(9.5, 3), layout="constrained")
    ax = figure.subplots()
    busiest = case.exits.groupby("name")["forward"].sum().nlargest(len(COLOURS)).sort_index()
    lines = []
    for name, colour in zip(busiest.index, COLOURS, strict=False):
        left = case.series(f"exit:{name}").mean(axis=1)
        times = left.index.to_numpy()
        gained = np.interp(times + 5, times, left) - np.interp(times - 5, times, left)
        lines += ax.plot(times, gained / 10, color=colour)
    ax.legend(lines, list(busiest.index), frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    ax.set(xlabel="time (s)", ylabel="people a second, over 10 s", xlim=(0, None), ylim=(0, None))
    return figure
