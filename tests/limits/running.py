"""Running the command that the variable CROWDSIM names, with 1 GiB of address space."""

import os
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .inputs import Input

CROWDSIM = Path(os.environ["CROWDSIM"]).resolve()
MEMORY_CAP = 1 << 30
PATIENCE = 60  # s of CPU time, after which a run is taken to hang


@dataclass(frozen=True)
class Outcome:
    seconds: float  # of CPU time
    code: int
    said: str


def confine() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))


def call(arguments: tuple[str, ...], folder: str) -> Outcome:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(
        [CROWDSIM, *arguments],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=confine,
        check=False,
    )
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return Outcome(seconds, done.returncode, done.stderr.decode(errors="replace").strip())


def outcome_of(given: Input, rounds: int = 1) -> Outcome:
    """Of the quickest round."""
    with tempfile.TemporaryDirectory() as folder:
        given.write(Path(folder))
        if given.preparation:
            call(given.preparation, folder)
        outcomes = [call(given.arguments, folder) for _ in range(rounds)]
    return min(outcomes, key=lambda outcome: outcome.seconds)
