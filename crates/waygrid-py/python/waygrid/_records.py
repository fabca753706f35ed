"""Plain values that go into and come out of a search."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from waygrid._native import Route

if TYPE_CHECKING:
    from waygrid._level import Level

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
    """Where the walker comes to rest; in a team, `walker`, or else walker 0."""
    tick: int
    """The tick at which it is over."""
    cost: float
    repeat: int
    """How many ticks a wait lasts; 1 for a step."""
    link: tuple[int, ...] | None = None
    """The far end, if it takes a link or stairs."""
    walker: int | None = None
    """The number of the walker that takes it, in a team that moves in turn."""
    length: int = 1
    """How many cells it goes in the direction of `step`."""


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


@dataclass(frozen=True, slots=True)
class Move:
    """A step or link of one walker of a team, or a step of several cells."""

    step: tuple[int, int] | Link
    walker: int | None = None
    """Its number, in a team that moves in turn."""
    length: int = 1
    """How many cells it goes in the direction of `step`, up to the level's `reach`."""


Step: TypeAlias = tuple[int, int] | Link | Move


@dataclass(frozen=True)
class Unit:
    """Another unit on its planned way. A bare `Route` is a unit of size 1 that stays on its last cell."""

    route: Route | Iterable[Cell]
    """A route, or the cell that it is on at each tick. Cells are copied."""
    size: int = 1
    leaves: bool = False
    """Whether it leaves the map once its route has ended."""
    tick: int = 0
    """When it is on the first of the cells. A route has its own."""

    def __post_init__(self) -> None:
        if not isinstance(self.route, Route):
            object.__setattr__(self, "route", tuple(tuple(cell) for cell in self.route))


Extra: TypeAlias = Mapping[tuple[int, ...], float] | ArrayLike
AnyUnit: TypeAlias = Route | Unit | Iterable[Cell]


@dataclass(kw_only=True, eq=False)
class Overlay:
    """What is in the way for the queries that are given it. It can be changed between them."""

    avoid: Region = ()
    """Cells that are walls, except the query's start."""
    extra: Extra = field(default_factory=dict)
    """What cells cost on top of their tiles: a dict, or an array of the map's shape, which is read in place."""
    units: list[AnyUnit] = field(default_factory=list)
    """Units that the walker may neither meet nor trade cells with. A list of cells starts at the query's tick."""


class Options(TypedDict, total=False):
    """The keywords that every query takes. None is the same as leaving one out."""

    tick: int | None
    """When the walker sets out."""
    walker: Walker | None
    """What it carries. Each field of `Walker` is also a keyword, which takes its place."""
    keys: Collection[str] | None
    color: str | None
    heading: tuple[int, int] | None
    run: int | None
    charges: Mapping[str, int] | None
    cooldowns: Mapping[str, int] | None
    vars: Mapping[str, int] | None
    overlay: Overlay | None
    """What else is in the way. Each field of `Overlay` is also a keyword, which takes its place."""
    avoid: Region | None
    extra: Extra | None
    units: Iterable[AnyUnit] | None
    profile: str | None
    """The kind of unit."""
    budget: int | None
    """Past so many states, the query raises `LimitError`."""
    slack: float | None
    """With 0.2, the route may be up to 20% dearer than the cheapest."""
    safe: bool | None
    """Whether the route must end where no danger or other unit comes later."""
    nearest: bool | None
    """Whether a goal that is out of reach gives a route to the closest place."""
    source_costs: ArrayLike | None
    """For a field or a flow: a starting cost for each source, or an array of the map's shape that is finite on them."""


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
    places: list[tuple[int, ...] | None] = field(default_factory=list)
    """With a team, each walker's own cell at the end; None for one that has left the board."""
    chasers: list[tuple[int, ...]] = field(default_factory=list)
    """Each chaser's cell at the end."""
    level: Level | None = None
    """From `take_step`: the level to go on with, if the step changed the board, moved a team or chasers or ended on a
    tile with a `do`, or if the start was paid for."""
