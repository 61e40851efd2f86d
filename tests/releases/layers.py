"""What the Unreal layer and crowdsim-dis offer. Run it with that program to list it all."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

UNREAL_HEADERS = Path(__file__).resolve().parents[2] / "bindings/unreal/Source/CrowdSim/Public"


def member_facts(body: str) -> Iterator[str]:
    """Without bodies and initial values, which may change. Relies on clang-format's layout."""
    public = re.split(r"^(?:protected|private):", body, flags=re.M)[0]
    public = re.sub(r"^    \{$.*?^    \}$", ";", public, flags=re.M | re.S)
    for member in re.sub(r"GENERATED_BODY\(\)|public:", "", public).split(";")[:-1]:
        macro = re.match(r"\s*U(?:PROPERTY|FUNCTION)\((?:[^()]|\([^()]*\))*\)", member)
        declared = " ".join(member[macro.end() if macro else 0 :].split())
        declared = re.sub(r"^([^(]*?)(?: =|\{).*", r"\1", declared)
        yield declared
        for access in re.findall(r"\b(?:Blueprint|Edit|Visible)\w+", macro[0] if macro else ""):
            yield f"{declared} is {access}"


def header_facts(text: str) -> Iterator[str]:
    text = re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.S)
    for name, body in re.findall(r"^enum class (\w+)[^{]*\{(.*?)\};", text, re.M | re.S):
        members = re.findall(r"\w+", body)
        yield from (f"{name}: {member} is {number}" for number, member in enumerate(members))
    types = r"(?<!enum )\b(?:class|struct) (?:CROWDSIM_API )?(\w+)[^;{]*\{(.*?)^\};"
    for name, body in re.findall(types, text, re.M | re.S):
        yield from (f"{name}: {fact}" for fact in member_facts(body))


def facts(dis_program: str) -> set[str]:
    usage = subprocess.check_output([dis_program, "--help"], text=True)
    found = {f"crowdsim-dis {flag}" for flag in re.findall(r"--[a-z-]+", usage)}
    for header in UNREAL_HEADERS.glob("*.h"):
        found.update(header_facts(header.read_text()))
    return found


if __name__ == "__main__":
    print(*sorted(facts(sys.argv[1])), sep="\n")
