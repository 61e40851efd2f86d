"""Calibration finds settings that were hidden from it, and a ranking tells effects from luck."""

import json

import crowdsim
import numpy as np
import pandas as pd
import pytest
from crowdsim import ArgumentError, CrowdError, FormatError
from crowdsim._calibration import calibrate, sensitivity
from crowdsim._calibration.counts import read_counts
from crowdsim._calibration.effects import Design
from crowdsim._calibration.measures import gauges_of
from crowdsim._calibration.tracks import observe_tracks
from crowdsim._study.command import main
from crowdsim._sweeps import runs, table
from helpers import ROOM
from hypothesis import given
from hypothesis import strategies as st

SPEED, COUNT = "crowds.people.speed", "crowds.people.count"
FAR_WALL = "walkable.box.2"  # behind the exit, where nobody goes
HALL = ROOM | {
    "duration": 20,
    "counters": [
        {"name": "Door", "from": [10.15, 4.4], "to": [10.15, 5.6]},
        {"name": "room", "area": {"box": [0, 0, 10, 10]}},
    ],
    "crowds": [ROOM["crowds"][0] | {"exit": {"box": [15, 0, 16, 10], "name": "street"}}],
}
QUICK = {"seeds": 2, "generations": 3, "progress": False}
PEDPY = "# framerate: 2 fps\n# id frame x/m y/m z/m\n"


@pytest.fixture
def here(monkeypatch):
    """Starting a pool for each generation would take longer than these runs do."""

    def one_by_one(plan, points, _workers):
        return ((point, runs.run(plan, point)) for point in points)

    monkeypatch.setattr(table, "on_processes", one_by_one)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    def write(content, encoding="utf-8"):
        path = folder / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    folder = tmp_path_factory.mktemp("observed")
    return write


def counted(hidden):
    rows = []
    with crowdsim.World.load(HALL, seed=1000, overrides=hidden) as world:
        for time in range(2, 21, 2):
            world.run(time)
            inside = world.query("position")["position"][:, 0] < 10.15
            rows.append((time, hidden.get(COUNT, 20) - inside.sum(), world.exited))
    return pd.DataFrame(rows, columns=["time", "door", "street"])


def counts_in(given, start=0):
    with crowdsim.World.load(HALL) as world:
        return read_counts(given, gauges_of(world), start, 7200)


def tracks_in(given, view=None):
    return observe_tracks(given, view, 0, 60)


def test_counts_give_back_a_hidden_speed_and_head_count(here):
    hidden = {SPEED: 0.9, COUNT: 14}
    fit = calibrate(HALL, {SPEED: (0.5, 2), COUNT: (5, 30)}, counts=counted(hidden), **QUICK)
    assert fit.best[SPEED] == pytest.approx(0.9, rel=0.2)
    assert isinstance(fit.best[COUNT], int) and abs(fit.best[COUNT] - 14) <= 1
    for row in fit.settings.itertuples():
        assert row.low <= hidden[row.setting] <= row.high and row.verdict == "constrained"
    assert fit.misfit == fit.evaluations.misfit.min() and fit.check_misfit < fit.noise


def test_tracks_give_back_a_hidden_speed_and_leave_an_idle_setting_open(here, tmp_path):
    with crowdsim.World.load(HALL, seed=1000, overrides={SPEED: 1.55}) as world:
        crowdsim.record(world, 8, every=0.15).write_pedpy(path := tmp_path / "tracks.txt")
    spans = {SPEED: (0.5, 2.5), FAR_WALL: (17, 20)}
    fit = calibrate(HALL, spans, tracks=path, **QUICK | {"seeds": 1})
    assert fit.best[SPEED] == pytest.approx(1.55, rel=0.1)
    assert list(fit.settings.verdict) == ["constrained", "not constrained"]


def test_a_span_that_leaves_out_the_truth_is_told_of(here):
    fit = calibrate(HALL, {COUNT: range(4, 9)}, counts=counted({COUNT: 20}), **QUICK)
    assert fit.best == {COUNT: 8} and fit.settings.verdict[0] == "at its upper bound"
    assert "more than chance explains" in fit.notes[0]


def test_a_point_that_fails_on_one_seed_is_never_the_best(monkeypatch):
    def failing(plan, points, _workers):
        for point in points:
            dies = point[COUNT] == 10 and point["seed"] == 2
            yield point, runs.Result([{}], "it died") if dies else runs.run(plan, point)

    monkeypatch.setattr(table, "on_processes", failing)
    with pytest.warns(table.FailedRunsWarning, match="at 1 of 5 points.*it died"):
        fit = calibrate(HALL, {COUNT: (8, 12)}, counts=counted({COUNT: 10}), **QUICK)
    assert fit.best[COUNT] in {9, 11}
    assert fit.evaluations.set_index(COUNT).misfit.isna()[10]


def test_the_check_is_on_seeds_that_were_not_fitted(here, tmp_path):
    options = QUICK | {"seeds": [2, 5], "journal": tmp_path / "journal"}
    fit = calibrate(HALL, {COUNT: (4, 6)}, counts=counted({COUNT: 5}), **options)
    done = [json.loads(line) for line in options["journal"].read_text().splitlines()[1:]]
    fresh = [run["rows"][0]["values"] for run in done if run["point"]["seed"] not in {2, 5}]
    assert len(fresh) == 20
    assert fit.comparison.simulated.tolist() == pytest.approx(np.mean(fresh, axis=0))


def test_a_run_seen_from_its_own_tracks_has_no_misfit():
    with crowdsim.World.load(HALL) as world:
        tracks = crowdsim.record(world.copy(), every=0.25)
        for view in (None, (6, 2, 12, 8)):
            observed = tracks_in(tracks, view)
            assert observed.misfit(observed.measure(world.copy())["values"]) < 1e-6


def test_tracks_are_measured_as_by_pencil(file):
    # At 0.75 m/s, in centimetres and at times that miss whole seconds; the other stands.
    rows = [f"1 {f} {f * 30} 0 170\n2 {f} 0 500 170\n" for f in range(11)]
    path = file("# framerate: 2.5\n# X, Y: coordinates (in cm)\n\n" + "".join(rows))
    curves = tracks_in(path).table.set_index(["series", "at"]).observed
    assert list(curves["people in view"]) == [2] * 5
    assert list(curves["metres walked"]) == pytest.approx([0, 0.75, 1.5, 2.25, 3])
    assert list(curves["share by speed"][[0.7, 0.8]]) == [0.5, 1]


@given(
    steps=st.lists(st.integers(1, 400), min_size=1, max_size=8),
    separator=st.sampled_from(",;\t"),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    title=st.sampled_from([[], ["Drill, 3 May", ""]]),
    heading=st.sampled_from([("time", "Door"), ("Time (s)", " DOOR "), ('"t"', '"door"')]),
    is_reversed=st.booleans(),
)
def test_counts_read_the_same_however_they_are_saved(
    file, steps, separator, newline, encoding, title, heading, is_reversed
):
    totals, mark = np.cumsum(steps), "." if separator == "," else ","
    rows = [f"{i}{mark}5{separator}{total}" for i, total in enumerate(totals)]
    lines = [*title, separator.join(heading), *(rows[::-1] if is_reversed else rows), separator, ""]
    read = counts_in(file(newline.join(lines), encoding)).table
    assert list(read.observed) == list(totals) and set(read.series) == {"Door"}
    assert list(read["at"]) == [i + 0.5 for i in range(len(steps))]


def test_times_may_be_minutes_or_on_a_clock_and_a_gap_is_not_a_zero(file):
    assert list(counts_in(file("time [min],door,remarks\n1.5,3,alarm\n")).table["at"]) == [90]
    read = counts_in(file("time,door,room\n14:00:10,3,\n14:01:00,5,2\n"), start=14 * 3600).table
    assert read[["at", "observed"]].to_numpy().tolist() == [[10, 3], [60, 5], [60, 2]]


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (counts_in, "", "is empty"),
        (counts_in, b"PK\3\4\0\0", ":1: this is not text"),
        (counts_in, "1,2\n3,4\n", "no heading"),
        (counts_in, "time,door\n", "no rows"),
        (counts_in, "time,door\n1,0\n", "counts nobody"),
        (counts_in, "time,dor\n1,2\n", "'dor', names no counter .* street, Door, room"),
        (counts_in, "time,door,DOOR\n1,2,2\n", "two columns for Door"),
        (counts_in, "Drill\ntime,door\n\n1,2\n2,many\n", ":5: door is 'many'"),
        (counts_in, "Drill\ntime,door\n1,2,3\n", ":3: this row has 3 cells"),
        (counts_in, 'Drill\ntime,door\n1,2\n2,"3\n', ":4: a quotation mark"),
        (counts_in, "time,street\n1,5\n2,4\n", ":3: .* running totals"),
        (counts_in, "time,door\n1,5\n1,6\n", ":3: .* earlier row"),
        (counts_in, "time;door\n1;1.234\n", ":2: .* thousands"),
        (counts_in, "time,door\n01:30,1\n", ":2: .* H:MM:SS"),
        (counts_in, "time,door\n14:00:00,1\n", "until 50400 s, but the scenario lasts"),
        pytest.param(counts_in, "time,door\n" + "1,1\n" * 100_000, "100,000 lines", id="long"),
        (tracks_in, PEDPY, "only comments"),
        (tracks_in, "1 0 2 3\n", "no frame rate"),
        (tracks_in, "# framerate: 25\n1 0 2 3\n", "unit of length"),
        (tracks_in, PEDPY + "1 0 2 3 0\n# note\n1 1 2", ":5: y is missing"),
        (tracks_in, PEDPY + "1 0 2 3 0\n1 0 2 4 0\n", ":4: this id is already"),
        (tracks_in, "time,x,y\n0,1,1\n", "one column for the id"),
        (tracks_in, "time,id,x,y\n0,1,1,1\n1,1,inf,1\n", ":3: x is 'inf'"),
        (tracks_in, "time,id,x,y\n0,1,1,1\n1,2,1,1\n", "nobody in more than one row"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause_and_place(file, read, content, cause):
    with pytest.raises((FormatError, ArgumentError), match=f"data.csv.*{cause}"):
        read(file(content))


@pytest.mark.parametrize("method", ["morris", "sobol"])
def test_effects_are_those_of_a_known_formula_and_luck_is_not_one(method):
    design = Design(method, ["a", "b", "luck"], 256 if method == "sobol" else 30, 1)
    a, b, _ = design.shares.T
    luck = np.random.default_rng(1).normal(0, 0.2, (len(a), 4))
    ranking = design.rank("y", (4 * b - 2 * a)[:, None] + luck)
    assert list(ranking.setting) == ["b", "a", "luck"]
    assert list(ranking.matters) == [True, True, False] and ranking.effect.iloc[2] > 0
    expected = [4, 2] if method == "morris" else [16 / 20, 4 / 20]
    assert list(ranking.effect[:2]) == pytest.approx(expected, rel=0.1)


def test_a_ranking_is_refused_if_runs_fail_or_lack_the_result(here):
    options = {"samples": 4, "seeds": 2, "progress": False, "overrides": {"duration": 1}}
    with pytest.raises(CrowdError, match="runs failed, and a ranking needs them all"):
        sensitivity(HALL, {SPEED: (-1, 2)}, "exited", **options)
    with pytest.raises(ArgumentError, match="raise the duration"):
        sensitivity(HALL, {SPEED: (1, 2)}, "clear_time", **options)
    with pytest.raises(ArgumentError, match="nothing is measured as 'exitted'"):
        sensitivity(HALL, {SPEED: (1, 2)}, "exitted", **options)


@pytest.fixture
def hall(tmp_path):
    (path := tmp_path / "hall.json").write_text(json.dumps({"crowdsim": 1, **HALL}))
    return str(path)


def test_the_command_ranks_on_real_workers(hall, tmp_path):
    nudge = "crowds.people.area.box.0"
    spans = ["--vary", f"{nudge}=1:1.05", "--vary", f"{SPEED}=0.5:2"]
    rest = ["--measure", "street", "--duration", "12", "--workers", "1", "--out", str(tmp_path)]
    assert main(["rank", hall, *spans, "--samples", "5", *rest]) == 0
    ranking = pd.read_csv(tmp_path / "ranking.csv")
    assert list(ranking.setting) == [SPEED, nudge] and list(ranking.matters) == [True, False]
    assert (tmp_path / "ranking.png").read_bytes().startswith(b"\x89PNG")


def test_the_command_calibrates_and_keeps_its_input(here, hall, tmp_path, capsys):
    counted({COUNT: 6}).to_csv(counts := tmp_path / "comparison.csv", index=False)
    before = counts.read_bytes()
    command = ["calibrate", hall, "--fit", f"{COUNT}=3:9", "--counts", str(counts), "--out"]
    assert main([*command, str(tmp_path)]) == 2
    assert "would replace" in capsys.readouterr().err and counts.read_bytes() == before
    out = tmp_path / "fit"
    assert main([*command, str(out)]) == 0
    found = pd.read_csv(out / "settings.csv").iloc[0]
    assert 3 < found.low <= 6 <= found.high < 9
    assert f"--set {COUNT}={found.best}\n" in (out / "report.md").read_text()
    assert len(pd.read_csv(out / "comparison.csv")) == 20 and (out / "fit.png").exists()
