"""The benchmark's picture: cost against the size of the crowd, and how well each crowd walks."""

from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator, StrMethodFormatter

from .parts import ROWS, SIZES, late, plaza, riot
from .results import CROWDSIM, TICK, Results

COLOURS = dict(zip(ROWS, ("#0072b2", "#56b4e9", "#d55e00", "#009e73", "#cc79a7"), strict=True))


def draw_costs(axes: Axes, results: Results) -> None:
    lines = [(row, plaza(SIZES[0], row).name, plaza, "o-") for row in ROWS]
    for row, label, run_of, style in [*lines, (CROWDSIM, "crowdsim, demonstrators", riot, "s--")]:
        found = [results[run] for size in SIZES if (run := run_of(size, row)) in results]
        if found:
            people, costs = [r.run.people for r in found], [np.median(r.cost) for r in found]
            axes.loglog(people, costs, style, color=COLOURS[row], label=label, markersize=4)
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    real_time = [1e9 * TICK / size for size in SIZES]
    axes.loglog(SIZES, real_time, ":", color="grey", label="real time")
    axes.set(title="Cost in the first 6 s, on one thread", xlabel="people")
    axes.set_ylabel("ns per agent-tick")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axis.set_minor_locator(NullLocator())
    axes.grid(alpha=0.25)


def draw_quality(axes: Axes, results: Results, measure: str, title: str, scale: float) -> None:
    for place, row in enumerate(ROWS):
        for group, run in enumerate((plaza(SIZES[0], row), late(SIZES[0], row))):
            if run in results:
                value = scale * getattr(results[run].quality, measure)
                offset = (place - (len(ROWS) - 1) / 2) / (len(ROWS) + 1)
                axes.bar(group + offset, value, 0.9 / (len(ROWS) + 1), color=COLOURS[row])
    axes.set_xticks([0, 1], ["first 6 s", "after a minute"])
    axes.set_title(title, fontsize="medium")


def draw(results: Results, path: Path) -> None:
    """Needs the part `plaza`, and shows what it finds of `scale`, `late` and `riot`."""
    figure = Figure(figsize=(9, 5.5), layout="constrained")
    grid = figure.add_gridspec(1, 2, width_ratios=(2, 1))
    left, right = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
    draw_costs(left.subplots(), results)
    left.legend(loc="outside lower center", ncols=3, frameon=False, fontsize="small")
    measures = (
        ("progress", "progress, m/s", 1),
        ("overlapping", "people overlapping, %", 100),
        ("acceleration", "acceleration, m/s²", 1),
    )
    for axes, measure in zip(right.subplots(len(measures)), measures, strict=True):
        draw_quality(axes, results, *measure)
    right.suptitle(f"Walking, in a plaza of {results[plaza(SIZES[0])].run.people:,}")
    # Text stays text, and the same figures give the same file.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "", "font.sans-serif": "DejaVu Sans"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
