"""The rules that keep the source in layers."""

import re
import unittest
from collections.abc import Iterator
from pathlib import Path

from commands import ROOT

LIB = ROOT / "lib"
LAYERS = ["base", "world", "space", "mind", "motion", "body", "sim", "io", "api", "packs"]


def sources(folder: Path) -> list[Path]:
    found = sorted(path for path in folder.rglob("*") if path.suffix in {".c", ".h"})
    if not found:
        raise FileNotFoundError(f"there is no C in {folder}")
    return found


def includes(folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each source with each header of the project that it includes, however that is spelt."""
    for source in sources(folder):
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', source.read_text(), re.M):
            places = (base / name for base in (source.parent, LIB, ROOT / "include"))
            header = next((place for place in places if place.is_file()), None)
            if header:
                yield source, header.resolve()


def layer(path: Path) -> int:
    return LAYERS.index(path.relative_to(LIB).parts[0]) if path.is_relative_to(LIB) else -1


def listed_in(listing: Path) -> Iterator[Path]:
    for line in listing.read_text().splitlines():
        if line and not line.startswith("#"):
            path = listing.parent / line
            yield from listed_in(path) if path.name == listing.name else [path]


class Layout(unittest.TestCase):
    def test_the_lists_name_each_file_of_the_library_once(self) -> None:
        kernels = LIB / "motion/kernels/kernels.c"  # built once for each SIMD level
        present = [path for path in LIB.rglob("*") if path.suffix in {".c", ".json"}]
        self.assertCountEqual([*listed_in(LIB / "sources.txt"), kernels], present)

    def test_includes_point_from_later_layers_to_earlier_ones(self) -> None:
        upwards = [pair for pair in includes(LIB) if layer(pair[1]) > layer(pair[0])]
        self.assertEqual(upwards, [])

    def test_the_core_names_no_pack(self) -> None:
        packs = [path.name for path in (LIB / "packs").iterdir() if path.is_dir()]
        mention = re.compile(
            rf"\b({'|'.join(packs)})_(pack|of)\b|\b({'|'.join(packs).upper()})_PACK\b"
        )
        shared = [path for path in sources(LIB) if not path.is_relative_to(LIB / "packs")]
        self.assertEqual([path for path in shared if mention.search(path.read_text())], [])

    def test_mind_and_motion_do_not_even_speak_of_one(self) -> None:
        everyday = {"places"}
        packs = {path.name for path in (LIB / "packs").iterdir() if path.is_dir()} - everyday
        mention = re.compile(rf"(?<![a-z])({'|'.join(packs)})(?![a-z])", re.I)
        shared = sources(LIB / "mind") + sources(LIB / "motion")
        self.assertEqual([path for path in shared if mention.search(path.read_text())], [])

    def test_only_the_body_layer_writes_position_and_harm(self) -> None:
        writing = re.compile(r"\b(position|health|injury)\[[\w>.-]*slot\](\.\w)? *[-+*]?= ")
        writers = {path.parent.name for path in sources(LIB) if writing.search(path.read_text())}
        self.assertEqual(writers, {"body"})

    def test_examples_and_public_headers_include_nothing_private(self) -> None:
        pairs = [*includes(ROOT / "examples"), *includes(ROOT / "include")]
        self.assertEqual([pair for pair in pairs if pair[1].is_relative_to(LIB)], [])


if __name__ == "__main__":
    unittest.main()
