"""The notebook runs from top to bottom, outside the checkout."""

import os
import shutil

import nbformat
import pandas as pd
from helpers import ROOT, SCRIPTS
from nbclient import NotebookClient


def test_it_comes_to_the_decision_that_its_runs_support(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}")
    shutil.copytree(ROOT / "examples/notebook", tmp_path, dirs_exist_ok=True)
    notebook = nbformat.read(tmp_path / "map-to-decision.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    runs = pd.read_csv(tmp_path / "report/runs.csv").pivot(index="seed", columns="scenario")
    assert (runs["clear_time", "B"] < runs["clear_time", "A"]).all()
    assert (runs["left_by_north", "A"] == 0).all()
    assert f"took {runs['clear_time', 'A'].max():.0f} s" in notebook.cells[-1].outputs[0].text
