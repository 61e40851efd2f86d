"""An output takes the place of an old file only when it is complete."""

import os
import resource
import signal
import stat
import subprocess
import unittest
from pathlib import Path

from runner.command import CROWDSIM, MARKET, YARD, CommandTest, pinned

ENDLESS = "--duration=1e8"
OUTPUTS = ("--csv", "--html", "--save")
UNDER_WAY = (
    ("--csv=-", "--html=old", "--save=new"),
    ("--csv=-", "--html=new", "--save=old"),
    ("--csv=old", "--html=-", "--save=new"),
)


def limit_file_size() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))


class Refusals(CommandTest):
    def test_an_unwritable_path_is_found_before_the_run(self) -> None:
        (self.folder / "loop").symlink_to("loop")
        for flag in OUTPUTS:
            for path in ("no/such/folder", ".", "missing/", "loop", "x" * 300):
                self.assert_refused(f"cannot write {path}", "run", MARKET, ENDLESS, flag, path)
        self.assert_refused("cannot write", "run", MARKET, "--csv=fine", "--save=no/folder")
        self.assertEqual(self.files(), {})

    @unittest.skipIf(os.geteuid() == 0, "root may write to any file")
    def test_a_read_only_file_is_kept(self) -> None:
        (self.folder / "kept").touch(0o444)
        self.assert_refused("cannot write kept", "run", YARD, "--csv=kept")

    def test_two_outputs_cannot_share_a_path_however_it_is_spelt(self) -> None:
        (self.folder / "link").symlink_to("out")
        for spelling in ("out", "./out", str(self.folder / "out"), "link"):
            self.assert_refused("both write", "run", YARD, "--csv=out", "--html", spelling)
        for spelling in ("-", "/dev/stdout"):
            self.assert_refused("both write", "run", YARD, "--html=-", "--csv", spelling)
            self.assert_refused("both write", "run", YARD, "--json", "--csv", spelling)
        self.assertEqual(self.files(), {})

    def test_no_output_may_overwrite_the_scenario(self) -> None:
        scenario = self.scenario(pinned("a", [0, 0]))
        (self.folder / "link").symlink_to(scenario)
        before = self.files()
        for flag in OUTPUTS:
            for path in (scenario, "link"):
                self.assert_refused("overwrite the scenario", "run", scenario, flag, path)
        self.assertEqual(self.files(), before)


class Replacing(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.old = self.folder / "old"
        self.old.write_bytes(b"kept")

    def test_a_failed_write_keeps_the_old_file_and_leaves_no_other(self) -> None:
        for flag in OUTPUTS:
            result = self.call("run", YARD, flag, "old", code=1, preexec_fn=limit_file_size)
            self.assertIn(f"cannot write old ({flag}): File too large", result.stderr)
            self.assertEqual(self.files(), {"old": b"kept"})

    def test_whatever_is_printed_a_full_standard_output_is_an_error(self) -> None:
        runs: list[tuple[str, ...]] = [("run", YARD, f"{flag}=-") for flag in OUTPUTS]
        runs += [("run", YARD), ("run", YARD, "--json"), ("check", YARD), ("model",), ("list",)]
        runs += [("show", MARKET), ("cast", "--list"), ("--help",), ("--version",)]
        for arguments in runs:
            with self.subTest(arguments), self.old.open("w") as log:
                result = self.call(*arguments, code=1, stdout=log, preexec_fn=limit_file_size)
                self.assertRegex(result.stderr, "cannot write .*: File too large")

    @unittest.skipUnless(Path("/dev/full").exists(), "needs a device that is always full")
    def test_one_full_disk_holds_back_every_output(self) -> None:
        result = self.call("run", YARD, "--csv=old", "--save=/dev/full", code=1)
        self.assertIn("No space", result.stderr)
        self.assertEqual(self.files(), {"old": b"kept"})
        with Path("/dev/full").open("w") as full:
            self.call("run", YARD, "--json", code=1, stdout=full)

    def interrupt(self, number: int, *outputs: str) -> None:
        """One of the three must go to standard output, which shows that the run has begun."""
        files_before = len(self.files())
        with subprocess.Popen(
            [CROWDSIM, "run", MARKET, ENDLESS, *outputs],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as run:
            assert run.stdout
            run.stdout.readline()
            files_under_way = len(self.files())
            run.send_signal(number)
            self.assertEqual(run.wait(timeout=60), -number)
        self.assertEqual(files_under_way, files_before + 2)

    def test_a_signal_keeps_the_old_file_and_leaves_no_other(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGPIPE):
            for outputs in UNDER_WAY:
                self.interrupt(number, *outputs)
                self.assertEqual(self.files(), {"old": b"kept"})

    def test_a_kill_keeps_the_old_file_and_leaves_only_hidden_drafts(self) -> None:
        for outputs in UNDER_WAY:
            self.interrupt(signal.SIGKILL, *outputs)
        files = {name: data for name, data in self.files().items() if ".crowdsim-" not in name}
        self.assertEqual(files, {"old": b"kept"})

    def test_links_and_permissions_are_kept(self) -> None:
        self.old.chmod(0o640)
        (self.folder / "link").symlink_to("old")
        self.call("run", YARD, "--csv=link", "--save=new", umask=0o022)
        self.assertTrue((self.folder / "link").is_symlink())
        self.assertTrue(self.old.read_text().startswith("time,"))
        self.assertEqual(stat.S_IMODE(self.old.stat().st_mode), 0o640)
        self.assertEqual(stat.S_IMODE((self.folder / "new").stat().st_mode), 0o644)


class Streams(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.brief = ("run", self.scenario(pinned("a", [0, 0])))
        self.call(*self.brief, "--csv=table")
        self.table = (self.folder / "table").read_text()

    def test_standard_output_gets_the_table_alone(self) -> None:
        for spelling in ("-", "/dev/stdout"):
            result = self.call(*self.brief, "--csv", spelling)
            self.assertEqual(result.stdout, self.table)
            self.assertIn("1 present", result.stderr)

    def test_standard_output_sent_to_a_file_is_added_to_and_not_replaced(self) -> None:
        with (self.folder / "table").open("a") as log:
            self.call(*self.brief, "--csv=/dev/stdout", stdout=log)
        self.assertEqual((self.folder / "table").read_text(), 2 * self.table)

    def test_a_named_pipe_is_written_directly(self) -> None:
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.call(*self.brief, "--csv=pipe")
        self.assertEqual(os.read(reader, 4096).decode(), self.table)

    def test_any_number_of_outputs_may_be_discarded(self) -> None:
        discarded = [f"{flag}={os.devnull}" for flag in OUTPUTS]
        result = self.call(*self.brief, *discarded, "--json", stdout=subprocess.DEVNULL)
        self.assertEqual(result.stderr, "")
