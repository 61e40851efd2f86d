"""One header split into what a C parser takes, and what it would lose: comments and macros."""

import re
from collections.abc import Iterator
from pathlib import Path

COMMENT = re.compile(r"/\*(.*?)\*/", re.S)
DIRECTIVE = re.compile(r"^#(?:.*\\\n)*.*", re.M)
# Macros that take arguments do not match, nor do include guards.
DEFINITION = re.compile(r"#define (CROWD_\w+)\s+(\S.*)", re.S)
LINKAGE_MACROS = {"CROWD_API", "CROWD_LINKAGE"}


def blank(match: re.Match[str]) -> str:
    """Keeps the line breaks, so that the parser's line numbers are the file's."""
    return "\n" * match[0].count("\n")


class Header:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_text("utf-8")
        self.includes = re.findall(r'^#include "(.+)"', text, re.M)
        self._uncommented = COMMENT.sub(blank, text)
        self.code = DIRECTIVE.sub(blank, self._uncommented).replace("CROWD_API ", "")
        self._beside: dict[int, str] = {}
        self._above: dict[int, str] = {}
        lines = self._uncommented.split("\n")
        for match in COMMENT.finditer(text):
            first, last = (text.count("\n", 0, end) + 1 for end in match.span())
            words = " ".join(re.sub(r"\n \*", " ", match[1]).split())
            if lines[first - 1].strip():
                self._beside[first] = words
            else:
                self._above[last + 1] = words

    @property
    def purpose(self) -> str:
        """The comment that the file opens with."""
        return next(iter(self._above.values()), "")

    def above(self, line: int) -> str:
        return self._above.get(line, "")

    def beside(self, line: int) -> str:
        return self._beside.get(line, "")

    def doc(self, line: int) -> str:
        return self.beside(line) or self.above(line)

    def macros(self) -> Iterator[tuple[str, str, int]]:
        """The name, text and line of each macro that stands for a value."""
        for directive in DIRECTIVE.finditer(self._uncommented):
            found = DEFINITION.match(directive[0].replace("\\\n", " "))
            if found and found[1] not in LINKAGE_MACROS:
                yield found[1], found[2], self._uncommented.count("\n", 0, directive.start()) + 1


def read_headers(path: Path) -> list[Header]:
    """`path` and all that it includes, each after those that it needs."""
    ordered: dict[Path, Header] = {}

    def visit(path: Path) -> None:
        if path not in ordered:
            header = Header(path)
            for name in header.includes:
                visit(path.with_name(name))
            ordered[path] = header

    visit(path)
    return list(ordered.values())
