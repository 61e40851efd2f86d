"""The plaza in the other libraries. Only their own step call is timed."""

import ctypes as ct
import hashlib
import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from .quality import lengths
from .results import DETOUR, JUPEDSIM, PACE, RADIUS, RVO2, TICK, Floats, Round, Run

ARRIVAL_RANGE = 0.5  # m; Detour starts to brake at two radii from its target
MARGIN = 10  # m of ground round the plaza, so that no wall is in range


class Peer(Protocol):
    step: Callable[[], object]

    def steer(self, positions: Floats, targets: Floats, changed: list[int]) -> None: ...

    def positions(self) -> Floats: ...

    def close(self) -> None:
        """Frees all that the library holds."""


class Rvo2:
    NEIGHBOUR_RANGE, NEIGHBOURS, HORIZON = 1.5, 5, 1.0

    def __init__(self, starts: Floats, _reach: float, folder: Path) -> None:
        # Our build has the soname of the wheel's, which is half as fast, and is then not loaded.
        ct.CDLL(str(folder / "rvo2.so"))
        import pyrvo

        if "libRVO" in Path("/proc/self/maps").read_text():
            raise RuntimeError("the wheel's own library was loaded in place of the rebuilt one")
        settings = self.NEIGHBOUR_RANGE, self.NEIGHBOURS, self.HORIZON, self.HORIZON, RADIUS, PACE
        self.simulator = pyrvo.RVOSimulator(TICK, *settings)
        self.agents = [self.simulator.add_agent(start) for start in starts.tolist()]
        self.step: Callable[[], object] = self.simulator.do_step

    def steer(self, positions: Floats, targets: Floats, changed: list[int]) -> None:
        ahead = targets - positions
        velocities = PACE * ahead / np.maximum(lengths(ahead), 1e-9)[:, np.newaxis]
        for agent, velocity in zip(self.agents, velocities.tolist(), strict=True):
            self.simulator.set_agent_pref_velocity(agent, velocity)

    def positions(self) -> Floats:
        return np.array([self.simulator.get_agent_position(i).to_tuple() for i in self.agents])

    def close(self) -> None:
        del self.step, self.simulator


class Detour:
    def __init__(self, starts: Floats, reach: float, folder: Path) -> None:
        self.library = ct.CDLL(str(folder / os.environ["BENCH_DETOUR"]))
        self.library.detour_create.restype = ct.c_void_p
        self.library.detour_send.restype = ct.c_bool
        self.shape = starts.shape
        numbers = map(ct.c_float, (reach, RADIUS, PACE))
        self.plaza = ct.c_void_p(self.library.detour_create(starts.ctypes, len(starts), *numbers))
        if not self.plaza:
            raise RuntimeError("Detour refused the plaza")
        self.step: Callable[[], object] = partial(
            self.library.detour_step, self.plaza, ct.c_float(TICK)
        )

    def steer(self, positions: Floats, targets: Floats, changed: list[int]) -> None:
        for agent in changed:
            if not self.library.detour_send(self.plaza, agent, *map(ct.c_float, targets[agent])):
                raise RuntimeError("Detour refused a target")

    def positions(self) -> Floats:
        positions = np.empty(self.shape)
        self.library.detour_read(self.plaza, positions.ctypes)
        return positions

    def close(self) -> None:
        self.library.detour_destroy(self.plaza)


class JuPedSim:
    def __init__(self, starts: Floats, reach: float, _folder: Path) -> None:
        import jupedsim

        corners = [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)]
        model = jupedsim.CollisionFreeSpeedModel()
        self.simulation = jupedsim.Simulation(model=model, geometry=corners, dt=TICK)
        stage = self.simulation.add_direct_steering_stage()
        walker = partial(
            jupedsim.CollisionFreeSpeedModelAgentParameters,
            desired_speed=PACE,
            radius=RADIUS,
            stage_id=stage,
            journey_id=self.simulation.add_journey(jupedsim.JourneyDescription([stage])),
        )
        for start in starts.tolist():
            self.simulation.add_agent(walker(position=start))
        self.step: Callable[[], object] = self.simulation.iterate

    def steer(self, positions: Floats, targets: Floats, changed: list[int]) -> None:
        agents = list(self.simulation.agents()) if changed else []
        for agent in changed:
            agents[agent].target = tuple(targets[agent])

    def positions(self) -> Floats:
        return np.array([agent.position for agent in self.simulation.agents()])

    def close(self) -> None:
        del self.step, self.simulation


PEERS: dict[str, Callable[[Floats, float, Path], Peer]] = {
    RVO2: Rvo2,
    DETOUR: Detour,
    JUPEDSIM: JuPedSim,
}


def heap_in_use() -> int:
    """By glibc's count: the bytes in mapped blocks, and in ordinary ones."""

    class Counts(ct.Structure):
        _fields_ = (("members", ct.c_size_t * 10),)

    mallinfo2 = ct.CDLL(None).mallinfo2
    mallinfo2.restype = Counts
    members = mallinfo2().members
    hblkhd, uordblks = members[4], members[7]
    return int(hblkhd + uordblks)


def run_peer(
    run: Run, starts: Floats, frame_ticks: list[int], folder: Path
) -> tuple[Round, Floats]:
    """Call it in a process of its own, so that the heap holds no other peer."""
    half, dice = len(starts) ** 0.5 / 2, np.random.default_rng(1)
    peer = PEERS[run.simulator](starts, half + MARGIN, folder)
    positions, targets, ticks, frames = starts, starts.copy(), [], []
    for tick in range(1, run.window.stop + 1):
        arrived = np.flatnonzero(lengths(targets - positions) < ARRIVAL_RANGE)
        targets[arrived] = dice.uniform(-half, half, (len(arrived), 2))
        peer.steer(positions, targets, arrived.tolist())
        cpu, wall = time.process_time(), time.perf_counter()
        peer.step()
        ticks.append((time.process_time() - cpu, time.perf_counter() - wall, len(starts)))
        positions = peer.positions()
        if tick in frame_ticks:
            frames.append(np.hstack([positions, targets]))
    held = heap_in_use()
    peer.close()
    held -= heap_in_use()
    ending = hashlib.sha256(positions.tobytes()).hexdigest()
    return Round(np.array(ticks), held, ending), np.array(frames)
