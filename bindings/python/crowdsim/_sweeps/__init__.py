"""Running a scenario at many settings and seeds. This needs the `analysis` extra."""

from .designs import grid, latin_hypercube
from .futures import futures
from .runs import summarise
from .table import sweep

__all__ = ["futures", "grid", "latin_hypercube", "summarise", "sweep"]
