"""What a commander could know: their squads' state, reports, and the site as seen from above."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from .._enums import Emotion, Health, Posture, Role, SquadTask
from .._errors import ArgumentError
from .._forces import Squad
from .._values import Array, numbers, wholes
from .._world import World
from .orders import centres

PUBLIC = [Role.WALKER, Role.DEMONSTRATOR, Role.LEADER, Role.CIVILIAN]
CHANNELS = ("people", "angry", "afraid", "down", "officers", "weapons")
REPORTS = ("breaches", "throws", "blows", "looted", "fires", "officers_injured", "arrests")
TASKS = [task for task in SquadTask if task.name not in {"UNCHANGED", "ARREST", "CHARGE", "SNATCH"}]
MARGIN = 60.0  # m round everyone, on open ground
NEAR = 25.0  # m from a squad's centre
HALF_COUNT = 10.0  # the count that is shown as 0.5
HALF_LOAD = 400.0  # N/m, at which a squad calls for help by default
MOST_RUNGS = 16


def squash(amount: ArrayLike, half: float = HALF_COUNT) -> Array:
    """Into 0 to 1 with no cap to choose, so that more always shows as more."""
    amounts = np.maximum(amount, 0.0)
    return np.asarray(amounts / (amounts + half))


def site_bounds(world: World) -> Array:
    if areas := [world.walkable] if world.walkable else [floor.area for floor in world.floors]:
        corners = np.reshape([world.area_shape(area).bounds for area in areas], (-1, 2))
        return np.array([*corners.min(axis=0), *corners.max(axis=0)])
    ends = [end for squad in world.squads for end in squad.line or ()]
    places = np.array([*world.query("position")["position"], *ends] or [world.origin])[:, :2]
    return np.array([*places.min(axis=0) - MARGIN, *places.max(axis=0) + MARGIN])


class Observer:
    """Its sizes and scales are fixed when it is made, so they mean the same in every episode."""

    def __init__(self, world: World, map_shape: ArrayLike, bounds: ArrayLike | None) -> None:
        cells = wholes(map_shape, np.uint16, "map_shape").astype(int)
        if cells.shape != (2,) or not cells.all():
            raise ArgumentError("map_shape must be (rows, columns), each at least 1")
        box = site_bounds(world) if bounds is None else numbers(bounds, "bounds").astype(float)
        if box.shape != (4,) or not (np.isfinite(box).all() and (box[:2] < box[2:]).all()):
            raise ArgumentError(
                "bounds must be (west, south, east, north), and enclose some ground"
            )
        self.bounds, self._cells = box, cells
        self._ladders = world.names("ladder")
        self.columns = (
            *("x", "y", "front_x", "front_y", "has_line", "officers", "load", "rung"),
            *("ammunition", "arresting", "people_near", "angry_near"),
            *(f"task_{task.name.lower()}" for task in TASKS),
            *(f"ladder_{name}" for name in self._ladders),
        )
        self.shapes = {
            "map": (len(CHANNELS), *cells.tolist()),
            "reports": (len(REPORTS),),
            "squads": (len(world.squads), len(self.columns)),
            "time": (1,),
        }

    def observe(
        self, world: World, before: Mapping[str, float], after: Mapping[str, float]
    ) -> dict[str, Array]:
        people = world.query("position", "emotion", "health", "posture", role=PUBLIC)
        squads = world.squads
        parts: dict[str, ArrayLike] = {
            "map": self._map(world, people),
            "reports": squash([after[name] - before[name] for name in REPORTS]),
            "squads": [
                self._squad(squad, centre, people)
                for squad, centre in zip(squads, centres(world, squads), strict=True)
            ],
            "time": [world.time / world.duration],
        }
        return {name: np.clip(part, 0, 1).astype(np.float32) for name, part in parts.items()}

    def _across(self, places: Array) -> Array:
        """From 0 to 1 across the site. Whoever is beyond it counts as at its edge."""
        low, high = self.bounds[:2], self.bounds[2:]
        return np.asarray(np.clip((places[..., :2] - low) / (high - low), 0, 1))

    def _counts(self, places: Array) -> Array:
        x, y = self._across(places).T
        return np.histogram2d(y, x, self._cells.tolist(), [(0, 1), (0, 1)])[0]

    def _map(self, world: World, people: Mapping[str, Array]) -> Array:
        places, emotion = people["position"], people["emotion"]
        is_down = (people["health"] != Health.HEALTHY) | (people["posture"] == Posture.FALLEN)
        layers = [
            places,
            places[emotion == Emotion.ANGRY],
            places[(emotion == Emotion.FEAR) | (emotion == Emotion.PANIC)],
            places[is_down],
            world.query("position", role=Role.OFFICER)["position"],
            np.reshape([weapon.position for weapon in world.nlws], (-1, 3)),
        ]
        return squash([self._counts(layer) for layer in layers])

    def _squad(self, squad: Squad, centre: Array | None, people: Mapping[str, Array]) -> Array:
        if centre is None:
            return np.zeros(len(self.columns))
        is_near = np.linalg.norm(people["position"] - centre, axis=1) < NEAR
        return np.array(
            [
                *self._across(centre),
                *(np.add(squad.front, 1) / 2),
                squad.line is not None,
                squash(squad.officers),
                squash(squad.load, HALF_LOAD),
                squad.rung / MOST_RUNGS,
                squash(squad.ammunition),
                squad.suspect is not None,
                squash(is_near.sum()),
                squash((people["emotion"][is_near] == Emotion.ANGRY).sum()),
                *(squad.task == task for task in TASKS),
                *(squad.ladder == name for name in self._ladders),
            ]
        )
