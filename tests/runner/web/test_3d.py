"""The 3D view, in the replay page and in the console."""

import json
import math
from typing import Any

from playwright.sync_api import expect

from runner.command import MARKET, pinned
from runner.web.browser import BrowserTest
from runner.web.test_console import PUBLIC, ConsoleTest

GALLERY = {
    "floors": [
        {"z": 0, "walkable": {"box": [-12, -12, 12, 12]}},
        {"z": 4, "walkable": {"box": [-6, -6, 6, 6]}, "low": True},
    ]
}
# Random polygons with a hole, against the shoelace formula.
WORST_AREA_ERROR = """() => {
  const areaOf = (ring) =>
    Math.abs(edgesOf(ring).reduce((sum, [a, b, c, d]) => sum + a * d - b * c, 0)) / 2;
  const star = (n, least, most, salt) => Array.from({ length: n }, (_, i) => {
    const [far, angle] = [blend(least, most, lotOf(i, salt)), (2 * Math.PI * i) / n];
    return [Math.round(far * Math.cos(angle)), Math.round(far * Math.sin(angle))];
  }).flat();
  return Math.max(...Array.from({ length: 60 }, (_, salt) => {
    const polygon = [star(8 + salt, 200, 400, salt), star(3 + (salt % 9), 30, 90, salt + 99)];
    const cut = trapezoidsOf(polygon).reduce((sum, piece) => sum + areaOf(piece.flat()), 0);
    return Math.abs(cut - areaOf(polygon[0]) + areaOf(polygon[1]));
  }));
}"""


class Replayed(BrowserTest):
    def replay(self, source: str, address: str, *options: str) -> None:
        page = self.call("run", source, "--html=-", *options).stdout
        self.show(page, "shown", address, width=900)

    def is_yellow(self, *point: float) -> bool:
        red, green, blue = self.colour_at(*point)
        return bool(green > 0.75 * red and blue < 0.45 * red)

    def camera(self, name: str) -> Any:
        return self.page.evaluate(f"viewer.camera.{name}")

    def test_a_key_switches_views_and_people_are_picked_by_their_bodies_and_cut_away(self) -> None:
        name = self.scenario(
            pinned("below", [0, -2, 0], role="demonstrator"),
            pinned("above", [3, 3, 4], role="demonstrator"),
            duration=1,
            **GALLERY,
        )
        self.replay(name, "#t=0&floor=all&x=0&y=0&across=18")
        self.press("v")
        expect(self.page.locator("#view")).to_have_attribute("aria-pressed", "true")
        expect(self.page.locator("#colouring")).to_have_value("natural")
        self.press("c")
        self.assertTrue(self.is_yellow(3, 3, 5.2))
        self.click(3, 3, 5.2)
        expect(self.page.locator("#subject-crowd")).to_contain_text("above")
        self.page.evaluate("location.hash = 'floor=0&tilt=25'")
        self.settle()
        self.assertEqual((self.is_yellow(3, 3, 5.2), self.is_yellow(0, -2, 1.2)), (False, True))
        self.click(0, -2, 1.2)
        expect(self.page.locator("#subject-crowd")).to_contain_text("below")
        bearing = self.camera("lens.bearing")
        self.drag((5, 5), (-5, 5))
        self.assertNotAlmostEqual(self.camera("lens.bearing"), bearing, delta=0.1)
        self.press("v")
        expect(self.page.locator("#scene")).to_be_hidden()
        self.assertLess(self.page.evaluate(WORST_AREA_ERROR), 1e-6)

    def test_following_and_scrubbing_show_the_same_picture_for_the_same_time(self) -> None:
        self.replay(MARKET, "#t=33&camera=follow&person=5", "--duration=36")
        picture = "scene.toDataURL()"
        first = self.page.evaluate(picture)
        self.seek(5)
        self.assertNotEqual(self.page.evaluate(picture), first)
        place = self.page.evaluate("viewer.moment.pointOf(viewer.inspected)")
        middle = self.camera(f"pixelOf([{place[0]}, {place[1]}, 1])")
        self.assertLess(math.dist(middle, self.camera("lens.centre")), 1)
        self.seek(33)
        self.assertEqual(self.page.evaluate(picture), first)
        self.press("e")
        x, y, z = self.camera("lens.eye")
        self.assertEqual([x, y], self.page.evaluate("viewer.moment.pointOf(viewer.inspected)"))
        self.assertTrue(1.4 < z < 1.8)
        self.assertLessEqual(self.page.evaluate("drawCalls()"), 5)

    def test_a_house_does_not_hide_whoever_is_followed(self) -> None:
        name = self.scenario(
            pinned("a", [0, 1], role="demonstrator"),
            obstacles=[{"box": [-20, -20, 20, 0]}],
            duration=1,
        )
        self.replay(name, "#t=0&camera=follow&bearing=0&colour=emotion")
        self.assertTrue(self.is_yellow(0, 1, 1.2))

    def test_poses_follow_the_fields(self) -> None:
        self.replay("compound-heavy-handed", "#t=0", "--duration=150")
        poses = self.page.evaluate("posesSeen()")
        self.assertLessEqual(
            {"upright", "running", "shouting", "winding", "throwing", "linked", "choking"},
            set(poses),
        )

    def test_without_webgl_the_plan_stays_and_says_why(self) -> None:
        self.replay(MARKET, "#t=0", "--duration=1")
        self.page.evaluate("scene.getContext = () => null, 0")
        self.press("v")
        expect(self.page.get_by_role("alert")).to_contain_text("needs WebGL 2")
        self.assertTrue(self.is_yellow(*self.page.evaluate("viewer.moment.pointOf(3)")))


class Operated(ConsoleTest):
    def test_a_tool_acts_on_the_ground_under_the_pointer(self) -> None:
        self.open(PUBLIC)
        self.press("v", "5")
        self.click(15, 6)
        (command,) = self.page.evaluate("session.scenario.timeline")
        self.assertLess(math.dist(command["position"], (15, 6)), 0.3)

    def test_a_shove_lands_and_undoing_ends_the_whole_walk(self) -> None:
        self.open(PUBLIC | {"area": {"circle": [0, 0, 3]}, "speed": 0.01})
        self.page.evaluate("location.hash = 'x=0&y=0'")
        self.press("j")
        self.page.wait_for_function("viewer.isSteering && viewer.inspected >= 0")
        self.press("x")
        self.page.wait_for_function("posesSeen().includes('protesting')")
        self.press(" ", "Control+z")
        self.assertEqual(
            self.page.evaluate("[session.scenario.crowds.length, session.scenario.timeline]"),
            [1, []],
        )
        expect(self.page.locator("#walk")).to_have_attribute("aria-pressed", "false")

    def test_the_operator_walks_and_the_saved_run_repeats_it(self) -> None:
        self.open(pinned("public", [0, 4], role="demonstrator"))
        self.page.evaluate("location.hash = 'camera=orbit&bearing=0&x=0&y=-3'")
        self.settle()
        self.press("j")
        self.page.wait_for_function("viewer.isSteering && viewer.inspected >= 0")
        self.page.evaluate("""() => {
          const [x, y] = viewer.moment.pointOf(viewer.inspected);
          viewer.camera.lens.bearing = Math.atan2(4 - y, -x);
        }""")
        self.page.keyboard.down("w")
        self.page.wait_for_function("viewer.moment.y[viewer.inspected] > 2")
        self.page.keyboard.up("w")
        self.page.wait_for_function("session.scenario.timeline.at(-1).drive.every((part) => !part)")
        self.press(" ")
        state = self.page.evaluate("session.hash()")
        scenario, time = self.page.evaluate("[session.scenario, viewer.clock.time]")
        (self.folder / "walk.json").write_text(json.dumps(scenario))
        self.assertEqual(self.report("walk.json", f"--duration={time}")["state_hash"], state)
