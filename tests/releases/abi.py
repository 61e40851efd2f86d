"""The C interface, as abidiff and as the headers give it. Run it to write a baseline."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from bindings.generate.description import Api, Function
from bindings.generate.parse import parse

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PORTABLY = """--exported-interfaces-only --drop-undefined-syms --no-corpus-path
    --no-comp-dir-path --no-show-locs --no-elf-needed --no-architecture --type-id-style hash"""
# They come in arrays with no stride.
NEVER_GROW = {"vec2", "vec3", "segment", "ring", "column", "floor", "stair", "ground_link"}
NEVER_GROW |= {"line_query", "path_query", "wall_query", "ground_query"}


def can_grow(struct: str) -> bool:
    return struct.removeprefix("crowd_") not in NEVER_GROW


def write_baseline(path: Path) -> None:
    """Every exported function is in lib/api or a pack's api.c, so only those are built."""
    exporting = [*ROOT.glob("lib/api/*.c"), *ROOT.glob("lib/packs/*/api.c")]
    sources = sorted(str(each.relative_to(ROOT)) for each in exporting)
    with tempfile.TemporaryDirectory() as folder:
        # abidw tells a public type by the bare name of its file, and lib/ has a world.h too.
        public, library = Path(folder, "crowdsim/public.h"), Path(folder, "libcrowdsim.so")
        public.parent.mkdir()
        public.touch()
        for header in ROOT.glob("include/crowdsim/*.h"):
            text = f'#line 1 "{public}"\n{header.read_text("utf-8")}'
            public.with_name(header.name).write_text(text, "utf-8")
        flags = [
            "-std=c11",
            "-g",
            "-shared",
            "-fPIC",
            "-fvisibility=hidden",
            f"-I{folder}",
            "-Ilib",
        ]
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, *flags, *sources, "-o", library], cwd=ROOT, check=True)
        options = [*PORTABLY.split(), "--drop-private-types", "--header-file", str(public)]
        subprocess.run(["abidw", *options, "--out-file", path, library], check=True)


def without_growth(old: Path, new: Path) -> bytes:
    """abidiff 2.2 can be told to allow members at a struct's end, but then allows any change."""
    before = {each.get("name"): each for each in ElementTree.parse(old).iter("class-decl")}
    corpus = ElementTree.parse(new).getroot()
    for struct in corpus.iter("class-decl"):
        earlier = before.get(struct.get("name"))
        if earlier is None or not len(earlier) or not can_grow(struct.attrib["name"]):
            continue
        end = earlier.attrib["size-in-bits"]
        added = [each for each in struct if int(each.attrib["layout-offset-in-bits"]) >= int(end)]
        for member in added:
            struct.remove(member)
            struct.set("size-in-bits", end)
    return bytes(ElementTree.tostring(corpus))


def binary_breaks(old: Path, new: Path) -> str:
    with tempfile.NamedTemporaryFile() as trimmed:
        Path(trimmed.name).write_bytes(without_growth(old, new))
        command = ["abidiff", "--no-added-syms", str(old), trimmed.name]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    return f"{done.returncode}: {done.stdout}{done.stderr}" if done.returncode else ""


def facts(api: Api) -> set[str]:
    """What a later release must still say. abidiff sees neither macros nor unnamed enums."""
    constants = [*api.constants, *(member for enum in api.enums for member in enum.members)]
    found = {f"{c.name} is {c.value}" for c in constants if not c.name.startswith("CROWD_VERSION")}
    for each in (*api.functions, *api.types):
        if isinstance(each, Function):
            found.add(f"{each.name}{[p.type for p in each.parameters]} gives {each.result}")
            continue
        for place, member in enumerate(each.members):
            found.add(f"{each.name}.{member.name} is member {place}, {member.type}")
        if not can_grow(each.name):
            found.add(f"{each.name} has {len(each.members)} members")
    return found


def source_breaks(old: Path, new: Path) -> list[str]:
    """Each is a folder that holds crowdsim/crowdsim.h."""
    before, after = (facts(parse(folder / "crowdsim/crowdsim.h")) for folder in (old, new))
    return sorted(before - after)


if __name__ == "__main__":
    write_baseline(Path(sys.argv[1]).resolve())
