"""Reading tracks: a CSV with a heading, or the text of PedPy and the Juelich archive."""

import re
from typing import Any

import numpy as np
import pandas as pd

from .._errors import FormatError
from .._trajectories import Trajectories
from .._values import Floats
from .sheets import MOST_COLUMNS, TIME, Sheet, below, of_csv, of_frame, text_of

METRES_IN = {"m": 1, "cm": 0.01, "mm": 0.001}
UNIT = r"(?:[\s_/(\[]+(m|cm|mm)[)\]]?)?"
MOST_LINES = 5_000_000


def read_tracks(given: Any) -> tuple[str, pd.DataFrame]:
    """What to call them, and their id, time, x and y in seconds and metres, by id and time."""
    if isinstance(given, Trajectories):
        given = given.to_pandas()
    elif hasattr(given, "frame_rate") and hasattr(given, "data"):  # PedPy's TrajectoryData
        given = given.data[["id", "x", "y"]].assign(time=given.data["frame"] / given.frame_rate)
    if isinstance(given, pd.DataFrame):
        return _by_name(of_frame("the table of tracks", given))
    text = text_of(given)
    if text.count("\n") > MOST_LINES:
        raise FormatError(f"{given} has more than {MOST_LINES:,} lines; keep fewer frames")
    sheet = of_csv(str(given), text, _is_heading)
    return _by_name(sheet) if sheet else _archived(str(given), text)


def _is_heading(names: list[str]) -> bool:
    is_comment = names[0].startswith("#")
    return not is_comment and any(re.fullmatch(f"x{UNIT}", name) for name in names)


def _by_name(sheet: Sheet) -> tuple[str, pd.DataFrame]:
    person, clock = sheet.column("the id", "id"), sheet.column("the time", TIME)
    places = []
    for axis in "xy":
        column = sheet.column(axis, axis + UNIT)
        unit = re.search("cm|mm", sheet.names[column].lower())
        places.append(sheet.numbers(column) * METRES_IN[unit[0] if unit else "m"])
    return _in_order(sheet, person, sheet.seconds(clock), *places)


def _archived(source: str, text: str) -> tuple[str, pd.DataFrame]:
    first = re.search(r"^[ \t]*[^#\s].*", text, re.MULTILINE)
    if first is None:
        raise FormatError(f"{source} has only comments, and no tracks")
    comments = text[: first.start()].lower()
    lines, width = comments.count("\n"), len(first[0].partition("#")[0].split(None, MOST_COLUMNS))
    if not 4 <= width <= MOST_COLUMNS or not first[0].lstrip()[0].isdigit():
        raise FormatError(
            f"{source}:{lines + 1}: tracks are a CSV with the columns time, id, x and y, "
            f"or rows of `id frame x y` as PedPy reads them, not {first[0][:60]!r}"
        )
    rate = re.search(r"frame ?rate[^\d\n-]{0,20}(\d{1,6}(?:[.,]\d+)?)", comments)
    if rate is None or not (frame_rate := float(rate[1].replace(",", "."))):
        raise FormatError(f"{source} gives no frame rate; start it with a line `# framerate: 25`")
    units = set(re.findall(r"\bx/(m|cm|mm)\b", comments))
    units = units or set(re.findall(r"\bin (m|cm|mm)(?:\b|et[er]{2}s)", comments))
    if len(units) != 1:
        raise FormatError(
            f"{source} does not give one unit of length; "
            "start it with a line `# id frame x/m y/m`, or the same with cm"
        )
    names = ["id", "frame", "x", "y", *["z"] * (width - 4)]
    # pandas would skip a line that is all comment, and so miscount those below.
    bare = re.sub("#.*", "", text)
    sheet = below(source, bare, lines, names, r"\s+")
    metres = METRES_IN[units.pop()]
    x, y = (sheet.numbers(column) * metres for column in (2, 3))
    return _in_order(sheet, 0, sheet.numbers(1) / frame_rate, x, y)


def _in_order(
    sheet: Sheet, person: int, time: Floats, x: Floats, y: Floats
) -> tuple[str, pd.DataFrame]:
    sheet.refuse(sheet.cells[person].isna(), person, "where a person's id is needed")
    ids = pd.factorize(sheet.cells[person])[0]
    order = np.lexsort((time, ids))
    is_repeat = (np.diff(ids[order]) == 0) & (np.diff(time[order]) == 0)
    for row in np.sort(order[1:][is_repeat])[:1]:
        raise sheet.fault(row, f"this id is already in a row at {time[row]:g} s")
    table = pd.DataFrame({"id": ids, "time": time, "x": x, "y": y})
    return sheet.source, table.iloc[order]
