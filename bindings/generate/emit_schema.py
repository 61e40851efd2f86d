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
    SHARE,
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
from .schema_timeline import WAY, WIND, squad_order, timeline_entry

HEIGHT = number(-8000, 8000)
SECONDS = number(0, 1e7)
GEOJSON = """Polygon MultiPolygon Feature FeatureCollection GeometryCollection Point MultiPoint"""
SENSES = ["sight", "sound", "scent"]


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
        "file": told(
            "WKT or GeoJSON, at a path from the scenario's folder. All who name it share one area",
            TEXT,
        ),
        "wkt": told("WKT, in metres", TEXT),
    }
    height = {"z": told("m; it lies on the surface nearest this height", HEIGHT)}
    name = {"name": told("By which an exit or a zone is reported", TEXT)}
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
        "count": told(
            'So many, scattered over the free ground of the "area"; cars over its lanes, '
            "so list them before people",
            whole(0, 1 << 24),
        ),
        "area": AREA,
        "positions": told('Points on free ground, in place of "count" and "area"', list_of(POINT)),
        "z": told("m; the height of those whose position gives none", HEIGHT),
        "exit": told(
            "Where the agent leaves the world; or a list, of which it takes the quickest",
            either(AREA, list_of(AREA, most=64)),
        ),
        "tree": fields["tree"],
        **WAY,
        "rate": told(
            "People a second who enter the area, waiting while there is no room. Not with"
            ' "positions"',
            number(1e-6, 1e5),
        ),
        "start": told('s at which the "rate" begins', SECONDS),
        "schedule": told(
            'Factors on the "rate", for equal parts of a period that repeats from time 0',
            list_of(number(0, 1000), 1, 1440),
        ),
        "period": told('s after which the "schedule" repeats; default a day', number(1, 1e7)),
        "around": told("m; so many are kept this near the viewers", number(1, 8000)),
        "group": told("Crowds that give the same one belong together", LABEL),
        "children_of": told(
            "An earlier crowd, among whom these demonstrators are shared out. With no "
            '"area", they start beside their guardians',
            TEXT,
        ),
        "rivals": told("The crowds that these demonstrators or leaders are against", list_of(TEXT)),
        "family_size": told(
            "Civilians come in families of so many: a parent, a child, a second parent "
            'and more children. Not with "group", "age" or "rate"',
            drawn(whole(1, 8)),
        ),
        "women": told('The share who are; not with "sex"', SHARE),
        "act": told("An actor's: a built-in act; default idle", TEXT),
        "variables": told(
            "Starting values of the model's variables, by name",
            {"type": "object", "additionalProperties": drawn(ANY_NUMBER)},
        ),
    }
    keys = record(fields | typed(library.every("crowd_keys"), forms), "name", "role")
    return keys | {"patternProperties": {"^legitimacy_of_": drawn(SHARE)}}


def storeys(obstacles: Schema, kind: Schema) -> dict[str, Schema]:
    ends = {"name": TEXT, "from": POINT, "to": POINT}
    floor = {"name": TEXT, "z": told("m", HEIGHT), "walkable": AREA, "obstacles": obstacles}
    floor["low"] = told("Its edges are railings, which stop neither sight nor weapons", FLAG)
    stair = {
        "width": told("m", number(0.1, 1000)),
        "kind": told(
            'Default stair. An escalator carries people towards "to"',
            words("stair", "ramp", "escalator"),
        ),
    }
    link = {
        "kind": kind,
        "seconds": told("That it takes; by default its kind's", number(0.05, 3600)),
        "capacity": told("People on it at once; likewise", whole(1, 1 << 24)),
        "one_way": FLAG,
    }
    navmesh = {
        "file": told("OBJ, at a path from the scenario's folder", TEXT),
        "up": told("Default z. With y, (x, y, z) becomes (x, -z, y)", words("z", "y")),
        "inset": told(
            "The radius that it was baked for, in m; a body's middle then goes right up "
            "to the edge",
            number(0, 10),
        ),
    }
    return {
        "floors": told(
            'In place of "walkable". Those at one height are one floor',
            list_of(record(floor, "z", "walkable"), most=4096),
        ),
        "stairs": told(
            "Between the middles of their ends, each with a height, and on a floor's edge"
            " or within it",
            list_of(record(ends | stair, "from", "to", "width"), most=10000),
        ),
        "links": told(
            "Points on free ground that people are carried between; by default by a ladder",
            list_of(record(ends | link, "from", "to"), most=10000),
        ),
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
    flow_cap = line | {"flow": told("People a second, at most", number(0, 1000))}
    queue = {
        "points": told(
            "Its head, and then the line of the file. Past the last it runs straight on, "
            "and turns along a wall. Those for whom it has no room stand where they are",
            list_of(POINT, 2, 256),
        ),
        "seconds": told("That each spends at the head", ranged(number(0, 1e7))),
        "spacing": told("m from body to body; default 0.3", number(0, 5)),
        "reach": told("m from the head to the waypoint, exit or link; default 1", number(0, 100)),
    }
    sign = {
        "position": POINT,
        "to": told("A point within the exit", POINT),
        "range": told("m from which it can be read", number(0, 250)),
    }
    road = {"points": list_of(POINT, 2), "width": told("m", number(5, 50))}
    zone = {
        "kind": words_of(api, "zone_kind"),
        "area": told(
            "Of an exclusion, untenable or signal zone. Crowds may still be scattered in it", AREA
        ),
        "position": POINT,
        "with": told("A crowd, whose first agent it goes with", TEXT),
        "radius": told("m", number(0, 2000)),
        "start": told("s", SECONDS),
        "duration": told("s; 0 has no end", SECONDS),
        **{
            sense: told(
                "A factor on such signals, when they or the seeker are inside; default 1",
                number(0, 100),
            )
            for sense in SENSES
        },
    }
    gates = list_of(record({"name": TEXT} | line, "from", "to"), 1, 32)
    compound = {
        "name": TEXT,
        "area": AREA,
        "wall": told(
            "Default fence, which people see through; none if other obstacles enclose it",
            words_of(api, "wall"),
        ),
        "gates": told(
            "Along one wall, with both posts within 1 m of it. To shut one, put a door across it",
            gates,
        ),
    }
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
        "viewers": told(
            "Points, or crowds, from which detail falls with distance",
            list_of(either(POINT, viewer), most=64),
        ),
        "walkable": told("An area whose edges are walls; open ground if absent", AREA),
        "obstacles": obstacles,
        **storeys(obstacles, name_like(model["ground"])),
        "flow_caps": told(
            "Lines from wall to wall across a door. One drawn in an exit holds back those"
            " who leave there. Host-moved agents are not held",
            list_of(record(flow_cap, "from", "to", "flow")),
        ),
        "queues": list_of(record(queue, "points"), most=10000),
        "signs": list_of(record(sign, "position", "to"), most=10000),
        "counters": told(
            "Counting lines and areas",
            list_of(record({"name": TEXT, "area": AREA} | line, "name"), most=4096),
        ),
        "roads": told("Centre lines, by default 7 m wide", list_of(record(road, "points"))),
        "zones": list_of(record(zone, "kind")),
        "compounds": list_of(record(compound, "area", "gates"), most=64),
    }


def cast() -> Schema:
    keys = {
        "route": list_of(POINT, 2, 10000),
        "player": told(
            "A crowd. An external with a speed and waypoints keeps to the route; a walker"
            " steps round people, and so misses many intimate zones",
            TEXT,
        ),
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
        "seed": told("Default 1", whole(0, 10**15)),
        "duration": told("s for which the command runs it; default 60", number(0, 1e8)),
        "model": told("A parameter set, or overrides of one", ref("model")),
        "geo_origin": told(
            "[longitude, latitude] of the map's (0, 0); by default the middle of the "
            "first GeoJSON read, or the first point in degrees",
            list_of(ANY_NUMBER, 2, 2),
        ),
        "atmosphere": told("Default tension", words_of(api, "atmosphere")),
        "wind": WIND,
        **places(api, library.model),
        "squads": list_of(record({"name": TEXT} | squad_order(api, library.model), "name")),
        "search": told("The settings of search teams", ref("search")),
        "cast": told("Characters along a route", cast()),
        "crowds": list_of(crowd(api, library)),
        "timeline": ref("timeline"),
        "tactics": told("Up to 256 more timelines, by name", table(ref("timeline"), [])),
        "tactic": told(
            "The one of those that is added to the timeline. `crowdsim check` reads them all",
            name_like(["none"]),
        ),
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
