"""Too much input is refused, in words that name the limit. IS_SHORT leaves out the far too much."""

import os
import unittest

from .excessive import DEMANDING, LIMITS
from .inputs import Input
from .running import outcome_of


class Refusals(unittest.TestCase):
    def assert_refused(self, given: Input, words: str) -> None:
        outcome = outcome_of(given)
        self.assertIn(words, outcome.said)
        self.assertEqual(outcome.code, 1 if words == "out of memory" else 2)

    def test_one_more_than_each_limit(self) -> None:
        for name, limit in LIMITS.items():
            with self.subTest(name):
                self.assert_refused(limit.make(limit.most + 1), limit.named)

    @unittest.skipIf(os.environ.get("IS_SHORT"), "these files take long to make")
    def test_far_more_than_each_limit(self) -> None:
        for name, limit in LIMITS.items():
            with self.subTest(name):
                self.assert_refused(limit.make(limit.far), limit.named)

    def test_input_that_would_take_for_ever_or_all_memory(self) -> None:
        for name, (make, words) in DEMANDING.items():
            with self.subTest(name):
                self.assert_refused(make(), words)
