"""The file that keeps finished runs: a line of JSON about the sweep, then a line for each run."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .._errors import CrowdError, FormatError
from .._files import PathLike, blaming, replacing
from .designs import Point
from .runs import Plan, Result

FORMAT = "crowdsim sweep 1"


def key_of(point: Point) -> str:
    return json.dumps(point, sort_keys=True)


def line_of(entry: dict[str, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"


class Journal:
    def __init__(self, path: PathLike, plan: Plan, sound_point: Point) -> None:
        """`sound_point` is one at which the scenario loads."""
        self._path = Path(path)
        self.finished: dict[str, Result] = {}
        if self._path.exists() and self._path.stat().st_size:
            self._read(plan.fingerprint)
        else:
            heading = {"format": FORMAT, "point": sound_point, **plan.fingerprint(sound_point)}
            with replacing(path) as file:
                file.write(line_of(heading))

    def _read(self, fingerprint: Callable[[Point], dict[str, str]]) -> None:
        with blaming(self._path), self._path.open("r+b") as file:
            self._check_heading(first := file.readline(), fingerprint)
            if not first.endswith(b"\n"):
                file.write(b"\n")
            for number, line in enumerate(iter(file.readline, b""), start=2):
                if not line.endswith(b"\n"):  # the sweep was killed as it wrote this
                    file.truncate(file.tell() - len(line))
                elif line.strip():
                    self._take(line, number)

    def _check_heading(self, line: bytes, fingerprint: Callable[[Point], dict[str, str]]) -> None:
        try:
            heading = json.loads(line)
            is_ours = heading["format"] == FORMAT and isinstance(heading["point"], dict)
        except (ValueError, LookupError, TypeError, RecursionError):
            is_ours = False
        if not is_ours:
            raise FormatError(f"{self._path} is not the journal of a sweep; name another file")
        try:
            changed = [k for k, v in fingerprint(heading["point"]).items() if heading.get(k) != v]
        except CrowdError:
            changed = ["scenario"]
        if changed:
            raise FormatError(
                f"{self._path} is from a sweep that differs in its {' and '.join(changed)}; "
                "delete it to start again, or name another file"
            )

    def _take(self, line: bytes, number: int) -> None:
        try:
            entry = json.loads(line)
            key, rows, error = (
                key_of(entry["point"]),
                list(map(dict, entry["rows"])),
                entry["error"],
            )
        except (ValueError, LookupError, TypeError, RecursionError) as fault:
            raise FormatError(f"{self._path}:{number}: this line is damaged; delete it") from fault
        if error is None:
            self.finished[key] = Result(rows)

    def add(self, point: Point, result: Result) -> None:
        with blaming(self._path), self._path.open("ab") as file:
            file.write(line_of({"point": point, "rows": result.rows, "error": result.error}))
            file.flush()
            os.fsync(file.fileno())
