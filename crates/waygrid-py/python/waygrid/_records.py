"""Plain values that go into and come out of a search."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from waygrid._level import Level
    from waygrid._native import Route

Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Cells: TypeAlias = Cell | Iterable[Cell]
Region: TypeAlias = Cells | NDArray[np.bool_]
"""A cell, any number of cells, or a boolean array of the map's shape."""


@dataclass(frozen=True, kw_only=True)
class Walker:
    """What the walker carries, for a query that starts in the middle of a game."""

    keys: Collection[str] = ()
    color: str | None = None
    heading: tuple[int, int] | None = None
    """The (dx, dy) that it last travelled."""
    run: int = 0
    """Steps made in that heading."""
    charges: dict[str, int] = field(default_factory=dict)
    """Charges left, by ability. One that is not listed is full."""
    cooldowns: dict[str, int] = field(default_factory=dict)
    """Ticks until an ability may be used. One that is not listed is ready."""
    vars: dict[str, int] = field(default_factory=dict)
    """The values of variables. One that is not listed has its `start`."""


@dataclass(frozen=True, slots=True)
class Action:
    """One step or link with the throws that it set off, or one spell of waiting."""

    step: tuple[int, int]
    """The (dx, dy) chosen; (0, 0) with no `link` is a wait."""
    to: tuple[int, ...]
    """Where the walker comes to rest."""
    tick: int
    """The tick at which it is over."""
    cost: float
    repeat: int
    """How many ticks a wait lasts; 1 for a step."""
    link: tuple[int, ...] | None = None
    """The far end, if it takes a link or stairs."""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """Something that a check noticed, or its reason for there being no route."""

    kind: str
    """A fixed word, such as `unreached_key` or `sealed`."""
    message: str
    """A sentence for people, which may change between versions."""
    at: tuple[int, ...] | None
    """The cell that it is about, if it names one."""

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class Link:
    """Taking a link or stairs, in place of a step."""

    to: tuple[int, ...]
    """The far end."""


Step: TypeAlias = tuple[int, int] | Link


def step_of(pair: tuple[int, int], far_end: tuple[int, ...] | None) -> Step:
    return pair if far_end is None else Link(far_end)


@dataclass(frozen=True)
class Unit:
    """Another unit on its planned route. A bare `Route` is a unit of size 1 that stays on its last cell."""

    route: Route
    size: int = 1
    leaves: bool = False
    """Whether it leaves the map once its route has ended."""


@dataclass(kw_only=True, eq=False)
class Overlay:
    """What is in the way for the queries that are given it. Each reads it afresh, so it can be changed between them."""

    avoid: Region = ()
    """Cells that are walls, except the query's start."""
    extra: Mapping[tuple[int, ...], float] | ArrayLike = field(default_factory=dict)
    """What cells cost on top of their tiles: a dict, or an array of the map's shape."""
    units: list[Route | Unit] = field(default_factory=list)
    """Units that the walker may neither meet nor trade cells with."""


class Asked(NamedTuple):
    """A query, as the compiled part reads it."""

    start: Cells | None = None
    goal: Cells | None = None
    tick: int = 0
    walker: Walker | None = None
    budget: int | None = None
    overlay: Overlay | None = None
    slack: float = 0.0
    safe: bool = False


@dataclass(frozen=True)
class Replay:
    """Steps played by the rules, up to the first that is not legal."""

    valid: bool
    """Whether every step is legal and the goal holds at the end."""
    verdict: str
    """A sentence for people, which may change between versions."""
    actions: int
    """How many were legal. Waits in a row are one."""
    cost: float
    end: tuple[int, ...]
    tick: int
    """The tick at which the last legal action is over."""
    walker: Walker
    level: Level | None = None
    """From `take_step`: the level to go on with, if the step changed the board or ended on a tile with a `do`, or if
    the start was paid for."""
