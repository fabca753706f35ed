"""Reverse fields."""

import numpy as np
from numpy.typing import NDArray

from waygrid import _native
from waygrid._native import Route
from waygrid._records import Asked, Cell, Step, Walker, step_of


class Flow:
    """The cost to the goal and the next step from every cell, so that many units share one search.

    Made by `Solver.flow`. It describes the level as it was then, or when it was last repaired.
    """

    __slots__ = ("_native",)

    def __init__(self, native: _native.Flow) -> None:
        self._native = native

    @property
    def costs(self) -> NDArray[np.float64]:
        """Indexed [y, x] or [z, y, x]; infinite where there is no route."""
        return self._native.costs()

    def cost(self, cell: Cell) -> float | None:
        """What a route from a cell costs, or None if there is none."""
        return self._native.cost(cell)

    def step(self, cell: Cell) -> Step | None:
        """The first step of a cheapest route from a cell; None on the goal, and where there is no route."""
        parts = self._native.step(cell)
        return None if parts is None else step_of(*parts)

    def steps(self, cell: Cell) -> list[tuple[Step | None, float]]:
        """Each first step that leads to the goal, with the cost of the whole way, cheapest first. None is to stop."""
        return [(None if parts is None else step_of(*parts), cost) for parts, cost in self._native.steps(cell)]

    def advise(self, cell: Cell, *, tick: int = 0, walker: Walker | None = None) -> tuple[Step | None, float] | None:
        """The next step and the cost to go for a walker in any state, or None if it has no route."""
        advice = self._native.advise(cell, Asked(tick=tick, walker=walker))
        return None if advice is None else (None if advice[0] is None else step_of(*advice[0]), advice[1])

    def route_from(self, cell: Cell) -> Route | None:
        """A cheapest route from a cell, or None if there is none."""
        return self._native.route_from(cell)

    def repair(self) -> None:
        """Catches up with the edits of its solver."""
        self._native.repair()
