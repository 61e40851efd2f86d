"""The examples in the manual work as written. Meson passes BUILD and CC in the environment."""

import json
import os
import re
import shutil
import socket
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from commands import ROOT, compiler, run
from manual import PAGES, blocks, fenced, pages_with, shell_lines, uses_of
from test_layout import listed_in

BUILD = Path(os.environ["BUILD"])
COMMAND = BUILD / "examples/runner/crowdsim"
PREAMBLE = "#include <crowdsim/crowdsim.h>\n#include <stdio.h>\n"

# What the fragments about embedding leave to the game.
GAME = """
extern crowd_world *world, *other;
extern crowd_filter players;
extern crowd_column position, columns[3];
extern crowd_event events[64];
extern uint32_t capacity, n;
extern double frame_seconds;
extern crowd_vec3 eye;
extern void *level, *buffer;
crowd_line_fn trace_lines;
crowd_path_fn find_paths;
void play(const crowd_event *, uint32_t);
"""

THIRSTY = """
#include <crowdsim/crowdsim.h>
#include <stdio.h>
int main(int count, char **arguments) {
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.text = arguments[count - 1];
    crowd_world_def def = crowd_world_def_default();
    crowd_world *world;
    float dryness[1000];
    crowd_column column = {CROWD_FIELD_DRYNESS, CROWD_TYPE_F32, dryness};
    if (crowd_world_load(&scenario, &def, &world) || crowd_step(world, 100) ||
        crowd_query(world, NULL, &column, 1, 2, NULL))
        return 1;
    printf("%.2f %.2f", dryness[0], dryness[1]);
    static char snapshot[1 << 22];
    size_t size = fread(snapshot, 1, sizeof snapshot, fopen(arguments[1], "rb"));
    if (crowd_restore(world, snapshot, size) || crowd_query(world, NULL, &column, 1, 1000, NULL))
        return puts(crowd_error(world)) + 1;
    printf(" %.2f", dryness[0]);
}
"""

# An example that no test knows of fails here, until it is given one and listed.
TRIED = {
    "c": "README tutorial api architecture embedding game trees",
    "jsonc": "dis forces mind scenarios trees",  # dis: tests/dis/test_command.py
    "json": "architecture forces game ground study walking",
    "python": "README body casting gym python search study sweeps",  # tests/python
    "csharp": "README csharp unity",  # test_docs_csharp.py
    "cmake": "platforms",
}
PROGRAMS = {"crowdsim", "crowdsim-dis", "make", "meson", "cc"}
PROGRAMS |= {
    "crowdsim-study",
    "crowdsim-video",
    "crowdsim-import",
    "pip",
    "dask",
}  # tests/python/test_manual.py
PROGRAMS |= {"dotnet"}  # test_docs_csharp.py
NOT_RUN = {"perf"}  # it needs the kernel's leave


class Examples(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def output_of_c(self, page: str) -> str:
        """Blocks that are not a whole program follow one another inside main."""
        text = "".join(blocks(page, "c"))
        source, program = self.folder / "example.c", self.folder / "example"
        source.write_text(text if "main(" in text else f"{PREAMBLE}int main(void) {{\n{text}}}\n")
        flags = ["-Wall", "-Werror", f"-I{ROOT / 'include'}"]
        run(
            *compiler(),
            *flags,
            source,
            BUILD / "lib/libcrowdsim.a",
            "-lm",
            "-pthread",
            "-o",
            program,
        )
        return run(program)

    def summary_of_scenario(self, page: str) -> Any:
        (text,) = blocks(page, "jsonc")
        scenario = self.folder / "example.json"
        scenario.write_text(text)
        return json.loads(run(COMMAND, "run", scenario, "--json"))

    def test_the_person_in_the_readme_leaves_the_gas(self) -> None:
        x, y = map(int, re.findall(r"-?\d+", self.output_of_c("README.md")))
        self.assertGreater(x * x + y * y, 12.5**2)

    def test_the_tour_of_the_api_sees_throws_and_explains_a_flight(self) -> None:
        output = self.output_of_c("docs/api.md")
        self.assertRegex(output, r"(?m)^[\d.]+ s: stone$")
        self.assertRegex(output, r"(?m)^  time_passes$")

    def test_the_pack_that_the_architecture_builds_works_with_no_edit_to_the_core(self) -> None:
        number, row, command, head, tail, reaction = blocks("docs/architecture.md", "c")
        home = self.folder / "packs/water"
        home.mkdir(parents=True)
        head = head.replace("/* the row above */", row)
        tail = tail.replace(".advance =", ".react = react, .advance =")
        tail = tail.replace(".may_have =", ".needs = PART_ATTENTION, .may_have =")
        source = f"enum {{ {number} }};\n{head}{command}{reaction}{tail}{THIRSTY}"
        (home / "water.c").write_text(source)
        model = json.loads(*blocks("docs/architecture.md", "json"))
        model["urgencies"] = {"parched": {"rank": 10, "activity": "drinking"}}
        (home / "water.json").write_text(json.dumps(model))
        lib, data = ROOT / "lib", self.folder / "data.c"
        models = [path for path in listed_in(lib / "sources.txt") if path.suffix == ".json"]
        run(
            sys.executable,
            lib / "embed.py",
            data,
            *models,
            home / "water.json",
        )
        flags = [
            "-include",
            "base/prelude.h",
            *(f"-I{each}" for each in (ROOT / "include", lib, BUILD / "lib")),
        ]
        program, library = self.folder / "thirsty", BUILD / "lib/libcrowdsim.a"
        run(*compiler(), *flags, home / "water.c", data, library, "-lm", "-pthread", "-o", program)
        crowds: list[dict[str, object]] = [
            {"name": name, "role": "walker", "positions": [[x, 0]]} for x, name in enumerate("ab")
        ]
        crowds[1]["dryness"] = 0.7
        rain = {"at": 50, "do": "rain", "amount": 0.1}
        scenario = {"crowdsim": 1, "duration": 100, "crowds": crowds, "timeline": [rain]}
        older = ROOT / "tests/releases/1.0/world.snapshot"
        self.assertEqual(run(program, older, json.dumps(scenario)), "0.20 0.70 0.20")

    def test_a_thirsty_walker_asks_the_host_to_drink(self) -> None:
        self.assertEqual(self.output_of_c("docs/trees.md"), "drink\n")

    def test_the_depots_guard_turns_the_water_on(self) -> None:
        outcomes = self.summary_of_scenario("docs/forces.md")["outcomes"]
        self.assertGreater(outcomes["exposed_to_water_cannon"], 0)

    def test_every_visitor_leaves_the_yard_by_its_gate(self) -> None:
        self.assertEqual(self.summary_of_scenario("docs/scenarios.md")["exited"], 60)

    def test_the_guests_shun_the_exit_in_the_smoke(self) -> None:
        scenario = self.folder / "example.json"
        scenario.write_text(*blocks("docs/study.md", "json"))
        summary = json.loads(run(COMMAND, "run", scenario, "--json"))
        self.assertEqual(sum(summary["exits"].values()), 200)
        self.assertGreater(summary["exits"]["west"], summary["exits"]["east"])
        self.assertLess(summary["counters"]["bar"]["last_time"], summary["clear_time"])

    def test_the_siren_frightens_people_and_the_water_cannon_hits_some(self) -> None:
        summary = self.summary_of_scenario("docs/mind.md")
        self.assertGreater(summary["emotions"]["fear"], 50)
        self.assertGreater(summary["outcomes"]["exposed"], 0)

    def test_the_sentry_loads_and_stays(self) -> None:
        self.assertEqual(self.summary_of_scenario("docs/trees.md")["agents"], 1)

    def test_the_fragments_about_embedding_compile(self) -> None:
        text = "".join([*blocks("docs/game.md", "c"), *blocks("docs/embedding.md", "c")])
        function = re.compile(r"^static .*?^}\n", re.M | re.S)
        functions, statements = "".join(function.findall(text)), function.sub("", text)
        source = self.folder / "game.c"
        source.write_text(f"{PREAMBLE}{GAME}{functions}void frame(void) {{\n{statements}}}\n")
        run(*compiler(), "-Werror", "-fsyntax-only", f"-I{ROOT / 'include'}", source)

    def test_the_keys_shown_by_themselves_make_scenarios(self) -> None:
        (self.folder / "buildings.geojson").write_text(
            '{"type": "Polygon", "coordinates": [[[9, 50], [9.00001, 50], [9, 50.00001]]]}'
        )
        for page in "ground", "walking", "game", "forces":
            for keys in blocks(f"docs/{page}.md", "json"):
                (self.folder / "map.json").write_text(f'{{"crowdsim": 1, {keys}}}')
                self.assertIn("is valid", run(COMMAND, "check", self.folder / "map.json"))

    def shell(self, *lines: str) -> str:
        path = os.pathsep.join([str(COMMAND.parent), os.environ["PATH"]])
        return run("bash", "-ec", "\n".join([f"cd '{self.folder}'", *lines]), PATH=path)

    def test_each_page_runs_the_command_as_it_shows(self) -> None:
        for page in PAGES:
            with self.subTest(page):
                self.shell(*shell_lines(page, "crowdsim"))
        self.assertTrue((self.folder / "before.snapshot").exists())

    def test_the_federate_starts_as_shown_but_on_loopback(self) -> None:
        peer = socket.socket(type=socket.SOCK_DGRAM)
        self.addCleanup(peer.close)
        peer.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*peer.getsockname())
        for arguments in uses_of("crowdsim-dis"):
            here = [re.sub(r"^[\d.]+:\d+$", address, argument) for argument in arguments]
            quiet = ["--listen", "127.0.0.1:0", "--send", address, "--duration", "0"]
            run(BUILD / "examples/dis/crowdsim-dis", *here, *quiet)

    def test_the_readmes_program_builds_with_the_line_below_it(self) -> None:
        (self.folder / "flee.c").write_text(blocks("README.md", "c")[0])
        (self.folder / "include").symlink_to(ROOT / "include")
        (self.folder / ".build").mkdir()
        (self.folder / ".build/release").symlink_to(BUILD)
        self.assertIn("fled to", self.shell(*shell_lines("README.md", "cc")))

    def test_the_tutorials_crowd_answers_the_player_flees_and_calms_down(self) -> None:
        steps = blocks("docs/tutorial.md", "c")
        (self.folder / "include").symlink_to(ROOT / "include")
        (self.folder / ".build").mkdir()
        (self.folder / ".build/release").symlink_to(BUILD)
        for step in range(1, len(steps)):
            ending = "}" * (step + 1 < len(steps))
            (self.folder / "market.c").write_text("".join(steps[: step + 1]) + ending)
            output = self.shell(*shell_lines("docs/tutorial.md", "cc"))
            self.assertTrue((self.folder / f"tutorial-{step}.svg").exists())
        self.assertRegex(output, r"(?s)s: (glare|protest)\n.*\n\d{3} are afraid\n.* because ")
        fleeing, later = ((self.folder / f"tutorial-{n}.svg").read_text() for n in (4, 5))
        self.assertGreater(fleeing.count("'red'"), 100)
        self.assertGreater(later.count("'gray'"), 190)
        if "REDRAW" in os.environ:
            for picture in self.folder.glob("*.svg"):
                shutil.copy(picture, ROOT / "docs")

    def test_make_has_every_target_named(self) -> None:
        for arguments in uses_of("make"):
            self.assertIn("tests/scripts/", run("make", "--dry-run", "-C", ROOT, *arguments))

    def test_the_builds_shown_are_those_that_are_tested(self) -> None:
        for arguments in uses_of("meson"):
            if "--cross-file" in arguments:
                self.assertTrue((ROOT / arguments[arguments.index("--cross-file") + 1]).exists())
        (shown,) = blocks("docs/platforms.md", "cmake")
        tested = (ROOT / "tests/ports/cmake/CMakeLists.txt").read_text()
        for part in ("/bindings/cmake", "find_package(crowdsim ", "PRIVATE crowdsim::crowdsim)"):
            self.assertIn(part, shown)
            self.assertIn(part, tested)

    def test_no_example_goes_untried(self) -> None:
        languages = {language for page in PAGES for language, _ in fenced(page)}
        self.assertEqual(languages, {"sh", *TRIED})
        for language, pages in TRIED.items():
            self.assertEqual({Path(page).stem for page in pages_with(language)}, set(pages.split()))
        programs = {line.split()[0] for page in PAGES for line in shell_lines(page)}
        self.assertEqual(programs, PROGRAMS | NOT_RUN)

    def test_the_manual_stays_short(self) -> None:
        texts = [(ROOT / page).read_text("utf-8") for page in [*PAGES, "CHANGELOG.md"]]
        self.assertLessEqual(len(" ".join(texts).split()), 36_000)

    def test_every_link_leads_somewhere(self) -> None:
        for page in [*PAGES, "CHANGELOG.md", *map(str, (ROOT / "docs/reference").glob("*.md"))]:
            text = re.sub(r"(?ms)^```.*?^```", "", (ROOT / page).read_text("utf-8"))
            for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
                target = (ROOT / page).parent / file if file else ROOT / page
                self.assertTrue(target.exists(), f"{page}: {file}")
                if anchor:
                    titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                    anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                    self.assertIn(anchor, anchors, f"{page}: {file}")


if __name__ == "__main__":
    unittest.main()
