"""Signals and bonds of search teams."""

import ctypes as ct
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._agents import Agents
from ._enums import Names
from ._library import library
from ._values import Array, default, id_list, pointer, set_numbers, whole


class Search(Agents):
    def emit_signal(
        self,
        sense: Any,
        position: ArrayLike,
        *,
        strength: float = 1,
        range: float | None = None,
        lifetime: float | None = None,
        decay: Any = "linear",
    ) -> None:
        """Bait or noise: sight, sound or scent. Range and lifetime default to the model's."""
        signal = default(raw.crowd_signal_def)
        signal.sense = self._number(sense, Names.SENSE, "sense")
        signal.decay = self._number(decay, Names.DECAY, "decay")
        signal.position = raw.crowd_vec3(*self._point(position, "position"))
        set_numbers(signal, strength=strength, range=range, lifetime=lifetime)
        self._call(library.crowd_emit_signal, signal)

    @property
    def signals(self) -> dict[str, Array]:
        """Those that last, oldest first: position, sense, strength, range and age."""
        return self._get_records(raw.crowd_signal, library.crowd_list_signals)

    @property
    def links(self) -> dict[str, Array]:
        """A row for each sender in each bond: listener, sender, bond and trust."""
        return self._get_records(raw.crowd_link, library.crowd_list_links)

    def form_bonds(self) -> None:
        """Every seeker draws its bonds again, with its trust back at 1."""
        self._call(library.crowd_form_bonds)

    def set_bond(self, listener: int, senders: ArrayLike, *, bond: int = 0) -> None:
        """Replaces the senders of one of the listener's bonds."""
        listed = id_list(senders)
        which = whole(listener, "listener", np.uint64), whole(bond, "bond")
        self._call(library.crowd_set_bond, *which, pointer(listed, ct.c_uint64), len(listed))
