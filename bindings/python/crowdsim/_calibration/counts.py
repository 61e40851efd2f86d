"""Counts: a column of times, and a column for each counter or exit."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from .._errors import FormatError
from .._files import PathLike
from .._values import Floats
from .measures import Gauge, Readings
from .observed import Observed, check_clock
from .sheets import TIME, Sheet, of_csv, of_frame, text_of, tidy

MOST_LINES = 100_000
MOST_COUNTS = 20_000  # every run returns as many
GROUPED = r"\s*[1-9]\d{0,2}[.,]\d{3}\s*"


def _sheet(given: PathLike | pd.DataFrame) -> Sheet:
    if isinstance(given, pd.DataFrame):
        return of_frame("the table of counts", given)
    text = text_of(given)
    if text.count("\n") > MOST_LINES:
        raise FormatError(f"{given} has more than {MOST_LINES:,} lines; keep every tenth, say")
    sheet = of_csv(str(given), text, lambda names: any(map(TIME.fullmatch, names)), dtype=str)
    if sheet is None:
        raise FormatError(
            f"{given} has no heading such as `time,door,hall`: "
            "a column named time, and one for each counter or exit"
        )
    return sheet


def _gauge(sheet: Sheet, column: int, gauges: Mapping[str, Gauge]) -> str:
    name = sheet.names[column]
    alike = [name] if name in gauges else [each for each in gauges if tidy(each) == tidy(name)]
    if len(alike) != 1:
        known = ", ".join(each for each, gauge in gauges.items() if gauge.name in {"", each})
        raise FormatError(
            f"{sheet.source}: column {column + 1}, {name!r:.60}, names no counter or exit of the "
            f"scenario, which has: {known:.400}"
        )
    return alike[0]


def _is_remarks(sheet: Sheet, column: int, gauges: Mapping[str, Gauge]) -> bool:
    """A column of numbers with an unknown name is more likely misspelt, and is refused."""
    is_known = tidy(sheet.names[column]) in map(tidy, gauges)
    return not is_known and bool(pd.to_numeric(sheet.cells[column], errors="coerce").isna().all())


def _counts(sheet: Sheet, column: int, gauge: Gauge, order: np.ndarray) -> Floats:
    if sheet.separator not in {",", None}:
        is_grouped = sheet.cells[column].str.fullmatch(GROUPED, na=False)
        sheet.refuse(is_grouped, column, "which may be thousands or a fraction; drop the mark")
    counts = sheet.numbers(column, may_lack=True)
    if gauge.part != "net":
        sheet.refuse(counts < 0, column, "and a count cannot be negative")
    # Those who turn back lower a line's count, but never by half as counts per interval soon do.
    if gauge.only_rises or gauge.part == "passed":
        most = np.empty_like(counts)
        most[order] = np.fmax.accumulate(counts[order])
        advice = "" if gauge.only_rises else f", or name the column {gauge.name}.net"
        sheet.refuse(
            counts < (most if gauge.only_rises else most / 2),
            column,
            f"which is less than before; give running totals, not counts per interval{advice}",
        )
    return counts


def read_counts(
    given: PathLike | pd.DataFrame, gauges: Mapping[str, Gauge], start: float, duration: float
) -> Observed:
    sheet = _sheet(given)
    clock = sheet.column("the time", TIME)
    filled = [i for i in range(len(sheet.names)) if i != clock and sheet.cells[i].notna().any()]
    filled = [column for column in filled if not _is_remarks(sheet, column, gauges)]
    if (size := int(sheet.cells[filled].count().sum())) > MOST_COUNTS:
        raise FormatError(f"{sheet.source} has {size:,} counts, and the most is {MOST_COUNTS:,}")
    times = sheet.seconds(clock) - start
    sheet.refuse(times < 0, clock, "which is before the scenario starts")
    sheet.refuse(pd.Index(times).duplicated(), clock, "as in an earlier row")
    columns: dict[str, Floats] = {}
    for column in filled:
        name = _gauge(sheet, column, gauges)
        if name in columns:
            raise FormatError(f"{sheet.source} has two columns for {name}")
        columns[name] = _counts(sheet, column, gauges[name], np.argsort(times))
    rows = [
        (name, "time (s)", times[row], counts[row])
        for row in np.argsort(times)
        for name, counts in sorted(columns.items())
        if not np.isnan(counts[row])
    ]
    if not any(count for *_, count in rows):
        raise FormatError(f"{sheet.source} counts nobody, so there is nothing to fit")
    table = pd.DataFrame(rows, columns=["series", "along", "at", "observed"])
    check_clock(sheet.source, table["at"].max(), duration)
    # One scale for all, so that a person at a quiet door counts as much as one at a busy door.
    scales = np.full(len(table), table["observed"].abs().max())
    return Observed(table, scales, Readings(tuple((float(t), gauges[n]) for n, _, t, _ in rows)))
