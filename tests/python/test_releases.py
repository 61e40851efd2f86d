"""What was written for a release, or stored with it, still works."""

import json
import pickle

import crowdsim
import numpy as np
import pytest
from helpers import ROOT

from tests.releases import manual, surface

pytestmark = pytest.mark.parametrize(
    "release", [path.parent for path in ROOT.glob("tests/releases/*/python.txt")], ids=str
)


def test_every_promised_name_parameter_and_flag_is_still_offered(release):
    assert manual.promised(release / "python.txt") - surface.facts() == set()


def test_every_key_of_a_scenario_is_still_read(release):
    for line in (release / "keys.jsonl").read_text().splitlines():
        crowdsim.World.load(json.loads(line), max_agents=4).step(2)


def test_the_snapshot_opens_with_every_field_and_outcome(release):
    snapshot = (release / "world.snapshot").read_bytes()
    world = crowdsim.World.from_snapshot(snapshot)
    stored, now = json.loads((release / "state.json").read_text()), surface.stored_state(world)
    # It is worked out from a fleeing person's direction, which is kept in 16 bits.
    waypoints = [json.loads(each.pop("waypoint").replace("nan", "NaN")) for each in (stored, now)]
    np.testing.assert_allclose(*waypoints, rtol=0, atol=0.001)
    # Activities are promised by name; those added since move the numbers of the rest.
    names = world.names("activity")
    numbers = [number for number, name in enumerate(names) if name.encode() in snapshot]
    stored["activity"] = repr([numbers[each] for each in json.loads(stored["activity"])])
    assert {name: now.get(name) for name in stored} == stored


def test_a_pickled_world_opens_with_its_events(release):
    world = pickle.loads((release / "world.pickle").read_bytes())
    assert (world.time, world.agent_count) == (3, 1)
    assert world.poll_events()["kind"].tolist() == [crowdsim.EventKind.ARRIVED]
