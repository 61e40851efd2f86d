"""The replay page in Chromium. The CSV of the same run says what it should show."""

import json
import math
import random
import re
from collections import Counter

from playwright.sync_api import expect

from runner.command import HOSTILE_NAME, MARKET, YARD, pinned
from runner.web.browser import BrowserTest


class PageTest(BrowserTest):
    def open(self, *arguments: str, address: str = "#t=0") -> None:
        self.show(self.call("run", *arguments, "--html=-").stdout, "shown", address)
        expect(self.page.locator("#clock")).not_to_be_empty()


class Contents(PageTest):
    def test_civilians_are_counted_by_what_they_feel_or_else_do(self) -> None:
        self.open("market-explosion", "--duration=25", address="#t=25")
        rows = self.rows("market-explosion", "--duration=25", "--every=25")
        last = [row for row in rows if row["time"] == "25"]
        hurt = sum(row["health"] != "healthy" for row in last)
        well = [row for row in last if row["health"] == "healthy"]
        panic = sum(row["emotion"] == "panic" for row in well)
        looks = {"staring", "assessing", "moving_closer", "curious"}
        watching = sum(row["emotion"] == "calm" and row["activity"] in looks for row in well)
        self.assertGreater(min(hurt, panic, watching), 0)
        for words in (f"{hurt} hurt", f"{panic} panic", f"{watching} watching"):
            expect(self.page.locator("#tally")).to_contain_text(words)
        expect(self.page.locator("#legend")).to_contain_text("explosion")

    def test_the_fallen_lie_and_the_squeezed_glow(self) -> None:
        blow = {"at": 1, "do": "push", "crowd": "a", "impulse": [400, 0]}
        one = {"name": "a", "role": "walker", "positions": [[10, 10]], "heading": 0}
        scenario = self.scenario(one, pinned("b", [0, 0], [20, 20]), timeline=[blow], duration=3)
        (row,) = (r for r in self.rows(scenario, "--every=3") if r["time"] + r["crowd"] == "3a")
        self.open(scenario)
        beside = float(row["x"]) + 0.5, float(row["y"])
        bare = self.colour_at(*beside)
        self.seek(3)
        self.assertNotEqual(self.colour_at(*beside), bare)

        self.open("gas-at-the-gate", "--duration=20", address="#t=20")
        press = [(31.9 - 0.13 * i, 1.6 + 0.11 * i) for i in range(12)]
        glowing = [self.colour_at(*place) for place in press]
        self.press("q")
        self.assertNotEqual([self.colour_at(*place) for place in press], glowing)

    def test_one_floor_is_shown_at_a_time(self) -> None:
        hall, post = {"box": [0, 0, 20, 20]}, {"box": [14, 14, 16, 16]}
        floors = [{"z": 0, "walkable": hall}, {"z": 4, "walkable": hall, "obstacles": [post]}]
        below, above = pinned("a", [3.3, 3.3, 0]), pinned("b", [9.3, 3.3, 4], [9, 9, 4])
        self.open(self.scenario(below, above, floors=floors))
        ground = self.colour_at(6.3, 15.3)
        places = ((3.3, 3.3), (9.3, 3.3), (15.3, 15.3))
        for label, shown in (("4 m", [False, True, True]), ("0 m", [True, False, False])):
            expect(self.page.locator("#storey option:checked")).to_contain_text(label)
            self.seek(0)
            self.assertEqual([self.colour_at(*p) != ground for p in places], shown)
            self.page.keyboard.press("PageDown")

    def test_roads_are_drawn_and_a_zone_only_while_it_lasts(self) -> None:
        zone = {"kind": "exclusion", "area": {"box": [2, 12, 8, 18]}, "start": 1, "duration": 1}
        road = {"points": [[0, 2], [20, 2]]}
        people = pinned("a", [0, 0], [20, 20])
        self.open(self.scenario(people, duration=3, zones=[zone], roads=[road]))
        ground = self.colour_at(5.3, 15.3)
        self.assertNotEqual(self.colour_at(10.3, 4.3), ground)
        self.seek(1.5)
        self.assertNotEqual(self.colour_at(5.3, 15.3), ground)
        self.seek(2.5)
        self.assertEqual(self.colour_at(5.3, 15.3), ground)

    def comings_and_goings(self) -> str:
        crowd = {"role": "walker", "count": 150, "rate": 4, "area": {"box": [-9, 0, -5, 9]}}
        return self.scenario(
            {**crowd, "name": "quick", "exit": {"box": [0, 0, 2, 9]}},
            {**crowd, "name": "slow", "speed": [0.3, 1], "exit": {"box": [3, 0, 5, 9]}},
        )

    def test_everyone_is_where_and_as_the_csv_says_while_people_come_and_go(self) -> None:
        for scenario in (YARD, MARKET, self.comings_and_goings()):
            rows = self.rows(scenario, "--duration=40", "--every=2")
            self.open(scenario, "--duration=40")
            for time in random.Random(1).sample(range(0, 41, 2), 21):
                expected = [row for row in rows if row["time"] == str(time)]
                for row, text in zip(
                    expected, self.page.evaluate(f"peopleAt({time})"), strict=True
                ):
                    crowd, who, state, place = text.split("\n")
                    self.assertEqual((crowd, who), (row["crowd"], f"{row['role']} {row['id']}"))
                    words = f"{row['emotion']}, {row['activity']}".removeprefix("none, ")
                    self.assertTrue(state.startswith(words.replace("_", " ")), (state, words))
                    shown = [float(part.split()[1]) for part in place.split(",")]
                    self.assertLess(math.dist(shown, [float(row["x"]), float(row["y"])]), 0.01)

    def test_between_frames_a_steady_walker_is_where_the_simulation_had_them(self) -> None:
        walker = {**pinned("a", [500000, 6000000]), "speed": 1.4, "goal": [500050, 6000000]}
        scenario = self.scenario(walker, duration=6)
        (row,) = (row for row in self.rows(scenario, "--every=0.1") if row["time"] == "5.1")
        self.open(scenario)
        place = self.page.evaluate("peopleAt(5.1)")[0].split("\n")[-1]
        self.assertAlmostEqual(float(place.split()[1].rstrip(",")), float(row["x"]), delta=0.02)

    def test_the_address_opens_at_a_time_with_that_times_counts(self) -> None:
        tally = Counter(
            row["emotion"]
            for row in self.rows(MARKET)
            if row["time"] == "35" and (row["role"], row["emotion"]) != ("officer", "calm")
        )
        self.open(MARKET, address="#t=35")
        self.expect_time(35)
        expect(self.page.locator("#tally li")).to_have_text(
            [f"{tally[name]} {name}" for name in ("calm", "angry", "fear", "panic")]
        )

    def test_calm_is_yellow_angry_red_fear_blue_and_panic_purple(self) -> None:
        lit = {"calm": "rg", "angry": "r", "fear": "b", "panic": "rb"}
        crowds = [
            {**pinned(name, [3 * i, 0], role="demonstrator"), "emotion": name}
            for i, name in enumerate(lit)
        ]
        self.open(self.scenario(*crowds))
        for i, channels in enumerate(lit.values()):
            colour = zip("rgb", self.colour_at(3 * i, 0), strict=True)
            self.assertEqual("".join(name for name, level in colour if level > 160), channels)

    def test_ground_doors_and_weapons_are_drawn_where_and_when_they_are(self) -> None:
        self.open(YARD)
        places = {
            "hole": (7.3, 24.3),
            "wall": (44.5, 6.3),
            "barrier": (44.5, 23.3),
            "gate": (44.5, 14.3),
            "cloud": (55.3, 24.3),
            "moved cloud": (55.3, 14.3),
            "cone": (53.3, 5.7),
            "segment": (27.3, 3),
        }
        bare = self.colour_at(52.3, 18.7)
        for time, shown in {
            0: {"gate"},
            7: {"cloud", "cone", "segment"},
            13: {"moved cloud", "cone", "segment"},
            21: {"gate", "cone", "segment"},
        }.items():
            self.seek(time)
            painted = {name for name, place in places.items() if self.colour_at(*place) != bare}
            self.assertEqual(painted, shown | {"hole", "wall", "barrier"}, time)

    def test_a_beam_sweeps(self) -> None:
        self.open(YARD)
        bare = self.colour_at(52.3, 18.7)
        for time, swing in {7: 0.2, 9: -0.2}.items():
            self.seek(time)
            self.assertNotEqual(self.colour_at(28, 26 - 12 * math.tan(swing)), bare)
            self.assertEqual(self.colour_at(28, 26 + 12 * math.tan(swing)), bare)

    def test_a_weapon_stops_at_a_wall_or_a_shut_door_but_not_at_a_low_barrier(self) -> None:
        beam = {"at": 0, "do": "deploy", "nlw": "hpm", "range": 30, "width": 2}
        kinds: dict[int, dict[str, object]] = {0: {}, 6: {"low": True}, 12: {"door": "gate"}}
        scenario = self.scenario(
            pinned("a", [-2, -3], [22, 15]),
            obstacles=[{"area": {"box": [10, y - 2, 11, y + 2]}, **k} for y, k in kinds.items()],
            timeline=[
                *({**beam, "position": [0, y], "target": [1, y]} for y in kinds),
                {"at": 1, "do": "open", "door": "gate"},
            ],
        )
        self.open(scenario)
        bare = self.colour_at(17.3, 3.3)
        for time, passed in {0: [6], 1: [6, 12]}.items():
            self.seek(time)
            for x, lit in {7.3: [0, 6, 12], 17.3: passed}.items():
                self.assertEqual([y for y in kinds if self.colour_at(x, y + 0.4) != bare], lit)

    def test_exits_sources_and_density_are_drawn_while_their_layers_are_on(self) -> None:
        self.open(self.comings_and_goings(), "--duration=20")
        bare = self.colour_at(-2.6, 4.4)
        for on in (True, False):
            self.assertEqual([self.colour_at(x, 4.4) != bare for x in (-7.3, 1.3)], [on, on])
            self.press("p")
        self.open(self.scenario(pinned("a", *([x / 2, y / 2] for x in range(8) for y in range(8)))))
        bare = self.colour_at(-0.4, 1.7)
        self.press("h")
        self.assertNotEqual(self.colour_at(-0.4, 1.7), bare)

    def test_a_page_cut_anywhere_plays_up_to_its_last_whole_frame(self) -> None:
        whole = self.call("run", YARD, "--html=-").stdout
        start = whole.index('{"kind":"run"')
        for cut in random.Random(2).sample(range(whole.index('"time":1,'), len(whole) - 200), 4):
            lines = whole[start:cut].split("\n")[:-1]
            last = [json.loads(line) for line in lines if '"frame"' in line][-1]
            self.show(whole[:cut], "shown", "#t=30")
            self.expect_time(last["time"])
            expect(self.page.get_by_role("alert")).to_contain_text(f"cut short at {last['time']} s")
            self.assertEqual(len(self.page.evaluate("peopleAt(30)")), last["count"])
        for text, reason in {
            whole[: start + 500]: "cut short before its first frame",
            whole.replace('"format":1,', '"format":2,'): "has format 2",
            whole.replace('"tracks":[', '"tracks":[null,'): 'line 1: the run record\'s "tracks"',
            whole.replace('"count":', '"count":9999999', 1): "more people than were described",
            whole.replace('"roster":"', '"roster":"/v///w8A', 1): "roster is longer than the count",
            whole.replace('"frame","time":1,', '"frame","time":1e8,'): "frame is out of its time",
            whole.replace('"roster":', '"999":"AQ","roster":', 1): "999 is not a track",
        }.items():
            self.show(text, "shown")
            expect(self.page.get_by_role("alert")).to_contain_text(reason)

    def test_the_inspector_gives_the_csvs_feelings_and_the_reasons_for_them(self) -> None:
        gas = {"at": 1, "do": "deploy", "nlw": "tear_gas", "position": [3, 0]}
        scenario = self.scenario(
            pinned("a", [0, 0], role="demonstrator"), timeline=[gas], duration=9
        )
        rows = self.rows(scenario, "--every=0.2")
        self.open(scenario)
        self.click(0, 0)
        for row in rows[::9]:
            self.seek(float(row["time"]))
            shown = self.page.locator("#variables b").all_inner_texts()
            for name, text in zip(("risk", "resolve", "arousal", "pain"), shown, strict=False):
                self.assertAlmostEqual(float(text), float(row[name]), delta=0.51)
        fright = next(row["time"] for row in rows if row["emotion"] == "fear")
        self.seek(float(fright))
        expect(self.page.locator("#why")).to_contain_text(f"Took fright at {fright} s")
        expect(self.page.locator("#turning-point")).to_contain_text("inside area")
        expect(self.page.locator("#rules")).to_contain_text("pain\u00a0→\u00a0100")
        expect(self.page.locator("#sentence")).to_contain_text("Afraid because they were caught in")
        expect(self.page.locator("#intent")).to_contain_text("away from x 3.0, y 0.0")
        expect(self.page.locator("#tree .active > div")).to_contain_text("get out of the effect")
        self.page.get_by_text("All fields").click()
        expect(self.page.locator("#fields")).to_contain_text("view range20 m")

    def test_the_tree_is_said_to_be_put_aside_while_an_urgency_holds(self) -> None:
        blast = {"at": 2, "do": "incident", "kind": "explosion", "position": [8, 0]}
        self.open(self.scenario(pinned("a", [0, 0], role="civilian"), timeline=[blast], duration=5))
        self.seek(1)
        self.press("n")
        expect(self.page.locator("#put-aside")).to_be_empty()
        expect(self.page.locator("#tree .active > div span")).to_have_text("wander")
        self.seek(4)
        expect(self.page.locator("#put-aside")).to_contain_text("explosion near")

    def test_a_cloud_is_drawn_as_it_grows_and_drifts(self) -> None:
        cloud = {"at": 0, "do": "deploy", "nlw": "smoke", "position": [0, 0], "radius": 4}
        people = pinned("a", [-9, -9], [19, 9])
        self.open(self.scenario(people, timeline=[cloud], wind=[1, 0], duration=12))
        bare = self.colour_at(-7.3, 7.3)
        for time, covered in {0.5: [0.3], 12: [9.3, 15.3]}.items():
            self.seek(time)
            lit = [x for x in (0.3, 3.7, 9.3, 15.3) if self.colour_at(x, 0.3) != bare]
            self.assertEqual(lit, covered)
        expect(self.page.locator("#wind")).to_have_text("wind 1 m/s")

    def test_control_forces_are_shown_with_the_commands_outcomes(self) -> None:
        run = ("compound-heavy-handed", "--duration=90")
        self.open(*run, address="#t=90")
        for words in ("gate", "squad's line", "injured", "gas grenade", "stone"):
            expect(self.page.locator("#legend")).to_contain_text(words)
        expect(self.page.locator("#squads")).to_contain_text(re.compile(r"rung .* of heavy handed"))
        outcomes = self.report(*run)["outcomes"]
        for name in ("exposed", "rounds_fired", "legitimacy"):
            row = self.page.locator(
                "#outcomes li", has=self.page.get_by_text(name.replace("_", " "), exact=True)
            )
            self.assertAlmostEqual(
                float(row.locator("b").inner_text()), outcomes[name], delta=0.006
            )

    def test_a_search_shows_its_team_bonds_and_finds(self) -> None:
        run = ("search-ring", "--duration=40")
        self.open(*run, address="#t=40")
        found = self.report(*run)["outcomes"]["found"]
        self.assertGreater(found, 0)
        expect(self.page.locator("#tally li")).to_have_text(["20 seekers", f"{32 - found} targets"])
        self.assertEqual(self.page.evaluate("viewer.replay.finds.length"), found)
        self.press("n")
        expect(self.page.locator("#intent")).to_contain_text(
            re.compile(r"bond(\d+, ){8}\d+; trust")
        )

    def test_signals_are_there_for_as_long_as_they_last(self) -> None:
        dice = random.Random(3)
        spans = [(dice.randrange(20), dice.randrange(1, 9)) for _ in range(30)]
        bait = {"do": "signal", "sense": "scent"}
        timeline = [
            {**bait, "at": at, "lifetime": life, "position": [i, 9]}
            for i, (at, life) in enumerate(spans)
        ]
        self.open(self.scenario(pinned("a", [0, 0], role="seeker"), timeline=timeline, duration=30))
        shown = self.page.evaluate("viewer.replay.signals.map((s) => [s.at[0], s.time, s.end])")
        self.assertEqual(sorted(shown), [[i, at, at + life] for i, (at, life) in enumerate(spans)])
        expect(self.page.locator("#legend")).to_contain_text("scent")

    def test_a_cast_is_shown_performing_for_its_player(self) -> None:
        self.open("street-cast")
        expect(self.page.locator("#tally")).to_contain_text("performing")
        expect(self.page.locator("#legend")).to_contain_text("player")

    def test_markup_in_names_shows_as_text(self) -> None:
        self.open(
            self.scenario(
                pinned(HOSTILE_NAME, [0, 0]),
                name=HOSTILE_NAME,
                model={"nlws": {"<img src=x>": {"class": "area", "shape": "disc", "radius": 1}}},
                timeline=[{"at": 0, "do": "deploy", "nlw": "<img src=x>", "position": [5, 0]}],
            )
        )
        self.hover(0, 0)
        expect(self.page.locator("#tip")).to_contain_text(HOSTILE_NAME)
        expect(self.page.locator("h1")).to_have_text(HOSTILE_NAME)
        expect(self.page.locator("#legend")).to_contain_text("<img src=x>")
        expect(self.page.locator("img")).to_have_count(0)

    def test_a_run_of_no_time_and_nobody_opens(self) -> None:
        self.open(self.scenario(duration=0))
        expect(self.page.locator("#about")).to_contain_text("0 agents")

    def test_a_resumed_run_starts_at_its_snapshot(self) -> None:
        self.call("run", YARD, "--duration=13", "--save=state")
        self.open("--resume=state")
        self.expect_time(13)
        expect(self.page.locator("#legend")).to_contain_text("tear gas")


class Controls(PageTest):
    def test_it_plays_by_itself_to_the_end_and_then_again_on_request(self) -> None:
        self.open(YARD, "--duration=3", address="")
        self.expect_time(3)
        self.page.select_option("#speed", "0.25")
        self.page.get_by_role("button", name="Play").click()
        expect(self.page.locator("#clock")).to_contain_text("0.")
        self.page.keyboard.press(" ")
        expect(self.page.locator("#play")).to_have_accessible_name("Play")

    def test_keys_move_the_clock_within_the_run_and_change_the_speed(self) -> None:
        self.open(YARD, address="#t=5")
        for key, time in [
            ("ArrowRight", 6),
            ("Shift+ArrowRight", 16),
            ("End", 30),
            ("ArrowRight", 30),
            ("ArrowLeft", 29),
            ("Home", 0),
            (".", 0.05),
            (",", 0),
        ]:
            self.page.keyboard.press(key)
            self.expect_time(time)
        self.page.keyboard.press("ArrowUp")
        expect(self.page.locator("#speed")).to_have_value("4")

    def test_dragging_along_the_chart_scrubs(self) -> None:
        self.open(YARD)
        self.page.hover("#chart")
        self.page.mouse.down()
        expect(self.page.locator("#clock")).to_contain_text("14.")
        self.page.mouse.move(1200, 300)
        self.expect_time(30)

    def test_the_next_person_is_brought_into_view_only_if_out_of_it(self) -> None:
        self.open(self.scenario(pinned("a", [0, 0], [2, 0], [300, 0]), duration=1))
        self.page.evaluate("Object.assign(viewer.camera, {x: 1, y: 0, scale: 20, isFitted: false})")
        for middle in (1, 1, 300, 0):
            self.press("n")
            self.assertAlmostEqual(self.page.evaluate("viewer.camera.x"), middle, delta=0.01)

    def test_a_phone_on_its_side_has_room_for_the_map(self) -> None:
        self.open(YARD)
        for width in (667, 844, 932):
            self.page.set_viewport_size({"width": width, "height": 375})
            self.settle()
            self.assertGreaterEqual(self.page.evaluate("viewer.camera.height"), 260)
            self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), width)

    def test_two_fingers_zoom(self) -> None:
        self.open(YARD)
        before = self.page.evaluate("viewer.camera.scale")
        screen = self.page.context.new_cdp_session(self.page)
        for kind, half in (("touchStart", 50), ("touchMove", 100), ("touchEnd", 0)):
            fingers = [{"x": 400 + side * half, "y": 300} for side in (-1, 1) if half]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            self.settle()
        self.assertAlmostEqual(self.page.evaluate("viewer.camera.scale") / before, 2, places=3)

    def test_zoom_keeps_what_is_under_the_pointer_and_a_drag_carries_it(self) -> None:
        self.open(YARD)
        tip, scale = self.page.locator("#tip"), self.page.locator("#scale")
        fitted = scale.inner_text()
        x, y = self.hover(20, 20)
        self.page.mouse.wheel(0, -600)
        expect(scale).not_to_have_text(fitted)
        expect(tip).to_be_visible()
        self.page.mouse.down()
        self.page.mouse.move(x - 150, y - 60)
        self.page.mouse.up()
        self.page.mouse.move(x, y)
        expect(tip).to_be_hidden()
        self.page.mouse.move(x - 150, y - 60)
        expect(tip).to_be_visible()
        expect(tip).to_contain_text("agitator")
        self.page.keyboard.press("0")
        expect(scale).to_have_text(fitted)
