"""Plain values that go into and come out of a search."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Cells: TypeAlias = Cell | Iterable[Cell]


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
