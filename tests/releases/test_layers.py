"""The Unreal layer and the flags of crowdsim-dis have only grown since each release."""

import os
import unittest
from pathlib import Path

from .layers import UNREAL_HEADERS, facts, header_facts


class Layers(unittest.TestCase):
    def test_all_that_was_released_is_still_offered(self) -> None:
        lists = list(Path(__file__).parent.glob("*/layers.txt"))
        self.assertTrue(lists)
        offered = facts(os.environ["CROWDSIM_DIS"])
        for released in lists:
            self.assertEqual(set(released.read_text().splitlines()) - offered, set())

    def test_a_break_is_seen_and_a_harmless_change_is_not(self) -> None:
        text = "".join(header.read_text() for header in UNREAL_HEADERS.glob("*.h"))
        for old, new, is_break in [
            ("void StopCrowd();", "void StopCrowd(bool bAtOnce);", True),
            ("int32 Count = 50;", "int64 Count = 50;", True),
            ("{ Small, Medium,", "{ Tiny, Small, Medium,", True),
            ("BlueprintPure", "BlueprintCallable", True),
            ("GetRun() const", "GetRound() const", True),
            ("int32 Count = 50;", "int32 Count = 60;\n    int32 Rows = 1;", False),
            ("Medium, Large }", "Medium, Large, Huge }", False),
            ("void ReadAgents();", "", False),
        ]:
            with self.subTest(new):
                self.assertIn(old, text)
                lost = set(header_facts(text)) - set(header_facts(text.replace(old, new)))
                self.assertEqual(bool(lost), is_break)
