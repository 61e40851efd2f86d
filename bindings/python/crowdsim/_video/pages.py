"""From a scenario or a recording to a replay page of this release."""

import io
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .._command import program
from .._errors import CrowdError, FormatError
from .._files import read_bytes

RECORDS = '<script id="records" type="application/x-ndjson">'
RUN = '{"kind":"run"'
MOST_BYTES = 512 << 20  # the longest text that a browser holds


def run_command(*arguments: str) -> str:
    """Gives the page that it writes. Its warnings are passed on, and its summary is not."""
    done = subprocess.run(
        [program(), "run", "--html=-", *arguments], capture_output=True, check=False
    )
    said = done.stderr.decode(errors="replace")
    if done.returncode:
        raise CrowdError(said.strip().removeprefix("crowdsim: "))
    sys.stderr.writelines(line for line in said.splitlines(True) if line.startswith("crowdsim: "))
    return done.stdout.decode()


def records_in(text: str) -> str:
    """Whole lines only. A page's own script is left behind, and so is never run."""
    lines = text.partition(RECORDS)[2] if RECORDS in text else text
    lines = lines.lstrip()
    # The recorder writes no "<", so that no record can end the element that holds it.
    return lines.partition("<")[0].rpartition("\n")[0] + "\n"


def is_recording(source: str) -> bool:
    return Path(source).suffix.lower() in (".html", ".htm", ".jsonl")


def read_records(source: str, options: Sequence[str]) -> str:
    if not is_recording(source):
        return records_in(run_command(*options, "--", source))
    records = records_in(
        io.TextIOWrapper(io.BytesIO(read_bytes(source, MOST_BYTES)), "utf-8-sig", "replace").read()
    )
    if not records.startswith(RUN):
        raise FormatError(f"{source} holds no recording; `crowdsim run --html` makes one")
    return records


def parsed(records: str) -> list[dict[str, Any]]:
    found = []
    for number, line in enumerate(records.split("\n")[:-1], 1):
        try:
            found.append(json.loads(line))
        except ValueError:
            raise FormatError(f"the recording is damaged at its line {number}") from None
    return found


def page_with(records: str) -> str:
    blank = run_command("market-tear-gas", "--duration=0")
    return f"{blank.partition(RECORDS)[0]}{RECORDS}\n{records}</script></body></html>"
