"""A Gymnasium environment in which a policy commands a scenario's squads.

Importing this registers `crowdsim/Squads-v0`. The behaviours are plausible, not validated, and no
basis for a real decision on the use of force.
"""

import math
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._errors import ArgumentError
from ._extras import needs_extra
from ._gym.frames import frame
from ._gym.observations import CHANNELS, PUBLIC, REPORTS, Observer
from ._gym.orders import Orders, action_names
from ._gym.rewards import WEIGHTS, Reward, weighted
from ._gym.timeline import without_commands
from ._scenarios import Scenario
from ._values import Array, real, unknown, wholes
from ._world import TICK, World

with needs_extra("gym"):
    import gymnasium
    from gymnasium import spaces

__all__ = ["CHANNELS", "REPORTS", "WEIGHTS", "SquadsEnv"]

Observation = dict[str, Array]
Info = dict[str, Any]

SEEDS = 10**15  # a scenario takes no larger one


class SquadsEnv(gymnasium.Env[Observation, Array]):
    """Each step gives every squad one of `actions`, and runs the world for `interval` seconds.

    `reward` is a weight for the change in each outcome, or a function of the outcomes before and
    after a step and the world. Squads move by `distance` metres. The map has `map_shape` rows and
    columns, from the south-west of `bounds`, (west, south, east, north), by default the site's.
    The scenario's own commands to squads are dropped, unless `keep_commands` is true.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        scenario: Scenario = "compound-restrained",
        *,
        overrides: Mapping[str, Any] | None = None,
        interval: float = 5.0,
        reward: Mapping[str, float] | Reward = WEIGHTS,
        distance: float = 10.0,
        map_shape: tuple[int, int] = (16, 16),
        bounds: ArrayLike | None = None,
        keep_commands: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ArgumentError(unknown("render mode", render_mode, self.metadata["render_modes"]))
        if not TICK <= real(interval, "interval") < math.inf:
            raise ArgumentError(f"interval must be at least a tick, {TICK} s, not {interval}")
        if not 0.1 <= real(distance, "distance") <= raw.CROWD_WORLD_EXTENT:
            raise ArgumentError(f"distance must be from 0.1 to {raw.CROWD_WORLD_EXTENT:g} m")
        if not (callable(reward) or isinstance(reward, Mapping)):
            raise TypeError("reward must be a dict of weights by outcome, or a function")
        self.render_mode = render_mode
        self._ticks, self._distance = round(interval / TICK), distance
        self._scenario, self._overrides = deepcopy(scenario), deepcopy(dict(overrides or {}))
        self._world: World | None = None
        self._is_running = False
        with World.load(scenario, overrides=overrides) as world:
            if not world.squads:
                raise ArgumentError(
                    'the scenario has no squads to command; give it "squads", or try "cordon"'
                )
            if world.duration < 2 * TICK:
                raise ArgumentError(f"the scenario's duration must be at least {2 * TICK} s")
            self._observer = Observer(world, map_shape, bounds)
            self._reward = reward if callable(reward) else weighted(reward, world)
            self.actions = action_names(world)
            self.action_space = spaces.MultiDiscrete([len(self.actions)] * len(world.squads))
        if not keep_commands:
            self._overrides = without_commands(scenario, self._overrides)
        self.columns = self._observer.columns  # of the observation's "squads"
        parts: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(0, 1, shape) for name, shape in self._observer.shapes.items()
        }
        self.observation_space = cast("spaces.Space[Observation]", spaces.Dict(parts))

    @property
    def world(self) -> World:
        """This episode's. It is closed by the next `reset`, and by `close`."""
        if self._world is None:
            raise gymnasium.error.ResetNeeded("there is no world until reset() is called")
        return self._world

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        if options:
            raise ArgumentError("reset takes no options; give overrides to the environment")
        super().reset(seed=seed)
        self.close()
        drawn = int(self.np_random.integers(SEEDS))
        self._world = World.load(self._scenario, seed=drawn, overrides=self._overrides)
        self._world.step()  # until a tick has run, squads know neither their strength nor front
        self._orders = Orders(self._world, self._distance)
        self._outcomes = self._world.outcomes
        self._is_running = True
        return self._look(self._outcomes, np.zeros(len(self._world.squads), bool))

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no episode is running; call reset()")
        world, chosen = self.world, wholes(action, np.uint32, "an action")
        if chosen.shape != self.action_space.shape or chosen.max() >= len(self.actions):
            raise ArgumentError(
                f"give each of the {len(self._possible)} squads an action from 0 to "
                f"{len(self.actions) - 1}, not {chosen.tolist()}"
            )
        orders = [own[number] for own, number in zip(self._possible, chosen, strict=True)]
        for order in filter(None, orders):
            order()
        last = round(world.duration / TICK)
        until = min((world.ticks // self._ticks + 1) * self._ticks, last)
        world.step((until - world.ticks) * TICK)
        before, self._outcomes = self._outcomes, world.outcomes
        reward = float(self._reward(before, self._outcomes, world))
        terminated, truncated = self._have_all_gone(), world.ticks >= last
        self._is_running = not (terminated or truncated)
        observation, info = self._look(before, np.array([order is None for order in orders]))
        return observation, reward, terminated, truncated, info

    def _have_all_gone(self) -> bool:
        """Not `time_to_disperse`: the frightened count as dispersed, and they come back."""
        world = self.world
        have_all_come = world.agent_count + world.exited >= world.planned
        return bool(have_all_come and not world.count(role=PUBLIC))

    def _look(self, before: Mapping[str, float], ignored: Array) -> tuple[Observation, Info]:
        self._possible = self._orders.possible()
        mask = [[order is not None for order in own] for own in self._possible]
        return self._observer.observe(self.world, before, self._outcomes), {
            "action_mask": np.array(mask, np.int8),  # the type that a space's `sample` takes
            "ignored": ignored,
            "outcomes": dict(self._outcomes),
            "seed": self.world.seed,
            "time": self.world.time,
        }

    def render(self) -> Any:
        return frame(self.world, self._observer.bounds) if self.render_mode else None

    def close(self) -> None:
        if self._world is not None:
            self._world.close()
        self._world, self._is_running = None, False


gymnasium.register("crowdsim/Squads-v0", entry_point="crowdsim.gym:SquadsEnv")
