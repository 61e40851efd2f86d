"""What the Python package and the commands offer. Run it to write that down for a release."""

import dataclasses
import inspect
import json
import pickle
import re
import subprocess
import sys
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any

import crowdsim
import crowdsim.gym

SPECIAL = {"__init__", "__enter__", "__exit__", "__len__", "__iter__", "__getitem__"}
MODULES = crowdsim.plots, crowdsim.trees, crowdsim.gym
SCRIPTS = Path(sys.executable).parent
EXAMPLES = Path(__file__).resolve().parents[2] / ".build/release/examples"
STUDIES = "report", "sweep", "calibrate", "rank", "rules", "riot", "search"
COMMANDS: list[tuple[Path, list[str]]] = [
    (SCRIPTS / "crowdsim", []),
    (SCRIPTS / "crowdsim-import", []),
    (EXAMPLES / "bake/crowdsim-bake", []),
    (SCRIPTS / "crowdsim-video", []),
    *((SCRIPTS / "crowdsim-study", [name]) for name in STUDIES),
]


def parameters(name: str, function: Any) -> Iterator[str]:
    """A parameter that is new must be optional, so those that are not are given as one fact."""
    every = inspect.signature(function).parameters.values()
    needed = []
    for place, each in enumerate(every):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name} takes any {each.kind.description}"
            continue
        if each.kind != each.KEYWORD_ONLY:
            yield f"{name} takes {each.name} in place {place}"
        if each.kind != each.POSITIONAL_ONLY:
            yield f"{name} takes {each.name} by name"
        if each.default is each.empty:
            needed.append(each.name)
    yield f"{name} needs only ({', '.join(needed)})"


def describe(name: str, thing: Any) -> Iterator[str]:
    yield name
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        yield from parameters(name, thing)
    elif isinstance(thing, property) and thing.fset:
        yield f"{name} can be set"
    elif inspect.isclass(thing) and issubclass(thing, Enum):
        yield from (f"{name}.{member.name} is {member.value}" for member in thing)
    elif inspect.isclass(thing) and issubclass(thing, Exception):
        yield from (f"{name} is a {base.__name__}" for base in thing.__mro__[1:-2])
    elif inspect.isclass(thing) and dataclasses.is_dataclass(thing):
        # Users are given these, and do not make them.
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing))
        yield from members(name, thing, SPECIAL - {"__init__"})
    elif inspect.isclass(thing):
        yield from members(name, thing, SPECIAL)


def members(name: str, owner: type, special: set[str]) -> Iterator[str]:
    for member, value in inspect.getmembers(owner):
        if not member.startswith("_") or (member in special and inspect.isfunction(value)):
            yield from describe(f"{name}.{member}", value)


def facts() -> set[str]:
    found: set[str] = set()
    for module in (crowdsim, *MODULES):
        for name in module.__all__:
            found.update(describe(f"{module.__name__}.{name}", getattr(module, name)))
    for program, rest in COMMANDS:
        command = " ".join([program.name, *rest])
        text = subprocess.check_output([program, *rest, "--help"])
        words = re.findall(r"--[a-z-]+|(?<=^  crowdsim )[a-z]+", text.decode(), re.M)
        found.update(f"{command} {word}" for word in words)
    return found


def stored_state(world: crowdsim.World) -> dict[str, Any]:
    """Every field of every agent, but for those that only smooth the drawing."""
    names = [name for name in world.fields if not name.startswith("drawn_")]
    columns = world.query(*names)
    state = {name: repr(columns[name].tolist()) for name in names}
    return state | {f"outcome {name}": value for name, value in world.outcomes.items()}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "python.txt").write_text("".join(f"{fact}\n" for fact in sorted(facts())))
    saved = crowdsim.World.from_snapshot((folder / "world.snapshot").read_bytes())
    (folder / "state.json").write_text(json.dumps(stored_state(saved), indent=0) + "\n")
    small = crowdsim.World(max_agents=2, events=["arrived"])
    small.spawn([(1, 2)], goal=(1, 2.5))
    small.step(3)
    (folder / "world.pickle").write_bytes(pickle.dumps(small, protocol=4))
