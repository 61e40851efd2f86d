"""Finding the examples in the README and the docs."""

import re
import shlex

from commands import ROOT

PAGES = ["README.md", *(f"docs/{path.name}" for path in sorted((ROOT / "docs").glob("*.md")))]


def fenced(page: str) -> list[tuple[str, str]]:
    """The language and the text of each block."""
    return re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def blocks(page: str, language: str) -> list[str]:
    return [text for marked, text in fenced(page) if marked == language]


def pages_with(language: str) -> set[str]:
    return {page for page in PAGES if blocks(page, language)}


def shell_lines(page: str, program: str = "") -> list[str]:
    """Those that start with the program, if one is named."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    bare = (re.sub(r"\s+#.*", "", line) for line in lines)
    return [line for line in bare if line and program in ("", line.split()[0])]


def uses_of(program: str) -> list[list[str]]:
    """The arguments of each call to it, on any page."""
    found = [shlex.split(line)[1:] for page in PAGES for line in shell_lines(page, program)]
    assert found, f"the manual never calls {program}"
    return found
