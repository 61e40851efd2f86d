"""Making large input for the command. It is written as text, since json.dumps would take longer."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

MIB = 1 << 20
SCENARIO = "scenario.json"


@dataclass(frozen=True)
class Input:
    """A file given as a number is that many zero bytes, which take no room on the disk."""

    arguments: tuple[str, ...]
    files: Mapping[str, str | int] = field(default_factory=dict)
    preparation: tuple[str, ...] = ()  # the arguments of a run that makes a further file

    def write(self, folder: Path) -> None:
        for name, content in self.files.items():
            with (folder / name).open("w", encoding="utf-8") as file:
                file.write(content) if isinstance(content, str) else file.truncate(content)


def each(pattern: str, values: int | Iterable[object], between: str = ",") -> str:
    """The pattern for each value, or each number below one, which takes the place of every #."""
    parts = pattern.split("#")
    values = range(values) if isinstance(values, int) else values
    return between.join(str(value).join(parts) for value in values)


def lattice(count: int, spacing: float) -> Iterator[tuple[float, float]]:
    side = math.isqrt(count - 1) + 1
    return ((i % side * spacing, i // side * spacing) for i in range(count))


def points(count: int, spacing: float = 1) -> Iterator[str]:
    return (f"[{x},{y}]" for x, y in lattice(count, spacing))


def boxes(count: int, spacing: float = 10, side: float = 6) -> Iterator[str]:
    return (f'{{"box":[{x},{y},{x + side},{y + side}]}}' for x, y in lattice(count, spacing))


def squares(count: int, spacing: float = 10, side: float = 6) -> Iterator[str]:
    """As rings of WKT."""
    for x, y in lattice(count, spacing):
        yield f"({x} {y},{x + side} {y},{x + side} {y + side},{x} {y + side})"


def circle(count: int, radius: float) -> str:
    turns = (math.tau * i / count for i in range(count))
    corners = (f"{radius * math.cos(turn):.3f} {radius * math.sin(turn):.3f}" for turn in turns)
    return f"POLYGON(({','.join(corners)}))"


def text(keys: str) -> str:
    return f'{{"crowdsim":1,{keys}}}'


def check(keys: str, *options: str, **files: str | int) -> Input:
    return Input(("check", SCENARIO, *options), {SCENARIO: text(keys), **files})


def run(keys: str, *options: str) -> Input:
    return Input(("run", SCENARIO, *options), {SCENARIO: text(keys)})


def crowd(keys: str, role: str = "walker") -> str:
    return f'"crowds":[{{"name":"a","role":"{role}",{keys}}}]'


def standing(count: int, role: str = "walker") -> str:
    return crowd(f'"positions":[{each("#", points(count))}]', role)


def model(section: str, entries: str) -> Input:
    return check(f'"model":{{"{section}":{{{entries}}}}}')


def tree(nodes: str) -> Input:
    return model("trees", f'"t":{{"sequence":[{nodes}]}}')


def meshed(mesh: str | int) -> Input:
    return check('"navmesh":{"file":"mesh"}', mesh=mesh)


def ratings(table: str | int) -> Input:
    return Input(("cast", "--list", "--ratings=table"), {"table": table})
