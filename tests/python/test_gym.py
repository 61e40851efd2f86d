"""The Gymnasium environment: its contract, and that orders, rewards and observations are real."""

import json
import pickle
import subprocess
import sys

import crowdsim
import gymnasium
import numpy as np
import pytest
from crowdsim import ArgumentError, SquadTask
from crowdsim.gym import CHANNELS, WEIGHTS, SquadsEnv
from gymnasium.utils.env_checker import check_env, data_equivalence
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import blocks

ID = "crowdsim.gym:crowdsim/Squads-v0"
POLICE = {"name": "police", "role": "officer", "count": 8, "area": {"box": [-3, -3, -1, 3]}}
PUBLIC = {"name": "public", "role": "demonstrator", "count": 20, "area": {"box": [3, -4, 9, 4]}}
STREET = {
    "duration": 60,
    "walkable": {"box": [-30, -5, 30, 5]},
    "squads": [{"name": "line", "from": [0, -4], "to": [0, 4], "facing": [9, 0]}],
    "crowds": [{**POLICE, "squad": "line"}, {**PUBLIC, "hostility": 0.5, "goal": [3, 0]}],
}
# Every order can be given here, but never to the squad that has no officers.
YARD = {
    "compounds": [{"area": {"box": [-20, -9, 0, 9]}, "gates": [{"from": [0, -3], "to": [0, 3]}]}],
    "squads": [*STREET["squads"], {"name": "empty"}],
    "crowds": [
        {**POLICE, "squad": "line"},
        {**PUBLIC, "count": 6, "hostility": 0.9, "rivals": ["away"]},
        {**PUBLIC, "name": "away", "count": 6, "area": {"box": [12, -4, 16, 4]}},
    ],
}


def started(scenario=STREET, **options):
    env = SquadsEnv(scenario, **options)
    env.reset(seed=1)
    return env


def tell(env, name):
    return env.step([env.actions.index(name)] * env.action_space.shape[0])


def play(env, name):
    """The steps of an episode in which the same order is given every time."""
    steps = [tell(env, name)]
    while not any(steps[-1][2:4]):
        steps.append(tell(env, name))
    return steps


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes_it():
    with gymnasium.make(ID, interval=1) as env:
        check_env(env.unwrapped)


def test_gymnasium_is_needed_by_this_module_alone():
    code = "import sys; sys.modules['gymnasium'] = None; import crowdsim; import crowdsim.gym"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "pip install 'crowdsim[gym]'" in said


def test_the_manuals_example_runs():
    names = {}
    exec("".join(blocks("docs/gym.md", "python")), names)
    assert names["truncated"]


@pytest.mark.parametrize(
    "name", [name for name, text in crowdsim.builtin_scenarios().items() if '"squads"' in text]
)
def test_every_built_in_with_squads_takes_random_orders(name):
    with SquadsEnv(name, interval=0.5) as env:
        env.action_space.seed(1)
        _, info = env.reset(seed=1)
        for _ in range(4):
            seen, *_, info = env.step(env.action_space.sample(tuple(info["action_mask"])))
            assert seen in env.observation_space and not info["ignored"].any()


@settings(max_examples=20)
@given(st.integers(0, 2**32), st.data())
def test_any_orders_are_obeyed_or_ignored_as_the_mask_says(seed, data):
    with SquadsEnv(YARD, interval=1) as env:
        _, first = _, info = env.reset(seed=seed)
        total, any_order = 0.0, st.integers(0, len(env.actions) - 1)
        for action in data.draw(st.lists(st.tuples(any_order, any_order), min_size=4, max_size=8)):
            mask = info["action_mask"]
            assert mask[0, 0] and mask[1].nonzero()[0].tolist() == [0]
            seen, reward, _, _, info = env.step(action)
            assert seen in env.observation_space
            assert info["ignored"].tolist() == (mask[[0, 1], action] == 0).tolist()
            total += reward
        change = {name: info["outcomes"][name] - first["outcomes"][name] for name in WEIGHTS}
        assert total == pytest.approx(sum(WEIGHTS[name] * change[name] for name in WEIGHTS))


def test_every_order_changes_the_world_in_its_own_way():
    env, hashes = SquadsEnv(YARD, interval=1), set()
    for name in env.actions:
        env.reset(seed=1)
        tell(env, "advance")
        *_, info = tell(env, name)
        assert info["ignored"][0] == (name == "ladder_none")  # which it has
        hashes.add(env.world.state_hash)
    assert len(hashes) == len(env.actions) - 1


def test_a_seed_gives_the_same_series_of_different_episodes():
    def series(seed):
        env = SquadsEnv(STREET)
        return [
            (env.reset(seed=s), tell(env, "charge"), env.world.state_hash) for s in (seed, None)
        ]

    one = series(1)
    assert data_equivalence(tuple(one), tuple(series(1)), exact=True)
    assert len({episode[2] for episode in one + series(2)}) == 4


def test_carrying_on_is_the_scenario_left_alone():
    env = started(interval=7)
    steps = play(env, "carry_on")
    assert [info["time"] for *_, info in steps] == pytest.approx([*range(7, 60, 7), 60])
    assert steps[-1][2:4] == (False, True)
    with crowdsim.World.load(STREET, seed=steps[-1][4]["seed"]) as alone:
        alone.run()
        assert alone.state_hash == env.world.state_hash
    with pytest.raises(gymnasium.error.ResetNeeded):
        tell(env, "carry_on")


def test_a_line_advances_by_the_distance_and_returns():
    env = started(distance=2, interval=15, overrides={"crowds.public.goal": [25, 0]})
    tell(env, "advance")
    assert np.array(env.world.squads[0].line)[:, 0] == pytest.approx(2, abs=0.01)
    tell(env, "return")
    assert env.world.query("position", role="officer")["position"][:, 0] == pytest.approx(
        0, abs=0.5
    )
    assert env.world.squads[0].front == (1, 0)


def test_repeating_a_task_does_not_start_it_afresh():
    env = started()
    play(env, "disperse")
    assert env.world.squads[0].line[0][0] > 1  # it advances only after 45 s


def test_a_ring_cannot_filter():
    env = started(interval=20)
    tell(env, "surround")
    assert tell(env, "filter")[4]["ignored"].all()
    assert env.world.squads[0].task == SquadTask.CONTAIN


@pytest.mark.parametrize("force", ["default", "army"])
def test_force_on_a_peaceful_crowd_costs_legitimacy_and_talking_wins_it(force):
    def total(name):
        env = started(reward={"legitimacy": 1}, overrides={"squads.line.force": force})
        return sum(step[1] for step in play(env, name))

    assert total("ladder_heavy_handed") < total("carry_on") < total("talk")


def test_a_function_may_give_the_reward():
    env = started(reward=lambda before, after, world: world.time + after["dead"] - before["dead"])
    assert tell(env, "carry_on")[1] == pytest.approx(5)


def test_it_terminates_once_all_have_come_and_gone():
    late = {"rate": 2, "start": 12, "count": 3, "area": {"box": [22, -2, 24, 2]}}
    walkers = {"name": "late", "role": "walker", "exit": {"box": [27, -5, 30, 5]}, **late}
    env = started({**STREET, "crowds": [STREET["crowds"][0], walkers]})
    assert play(env, "carry_on")[-1][2:4] == (True, False)
    assert env.world.exited == 3


def test_those_arrested_have_gone_too():
    env = started(overrides={"crowds.public.count": 1})
    suspect = env.world.query("id", crowd="public")["id"][0]
    env.world.command_squad(1, "arrest", suspect=suspect)
    *_, terminated, _, info = play(env, "carry_on")[-1]
    assert terminated and info["outcomes"]["arrests"] == 1


@pytest.mark.parametrize("keep", [False, True])
def test_the_scenarios_commands_are_dropped_but_not_its_other_events(tmp_path, keep):
    scripted = {
        "crowdsim": 1,
        **STREET,
        "Timeline": [{"at": 90, "Do": "Command", "squad": "line", "task": "talk"}],
        "tactics": {
            "Hard": [
                {"at": 2, "do": "command", "squad": "line", "ladder": "heavy_handed"},
                {"at": 2, "do": "deploy", "nlw": "smoke", "position": [20, 0]},
            ]
        },
    }
    (path := tmp_path / "scripted.json").write_text(json.dumps(scripted))
    env = started(path, overrides={"tactic": "Hard", "timeline.0.at": 1}, keep_commands=keep)
    seen, *_ = tell(env, "carry_on")
    squad = env.world.squads[0]
    assert (squad.task == SquadTask.TALK, squad.ladder == "heavy_handed") == (keep, keep)
    assert len(env.world.nlws) == np.count_nonzero(seen["map"][CHANNELS.index("weapons")]) == 1


def test_the_map_counts_people_where_they_stand():
    env = started(map_shape=(2, 3), bounds=(2, -3, 5, 3))
    seen, *_ = tell(env, "carry_on")
    expected = np.zeros((2, 3))
    for x, y, _ in env.world.query("position", crowd="public")["position"]:
        expected[int(y >= 0), int(x >= 3) + int(x >= 4)] += 1
    assert seen["map"][CHANNELS.index("people")] == pytest.approx(expected / (expected + 10))
    squad = dict(zip(env.columns, seen["squads"][0], strict=True))
    assert (squad["task_hold"], squad["ladder_none"], squad["front_x"]) == (1, 1, 1)
    assert squad["people_near"] == pytest.approx(20 / 30)


def test_frames_show_the_world_as_it_changes():
    env = started(render_mode="rgb_array")
    first = env.render()
    tell(env, "advance")
    plot = np.s_[60:]  # below the clock in the title
    assert first.shape == (480, 800, 3) and (first[plot] != env.render()[plot]).any()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_vectors_agree_in_and_out_of_process_through_an_automatic_reset():
    def run(mode):
        flat = [gymnasium.wrappers.FlattenObservation]
        envs = gymnasium.make_vec(ID, 2, mode, wrappers=flat, scenario=STREET, interval=30)
        try:
            return (envs.reset(seed=1), *(envs.step(np.array([[7], [5]])) for _ in range(3)))
        finally:
            envs.close()

    steps = run("sync")
    assert data_equivalence(steps, run("async"), exact=True)
    assert steps[2][3].all() and steps[3][4]["time"] == pytest.approx(0.05)
    assert steps[3][4]["action_mask"].shape[:2] == (2, 1)


def test_a_pickled_environment_goes_on_as_the_original_does():
    env = started()
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence(tell(twin, "charge"), tell(env, "charge"), exact=True)


def test_each_world_is_closed():
    env = started()
    first = env.world
    env.reset()
    second = env.world
    assert first.closed and not second.closed
    env.close()
    assert second.closed


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenario": "market-beam"}, "no squads"),
        ({"interval": 0}, "at least a tick"),
        ({"distance": float("nan")}, "distance must be"),
        ({"reward": {"throw": 1}}, "did you mean 'throws'"),
        ({"reward": {"throws": float("inf")}}, "must be finite"),
        ({"map_shape": (0, 4)}, "at least 1"),
        ({"bounds": (0, 0, 0, 1)}, "enclose"),
        ({"render_mode": "human"}, "rgb_array"),
    ],
)
def test_mistaken_settings_are_explained(options, message):
    with pytest.raises(ArgumentError, match=message):
        SquadsEnv(**{"scenario": STREET, **options})


@pytest.mark.parametrize("action", [[1, 99], [1, -1], [1, 0.5], [1], 1])
def test_a_malformed_action_changes_nothing(action):
    env = started(YARD)
    before = env.world.state_hash
    with pytest.raises(ArgumentError):
        env.step(action)
    assert env.world.state_hash == before
