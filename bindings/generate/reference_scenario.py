"""The reference of scenario keys, from the schema."""

import json
from collections.abc import Iterator
from typing import Any

from .markdown import code, page, prose, table

Schema = dict[str, Any]

MOST_WORDS = 16  # that are spelt out for one key


def forms(schema: Schema) -> Iterator[Schema]:
    """Itself, and each alternative that it allows."""
    yield schema
    for each in [*schema.get("anyOf", []), *schema.get("allOf", [])]:
        yield from forms(each)


def keys_within(schema: Schema) -> Schema:
    """Of the object that it is, or of those that it lists."""
    keys: Schema = {}
    for form in forms(schema):
        if form.get("type") == "object":
            needed = form.get("required", [])
            keys |= {
                key: each and each | {"is_needed": key in needed}
                for key, each in form.get("properties", {}).items()
            }
        elif form.get("type") == "array" and isinstance(form.get("items"), dict):
            keys |= keys_within(form["items"])
    return keys


def spelt(form: Schema) -> str:
    kinds = form.get("type", [])
    kinds = [kinds] if isinstance(kinds, str) else kinds
    words = form.get("enum") or form.get("examples", [])
    if "$ref" in form:
        return str(form["$ref"].rpartition("/")[2])
    if "const" in form:
        return code(json.dumps(form["const"]))
    if 0 < len(words) <= MOST_WORDS:
        return ", ".join(map(code, words)) + ", …" * ("examples" in form)
    if kinds == ["string", "number"]:
        return "name or number"
    if "number" in kinds or "integer" in kinds:
        has_range = "minimum" in form and "maximum" in form
        bounds = f"{form['minimum']:,.15g} to {form['maximum']:,.15g}" if has_range else "number"
        return bounds + ", or a spread" * ("array" in kinds)
    plain = {"array": "list", "string": "name", "boolean": "true or false"}
    return " or ".join(plain.get(kind, str(kind)) for kind in kinds) or "name" * bool(words)


def rows(keys: Schema, prefix: str = "") -> Iterator[tuple[str, str, str]]:
    for key, schema in keys.items():
        if not schema:
            continue  # described one level up
        takes = dict.fromkeys(filter(None, map(spelt, forms(schema))))
        name = f"**{code(prefix + key)}**" if schema.get("is_needed") else code(prefix + key)
        yield name, "; ".join(takes), prose(schema.get("description", ""))
        if "maxProperties" not in schema:  # a spread, or targets to shun
            yield from rows(keys_within(schema), f"{prefix}{key}.")


def keys_table(keys: Schema) -> str:
    return table(("key", "takes", ""), rows(keys))


def command_blocks(name: str, command: Schema) -> Iterator[str]:
    keys = keys_within(command)
    if name == "set":
        keys = {key: keys[key] for key in ("crowd", "agents")}
    yield from (f"### {name}", prose(command["description"]) + ".", keys_table(keys))


def scenario_page(schema: Schema) -> str:
    top, shared = keys_within(schema), schema["definitions"]
    nested = {key: within for key, value in top.items() if (within := keys_within(value))}
    area = keys_within(shared["area"])
    outer = (row for row in rows(top) if "." not in row[0])
    commands = {
        each["if"]["properties"]["do"]["const"]: each["then"]
        for each in shared["timeline"]["items"]["allOf"]
    }
    return page(
        "Scenario keys",
        "[Scenarios](../scenarios.md) explains the format, with its points and spreads. Keys in"
        " bold are required. One that is left out takes\nthe default of [its def](c.md), or of"
        " [the model](model.md). An editor can check a file against"
        " [the schema](../../bindings/schema/scenario.schema.json).",
        table(("key", "takes", ""), outer),
        "## An area",
        "WKT, GeoJSON, or an object with these keys.",
        keys_table({key: each for key, each in area.items() if key != "type"}),
        *(block for key, keys in nested.items() for block in (f"## {key}", keys_table(keys))),
        "## timeline",
        "Each command has `at`, its time in seconds, and `do`, one of these. The list of"
        " [fields](fields.md) marks those of a `set`.",
        *(block for each in commands.items() for block in command_blocks(*each)),
    )
