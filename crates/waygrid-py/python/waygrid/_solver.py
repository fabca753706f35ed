"""The solver."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from waygrid import _native
from waygrid._level import Level, wrap
from waygrid._native import Route
from waygrid._records import Cell, Cells, Finding, Walker


@dataclass(frozen=True, kw_only=True)
class Check:
    """What `Solver.check` found."""

    route: Route | None
    """A cheapest route, if the level can be solved."""
    unique: bool
    """Whether there is exactly one cheapest route."""
    softlock: Route | None
    """A cheapest route into a state where the player lives on but can no longer win."""
    reason: Finding | None
    """Why the level cannot be solved."""
    findings: list[Finding]
    """What else was noticed, such as a key that is never needed."""

    @property
    def ok(self) -> bool:
        """Whether the level can be solved and has no softlock."""
        return self.route is not None and self.softlock is None


def _finding(kind: str, message: str, at: tuple[int, ...] | None) -> Finding:
    return Finding(kind=kind, message=message, at=at)


class Solver:
    """Answers any number of queries on one level, from any number of threads.

    In every query, `start` and `goal` are a cell or several, of which the best is used, and default to the level's.
    `tick` and `walker` say when and with what the walker starts. Past `budget` states, it raises `LimitError`.
    """

    __slots__ = ("_native",)

    def __init__(self, level: Level) -> None:
        if not isinstance(level, Level):
            raise TypeError("a Solver takes a Level, such as Level(walls=array) or Level.open(path)")
        self._native = _native.Solver(level._native)

    @property
    def level(self) -> Level:
        """A copy of the level, with any edits."""
        return wrap(self._native.level())

    def prepare(self) -> None:
        """Spends time and memory now to make later queries faster."""
        self._native.prepare()

    def set_tile(self, cell: Cell, **fields: object) -> None:
        """Replaces a cell's tile with one that has these fields: `wall=True`, say, or none for plain floor.

        Write `if_` for the field `if`.
        """
        self._native.set_tile(cell, {name.removesuffix("_"): value for name, value in fields.items()})

    def solve(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
        nearest: bool = False,
    ) -> Route | None:
        """A cheapest route, or None if there is none. With `nearest`, a route that gets as close as can be instead."""
        return self._native.solve((start, goal, tick, walker, budget), nearest)

    def cost(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
    ) -> float | None:
        """The cost of a cheapest route, without building the route, or None if there is none."""
        return self._native.cost((start, goal, tick, walker, budget))

    def batch(
        self, queries: Iterable[Iterable[Cells | None]], *, threads: int = 0, budget: int | None = None
    ) -> list[Route | None]:
        """Solves (start, goal) pairs, such as an (n, 2, 2) array, in order. With 0 threads it uses all cores."""
        return self._native.batch([(start, goal, 0, None, budget) for start, goal in queries], threads)

    def field(
        self,
        start: Cells | None = None,
        *,
        max_cost: float | None = None,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
    ) -> NDArray[np.float64]:
        """The cost from the start to each cell, indexed [y, x] or [z, y, x]; infinite beyond reach or `max_cost`."""
        return self._native.field((start, None, tick, walker, budget), max_cost)

    def check(self, start: Cells | None = None, goal: Cells | None = None, *, budget: int | None = None) -> Check:
        """Goes through every state that a player can reach. If a limit leaves anything unknown, it raises."""
        route, unique, softlock, reason, findings = self._native.check((start, goal, 0, None, budget))
        return Check(
            route=route,
            unique=unique,
            softlock=softlock,
            reason=_finding(*reason) if reason else None,
            findings=[_finding(*finding) for finding in findings],
        )

    def _repr_svg_(self) -> str:
        return self._native.to_svg()
