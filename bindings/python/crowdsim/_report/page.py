"""Putting the page together."""

from importlib.resources import files

import jinja2
import matplotlib

from .._library import VERSION
from . import charts, maps, tables
from .case import Case
from .findings import Finding


def render(cases: list[Case], findings: list[Finding]) -> str:
    # Otherwise a name with two dollar signs would be read as a formula.
    with matplotlib.rc_context({"text.parse_math": False}):
        has_exits = any(case.runs["to_leave"].any() for case in cases)
        figures = {key: maps.draw(cases, key) for key in maps.LAYERS}
        figures["clearing"] = charts.clearing(cases) if has_exits else None
        figures |= {case.label: charts.flows(case) for case in cases if len(case.exits)}
        pictures = {key: charts.as_address(figure) for key, figure in figures.items() if figure}
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = (files("crowdsim") / "_report" / "page.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        cases=cases, findings=findings, pictures=pictures, tables=tables, version=VERSION
    )
