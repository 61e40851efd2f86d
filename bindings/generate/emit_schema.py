"""The JSON Schema of scenario files, with which editors complete and check them."""

import json
from typing import Any

from . import schema_model
from .description import Api
from .descriptors import Library, describe_library
from .schema_fields import field_keys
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
    ranged,
    record,
    ref,
    table,
    told,
    typed,
    whole,
    words,
    words_of,
)

HEIGHT = number(-8000, 8000)
SHARE, SECONDS = number(0, 1), number(0, 1e7)
PAUSE = told("s between strolls", ranged(number(0, 1e5)))
WIND = told("[x, y] in m/s", list_of(number(-50, 50), 2, 2))
WAY = {
    "waypoints": told("Points to pass in order", list_of(POINT)),
    "loop": told("Go round the waypoints again", FLAG),
    "reach": told("m from a waypoint that count as passing it", number(0, 1000)),
}
GEOJSON = """Polygon MultiPolygon Feature FeatureCollection GeometryCollection Point MultiPoint"""
FORCE = told('That answers for it; any name, and "default" if absent', TEXT)
SENSES = ["sight", "sound", "scent"]
IN_ANY_COMMAND = {
    **dict.fromkeys(["name", "crowd", "squad", "door"], TEXT),
    **dict.fromkeys(["position", "target"], POINT),
    "area": AREA,
    **WAY,
}
NEEDED = {
    "set": "crowd",
    "stance": "crowd stance",
    "deploy": "nlw position",
    "aim": "name",
    "stop": "name",
    "add_obstacle": "area",
    "open": "door",
    "close": "door",
    "incident": "kind position",
    "order": "crowd order",
    "atmosphere": "atmosphere",
    "wind": "wind",
    "stimulus": "stimulus position",
    "push": "crowd impulse",
    "command": "squad",
    "announce": "say position",
    "signal": "sense position",
    "provoke": "kind crowd by",
}


def point() -> Schema:
    degrees = told("[longitude, latitude]", list_of(ANY_NUMBER, 2, 2))
    return either(
        told("[x, y] on the ground, or [x, y, z]; in metres", list_of(ANY_NUMBER, 2, 3)),
        record({"lonlat": degrees, "z": told("m", ANY_NUMBER)}, "lonlat"),
    )


def area() -> Schema:
    forms = {
        "box": either(
            told("[x0, y0, x1, y1]", list_of(ANY_NUMBER, 4, 4)),
            told("Two opposite corners", list_of(POINT, 2, 2)),
        ),
        "circle": either(
            told("[x, y, radius]", list_of(ANY_NUMBER, 3, 3)),
            told("[point, radius]", list_of(ANY_NUMBER, 2, 2) | {"items": [POINT, ANY_NUMBER]}),
        ),
        "file": told("WKT or GeoJSON, at a path from the scenario's folder", TEXT),
        "wkt": told("WKT, in metres", TEXT),
    }
    height = {"z": told("m; it lies on the surface nearest this height", HEIGHT)}
    name = {"name": told("By which an exit is counted", TEXT)}
    geojson = {"type": "object", "properties": {"type": name_like(GEOJSON.split())}}
    return either(
        told("WKT, in metres", TEXT),
        record(forms | height | name) | {"oneOf": [{"required": [key]} for key in forms]},
        told("GeoJSON", geojson | {"required": ["type"]}),
    )


def crowd(api: Api, library: Library) -> Schema:
    fields = field_keys(api, library, in_crowd=True)
    forms = {
        "name": TEXT | {"minLength": 1},
        "role": words_of(api, "role"),
        "count": told('So many, scattered over the "area"', whole(0, 1 << 24)),
        "area": AREA,
        "positions": told('In place of "count" and "area"', list_of(POINT)),
        "z": told("m; the height of those whose position gives none", HEIGHT),
        "exit": told("Where the agent leaves the world", either(AREA, list_of(AREA, most=64))),
        "tree": fields["tree"],
        **WAY,
        "rate": told("People a second who enter the area", number(1e-6, 1e5)),
        "start": told('s at which the "rate" begins', SECONDS),
        "schedule": told('Factors on the "rate"', list_of(number(0, 1000), 1, 1440)),
        "period": told('s after which the "schedule" repeats', number(1, 1e7)),
        "around": told("m; so many are kept this near the viewers", number(1, 8000)),
        "group": told("Crowds that give the same one belong together", LABEL),
        "children_of": told("An earlier crowd", TEXT),
        "rivals": told("The names of crowds", list_of(TEXT)),
        "family_size": told("Civilians come in families of so many", drawn(whole(1, 8))),
        "women": told("The share who are", SHARE),
        "act": told("An actor's: a built-in act", TEXT),
        "variables": {"type": "object", "additionalProperties": drawn(ANY_NUMBER)},
    }
    keys = record(fields | typed(library.every("crowd_keys"), forms), "name", "role")
    return keys | {"patternProperties": {"^legitimacy_of_": drawn(SHARE)}}


def squad_order(api: Api, model: dict[str, Any]) -> dict[str, Schema]:
    return {
        "task": words_of(api, "squad_task", "unchanged"),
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
            "Rules of engagement", name_like(["none", *model.get("forces", {}).get("ladders", [])])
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
    order = {"order": words_of(api, "order_kind"), "follow": TEXT, "pause": PAUSE}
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
        "command": {"suspect": told("A crowd", TEXT)} | squad_order(api, model),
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
    agents = {"agents": told("Narrows the crowd to these ids", list_of(whole(1, 2**53 - 1), 1))}
    forms, made = command_forms(api, library.model), {}
    for each in library.every("commands"):
        name = each["name"]
        keys = typed(each["keys"], IN_ANY_COMMAND | forms.get(name, {}))
        if name == "set":
            keys = {"crowd": TEXT} | field_keys(api, library, in_crowd=False)
        if each["takes_agents"]:
            keys |= agents
        made[name] = record(keys, *NEEDED.get(name, "").split())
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


def storeys(obstacles: Schema, kind: Schema) -> dict[str, Schema]:
    ends = {"name": TEXT, "from": POINT, "to": POINT}
    floor = {"name": TEXT, "z": told("m", HEIGHT), "walkable": AREA, "obstacles": obstacles}
    floor["low"] = told("Its edges are railings, which stop neither sight nor weapons", FLAG)
    stair = {"width": told("m", number(0.1, 1000)), "kind": words("stair", "ramp", "escalator")}
    link = {
        "kind": kind,
        "seconds": told("That it takes", number(0.05, 3600)),
        "capacity": told("People on it at once", whole(1, 1 << 24)),
        "one_way": FLAG,
    }
    navmesh = {
        "file": told("OBJ, at a path from the scenario's folder", TEXT),
        "up": words("z", "y"),
        "inset": told("m by which its edges already allow for a body", number(0, 10)),
    }
    return {
        "floors": list_of(record(floor, "z", "walkable"), most=4096),
        "stairs": list_of(record(ends | stair, "from", "to", "width"), most=10000),
        "links": list_of(record(ends | link, "from", "to"), most=10000),
        "navmesh": told("Walkable polygons, already baked", record(navmesh, "file")),
    }


def places(api: Api, model: dict[str, Any]) -> dict[str, Schema]:
    line = {"from": POINT, "to": POINT}
    obstacle = {
        "area": AREA,
        "low": told("Stops walking, but neither sight nor weapons", FLAG),
        "door": told("A name by which the timeline opens and closes it", TEXT),
        "open": told("The door starts open", FLAG),
        "ground": told("It is a patch of this kind, and no solid", name_like(model["ground"])),
    }
    obstacles = list_of(either(AREA, record(obstacle, "area")))
    flow_cap = line | {"flow": told("People a second", number(0, 1000))}
    queue = {
        "points": told(
            "Its head, and then the way that the file runs back", list_of(POINT, 2, 256)
        ),
        "seconds": told("That each spends at the head", ranged(number(0, 1e7))),
        "spacing": told("m from body to body", number(0, 5)),
        "reach": told("m from the head to the waypoint, exit or link", number(0, 100)),
    }
    sign = {
        "position": POINT,
        "to": told("A point within the exit", POINT),
        "range": told("m from which it can be read", number(0, 250)),
    }
    road = {"points": list_of(POINT, 2), "width": told("m", number(5, 50))}
    zone = {
        "kind": words_of(api, "zone_kind"),
        "area": told("Of an exclusion, untenable or signal zone", AREA),
        "position": POINT,
        "with": told("A crowd, whose first agent it goes with", TEXT),
        "radius": told("m", number(0, 2000)),
        "start": told("s", SECONDS),
        "duration": told("s; 0 has no end", SECONDS),
        **{sense: told("A factor on such signals", number(0, 100)) for sense in SENSES},
    }
    gates = list_of(record({"name": TEXT} | line, "from", "to"), 1, 32)
    compound = {"name": TEXT, "area": AREA, "wall": words_of(api, "wall"), "gates": gates}
    place = {
        "kind": name_like(model.get("places", [])),
        "position": told("The middle of its first row, or one end of a crossing", POINT),
        "facing": told("Any point that its users face", POINT),
        "to": told("A crossing's other end", POINT),
        "slots": told("Users at once", whole(1, 4096)),
        "queue": told("People who may wait", whole(0, 4096)),
        "offset": told("s by which its timetable or signal is late", number(0, 1e5)),
    }
    viewer = record({"with": told("A crowd, each of whom is one", TEXT)}, "with")
    return {
        "places": list_of(record(place, "kind", "position")),
        "viewers": told("Detail falls with distance", list_of(either(POINT, viewer), most=64)),
        "walkable": told("An area whose edges are walls; open ground if absent", AREA),
        "obstacles": obstacles,
        **storeys(obstacles, name_like(model["ground"])),
        "flow_caps": list_of(record(flow_cap, "from", "to", "flow")),
        "queues": list_of(record(queue, "points"), most=10000),
        "signs": list_of(record(sign, "position", "to"), most=10000),
        "counters": list_of(record({"name": TEXT, "area": AREA} | line, "name"), most=4096),
        "roads": list_of(record(road, "points")),
        "zones": list_of(record(zone, "kind")),
        "compounds": list_of(record(compound, "area", "gates"), most=64),
    }


def cast() -> Schema:
    keys = {
        "route": list_of(POINT, 2, 10000),
        "player": told("A crowd's name", TEXT),
        "acts": told('Their names, in place of a "target"', list_of(TEXT, most=10000)),
        "target": told("How unsettling the walk is to be", SHARE),
        "count": whole(1, 10000),
        "target_variance": SHARE,
        **{f"{term}_weight": number(0, 1e6) for term in ("affect", "variance", "duplicate")},
        "ratings": told("A CSV file, at a path from the scenario's folder", TEXT),
        "with_builtin": told("Add the built-in acts to those ratings", FLAG),
    }
    return record(keys, "route")


def laid_out(value: Any, indent: str = "") -> str:
    """Whatever is short stays on one line."""
    if len(flat := json.dumps(value)) <= 100 or not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{json.dumps(key)}: {laid_out(item, inner)}" for key, item in value.items()]
    else:
        lines = [laid_out(item, inner) for item in value]
    body = ",\n".join(inner + line for line in lines)
    return f"{flat[0]}\n{body}\n{indent}{flat[-1]}"


def emit(api: Api) -> dict[str, str]:
    library = describe_library()
    forms = {
        "$schema": TEXT,
        "crowdsim": told("The format's version", {"const": 1}),
        "name": told("A title", TEXT),
        "seed": whole(0, 10**15),
        "duration": told("s for which the command runs it; default 60", number(0, 1e8)),
        "model": told("A parameter set, or overrides of one", ref("model")),
        "geo_origin": told("[longitude, latitude] of the map's (0, 0)", list_of(ANY_NUMBER, 2, 2)),
        "atmosphere": words_of(api, "atmosphere"),
        "wind": WIND,
        **places(api, library.model),
        "squads": list_of(record({"name": TEXT} | squad_order(api, library.model), "name")),
        "search": told("The settings of search teams", ref("search")),
        "cast": told("Characters along a route", cast()),
        "crowds": list_of(crowd(api, library)),
        "timeline": ref("timeline"),
        "tactics": told("Timelines by name", table(ref("timeline"), [])),
        "tactic": told("The one of those that is added to the timeline", name_like(["none"])),
    }
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Written by `make bindings`.",
        "title": "A crowdsim scenario",
        # These two tell Visual Studio Code what the loader allows beyond strict JSON.
        "allowComments": True,
        "allowTrailingCommas": True,
        **record(typed(library.every("keys"), forms), "crowdsim"),
        "definitions": {
            "point": point(),
            "area": area(),
            "timeline": list_of(timeline_entry(api, library)),
            **schema_model.definitions(api, library),
        },
    }
    return {"bindings/schema/scenario.schema.json": laid_out(schema) + "\n"}
