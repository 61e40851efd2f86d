"""Python inside the step: the host's geometry, tree nodes, exceptions and Ctrl-C."""

import os
import pickle
import signal
import threading
from contextlib import contextmanager

import crowdsim
import numpy as np
import pytest
from crowdsim import Answer, Travel, World

THIRST = {
    "variables": ["thirsty"],
    "trees": {
        "walker": {
            "fallback": [
                {
                    "sequence": [
                        {"if": "value", "of": "thirsty", "above": 0},
                        {"do": "host", "action": "drink", "target": [7, 8]},
                        {"do": "stand", "activity": "refreshed"},
                    ]
                },
                {"do": "stand"},
            ]
        }
    },
}


def all_clear(lines):
    return np.ones(len(lines), bool)


def activities(world):
    return [world.names("activity")[each] for each in world.query("activity")["activity"]]


def position(world):
    return world.query("position")["position"][0, :2]


def test_the_host_decides_who_is_seen(world):
    world.spawn([(0, 0), (2, 0), (4, 0), (9, 0)], role="demonstrator", speed=0)
    world.set_host(visibility=lambda lines: (lines.start[:, 0] < 5) == (lines.end[:, 0] < 5))
    world.step(2)
    assert world.query("in_sight")["in_sight"].tolist() == [2, 2, 2, 0]


def test_the_host_decides_who_is_hit_in_the_maps_coordinates():
    world = World(origin=(1e6, 0))
    world.spawn([(1e6 - 2, 0), (1e6 + 2, 0)], role="demonstrator", speed=0)
    world.deploy_nlw("tear_gas", (1e6, 0))
    world.set_host(hit_test=lambda lines: lines.end[:, 0] > 1e6)
    world.step(1)
    assert world.query("exposed")["exposed"].tolist() == [0, 1]


@pytest.mark.parametrize("form", [list, np.array])
@pytest.mark.parametrize("is_late", [False, True])
def test_a_walker_follows_the_hosts_path(world, form, is_late):
    def detour(paths):
        return form([[(5, 9, 0), end] for end in paths.end])

    kept, highest = [], 0
    world.spawn((0, 0), goal=(10, 0))
    world.set_host(
        find_path=(lambda paths: kept.append(paths) or Answer.LATER) if is_late else detour
    )
    for _ in range(300):
        world.step(0.1)
        while kept:
            world.answer(kept[-1], detour(kept.pop()))
        highest = max(highest, position(world)[1])
    assert highest > 7
    np.testing.assert_allclose(position(world), (10, 0), atol=0.5)


def test_no_path_is_unreachable(world):
    world.spawn((0, 0), goal=(10, 0))
    world.set_host(find_path=lambda paths: [None] * len(paths))
    world.step(2)
    assert world.query("travel")["travel"][0] == Travel.UNREACHABLE


@pytest.mark.parametrize("form", [list, np.array])
def test_the_hosts_wall_stops_a_walker(world, form):
    world.spawn((0, 0), goal=(10, 0))
    world.set_host(find_walls=lambda near: form([[((4, -500), (4, 500))]] * len(near)))
    world.step(15)
    assert 2 < position(world)[0] < 4


def test_an_exception_in_a_callback_ends_the_step_and_the_world_goes_on(market):
    calls = []

    def fail_once(lines):
        calls.append(len(lines))
        return 1 / 0 if len(calls) == 3 else all_clear(lines)

    market.set_host(visibility=fail_once)
    with pytest.raises(ZeroDivisionError) as caught:
        market.step(60)
    assert caught.traceback[-1].name == "fail_once"
    assert len(calls) == 3
    assert market.time < 1
    market.run(2)
    assert market.time == 2


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("visibility", lambda lines: None, "booleans"),
        ("visibility", lambda lines: np.ones(len(lines) + 1, bool), "shape"),
        ("find_path", lambda paths: None, "for each"),
        ("find_path", lambda paths: paths.end, "shape"),
        ("find_walls", lambda near: [[(0, 0), (1, 1)]] * len(near), "shape"),
    ],
)
def test_a_malformed_answer_is_raised_from_the_step(market, name, function, words):
    market.set_host(**{name: function})
    with pytest.raises((TypeError, ValueError), match=words):
        market.step(5)


@pytest.mark.parametrize("call", [World.query, World.step, World.close, World.set_host, World.copy])
def test_calling_the_world_from_the_host_is_refused(market, call):
    market.set_host(visibility=lambda lines: call(market))
    with pytest.raises(crowdsim.BusyError):
        market.step(5)
    market.set_host()
    market.run(6)
    assert market.time == 6


def test_a_pickled_world_keeps_its_host(market):
    market.set_host(visibility=all_clear, sight_sharing=0)
    market.step(3)
    twin = pickle.loads(pickle.dumps(market))
    for world in (market, twin):
        world.step(3)
    assert twin.has_callbacks
    assert twin.state_hash == market.state_hash


@contextmanager
def ctrl_c_after(seconds):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(seconds, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            yield
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("host", [{}, {"visibility": all_clear}])
def test_ctrl_c_interrupts_a_long_step_wherever_it_lands(host):
    world = World()
    world.spawn(np.mgrid[:30, :30].reshape(2, -1).T, role="demonstrator")
    world.set_host(**host)
    for attempt in range(15):
        with ctrl_c_after(0.02 + attempt / 1000):
            world.step(3000)
    assert 0 < world.time < 3000


def test_ctrl_c_interrupts_a_callback_that_is_stuck(market):
    market.set_host(visibility=lambda lines: threading.Event().wait(60))
    with ctrl_c_after(0.1):
        market.step(5)


@pytest.fixture
def thirsty():
    world = World(model=THIRST)
    world.spawn([(0, 0), (2, 0), (4, 0)])
    world.define_condition("thirsty", lambda world: world.query("position")["position"][:, 0] > 1)
    return world


def test_a_condition_and_an_action_in_python_steer_the_tree(thirsty):
    heard = {}

    def drink(world, actions):
        heard.update(zip(actions.agent.tolist(), actions.target.tolist(), strict=True))
        return actions.agent == 3

    thirsty.define_action("drink", drink)
    thirsty.step(2)
    assert heard == {2: [7, 8, 0], 3: [7, 8, 0]}
    assert activities(thirsty) == ["idle", "idle", "refreshed"]
    assert len(thirsty.poll_events()["kind"]) == 0


def test_an_action_can_be_finished_later_or_cancelled(thirsty):
    dropped = []
    thirsty.define_action(
        "drink", lambda *_: Answer.LATER, cancelled=lambda _, them: dropped.extend(them.agent)
    )
    thirsty.step(1)
    thirsty.write({"ids": [2]}, position=(-2, 0))
    thirsty.step(1)
    assert dropped == [2]
    assert thirsty.finish_action("drink", [2, 3]).tolist() == [False, True]
    thirsty.step(1)
    assert activities(thirsty) == ["idle", "idle", "refreshed"]


def test_an_action_that_raises_leaves_nobody_waiting(thirsty):
    thirsty.define_action("drink", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        thirsty.step(2)
    thirsty.define_action("drink", lambda *_: True)
    thirsty.step(20)
    assert activities(thirsty) == ["idle", "refreshed", "refreshed"]


def test_a_condition_runs_once_a_tick_at_any_frame_rate(thirsty):
    ticks = []
    thirsty.define_condition("thirsty", lambda world: ticks.append(world.ticks) or 0)
    for _ in range(60):
        thirsty.step(1 / 60)
    assert ticks == list(range(20))


def test_a_node_that_the_model_lacks_is_refused(thirsty):
    with pytest.raises(ValueError, match="'thirsty'"):
        thirsty.define_condition("thirst", all_clear)
    with pytest.raises(ValueError, match="'drink'"):
        thirsty.define_action("drank", all_clear)
