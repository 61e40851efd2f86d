"""Measures the tables and the picture of docs/study.md afresh, with the package as installed."""

import re
import shutil
import tempfile
from pathlib import Path

import pandas as pd
from crowdsim._study.riot import MEASURES
from helpers import ROOT, SCRIPTS, run

VARIANTS = [
    "--seed 101",
    "--duration 60",
    "--duration 600",
    "--set obstacles=[]",
    "--set model=boon2012",
]


def study(folder, options=""):
    return run(SCRIPTS / "crowdsim-study", "riot", "--out", folder, *options.split())


def row(folder, options):
    study(folder, options)
    effects = pd.read_csv(folder / "anova.csv").query("unit == 'run' and effect == 'control'")
    cells = [f"**{e.d:.2f}**" if e.p < 0.05 else f"{e.d:.2f}" for e in effects.itertuples()]
    return f"| `{options}` | {' | '.join(cells)} |\n"


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        report = study(folder)
        shutil.copy(folder / "box-plots.png", ROOT / "docs/study.png")
        variants = f"| with | {' | '.join(MEASURES)} |\n|---{'|---' * len(MEASURES)}|\n"
        variants += "".join(row(folder, options) for options in VARIANTS)
    page, parts = ROOT / "docs/study.md", iter([report, variants])
    text = re.sub(
        r"(<!-- measured -->).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n\n{next(parts)}\n{found[2]}",
        page.read_text("utf-8"),
        flags=re.S,
    )
    page.write_text(text, "utf-8")
    print("Now check that the page's words still fit its figures.")


if __name__ == "__main__":
    main()
