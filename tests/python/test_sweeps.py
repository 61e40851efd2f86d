"""Sweeps on local processes and on a Dask cluster."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import crowdsim
import dask
import distributed
import numpy as np
import pytest
from crowdsim import World, summarise, sweep
from helpers import ROOM, SCRIPTS, run, wait_until
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

COUNTS = {"crowds.people.count": [5, 10]}
QUIET = {"progress": False, "workers": 2}


def test_each_row_is_the_run_that_it_names_in_the_order_asked_for(capsys):
    table = sweep(ROOM, COUNTS | {"crowds.0.speed": [[1, 2], 0.5]}, seeds=[7, 3], workers=2)
    assert "8/8" in capsys.readouterr().err
    assert table.seed.tolist() == [7, 3] * 4
    assert table["crowds.people.count"].tolist() == [5] * 4 + [10] * 4
    assert table.error.isna().all()
    for row in table.replace({np.nan: None}).to_dict("records"):
        keys = {key: row[key] for key in table.columns[:3]}
        assert summarise(World.load(ROOM, overrides=keys)).items() <= row.items()


@given(st.integers(1, 30), st.integers(0, 1000))
def test_a_latin_hypercube_has_a_point_in_each_part_of_each_span(samples, seed):
    spans = {"real": (-1, 1), "whole": range(samples), "word": ["a", "b"]}
    points = crowdsim.latin_hypercube(spans, samples, seed=seed)
    assert points == crowdsim.latin_hypercube(spans, samples, seed=seed)
    assert sorted(int((p["real"] + 1) / 2 * samples) for p in points) == list(range(samples))
    assert sorted(p["whole"] for p in points) == list(range(samples))
    assert abs(sum(p["word"] == "a" for p in points) - samples / 2) <= 0.5


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"points": {"crowds.people.cuont": [1, 2]}}, "count"),
        ({"points": {"duration": 3}}, "list of values"),
        ({"points": {"duration": []}}, "no values"),
        ({"points": {"seed": [1]}}, "seeds"),
        ({"seeds": 0}, "from 1 to"),
        ({"seeds": 10**9}, "from 1 to"),
        ({"workers": 0}, "workers"),
    ],
)
def test_a_mistake_in_the_whole_sweep_is_raised_before_any_run(options, words):
    with pytest.raises(ValueError, match=words):
        sweep(ROOM, **options)


def test_failed_runs_are_reported_and_the_rest_are_kept():
    def fragile(world):
        if world.seed == 2:
            os._exit(1)
        return {"ratio": np.float32(6 / (world.seed - 3))}

    with pytest.warns(UserWarning, match="6 of 8 runs failed"):
        table = sweep(ROOM, {"crowds.0.count": [-1, 5]}, seeds=4, measure=fragile, **QUIET)
    kinds = table.error.fillna("").str.split(":").str[0].tolist()
    assert kinds == ["FormatError"] * 4 + ["", "the worker's process died", "ZeroDivisionError", ""]
    assert table.ratio.dropna().tolist() == [-3, 6]
    assert table.columns[-1] == "error"


def test_a_journal_spares_finished_runs_and_retries_the_rest(tmp_path):
    journal, calls, broken = tmp_path / "journal", tmp_path / "calls", tmp_path / "broken"

    def measure(world):
        with calls.open("a") as file:
            file.write(f"{world.seed}\n")
        if world.seed == 2 and broken.exists():
            raise OSError("the disk is full")
        return summarise(world) | {"nothing": np.nan}

    broken.touch()
    with pytest.warns(UserWarning, match="the disk is full"):
        sweep(ROOM, seeds=3, measure=measure, journal=journal, **QUIET)
    broken.unlink()
    calls.unlink()
    with journal.open("a") as file:
        file.write('{"point": {"seed": 4}, "ro')
    resumed = sweep(ROOM, seeds=4, measure=measure, journal=journal, **QUIET)
    assert_frame_equal(resumed, sweep(ROOM, seeds=4, measure=measure, journal=journal, **QUIET))
    assert sorted(calls.read_text().split()) == ["2", "4"]
    assert_frame_equal(resumed, sweep(ROOM, seeds=4, measure=measure, **QUIET))


def test_the_journal_of_another_sweep_is_refused_and_left_alone(tmp_path):
    journal, ground, scenario = (tmp_path / name for name in ("journal", "map.wkt", "room.json"))
    ground.write_text("POLYGON ((0 0, 16 0, 16 10, 0 10, 0 0))")
    room = {"crowdsim": 1, **ROOM, "walkable": {"file": "map.wkt"}}
    scenario.write_text(json.dumps(room), "utf-16")
    sweep(scenario, seeds=1, journal=journal, **QUIET)
    before = journal.read_bytes()
    for change, words in [
        ({"overrides": {"duration": 3}}, "overrides"),
        ({"measure": id}, "measure"),
    ]:
        with pytest.raises(crowdsim.FormatError, match=words):
            sweep(scenario, seeds=1, journal=journal, **change)
    ground.write_text("POLYGON ((0 0, 17 0, 17 10, 0 10, 0 0))")
    with pytest.raises(crowdsim.FormatError, match="scenario"):
        sweep(scenario, seeds=1, journal=journal)
    with pytest.raises(crowdsim.FormatError, match="not the journal"):
        sweep(scenario, seeds=1, journal=ground)
    assert journal.read_bytes() == before


def hall(length):
    return f"POLYGON ((0 0, {length} 0, {length} 10, 0 10, 0 0))"


@pytest.mark.parametrize("edited", ["a.wkt", "b.wkt"])
def test_a_resumed_sweep_redoes_just_the_runs_whose_map_was_edited(tmp_path, monkeypatch, edited):
    monkeypatch.chdir(tmp_path)
    names = ["a.wkt", "b.wkt"]
    for name in names:
        Path(name).write_text(hall(16))

    def measure(world):
        return {"area": world.area_shape(world.walkable).area, "when": time.time_ns()}

    points = {"walkable": [{"file": name} for name in names], "duration": [1, 2]}
    options = {"seeds": 1, "measure": measure, "journal": "journal", **QUIET}
    before = sweep(ROOM, points, **options)
    Path(edited).write_text(hall(20))
    after = sweep(ROOM, points, **options)
    is_edited = after.walkable.str.get("file") == edited
    assert after.area.tolist() == np.where(is_edited, 200, 160).tolist()
    assert (after.when != before.when).tolist() == is_edited.tolist()


def test_a_map_that_is_edited_during_a_sweep_fails_the_runs_that_read_it(tmp_path):
    (ground := tmp_path / "map.wkt").write_text(hall(16))

    def edit(_):
        return {"size": ground.write_text(hall(20))}

    room = ROOM | {"walkable": {"file": ground}}
    with pytest.warns(UserWarning, match="1 of 2 runs failed.*edited during"):
        sweep(room, seeds=2, measure=edit, workers=1, progress=False)


MEASURES = """
import dataclasses, enum, functools, threading, types
import numpy as np
import pandas as pd
from crowdsim._sweeps.fingerprint import fingerprint

def closing(held):
    return lambda world: (held, helper)

def helper(world):
    return [LIMIT for _ in helper(world)]

@functools.cache
def cached():
    return N

@dataclasses.dataclass
class Counter:
    most: int
    def __call__(self, world): return self.most

class Kind(enum.Enum):
    ONE = N

class Fixed:
    limit = N
    @staticmethod
    def measure(world): return Fixed.limit

LIMIT = 0
settings = types.ModuleType("settings")
settings.most = N
long = np.zeros(5000)
long[2500] = N
for each in [
    closing(N), closing({"a", "b", "c", str(N)}), closing(long), closing(closing([N])),
    closing(pd.DataFrame({"a": long, "b": "x"})), closing((threading.Lock(), N)), closing(Kind),
    lambda world: N, lambda world, most=N: most, lambda world, *, most=N: most,
    lambda world: settings.most, lambda world: cached(), eval(f"lambda world: {N}"),
    functools.partial(helper, long), Counter(N), Counter(N).__call__, Fixed.measure,
]:
    print(fingerprint(each))
"""


def test_a_measure_is_the_same_in_another_process_unless_a_value_that_it_reaches_differs():
    def prints(heading, hash_seed):
        variables = os.environ | {"PYTHONHASHSEED": hash_seed}
        return np.array(run(sys.executable, "-c", heading + MEASURES, env=variables).split())

    first = prints("N = 1", "1")
    assert len(first) == 17
    assert (first == prints("# moved down\n\nN = 1; unused = 5", "2")).all()
    assert (first != prints("N = 2", "1")).all()


def test_a_journal_is_refused_once_the_measures_closure_has_changed(tmp_path):
    def until(seconds):
        return lambda world: world.run(seconds) or {"time": world.time}

    options = {"seeds": 1, "journal": tmp_path / "journal", **QUIET}
    for _ in range(2):
        assert sweep(ROOM, measure=until(1), **options).time.tolist() == [1]
    with pytest.raises(crowdsim.FormatError, match="measure"):
        sweep(ROOM, measure=until(2), **options)


def test_a_sweep_gives_each_warning_once_also_when_it_is_resumed(tmp_path, caplog):
    late = ROOM | {"timeline": [{"at": 5, "do": "deploy", "nlw": "smoke", "position": [5, 5]}]}
    for _ in range(2):
        caplog.clear()
        sweep(late, {"duration": [1, 6]}, seeds=3, journal=tmp_path / "journal", **QUIET)
        assert len(caplog.messages) == 1
        assert caplog.messages[0].endswith("(in 3 of 6 runs)")


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    call = f"crowdsim.sweep({ROOM}, seeds=2, measure=lambda world: {{'n': world.agent_count}})"
    script.write_text(f"import crowdsim\nprint({call}.n.sum())")
    assert subprocess.check_output([sys.executable, script], text=True) == "40\n"


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, each a process of its own, on loopback."""
    described = tmp_path / "scheduler.json"
    shared = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    shared.append(f"--scheduler-file={described}")
    with ExitStack() as stack:

        def start(*arguments):
            command = [SCRIPTS / "dask", *arguments, *shared]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port=0")
        options = ["--no-nanny", "--nthreads=1", f"--local-directory={tmp_path}"]
        workers = [start("worker", *options) for _ in range(2)]
        with distributed.Client(scheduler_file=str(described), timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
            address = client.scheduler.address
        yield address, {worker.pid: worker for worker in workers}


def test_a_cluster_gives_the_local_table_even_if_a_worker_is_killed_halfway(cluster, tmp_path):
    address, workers = cluster
    local = sweep(ROOM, COUNTS, seeds=8, **QUIET)
    assert_frame_equal(sweep(ROOM, COUNTS, seeds=8, cluster=address, progress=False), local)

    stuck, started = tmp_path / "stuck", tmp_path / "started"
    started.mkdir()

    def hang_halfway(world):
        """One run waits to be killed, so the worker is sure to die with work in hand."""
        (started / f"{world.seed} {world.agent_count}").touch()
        if len(list(started.iterdir())) >= 8:
            try:
                stuck.symlink_to(str(os.getpid()))
                time.sleep(120)
            except FileExistsError:
                pass
        return summarise(world)

    options = {"seeds": 8, "measure": hang_halfway, "cluster": address, "progress": False}
    with ThreadPoolExecutor() as pool:
        running = pool.submit(sweep, ROOM, COUNTS, **options)
        wait_until(stuck.is_symlink)
        assert not running.done()
        workers[int(stuck.readlink().name)].kill()
        assert_frame_equal(running.result(90), local)


def test_a_run_that_crashes_its_worker_fails_no_other(tmp_path):
    started, crashed = tmp_path / "started", tmp_path / "crashed"

    def crash_beside_the_other(world):
        if world.seed == 2:
            while not started.exists():
                time.sleep(0.02)
            crashed.touch()
            os._exit(1)
        if not crashed.exists():
            started.touch()
            time.sleep(120)
        return {"ran": True}

    shape = {"n_workers": 1, "threads_per_worker": 2, "local_directory": tmp_path}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        dask.config.set({"distributed.deploy.lost-worker-timeout": "10 minutes"}),
        distributed.LocalCluster(
            host="127.0.0.1", dashboard_address="127.0.0.1:0", **shape
        ) as cluster,
        distributed.Client(cluster) as client,
        pytest.warns(UserWarning, match="1 of 2 runs failed"),
    ):
        table = sweep(ROOM, seeds=2, measure=crash_beside_the_other, cluster=client, progress=False)
    assert table.error.fillna("").tolist() == ["", "the worker's process died"]
