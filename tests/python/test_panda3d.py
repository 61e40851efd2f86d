"""A real engine as the host."""

import sys

import crowdsim
import matplotlib.image
import numpy as np
import shapely
from helpers import ROOT, run

from examples import panda3d_market as example


def test_people_go_round_the_engines_boxes_and_flee_its_gas():
    solid = shapely.union_all([shapely.box(*box[:4]) for box in example.BOXES])
    with example.start_demonstration(example.Level(example.BOXES)) as world:
        assert not world.obstacles
        for time in np.arange(0.25, 60, 0.25):
            world.run(until=time)
            x, y, _ = world.query("position", role="demonstrator")["position"].T
            assert not shapely.contains_xy(solid, x, y).any()
            if time == 29:
                assert np.mean(x < 19) > 0.8  # past the kiosk that stood in their way
        assert world.count(emotion=["fear", "panic"]) >= 20


def test_a_tall_box_shelters_from_a_beam_and_a_low_one_does_not():
    level = example.Level([(4, -1, 5, 1, 3), (4, 9, 5, 11, 1)])
    with crowdsim.World() as world:
        world.set_host(hit_test=level.are_clear)
        world.spawn([(8, 0), (8, 10)], role="demonstrator", speed=0)
        for y in (0, 10):
            world.deploy_nlw("hpm", (0, y), (1, y))
        world.step(1.0)
        assert (world.query("pain")["pain"] > 0).tolist() == [False, True]


def test_the_picture_shows_people(tmp_path):
    run(sys.executable, ROOT / "examples/panda3d_market.py", tmp_path / "a.png", "--until", "1")
    red, green, blue = matplotlib.image.imread(tmp_path / "a.png").T[:3]
    assert np.count_nonzero((red > 0.4) & (green > 0.3) & (blue < 0.15)) > 1000  # the calm
