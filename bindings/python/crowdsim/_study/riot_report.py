"""The riot study's results in words, tables and box plots."""

import math
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from .anova import THESIS_HIGHER
from .riot import CONTROLS, MEASURES, WEAPONS, per_run
from .tables import markdown_table

SIGNIFICANCE = 0.05
COLOURS = dict(zip(CONTROLS, ["#8fbfe8", "#f2b880"], strict=True))


def _figure(value: float, decimals: int) -> str:
    return "" if math.isnan(value) else f"{value:.{decimals}f}"


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else _figure(value, 3)


def _higher(row: Any) -> str:
    if math.isnan(row.p):
        return "no variation"
    return "no difference" if row.p >= SIGNIFICANCE else list(CONTROLS)[int(row.d < 0)]


def _cells(row: Any) -> list[str]:
    return [_figure(row.F, 1), _p(row.p), _figure(row.partial_eta_squared, 3)]


def markdown(agents: pd.DataFrame, analysis: pd.DataFrame) -> str:
    units = (analysis[analysis.unit == unit].itertuples() for unit in ("agent", "run"))
    pairs: list[tuple[Any, Any]] = list(zip(*units, strict=True))
    verdicts = [
        [
            agent.measure,
            THESIS_HIGHER.get(agent.measure, "a difference")
            if agent.thesis_p < SIGNIFICANCE
            else "no difference",
            _higher(agent),
            _figure(agent.d, 2),
            _higher(run),
            _figure(run.d, 2),
        ]
        for agent, run in pairs
        if agent.effect == "control"
    ]
    means = [
        [*map(str, cell), *(f"{own[m].mean():.2f} ({own[m].std():.2f})" for m in MEASURES)]
        for cell, own in agents.groupby(["control", "weapon"], sort=False)
    ]
    effects = [
        [a.measure, a.effect, _figure(a.thesis_F, 1), _p(a.thesis_p), *_cells(a), *_cells(run)]
        for a, run in pairs
    ]
    columns = ["thesis F", "p", "agent F", "p", "eta2", "run F", "p", "eta2"]
    sections = [
        f"Which crowd scores higher, at p < {SIGNIFICANCE}, with Cohen's d:",
        markdown_table(["measure", "thesis", "per agent", "d", "per run", "d"], verdicts),
        "Means over agents, with standard deviations:",
        markdown_table(["control", "weapon", *MEASURES], means),
        f"Two-way ANOVA over {len(agents):,} agents, and over the means of "
        f"{len(per_run(agents)):,} runs, with partial eta squared:",
        markdown_table(["measure", "effect", *columns], effects),
    ]
    return "\n\n".join(sections) + "\n"


def box_plots(agents: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(11, 6), layout="constrained")
    tables = {"per agent": agents, "per run": per_run(agents)}
    for axes, (unit, table) in zip(figure.subplots(2, len(MEASURES)), tables.items(), strict=True):
        axes[0].set_ylabel(unit)
        for ax, measure in zip(axes, MEASURES, strict=True):
            for shift, control in zip((-0.18, 0.18), CONTROLS, strict=True):
                own = table[table.control == control]
                boxes = ax.boxplot(
                    [own[measure][own.weapon == weapon] for weapon in WEAPONS],
                    positions=[shift, 1 + shift],
                    widths=0.3,
                    patch_artist=True,
                    boxprops={"facecolor": COLOURS[control]},
                    medianprops={"color": "black"},
                    flierprops={"markersize": 3},
                )
                boxes["boxes"][0].set_label(control)
            ax.set_xticks([0, 1], list(WEAPONS))
            ax.set_title(measure)
    legend = figure.axes[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=2, frameon=False)
    return figure
