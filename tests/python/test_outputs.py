"""Trajectories, plots and the replay page."""

import html
import os
import re

import crowdsim
import numpy as np
import pedpy
import pytest
import shapely
from crowdsim import World, plots
from helpers import ROOM, run
from matplotlib import pyplot

DOOR = [(10.15, 4.4), (10.15, 5.6)]


def flow_by_pedpy(recorded, path):
    recorded.write_pedpy(path)
    data = pedpy.load_trajectory(trajectory_file=path)
    assert (data.frame_rate, len(data.data)) == (recorded.frame_rate, len(recorded.columns["id"]))
    _, crossings = pedpy.compute_n_t(traj_data=data, measurement_line=pedpy.MeasurementLine(DOOR))
    times = np.sort(crossings.frame) / data.frame_rate
    np.testing.assert_allclose(times, recorded.crossings(DOOR), atol=1.01 / data.frame_rate)
    return (len(times) - 1) / (times[-1] - times[0])


@pytest.mark.parametrize("cap", [None, 0.5])
def test_pedpy_measures_the_flow_that_we_report(tmp_path, cap):
    world = World.load(ROOM, overrides={"crowds.people.count": 50})
    if cap:
        world.add_flow_cap(*DOOR, flow=cap)
    recorded = crowdsim.record(world, 150)
    assert len(recorded.crossings(DOOR)) == world.exited == 50
    flow = recorded.flow(shapely.LineString(DOOR))
    assert flow_by_pedpy(recorded, tmp_path / "tracks.txt") == pytest.approx(flow, rel=0.01)
    if cap:
        assert flow == pytest.approx(cap, rel=0.1)


def test_only_a_first_crossing_between_the_lines_ends_counts():
    tracks = {
        1: [(-1, 0), (3, 0), (-1, 0)],
        2: [(-1, 5), (1, 5), (2, 5)],
        3: [(3, 0), (1, 0), (-1, 0)],
    }
    rows = [(time, agent, *track[time]) for time in range(3) for agent, track in tracks.items()]
    columns = dict(zip(["time", "id", "x", "y"], np.array(rows).T, strict=True))
    recorded = crowdsim.Trajectories(1, columns, {})
    assert recorded.crossings([(0, -1), (0, 1)]).tolist() == [0.25, 1.5]
    assert np.isnan(recorded.flow([(0, 4), (0, 6)]))


def test_the_frame_holds_what_the_commands_csv_does(market, tmp_path):
    import pandas as pd

    arguments = ["market-tear-gas", "--duration=40.3", "--every=2", f"--csv={tmp_path / 'c.csv'}"]
    run(os.environ["CROWDSIM"], "run", *arguments)
    theirs = pd.read_csv(tmp_path / "c.csv")
    fields = ["crowd", "emotion", "activity", "velocity"]
    ours = crowdsim.record(market, 40.3, every=2, fields=fields).to_pandas()
    assert market.time == 40.3
    for name in ("time", "id", "crowd", "emotion", "activity"):
        assert ours[name].tolist() == theirs[name].tolist()
    np.testing.assert_allclose(ours[["x", "y"]], theirs[["x", "y"]], atol=0.001)
    assert {"velocity_x", "velocity_y"} < set(ours)


@pytest.mark.parametrize("every", [0, -1, 0.07, np.nan])
def test_samples_must_fall_on_ticks(market, every):
    with pytest.raises(ValueError, match="every"):
        crowdsim.record(market, every=every)


def test_plots_draw_everyone_and_everything(market):
    recorded = crowdsim.record(market, 35, every=1)
    market.deploy_nlw("hpm", (0, 0), (30, 5))
    market.deploy_nlw("hpm", (0, 0), (30, -9), shape="cone", angle=0.3, range=40)
    scene = plots.scene(market)
    assert sum(len(dots.get_offsets()) for dots in scene.collections) == market.agent_count
    assert len(scene.patches) == 1 + len(market.obstacles) + 3
    assert scene.get_xlim()[1] < 200  # the beam is far longer
    lines = [line for each in plots.paths(recorded).collections for line in each.get_segments()]
    assert sum(len(line) - 1 for line in lines) == 35 * market.agent_count
    assert plots.emotions(recorded).dataLim.ymax == market.agent_count
    pyplot.close("all")


def test_an_empty_world_can_be_recorded_and_plotted(world):
    recorded = crowdsim.record(world, 1)
    assert recorded.to_pandas().empty
    assert not plots.paths(recorded, plots.scene(world)).collections
    pyplot.close("all")


def test_the_replay_is_the_commands_page_and_leaves_the_world_alone(market, tmp_path, caplog):
    page = tmp_path / "c.html"
    run(os.environ["CROWDSIM"], "run", "market-tear-gas", "--duration=33", f"--html={page}")
    replay = crowdsim.replay(market, 33)
    replay.save(tmp_path / "python.html")
    assert (tmp_path / "python.html").read_bytes() == page.read_bytes()
    assert (market.time, caplog.text) == (0, "")
    inline = re.fullmatch(r'<iframe [^<>]*srcdoc="([^"<>]*)"></iframe>', replay._repr_html_())
    assert html.unescape(inline[1]) == replay.page


def test_a_replay_that_would_leave_out_callbacks_is_refused(market):
    market.set_host(visibility=lambda lines: False)
    with pytest.raises(crowdsim.UnsupportedError, match="callbacks"):
        crowdsim.replay(market)


@pytest.mark.parametrize("x", [14.9, 15])
def test_those_who_cross_a_line_and_leave_between_two_frames_are_counted(x):
    world = crowdsim.World.load(ROOM, events="arrived")
    tracks = crowdsim.record(world, until=60, every=0.5)
    assert len(tracks.crossings([(x, 0), (x, 10)])) == world.exited == 20
    assert crowdsim.EventKind.EXITED not in world.poll_events()["kind"]


def test_nobody_crosses_a_line_while_out_of_the_selection(world):
    there_and_back = world.add_itinerary([(9, 0), (9, 2), (-9, 2)], reach=0.3)
    world.spawn([(0, -2)], itinerary=there_and_back)
    tracks = crowdsim.record(world, until=30, near=(0, 0, 4))
    assert tracks.columns["y"].min() < 0 < tracks.columns["y"].max()
    assert not len(tracks.crossings([(-5, 0), (5, 0)]))


def test_a_plot_of_one_storey_has_only_its_people_and_ground():
    floors = [{"z": z, "walkable": {"box": [z * 3, 0, 20, 10]}} for z in (0, 3)]
    stairs = [{"from": [3, 5, 0], "to": [9, 5, 3], "width": 2}]
    crowd = {"name": "a", "role": "walker", "positions": [[1, 1, 0], [12, 1, 0], [12, 1, 3]]}
    with World.load({"floors": floors, "stairs": stairs, "crowds": [crowd]}) as world:
        for z, people, shapes in ((None, 3, 3), (0, 2, 2), (3, 1, 2)):
            ax = plots.scene(world, z=z)
            assert len(ax.collections[0].get_offsets()) == people
            assert len(ax.patches) == shapes
