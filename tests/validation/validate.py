"""Set crowdsim beside measured crowds and the standard tests. Exits with 1 if anything misses."""

import argparse
import itertools
import json
import math
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import crush
import numpy as np
import pandas as pd
import riot
from feelings import MARKS
from figures import FRAME_RATE, Run, steady_flow
from laboratory import EXPERIMENTS, FITTED, SPEED_BANDS
from measures import crossing_times, density_and_speed
from plots import plot_flow_width, plot_gate_width, plot_speed_density, plot_tracks
from simulators import Crowdsim, run_jupedsim
from tracks import cross_circle, repeat
from verification import TESTS

# Each is the figures that it takes in, and the most mean error: of all runs, and held out.
GROUPS = {
    "flow": (("flow",), 0.06, 0.08),
    "density": (("density",), 0.11, 0.15),
    "speed": (("speed",), 0.11, 0.15),
    "spacing": (("nearest", "closest", "passing"), 0.15, 0.15),
    "all": ((), 0.10, 0.12),
}
FAR_OFF, MOST_FAR_OFF = 0.15, 2  # of flows
LEAST_ACROSS_CIRCLE = 55
DRAWN = ("corner 2.4 m, fed by 0.8 m", "short neck 5.0 m", "a festival's street")
SLOW_TESTS = (
    "RiMEA 4:",
    "RiMEA 9",
    "RiMEA 11",
    "RiMEA 15",
    "RiMEA 16",
    "Feelings of 5,000",
    "Feelings of 500: a quiet",
)


@dataclass(frozen=True)
class Result:
    figures: dict
    blocks: list  # of density and speed, in a corridor
    stuck: int


def run(experiment, seed, overrides):
    """JuPedSim if there is no seed."""
    if seed is None:
        tracks, stuck = run_jupedsim(experiment)
        made = Run(experiment, tracks)
    else:
        made, stuck = repeat(experiment, seed, overrides)
    return Result(made.figures(), made.blocks() if experiment.kind == "corridor" else [], stuck)


def agrees_with_pedpy(overrides):
    experiment = next(each for each in EXPERIMENTS if each.kind == "corridor")
    made = repeat(experiment, 1, overrides)[0]
    frame, person = np.nonzero(np.isfinite(made.tracks[..., 0]))
    x, y = made.tracks[frame, person].T
    table = pd.DataFrame({"id": person, "frame": frame, "x": x, "y": y})
    flow, start, end = steady_flow(crossing_times(table, experiment.line))
    blocks = np.array(density_and_speed(table, experiment.areas[""], start, end, FRAME_RATE))
    theirs = flow, blocks[:, 0].mean(), np.average(blocks[:, 1], weights=blocks[:, 0])
    off = np.abs(np.divide((made.flow(), made.density(), made.speed()), theirs) - 1).max()
    return off < 0.03, f"flow, density and speed in a corridor differ by at most {off:.1%}"


def runners_cross(overrides):
    counts = [cross_circle(seed, overrides) for seed in range(1, 6)]
    return min(counts) >= LEAST_ACROSS_CIRCLE, f"{min(counts)} to {max(counts)} of 64 by 17 s"


def errors_of(experiment, results):
    return {
        name: float(np.mean([result.figures[name] for result in results])) / measured - 1
        for name, measured in experiment.measured.items()
    }


def sizes_of(errors, kinds):
    return [
        abs(e)
        for each in errors
        for name, e in each.items()
        if not kinds or name.split()[0] in kinds
    ]


def row(*cells):
    print("| " + " | ".join(cells) + " |")


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def report_runs(ours, theirs):
    heading("run", "flow, per s", "per m2", "m/s", "m to the nearest", "JuPedSim's flow")
    for experiment, results, peer in zip(EXPERIMENTS, ours, theirs, strict=True):
        errors = errors_of(experiment, results)
        cells = [
            ", ".join(
                f"{experiment.measured[name]:.2f} ({error:+.0%})"
                for name, error in errors.items()
                if name.split()[0] == kind
            )
            for kind in ("flow", "density", "speed", "nearest")
        ]
        peers = [
            f"{errors_of(experiment, peer)['flow']:+.0%}".replace("+nan%", "none")
            + f", {result.stuck} stuck" * bool(result.stuck)
            for result in peer
        ]
        row(
            experiment.name + ("" if experiment in FITTED else ", held out"), *cells, "".join(peers)
        )
    pairs = zip(EXPERIMENTS, ours, strict=True)
    return [f"{each.name}: stuck" for each, results in pairs if any(r.stuck for r in results)]


def report_errors(ours):
    errors = [errors_of(*pair) for pair in zip(EXPERIMENTS, ours, strict=True)]
    heading("mean absolute error", "fitted", "held out", "all runs", "at most: held out, all")
    misses = []
    for name, (kinds, most, most_held_out) in GROUPS.items():
        fitted, held_out, whole = (
            np.mean(sizes_of(part, kinds))
            for part in (errors[: len(FITTED)], errors[len(FITTED) :], errors)
        )
        row(
            name,
            *(f"{e:.1%}" for e in (fitted, held_out, whole)),
            f"{most_held_out:.0%}, {most:.0%}",
        )
        if not (whole <= most and held_out <= most_held_out):
            misses.append(f"mean error of {name}")
    far_off = sum(not error <= FAR_OFF for error in sizes_of(errors, ("flow",)))
    print(f"\nFlows over {FAR_OFF:.0%} off: {far_off}, of at most {MOST_FAR_OFF}.")
    return misses + ["flows far off"] * (far_off > MOST_FAR_OFF)


def corridor_blocks(results_by_experiment):
    pairs = zip(EXPERIMENTS, results_by_experiment, strict=True)
    corridors = [results for experiment, results in pairs if experiment.kind == "corridor"]
    return [block for results in corridors for result in results for block in result.blocks]


def mean_speed(blocks, start, end):
    speeds = [speed for density, speed in blocks if start <= density < end]
    return float(np.mean(speeds)) if speeds else math.nan


def report_speeds(ours, theirs):
    heading("people per m2", "measured, m/s: mean (10 to 90%)", "crowdsim", "JuPedSim")
    misses = []
    for start, end, low, mean, high in SPEED_BANDS:
        speeds = [mean_speed(blocks, start, end) for blocks in (ours, theirs)]
        cells = ["" if math.isnan(speed) else f"{speed:.2f}" for speed in speeds]
        row(f"{start} to {end}", f"{mean:.2f} ({low:.2f} to {high:.2f})", *cells)
        if not low <= speeds[0] <= high:
            misses.append(f"speed at {start} to {end} per m2")
    return misses


def report_tests(outcomes):
    heading("test", "result", "seen")
    for name, (has_passed, seen) in outcomes.items():
        row(name, "passes" if has_passed else "FAILS", seen)
    return [name for name, (has_passed, _) in outcomes.items() if not has_passed]


def draw(ours, theirs, overrides, folder):
    blocks = {"JuPedSim": corridor_blocks(theirs), "crowdsim": corridor_blocks(ours)}
    plot_speed_density(blocks, folder / "speed-density.png")
    one_way = [i for i, each in enumerate(EXPERIMENTS) if each.kind in ("bottleneck", "corridor")]
    flows = {"measured": [EXPERIMENTS[i].measured["flow"] for i in one_way]} | {
        name: [np.mean([result.figures["flow"] for result in side[i]]) for i in one_way]
        for name, side in (("crowdsim", ours), ("JuPedSim", theirs))
    }
    plot_flow_width([EXPERIMENTS[i].width for i in one_way], flows, folder / "flow-width.png")
    runs = [repeat(each, 1, overrides)[0] for each in EXPERIMENTS if each.name in DRAWN]
    plot_tracks(runs, folder / "tracks.png")


def submit_riots(pool, marks, overrides):
    return {
        name: (judge, [pool.submit(trial, seed, overrides) for seed in seeds])
        for name, (trial, judge, seeds) in marks.items()
    }


def judge_riots(riots):
    return {name: judge([job.result() for job in jobs]) for name, (judge, jobs) in riots.items()}


def report_sensitivity(overrides):
    with ProcessPoolExecutor() as pool:

        def deaths(changes):
            runs = pool.map(
                crush.AT_ONE_GATE, crush.SEEDS[:4], itertools.repeat(overrides | changes)
            )
            return crush.spanning([dead for *_, dead in runs])

        print(f"\nWith the defaults, {deaths({})} die.")
        heading("setting", "default", "dead with a fifth less", "with a fifth more")
        for key, usual in crush.CONSTANTS.items():
            row(
                f"`{key}`",
                f"{usual:,g}",
                *(deaths({f"model.body.{key}": usual * by}) for by in (0.8, 1.2)),
            )


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", required=True, help="the path of `crowdsim`")
    parser.add_argument(
        "--short", action="store_true", help="no plots, slow tests, or JuPedSim but on one run"
    )
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY.PATH=VALUE", help="as in `crowdsim run`"
    )
    parser.add_argument(
        "--sensitivity", action="store_true", help="only how deaths in a crush vary with constants"
    )
    parser.add_argument("--riot", metavar="WORDS", help="only the marks of a riot with these words")
    parser.add_argument("--plots", type=Path, default=Path(__file__).parents[2] / "docs")
    return parser.parse_args()


def main():
    arguments = read_arguments()
    sim, seeds = Crowdsim(arguments.command, tuple(arguments.set)), range(1, 6)
    overrides = {key: json.loads(value) for key, value in (s.split("=", 1) for s in arguments.set)}
    if arguments.sensitivity:
        report_sensitivity(overrides)
        return 0
    if arguments.riot:
        marks = {name: mark for name, mark in riot.MARKS.items() if arguments.riot in name}
        with ProcessPoolExecutor() as pool:
            return int(
                bool(report_tests(judge_riots(submit_riots(pool, marks, overrides))) or not marks)
            )
    is_short = arguments.short
    # JuPedSim is run where everyone is there from the start.
    for_peer = [each for each in EXPERIMENTS if not math.isnan(each.width)]
    for_peer = [each for each in for_peer if each.kind == "corridor"][:1] if is_short else for_peer
    with ProcessPoolExecutor() as pool:
        ours = [[pool.submit(run, each, s, overrides) for s in seeds] for each in EXPERIMENTS]
        theirs = [
            [pool.submit(run, each, None, {})] if each in for_peer else [] for each in EXPERIMENTS
        ]
        tests = {
            name: pool.submit(test, sim, seeds)
            for name, test in (TESTS | MARKS).items()
            if not (is_short and name.startswith(SLOW_TESTS))
        }
        tests["Runners cross a circle"] = pool.submit(runners_cross, overrides)
        tests["Our figures agree with PedPy's"] = pool.submit(agrees_with_pedpy, overrides)
        crushes = {
            name: [pool.submit(trial, s, overrides) for s in crush.SEEDS[: 1 if is_short else None]]
            for name, (trial, _) in (crush.QUICK_MARKS if is_short else crush.MARKS).items()
        }
        riots = submit_riots(pool, riot.QUICK_MARKS if is_short else riot.MARKS, overrides)
        ours, theirs = (
            [[job.result() for job in jobs] for jobs in side] for side in (ours, theirs)
        )
        misses = report_runs(ours, theirs) + report_errors(ours)
        misses += report_speeds(corridor_blocks(ours), corridor_blocks(theirs))
        crushes = {name: [job.result() for job in jobs] for name, jobs in crushes.items()}
        verdicts = {name: job.result() for name, job in tests.items()}
        verdicts |= {name: crush.MARKS[name][1](runs) for name, runs in crushes.items()}
        misses += report_tests(verdicts | judge_riots(riots))
    if not is_short:
        tolls = crushes[crush.GATE_SWEEP]
        plot_gate_width(crush.GATE_WIDTHS, tolls, arguments.plots / "gate-width.png")
        draw(ours, theirs, overrides, arguments.plots)
    print("\nMissed: " + "; ".join(misses) if misses else "\nNothing misses.")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
