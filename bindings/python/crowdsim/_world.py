"""A world: making, stepping, saving and copying one."""

import ctypes as ct
import json
import math
import os
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._actors import Actors
from ._civilians import Civilians
from ._core import Core
from ._counts import Counts
from ._enums import Role, Simd
from ._errors import ArgumentError, BusyError
from ._forces import Forces
from ._game import Game
from ._library import library
from ._nodes import EventKinds, Nodes
from ._profiler import Profiled
from ._scenarios import Scenario, to_json
from ._search import Search
from ._values import default, numbers, real, set_numbers, text, unknown, whole
from ._weapons import Weapons

TICK = 1 / raw.CROWD_TICKS_PER_SECOND
# Work in one call of crowd_step: enough to hide the call, and little enough to notice a Ctrl-C.
AGENT_TICKS_PER_CALL = 20_000
MOST_TICKS_PER_CALL = 20

Model = str | Mapping[str, Any]


def world_def(model: Model | None, simd: Simd | str, **settings: int | None) -> Any:
    definition = default(raw.crowd_world_def)
    if isinstance(simd, str) and simd.upper() not in Simd.__members__:
        raise ArgumentError(unknown("simd", simd, (level.name.lower() for level in Simd)))
    set_numbers(definition, simd=Simd[simd.upper()] if isinstance(simd, str) else simd, **settings)
    definition.makes_room = settings.get("max_agents") is None
    if model is not None:
        written = model if isinstance(model, str) else to_json(model, "the model")
        definition.model = text(written, "the model")
    return definition


def count_roles(definition: Any, counts: Mapping[str, int]) -> None:
    for role, count in counts.items():
        if role.upper() not in Role.__members__:
            raise ArgumentError(unknown("role", role, (each.name.lower() for each in Role)))
        definition.max_by_role[Role[role.upper()]] = whole(count, f"max_by_role[{role!r}]")


def scenario_def(
    scenario: Scenario, overrides: Mapping[str, Any], content: str | None = None
) -> Any:
    definition = default(raw.crowd_scenario_def)
    if isinstance(scenario, Mapping):
        content = to_json({"crowdsim": 1, **scenario}, "the scenario")
    elif isinstance(scenario, str):
        definition.source = text(scenario, "the scenario's name")
    else:  # a path, even if a built-in has the same name
        definition.source = text(os.fspath(Path(scenario).absolute()), "the scenario's path")
    if content is not None:
        definition.text = text(content, "the scenario")
    lines = [text(f"{key}={to_json(value, key)}", key) for key, value in overrides.items()]
    definition.overrides = (ct.c_char_p * len(lines))(*lines)
    definition.override_count = len(lines)
    return definition


def scenario_as_data(scenario: Scenario, overrides: Mapping[str, Any]) -> Any:
    """Of one that is known to load."""
    given, size = scenario_def(scenario, overrides), ct.c_size_t()
    settings = default(raw.crowd_world_def)
    library.crowd_scenario_json(given, settings, None, 0, size)
    content = ct.create_string_buffer(size.value)
    library.crowd_scenario_json(given, settings, content, size, size)
    return json.loads(content.value)


class World(Nodes, Civilians, Forces, Search, Actors, Weapons, Game, Counts, Profiled):
    """People on a map. Units are metres, seconds and radians, and points are the map's own."""

    def __init__(
        self,
        *,
        seed: int = 1,
        model: Model | None = None,
        origin: tuple[float, float] = (0, 0),
        events: EventKinds = (),
        max_agents: int | None = None,
        max_by_role: Mapping[str, int] | None = None,
        max_nlws: int | None = None,
        max_incidents: int | None = None,
        max_squads: int | None = None,
        max_signals: int | None = None,
        max_places: int | None = None,
        has_actors: bool = False,
        max_events: int | None = None,
        even_frames: bool = False,
        threads: int = 1,
        simd: Simd | str = Simd.BEST,
    ) -> None:
        """An empty world, on open ground. Everything in it must lie within 8 km of `origin`."""
        capacities = {
            "max_agents": max_agents,
            "max_nlws": max_nlws,
            "max_events": max_events,
            "max_incidents": max_incidents,
            "max_squads": max_squads,
            "max_signals": max_signals,
            "max_places": max_places,
            "even_frames": int(even_frames),
            "has_actors": int(has_actors),
        }
        definition = world_def(model, simd, seed=seed, threads=threads, **capacities)
        count_roles(definition, max_by_role or {})
        if numbers(origin, "origin").shape != (2,):
            raise ArgumentError("origin must be (x, y)")
        definition.origin_x, definition.origin_y = origin
        self._start(library.crowd_world_create, definition, events)

    @classmethod
    def load(
        cls,
        scenario: Scenario,
        *,
        seed: int | None = None,
        overrides: Mapping[str, Any] | None = None,
        model: Model | None = None,
        events: EventKinds = (),
        max_agents: int | None = None,
        max_by_role: Mapping[str, int] | None = None,
        max_nlws: int | None = None,
        max_incidents: int | None = None,
        max_squads: int | None = None,
        max_signals: int | None = None,
        max_places: int | None = None,
        has_actors: bool = False,
        max_events: int | None = None,
        even_frames: bool = False,
        threads: int = 1,
        simd: Simd | str = Simd.BEST,
    ) -> "World":
        """From a built-in's name, a path or a dict. `overrides` is as {"crowds.0.count": 500}."""
        changes = {**(overrides or {}), **({} if seed is None else {"seed": seed})}
        capacities = {
            "max_agents": max_agents,
            "max_nlws": max_nlws,
            "max_events": max_events,
            "max_incidents": max_incidents,
            "max_squads": max_squads,
            "max_signals": max_signals,
            "max_places": max_places,
            "even_frames": int(even_frames),
            "has_actors": int(has_actors),
        }
        definition = world_def(model, simd, threads=threads, **capacities)
        count_roles(definition, max_by_role or {})
        return cls._loaded(scenario_def(scenario, changes), definition, events)

    @classmethod
    def _loaded(cls, scenario: Any, definition: Any, events: EventKinds = ()) -> "World":
        world = cls.__new__(cls)
        world._start(partial(library.crowd_world_load, scenario), definition, events)
        return world

    def _start(self, make: Any, definition: Any, events: EventKinds) -> None:
        self._open(make, definition)
        self._begin()
        self._begin_nodes()
        self._threads, self._grows = definition.threads, bool(definition.makes_room)
        self._has_even_frames = bool(definition.even_frames)
        self._is_stepping = False
        self.keep_events(events)

    def step(self, seconds: float = TICK) -> None:
        """Runs the ticks of 0.05 s that fall due, and keeps the remainder for the next call.

        Ctrl-C, or an exception in a callback, ends it after a whole tick, and the world can go on.
        """
        seconds = real(seconds, "seconds")
        with self._lock:
            if self._is_stepping:
                raise BusyError("the world was stepped from one of its own callbacks")
            try:
                self._is_stepping = True
                if self.has_callbacks or self._marker:
                    self._step_with_callbacks(seconds)
                elif seconds <= TICK:
                    self._make_room(seconds)
                    self._call(library.crowd_step, seconds)
                else:
                    self._step_in_parts(seconds)
            finally:
                self._is_stepping = False

    def run(self, until: float | None = None) -> None:
        """Steps to a time on the world's clock: by default, the end of the scenario."""
        self.step(self._ticks_until(until) * TICK)

    def _ticks_until(self, until: float | None) -> int:
        if until is None:
            if not self.duration:
                raise ArgumentError("this world has no duration, so say until when")
            until = max(self.duration, self.time)
        until = real(until, "until")
        if not self.time - TICK / 2 <= until < math.inf:
            raise ArgumentError(f"cannot run until {until} s, for the clock is at {self.time} s")
        # 0.35 s is seven ticks, though the float falls just short.
        return max(int(until * raw.CROWD_TICKS_PER_SECOND + 1e-6) - self.ticks, 0)

    @property
    def has_callbacks(self) -> bool:
        """Whether Python code takes part in stepping: a host, a condition or an action."""
        return bool(self._host or self._conditions or self._actions)

    def _make_room(self, seconds: float) -> None:
        if self._grows:
            self._call(library.crowd_world_make_room, seconds)

    def _step_in_parts(self, seconds: float) -> None:
        ticks = min(AGENT_TICKS_PER_CALL // (self.agent_count + 1) + 1, MOST_TICKS_PER_CALL)
        for part in split(seconds, ticks * TICK):
            self._make_room(part)
            self._call(library.crowd_step, part)

    def _step_with_callbacks(self, seconds: float) -> None:
        guard = self._guard
        with guard.holding_interrupts():
            for part in split(seconds, TICK):
                if not guard.run(self._update_conditions):
                    break
                self._make_room(part)
                Core._call(self, library.crowd_step, part)  # Ctrl-C is already being held
                self._serve_actions(self._collect())
        guard.raise_caught()

    def snapshot(self) -> bytes:
        """All that the world needs to run on; the same bytes as `crowdsim run --save` writes."""
        return self._get_bytes(library.crowd_save)

    def restore(self, snapshot: bytes) -> None:
        """Replaces the world's state. Callbacks stay, and events not yet taken are dropped."""
        try:
            data = memoryview(snapshot).tobytes()
        except TypeError:
            raise TypeError(
                f"a snapshot must be bytes, not {type(snapshot).__name__}; "
                "read a file with Path(...).read_bytes()"
            ) from None
        with self._lock:
            self._call(library.crowd_restore, data, len(data))
            self._learn()
            self._overflowed.clear()
            self._events, self._conditions_tick = [], -1

    def change_model(self, overrides: Model) -> None:
        """Lays these over the model in force, as in {"trees": {...}}, while the world runs."""
        written = overrides if isinstance(overrides, str) else to_json(overrides, "the model")
        with self._lock:
            self._call(library.crowd_change_model, text(written, "the model"))
            self._learn()

    def shift_origin(self, to: ArrayLike) -> None:
        """Makes this point of the map the one that everything lies within 8 km of."""
        if numbers(to, "the origin").shape != (2,):
            raise ArgumentError("the origin must be (x, y)")
        with self._lock:
            shift = raw.crowd_vec2(*np.subtract(to, self._origin))
            self._serve_actions(self._collect())
            self._call(library.crowd_shift_origin, shift)
            self._learn()
            for events in self._events:
                for name in ("position", "target"):
                    events[name][:, :2] -= (shift.x, shift.y)
            self._guard.raise_caught()

    def copy_timeline(self, edited: "World") -> None:
        """Takes what is still to come from a world of the same scenario with another timeline."""
        first, second = sorted((self, edited), key=id)  # so that two threads cannot deadlock
        with first._lock, second._lock:
            self._call(library.crowd_copy_timeline, edited._live())

    @classmethod
    def from_snapshot(cls, snapshot: bytes, **options: Any) -> "World":
        """The keywords are those of World, of which events, max_agents, threads and simd matter."""
        world = cls(**options)
        world.restore(snapshot)
        return world

    def copy(self) -> "World":
        """A world that goes on just as this one would, with the same callbacks."""
        twin = type(self).__new__(type(self))
        twin.__setstate__(self.__getstate__())
        return twin

    def branch(self, seed: int) -> "World":
        """A copy with another future: the same people, whose chances follow from this seed."""
        twin = self.copy()
        twin._call(library.crowd_branch, whole(seed, "seed", np.uint64))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            self._serve_actions(self._collect())
            self._guard.raise_caught()
            return {
                "snapshot": self.snapshot(),
                "threads": self._threads,
                "grows": self._grows,
                "even_frames": self._has_even_frames,
                "files": self.files,
                "host": self._host,
                "nodes": (self._wanted, self._conditions, self._conditions_tick, self._actions),
                "events": list(self._events),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        World.__init__(
            self,
            max_agents=None if state.get("grows") else 1,
            threads=state["threads"],
            even_frames=state.get("even_frames", False),
        )
        self._note_files(state.get("files", []))
        # Before restoring, since a new host has everyone's route asked for again.
        if state["host"]:
            self.set_host(**state["host"])
        self.restore(state["snapshot"])
        self._wanted, conditions, self._conditions_tick, actions = state["nodes"]
        self._conditions, self._actions = dict(conditions), dict(actions)
        self._events = state["events"]
        self._listen()

    def __enter__(self) -> "World":
        self._live()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        if self.closed or self._is_stepping:
            return f"<World, {'closed' if self.closed else 'stepping'}>"
        title = f" {self.title!r}" if self.title else ""
        return f"<World{title}: {self.agent_count} agents at {self.time:g} s>"


def split(seconds: float, most: float) -> Iterator[float]:
    """What is not a span of time comes out whole, for the library to refuse."""
    parts = math.ceil(seconds / most) - 1 if most < seconds < math.inf else 0
    for _ in range(parts):
        yield most
    yield max(seconds - parts * most, 0) if parts else seconds
