"""The schema of a scenario's model. Plain settings take their keys from the built-in model."""

from typing import Any

from .description import Api
from .descriptors import Library
from .schema_parts import (
    ANY_NUMBER,
    FLAG,
    TEXT,
    Schema,
    either,
    list_of,
    name_like,
    number,
    ranged,
    record,
    ref,
    table,
    told,
    whole,
    words,
    words_of,
)

STARTING_FEELINGS = ["risk", "resolve", "arousal", "pain"]
FEELINGS = [*STARTING_FEELINGS, "tiredness"]
STEPS = ["nothing", "run_away", "walk_away", "stare", "move_closer", "help", "go_home"]
CHOICES = {
    "driving_side": words("right", "left"),
    "team": words("random", "one_competent", "three_competent"),
    "acceptance": words("greedy", "threshold", "double_threshold"),
    "bonding": words("random", "skill", "reinforced", "none"),
    "reinforced_from": words("random", "skill"),
    "finding": words("reach", "aim"),
    "decay": words("linear", "instant"),
    "cannot_use": list_of(TEXT),
    "animals": list_of(words(*STEPS[:3]), 3, 3),
    "officers": list_of(words(*STEPS[:6]), 3, 3),
}


def setting(key: str, default: Any) -> Schema:
    if isinstance(default, dict):
        if set(default) <= set(STEPS):
            return record({step: number(0, 1e6) for step in STEPS})
        return record({name: setting(name, value) for name, value in default.items()})
    if key in CHOICES:
        kind = CHOICES[key]
    elif isinstance(default, list):
        count = len(default)
        kind = ranged(ANY_NUMBER) if count == 2 else list_of(ANY_NUMBER, count, count)
    else:
        kind = FLAG if isinstance(default, bool) else ANY_NUMBER
    return kind | {"default": default}


def weapon_keys(api: Api) -> dict[str, Schema]:
    share = number(0, 1)
    return {
        "class": words_of(api, "nlw_class"),
        "shape": words_of(api, "shape"),
        "radius": told("m, of a disc", number(0.01, 8000)),
        "range": told("m, of a cone or beam", number(0.01, 16000)),
        "width": told("m, of a beam or segment", number(0.01, 8000)),
        "angle": told("rad, from one edge of a cone to the other", number(0.001, 3.1416)),
        "height": told("m that the effect reaches above and below", number(0, 16000)),
        "onset": told("s until it takes effect", number(0, 1e7)),
        "duration": told("s in effect; 0 is until it is stopped", number(0, 1e7)),
        "compellingness": share,
        "aggressiveness": share,
        "sweep": told("rad that it swings to each side", number(0, 3.1416)),
        "sweep_period": told("s for one swing there and back", number(0.1, 1e7)),
        "stun": told("s for which a hit roots a person to the spot", number(0, 3600)),
        "knockback": told("s for which a hit drives a person back", number(0, 3600)),
        "injury": told("Added on average by each hit", share),
        "hits_one": told("Only the nearest body is reached", FLAG),
        "growth": told("s that a cloud takes to spread", number(0, 1e7)),
        "drift": told("The share of the wind's speed at which a cloud moves", share),
        "half_life": told("s in which a cloud thins by half; 0 is never", number(0, 1e6)),
        "visibility": told("m that one can see through a cloud; 0 is clear", number(0, 1e4)),
        "thickness": told("A cloud's, at first", share),
        "toxicity": told("The rate at which an area adds to the dose of those in it", share),
        "impulse": told("N s that a direct hit gives, away from the weapon", number(0, 1e4)),
        "strength": told("N/m at which a solid barrier gives way; 0 is never", number(0, 1e7)),
        "hazard": told("No force answers for it", FLAG),
        "slip": told("The chance of a fall in each metre walked in an area", share),
        "burn": told("Injury a second in an area", share),
    }


def stimulus_keys() -> dict[str, Schema]:
    return {
        "reach": told("m at which it has faded to nothing", number(0, 16000)),
        "duration": told("s for which it goes on", number(0, 1e6)),
    }


def ground_keys() -> dict[str, Schema]:
    return {
        "cost": told("Of a metre, in choosing a way", number(1, 1000)),
        "speed": told("m/s at which a link carries people", number(0, 100)),
        "seconds": told("That a link takes besides", number(0, 3600)),
        "capacity": told("People on a link at once", whole(1, 1 << 24)),
    }


def node(api: Api, library: Library) -> Schema:
    """Which keys go with which node is left to the loader."""
    model, targets = library.model, library.every("targets")
    child, target, far = ref("node"), words(*targets), ranged(number(0, 1e6))
    turns = either(whole(0, 2**31 - 1), words("forever"))
    return record(
        {
            "name": told("Shown when an agent is explained", TEXT),
            "activity": told("A word to pick an animation by", TEXT),
            "rank": either(whole(0, 255), name_like(model["urgencies"])),
            "sequence": told("Runs each until one does not succeed", list_of(child, 1)),
            "fallback": told("Runs each until one does not fail", list_of(child, 1)),
            "branch": told(
                "A test, what follows its success, and perhaps what follows its failure",
                list_of(child, 2) | {"maxItems": 3},
            ),
            "reactive": told("false: what is running is not given up for an earlier node", FLAG),
            "checklist": told("A sequence that never goes back until its end", list_of(child, 1)),
            "not": told("Swaps success and failure", child),
            "optional": told("Turns failure into success", child),
            "chance": told('Of starting "then", at each thought', number(0, 1)),
            "cooldown": told('s for which it fails after "then" has run', far),
            "repeat": told('How many times "then" must succeed', turns),
            "retry": told('How many times "then" may fail', turns),
            "timeout": told('s after which "then" is cut off, and fails', number(0.001, 1e6)),
            "once": told("Is run to its end only once", child),
            "skip": told("false: a spent once gives its result again", FLAG),
            "then": child,
            "timer": told("Cooldowns with the same timer share it", TEXT),
            "subtree": name_like(model["trees"]),
            "if": words(*library.every("conditions")),
            "do": words(*library.every("actions")),
            "target": either(target, ref("point")),
            "face": target,
            "shun": record({name: number(0, 100) for name in targets}) | {"maxProperties": 2},
            **dict.fromkeys(["distance", "within", "beyond", "seconds"], far),
            **dict.fromkeys(["above", "below"], ranged(ANY_NUMBER)),
            **dict.fromkeys(["is", "to", "of", "action", "stimulus", "place"], TEXT),
            "for": words_of(api, "rally"),
            "object": words_of(api, "thrown"),
            "pace": told("Times the walking speed", ranged(number(0.01, 10))),
            "skirt": told("m to keep from weapons' effects", ranged(number(0, 100))),
            "together": told("Keeps company with the group", FLAG),
        }
    )


def action_keys(model: dict[str, Any]) -> dict[str, Schema]:
    return {
        "nlw": name_like(model["nlws"]),
        "aim": words("nearest", "crowd", "thrower", "inciter", "offender"),
        "every": told("s between rounds or arrests", number(0.05, 1e5)),
        "ammunition": {"type": "integer"},
        "range": number(0, 250),
    }


def rung(api: Api, model: dict[str, Any]) -> Schema:
    count, reach, seconds = {"type": "integer"}, number(0, 250), number(0, 1e5)
    keys = {
        "name": TEXT,
        "stance": words_of(api, "stance"),
        "when": record({"within": reach, "people": count, "throws": count, "breaches": count}),
        "wait": told("s on the rung below before this one may be taken", seconds),
        "ease_after": told("s of quiet before stepping down", seconds),
        "arrest": FLAG,
        "spares_penned": told("Holds its fire while people are penned in", FLAG),
        **action_keys(model),
    }
    return record(keys, "name", "when", "ease_after")


def persona(model: dict[str, Any]) -> Schema:
    return record(
        {
            "tree": name_like(model["trees"]),
            "hostility": ranged(number(0, 1)),
            **dict.fromkeys(["arousal", "resolve", "temperament"], ranged(number(0, 100))),
            "speed": ranged(number(0, 15)),
            "armed": told("The share who are", number(0, 1)),
        }
    )


def clip(api: Api) -> Schema:
    keys = {
        "seconds": number(0.1, 25),
        "rank": told("It cuts short a clip of a higher one", whole(0, 255)),
        "voice": words_of(api, "voice"),
        "on": told("The event that starts it", words_of(api, "event_kind")),
        "value": told("That the event must have", TEXT),
    }
    return record(keys)


def place_kind(model: dict[str, Any]) -> Schema:
    seconds = number(0, 1e5)
    return record(
        {
            **dict.fromkeys(["slots", "per_row"], whole(1, 4096)),
            "queue": whole(0, 4096),
            "spacing": told("m between slots", number(0.1, 50)),
            "seconds": told("That a visit takes", ranged(seconds)),
            "activity": TEXT,
            "appeal": told("A weight in choosing among places", number(0, 1000)),
            "leaves": told("Its users then leave the world", FLAG),
            **dict.fromkeys(["period", "clip_every"], number(1, 1e5)),
            **dict.fromkeys(["open", "clearing"], seconds),
            "width": told("m; it makes this a crossing", number(0.5, 50)),
            "clip": name_like(model["clips"]),
        }
    )


def role(model: dict[str, Any]) -> Schema:
    return record(
        {
            "tree": name_like(model["trees"]),
            **dict.fromkeys(["emotions", "protected", "enters_zones", "watchful", "vehicle"], FLAG),
            "most_together": whole(0, 2**24),
            **dict.fromkeys(["heeds_crowd", "runs_for_work"], FLAG),
            "speed": number(0, 15),
            "speed_spread": number(0, 5),
            "radius": number(0.01, 10),
            "view_range": number(0, 250),
            "firmness": number(0.01, 1000),
            "strength": told("N up to which its firmness holds", number(0, 1e9)),
            "bulk": told("Times the radius, in a throng", number(1, 1.5)),
            "temperament": ranged(number(0, 100)),
            **dict.fromkeys(STARTING_FEELINGS, number(0, 100)),
        }
    )


def definitions(api: Api, library: Library) -> dict[str, Schema]:
    model = library.model
    emotion = words_of(api, "emotion", "none")
    factors = dict.fromkeys(FEELINGS, ANY_NUMBER)
    thresholds = record(dict.fromkeys(FEELINGS, number(0, 1000)))
    rule = {
        "when": name_like(sorted({each["when"] for each in model["rules"].values()})),
        "observer": words(*emotion["enum"], "any"),
        "unscaled": record(factors),
        "inverse": record(factors),
        "towards": told("What it draws each feeling towards, at its full level", thresholds),
        "at_once": told("What it raises each to at once", thresholds),
        "says": told('Follows "because" when someone is explained', TEXT),
        **factors,
    }
    transition = {
        "from": emotion,
        "to": emotion,
        "above": thresholds,
        "below": thresholds,
        "multiplier": name_like(model["transitions"]),
        "safe_for": number(0, 1e7),
        "enabled": FLAG,
    }
    urgency = {"rank": whole(0, 255), "pace": ANY_NUMBER, "seconds": ranged(ANY_NUMBER)}
    tables = {
        "roles": record(dict.fromkeys(words_of(api, "role")["enum"], ref("role"))),
        "nlws": table(record(weapon_keys(api)), model["nlws"]),
        "ground": table(record(ground_keys()), model["ground"]),
        "stimuli": table(record(stimulus_keys()), model["stimuli"]),
        "rules": table(record(rule), model["rules"]),
        "transitions": table(record(transition), model["transitions"]),
        "urgencies": table(record(urgency | {"activity": TEXT}), model["urgencies"]),
        "variables": told("Numbers that the host writes and trees test", list_of(TEXT, most=64)),
        "trees": table(ref("node"), model["trees"]),
        "clips": table(clip(api), model["clips"]),
        "places": table(place_kind(model), model.get("places", [])),
    }
    sections = {key: setting(key, value) for key, value in model.items() if key not in tables}
    sections["animation"]["properties"]["voices"] = table(words_of(api, "voice"), [])
    if "forces" in sections:
        forces, built_in = sections["forces"]["properties"], model["forces"]
        forces["ladders"] = table(list_of(rung(api, model), most=16), built_in["ladders"])
        forces["personas"] = table(persona(model), built_in["personas"])
        forces["named"] = table(record({"legitimacy": told("At first", number(0, 1))}), [])
        forces["tasks"]["properties"]["charge"] = record(action_keys(model))
    base = words("default", *dict.fromkeys(library.every("parameter_sets")))
    overrides = {"base": base, **{key: ref(key) for key in sections}, **tables}
    return {
        "model": either(base, record(overrides)),
        **sections,
        "role": role(model),
        "node": node(api, library),
    }
