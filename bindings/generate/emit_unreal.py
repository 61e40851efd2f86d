"""Spells a description as Blueprint types and nodes, in the library's own axes and units."""

import ctypes
import re
import struct
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .description import (
    TEXT,
    Api,
    Array,
    Enum,
    Function,
    Member,
    Pointer,
    Scalar,
    Struct,
    StructRef,
    Type,
)
from .descriptors import LIBRARY
from .emit_csharp import pascal

FOLDER = "bindings/unreal/Source/CrowdSim"
NOTICE = "// Written by `make bindings`. Do not edit.\n"
# The subsystem runs the crowd and answers for the level, and has nodes of its own for the rest.
NOT_FOR_BLUEPRINTS = re.compile(
    r"crowd_(.*_init|version.*|error|world_(create|load|destroy|make_room)|step|poll_events|"
    r"set_event_(mask|overflow)|set_host|answer_.*|host_geometry_changed|set_profiler|get_phase_time|"
    r"read_obj|scenario_json|copy_timeline|builtin_scenario_.*|query|write|shift_origin|ratings_.*|cast)"
)
PLAIN = {"uint32_t": "int32", "uint64_t": "int64", "float": "float", "double": "double"}
VECTORS = {"crowd_vec2": "FVector2D", "crowd_vec3": "FVector"}
FORMATS = {
    "uint32_t": "i",
    "uint64_t": "q",
    "float": "f",
    "double": "d",
    "crowd_vec2": "2f",
    "crowd_vec3": "3f",
}
COUNTS = {"vertices": "vertex_count"}
PER_COUNT = {"triangles": 3}
ALSO_WANTED = ["crowd_act"]


def has_enum(enum: Enum) -> bool:
    return enum.members[-1].value < 256


def spell(api: Api, kind: Type, member: Member | None = None) -> str:
    """A number takes the enum that it is named after, or that its comment starts with."""
    match kind:
        case Scalar(name):
            for enum in filter(has_enum, api.enums if member and name == "uint32_t" else ()):
                if member and (
                    member.name == enum.name or member.doc.startswith(f"{enum.prefix}*")
                ):
                    return f"ECrowdApi{pascal(enum.name)}"
            return PLAIN[name]
        case StructRef(name):
            return VECTORS.get(name) or f"FCrowdApi{pascal(name)}"
        case Array(Scalar("char")) | Pointer(Scalar("char")):
            return "FString"
        case Array(item) | Pointer(item):
            is_byte = item in (Scalar("uint8_t"), Scalar("void"))
            return f"TArray<{'uint8' if is_byte else spell(api, item)}>"
    raise ValueError(f"Blueprints cannot hold {kind}")


def c_name(kind: Type) -> str:
    assert isinstance(kind, Scalar | StructRef)
    return kind.name


def tooltip(doc: str, indent: str = "") -> list[str]:
    lines = textwrap.wrap(doc, 93 - len(indent))
    return [f"{indent}/** " + f"\n{indent} * ".join(lines) + " */"] if doc else []


def count_of(whole: Struct, member: Member) -> str | None:
    """The member that says how long this array is."""
    names = [COUNTS.get(member.name), f"{member.name}_count", f"{member.name[:-1]}_count"]
    is_array = isinstance(member.type, Pointer | Array) and member.type != TEXT
    return next((each.name for each in whole.members if is_array and each.name in names), None)


def shown_members(whole: Struct) -> list[Member]:
    counts = {count_of(whole, each) for each in whole.members}
    return [
        each
        for each in whole.members
        if each.name not in {"size", *counts} and not each.name.startswith("reserved")
    ]


def defaults_of(api: Api, whole: Struct) -> dict[str, tuple[float, ...]]:
    """Asked for now, since Unreal builds its structs before the library has been loaded."""
    if not any(each.name == f"{whole.name}_init" for each in api.functions):
        return {}
    memory, at, found = ctypes.create_string_buffer(4096), 0, {}
    getattr(ctypes.CDLL(str(LIBRARY)), f"{whole.name}_init")(memory, len(memory))
    for member in whole.members:  # No def has hidden padding.
        form = "P" if isinstance(member.type, Pointer) else FORMATS[c_name(member.type)]
        found[member.name] = struct.unpack_from(form, memory, at)
        at += struct.calcsize(form)
    return found


def initialiser(spelt: str, values: tuple[float, ...] | None) -> str:
    if spelt in VECTORS.values():
        return (
            f" = {spelt}({', '.join(map(repr, values))})" if values else f" = {spelt}::ZeroVector"
        )
    value = values[0] if values else 0
    if spelt.startswith("E"):
        return f" = static_cast<{spelt}>({value})"
    if spelt == "float":
        return f" = {float(f'{value:.9g}')!r}F"
    return f" = {value!r}" if spelt in PLAIN.values() else ""


def enum_lines(enum: Enum) -> Iterator[str]:
    yield from tooltip(enum.doc)
    yield f"UENUM(BlueprintType)\nenum class ECrowdApi{pascal(enum.name)} : uint8 {{"
    if enum.members[0].value:
        yield "    Unset = 0,"
    yield from (f"    {pascal(enum.short_name(each))} = {each.value}," for each in enum.members)
    yield "};"


def struct_lines(api: Api, whole: Struct) -> Iterator[str]:
    defaults = defaults_of(api, whole)
    yield from tooltip(whole.doc)
    yield f"USTRUCT(BlueprintType)\nstruct CROWDSIM_API FCrowdApi{pascal(whole.name)} {{"
    yield "    GENERATED_BODY()"
    for member in shown_members(whole):
        spelt = spell(api, member.type, member)
        yield ""
        yield from tooltip(member.doc, "    ")
        yield '    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Crowd")'
        yield f"    {spelt} {pascal(member.name)}{initialiser(spelt, defaults.get(member.name))};"
    yield "};"


def conversion_lines(whole: Struct) -> Iterator[str]:
    ours, puts, takes = f"FCrowdApi{pascal(whole.name)}", [], []
    for member in shown_members(whole):
        theirs, mine, count = (
            f"Raw.{member.name}",
            f"Ours.{pascal(member.name)}",
            count_of(whole, member),
        )
        each = PER_COUNT.get(member.name, 1)
        takes.append(
            f"TakeAll(Keep, {theirs}, {each} * Raw.{count}, {mine});"
            if count
            else f"Take(Keep, {theirs}, {mine});"
        )
        if count and isinstance(member.type, Pointer):
            puts.append(f"Raw.{count} = PutAll(Keep, {mine}, {theirs}) / {each};")
        elif not isinstance(member.type, Array):
            puts.append(f"Put(Keep, {mine}, {theirs});")
    size = ["Raw.size = sizeof Raw;"] * (whole.members[0].name == "size")
    yield f"inline void Put(FKeep& Keep, const {ours}& Ours, {whole.name}& Raw)\n{{"
    yield from (f"    {line}" for line in size + puts)
    yield f"}}\n\ninline void Take(FKeep& Keep, const {whole.name}& Raw, {ours}& Ours)\n{{"
    yield from (f"    {line}" for line in takes)
    yield "}"


@dataclass
class Node:
    """One function, as its C parameters are gone through."""

    pins: list[str] = field(default_factory=lambda: ["UCrowdSimSubsystem* Sim"])
    arguments: list[str] = field(default_factory=lambda: ["Sim->GetCrowd()"])
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    listed: str = ""  # the pin that receives a list, for which the call is made twice


def add_pointer(api: Api, node: Node, given: Member, rest: list[Member]) -> None:
    """Takes from `rest` the parameters that go with it."""
    assert isinstance(given.type, Pointer)
    name, target, following = pascal(given.name), given.type.target, rest[0].name if rest else ""
    raw, item = f"Raw{name}", "uint8" if target == Scalar("void") else c_name(target)
    if given.type.is_const and following in ("count", "size", f"{given.name}_count"):
        rest.pop(0)
        node.pins.append(f"const {spell(api, given.type)}& {name}")
        node.before += [
            f"const {item}* {raw} = nullptr;",
            f"const uint32_t {name}Count = PutAll(Keep, {name}, {raw});",
        ]
        node.arguments += [raw, f"{name}Count"]
    elif given.type.is_const:
        is_text = given.type == TEXT
        node.pins.append(f"const {spell(api, given.type if is_text else target)}& {name}")
        node.before += [
            f"{'const char*' if is_text else item} {raw} = {{}};",
            f"Put(Keep, {name}, {raw});",
        ]
        node.arguments.append(raw if is_text else f"&{raw}")
    elif following in ("stride", "capacity"):
        node.pins.append(f"{spell(api, given.type)}& {name}")
        node.before.append(f"using FItem = {item};\n    using FCount = {c_name(rest[-2].type)};")
        node.arguments += [
            "Items",
            *["sizeof *Items"] * (following == "stride"),
            "Capacity",
            "Count",
        ]
        node.listed = name
        rest.clear()
    elif given.name.endswith("s") and node.arguments[-1].endswith(("Count", "Count)")):
        node.pins.append(f"{spell(api, given.type)}& {name}")
        node.before.append(f"std::vector<{item}> {raw}(Affordable({node.arguments[-1]}));")
        node.after.append(f"TakeAll(Keep, {raw}.data(), {raw}.size(), {name});")
        node.arguments.append(f"{raw}.data()")
    else:
        node.pins.append(f"{spell(api, target, given)}& {name}")
        node.before.append(f"{item} {raw} = {{}};")
        if isinstance(target, StructRef) and item not in VECTORS:
            node.before.append(f"Put(Keep, {spell(api, target)}(), {raw});")
        node.after.append(f"Take(Keep, {raw}, {name});")
        node.arguments.append(f"&{raw}")


def node_for(api: Api, function: Function) -> Node:
    node, rest = Node(), list(function.parameters[1:])
    while rest:
        given = rest.pop(0)
        if isinstance(given.type, Pointer):
            add_pointer(api, node, given, rest)
        else:
            node.pins.append(f"{spell(api, given.type, given)} {pascal(given.name)}")
            node.arguments.append(f"static_cast<{c_name(given.type)}>({pascal(given.name)})")
    return node


def signature(api: Api, function: Function, owner: str = "") -> str:
    is_status = isinstance(function.result, Scalar) and function.result.alias == "crowd_status"
    result = "bool" if is_status else spell(api, function.result)
    return f"{result} {owner}{pascal(function.name)}({', '.join(node_for(api, function).pins)})"


def body_lines(api: Api, function: Function) -> Iterator[str]:
    node, head = node_for(api, function), signature(api, function, "UCrowdSimApi::")
    call = f"{function.name}({', '.join(node.arguments)})"
    if node.listed:
        lister = f"[&](FItem* Items, FCount Capacity, FCount* Count) {{\n        return {call};"
        call = f"ListAll<FItem, FCount>(Keep, {node.listed}, {lister}\n    }})"
    lines = [
        "using namespace CrowdSimMarshal;",
        "if (!Sim || !Sim->EnsureStarted())\n        return {};",
    ]
    lines += ["[[maybe_unused]] FKeep Keep;", *node.before]
    if head.startswith("bool"):
        lines += [
            f"if (!Sim->Succeeded({call}))\n        return false;",
            *node.after,
            "return true;",
        ]
    else:
        lines += [
            f"{head.split()[0]} Result = {{}};",
            f"Take(Keep, {call}, Result);",
            "return Result;",
        ]
    yield f"{head}\n{{"
    yield from (f"    {line}" for line in lines)
    yield "}"


def structs_for(api: Api, functions: Iterable[Function]) -> list[Struct]:
    by_name, wanted = {each.name: each for each in api.structs}, set(ALSO_WANTED)

    def visit(kind: Type) -> None:
        match kind:
            case Pointer(inner) | Array(inner):
                visit(inner)
            case StructRef(name) if name not in VECTORS:
                wanted.add(name)
                for member in by_name[name].members:
                    visit(member.type)

    for function in functions:
        for parameter in function.parameters:
            visit(parameter.type)
    return [each for each in api.structs if each.name in wanted]


def joined(parts: Iterable[Iterable[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts)


def emit(api: Api) -> dict[str, str]:
    functions = [each for each in api.functions if not NOT_FOR_BLUEPRINTS.fullmatch(each.name)]
    structs = structs_for(api, functions)
    types = [
        *map(enum_lines, filter(has_enum, api.enums)),
        *(struct_lines(api, each) for each in structs),
    ]
    nodes = (
        [
            *tooltip(each.doc, "    "),
            '    UFUNCTION(BlueprintCallable, Category = "Crowd|Whole API")',
            f"    static {signature(api, each)};",
        ]
        for each in functions
    )
    return {
        f"{FOLDER}/Public/Generated/CrowdSimApi.h": f"""{NOTICE}#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "CrowdSimApi.generated.h"

class UCrowdSimSubsystem;

{joined(types)}

/** The C API, in its own axes, metres and radians. A node gives false if it was refused. */
UCLASS()
class CROWDSIM_API UCrowdSimApi : public UBlueprintFunctionLibrary
{{
    GENERATED_BODY()

public:
{joined(nodes)}
}};
""",
        f"{FOLDER}/Private/Generated/CrowdSimConversions.h": f"""{NOTICE}#pragma once

#include "CrowdSimMarshal.h"
#include "Generated/CrowdSimApi.h"

namespace CrowdSimMarshal
{{
{joined(map(conversion_lines, structs))}
}}
""",
        f"{FOLDER}/Private/Generated/CrowdSimApi.cpp": f"""{NOTICE}\
#include "Generated/CrowdSimApi.h"

#include "CrowdSimSubsystem.h"
#include "Generated/CrowdSimConversions.h"

{joined(body_lines(api, each) for each in functions)}
""",
    }
