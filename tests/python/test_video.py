"""crowdsim-video, as it is installed. The browser is the one that `make test-web` uses."""

import os
import shutil
import subprocess

import imageio_ffmpeg
import numpy as np
import pytest
from helpers import ROOT, SCRIPTS, run
from PIL import Image

NO_BROWSER = os.environ | {"CHROMIUM": "/nonexistent"}
needs_browser = pytest.mark.skipif(
    not (os.environ.get("CHROMIUM") or shutil.which("chromium")), reason="there is no Chromium"
)


def film(folder, *arguments, **options):
    command = [SCRIPTS / "crowdsim-video", "--size=320x180", *arguments]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False, **options
    )


def frames_of(path):
    reader = imageio_ffmpeg.read_frames(str(path))
    width, height = next(reader)["size"]
    return np.array(
        [np.frombuffer(each, np.uint8).reshape(height, width, 3) for each in reader], int
    )


@needs_browser
def test_one_command_turns_a_built_in_scenario_into_an_mp4(tmp_path):
    done = film(tmp_path, "market-tear-gas", "--from=29", "--until=33", "--fps=2")
    assert (done.returncode, done.stderr) == (0, "crowdsim-video: wrote market-tear-gas.mp4\n")
    frames = frames_of(tmp_path / "market-tear-gas.mp4")
    assert frames.shape == (8, 180, 320, 3)
    white = (frames.min(axis=-1) > 185).mean(axis=(1, 2))
    assert white[-1] > white[0] + 0.01  # the gas


@needs_browser
def test_a_recording_of_the_first_release_is_filmed_through_someones_eyes(tmp_path):
    recording = ROOT / "tests/releases/1.0/recording.jsonl"
    assert film(tmp_path, recording, "--camera=eyes", "--from=3", "-o", "a.png").returncode == 0
    assert len(Image.open(tmp_path / "a.png").getcolors(1 << 16)) > 100
    assert "Nobody has the id 999" in film(tmp_path, recording, "--person=999").stderr


def test_with_no_browser_it_films_the_plan_and_says_so(tmp_path):
    (tmp_path / "one.json").write_text(
        '{"crowdsim": 1, "duration": 4, "crowds": [{"name": "<a>", "role": "demonstrator",'
        ' "positions": [[-4, 2]], "speed": 0}]}'
    )
    run(SCRIPTS / "crowdsim", "run", "one.json", "--html", "One.HTML", cwd=tmp_path)
    page = tmp_path / "One.HTML"
    page.write_bytes(b"\xef\xbb\xbf" + page.read_bytes().replace(b"\n", b"\r\n")[:-200])
    done = film(tmp_path, page, "--at", "0", "0", "--across=16", "--fps=2", env=NO_BROWSER)
    assert "filming a plain plan" in done.stderr
    red, green, blue = frames_of(tmp_path / "One.mp4")[-1, 90 - 40, 160 - 80]
    assert red > 200 and green > 170 and blue < 130


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "nowhere"),
        (["alley", "-o", "old.avi"], "must end in"),
        (["alley", "--size=321x180"], "even"),
        (["alley", "--from=5", "--until=2"], "--from must be"),
        (["empty.html"], "holds no recording"),
        (["empty.html", "--seed=2"], "for a scenario"),
    ],
)
def test_a_mistake_is_named_and_the_old_film_is_kept(tmp_path, arguments, words):
    (tmp_path / "empty.html").touch()
    (tmp_path / "old.mp4").write_text("old")
    done = film(tmp_path, "-o", "old.mp4", *arguments)
    assert done.returncode and words in done.stderr and "Traceback" not in done.stderr
    assert (tmp_path / "old.mp4").read_text() == "old"
