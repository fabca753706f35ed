"""Levels."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import ArrayLike

from waygrid import _arrays, _native
from waygrid._errors import InputError, LevelWarning
from waygrid._native import Route
from waygrid._plans import Plan, PlanOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Level:
    """A map and its rules. It never changes; a `Solver` can be edited.

    Give the map as one of:

    - `walls`: an array in which whatever is not 0 is a wall;
    - `walkable`: an array in which 0 and infinity are walls;
    - `costs`: an array of the price of stepping into each cell, in which infinity is a wall and 0 is free floor;
    - `map`: rows of characters, `floors`: a list of maps, or `size`: (width, height), as in a level file.

    A three-dimensional array is floors, the lowest first.

    Every other keyword is a key of a level file, with dicts for its tables: `start`, `goal`, `moves`, `tiles`, `cells`,
    `vars`, `abilities`, `hazards`, `fires`, `patrols`, `chasers`, `team`, `walkers`, `links`, `hex`, `wrap`, `frame`,
    `title` and `profiles`. `goal` may also be a cell or a list of cells.
    """

    __slots__ = ("_native",)
    _native: _native.Level

    def __init__(
        self,
        *,
        walls: ArrayLike | None = None,
        walkable: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        limits: Mapping[str, int] | None = None,
        **rules: object,
    ) -> None:
        maps = (walls is not None) + (walkable is not None) + (costs is not None)
        maps += (rules.get("map") is not None) + (rules.get("floors") is not None) + (rules.get("size") is not None)
        if maps != 1:
            raise TypeError("give exactly one of `walls`, `walkable`, `costs`, `map`, `floors` and `size`")
        if walls is not None:
            level = _reader(limits, rules).walls(_arrays.from_walls(walls))
        elif walkable is not None:
            level = _reader(limits, rules).walls(_arrays.from_walkable(walkable))
        elif costs is not None:
            grid = _arrays.unchecked_costs(costs)
            try:
                level = _reader(limits, rules).costs(grid)
            except InputError:
                _arrays.refuse_nan(grid, "costs")
                raise
        else:
            level = _reader(limits, {}).keywords(_keys(rules))
        self._native = _warned(level)

    @staticmethod
    def open(
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        level: str | None = None,
        rules_file: str | os.PathLike[str] | None = None,
        scenario: str | os.PathLike[str] | None = None,
        limits: Mapping[str, int] | None = None,
        pushes: bool = False,
        costs: bool = False,
        labels: Literal["top", "left", "both", "none"] | None = None,
        wall_list: tuple[int, int] | None = None,
        **rules: object,
    ) -> Level:
        """Reads a file in any format that the command reads, and lays a rules file or keyword rules over it.

        `format` names one that is not detected, and `level` picks from a file that holds several.
        With `pushes`, only pushes have a price in a Sokoban puzzle.
        `wall` names the character or number that is a wall, or a list of them, and `floor` one that is plain floor.
        So do `start` and `goal`, when given a string, a number or a list of strings in place of cells.
        With `costs`, a grid of only 0 and 1 is costs. `labels` says which sides of a table hold labels, and
        `wall_list` gives the width and height of a map whose file lists the x and y of each wall.
        `scenario` is a Moving AI scenario, whose rows become a crowd. `walkers` is then how many rows to take.
        """
        marks, choices, count = _take_marks(rules), (pushes, costs, labels, wall_list), _take_count(rules, scenario)
        reader = _reader(limits, rules, format, level, rules_file, marks, choices)
        return wrap(_warned((reader if scenario is None else reader.with_scenario(scenario, count)).file(path)))

    @staticmethod
    def parse(
        text: str | bytes,
        *,
        format: str | None = None,
        level: str | None = None,
        scenario: str | bytes | None = None,
        limits: Mapping[str, int] | None = None,
        pushes: bool = False,
        costs: bool = False,
        labels: Literal["top", "left", "both", "none"] | None = None,
        wall_list: tuple[int, int] | None = None,
        **rules: object,
    ) -> Level:
        """Like `open`, for the content of a file, and of any scenario."""
        marks, choices, count = _take_marks(rules), (pushes, costs, labels, wall_list), _take_count(rules, scenario)
        reader = _reader(limits, rules, format, level, None, marks, choices)
        if scenario is not None:
            reader = reader.with_scenario(_encoded(scenario), count)
        return wrap(_warned(reader.text(_encoded(text))))

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._native.size[0]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._native.size[1]

    @property
    def floors(self) -> int:
        """The number of floors."""
        return self._native.floors

    @property
    def title(self) -> str | None:
        """What the level is called."""
        return self._native.title

    @property
    def vars(self) -> dict[str, int]:
        """The value that each variable starts with."""
        return self._native.vars

    @property
    def walkers(self) -> list[str]:
        """What each of its walkers is called: its name, or else its letter on the map, or else its number."""
        return self._native.walkers

    @property
    def profiles(self) -> list[str]:
        """The names of its profiles. See `Solver.profile`."""
        return self._native.profiles

    @property
    def notes(self) -> list[str]:
        """What an import from an editor took for a rule, and what it left out."""
        return self._native.notes

    def solve(self) -> Route | None:
        """A cheapest route from the level's start to its goal, if there is one. For more queries, keep a `Solver`."""
        return _native.Solver(self._native).solve(None, None, {})

    def plan(self, **options: Unpack[PlanOptions]) -> Plan:
        """Routes that never collide for the level's crowd. See `Solver.plan`."""
        return Plan(*_native.Solver(self._native).plan(None, options))

    def to_toml(self) -> str:
        """The level as a level file, with its profiles."""
        return self._native.to_toml()

    def to_svg(self) -> str:
        """A picture of the level."""
        return _native.Solver(self._native).to_svg()

    _repr_svg_ = to_svg

    def __getstate__(self) -> tuple[Any, ...]:
        return self._native.saved()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        own, profiles, limits = state
        self._native = _native.Reader(limits).restore(own, profiles)

    def __repr__(self) -> str:
        floors = f" x {self.floors}" if self.floors > 1 else ""
        return f"<Level {self.width} x {self.height}{floors}>"


def wrap(native: _native.Level) -> Level:
    level = Level.__new__(Level)
    level._native = native
    return level


def _keys(rules: Mapping[str, object]) -> dict[str, object]:
    """The keywords as the keys of a level file."""
    keys = {name: value for name, value in rules.items() if value is not None}
    if "goal" in keys and not isinstance(keys["goal"], Mapping):
        keys["goal"] = {"at": keys["goal"]}
    return keys


def _take_marks(rules: dict[str, object]) -> list[list[str]]:
    """Takes out the keywords that name what stands for walls, floor and the ends. A list of numbers may be a cell."""

    def take(key: str) -> list[str]:
        value = rules.get(key)
        marks = list(value) if isinstance(value, list | tuple | set) else [value]
        may_be_cells = key in ("start", "goal") and not isinstance(value, Real)
        if not marks or not all(isinstance(mark, str if may_be_cells else (str, Real)) for mark in marks):
            return []
        del rules[key]
        return [str(mark) for mark in marks]

    return [take("wall"), take("floor"), take("start"), take("goal")]


def _take_count(rules: dict[str, object], scenario: object) -> int | None:
    """Takes out `walkers` where it counts a scenario's rows."""
    count = None if scenario is None else rules.pop("walkers", None)
    if count is not None and (not isinstance(count, Integral) or int(count) < 1):
        raise InputError(f"with `scenario`, `walkers` must be a whole number from 1, not {count!r}")
    return None if count is None else int(count)


def _encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def _reader(
    limits: Mapping[str, int] | None,
    rules: Mapping[str, object],
    format: str | None = None,
    level: str | None = None,
    rules_file: str | os.PathLike[str] | None = None,
    marks: Sequence[Sequence[str]] | None = None,
    choices: tuple[bool, bool, str | None, tuple[int, int] | None] = (False, False, None, None),
) -> _native.Reader:
    keywords = _keys(rules) or None
    if keywords and rules_file is not None:
        raise TypeError("give `rules_file` or rules as keywords, not both")
    return _native.Reader(dict(limits) if limits else {}, format, level, rules_file, keywords, marks, choices)


def _warned(level: _native.Level) -> _native.Level:
    for warning in level.warnings:
        warnings.warn(warning, LevelWarning, stacklevel=3)
    return level
