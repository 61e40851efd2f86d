"""Search teams, a cast that performs, and the search study."""

import crowdsim
import numpy as np
import pandas as pd
import pytest
from crowdsim import ArgumentError, EventKind, Gesture, Sense, World
from crowdsim._study import search
from crowdsim._study.command import main

ORIGIN = (385_000, 6_672_000)


def test_bait_is_heard_passed_on_and_muted_on_the_map():
    world = World(max_signals=4, origin=ORIGIN)
    places = np.add(ORIGIN, [[0, 0], [5, 0]])
    scout, deaf = world.spawn(places, role="seeker", speed=0, sound_skill=[0.5, 0])
    assert np.isnan(world.query("task")["task"]).all()
    world.form_bonds()
    world.set_bond(scout, [])
    bait = np.add(ORIGIN, (0, 30))
    world.emit_signal("sound", bait, strength=0.8, lifetime=99, decay="instant")
    world.step(3)
    heard = world.query("task", "priority", "informant", ids=[deaf])
    assert heard["task"][0, :2] == pytest.approx(bait, abs=0.01)
    assert (heard["priority"][0], heard["informant"][0]) == (pytest.approx(0.4), scout)
    assert world.links["sender"].tolist() == [scout]
    assert world.signals["sense"].tolist() == [Sense.SOUND]
    world.add_zone("signal", area=np.add(bait, [[-3, -3], [3, -3], [0, 3]]), sound=0)
    assert world.zones[0].factors == (1, 0, 1)
    world.step(12)
    assert not world.query("priority")["priority"].any()


def test_a_chosen_cast_performs_for_a_player_that_the_host_moves():
    world = World(has_actors=True, events=["act"])
    chosen = crowdsim.cast(0.8, count=5)
    ids = world.spawn_cast([[0, 0], [40, 0]], chosen)
    [player] = world.spawn([[0, 0]], role="external", radius=0.2, player=True)
    for x in np.arange(0, 40, 0.06):
        world.write({"ids": [player]}, position=[[x, 0]])
        world.step()
    cues = world.poll_events()
    assert sorted(cues["agent"]) == sorted(ids)
    ratings = crowdsim.Ratings()
    assert sorted(cues["value"]) == sorted(ratings[act].gesture for act in chosen.acts)
    with pytest.raises(ArgumentError, match="yodel"):
        world.spawn_cast([[0, 0], [40, 0]], ["idle", "yodel"])


def test_every_character_of_a_rating_study_plays_its_act(tmp_path):
    crowdsim.write_rating_study(tmp_path, acts=["point_intimate", "walk_across_intimate"])
    for gesture in (Gesture.POINT, Gesture.WALK_ACROSS):
        world = World.load(tmp_path / f"{gesture.name.lower()}_intimate.json", events=["act"])
        world.run()
        cues = world.poll_events()
        assert set(cues["kind"]) == {EventKind.ACT}
        assert cues["value"].tolist() == [gesture] * 10


def test_a_running_world_takes_another_timeline():
    bait = {"at": 3, "do": "signal", "sense": "sound", "position": [0, 0], "range": 99}
    world, edited = (
        World.load("search-maze"),
        World.load("search-maze", overrides={"timeline": [bait]}),
    )
    world.step(2)
    world.copy_timeline(edited)
    world.step(4)
    edited.step(6)
    assert np.array_equal(world.query("position")["position"], edited.query("position")["position"])


@pytest.mark.parametrize("name", search.EXPERIMENTS)
def test_every_setting_of_an_experiment_runs(name):
    plan = search.EXPERIMENTS[name]
    for scenario in plan.scenarios.values():
        for point in crowdsim.grid(plan.spans):
            world = World.load(scenario, overrides={**plan.overrides, **point, "duration": 0.1})
            assert search.run_until_cleared(world)["targets"] >= 4


def test_the_study_reports_the_maze(tmp_path, capsys):
    options = ["--seeds", "2", "--workers", "1", "--out", str(tmp_path)]
    assert main(["search", "--experiments", "Maze", *options]) == 0
    summary = pd.read_csv(tmp_path / "summary.csv").set_index("row")
    assert summary["share_found"].to_dict() == {"skill": 1, "none": 0}
    assert "through bonds alone" in capsys.readouterr().out
    assert (tmp_path / "search.png").stat().st_size
    assert main(["search", "--experiments", "mace", *options]) == 2
    assert main(["search", "--experiments", "maze", "--set", "search.bonding=none", *options]) == 2
