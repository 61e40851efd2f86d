"""Viewers, the player, places, sound and debug lines, on a map whose origin is far from 0."""

import crowdsim
import numpy as np
import pytest

EAST = np.array([500_000.0, 0])


@pytest.fixture
def world():
    with crowdsim.World(origin=EAST, even_frames=True, events=["reply", "use"]) as made:
        yield made


def test_a_viewer_sets_detail_and_is_listed_in_the_maps_coordinates(world):
    world.spawn(EAST + np.array([(0, 0), (300, 0)]))
    world.set_viewers([EAST])
    world.step(1)
    assert world.query("detail")["detail"][0] == crowdsim.Detail.FULL
    assert world.query("detail")["detail"][1] >= crowdsim.Detail.LEAST
    assert world.viewers["position"][0, 0] == EAST[0]
    with pytest.raises(crowdsim.ArgumentError, match="exactly one"):
        world.set_viewers([crowdsim.Viewer(EAST, agent=1)])


def test_a_shove_is_answered_and_heard(world):
    (victim,) = world.spawn([EAST], role="demonstrator")
    (player,) = world.spawn([EAST - (0.7, 0)], role="external")
    world.provoke("shove", victim, by=player)
    world.step(1.5)
    assert world.poll_events()["value"].tolist() == [crowdsim.Reply.PROTEST]
    shout = world.listen(near=(*EAST, 10))["shout"]
    assert shout.people == 1
    assert shout.centre[0] == pytest.approx(EAST[0], abs=1)


def test_a_tree_given_to_a_running_world_uses_a_place_across_a_shift_of_origin(world):
    world.spawn([EAST], role="civilian")
    bench = world.add_place("bench", EAST + np.array([9, 0]))
    world.change_model({"trees": {"pastime": {"do": "use", "place": "bench"}}})
    world.step(2)
    world.shift_origin(EAST + 4096)
    assert world.debug_lines("route")["to"][-1, 0] == pytest.approx(EAST[0] + 9, abs=1)
    world.step(20)
    assert world.poll_events()["value"].tolist() == [bench]
    (place,) = world.places
    assert (place.kind, place.users, place.position[0]) == ("bench", 1, EAST[0] + 9)
    world.remove_place(bench)
    assert not world.places
