"""The little Markdown that the reference needs."""

import re
from collections.abc import Iterable, Sequence


def code(text: object) -> str:
    return f"`{text}`"


def prose(comment: str) -> str:
    """C names go in code spans, where their stars and underscores mean nothing."""
    pieces = re.split(r"(`[^`]*`|\b(?:crowd|CROWD)_[\w*]*[\w*])", comment)
    return "".join(
        code(piece.strip("`")) if number % 2 else re.sub(r"[*<]", r"\\\g<0>", piece)
        for number, piece in enumerate(pieces)
    )


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines
    )


def page(title: str, *blocks: str, written_by: str = "make bindings") -> str:
    notice = f"<!-- Written by `{written_by}`; do not edit. -->"
    return "\n\n".join(filter(None, [f"# {title}", notice, *blocks])) + "\n"
