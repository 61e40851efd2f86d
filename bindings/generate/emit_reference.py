"""docs/reference: the C API from the headers, and the fields from their descriptors."""

import json
import textwrap
from collections.abc import Iterator

from . import emit_schema
from .description import (
    Api,
    Array,
    Callback,
    CallbackRef,
    Constant,
    Function,
    Handle,
    Pointer,
    Scalar,
    Section,
    Struct,
    Type,
)
from .descriptors import describe_library
from .markdown import code, page, prose, table
from .reference_model import model_page, trees_page
from .reference_scenario import scenario_page


def declared(kind: Type, name: str = "") -> str:
    match kind:
        case Array(item, length):
            return declared(item, f"{name}[{length}]")
        case Pointer(Pointer() as target, is_const):
            return declared(target, f"{'const ' * is_const}*{name}")
        case Pointer(target, is_const):
            return "const " * is_const + declared(target, f"*{name}")
        case Handle() | CallbackRef():
            return f"{kind.name} *{name}"
        case Scalar(alias=alias) if alias:
            return f"{alias} {name}"
        case _:
            return f"{kind.name} {name}"


def signature(function: Function) -> str:
    parameters = ", ".join(declared(p.type, p.name).replace(" ", "~") for p in function.parameters)
    line = f"{declared(function.result, function.name)}({parameters or 'void'});"
    line = "typedef " * isinstance(function, Callback) + line
    return "```c\n" + textwrap.fill(line, 96, subsequent_indent="    ").replace("~", " ") + "\n```"


def constants(members: tuple[Constant, ...]) -> str:
    rows = ((code(each.name), f"{each.value:,}", prose(each.doc)) for each in members)
    return table(("name", "value", ""), rows) if members else ""


def header_blocks(section: Section) -> Iterator[str]:
    yield from (f"## {section.header}", prose(section.doc), constants(section.api.constants))
    for enum in section.api.enums:
        yield from (f"### {enum.name.replace('_', ' ').capitalize()}", prose(enum.doc))
        yield constants(enum.members)
    for each in (*section.api.types, *section.api.functions):
        if isinstance(each, Struct):
            rows = ((code(declared(m.type, m.name)), prose(m.doc)) for m in each.members)
            yield from (f"### {each.name}", prose(each.doc), table(("member", ""), rows))
        elif not each.name.endswith("_def_init"):
            yield from (f"### {each.name}", signature(each), prose(each.doc))


def c_page(api: Api) -> str:
    sections = [each for each in api.headers if each.api != Api((), (), (), ())]
    contents = (
        (f"[{each.header}](#{each.header.replace('.', '')})", prose(each.doc)) for each in sections
    )
    return page(
        "C reference",
        "Include `<crowdsim/crowdsim.h>`. Each `crowd_X_def` has a `crowd_X_def_default()`, and for"
        " bindings a `crowd_X_def_init`.\n[The C API](../api.md) says how the calls fit together.",
        table(("header", ""), contents),
        *(block for each in sections for block in header_blocks(each)),
    )


def fields_page(api: Api) -> str:
    (numbers,) = (enum for enum in api.enums if enum.name == "field")
    docs = {member.value: member.doc for member in numbers.members}
    rows = (
        (
            code(each.name),
            prose(docs[each.number]),
            f"{each.low:g} to {each.high:g}" if each.low != each.high and not each.words else "",
            ", ".join(["crowd"] * each.in_crowd + ["`set`"] * each.in_set),
        )
        for each in sorted(describe_library().fields, key=lambda each: each.name)
        if each.number in docs
    )
    return page(
        "Fields",
        "What can be read of each agent, by these names in Python and CSV, and in C as"
        " `CROWD_FIELD_NAME`. *rw* marks those that\ncan be written. The last column says where a"
        " [scenario](scenario.md) takes the name as a key.",
        table(("field", "type and meaning", "range", "key of"), rows),
    )


def emit(api: Api) -> dict[str, str]:
    (schema,) = map(json.loads, emit_schema.emit(api).values())
    return {
        "docs/reference/c.md": c_page(api),
        "docs/reference/fields.md": fields_page(api),
        "docs/reference/scenario.md": scenario_page(schema),
        "docs/reference/model.md": model_page(schema),
        "docs/reference/trees.md": trees_page(schema, describe_library()),
    }
