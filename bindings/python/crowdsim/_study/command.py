"""`crowdsim-study`. It exits with 0 on success, 2 on bad input, and 1 on any other failure."""

from __future__ import annotations

import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._calibration import calibrate, sensitivity
from .._errors import ArgumentError, CrowdError, FileError, FormatError
from .._extras import needs_extra
from .._files import blaming, is_same_file, make_folder, replace_together
from .._report import FILES, report
from .._sweeps import grid, latin_hypercube, sweep
from .._sweeps.table import FailedRunsWarning
from .._tables import csv_of
from .arguments import parser

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

INTERRUPTED = 130
MOST_FAILURES_SHOWN = 10


def say(message: object) -> None:
    print(f"crowdsim-study: {message}", file=sys.stderr)


def show(content: bytes) -> None:
    try:
        with blaming("standard output"):
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it ends, and exit with 120
        raise


def shared_options(arguments: Namespace) -> dict[str, Any]:
    duration = {} if arguments.duration is None else {"duration": arguments.duration}
    return {
        "overrides": dict(arguments.set) | duration,
        "workers": arguments.workers,
        "cluster": arguments.cluster,
        "progress": not arguments.quiet and sys.stderr.isatty(),
    }


def prepare(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Makes the folder for files of those names and the report, and gives the sweeps' options."""
    make_folder(arguments.out)
    outputs = [arguments.out / name for name in (*names, "report.md")]
    return shared_options(arguments) | {"outputs": outputs}


def publish(
    folder: Path, text: str, tables: dict[str, pd.DataFrame], plots: dict[str, Figure]
) -> int:
    contents = {name: csv_of(table) for name, table in tables.items()}
    for name, figure in plots.items():
        figure.savefig(picture := BytesIO(), format="png", dpi=90)
        contents[name] = picture.getvalue()
    contents["report.md"] = text.encode()
    replace_together({folder / name: content for name, content in contents.items()})
    show(text.encode(sys.stdout.encoding, "replace"))
    say(f"the report, tables and plots are in {folder}")
    return 0


def run_riot(arguments: Namespace) -> int:
    with needs_extra("analysis,plots"):
        from . import anova, riot, riot_report

    options = prepare(arguments, "agents.csv", "runs.csv", "anova.csv", "box-plots.png")
    agents = riot.simulate(arguments.runs, arguments.seed, **options)
    analysis = anova.analyse(agents)
    tables = {"agents.csv": agents, "runs.csv": riot.per_run(agents), "anova.csv": analysis}
    plots = {"box-plots.png": riot_report.box_plots(agents)}
    return publish(arguments.out, riot_report.markdown(agents, analysis), tables, plots)


def run_rules(arguments: Namespace) -> int:
    with needs_extra("analysis,plots"):
        from . import rules

    options = prepare(arguments, "runs.csv", "comparison.csv", "rules.png")
    options["tactics"] = arguments.tactics
    runs = rules.simulate(arguments.scenario, arguments.ladders, arguments.seeds, **options)
    comparison = rules.compare(runs)
    tables = {"runs.csv": runs, "comparison.csv": comparison}
    plots = {"rules.png": rules.plot(runs, comparison)}
    return publish(arguments.out, rules.markdown(runs, comparison), tables, plots)


def run_search(arguments: Namespace) -> int:
    with needs_extra("analysis,plots"):
        from . import search

    options = prepare(arguments, "runs.csv", "summary.csv", "topology.csv", "search.png")
    runs = search.simulate(arguments.experiments, arguments.seeds, **options)
    summary, topology = search.summarise(runs), search.correlations(runs)
    tables = {"runs.csv": runs, "summary.csv": summary, "topology.csv": topology}
    plots = {"search.png": search.plot(summary)}
    return publish(arguments.out, search.markdown(runs, summary, topology), tables, plots)


def run_report(arguments: Namespace) -> int:
    make_folder(arguments.out)
    options = shared_options(arguments)
    options["outputs"] = [arguments.out / name for name in FILES]
    made = report(arguments.scenario, arguments.other, seeds=arguments.seeds, **options)
    made.save(arguments.out)
    show(f"{made}\n".encode(sys.stdout.encoding, "replace"))
    say(f"open {arguments.out / FILES[0]}")
    return 0


def span_options(arguments: Namespace, *names: str) -> dict[str, Any]:
    spans = dict(arguments.spans)
    if len(spans) < len(arguments.spans):
        raise ArgumentError("a key is given twice; give it one span")
    options = prepare(arguments, *names)
    if arguments.journal and arguments.journal.resolve() in map(Path.resolve, options["outputs"]):
        raise ArgumentError(f"{arguments.journal} is one of the results; name another journal")
    given = {name: vars(arguments)[name] for name in ("seeds", "design_seed", "journal")}
    return options | given | {"spans": spans}


def run_calibrate(arguments: Namespace) -> int:
    with needs_extra("analysis,plots"):
        from . import calibration

    names = ("settings", "comparison", "evaluations")
    options = span_options(arguments, *(f"{name}.csv" for name in names), "fit.png")
    for name in ("counts", "tracks", "start", "view", "generations"):
        options[name] = vars(arguments)[name]
    fit = calibrate(arguments.scenario, **options)
    tables = {f"{name}.csv": getattr(fit, name) for name in names}
    plots = {"fit.png": calibration.fit_plot(fit.comparison)}
    return publish(arguments.out, calibration.fit_markdown(fit), tables, plots)


def run_rank(arguments: Namespace) -> int:
    with needs_extra("analysis,plots"):
        from . import calibration

    options = span_options(arguments, "ranking.csv", "runs.csv", "ranking.png")
    options |= {"method": arguments.method, "samples": arguments.samples}
    ranked = sensitivity(arguments.scenario, measure=arguments.measure, **options)
    tables = {"ranking.csv": ranked.ranking, "runs.csv": ranked.runs}
    plots = {"ranking.png": calibration.rank_plot(ranked)}
    return publish(arguments.out, calibration.rank_markdown(ranked), tables, plots)


def points_of(arguments: Namespace) -> list[dict[str, Any]]:
    spans = dict(arguments.vary)
    if len(spans) < len(arguments.vary):
        raise ArgumentError("a key is varied twice; give all its values in one --vary")
    if arguments.samples is not None:
        return latin_hypercube(spans, arguments.samples, seed=arguments.design_seed)
    for key in (key for key, span in spans.items() if isinstance(span, tuple)):
        raise ArgumentError(f"{key} spans real numbers, so say how many with --samples")
    return grid(spans)


def choose_files(arguments: Namespace) -> tuple[Path | None, Path | None]:
    """The table's and the journal's. What cannot be written is refused before any run."""
    out = None if arguments.out == Path("-") else arguments.out
    is_regular = out and (out.is_file() or not out.exists())
    journal = arguments.journal or (Path(f"{out}.journal") if is_regular else None)
    taken = {Path(arguments.scenario).resolve()}
    for path in filter(None, (out, journal)):
        if path.is_dir() or not path.absolute().parent.is_dir():
            raise FileError(f"cannot write {path}: it is a folder, or in one that does not exist")
        if any(path.resolve() == other or is_same_file(path, other) for other in taken):
            raise ArgumentError(f"{path} is named twice among the scenario, --out and --journal")
        taken.add(path.resolve())
    return out, journal


def run_sweep(arguments: Namespace) -> int:
    points = points_of(arguments)
    out, journal = choose_files(arguments)
    options = shared_options(arguments)
    options["outputs"] = [out] if out else []
    try:
        table = sweep(arguments.scenario, points, seeds=arguments.seeds, journal=journal, **options)
    except KeyboardInterrupt:
        if journal:
            say(f"the finished runs are in {journal}; the same command resumes")
        raise
    if out:
        replace_together({out: csv_of(table)})
    else:
        show(csv_of(table))
    failed = table[table["error"].notna()]
    for row in failed.head(MOST_FAILURES_SHOWN).to_dict("records"):
        say(f"{', '.join(f'{key}={row[key]}' for key in [*points[0], 'seed'])}: {row['error']}")
    if len(failed):
        say(f"{len(failed)} of {len(table)} runs failed; the table's `error` column says why")
    return 1 if len(failed) else 0


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    commands = {"riot": run_riot, "rules": run_rules, "search": run_search, "sweep": run_sweep}
    commands |= {"calibrate": run_calibrate, "rank": run_rank, "report": run_report}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", FailedRunsWarning)
            return commands[arguments.command](arguments)
    except (ArgumentError, FormatError, FileError) as error:
        say(error)
        return 2
    except (CrowdError, OSError, ModuleNotFoundError) as error:
        say(error)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
