"""The schema of a scenario's model. Plain settings take their keys from the built-in model."""

from typing import Any

from .description import Api
from .descriptors import Library
from .model_files import meanings, model_files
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


def setting(path: str, default: Any, comments: dict[str, str]) -> Schema:
    key = path.rpartition(".")[2]
    if isinstance(default, dict):
        if set(default) <= set(STEPS):
            return record({step: number(0, 1e6) for step in STEPS})
        return record({k: setting(f"{path}.{k}", value, comments) for k, value in default.items()})
    if key in CHOICES:
        kind = CHOICES[key]
    elif isinstance(default, list):
        count = len(default)
        kind = ranged(ANY_NUMBER) if count == 2 else list_of(ANY_NUMBER, count, count)
    else:
        kind = FLAG if isinstance(default, bool) else ANY_NUMBER
    kind = kind | {"default": default}
    return told(comments[path], kind) if comments.get(path) else kind


def weapon_keys(api: Api) -> dict[str, Schema]:
    share = number(0, 1)
    return {
        "class": told(
            "direct acts once a hit, and makes people recoil. area, the default, acts on "
            "entering and while inside. barrier acts on those at it, and as a segment is "
            "solid",
            words_of(api, "nlw_class"),
        ),
        "shape": told(
            "disc, the default, lies round the position; a cone or beam runs from it "
            "towards the target; a segment lies between the two",
            words_of(api, "shape"),
        ),
        "radius": told("m, of a disc; default 10", number(0.01, 8000)),
        "range": told("m, of a cone or beam; default 50", number(0.01, 16000)),
        "width": told("m, of a beam or segment; default 1", number(0.01, 8000)),
        "angle": told(
            "rad, from one edge of a cone to the other; default 0.5", number(0.001, 3.1416)
        ),
        "height": told("m that the effect reaches above and below; default 2", number(0, 16000)),
        "onset": told("s until it takes effect", number(0, 1e7)),
        "duration": told("s in effect; 0 is until it is stopped", number(0, 1e7)),
        "compellingness": told(
            "Default 1. With aggressiveness, it is the strength by which rules are scaled", share
        ),
        "aggressiveness": share,
        "sweep": told("rad that it swings to each side", number(0, 3.1416)),
        "sweep_period": told("s for one swing there and back; default 10", number(0.1, 1e7)),
        "stun": told(
            "s for which a direct hit roots a person, in place of the recoil", number(0, 3600)
        ),
        "knockback": told("s for which a hit drives a person back", number(0, 3600)),
        "injury": told(
            "Added on average by a hit, or on entering; any one adds up to three times that", share
        ),
        "hits_one": told("Only the nearest body is reached", FLAG),
        "growth": told(
            "s that a disc takes to reach its radius; its area grows steadily", number(0, 1e7)
        ),
        "drift": told(
            "The share of the wind's speed at which a disc moves. It slides along built-in walls",
            share,
        ),
        "half_life": told(
            "s in which a disc thins by half, ending at a tenth, walls or none; 0 is never",
            number(0, 1e6),
        ),
        "visibility": told(
            "m that one can see through a disc at full thickness, whatever the host "
            "answers; 0 is clear",
            number(0, 1e4),
        ),
        "thickness": told("At first; it scales strength, injury and murk. Default 1", share),
        "toxicity": told("The rate at which an area adds to the dose of those in it", share),
        "impulse": told("N s that a direct hit gives, away from the weapon", number(0, 1e4)),
        "strength": told("N/m at which a solid barrier gives way; 0 is never", number(0, 1e7)),
        "hazard": told("No force answers for it, and nobody counts as exposed", FLAG),
        "slip": told("The chance of a fall in each metre walked in an area", share),
        "burn": told("Injury a second in an area, to the protected too", share),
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
    model, targets = library.model, library.names("targets")
    child, target, far = ref("node"), words(*targets), ranged(number(0, 1e6))
    turns = either(whole(0, 2**31 - 1), words("forever"))
    return record(
        {
            "name": told("Shown when an agent is explained", TEXT),
            "activity": told(
                "A word to pick an animation by. Nodes below inherit it; default idle", TEXT
            ),
            "rank": told(
                "Against urgencies; the lower wins. Inherited; default 255",
                either(whole(0, 255), name_like(model["urgencies"])),
            ),
            "sequence": told("Runs each until one does not succeed", list_of(child, 1)),
            "fallback": told("Runs each until one does not fail", list_of(child, 1)),
            "branch": told(
                "A test, what follows its success, and what follows its failure; without the "
                "third, it fails when the test does",
                list_of(child, 2) | {"maxItems": 3},
            ),
            "reactive": told(
                "false: a sequence, fallback or branch goes straight back to the child that "
                "is running",
                FLAG,
            ),
            "checklist": told(
                "A sequence that takes up where it failed or was interrupted, and starts "
                "again only after its end",
                list_of(child, 1),
            ),
            "not": told("Swaps success and failure", child),
            "optional": told("Turns failure into success", child),
            "chance": told('Of starting "then", at each thought; otherwise it fails', number(0, 1)),
            "cooldown": told(
                's for which it fails after "then" has succeeded, or has run and then failed', far
            ),
            "repeat": told(
                'How many times "then" must succeed. Like a retry, it takes one turn in a '
                "thought, and like a timeout too it starts afresh once interrupted",
                turns,
            ),
            "retry": told('How many times "then" may fail, without waiting for mind.retry', turns),
            "timeout": told('s after which "then" is cut off, and fails', number(0.001, 1e6)),
            "once": told(
                "Is run to its end once. Afterwards its sequence, checklist or fallback "
                "passes over it; elsewhere it gives the same result again",
                child,
            ),
            "skip": told("false: a spent once gives its result again", FLAG),
            "then": child,
            "timer": told("Cooldowns with the same timer share it", TEXT),
            "subtree": told("Runs another tree", name_like(model["trees"])),
            "if": words(*library.names("conditions")),
            "do": words(*library.names("actions")),
            "target": either(target, ref("point")),
            "face": told("A target to turn to when standing", target),
            "shun": told(
                'Up to two targets not to run towards, with weights: {"officer": 4}',
                record({name: number(0, 100) for name in targets}) | {"maxProperties": 2},
            ),
            **dict.fromkeys(["distance", "within", "beyond", "seconds"], far),
            **dict.fromkeys(["above", "below"], ranged(ANY_NUMBER)),
            **dict.fromkeys(["is", "to", "of", "action", "stimulus", "place"], TEXT),
            "for": words_of(api, "rally"),
            "object": words_of(api, "thrown"),
            "pace": told("Times the walking speed; default 1", ranged(number(0.01, 10))),
            "skirt": told(
                "m to keep from weapons' effects on the way, and if 2 or more from its "
                "danger. On the way to an exit it shrinks, to reach a door or corner that is "
                "clear of the effect",
                ranged(number(0, 100)),
            ),
            "together": told("Keeps company with the group, and roams to the same points", FLAG),
        }
    )


def action_keys(model: dict[str, Any]) -> dict[str, Schema]:
    return {
        "nlw": name_like(model["nlws"]),
        "aim": told(
            "The nearest, by default; anyone at random; the latest thrower; the nearest "
            "inciting leader; or one who has lately thrown or struck",
            words("nearest", "crowd", "thrower", "inciter", "offender"),
        ),
        "every": told(
            "s between rounds or arrests; needed with either. A weapon with no duration "
            "lasts so long",
            number(0.05, 1e5),
        ),
        "ammunition": told(
            'For this squad and rung; needed with "nlw". Setting the ladder again refills it',
            {"type": "integer"},
        ),
        "range": told(
            "m from the line; by default and at most the officers' view range", number(0, 250)
        ),
    }


def rung(api: Api, model: dict[str, Any]) -> Schema:
    count, reach, seconds = {"type": "integer"}, number(0, 250), number(0, 1e5)
    keys = {
        "name": TEXT,
        "stance": told("The officers'; by default that of the rung below", words_of(api, "stance")),
        "when": told(
            "Any one calls for it: so many people (default 1) within so many m in front "
            "of the line; throws at the squad, or breaches of its line, in the last "
            "minute",
            record({"within": reach, "people": count, "throws": count, "breaches": count}),
        ),
        "wait": told("s to be spent on the rung below first", seconds),
        "ease_after": told("s without cause before stepping down", seconds),
        "arrest": told('In place of firing an "nlw"', FLAG),
        "spares_penned": told("Holds its fire while its line has people penned in", FLAG),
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
        "rank": told("It gives way only to a clip of a lower one", whole(0, 255)),
        "voice": words_of(api, "voice"),
        "on": told("The event that starts it", words_of(api, "event_kind")),
        "value": told("That the event must have", TEXT),
    }
    return record(keys)


def place_kind(model: dict[str, Any]) -> Schema:
    seconds = number(0, 1e5)
    return record(
        {
            "slots": told("Users at once; default 1", whole(1, 4096)),
            "per_row": told("Rows face its way, and run back from its position", whole(1, 4096)),
            "queue": told("How many may wait, in a file behind", whole(0, 4096)),
            "spacing": told("m between slots; default 0.8", number(0.1, 50)),
            "seconds": told("That a visit takes", ranged(seconds)),
            "activity": TEXT,
            "appeal": told(
                "A weight in choosing among places, of which the nearer are likelier too; "
                "default 1",
                number(0, 1000),
            ),
            "leaves": told("Its users then leave the world", FLAG),
            "period": told('s of a timetable: it serves for the first "open" s', number(1, 1e5)),
            "clip_every": told("s; default 10", number(1, 1e5)),
            **dict.fromkeys(["open", "clearing"], seconds),
            "width": told(
                "m; it makes this a crossing. People wait while it is not open, unless "
                'afraid. Cars stop from 3 s before it opens until "clearing" s after',
                number(0.5, 50),
            ),
            "clip": told("A gesture that users play", name_like(model["clips"])),
        }
    )


def role(model: dict[str, Any]) -> Schema:
    return record(
        {
            "tree": name_like(model["trees"]),
            **dict.fromkeys(["emotions", "vehicle"], FLAG),
            "protected": told("From weapons", FLAG),
            "enters_zones": told("Of exclusion", FLAG),
            "watchful": told("It looks about, whatever its tree needs", FLAG),
            "most_together": told("A larger group walks as it pleases", whole(0, 2**24)),
            "heeds_crowd": told("It samples those in view, whatever its tree needs", FLAG),
            "runs_for_work": told("And so frightens nobody by it", FLAG),
            "speed": number(0, 15),
            "speed_spread": number(0, 5),
            "radius": number(0.01, 10),
            "view_range": number(0, 250),
            "firmness": told(
                "In a contact each gives way in inverse proportion to this", number(0.01, 1000)
            ),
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
        "when": told(
            "A stimulus: one that a built-in rule names, one of the host's, or the rates "
            "someone_panic, group_fear, group_panic, other_inciting_leader and hailing. "
            "Those of the group come on top of those of someone",
            name_like(sorted({each["when"] for each in model["rules"].values()})),
        ),
        "observer": words(*emotion["enum"], "any"),
        "unscaled": told("Factors for which the strength is 1", record(factors)),
        "inverse": told("Factors that take 1 - strength", record(factors)),
        "towards": told(
            "What it draws each feeling towards, at the stimulus's full level", thresholds
        ),
        "at_once": told("What it raises each to at once", thresholds),
        "says": told('Follows "because" when someone is explained', TEXT),
        **dict.fromkeys(FEELINGS, told("A factor", ANY_NUMBER)),
    }
    transition = {
        "from": emotion,
        "to": emotion,
        "above": thresholds,
        "below": thresholds,
        "multiplier": told(
            "The transition whose personal multiplier it shares", name_like(model["transitions"])
        ),
        "safe_for": told("s out of danger, first", number(0, 1e7)),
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
    comments = {path: text for each in model_files().values() for path, text in meanings(each)}
    sections = {
        key: setting(key, value, comments) for key, value in model.items() if key not in tables
    }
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
