"""Films a scenario or a recording."""

import argparse
import math
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from .._errors import ArgumentError, CrowdError, FormatError, UnsupportedError
from .._extras import needs_extra
from .._files import protect, replacing
from .pages import is_recording, parsed, read_records

NAME = "crowdsim-video"
PALETTE = "split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"
CODINGS = {
    ".mp4": "-c:v libx264 -pix_fmt yuv420p -crf 20 -movflags +faststart",
    ".webm": "-c:v libvpx-vp9 -pix_fmt yuv420p -crf 32 -b:v 0",
    ".webp": "-c:v libwebp -quality 40 -loop 0",
    ".gif": f"-vf {PALETTE}",
    ".png": "-frames:v 1 -update 1",
}
COLOURS = "natural", "emotion", "crowd", "group", "risk", "resolve", "arousal", "pain", "pressure"


def within(least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= float(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least:g} to {most:g}, not {text}")
        return float(text)

    return number


def size_of(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)x(\d+)", text.lower())
    if not found or not all(
        64 <= int(side) <= 4096 and int(side) % 2 == 0 for side in found.groups()
    ):
        raise argparse.ArgumentTypeError(
            f"must be two even numbers from 64 to 4096, such as 1280x720, not {text}"
        )
    return int(found[1]), int(found[2])


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(NAME, description=__doc__)
    add, anywhere = parser.add_argument, within(-1e8, 1e8)
    add("source", help="a built-in scenario, a scenario file, or a replay page (.html)")
    add(
        "-o",
        "--out",
        dest="output",
        metavar="FILE",
        type=Path,
        help=f"{', '.join(CODINGS)}; by default the source's name with .mp4",
    )
    add("--camera", choices=("orbit", "follow", "eyes", "plan"), default="orbit")
    add("--person", type=int, metavar="ID", help="whom to follow; by default the nearest to --at")
    add(
        "--at",
        type=anywhere,
        nargs=2,
        metavar=("X", "Y"),
        help="what to look at; by default the main scene",
    )
    add(
        "--across",
        type=within(1, 20000),
        metavar="M",
        help="how much ground the picture spans there",
    )
    add("--bearing", type=anywhere, metavar="DEGREES", help="to look along, clockwise from north")
    add("--tilt", type=within(2, 89), metavar="DEGREES", help="below the horizon")
    add(
        "--turn",
        type=within(-360, 360),
        default=1,
        metavar="DEGREES",
        help="of the orbit in a second; 1",
    )
    add(
        "--floor",
        type=anywhere,
        metavar="M",
        help="cut away the storeys above the one at this height",
    )
    add("--colour", choices=COLOURS, help="natural in 3D, and emotion in the plan")
    add(
        "--from",
        dest="start",
        type=within(0, 1e8),
        metavar="S",
        help="simulated time; by default the start",
    )
    add("--until", type=within(0, 1e8), metavar="S", help="by default the end")
    add("--speed", type=within(0.01, 1000), default=1, help="simulated seconds to one of film; 1")
    add("--fps", type=within(1, 120), default=25, help="25")
    add("--size", type=size_of, default=(1280, 720), help="1280x720")
    add("--seed", help="for a scenario, as in `crowdsim run`")
    add("--set", action="append", default=[], metavar="KEY.PATH=VALUE", help="likewise")
    given = parser.parse_args()
    given.output = given.output or Path(f"{Path(given.source).stem}.mp4")
    if given.output.suffix.lower() not in CODINGS:
        parser.error(f"the output's name must end in one of {', '.join(CODINGS)}")
    if None not in (given.start, given.until) and given.start > given.until:
        parser.error("--from must be before --until")
    if is_recording(given.source) and (given.seed or given.set):
        parser.error("--seed and --set are for a scenario, and this is a recording")
    return given


def records_for(given: argparse.Namespace) -> str:
    options = [f"--set={each}" for each in given.set] + [f"--seed={given.seed}"] * bool(given.seed)
    is_still = given.output.suffix.lower() == ".png"
    end = (given.start or 0) + 1 if is_still else given.until
    return read_records(given.source, options + [f"--duration={end}"] * (end is not None))


def times_for(given: argparse.Namespace, records: list[dict[str, Any]]) -> list[float]:
    recorded = [each["time"] for each in records if each.get("kind") == "frame"]
    if not recorded:
        raise FormatError("the recording was cut short before its first frame")
    start = recorded[0] if given.start is None else given.start
    end = recorded[-1] if given.until is None else min(given.until, recorded[-1])
    if not recorded[0] <= start <= end:
        raise ArgumentError(f"--from must be from {recorded[0]:g} to {end:g} s")
    count = (
        1
        if given.output.suffix.lower() == ".png"
        else round((end - start) * given.fps / given.speed)
    )
    return [start + n * given.speed / given.fps for n in range(max(count, 1))]


def shot_for(given: argparse.Namespace, time: float) -> dict[str, str]:
    """As in the address of a replay page."""
    keys = "camera", "person", "across", "bearing", "tilt", "floor", "colour"
    shot = {key: getattr(given, key) for key in keys} | dict(
        zip("xy", given.at or (), strict=False)
    )
    return {"t": str(time)} | {key: str(value) for key, value in shot.items() if value is not None}


def encode(frames: Iterator[bytes], given: argparse.Namespace) -> None:
    import imageio_ffmpeg

    suffix, (width, height) = given.output.suffix.lower(), given.size
    with tempfile.TemporaryDirectory() as folder, replacing(given.output) as file:
        draft = Path(folder, f"film{suffix}")
        source = f"-v error -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {given.fps} -i -"
        command = [
            imageio_ffmpeg.get_ffmpeg_exe(),
            *source.split(),
            *CODINGS[suffix].split(),
            draft,
        ]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
            assert ffmpeg.stdin
            ffmpeg.stdin.writelines(frames)
        if ffmpeg.returncode:
            raise CrowdError(f"ffmpeg ended with {ffmpeg.returncode}")
        with draft.open("rb") as film:
            shutil.copyfileobj(film, file)


def film(given: argparse.Namespace) -> None:
    with needs_extra("video"):
        import imageio_ffmpeg  # noqa: F401
        from tqdm import tqdm

        from .browser import Stills, page_stills
        from .plan import Plan

    protect([given.source], [given.output])
    text = records_for(given)
    records = parsed(text)
    times = times_for(given, records)
    shot = shot_for(given, times[0])
    with ExitStack() as stack:
        try:
            still: Stills = stack.enter_context(page_stills(text, given.size, shot))
        except UnsupportedError as lack:
            print(f"{NAME}: filming a plain plan, by emotion: {lack}", file=sys.stderr)
            still = Plan(records, given.size, shot)
        turn = math.radians(given.turn) / given.fps * (given.camera == "orbit")
        bar = tqdm(times, "filming", unit="frame", disable=None)
        encode((still(time, turn).convert("RGB").tobytes() for time in bar), given)
    print(f"{NAME}: wrote {given.output}", file=sys.stderr)


def main() -> None:
    try:
        film(read_arguments())
    except (CrowdError, ModuleNotFoundError, OSError) as error:
        sys.exit(f"{NAME}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
