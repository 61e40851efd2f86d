"""The pieces that the JSON Schema of scenarios is made of."""

from collections.abc import Iterable
from typing import Any

from .description import Api

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
FLAG: Schema = {"type": "boolean"}
ANY_NUMBER: Schema = {"type": "number"}
SHARE: Schema = {"type": "number", "minimum": 0, "maximum": 1}
LABEL: Schema = {"type": ["string", "number"]}


def told(description: str, schema: Schema) -> Schema:
    # Draft 7 ignores whatever stands beside a reference.
    return {"description": description} | ({"allOf": [schema]} if "$ref" in schema else schema)


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


AREA, POINT = ref("area"), ref("point")


def number(low: float, high: float) -> Schema:
    return {"type": "number", "minimum": low, "maximum": high}


def whole(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def list_of(item: Schema, least: int = 0, most: int | None = None) -> Schema:
    bounds = {"minItems": least or None, "maxItems": most}
    return {"type": "array", "items": item} | {key: n for key, n in bounds.items() if n}


def ranged(one: Schema) -> Schema:
    """A number, or [low, high]."""
    return one | list_of(one, 2, 2) | {"type": [one["type"], "array"]}


def drawn(one: Schema) -> Schema:
    """The same, or a distribution."""
    moments = told("[mean, sd] of the value itself", list_of(ANY_NUMBER, 2, 2))
    bells = record({"normal": moments, "lognormal": moments})
    only_one = {"minProperties": 1, "maxProperties": 1}
    return ranged(one) | bells | only_one | {"type": [one["type"], "array", "object"]}


def either(*forms: Schema) -> Schema:
    return {"anyOf": list(forms)}


def or_null(schema: Schema) -> Schema:
    return either({"type": "null"}, schema)


def words(*choices: str) -> Schema:
    return {"enum": list(choices)}


def words_of(api: Api, enum_name: str, *left_out: str) -> Schema:
    (enum,) = (each for each in api.enums if each.name == enum_name)
    names = (enum.short_name(member).lower() for member in enum.members)
    return words(*(name for name in names if name not in left_out))


def name_like(built_in: Iterable[str]) -> Schema:
    """Any name will do, as a model may add to these."""
    return TEXT | {"examples": list(built_in)}


def record(properties: dict[str, Schema], *required: str) -> Schema:
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return schema | ({"required": list(required)} if required else {})


def typed(keys: Iterable[str], forms: dict[str, Schema]) -> dict[str, Schema]:
    """The library says which keys there are. One with no form here is left to it to check."""
    return {key: forms.get(key, {}) for key in keys}


def table(entry: Schema, built_in: Iterable[str]) -> Schema:
    """Entries by name, of which null removes one."""
    return {
        "type": "object",
        "properties": {name: {} for name in built_in},
        "patternProperties": {"": or_null(entry)},
    }
