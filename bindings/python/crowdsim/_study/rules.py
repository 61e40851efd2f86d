"""The same crowds under each tactic, or each ladder of engagement, by effect and by cost."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from .._errors import ArgumentError, CrowdError
from .._intervals import CONFIDENCE, interval
from .._scenarios import Scenario
from .._sweeps import sweep
from .._values import unknown
from .._world import World, scenario_as_data
from .tables import markdown_table

CAVEAT = (
    "These behaviours are plausible, not validated, and no basis for a real decision on the use of "
    "force. The intervals cover only the chance in the simulation, not the error of its model."
)
EFFECTS = ["breaches", "throws", "officers_injured", "arrests", "dispersed", "time_to_disperse"]
COSTS = ["exposed", "calm_exposed", "children_exposed", "injured", "crush_seconds", "legitimacy"]
UNREST = ["blows", "looted", "fires", "barricades", "freed", "dead"]  # shown if there are any
COLOURS = ["#2b7bd6", "#d7301f", "#12a594", "#e3b505", "#8e44ad", "#777777"]


def _ladders_at_end(scenario: Scenario, overrides: Mapping[str, Any]) -> dict[int, str]:
    """By squad, once the timeline has been played to no more people than it can name."""
    with World.load(scenario, overrides=overrides) as world:
        people = world.query("id", "crowd")
        _, firsts = np.unique(people["crowd"], return_index=True)
        world.remove(np.delete(people["id"], firsts))
        world.run()
        return {squad.id: squad.ladder for squad in world.squads}


def _refuse_timeline_ladders(
    scenario: Scenario, overrides: Mapping[str, Any], keys: Sequence[str], known: Sequence[str]
) -> None:
    """A squad that ends on one ladder whichever it began on has been given it by the timeline."""
    one, other = (
        _ladders_at_end(scenario, {**overrides, **dict.fromkeys(keys, name)}) for name in known[:2]
    )
    for squad, ladder in one.items():
        if ladder == other[squad]:
            raise ArgumentError(
                f'the timeline gives squad {squad} the ladder "{ladder}", which would replace the '
                'ones to be compared; take "ladder" out of its commands'
            )


def _chosen(kind: str, asked: Sequence[str], known: Sequence[str]) -> list[str]:
    spelt = {name.lower(): name for name in known}
    for name in asked:
        if name.lower() not in spelt:
            raise ArgumentError(unknown(kind, name, known))
    return list(dict.fromkeys(spelt[name.lower()] for name in asked))


def simulate(
    scenario: Scenario,
    ladders: Sequence[str] | None = None,
    seeds: int | Iterable[int] = 20,
    overrides: Mapping[str, Any] | None = None,
    *,
    tactics: Sequence[str] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A row for each seed and each tactic, or ladder, which every squad is then given.

    By default they are "none" and the scenario's tactics or, if it has none, the ladders of its
    model. Other keywords go to `sweep`.
    """
    if ladders and tactics:
        raise ArgumentError('compare ladders or tactics; to fix a tactic, set "tactic"')
    with World.load(scenario, overrides=overrides) as world:
        keys = [f"squads.{place}.ladder" for place in range(len(world.squads))]
        known = world.names("ladder")
    listed = list(dict.fromkeys(seeds)) if isinstance(seeds, Iterable) else seeds
    if (len(listed) if isinstance(listed, list) else listed) < 2:
        raise ArgumentError("a confidence interval needs at least 2 different seeds")
    document = {key.lower(): v for key, v in scenario_as_data(scenario, overrides or {}).items()}
    own = [name for name, plan in (document.get("tactics") or {}).items() if plan is not None]
    if tactics or (own and not ladders):
        kind, keys, known = "tactic", ["tactic"], ["none", *own]
        chosen = _chosen(kind, tactics or known, known)
    elif keys:
        kind, chosen = "ladder", _chosen("ladder", ladders or known[1:], known)
        if len(known) > 1:
            _refuse_timeline_ladders(scenario, overrides or {}, keys, known)
    else:
        raise ArgumentError("the scenario has no tactics, and no squads to give a ladder to")
    points = [dict.fromkeys(keys, name) for name in chosen]
    runs = sweep(scenario, points, seeds=listed, overrides=overrides, **options)
    for error in runs.pop("error").dropna():
        raise CrowdError(f"a run failed: {error}")
    runs = runs.rename(columns={keys[0]: kind}).drop(columns=keys[1:])
    runs["dispersed"] = (runs["time_to_disperse"] >= 0).astype(int)
    runs["time_to_disperse"] = runs["time_to_disperse"].where(runs["dispersed"] == 1)
    return runs


def _kind(runs: pd.DataFrame) -> str:
    return "tactic" if "tactic" in runs else "ladder"


def _seen(runs: pd.DataFrame, measures: Iterable[str]) -> list[str]:
    return [name for name in measures if name in runs and runs[name].any()]


def compare(runs: pd.DataFrame) -> pd.DataFrame:
    """For each measure and choice: its mean, and its difference from the first, seed by seed."""
    by_weapon = [str(name) for name in runs if "exposed_to_" in str(name)]
    rows = []
    for measure in [
        *EFFECTS,
        *_seen(runs, ["exited"]),
        *COSTS,
        *_seen(runs, [*UNREST, *by_weapon]),
    ]:
        table = runs.pivot(index="seed", columns=_kind(runs), values=measure)
        first, *_ = choices = runs[_kind(runs)].unique()
        for choice in choices:
            change = interval(table[choice] - table[first]) if choice != first else (np.nan,) * 3
            rows.append([measure, choice, *interval(table[choice]), *change])
    bounds = ["mean", "low", "high", "difference", "difference_low", "difference_high"]
    return pd.DataFrame(rows, columns=["measure", _kind(runs), *bounds])


def _cell(measure: str, mean: float, low: float, high: float) -> str:
    decimals = 2 if measure in {"legitimacy", "dispersed"} else 1
    bounds = "" if np.isnan(low) else f" ({low:.{decimals}f} to {high:.{decimals}f})"
    return "n/a" if np.isnan(mean) else f"{mean:.{decimals}f}{bounds}"


def markdown(runs: pd.DataFrame, comparison: pd.DataFrame) -> str:
    first, *others = choices = list(runs[_kind(runs)].unique())
    rows = []
    for measure, own in comparison.groupby("measure", sort=False):
        if own["mean"].isna().all():
            continue
        figures = own.iloc[:, 2:].to_numpy()
        means = [_cell(str(measure), *row[:3]) for row in figures]
        rows.append([str(measure), *means, *(_cell(str(measure), *row[3:]) for row in figures[1:])])
    heading = ["measure", *choices, *(f"{other} - {first}" for other in others)]
    about = (
        f"Means over {runs['seed'].nunique()} seeds, with {CONFIDENCE:.0%} confidence intervals. "
        "Differences are paired by seed. The time to disperse is over the runs that did."
    )
    return f"{about}\n\n{markdown_table(heading, rows)}\n\n{CAVEAT}\n"


def plot(runs: pd.DataFrame, comparison: pd.DataFrame) -> Figure:
    """Each run as a dot, and the mean with its interval."""
    kind = _kind(runs)
    choices = list(runs[kind].unique())
    sections = {"effect": EFFECTS, "cost": COSTS}
    if _seen(runs, UNREST):
        sections["unrest"] = UNREST
    figure = Figure(figsize=(13, 3 * len(sections)), layout="constrained")
    for axes, (title, measures) in zip(
        figure.subplots(len(sections), len(COSTS)), sections.items(), strict=True
    ):
        axes[0].set_ylabel(title)
        for ax, measure in zip(axes, measures, strict=True):
            for place, row in enumerate(
                comparison[comparison["measure"] == measure].to_dict("records")
            ):
                values = runs[measure][runs[kind] == row[kind]]
                beside = place + np.linspace(-0.25, 0.25, len(values))
                ax.scatter(beside, values, s=8, color=COLOURS[place % len(COLOURS)], alpha=0.5)
                ax.errorbar(place, row["mean"], row["high"] - row["mean"], fmt="_k", capsize=4)
            labels = [name.replace("$", r"\$") for name in choices]
            ax.set_xticks(range(len(choices)), labels, rotation=20)
            ax.set(title=measure.replace("_", " "), xlim=(-0.6, len(choices) - 0.4))
            if runs[measure].isna().all():
                ax.text(0.5, 0.5, "no run dispersed", ha="center", transform=ax.transAxes)
                ax.set_yticks([])
            ax.set_ylim(0, max(ax.get_ylim()[1], 1.05))
    figure.supxlabel(CAVEAT.replace(". ", ".\n"), fontsize="small")
    return figure
