"""The marks that pressure, falls and crush must meet. They are our own, not measurements.

Each mark is a run, which takes a seed and the overrides, and a judge, which takes what all the runs
gave and returns whether it passed and what was seen.
"""

import math
from functools import partial

import crowdsim
import numpy as np
from laboratory import EXPERIMENTS
from scipy.spatial import KDTree
from tracks import of_walkers, scenario_of

SEEDS = range(1, 11)
GATE_WIDTHS = (1, 1.5, 2, 3, 4, 6, 9, 12)
CONSTANTS = {"pushing.desperate_footing": 1200, "crush.harmless": 843, "crush.trampling": 0.006}
LASTING_PANIC = {"transitions": {"panic_passes": {"enabled": False}}}
STREET = {"box": [-50, 0, 40, 6]}


def spanning(values, digits=0):
    return f"{min(values):,.{digits}f} to {max(values):,.{digits}f}"


def densest(world, reach=1.5):
    """Of those on their feet, per m2 of a disc round any of them."""
    state = world.query("position", "posture")
    places = state["position"][state["posture"] < crowdsim.Posture.FALLEN, :2]
    counts = KDTree(places).query_ball_point(places, reach, return_length=True)
    return counts.max(initial=0) / (math.pi * reach**2)


def pressing(count):
    """In panic, and bound straight up the street, at 2.4 to the square metre."""
    area = {"box": [-1 - count / 14.4, 0, -1, 6]}
    crowd = {"name": "crowd", "role": "demonstrator", "count": count, "area": area}
    return crowd | {"tree": "walker", "goal": [38, 3], "emotion": "panic"}


def on_wall(seed, overrides):
    ends = {"position": [0, 0], "target": [0, 6]}
    scenario = {"seed": seed, "model": LASTING_PANIC, "walkable": STREET, "crowds": [pressing(600)]}
    with crowdsim.World.load(scenario, overrides=overrides) as world:
        world.deploy_nlw("fence", strength=0, **ends)
        world.step(35)
        seen = []
        for _ in range(10):
            world.step(1)
            speed = np.median(np.linalg.norm(world.query("velocity")["velocity"], axis=1))
            seen.append((densest(world), world.nlws[0].load, speed))
    densities, loads, speeds = np.transpose(seen)
    return densities.max(), loads.mean(), speeds.mean()


def judge_wall(runs):
    densities, loads, speeds = np.transpose(runs)
    seen = f"{spanning(densities, 1)} per m2, {spanning(loads)} N/m, {spanning(speeds, 3)} m/s"
    holds = densities.max() <= 10.2 and speeds.max() < 0.02
    return holds and loads.min() >= 3000 and loads.max() <= 5600, seen


def in_alley(seed, overrides):
    with crowdsim.World.load("alley", overrides=overrides | {"seed": seed}) as world:
        most = 0
        while world.time < world.duration:
            world.step(2)
            most = max(most, densest(world))
        return most, world.outcomes["injured"], world.outcomes["dead"]


def judge_alley(runs):
    densities, injured, dead = np.transpose(runs)
    seen = f"{spanning(densities, 1)} per m2; {spanning(injured)} hurt, {spanning(dead)} dead"
    return densities.max() <= 10.5 and injured.min() > 0, seen


def outcomes_of(scenario, overrides, people=math.inf):
    with crowdsim.World.load(scenario, overrides=overrides) as world:
        while world.time < world.duration and world.exited < people:
            world.step(1)
        return [world.outcomes[name] for name in ("falls", "injured", "dead")]


def leave_yard(exits, width, person, seed, overrides):
    """1,500 people, by exits that are evenly spaced along one side."""
    middles = (np.arange(exits) + 0.5) * 30 / exits
    edges = [0, *np.add.outer(middles, [-width / 2, width / 2]).flat, 30]
    crowd = {"name": "all", "count": 1500, "area": {"box": [1, 1, 39, 29]}, **person}
    scenario = {
        "seed": seed,
        "duration": 300,
        "model": LASTING_PANIC,
        "walkable": {"box": [0, 0, 50, 30]},
        "obstacles": [{"box": [40, low, 41, high]} for low, high in np.reshape(edges, (-1, 2))],
        "crowds": [crowd | {"exit": {"box": [48, 0, 50, 30]}}],
    }
    return outcomes_of(scenario, overrides, 1500)


def in_laboratory(seed, overrides):
    runs = [of_walkers(scenario_of(each, seed), each.duration) for each in EXPERIMENTS]
    return np.sum([outcomes_of(whole, overrides, people) for whole, people in runs], axis=0)


def judge_toll(most_falls, most_injured, dead_range, runs):
    falls, injured, dead = np.transpose(runs)
    seen = f"{spanning(falls)} falls, {spanning(injured)} hurt, {spanning(dead)} dead"
    holds = falls.max() <= most_falls and injured.max() <= most_injured
    return holds and dead_range[0] <= dead.min() and dead.max() <= dead_range[1], seen


def on_ranks(seed, overrides):
    """How many have got past one rank by 30 s, and past three by 60 s; and the load on those."""
    through = []
    for ranks, seconds in ((1, 30), (3, 60)):
        posts = [[0.56 * rank, 0.3 + 0.6 * file] for rank in range(ranks) for file in range(10)]
        officers = {"name": "line", "role": "officer", "squad": "line", "positions": posts}
        scenario = {
            "seed": seed,
            "model": LASTING_PANIC,
            "walkable": STREET,
            "squads": [{"name": "line", "from": [0, 0], "to": [0, 6], "facing": [-5, 3]}],
            "crowds": [pressing(300), officers],
        }
        with crowdsim.World.load(scenario, overrides=overrides) as world:
            world.step(seconds)
            through.append((world.query("position", crowd="crowd")["position"][:, 0] > 3).sum())
            load = world.squads[0].load
    return *through, load


def judge_ranks(runs):
    one, three, loads = np.transpose(runs)
    seen = f"of 300, {spanning(one)} are through one rank, and {spanning(three)} through three"
    return one.min() >= 30 and three.max() <= 3, f"{seen}, which bear {spanning(loads)} N/m"


def shove(seed, overrides):
    """How many people, of a file that stands almost touching, are moved by 2 cm or more."""
    gaps = np.random.default_rng(seed).uniform(0.4, 0.44, 30)
    places = np.column_stack([np.cumsum(gaps), np.zeros(30)])
    file = {"name": "file", "role": "walker", "radius": 0.2, "positions": places}
    moved = []
    for impulse in (40, 100, 250):
        with crowdsim.World.load({"seed": seed, "crowds": [file]}, overrides=overrides) as world:
            world.step(1)
            world.push({"ids": [1]}, [impulse, 0])
            furthest = places[:, 0]
            for _ in range(40):
                world.step(0.05)
                furthest = np.maximum(furthest, world.query("position")["position"][:, 0])
            moved.append((furthest - places[:, 0] >= 0.02).sum())
    return moved


def judge_shove(runs):
    seen = ", ".join(spanning(each) for each in np.transpose(runs))
    return (np.diff(runs) > 0).all(), f"40, 100 and 250 N s move {seen} people"


def at_gate(seed, overrides):
    keys = [overrides | {"seed": seed, "obstacles.0.box.1": width} for width in GATE_WIDTHS]
    return [outcomes_of("gas-at-the-gate", each) for each in keys]


def judge_gate(runs):
    injured = np.mean(runs, axis=0)[:, 1]
    seen = f"{', '.join(f'{each:.0f}' for each in injured)} hurt at {str(GATE_WIDTHS)[1:-1]} m"
    return (np.diff(injured) <= 0).all() and injured[-1] < 1 < injured[0], seen


PANIC = {"role": "demonstrator", "emotion": "panic"}
AT_ONE_GATE = partial(leave_yard, 1, 1.5, PANIC)
HARMLESS = partial(judge_toll, 0, 0, (0, 0))
GATE_SWEEP = "Crush: the gate's width"
QUICK_MARKS = {
    "Crush: a deep crowd on a wall": (on_wall, judge_wall),
    "Crush: panic, four exits of 3 m": (
        partial(leave_yard, 4, 3, PANIC),
        partial(judge_toll, 10, 0, (0, 0)),
    ),
    "Crush: a crowd on linked officers": (on_ranks, judge_ranks),
    "Crush: a shove from behind": (shove, judge_shove),
}
MARKS = QUICK_MARKS | {
    "Crush: panic, one gate of 1.5 m": (
        AT_ONE_GATE,
        partial(judge_toll, math.inf, math.inf, (10, 150)),
    ),
    "Crush: calm, one gate of 1.5 m": (partial(leave_yard, 1, 1.5, {"role": "walker"}), HARMLESS),
    "Crush: every laboratory run": (in_laboratory, HARMLESS),
    "Crush: two streams in an alley": (in_alley, judge_alley),
    GATE_SWEEP: (at_gate, judge_gate),
}
