"""Fields and flows."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from waygrid import _native
from waygrid._native import Route
from waygrid._records import Cell, Options, Step

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Costs:
    __slots__ = ("_native",)

    def __init__(self, native: _native.Costs) -> None:
        self._native = native

    @property
    def costs(self) -> NDArray[np.float64]:
        """Indexed [y, x] or [z, y, x]; infinite where there is no route."""
        return self._native.costs()

    @property
    def cells(self) -> NDArray[np.intp]:
        """The cells that have a cost, as an array with a row for each. For a small range, far quicker than `costs`."""
        return self._native.cells()

    @property
    def cell_costs(self) -> NDArray[np.float64]:
        """The cost of each of `cells`."""
        return self._native.cell_costs()

    def cost(self, cell: Cell) -> float | None:
        """One cell's cost, or None if it has none."""
        return self._native.cost(cell)


class Field(_Costs):
    """The cost from a start to every cell, and the routes there. Made by `Solver.routes_from`."""

    __slots__ = ()

    def route_to(self, cell: Cell) -> Route | None:
        """A cheapest route to a cell, or None if it is out of reach."""
        return self._native.route(cell)


class Flow(_Costs):
    """The cost to the goal and the next step from every cell, so that many units share one search.

    Made by `Solver.flow`. It describes the level as it was then, or when it was last repaired.
    """

    __slots__ = ()

    @property
    def next_steps(self) -> NDArray[np.int32]:
        """Each cell's `step`, indexed like `costs` and then by axis; (0, 0) for none, a wait or a link.

        A long step is its direction times its length.
        """
        return self._native.next_steps()

    @property
    def next_indices(self) -> NDArray[np.int32]:
        """For each cell, the index into `costs.flat` of the cell that its step leads to; -1 if it has no step."""
        return self._native.next_indices()

    @property
    def depends_on_state(self) -> bool:
        """Whether the way on depends on the tick or on what the walker carries, so that it takes `advise`."""
        return self._native.depends_on_state()

    def step(self, cell: Cell) -> Step | None:
        """The first step of a cheapest route from a cell; None on the goal, and where there is no route."""
        return self._native.step(cell)

    def steps(self, cell: Cell) -> list[tuple[Step | None, float]]:
        """Each first step that leads to the goal, with the cost of the whole way, cheapest first. None is to stop."""
        return self._native.steps(cell)

    def advise(self, cell: Cell, **options: Unpack[Options]) -> tuple[Step | None, float] | None:
        """The next step and the cost to go for a `walker` at a `tick`, or None if it has no route."""
        return self._native.advise(cell, options)

    def route_from(self, cell: Cell) -> Route | None:
        """A cheapest route from a cell, or None if there is none."""
        return self._native.route(cell)

    def repair(self) -> None:
        """Catches up with the edits of its solver."""
        self._native.repair()
