"""Commands, flags and exit codes."""

import json
import os
import pty
import subprocess

from runner.command import CROWDSIM, MARKET, CommandTest, pinned


class Commands(CommandTest):
    def test_every_listed_scenario_shown_to_a_file_runs_as_the_built_in_does(self) -> None:
        names = self.call("list").stdout.split()
        self.assertIn(MARKET, names)
        for name in names:
            (self.folder / "copy.json").write_text(self.call("show", name).stdout, "utf-8")
            self.assertIn("is valid", self.call("check", "copy.json").stdout)
            self.assertEqual(
                self.report("copy.json", "--duration", "1")["state_hash"],
                self.report(name, "--duration", "1")["state_hash"],
            )

    def test_check_names_the_place_of_a_mistake_and_the_likely_key(self) -> None:
        (self.folder / "typo.json").write_text('{"crowdsim": 1,\n  "duraton": 5}')
        for command in ("check", "run", "model"):
            self.assert_refused("typo.json:2:", command, "typo.json")
        self.assert_refused('"duration"', "check", "typo.json")

    def test_check_reads_every_tactic(self) -> None:
        tactics = {"mild": [], "gas": [{"at": 1, "do": "deploy", "nlw": "cs", "position": [0, 0]}]}
        (self.folder / "plans.json").write_text(json.dumps({"crowdsim": 1, "tactics": tactics}))
        self.assert_refused('"cs"', "check", "plans.json")
        self.call("check", "plans.json", "--set", "tactics.gas.0.nlw=tear_gas")

    def test_check_warns_once_of_what_would_do_nothing(self) -> None:
        crowd = pinned("a", [2, 2]) | {"exit": {"box": [9, 0, 10, 4]}}
        scenario = {
            "crowdsim": 1,
            "walkable": {"box": [0, 0, 10, 4]},
            "obstacles": [{"box": [4, 0, 8, 4]}],
            "crowds": [crowd],
            "squads": [{"name": "line", "task": "hold", "from": [1, 0], "to": [1, 4]}],
            "tactics": {"talk": [{"at": 1, "do": "announce", "say": "calm", "position": [6, 2]}]},
        }
        (self.folder / "idle.json").write_text(json.dumps(scenario))
        said = self.call("check", "idle.json").stderr
        for words in ("no way to this exit", "has no officers", "this speaker is off the ground"):
            self.assertEqual(said.count(words), 1, said)
        door = 'obstacles.0={"area": {"box": [4, 0, 8, 4]}, "door": "shut"}'
        self.assertNotIn("no way", self.call("check", "idle.json", "--set", door).stderr)
        self.assert_refused("by its shape", "check", "idle.json", "--set", "crowds.a.exit=main")

    def test_model_prints_json_with_the_scenario_laid_over_the_default(self) -> None:
        default = json.loads(self.call("model").stdout)
        changed = self.scenario(pinned("a", [0, 0]), model={"nlws": {"tear_gas": {"radius": 3}}})
        self.assertNotEqual(default["nlws"]["tear_gas"]["radius"], 3)
        default["nlws"]["tear_gas"]["radius"] = 3
        self.assertEqual(json.loads(self.call("model", changed).stdout)["nlws"], default["nlws"])

    def test_help_and_version_answer_wherever_they_stand(self) -> None:
        for arguments in (["--help"], ["-h"], ["run", "--nonsense", "--help"]):
            self.assertIn("--resume FILE", self.call(*arguments).stdout)
        self.assertRegex(self.call("--version").stdout, r"^crowdsim \d+\.\d+\.\d+\n$")


class Maps(CommandTest):
    def assert_map_refused(self, text: str, *reasons: str) -> None:
        (self.folder / "site.map").write_text(text)
        scenario = self.scenario(obstacles=[{"file": "site.map"}])
        for reason in (": site.map: ", *reasons):
            self.assert_refused(reason, "check", scenario)

    def test_a_bad_ring_is_given_by_its_file_and_its_first_point_as_written(self) -> None:
        flat, crossed = [(0, 0), (1, 0), (1, 0)], [(0, 0), (3, 3), (3, 0), (0, 1)]
        for corners, reason in ((flat, "encloses nothing"), (crossed, "crosses itself")):
            for bad in range(3):
                rings = [corners if i == bad else [(0, 0), (3, 0), (3, 3)] for i in range(3)]
                rings = [[(x + 5 * i, y) for x, y in ring] for i, ring in enumerate(rings)]
                which = f"ring {bad + 1} of the area {reason}"
                lists = (",".join(f"{x} {y}" for x, y in ring) for ring in rings)
                wkt = "\n".join(f"POLYGON (({each}))" for each in lists)
                self.assert_map_refused(wkt, which, f"starts at ({5 * bad}, 0)")
                degrees = [[[(10.5 + x / 1e4, 45 + y / 1e4) for x, y in ring]] for ring in rings]
                geojson = json.dumps({"type": "MultiPolygon", "coordinates": degrees})
                self.assert_map_refused(geojson, which, f"starts at ({10.5 + bad / 2e3:g}, 45)")

    def test_a_fault_of_the_whole_map_names_its_file(self) -> None:
        self.assert_map_refused('{"type": "FeatureCollection", "features": []}', "no polygon")
        self.assert_map_refused("POLYGON ((0 0, 9000 0, 9000 1))", "more than 8 km")
        speck = [[[[0, 0], [1e-4, 0], [0, 1e-4]]], [[[2e-4, 1e-5]]]]
        self.assert_map_refused(
            json.dumps({"type": "MultiPolygon", "coordinates": speck}), "ring 2"
        )


class Flags(CommandTest):
    def test_a_value_may_follow_a_space_or_an_equals_sign(self) -> None:
        spaced = self.report(MARKET, "--seed", "7", "--duration", "2", "--set", "crowds.0.count=9")
        joined = self.report("--seed=7", "--duration=2", "--set=crowds.0.count=9", MARKET)
        self.assertEqual(spaced["state_hash"], joined["state_hash"])
        self.assertEqual((joined["seed"], joined["time"]), (7, 2))

    def test_the_seed_changes_the_run_and_wins_over_set(self) -> None:
        first, second, third = (
            self.report(MARKET, "--duration=1", *flags)["state_hash"]
            for flags in (["--seed=2"], ["--seed=2", "--set=seed=3"], ["--seed=3"])
        )
        self.assertEqual(first, second)
        self.assertNotEqual(first, third)

    def test_each_set_applies(self) -> None:
        scenario = self.scenario(
            {"name": "a", "role": "walker", "count": 1, "area": {"circle": [0, 0, 9]}}
        )
        report = self.report(scenario, "--set", "crowds.0.count=12", "--set", "duration=0.5")
        self.assertEqual((report["agents"], report["time"]), (12, 0.5))

    def test_two_dashes_end_the_flags(self) -> None:
        (self.folder / self.scenario(pinned("a", [0, 0]))).rename(self.folder / "--help")
        self.assertIn("1 agent,", self.call("check", "--", "--help").stdout)

    def test_bad_input_exits_with_2_and_names_the_cause(self) -> None:
        for reason, line in {
            "Usage": "",
            '"walk"': "walk",
            "run needs a scenario": "run",
            "missing.json": "run missing.json",
            MARKET: "run market-teargas",
            '"nothing"': "show nothing",
            '"extra"': "list extra",
            '"other"': f"run {MARKET} other",
            "--sed": f"run {MARKET} --sed=1",
            "--json is not an option of check": f"check {MARKET} --json",
            "--json takes no value": f"run {MARKET} --json=x",
            "--seed needs a value": f"run {MARKET} --seed",
            "--csv needs a value": f"run {MARKET} --csv --json",
            "--html needs a value": f"run {MARKET} --html=",
            "--csv is given twice": f"run {MARKET} --csv a --csv b",
            "colour": f"run {MARKET} --set colour=red",
            "need a scenario": "model --seed 1",
        }.items():
            with self.subTest(line):
                self.assert_refused(reason, *line.split())
        self.assertEqual(self.files(), {})

    def test_a_bad_value_is_refused_and_quoted(self) -> None:
        for flag, values in {
            "--seed": ["-1", "1.5", "1e16", "0x10", "one"],
            "--duration": ["-1", "nan", "inf", "1,5", "5s", "1e9"],
            "--every": ["0", "-1", "nan"],
            "--threads": ["0", "257", "1.5"],
            "--simd": ["mmx"],
        }.items():
            for value in values:
                with self.subTest(flag=flag, value=value):
                    self.assert_refused(f'not "{value}"', "run", MARKET, flag, value)


class Progress(CommandTest):
    def test_a_terminal_gets_a_bar(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([CROWDSIM, "run", MARKET, "--duration=1e8"], stderr=terminal) as run:
            os.close(terminal)
            shown = os.read(screen, 200)
            run.terminate()
        self.assertRegex(shown, rb"^\r\[#\.+\] \d+ of 100000000 s")

    def test_a_pipe_gets_none(self) -> None:
        self.assertEqual(self.call("run", MARKET, "--duration=1000").stderr, "")
