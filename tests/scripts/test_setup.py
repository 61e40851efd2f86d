"""What the scripts share, with stand-ins for the system's installer."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from commands import ROOT


class Installing(unittest.TestCase):
    def test_an_installer_adds_nothing_to_a_scripts_result(self) -> None:
        for user in (0, 1000):
            with self.subTest(user=user), tempfile.TemporaryDirectory() as folder:
                stand_ins = {"apt-get": "echo Unpacking", "sudo": '"$@"', "id": f"echo {user}"}
                for name, body in stand_ins.items():
                    program = Path(folder, name)
                    program.write_text(f"#!/bin/sh\n{body}\n")
                    program.chmod(0o755)
                done = subprocess.run(
                    ["bash", "-c", "source tests/scripts/setup.sh; apt_install tool; echo result"],
                    cwd=ROOT,
                    env={**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"},
                    capture_output=True,
                    text=True,
                    check=True,
                )
                self.assertEqual(done.stdout, "result\n")
                self.assertIn("Unpacking", done.stderr)


if __name__ == "__main__":
    unittest.main()
