"""Makes the manual's pictures and tables afresh, with the package as installed."""

import argparse
import contextlib
import os
import tempfile
from pathlib import Path

import experiments
import pictures

PARTS = pictures.PARTS | experiments.PARTS


def main():
    parser = argparse.ArgumentParser("figures", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    for name in set(names) - set(PARTS):
        parser.error(f"there is no part {name!r}; choose from {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as undo:
        undo.callback(os.chdir, Path.cwd())
        os.chdir(folder)
        for name in names:
            print(f"Making {name}", flush=True)
            PARTS[name]()
    print("Now look at the pictures, and check that each page's words still fit its figures.")


if __name__ == "__main__":
    main()
