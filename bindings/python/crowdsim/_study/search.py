"""The search experiments of Uhde (2016), each beside what the thesis found."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from .._errors import ArgumentError, CrowdError
from .._intervals import interval
from .._scenarios import Scenario
from .._sweeps import grid, sweep
from .._values import unknown
from .._world import World
from .tables import markdown_table

TOPOLOGY = [
    "two_way_links",
    "hubs",
    "largest_two_way_net",
    "largest_sending_net",
    "mean_sending_net",
    "senders_only",
    "listeners_only",
    "islands",
]
THESIS_TOPOLOGY = "two-way links and hubs at about +0.4, islands and listeners-only at about -0.25"
SECONDS_BETWEEN_LOOKS = 5
GROUND = {"box": [-30, -30, 30, 30]}
LONE_SEEKER = {
    "duration": 60,
    "walkable": GROUND,
    "obstacles": [{"circle": [x, y, 2.5]} for x in (-18, -6, 6, 18) for y in (-18, -6, 6, 18)],
    "search": {"finding": "aim", "acceptance": "threshold"},
    "crowds": [
        {"name": "seeker", "role": "seeker", "positions": [[0, 0]], "roam": GROUND},
        *(
            {"name": f"{strength}", "role": "target", "count": 1, "area": GROUND, "roam": GROUND}
            | dict.fromkeys(("sight_signal", "sound_signal", "scent_signal"), strength)
            for strength in (1, 0.8, 0.6, 0.4, 0.2)
        ),
    ],
}


def with_faulty(count: int) -> dict[str, Any]:
    team = {"crowds.0.count": 35, "search.faulty": count / 35, "duration": 900}
    return team | {"search.bonding": "reinforced", "search.agents_per_bond": 5}


@dataclass(frozen=True)
class Experiment:
    finding: str  # the thesis's
    scenarios: Mapping[str, Scenario]
    rows: tuple[str, Sequence[Any]]  # a key of "search", and its values
    columns: tuple[str, Sequence[Any]] | None = None  # likewise; or else the scenarios
    overrides: Mapping[str, Any] = field(default_factory=dict)

    @property
    def spans(self) -> dict[str, Sequence[Any]]:
        return {f"search.{key}": values for key, values in filter(None, (self.rows, self.columns))}


RING = {"ring": "search-ring"}
EACH_BONDING = ("bonding", ["random", "skill"])
EXPERIMENTS = {
    "bond-size": Experiment(
        "very low at 1 per bond, best near 9 to 10 (random) or 6 to 7 (skill), lower again beyond",
        RING,
        ("agents_per_bond", range(1, 21)),
        EACH_BONDING,
    ),
    "relay": Experiment(
        "as for bond-size, though it says that news is passed on, as it is at a max_hops of 0",
        {"aiming": "search-ring"},
        ("agents_per_bond", [1, 3, 5, 9, 19]),
        ("max_hops", [1, 2, 0]),
    ),
    "on-foot": Experiment(
        "not tried",
        {"walking": "search-ring"},
        ("agents_per_bond", [1, 3, 5, 9, 19]),
        ("max_hops", [1, 0]),
        {"search.finding": "reach"},
    ),
    "three-competent": Experiment(
        "skill bonds beat random bonds when they are small",
        RING,
        ("agents_per_bond", [1, 2, 3, 5, 9, 14, 19]),
        EACH_BONDING,
        {"search.team": "three_competent"},
    ),
    "13-faulty": Experiment(
        "more bonds help, with a dip at 16",
        RING,
        ("bonds", range(1, 32, 5)),
        ("reinforcement", [0.5, 1, 1.5, 2, 2.5]),
        with_faulty(13),
    ),
    "18-faulty": Experiment(
        "better up to 9 bonds",
        RING,
        ("bonds", range(1, 11)),
        ("reinforcement", [1]),
        with_faulty(18),
    ),
    "thresholds": Experiment(
        "thresholds never help, with noise or without",
        {"lone seeker": LONE_SEEKER},
        ("threshold", [0, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8]),
        ("noise", [0, 0.5]),
    ),
    "terrain": Experiment(
        "the legion is worst, because tasks ignore distance, as they do at a scale of 0",
        {name: f"search-{name}" for name in ("forest", "quarters", "legion")},
        ("distance_scale", [0, 10]),
    ),
    "maze": Experiment(
        "the others get there through bonds alone",
        {"maze": "search-maze"},
        ("bonding", ["skill", "none"]),
    ),
}


def run_until_cleared(world: World) -> dict[str, float]:
    targets = world.count(role="target")
    while world.count(role="target") and (left := world.duration - world.time) > 1e-6:
        world.step(min(left, SECONDS_BETWEEN_LOOKS))
    outcomes = world.outcomes
    kept = {name: outcomes[name] for name in ["efficiency", "found", *TOPOLOGY]}
    return {"targets": targets} | kept


def simulate(
    names: Iterable[str] | None = None,
    seeds: int | Iterable[int] = 40,
    overrides: Mapping[str, Any] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A row for each run. `row` and `column` hold its settings. Other keywords go to `sweep`."""
    chosen = list(dict.fromkeys(name.lower() for name in names or EXPERIMENTS))
    for name in set(chosen).difference(EXPERIMENTS):
        raise ArgumentError(unknown("experiment", name, EXPERIMENTS))
    listed = list(seeds) if isinstance(seeds, Iterable) else seeds
    tables = []
    for name in chosen:
        plan = EXPERIMENTS[name]
        spans = plan.spans
        for key in set(spans).intersection(overrides or ()):
            raise ArgumentError(f"{key} cannot be set, for the experiment {name} varies it")
        fixed = {"overrides": {**plan.overrides, **(overrides or {})}, **options}
        for label, scenario in plan.scenarios.items():
            runs = sweep(scenario, grid(spans), seeds=listed, measure=run_until_cleared, **fixed)
            for error in runs.pop("error").dropna():
                raise CrowdError(f"a run of {name} failed: {error}")
            row, *column = (
                runs.pop(key).map(lambda v: v if isinstance(v, str) else f"{v:g}") for key in spans
            )
            labels = {"experiment": name, "row": row, "column": column[0] if column else label}
            tables.append(pd.concat([pd.DataFrame(labels), runs], axis=1))
    return pd.concat(tables, ignore_index=True)


def summarise(runs: pd.DataFrame) -> pd.DataFrame:
    """For each setting: mean efficiency with its interval, and the share of targets found."""
    keys = ["experiment", "row", "column"]
    rows = [
        [*setting, *interval(own["efficiency"]), own["found"].sum() / own["targets"].sum()]
        for setting, own in runs.groupby(keys, sort=False)
    ]
    return pd.DataFrame(rows, columns=[*keys, "efficiency", "low", "high", "share_found"])


def correlations(runs: pd.DataFrame) -> pd.DataFrame:
    """Of each topology figure with efficiency, over the runs on the ring."""
    on_ring = [name for name, plan in EXPERIMENTS.items() if plan.scenarios is RING]
    figures = runs[runs["experiment"].isin(on_ring)][["efficiency", *TOPOLOGY]]
    found = {way: figures.corr(way)["efficiency"][TOPOLOGY] for way in ("pearson", "spearman")}
    return pd.DataFrame(found).dropna().rename_axis("figure").reset_index()


def _cell(setting: Mapping[Any, Any]) -> str:
    margin = setting["high"] - setting["efficiency"]
    spread = "" if np.isnan(margin) else f" ± {margin:.0f}"
    return f"{setting['efficiency']:.0f}{spread} ({setting['share_found']:.0%})"


def _legend_of(plan: Experiment, column: str) -> str:
    return f"{plan.columns[0]} {column}" if plan.columns else column


def markdown(runs: pd.DataFrame, summary: pd.DataFrame, topology: pd.DataFrame) -> str:
    parts = [
        "Efficiency is 1000 x targets found / seconds. Each cell has its mean over "
        f"{runs['seed'].nunique()} seeds, its 95% interval, and the share of targets found."
    ]
    for name, own in summary.groupby("experiment", sort=False):
        plan = EXPERIMENTS[str(name)]
        heading = [plan.rows[0], *(_legend_of(plan, each) for each in own["column"].unique())]
        rows = [
            [str(row), *map(_cell, cells.to_dict("records"))]
            for row, cells in own.groupby("row", sort=False)
        ]
        parts += [f"## {name}", f"The thesis: {plan.finding}.", markdown_table(heading, rows)]
    if len(topology):
        rows = [[name, f"{a:+.2f}", f"{b:+.2f}"] for name, a, b in topology.to_numpy()]
        table = markdown_table(["against efficiency", "Pearson", "Spearman"], rows)
        parts += ["## topology", f"The thesis: {THESIS_TOPOLOGY}.", table]
    return "\n\n".join(parts) + "\n"


def plot(summary: pd.DataFrame) -> Figure:
    experiments = summary.groupby("experiment", sort=False)
    across = min(len(experiments), 3)
    down = -(-len(experiments) // across)
    figure = Figure(figsize=(4.2 * across, 3.4 * down), layout="constrained")
    for place, (name, own) in enumerate(experiments, 1):
        plan, ax = EXPERIMENTS[str(name)], figure.add_subplot(down, across, place)
        is_numbered = not isinstance(plan.rows[1][0], str)
        for column, line in own.groupby("column", sort=False):
            ax.errorbar(
                line["row"].astype(float) if is_numbered else line["row"],
                line["efficiency"],
                line["high"] - line["efficiency"],
                fmt="o-" if is_numbered else "o",
                markersize=3,
                label=_legend_of(plan, str(column)),
            )
        ax.set(title=name, xlabel=plan.rows[0], ylabel="efficiency", ylim=(0, None))
        ax.legend(fontsize="small")
    return figure
