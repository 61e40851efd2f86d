"""Input past each stated limit, and small input that asks for something huge."""

from collections.abc import Callable
from dataclasses import dataclass

from .growing import STAND, crowds, listed, timeline
from .inputs import (
    MIB,
    SCENARIO,
    Input,
    boxes,
    check,
    circle,
    crowd,
    each,
    meshed,
    model,
    points,
    ratings,
    squares,
    tree,
)


@dataclass(frozen=True)
class Limit:
    most: int
    make: Callable[[int], Input]
    far: int  # well past it, but in a file that is not itself too large
    words: str = ""  # of the message, if it does not give the limit as a plain number

    @property
    def named(self) -> str:
        return self.words or str(self.most)


def roaming(area: str) -> Input:
    return check(crowd('"positions":[[0,0]],"roam":{"file":"map"}'), map=area)


def nested(opening: str, core: str, closing: str, depth: int) -> str:
    return opening * depth + core + closing * depth


def counted(key: str, item: str, count: int) -> Input:
    return check(crowd(f'"count":1,"rate":1,"area":{BOX},"{key}":[{each(item, count)}]'))


def compound(gates: int, area: str = '{"box":[0,0,7000,9]}', y: float = 0) -> str:
    gate = f'{{"from":[#.1,{y}],"to":[#.9,{y}]}}'
    return f'{{"area":{area},"gates":[{each(gate, gates)}]}}'


def doubling(levels: int, copies: int = 0) -> Input:
    """Each tree is two of the one before."""
    trees = [f'"t{i + 1}":{{"sequence":[{each(SUBTREE, [i, i])}]}}' for i in range(levels)]
    trees += [f'"copy{i}":{{"subtree":"t{levels}"}}' for i in range(copies)]
    return model("trees", f'"t0":{STAND},{",".join(trees)}')


def host_actions(count: int) -> Input:
    trees = (
        f'"t{first}":{{"sequence":[{each(HOST, range(first, min(first + 5000, count)))}]}}'
        for first in range(0, count, 5000)
    )
    return model("trees", ",".join(trees))


def crossing(count: int) -> Input:
    lines = [f"[{-9},{i}],[7000,{i}]" for i in range(0, 2 * count, 2)]
    lines += [f"[{i},{-9}],[{i},7000]" for i in range(0, 2 * count, 2)]
    return listed("roads", '{"points":[#]}', lines)


def on_a_floor(key: str, item: str, count: int) -> Input:
    floors = each(f'{{"z":#,"walkable":{BOX}}}', [0, 3])
    return check(f'"floors":[{floors}],"{key}":[{each(item, count)}]')


def posts_in_a_round_room(count: int) -> Input:
    posts = each('{"circle":[0.#,0,0.2]}', range(count))
    return check(f'"walkable":"{circle(3000, 3)}","obstacles":[{posts}]')


BOX = '{"box":[0,0,9,9]}'
HOST = '{"do":"host","action":"a#"}'
RUNG = '{"name":"r#","when":{"within":9},"ease_after":1}'
LADDER = f'"l#":[{RUNG}]'
MAP = '{"file":"map"}'
NOT = '{"not":'
SUBTREE = '{"subtree":"t#"}'
WORD = '"w#"'
TRIANGLE = "v 0 0 0\nv 9 0 0\nv 0 9 0\n"
ENTRY, TACTIC = '"e#":{}', '"t#":[]'
SIGN = '{"position":[0,0],"to":[1,1]}'
SQUARE = "POLYGON((0 0,9 0,9 9,0 9))"

LIMITS = {
    "bytes of a scenario": Limit(
        64 * MIB, lambda n: Input(("check", SCENARIO), {SCENARIO: n}), 1 << 33, "64 MiB"
    ),
    "bytes of a map": Limit(
        64 * MIB, lambda n: check('"walkable":{"file":"map"}', map=n), 1 << 33, "64 MiB"
    ),
    "bytes of ratings": Limit(64 * MIB, ratings, 1 << 33, "64 MiB"),
    "JSON values": Limit(
        5_000_000, lambda n: check(f'"name":[{"0," * (n - 3)}]'), 30_000_000, "5,000,000"
    ),
    "JSON depth": Limit(100, lambda n: check(f'"name":{nested("[", "", "]", n - 1)}'), 1_000_000),
    "WKT depth": Limit(
        32, lambda n: roaming(nested("GEOMETRYCOLLECTION(", SQUARE, ")", n)), 100_000
    ),
    "keys of an override": Limit(
        100, lambda n: check('"seed":1', f"--set={each('k', n, '.')}=1"), 50_000
    ),
    "keys made by overrides": Limit(
        1000, lambda n: check('"seed":1', *(f"--set=model.k{i}=1" for i in range(n))), 50_000
    ),
    "agents": Limit(1 << 24, lambda n: check(crowd(f'"count":{n},"area":{BOX}')), 10**18),
    "agents of all crowds": Limit(
        16,
        lambda n: check(crowds(f'"role":"walker","count":{1 << 20},"area":#', [BOX] * n)),
        5000,
        "16777216",
    ),
    "metres from the origin": Limit(
        8192, lambda n: check(f'"obstacles":[{{"box":[0,0,{n},1]}}]'), 10**30, "8 km"
    ),
    "points of an area": Limit(
        1_000_000, lambda n: roaming(f"POLYGON(({'0 0,' * (n - 1)}0 0))"), 15_000_000
    ),
    "waypoints": Limit(1_000_000, lambda n: counted("waypoints", "[0,0]", n), 1_600_000),
    "walls of obstacles": Limit(
        50_000, lambda n: listed("obstacles", "#", list(boxes(n, 2, 1))), 800_000, "200000"
    ),
    "walls of circles": Limit(
        6_250, lambda n: listed("obstacles", '{"circle":[0,0,9]}', n), 900_000, "200000"
    ),
    "walls of the ground": Limit(
        200_000, lambda n: check('"walkable":{"file":"map"}', map=circle(n, 7000)), 1_000_000
    ),
    "stretches of road": Limit(
        100_000, lambda n: check(f'"roads":[{{"points":[{each("#", points(n + 1))}]}}]'), 1_500_000
    ),
    "crossings of roads": Limit(724, crossing, 3000, "262144"),
    "zones": Limit(
        4096, lambda n: listed("zones", f'{{"kind":"exclusion","area":{BOX}}}', n), 500_000
    ),
    "floors": Limit(4096, lambda n: listed("floors", f'{{"z":0,"walkable":{BOX}}}', n), 400_000),
    "stairs": Limit(
        10_000,
        lambda n: on_a_floor("stairs", '{"from":[1,1,0],"to":[7,1,3],"width":1}', n),
        300_000,
    ),
    "links": Limit(
        10_000, lambda n: on_a_floor("links", '{"from":[1,1,0],"to":[7,1,0]}', n), 400_000
    ),
    "bytes of a mesh": Limit(64 * MIB, meshed, 1 << 33, "64 MiB"),
    "triangles": Limit(1_000_000, lambda n: meshed(TRIANGLE + "f 1 2 3\n" * n), 8_000_000),
    "corners of a face": Limit(256, lambda n: meshed(f"{TRIANGLE}f{' 1' * n}"), 30_000_000),
    "queues": Limit(10_000, lambda n: listed("queues", '{"points":[[0,0],[1,0]]}', n), 500_000),
    "points of a queue": Limit(
        256, lambda n: listed("queues", f'{{"points":[{each("#", points(n))}]}}', 1), 1_500_000
    ),
    "signs": Limit(
        10_000,
        lambda n: check(
            f'"signs":[{each(SIGN, n)}],' + crowd(f'"positions":[[0,0]],"exit":[{BOX}]')
        ),
        500_000,
    ),
    "counters": Limit(
        4096, lambda n: listed("counters", f'{{"name":"c#","area":{BOX}}}', n), 500_000
    ),
    "bytes of a counter's name": Limit(
        63, lambda n: listed("counters", f'{{"name":"{"x" * n}","area":{BOX}}}', 1), 60_000_000
    ),
    "viewers": Limit(64, lambda n: listed("viewers", "[0,0]", n), 1_500_000),
    "places": Limit(
        65_536, lambda n: listed("places", '{"kind":"bench","position":[0,0]}', n), 900_000
    ),
    "slots of a place": Limit(
        4096,
        lambda n: listed("places", f'{{"kind":"bench","position":[0,0],"slots":{n}}}', 1),
        10**12,
    ),
    "tactics": Limit(256, lambda n: check(f'"tactics":{{{each(TACTIC, n)}}}'), 2_000_000),
    "forces": Limit(15, lambda n: listed("squads", '{"name":"s#","force":"f#"}', n), 4000),
    "personas": Limit(255, lambda n: model("forces", f'"personas":{{{each(ENTRY, n)}}}'), 900),
    "stimuli": Limit(15, lambda n: model("stimuli", each('"s#":{"reach":9}', n)), 900, "16"),
    "kinds of ground": Limit(32, lambda n: model("ground", each('"g#":{"cost":2}', n)), 900),
    "clips": Limit(255, lambda n: model("clips", each('"c#":{"seconds":1,"rank":1}', n)), 900),
    "squads": Limit(4096, lambda n: listed("squads", '{"name":"s#"}', n), 1_000_000),
    "compounds": Limit(64, lambda n: listed("compounds", compound(1), n), 100_000),
    "gates": Limit(32, lambda n: listed("compounds", compound(n), 1), 100_000),
    "corners of a compound": Limit(
        10_000, lambda n: listed("compounds", compound(1, f'"{circle(n, 500)}"', 500), 1), 500_000
    ),
    "exits": Limit(64, lambda n: counted("exit", BOX, n), 500_000),
    "factors of a schedule": Limit(1440, lambda n: counted("schedule", "1", n), 4_000_000),
    "duration": Limit(10**8, lambda n: check(f'"duration":{n}'), 10**300),
    "time of an entry": Limit(
        10**8, lambda n: timeline('{"at":#,"do":"wind","wind":[0,0]}', [str(n)]), 10**300
    ),
    "threads": Limit(
        256, lambda n: Input(("run", "evacuation", "--duration=0", f"--threads={n}")), 10**12
    ),
    "rules": Limit(224, lambda n: model("rules", each('"r#":{"when":"panic_onset"}', n)), 900),
    "transitions": Limit(
        64, lambda n: model("transitions", each('"t#":{"from":"calm","to":"fear"}', n)), 900
    ),
    "keys laid over the model's": Limit(
        1000, lambda n: model("rules", each('"r#":{}', n)), 1_000_000
    ),
    "presets": Limit(1000, lambda n: model("nlws", each('"w#":{}', n)), 2_000_000),
    "variables": Limit(
        64, lambda n: check(f'"model":{{"variables":[{each(WORD, n)}]}}'), 2_000_000
    ),
    "ladders": Limit(256, lambda n: model("forces", f'"ladders":{{{each(LADDER, n)}}}'), 900),
    "rungs": Limit(16, lambda n: model("forces", f'"ladders":{{"l":[{each(RUNG, n)}]}}'), 500_000),
    "trees": Limit(1000, lambda n: model("trees", each(f'"t#":{STAND}', n)), 2_000_000),
    "nodes of a tree": Limit(10_000, lambda n: tree(each(STAND, n - 1)), 2_000_000),
    "nodes through subtrees": Limit(11, doubling, 30, "10000"),
    "nodes of all trees": Limit(60, lambda n: doubling(11, n), 900, "500000"),
    "levels of a tree": Limit(
        64, lambda n: model("trees", f'"t":{nested(NOT, STAND, "}", n)}'), 90
    ),
    "cooldown timers": Limit(
        128, lambda n: tree(each(f'{{"cooldown":1,"then":{STAND}}}', n)), 1_000_000
    ),
    "activities": Limit(256, lambda n: tree(each('{"do":"stand","activity":"a#"}', n)), 1_000_000),
    "host actions": Limit(10_000, host_actions, 1_000_000),
    "characters of a cast": Limit(
        10_000, lambda n: Input(("cast", "--target=0.5", f"--count={n}")), 10**12
    ),
    "rated acts": Limit(
        10_000, lambda n: ratings("act,rating\n" + each("own #,0.5\n", n, "")), 3_000_000
    ),
    "bytes of an act's name": Limit(
        200, lambda n: ratings(f"act,rating\n{'x' * n},0.5"), 60_000_000
    ),
    "columns of ratings": Limit(
        16_384, lambda n: ratings(f"act,rating{',x' * (n - 2)}\nidle,0.5"), 30_000_000
    ),
    "title rows": Limit(100, lambda n: ratings("title\n" * n + "act,rating\nidle,0.5"), 10_000_000),
}


CLOSE_PAIRS = "more than 200000000 close pairs"
MANY_PASSINGS = "more than 4000000000 times"

# Each with words of its refusal.
DEMANDING: dict[str, tuple[Callable[[], Input], str]] = {
    "a crowd too large for its area": (
        lambda: check(crowd(f'"count":500000,"area":{BOX}')),
        "do not fit",
    ),
    "more people than memory": (
        lambda: check(crowd('"count":16000000,"area":{"box":[0,0,7000,7000]}')),
        "out of memory",
    ),
    "a crowd under an obstacle": (
        lambda: check(f'"obstacles":[{BOX}],' + crowd(f'"count":500,"area":{BOX}')),
        "free ground",
    ),
    "cars with no road": (
        lambda: check(
            '"roads":[{"points":[[-99,-99],[-50,-99]]}],'
            + crowd(f'"count":50000,"area":{BOX}', "car")
        ),
        "road for only",
    ),
    "one large map, often": (
        lambda: check(f'"obstacles":[{each(MAP, 5000)}]', map=circle(100000, 5000)),
        "200000",
    ),
    "a file with no end": (lambda: Input(("check", "/dev/zero")), "64 MiB"),
    "a snapshot with no end": (
        lambda: Input(("run", "--resume=/dev/zero")),
        "not a crowdsim snapshot",
    ),
    "obstacles in a heap": (lambda: listed("obstacles", BOX, 20000), CLOSE_PAIRS),
    "specks": (lambda: listed("obstacles", "#", list(boxes(40000, 0.05, 0.02))), CLOSE_PAIRS),
    "a finely drawn pillar": (lambda: check(f'"obstacles":["{circle(50000, 9)}"]'), CLOSE_PAIRS),
    "a finely drawn room": (lambda: check(f'"walkable":"{circle(150000, 9)}"'), CLOSE_PAIRS),
    "posts in a finely drawn room": (lambda: posts_in_a_round_room(300), CLOSE_PAIRS),
    "ways among posts": (lambda: posts_in_a_round_room(30), MANY_PASSINGS),
    "ground in a heap": (
        lambda: check(f'"walkable":"MULTIPOLYGON({each("(#)", squares(5000, 0.01))})"'),
        CLOSE_PAIRS,
    ),
    "triangles in a heap": (lambda: meshed(TRIANGLE + "f 1 2 3\n" * 900_000), "50000000 cells"),
    "stairs in a heap": (
        lambda: on_a_floor("stairs", '{"from":[1,1,0],"to":[7,1,3],"width":1}', 10_000),
        CLOSE_PAIRS,
    ),
    "links in a heap": (
        lambda: on_a_floor("links", '{"from":[1,1,0],"to":[7,1,0]}', 10_000),
        "20000000 straight",
    ),
    "zones in a heap": (
        lambda: listed("zones", '{"kind":"exclusion","area":{"circle":[0.#,0,9]}}', 4000),
        CLOSE_PAIRS,
    ),
    "long walls in a heap": (lambda: listed("compounds", compound(1), 64), MANY_PASSINGS),
    "posts in sight of each other": (
        lambda: listed("obstacles", "#", list(boxes(49900, 20, 0.01))),
        "20000000 straight",
    ),
    "roads in a heap": (lambda: listed("roads", '{"points":[[0,0],[50,0]]}', 50000), CLOSE_PAIRS),
    "roads side by side": (
        lambda: listed("roads", '{"points":[[0,#],[7000,#]]}', [f"{i / 20}" for i in range(50000)]),
        CLOSE_PAIRS,
    ),
}
