"""Casting, and the study that collects ratings."""

import copy
import csv
import json
import os
import sys
from collections import Counter
from itertools import pairwise

import crowdsim
import pytest
from crowdsim import Gesture, Ratings, Reach
from helpers import run
from hypothesis import given
from hypothesis import strategies as st
from manual import blocks


def test_python_and_the_command_choose_the_same_cast():
    flags = "--target 0.3 --count 7 --seed 5 --variance 0.01 --duplicate-weight 0.4 --json"
    theirs = json.loads(run(os.environ["CROWDSIM"], "cast", *flags.split()))
    ours = crowdsim.cast(0.3, 7, seed=5, target_variance=0.01, duplicate_weight=0.4)
    assert (ours.acts, ours.reach, ours.is_model_labelled) == (theirs["acts"], Reach.MET, True)
    assert ours.cost == pytest.approx(theirs["cost"], abs=1e-14)


def test_an_unreachable_target_gives_the_nearest_cast():
    cast = crowdsim.cast(0.9, 3, ratings={"hum": 0.2, "glare": 0.6})
    assert (cast.acts, cast.reach, cast.is_model_labelled) == (
        ["glare"] * 3,
        Reach.IMPOSSIBLE,
        False,
    )


@given(
    st.dictionaries(st.from_regex(r'x[a-z,;"é ]*x', fullmatch=True), st.floats(0, 1), min_size=1)
)
def test_a_mapping_becomes_the_same_ratings(mapping):
    assert {name: act.rating for name, act in Ratings(mapping).items()} == pytest.approx(mapping)


def test_a_copy_of_ratings_outlives_them():
    twin = copy.deepcopy(Ratings({"hum": 0.5}, with_builtin=True))
    assert twin == {**Ratings(), "hum": twin["hum"]}
    assert crowdsim.cast(0.5, 1, ratings=twin).mean == 0.5


def test_a_designers_cost_counts_and_its_exception_comes_back():
    def yells(acts):
        return sum(act.gesture == Gesture.YELL for act in acts)

    ratings = Ratings()
    assert yells(ratings[act] for act in crowdsim.cast(0.7).acts)
    assert not yells(ratings[act] for act in crowdsim.cast(0.7, cost=yells).acts)
    with pytest.raises(ZeroDivisionError):
        crowdsim.cast(0.5, cost=lambda acts: 1 / 0)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"target": 2}, crowdsim.ArgumentError, "target is 2"),
        ({"target": "high"}, crowdsim.ArgumentError, "target must be numbers"),
        ({"count": 2**31}, crowdsim.ArgumentError, "from 1 to 10000"),
        ({"ratings": "lost.csv"}, crowdsim.FileError, "lost.csv"),
        ({"ratings": {"hum": 3}}, crowdsim.FormatError, "from 0 to 1"),
    ],
)
def test_bad_arguments_are_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        crowdsim.cast(**{"target": 0.5, **arguments})


@given(st.integers(2, 40))
def test_a_latin_square_balances_places_and_neighbours(size):
    orders = crowdsim.latin_square(size)
    times = len(orders) // size
    assert all(sorted(order) == list(range(size)) for order in orders)
    places = Counter(place for order in orders for place in enumerate(order))
    neighbours = Counter(pair for order in orders for pair in pairwise(order))
    assert list(places.values()) == [times] * size**2
    assert list(neighbours.values()) == [times] * (size * (size - 1))


def test_a_study_has_a_scenario_for_each_act_and_its_sheet_reads_back(tmp_path):
    sheet = crowdsim.write_rating_study(tmp_path / "study")
    scenarios = {path.stem: json.loads(path.read_text()) for path in sheet.parent.glob("*.json")}
    assert {name: each["cast"]["acts"] for name, each in scenarios.items()} == {
        name: [name] * 10 for name in Ratings()
    }
    assert len({each["seed"] for each in scenarios.values()}) == 34

    headings, *rows = csv.reader(sheet.read_text().splitlines())
    assert len({(position, act) for _, position, act, *_ in rows}) == len(rows) == 34 * 34
    with sheet.open("w", newline="") as file:
        csv.writer(file).writerows([headings, *(row[:3] + [len(row[2])] * 4 for row in rows)])
    measured = {name: act.rating for name, act in Ratings(sheet).items()}
    assert measured == {name: (len(name) - 1) / 99 for name in scenarios}

    answers = sheet.read_bytes()
    with pytest.raises(crowdsim.FileError, match="may hold answers"):
        crowdsim.write_rating_study(sheet.parent)
    assert sheet.read_bytes() == answers


def test_a_study_of_an_unknown_act_writes_nothing(tmp_path):
    with pytest.raises(crowdsim.ArgumentError, match="did you mean 'yell_social'"):
        crowdsim.write_rating_study(tmp_path, acts=["idle", "yel_social"])
    assert not list(tmp_path.iterdir())


def test_the_examples_in_the_manual_run(tmp_path):
    run(sys.executable, "-c", "".join(blocks("docs/casting.md", "python")), cwd=tmp_path)
    assert (tmp_path / "study/order.csv").exists()
