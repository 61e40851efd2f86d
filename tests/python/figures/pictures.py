"""The pictures, and the pages of the reference that need the package."""

import os
import shutil
from pathlib import Path

import reference
from helpers import ROOT, SCRIPTS, run
from PIL import Image
from playwright.sync_api import sync_playwright
from test_panda3d import FRAME, Watcher

DOCS = ROOT / "docs"


def video(source, name, options):
    run(SCRIPTS / "crowdsim-video", source, "--out", DOCS / name, *options.split())


def film():
    video(
        "market-tear-gas",
        "market.webp",
        "--from 26 --until 35.5 --speed 1.25 --fps 12 --size 720x360 --at 9 0 --across 30"
        " --bearing 335 --tilt 19 --turn 2",
    )


def stadium():
    video(
        "stadium",
        "stadium.webp",
        "--from 30 --until 33 --fps 10 --size 880x440 --at 0 22 --across 44 --bearing 325"
        " --tilt 24 --floor 5.6",
    )


def keep(source, name):
    Image.open(source).convert("RGB").quantize().save(DOCS / name, optimize=True)


def screens():
    run(SCRIPTS / "crowdsim", "run", "market-explosion", "--html", "replay.html")
    console = Path(os.environ["CONSOLE"]).absolute().as_uri()
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        for name, address, seconds, key in (
            ("market.png", f"{console}#scenario=market-tear-gas&", 33, "n"),
            ("explosion.png", Path("replay.html").absolute().as_uri() + "#", 27, "Escape"),
        ):
            page = browser.new_page(viewport={"width": 1400, "height": 860})
            page.goto(f"{address}t={seconds}")
            page.wait_for_timeout(8000)
            page.keyboard.press(key)
            page.wait_for_timeout(1000)
            page.screenshot(path="shot.png")
            keep("shot.png", name)


def game():
    watcher = Watcher()
    watcher.play(12)
    watcher.chase(watcher.game.person_ahead(9, 0))
    watcher.play(FRAME, shove=True)
    watcher.play(1.5)
    watcher.view.save(str(Path("game.png").absolute()))  # Panda3D keeps to the folder it began in
    keep("game.png", "panda3d.png")


def tutorial():
    run("make", "test", "ARGS=docs", cwd=ROOT, env=os.environ | {"REDRAW": "1"})


def references():
    for name, text_of in reference.PAGES.items():
        (DOCS / "reference" / name).write_text(text_of(), "utf-8")


PARTS = {each.__name__: each for each in (references, tutorial, film, stadium, screens, game)}
