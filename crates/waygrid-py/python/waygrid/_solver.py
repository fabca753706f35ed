"""The solver."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from waygrid import _arrays, _native, tables
from waygrid._costs import Field, Flow
from waygrid._errors import InputError
from waygrid._level import Level, wrap
from waygrid._native import Route, Search, Ties
from waygrid._plans import Collision, Plan, PlanOptions, PlanReplay, team
from waygrid._records import Action, Cell, Cells, Finding, Link, Move, Options, Region, Replay, Step

if TYPE_CHECKING:
    from typing_extensions import Unpack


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


def _step(given: Step | Action) -> Step:
    if not isinstance(given, Action):
        return given
    return Move(given.step if given.link is None else Link(given.link), given.walker, given.length)


def _counted(steps: Iterable[Step | Action]) -> list[tuple[Step, int]]:
    return [(_step(it), it.repeat if isinstance(it, Action) else 1) for it in steps]


def _tile(fields: Mapping[str, object]) -> dict[str, object]:
    return {name.removesuffix("_"): value for name, value in fields.items()}


def _sources(cells: Region | None, options: Options) -> Region | None:
    """Turns source costs in the map's shape into a mask of the sources, and a cost for each."""
    costs = options.get("source_costs")
    if costs is None or np.ndim(costs) < 2:
        return cells
    if cells is not None:
        raise TypeError("an array of `source_costs` in the map's shape names the sources itself, so give no cells")
    grid = _arrays.from_costs(costs, "source_costs")
    are_sources: NDArray[np.bool_] = np.isfinite(grid)
    options["source_costs"] = grid[are_sources]
    return are_sources


class Solver:
    """Answers any number of queries on one level, from any number of threads.

    In every query, `start` and `goal` are a cell, several or a mask, of which the best is used. They default to the
    level's, and with an empty list there is no route. `Options` lists the keywords, such as `tick`, `walker`,
    `overlay`, `budget`, `slack` and `safe`.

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
        self, start: Region | None = None, goal: Region | None = None, **options: Unpack[Options]
    ) -> Route | None:
        """A cheapest route, or None if there is none. With `nearest`, a route that gets as close as can be instead."""
        return self._native.solve(start, goal, options)

    def cost(self, start: Region | None = None, goal: Region | None = None, **options: Unpack[Options]) -> float | None:
        """The cost of a cheapest route, without building the route, or None if there is none."""
        return self._native.cost(start, goal, options)

    def plan(
        self,
        starts: Iterable[Cells] | None = None,
        goals: Iterable[Region | None] | None = None,
        *,
        walkers: Iterable[tables.Walker] | None = None,
        leave: bool = False,
        **options: Unpack[PlanOptions],
    ) -> Plan:
        """Routes that never collide, for a walker on each start with the goal of the same index.

        `walkers` gives them as dicts instead, and with neither they are the level's crowd. With `leave`, a walker that
        is given here leaves the map when it arrives. With no plan and no proof that there is none, it raises
        `LimitError`.
        """
        return Plan(*self._native.plan(team(starts, goals, walkers, leave), options))

    def replay_plan(
        self,
        routes: Plan | Iterable[Route | Iterable[Step | Action]],
        starts: Iterable[Cells] | None = None,
        goals: Iterable[Region | None] | None = None,
        *,
        walkers: Iterable[tables.Walker] | None = None,
        leave: bool = False,
        profile: str | None = None,
    ) -> PlanReplay:
        """Plays a route for each walker, from its start at tick 0, and judges them. The walkers are as for `plan`."""
        routes = routes.routes if isinstance(routes, Plan) else routes
        steps = [route if isinstance(route, Route) else _counted(route) for route in routes]
        parts = self._native.replay_plan(steps, team(starts, goals, walkers, leave), {"profile": profile})
        return PlanReplay(*parts[:-1], Collision(*parts[-1]) if parts[-1] else None)

    def begin(self, start: Region | None = None, goal: Region | None = None, **options: Unpack[Options]) -> Search:
        """A search to run a slice at a time."""
        return self._native.begin(start, goal, options)

    def batch(
        self, queries: Iterable[Iterable[Region | None]], *, threads: int = 0, **options: Unpack[Options]
    ) -> list[Route | None]:
        """Solves (start, goal) pairs, such as an (n, 2, 2) array, in order. With 0 threads it uses all cores."""
        return self._native.batch([(start, goal) for start, goal in queries], threads, options)

    def batch_costs(
        self, queries: Iterable[Iterable[Region | None]], *, threads: int = 0, **options: Unpack[Options]
    ) -> NDArray[np.float64]:
        """Like `batch`, giving an array of costs, which are infinite where there is no route."""
        return self._native.batch_costs([(start, goal) for start, goal in queries], threads, options)

    def field(
        self, start: Region | None = None, *, max_cost: float | None = None, **options: Unpack[Options]
    ) -> NDArray[np.float64]:
        """The cost from the start to each cell, indexed [y, x] or [z, y, x]; infinite beyond reach or `max_cost`."""
        return self.routes_from(start, max_cost=max_cost, **options).costs

    def routes_from(
        self, start: Region | None = None, *, max_cost: float | None = None, **options: Unpack[Options]
    ) -> Field:
        """Like `field`, with the list of the cells in reach, and the route to any of them with no further search."""
        return Field(self._native.field(_sources(start, options), math.inf if max_cost is None else max_cost, options))

    def flow(self, goal: Region | None = None, *, max_cost: float | None = None, **options: Unpack[Options]) -> Flow:
        """The reverse of a field: the cost to the goal and the next step from every cell."""
        return Flow(self._native.flow(_sources(goal, options), math.inf if max_cost is None else max_cost, options))

    def ties(self, start: Region | None = None, goal: Region | None = None, **options: Unpack[Options]) -> Ties | None:
        """All the cheapest routes, or None if there is none."""
        return self._native.ties(start, goal, options)

    def would_cut(
        self, cells: Region, start: Region | None = None, goal: Region | None = None, **options: Unpack[Options]
    ) -> bool:
        """Whether walls on these cells would leave one of the starts with no route, though it has one now."""
        return self._native.would_cut(cells, start, goal, options)

    def replay(
        self,
        steps: Route | Iterable[Step | Action],
        start: Cell | None = None,
        goal: Region | None = None,
        **options: Unpack[Options],
    ) -> Replay:
        """Plays steps by the rules; (0, 0) is a wait. A route brings its own start and tick, unless they are given."""
        if isinstance(steps, Route):
            start = steps.start if start is None else start
            if options.get("tick") is None:
                options["tick"] = steps.start_tick
            steps = steps.actions
        return Replay(*self._native.replay(_counted(steps), start, goal, options))

    def legal_steps(self, start: Cell | None = None, **options: Unpack[Options]) -> list[Step]:
        """The steps, links and wait that the walker may choose on a cell, and would survive."""
        return self._native.legal_steps(start, options)

    def take_step(
        self, step: Step | Action, start: Cell | None = None, goal: Region | None = None, **options: Unpack[Options]
    ) -> Replay | None:
        """Plays one step, or gives None if it is not legal. Go on from the result's `end`, `tick` and `walker`."""
        turn = self._native.take_step(_step(step), start, goal, options)
        return None if turn is None else Replay(*turn[0], level=None if turn[1] is None else wrap(turn[1]))

    def line_of_sight(self, one: Cell, other: Cell, **options: Unpack[Options]) -> bool:
        """Whether no wall, fence or door that is locked to the walker lies between the centres of two cells."""
        return self._native.line_of_sight(one, other, options)

    def field_of_view(self, cell: Cell, radius: float = math.inf, **options: Unpack[Options]) -> NDArray[np.intp]:
        """The cells that are seen from a cell, with the walls among them, as an array with a row for each."""
        return self._native.field_of_view(cell, radius, options)

    def smooth(self, route: Route) -> NDArray[np.intp]:
        """Some of a route's cells, such that a unit can walk straight from each to the next over nothing dearer."""
        return self._native.smooth(route)

    def patrols_at(self, tick: int) -> list[tuple[int, ...] | None]:
        """Where each patrol is at a tick; None for one that is not on the map then."""
        return self._native.patrols_at(tick)

    def check(self, start: Region | None = None, goal: Region | None = None, **options: Unpack[Options]) -> Check:
        """Goes through every state that a player can reach. If a limit leaves anything unknown, it raises."""
        route, unique, softlock, reason, findings = self._native.check(start, goal, options)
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
    start: Region,
    goal: Region,
    walls: ArrayLike | None = None,
    walkable: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    diagonal: bool = False,
    average: bool = False,
    pay_start: bool = False,
    moves: tables.Moves | None = None,
    order: Literal["xy", "rc"] = "xy",
    **options: Unpack[Options],
) -> Route | None:
    """A cheapest route on one array, given as for a `Level`, or None if there is none. For more, keep a `Solver`.

    With `average`, a step pays the mean of the two cells' costs. With `pay_start`, the route pays for its start too.
    `moves` is a level's table of that name, and is laid over those three.
    """
    if diagonal or average or pay_start:
        moves = {"steps": "eight" if diagonal else "four", "average": average, "pay_start": pay_start, **(moves or {})}
    level = Level(walls=walls, walkable=walkable, costs=costs, moves=moves)
    return Solver(level, order=order).solve(start, goal, **options)


def find_plan(
    *,
    starts: Iterable[Cells],
    goals: Iterable[Region | None],
    walls: ArrayLike | None = None,
    walkable: ArrayLike | None = None,
    costs: ArrayLike | None = None,
    moves: tables.Moves | None = None,
    leave: bool = False,
    order: Literal["xy", "rc"] = "xy",
    **options: Unpack[PlanOptions],
) -> Plan:
    """Routes that never collide on one array, given as for a `Level`. See `Solver.plan`."""
    level = Level(walls=walls, walkable=walkable, costs=costs, moves=moves)
    return Solver(level, order=order).plan(starts, goals, leave=leave, **options)
