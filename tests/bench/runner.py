"""Carrying out runs, each in a new process."""

import json
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from .peers import run_peer
from .quality import frame_ticks, quality_of
from .results import CROWDSIM, Floats, Result, Results, Round, Run

# Enough, in the larger two, for the work to be split between threads.
SHORT_SIZES = {
    906: 906,  # the stadium has its own crowd
    1_000: 100,
    5_000: 200,
    10_000: 400,
    40_000: 1_600,
    20_000: 800,
    100_000: 2_500,
    1_000_000: 5_000,
}
# Quality assumes bodies of one size, who all stay.
WALKERS = {"plaza", "scattered", "packed", "resting", "passers"}


def shortened(run: Run) -> Run:
    return replace(run, people=SHORT_SIZES[run.people], rounds=1)


def run_crowdsim(run: Run, ticks: list[int], folder: Path) -> tuple[Round, Floats]:
    with tempfile.NamedTemporaryFile() as file:
        command = [folder / "bench", run.workload, run.people, run.window.stop]
        command += ["--threads", run.threads, "--frames", file.name]
        command += ["--frames-per-tick", run.frames_per_tick, "--saves", int(run.saves)]
        command += [word for override in run.overrides for word in ("--set", override)]
        command += [word for tick in ticks for word in ("--at", tick)]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(done.stderr.strip() or f"it ended with {done.returncode}")
        frames = np.fromfile(file.name, np.float32).astype(np.float64)
    printed = json.loads(done.stdout)
    printed["ticks"] = np.array(printed["ticks"])
    return Round(**printed), frames.reshape(len(ticks), run.people, 4)


def run_other(run: Run, ticks: list[int], folder: Path) -> tuple[Round, Floats]:
    _, (first_frame,) = run_crowdsim(Run(run.workload, run.people, end=0), [0], folder)
    starts = np.ascontiguousarray(first_frame[:, :2])
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(run_peer, run, starts, ticks, folder).result()


def add_round(result: Result, folder: Path) -> None:
    run = result.run
    ticks = frame_ticks(run) if run.workload in WALKERS and not result.rounds else []
    simulate = run_crowdsim if run.simulator == CROWDSIM else run_other
    latest, frames = simulate(run, ticks, folder)
    if ticks:
        result.quality = quality_of(frames)
    result.rounds.append(latest)
    if latest.state_hash != result.rounds[0].state_hash:
        raise RuntimeError("two rounds ended differently, so their times cannot be compared")


def run_all(runs: Iterable[Run], adjust: Callable[[Run], Run], folder: Path) -> Results:
    """The runs take turns, round after round, with those of one size next to each other, so that a
    slow spell of the machine falls on both sides of a ratio."""
    results = {run: Result(adjust(run)) for run in runs}
    # Runs of one round go in the middle, next to as many of the others' rounds as can be.
    turns = [
        ((number + 0.5) / result.run.rounds, run.end, run.people, run.simulator != CROWDSIM, result)
        for run, result in results.items()
        for number in range(result.run.rounds)
    ]
    began = time.monotonic()
    for done, (*_, result) in enumerate(sorted(turns, key=lambda turn: turn[:-1])):
        if result.failure:
            continue
        progress = f"[{done + 1}/{len(turns)}, {time.monotonic() - began:.0f} s]"
        print(progress, result.run, file=sys.stderr, flush=True)
        try:
            add_round(result, folder)
        except (ImportError, OSError, RuntimeError) as error:
            if result.run.simulator == CROWDSIM:
                sys.exit(f"FAILED: {result.run}: {error}")
            result.fail(str(error))
    return results
