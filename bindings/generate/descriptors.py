"""What the library's own descriptors say, as tests/scripts/describe.c prints it."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parents[2] / ".build/release"
PROGRAM, LIBRARY = BUILD / "tests/scripts/describe", BUILD / "lib/libcrowdsim.so"


@dataclass(frozen=True)
class Field:
    name: str
    number: int
    type: int  # CROWD_TYPE_*
    unit: str
    low: float
    high: float  # both 0 if any number will do
    words: list[str]
    takes_more_words: bool  # which a model adds
    is_label: bool  # its owner reads it from a name
    in_crowd: bool
    in_set: bool
    by_share: bool
    is_vector: bool
    by_mix: bool
    may_be_cleared: bool


@dataclass(frozen=True)
class Library:
    fields: list[Field]
    core: dict[str, Any]
    packs: list[dict[str, Any]]
    model: dict[str, Any]

    def every(self, kind: str) -> list[Any]:
        """Such as "commands" or "crowd_keys": the core's, and then each pack's."""
        return [item for part in (self.core, *self.packs) for item in part[kind]]

    def names(self, kind: str) -> list[str]:
        return [each["name"] for each in self.every(kind)]


def describe_library() -> Library:
    if not PROGRAM.exists():
        raise SystemExit(f"error: {PROGRAM} is not built; run `make bindings`")
    printed = json.loads(subprocess.check_output([PROGRAM]))
    return Library(**printed | {"fields": [Field(**each) for each in printed["fields"]]})
