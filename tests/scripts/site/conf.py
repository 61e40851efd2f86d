"""Sphinx's settings for `make docs`. The README is the first page, and gives the others' order."""

import re
import shutil
from pathlib import Path

from sphinx.application import Sphinx

project = html_title = "crowdsim"
extensions = ["myst_parser"]
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "docs/reference/*.md"]
exclude_patterns = [".*"]  # or it walks the builds, whose links lead round in circles
myst_heading_anchors = 3
suppress_warnings = ["misc.highlighting_failure"]  # fragments, and JSON with comments
html_theme = "furo"
html_show_copyright = html_copy_source = False
html_extra_path = ["../../../.build/console.html"]

CONSOLE = """
<iframe src="../console.html" title="The console"
        style="width: 100%; height: 75vh; border: 0"></iframe>
<p><a href="../console.html">Fill the window with it.</a></p>
"""


def contents(readme: str) -> str:
    """A part of the side bar for each heading under the README's "Documentation"."""
    parts = re.findall(
        r"^### (.*)\n((?:(?!#).*\n)*)", readme.partition("## Documentation")[2], re.M
    )
    return "".join(
        f"\n```{{toctree}}\n:hidden:\n:caption: {title}\n\n"
        + "".join(f"{page}\n" for page in re.findall(r"\]\(([\w/]+)\.md\)", text))
        + "```\n"
        for title, text in parts
    )


def amend(_app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = source[0].replace("```jsonc", "```json")
    if page == root_doc:
        source[0] += contents(source[0])
    elif page == "docs/console":
        source[0] = source[0].replace("\n", f"\n{CONSOLE}\n", 1)


def add_index(app: Sphinx, error: Exception | None) -> None:
    if not error:
        shutil.copy(Path(app.outdir, "README.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", amend)
    app.connect("build-finished", add_index)
