"""Reports, counts and futures."""

import csv
import json
import subprocess
from html.parser import HTMLParser

import crowdsim
import numpy as np
import pandas as pd
import pytest
import shapely
from crowdsim._intervals import interval, seeds_needed
from crowdsim._report.cells import densities
from crowdsim._report.observe import observe, unpack
from crowdsim._report.storeys import Storeys
from helpers import SCRIPTS, run
from hypothesis import given, settings
from hypothesis import strategies as st

NASTY = '=<script>alert("x")</script> $a_{$ {{ 1 }}'
ROOM = {
    "name": NASTY,
    "duration": 60,
    "walkable": {"box": [0, 0, 16, 8]},
    "obstacles": [{"box": [10, 0, 10.3, 3.5]}, {"box": [10, 4.5, 10.3, 8]}],
    "crowds": [
        {
            "name": NASTY,
            "role": "walker",
            "count": 40,
            "area": {"box": [0, 0, 8, 8]},
            "exit": {"box": [15, 0, 16, 8], "name": NASTY},
        }
    ],
    "counters": [{"name": NASTY, "from": [10.1, 3], "to": [10.1, 5]}],
    "zones": [{"kind": "untenable", "area": {"box": [0, 0, 9, 8], "name": NASTY}, "start": 10}],
}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, _):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_the_command_compares_two_scenarios_and_names_stay_text(tmp_path):
    wider = ROOM | {"obstacles": [{"box": [10, 0, 10.3, 2]}, {"box": [10, 6, 10.3, 8]}]}
    for name, scenario in {"a.json": ROOM, "b.json": wider}.items():
        (tmp_path / name).write_text(json.dumps({"crowdsim": 1} | scenario))
    command = ["report", "a.json", "b.json", "--seeds=3", "--out=out", "--workers=1"]
    said = run(SCRIPTS / "crowdsim-study", *command, cwd=tmp_path)
    assert "lower than in A" in said
    assert "Too few seeds" in said

    page = Page((tmp_path / "out/report.html").read_text(encoding="utf-8"))
    assert "script" not in page.tags
    assert page.tags.count("img") >= 6
    assert page.text.count(NASTY) >= 8
    runs = pd.read_csv(tmp_path / "out/runs.csv")
    assert list(runs.scenario + runs.seed.astype(str)) == ["A1", "A2", "A3", "B1", "B2", "B3"]
    plain = json.loads(run(SCRIPTS / "crowdsim", "run", "a.json", "--json", cwd=tmp_path))
    assert runs.clear_time[0] == plain["clear_time"]
    assert plain["exits"] == {NASTY: 40}
    with (tmp_path / "out/caught.csv").open(encoding="utf-8") as file:
        caught = list(csv.DictReader(file))
    assert len(caught) == runs.zone_1_caught.sum() > 0
    assert {row["crowd"] for row in caught} == {"'" + NASTY}


def test_a_run_that_does_not_clear_is_not_averaged_in():
    made = crowdsim.report(ROOM | {"duration": 8}, seeds=1, workers=1, progress=False)
    assert "had not cleared" in made.findings[0]
    assert f"of “{NASTY}” on the move" in made.findings[0]
    assert "The time to clear" not in repr(made)
    assert made.runs.clear_time.isna().all()


def test_those_who_have_no_exit_are_not_passed_over():
    staying = {"name": "staff", "role": "walker", "positions": [[13, 1], [13, 7]]}
    room = ROOM | {"crowds": [*ROOM["crowds"], staying]}
    made = crowdsim.report(
        room, seeds=1, workers=1, progress=False, overrides={"zones.0.duration": 5}
    )
    assert "with no exit and so not counted: 2 of “staff”" in made.findings[1]
    assert "from 10 s to 15 s" in made.findings[2]


@pytest.mark.parametrize(
    ("text", "reason"), [("", "a.json"), ('{"crowdsim": 1, "crowds": []}', "nobody")]
)
def test_a_scenario_with_nothing_in_it_is_refused(tmp_path, text, reason):
    (tmp_path / "a.json").write_text(text)
    command = [SCRIPTS / "crowdsim-study", "report", "a.json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert reason in done.stderr


@pytest.mark.parametrize("z", [0, 1.8])
def test_the_margin_and_the_queue_are_what_watching_each_tick_finds(z):
    layer = crowdsim.World.load(ROOM, overrides={"zones.0.area.z": z})
    with layer as world, crowdsim.World.load(ROOM) as twin:
        row, area, last = observe(world), twin.zones[0].area, 0
        caught = 0
        while twin.agent_count:
            twin.step()
            caught = twin.count(area=area) if twin.ticks <= 200 else caught
            last = twin.time if twin.count(area=area) else last
    assert row["zone_1_margin"] == pytest.approx(10 - last)
    assert row["zone_1_caught"] == caught > 0
    assert row["time_50"] < row["time_95"] <= row["clear_time"]
    cells = unpack(row["details"]["cells"])
    worst = cells.loc[cells.queueing.idxmax()]
    assert np.hypot(worst.x - 9, worst.y - 3.5) < 2


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.floats(0.4, 0.7), st.booleans())
def test_an_even_crowd_has_one_density_beside_walls_and_on_each_storey(spacing, has_storeys):
    side = 14 * spacing
    x, y = (np.mgrid[:14, :14].reshape(2, -1) + 0.5) * spacing
    heights = [0, 3] if has_storeys else [0]
    points = np.concatenate([np.c_[x, y, np.full_like(x, z)] for z in heights])
    with crowdsim.World() as world:
        world.set_ground(floors=[crowdsim.Floor(z, shapely.box(0, 0, side, side)) for z in heights])
        ground = Storeys(world)
    found, _ = densities(points, ground.at(points[:, 2]), ground)
    assert found.mean() == pytest.approx(spacing**-2, rel=0.15)
    assert found == pytest.approx(spacing**-2, rel=0.4)


def test_the_seeds_said_to_be_needed_do_bring_the_interval_within_its_margin():
    random = np.random.default_rng(1)
    for margin in (0.2, 0.5, 1):
        count = seeds_needed(pd.Series([-1, 1]) / 2**0.5, margin)
        for size, is_enough in (count, True), (count - 1, False):
            values = pd.Series(random.normal(size=size))
            mean, low, _ = interval(values / values.std())
            assert (mean - low <= margin) == is_enough


def test_futures_differ_by_seed_and_option_and_leave_the_world_alone():
    world = crowdsim.World.load(ROOM | {"zones": []})
    world.run(5)
    before = world.state_hash
    options = {"wait": None, "slow": lambda branch: branch.write({}, speed=0.8)}
    table = crowdsim.futures(world, options, seeds=3, until=90, workers=1, progress=False)
    times = table.pivot(index="seed", columns="option", values="clear_time")
    assert (times.slow > times.wait).all()
    assert times.wait.nunique() > 1
    assert world.state_hash == before
    again = world.branch(2)
    again.run(90)
    assert again.clear_time == times.wait[2]
    with pytest.raises(crowdsim.ArgumentError, match="until"):
        crowdsim.futures(world, until=5)


def test_counters_are_added_and_read_in_the_maps_own_coordinates():
    world = crowdsim.World(origin=(500_000, 0))
    exit_area = world.add_area(shapely.box(500_008, -2, 500_009, 2))
    world.name_area(exit_area, "väst")
    world.spawn([(500_000, 0), (500_001, 1)], exit=exit_area)
    line = world.add_counter("line", line=[(500_005, -5), (500_005, 5)])
    world.add_counter("start", area=shapely.box(499_999, -5, 500_003, 5))
    assert (world.counters["start"].present, world.clear_time) == (2, None)
    world.step(10)
    assert (world.counters["line"].net, world.counters["line"].start) == (2, (500_005, -5))
    assert world.exits == {"väst": 2}
    assert world.clear_time == world.exit_counts["väst"].last_time
    with pytest.raises(crowdsim.ArgumentError, match="taken"):
        world.add_counter("LINE", line=[(500_000, 0), (500_001, 0)])
    world.remove_counter(line)
    assert list(world.counters) == ["start"]
