"""Fields as a crowd and a "set" spell them. lib/io/scenario_fields.c reads the same forms."""

import re

from .description import Api
from .descriptors import Field, Library
from .schema_parts import (
    ANY_NUMBER,
    AREA,
    FLAG,
    LABEL,
    POINT,
    TEXT,
    Schema,
    drawn,
    either,
    list_of,
    name_like,
    number,
    or_null,
    ranged,
    told,
    whole,
    words,
)

LARGEST = {"U8": 2**8 - 1, "U32": 2**32 - 1}
# What only a scenario needs to be told.
NOTES = {
    "haste": "Default 0.5",
    "speed": "0 pins the agent",
    "heading": "By default towards the goal",
    "hostility": "Giving it makes protester the default tree",
    "effectiveness": "An officer's; default 1",
    "leadership": "Leaders only",
    "stance": "Officers only",
    "squad": "Officers only",
    "force": "The name of the one that answers for them; by default their squad's",
    "run_speed": "Of a civilian, animal, demonstrator or leader; by default by age and sex",
    "stay": "Civilians, animals and cars only",
    "pause": "Civilians, animals and cars only",
    "armed": "In a crowd, may be the share who are",
    "stranger": "In a crowd, may be the share who are",
    "sight_signal": "Default 1",
    "sound_signal": "Default 1",
    "scent_signal": "Default 1",
    "player": "People also reply to it",
    "age": "Civilians are affected, and children count apart in outcomes",
}


def meaning(field: Field, comment: str) -> str:
    """The header's comment, without its type and what only a caller of the API needs."""
    clauses = re.split(r"[;.] ", re.sub(r"^\w+( rw)?[,;]? ?", "", comment))
    kept = (
        each
        for each in clauses
        if each
        and not re.search(r"CROWD_|NOWHERE|\bor 0\b|\b0 is none\b|before 0\b|\b0 or 1\b", each)
    )
    text = re.sub(r"^(0 to [\d.]+|-\d to \+\d)(; |$)", "", "; ".join(kept) or field.unit)
    return ". ".join(filter(None, [text, NOTES.get(field.name)]))


def form(field: Field, type_name: str, is_drawn: bool) -> Schema:
    """Each of a crowd draws a value of their own, where "set" gives all the same."""
    one = number(field.low, field.high) if field.low or field.high else ANY_NUMBER
    if type_name == "VEC3":
        return POINT
    if field.is_vector:
        return list_of(one, 2, 2)
    if type_name in ("F32", "VEC2"):
        return ranged(one) if type_name == "VEC2" else drawn(one) if is_drawn else one
    if field.name == "cannot_use":
        return told("Kinds of ground, such as stair", list_of(TEXT))
    if field.is_label:
        return LABEL
    if field.words or field.takes_more_words:
        word = name_like(field.words) if field.takes_more_words else words(*field.words)
        mix = {"type": "object", "propertyNames": word, "additionalProperties": number(0, 1e9)}
        return either(word, told("A mix, by weight", mix)) if is_drawn and field.by_mix else word
    if field.name in ("exit", "roam"):
        return AREA
    if field.high == 1:
        return either(FLAG, one) if is_drawn and field.by_share else FLAG
    return whole(int(field.low), int(field.high) or LARGEST.get(type_name, LARGEST["U32"]))


def field_keys(api: Api, library: Library, *, in_crowd: bool) -> dict[str, Schema]:
    enums = {enum.prefix: enum for enum in api.enums}
    comments = {member.value: member.doc for member in enums["CROWD_FIELD_"].members}
    types = {each.value: each.name.split("_")[-1] for each in enums["CROWD_TYPE_"].members}
    keys = {}
    for field in library.fields:
        if field.in_crowd if in_crowd else field.in_set:
            schema = form(field, types[field.type], in_crowd)
            if field.may_be_cleared and not in_crowd:
                schema = or_null(schema)
            description = meaning(field, comments.get(field.number, ""))
            keys[field.name] = told(description, schema) if description else schema
    return keys
