"""A calibration and a ranking, in words, tables and plots."""

import math

import pandas as pd
from matplotlib.figure import Figure

from .._calibration import Calibration, Sensitivity
from .tables import markdown_table

BLUE, GREY = "#3b7dbf", "#b8b8b8"
MOST_PANELS = 12
EFFECTS = {
    "morris": "mean change over the setting's whole span (Morris's mu*)",
    "sobol": "share of the variance, interactions included (Sobol's total index)",
}


def _figure(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.3g}"


def _label(name: object) -> str:
    return str(name).replace("$", r"\$")  # or matplotlib would read a formula


def fit_markdown(fit: Calibration) -> str:
    rows = [
        [
            row["setting"],
            _figure(row["best"]),
            f"{_figure(row['low'])} to {_figure(row['high'])}",
            f"{row['searched_from']:g} to {row['searched_to']:g}",
            row["verdict"],
        ]
        for row in fit.settings.to_dict("records")
    ]
    misfits = [
        ["to the data, on the seeds used for fitting", f"{fit.misfit:.1%}"],
        ["to the data, on fresh seeds", f"{fit.check_misfit:.1%}"],
        ["of one run to the mean of all, at most", f"{fit.noise:.1%}"],
    ]
    sections = [
        f"The best of {len(fit.evaluations):,} points, and the values that fit as well, "
        "but for chance:",
        markdown_table(["setting", "best", "fits as well", "searched", "verdict"], rows),
        "A misfit is a root mean square difference, as a share of the largest observed value:",
        markdown_table(["misfit", ""], misfits),
        "\n".join(f"- {note}" for note in fit.notes),
        "To run with the best values:",
        "    " + " ".join(f"--set {key}={value:.8g}" for key, value in fit.best.items()),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def fit_plot(comparison: pd.DataFrame) -> Figure:
    series = list(comparison.groupby("series", sort=False))
    shown = series[:MOST_PANELS]
    across = min(len(shown), 3)
    down = math.ceil(len(shown) / across)
    figure = Figure(figsize=(max(4 * across, 6.5), 3 * down + 0.5), layout="constrained")
    for place, (name, own) in enumerate(shown, start=1):
        ax = figure.add_subplot(down, across, place)
        band = {"color": BLUE, "alpha": 0.25, "linewidth": 0, "label": "range over fresh seeds"}
        ax.fill_between(own["at"], own["least"], own["most"], **band)  # type: ignore[arg-type]
        ax.plot(own["at"], own["simulated"], color=BLUE, label="simulated")
        ax.plot(own["at"], own["observed"], ".", color="black", markersize=4, label="observed")
        ax.set(title=_label(name), xlabel=own["along"].iloc[0])
    if len(shown) < len(series):
        figure.suptitle(f"The first {len(shown)} of {len(series)} series")
    legend = figure.axes[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=3, frameon=False)
    return figure


def rank_markdown(ranked: Sensitivity) -> str:
    sections = [f"From {len(ranked.runs):,} runs. An effect is the {EFFECTS[ranked.method]}."]
    for name, own in ranked.ranking.groupby("measure", sort=False):
        rows = [
            [
                row["setting"],
                _figure(row["effect"]),
                _figure(row["margin"]),
                "matters" if row["matters"] else "within noise" if row["effect"] else "no effect",
            ]
            for row in own.to_dict("records")
        ]
        sections += [
            f"On {name}, where chance alone gives up to {_figure(own['noise'].iloc[0])}:",
            markdown_table(["setting", "effect", "95% margin", "verdict"], rows),
        ]
    sections.append("The order holds for these spans only. More seeds lower the noise.")
    return "\n\n".join(sections) + "\n"


def rank_plot(ranked: Sensitivity) -> Figure:
    measures = list(ranked.ranking.groupby("measure", sort=False))
    height = 1.3 * len(measures) + 0.35 * len(ranked.ranking)
    figure = Figure(figsize=(9, height), layout="constrained")
    for place, (name, own) in enumerate(measures, start=1):
        ax = figure.add_subplot(len(measures), 1, place)
        colours = [BLUE if matters else GREY for matters in own["matters"]]
        ax.barh(own["setting"].map(_label), own["effect"], xerr=own["margin"], color=colours)
        ax.axvline(own["noise"].iloc[0], color="black", linestyle="--", label="chance alone")
        ax.set(title=_label(name), xlabel=EFFECTS[ranked.method], xlim=(0, None))
        ax.invert_yaxis()
        ax.legend(loc="lower right", frameon=False)
    return figure
