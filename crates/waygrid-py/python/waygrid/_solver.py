"""The solver."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from waygrid import _arrays, _native, tables
from waygrid._errors import InputError
from waygrid._flow import Flow
from waygrid._level import Level, wrap
from waygrid._native import Field, Route, Search, Ties
from waygrid._records import Asked, Cell, Cells, Finding, Overlay, Region, Replay, Step, Walker, step_of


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


def _tile(fields: Mapping[str, object]) -> dict[str, object]:
    return {name.removesuffix("_"): value for name, value in fields.items()}


class Solver:
    """Answers any number of queries on one level, from any number of threads.

    In every query, `start` and `goal` are a cell or several, of which the best is used, and default to the level's.
    `tick` and `walker` say when and with what the walker starts. Past `budget` states, it raises `LimitError`.
    `overlay` is what else is in the way. With `slack=0.2` the route may be up to 20% dearer than the cheapest.
    With `safe`, it must end where no danger or other unit comes later.

    With `order="rc"`, the cells and steps that it takes and gives are (row, column) or (floor, row, column), as they
    index an array. Messages and the keys of a level stay (x, y).
    """

    __slots__ = ("_native",)

    def __init__(self, level: Level, *, order: Literal["xy", "rc"] = "xy") -> None:
        if not isinstance(level, Level):
            raise TypeError("a Solver takes a Level, such as Level(walls=array) or Level.open(path)")
        if order not in ("xy", "rc"):
            raise InputError(f'`order` must be "xy" or "rc", not {order!r}')
        self._native = _native.Solver(level._native, order == "rc")

    @property
    def level(self) -> Level:
        """A copy of the level, with any edits."""
        return wrap(self._native.level())

    def profile(self, name: str | None) -> Solver:
        """The solver for one of the level's profiles, or with None for the level. An edit of any is an edit of all."""
        return _wrap(self._native.with_profile(name))

    def copy(self) -> Solver:
        """A solver that is edited apart from this one. It keeps what was prepared."""
        return _wrap(self._native.copy())

    __copy__ = copy

    def __getstate__(self) -> tuple[Any, ...]:
        return (self.profile(None).level, *self._native.settings())

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        level, profile, row_first = state
        self._native = _native.Solver(level._native, row_first).with_profile(profile)

    def prepare(self) -> None:
        """Spends time and memory now to make later queries faster."""
        self._native.prepare()

    def set_tile(self, cell: Cell, **fields: object) -> None:
        """Replaces a cell's tile with one that has these fields: `wall=True`, say, or none for plain floor.

        Write `if_` for the field `if`.
        """
        self._native.set_tile(cell, _tile(fields))

    def set_tiles(self, cells: Region, character: str | None = None, **fields: object) -> None:
        """Like `set_tile`, for a list of cells or a boolean array. If one is refused, none is changed.

        In place of fields it takes a map character, which each profile reads by its own legend.
        """
        if character is None:
            self._native.set_tiles(cells, _tile(fields))
        elif fields:
            raise TypeError("give a map character or tile fields, not both")
        else:
            self._native.set_character(cells, character)

    @property
    def costs(self) -> NDArray[np.float64]:
        """A copy of each tile's cost, indexed [y, x] or [z, y, x]; infinite for a wall or a pit."""
        return self._native.costs()

    def set_costs(self, costs: ArrayLike) -> None:
        """Wherever an array differs from `self.costs`, puts plain floor of that cost, or for infinity a wall.

        Fences stay.
        """
        self._native.set_costs(_arrays.from_costs(costs))

    def add_dangers(
        self,
        *,
        hazards: Iterable[tables.Hazard] = (),
        fires: Iterable[tables.Fire] = (),
        patrols: Iterable[tables.Patrol] = (),
    ) -> None:
        """Adds dangers, written as for a `Level`."""
        self._native.add_dangers({"hazards": hazards, "fires": fires, "patrols": patrols})

    def remove_dangers(
        self,
        *,
        hazards: Iterable[tables.Hazard] = (),
        fires: Iterable[tables.Fire] = (),
        patrols: Iterable[tables.Patrol] = (),
    ) -> int:
        """Removes the dangers that equal these, and says how many there were. Each cell of `at` counts as one."""
        return self._native.remove_dangers({"hazards": hazards, "fires": fires, "patrols": patrols})

    def solve(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
        overlay: Overlay | None = None,
        slack: float = 0.0,
        safe: bool = False,
        nearest: bool = False,
    ) -> Route | None:
        """A cheapest route, or None if there is none. With `nearest`, a route that gets as close as can be instead."""
        return self._native.solve(Asked(start, goal, tick, walker, budget, overlay, slack, safe), nearest)

    def cost(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
        overlay: Overlay | None = None,
        slack: float = 0.0,
        safe: bool = False,
    ) -> float | None:
        """The cost of a cheapest route, without building the route, or None if there is none."""
        return self._native.cost(Asked(start, goal, tick, walker, budget, overlay, slack, safe))

    def begin(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
        overlay: Overlay | None = None,
        slack: float = 0.0,
        safe: bool = False,
    ) -> Search:
        """A search to run a slice at a time."""
        return self._native.begin(Asked(start, goal, tick, walker, budget, overlay, slack, safe))

    def batch(
        self,
        queries: Iterable[Iterable[Cells | None]],
        *,
        threads: int = 0,
        budget: int | None = None,
        overlay: Overlay | None = None,
    ) -> list[Route | None]:
        """Solves (start, goal) pairs, such as an (n, 2, 2) array, in order. With 0 threads it uses all cores."""
        return self._native.batch([Asked(start, goal, 0, None, budget, overlay) for start, goal in queries], threads)

    def batch_costs(
        self,
        queries: Iterable[Iterable[Cells | None]],
        *,
        threads: int = 0,
        budget: int | None = None,
        overlay: Overlay | None = None,
    ) -> NDArray[np.float64]:
        """Like `batch`, giving an array of costs, which are infinite where there is no route."""
        asked = [Asked(start, goal, 0, None, budget, overlay) for start, goal in queries]
        return self._native.batch_costs(asked, threads)

    def field(
        self,
        start: Cells | None = None,
        *,
        max_cost: float | None = None,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
        overlay: Overlay | None = None,
    ) -> NDArray[np.float64]:
        """The cost from the start to each cell, indexed [y, x] or [z, y, x]; infinite beyond reach or `max_cost`."""
        return self.routes_from(
            start, max_cost=max_cost, tick=tick, walker=walker, budget=budget, overlay=overlay
        ).costs

    def routes_from(
        self,
        start: Cells | None = None,
        *,
        max_cost: float | None = None,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
        overlay: Overlay | None = None,
    ) -> Field:
        """Like `field`, and the route to any cell can then be read with no further search."""
        asked = Asked(start, None, tick, walker, budget, overlay)
        return self._native.field(asked, math.inf if max_cost is None else max_cost)

    def flow(
        self,
        goal: Cells | None = None,
        *,
        max_cost: float | None = None,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
        overlay: Overlay | None = None,
    ) -> Flow:
        """The reverse of a field: the cost to the goal and the next step from every cell."""
        asked = Asked(None, goal, tick, walker, budget, overlay)
        return Flow(self._native.flow(asked, math.inf if max_cost is None else max_cost))

    def ties(
        self,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
        overlay: Overlay | None = None,
    ) -> Ties | None:
        """All the cheapest routes, or None if there is none."""
        return self._native.ties(Asked(start, goal, tick, walker, budget, overlay))

    def would_cut(
        self,
        cells: Region,
        start: Cells | None = None,
        goal: Cells | None = None,
        *,
        tick: int = 0,
        walker: Walker | None = None,
        budget: int | None = None,
        overlay: Overlay | None = None,
    ) -> bool:
        """Whether walls on these cells would leave one of the starts with no route, though it has one now."""
        return self._native.would_cut(Asked(start, goal, tick, walker, budget, overlay), cells)

    def replay(
        self,
        steps: Route | Iterable[Step],
        start: Cell | None = None,
        goal: Cells | None = None,
        *,
        tick: int | None = None,
        walker: Walker | None = None,
        overlay: Overlay | None = None,
    ) -> Replay:
        """Plays steps by the rules; (0, 0) is a wait. A route brings its own start and tick, unless they are given."""
        if isinstance(steps, Route):
            start = steps.start if start is None else start
            tick = steps.start_tick if tick is None else tick
            counted = [(step_of(action.step, action.link), action.repeat) for action in steps.actions]
        else:
            counted = [(step, 1) for step in steps]
        return Replay(*self._native.replay(Asked(start, goal, tick or 0, walker, None, overlay), counted))

    def legal_steps(
        self, start: Cell | None = None, *, tick: int = 0, walker: Walker | None = None, overlay: Overlay | None = None
    ) -> list[Step]:
        """The steps, links and wait that the walker may choose on a cell, and would survive."""
        return [step_of(*parts) for parts in self._native.legal_steps(Asked(start, None, tick, walker, None, overlay))]

    def take_step(
        self,
        step: Step,
        start: Cell | None = None,
        goal: Cells | None = None,
        *,
        tick: int = 0,
        walker: Walker | None = None,
        overlay: Overlay | None = None,
    ) -> Replay | None:
        """Plays one step, or gives None if it is not legal. Go on from the result's `end`, `tick` and `walker`."""
        turn = self._native.take_step(Asked(start, goal, tick, walker, None, overlay), step)
        return None if turn is None else Replay(*turn[0], level=None if turn[1] is None else wrap(turn[1]))

    def line_of_sight(self, one: Cell, other: Cell) -> bool:
        """Whether no wall or fence lies between the centres of two cells."""
        return self._native.line_of_sight(one, other)

    def smooth(self, route: Route) -> NDArray[np.intp]:
        """Some of a route's cells, such that a unit can walk straight from each to the next over nothing dearer."""
        return self._native.smooth(route)

    def patrols_at(self, tick: int) -> list[tuple[int, ...] | None]:
        """Where each patrol is at a tick; None for one that is not on the map then."""
        return self._native.patrols_at(tick)

    def check(self, start: Cells | None = None, goal: Cells | None = None, *, budget: int | None = None) -> Check:
        """Goes through every state that a player can reach. If a limit leaves anything unknown, it raises."""
        route, unique, softlock, reason, findings = self._native.check(Asked(start, goal, budget=budget))
        return Check(
            route=route,
            unique=unique,
            softlock=softlock,
            reason=_finding(*reason) if reason else None,
            findings=[_finding(*finding) for finding in findings],
        )

    def _repr_svg_(self) -> str:
        return self._native.to_svg()


def _wrap(native: _native.Solver) -> Solver:
    solver = Solver.__new__(Solver)
    solver._native = native
    return solver


def find_path(
    *,
    start: Cells,
    goal: Cells,
    walls: ArrayLike | None = None,
    walkable: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    diagonal: bool = False,
    average: bool = False,
    pay_start: bool = False,
    order: Literal["xy", "rc"] = "xy",
) -> Route | None:
    """A cheapest route on one array, given as for a `Level`, or None if there is none. For more, keep a `Solver`.

    With `average`, a step pays the mean of the two cells' costs. With `pay_start`, the route pays for its start too.
    """
    moves = tables.Moves(steps="eight" if diagonal else "four", average=average, pay_start=pay_start)
    has_rules = diagonal or average or pay_start
    level = Level(walls=walls, walkable=walkable, costs=costs, moves=moves if has_rules else None)
    return Solver(level, order=order).solve(start, goal)
