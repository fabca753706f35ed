"""What goes into and comes out of planning for a crowd."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from waygrid import tables
from waygrid._errors import InputError
from waygrid._native import Route
from waygrid._records import Cells, Region

_WALKER_KEYS = ("at", "goal", "profile", "steps", "name")


class PlanOptions(TypedDict, total=False):
    """The keywords of a plan. It stops at the first bound that it reaches. None is the same as leaving one out."""

    seconds: float | None
    """The time after which the plan is improved no more. With 0, the first plan is the answer."""
    budget: int | None
    """The same in work, about one state a unit, which gives the same plan every time. With neither, about a second."""
    slack: float | None
    """With 0.02, it stops once the plan is proved at most 2% dearer than the cheapest."""
    threads: int | None
    """1 by default, and with 0 one for each core."""
    profile: str | None
    """What the walkers play that name no profile."""


@dataclass(frozen=True, repr=False)
class Plan:
    """A route for each walker of a crowd, or the proof that there can be none."""

    status: Literal["solved", "bounded", "unreachable"]
    """`solved` if it is proved to be a cheapest plan, `bounded` for any other, and `unreachable` if there is none."""
    cost: float | None
    """The sum of the routes' costs."""
    bound: float | None
    """No plan costs less."""
    makespan: int | None
    """The tick at which the last route ends."""
    routes: list[Route]
    """Each walker's, from tick 0."""
    blocked: list[int]
    """If there is no plan, the walkers that have none even with all others gone."""

    @property
    def places(self) -> NDArray[np.intp]:
        """Each walker's own cell, indexed by tick, walker and axis. After its route, a walker stays where it is."""
        if self.makespan is None:
            raise InputError("there is no plan")
        places = np.empty((self.makespan + 1, len(self.routes), len(self.routes[0].start)), np.intp)
        for walker, route in enumerate(self.routes):
            path = route.path_by_tick
            places[: len(path), walker], places[len(path) :, walker] = path, path[-1]
        return places

    def __bool__(self) -> bool:
        """Whether there is a plan."""
        return self.status != "unreachable"

    def __repr__(self) -> str:
        if not self:
            return f"<Plan unreachable, blocked {self.blocked}>"
        figures = f"cost {self.cost:.12g}, bound {self.bound:.12g}, makespan {self.makespan}"
        return f"<Plan {self.status}, routes {len(self.routes)}, {figures}>"


@dataclass(frozen=True, slots=True)
class Collision:
    """Two walkers in each other's way."""

    tick: int
    walkers: tuple[int, int]
    cell: tuple[int, ...]
    """One that both cover, or else the own cell of the first."""
    kind: Literal["cover", "trade", "cross"]


@dataclass(frozen=True)
class PlanReplay:
    """A crowd's routes played by the rules. If they are not valid, it has the earliest thing that is wrong."""

    valid: bool
    cost: float
    """The price of all legal actions."""
    makespan: int
    message: str | None
    """A sentence for people, which may change between versions."""
    tick: int | None
    walker: int | None
    """The one whose route would be illegal or unfinished even if it were alone."""
    collision: Collision | None


def team(
    starts: Iterable[Cells] | None,
    goals: Iterable[Region | None] | None,
    walkers: Iterable[tables.Walker] | None,
    leave: bool,
) -> tuple[list[tuple[Any, ...]], bool] | None:
    """The walkers as the compiled part takes them, or None for the level's."""
    if (starts is None) != (goals is None) or (starts is not None and walkers is not None):
        raise TypeError("give `starts` and `goals`, or `walkers`, or for the level's own crowd none of them")
    if starts is not None and goals is not None:
        starts, goals = listed(starts), listed(goals)
        if len(starts) != len(goals):
            raise InputError(f"there are {len(starts)} starts but {len(goals)} goals")
        return [(start, goal, None, None, None) for start, goal in zip(starts, goals, strict=True)], leave
    if walkers is not None:
        return [_walker(walker) for walker in walkers], leave
    if leave:
        raise InputError("`leave` is for walkers that are given here; a level has it in its `team`")
    return None


def listed(items: Iterable[Any]) -> list[Any]:
    """Python's own numbers are quicker to read than NumPy's."""
    return list(items.tolist() if isinstance(items, np.ndarray) and items.dtype != bool else items)


def _walker(walker: tables.Walker) -> tuple[Any, ...]:
    if not isinstance(walker, dict) or "at" not in walker or not walker.keys() <= set(_WALKER_KEYS):
        keys = "`at` and perhaps `goal`, `profile`, `steps` and `name`"
        raise InputError(f"each of `walkers` must be a dict with {keys}, not {walker!r}")
    return tuple(walker.get(key) for key in _WALKER_KEYS)
