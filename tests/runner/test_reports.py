"""The summary, the JSON and the CSV."""

import json
import math
import random
from collections import Counter
from fractions import Fraction

from runner.command import HOSTILE_NAME, MARKET, YARD, CommandTest, pinned

TICKS_PER_SECOND = 20


class Summary(CommandTest):
    def test_even_frames_are_timed_and_change_nothing(self) -> None:
        plain = self.report(YARD)
        self.assertNotIn("frame_ms", plain)
        for fps in 7, 60, 144:
            report = self.report(YARD, "--fps", str(fps))
            self.assertEqual(report["state_hash"], plain["state_hash"])
            times = report["frame_ms"]
            self.assertTrue(0 < times["mean"] <= times["worst"] >= times["p99"])
            total = times["mean"] * fps * report["time"] / 1000
            self.assertAlmostEqual(total / report["step_seconds"], 1, delta=0.01)

    def test_the_json_agrees_with_the_last_rows_of_the_csv(self) -> None:
        report = self.report(YARD)
        rows = self.rows(YARD)
        first, last = ([row for row in rows if row["time"] == time] for time in ("0", "30"))
        feelings = Counter(row["emotion"] for row in last)
        self.assertEqual((report["time"], report["ticks"]), (30, 30 * TICKS_PER_SECOND))
        self.assertEqual(report["agents"], len(last))
        self.assertEqual(report["exited"], len(first) - len(last))
        self.assertGreater(report["exited"], 0)
        self.assertEqual(
            report["emotions"],
            {name: feelings[name] for name in ("calm", "angry", "fear", "panic")},
        )
        self.assertRegex(report["state_hash"], "^[0-9a-f]{16}$")
        self.assertGreater(report["step_seconds"], 0)
        self.assertGreater(report["memory_bytes"], 0)
        self.assertIn("exposed", report["outcomes"])

    def test_the_readable_summary_gives_the_same_figures(self) -> None:
        report, text = self.report(YARD), self.call("run", YARD).stdout
        given = {name: value for name, value in report["outcomes"].items() if value > 0}
        for name, count in (report["emotions"] | given | {"dead": 0}).items():
            self.assertIn(f" {count:.6g} {name}", text)
        self.assertNotIn("islands", text)
        for key in ("name", "state_hash", "simd"):
            self.assertIn(report[key], text)

    def test_the_readable_summary_names_only_weapons_that_reached_someone(self) -> None:
        text = self.call("run", "compound-heavy-handed", "--duration=40").stdout
        self.assertRegex(text, r" [1-9]\d* exposed_to_gas_grenade")
        self.assertNotIn("exposed_to_smoke", text)
        self.assertLessEqual(max(map(len, text.splitlines())), 120)

    def test_those_with_no_route_are_counted(self) -> None:
        walkers = {"name": "a", "role": "walker", "positions": [[1, 1], [2, 2]], "goal": [9, 1]}
        name = self.scenario(
            walkers, walkable={"box": [0, 0, 10, 4]}, obstacles=[{"box": [5, -1, 6, 5]}]
        )
        self.assertEqual(self.report(name)["unreachable"], 2)
        self.assertIn("2 with no route", self.call("run", name).stdout)

    def test_what_could_have_no_effect_is_refused(self) -> None:
        source = {
            "name": "a",
            "role": "walker",
            "count": 5,
            "rate": 1,
            "area": {"circle": [9, 9, 1]},
        }
        name = self.scenario(source, walkable={"box": [0, 0, 4, 4]})
        self.assert_refused("no free ground", "check", name)
        name = self.scenario(pinned("a", [0, 0]) | {"emotion": "panic"})
        self.assert_refused("has no emotions", "check", name)

    def test_any_title_survives_json_and_none_commands_the_terminal(self) -> None:
        title = HOSTILE_NAME + "\x1b[2J\n\t"
        scenario = self.scenario(pinned("a", [0, 0]), name=title)
        self.assertEqual(self.report(scenario)["name"], title)
        self.assertNotIn("\x1b", self.call("run", scenario).stdout)


class StateHash(CommandTest):
    def test_threads_and_simd_leave_it_alone(self) -> None:
        crowded = (
            YARD,
            "--duration=8",
            "--set=crowds.0.count=600",
            "--set=crowds.0.area.circle.2=14",
        )
        best = self.report(*crowded)
        levels = {"scalar", best["simd"]} | ({"sse2"} if best["simd"] == "avx2" else set())
        for level in levels:
            for threads in ("1", "3"):
                other = self.report(*crowded, "--simd", level, "--threads", threads)
                self.assertEqual((other["state_hash"], other["simd"]), (best["state_hash"], level))

    def test_a_level_of_another_processor_is_refused(self) -> None:
        foreign = "sse2" if self.report(YARD, "--duration=0")["simd"] == "neon" else "neon"
        self.assert_refused(foreign, "run", YARD, "--simd", foreign)

    def test_writing_outputs_leaves_it_alone(self) -> None:
        watched = self.report(YARD, "--csv=a", "--every=0.13", "--html=b", "--save=c")
        self.assertEqual(watched["state_hash"], self.report(YARD)["state_hash"])

    def test_resuming_in_a_new_process_gives_that_of_the_unbroken_run(self) -> None:
        chance = random.Random(1)
        for scenario in (YARD, MARKET):
            unbroken = self.report(scenario, "--duration=40", "--seed=4")["state_hash"]
            for stop in (0, chance.uniform(0, 20), chance.uniform(20, 40)):
                self.report(scenario, f"--duration={stop}", "--seed=4", "--save=state")
                for named in ([], [scenario]):
                    resumed = self.report(*named, "--resume=state", "--duration=40", "--threads=2")
                    self.assertEqual((resumed["state_hash"], resumed["seed"]), (unbroken, 4))

    def test_each_branch_of_a_snapshot_has_a_future_of_its_own(self) -> None:
        self.report(YARD, "--duration=5", "--save=state")
        branches = [[], ["--branch=1"], ["--branch=2"], ["--branch=1"]]
        ends = [self.report("--resume=state", "--duration=8", *each) for each in branches]
        hashes = [end["state_hash"] for end in ends]
        self.assertEqual([hashes.index(each) for each in hashes], [0, 1, 2, 1])


class Resuming(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.report(YARD, "--duration=10.5", "--save=state")

    def test_it_stops_at_the_scenarios_own_duration(self) -> None:
        self.assertEqual(self.report("--resume=state")["time"], 30)

    def test_its_rows_start_at_once_and_then_are_those_of_the_unbroken_run(self) -> None:
        rows = self.rows("--resume=state")
        self.assertEqual(rows[0]["time"], "10.5")
        self.assertEqual(
            [row for row in rows if row["time"] != "10.5"],
            [row for row in self.rows(YARD) if float(row["time"]) > 10.5],
        )

    def test_it_may_save_over_its_own_snapshot(self) -> None:
        self.report("--resume=state", "--save=state")
        again = self.call("run", "--resume=state", "--json")
        self.assertEqual(json.loads(again.stdout)["time"], 30)
        self.assertIn("already at its end", again.stderr)

    def test_a_scenario_that_is_named_is_said_to_be_unused(self) -> None:
        # The same name proves nothing, for the file may have been edited.
        for scenario in (MARKET, YARD):
            said = self.call("run", scenario, "--resume=state").stderr
            self.assertIn(f"{scenario} is not used", said)
        self.assertEqual(self.call("run", "--resume=state").stderr, "")

    def test_what_it_cannot_honour_is_refused(self) -> None:
        self.assert_refused("cannot go with", "run", YARD, "--resume=state", "--seed=2")
        self.assert_refused("cannot go with", "run", "--resume=state", "--set=duration=50")
        self.assert_refused("already at 10.5 s", "run", "--resume=state", "--duration=5")
        self.assert_refused("overwrite the snapshot", "run", "--resume=state", "--csv=state")

    def test_a_missing_or_damaged_snapshot_is_bad_input(self) -> None:
        self.assert_refused("missing", "run", "--resume=missing")
        whole = self.files()["state"]
        for damaged in (b"", whole[:-1], whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]):
            (self.folder / "damaged").write_bytes(damaged)
            self.assert_refused("damaged: ", "run", "--resume=damaged")


class Csv(CommandTest):
    def test_a_row_gives_what_the_scenario_set(self) -> None:
        crowd = pinned("still", [1.5, -2.25, 3], role="demonstrator")
        scenario = self.scenario(
            {**crowd, "emotion": "fear", "risk": 61, "resolve": 22, "arousal": 7}
        )
        header, first, *later = self.call("run", scenario, "--csv", "-").stdout.splitlines()
        self.assertEqual(
            header,
            "time,id,crowd,x,y,emotion,risk,resolve,arousal,pain,health,activity,z,role,travel",
        )
        self.assertRegex(
            first,
            r"^0,\d+,still,1.500,-2.250,fear,61.00,22.00,7.00,0.00,healthy,idle,3.000,"
            "demonstrator,idle$",
        )
        self.assertEqual([line.split(",")[0] for line in later], ["1"])

    def test_national_grid_positions_keep_their_millimetres(self) -> None:
        for row in self.rows(self.scenario(pinned("a", [385123.457, 6672345.891]))):
            self.assertEqual((row["x"], row["y"]), ("385123.457", "6672345.891"))

    def test_samples_fall_on_the_latest_tick_of_each_multiple_without_drift(self) -> None:
        scenario = self.scenario(pinned("a", [0, 0]), duration=200)
        chance = random.Random(2)
        last = 200 * TICKS_PER_SECOND
        for every in ["0.01", "0.05", "0.1", "0.35", "0.33", "7", "500"] + [
            f"{chance.uniform(0.02, 3):.3f}" for _ in range(5)
        ]:
            period = Fraction(every) * TICKS_PER_SECOND
            ticks = {math.floor(k * period) for k in range(math.ceil((last + 1) / period))}
            times = [Fraction(row["time"]) for row in self.rows(scenario, "--every", every)]
            self.assertEqual([time * TICKS_PER_SECOND for time in times], sorted(ticks), every)

    def test_names_come_back_whole_and_never_as_formulas(self) -> None:
        plain = ["a,b", 'say "no"', "two\nlines", "a;=1", "a-b", HOSTILE_NAME]
        formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", '=A1&","']
        crowds = [pinned(name, [2 * i, 0]) for i, name in enumerate(plain + formulas)]
        rows = self.rows(self.scenario(*crowds, duration=0))
        self.assertEqual([row["crowd"] for row in rows], plain + ["'" + name for name in formulas])
