"""Events, and the tree nodes written in Python that are built on them."""

import ctypes as ct
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._agents import Agents
from ._enums import Answer, EventKind, Names
from ._errors import ArgumentError, StaleIdError
from ._guard import Guard
from ._host import verdicts
from ._library import library
from ._values import Array, Floats, Ids, dtype_of, id_list, on_map, pointer, unknown

EVENT = dtype_of(raw.crowd_event)
EVENTS_PER_POLL = 1024
ACTION_EVENTS = 1 << EventKind.ACTION | 1 << EventKind.ACTION_CANCELLED
# Calls that are frequent, and raise no events.
QUIET = {"crowd_get_info", "crowd_query", "crowd_poll_events", "crowd_world_make_room"}

EventKinds = str | EventKind | Iterable[str | EventKind]


@dataclass(frozen=True)
class Actions:
    """Those who began, or dropped, one action in one tick."""

    agent: Ids
    other: Ids  # whom it is aimed at, or 0
    target: Floats


def keep_copy(batches: list[Array], _user: None, first: Any, stride: int, count: int) -> None:
    batches.append(np.ndarray(count, EVENT, ct.string_at(first, stride * count), strides=stride))


class Nodes(Agents):
    _guard: Guard
    _is_listening = False

    def _begin_nodes(self) -> None:
        self._wanted = 0
        self._exits: list[Array] | None = None
        self._events: list[Array] = []
        self._conditions: dict[str, Callable[[Any], ArrayLike]] = {}
        self._actions: dict[tuple[int, str], Callable[[Any, Actions], Any]] = {}
        self._conditions_tick = -1
        self._overflowed: list[Array] = []
        self._overflow = raw.crowd_events_fn(partial(keep_copy, self._overflowed))
        self._call(library.crowd_set_event_overflow, self._overflow, None)

    def _call(self, function: Any, *arguments: Any) -> None:
        if not self._is_listening or function.__name__ in QUIET:
            return super()._call(function, *arguments)
        # A Ctrl-C that struck in `keep_copy` would be lost, and the events with it.
        guard = Guard()
        with guard.holding_interrupts():
            super()._call(function, *arguments)
        return guard.raise_caught()

    def keep_events(self, kinds: EventKinds) -> None:
        """Chooses the kinds that `poll_events` gives from now on: names, EventKinds, or "all"."""
        if isinstance(kinds, str):
            kinds = list(EventKind) if kinds == "all" else [kinds]
        listed = list(kinds) if isinstance(kinds, Iterable) else [kinds]
        wanted = self._mask(listed, Names.EVENT, "kind of event")
        with self._lock:
            self._serve_actions(self._collect())  # those so far go by the old choice
            self._wanted = wanted
            self._listen()
            self._guard.raise_caught()

    def _listen(self) -> None:
        mask = self._wanted | (ACTION_EVENTS if self._actions else 0)
        mask |= 0 if self._exits is None else 1 << EventKind.EXITED
        self._is_listening = bool(mask)
        self._call(library.crowd_set_event_mask, mask)

    def _collect(self) -> Array:
        """Empties the library's queue, which is of a fixed size, into ours."""
        batches = [np.empty(0, EVENT)]
        while len(batches) == 1 or len(batches[-1]) == EVENTS_PER_POLL:
            room = np.empty(EVENTS_PER_POLL, EVENT)
            arguments = pointer(room, raw.crowd_event), EVENT.itemsize, len(room)
            batches.append(room[: self._get(ct.c_uint32, library.crowd_poll_events, *arguments)])
        batches[1:1] = self._overflowed
        self._overflowed.clear()
        events = batches[1] if len(batches) == 2 else np.concatenate(batches)
        wanted = events[np.uint64(self._wanted) >> events["kind"].astype(np.uint64) & 1 == 1]
        if len(wanted):
            self._events.append(wanted)
        if self._exits is not None and len(events):
            self._exits.append(events[events["kind"] == EventKind.EXITED])
        return events

    @contextmanager
    def _noting_exits(self) -> Iterator[list[Array]]:
        """The list gets their events, whichever kinds are being kept for `poll_events`."""
        noted = [np.empty(0, EVENT)]
        with self._lock:
            self._serve_actions(self._collect())
            self._exits = noted
            self._listen()
        try:
            yield noted
            with self._lock:
                self._serve_actions(self._collect())
                self._guard.raise_caught()
        finally:
            self._exits = None
            if not self.closed:
                self._listen()

    def poll_events(self) -> dict[str, Array]:
        """Takes the events kept since the last call: an array for each member of crowd_event."""
        with self._lock:
            self._serve_actions(self._collect())
            taken, self._events = np.concatenate([np.empty(0, EVENT), *self._events]), []
            self._guard.raise_caught()
        return self._columns_of(taken)

    def define_condition(self, variable: str, function: Callable[[Any], ArrayLike]) -> None:
        """Before each tick, writes function(world) to one of the model's `variables`.

        It returns a number or boolean for each agent, in the order of `query`. A tree tests it with
        {"if": "value", "of": variable, "above": 0}.
        """
        if variable not in (known := self._names(Names.VARIABLE)):
            raise ArgumentError(unknown("name among the model's variables", variable, known))
        self._conditions[variable] = function
        self._conditions_tick = -1

    def define_action(
        self,
        action: str,
        function: Callable[[Any, Actions], Any],
        *,
        cancelled: Callable[[Any, Actions], object] | None = None,
    ) -> None:
        """After each tick, calls function(world, actions) for those who began that host action.

        It returns whether each succeeded, or Answer.LATER and leaves that to `finish_action`.
        `cancelled` hears of those whose tree has meanwhile turned to something else.
        """
        self._number(action, Names.ACTION, "host action")
        self._actions[EventKind.ACTION, action] = function
        self._actions.pop((EventKind.ACTION_CANCELLED, action), None)
        if cancelled:
            self._actions[EventKind.ACTION_CANCELLED, action] = cancelled
        self._listen()

    def finish_action(self, action: str, agents: ArrayLike, succeeded: Any = True) -> Array:
        """Ends a host action. Gives, for each agent, whether it was still there and doing it."""
        number, ids = self._number(action, Names.ACTION, "host action"), id_list(agents)
        results = verdicts(succeeded, len(ids), f"the results of {action}")
        was_running = np.zeros(len(ids), bool)
        for row, (agent, result) in enumerate(zip(ids.tolist(), results.tolist(), strict=True)):
            with suppress(ArgumentError, StaleIdError):
                self._call(library.crowd_finish_action, agent, number, result)
                was_running[row] = True
        return was_running

    def _update_conditions(self) -> None:
        # Once a tick however the time is split, in case a function keeps a state of its own.
        if self._conditions and self._conditions_tick != (tick := self.ticks):
            for variable, function in list(self._conditions.items()):
                self.write(**{variable: function(self)})
            self._conditions_tick = tick

    def _serve_actions(self, events: Array) -> None:
        if not len(events) or not self._actions:
            return
        names = self._names(Names.ACTION)
        # Cancellations first, since an agent may drop an action and begin it anew in one thought.
        for (kind, action), function in sorted(self._actions.items(), key=lambda a: -a[0][0]):
            number = names.index(action) if action in names else -1
            own = events[(events["kind"] == kind) & (events["value"].astype(int) == number)]
            if not len(own):
                continue
            targets = on_map(own["target"], self._origin)
            actions = Actions(own["agent"].copy(), own["other"].copy(), targets)
            if kind == EventKind.ACTION_CANCELLED:
                self._guard.run(function, self, actions)
            elif not self._guard.run(self._begin_action, action, function, actions):
                self.finish_action(action, own["agent"], False)  # or they would wait for ever

    def _begin_action(self, action: str, function: Callable[..., Any], actions: Actions) -> None:
        results = function(self, actions)
        if results is not Answer.LATER:
            self.finish_action(action, actions.agent, results)
