"""Where the time of a step goes."""

import ctypes as ct
from collections.abc import Callable
from typing import Any

from . import raw
from ._enums import Names, Phase
from ._host import Hosted
from ._library import library
from ._values import default


class Profiled(Hosted):
    _marker: Any = None  # keeps the C callback alive

    def start_profiler(self, mark: Callable[[Phase, bool], object] | None = None) -> None:
        """Times each phase from 0. mark(phase, has_ended) may not call the world."""
        profiler, marker, guard = default(raw.crowd_profiler_def), None, self._guard
        if mark is not None:
            if not callable(mark):
                raise TypeError("mark must be a function")
            profiler.mark = marker = raw.crowd_mark_fn(
                lambda _user, phase, has_ended: guard.run(mark, Phase(phase), bool(has_ended))
            )
        with self._lock:
            self._call(library.crowd_set_profiler, profiler)
            self._marker = marker

    def stop_profiler(self) -> None:
        with self._lock:
            self._call(library.crowd_set_profiler, None)
            self._marker = None

    @property
    def phase_times(self) -> dict[str, float]:
        """Wall-clock seconds in each phase since `start_profiler`; all 0 while it is stopped."""
        with self._lock:
            return {
                name: self._get(ct.c_double, library.crowd_get_phase_time, number)
                for number, name in enumerate(self._names(Names.PHASE))
            }
