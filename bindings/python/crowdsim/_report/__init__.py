"""One page about a scenario over many seeds, or about two. This needs the `analysis` extra."""

from __future__ import annotations

import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._errors import ArgumentError
from .._extras import needs_extra
from .._files import PathLike, make_folder, protect, replace_together
from .._scenarios import Scenario
from .._tables import csv_of

if TYPE_CHECKING:
    import pandas as pd

FILES = ("report.html", "runs.csv", "caught.csv")


@dataclass(frozen=True, repr=False)
class Report:
    html: str
    findings: list[str]  # the sentences that the page opens with
    runs: pd.DataFrame  # a row for each scenario and seed
    caught: pd.DataFrame  # a row for each person who was in a zone as it became untenable
    sources: list[Path]

    def save(self, folder: PathLike) -> None:
        """Writes report.html, runs.csv and caught.csv."""
        paths = [Path(folder, name) for name in FILES]
        protect(self.sources, paths)
        make_folder(Path(folder))
        contents = [self.html.encode(), csv_of(self.runs), csv_of(self.caught)]
        replace_together(dict(zip(paths, contents, strict=True)))

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 700px; border: 0"
        return f'<iframe sandbox srcdoc="{html.escape(self.html)}" style="{style}"></iframe>'

    def __repr__(self) -> str:
        return "\n".join(self.findings)


def report(
    scenario: Scenario,
    other: Scenario | None = None,
    *,
    seeds: int | Iterable[int] = 20,
    overrides: Mapping[str, Any] | None = None,
    other_overrides: Mapping[str, Any] | None = None,
    **options: Any,
) -> Report:
    """Runs a scenario with each seed. Given another, or other overrides, it compares the two.

    `overrides` hold for both. Other keywords are those of `sweep`, but for its `measure`.
    """
    with needs_extra("analysis"):
        import pandas as pd

        from . import findings, page
        from .case import Case

    if isinstance(seeds, Iterable):
        seeds = seeds if isinstance(seeds, range) else list(dict.fromkeys(seeds))
    if options.get("journal"):
        raise ArgumentError("a report keeps no journal")
    cases = [Case("A", scenario, dict(overrides or {}))]
    if other is not None or other_overrides:
        changes = {**(overrides or {}), **(other_overrides or {})}
        cases.append(Case("B", scenario if other is None else other, changes))
        cases[1].changes = ", ".join(f"{k} = {v}" for k, v in (other_overrides or {}).items())
    sources = [file for case in cases for file in case.files]
    protect(sources, options.get("outputs", ()))
    for case in cases:
        case.run(seeds, options)
    said = findings.of(cases)
    labels = [case.label for case in cases]
    runs, caught = (
        pd.concat(tables, keys=labels, names=["scenario"]).reset_index(0).reset_index(drop=True)
        for tables in ([case.runs for case in cases], [case.caught for case in cases])
    )
    return Report(page.render(cases, said), [each.text for each in said], runs, caught, sources)
