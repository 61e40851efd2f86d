"""What it takes to have people rate the acts: a scenario for each, and an order to show them in."""

import csv
import io
import json
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ._casting import Ratings
from ._errors import ArgumentError, FileError
from ._files import PathLike, replacing
from ._values import unknown, whole

ROUTE = [[0, 0], [60, 0]]
PLAYER = {"role": "external", "radius": 0.2, "speed": 1.25}
DURATION = 52  # s; enough to walk the route, and for the last act to end
QUESTIONS = ["upset", "distressed", "alert", "nervous"]


def latin_square(size: int) -> list[list[int]]:
    """Orders of range(size), in which each item is in each place, and follows each other item,
    equally often: a Williams design. An odd size takes twice as many orders."""
    size = whole(size, "size")
    zigzag = [(i + 1) // 2 if i % 2 else -(i // 2) for i in range(size)]
    orders = [[(item + shift) % size for item in zigzag] for shift in range(size)]
    return orders + [order[::-1] for order in orders] if size % 2 else orders


def scenario_for(act: str, characters: int, seed: int) -> dict[str, Any]:
    return {
        "crowdsim": 1,
        "name": act,
        "seed": seed,
        "duration": DURATION,
        "crowds": [{"name": "player", **PLAYER, "positions": ROUTE[:1], "waypoints": ROUTE[1:]}],
        "cast": {"player": "player", "route": ROUTE, "acts": [act] * characters},
    }


def answer_sheet(acts: list[str], participants: int | None) -> str:
    orders = latin_square(len(acts))
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["participant", "position", "act", *QUESTIONS])
    for participant in range(len(orders) if participants is None else participants):
        for position, item in enumerate(orders[participant % len(orders)], 1):
            writer.writerow([participant + 1, position, acts[item], *[""] * len(QUESTIONS)])
    return file.getvalue()


def chosen_acts(acts: Iterable[str] | None) -> list[str]:
    known = Ratings()
    chosen = list(known if acts is None else [acts] if isinstance(acts, str) else acts)
    for act in chosen:
        if act not in known:
            raise ArgumentError(unknown("built-in act", act, known))
    if not chosen or len(set(chosen)) < len(chosen):
        raise ArgumentError("acts must name at least one act, and none twice")
    return chosen


def write_rating_study(
    folder: PathLike,
    participants: int | None = None,
    *,
    acts: Iterable[str] | None = None,
    characters: int = 10,
    seed: int = 1,
) -> Path:
    """Writes ACT.json for each act, and order.csv, whose path it returns.

    That file has a row for each participant and act, in the order to show them. Once its four
    questions are filled in, it is a file of ratings. By default there are as many participants
    as balance the order.
    """
    chosen = chosen_acts(acts)
    characters = whole(characters, "characters")
    participants = None if participants is None else whole(participants, "participants")
    if 0 in (characters, participants):
        raise ArgumentError("characters and participants must each be at least 1")
    dice = random.Random(whole(seed, "seed", "uint64"))
    sheet = Path(folder) / "order.csv"
    if sheet.exists():
        raise FileError(f"{sheet} exists, and may hold answers; move it, or choose another folder")
    sheet.parent.mkdir(parents=True, exist_ok=True)
    for act in chosen:
        scenario = scenario_for(act, characters, int(dice.random() * 2**32))
        with replacing(sheet.with_name(f"{act}.json")) as file:
            file.write(f"{json.dumps(scenario, indent=2)}\n".encode())
    with replacing(sheet) as file:
        file.write(answer_sheet(chosen, participants).encode())
    return sheet
