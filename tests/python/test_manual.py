"""The Python examples of the manual run as written. test_installing.py runs the README's."""

import re
import sys
from importlib.metadata import metadata

import pytest
import reference
from crowdsim._study.arguments import parser
from helpers import ROOT, SCRIPTS, run
from manual import blocks, uses_of


@pytest.mark.parametrize(
    ("page", "check"),
    [
        ("docs/python.md", "assert len(table) and Path('tracks.txt').exists()"),
        ("docs/body.md", "assert world.outcomes['falls'] > 0"),
        ("docs/study.md", "assert 'lower than in A' in study.findings[0]"),
        ("docs/search.md", "assert world.outcomes['found'] == 2"),
        ("docs/sweeps.md", "assert (table.seconds > 0).sum() == 10"),
    ],
)
def test_the_examples_run(tmp_path, page, check):
    run(sys.executable, "-c", "".join([*blocks(page, "python"), check]), cwd=tmp_path)


@pytest.mark.parametrize("arguments", uses_of("crowdsim-study"), ids=" ".join)
def test_the_studies_shown_are_understood(arguments):
    """They take minutes as shown; other tests run each kind small."""
    assert parser().parse_args(arguments).command == arguments[0]


def test_the_extras_shown_exist():
    shown = re.findall(r"\[(.*?)\]", " ".join(word for use in uses_of("pip") for word in use))
    assert set(",".join(shown).split(",")) <= set(metadata("crowdsim").get_all("Provides-Extra"))


def test_dask_has_the_commands_shown():
    for command, *_ in uses_of("dask"):
        assert f"dask {command}" in run(SCRIPTS / "dask", command, "--help")


def test_the_films_shown_are_made(tmp_path):
    for arguments in uses_of("crowdsim-video"):
        run(SCRIPTS / "crowdsim-video", *arguments, cwd=tmp_path)
        assert (tmp_path / f"{arguments[0]}.mp4").stat().st_size > 5000


@pytest.mark.parametrize("name", reference.PAGES)
def test_the_reference_is_current(name):
    text = (ROOT / "docs/reference" / name).read_text("utf-8")
    assert text == reference.PAGES[name](), f"run `{reference.REMAKE}`"
