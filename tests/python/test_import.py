"""crowdsim-import, on maps and plans that are drawn here."""

import gzip
import json
import os
import random
import sys
from pathlib import Path

import crowdsim
import ezdxf
import numpy as np
import osmium
import pyogrio
import pyproj
import pytest
import shapely
from crowdsim._import.command import main
from helpers import SCRIPTS, run
from manual import uses_of

HOME = 24.94, 60.17
TO_DEGREES = pyproj.Transformer.from_crs(
    pyproj.CRS(proj="aeqd", lon_0=HOME[0], lat_0=HOME[1], ellps="WGS84"), 4326, always_xy=True
).transform


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def imported(monkeypatch, capsys):
    def call(*arguments, fails=False):
        monkeypatch.setattr(sys, "argv", ["crowdsim-import", "--out=site.json", *arguments])
        if not fails:
            main()
            return capsys.readouterr().out
        with pytest.raises(SystemExit, match="2"):
            main()
        return capsys.readouterr().err

    return call


def area(kind):
    return shapely.from_wkt(Path(f"site.{kind}.wkt").read_text())


def leavers(start, end):
    """Of ten, in a minute."""
    crowd = {"name": "a", "role": "walker", "count": 10, "area": start, "exit": end}
    with crowdsim.World.load("site.json", overrides={"crowds": [crowd]}) as world:
        world.step(60)
        return world.exited


def write_map(name, ways, nodes=()):
    """Each is its points in metres, and its tags. Points that are alike are one node."""
    ids = {point: n for n, point in enumerate({p for points, _ in ways for p in points}, 1)}
    tags = dict(nodes)

    def tagged(given):
        return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in given.items())

    (west, east), (south, north) = TO_DEGREES([-50, 50], [-50, 50])
    text = f'<osm version="0.6"><bounds minlon="{west:.7f}" minlat="{south:.7f}" '
    text += f'maxlon="{east:.7f}" maxlat="{north:.7f}"/>'
    for point, n in ids.items():
        longitude, latitude = TO_DEGREES(*point)
        text += f'<node id="{n}" lon="{longitude:.7f}" lat="{latitude:.7f}">'
        text += f"{tagged(tags.get(point, {}))}</node>"
    for n, (points, given) in enumerate(ways, 1):
        refs = "".join(f'<nd ref="{ids[point]}"/>' for point in points)
        text += f'<way id="{n}">{refs}{tagged(given)}</way>'
    data = f"{text}</osm>".encode()
    Path(name).write_bytes(gzip.compress(data) if name.lower().endswith(".gz") else data)


def ring(*box):
    return list(shapely.box(*box).exterior.coords)


@pytest.mark.parametrize("name", ["town.osm", "TOWN.OSM.GZ"])
def test_a_map_gives_buildings_fences_with_gates_water_steps_and_roads(imported, name):
    ways = [
        (ring(10, 10, 30, 20), {"building": "yes"}),
        (ring(10, 30, 30, 40), {"building": "roof"}),
        ([(20, 5), (20, 25)], {"highway": "footway", "tunnel": "building_passage"}),
        ([(-10, -60), (-10, 0), (-10, 60)], {"barrier": "fence"}),
        (ring(-40, -40, -20, -30), {"barrier": "wall"}),
        (ring(30, -40, 40, -30), {"natural": "water"}),
        ([(0, 30), (0, 35)], {"highway": "steps", "width": "4 m"}),
        ([(45, -80), (45, 80)], {"highway": "primary", "lanes": "3"}),
        ([(0, -20), (30, -20)], {"highway": "primary", "tunnel": "yes"}),
    ]
    write_map(name, ways, [((-10, 0), {"barrier": "gate"})])
    said = imported(name)
    assert (
        "1  buildings, as walls" in said
        and "1  roofs" in said
        and "m² about (-30.0, -35.0)" in said
    )
    assert area("walls").intersection(shapely.box(0, 0, 50, 50)).area == pytest.approx(175, abs=0.5)
    assert area("steps").area == pytest.approx(20, abs=0.2)
    assert shapely.contains_xy(area("low"), [35, -30, -10, -10], [-35, -35, 9, 0]).tolist() == [
        1,
        1,
        1,
        0,
    ]
    (road,) = json.loads(Path("site.json").read_text())["roads"]
    assert road["width"] == pytest.approx(9.6)
    assert leavers({"box": [-20, 5, -15, 10]}, {"box": [0, 5, 2, 7]}) == 10
    with crowdsim.World.load("site.json") as world:
        assert (
            area("walls").boundary.distance(
                shapely.Point(world.from_lonlat(TO_DEGREES(30, 20))[:2])
            )
            < 0.02
        )


def test_the_command_is_as_the_manual_shows():
    for source, *rest in set(map(tuple, uses_of("crowdsim-import"))):
        write_map("a.osm", [(ring(0, 0, 9, 9), {"building": "yes"}), (ring(-9, -9, 20, 20), {})])
        with osmium.SimpleWriter(source) as writer:
            osmium.apply("a.osm", writer)
        run(SCRIPTS / "crowdsim-import", source, *rest)
        assert "is valid" in run(SCRIPTS / "crowdsim", "check", rest[-1])


@pytest.mark.parametrize("seed", range(3))
def test_a_plan_is_the_same_in_any_units_with_its_blocks_turned_and_scaled(imported, seed):
    dice = random.Random(seed)
    unit, per_metre = [(4, 1000), (6, 1), (2, 1 / 0.3048)][seed]
    plan = ezdxf.new(units=unit)
    plan.blocks.new("post").add_circle((0, 0), 0.1 * per_metre)
    plan.blocks.new("pair").add_blockref("post", (per_metre, 0)).grid((1, 2), (0, per_metre))
    space, turn, size = plan.modelspace(), dice.uniform(0, 360), dice.uniform(1, 1.5)
    how = {"layer": "S-COLS", "rotation": turn, "xscale": size, "yscale": size}
    space.add_blockref("pair", (5 * per_metre, 5 * per_metre), how)
    for points in (
        [(10, 4), (10, 0), (0, 0), (0, 10), (10, 10), (10, 5.2)],
        ring(12, 0, 15, 3),
        [(16, 0), (16, 3)],
        [(16, 3.4), (16, 6)],
    ):
        space.add_lwpolyline(np.array(points) * per_metre, dxfattribs={"layer": "A-WALL"})
    space.add_arc(
        (10 * per_metre, 4 * per_metre), 1.2 * per_metre, 0, 90, dxfattribs={"layer": "A-DOOR"}
    )
    space.add_text("<b>hall</b>")
    plan.saveas("hall.dxf")
    said = imported("hall.dxf")
    assert (
        "8 m² about (13.5, 1.5)" in said and "at (16.0, 3.2)" in said and "layer 'A-DOOR'" in said
    )
    way = np.array([np.cos(np.radians(turn)), np.sin(np.radians(turn))])
    assert area("walls").contains(shapely.Point(5 + size * way))
    assert len(shapely.get_parts(area("walls").intersection(shapely.box(1, 1, 9, 9)))) == 2
    assert leavers({"box": [0.5, 0.5, 2, 9]}, {"box": [18, 8, 20, 10]}) == 10


@pytest.mark.parametrize(
    ("name", "system"), [("buildings.shp", "EPSG:3067"), ("buildings.gpkg", "EPSG:3857")]
)
def test_a_gis_file_in_any_projection_comes_out_in_true_metres(imported, name, system):
    onto = pyproj.Transformer.from_crs(4326, system, always_xy=True).transform
    house = shapely.Polygon([onto(*TO_DEGREES(*corner)) for corner in ring(0, 0, 20, 10)])
    pyogrio.raw.write(name, shapely.to_wkb([house]), [], [], geometry_type="Polygon", crs=system)
    imported(name)
    assert area("walls").area == pytest.approx(200, abs=0.1)


def test_a_feature_that_cannot_be_read_is_told_of_even_in_an_ascii_terminal():
    yard = shapely.Polygon([TO_DEGREES(*corner) for corner in ring(0, 0, 20, 10)])
    features = [{"type": "Feature", "geometry": each} for each in (yard.__geo_interface__, None)]
    Path("a.geojson").write_text(
        json.dumps({"type": "FeatureCollection", "name": "pöllö", "features": features})
    )
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    said = run(SCRIPTS / "crowdsim-import", "a.geojson", "--out=site.json", env=plain)
    assert "1  layer 'p?ll?': features with no shape" in said


def test_a_level_is_baked_with_y_up_and_its_roof_is_told_apart(imported):
    slabs = [
        (x, height, z)
        for height, side in ((0, 12), (4, 5))
        for x, z in ((0, 0), (0, side), (side, side), (side, 0))
    ]
    Path("level.obj").write_text(
        "".join(f"v {x} {y} {z}\n" for x, y, z in slabs) + "f 1 2 3 4\nf 5 6 7 8\n"
    )
    assert "no way between them" in imported("level.obj")
    assert leavers({"box": [1, -4, 4, -1]}, {"box": [10, -11, 11, -10]}) == 10
    world = crowdsim.World.load("site.json")
    upstairs = world.add_area(shapely.box(0, -12, 12, 0), z=4)
    assert world.scatter(upstairs, 20)[:, 2].min() > 3


def test_half_a_plan_is_refused_and_a_word_within_a_layers_name_decides_nothing(imported):
    plan = ezdxf.new(units=6)
    for y, layer in enumerate(["Indoor partitions", "Fire-exit-signs", "A-DOOR"]):
        corners = [(0, y), (9, y), (9, y + 0.3), (0, y + 0.3)]
        plan.modelspace().add_lwpolyline(corners, close=True, dxfattribs={"layer": layer})
    plan.saveas("a.dxf")
    said = imported("a.dxf")
    assert "'Indoor partitions', as walls" in said
    assert "'Fire-exit-signs', by its name" in said
    assert "'A-DOOR', by its name" in said
    Path("half.dxf").write_bytes(Path("a.dxf").read_bytes()[:-2000])
    assert "cut short" in imported("half.dxf", fails=True)


def test_an_edited_scenario_is_not_written_over(imported):
    write_map("town.osm", [(ring(0, 0, 9, 9), {"building": "yes"})])
    imported("town.osm")
    Path("site.json").write_text("mine")
    assert "--replace" in imported("town.osm", fails=True)
    assert Path("site.json").read_text() == "mine"
    imported("town.osm", "--replace")


@pytest.mark.parametrize("name", ["a.osm", "a.osm.pbf", "a.dxf", "a.obj", "a.gpkg", "a.geojson"])
@pytest.mark.parametrize(
    "content", [b"", b"<osm version=", random.Random(1).randbytes(999)], ids=len
)
def test_a_damaged_file_is_named_and_nothing_is_written(imported, name, content):
    Path(name).write_bytes(content)
    assert name in imported(name, fails=True)
    assert [each.name for each in Path().iterdir()] == [name]


def test_plans_that_cannot_be_meant_are_refused_with_the_reason(imported):
    plan = ezdxf.new(units=0)
    plan.modelspace().add_line((0, 0), (30_000, 0))
    plan.saveas("a.dxf")
    assert "does not state its units" in imported("a.dxf", fails=True)
    assert "30 km across" in imported("a.dxf", "--units=m", fails=True)
    assert "no layer is called 'x'" in imported("a.dxf", "--units=mm", "--skip=x", fails=True)
    plan.blocks.new("0").add_line((0, 0), (1, 1))
    for n in range(1, 10):
        block = plan.blocks.new(str(n))
        for _ in range(10):
            block.add_blockref(str(n - 1), (0, 0))
    plan.modelspace().add_blockref("9", (0, 0))
    plan.saveas("a.dxf")
    assert "200,000 entities" in imported("a.dxf", "--units=mm", fails=True)
