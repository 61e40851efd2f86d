"""The command line of `crowdsim-study`."""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from .._library import VERSION

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def value_of(text: str) -> Any:
    """What is not JSON is text, as in `crowdsim run --set`."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        if text.startswith(("{", "[", '"')):
            raise ArgumentTypeError(f"{text:.60} is not JSON: {error}") from None
        return float(text) if re.fullmatch(NUMBER, text) else text


def split_assignment(text: str) -> tuple[str, str]:
    key, _, value = text.partition("=")
    if not key or not value:
        raise ArgumentTypeError(f"write {text!r} as KEY.PATH=VALUE")
    return key, value


def setting(text: str) -> tuple[str, Any]:
    key, value = split_assignment(text)
    return key, value_of(value)


def values_of(text: str) -> list[Any] | range | tuple[float, float]:
    if found := re.fullmatch(r"(-?\d+)\.\.(-?\d+)", text):
        return range(int(found[1]), int(found[2]) + 1)
    if found := re.fullmatch(f"({NUMBER}):({NUMBER})", text):
        return float(found[1]), float(found[2])
    if text.startswith(("{", "[", '"')):
        return list(value_of(f"[{text}]"))
    return [value_of(part.strip()) for part in text.split(",")]


def variation(text: str) -> tuple[str, Any]:
    key, values = split_assignment(text)
    return key, values_of(values)


def span(text: str) -> tuple[str, Any]:
    key, values = variation(text)
    if isinstance(values, list):
        raise ArgumentTypeError(f"write {text!r} as KEY.PATH=LOW:HIGH")
    return key, values


def box(text: str) -> tuple[float, ...]:
    if not re.fullmatch(",".join([NUMBER] * 4), text):
        raise ArgumentTypeError(f"write {text!r} as X0,Y0,X1,Y1")
    return tuple(map(float, text.split(",")))


def name_list(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def seed_list(text: str) -> Any:
    if not re.fullmatch(r"\d+(\.\.\d+|(,\d+)*)", text):
        raise ArgumentTypeError(f"{text!r} is not a count, FIRST..LAST or A,B,C")
    return int(text) if text.isdigit() else values_of(text)


def folder_named(name: str) -> dict[str, Any]:
    about = f"for the report, tables and plots (default: {name})"
    return {"type": Path, "default": Path(name), "metavar": "FOLDER", "help": about}


def add_spans(command: ArgumentParser, flag: str, folder: str) -> None:
    """What `calibrate` and `rank` share."""
    add = command.add_argument
    add("scenario", help="a built-in name or a file")
    add(
        flag,
        dest="spans",
        type=span,
        action="append",
        required=True,
        metavar="KEY.PATH=LOW:HIGH",
        help="a scenario key and its span, or LOW..HIGH for whole numbers only; repeatable",
    )
    add("--seeds", type=seed_list, default=4, help="how many, FIRST..LAST or A,B,C (default: 4)")
    add("--design-seed", type=int, default=1, metavar="N", help="of the points tried (default: 1)")
    add("--journal", type=Path, metavar="FILE", help="keeps finished runs, so as to resume")
    add("--out", **folder_named(folder))


def add_calibrate(command: ArgumentParser) -> None:
    add_spans(command, "--fit", "calibration")
    add = command.add_mutually_exclusive_group(required=True).add_argument
    add("--counts", type=Path, metavar="FILE", help="a CSV of time and totals by counter or exit")
    add("--tracks", type=Path, metavar="FILE", help="a CSV of time, id, x and y, or PedPy's text")
    add = command.add_argument
    add(
        "--start",
        type=float,
        default=0,
        metavar="S",
        help="the time in the file at which the scenario starts (default: 0)",
    )
    add(
        "--view",
        type=box,
        metavar="X0,Y0,X1,Y1",
        help="the box that the tracks cover, as --view=-2,0,2,8 (default: found from them)",
    )
    add("--generations", type=int, default=20, metavar="N", help="at most (default: 20)")


def add_rank(command: ArgumentParser) -> None:
    add_spans(command, "--vary", "ranking")
    add = command.add_argument
    add(
        "--measure",
        type=name_list,
        action="extend",
        required=True,
        metavar="A,B",
        help="columns of a sweep, such as clear_time, or counters or exits",
    )
    add("--method", choices=["morris", "sobol"], default="morris", help="(default: morris)")
    add(
        "--samples",
        type=int,
        metavar="N",
        help="Morris's trajectories (default: 10), or Sobol's base sample (default: 64)",
    )


def parser() -> ArgumentParser:
    shared = ArgumentParser(add_help=False)
    add = shared.add_argument
    add(
        "--set",
        type=setting,
        action="append",
        default=[],
        metavar="KEY.PATH=VALUE",
        help="change a scenario key in every run; repeatable",
    )
    add("--duration", type=float, metavar="S", help="simulated seconds (default: the scenario's)")
    add("--quiet", action="store_true", help="show no progress bar")
    add = shared.add_mutually_exclusive_group().add_argument
    add("--workers", type=int, metavar="N", help="local processes (default: one for each core)")
    add("--cluster", metavar="ADDRESS", help="run on the Dask scheduler there instead")

    top = ArgumentParser(prog="crowdsim-study", description="Studies and sweeps with crowdsim.")
    top.add_argument("--version", action="version", version=f"crowdsim-study {VERSION}")
    commands = top.add_subparsers(dest="command", required=True)

    about = "one page on a scenario over many seeds: time to clear, exits, density and harm"
    add = commands.add_parser(
        "report", parents=[shared], help=about, description=about
    ).add_argument
    add("scenario", help="a built-in name or a file")
    add("other", nargs="?", help="a second one, to compare with the first")
    add("--seeds", type=seed_list, default=20, help="how many, FIRST..LAST or A,B,C (default: 20)")
    add("--out", **folder_named("report"))

    about = "the 2 x 2 experiment of Boon (2012), beside its published figures"
    add = commands.add_parser("riot", parents=[shared], help=about, description=about).add_argument
    add("--runs", type=int, default=10, metavar="N", help="in each of the four cells (default: 10)")
    add("--seed", type=int, default=1, metavar="N", help="of the first run (default: 1)")
    add("--out", **folder_named("riot-study"))

    about = "compare tactics, or rules of engagement, by their effect and their human cost"
    add = commands.add_parser("rules", parents=[shared], help=about, description=about).add_argument
    add(
        "scenario",
        nargs="?",
        default="compound-restrained",
        help="a built-in name or a file, with squads (default: compound-restrained)",
    )
    add(
        "--ladders",
        type=name_list,
        metavar="A,B",
        help="to give all its squads in turn; `none` only holds (default: all of the model's)",
    )
    add(
        "--tactics",
        type=name_list,
        metavar="A,B",
        help="of the scenario's, in place of ladders (default: `none` and all, if it has any)",
    )
    add("--seeds", type=seed_list, default=20, help="how many, FIRST..LAST or A,B,C (default: 20)")
    add("--out", **folder_named("rules-study"))

    about = "the search experiments of Uhde (2016), beside its findings"
    add = commands.add_parser(
        "search", parents=[shared], help=about, description=about
    ).add_argument
    add(
        "--experiments",
        type=name_list,
        metavar="A,B",
        help="of bond-size, relay, on-foot, three-competent, 13-faulty, 18-faulty, thresholds, "
        "terrain and maze (default: all)",
    )
    add("--seeds", type=seed_list, default=40, help="how many, FIRST..LAST or A,B,C (default: 40)")
    add("--out", **folder_named("search-study"))

    about = "run a scenario at many settings and seeds, into one table"
    add = commands.add_parser("sweep", parents=[shared], help=about, description=about).add_argument
    add("scenario", help="a built-in name or a file")
    add(
        "--vary",
        type=variation,
        action="append",
        default=[],
        metavar="KEY.PATH=VALUES",
        help="A,B,C; or whole numbers 1..9; or, with --samples, real numbers 0:1. Repeatable",
    )
    add("--samples", type=int, metavar="N", help="a Latin hypercube of N points, not a grid")
    add("--design-seed", type=int, default=1, metavar="N", help="of that hypercube (default: 1)")
    add("--seeds", type=seed_list, default=10, help="how many, FIRST..LAST or A,B,C (default: 10)")
    add("--out", type=Path, metavar="FILE", help="for the CSV (default: standard output)")
    add(
        "--journal",
        type=Path,
        metavar="FILE",
        help="keeps finished runs, so that the same command resumes (default: OUT.journal)",
    )

    about = "fit settings to your own counts or tracks"
    add_calibrate(commands.add_parser("calibrate", parents=[shared], help=about, description=about))

    about = "rank settings by how much they change a result"
    add_rank(commands.add_parser("rank", parents=[shared], help=about, description=about))
    return top
