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
from ._standard_nodes import (
    FOREVER,
    STANDARD,
    Node,
    check_skipping,
    flag,
    standard_node,
    why_impossible,
)
from ._values import unknown
from ._xml import Element, parse

__all__ = ["from_xml", "palette", "read_xml", "to_xml", "write_xml"]

MOST_BYTES = 16 << 20
# The tag of each when it is reactive, and when it is not.
LISTS = {
    "sequence": ("ReactiveSequence", "Sequence"),
    "fallback": ("ReactiveFallback", "Fallback"),
    "branch": ("WhileDoElse", "IfThenElse"),
}
WRAPPERS = {"not": "Inverter", "optional": "ForceSuccess", "once": "RunOnce"}
# The tag of each, and the port that takes its own value.
DECORATORS = {
    "chance": ("Chance", "probability"),
    "cooldown": ("Cooldown", "seconds"),
    "repeat": ("Repeat", "num_cycles"),
    "retry": ("RetryUntilSuccessful", "num_attempts"),
    "timeout": ("Timeout", "msec"),
}
HEADS = {"Condition": "if", "Action": "do"}
# BehaviorTree.CPP's own nodes take no other ports, so these go on a Label round the node.
LABELS = ("activity", "rank")
WORD_PORTS = {"face", "is", "of", "to", "for", "object", "action", "timer", "activity", "stimulus"}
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


def _ports(tag: str) -> list[str]:
    return list(STANDARD[tag].ports) if tag in STANDARD else _models().get(tag, ("", []))[1]


def _element(node: Any, place: str, *, is_skippable: bool = False) -> ElementTree.Element:
    kinds = [*LISTS, "checklist", *WRAPPERS, *DECORATORS, "subtree", *HEADS.values()]
    heads = [key for key in kinds if key in node] if isinstance(node, dict) else []
    if len(heads) != 1:
        raise FormatError(f"{place}: a node needs just one of {', '.join(kinds)}: {node!r:.80}")
    head, rest = heads[0], dict(node)
    value = rest.pop(head)
    labels = {key: _spelt(rest.pop(key)) for key in LABELS if key in rest}
    attributes = {"name": str(rest.pop("name"))} if "name" in rest else {}
    children = []
    if head in LISTS:
        tag, children = LISTS[head][not rest.pop("reactive", True)], value
    elif head == "checklist":
        tag, children = "SequenceWithMemory", value
    elif head in WRAPPERS:
        tag, children = WRAPPERS[head], [value]
        if head == "once":
            rest["then_skip"] = rest.pop("skip", True) and is_skippable
    elif head in DECORATORS:
        tag, port = DECORATORS[head]
        if head == "timeout" and isinstance(value, int | float):
            value = round(value * 1000)
        children, rest[port] = [rest.pop("then", None)], FOREVER if value == "forever" else value
    elif head == "subtree":
        tag, attributes["ID"] = "SubTree", value
    else:
        leaves = {_key(t): t for t, (kind, _) in _models().items() if HEADS.get(kind) == head}
        leaves |= {"always": "AlwaysSuccess"} if head == "if" else {}
        if value not in leaves:
            raise FormatError(f"{place}: {unknown('node', value, leaves)}")
        tag = leaves[value]
    ports = _ports(tag)
    for key in rest.keys() - ports:
        raise FormatError(f"{place}: {unknown(f'key of {tag}', key, ports)}")
    element = ElementTree.Element(tag, attributes | {k: _spelt(v) for k, v in rest.items()})
    skips = head in {"sequence", "fallback", "checklist"}
    element.extend([_element(child, place, is_skippable=skips) for child in children])
    if skips and all(isinstance(c, dict) and "once" in c and c.get("skip", True) for c in children):
        # Or BehaviorTree.CPP would skip the whole list, where we give it a result.
        ElementTree.SubElement(element, "AlwaysFailure" if head == "fallback" else "AlwaysSuccess")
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
    """As from_xml, and with the trees of the files that it includes."""
    return _trees(parse(read_bytes(path, MOST_BYTES), str(path)), Path(path))


def from_xml(content: str | bytes, *, source: str = "XML") -> dict[str, Node]:
    """Trees by name, to give as model={"trees": ...}; the library then checks their values."""
    return _trees(parse(content, source), None)


def _trees(top: Element, top_path: Path | None) -> dict[str, Node]:
    trees = {}
    documents = [(top, top_path)]
    seen = {top_path.resolve()} if top_path else set()
    for root, path in documents:  # which grows
        if root.tag != "root" or root.attributes.get("BTCPP_format") != "4":
            raise root.fault('the outermost element must be <root BTCPP_format="4">')
        for element in root.children:
            name = element.attributes.get("ID")
            if element.tag == "include":
                if (included := _included(element, path)).resolve() not in seen:
                    seen.add(included.resolve())
                    content = read_bytes(included, MOST_BYTES)
                    documents.append((parse(content, str(included)), included))
            elif element.tag == "BehaviorTree" and name:
                if name in trees:
                    raise element.fault(f"there are two trees named {name!r}")
                trees[name] = _only_child(element)
            elif element.tag != "TreeNodesModel":
                raise element.fault('expected <BehaviorTree ID="...">')
    if not trees:
        raise top.fault("there is no <BehaviorTree>")
    return trees


def _included(element: Element, beside: Path | None) -> Path:
    if beside is None:
        raise element.fault("<include> is followed only from a file; use read_xml")
    if element.attributes.keys() != {"path"}:
        raise element.fault("<include> takes a path, and nothing else")
    if not (path := beside.parent / element.attributes["path"]).is_file():
        raise element.fault(f"there is no file {path} to include")
    return path


def _only_child(element: Element, *, is_label: bool = False) -> Node:
    if len(element.children) != 1:
        raise element.fault(f"<{element.tag}> needs one child, not {len(element.children)}")
    child = _node(element.children[0])
    if not is_label:  # which becomes one node with its child
        check_skipping(element, element.tag, [child])
    return child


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
    elif tag not in STANDARD and tag not in _models():
        if why := why_impossible(tag):
            raise element.fault(f"<{tag}> {why}")
        raise element.fault(unknown("node", tag, [*STANDARD, "SubTree", *_models()]))
    texts = {key: _text(element, key, text, _ports(tag)) for key, text in attributes.items()}
    if tag in STANDARD:
        children = [_node(child) for child in element.children]
        check_skipping(element, tag, children)
        return node | standard_node(element, tag, texts, children)

    kind = _models().get(tag, ("", []))[0]
    values = {key: _port(element, key, text) for key, text in texts.items()}
    if tag == "Label":
        return node | values | _only_child(element, is_label=True)
    if kind == "Decorator":
        port = DECORATORS[_key(tag)][1]
        if port not in values:
            raise element.fault(f"<{tag}> needs {port}")
        return node | {_key(tag): values.pop(port)} | values | {"then": _only_child(element)}
    if element.children:
        raise element.fault(f"<{tag}> takes no children")
    return node if tag == "SubTree" else node | {HEADS[kind]: _key(tag)} | values


def _text(element: Element, key: str, text: str, ports: list[str]) -> str:
    if key.startswith("_"):
        raise element.fault(f"{key} is a script, and our trees run none; use a condition")
    if key not in ports:
        raise element.fault(unknown("port", key, ports))
    text = text.strip()
    if text.startswith("{"):
        raise element.fault(f"{key} refers to a blackboard, and our trees have none")
    return text


def _port(element: Element, key: str, text: str) -> Any:
    if key in WORD_PORTS or (key == "target" and ";" not in text):
        return text
    if key == "rank" and text[:1].isalpha():
        return text
    if key == "together":
        return flag(element, key, text)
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
