"""A step's reward, from how the world's outcomes changed in it."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from .._errors import ArgumentError
from .._values import real, unknown
from .._world import World

Outcomes = Mapping[str, float]
Reward = Callable[[Outcomes, Outcomes, World], float]

# Estimates, and a value judgement. The unit is one person injured, whichever side they are on.
WEIGHTS: Mapping[str, float] = {
    # order
    "breaches": -0.5,
    "throws": -0.02,
    "blows": -0.05,
    "looted": -0.1,
    "fires": -2.0,
    "barricades": -0.5,
    # harm
    "injured": -1.0,
    "officers_injured": -1.0,
    "dead": -50.0,
    "exposed": -0.1,
    "calm_exposed": -0.1,
    "children_exposed": -0.3,
    "arrests": -0.2,
    "crush_seconds": -0.01,
    "penned_seconds": -0.0002,
    # from 0 to 1, so a hundredth of it is worth half an injury
    "legitimacy": 50.0,
}


def _weighed(weights: Outcomes, before: Outcomes, after: Outcomes, _: World) -> float:
    return sum(weight * (after[name] - before[name]) for name, weight in weights.items())


def weighted(weights: Mapping[str, float], world: World) -> Reward:
    """The weight of legitimacy is shared among the forces that the squads belong to."""
    known = world.outcomes
    checked = {}
    for name, weight in weights.items():
        if name not in known:
            raise ArgumentError(unknown("outcome", name, known))
        checked[name] = real(weight, f"the weight of {name}")
        if not math.isfinite(checked[name]):
            raise ArgumentError(f"the weight of {name} must be finite, not {weight}")
    forces = sorted({squad.force for squad in world.squads})
    share = checked.pop("legitimacy", 0.0) / len(forces)
    for force in forces:
        name = "legitimacy" if force == "default" else f"legitimacy_of_{force}"
        checked[name] = checked.get(name, 0.0) + share
    return partial(_weighed, checked)
