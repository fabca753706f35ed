"""Provably cheapest routes on grids with rules.

Cells are (x, y), from the top left. Arrays are indexed [row, column], which is [y, x].
On a level with floors, cells are (x, y, z) and arrays [z, y, x].
"""

from waygrid import tables
from waygrid._costs import Field, Flow
from waygrid._crowd import Crowd, CrowdStep
from waygrid._errors import Error, InputError, LevelWarning, LimitError, ReadError
from waygrid._level import Level
from waygrid._native import VERSION, Route, Search, Ties
from waygrid._plans import Collision, Plan, PlanOptions, PlanReplay
from waygrid._records import (
    Action,
    Cell,
    Cells,
    Finding,
    Link,
    Move,
    Options,
    Overlay,
    Region,
    Replay,
    Step,
    Unit,
    Walker,
)
from waygrid._solver import Check, Solver, find_path, find_plan

__version__ = VERSION
del VERSION

__all__ = [
    "Action",
    "Cell",
    "Cells",
    "Check",
    "Collision",
    "Crowd",
    "CrowdStep",
    "Error",
    "Field",
    "Finding",
    "Flow",
    "InputError",
    "Level",
    "LevelWarning",
    "LimitError",
    "Link",
    "Move",
    "Options",
    "Overlay",
    "Plan",
    "PlanOptions",
    "PlanReplay",
    "ReadError",
    "Region",
    "Replay",
    "Route",
    "Search",
    "Solver",
    "Step",
    "Ties",
    "Unit",
    "Walker",
    "find_path",
    "find_plan",
    "tables",
]

# Tracebacks and help then show the names that users type.
for _name in __all__:
    if _name not in ("Cell", "Cells", "Region", "Route", "Search", "Step", "Ties", "tables"):
        globals()[_name].__module__ = __name__
