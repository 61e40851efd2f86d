"""What a scenario takes as given, in words."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .._files import MOST_TEXT_BYTES, read_bytes
from .._world import World

LONGEST = 200  # characters of a value
MOST_LISTED = 40
GROUND = ["walkable", "obstacles", "floors", "stairs", "links", "navmesh", "roads"]
TOLD_ELSEWHERE = ["crowdsim", "$schema", "name", "seed", "crowds", "timeline", "tactics", *GROUND]


@dataclass(frozen=True)
class Assumed:
    crowds: list[list[str]]
    timeline: list[list[str]]
    others: list[list[str]]


def lower_keys(value: Any) -> dict[str, Any]:
    items = value.items() if isinstance(value, Mapping) else ()
    return {key.lower(): item for key, item in items if item is not None}


def _brief(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"


def _rest(entry: dict[str, Any], *told: str) -> str:
    return "; ".join(f"{key}: {_brief(value)}" for key, value in entry.items() if key not in told)


def _first_of(rows: list[list[str]]) -> list[list[str]]:
    more = [[f"and {len(rows) - MOST_LISTED} more"]] if len(rows) > MOST_LISTED else []
    return rows[:MOST_LISTED] + more


def _crowd(world: World, crowd: dict[str, Any]) -> list[str]:
    """Speeds and delays are as they were drawn, so that what is left to the model shows too."""
    drawn = world.query("speed", "delay", crowd=crowd["name"]).values()
    spreads = [f"{each.mean():.3g} ± {each.std():.2g}" if len(each) else "" for each in drawn]
    count = crowd.get("count", len(crowd.get("positions", [])))
    rest = _rest(crowd, "name", "role", "count", "positions")
    return [crowd["name"], crowd["role"], f"{count:,.0f}", *spreads, rest]


def _others(world: World, document: dict[str, Any], overrides: Mapping[str, Any]) -> Iterator[Any]:
    yield "model", _brief(document.get("model", "default"))
    for key, value in document.items():
        if key not in [*TOLD_ELSEWHERE, "model"]:
            is_list = isinstance(value, list) and all(isinstance(item, dict) for item in value)
            yield from ((key, _brief(item)) for item in (value if is_list else [value]))
    for key, value in overrides.items():
        yield "changed for this report", f"{key} = {_brief(value)}"
    for file in world.files:
        digest = hashlib.sha256(read_bytes(file, MOST_TEXT_BYTES)).hexdigest()
        yield "file", f"{file.name}, SHA-256 {digest[:16]}…"


def assumptions_of(world: World, document: dict[str, Any], overrides: Mapping[str, Any]) -> Assumed:
    crowds = [_crowd(world, lower_keys(crowd)) for crowd in document.get("crowds", [])]
    tactic = lower_keys(document.get("tactics")).get(document.get("tactic", "none").lower(), [])
    entries = sorted(
        map(lower_keys, [*document.get("timeline", []), *tactic]), key=lambda e: e["at"]
    )
    timeline = [[f"{each['at']:g}", each["do"], _rest(each, "at", "do")] for each in entries]
    others = list(map(list, _others(world, document, overrides)))
    return Assumed(*map(_first_of, (crowds, timeline, others)))
