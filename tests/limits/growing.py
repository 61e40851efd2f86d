"""Each way in which input can grow: a size that takes milliseconds, and input of any size."""

import json
import math
from collections.abc import Callable

from .inputs import (
    SCENARIO,
    Input,
    boxes,
    check,
    circle,
    crowd,
    each,
    lattice,
    meshed,
    model,
    points,
    ratings,
    run,
    squares,
    standing,
    text,
)

STAND = '{"do":"stand"}'
ANSWERS = "participant,act,upset,distressed,alert,nervous\n"


def crowds(keys: str, values: list[str]) -> str:
    listed = (f'{{"name":"c{i}",{keys.replace("#", value)}}}' for i, value in enumerate(values))
    return f'"crowds":[{",".join(listed)}]'


def placed(count: int) -> str:
    return crowds('"role":"walker","positions":[#]', list(points(count)))


def scattered(count: int, more: str = "") -> str:
    return crowds(f'"role":"walker","count":5,"area":#{more}', list(boxes(count)))


def jumbled(count: int) -> Input:
    side = 3 * math.isqrt(count)
    return check(
        crowds('"role":"walker","count":5,"area":#', [f'{{"box":[0,0,{side},{side}]}}'] * count)
    )


def guardians(count: int) -> Input:
    pair = (
        '{"name":"p#","role":"demonstrator","positions":[[0,0]]},'
        '{"name":"c#","role":"demonstrator","count":1,"children_of":"p#"}'
    )
    return check(f'"crowds":[{each(pair, count)}]')


def people(count: int) -> str:
    side = math.isqrt(count) + 1
    return crowd(f'"count":{count},"area":{{"box":[0,0,{side},{side}]}}')


def holes(count: int) -> Input:
    far = 10 * math.isqrt(count) + 20
    rings = f"(-5 -5,{far} -5,{far} {far},-5 {far}),{each('#', squares(count))}"
    return check(f'"walkable":"POLYGON({rings})"')


def features(count: int) -> Input:
    """Buildings in degrees, as a place to roam, so that reading them is all that is timed."""
    rings = (
        f"[{x:.5f},{y:.5f}],[{x + 6e-5:.5f},{y:.5f}],[{x:.5f},{y + 6e-5:.5f}]"
        for x, y in lattice(count, 1e-4)
    )
    feature = '{"type":"Feature","geometry":{"type":"Polygon","coordinates":[[#]]}}'
    collection = f'{{"type":"FeatureCollection","features":[{each(feature, rings)}]}}'
    return check(crowd('"positions":[[0,0]],"roam":{"file":"map"}'), map=collection)


def properties(count: int) -> Input:
    keys = each('"k#":1', count)
    area = f'{{{keys},"type":"Polygon","coordinates":[[[0,0],[0.001,0],[0,0.001]]]}}'
    return check(f'"walkable":{area}')


def mentions(count: int, keys: str = '"positions":[#],"roam":{"file":"map"}') -> Input:
    """Ten times the crowds, who share a map that is ten times as large."""
    listed = crowds(f'"role":"walker",{keys}', list(points(count)))
    return check(listed, map=circle(100 * count, 1000))


def saw(count: int) -> Input:
    """A round wall with a tooth for each metre."""
    radii = (count / 15 + i % 2 / 2 for i in range(count))
    turns = (math.tau * i / count for i in range(count))
    corners = (
        f"{r * math.cos(t):.3f} {r * math.sin(t):.3f}" for r, t in zip(radii, turns, strict=True)
    )
    return check(f'"walkable":"POLYGON(({",".join(corners)}))"')


def doors(count: int) -> Input:
    listed = (f'{{"door":"d{i}","area":{box}}}' for i, box in enumerate(boxes(count)))
    return check(f'"obstacles":[{",".join(listed)}]')


def timeline(pattern: str, values: int | list[str], more: str = standing(1)) -> Input:
    return check(f'{more},"timeline":[{each(pattern, values)}]')


def squads_at_work(count: int) -> Input:
    """Each with its own officers and protesters, 80 m from the next."""
    squads, people = [], []
    for i in range(count):
        x, y = i % 32 * 80, i // 32 * 80
        squads.append({"name": f"s{i}", "from": [x - 5, y], "to": [x + 5, y]})
        line, yard = {"box": [x - 5, y - 1, x + 5, y]}, {"box": [x - 5, y + 5, x + 5, y + 15]}
        people += [
            {"name": f"o{i}", "role": "officer", "squad": f"s{i}", "count": 8, "area": line},
            {"name": f"d{i}", "role": "demonstrator", "hostility": 0.6, "count": 20, "area": yard},
        ]
    return run(f'"squads":{json.dumps(squads)},"crowds":{json.dumps(people)}', "--duration=5")


def seekers_at_work(count: int) -> Input:
    field = {"box": [0, 0, 20 * count**0.5, 20 * count**0.5]}
    people = [
        {"name": role, "role": role, "count": size, "area": field, "roam": field}
        for role, size in [("seeker", count), ("target", count // 5)]
    ]
    return run(f'"crowds":{json.dumps(people)}', "--duration=5")


def roads(count: int) -> Input:
    corners = (f"[{x + 20},{y}],[{x},{y}],[{x},{y + 20}]" for x, y in lattice(count, 20))
    listed = each('{"points":[#]}', corners)
    return check(f'"roads":[{listed}]')


def listed(key: str, pattern: str, values: int | list[str]) -> Input:
    return check(f'"{key}":[{each(pattern, values)}]')


def overrides(count: int) -> Input:
    return check(placed(count), *(f"--set=crowds.c{i}.speed=1" for i in range(count)))


def trees(count: int) -> Input:
    nodes = each('{"do":"wait","seconds":#}', 100)
    return model("trees", each(f'"t#":{{"sequence":[{nodes}]}}', count))


def snapshot(count: int) -> Input:
    saving = ("run", SCENARIO, "--duration=0", "--save=saved")
    return Input(("run", "--resume=saved", "--duration=0"), {SCENARIO: text(people(count))}, saving)


def recording(option: str) -> Callable[[int], Input]:
    return lambda seconds: run(people(50), f"--duration={seconds}", f"{option}=/dev/null")


def columns(count: int) -> Input:
    others = each("x#", count)
    return ratings(f"act,rating,{others}\n" + each(f"own #,0.5,{'x,' * count}\n", 100, ""))


def terrain(count: int) -> Input:
    """Rolling ground, of about so many squares."""
    side = math.isqrt(count) + 1
    vertices = (f"v {x} {y} {math.sin(x / 9):.2f}\n" for x, y in lattice(side * side, 1))
    firsts = (row * side + column + 1 for row in range(side - 1) for column in range(side - 1))
    faces = (f"f {n} {n + 1} {n + side + 1} {n + side}\n" for n in firsts)
    return meshed("".join([*vertices, *faces]))


def tower(storeys: int) -> Input:
    floors = each('{"z":#,"walkable":{"box":[0,0,20,10]}}', range(0, 3 * storeys, 3))
    ends = (
        f'[6,{2 + z % 2 * 6},{z}],"to":[12,{2 + z % 2 * 6},{z + 3}]'
        for z in range(0, 3 * storeys - 3, 3)
    )
    stairs = each('{"width":2,"from":#}', ends)
    return check(f'"floors":[{floors}],"stairs":[{stairs}]')


def spread(pattern: str, count: int) -> str:
    """One to each 100 m2. X and Y stand for its place, E for 6 m east of that, and # its number."""
    places = enumerate(lattice(count, 10))
    return ",".join(
        pattern.translate(str.maketrans({"X": f"{x}", "Y": f"{y}", "E": f"{x + 6}", "#": f"{n}"}))
        for n, (x, y) in places
    )


def halls(key: str, pattern: str, count: int) -> Input:
    far = 10 * math.isqrt(count) + 20
    floors = each(f'{{"z":#,"walkable":{{"box":[-5,-5,{far},{far}]}}}}', [0, 3])
    return check(f'"floors":[{floors}],"{key}":[{spread(pattern, count)}]')


def at_work(key: str, pattern: str, count: int) -> Input:
    """One of these to each five people, who come and go among them."""
    far = 10 * math.isqrt(count) + 10
    field = f'{{"box":[0,0,{far},{far}]}}'
    exits = f'"exit":[{{"box":[0,0,2,2]}},{{"box":[{far},0,{far + 2},2]}}],"stranger":true'
    walking = f'"roam":{field}' if key == "places" else exits
    people = crowd(f'"count":{5 * count},"area":{field},{walking}', "civilian")
    return run(f'"{key}":[{spread(pattern, count)}],{people}', "--duration=10")


GROWING: dict[str, tuple[int, Callable[[int], Input]]] = {
    "keys in an object": (30_000, properties),
    "letters in a name": (1_000_000, lambda n: check(f'"name":"{"x" * n}"')),
    "people in a crowd": (5_000, lambda n: check(people(n))),
    "positions": (5_000, lambda n: check(standing(n))),
    "waypoints": (
        20_000,
        lambda n: check(crowd(f'"positions":[[0,0]],"waypoints":[{each("#", points(n))}]')),
    ),
    "crowds with positions": (1_000, lambda n: check(placed(n))),
    "crowds with areas": (1_000, lambda n: check(scattered(n))),
    "crowds in one area": (1_000, jumbled),
    "crowds with rates": (1_000, lambda n: check(scattered(n, ',"rate":1'))),
    "crowds of children": (1_000, guardians),
    "crowds that share a map": (30, mentions),
    "crowds placed on one map": (30, lambda n: mentions(n, '"count":5,"area":{"file":"map"}')),
    "obstacles": (500, lambda n: listed("obstacles", "#", list(boxes(n)))),
    "doors": (500, doors),
    "holes": (500, holes),
    "points of a wall": (3_000, saw),
    "points of an obstacle": (1_000, lambda n: check(f'"obstacles":["{circle(n, n / 5)}"]')),
    "points of an area": (
        50_000,
        lambda n: check(crowd(f'"count":100,"area":"{circle(n, 5000)}"')),
    ),
    "GeoJSON features": (3_000, features),
    "roads": (2_000, roads),
    "flow caps": (
        5_000,
        lambda n: listed("flow_caps", '{"from":#,"to":[-5,-5],"flow":1}', list(points(n))),
    ),
    "zones": (400, lambda n: listed("zones", '{"kind":"exclusion","area":#}', list(boxes(n)))),
    "squares of a mesh": (10_000, terrain),
    "storeys": (6, tower),
    "stairs": (100, lambda n: halls("stairs", '{"from":[X,Y,0],"to":[E,Y,3],"width":2}', n)),
    "links": (100, lambda n: halls("links", '{"from":[X,Y,0],"to":[X,Y,3]}', n)),
    "queues at work": (200, lambda n: at_work("queues", '{"points":[[X,Y],[E,Y]]}', n)),
    "signs at work": (200, lambda n: at_work("signs", '{"position":[X,Y],"to":[1,1]}', n)),
    "counters at work": (
        200,
        lambda n: at_work("counters", '{"name":"c#","from":[X,Y],"to":[E,Y]}', n),
    ),
    "places at work": (200, lambda n: at_work("places", '{"kind":"bench","position":[X,Y]}', n)),
    "squads": (400, lambda n: listed("squads", '{"name":"s#"}', n)),
    "squads at work": (60, squads_at_work),
    "seekers at work": (600, seekers_at_work),
    "timeline entries": (3_000, lambda n: timeline('{"at":#,"do":"set","crowd":"a","speed":1}', n)),
    "entries at the start": (
        1_000,
        lambda n: timeline('{"at":0,"do":"set","crowd":"c#","speed":1}', n, placed(n)),
    ),
    "named weapons": (
        3_000,
        lambda n: timeline(
            '{"at":1#,"do":"deploy","nlw":"tear_gas","name":"w#","position":[0,0]}', n
        ),
    ),
    "added obstacles": (
        500,
        lambda n: timeline('{"at":1,"do":"add_obstacle","area":#}', list(boxes(n)), '"seed":1'),
    ),
    "overrides": (1_000, overrides),
    "trees of 100 nodes": (90, trees),
    "characters in a cast": (1_000, lambda n: Input(("cast", "--target=0.5", f"--count={n}"))),
    "rated acts": (1_000, lambda n: ratings("act,rating\n" + each("own #,0.5\n", n, ""))),
    "rows of answers": (10_000, lambda n: ratings(ANSWERS + each("#,idle,5,50,9,7\n", n, ""))),
    "columns of ratings": (1_600, columns),
    "people in a snapshot": (10_000, snapshot),
    "seconds of CSV": (100, recording("--csv")),
    "seconds of replay": (100, recording("--html")),
}

# The power of the size that time grows with, where the docs say that it is above 1.
POWERS = {"points of a wall": 1.3, "storeys": 2, "links": 2}
