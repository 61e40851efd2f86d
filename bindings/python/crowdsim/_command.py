"""The `crowdsim` command, which is the C program that the package carries."""

import os
import signal
import sys
from pathlib import Path

from ._errors import UnsupportedError
from ._library import bundled


def program() -> str:
    path = bundled("crowdsim-command")
    if not Path(path).is_file():
        raise UnsupportedError("the crowdsim command is not built for this system")
    return path


def main() -> None:
    try:
        path = program()
    except UnsupportedError as error:
        sys.exit(f"crowdsim: {error}")
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(path, ["crowdsim", *sys.argv[1:]])
