"""A real engine as the host, and a game played in it offscreen."""

import sys

import crowdsim
import matplotlib.image
import numpy as np
import pytest
import shapely
from helpers import ROOT, run

from examples.panda3d_market import figures, level
from examples.panda3d_market.game import Game, Keys
from examples.panda3d_market.view import View

FRAME = 1 / 30


class Watcher:
    """Plays frames, and checks in each what an eye would."""

    def __init__(self):
        self.game = Game()
        self.view = View(self.game, is_offscreen=True)
        self.solid = shapely.union_all([shapely.box(*box[:4]) for box in level.BOXES])
        self.feet_down = self.feet_too_far = self.hasty_steps = 0
        self.gaits, self.turned = set(), []

    def play(self, seconds, **keys):
        feet = self.view.figures.feet
        for _ in range(round(seconds / FRAME)):
            was_at, was_down, before = feet.at.copy(), feet.are_down, self.view.people()
            self.game.play_frame(Keys(**keys), FRAME)
            self.view.draw(FRAME)
            people = self.view.people()
            x, y, z = people["drawn_position"].T
            assert not shapely.contains_xy(self.solid, x, y).any()
            assert np.abs(z - level.tread_height(people["drawn_position"])).max() < 0.15
            planted = was_down & feet.are_down
            assert np.abs(feet.at - was_at)[planted].max() < 0.03
            spread = np.linalg.norm((feet.at - people["drawn_position"][:, None])[..., :2], axis=2)
            is_going = (people["gait"] != crowdsim.Gait.STILL)[:, None]
            self.feet_down += (planted & is_going).sum()
            self.feet_too_far += (spread[planted] > 0.75 * figures.LEG).sum()
            self.hasty_steps += (feet.is_shuffling & is_going).sum()
            self.gaits.update(people["gait"].tolist())
            self.turned.append(
                np.angle(np.exp(1j * (people["drawn_heading"] - before["drawn_heading"])))
            )

    def face(self, point):
        x, y, _ = np.subtract(point, self.game.position)
        self.game.heading = np.arctan2(y, x)

    def chase(self, agent):
        for _ in range(600):
            there = self.game.world.query("position", ids=[agent])["position"][0]
            self.face(there)
            if np.linalg.norm(there - self.game.position) < 0.9:
                return
            self.play(FRAME, forward=1)
        pytest.fail("never came within reach")


def test_the_player_shoves_someone_climbs_the_stair_and_throws_gas():
    watcher = Watcher()
    game, world = watcher.game, watcher.game.world
    assert not world.obstacles
    watcher.play(12)
    watcher.chase(game.person_ahead(9, 0))
    victim = game.person_ahead(1.3, 0.5)
    watcher.play(FRAME, shove=True)
    watcher.play(1.5)
    assert game.replies[victim][0] == "protest"

    for point, seconds in ((-3, 0, 0), 6), ((-14, 0, 0), 8):
        watcher.face(point)
        watcher.play(min(seconds, np.linalg.norm(game.position - point) / 1.5), forward=1)
    assert game.position[2] == pytest.approx(2, abs=0.01)
    assert np.count_nonzero(world.query("position", role="civilian")["position"][:, 2] > 1.9) >= 4

    watcher.face((0, 0, 0))
    watcher.play(6, forward=1)
    watcher.play(FRAME, gas=True)
    cloud = (*game.canisters[0].end[:2], 5)
    assert world.count(near=cloud) >= 5
    watcher.play(7)
    assert world.count(near=cloud) == 0 < world.count(emotion=["fear", "panic"])

    gait = crowdsim.Gait
    assert watcher.gaits >= {gait.STILL, gait.WALK, gait.RUN, gait.CLIMB}
    # Feet stay put without leaving the body behind only if the gait's phase and stride are right.
    assert watcher.feet_too_far + watcher.hasty_steps < 0.02 * watcher.feet_down
    two_seconds = np.lib.stride_tricks.sliding_window_view(watcher.turned, 60, axis=0)
    assert np.abs(two_seconds.sum(axis=-1))[:, 1:].max() < 2 * np.pi


def test_a_tall_box_shelters_from_a_beam_and_a_low_one_does_not():
    boxes = level.Level([(4, -1, 5, 1, 3), (4, 9, 5, 11, 1)])
    with crowdsim.World() as world:
        world.set_host(hit_test=boxes.are_clear)
        world.spawn([(8, 0), (8, 10)], role="demonstrator", speed=0)
        for y in (0, 10):
            world.deploy_nlw("hpm", (0, y), (1, y))
        world.step(1.0)
        assert (world.query("pain")["pain"] > 0).tolist() == [False, True]


def test_the_picture_shows_the_player(tmp_path):
    run(
        sys.executable,
        "-m",
        "examples.panda3d_market",
        tmp_path / "a.png",
        "--until",
        "1",
        cwd=ROOT,
    )
    red, green, blue = matplotlib.image.imread(tmp_path / "a.png").T[:3]
    assert (
        np.count_nonzero((red > 0.4) & (green > 0.4 * red) & (green < 0.55 * red) & (blue < 0.05))
        > 1000
    )
