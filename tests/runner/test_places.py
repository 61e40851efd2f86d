"""Where things are: degrees and metres, heights, what is off the ground, and the files read."""

import csv
import json
import math
from typing import Any

from runner.command import MARKET, CommandTest, pinned

HELSINKI = [24.9441, 60.17]
PLOT = [[24.94, 60.169], [24.95, 60.169], [24.95, 60.172], [24.94, 60.172]]
MAP = {"type": "Polygon", "coordinates": [PLOT]}
YARD = {"box": [0, 0, 40, 20]}
AWAY = {"box": [380, 0, 400, 20]}


def gas(*position: float, **keys: Any) -> dict[str, Any]:
    return {"at": 0, "do": "deploy", "nlw": "tear_gas", "position": position, **keys}


class Degrees(CommandTest):
    def test_degrees_typed_as_metres_are_refused_with_the_right_spelling(self) -> None:
        here, there = [24.9441, 60.1712], [24.946, 60.1704]
        crowds: list[dict[str, Any]] = [
            {"positions": [here], "goal": there},
            {"positions": [here[::-1], there[::-1]]},
            {"count": 5, "area": {"box": [*here, *there]}},
            {"count": 5, "area": {"circle": [*here, 20]}, "goal": there},
        ]
        for keys in {"geo_origin": HELSINKI}, {"walkable": MAP}, {}:
            for crowd in crowds:
                with self.subTest(keys=keys, crowd=crowd):
                    scenario = self.scenario({"name": "a", "role": "walker", **crowd}, **keys)
                    self.assert_refused('{"lonlat": [', "check", scenario)

    def test_metres_that_are_like_degrees_by_chance_are_not_refused(self) -> None:
        crowd = pinned("a", [24.95, 60.17], [3, 4])
        self.assertEqual(self.report(self.scenario(crowd, geo_origin=HELSINKI))["warnings"], [])

    def test_a_point_in_degrees_is_where_it_is_on_the_globe(self) -> None:
        north = {"lonlat": [HELSINKI[0], HELSINKI[1] + 0.001], "z": 3}
        east = {"lonlat": [HELSINKI[0] + 0.001, HELSINKI[1]]}
        round_east = {"name": "b", "role": "walker", "count": 1, "area": {"circle": [east, 0.3]}}
        first, second = self.rows(
            self.scenario(pinned("a", north), round_east, geo_origin=HELSINKI)
        )[:2]
        self.assertAlmostEqual(float(first["y"]), 111.4, delta=0.1)
        self.assertEqual(first["z"], "3.000")
        self.assertAlmostEqual(float(second["x"]), 55.5, delta=0.4)

    def test_an_implicit_origin_is_reported_and_warned_of_only_if_metres_hang_on_it(self) -> None:
        loose = self.report(self.scenario(pinned("a", [5, 5]), walkable=MAP))
        self.assertEqual(loose["geo_origin"], [24.945, 60.1705])
        self.assertIn('"geo_origin": [24.945, 60.1705]', loose["warnings"][0])
        firm = self.report(self.scenario(pinned("a", {"lonlat": HELSINKI}), walkable=MAP))
        self.assertEqual(firm["warnings"], [])
        self.assertNotIn("geo_origin", self.report(self.scenario(pinned("a", [5, 5]))))
        mixed = self.scenario(pinned("a", {"lonlat": HELSINKI}, [5, 5]))
        self.assert_refused("geo_origin", "check", mixed)


class Reach(CommandTest):
    def around(self, **keys: Any) -> dict[str, Any]:
        spots = [[3 * math.cos(i / 2), 3 * math.sin(i / 2)] for i in range(12)]
        return {**pinned("a", *spots, role="civilian"), **keys}

    def outcomes(self, crowd: dict[str, Any], **keys: Any) -> Any:
        return self.report(self.scenario(crowd, duration=20, **keys))["outcomes"]

    def test_gas_gets_off_a_post_and_round_it_but_not_through_a_wall(self) -> None:
        post = [{"box": [-0.15, -0.15, 0.15, 0.15]}]
        for x in 0, 0.15, 0.2, -0.5:
            self.assertEqual(
                self.outcomes(self.around(), obstacles=post, timeline=[gas(x, 0)])["exposed"], 12
            )
        wall = [{"box": [-50, -0.4, 50, -0.3]}]
        self.assertEqual(
            self.outcomes(self.around(), obstacles=wall, timeline=[gas(0, 0)])["exposed"], 7
        )

    def test_what_lands_on_a_face_acts_on_that_side_alone(self) -> None:
        wall = [{"box": [-50, -1.4, 50, -0.3]}]
        for y, exposed in (-0.3, 7), (-0.5, 7), (-1.4, 2):
            crowd = pinned("a", *[[x, 2] for x in range(-3, 4)], [0, -3], [1, -3], role="civilian")
            self.assertEqual(
                self.outcomes(crowd, obstacles=wall, timeline=[gas(0, y)])["exposed"], exposed
            )

    def test_one_person_on_a_roof_does_not_lift_the_ground(self) -> None:
        scenario = self.scenario(
            self.around(), pinned("b", [0, 0.5, 10]), timeline=[gas(0, 0)], duration=20
        )
        self.assertEqual(self.report(scenario)["outcomes"]["exposed"], 12)

    def test_a_wall_shelters_from_a_blast(self) -> None:
        blast = {
            "at": 0,
            "do": "incident",
            "kind": "explosion",
            "position": [0, 0],
            "lethal_radius": 90,
        }
        wall = [{"box": [-50, -0.4, 50, -0.3]}]
        harm = self.outcomes(self.around(z=9), obstacles=wall, timeline=[blast])
        self.assertEqual(harm["injured"] + harm["dead"], 7)

    def test_a_point_with_no_height_is_level_with_those_nearest(self) -> None:
        low = pinned("b", [200, 0], role="civilian")
        beam = {**gas(9, 0), "nlw": "hpm", "target": [0, 0]}
        for weapon, exposed in (gas(0, 0), 12), (beam, 1):
            scenario = self.scenario(low, self.around(z=35), timeline=[weapon], duration=20)
            self.assertGreaterEqual(self.report(scenario)["outcomes"]["exposed"], exposed)
        sunk = self.report(self.scenario(self.around(z=35), timeline=[gas(0, 0, 0)]))
        self.assertIn("where nobody starts", sunk["warnings"][0])

    def test_a_squad_stands_at_its_officers_height(self) -> None:
        officers = {"name": "o", "role": "officer", "squad": "s", "z": 20, "positions": [[0, 3]]}
        squads = [{"name": "s", "from": [-1, 0], "to": [1, 0]}]
        last = self.rows(self.scenario(officers, squads=squads, duration=8))[-1]
        self.assertEqual((round(float(last["y"])), last["z"]), (0, "20.000"))


class Review(CommandTest):
    def test_check_names_every_mistake_and_warning(self) -> None:
        scenario = self.scenario(
            {**pinned("a", [1, 1]), "exit": AWAY},
            {**pinned("b", [2, 1]), "roam": {"box": [11, 1, 12, 2]}},
            walkable=YARD,
            obstacles=[{"box": [10, 0, 15, 5]}],
            timeline=[gas(500, 500), gas(5, 5, at=600)],
        )
        said = self.call("check", scenario, code=2).stderr
        for words in "this exit is off", "to roam is off", "this weapon is off", "600 s is after":
            self.assertIn(words, said)

    def test_what_may_be_meant_is_a_warning_that_outlives_a_snapshot(self) -> None:
        scenario = self.scenario(
            {**pinned("a", [1, 1]), "goal": [99, 1]}, walkable=YARD, timeline=[gas(5, 5, at=9)]
        )
        self.assertEqual(self.call("check", scenario).stderr.count("scenario.json:1:"), 2)
        warnings = self.report(scenario, "--save", "s")["warnings"]
        self.assertEqual(len(warnings), 2)
        self.assertEqual(self.report("--resume", "s")["warnings"], warnings)

    def test_an_exit_with_a_sliver_of_ground_or_behind_a_door_is_no_mistake(self) -> None:
        door = {"area": {"box": [30, 5, 35, 9]}, "door": "d"}
        for way in [39.95, 19.95, 400, 400], [31, 6, 32, 7], [-500, -500, 500, 900]:
            crowd = {**pinned("a", [1, 1]), "exit": {"box": way}}
            self.assertEqual(
                self.call("check", self.scenario(crowd, walkable=YARD, obstacles=[door])).stderr, ""
            )


class Outputs(CommandTest):
    def test_no_output_replaces_a_file_that_the_scenario_reads(self) -> None:
        (self.folder / "map.json").write_text(json.dumps(MAP), encoding="utf-8")
        (self.folder / "link").symlink_to("map.json")
        scenario = self.scenario(walkable={"file": "map.json"})
        self.call("run", scenario, "--save", "s")
        before = self.files()
        for flag in "--csv", "--events", "--html", "--save":
            for more in ["./map.json"], ["link"], ["map.json", "--resume", "s"]:
                self.assert_refused("would overwrite", "run", scenario, flag, *more)
        self.assertEqual(self.files(), before)

    def test_the_usual_outcomes_are_in_every_run(self) -> None:
        names = {"exposed", "injured", "dead", "falls", "throws", "legitimacy", "crush_seconds"}
        self.assertLessEqual(names, set(self.report(self.scenario())["outcomes"]))
        heap = pinned("a", *[[i % 8 * 0.3, i // 8 * 0.3] for i in range(64)])
        self.assertGreater(self.report(self.scenario(heap))["outcomes"]["crush_seconds"], 0)

    def test_fields_add_columns(self) -> None:
        crowd = {**pinned("a", [1, 2]), "goal": [5, 6], "group": "=g", "age": 30}
        row = self.rows(self.scenario(crowd), "--fields", "Goal, age,group,risk,age")[0]
        self.assertEqual(list(row)[-5:], ["goal_x", "goal_y", "goal_z", "age", "group"])
        self.assertEqual((row["goal_y"], row["age"], row["group"]), ("6.000", "30", "'=g"))
        self.assert_refused("view_range", "run", MARKET, "--csv=x", "--fields=view")
        self.assert_refused("--csv", "run", MARKET, "--fields=age")

    def test_an_injury_is_written_by_its_amount(self) -> None:
        self.call("run", "gas-at-the-gate", "--duration=25", "--events=e")
        with (self.folder / "e").open(encoding="utf-8") as file:
            added = [float(r["value"]) for r in csv.DictReader(file) if r["kind"] == "injured"]
        self.assertTrue(any(0 < each < 1 for each in added))
        self.assertLessEqual(max(added), 1)

    def test_every_event_is_written_however_many_come_at_once(self) -> None:
        crowd = {
            "name": "a",
            "role": "demonstrator",
            "count": 6000,
            "area": {"box": [0, 0, 99, 99]},
        }
        feel = [
            {"at": at, "do": "set", "crowd": "a", "emotion": word}
            for at, word in [(0, "panic"), (0.1, "angry")]
        ]
        self.call(
            "run", self.scenario(crowd, timeline=feel, duration=0.1), "--events=e", "--html=h"
        )
        with (self.folder / "e").open(encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file) if row["kind"] == "emotion"]
        self.assertEqual(list(rows[0]), ["time", "kind", "agent", "other", "value", "x", "y", "z"])
        for time in "0", "0.1":
            self.assertEqual(len({row["agent"] for row in rows if row["time"] == time}), 6000)
