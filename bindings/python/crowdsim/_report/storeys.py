"""The free ground, as one plan for each storey."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely

from .._plans import Plan, pieces_of_mesh, stack
from .._values import Array, Floats
from .._world import World

LEAST_SHARE = 0.15  # so that someone on a link, off the plan, is not packed without end
GRAIN = 0.25  # m to which a place is rounded
RADIUS = 1.5  # m within which density is taken
# As a sunflower's seeds, which fill a circle evenly. Points here are complex numbers.
SAMPLES = RADIUS * np.sqrt((np.arange(32) + 0.5) / 32) * np.exp(2.399963j * np.arange(32))


@dataclass
class Storey(Plan):
    solid: Any = None  # obstacles that block sight
    blocked: Any = None  # those, and the low ones
    shares: dict[complex, float] = field(default_factory=dict)  # free, round each place so far


class Storeys:
    def __init__(self, world: World) -> None:
        walkable = world.area_shape(world.walkable) if world.walkable else None
        floors = [(floor.z, world.area_shape(floor.area)) for floor in world.floors]
        plans = stack(floors + pieces_of_mesh(world.triangles)) or [Plan(0, 0, walkable)]
        self.all = [Storey(plan.low, plan.high, plan.free) for plan in plans]
        self._bounds = [(a.high + b.low) / 2 for a, b in zip(self.all, self.all[1:], strict=False)]
        for number in range(len(self.all)):
            self._furnish(world, number)

    def _furnish(self, world: World, number: int) -> None:
        storey = self.all[number]
        high: list[Any] = []
        low: list[Any] = []
        for obstacle in world.obstacles:
            z = world.area_height(obstacle.area)
            if not (obstacle.is_door or obstacle.ground) and (z is None or self.at(z) == number):
                (low if obstacle.is_low else high).append(
                    shapely.make_valid(world.area_shape(obstacle.area))
                )
        storey.solid = shapely.union_all(high)
        storey.blocked = shapely.union_all([storey.solid, *low])
        for stair in world.stairs:
            ends = np.array([stair.start, stair.end])
            if number in self.at(ends[:, 2]):
                storey.free |= shapely.LineString(ends[:, :2]).buffer(stair.width / 2, cap_style=2)
        shapely.prepare([storey.blocked, storey.free])

    def at(self, z: Any) -> Any:
        """The number of the storey of each height."""
        return np.searchsorted(self._bounds, z)

    def _measure(self, number: int, places: Array) -> Floats:
        tried = places[:, None] + SAMPLES
        storey = self.all[number]
        is_free = ~shapely.contains_xy(storey.blocked, tried.real, tried.imag)
        if storey.free is not None:
            is_free &= shapely.contains_xy(storey.free, tried.real, tried.imag)
        shares: Floats = np.maximum(is_free.mean(axis=1), LEAST_SHARE)
        return shares

    def free_area(self, points: Floats, storeys: Array) -> Floats:
        """m² within RADIUS of each point."""
        shares = np.ones(len(points))
        for number in np.unique(storeys):
            here, known = storeys == number, self.all[number].shares
            places = (np.round(points[here, :2] / GRAIN) * GRAIN @ [1, 1j]).tolist()
            new = list(set(places).difference(known))
            known.update(zip(new, self._measure(number, np.array(new)).tolist(), strict=True))
            shares[here] = [known[place] for place in places]
        return shares * np.pi * RADIUS**2
