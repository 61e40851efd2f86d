"""Gathering tables and verdicts, and writing them for a terminal or as Markdown."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from textwrap import indent

import numpy as np

from .results import Floats

Measure = float | Floats  # of several rounds, the median counts
Cell = str | Measure

BOUNDS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}


def figure(measure: Measure) -> str:
    """To about three digits."""
    value = float(np.median(measure))
    if np.isnan(value):
        return "missing"
    places = 0 if abs(value) >= 100 or isinstance(measure, int) else 1 if abs(value) >= 10 else 2
    return f"{value:,.{places}f}"


def spread(measure: Measure) -> str:
    values = np.atleast_1d(measure)
    return f"{figure(values.min())} to {figure(values.max())}" if len(values) > 1 else ""


@dataclass
class Table:
    title: str
    header: Sequence[str]
    rows: list[Sequence[Cell]]

    def text(self, is_markdown: bool) -> str:
        """Numbers stand to the right of their columns, and words to the left."""
        if not self.rows:
            return ""
        is_words = [isinstance(cell, str) for cell in self.rows[0]]
        lines = [self.header]
        lines += [[c if isinstance(c, str) else figure(c) for c in row] for row in self.rows]
        if is_markdown:
            lines.insert(1, ["---" if words else "--:" for words in is_words])
            return "\n".join([f"### {self.title}\n", *(f"| {' | '.join(x)} |" for x in lines)])
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        formats = [f"{'<' if w else '>'}{width}" for w, width in zip(is_words, widths, strict=True)]
        aligned = ("  ".join(["", *map(format, line, formats)]).rstrip() for line in lines)
        return "\n".join([self.title, *aligned])


def briefly(target: Sequence[Cell]) -> Sequence[Cell]:
    what, measure, _, bound, verdict = target
    return what, measure, f"{bound}: **missed**" if verdict == "MISSED" else bound


@dataclass
class Quotation:
    title: str
    body: str

    def text(self, _is_markdown: bool) -> str:
        return f"{self.title}\n{indent(self.body, '  ')}"


@dataclass
class Report:
    is_short: bool
    sections: list[Table | Quotation] = field(default_factory=list)
    kept: list[Table] = field(default_factory=list)  # those of the sections that the page shows
    checks: list[Sequence[Cell]] = field(default_factory=list)
    targets: list[Sequence[Cell]] = field(default_factory=list)
    misses: int = 0

    def table(
        self,
        title: str,
        header: Sequence[str],
        rows: Iterable[Sequence[Cell]],
        is_kept: bool = False,
    ) -> None:
        table = Table(title, header, list(rows))
        self.sections.append(table)
        self.kept += [table] * is_kept

    def quote(self, title: str, body: str) -> None:
        self.sections.append(Quotation(title, body.strip()))

    def _verdict(self, measure: Measure, bound: str, limit: float) -> tuple[str, str]:
        """What was not measured is a miss."""
        is_met = bool(BOUNDS[bound](np.median(measure), limit))
        self.misses += not is_met
        return f"{bound} {limit:,}", "met" if is_met else "MISSED"

    def require(self, what: str, measure: Measure, bound: str, limit: float) -> None:
        """A check that holds at any size, and on any machine."""
        self.checks.append((what, measure, *self._verdict(measure, bound, limit)))

    def judge(self, what: str, measure: Measure, bound: str, limit: float) -> None:
        """A target of time or of size, about which the short form's small crowds say nothing."""
        verdict = ("", "") if self.is_short else self._verdict(measure, bound, limit)
        self.targets.append((what, measure, spread(measure), *verdict))

    def note(self, what: str, measure: Measure) -> None:
        self.targets.append((what, measure, spread(measure), "", ""))

    def text(self, is_markdown: bool) -> str:
        """The targets go where they are seen first: atop a page, and at a terminal's foot."""
        checks = Table("Checks", ("", "measured", "must be", ""), self.checks)
        targets = Table("Targets", ("", "measured", "over the rounds", "target", ""), self.targets)
        if is_markdown:
            targets = Table("Targets", ("", "measured", "target"), [*map(briefly, self.targets)])
        sections = [targets, *self.kept] if is_markdown else [*self.sections, checks, targets]
        return "\n\n".join(text for section in sections if (text := section.text(is_markdown)))
