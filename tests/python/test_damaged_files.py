"""Each reader in Python, on seeded changes to a sound file: it reads it, or says why not.

MUTANTS sets how many there are of each.
"""

import contextlib
import json
import os
import random
import re
import sys
from pathlib import Path

import crowdsim
import ezdxf
import pytest
from crowdsim._calibration.counts import read_counts
from crowdsim._calibration.measures import gauges_of
from crowdsim._calibration.tracks import observe_tracks
from crowdsim._import.command import main
from helpers import ROOM

MUTANTS = int(os.environ.get("MUTANTS", "60"))
ODD = ["", "0", "-1", "nan", "inf", "1e30", "-1e308", "1e-320", "99999999999999999999", "é", "\n"]
CORNERS = [(24.94, 60.17), (24.9404, 60.17), (24.9404, 60.1702), (24.94, 60.1702), (24.94, 60.17)]


def mutant(text, dice):
    """Words are changed and not bytes, or nearly all would be refused for their syntax."""
    pieces = re.split(r"([\w.-]+)", text)
    numbers = [i for i, piece in enumerate(pieces) if re.fullmatch(r"-?[\d.]+", piece)]
    for _ in range(dice.randint(1, 3)):
        place = dice.choice(numbers) if dice.random() < 0.6 else dice.randrange(len(pieces))
        pieces[place] = dice.choice(ODD if dice.random() < 0.7 else pieces)
    return "".join(pieces)


def street_map():
    nodes = (f'<node id="{n}" lon="{x}" lat="{y}"/>' for n, (x, y) in enumerate(CORNERS[:4], 1))
    way = '<way id="{}">{}<tag k="{}" v="{}"/><tag k="width" v="6"/><tag k="lanes" v="2"/></way>'
    refs = [f'<nd ref="{n}"/>' for n in (1, 2, 3, 4, 1)]
    return (
        '<osm version="0.6">'
        '<bounds minlon="24.939" minlat="60.169" maxlon="24.941" maxlat="60.171"/>'
        f"{''.join(nodes)}{way.format(1, ''.join(refs), 'building', 'yes')}"
        f"{way.format(2, ''.join(refs[:2]), 'highway', 'primary')}</osm>"
    )


def plan():
    drawing = ezdxf.new("R12")
    drawing.blocks.new("post").add_circle((0, 0), 0.1)
    space = drawing.modelspace()
    space.add_blockref("post", (3, 3), dxfattribs={"rotation": 30, "xscale": 2})
    space.add_polyline2d([(0, 0), (9, 0), (9, 6), (0, 6)])
    space.add_arc((5, 3), 1, 0, 90)
    drawing.saveas("whole.dxf")
    text = Path("whole.dxf").read_text()
    return "  0\nSECTION\n  2\n" + text[text.index("BLOCKS\n") :]


def geojson():
    shape = {"type": "Polygon", "coordinates": [CORNERS]}
    return json.dumps(
        {"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": shape}]}
    )


def kml():
    ring = " ".join(f"{x},{y},0" for x, y in CORNERS)
    return (
        "<kml><Document><Placemark><Polygon><outerBoundaryIs><LinearRing><coordinates>"
        f"{ring}</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark></Document></kml>"
    )


def level():
    return "v 0 0 0\nv 0 0 9\nv 9 1 9\nv 9 1 0\nf 1 2 3 4\n"


def counts():
    return "time,exit\n0,0\n2,3\n4.5,7\n6,12\n"


def tracks():
    rows = (f"{who} {frame} {who}.5 {frame}.25 0\n" for who in (1, 2) for frame in range(5))
    return "# framerate: 2 fps\n# id frame x/m y/m z/m\n" + "".join(rows)


def import_site(name):
    options = ["--units=m"] * name.endswith(".dxf")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            sys, "argv", ["crowdsim-import", name, "--out=site.json", "--replace", *options]
        )
        try:
            main()
        except SystemExit as stop:
            assert stop.code == 2
            raise crowdsim.CrowdError from None


def count(name):
    crowd = ROOM["crowds"][0] | {"exit": {"box": [15, 0, 16, 10], "name": "exit"}}
    with crowdsim.World.load(ROOM | {"crowds": [crowd]}) as world:
        read_counts(name, gauges_of(world), 0, 60)


def track(name):
    observe_tracks(name, None, 0, 60)


READERS = {
    "a.osm": (street_map, import_site),
    "a.dxf": (plan, import_site),
    "a.geojson": (geojson, import_site),
    "a.kml": (kml, import_site),
    "a.obj": (level, import_site),
    "counts.csv": (counts, count),
    "tracks.txt": (tracks, track),
}


@pytest.mark.parametrize("name", READERS)
def test_a_changed_file_is_read_or_refused_and_nothing_else(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make, read = READERS[name]
    sound = make()
    Path(name).write_text(sound, encoding="utf-8")
    read(name)
    for seed in range(MUTANTS):
        print("seed", seed)
        Path(name).write_text(mutant(sound, random.Random(seed)), encoding="utf-8")
        with contextlib.suppress(crowdsim.CrowdError):
            read(name)
