"""seeds.py TARGET FOLDER: writes FOLDER/seeds/ and FOLDER/dictionary from our own files."""

import json
import os
import random
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
STRING = r'"(?:[^"\\\n]|\\.)*"'
MOST_IN_A_CROWD = 5  # as many as a search needs to find anyone
LAST_COMMAND = 1.0  # s; the scenario target runs for a little longer

RING = [[0, 0], [30, 0], [30, 20], [12, 9], [0, 20], [0, 0]]
HOLE = [[3, 2], [3, 5], [8, 5], [8, 2], [3, 2]]

HALL = {"box": [0, 0, 12, 8]}
HOUSE = {
    "crowdsim": 1,
    "floors": [{"z": 0, "walkable": HALL}, {"z": 3, "walkable": HALL, "low": True}],
    "stairs": [{"from": [3, 4, 0], "to": [8, 4, 3], "width": 2}],
    "links": [{"from": [10, 2, 3], "to": [10, 2, 0], "kind": "lift", "seconds": 4}],
    "crowds": [
        {"name": "a", "role": "walker", "count": 6, "area": HALL | {"z": 3}, "goal": [1, 1, 0]},
        {"name": "b", "role": "external", "positions": [[3, 7]], "length": 4},
    ],
}


def texts(*patterns: str) -> Iterator[str]:
    for pattern in patterns:
        for path in sorted(ROOT.glob(pattern)):
            yield path.read_text(encoding="utf-8")


def parse(text: str) -> Any:
    for unwanted in (r"//.*|/\*[\s\S]*?\*/", r",(?=\s*[]}])"):
        text = re.sub(rf"({STRING})|{unwanted}", lambda match: match[1] or "", text)
    return json.loads(text)


def scenarios_in(*patterns: str) -> Iterator[Any]:
    for source in texts(*patterns):
        for start in re.finditer(r"\bJSON\((?=\s*\{)", source):
            try:
                found, _ = json.JSONDecoder().raw_decode(source[start.end() :].lstrip())
            except ValueError:
                continue  # it has a macro or a format in it
            if "crowdsim" in found:
                yield found


def shrink(scenario: Any) -> Any:
    """Few people, and the whole timeline within the first second."""
    for crowd in scenario.get("crowds", []):
        if isinstance(crowd.get("count"), int):
            crowd["count"] = min(crowd["count"], MOST_IN_A_CROWD)
    timed = [entry for entry in scenario.get("timeline", []) if "at" in entry]
    last = max([entry["at"] for entry in timed] + [LAST_COMMAND])
    for entry in timed:
        entry["at"] = round(entry["at"] * LAST_COMMAND / last, 2)
    return scenario


def builtin_scenarios() -> list[Any]:
    """The stadium takes too long to build under the sanitizers, so a house stands in for it."""
    found = (shrink(parse(text)) for text in texts("lib/**/scenarios/*.json"))
    return [HOUSE if "floors" in scenario else scenario for scenario in found]


def busy_scenarios() -> list[Any]:
    """The tests' own two, which between them have something of nearly everything."""
    return list(scenarios_in("tests/io/saved.h", "tests/support/all_packs.h"))


def models() -> Iterator[tuple[str, Any]]:
    """Each pack's data in pieces, with a built-in scenario that depends on it."""
    for path, scenario in {
        "sim/model": "evacuation",
        "packs/riot/riot": "market-tear-gas",
        "packs/civilians/civilians": "market-explosion",
        "packs/forces/forces": "compound-heavy-handed",
        "packs/search/search": "search-ring",
        "packs/casting/casting": "street-cast",
        "packs/unrest/unrest": "derby",
        "packs/player/player": "high-street",
        "packs/places/places": "high-street",
    }.items():
        for key, section in parse(next(texts(f"lib/{path}.json"))).items():
            yield scenario, {key: section}


def scenario_seeds() -> Iterator[str]:
    yield from map(json.dumps, builtin_scenarios())
    yield from (json.dumps(shrink(found)) for found in scenarios_in("tests/*/*.[ch]"))
    for name, model in models():
        scenario = shrink(parse(next(texts(f"lib/**/scenarios/{name}.json"))))
        yield json.dumps(scenario | {"model": model})
    plain = {"crowdsim": 1, "crowds": [{"name": "a", "role": "walker", "positions": [[1, 1]]}]}
    for shape in (next(wkt_seeds()), next(geojson_seeds())):
        overrides = 'seed=3\ncrowds.a.goal=[20, 5]\ncrowds.0.name=b\nmodel.variables=["v"]'
        yield "\0".join([json.dumps(plain | {"walkable": {"file": "map"}}), overrides, shape])
    ramp = "v 0 0 0\nv 20 0 4\nv 20 10 4\nv 0 10 0\nf 1 2 3\nf 1/1 3//1 -1\n"
    yield "\0".join(
        [json.dumps(plain | {"navmesh": {"file": "map"}}), "crowds.a.goal=[9, 5]", ramp]
    )


def json_seeds() -> Iterator[str]:
    yield from texts("lib/**/scenarios/*.json")
    yield '\ufeff{"a": [1e3, -0.5, {"name": "b"},], /* c */ "d": "\\u00e9\\ud83d\\ude00\\n"}'
    yield '{"a": [{"name": "b"}], "c": {"d": true}}\0{"c": {"d": null, "e": []}}\0a.b.f={"g": 1}'


def wkt_seeds() -> Iterator[str]:
    ring, hole = (", ".join(f"{x} {y}" for x, y in points) for points in (RING, HOLE))
    yield f"POLYGON (({ring}), ({hole}))"
    yield f'SRID=27700;MULTIPOLYGON ((({ring})), EMPTY, (({hole})))\n"POINT (1 2)"'
    yield "GEOMETRYCOLLECTION Z (MULTIPOINT ((1 2 3)), POLYGON Z ((0 0 1, 9 0 1, 9 9 1, 0 0 1)))"
    for text in texts("lib/**/scenarios/*.json"):
        yield from re.findall(r'"((?:MULTI)?POLYGON[^"]*)"', text)


def geojson_seeds() -> Iterator[str]:
    for longitude, latitude in ((0, 51.5), (179.9999, -16.8)):
        rings = [[[longitude + x / 1e5, latitude + y / 1e5] for x, y in r] for r in (RING, HOLE)]
        polygon = {"type": "Polygon", "coordinates": rings}
        yield json.dumps(polygon)
        features = [{"type": "Feature", "geometry": shape} for shape in (polygon, None)]
        yield json.dumps({"type": "FeatureCollection", "features": features})
    parts = [{"type": "MultiPolygon", "coordinates": [[RING], [HOLE]]}, {"type": "Point"}]
    for name in ("site grid", "urn:ogc:def:crs:EPSG::27700"):
        system = {"type": "name", "properties": {"name": name}}
        yield json.dumps({"type": "GeometryCollection", "crs": system, "geometries": parts})


def obj_seeds() -> Iterator[str]:
    corners = (0, 0), (9, 0), (9, 6), (0, 6)
    hall, gallery = ("".join(f"v {x + z} {y} {z}\n" for x, y in corners) for z in (0, 3))
    ramp = "v 9 0 0\nv 18 0 3\nv 18 6 3\nv 9 6 0\nf -4 -3 -2 -1\n"
    yield f"{hall}f 1 2 3\nf 1/1 3//1 -1\n"
    yield f"\ufeff# two storeys\r\no a\r\n{hall}{gallery}f 1 2 3 4\nf 5 6 \\\n7 8\n{ramp}"
    yield "".join(f"v {x} {y} {x / 10}\n" for x, y in RING[:-1]) + "f 1 2 3 4 5\n"


def csv_seeds() -> Iterator[str | bytes]:
    ratings = (
        'act,rating,gesture,looks,proximity\nyell_social,0.8\n"a, ""b""",.1,point,yes,personal\n'
    )
    yield ratings
    yield ratings.encode("utf-16")
    yield "\ufeffsep=;\r\nA title\r\n\r\nAct;Rating (%);Source\r\nyell_social;80,5;ours\r\n"
    heading = "participant\tact\tupset\tdistressed\talert\tnervous\n"
    yield heading + "1\tb\t1\t20\t30\t100\n2\tb\t5\t6\t7\t8\n"


def pdu(kind: int, size: int, entity: int, *fields: tuple[int, bytes]) -> bytes:
    """From another federate, about our second agent if it names a target."""
    whole = bytearray(size)
    start = struct.pack(">4BIH2x6H", 7, 1, kind, 1, 0, size, 2, 2, entity, 1, 3001, 2)
    for at, value in ((0, start), *fields):
        whole[at : at + len(value)] = value
    return bytes(whole)


def dis_seeds() -> Iterator[bytes]:
    """At latitude and longitude 0, where east is y and north is z."""
    place, velocity = struct.pack(">3d", 6378137, 2, 1), struct.pack(">3f", 0, -9, 1)

    def packed(*datagrams: bytes) -> bytes:
        return b"".join(struct.pack(">BH", 2, len(each)) + each for each in datagrams)

    def typed(*parts: int) -> bytes:
        return struct.pack(">2BH4B", *(parts + (0,) * 7)[:7])

    states = []
    for number, kind in enumerate(
        [(1, 1, 0, 81), (1, 1, 0, 1), (3, 1, 0, 50), (3, 1), (1, 1), (1, 2)]
    ):
        motion = (36, velocity), (48, place), (88, bytes([2 * number])), (104, velocity * 2)
        states.append(pdu(1, 144, number, (18, bytes([number, 0])), (20, typed(*kind)), *motion))
    yield from map(packed, states)
    yield packed(b"".join(states), pdu(4, 60, 0, (32, velocity)))
    yield packed(states[3], pdu(67, 72, 3, (18, bytes(2)), (20, velocity), (32, place)))
    for kind in [(2, 8, 0, 2, 1), (2, 9, 225, 2, 14), (2, 1), (2, 2), (2, 3), (8,)]:
        event = 30, struct.pack(">3H", 2, 2, kind[-1])
        fire = pdu(2, 96, 3, event, (40, place), (64, typed(*kind)))
        detonation = pdu(3, 104, 3, event, (48, place), (72, typed(*kind)), (100, b"\1"))
        yield packed(states[3], fire, detonation)


def mapping_seeds() -> Iterator[str | bytes]:
    yield json.dumps(parse(next(texts("examples/dis/mapping.json"))))
    for example in re.findall(r"```jsonc\n(.*?)```", next(texts("docs/dis.md")), re.DOTALL):
        yield from (example, example.encode("utf-16"))
    yield '\ufeff/* a */ {"publish": [{"crowd": "p\\u0075blic", "type": "3:1"},], // b\n}'
    yield '{"munitions": [{"type": "*", "weapon": "hpm", "duration": 1e1}]}'


def calls_seeds() -> Iterator[bytes]:
    for seed in range(24):
        yield random.Random(seed).randbytes(240)


def outputs(option: str, seconds: float) -> Iterator[bytes]:
    """What the command writes for each scenario."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "scenario.json"), Path(folder, "output")
        for scenario in builtin_scenarios() + busy_scenarios():
            source.write_text(json.dumps(scenario))
            arguments = ["run", f"{source}", f"--duration={seconds}", f"{option}={output}"]
            run = subprocess.run([os.environ["CROWDSIM"], *arguments], capture_output=True)
            if run.returncode:
                sys.exit(f"a seed's scenario no longer runs: {run.stderr.decode()}")
            yield output.read_bytes()


def snapshot_seeds() -> Iterator[bytes]:
    yield from outputs("--save", 3.5)
    yield from outputs("--save", 8)


def recording_seeds() -> Iterator[bytes]:
    for page in outputs("--html", 9):
        records = page[page.index(b'{"kind":"run"') :].partition(b"</script>")[0]
        yield records.replace(b'"kind":"found"', b'"kind":"breach"', 1)  # none comes so soon


# Each target's seeds, and the sources whose short strings are its dictionary.
TARGETS: dict[str, tuple[Callable[[], Iterator[str | bytes]], list[str]]] = {
    "json": (json_seeds, ["lib/base/json*.c"]),
    "scenario": (scenario_seeds, ["lib/[imsw]*/*.c", "lib/packs/*/*.c", "lib/**/*.json"]),
    "wkt": (wkt_seeds, ["lib/io/wkt.c"]),
    "geojson": (geojson_seeds, ["lib/io/geojson.c"]),
    "obj": (obj_seeds, ["lib/io/obj.c"]),
    "csv": (csv_seeds, ["lib/base/csv.c", "lib/packs/casting/*.c"]),
    "dis": (dis_seeds, []),
    "mapping": (mapping_seeds, ["examples/dis/mapping.c", "lib/world/names.c", "lib/sim/fields.c"]),
    "calls": (calls_seeds, []),
    "snapshot": (snapshot_seeds, []),
    "recording": (recording_seeds, []),
}


def main(target: str, folder: Path) -> None:
    seeds, sources = TARGETS[target]
    (folder / "seeds").mkdir(parents=True)
    for number, seed in enumerate(seeds()):
        (folder / "seeds" / str(number)).write_bytes(
            seed.encode() if isinstance(seed, str) else seed
        )
    strings = {found for text in texts(*sources) for found in re.findall(STRING, text)}
    words = sorted(word for word in strings if re.fullmatch(r'"[\w=-]{1,40}"', word, re.ASCII))
    (folder / "dictionary").write_text("".join(f"{word}\n" for word in words) or "# none\n")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
