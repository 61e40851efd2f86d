"""Choosing what each character does as the player passes, for a target affect."""

import csv
import ctypes as ct
import io
import weakref
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from os import fspath
from typing import Any

from . import raw
from ._enums import Gesture, Proximity, Reach
from ._errors import error_for
from ._files import PathLike
from ._guard import Guard
from ._library import library
from ._values import default, real, set_numbers, sized, text


@dataclass(frozen=True)
class Act:
    name: str
    rating: float  # how unsettling it is, from 0 to 1
    gesture: Gesture
    looks: bool
    proximity: Proximity
    is_builtin: bool
    is_model_labelled: bool  # the rating is this project's estimate, not measured on people


@dataclass(frozen=True)
class Cast:
    acts: list[str]  # one for each character
    mean: float
    variance: float
    duplicates: float  # the share of pairs that have the same act
    cost: float
    reach: Reach
    is_model_labelled: bool  # some of its ratings are this project's estimates


def as_csv(ratings: Mapping[str, float | Act]) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["act", "rating", "gesture", "looks", "proximity", "source"])
    for name, value in ratings.items():
        if isinstance(value, Act):
            parts = [value.gesture.name, value.looks, value.proximity.name]
            writer.writerow(
                [name, value.rating, *parts, "model-labelled" * value.is_model_labelled]
            )
        else:
            writer.writerow([name, real(value, f"the rating of {name!r}")])
    return file.getvalue()


def listen_to(definition: Any) -> ct.Array[ct.c_char]:
    reason = ct.create_string_buffer(1024)
    definition.error, definition.error_capacity = reason, len(reason)
    return reason


class Ratings(Mapping[str, Act]):
    """Acts by name, from a CSV file of ratings or questionnaire answers, or from a mapping.

    With no source these are the 34 built-in acts, whose ratings are model-labelled, not measured
    on people. `with_builtin` lays the source over those.
    """

    def __init__(
        self,
        source: PathLike | Mapping[str, float | Act] | None = None,
        *,
        with_builtin: bool = False,
    ) -> None:
        definition = default(raw.crowd_ratings_def)
        definition.with_builtin = bool(with_builtin)
        if isinstance(source, Mapping):
            definition.text = text(as_csv(source), "an act's name")
        elif source is not None:
            definition.source = text(fspath(source), "the path")
        reason, self._pointer = listen_to(definition), ct.c_void_p()
        if status := library.crowd_ratings_load(definition, self._pointer):
            raise error_for(status, reason.value)
        finalizer = weakref.finalize(self, library.crowd_ratings_destroy, self._pointer)
        finalizer.atexit = False  # a daemon thread may still be casting
        self._rows = [self._act(row) for row in range(library.crowd_ratings_count(self._pointer))]
        self._by_name = {act.name: act for act in self._rows}

    def _act(self, row: int) -> Act:
        act = sized(raw.crowd_act)
        library.crowd_ratings_get(self._pointer, row, act)
        return Act(
            act.name.decode(),
            act.rating,
            Gesture(act.gesture),
            bool(act.looks),
            Proximity(act.proximity),
            is_builtin=act.number != raw.CROWD_OWN_ACT,
            is_model_labelled=bool(act.is_model_labelled),
        )

    def __getitem__(self, name: str) -> Act:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        labelled = sum(act.is_model_labelled for act in self._rows)
        return f"<Ratings of {len(self)} acts, {labelled} of them model-labelled>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Ratings, (self._by_name,)  # a copy needs a C table of its own


def cost_callback(cost: Callable[[list[Act]], float], acts: list[Act], guard: Guard) -> Any:
    def callback(_user: None, rows: Any, count: int) -> float:
        result = [float("nan")]  # which stops the search

        def ask() -> None:
            result[0] = float(cost([acts[row] for row in rows[:count]]))

        guard.run(ask)
        return result[0]

    return raw.crowd_cast_cost_fn(callback)


def cast(
    target: float,
    count: int = 10,
    *,
    ratings: Ratings | PathLike | Mapping[str, float | Act] | None = None,
    seed: int = 1,
    target_variance: float | None = None,
    affect_weight: float | None = None,
    variance_weight: float | None = None,
    duplicate_weight: float | None = None,
    tolerance: float | None = None,
    cost: Callable[[list[Act]], float] | None = None,
) -> Cast:
    """An act for each of `count` characters, so that their mean rating is near `target`.

    The default ratings are model-labelled, not measured on people. `cost` is given each
    character's act, and returns a term to add. `reach` in the result says if the target was met.
    """
    table = ratings if isinstance(ratings, Ratings) else Ratings(ratings)
    definition = default(raw.crowd_cast_def)
    set_numbers(definition, count=count, seed=seed)
    definition.target = real(target, "target")
    for name, value in {
        "target_variance": target_variance,
        "affect_weight": affect_weight,
        "variance_weight": variance_weight,
        "duplicate_weight": duplicate_weight,
        "tolerance": tolerance,
    }.items():
        if value is not None:
            setattr(definition, name, real(value, name))
    guard, reason, result = Guard(), listen_to(definition), sized(raw.crowd_cast_result)
    if cost is not None:
        definition.cost = cost_callback(cost, table._rows, guard)
    rows = (ct.c_uint32 * min(definition.count, raw.CROWD_MAX_CAST))()
    with guard.holding_interrupts():
        status = library.crowd_cast(table._pointer, definition, rows, result)
    guard.raise_caught()
    if status:
        raise error_for(status, reason.value)
    acts = [table._rows[row] for row in rows]
    return Cast(
        [act.name for act in acts],
        result.mean,
        result.variance,
        result.duplicates,
        result.cost,
        Reach(result.reach),
        any(act.is_model_labelled for act in acts),
    )
