"""Reads the public headers into a description. What it cannot describe, it refuses."""

import operator
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pycparser import CParser, c_ast

from .description import (
    SCALARS,
    VOID,
    Api,
    Array,
    Callback,
    CallbackRef,
    Constant,
    Enum,
    Function,
    Handle,
    Member,
    Pointer,
    Scalar,
    Section,
    Struct,
    StructRef,
    Type,
)
from .source import Header, read_headers

PRELUDE = "".join(f"typedef int {name};" for name in SCALARS if name.endswith("_t"))
LIMITS = {"UINT32_MAX": 2**32 - 1, "UINT64_MAX": 2**64 - 1}
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<<": operator.lshift,
    "|": operator.or_,
}
# Where the members' shared prefix is empty, vague, or also the name of a struct.
ENUM_NAMES = {
    "": "status",
    "event": "event_kind",
    "incident": "incident_kind",
    "nlw": "nlw_class",
    "order": "order_kind",
    "type": "field_type",
    "zone": "zone_kind",
}

Node = Any  # pycparser's nodes have no types


class HeaderError(Exception):
    pass


def parse(umbrella: Path) -> Api:
    headers = read_headers(umbrella)
    code = PRELUDE + "".join(f'\n# 1 "{header.path.name}"\n{header.code}' for header in headers)
    nodes = CParser().parse(code).ext
    reader = Reader()
    sections = tuple(
        reader.read(header, [node for node in nodes if node.coord.file == header.path.name])
        for header in headers
    )
    return Api(
        tuple(each for section in sections for each in section.api.constants),
        tuple(each for section in sections for each in section.api.enums),
        tuple(each for section in sections for each in section.api.types),
        tuple(each for section in sections for each in section.api.functions),
        sections,
    )


class Reader:
    header: Header

    def __init__(self) -> None:
        self.values: dict[str, int | float] = dict(LIMITS)
        self.by_value: dict[str, Type] = {name: Scalar(name) for name in SCALARS}
        self.by_pointer: dict[str, Type] = {}

    def read(self, header: Header, nodes: list[Node]) -> Section:
        self.header = header
        self.constants: list[Constant] = []
        self.enums: list[Enum] = []
        self.types: list[Struct | Callback] = []
        self.functions: list[Function] = []
        for name, text, line in header.macros():
            code = f'# {line} "{header.path.name}"\nint value = {text};'
            expression = CParser().parse(code).ext[0].init
            self.constants.append(self.constant(name, expression, header.doc(line)))
        for node in nodes:
            self.declaration(node)
        own = Api(
            tuple(self.constants), tuple(self.enums), tuple(self.types), tuple(self.functions)
        )
        return Section(header.path.name, header.purpose, own)

    def refusal(self, node: Node, what: str) -> HeaderError:
        return HeaderError(f"{node.coord}: a binding cannot be given {what}")

    def declaration(self, node: Node) -> None:
        if isinstance(node, c_ast.FuncDef):
            return  # inline, so there is nothing to link to
        if isinstance(node, c_ast.Typedef):
            self.typedef(node)
        elif isinstance(node.type, c_ast.Enum):
            self.enums.append(self.enum(node.type))
        elif isinstance(node.type, c_ast.FuncDecl):
            self.functions.append(self.function(Function, node))
        else:
            raise self.refusal(node, "a variable, or a struct without a typedef")

    def typedef(self, node: Node) -> None:
        name, inner = node.name, node.type.type
        if isinstance(node.type, c_ast.FuncDecl):
            self.types.append(self.function(Callback, node))
            self.by_pointer[name] = CallbackRef(name)
        elif not isinstance(inner, c_ast.Struct):
            scalar = self.type(node.type)
            if not isinstance(scalar, Scalar):
                raise self.refusal(node, "a typedef of this kind")
            self.by_value[name] = Scalar(scalar.name, alias=name)
        elif inner.decls is None:
            self.by_pointer[name] = Handle(name)
        else:
            members = tuple(self.member(each) for each in inner.decls)
            self.types.append(Struct(name, members, self.header.above(inner.coord.line)))
            self.by_value[name] = StructRef(name)

    def member(self, node: Node) -> Member:
        if node.bitsize:
            raise self.refusal(node, "a bit-field")
        return Member(node.name, self.type(node.type), self.header.doc(node.coord.line))

    def function(self, kind: Callable[..., Any], node: Node) -> Any:
        parameters = [Member(each.name, self.type(each.type)) for each in node.type.args.params]
        return kind(
            node.name,
            self.type(node.type.type),
            tuple(each for each in parameters if each.type != VOID),
            self.header.doc(node.coord.line),
        )

    def enum(self, node: Node) -> Enum:
        members = []
        for each in node.values.enumerators:
            if each.value is None:
                raise self.refusal(each, "a member of an enum without its value")
            # On the enum's own line, what stands above is about the whole of it.
            comment = self.header.beside if each.coord.line == node.coord.line else self.header.doc
            members.append(self.constant(each.name, each.value, comment(each.coord.line)))
        prefix = shared_prefix([member.name for member in members])
        name = prefix.removeprefix("CROWD_").strip("_").lower()
        doc = self.header.above(node.coord.line)
        return Enum(ENUM_NAMES.get(name, name), tuple(members), prefix, doc)

    def constant(self, name: str, expression: Node, doc: str) -> Constant:
        self.values[name] = self.value(expression)
        return Constant(name, self.values[name], doc)

    def value(self, node: Node) -> int | float:
        if isinstance(node, c_ast.Constant) and node.type == "float":
            return float(node.value.rstrip("fF"))
        if isinstance(node, c_ast.Constant) and node.type.endswith("int"):
            return int(node.value.rstrip("uUlL"), 0)
        if isinstance(node, c_ast.ID) and node.name in self.values:
            return self.values[node.name]
        if isinstance(node, c_ast.UnaryOp) and node.op == "-":
            return -self.value(node.expr)
        if isinstance(node, c_ast.BinaryOp) and node.op in OPERATORS:
            result: int | float = OPERATORS[node.op](self.value(node.left), self.value(node.right))
            return result
        raise self.refusal(node, "this expression")

    def type(self, node: Node) -> Type:
        if isinstance(node, c_ast.ArrayDecl):
            return Array(self.type(node.type), int(self.value(node.dim)))
        if isinstance(node, c_ast.PtrDecl):
            opaque = self.by_pointer.get(spelling(node.type))
            return opaque or Pointer(self.type(node.type), "const" in node.type.quals)
        if spelling(node) not in self.by_value:
            raise self.refusal(node, f"the type {spelling(node) or 'here'}")
        return self.by_value[spelling(node)]


def spelling(node: Node) -> str:
    is_plain = isinstance(node, c_ast.TypeDecl) and isinstance(node.type, c_ast.IdentifierType)
    return " ".join(node.type.names) if is_plain else ""


def shared_prefix(names: list[str]) -> str:
    """In whole words, and never the whole of a name."""
    words = names[0].split("_")[:-1]
    while not all(name.startswith("_".join([*words, ""])) for name in names):
        words.pop()
    return "_".join([*words, ""])
