import json
import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = Path(sys.executable).parent

# A room whose people leave by a door 1.2 m wide, from (10, 4.4) to (10, 5.6).
ROOM = {
    "duration": 10,
    "walkable": {"box": [0, 0, 16, 10]},
    "obstacles": [{"box": [10, 0, 10.3, 4.4]}, {"box": [10, 5.6, 10.3, 10]}],
    "crowds": [
        {
            "name": "people",
            "role": "walker",
            "count": 20,
            "area": {"box": [1, 1, 9, 9]},
            "exit": {"box": [15, 0, 16, 10]},
        }
    ],
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout


def summary_from_c(*arguments):
    return json.loads(run(os.environ["CROWDSIM"], "run", *arguments, "--json"))


def wait_until(holds, seconds=90):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
