"""Driving a page in Chromium. A test fails if the page logs an error or asks for another file."""

import os
import shutil
from typing import Any

from playwright.sync_api import Browser, Playwright, expect, sync_playwright

from runner.command import CommandTest

# Added to the page's script, for it shares its names with nothing outside.
PROBE = """
window.viewer = %s;
window.colourAt = (point) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const canvas = element(viewer.camera.lens ? "scene" : "map");
  pen.drawImage(canvas, ...viewer.camera.pixelOf(point).map((at) => -Math.floor(at)));
  return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
};
Object.assign(window, { edgesOf, trapezoidsOf, blend, lotOf });
window.posesSeen = () => {
  const poses = viewer.replay.frames.list.flatMap((each) => [...posesIn(viewer.replay, each)]);
  return [...new Set(poses)].map((pose) => Object.keys(POSES)[pose]);
};
window.drawCalls = () => {
  const { gl } = viewer.view3d;
  let calls = 0;
  for (const name of ["drawArrays", "drawElementsInstanced"]) gl[name] = () => calls++;
  viewer.drawMap();
  delete gl.drawArrays, delete gl.drawElementsInstanced;
  return calls;
};
window.branchesNotFound = () => {
  const people = Array.from(viewer.moment.x, (_, i) => viewer.moment.person(i));
  const minds = people.map((person) => ["tree", "branch", "activity"].map((n) => person.word(n)));
  const { trees } = viewer.replay.model;
  return minds.filter((m) => m[1] && !treeItem(trees, ...m).querySelector(".active > div"));
};
window.peopleAt = (time) => {
  const moment = new Moment(viewer.replay.frames, time);
  return Array.from(moment.x, (_, i) => describePerson(viewer.replay.run, moment, i));
};
"""
CONSOLE_VIEWER = "(window.session = await started).viewer"
SLOW_GPU = "GPU stall due to ReadPixels"  # said of drawing without a graphics card
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

expect.set_options(timeout=60_000)  # for a loaded machine


def launch(playwright: Playwright) -> Browser:
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program, args=["--enable-unsafe-swiftshader"])


def with_probe(page: str, viewer: str) -> str:
    end = page.index("</script>", page.index('<script type="module">'))
    return page[:end] + PROBE % viewer + page[end:]


class BrowserTest(CommandTest):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        cls.browser = launch(playwright)
        cls.addClassCleanup(cls.browser.close)

    def show(self, text: str, viewer: str, address: str = "", width: int = 1280) -> None:
        """`viewer` is the script's expression for the page's Viewer."""
        path = self.folder / "page.html"
        path.write_text(with_probe(text, viewer), "utf-8")
        self.page = self.browser.new_page(viewport={"width": width, "height": 760})
        faults: list[str] = []
        self.page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        self.page.on(
            "console", lambda said: None if SLOW_GPU in said.text else faults.append(said.text)
        )
        self.page.on("request", lambda to: None if "blob:" in to.url else faults.append(to.url))
        self.addCleanup(self.assertEqual, faults, [path.as_uri()])
        self.addCleanup(self.page.close)
        self.page.goto(path.as_uri() + address)
        self.page.wait_for_function("'peopleAt' in window")
        self.settle()

    def settle(self) -> None:
        self.page.evaluate(NEXT_FRAME)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def expect_time(self, time: float) -> None:
        expect(self.page.locator("#chart")).to_have_attribute("aria-valuenow", f"{time:.2f}")

    def seek(self, time: float) -> None:
        self.page.evaluate(f"location.hash = 't={time}&{os.urandom(4).hex()}'")
        self.expect_time(time)
        self.settle()

    def colour_at(self, *point: float) -> Any:
        return self.page.evaluate("colourAt", list(point))

    def hover(self, *point: float) -> tuple[float, float]:
        box = self.page.locator("#map").bounding_box()
        assert box
        across, down = self.page.evaluate(f"viewer.camera.pixelOf({list(point)})")
        self.page.mouse.move(box["x"] + across, box["y"] + down)
        return box["x"] + across, box["y"] + down

    def drag(self, *points: tuple[float, ...]) -> None:
        self.hover(*points[0])
        self.page.mouse.down()
        self.hover(*points[-1])
        self.page.mouse.up()
        self.settle()

    def click(self, *point: float) -> None:
        self.drag(point)
