"""Squads, compounds, wind and the study of rules of engagement."""

import crowdsim
import numpy as np
import pandas as pd
import pytest
from crowdsim import ArgumentError, CrowdError, Purpose, SquadTask, World
from crowdsim._study import rules
from crowdsim._study.command import main

YARD = [(1e6 - 20, -10), (1e6, -10), (1e6, 10), (1e6 - 20, 10)]
GATE = [(1e6, -2), (1e6, 2)]


def test_a_squad_guards_a_gate_far_from_the_maps_zero_and_arrests():
    world = World(max_squads=1, origin=(1e6, 0), events=["arrested"])
    yard = world.add_compound(YARD, [GATE])
    squad = world.add_squad("guard", compound=yard, ladder="restrained")
    world.spawn([(1e6 - 3, y) for y in range(-3, 3)], role="officer", squad=squad)
    ids = world.spawn([(1e6 + 30, y) for y in range(6)], role="demonstrator", hostility=0.6)
    world.step(30)
    assert world.compounds[0].gates == [[list(post) for post in GATE]]
    (state,) = world.squads
    assert (state.task, state.officers, state.rung_name) == (SquadTask.GUARD, 6, "hail")
    assert (state.line, state.front) == (((1e6, -2, 0), (1e6, 2, 0)), (1, 0))
    assert set(world.query("purpose", ids=ids)["purpose"]) == {Purpose.PROTEST}
    world.command_squad(squad, SquadTask.ARREST, suspect=ids[0])
    world.step(40)
    assert list(world.poll_events()["agent"]) == [ids[0]]
    assert (world.outcomes["arrests"], world.agent_count) == (1, 11)
    world.remove_squad(squad)
    world.remove_compound(yard)
    assert world.squads == world.compounds == world.obstacles == []


def test_mistakes_are_named():
    world = World(max_squads=1)
    with pytest.raises(ArgumentError, match="heavy_handed"):
        world.add_squad(ladder="heavy-handed")
    with pytest.raises(ArgumentError, match="two ends"):
        world.add_squad(line=(0, 0))
    with pytest.raises(ArgumentError, match="outline"):
        world.add_compound([(0, 0), (9, 0), (9, 9)], [[(20, 0), (22, 0)]])


@pytest.mark.parametrize("depth", [1.5, 4, 30])
def test_a_gate_lies_along_a_wall_and_not_across_the_compound(depth):
    yard = [(0, 0), (25, 0), (25, depth), (0, depth)]
    world = World(max_squads=1)
    with pytest.raises(ArgumentError, match="different walls"):
        world.add_compound(yard, [[(12, 0), (12, depth)]])
    world.add_compound(yard, [[(0, 0), (0, depth)], [(20, 0), (25, 0)]])


def test_an_order_to_arrest_an_officer_is_refused_at_load():
    order = {"at": 9, "do": "command", "squad": "cordon", "task": "arrest", "suspect": "reserve"}
    with pytest.raises(CrowdError, match="can be arrested"):
        World.load("cordon", overrides={"timeline": [order]})
    World.load("cordon", overrides={"timeline": [order | {"suspect": "agitator"}]})


def test_smoke_drifts_with_the_wind_and_stones_fly():
    world = World.load("market-tear-gas")
    world.wind = (0, 1)
    world.deploy_nlw("smoke", (40, -10))
    highest = 0
    while world.time < 25:
        world.step(0.25)
        highest = max([highest, *world.missiles["position"][:, 2]])
    assert world.wind == (0, 1)
    assert world.nlws[0].position[1] == pytest.approx(15, abs=0.01)
    assert 2 < highest < 5


def test_an_interval_is_students():
    # For 1, 2, 3: the standard error is 1 / sqrt(3), and t is 4.303 at 2 degrees of freedom.
    assert rules.interval(pd.Series([1, 2, 3, np.nan])) == pytest.approx(
        (2, -0.484, 4.484), abs=1e-3
    )


def test_the_study_compares_ladders_seed_by_seed(tmp_path, capsys):
    arguments = ["rules", "--seeds", "3", "--duration", "40", "--out", str(tmp_path)]
    soon = {"model.forces.dispersed": 0.7}
    arguments += [f"--set={key}={value}" for key, value in soon.items()]
    assert main([*arguments, "--ladders", "none,heavy_handed"]) == 0
    report = capsys.readouterr().out
    assert "not validated" in report
    (dispersal,) = (line for line in report.splitlines() if "time_to_disperse" in line)
    assert [cell.strip() == "n/a" for cell in dispersal.split("|")[2:5]] == [True, False, True]
    assert (tmp_path / "rules.png").read_bytes().startswith(b"\x89PNG")
    runs = pd.read_csv(tmp_path / "runs.csv").set_index(["ladder", "seed"])
    alone = World.load("compound-heavy-handed", seed=2, overrides={"duration": 40} | soon)
    assert runs["state_hash"]["heavy_handed", 2] == crowdsim.summarise(alone)["state_hash"]
    table = pd.read_csv(tmp_path / "comparison.csv").set_index(["measure", "ladder"])
    assert table["difference"]["exposed", "heavy_handed"] == pytest.approx(
        runs["exposed"]["heavy_handed"].mean()
    )
    assert table["difference_high"]["legitimacy", "heavy_handed"] < 0


@pytest.mark.parametrize("ladder", ["none", "restrained", "heavy_handed"])
@pytest.mark.parametrize("task", [{}, {"task": "arrest", "suspect": "marchers"}])
def test_the_study_refuses_a_timeline_that_changes_the_ladder(ladder, task):
    order = {"at": 1, "do": "command", "squad": "reserve", "ladder": ladder, **task}
    with pytest.raises(ArgumentError, match=f'timeline gives squad 2 the ladder "{ladder}"'):
        rules.simulate("cordon", seeds=2, overrides={"timeline": [order], "duration": 2})


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--ladders", "restraind"], "restrained"),
        (["evacuation"], "no squads"),
        (["--seeds", "1"], "2"),
    ],
)
def test_the_study_refuses_what_it_cannot_compare(arguments, words, tmp_path, capsys):
    assert main(["rules", *arguments, "--out", str(tmp_path)]) == 2
    assert words in capsys.readouterr().err


def test_the_study_compares_a_scenarios_tactics_with_doing_nothing(tmp_path, capsys):
    arguments = ["rules", "derby", "--seeds", "2", "--duration", "1", "--out", str(tmp_path)]
    assert main(arguments) == 0
    assert "separate - none" in capsys.readouterr().out
    runs = pd.read_csv(tmp_path / "runs.csv").set_index(["tactic", "seed"])
    alone = World.load("derby", seed=2, overrides={"duration": 1, "tactic": "separate"})
    assert runs["state_hash"]["separate", 2] == crowdsim.summarise(alone)["state_hash"]
    assert runs["state_hash"]["separate", 2] != runs["state_hash"]["none", 2]
    assert main([*arguments, "--tactics", "Late,seperate"]) == 2
    assert "separate" in capsys.readouterr().err
    assert main([*arguments, "--tactics", "late", "--ladders", "none"]) == 2


def test_tasks_orders_rivals_and_forces_go_by_name():
    model = {"forces": {"named": {"army": {"legitimacy": 0.9}}}}
    with World.load("derby", model=model, overrides={"tactic": "none"}, max_nlws=32) as world:
        assert [world.names("crowd")[n] for n in world.rivals("home")] == ["away"]
        world.set_rivals("home", [])
        assert world.rivals("home") == []
        world.command_squad(1, "separate", between=["home", "away"], force="army")
        assert (world.squads[0].task, world.squads[0].force) == (
            crowdsim.SquadTask.SEPARATE,
            "army",
        )
        with pytest.raises(ArgumentError, match="two crowds"):
            world.command_squad(1, "separate", between="home")
        world.announce(
            "leave", (90, 0), exit=[(107, -8), (110, -8), (110, 8), (107, 8)], force="army"
        )
        world.deploy_nlw("gas_grenade", (-80, 0), force="army")
        world.step(8)
        assert (world.query("heeds", crowd="away")["heeds"] == crowdsim.Say.LEAVE).any()
        assert world.nlws[0].force == "army"
        gassed = world.query("legitimacy", "legitimacy_of_army", crowd="home")
        assert gassed["legitimacy_of_army"].mean() < 0.85
        assert gassed["legitimacy"].mean() == pytest.approx(0.7, abs=0.01)
        assert [zone.damage for zone in world.zones] == [0, 0, 0]
