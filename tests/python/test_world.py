"""Loading, stepping, copying and closing."""

import copy
import gc
import json
import pickle
import threading
import weakref

import crowdsim
import numpy as np
import pytest
import shapely
from crowdsim import EventKind, World
from helpers import ROOM, summary_from_c
from hypothesis import given
from hypothesis import strategies as st


def test_the_default_summary_is_the_commands():
    theirs = summary_from_c("market-beam", "--seed=4", "--set=crowds.public.count=20")
    ours = crowdsim.summarise(World.load("market-beam", seed=4, overrides={"crowds.0.count": 20}))
    keys = "time", "agents", "exited", "waiting", "blocked", "unreachable"
    totals = {key: theirs[key] for key in keys}
    assert ours.pop("state_hash") == theirs["state_hash"]
    assert ours.pop("clear_time") == theirs["clear_time"]
    # The command prints 15 figures.
    assert ours == pytest.approx(totals | theirs["emotions"] | theirs["outcomes"], rel=1e-14)


def test_a_scenario_loads_alike_from_a_path_a_dict_and_python_objects(tmp_path):
    path = tmp_path / "é room.json"
    path.write_text(json.dumps({"crowdsim": 1, **ROOM}))
    crowd = ROOM["crowds"][0] | {"role": crowdsim.Role.WALKER, "count": np.int64(20)}
    objects = ROOM | {"crowds": [crowd], "walkable": {"box": np.array([0, 0, 16, 10])}}
    worlds = [World.load(each) for each in (path, str(path), ROOM, objects)]
    assert len({crowdsim.summarise(world)["state_hash"] for world in worlds}) == 1


def test_shapely_geometry_can_stand_in_a_scenario():
    crowd = {"name": "a", "role": "walker", "positions": [shapely.Point(1, 2)]}
    world = World.load({"walkable": shapely.box(0, 0, 5, 5), "crowds": [crowd]})
    assert world.area_shape(world.walkable).equals(shapely.box(0, 0, 5, 5))
    assert world.query("position")["position"].tolist() == [[1, 2, 0]]


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (lambda: World.load("market-teargas"), OSError, "market-teargas"),
        (lambda: World.load({"duraton": 3}), crowdsim.FormatError, "duration"),
        (lambda: World.load({"duration": np.nan}), ValueError, "JSON"),
        (lambda: World.load("evacuation", seed=1.5), ValueError, "whole number"),
        (lambda: World.load("evacuation\0.json"), ValueError, "NUL"),
        (lambda: World(model={"rulez": {}}), crowdsim.FormatError, "rules"),
        (lambda: World(max_agents=-1), ValueError, "max_agents"),
        (lambda: World(threads=2**32 + 1), ValueError, "threads"),
        (lambda: World(simd="avx"), ValueError, "avx2"),
        (lambda: World(events=["shouts"]), ValueError, "'shout'"),
        (lambda: World().step(-1), crowdsim.ArgumentError, "not negative"),
        (lambda: World().step(np.inf), crowdsim.ArgumentError, "finite"),
        (lambda: World().step(np.nan), crowdsim.ArgumentError, "finite"),
        (lambda: World().run(), ValueError, "no duration"),
        (lambda: World().run(-1), ValueError, "clock"),
        (lambda: World.from_snapshot(b"rubbish"), crowdsim.FormatError, "snapshot"),
    ],
)
def test_a_mistake_raises_with_its_reason(make, kind, words):
    with pytest.raises(kind, match=words) as caught:
        make()
    assert isinstance(caught.value, crowdsim.CrowdError)


@given(st.lists(st.floats(0, 1.5), max_size=6), st.sampled_from([(), "all"]))
def test_time_may_be_split_in_any_way(parts, events):
    whole, split = World.load(ROOM), World.load(ROOM, events=events)
    whole.step(10)
    for part in [*parts, 10 - sum(parts)]:
        split.step(part)
    assert (split.ticks, split.state_hash) == (200, whole.state_hash)


def test_running_until_a_time_stops_on_its_tick(world):
    for tick in range(1, 60):
        world.run(tick * 0.05)
        assert world.ticks == tick


@pytest.mark.parametrize(
    "clone",
    [
        World.copy,
        copy.copy,
        copy.deepcopy,
        lambda world: pickle.loads(pickle.dumps(world)),
    ],
)
def test_a_copy_goes_on_alike_and_apart(clone):
    world = World.load("market-tear-gas", events="all", threads=2)
    world.step(31.02)
    twin = clone(world)
    world.step(5.03)
    assert twin.time == 31
    twin.step(5.03)
    assert twin.state_hash == world.state_hash
    np.testing.assert_equal(twin.poll_events(), world.poll_events())


def test_the_command_resumes_a_snapshot_from_python(market, tmp_path):
    market.step(20)
    (tmp_path / "saved").write_bytes(market.snapshot())
    market.run(40)
    theirs = summary_from_c(f"--resume={tmp_path / 'saved'}", "--duration=40")
    assert theirs["state_hash"] == market.state_hash


def test_restoring_brings_the_snapshots_origin_and_variables(world):
    other = World(origin=(5e5, 6e6), model={"variables": ["thirst"]})
    other.spawn((5e5 + 1, 6e6))
    world.restore(other.snapshot())
    np.testing.assert_equal(world.query(), other.query())


@pytest.mark.parametrize("wrong", ["5", [1, 2], {}])
@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("seconds", lambda world, value: world.step(value)),
        ("until", lambda world, value: world.run(value)),
        ("every", lambda world, value: crowdsim.record(world, 1, every=value)),
        ("radius", lambda world, value: world.scatter(shapely.box(0, 0, 9, 9), 1, radius=value)),
        ("speed", lambda world, value: world.report_collision(1, value)),
    ],
)
def test_what_is_not_one_number_is_refused_by_name(world, name, call, wrong):
    before = world.state_hash
    with pytest.raises(crowdsim.ArgumentError, match=f"^{name} must be"):
        call(world, wrong)
    assert world.state_hash == before


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("must be bytes, not str", lambda _: World.from_snapshot("saved")),
        ("each field on its own", lambda world: world.query(["id", "role"])),
        ("list of areas", lambda world: world.add_obstacles({"type": "Polygon"})),
    ],
)
def test_a_slip_in_an_arguments_form_is_explained(world, words, call):
    with pytest.raises(TypeError, match=words):
        call(world)


def test_an_area_is_the_same_from_text_a_dict_and_a_file(tmp_path):
    site = shapely.box(10, 45, 10.001, 45.001)
    path = tmp_path / "site.geojson"
    path.write_text(shapely.to_geojson(site), encoding="utf-16")
    world = World()
    given = [shapely.to_geojson(site), site.__geo_interface__, path]
    shapes = [world.area_shape(world.add_area(each)) for each in given]
    assert shapes[0].area == pytest.approx(78.85 * 111.13, rel=0.001)
    assert shapes[0] == shapes[1] == shapes[2]
    path.write_text("POLYGON ((0 0, 1 0, 1 0))")
    with pytest.raises(ValueError, match=r"site\.geojson: ring 1"):
        world.set_walkable(path)
    with pytest.raises(crowdsim.FileError, match=r"none\.wkt"):
        world.set_walkable(tmp_path / "none.wkt")


def test_a_long_step_loses_no_events_to_a_small_queue():
    world = World.load("market-tear-gas", events=EventKind.SHOUT, max_events=64)
    world.step(60)
    events = world.poll_events()
    assert len(events["kind"]) == world.outcomes["shouts"] > 64
    assert (np.diff(events["time"]) >= 0).all()
    assert events["position"].shape == (len(events["kind"]), 3)
    assert len(world.poll_events()["kind"]) == 0


def test_no_event_is_lost_however_many_one_tick_or_one_call_raises():
    shouts = {"sequence": [*[{"do": "shout"}] * 12, {"do": "stand"}]}
    world = World(max_agents=5000, model={"trees": {"demonstrator": shouts}}, events="all")
    ids = world.spawn(np.mgrid[:100, :50].reshape(2, -1).T * 3, role="demonstrator")
    world.step(1)
    events = world.poll_events()
    is_shout = events["kind"] == EventKind.SHOUT
    shouters, counts = np.unique(events["agent"][is_shout], return_counts=True)
    assert shouters.tolist() == sorted(ids)
    assert not (counts % 12).any()
    assert np.unique(events["time"][is_shout], return_counts=True)[1].max() > 4096
    world.write(emotion="panic")
    world.keep_events(())
    assert world.poll_events()["agent"].tolist() == world.query("id")["id"].tolist()
    assert world.events_dropped == 0


def test_the_size_of_the_queue_changes_no_event():
    worlds = [World.load("market-tear-gas", events="all", max_events=n) for n in (0, 7, 10**5)]
    for world in worlds:
        world.step(35)
    none, few, all_ = (world.poll_events() for world in worlds)
    np.testing.assert_equal(none, all_)
    np.testing.assert_equal(few, all_)


THROUGH = {
    "duration": 200,
    "walkable": {"box": [0, 0, 12, 60]},
    "crowds": [
        {
            "name": "through",
            "role": "walker",
            "count": 10**6,
            "rate": 20,
            "area": {"box": [0, 0, 4, 60]},
            "exit": {"box": [10, 0, 12, 60]},
        }
    ],
}


def test_memory_follows_those_present_and_a_source_never_waits_for_it():
    world = World.load(THROUGH)
    world.step(20)
    assert (world.agent_count + world.exited, world.waiting) == (pytest.approx(400, abs=1), 0)
    assert world.copy().max_agents == world.max_agents < 2000
    world.spawn(np.full((world.max_agents, 2), 5))

    for max_agents, present in ((None, 3000), (50, 50)):
        world = World(max_agents=max_agents).copy()
        world.add_source([(0, 0), (200, 0), (200, 200), (0, 200)], rate=2000, count=3000)
        world.step(2)
        assert (world.agent_count, world.waiting) == (present, 3000 - present)


def test_a_scenarios_warnings_are_kept_and_logged(caplog):
    late = {"at": 600, "do": "deploy", "nlw": "smoke", "position": [5, 5]}
    world = World.load({"duration": 60, "timeline": [late]})
    assert world.warnings == caplog.messages
    assert len(world.warnings) == 1


def test_every_use_of_a_closed_world_raises(market):
    weapon = market.deploy_nlw("tear_gas", (0, 0))
    market.close()
    market.close()
    harmless = {"closed", "origin", "fields", "has_callbacks"}
    properties = [n for n in dir(World) if isinstance(getattr(World, n), property)]
    uses = [lambda name=name: getattr(market, name) for name in set(properties) - harmless]
    uses += [
        market.step,
        market.run,
        market.query,
        market.poll_events,
        market.copy,
        market.set_host,
    ]
    uses += [lambda: market.spawn((0, 0)), lambda: market.stop_nlw(weapon), market.__enter__]
    for use in uses:
        with pytest.raises(crowdsim.ClosedError):
            use()
    assert "closed" in repr(market)


def test_closing_from_another_thread_waits_for_the_step():
    world, started = World.load("evacuation"), threading.Event()

    def look(lines):
        started.set()
        return [None] * len(lines)

    world.set_host(find_path=look)
    stepper = threading.Thread(target=world.step, args=(5,))
    stepper.start()
    assert started.wait(60)
    world.close()
    stepper.join()
    assert world.closed


def test_a_forgotten_world_is_freed_even_with_callbacks():
    world = World()
    world.set_host(visibility=lambda lines, world=world: True)
    finalizer, reference = world._finalizer, weakref.ref(world)
    del world
    gc.collect()
    assert reference() is None
    assert not finalizer.alive
