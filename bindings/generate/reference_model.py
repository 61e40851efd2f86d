"""The references of the model and of trees: from the model's files, the schema and the nodes."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .descriptors import Library
from .markdown import code, page, prose, table
from .model_files import LIB, Entry, model_files, read_model, runs
from .reference_scenario import Schema, keys_table, keys_within, rows

# The tables to which users may add entries, and what is said of each.
OPEN_TABLES = {
    "roles": "One for each role",
    "rules": "At most 224",
    "transitions": "At most 64; new ones are tried last",
    "nlws": "At most 1,000. A timeline's `deploy` takes the same keys",
    "urgencies": "A reflex also has a `pace` away from its cause, and `seconds`",
    "stimuli": "At most 15",
    "ground": "At most 32",
    "clips": "Gestures",
    "places": "Kinds of place",
    "forces.ladders": "Each is a list of rungs with these keys",
    "forces.personas": "Kinds of protester",
}


def spelt(entry: Entry) -> str:
    if entry.text == "{":
        return ", ".join(
            f"{each.key} ({spelt(each)})" if each.text == "{" else f"{each.key} {spelt(each)}"
            for each in entry.items
        )
    if entry.text == "[":
        between = "; " if entry.is_group else ", "
        return f"[{between.join(map(spelt, entry.items))}]"
    return entry.text.strip('"')


def is_told_within(entry: Entry) -> bool:
    is_table = entry.text == "{" and bool(entry.items) and all(i.is_group for i in entry.items)
    return is_table or any(each.comment for each in entry.items)


def setting_rows(section: Entry, prefix: str = "") -> Iterator[tuple[str, str, str]]:
    for run in runs(section.items):
        first = run[0]
        if not is_told_within(first):
            keys = ", ".join(code(prefix + each.key) for each in run)
            yield keys, "; ".join(map(spelt, run)), prose(first.comment)
            continue
        if first.comment:
            yield code(prefix + first.key), "", prose(first.comment)
        yield from setting_rows(first, f"{prefix}{first.key}.")


def entry_keys(schema: Schema, path: str) -> Schema:
    shared = schema["definitions"]
    if path == "roles":
        return keys_within(shared["role"])
    section, _, key = path.rpartition(".")
    within = keys_within(shared[section or "model"])[key]
    return keys_within(within["patternProperties"][""])


def entry_table(schema: Schema, path: str) -> str:
    outer = (row for row in rows(entry_keys(schema, path)) if "." not in row[0])
    return table(("key", "takes", ""), outer)


def section_blocks(name: str, parts: list[Entry]) -> Iterator[str]:
    yield from (f"## {name}", *(prose(each.comment) for each in parts))
    yield table(("key", "default", ""), (row for each in parts for row in setting_rows(each)))


def model_page(schema: Schema) -> str:
    files = model_files()
    sections: dict[str, list[Entry]] = {}
    for section in (each for file in files.values() for each in file.items):
        if section.items and section.key != "trees":
            sections.setdefault(section.key, []).append(section)
    sets = [read_model(path) for path in sorted(LIB.glob("packs/*/*boon2012.json"))]
    for each in sets:
        each.items = [section for section in each.items if section.key != "trees"]
    return page(
        "The model",
        "Every setting, and its default. [The mind](../mind.md#changing-the-model) says how to"
        " change"
        " one, and `crowdsim model` prints them as JSON.",
        table(("pack", ""), ((code(name), prose(each.comment)) for name, each in files.items())),
        *(block for each in sections.items() for block in section_blocks(*each)),
        "## Keys of your own entries",
        *(
            block
            for path, text in OPEN_TABLES.items()
            for block in (f"### In {path}", f"{text}.", entry_table(schema, path))
        ),
        "## boon2012",
        "What that parameter set changes, besides having the angry throw steadily.",
        table(("key", "value", ""), (row for each in sets for row in setting_rows(each))),
    )


def node_row(node: dict[str, Any]) -> tuple[str, str, str]:
    keys = []
    for key in node["keys"].split():
        name = key.rstrip("!")
        choices = ", ".join(map(code, node["choices"])) * (name == node["choice_key"])
        shown = f"**{code(name)}**" if key.endswith("!") else code(name)
        keys.append(f"{shown} ({choices})" if choices else shown)
    return code(node["name"]), ", ".join(keys), node["doc"] + ". Instant" * node["is_instant"]


def trees_page(schema: Schema, library: Library) -> str:
    told = {
        k: v for k, v in keys_within(schema["definitions"]["node"]).items() if "description" in v
    }
    text = json.dumps(library.model)
    parts, of_roles = (re.findall(rf'"{key}": "(\w+)"', text) for key in ("subtree", "tree"))
    trees = (
        (code(tree.key), prose(tree.comment))
        for file in model_files().values()
        for section in file.items
        for tree in section.items * (section.key == "trees")
        if tree.key in of_roles or tree.key not in parts
    )
    return page(
        "Tree nodes",
        "[Behaviour trees](../trees.md) says how they run. Keys in bold are required.",
        "## Structure, and keys",
        keys_table(told),
        "## Conditions",
        table(("`if`", "keys", "holds when"), map(node_row, library.every("conditions"))),
        "## Actions",
        "One that is instant succeeds or fails at once. The rest go on until they fail,"
        " unless their entry says when they succeed.",
        table(("`do`", "keys", ""), map(node_row, library.every("actions"))),
        "## Targets",
        "A `target` may also be a point of the map. The distance to a weapon or a danger is to its"
        " edge, and negative inside.",
        table(("target", ""), ((code(t["name"]), t["doc"]) for t in library.every("targets"))),
        "## Built-in trees",
        "Each does the first that applies. `crowdsim model` prints them,"
        " and the subtrees that they share.",
        table(("tree", ""), trees),
    )
