"""Spells a description as ctypes declarations, and its enums as Python's."""

import textwrap
from collections.abc import Iterator

from .description import (
    TEXT,
    VOID,
    Api,
    Array,
    CallbackRef,
    Function,
    Handle,
    Pointer,
    Scalar,
    Struct,
    StructRef,
    Type,
)

NOTICE = "Generated from include/crowdsim by `make bindings`. Do not edit."
UNFORMATTED = "# fmt: off\n# ruff: noqa: E501"


def emit(api: Api) -> dict[str, str]:
    """The text of each file, by its path from the root of the repository."""
    return {
        "bindings/python/crowdsim/raw.py": "\n".join(raw_lines(api)) + "\n",
        "bindings/python/crowdsim/_enums.py": "\n".join(enum_lines(api)) + "\n",
    }


def spell(kind: Type) -> str:
    match kind:
        case Scalar(name):
            ctype = name if name == "size_t" else name.removesuffix("_t")
            return "None" if kind == VOID else f"ct.c_{ctype}"
        case StructRef(name) | CallbackRef(name):
            return name
        case Handle():
            return "ct.c_void_p"
        case Pointer(target):
            if kind == TEXT:
                return "ct.c_char_p"
            return "ct.c_void_p" if target == VOID else f"ct.POINTER({spell(target)})"
        case Array(item, length):
            return f"{spell(item)} * {length}"


def above(doc: str, indent: str = "") -> list[str]:
    return textwrap.wrap(doc, 100, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")


def beside(doc: str) -> str:
    return f"  # {doc}" if doc else ""


def signature(function: Function) -> str:
    """The result's type, and then those of the parameters."""
    return ", ".join(map(spell, [function.result, *(each.type for each in function.parameters)]))


def raw_lines(api: Api) -> Iterator[str]:
    yield f'"""The C API as ctypes sees it, under C\'s own names.\n\n{NOTICE}\n"""\n'
    yield f"{UNFORMATTED}\nimport ctypes as ct\nfrom typing import Any\n"
    for constant in api.constants:
        yield f"{constant.name} = {constant.value!r}{beside(constant.doc)}"
    for each in api.types:
        yield "\n"
        yield from above(each.doc)
        if isinstance(each, Struct):
            yield f"class {each.name}(ct.Structure):\n    _fields_ = ["
            for member in each.members:
                yield f'        ("{member.name}", {spell(member.type)}),{beside(member.doc)}'
            yield "    ]"
        else:
            yield f"{each.name} = ct.CFUNCTYPE({signature(each)})"
    yield "\n\n# The type of each function's result, and then those of its parameters."
    yield "PROTOTYPES: dict[str, list[Any]] = {"
    for function in api.functions:
        yield f'    "{function.name}": [{signature(function)}],'
    yield "}"


def enum_lines(api: Api) -> Iterator[str]:
    yield f'"""The enums of the C API, without their prefixes.\n\n{NOTICE}\n"""\n'
    yield f"{UNFORMATTED}\nfrom enum import IntEnum"
    for enum in api.enums:
        yield "\n"
        yield from above(enum.doc)
        yield f"class {enum.name.title().replace('_', '')}(IntEnum):"
        for member in enum.members:
            yield f"    {enum.short_name(member)} = {member.value}{beside(member.doc)}"
