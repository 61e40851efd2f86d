"""The console in Chromium, worked by mouse and keys. The variable CONSOLE names the page."""

import json
import os
import random
import re
from pathlib import Path
from typing import Any

from playwright.sync_api import FilePayload, expect

from runner.command import HOSTILE_NAME, MARKET, YARD, pinned
from runner.web.browser import CONSOLE_VIEWER, BrowserTest

CONSOLE = Path(os.environ["CONSOLE"])
PUBLIC = {"name": "public", "role": "demonstrator", "count": 40, "area": {"circle": [0, 0, 6]}}
SQUARE = {"box": [-25, -15, 25, 15]}


class ConsoleTest(BrowserTest):
    def setUp(self) -> None:
        super().setUp()
        self.show(CONSOLE.read_text("utf-8"), CONSOLE_VIEWER)
        self.page.on("dialog", lambda question: question.accept())
        self.notice = self.page.get_by_role("alert")

    def settle(self) -> None:
        super().settle()
        self.page.wait_for_function("!session.waiting || viewer.clock.isPlaying")
        super().settle()

    def give(self, files: dict[str, bytes]) -> None:
        given = [FilePayload(name=name, mimeType="", buffer=data) for name, data in files.items()]
        self.page.locator("#chooser").set_input_files(given)
        self.page.wait_for_function("!chooser.value")
        self.settle()

    def open(self, *crowds: dict[str, Any], **keys: Any) -> None:
        name = self.scenario(*crowds, **{"duration": 60, "walkable": SQUARE, **keys})
        self.give({name: (self.folder / name).read_bytes()})
        expect(self.notice).to_be_hidden()
        self.page.evaluate("viewer.camera.scenes = [{left: -25, bottom: -15, right: 25, top: 15}]")

    def take(self, tool: str, **settings: str) -> None:
        self.page.get_by_role("navigation").get_by_role("button", name=tool).click()
        for label, value in settings.items():
            control = self.page.locator("#settings").get_by_label(label.title(), exact=True)
            if value.isdigit():
                control.fill(value)
                control.blur()
            else:
                control.select_option(label=value)
            self.settle()
        self.settle()

    def count_of(self, mood: str) -> int:
        found = re.search(rf"(\d+) {mood}", self.page.locator("#tally").inner_text())
        return int(found[1]) if found else 0

    def save(self) -> Any:
        """Gives the saved file, having checked that the command runs it to the page's state."""
        self.page.get_by_role("button", name="Save").click()
        shown = self.page.locator("#hash").inner_text()
        command = self.page.locator("#command").inner_text().split()
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Download").click()
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        self.assertEqual(command[:2], ["crowdsim", "run"])
        self.assertEqual(self.report(*command[2:])["state_hash"], shown)
        return json.loads(path.read_text("utf-8"))

    def last_rows(self) -> list[dict[str, str]]:
        end = self.save()["duration"]
        rows = self.rows("scenario.json", f"--every={end}")
        return [row for row in rows if float(row["time"]) == end]


class Operating(ConsoleTest):
    def test_gas_deployed_by_mouse_frightens_and_the_saved_run_is_the_same(self) -> None:
        self.page.select_option("#builtins", MARKET)
        self.settle()
        self.page.get_by_role("button", name="Play").click()
        self.page.wait_for_function("viewer.clock.time > 1")
        self.take("Weapon", weapon="tear gas")
        self.assertEqual(self.count_of("fear"), 0)
        self.click(26, 0)
        self.page.wait_for_function("viewer.moment.frame.tally[2] >= 10")
        self.page.get_by_role("button", name="Pause").click()
        self.settle()
        self.assertLess(
            self.page.evaluate("viewer.clock.time"), 25
        )  # the scenario's own gas is later
        self.assertGreater(self.count_of("fear") + self.count_of("panic"), 9)

        self.take("Inspect")
        self.click(
            *self.page.evaluate(
                "viewer.moment.pointOf(viewer.moment.moods.findIndex((m) => m > 1))"
            )
        )
        expect(self.page.locator("#subject-name")).to_contain_text("demonstrator")
        expect(self.page.locator("#tree .active > div").first).to_be_visible()
        gas = self.save()["timeline"][-1]
        self.assertEqual((gas["do"], gas["nlw"]), ("deploy", "tear_gas"))
        self.assertAlmostEqual(gas["position"][0], 26, delta=0.2)

    def test_every_built_in_scenario_runs_to_the_commands_hash(self) -> None:
        for name in self.call("list").stdout.split():
            with self.subTest(name):
                self.page.select_option("#builtins", name)
                self.settle()
                self.seek(6.35)
                self.press("n")
                self.assertEqual(self.page.evaluate("branchesNotFound()"), [])
                self.save()
                self.assertEqual(
                    self.report(f"{name}.json")["state_hash"],
                    self.report(name, "--duration=6.35")["state_hash"],
                )

    def test_any_run_of_strokes_rewinds_and_undos_is_saved_exactly(self) -> None:
        for seed in range(2):
            dice = random.Random(seed)
            town = {**PUBLIC, "name": "town", "role": "civilian", "count": 15}
            self.open(PUBLIC, town, pinned("line", [9, 0], [9, 2], role="officer"))
            for _ in range(12):
                self.seek(dice.randrange(100) / 20)
                tool = dice.choice(["Weapon", "Incident", "Crowd", "Wall", "Zone", "Order"])
                self.take(
                    tool, **({"crowd": dice.choice(["public", "town"])} if tool == "Order" else {})
                )
                ends = [(dice.uniform(-20, 20), dice.uniform(-12, 12)) for _ in range(2)]
                self.drag(*ends[: dice.choice([1, 2])])
                self.press(*dice.choice([[], [], ["Control+z"], ["Control+z", "Control+y"]]))
            self.seek(9.15)
            saved = self.save()
            self.assertGreater(
                sum(len(saved.get(key, [])) for key in ("timeline", "zones", "crowds")), 3
            )

    def test_crowds_walls_and_zones_appear_where_and_when_they_are_drawn(self) -> None:
        self.open(pinned("a", [0, 0]), walkable={"box": [-25, -15, 25, 15]})
        bare = self.colour_at(-10.3, 5.3)
        self.seek(2)
        self.take("Wall", kind="building")
        self.drag((-12, 3), (-8, 7))
        self.take("Zone", kind="exclusion")
        self.drag((-12, -8), (-8, -3))
        self.take("Crowd", role="walker", count="12")
        self.drag((15, 5), (19, 5))
        self.take("Inspect")
        for time, is_there in {1.5: False, 3: True}.items():
            self.seek(time)
            self.assertEqual(
                [self.colour_at(-10.3, y) != bare for y in (5.3, -5.3)], [is_there] * 2
            )
            self.assertEqual(self.count_of("present"), 13 if is_there else 1)
        for row in self.last_rows()[1:]:
            self.assertLess(abs(complex(float(row["x"]) - 15, float(row["y"]) - 5)), 4.2)

    def test_a_weapon_is_aimed_by_its_ring_and_stopped_and_a_door_is_worked(self) -> None:
        door = {"area": {"box": [20, -5, 21, 5]}, "door": "gate"}
        self.open(PUBLIC, obstacles=[door])
        self.take("Weapon", weapon="hpm")
        self.drag((-20, 10), (-10, 10))
        self.seek(1)
        self.take("Inspect")
        self.drag((-10, 10), (-10, -10))
        self.click(20.5, 0)
        self.seek(2)
        self.take("Weapon")
        self.page.get_by_role("button", name="Stop all").click()
        self.settle()
        timeline = self.save()["timeline"]
        done = [(entry["at"], entry["do"]) for entry in timeline]
        self.assertEqual(done, [(0, "deploy"), (1, "aim"), (1, "open"), (2, "stop")])
        self.assertAlmostEqual(timeline[1]["target"][1], -10, delta=0.2)

    def test_stances_and_the_atmosphere_reach_people(self) -> None:
        self.open(pinned("line", [0, 0], role="officer"), pinned("town", [9, 9], role="civilian"))
        self.seek(1)
        self.take("Stance", atmosphere="wartime")
        self.page.get_by_role("button", name="warning").click()
        self.settle()
        self.click(9, 9)
        expect(self.page.locator("#variables li", has_text="wariness").locator("b")).to_have_text(
            "2"
        )
        self.click(0, 0)
        self.page.get_by_text("All fields").click()
        expect(self.page.locator("#fields")).to_contain_text("stancewarning")

    def test_only_the_selected_obey_an_order(self) -> None:
        posts = [[float(x), float(y)] for x in range(-20, -10) for y in range(-4, 4)]
        for role in ("walker", "civilian"):
            self.open(
                {
                    "name": "a",
                    "role": role,
                    "positions": posts,
                    "speed": 1.5,
                    "roam": {"box": [-24, -9, -16, 9]},
                }
            )
            self.take("Select")
            self.drag((-15.5, -6), (-9, 6))
            expect(self.page.locator("#selected")).to_have_text("40 selected")
            self.take("Order")
            self.click(15, 0)
            self.seek(20)
            have_gone = [int(row["id"]) for row in self.last_rows() if float(row["x"]) > -5]
            self.assertEqual(have_gone, list(range(41, 81)))

    def test_a_squad_holds_a_drawn_line_and_arrests_whomever_is_clicked(self) -> None:
        guard = {"name": "guard", "role": "officer", "count": 4, "area": {"circle": [-15, 0, 2]}}
        self.open(
            {**guard, "squad": "s"},
            pinned("a", [9, 9], [9, -9], role="demonstrator"),
            squads=[{"name": "s"}],
        )
        self.take("Order", crowd="guard")
        self.drag((0, -3), (0, 3))
        self.seek(40)
        self.assertEqual([round(float(row["x"])) for row in self.last_rows()[:4]], [0] * 4)
        self.click(9, -9)
        self.seek(60)  # There and back: an arrest counts once the suspect is brought in.
        expect(self.page.locator("#outcomes")).to_contain_text("arrests1")
        self.assertEqual(self.save()["timeline"][-1]["agents"], [6])

    def test_a_squad_is_given_tasks_and_a_crowd_is_spoken_to(self) -> None:
        guard = {"name": "guard", "role": "officer", "count": 6, "area": {"circle": [-15, 0, 2]}}
        line = {"name": "s", "from": [-15, -3], "to": [-15, 3], "facing": [0, 0]}
        gale = [{"at": 50, "do": "wind", "wind": [9, 0]}]
        self.open({**guard, "squad": "s"}, PUBLIC, squads=[line], tactics={"gale": gale})
        self.take("Task", task="charge")
        self.click(-20, 0)
        expect(self.page.locator("body")).to_contain_text("To charge: Click how far")
        self.click(-12, 9)
        self.seek(15)
        self.take("Task", task="talk")
        self.drag((-12, -3), (-12, 3))
        self.take("Speak", say="leave")
        self.drag((0, 0), (15, 0))
        self.take("Crowd", persona="hooligan", rivals="public", count="3")
        self.click(-20, 10)
        self.page.get_by_role("tab", name="Scenario").click()
        self.page.get_by_label("Tactic").select_option("gale")
        expect(self.page.locator("#entries")).to_contain_text("wind")
        self.seek(60)
        self.assertLess(len(self.last_rows()), 35)
        saved = self.save()
        charge, talk, order = saved["timeline"]
        self.assertAlmostEqual(charge["distance"], 3, delta=0.2)
        self.assertEqual((talk["task"], order["say"], saved["tactic"]), ("talk", "leave", "gale"))
        self.assertEqual(
            [saved["crowds"][2][k] for k in ("persona", "rivals")], ["hooligan", ["public"]]
        )

    def test_a_long_run_takes_commands_without_starting_again_and_is_still_exact(self) -> None:
        arriving = {**PUBLIC, "name": "late", "count": 400, "rate": 20}
        self.open({**PUBLIC, "count": 500, "area": SQUARE}, arriving, atmosphere="tension")
        self.seek(16)
        self.page.evaluate("void (window.first = viewer.replay)")
        for time, tool in enumerate(("Weapon", "Incident", "Order", "Weapon"), 17):
            self.take(tool, **({"crowd": "late"} if tool == "Order" else {}))
            self.click(time - 15, 3)
            self.seek(time)
        self.assertEqual(len(self.save()["timeline"]), 4)
        self.assertTrue(self.page.evaluate("first === viewer.replay"))
        self.take("Wall")
        self.drag((-20, -9), (-20, 9))
        self.assertFalse(self.page.evaluate("first === viewer.replay"))
        self.save()

    def test_acting_after_a_rewind_drops_later_orders_and_undo_brings_them_back(self) -> None:
        self.open(PUBLIC, timeline=[{"at": 9, "do": "set", "crowd": "public", "risk": 5}])
        self.take("Weapon")
        for time in (6, 3):
            self.seek(time)
            self.click(-15, 0)
        expect(self.notice).to_contain_text("Branched at 3 s")
        self.assertEqual([entry["at"] for entry in self.save()["timeline"]], [9, 3])
        self.press("Control+z")
        self.assertEqual([entry["at"] for entry in self.save()["timeline"]], [9, 6])

    def test_removing_a_crowd_takes_its_commands_and_a_bad_setting_is_refused(self) -> None:
        self.open(
            PUBLIC, pinned("a", [9, 9]), timeline=[{"at": 9, "do": "set", "crowd": "A", "speed": 1}]
        )
        self.page.get_by_role("tab", name="Scenario").click()
        self.page.get_by_role("button", name="Remove crowd a").click()
        for label, value in {"Seed": "7", "Duration, s": "-1"}.items():
            self.settle()
            self.page.get_by_label(label).fill(value)
            self.page.get_by_label(label).blur()
        expect(self.notice).to_contain_text("duration")
        expect(self.page.get_by_label("Duration, s")).to_have_value("60")
        saved = self.save()
        self.assertEqual(
            (saved["seed"], saved["crowds"], saved.get("timeline")), (7, [PUBLIC], None)
        )

    def test_a_phone_shows_every_tool_without_scrolling_sideways(self) -> None:
        self.page.set_viewport_size({"width": 390, "height": 760})
        for key in "123456789":
            self.press(key)
            self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 390)


class Files(ConsoleTest):
    def test_an_unknown_scenario_in_the_address_is_reported(self) -> None:
        self.show(CONSOLE.read_text("utf-8"), CONSOLE_VIEWER, "#scenario=cordn")
        expect(self.page.get_by_role("alert")).to_contain_text('no built-in scenario "cordn"')

    def test_a_bad_file_gives_the_librarys_message_and_keeps_the_scene(self) -> None:
        self.seek(3)
        for text in (
            b'{"crowdsim": 1,\n "crouds": []}',
            b"",
            b"\x89PNG\0\0",
            b'{"crowdsim": 1, "<b>": 1}',
        ):
            (self.folder / "bad.json").write_bytes(text)
            message = self.call("check", "./bad.json", code=2).stderr
            self.give({"bad.json": text})
            expect(self.notice).to_have_text(message.removeprefix("crowdsim: "))
        self.expect_time(3)
        self.seek(4)
        self.save()
        self.assertEqual(
            self.report(f"{MARKET}.json")["state_hash"],
            self.report(MARKET, "--duration=4")["state_hash"],
        )

    def test_a_stroke_that_the_library_refuses_changes_nothing(self) -> None:
        before = self.save()
        self.take("Crowd", count="5000")
        self.drag((20, 0), (22, 0))
        expect(self.notice).to_have_text(re.compile(r"^\s*5000 people .* do not fit"))
        self.assertEqual(self.save(), before)

    def test_a_file_as_editors_save_it_runs_like_the_clean_one(self) -> None:
        clean = Path(YARD).read_text("utf-8")
        loose = clean.replace('"crowds": [', '"Crowds":\u00a0[ // "a", ]\n /* " */').replace(
            "true", "True"
        )
        loose = (
            loose.replace("}\n  ]", "},\n  ]")
            .replace("A yard", "A\tyard, // ]")
            .replace('"at"', '"At"')
        )
        expected = self.report(YARD, "--duration=7")["state_hash"]
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
            mark = "\ufeff" if encoding.endswith("be") else ""
            self.give({"my yard.JSON": (mark + loose).replace("\n", "\r\n").encode(encoding)})
            self.seek(7)
            self.assertEqual(self.save()["name"], "A\tyard, // ] with one of everything")
            self.assertEqual(self.report("my-yard.json")["state_hash"], expected)

    def test_a_scenario_dropped_with_its_map_is_edited_in_the_maps_coordinates(self) -> None:
        ground = "POLYGON ((500000 6000000, 500040 6000000, 500040 6000030, 500000 6000030))"
        (self.folder / "ground.wkt").write_text(ground)
        name = self.scenario(pinned("a", [500020, 6000015]), walkable={"file": "./ground.wkt"})
        self.give({name: (self.folder / name).read_bytes()})
        expect(self.notice).to_contain_text("ground.wkt")
        self.page.evaluate(
            """(files) => {
              const dataTransfer = new DataTransfer();
              for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
              dispatchEvent(new DragEvent("drop", { dataTransfer }));
            }""",
            [[file, (self.folder / file).read_text()] for file in ("ground.wkt", name)],
        )
        expect(self.page.locator("#about")).to_contain_text("1 agent ")
        self.take("Weapon")
        self.click(*self.page.evaluate("viewer.moment.pointOf(0)"))
        self.assertEqual(
            [round(n) for n in self.save()["timeline"][0]["position"]], [500020, 6000015]
        )

    def test_markup_and_quotes_in_names_show_as_text(self) -> None:
        tree = {"name": HOSTILE_NAME, "do": "stand"}
        weapon = {"class": "area", "shape": "disc", "radius": 1}
        self.open(
            {**pinned(HOSTILE_NAME, [0, 0]), "tree": "t", "group": HOSTILE_NAME},
            name=HOSTILE_NAME,
            model={"nlws": {HOSTILE_NAME: weapon}, "trees": {"t": tree}},
        )
        self.take("Weapon", weapon=HOSTILE_NAME)
        self.click(9, 9)
        self.seek(1)
        self.take("Select", crowd=HOSTILE_NAME)
        self.press("n")
        self.page.get_by_role("tab", name="Scenario").click()
        for place in ("h1", "#legend", "#subject-crowd", "#tree .active", "#entries", "#settings"):
            expect(self.page.locator(place)).to_contain_text(HOSTILE_NAME)
        expect(self.page.locator("img")).to_have_count(0)
        self.assertEqual(self.save()["crowds"][0]["name"], HOSTILE_NAME)
