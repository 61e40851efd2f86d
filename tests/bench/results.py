"""What to run, and what a run gives."""

from dataclasses import dataclass, field
from math import nan

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

TICKS_PER_SECOND = 20
TICK = 1 / TICKS_PER_SECOND
PACE = 1.34  # m/s, as in bench.h
RADIUS = 0.2  # m, likewise
CPU, WALL, AGENTS = range(3)  # the columns of a round's ticks; times are in seconds

CROWDSIM = "crowdsim"
RVO2 = "RVO2"
DETOUR = "DetourCrowd"
JUPEDSIM = "JuPedSim"


@dataclass(frozen=True)
class Run:
    workload: str
    people: int
    simulator: str = CROWDSIM
    start: int = 0  # s at which measuring begins
    end: int = 6
    threads: int = 1
    frames_per_tick: int = 1
    variant: str = ""  # in words, what the overrides do
    overrides: tuple[str, ...] = ()
    rounds: int = 3
    saves: bool = False  # at its end, and restores

    @property
    def name(self) -> str:
        return f"{self.simulator}, {self.variant}" if self.variant else self.simulator

    @property
    def crowd(self) -> str:
        return f"{self.workload} of {self.people:,}"

    @property
    def window(self) -> slice:
        return slice(self.start * TICKS_PER_SECOND, self.end * TICKS_PER_SECOND)

    def __str__(self) -> str:
        threads = f", {self.threads} threads" if self.threads > 1 else ""
        return f"{self.name}: {self.crowd} to {self.end} s{threads}"


@dataclass(frozen=True)
class Quality:
    progress: float  # m/s
    overlapping: float  # share of the people
    deepest_overlap: float  # m
    acceleration: float  # m/s2


@dataclass
class Round:
    """One go at a run. Only crowdsim gives the members that have defaults."""

    ticks: Floats
    memory_bytes: float
    state_hash: str
    simd: str = ""
    agents_left: int = 0
    afraid: int = 0
    car_speed: float = 0
    load_seconds: float = 0
    save_seconds: float = 0
    restore_seconds: float = 0
    snapshot_bytes: int = 0
    frame_seconds: list[float] = field(default_factory=list)
    phases: dict[str, float] = field(default_factory=dict)


@dataclass
class Result:
    """Its times have a figure for each round. All are NaN if a peer could not be run."""

    run: Run
    rounds: list[Round] = field(default_factory=list)
    quality: Quality | None = None
    failure: str = ""

    def fail(self, reason: str) -> None:
        self.failure = reason
        self.rounds = [Round(np.full((self.run.window.stop, 3), nan), nan, "")]
        self.quality = Quality(nan, nan, nan, nan)

    @property
    def ending(self) -> Round:
        """All rounds end alike."""
        return self.rounds[0]

    @property
    def agents(self) -> float:
        return float(self.ending.ticks[0, AGENTS])

    @property
    def bytes_per_agent(self) -> float:
        return self.ending.memory_bytes / self.agents

    def _per_tick(self, column: int) -> Floats:
        return np.array([each.ticks[self.run.window, column].mean() for each in self.rounds])

    @property
    def cost(self) -> Floats:
        """CPU ns per agent-tick."""
        return 1e9 * self._per_tick(CPU) / self._per_tick(AGENTS)

    @property
    def load(self) -> Floats:
        """CPU seconds per simulated second."""
        return self._per_tick(CPU) / TICK

    @property
    def wall_load(self) -> Floats:
        return self._per_tick(WALL) / TICK

    @property
    def quietest_ticks(self) -> Floats:
        """Every round does the same work in a tick, so its least time has the least noise."""
        least: Floats = np.min([each.ticks[:, CPU] for each in self.rounds], axis=0)
        return least


Results = dict[Run, Result]
