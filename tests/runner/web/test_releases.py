"""Today's page plays the recordings of every release."""

import csv
import math
from pathlib import Path

from playwright.sync_api import expect

from runner.command import YARD
from runner.web.browser import BrowserTest

RECORDS = '<script id="records" type="application/x-ndjson">\n'
RELEASES = Path(__file__).resolve().parents[2] / "releases"


class Releases(BrowserTest):
    def test_everyone_ends_where_that_releases_csv_says(self) -> None:
        page = self.call("run", YARD, "--duration=0", "--html=-").stdout
        start = page.index(RECORDS) + len(RECORDS)
        recordings = sorted(RELEASES.glob("*/recording.jsonl"))
        self.assertTrue(recordings)
        for path in recordings:
            text = page[:start] + path.read_text("utf-8") + page[page.index("</script>", start) :]
            self.show(text, "shown", "#t=12")
            self.expect_time(12)
            expect(self.page.locator("#title")).to_have_text(f"Release {path.parent.name}")
            self.press("v", "e")
            self.assertGreaterEqual(self.page.evaluate("drawCalls()"), 3)
            table = csv.DictReader(path.with_name("people.csv").read_text("utf-8").splitlines())
            rows = [row for row in table if row["time"] == "12"]
            for row, shown in zip(rows, self.page.evaluate("peopleAt(12)"), strict=True):
                crowd, who, *_, place = shown.split("\n")
                self.assertEqual((crowd, who), (row["crowd"], f"{row['role']} {row['id']}"))
                x, y = (float(part.split()[1]) for part in place.split(","))
                self.assertLess(math.dist((x, y), (float(row["x"]), float(row["y"]))), 0.01)
