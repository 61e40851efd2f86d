"""Tables as CSV."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets a ' in front."""
    if isinstance(value, list | dict):
        return json.dumps(value)
    is_formula = isinstance(value, str) and value.startswith(tuple("=+-@\t\r\n"))
    return f"'{value}" if is_formula else value


def csv_of(table: pd.DataFrame) -> bytes:
    safe = table.convert_dtypes()  # so that counts stay whole beside the gaps of a failed run
    for name in safe.select_dtypes(exclude=["number", "bool"]):
        safe[name] = table[name].map(cell)
    return safe.rename(columns=cell).to_csv(index=False, lineterminator="\n").encode()
