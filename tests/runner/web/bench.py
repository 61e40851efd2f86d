"""The console's frame time with 10,000 demonstrators, and its tick beside the command's."""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from runner.command import CROWDSIM
from runner.web.browser import CONSOLE_VIEWER, launch, with_probe

SECONDS = 8
MOST_SCRIPT_MS = 5
MOST_FRAME_RATIO = 3  # to a page that draws nothing but as many dots

# The times from one frame to the next, which includes painting them.
TIME_FRAMES = """async (isBare) => {
  const pen = document.getElementById("map").getContext("2d");
  const { x, y } = viewer.moment;
  const gaps = [];
  if (!isBare) document.getElementById("play").click();
  for (let last = performance.now(); isBare ? gaps.length < 120 : viewer.clock.isPlaying; ) {
    await new Promise(requestAnimationFrame);
    if (isBare) {
      pen.clearRect(-1e4, -1e4, 2e4, 2e4);
      for (let i = 0; i < x.length; i++) pen.fillRect(x[i], y[i] + gaps.length / 50, 0.4, 0.4);
    }
    gaps.push(performance.now() - last);
    last = performance.now();
  }
  return gaps;
}"""

# The script's time in each frame of the 3D view, at 60 frames a second of the recording. Nothing is
# drawn, since without a graphics card the script would wait for the processor to do that.
TIME_SCRIPT = """() => {
  viewer.show3d(true);
  const [calls, { gl }, times] = [drawCalls(), viewer.view3d, []];
  gl.drawArrays = gl.drawElementsInstanced = gl.clear = () => {};
  for (let frame = 0; frame < 240; frame++) {
    Object.assign(viewer.clock, { wanted: 3 + frame / 60, isPlaying: true });
    const began = performance.now();
    viewer.render(0);
    times.push(performance.now() - began);
  }
  return [calls, times];
}"""


def demonstration(people: int) -> dict[str, Any]:
    half = math.sqrt(people) / 2
    public = {"count": people, "area": {"box": [-half, -half, half, half]}, "goal": [-2 * half, 0]}
    posts = [[-half - 10, half * (i / 25 - 1)] for i in range(50)]
    return {
        "crowdsim": 1,
        "duration": SECONDS,
        "crowds": [
            {"name": "public", "role": "demonstrator", **public},
            {"name": "line", "role": "officer", "stance": "show_of_force", "positions": posts},
        ],
        "timeline": [{"at": 1, "do": "deploy", "nlw": "tear_gas", "position": [-half / 2, 0]}],
    }


def open_console(page: Page, scenario: Path) -> None:
    path = scenario.with_name("console.html")
    console = Path(os.environ["CONSOLE"]).read_text("utf-8")
    path.write_text(with_probe(console, CONSOLE_VIEWER), "utf-8")
    page.goto(path.as_uri())
    page.wait_for_function("'peopleAt' in window")
    page.locator("#chooser").set_input_files(scenario)
    page.wait_for_function(f"viewer.clock.end === {SECONDS} && !session.waiting")
    page.keyboard.press("n")
    page.evaluate("session.engine.spentMs = 0")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true", help="400 people, and judge no times")
    is_short = parser.parse_args().short
    people = 400 if is_short else 10_000
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        scenario = Path(folder, "demonstration.json")
        scenario.write_text(json.dumps(demonstration(people)))
        native = json.loads(subprocess.check_output([CROWDSIM, "run", scenario, "--json"]))
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        open_console(page, scenario)
        gaps = page.evaluate(TIME_FRAMES, False)
        engine_ms = page.evaluate("session.engine.spentMs")
        is_same = page.evaluate("session.hash()") == native["state_hash"]
        bare = statistics.median(page.evaluate(TIME_FRAMES, True))
        calls, scripts = page.evaluate(TIME_SCRIPT)

    frame, slow = statistics.median(gaps), statistics.quantiles(gaps, n=20)[-1]
    tick_ratio = engine_ms / 1000 / native["step_seconds"]
    print(f"\nconsole: {people:,} people played for {SECONDS} s, with one inspected")
    print(f"  frame  {frame:.1f} ms, or {slow:.1f} at the 95th percentile")
    print(f"         {frame / bare:.2f} times that of bare dots (at most {MOST_FRAME_RATIO})")
    print(f"  tick   {engine_ms / native['ticks']:.1f} ms, recording included")
    print(f"         {tick_ratio:.2f} times the command's")
    print(f"  pace   {1000 * SECONDS / sum(gaps):.2f} of real time, when asked for 1")
    script, longest = statistics.mean(scripts), statistics.quantiles(scripts, n=20)[-1]
    print(f"  3D     {calls} draw calls; {script:.1f} ms of script (at most {MOST_SCRIPT_MS}),")
    print(f"         or {longest:.1f} at the 95th percentile")
    is_quick = frame / bare <= MOST_FRAME_RATIO and script <= MOST_SCRIPT_MS
    if not is_same:
        print("MISSED: the console and the command ended in different states")
    elif not (is_short or is_quick):
        print("MISSED: the console's frame time")
    return 0 if is_same and (is_short or is_quick) else 1


if __name__ == "__main__":
    sys.exit(main())
