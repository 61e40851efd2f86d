"""The public headers as plain data, for an emitter to spell in its own language.

Names are C's own. Each `doc` is the comment above or beside the thing, on one line, or "".
"""

from __future__ import annotations

from dataclasses import dataclass

# Every type that is not made of others, with its width in bytes; None is that of a pointer.
SCALARS: dict[str, int | None] = {
    "void": 0,
    "char": 1,
    "uint8_t": 1,
    "int32_t": 4,
    "uint32_t": 4,
    "float": 4,
    "uint64_t": 8,
    "double": 8,
    "size_t": None,
}


@dataclass(frozen=True)
class Scalar:
    name: str  # a key of SCALARS
    alias: str = ""  # the typedef that it was written as, such as crowd_agent_id


@dataclass(frozen=True)
class StructRef:
    name: str


@dataclass(frozen=True)
class Handle:
    """A pointer to a struct that is never defined, such as `crowd_world *`."""

    name: str


@dataclass(frozen=True)
class CallbackRef:
    """A pointer to a function of the type that a Callback describes."""

    name: str


@dataclass(frozen=True)
class Pointer:
    target: Type
    is_const: bool  # of the target


@dataclass(frozen=True)
class Array:
    item: Type
    length: int


Type = Scalar | StructRef | Handle | CallbackRef | Pointer | Array

VOID = Scalar("void")
TEXT = Pointer(Scalar("char"), is_const=True)


@dataclass(frozen=True)
class Constant:
    name: str
    value: int | float  # a float is a C `float`
    doc: str


@dataclass(frozen=True)
class Enum:
    """The headers' enums have no tags, so `name` comes from what the members' names share."""

    name: str  # such as "moved_by"
    members: tuple[Constant, ...]
    prefix: str  # such as "CROWD_MOVED_BY_"
    doc: str

    def short_name(self, member: Constant) -> str:
        return member.name.removeprefix(self.prefix)


@dataclass(frozen=True)
class Member:
    """Of a struct, or of a list of parameters."""

    name: str
    type: Type
    doc: str = ""


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[Member, ...]
    doc: str


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: tuple[Member, ...]
    doc: str


class Callback(Function):
    """A type of function that the host supplies."""


@dataclass(frozen=True)
class Api:
    """Each list is in the order of declaration. A callback may point to a struct, and a struct may
    hold a callback, so `types` has both, each after all that it mentions."""

    constants: tuple[Constant, ...]
    enums: tuple[Enum, ...]
    types: tuple[Struct | Callback, ...]
    functions: tuple[Function, ...]  # those exported; not the inline crowd_*_default
    headers: tuple[Section, ...] = ()  # the same again, by header

    @property
    def structs(self) -> tuple[Struct, ...]:
        return tuple(each for each in self.types if isinstance(each, Struct))

    @property
    def callbacks(self) -> tuple[Callback, ...]:
        return tuple(each for each in self.types if isinstance(each, Callback))


@dataclass(frozen=True)
class Section:
    header: str  # the file's name
    doc: str
    api: Api
