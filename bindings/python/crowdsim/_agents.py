"""Adding, removing, reading and writing agents, always many at a time."""

import ctypes as ct
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import raw
from ._columns import DTYPES, OPTIONAL_POINTS, FieldInfo, Reader, columns_of
from ._enums import Intent, Names
from ._errors import ArgumentError
from ._ground import Storeys
from ._library import library
from ._places import AreaLike
from ._values import (
    VEC2,
    VEC3,
    Array,
    Ids,
    default,
    defaults,
    dtype_of,
    floats,
    id_list,
    lack_height,
    point_on_map,
    pointer,
    set_numbers,
    sized,
    spread,
    text,
    unknown,
    whole,
)

MOST_READERS = 8
AREA_FIELDS = {"exit", "roam"}
# Any number will do for these, so the library lists no names, but a scenario gives some.
LABELS = {"crowd": "crowd", "group": "group"}
AGENT_DEF = dtype_of(raw.crowd_agent_def)
SPAWN_KEYS = [
    name
    for name in AGENT_DEF.names or ()
    if name not in {"size", "position"} and not name.startswith("reserved")
]


@dataclass(frozen=True)
class Explanation:
    tree: str
    branch: str  # the named nodes down to the action that ran
    thought_time: float
    intent: Intent
    focus: tuple[float, float, float]
    focus_agent: int | None
    distance: float  # from the focus, at which the intent is met
    urgency: str | None  # that holds the body
    rules: tuple[str, ...]  # that moved its feelings in that thought
    emotion_rule: str | None  # that weighed most at the last change of emotion
    sentence: str = ""  # what it feels and does, and why


class Where(TypedDict, total=False):
    """Selects the agents that pass every test given."""

    ids: ArrayLike
    role: Any
    emotion: Any
    crowd: str | int
    group: str | int
    area: int
    near: tuple[float, float, float]  # x, y and a radius


class Agents(Storeys):
    def _learn(self) -> None:
        super()._learn()
        self._readers: dict[tuple[str, ...], Reader] = {}
        self._fields: dict[str, FieldInfo] = {}
        for index in range(library.crowd_field_count(self._live())):
            info = sized(raw.crowd_field_info)
            self._call(library.crowd_get_field, index, info)
            name = info.name.decode()
            names = Names(info.names).name.lower() if info.names else LABELS.get(name, "")
            self._fields[name] = FieldInfo(
                info.field, info.type, info.unit.decode(), bool(info.writable), names
            )

    def close(self) -> None:
        """Frees the world now, rather than when it is collected. Closing twice is harmless."""
        super().close()
        self._readers.clear()

    @property
    def fields(self) -> dict[str, FieldInfo]:
        """What `query` can read, the model's own variables included."""
        return dict(self._fields)

    def _field(self, name: str) -> FieldInfo:
        if name not in self._fields:
            raise ArgumentError(unknown("field", name, self._fields))
        return self._fields[name]

    def _stored(
        self, name: str, value: Any, dtype: np.dtype[Any], area_id: Callable[[AreaLike], int]
    ) -> Array:
        """A field's value, or one for each agent, as the library holds it."""
        if dtype == VEC3:
            convert = self._optional_points if name in OPTIONAL_POINTS else self._points
            return convert(value, name)
        if dtype.base.kind == "f":
            values = floats(value, name)
            return np.full(2, values) if dtype == VEC2 and not values.ndim else values
        if name in AREA_FIELDS and np.ndim(value) != 1:
            value = area_id(value)
        kind = self._fields[name].names if name in self._fields else ""
        return self._numbered(value, Names[kind.upper()] if kind else 0, dtype, name)

    def _agent_defs(
        self, count: int, values: Mapping[str, Any], area_id: Callable[[AreaLike], int]
    ) -> tuple[Array, object]:
        """The defs, and the text that they point to, which must be kept for as long as they are."""
        defs, tree = defaults(raw.crowd_agent_def, count), None
        for name, value in values.items():
            if name not in SPAWN_KEYS:
                raise TypeError(unknown("keyword", name, SPAWN_KEYS))
            if value is None:
                continue
            if name == "tree":
                tree = ct.create_string_buffer(text(value, name))
                defs[name] = ct.addressof(tree)
            else:
                stored = self._stored(name, value, AGENT_DEF[name], area_id)
                defs[name] = spread(stored, defs[name].shape, name)
        return defs, tree

    def spawn(self, positions: ArrayLike, **values: Any) -> Ids:
        """Adds an agent at each position, or else none, and gives their ids.

        The keywords are the members of crowd_agent_def, such as role, goal, exit and speed. Each
        takes one value for all, or an array with one each.
        """
        places = self._points(positions, "a position").reshape(-1, 3)
        ids = np.empty(len(places), np.uint64)
        with self._areas() as area_id:
            defs, _kept = self._agent_defs(len(places), values, area_id)
            self._refuse_speck(np.concatenate([places, defs["goal"]]), "the positions and goals")
            places[lack_height(places), 2] = 0
            defs["position"] = places
            self._make_room_for(len(ids))
            first = pointer(defs, raw.crowd_agent_def)
            self._call(library.crowd_spawn_agents, first, len(ids), pointer(ids, ct.c_uint64))
        return ids

    def _make_room_for(self, more: int) -> None:
        """Room for all of a scenario's people is the user's too, but is made only when needed."""
        info = self._info()
        if info.max_agents < (needed := info.agents + more) <= info.planned:
            self.reserve(min(needed + needed // 2, info.planned))

    def remove(self, ids: ArrayLike) -> None:
        listed = id_list(ids)
        self._call(library.crowd_remove_agents, pointer(listed, ct.c_uint64), len(listed))

    def reserve(self, max_agents: int) -> None:
        """Makes room for that many in all."""
        self._call(library.crowd_world_reserve, whole(max_agents, "max_agents"))

    def add_source(
        self,
        area: AreaLike,
        *,
        rate: float,
        count: int | None = None,
        start_after: float = 0,
        schedule: ArrayLike = (),
        period: float | None = None,
        around: float | None = None,
        **values: Any,
    ) -> int:
        """Spawns `rate` agents a second in an area, `count` in all. Other keywords as in spawn.

        `schedule` has factors on the rate, for equal parts of `period`, which is a day by default.
        With `around`, `count` of one `crowd` are kept within about so many metres of the viewers.
        """
        if count == 0:
            raise ArgumentError("count must be at least 1, or None for no end")
        source = default(raw.crowd_source_def)
        factors = floats(schedule, "schedule").reshape(-1).copy()
        source.schedule = pointer(factors, ct.c_float)
        set_numbers(source, schedule_count=len(factors), period=period, around=around)
        with self._areas() as area_id:
            set_numbers(source, area=area_id(area), rate=rate, count=count, delay=start_after)
            defs, _kept = self._agent_defs(1, values, area_id)
            source.agents = pointer(defs, raw.crowd_agent_def)
            return int(self._get(ct.c_uint32, library.crowd_add_source, source))

    def remove_source(self, source: int) -> None:
        self._call(library.crowd_remove_source, whole(source, "source"))

    def _filter(self, where: Mapping[str, Any] | None) -> Any:
        if not isinstance(where, Mapping | None):
            raise TypeError('select agents with a dict, such as {"ids": ids} or {"role": "car"}')
        if not where:
            return None
        chosen = default(raw.crowd_filter)
        # To the library 0 means "any", where an empty list or a radius of 0 should mean "nobody".
        is_nobody = False
        for key, value in where.items():
            if key == "ids":
                ids = id_list(value)
                chosen.ids, chosen.id_count = pointer(ids, ct.c_uint64), len(ids)
                is_nobody |= not len(ids)
            elif key in {"role", "emotion"}:
                mask = self._mask(value, Names[key.upper()], key)
                setattr(chosen, f"{key}s", mask)
                is_nobody |= not mask
            elif key in {"crowd", "group", "area"}:
                names = 0 if key == "area" else Names[key.upper()]
                if not (number := self._number(value, names, key)):
                    raise ArgumentError(f"there is no {key} 0 to select")
                setattr(chosen, key, number)
            elif key == "near":
                if np.shape(value) != (3,):
                    raise ArgumentError("near must be (x, y, radius)")
                chosen.centre = raw.crowd_vec2(*self._point((*value[:2], 0), key)[:2])
                set_numbers(chosen, radius=value[2])
                is_nobody |= chosen.radius == 0
            else:
                raise TypeError(unknown("filter", key, Where.__annotations__))
        if is_nobody:
            chosen.ids, chosen.id_count = (ct.c_uint64 * 1)(), 0
        return chosen

    def _count(self, chosen: Any) -> int:
        return int(self._get(ct.c_uint32, library.crowd_query, chosen, None, 0, 0))

    def count(self, **where: Any) -> int:
        """How many agents pass a filter; the keywords are those of `query`."""
        return self._count(self._filter(where))

    def query(self, *fields: str, **where: Any) -> dict[str, Array]:
        """A new array for each field named, or for all, with a row for each agent.

        Keywords select agents: ids, role, emotion, crowd, group, area (an id), near (x, y, radius).
        Rows keep their order from one call to the next, and follow `ids` if that is given.
        """
        with self._lock:
            chosen = self._filter(where)
            try:
                reader = self._readers.get(fields)
            except TypeError:
                raise TypeError('name each field on its own, as in query("id", "role")') from None
            # A first query, or one that failed, most likely for want of room, takes the long way.
            if not reader or library.crowd_query(self._live(), chosen, *reader.arguments):
                reader = self._new_reader(fields, self._count(chosen))
                self._call(library.crowd_query, chosen, *reader.arguments)
            return reader.copies(self._origin)

    def _new_reader(self, fields: tuple[str, ...], count: int) -> Reader:
        if len(self._readers) == MOST_READERS:
            self._readers.clear()
        named = {name: self._field(name) for name in fields or self._fields}
        self._readers[fields] = Reader(named, count + count // 8)
        return self._readers[fields]

    def write(self, where: Where | None = None, /, **values: Any) -> None:
        """Sets fields to one value for all, or one each in the order of `query`; all or nothing.

        `where` holds the keywords of `query`, as in write({"role": "officer"}, stance="warning").
        """
        with self._areas() as area_id:
            chosen = self._filter(where)
            count = self._count(chosen)
            arrays = {}
            for name, value in values.items():
                dtype = DTYPES[self._field(name).type]
                stored = self._stored(name, value, dtype, area_id)
                arrays[name] = spread(stored, (count, *dtype.shape), name).copy()
            columns = columns_of(arrays, self._fields)
            self._call(library.crowd_write, chosen, columns, len(arrays), count)

    def push(self, where: Where | None, impulse: ArrayLike) -> None:
        """Gives each a blow of (x, y) N s. `where` is as in `write`, and None is everyone."""
        vector = floats(impulse, "impulse")
        if vector.shape != (2,):
            raise ArgumentError("the impulse is (x, y)")
        self._call(library.crowd_push, self._filter(where), raw.crowd_vec2(*vector))

    def explain(self, agent: int) -> Explanation:
        """Why an agent is doing what it does."""
        why = sized(raw.crowd_explanation)
        self._call(library.crowd_explain, whole(agent, "agent", np.uint64), why)
        rules = self._names(Names.RULE)
        return Explanation(
            tree=self._names(Names.TREE)[why.tree],
            branch=why.branch.decode(errors="replace"),
            thought_time=why.thought_time,
            intent=Intent(why.intent),
            focus=point_on_map(why.focus, self._origin),
            focus_agent=why.focus_agent or None,
            distance=why.distance,
            urgency=self._names(Names.URGENCY)[why.urgency] if why.urgency else None,
            rules=tuple(rules[number] for number in why.rules[: why.rule_count]),
            emotion_rule=None if why.emotion_rule == raw.CROWD_NO_RULE else rules[why.emotion_rule],
            sentence=why.sentence.decode(errors="replace"),
        )

    def raise_stimulus(
        self,
        name: str,
        position: ArrayLike,
        *,
        reach: float = raw.CROWD_AUTO,
        duration: float = raw.CROWD_AUTO,
        strength: float = 1,
    ) -> None:
        """One of the model's "stimuli", which also give the usual reach and duration."""
        stimulus = default(raw.crowd_stimulus_def)
        stimulus.stimulus = self._number(name, Names.STIMULUS, "name")
        stimulus.position = raw.crowd_vec3(*self._point(position, "position"))
        set_numbers(stimulus, reach=reach, duration=duration, strength=strength)
        self._call(library.crowd_raise_stimulus, stimulus)
