"""The built-in model as its files spell it, with their comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

LIB = Path(__file__).resolve().parents[2] / "lib"
TOKEN = re.compile(r'//.*|"(?:[^"\\]|\\.)*"|[][{}]|[^][{}\s,:]+')


@dataclass
class Entry:
    key: str  # empty in a list
    comment: str  # that stands before it
    text: str  # the value, or the bracket that opens it
    items: list["Entry"] = field(default_factory=list)

    @property
    def is_group(self) -> bool:
        return self.text == "{" or any(item.is_group for item in self.items)


def entries(tokens: Iterator[str], has_keys: bool) -> Iterator[Entry]:
    comment: list[str] = []
    for token in tokens:
        if token in "]}":
            return
        if token.startswith("//"):
            comment.append(token[2:].strip())
            continue
        key, text = (token.strip('"'), next(tokens)) if has_keys else ("", token)
        items = list(entries(tokens, text == "{")) if text in "[{" else []
        yield Entry(key, " ".join(comment), text, items)
        comment = []


def read_model(path: Path) -> Entry:
    return next(entries(iter(TOKEN.findall(path.read_text("utf-8"))), has_keys=False))


def model_files() -> dict[str, Entry]:
    """The core's, and then each pack's, in the order in which they are laid over each other."""
    packs = re.findall(r"packs/(\w+)/", (LIB / "sources.txt").read_text("utf-8"))
    paths = {"core": LIB / "sim/model.json"} | {p: LIB / f"packs/{p}/{p}.json" for p in packs}
    return {name: read_model(path) for name, path in paths.items()}


def runs(items: list[Entry]) -> Iterator[list[Entry]]:
    """A comment speaks of one group, or of the plain values up to the next comment or group."""
    run: list[Entry] = []
    for item in items:
        if run and (item.comment or item.is_group or run[0].is_group):
            yield run
            run = []
        run.append(item)
    if run:
        yield run


def meanings(entry: Entry, path: str = "", inherited: str = "") -> Iterator[tuple[str, str]]:
    """The comment on each setting, by its dotted path."""
    for run in runs(entry.items):
        for item in run:
            comment = run[0].comment or inherited
            yield path + item.key, comment
            if item.text == "{":
                has_own = any(each.comment for each in item.items)
                yield from meanings(item, f"{path}{item.key}.", "" if has_own else comment)
