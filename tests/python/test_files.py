"""Each writer, when the disk fills or the process is stopped."""

import os
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import crowdsim
import pandas as pd
import pytest
from crowdsim import _files, sweep, trees, write_rating_study
from crowdsim._study.command import main, publish
from helpers import ROOM, SCRIPTS

OLD = {"idle.json": "old"}  # by the name that a rating study writes first
WRITERS = {
    "pedpy": lambda world, path: crowdsim.record(world, 1).write_pedpy(path),
    "replay": lambda world, path: crowdsim.Replay("page" * 100).save(path),
    "trees": lambda world, path: trees.write_xml(world.model["trees"], path),
    "rating study": lambda world, path: write_rating_study(path.parent, acts=["idle"]),
}
SWEEP = ["sweep", "evacuation", "--duration=0", "--workers=1", "--seeds=9"]


@pytest.fixture
def old(tmp_path):
    (tmp_path / "idle.json").write_text("old")
    return tmp_path / "idle.json"


@pytest.fixture(params=["nameless drafts", "named drafts"])
def either_draft(request, monkeypatch):
    if request.param == "named drafts":
        monkeypatch.setattr(_files, "_open_nameless", lambda folder: None)


def files_beside(path):
    return {each.name: each.read_text() for each in path.parent.iterdir()}


@contextmanager
def room_for(size):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_full_disk_is_reported_by_the_files_name_and_keeps_it(market, old, write, either_draft):
    with pytest.raises(OSError, match="too large") as raised, room_for(100):
        write(market, old)
    assert (raised.value.filename, files_beside(old)) == (str(old), OLD)
    old.chmod(0o640)
    write(market, old)
    assert old.stat().st_size > 100
    assert (old.stat().st_mode & 0o777, list(old.parent.glob(".*"))) == (0o640, [])


def test_a_full_device_and_a_missing_folder_are_named(tmp_path, either_draft):
    for path in ("/dev/full", str(tmp_path / "missing/page")):
        with pytest.raises(OSError, match="No s") as raised:
            crowdsim.Replay("page").save(path)
        assert raised.value.filename == path


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write to any file")
def test_a_read_only_file_is_kept(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError):
        crowdsim.Replay("page").save(old)
    assert files_beside(old) == OLD


def test_ctrl_c_keeps_the_old_file_and_leaves_no_other(old, either_draft):
    with pytest.raises(KeyboardInterrupt), _files.replacing(old) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert files_beside(old) == OLD


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_so_does_a_fatal_signal_where_drafts_are_nameless(old, number):
    with _files._open_nameless(old.parent) or pytest.skip("this file system has none"):
        pass
    program = f"""
import os, crowdsim._files
with crowdsim._files.replacing({str(old)!r}) as file:
    file.write(b"half" * 10000)
    os.kill(os.getpid(), {number:d})
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == -number
    assert files_beside(old) == OLD


def test_a_study_replaces_all_its_files_or_none(old):
    tables = {old.name: pd.DataFrame({"short": [1]})}
    with pytest.raises(OSError, match=r"report\.md"), room_for(100):
        publish(old.parent, "long" * 100, tables, {})
    assert files_beside(old) == OLD


def test_a_sweep_whose_journal_fills_the_disk_resumes(tmp_path):
    options = {"seeds": 5, "workers": 1, "progress": False, "overrides": {"duration": 1}}
    whole = sweep(ROOM, journal=tmp_path / "whole", **options)
    size = (tmp_path / "whole").stat().st_size
    with pytest.raises(OSError, match=r"too large.*cut"), room_for(size - 50):
        sweep(ROOM, journal=tmp_path / "cut", **options)
    pd.testing.assert_frame_equal(sweep(ROOM, journal=tmp_path / "cut", **options), whole)
    assert (tmp_path / "cut").stat().st_size == size


def test_the_study_command_says_what_it_could_not_write_and_exits_with_1(capsys):
    assert main([*SWEEP, "--out=/dev/full"]) == 1
    assert "No space left on device: '/dev/full'" in capsys.readouterr().err
    with Path("/dev/full").open("w") as full:
        command = [SCRIPTS / "crowdsim-study", *SWEEP, "--out=-"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr.endswith("No space left on device: 'standard output'\n")
