"""What a policy may tell a squad, and the call on the world that each order comes to."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from .._enums import Role, SquadTask
from .._forces import Squad
from .._values import Array
from .._world import World

Order = Callable[[], None]

MOVES = ("advance", "withdraw", "charge")
DUTIES = ("hold", "contain", "filter", "disperse", "talk", "reserve")
WORDS = ("leave", "calm", "warn")
OTHERS = ("snatch", "guard", "escort", "surround", "separate", "return")


def action_names(world: World) -> tuple[str, ...]:
    """The ladders come last, since they alone differ from one model to the next."""
    words = [f"say_{word}" for word in WORDS]
    ladders = [f"ladder_{name}" for name in world.names("ladder")]
    return ("carry_on", *DUTIES, *MOVES, *OTHERS, *words, *ladders)


def centres(world: World, squads: list[Squad]) -> list[Array | None]:
    """Where each squad's officers are on average, if it has any."""
    officers = world.query("position", "squad", role=Role.OFFICER)
    own = (officers["position"][officers["squad"] == squad.id] for squad in squads)
    return [places.mean(axis=0) if len(places) else None for places in own]


def _carry_on() -> None:
    pass


class Orders:
    """For one episode. An order that needs a gate or a crowd takes the obvious one."""

    def __init__(self, world: World, distance: float) -> None:
        self._world, self._distance = world, distance
        self._names = action_names(world)
        self._opening = {squad.id: squad for squad in world.squads}
        self._gates = [
            (np.mean(posts, axis=0), compound.id, gate)
            for compound in world.compounds
            for gate, posts in enumerate(compound.gates)
        ]
        rivals = {crowd: world.rivals(crowd) for crowd in range(1, len(world.names("crowd")))}
        self._rivals = [
            (a, b) for a, b in combinations(rivals, 2) if b in rivals[a] or a in rivals[b]
        ]

    def possible(self) -> list[list[Order | None]]:
        """By squad and action: what to call, or None if it cannot be done or is being done."""
        squads = self._world.squads
        protesters = self._world.query("position", "crowd", role=[Role.DEMONSTRATOR, Role.LEADER])
        table = []
        for squad, centre in zip(squads, centres(self._world, squads), strict=True):
            orders: dict[str, Order] = {"carry_on": _carry_on}
            if squad.officers and centre is not None:
                orders |= self._tasks(squad, centre, protesters) | self._words(squad, centre)
            table.append([orders.get(name) for name in self._names])
        return table

    def _tasks(self, squad: Squad, centre: Array, protesters: dict[str, Array]) -> dict[str, Order]:
        given: dict[str, dict[str, Any]] = {task: {"task": task} for task in DUTIES}
        given["disperse"]["distance"] = self._distance
        given |= {task: {"task": task, "distance": self._distance} for task in MOVES}
        if len(protesters["crowd"]):
            given |= self._against(squad, centre, protesters)
        if self._gates:
            _, compound, gate = min(self._gates, key=lambda g: np.hypot(*(g[0] - centre[:2])))
            given["guard"] = {"task": "guard", "compound": compound, "gate": gate}
        # Giving a squad the task that it has would start it afresh, so that a squad told to
        # disperse at every step would never get as far as its warning.
        if squad.task == SquadTask.CONTAIN and squad.line is None:
            given.pop("surround", None)
            del given["filter"]  # a ring has no gap
        elif squad.task.name.lower() not in MOVES:
            given.pop(squad.task.name.lower(), None)
        opening = self._opening[squad.id]
        if opening.line and (squad.line, squad.task) != (opening.line, SquadTask.HOLD):
            ahead = np.mean(opening.line, axis=0)[:2] + opening.front
            facing = ahead if any(opening.front) else None
            given["return"] = {"task": "hold", "line": opening.line, "facing": facing}
        for name in self._world.names("ladder"):
            if name != squad.ladder:
                given[f"ladder_{name}"] = {"ladder": name}
        command = self._world.command_squad
        return {name: partial(command, squad.id, **order) for name, order in given.items()}

    def _against(
        self, squad: Squad, centre: Array, protesters: dict[str, Array]
    ) -> dict[str, dict[str, Any]]:
        crowds = protesters["crowd"]
        nearest = int(crowds[np.linalg.norm(protesters["position"] - centre, axis=1).argmin()])
        given: dict[str, dict[str, Any]] = {
            "escort": {"task": "escort", "crowd": nearest},
            "surround": {"task": "contain", "crowd": nearest},
        }
        if squad.suspect is None:
            given["snatch"] = {"task": "snatch"}
        sizes = {pair: min(np.sum(crowds == side) for side in pair) for pair in self._rivals}
        if any(sizes.values()):
            given["separate"] = {"task": "separate", "between": max(sizes, key=sizes.__getitem__)}
        return given

    def _words(self, squad: Squad, centre: Array) -> dict[str, Order]:
        say = partial(self._world.announce, position=centre, force=squad.force)
        return {f"say_{word}": partial(say, word) for word in WORDS}
