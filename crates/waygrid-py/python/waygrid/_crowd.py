"""A crowd in a running game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from waygrid import _native
from waygrid._level import Level
from waygrid._plans import listed
from waygrid._records import Cells, Region
from waygrid._solver import Solver


@dataclass(frozen=True, slots=True, eq=False)
class CrowdStep:
    """What a crowd did in one tick. `walkers`, `steps` and `cells` have a row for each walker, in order of number."""

    tick: int
    """The ticks that have now passed."""
    walkers: NDArray[np.intp]
    """Their numbers."""
    steps: NDArray[np.intp]
    """The (dx, dy) that each began, as in an `Action`."""
    cells: NDArray[np.intp]
    """Where each is now."""
    arrived: NDArray[np.intp]
    """The numbers of those that have met their goals now, for the first time since those were set."""
    stuck: NDArray[np.intp]
    """The numbers of those that stayed put though the rules do not let them, as when fire reaches one hemmed in."""


class Crowd:
    """Walkers that are moved one tick at a time and never collide, while goals, walkers and the map change.

    If the level has a crowd, its walkers are the first. Otherwise there are none yet. `order` is as for a `Solver`.
    """

    __slots__ = ("_native", "_solver")

    def __init__(self, level: Level, *, order: Literal["xy", "rc"] = "xy") -> None:
        if not isinstance(level, Level):
            raise TypeError("a Crowd takes a Level, such as Level(walls=array) or Level.open(path)")
        self._solver = Solver(level, order=order)
        self._native = _native.Crowd(self._solver._native)

    @property
    def solver(self) -> Solver:
        """The solver of its map, without the walkers. The crowd follows every edit that is made there."""
        return self._solver

    def add(
        self,
        at: Cells,
        goal: Region | None = None,
        *,
        profile: str | None = None,
        steps: Sequence[str | Sequence[int]] | None = None,
        name: str | None = None,
    ) -> int:
        """Adds a walker on a cell, or with a body on several, and gives its number. With no goal it is idle."""
        return self._native.add((at, goal, profile, steps, name))

    def remove(self, walker: SupportsIndex) -> None:
        """Takes a walker off the map. No other gets its number."""
        self._native.remove(walker)

    def set_goal(self, walker: SupportsIndex, goal: Region | None) -> None:
        """Sends a walker to a cell, or to the nearest of several. With None it is idle, and moves only to make way."""
        self._native.set_goals([walker], [goal])

    def set_goals(self, walkers: Iterable[SupportsIndex], goals: Iterable[Region | None]) -> None:
        """Like `set_goal`, with a goal for each walker, such as an (n, 2) array. If one is refused, none is set."""
        self._native.set_goals(listed(walkers), listed(goals))

    def step(self) -> CrowdStep:
        """Moves every walker for one tick. No two collide, but their routes need not be the cheapest."""
        return CrowdStep(*self._native.step())

    @property
    def tick(self) -> int:
        """The ticks that have passed."""
        return self._native.tick()

    @property
    def walkers(self) -> NDArray[np.intp]:
        """The walkers' numbers, in order."""
        return self._native.walkers()[0]

    @property
    def cells(self) -> NDArray[np.intp]:
        """The own cell of each of `walkers`."""
        return self._native.walkers()[1]

    def cell(self, walker: SupportsIndex) -> tuple[int, ...] | None:
        """A walker's own cell; None if there is no such walker."""
        return self._native.cell(walker)

    def has_arrived(self, walker: SupportsIndex) -> bool:
        """Whether a walker has met its goal since that was set."""
        return self._native.has_arrived(walker)

    def __repr__(self) -> str:
        return f"<Crowd of {len(self.walkers)} at tick {self.tick}>"
