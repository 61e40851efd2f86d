"""The C# examples of the manual. test_dotnet.sh has built what they need."""

import shutil
import tempfile
import unittest
from pathlib import Path

from commands import ROOT, run
from manual import blocks, shell_lines

SUITE = ROOT / ".build/dotnet/bin/Suite/release"
UNITY_SCRIPT = """using CrowdSim;
using UnityEngine;
class Script : MonoBehaviour {
    void Launch(Vector3 from, Vector3 to) { }
    void Start() { %s }
}
"""


class Examples(unittest.TestCase):
    def test_the_readmes_steps_give_a_project_that_runs_each_example(self) -> None:
        folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, folder)
        shutil.copytree(ROOT / "bindings/dotnet", folder / "bindings/dotnet")
        (folder / ".build").mkdir()
        (folder / ".build/release").symlink_to(ROOT / ".build/release")

        def shell(*lines: str) -> str:
            script = "\n".join([f"cd '{folder}'", *lines])
            return run("bash", "-ec", script, UseSharedCompilation="false")

        *set_up, start = shell_lines("README.md", "dotnet")
        shell(*set_up)
        (project,) = folder.glob("*/*.csproj")
        program = project.with_name("Program.cs")
        program.write_text(*blocks("README.md", "csharp"))
        self.assertRegex(shell(start), r"[1-9]\d* in panic")

        program.write_text(*blocks("docs/csharp.md", "csharp"))
        project.with_name("Script.cs").write_text(
            UNITY_SCRIPT % blocks("docs/unity.md", "csharp")[0]
        )
        unity = f'<ItemGroup><Reference Include="{SUITE}/*Unity*.dll" /></ItemGroup></Project>'
        project.write_text(project.read_text().replace("</Project>", unity))
        self.assertIn("The first is at", shell(start))


if __name__ == "__main__":
    unittest.main()
