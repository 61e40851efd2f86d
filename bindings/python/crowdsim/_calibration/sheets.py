"""Users' tables, from a file or a DataFrame, with the place of every row kept for messages."""

import csv
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from io import StringIO
from typing import Any

import numpy as np
import pandas as pd

from .._errors import ArgumentError, FormatError
from .._files import PathLike, read_text
from .._values import Floats

MOST_TITLE_LINES = 100
MOST_COLUMNS = 200
LONGEST_HEADING = 20_000
SECONDS_IN = {"": 1, "s": 1, "sec": 1, "seconds": 1, "min": 60, "minutes": 60, "ms": 0.001}
TIME = re.compile(rf"(?:time|t|(?=seconds|minutes))[\s_/(\[]*({'|'.join(SECONDS_IN)})[)\]]?")


def tidy(name: object) -> str:
    return " ".join(str(name).split()).casefold()


@dataclass(frozen=True)
class Sheet:
    source: str
    names: list[str]
    cells: pd.DataFrame  # columns by number, and rows by their line in the file
    separator: str | None  # None for a DataFrame

    def fault(self, row: int, message: str) -> FormatError:
        label = self.cells.index[row]
        place = f"{self.source}:{label}" if self.separator else f"{self.source}, row {label}"
        return FormatError(f"{place}: {message}")

    def refuse(self, is_wrong: Any, column: int, reason: str) -> None:
        for row in np.flatnonzero(is_wrong)[:1]:
            cell = self.cells[column].iloc[row]
            shown = "missing" if pd.isna(cell) else repr(str(cell)[:40])
            raise self.fault(row, f"{self.names[column]} is {shown}, {reason}")

    def column(self, what: str, pattern: str | re.Pattern[str]) -> int:
        found = [i for i, name in enumerate(self.names) if re.fullmatch(pattern, tidy(name))]
        if len(found) != 1:
            raise FormatError(
                f"{self.source} needs one column for {what}, and has {len(found)} "
                f"among {', '.join(self.names):.200}"
            )
        return found[0]

    def numbers(self, column: int, *, may_lack: bool = False) -> Floats:
        cells = self.cells[column]
        is_blank = cells.isna().to_numpy()
        if cells.dtype.kind not in "iuf":
            text = cells.astype(str).str.strip().str.replace("\N{MINUS SIGN}", "-")
            is_blank = is_blank | (text == "").to_numpy()
            if self.separator in {";", "\t"}:
                text = text.str.replace(",", ".")
            cells = pd.to_numeric(text, errors="coerce")
        values: Floats = cells.to_numpy(float, na_value=np.nan)
        is_wrong = ~(np.abs(values) < 1e15) & ~(is_blank & may_lack)
        self.refuse(is_wrong, column, "where a number is needed")
        return values

    def seconds(self, column: int) -> Floats:
        cells = self.cells[column]
        if cells.dtype.kind == "m":
            self.refuse(cells.isna(), column, "where a time is needed")
            return np.asarray(pd.to_timedelta(cells).dt.total_seconds(), float)
        if ":" in str(cells.iloc[0]):
            # Two parts could be hours and minutes, or minutes and seconds.
            parts = cells.astype(str).str.extract(
                r"^\s*(\d{1,4}):([0-5]\d):([0-5]\d(?:\.\d+)?)\s*$"
            )
            self.refuse(parts[0].isna(), column, "where seconds or H:MM:SS are needed")
            return np.asarray(parts.to_numpy(float) @ [3600, 60, 1], float)
        unit = TIME.fullmatch(tidy(self.names[column]))
        return self.numbers(column) * SECONDS_IN[unit[1] if unit else ""]


def text_of(path: PathLike) -> str:
    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"observations are a file's path or a DataFrame, not {path!r:.60}")
    text = StringIO(read_text(path), newline=None).read()
    if not text.strip():
        raise FormatError(f"{path} is empty")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FormatError(f"{path}:{line}: this is not text; the file is damaged, or is no CSV")
    return text


def of_frame(source: str, frame: pd.DataFrame) -> Sheet:
    if frame.index.name is not None and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    if frame.empty:
        raise FormatError(f"{source} has no rows")
    names = [str(name) for name in frame.columns]
    return Sheet(source, names, frame.set_axis(range(len(names)), axis=1), None)


def of_csv(
    source: str, text: str, is_heading: Callable[[list[str]], bool], **options: Any
) -> Sheet | None:
    """What stands above the heading is taken for a title. None if there is no heading."""
    for above, line in enumerate(text.split("\n", MOST_TITLE_LINES)[:MOST_TITLE_LINES]):
        for separator in ",;\t":
            row = next(csv.reader([line[:LONGEST_HEADING]], delimiter=separator), [])
            names = [name.strip() for name in row]
            if sum(map(bool, names)) > 1 and is_heading([tidy(name) for name in names]):
                if len(names) > MOST_COLUMNS or len(line) > LONGEST_HEADING:
                    raise FormatError(
                        f"{source}:{above + 1}: a heading has at most {MOST_COLUMNS} columns "
                        f"and {LONGEST_HEADING:,} characters"
                    )
                return below(source, text, above + 1, names, separator, **options)
    return None


def below(
    source: str, text: str, lines: int, names: list[str], separator: str, **options: Any
) -> Sheet:
    """The rows that follow the first lines."""
    body = "".join(text.split("\n", lines)[lines:])
    # pandas takes the width from the first row, and counts lines from the top.
    ruler = (" " if separator == r"\s+" else separator).join("0" * len(names))
    try:
        cells = pd.read_csv(
            StringIO(f"{ruler}\n{body}"),
            sep=separator,
            header=None,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
            **options,
        ).iloc[1:]
    except pd.errors.ParserError as error:
        if wide := re.search(r"in line (\d+), saw (\d+)", str(error)):
            raise FormatError(
                f"{source}:{int(wide[1]) + lines - 1}: this row has {wide[2]} cells, "
                f"and the first has {len(names)}"
            ) from None
        if unclosed := re.search(r"string starting at row (\d+)", str(error)):
            line = int(unclosed[1]) + lines
            raise FormatError(f"{source}:{line}: a quotation mark is never closed") from None
        raise FormatError(f"{source} cannot be read as a table: {error}") from None
    cells = cells.set_axis(cells.index + lines).dropna(how="all")
    if cells.empty:
        raise FormatError(f"{source} has a heading, and no rows below it")
    return Sheet(source, names, cells, separator)
