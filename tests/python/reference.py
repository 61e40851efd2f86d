"""The references of the Python package and of the commands, from what each says of itself."""

import dataclasses
import enum
import inspect
import os
import re
import sys

import crowdsim
from helpers import run

from bindings.generate.markdown import code, page, prose, table
from tests.releases.surface import COMMANDS, EXAMPLES, MODULES

REMAKE = "make figures ARGS=references"


def call(name, function):
    """As it is written in a program: with no types, and no self."""
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    text = re.sub(r"<(\w+\.\w+): \d+>", r"\1", str(inspect.Signature(parameters)))
    return code(name + re.sub(r"<function (\w+) at \w+>", r"\1", text))


def told(thing):
    text = " ".join((thing.__doc__ or "").split())
    is_made_up = inspect.isclass(thing) and text.startswith(f"{thing.__name__}(")
    return "" if is_made_up else prose(text)


def member_rows(kind):
    for name in dir(kind):
        member = getattr(kind, name)
        owner = next(each for each in kind.__mro__ if name in vars(each))
        if name.startswith("_") or not owner.__module__.startswith("crowdsim"):
            continue
        if isinstance(member, property):
            yield code(name), told(member)
        elif inspect.isroutine(member):
            yield call(name, member), told(member)


def class_blocks(kind):
    yield from (f"### {kind.__name__}", told(kind))
    if dataclasses.is_dataclass(kind):
        names = [each.name for each in dataclasses.fields(kind) if each.name[0] != "_"]
        yield f"It has {', '.join(map(code, names))}."
    elif inspect.isfunction(kind.__init__):
        yield f"{call(kind.__name__, kind.__init__)} {told(kind.__init__)}".strip()
    rows = list(member_rows(kind))
    yield table(("member", ""), rows) if rows else ""


def functions(module):
    found = ((name, getattr(module, name)) for name in module.__all__)
    rows = [(call(name, each), told(each)) for name, each in found if inspect.isfunction(each)]
    return table(("function", ""), rows) if rows else ""


def python_page():
    classes = [k for name in crowdsim.__all__ if inspect.isclass(k := getattr(crowdsim, name))]
    enums = [each for each in classes if issubclass(each, enum.Enum)]
    errors = [each for each in classes if issubclass(each, Exception)]
    others = [each for each in classes if each not in (*enums, *errors, crowdsim.World)]
    return page(
        "Python reference",
        "[Python](../python.md) says how the calls fit together.",
        "## Worlds",
        *class_blocks(crowdsim.World),
        "## Functions",
        functions(crowdsim),
        *(
            block
            for each in MODULES
            for block in (f"### {each.__name__}", told(each), functions(each))
        ),
        *class_blocks(crowdsim.gym.SquadsEnv),
        "## Other classes",
        *(block for each in others for block in class_blocks(each)),
        "## Errors",
        table(("error", ""), ((code(each.__name__), told(each)) for each in errors)),
        "## Enums",
        "They have the members of [C's](c.md), and a member's name in lower case serves as well: "
        + ", ".join(code(each.__name__) for each in enums)
        + ".",
        written_by=REMAKE,
    )


def commands_page():
    calls = [
        *((program, *rest, "--help") for program, rest in COMMANDS),
        (EXAMPLES / "dis/crowdsim-dis", "--help"),
        (EXAMPLES / "dis/crowdsim-dis", "--show-mapping"),
    ]
    blocks = []
    for program, *arguments in calls:
        title = " ".join([program.name, *arguments]).removesuffix(" --help")
        printed = run(program, *arguments, env=os.environ | {"COLUMNS": "100"})
        blocks += [f"## {title}", f"```text\n{printed.strip()}\n```"]
    return page("Commands", "What each prints for `--help`.", *blocks, written_by=REMAKE)


PAGES = {"python.md": python_page}
if sys.version_info < (3, 13):  # from which argparse lays out its help otherwise
    PAGES["commands.md"] = commands_page
