"""Running a scenario at many settings and seeds. This needs the `analysis` extra."""

from .designs import grid, latin_hypercube
from .runs import summarise
from .table import sweep

__all__ = ["grid", "latin_hypercube", "summarise", "sweep"]
