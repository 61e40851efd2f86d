"""The schema of a timeline, whose commands share keys with crowds and squads."""

from typing import Any

from . import schema_model
from .description import Api
from .descriptors import Library
from .schema_fields import field_keys
from .schema_parts import (
    ANY_NUMBER,
    AREA,
    FLAG,
    POINT,
    SHARE,
    TEXT,
    Schema,
    list_of,
    name_like,
    number,
    ranged,
    record,
    ref,
    told,
    typed,
    whole,
    words,
    words_of,
)

PAUSE = told("s between strolls", ranged(number(0, 1e5)))
WIND = told(
    "[x, y] in m/s, the same everywhere, which clouds drift with", list_of(number(-50, 50), 2, 2)
)
WAY = {
    "waypoints": told(
        "Points to pass in order, before the goal or exit. An external with a speed "
        "is carried straight along them, over any ground that it starts on, and "
        "leaves if they lead into its exit",
        list_of(POINT),
    ),
    "loop": told("Go round the waypoints again", FLAG),
    "reach": told("m from a waypoint that count as passing it; default 1", number(0, 1000)),
}
FORCE = told('That answers for it; any name, and "default" if absent', TEXT)
IN_ANY_COMMAND = {
    **dict.fromkeys(["name", "crowd", "squad", "door"], TEXT),
    **dict.fromkeys(["position", "target"], POINT),
    "area": AREA,
    **WAY,
}
# What each command does, and the keys that it needs.
COMMANDS = {
    "set": (
        'Writes any field that a "set" takes, or a variable by its name. null clears '
        "a goal, exit or roam",
        "crowd",
    ),
    "stance": ("Changes the officers' stance", "crowd stance"),
    "deploy": (
        'Deploys a preset, or "custom", with any weapon key changed. All but a disc '
        'need a "target". The defaults below are those of "custom"',
        "nlw position",
    ),
    "aim": ("Moves or re-aims a weapon that was given this name", "name"),
    "stop": ("Ends it", "name"),
    "add_obstacle": ("Anyone that it lands on is moved out", "area"),
    "open": ("Opens a door", "door"),
    "close": ("Shuts a door", "door"),
    "incident": ("Reports gunfire, an impact, an explosion or a launch", "kind position"),
    "order": (
        "Orders civilians, animals or cars to an area, along waypoints, or to follow",
        "crowd order",
    ),
    "atmosphere": ("Sets everyone's wariness", "atmosphere"),
    "wind": ("Changes the wind", "wind"),
    "stimulus": ("Raises one of the model's", "stimulus position"),
    "push": ("Gives each who is there a blow", "crowd impulse"),
    "command": (
        'Changes a squad; what is left out stays as it is, and "agents" picks a suspect',
        "squad",
    ),
    "announce": ('A spoken order; "target" is where to gather', "say position"),
    "signal": ("Bait or noise for seekers", "sense position"),
    "provoke": ("One person does this to another", "kind crowd by"),
}


def squad_order(api: Api, model: dict[str, Any]) -> dict[str, Schema]:
    return {
        "task": told("Default hold", words_of(api, "squad_task", "unchanged")),
        "from": told("One end of its line", POINT),
        "to": told("The other end", POINT),
        "facing": told("Any point in front of the line", POINT),
        "distance": told("m to advance, withdraw, charge or disperse by", number(0.01, 8000)),
        "gate": told("To guard, by name", TEXT),
        "waypoints": told("To patrol", list_of(POINT)),
        "force": FORCE,
        "crowd": told("To escort or contain", TEXT),
        "between": told("The two crowds to separate", list_of(TEXT, 2, 2)),
        "exit": told("For those who are dispersed or filtered", AREA),
        "rate": told("People a second through a filter", number(0.001, 20)),
        "ladder": told(
            "Rules of engagement; default none",
            name_like(["none", *model.get("forces", {}).get("ladders", [])]),
        ),
    }


def command_forms(api: Api, model: dict[str, Any]) -> dict[str, dict[str, Schema]]:
    """For the keys that are not spelt as in any command."""
    weapon = {"nlw": name_like(["custom", *model["nlws"]]), **schema_model.weapon_keys(api)}
    incident = {
        "kind": words_of(api, "incident_kind"),
        "size": words_of(api, "magnitude"),
        "shooter": told("Whence an impact came", POINT),
        "lethal_radius": told("m at which an explosion harms 37%", number(0, 1000)),
    }
    order = {"order": words_of(api, "order_kind"), "follow": told("A crowd", TEXT), "pause": PAUSE}
    signal = {
        "sense": words_of(api, "sense"),
        "strength": SHARE,
        "range": told("m", number(0, 16000)),
        "lifetime": told("s", number(0.05, 1e6)),
        "decay": words_of(api, "decay"),
    }
    return {
        "stance": {"stance": words_of(api, "stance")},
        "deploy": weapon | {"force": FORCE},
        "add_obstacle": {"low": FLAG},
        "incident": incident,
        "order": order,
        "atmosphere": {"atmosphere": words_of(api, "atmosphere")},
        "wind": {"wind": WIND},
        "push": {"impulse": told("[x, y] in N s", list_of(number(-1e4, 1e4), 2, 2))},
        "stimulus": schema_model.stimulus_keys()
        | {
            "stimulus": name_like(model["stimuli"]),
            "position": ref("point"),
            "strength": number(0, 1),
        },
        "command": {"suspect": told("A crowd, whose first is arrested or snatched", TEXT)}
        | squad_order(api, model),
        "announce": {
            "say": words_of(api, "say", "nothing"),
            "reach": told("m at which nobody hears it", number(0, 16000)),
            "exit": told("To leave by", AREA),
            "force": FORCE,
        },
        "signal": signal,
        "provoke": {
            "kind": words_of(api, "provocation"),
            "by": told('A crowd, whose first agent does it to the nearest of "crowd"', TEXT),
            "impulse": told("N s, of a shove", number(0, 1e4)),
        },
    }


def commands(api: Api, library: Library) -> dict[str, Schema]:
    agents = {
        "agents": told(
            "Narrows the crowd to those of these ids who are still there",
            list_of(whole(1, 2**53 - 1), 1),
        )
    }
    forms, made = command_forms(api, library.model), {}
    for each in library.every("commands"):
        name = each["name"]
        keys = typed(each["keys"], IN_ANY_COMMAND | forms.get(name, {}))
        if name == "set":
            keys = {"crowd": TEXT} | field_keys(api, library, in_crowd=False)
        if each["takes_agents"]:
            keys |= agents
        effect, needed = COMMANDS.get(name, ("", ""))
        made[name] = told(effect, record(keys, *needed.split()))
    made["set"]["additionalProperties"] = ANY_NUMBER  # the model's variables
    return made


def timeline_entry(api: Api, library: Library) -> Schema:
    by_name = commands(api, library)
    return {
        "type": "object",
        "required": ["at", "do"],
        "properties": {"at": told("s", number(0, 1e8)), "do": words(*by_name)},
        "allOf": [
            {
                "if": {"properties": {"do": {"const": name}}, "required": ["do"]},
                "then": command | {"properties": {"at": {}, "do": {}} | command["properties"]},
            }
            for name, command in by_name.items()
        ],
    }
