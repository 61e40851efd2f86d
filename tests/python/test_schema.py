"""The JSON Schema and the loader agree: on the keys, the words, the ranges and the types."""

import ctypes as ct
import json
import os
import re

import crowdsim
import pytest
from crowdsim import raw
from crowdsim._enums import FieldType, Status
from crowdsim._library import library
from helpers import ROOT, run
from jsonschema import Draft7Validator

from bindings.generate.descriptors import describe_library

FIELDS = [each for each in describe_library().fields if each.in_crowd or each.in_set]
SCHEMA = json.loads((ROOT / "bindings/schema/scenario.schema.json").read_text("utf-8"))
VALIDATOR = Draft7Validator(SCHEMA)
OF_FILES = {"file", "ratings", "navmesh", "up", "inset"}
NONSENSE = "z" * 12
BOX, HERE, THERE = {"box": [0, 0, 20, 20]}, [1, 1], [9, 1]
WAY = {"waypoints": [HERE, THERE], "loop": True, "reach": 1}
EVERY_PACK = {"atmosphere": "tension", "squads": [{"name": "s"}], "search": {}}


def ones(keys):
    return dict.fromkeys(keys.split(), 1)


def crowd(role, **keys):
    return {"name": role, "role": role, "positions": [HERE], **keys}


def then(role, do, **keys):
    timeline = [{"at": 1, "do": do, **keys}]
    return EVERY_PACK | {"crowds": [crowd(role, player=False)], "timeline": timeline}


WEAPON = {"class": "area", "shape": "disc", "hits_one": False, "hazard": False} | ones(
    """radius range width angle height onset duration compellingness aggressiveness sweep
    sweep_period stun knockback injury growth drift half_life visibility thickness
    toxicity impulse strength slip burn"""
)
COMMON = ones("speed radius view_range heading delay personal_distance age injury") | {
    "goal": THERE,
    "detail": "full",
    "moved_by": "library",
    "sex": "male",
    "tree": "walker",
    "player": True,
}
BY_ROLE = {
    "walker": COMMON | {"exit": BOX, "roam": BOX},
    "demonstrator": ones("risk resolve arousal pain hostility")
    | {"emotion": "calm", "armed": True, "temperament": [1, 2]},
    "leader": ones("leadership"),
    "officer": {"stance": "none", "effectiveness": 1, "squad": "s", "unit": "police"}
    | {"hostile": True, "weapon_drawn": True},
    "civilian": ones("run_speed stay pause keep_from_friendly_soldiers keep_from_hostile_soldiers")
    | ones("keep_from_friendly_vehicles keep_from_hostile_vehicles"),
    "seeker": ones("sight_skill sound_skill scent_skill") | {"faulty": True},
    "target": ones("sight_signal sound_signal scent_signal"),
}
GATE = {"name": "g", "from": [5, 0], "to": [9, 0]}
NODES = [
    {"name": "n", "activity": "a", "rank": 4, "not": {"if": "value", "of": "pain", "above": 1}},
    {"optional": {"if": "has", "target": "goal", "within": 1, "beyond": 0}},
    {"chance": 1, "then": {"if": "value", "of": "pain", "below": 1}},
    {"cooldown": [1, 2], "timer": "t", "then": {"subtree": "walker"}},
    {"sequence": [{"if": "emotion", "is": "calm"}, {"do": "wait", "seconds": 1}]},
    {"do": "go_to", "target": HERE, "face": "goal", "pace": 1, "skirt": 1, "together": True},
    {"do": "avoid", "target": "goal", "distance": 1, "shun": {"officer": 1}},
    {"do": "throw", "target": "officer", "object": "stone"},
    {"do": "order", "to": "move", "target": "goal"},
    {"do": "use", "place": "bench"},
    {"do": "host", "action": "drink"},
    {"branch": [{"if": "always"}, {"once": {"do": "shout"}, "skip": False}], "reactive": False},
    {"checklist": [{"repeat": 2, "then": {"retry": "forever", "then": {"do": "stand"}}}]},
    {"timeout": 1, "then": {"do": "stand"}},
    {"do": "rally", "for": "chant", "seconds": 1},
    {"if": "sensed", "stimulus": "scream"},
]
RUNG = {"name": "r", "stance": "none", "when": ones("within people throws breaches")}
RUNG |= ones("wait ease_after every ammunition range") | {"nlw": "smoke", "aim": "crowd"}
PERSONA = {"tree": "medic"} | ones("hostility arousal resolve temperament speed armed")
FEELINGS = ones("risk resolve arousal pain")
ROLE = dict.fromkeys(["emotions", "protected", "enters_zones", "watchful", "vehicle"], False)
ROLE |= {"most_together": 4}
ROLE |= dict.fromkeys(["heeds_crowd", "runs_for_work"], False)
ROLE |= ones("speed speed_spread radius view_range firmness strength bulk temperament") | FEELINGS
TABLES = {
    "roles": {"walker": ROLE | {"tree": "walker"}},
    "nlws": {"mine": WEAPON},
    "stimuli": {"mine": ones("reach duration")},
    "ground": {"mine": ones("cost speed seconds capacity")},
    "rules": {
        "mine": {"when": "time", "observer": "any", "unscaled": FEELINGS, "inverse": {}}
        | {"towards": FEELINGS, "at_once": {"risk": 1}, "says": "so"}
    },
    "transitions": {
        "mine": {"from": "calm", "to": "fear", "above": {"risk": 1}, "below": {"pain": 1}}
        | {"multiplier": "mine", "safe_for": 1, "enabled": True}
    },
    "urgencies": {"mine": {"rank": 1, "pace": 1, "seconds": [1, 2], "activity": "a"}},
    "forces": {
        "ladders": {"mine": [RUNG | {"arrest": False, "spares_penned": True}]},
        "personas": {"mine": PERSONA},
        "named": {"army": {"legitimacy": 1}},
    },
}
WITH_ACTORS = EVERY_PACK | {"crowds": [crowd("actor", act="idle")]}
BUILT_IN = crowdsim.World.load({"crowdsim": 1} | WITH_ACTORS).model
del BUILT_IN["forces"]["ladders"], BUILT_IN["forces"]["personas"]

SAMPLES = {
    "top": {"$schema": "s", "name": "n", "seed": 1, "duration": 1, "model": "boon2012"}
    | {"geo_origin": HERE, "wind": HERE, "atmosphere": "tension", "walkable": BOX},
    "places": {
        "obstacles": [{"area": {"circle": [5, 5, 1]}, "low": True, "door": "d", "open": True}],
        "flow_caps": [{"from": HERE, "to": THERE, "flow": 1}],
        "roads": [{"points": [HERE, THERE], "width": 7}],
        "timeline": [{"at": 1, "do": do, "door": "d"} for do in ("open", "close")],
    },
    "games": {
        "viewers": [HERE, {"with": "walker"}],
        "places": [
            {"kind": "crossing", "position": HERE, "to": [5, 5], "offset": 1},
            {"kind": "stall", "position": HERE, "facing": THERE} | ones("slots queue"),
        ],
        "crowds": [
            crowd("walker"),
            {"name": "a", "role": "civilian", "area": BOX} | ones("count around"),
        ],
        "timeline": [{"at": 1, "do": "provoke", "kind": "shove", "crowd": "a", "by": "walker"}],
    },
    "ways": {
        "queues": [{"points": [HERE, THERE], "seconds": [1, 2], "spacing": 0.5, "reach": 1}],
        "counters": [
            {"name": "a", "from": HERE, "to": [9, 1]},
            {"name": "b", "area": {"box": [0, 0, 4, 4], "name": "hall"}},
        ],
        "signs": [{"position": HERE, "to": [1, 1], "range": 5}],
        "crowds": [
            {"name": "c", "role": "walker", "positions": [HERE], "exit": [{"circle": [1, 1, 1]}]}
            | {"haste": 1, "mobility": "pram", "stranger": 0.5}
            | {"delay": {"lognormal": [2, 1]}, "speed": {"normal": [1.3, 0.2]}}
        ],
    },
    "storeys": {
        "floors": [
            {"name": "g", "z": 0, "walkable": BOX, "obstacles": [{"area": BOX, "ground": "ramp"}]},
            {
                "z": 3,
                "walkable": {"wkt": "POLYGON ((0 0, 20 0, 20 20, 0 20, 0 0))", "z": 3},
                "low": True,
            },
        ],
        "stairs": [{"name": "s", "from": [5, 5, 0], "to": [11, 5, 3], "width": 1, "kind": "ramp"}],
        "links": [
            {"name": "l", "from": [2, 2, 0], "to": [2, 2, 3], "kind": "lift", "one_way": True}
            | ones("seconds capacity")
        ],
    },
    "degrees": {
        "geo_origin": HERE,
        "crowds": [crowd("walker", goal={"lonlat": [1.0001, 1], "z": 0})],
    },
    "zones": {
        "crowds": [crowd("walker")],
        "zones": [
            {"kind": "signal", "area": BOX, **ones("sight sound scent start duration")},
            {"kind": "weak_curiosity", "position": HERE, "radius": 1},
            {"kind": "weak_curiosity", "with": "walker"},
        ],
    },
    "forces": {
        "compounds": [{"name": "c", "area": BOX, "wall": "fence", "gates": [GATE]}],
        "squads": [
            {"name": "a", "task": "guard", "gate": "g", "ladder": "restrained", "force": "army"},
            {"name": "b", "task": "advance", "distance": 1, "from": HERE, "to": THERE},
            {"name": "c", "task": "patrol", "waypoints": [HERE, THERE], "facing": [5, 5]},
        ],
    },
    "tactics": {
        "crowds": [crowd("leader", rivals=["walker"]), crowd("walker")],
        "squads": [
            {"name": "a", "task": "separate", "between": ["leader", "walker"]},
            {"name": "b", "task": "filter", "from": HERE, "to": THERE, "rate": 1, "exit": BOX},
            {"name": "c", "task": "escort", "crowd": "leader"},
        ],
        "tactic": "t",
        "tactics": {
            "t": [
                {
                    "at": 1,
                    "do": "announce",
                    "say": "leave",
                    "position": HERE,
                    "exit": BOX,
                    "reach": 1,
                }
            ]
        },
    },
    "source": {
        "crowds": [
            {"name": "a", "role": "walker", "area": BOX, "schedule": [1], "exit": [BOX], **WAY}
            | ones("count rate start period z women group")
        ]
    },
    "families": {
        "model": {"base": "default", "variables": ["thirst"]},
        "crowds": [
            crowd("civilian", family_size=[1, 2], variables={"thirst": 1}),
            crowd("leader", identity="i"),
            crowd("demonstrator", children_of="leader"),
        ],
    },
    "chosen cast": {
        "cast": {"route": [HERE, THERE], "target": 0.5, "count": 2, "with_builtin": False}
        | ones("target_variance affect_weight variance_weight duplicate_weight")
    },
    "listed cast": {
        "crowds": [crowd("walker")],
        "cast": {"route": [HERE, THERE], "acts": ["idle"], "player": "walker"},
    },
    "weapons": {
        "timeline": [
            {"at": 0, "do": "deploy", "nlw": "custom", "name": "w", "position": HERE, **WEAPON},
            {"at": 1, "do": "aim", "name": "w", "position": HERE, "target": THERE},
            {"at": 2, "do": "stop", "name": "w"},
        ]
    },
    "stance": then("officer", "stance", crowd="officer", stance="none", agents=[1]),
    "obstacle": then("walker", "add_obstacle", area=BOX, low=True),
    "incident": then(
        "car", "incident", kind="explosion", size="small", position=HERE, lethal_radius=1
    ),
    "shot": then("car", "incident", kind="impact", position=HERE, shooter=THERE),
    "order": then("animal", "order", crowd="animal", order="go_to", area=BOX, pause=1, **WAY),
    "follow": then("animal", "order", crowd="animal", order="follow", follow="animal"),
    "atmosphere": then("walker", "atmosphere", atmosphere="wartime"),
    "stimulus": then(
        "walker", "stimulus", stimulus="scream", position=HERE, **ones("reach duration strength")
    ),
    "wind": then("walker", "wind", wind=HERE),
    "arrest": then("leader", "command", squad="s", task="arrest", suspect="leader"),
    "signal": then(
        "seeker", "signal", sense="sound", position=HERE, decay="linear", **ones("strength range")
    ),
    "bait": then("seeker", "signal", sense="scent", position=HERE, lifetime=1),
    "act": then("actor", "set", crowd="actor", gesture="yell", looks=True, proximity="social"),
    "state": then("civilian", "set", crowd="civilian", health="dead", wariness=1, legitimacy=1),
    **{role: EVERY_PACK | {"crowds": [crowd(role, **keys)]} for role, keys in BY_ROLE.items()},
    **{f"set {role}": then(role, "set", crowd=role, **keys) for role, keys in BY_ROLE.items()},
    **{f"model's {key}": EVERY_PACK | {"model": {key: value}} for key, value in TABLES.items()},
    **{
        f"node {n}": WITH_ACTORS | {"model": {"trees": {"mine": {"fallback": [node]}}}}
        for n, node in enumerate(NODES)
    },
    **{
        f"{key} settings": {"model": {key: BUILT_IN[key]}}
        for key in BUILT_IN
        if key not in {*TABLES, "variables", "trees", "civilians"} - {"forces"}
    },
    **{
        f"civilians' {key}": {"model": {"civilians": {key: section}}}
        for key, section in BUILT_IN["civilians"].items()
    },
}


def refusal(scenario, **packs):
    """The loader's message, or None if it loads."""
    try:
        crowdsim.World.load(json.loads(json.dumps(scenario)), max_agents=4, **packs).close()
    except crowdsim.CrowdError as error:
        return str(error)
    return None


def complaints(errors, path, keyword):
    for error in errors:
        if error.validator == keyword and tuple(error.absolute_path) == path:
            yield error
        yield from complaints(error.context, path, keyword)


def parts(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from parts(value[key], (*path, key))


def changed(scenario, path, value):
    holder = root = [json.loads(json.dumps(scenario))]
    *way, last = 0, *path
    for step in way:
        holder = holder[step]
    holder[last] = value
    return root[0]


def offered(message):
    """The choices that a message lists, and how many there are."""
    found = re.search(r"choose from: (.*?)(?: and (\d+) more)?$", message)
    assert found, message
    listed = found[1].split(", ")
    return set(listed), len(listed) + int(found[2] or 0)


def check_keys(scenario, path, value):
    wrong = changed(scenario, path, value | {NONSENSE: NONSENSE})
    message = refusal(wrong)
    errors = list(VALIDATOR.iter_errors(wrong))
    assert message and errors
    known = [set(e.schema["properties"]) for e in complaints(errors, path, "additionalProperties")]
    if not known:
        return
    listed, count = offered(message)
    if path[:2] == ("model", "trees"):  # a node of the schema has the keys of every kind of node
        assert listed <= known[0]
    else:
        assert any(listed <= keys and len(keys - {"agents"}) == count for keys in known), message


def check_words(scenario, path):
    wrong = changed(scenario, path, NONSENSE)
    for error in complaints(VALIDATOR.iter_errors(wrong), path, "enum"):
        listed, count = offered(refusal(wrong))
        assert listed <= set(error.validator_value) and len(error.validator_value) == count


def check_range(scenario, path):
    wrong = changed(scenario, path, 1e17)
    for error in complaints(VALIDATOR.iter_errors(wrong), path, "maximum"):
        message = refusal(wrong)
        stated = re.search(r"from (\S+) to ([^\s,]+)", message)
        if stated:
            ours = error.schema["minimum"], error.schema["maximum"]
            assert tuple(map(float, stated.groups())) == pytest.approx(ours, rel=1e-4), message


def check_type(scenario, path, value):
    wrong = changed(scenario, path, True if isinstance(value, dict) else {NONSENSE: []})
    assert refusal(wrong) and not VALIDATOR.is_valid(wrong)


def check_needs(scenario, path, value):
    for key in value.keys() - {"crowdsim"}:  # which Python fills in
        without = changed(scenario, path, {k: v for k, v in value.items() if k != key})
        assert VALIDATOR.is_valid(without) or refusal(without), key


@pytest.mark.parametrize("name", SAMPLES)
def test_both_take_a_sample_and_refuse_the_same_slips_in_it(name):
    scenario = {"crowdsim": 1} | SAMPLES[name]
    VALIDATOR.validate(scenario)
    assert refusal(scenario) is None
    for path, value in parts(scenario):
        if path and path[0] in EVERY_PACK and scenario[path[0]] is EVERY_PACK[path[0]]:
            continue
        print(path)
        if path:
            check_type(scenario, path, value)
        if isinstance(value, dict):
            check_keys(scenario, path, value)
            check_needs(scenario, path, value)
        elif isinstance(value, str):
            check_words(scenario, path)
        elif not isinstance(value, bool | list):
            check_range(scenario, path)


def test_the_samples_use_every_key_of_the_schema():
    used = {step for sample in SAMPLES.values() for path, _ in parts(sample) for step in path}
    known = {
        key
        for path, value in parts(SCHEMA)
        if isinstance(value, dict) and value.get("additionalProperties") is False
        if not {"shun", "roles"} & set(path)
        for key, form in value["properties"].items()
        if form
    }
    assert known - used - {field.name for field in FIELDS} == {"crowdsim"} | OF_FILES


def sample_of(field):
    """What a scenario gives, and what is then stored."""
    if field.words:
        return field.words[-1], len(field.words) - 1
    if field.name == "cannot_use":
        return ["stair"], 2
    if field.is_label:
        return "s", 1
    if field.name in ("exit", "roam"):
        return {"box": [10, 10, 20, 20]}, 1
    if field.type == FieldType.VEC3:
        return [*THERE, 0], [*THERE, 0]
    most = min(field.high or 2, 2)
    if field.type == FieldType.VEC2:
        return [most / 2, most], [most / 2, most]
    return (True, 1) if most == 1 and field.type != FieldType.F32 else (most, most)


@pytest.mark.parametrize("field", FIELDS, ids=lambda field: field.name)
def test_a_field_works_in_a_crowd_a_set_and_a_snapshot(field):
    given, stored = sample_of(field)
    ways = {
        ("crowds", 0): lambda role: {"crowds": [crowd(role, **{field.name: given})]},
        ("timeline", 0): lambda role: {
            "crowds": [crowd(role)],
            "timeline": [{"at": 0, "do": "set", "crowd": role, field.name: given}],
        },
    }
    roles = (
        ["external"]
        if field.name == "length"
        else ["civilian", *(role.name.lower() for role in crowdsim.Role)]
    )
    for (path, way), is_offered in zip(ways.items(), (field.in_crowd, field.in_set), strict=True):
        tries = ({"crowdsim": 1} | EVERY_PACK | way(role) for role in roles)
        scenario = next((each for each in tries if refusal(each) is None), None)
        assert bool(scenario) == is_offered
        if not scenario:
            continue
        VALIDATOR.validate(scenario)
        check_type(scenario, (*path, field.name), given)
        (check_words if isinstance(given, str) else check_range)(scenario, (*path, field.name))
        world = crowdsim.World.from_snapshot(crowdsim.World.load(scenario).snapshot())
        assert world.query(field.name)[field.name][0].tolist() == pytest.approx(stored)


def strict_json(name):
    scenario = raw.crowd_scenario_def(size=ct.sizeof(raw.crowd_scenario_def), source=name.encode())
    world, text, size = raw.crowd_world_def(), ct.create_string_buffer(1 << 20), ct.c_size_t()
    library.crowd_world_def_init(world, ct.sizeof(world))
    assert library.crowd_scenario_json(scenario, world, text, len(text), size) == Status.OK
    return text.value


@pytest.mark.parametrize("name", crowdsim.builtin_scenarios())
def test_a_built_in_scenario_is_valid(name):
    VALIDATOR.validate(json.loads(strict_json(name)))


def test_a_whole_model_is_valid():
    model = crowdsim.World.load({"crowdsim": 1, "model": "boon2012"} | WITH_ACTORS).model
    VALIDATOR.validate({"crowdsim": 1, "model": model})


def test_the_command_prints_the_schema():
    Draft7Validator.check_schema(SCHEMA)
    assert json.loads(run(os.environ["CROWDSIM"], "schema")) == SCHEMA


if __name__ == "__main__":  # for a release to keep
    for sample in SAMPLES.values():
        print(json.dumps({"crowdsim": 1} | sample))
