"""Blows, pressure, loads and their plot."""

import crowdsim
import pytest
from crowdsim import ArgumentError, Posture, World
from matplotlib import pyplot


def test_a_blow_fells_only_those_it_is_given_to(world):
    ids = world.spawn([(0, 0), (0, 9)])
    world.push({"ids": ids[:1]}, (400, 0))
    world.step(1)
    state = world.query("posture", "position", ids=ids)
    assert list(state["posture"]) == [Posture.FALLEN, Posture.STANDING]
    assert state["position"][0][0] > 1
    assert world.outcomes["falls"] == 1


@pytest.mark.parametrize("impulse", [(1, 2, 3), 5, (float("nan"), 0), (1e9, 0)])
def test_an_impossible_blow_is_refused(world, impulse):
    with pytest.raises(ArgumentError, match="impulse"):
        world.push(None, impulse)


def test_a_crush_loads_a_fence_and_is_plotted():
    world = World.load("gas-at-the-gate")
    world.deploy_nlw("fence", (31.9, 2), (31.9, 8), strength=0)
    world.step(25)
    state = world.query("pressure", "posture")
    assert max(weapon.load for weapon in world.nlws) > 300
    dots, fallen = crowdsim.plots.pressure(world).collections
    assert dots.get_array().max() == state["pressure"].max() > 400
    assert len(fallen.get_offsets()) == (state["posture"] >= Posture.FALLEN).sum() > 0
    pyplot.close("all")
