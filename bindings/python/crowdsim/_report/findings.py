"""The sentences that a report opens with."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._intervals import interval, seeds_needed
from .case import Case

LEAST_SEEDS = 10
MOST_SORTS = 8  # of people, in one sentence
PRECISION = 0.025  # of a mean time, that its interval should reach at most
DANGEROUS_DENSITY = 5  # people/m², as the model's `danger_density`
HARM_PRECISION = 0.25
# A run is beyond the longest of 59 with a chance under 5%, at a confidence of 95% (Wilks 1941).
SEEDS_FOR_WORST = 59
TIMES = {
    "clear_time": "time to clear",
    "time_99": "time for 99% to leave",
    "time_95": "time for 95% to leave",
    "time_90": "time for 90% to leave",
    "time_50": "time for half to leave",
}


@dataclass(frozen=True)
class Finding:
    text: str
    is_warning: bool = False


def figure(value: float, signed: bool = False) -> str:
    if pd.isna(value):
        return ""
    decimals = 0 if abs(value) >= 1000 or value == round(value) else 1 if abs(value) >= 10 else 2
    return f"{value:{'+' if signed and value else ''},.{decimals}f}"


def difference(cases: list[Case], column: str) -> "pd.Series[float]":
    """B less A, seed by seed."""
    first, second = (case.runs.set_index("seed")[column] for case in cases)
    return pd.Series(second - first, dtype=float)


def headline_time(cases: list[Case]) -> str | None:
    """The latest that every run reached. A mean over only some runs would flatter."""
    return next((key for key in TIMES if all(c.runs[key].notna().all() for c in cases)), None)


def _still_there(case: Case, key: str) -> str:
    sorts = case.at_the_end(key)
    said = [f"{figure(count)} {who}" for who, count in sorts[:MOST_SORTS]]
    others = sum(count for _, count in sorts[MOST_SORTS:])
    return ", ".join(said) + (f", and {figure(others)} others" if others else "")


def _clearing(case: Case) -> Iterator[Finding]:
    runs, key = case.runs, headline_time([case])
    unfinished = int(runs["clear_time"].isna().sum())
    if not runs["to_leave"].any():
        yield Finding("Nobody has an exit, so there is no time to clear.")
    elif unfinished:
        why = _still_there(case, "left_behind")
        yield Finding(
            f"In {unfinished} of {len(runs)} runs it had not cleared when the scenario ended, at "
            f"{figure(case.duration)} s. Not out, in an average run: {why}.",
            is_warning=True,
        )
    if key:
        mean, low, high = map(figure, np.maximum(interval(runs[key]), 0))
        spread = f"{figure(runs[key].min())} to {figure(runs[key].max())} s"
        more = f" (95% interval {low} to {high}); runs took from {spread}" if low else ""
        yield Finding(f"The {TIMES[key]} is {mean} s{more}.")
    if runs["to_leave"].any() and (who := _still_there(case, "without_exit")):
        yield Finding(f"Still there at the end, with no exit and so not counted: {who}.", True)


def _zones(case: Case) -> Iterator[Finding]:
    for number, (name, start) in enumerate(zip(case.zone_names, case.zone_starts, strict=True), 1):
        caught, stuck, margin = (
            case.runs[f"zone_{number}_{what}"] for what in ("caught", "still_inside", "margin")
        )
        text = f"“{name}” is untenable from {figure(start)} s"
        if duration := case.zone_durations[number - 1]:
            text += f" to {figure(start + duration)} s"
        if start > case.duration:
            yield Finding(f"{text}, which is after the scenario's end.", is_warning=stuck.any())
        elif caught.any() or stuck.any() or margin.min() < 0:
            if caught.any():
                text += f". In {(caught > 0).sum()} of {len(caught)} runs people were inside then: "
                text += f"{figure(caught.mean())} on average, and {caught.max()} at worst. "
            else:
                text += ". It was empty then, but people were in it later. "
            late = f"The last was out {figure(-margin.min())} s too late, at worst."
            never = f"In {(stuck > 0).sum()} runs some never got out."
            yield Finding(text + (never if stuck.any() else late), is_warning=True)
        elif margin.notna().any():
            yield Finding(
                f"{text}. All had left it, with a margin of {figure(margin.min())} s at least."
            )
        else:
            yield Finding(f"{text}. Nobody was in it{' until that was over' if duration else ''}.")


def _crowding(case: Case) -> Iterator[Finding]:
    density, seconds = (case.runs[key].mean() for key in ("highest_density", "crush_seconds"))
    if density >= DANGEROUS_DENSITY:
        worst = case.cells.nlargest(1, "density").iloc[0]
        text = f"The crowd gets dangerously dense: {density:.1f} people/m² in an average run"
        crush = f", with {figure(seconds)} person-seconds in a crush" if seconds else ""
        yield Finding(f"{text}, worst at ({worst['x']:.0f}, {worst['y']:.0f}){crush}.", True)


def _harm(case: Case) -> Iterator[Finding]:
    runs = case.runs
    names = {"exposed": "exposed to weapons", "injured": "injured", "dead": "killed"}
    said = [f"{figure(runs[key].mean())} {word}" for key, word in names.items() if runs[key].any()]
    if said:
        is_grave = bool(runs["dead"].any() or runs["injured"].any())
        yield Finding(f"In an average run: {', '.join(said)}.", is_grave)
    else:
        yield Finding("Nobody was hurt in any run.")


def _comparison(cases: list[Case]) -> Iterator[Finding]:
    key = headline_time(cases)
    subjects = {key: (TIMES[key], " s")} if key else {}
    harms = {"not_out": "number not out", "injured": "number injured", "dead": "number killed"}
    subjects |= {k: (v, "") for k, v in harms.items() if any(c.runs[k].any() for c in cases)}
    for column, (name, unit) in subjects.items():
        mean, low, high = interval(difference(cases, column))
        bounds = f"95% interval {figure(low, True)} to {figure(high, True)}, paired by seed"
        if low > 0 or high < 0:
            way = "higher" if mean > 0 else "lower"
            yield Finding(
                f"In B the {name} is {figure(abs(mean))}{unit} {way} than in A ({bounds})."
            )
        elif pd.notna(low):
            yield Finding(f"These runs show no clear difference in the {name} ({bounds}).")


def _seeds(cases: list[Case]) -> Finding:
    count, key = len(cases[0].runs), headline_time(cases)
    wanted = {key: (TIMES[key], PRECISION)} if key else {}
    if any(case.runs["injured"].mean() >= 1 for case in cases):
        wanted["injured"] = "number injured", HARM_PRECISION
    needs = [
        (seeds_needed(values, share * values.mean()), f"know the {name} within {share * 100:g}%")
        for column, (name, share) in wanted.items()
        for values in (case.runs[column] for case in cases)
        if count > 1 and values.std() > 0
    ]
    needed, aim = max([*needs, (LEAST_SEEDS, "judge the spread at all")])
    if count < needed:
        return Finding(f"Too few seeds: {count}, where it takes about {needed} to {aim}.", True)
    text = f"{count} seeds are enough for the means"
    if count < SEEDS_FOR_WORST:
        text += f", but not for the worst case: it takes {SEEDS_FOR_WORST} to bound 95% of runs"
    return Finding(f"{text}.")


def of(cases: list[Case]) -> list[Finding]:
    found = list(_comparison(cases)) if len(cases) > 1 else []
    for case in cases:
        prefix = f"{case.label}: " if len(cases) > 1 else ""
        own = [*_clearing(case), *_zones(case), *_crowding(case), *_harm(case)]
        found += [Finding(prefix + each.text, bool(each.is_warning)) for each in own]
    return [*found, _seeds(cases)]
