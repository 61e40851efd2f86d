"""Running a scenario in this process, to the tracks that figures.py takes."""

import math

import crowdsim
import numpy as np
from figures import FRAME_RATE, Run
from laboratory import RING_RADIUS, filled_ring


def of_walkers(scenario, duration):
    """The whole scenario, and how many it brings."""
    crowds = [
        {"name": f"c{number}", "role": "walker", **crowd}
        for number, crowd in enumerate(scenario["crowds"])
    ]
    people = sum(crowd.get("count") or len(crowd["positions"]) for crowd in crowds)
    return {**scenario, "crowds": crowds, "duration": duration}, people


def follow(scenario, duration, overrides=None):
    """Stops early when everyone has come and gone."""
    whole, people = of_walkers(scenario, duration)
    ids, places = [], []
    with crowdsim.World.load(whole, overrides=overrides or {}) as world:
        while world.time <= duration and world.exited < people:
            state = world.query("id", "position")
            ids.append(state["id"])
            places.append(state["position"][:, :2])
            world.step(1 / FRAME_RATE)
        left = people - world.exited
    frames = np.repeat(np.arange(len(ids)), [len(each) for each in ids])
    everyone, columns = np.unique(np.concatenate(ids), return_inverse=True)
    tracks = np.full((len(ids), len(everyone), 2), np.nan)
    tracks[frames, columns] = np.concatenate(places)
    return tracks, left


def scenario_of(experiment, seed):
    crowds = experiment.crowds(np.random.default_rng(seed))
    if experiment.haste != 0.5:
        crowds = [{**crowd, "haste": experiment.haste} for crowd in crowds]
    ground = {"walkable": experiment.walkable.wkt} if experiment.walkable else {}
    return {"seed": seed, "crowds": crowds, **ground}


def repeat(experiment, seed, overrides=None):
    """The run, and how many were still there when time was up."""
    tracks, left = follow(scenario_of(experiment, seed), experiment.duration, overrides)
    return Run(experiment, tracks), left


def cross_circle(seed, overrides=None):
    """How many of 64 runners are across a circle of radius 10 m by 17 s."""
    turns = np.arange(64) * 2 * math.pi / 64
    starts = 10 * np.column_stack([np.cos(turns), np.sin(turns)])
    crowds = [
        {"positions": [start], "goal": -start, "speed": [1.5, 3.2], "haste": 1} for start in starts
    ]
    tracks = follow({"seed": seed, "crowds": crowds}, 17, overrides)[0]
    return int((np.linalg.norm(tracks + starts, axis=2) < 0.5).any(axis=0).sum())


def reversals_abreast(overrides=None):
    """How often two who walk abreast down a narrow corridor change their sideways direction."""
    pair = {"positions": [[1, -0.3], [1, 0.3]], "radius": 0.25, "speed": 1.2}
    scenario = {
        "walkable": {"box": [0, -0.75, 45, 0.75]},
        "crowds": [{**pair, "exit": {"box": [44, -0.75, 45, 0.75]}}],
    }
    steps = np.diff(follow(scenario, 20, overrides)[0][..., 1], axis=0)
    return sum(np.count_nonzero(np.diff(np.sign(own[np.abs(own) > 1e-3]))) for own in steps.T)


def share_of_jolts(seed, overrides=None):
    """Of all steps on a plaza, those in which someone is bumped harder than they could brake."""
    plaza = {"box": [0, 0, 31.62, 31.62]}
    crowd = {"name": "all", "role": "walker", "count": 300, "area": plaza, "roam": plaza}
    scenario = {"seed": seed, "crowds": [{**crowd, "radius": 0.2, "speed": 1.34}]}
    velocities = []
    with crowdsim.World.load(scenario, overrides=overrides or {}) as world:
        for _ in range(600):
            world.step(0.05)
            velocities.append(world.query("velocity")["velocity"])
    return float((np.linalg.norm(np.diff(velocities, axis=0), axis=2) / 0.05 > 4.01).mean())


def speed_in_file(density, seed, overrides=None):
    ring, crowds = filled_ring(density)
    tracks = follow({"seed": seed, "walkable": ring.wkt, "crowds": crowds}, 25, overrides)[0]
    angles = np.unwrap(np.angle(tracks[5 * FRAME_RATE :] @ [1, 1j]), axis=0)
    return float(np.diff(angles, axis=0).mean() * RING_RADIUS * FRAME_RATE)
