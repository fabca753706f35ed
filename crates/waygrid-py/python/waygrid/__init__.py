"""Provably cheapest routes on grids with rules.

Cells are (x, y), from the top left. Arrays are indexed [row, column], which is [y, x].
On a level with floors, cells are (x, y, z) and arrays [z, y, x].
"""

from waygrid._errors import Error, InputError, LevelWarning, LimitError, ReadError
from waygrid._level import Level
from waygrid._native import VERSION, Route
from waygrid._records import Action, Cell, Cells, Finding, Walker
from waygrid._solver import Check, Solver

__version__ = VERSION
del VERSION

__all__ = [
    "Action",
    "Cell",
    "Cells",
    "Check",
    "Error",
    "Finding",
    "InputError",
    "Level",
    "LevelWarning",
    "LimitError",
    "ReadError",
    "Route",
    "Solver",
    "Walker",
]

# Tracebacks and help then show the names that users type.
for _name in __all__:
    if _name not in ("Cell", "Cells", "Route"):
        globals()[_name].__module__ = __name__
