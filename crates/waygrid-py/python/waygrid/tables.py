"""Typed dictionaries for the tables of a level, with which an editor completes and checks their keys.

    Level(walls=grid, moves=tables.Moves(steps="eight", wait=1))

A string in place of a number or a truth value is an expression.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from waygrid._records import Cell, Cells

__all__ = [
    "Ability",
    "Chaser",
    "Fire",
    "Goal",
    "Hazard",
    "Link",
    "Moves",
    "Patrol",
    "Profile",
    "Team",
    "Tile",
    "Variable",
    "Walker",
    "Window",
]

_Direction: TypeAlias = Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
_Metric: TypeAlias = Literal["manhattan", "chebyshev"]

# These keys are Python's keywords, so they are written in a dict display: {"from": 3}.
_From = TypedDict("_From", {"from": int}, total=False)
_If = TypedDict("_If", {"if": str}, total=False)
_Source = TypedDict("_Source", {"from": Cell}, total=False)


class Window(_From, total=False):
    until: int
    every: int


class Tile(_If, total=False):
    at: Cells
    """Only in `cells`."""
    wall: bool
    deadly: bool | str
    cost: float | str
    start: bool
    goal: bool
    color: str
    height: float
    exits: Sequence[_Direction]
    entries: Sequence[_Direction]
    fences: Sequence[_Direction]
    spring: int | str
    ice: bool | str
    conveyor: _Direction
    portal: str | Cell
    key: str
    drop: str
    door: str
    needs: str
    refills: str
    hazard: Window
    do: str
    ticks: int | str
    becomes: str
    crate: bool | str
    plate: str
    takes: str
    button: str
    stairs: bool
    label: str
    symbol: str
    fill: str


class Moves(TypedDict, total=False):
    steps: Literal["four", "eight", "knight"] | Sequence[Sequence[int]]
    diagonal: Literal["sqrt2"] | float
    corners: int
    wait: float
    turn: float
    facing: _Direction
    reverse: bool
    min_run: int
    max_run: int
    color_change: float
    max_climb: float
    max_drop: float
    timed_hops: bool
    do: str
    push: float
    size: int
    average: bool
    pay_start: bool
    reach: int


class Team(TypedDict, total=False):
    moves: Literal["in-turn", "as-one", "at-once"]
    leave: bool
    overlap: bool


class Walker(TypedDict, total=False):
    at: Cells | str
    goal: Cells | str
    name: str
    steps: Sequence[_Direction | Sequence[int]]
    mirror: Literal["x", "y", "both"]
    profile: str


class Chaser(TypedDict, total=False):
    at: Cells | str
    speed: int
    way: Literal["route", "x", "y"]


class Ability(TypedDict, total=False):
    cost: float
    charges: int
    cooldown: int


class Variable(TypedDict, total=False):
    start: int
    min: int
    max: int


class Goal(_If, total=False):
    at: Cells
    within: int
    metric: _Metric
    safe: bool
    keys: Sequence[str]
    by: int


class Hazard(Window, total=False):
    at: Cells
    blast: int
    metric: _Metric


class Fire(_From, total=False):
    at: Cells
    pace: int


class Patrol(_From, total=False):
    path: Cells
    waypoints: Cells
    repeat: Literal["loop", "bounce", "once"]
    swap: bool


class Link(_Source, total=False):
    to: Cell
    both: bool
    cost: float


class Profile(TypedDict, total=False):
    tiles: Mapping[str, Tile]
    moves: Moves
    abilities: Mapping[str, Ability]
    vars: Mapping[str, int | Variable]
