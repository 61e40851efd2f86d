"""The parts of the benchmark: the runs that each needs, its table, and its targets."""

import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from .report import Cell, Report
from .results import (
    AGENTS,
    CROWDSIM,
    DETOUR,
    JUPEDSIM,
    RVO2,
    TICKS_PER_SECOND,
    Result,
    Run,
)

LEAST_PROGRESS = 0.5  # m/s; a crowd that stands still is cheap to run
BLAST = slice(60 * TICKS_PER_SECOND, 62 * TICKS_PER_SECOND + 1)  # the ticks after town.c's
SIZES = 1_000, 10_000, 100_000, 1_000_000
EVERY_TICK = "avoiding every tick"
ROWS = CROWDSIM, EVERY_TICK, RVO2, DETOUR, JUPEDSIM
CROWDS = {"plaza": ["walkers"], "demonstration": ["public", "core", "leaders", "line"]}  # plaza.c's


def early(workload: str, people: int = 10_000, simulator: str = CROWDSIM) -> Run:
    run = Run(workload, people, rounds=1 if people == 1_000_000 else 3)
    if simulator == EVERY_TICK:
        overrides = ("model.movement.avoidance_interval=0.05",)
        return replace(run, variant=simulator, overrides=overrides)
    return replace(run, simulator=simulator)


plaza, riot = partial(early, "plaza"), partial(early, "demonstration")


def after_a_minute(run: Run) -> Run:
    return replace(run, start=60, end=66, rounds=1)


def late(people: int, simulator: str = CROWDSIM) -> Run:
    return after_a_minute(plaza(people, simulator))


def on_two_threads(run: Run) -> Run:
    return replace(run, threads=2)


def sleepless(run: Run) -> Run:
    return replace(run, variant="sleep off", overrides=("model.movement.longest_sleep=0",))


def at_detail(level: str, run: Run) -> Run:
    overrides = tuple(f"crowds.{crowd}.detail={level}" for crowd in CROWDS[run.workload])
    return replace(run, variant=f"{level} detail", overrides=overrides)


CITY = Run("city", 10_000, end=1500, rounds=1)  # over twice the longest walk along the streets
OPEN = replace(CITY, workload="open")
TOWN = Run("town", 20_000, end=90, rounds=1)
STADIUM = Run("stadium", 906, end=120, rounds=1)
GATHERED = replace(riot(), start=60, end=66)


@dataclass(frozen=True)
class Part:
    runs: list[Run]
    tell: Callable[[Report, list[Result]], None]  # is given a result for each run, in order


def costs(report: Report, title: str, results: Iterable[Result], is_kept: bool = False) -> None:
    def row(r: Result) -> list[Cell]:
        q = r.quality
        cells: list[Cell] = [r.run.workload, r.run.people, r.run.name, r.cost]
        cells += [1000 * r.load, r.bytes_per_agent]
        if q is None:
            return [*cells, "", "", "", ""]
        return [*cells, q.progress, 100 * q.overlapping, 100 * q.deepest_overlap, q.acceleration]

    header = ["workload", "people", "simulator", "ns/agent-tick", "ms/s", "bytes/agent"]
    header += ["progress m/s", "overlapping %", "deepest cm", "accel. m/s²"]
    results = list(results)
    width = len(header) if any(r.quality for r in results) else header.index("progress m/s")
    report.table(title, header[:width], (row(r)[:width] for r in results), is_kept)


def require_progress(report: Report, result: Result) -> None:
    assert result.quality
    what = f"{result.run.name}: progress in the plaza, m/s"
    report.require(what, result.quality.progress, "at least", LEAST_PROGRESS)


def tell_plaza(report: Report, results: list[Result]) -> None:
    costs(report, "The plaza's first 6 s", results[: len(ROWS)])
    costs(report, "The plaza's first 6 s, with 10,000", results[-len(ROWS) :], is_kept=True)
    ours, every_tick, rvo2, detour, jupedsim = results[-len(ROWS) :]
    for result in ours, every_tick, rvo2, detour:
        require_progress(report, result)
    for who, peer, target in (
        (ours, rvo2, 9),
        (ours, detour, 34),
        (ours, jupedsim, None),
        (every_tick, rvo2, None),
    ):
        what = f"{who.run.name}: times as fast as {peer.run.name}"
        if target:
            report.judge(what, peer.load / who.load, "at least", target)
        else:
            report.note(what, peer.load / who.load)


def tell_scale(report: Report, results: list[Result]) -> None:
    costs(report, "Sizes and densities, in the first 6 s", results)
    usual, _, million, scattered, packed = results
    for what, result, limit in (
        (million.run.crowd, million, 1.25),
        ("scattered over 10 km", scattered, 3),
        ("packed at 5 per m²", packed, 3),
    ):
        ratio = result.cost / usual.cost
        report.judge(
            f"{what}: times the cost per agent of the {usual.run.crowd}", ratio, "at most", limit
        )


def tell_late(report: Report, results: list[Result]) -> None:
    costs(report, "The plaza from 60 to 66 s", results)


def tell_riot(report: Report, results: list[Result]) -> None:
    detour, walkers, *riots, gathered = results
    costs(report, "The demonstration's first 6 s", riots)
    costs(report, "The demonstration from 60 to 66 s", [gathered])
    _, usual, large, million = riots
    report.require("demonstrators whom the gas frightens", usual.ending.afraid, "at least", 1)
    what = f"{usual.run.crowd}: times as fast as the plaza in {detour.run.name}"
    report.judge(what, detour.cost / usual.cost, "at least", 20)
    what = f"{usual.run.crowd}, gathered: times the cost of the plaza"
    report.judge(what, gathered.cost / walkers.cost, "at most", 3.5)
    what = f"{million.run.crowd}: times the cost per agent of the {usual.run.crowd}"
    report.judge(what, million.cost / usual.cost, "at most", 1.25)
    report.judge(f"{large.run.crowd}: times real time", 1 / large.load, "at least", 1)


def tell_threads(report: Report, results: list[Result]) -> None:
    header = "workload", "people", "threads", "ms/s", "times real time"
    rows = (
        (r.run.workload, r.run.people, r.run.threads, 1000 * r.wall_load, 1 / r.wall_load)
        for r in results
    )
    report.table("Threads, by the wall clock", header, rows)
    *pairs, walkers, demonstrators = results
    for one, two in zip(pairs[::2], pairs[1::2], strict=True):
        what = f"{one.run.crowd} on two threads"
        report.judge(f"{what}: times as fast", one.wall_load / two.wall_load, "at least", 1.7)
        endings = len({one.ending.state_hash, two.ending.state_hash})
        report.require(f"{what} and on one: different endings", endings, "at most", 1)
    for million in walkers, demonstrators:
        report.note(f"{million.run.crowd} on two threads: times real time", 1 / million.wall_load)


def tell_ticks(report: Report, results: list[Result]) -> None:
    rows = []
    for r in results:
        # In the first second everyone has a first thought, and sets off.
        first, steady = np.split(1000 * r.quietest_ticks, [TICKS_PER_SECOND])
        median, worst = float(np.median(steady)), float(steady.max())
        rows.append((r.run.workload, r.run.people, r.run.end, median, worst, float(first.max())))
        what = f"{r.run.crowd}: worst tick, times the median"
        if r.run.workload == "plaza":
            report.judge(what, worst / median, "at most", 2)
        else:
            report.note(what, worst / median)
    header = "workload", "people", "until s", "median ms", "worst ms", "worst of the first second"
    report.table("Ticks after the first second, each at its least over the rounds", header, rows)


def furnished(workload: str, role: str, *settings: str) -> list[Run]:
    overrides = tuple(f"crowds.0.{each}" for each in (f"role={role}", *settings))
    variant = " with ".join([role, *settings])
    return [
        Run(workload, n, end=1, variant=variant, overrides=overrides, rounds=1) for n in SIZES[1:3]
    ]


FURNISHED = [
    *furnished("alone", "walker"),
    *furnished("mixed", "walker"),
    *furnished("mixed", "demonstrator"),
    *furnished("mixed", "civilian"),
    *furnished("mixed", "demonstrator", "hostility=0.5"),
    *furnished("mixed", "officer"),
    *furnished("mixed", "seeker"),
]


def tell_memory(report: Report, results: list[Result]) -> None:
    rows: list[tuple[Cell, ...]] = []
    costs = []
    for small, large in zip(results[::2], results[1::2], strict=True):
        each = (large.ending.memory_bytes - small.ending.memory_bytes) / (
            large.agents - small.agents
        )
        fixed = (large.ending.memory_bytes - each * large.agents) / 1000
        company = "every role" if large.run.workload == "mixed" else "nobody else"
        rows.append((large.run.variant, company, each, fixed))
        costs.append(each)
    report.table(
        "Memory in bytes", ("role", "beside", "each further one", "fixed, kB"), rows, is_kept=True
    )
    alone, walker, demonstrator, civilian, *_ = costs
    report.judge("bytes for each further walker", alone, "at most", 256)
    report.judge("the same beside every role, as a multiple", walker / alone, "at most", 1.05)
    report.judge("bytes for each further demonstrator", demonstrator, "at most", 450)
    report.judge("bytes for each further civilian", civilian, "at most", 520)


def tell_library(library: Path, report: Report, _: list[Result]) -> None:
    report.require("the stripped shared library, kB", library.stat().st_size / 1000, "under", 2000)


def tell_city(report: Report, results: list[Result]) -> None:
    costs(report, "Crossing the city, until all have left", results)
    for r in results:
        report.require(f"{r.run.workload}: never arrived", r.ending.agents_left, "at most", 0)
    open_ground, city = results
    report.judge("city: times the cost of open ground", city.cost / open_ground.cost, "at most", 2)


def tell_town(report: Report, results: list[Result]) -> None:
    costs(report, "The town's 90 s", results)
    (town,) = results
    ticks = town.quietest_ticks
    report.require("town: cars' speed, m/s", town.ending.car_speed, "at least", LEAST_PROGRESS)
    report.judge("town: times real time", 1 / town.load, "at least", 5)
    worst = float(ticks[BLAST].max() / np.median(ticks))
    report.judge("town: the explosion's worst tick, times the median", worst, "under", 3)


def tell_stadium(report: Report, results: list[Result]) -> None:
    costs(report, "Leaving the stadium, for 120 s", results)
    walkers, stadium = results
    report.require("stadium: have left", stadium.agents - stadium.ending.agents_left, "at least", 1)
    report.note(f"stadium: times the cost of the {walkers.run.crowd}", stadium.cost / walkers.cost)


def tell_files(report: Report, results: list[Result]) -> None:
    rows: list[list[Cell]] = []
    for r in results:
        seconds = np.array([(e.load_seconds, e.save_seconds, e.restore_seconds) for e in r.rounds])
        rows.append(
            [r.run.workload, r.run.people, *1000 * seconds.T, r.ending.snapshot_bytes / 1e6]
        )
    header = "workload", "people", "load ms", "save ms", "restore ms", "snapshot MB"
    report.table("Loading, and saving after a second", header, rows, is_kept=True)


def tell_phases(report: Report, results: list[Result]) -> None:
    rows: list[list[Cell]] = []
    for r in results:
        seconds = np.array([list(each.phases.values()) for each in r.rounds])
        costs = 1e9 * seconds / r.ending.ticks[:, AGENTS].sum()
        rows.append([r.run.workload, r.run.people, *costs.T])
    header = ["workload", "people", *results[0].ending.phases]
    report.table("Phases, in ns per agent-tick by the wall clock", header, rows)


def tell_rest(report: Report, results: list[Result]) -> None:
    costs(report, "Not like for like: sleep", results)
    for off, on in zip(results[::2], results[1::2], strict=True):
        what = f"{on.run.workload}, share of its cost with sleep off"
        if on.run.workload == "resting":
            report.judge(what, on.cost / off.cost, "at most", 0.08)
        else:
            report.note(what, on.cost / off.cost)


def tell_detail(report: Report, results: list[Result]) -> None:
    costs(report, "Not like for like: less detail", results)
    full = {r.run.workload: r for r in results if not r.run.variant}
    for r in results:
        if r.run.variant:
            what = f"{r.run.workload} at {r.run.variant}, share of its full cost"
            share = r.cost / full[r.run.workload].cost
            if r.run.variant == "least detail":
                report.judge(what, share, "at most", 0.25)
            else:
                report.note(what, share)


def at_60_fps(run: Run) -> Run:
    return replace(run, variant="60 frames a second", frames_per_tick=3)


GAMES = [Run("demonstration", people, start=1, end=30) for people in (1_000, 5_000, 10_000, 20_000)]
BUSY_TOWN = Run("busy-town", 40_000, start=10, end=25, rounds=2)
VIEWED_TOWN = replace(BUSY_TOWN, variant="one viewer", overrides=("viewers=[[400, 400]]",))


def tell_frames(report: Report, results: list[Result]) -> None:
    rows: list[tuple[Cell, ...]] = []
    plain, *even = results
    for r in even:
        first = r.run.window.start * r.run.frames_per_tick
        frames = 1000 * np.array([each.frame_seconds[first:] for each in r.rounds])
        mean, high = frames.mean(axis=1), np.percentile(frames, 99, axis=1)
        rows.append((r.run.people, mean, high, r.ending.memory_bytes / 1e6))
        if r.run.people == plain.run.people:
            what = f"{r.run.crowd} at 60 frames a second"
            report.judge(f"{what}: 99th percentile, times the mean", high / mean, "at most", 1.5)
            report.note(f"{what}: times the cost of a plain run", r.load / plain.load)
            endings = len({r.ending.state_hash, plain.ending.state_hash})
            report.require(f"{what} and plain: different endings", endings, "at most", 1)
    header = "people", "mean ms", "99th percentile ms", "MB"
    report.table("Even frames of the demonstration", header, rows, is_kept=True)


def tell_viewers(report: Report, results: list[Result]) -> None:
    costs(report, "A town over 800 m, from 10 to 25 s", results)
    full, viewed = results
    what = f"{full.run.crowd} with one viewer: share of its full cost"
    report.judge(what, viewed.load / full.load, "at most", 0.3)


def tell_script(name: str, report: Report, _: list[Result]) -> None:
    """These need other tools, and judge themselves."""
    command = [f"tests/scripts/bench_{name}.sh", *["--short"] * report.is_short]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    report.quote(f"The part `{name}`", done.stdout)
    report.require(f"{name}: exit status of its own checks", abs(done.returncode), "at most", 0)


def tell_long(report: Report, results: list[Result]) -> None:
    costs(report, "The larger plazas from 60 to 66 s", results)


def all_parts(library: Path) -> dict[str, Part]:
    large = [plaza(100_000), riot(100_000)]
    usual = [plaza(), riot()]
    settled = [Run(workload, 10_000, start=10, end=16) for workload in ("resting", "passers")]
    return {
        "plaza": Part([plaza(people, row) for people in SIZES[:2] for row in ROWS], tell_plaza),
        "scale": Part([*map(plaza, SIZES[1:]), early("scattered"), early("packed")], tell_scale),
        "late": Part([*(late(1_000, row) for row in ROWS), *map(late, SIZES[1:3])], tell_late),
        "riot": Part([plaza(10_000, DETOUR), plaza(), *map(riot, SIZES), GATHERED], tell_riot),
        "threads": Part(
            [each for run in large for each in (run, on_two_threads(run))]
            + [on_two_threads(each(1_000_000)) for each in (plaza, riot)],
            tell_threads,
        ),
        "ticks": Part([replace(plaza(), end=30), large[0], riot(), large[1]], tell_ticks),
        "memory": Part(FURNISHED, tell_memory),
        "library": Part([], partial(tell_library, library)),
        "city": Part([OPEN, CITY], tell_city),
        "town": Part([TOWN], tell_town),
        "stadium": Part([plaza(1_000), STADIUM], tell_stadium),
        "files": Part(
            [replace(run, end=1, saves=True) for run in (*usual, riot(1_000_000), TOWN, STADIUM)],
            tell_files,
        ),
        "phases": Part(
            [plaza(), early("packed"), riot(), riot(1_000_000), CITY, TOWN, STADIUM], tell_phases
        ),
        "rest": Part([r for run in settled for r in (sleepless(run), run)], tell_rest),
        "detail": Part(
            [
                r
                for run in usual
                for r in (
                    run,
                    *(at_detail(level, run) for level in ("reduced", "least", "dormant")),
                )
            ],
            tell_detail,
        ),
        "frames": Part([GAMES[1], *map(at_60_fps, GAMES)], tell_frames),
        "viewers": Part([BUSY_TOWN, VIEWED_TOWN], tell_viewers),
        "long": Part(
            [*(late(10_000, row) for row in ROWS), late(1_000_000)],
            tell_long,
        ),
        **{
            name: Part([], partial(tell_script, name))
            for name in ("ground", "python", "dis", "console")
        },
    }
