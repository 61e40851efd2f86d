"""What every part of World rests on: the C world's life, calls into it, its names and totals."""

import ctypes as ct
import json
import logging
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np

from . import _enums, raw
from ._enums import Names
from ._errors import ArgumentError, ClosedError, error_for
from ._files import PathLike
from ._library import library
from ._values import Array, Origin, dtype_of, on_map, pointer, sized, unknown, whole, wholes

logger = logging.getLogger("crowdsim")

ENUMS: dict[int, type[IntEnum]] = {
    names: getattr(_enums, title)
    for names in Names
    for suffix in ("", "Kind")
    if hasattr(_enums, title := names.name.title().replace("_", "") + suffix)
}


_listener: ContextVar[Callable[[str], None]] = ContextVar("listener")


@contextmanager
def hearing() -> Iterator[list[str]]:
    """Meanwhile, what worlds say on this thread goes to the list, and not to the logger."""
    heard: list[str] = []
    token = _listener.set(heard.append)
    try:
        yield heard
    finally:
        _listener.reset(token)


@raw.crowd_log_fn  # type: ignore[untyped-decorator]
def log(_user: None, message: bytes) -> None:
    _listener.get(partial(logger.warning, "%s"))(message.decode(errors="replace"))


class Core:
    _pointer: int | None = None
    _origin: Origin

    def _open(self, make: Callable[[Any, Any], int], definition: Any) -> None:
        reason = ct.create_string_buffer(2048)
        definition.error, definition.error_capacity = reason, len(reason)
        definition.log = log
        pointer = ct.c_void_p()
        if status := make(definition, pointer):
            raise error_for(status, reason.value)
        # ctypes lets other threads run during a call, and one of them might close the world.
        self._lock = threading.RLock()
        self._pointer = pointer.value
        self._finalizer = weakref.finalize(self, library.crowd_world_destroy, pointer.value)
        self._finalizer.atexit = False  # a daemon thread may still be stepping
        self._learn()
        self._files: dict[Path, None] = {}
        self._note_files(map(os.fsdecode, self._raw_names(Names.FILE)))

    def _note_files(self, paths: Iterable[PathLike]) -> None:
        self._files |= dict.fromkeys(Path(path).absolute() for path in paths)

    def _learn(self) -> None:
        """Notes what changes only when a snapshot is restored."""
        info = self._info()
        self._origin = (info.origin_x, info.origin_y)

    def _live(self) -> int:
        if self._pointer is None:
            raise ClosedError("the world is closed")
        return self._pointer

    def _call(self, function: Any, *arguments: Any) -> None:
        with self._lock:
            if status := function(self._live(), *arguments):
                raise error_for(status, library.crowd_error(self._pointer))

    def _get(self, ctype: Any, function: Any, *arguments: Any) -> Any:
        """For a call whose last parameter receives a number."""
        result = ctype()
        self._call(function, *arguments, result)
        return result.value

    def _get_bytes(self, function: Any) -> bytes:
        with self._lock:
            size = self._get(ct.c_size_t, function, None, 0)
            buffer = ct.create_string_buffer(size)
            self._get(ct.c_size_t, function, buffer, size)
        return buffer.raw

    def _get_ids(self, ctype: Any, function: Any, *arguments: Any) -> list[int]:
        with self._lock:
            ids = (ctype * self._get(ct.c_uint32, function, *arguments, None, 0))()
            self._get(ct.c_uint32, function, *arguments, ids, len(ids))
        return list(ids)

    def _get_records(self, struct: Any, function: Any, *arguments: Any) -> dict[str, Array]:
        """For a call that lists structs. Their points come out on the map."""
        dtype = dtype_of(struct)
        with self._lock:
            rows = np.empty(
                self._get(ct.c_uint32, function, *arguments, None, dtype.itemsize, 0), dtype
            )
            room = pointer(rows, struct)
            self._get(ct.c_uint32, function, *arguments, room, dtype.itemsize, len(rows))
        return self._columns_of(rows)

    def _columns_of(self, rows: Array) -> dict[str, Array]:
        return {
            name: on_map(rows[name], self._origin) if rows.dtype[name].shape else rows[name].copy()
            for name in rows.dtype.names or ()
            if not name.startswith("reserved")
        }

    def _info(self) -> Any:
        info = sized(raw.crowd_world_info)
        self._call(library.crowd_get_info, info)
        return info

    def close(self) -> None:
        with self._lock:
            if self._pointer is None:
                return
            self._info()  # refuses if called from a callback
            self._pointer = None
            self._finalizer()

    @property
    def closed(self) -> bool:
        return self._pointer is None

    def names(self, kind: str) -> list[str]:
        """The words for the numbers 0, 1, 2... of a kind such as "activity", "crowd" or "tree"."""
        if kind.upper() not in Names.__members__:
            raise ArgumentError(unknown("kind of name", kind, (n.name.lower() for n in Names)))
        return self._names(Names[kind.upper()])

    def _names(self, names: int) -> list[str]:
        return [word.decode(errors="replace") for word in self._raw_names(names)]

    def _raw_names(self, names: int) -> list[bytes]:
        with self._lock:
            words = (library.crowd_name(self._live(), names, number) for number in count())
            return list(takewhile(lambda word: word is not None, words))

    def _numbered(self, value: Any, names: int, dtype: Any, what: str) -> Array:
        """Numbers from words, members of the right enum, or numbers; one or many."""
        for item in value if isinstance(value, list | tuple) else [value]:
            if isinstance(item, IntEnum) and type(item) is not ENUMS.get(names):
                raise ArgumentError(f"{what} cannot be {type(item).__name__}.{item.name}")
        given = np.asarray(value)
        if not names or not given.size or not isinstance(given.flat[0], str):
            return wholes(value, dtype, what)
        words, places = np.unique(given.astype(str), return_inverse=True)
        known = self._names(names)
        for word in set(words.tolist()).difference(known):
            raise ArgumentError(unknown(what, word, known))
        return np.array([known.index(word) for word in words], dtype)[places].reshape(given.shape)

    def _number(self, value: Any, names: int, what: str) -> int:
        return whole(self._numbered(value, names, np.uint32, what), what)

    def _mask(self, value: Any, names: int, what: str) -> int:
        """A bit for each of the words or enum members given."""
        listed = list(value) if isinstance(value, set | frozenset) else value
        chosen = set(self._numbered(listed, names, np.uint32, what).ravel().tolist())
        known = self._names(names)
        if max(chosen, default=0) >= len(known):
            raise ArgumentError(unknown(what, max(chosen), known))
        return sum(1 << number for number in chosen)

    @property
    def time(self) -> float:
        """Seconds on the world's clock, at the latest tick."""
        return float(self._info().time)

    @property
    def ticks(self) -> int:
        return int(self._info().ticks)

    @property
    def duration(self) -> float:
        """Seconds for which the scenario asks to run; 0 without a scenario."""
        return float(self._info().duration)

    @property
    def seed(self) -> int:
        return int(self._info().seed)

    @property
    def agent_count(self) -> int:
        return int(self._info().agents)

    @property
    def max_agents(self) -> int:
        return int(self._info().max_agents)

    @property
    def exited(self) -> int:
        """How many have left by their exit."""
        return int(self._info().exited)

    @property
    def waiting(self) -> int:
        """How many are due, but have not yet been let in by their source for want of space."""
        return int(self._info().waiting)

    @property
    def planned(self) -> int:
        """People in all the scenario's crowds, over the whole run."""
        return int(self._info().planned)

    @property
    def warnings(self) -> list[str]:
        """What may be a mistake in the scenario or in a map. Each was also logged."""
        return self._names(Names.WARNING)

    @property
    def files(self) -> list[Path]:
        """The scenario's file, the maps that it names, and areas that were given as paths."""
        self._live()
        return list(self._files)

    @property
    def events_dropped(self) -> int:
        """0, unless the world is from a snapshot of a program that dropped some."""
        return int(self._info().events_dropped)

    @property
    def memory_bytes(self) -> int:
        return int(self._info().memory_bytes)

    @property
    def origin(self) -> tuple[float, float]:
        """The point of the map that everything lies within 8 km of."""
        return self._origin

    @property
    def title(self) -> str:
        """The scenario's `name`."""
        with self._lock:
            return str(library.crowd_scenario_title(self._live()).decode())

    @property
    def state_hash(self) -> str:
        """Equal for worlds in the same state; the text that `crowdsim run --json` gives."""
        return f"{self._get(ct.c_uint64, library.crowd_state_hash):016x}"

    @property
    def outcomes(self) -> dict[str, float]:
        """The model's running totals, such as throws."""
        return {
            name: self._get(ct.c_double, library.crowd_get_outcome, number)
            for number, name in enumerate(self._names(Names.OUTCOME))
        }

    @property
    def model(self) -> dict[str, Any]:
        """A copy of the rules, trees and weapons in force."""
        return dict(json.loads(self._get_bytes(library.crowd_get_model)[:-1]))
