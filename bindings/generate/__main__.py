"""python -m bindings.generate [--check]"""

import argparse
import sys
from pathlib import Path

from . import emit_csharp, emit_python, emit_reference, emit_schema, emit_unreal
from .parse import HeaderError, parse

ROOT = Path(__file__).resolve().parents[2]
EMITTERS = [
    emit_csharp.emit,
    emit_python.emit,
    emit_reference.emit,
    emit_schema.emit,
    emit_unreal.emit,
]


def stale_files(root: Path) -> dict[Path, str]:
    """Each generated file that differs from what the headers give, with the text it should have."""
    api = parse(root / "include/crowdsim/crowdsim.h")
    files = {root / name: text for emit in EMITTERS for name, text in emit(api).items()}
    return {
        path: text
        for path, text in files.items()
        if not path.exists() or path.read_text("utf-8") != text
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Writes the bindings' raw layers, the schema and the reference."
    )
    parser.add_argument("--check", action="store_true", help="only fail if any is out of date")
    arguments = parser.parse_args()
    try:
        stale = stale_files(ROOT)
    except HeaderError as error:
        sys.exit(f"error: {error}")
    if arguments.check and stale:
        sys.exit(f"error: run `make bindings` to bring up to date: {', '.join(map(str, stale))}")
    for path, text in stale.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
        print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
