"""Taking a scenario's own commands to its squads out of it, so that they do not fight a policy."""

from collections.abc import Mapping
from typing import Any

from .._scenarios import Scenario
from .._world import scenario_as_data


def _lowered(entry: Mapping[str, Any]) -> dict[str, Any]:
    """The library reads keys and words in any case."""
    return {key.lower(): value for key, value in entry.items()}


def without_commands(scenario: Scenario, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The overrides, with more that do so. The scenario must be known to load."""
    document = _lowered(scenario_as_data(scenario, overrides))
    tactics = _lowered(document.get("tactics") or {})
    tactic = tactics.get((document.get("tactic") or "none").lower())
    entries = [*(document.get("timeline") or []), *(tactic or [])]
    kept = [entry for entry in entries if _lowered(entry)["do"].lower() != "command"]
    if len(kept) == len(entries):
        return dict(overrides)
    # Any overrides of these two have already had their effect on what is kept.
    ours = {"timeline": kept, "tactic": "none"}
    return {key: value for key, value in overrides.items() if not _is_within(key, ours)} | ours


def _is_within(key: str, replaced: Mapping[str, Any]) -> bool:
    return key.partition(".")[0].lower() in replaced
