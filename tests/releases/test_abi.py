"""The C interface has only grown since each release."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from .abi import HERE, ROOT, binary_breaks, source_breaks, write_baseline

RELEASES = sorted(path.parent for path in HERE.glob("*/crowdsim.abi"))


class Interface(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def test_nothing_released_has_changed(self) -> None:
        self.assertTrue(RELEASES)
        write_baseline(self.folder / "now.abi")
        for release in RELEASES:
            self.assertEqual(binary_breaks(release / "crowdsim.abi", self.folder / "now.abi"), "")
            self.assertEqual(source_breaks(release / "include", ROOT / "include"), [])

    def test_abidiff_sees_a_lost_function_and_a_moved_member(self) -> None:
        baseline = RELEASES[0] / "crowdsim.abi"
        text, broken = baseline.read_text(), self.folder / "broken.abi"
        broken.write_text(text.replace("'crowd_step'", "'crowd_stride'"))
        self.assertIn("crowd_step", binary_breaks(baseline, broken))
        broken.write_text(re.sub(r"bits='\d+'(>\s*<var-decl name='stun')", r"bits='8'\1", text))
        self.assertIn("stun", binary_breaks(baseline, broken))

    def test_abidiff_lets_a_def_grow_and_a_query_not(self) -> None:
        now = RELEASES[0] / "crowdsim.abi"
        for name, is_allowed in (("crowd_nlw_def", True), ("crowd_line_query", False)):
            corpus = ElementTree.parse(now)
            for struct in corpus.iterfind(f".//class-decl[@name='{name}']"):
                struct.set("size-in-bits", struct[-1].attrib["layout-offset-in-bits"])
                struct.remove(struct[-1])
            corpus.write(self.folder / "shorter.abi")
            self.assertEqual(binary_breaks(self.folder / "shorter.abi", now) == "", is_allowed)

    def breaks_after(self, header: str, old: str, new: str) -> str:
        shutil.copytree(ROOT / "include", self.folder, dirs_exist_ok=True)
        path = self.folder / "crowdsim" / header
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))
        return " ".join(source_breaks(ROOT / "include", self.folder))

    def test_the_headers_may_grow_at_the_end_of_a_def_and_nowhere_else(self) -> None:
        def added(header: str, before: str) -> str:
            return self.breaks_after(header, before, f"float more; {before}")

        self.assertEqual(added("nlw.h", "} crowd_nlw_def;"), "")
        self.assertIn("crowd_nlw_def.stun", added("nlw.h", "float stun;"))
        self.assertIn("crowd_line_query", added("host.h", "} crowd_line_query;"))
        self.assertIn("crowd_stair", added("ground.h", "} crowd_stair;"))
        self.assertIn("CROWD_SHAPE_CONE", self.breaks_after("nlw.h", "CONE = 1", "CONE = 7"))
        self.assertIn("crowd_step", self.breaks_after("world.h", "double seconds", "float seconds"))
