"""Stills from the replay page, in a browser with no window."""

import base64
import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Error, Playwright, sync_playwright

from .._errors import ArgumentError, FormatError, UnsupportedError
from .pages import page_with

PROGRAMS = "chromium", "chromium-browser", "google-chrome", "microsoft-edge"
# Without a graphics card, Chromium draws 3D only if it is allowed to.
FLAGS = ["--enable-unsafe-swiftshader"]
Stills = Callable[[float, float], Image.Image]  # from a time, and the orbit's turn since the last


def launch(playwright: Playwright) -> Browser:
    """The one that CHROMIUM names, or one on the PATH, or Playwright's own."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    try:
        return playwright.chromium.launch(executable_path=program, args=FLAGS)
    except Error as error:
        raise UnsupportedError(
            f"{program or 'Chromium'} did not start; `playwright install chromium` brings one"
        ) from error


@contextmanager
def page_stills(records: str, size: tuple[int, int], shot: Mapping[str, str]) -> Iterator[Stills]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = launch(playwright).new_page(
            viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce"
        )
        path = Path(folder, "page.html")
        path.write_text(page_with(records), "utf-8")
        page.goto(path.as_uri(), timeout=0)
        if not page.evaluate("'filming' in window"):
            raise FormatError(page.locator("#notice-text").inner_text())
        if fault := page.evaluate("(shot) => filming.begin(shot)", shot):
            raise (UnsupportedError if "WebGL" in fault else ArgumentError)(fault)

        def still(time: float, turn: float) -> Image.Image:
            address = page.evaluate("([time, turn]) => filming.still(time, turn)", [time, turn])
            return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))

        yield still
