"""Behaviour trees to and from the XML of BehaviorTree.CPP 4, which the Groot2 editor opens."""

import math
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ._errors import FormatError
from ._files import PathLike, read_bytes, replacing
from ._library import bundled
from ._scenarios import plain
from ._values import unknown
from ._xml import Element, parse

__all__ = ["from_xml", "palette", "read_xml", "to_xml", "write_xml"]

Node = dict[str, Any]

MOST_BYTES = 16 << 20
LISTS = {"sequence": "ReactiveSequence", "fallback": "ReactiveFallback"}
WRAPPERS = {"not": "Inverter", "optional": "ForceSuccess"}
# The tag of each, and the port that takes its own value.
DECORATORS = {"chance": ("Chance", "probability"), "cooldown": ("Cooldown", "seconds")}
HEADS = {"Condition": "if", "Action": "do"}
KEY_OF_TAG = {tag: key for key, tag in (LISTS | WRAPPERS).items()}
# BehaviorTree.CPP's own nodes take no other ports, so these go on a Label round the node.
LABELS = ("activity", "rank")
WORD_PORTS = {"face", "is", "of", "to", "object", "action", "timer", "activity"}
EDITOR_NOTES = {"_description", "_autoremap", "_uid", "_fullpath", "__shared_blackboard"}


def palette() -> str:
    """The XML that describes our nodes, for Groot2 to import."""
    return Path(bundled("palette.xml")).read_text("utf-8")


@cache
def _models() -> dict[str, tuple[str, list[str]]]:
    """The kind and the ports of each node of the palette, by its tag."""
    return {
        model.attributes["ID"]: (model.tag, [port.attributes["name"] for port in model.children])
        for model in parse(palette(), "palette.xml").children[0].children
    }


def to_xml(trees: Mapping[str, Node]) -> str:
    """From trees by name, such as world.model["trees"]. The palette is included."""
    root = ElementTree.Element("root", BTCPP_format="4")
    for name, tree in plain(trees).items():
        ElementTree.SubElement(root, "BehaviorTree", ID=name).append(_element(tree, f"tree {name}"))
    root.extend(ElementTree.fromstring(palette()))
    ElementTree.indent(root)
    written = ElementTree.tostring(root, encoding="unicode")
    if found := re.search(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", written):
        raise FormatError(f"a name holds {found[0]!r}, which XML cannot")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{written}\n'


def write_xml(trees: Mapping[str, Node], path: PathLike) -> None:
    content = to_xml(trees).encode()
    with replacing(path) as file:
        file.write(content)


def _element(node: Any, place: str) -> ElementTree.Element:
    kinds = [*LISTS, *WRAPPERS, *DECORATORS, "subtree", *HEADS.values()]
    heads = [key for key in kinds if key in node] if isinstance(node, dict) else []
    if len(heads) != 1:
        raise FormatError(f"{place}: a node needs just one of {', '.join(kinds)}: {node!r:.80}")
    head, rest = heads[0], dict(node)
    value = rest.pop(head)
    labels = {key: _spelt(rest.pop(key)) for key in LABELS if key in rest}
    attributes = {"name": str(rest.pop("name"))} if "name" in rest else {}
    children = []
    if head in LISTS:
        tag, children = LISTS[head], value
    elif head in WRAPPERS:
        tag, children = WRAPPERS[head], [value]
    elif head in DECORATORS:
        tag, port = DECORATORS[head]
        children, rest[port] = [rest.pop("then", None)], value
    elif head == "subtree":
        tag, attributes["ID"] = "SubTree", value
    else:
        leaves = {_key(t): t for t, (kind, _) in _models().items() if HEADS.get(kind) == head}
        if value not in leaves:
            raise FormatError(f"{place}: {unknown('node', value, leaves)}")
        tag = leaves[value]
    ports = _models().get(tag, ("", []))[1]
    for key in rest.keys() - ports:
        raise FormatError(f"{place}: {unknown(f'key of {tag}', key, ports)}")
    element = ElementTree.Element(tag, attributes | {k: _spelt(v) for k, v in rest.items()})
    element.extend([_element(child, place) for child in children])
    if not labels:
        return element
    label = ElementTree.Element("Label", labels)
    label.append(element)
    return label


def _key(tag: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", tag).lower()


def _spelt(value: Any) -> str:
    if isinstance(value, dict):
        return ";".join(f"{name}:{weight}" for name, weight in value.items())
    if isinstance(value, list):
        return ";".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_xml(path: PathLike) -> dict[str, Node]:
    return from_xml(read_bytes(path, MOST_BYTES), source=str(path))


def from_xml(content: str | bytes, *, source: str = "XML") -> dict[str, Node]:
    """Trees by name, to give as model={"trees": ...}; the library then checks their values."""
    root = parse(content, source)
    if root.tag != "root" or root.attributes.get("BTCPP_format") != "4":
        raise root.fault('the outermost element must be <root BTCPP_format="4">')
    trees = {}
    for element in root.children:
        if element.tag == "TreeNodesModel":
            continue
        if element.tag == "include":
            raise element.fault("<include> is not followed; read that file itself")
        name = element.attributes.get("ID")
        if element.tag != "BehaviorTree" or not name:
            raise element.fault('expected <BehaviorTree ID="...">')
        if name in trees:
            raise element.fault(f"there are two trees named {name!r}")
        trees[name] = _only_child(element)
    if not trees:
        raise root.fault("there is no <BehaviorTree>")
    return trees


def _only_child(element: Element) -> Node:
    if len(element.children) != 1:
        raise element.fault(f"<{element.tag}> needs one child, not {len(element.children)}")
    return _node(element.children[0])


def _node(element: Element) -> Node:
    # Groot2 writes every port, and leaves those that are not set empty.
    attributes = {k: v for k, v in element.attributes.items() if v and k not in EDITOR_NOTES}
    tag = element.tag
    if tag in {"Action", "Condition", "Decorator", "Control"}:
        tag = attributes.pop("ID", tag)
    node: Node = {"name": attributes.pop("name")} if "name" in attributes else {}
    if tag == "SubTree":
        if "ID" not in attributes:
            raise element.fault("<SubTree> needs an ID")
        node["subtree"] = attributes.pop("ID")
    elif f"Reactive{tag}" in KEY_OF_TAG:
        raise element.fault(f"use Reactive{tag}, since conditions are checked at every thought")
    elif tag not in KEY_OF_TAG and tag not in _models():
        raise element.fault(unknown("node", tag, [*KEY_OF_TAG, "SubTree", *_models()]))
    kind, ports = _models().get(tag, ("", []))
    values = {key: _port(element, key, text, ports) for key, text in attributes.items()}

    if KEY_OF_TAG.get(tag) in LISTS:
        if not element.children:
            raise element.fault(f"<{tag}> needs at least one child")
        return node | {KEY_OF_TAG[tag]: [_node(child) for child in element.children]}
    if tag in KEY_OF_TAG:
        return node | {KEY_OF_TAG[tag]: _only_child(element)}
    if tag == "Label":
        return node | values | _only_child(element)
    if kind == "Decorator":
        port = DECORATORS[_key(tag)][1]
        if port not in values:
            raise element.fault(f"<{tag}> needs {port}")
        return node | {_key(tag): values.pop(port)} | values | {"then": _only_child(element)}
    if element.children:
        raise element.fault(f"<{tag}> takes no children")
    return node if tag == "SubTree" else node | {HEADS[kind]: _key(tag)} | values


def _port(element: Element, key: str, text: str, ports: list[str]) -> Any:
    if key.startswith("_"):
        raise element.fault(f"{key} is a script, and our trees run none; use a condition")
    if key not in ports:
        raise element.fault(unknown("port", key, ports))
    text = text.strip()
    if text.startswith("{"):
        raise element.fault(f"{key} refers to a blackboard, and our trees have none")
    if key in WORD_PORTS or (key == "target" and ";" not in text):
        return text
    if key == "together":
        if text.lower() not in {"true", "false", "1", "0"}:
            raise element.fault(f"together must be true or false, not {text!r}")
        return text.lower() in {"true", "1"}
    try:
        if key == "shun":
            pairs = (part.split(":") for part in text.split(";"))
            return {name.strip(): _number(weight) for name, weight in pairs}
        values = [_number(part) for part in text.split(";")]
    except ValueError:
        example = "officer:4;stranger:0.1" if key == "shun" else "1.5 or 1.5;3"
        raise element.fault(f"{key} is {text!r}, but must be written like {example}") from None
    return values if len(values) > 1 else values[0]


def _number(text: str) -> float:
    if "_" in text or not math.isfinite(value := float(text)):
        raise ValueError(text)
    return int(value) if value.is_integer() else value
