"""The raw layer is what the headers say, and what a C compiler makes of them."""

import ctypes as ct
import json
import os
import re
import shlex
import shutil

import numpy as np
import pytest
from crowdsim import _enums, _library, raw
from crowdsim._values import dtype_of
from helpers import ROOT, run

from bindings.generate.__main__ import stale_files
from bindings.generate.descriptors import describe_library
from bindings.generate.model_files import meanings, model_files
from bindings.generate.parse import HeaderError, parse

API = parse(ROOT / "include/crowdsim/crowdsim.h")


def test_no_generated_file_is_stale():
    assert not list(stale_files(ROOT)), "run `make bindings`"


def test_every_plain_setting_node_and_target_says_what_it_means():
    schema = json.loads((ROOT / "bindings/schema/scenario.schema.json").read_text("utf-8"))
    for file in model_files().values():
        told = dict(meanings(file))
        groups = {path.rpartition(".")[0] for path in told}
        for path in told.keys() - groups:
            if path.split(".")[0] in schema["definitions"] and ".charts." not in path:
                assert told[path], f"{path} has no comment in its file"
    for kind in ("conditions", "actions", "targets"):
        assert all(each["doc"] for each in describe_library().every(kind))


def test_a_changed_header_makes_the_raw_layer_stale(tmp_path):
    for folder in ("include", "bindings"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    header = tmp_path / "include/crowdsim/world.h"
    header.write_text(header.read_text().replace("uint32_t threads;", "uint64_t threads;"))
    assert "raw.py" in [path.name for path in stale_files(tmp_path)]


def test_every_size_offset_and_constant_is_the_compilers(tmp_path):
    facts = []
    for struct in API.structs:
        name, ours = struct.name, getattr(raw, struct.name)
        records = dtype_of(ours)
        facts += [(f"sizeof({name})", size) for size in (ct.sizeof(ours), records.itemsize)]
        for member, _ in ours._fields_:
            offset = f"offsetof({name}, {member})"
            facts.append((offset, getattr(ours, member).offset))
            facts.append((f"sizeof((({name} *)0)->{member})", getattr(ours, member).size))
            if records.fields:
                facts.append((offset, records.fields[member][1]))
    for enum in API.enums:
        ours = getattr(_enums, enum.name.title().replace("_", ""))
        facts += [(each.name, ours[enum.short_name(each)]) for each in enum.members]
    for constant in API.constants:
        value = getattr(raw, constant.name)
        facts.append((constant.name, np.float32(value) if isinstance(value, float) else value))

    prints = "".join(f'printf("%.17g\\n", (double)({fact}));\n' for fact, _ in facts)
    source, program = tmp_path / "facts.c", tmp_path / "facts"
    source.write_text(f"#include <crowdsim/crowdsim.h>\n#include <stdio.h>\nint main(){{{prints}}}")
    run(*shlex.split(os.environ.get("CC", "cc")), f"-I{ROOT / 'include'}", source, "-o", program)
    printed = zip(facts, run(program).split(), strict=True)
    assert [fact for (fact, ours), theirs in printed if float(ours) != float(theirs)] == []


def test_every_declared_function_has_a_prototype():
    text = "".join(path.read_text() for path in (ROOT / "include/crowdsim").glob("*.h"))
    assert set(raw.PROTOTYPES) == set(re.findall(r"^CROWD_API [^(]*?(\w+)\(", text, re.M))


@pytest.mark.parametrize(
    "line",
    [
        "typedef struct s { long x; } s;",
        "typedef struct s { uint32_t x : 3; } s;",
        "enum { CROWD_A_B, CROWD_A_C };",
        '#define CROWD_NAME "text"',
        "uint32_t crowd_variable;",
    ],
)
def test_what_a_binding_cannot_express_is_refused_with_its_place(tmp_path, line):
    (tmp_path / "odd.h").write_text(f"/* One,\n * two. */\n{line}\n")
    with pytest.raises(HeaderError, match=r"odd\.h:3"):
        parse(tmp_path / "odd.h")


def test_an_older_library_is_refused(monkeypatch):
    monkeypatch.setattr(raw, "CROWD_VERSION", raw.CROWD_VERSION + 1)
    with pytest.raises(ImportError, match="older"):
        _library.load(_library.PATH)
