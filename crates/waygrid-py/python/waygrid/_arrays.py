"""Brings any numeric array into a layout that the compiled part reads, with no copy if it has one already."""

from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from waygrid._errors import InputError

_SINGLE = np.dtype(np.float32)
_checked: WeakValueDictionary[int, NDArray[Any]] = WeakValueDictionary()


def from_walls(walls: ArrayLike) -> NDArray[np.uint8]:
    grid = _grid(walls, "walls")
    if grid.dtype.kind != "b":
        refuse_nan(grid, "walls")
        grid = grid != 0
    return np.ascontiguousarray(grid).view(np.uint8)


def from_walkable(walkable: ArrayLike) -> NDArray[np.uint8]:
    grid = _grid(walkable, "walkable")
    refuse_nan(grid, "walkable")
    return from_walls(~grid if grid.dtype.kind == "b" else (grid == 0) | np.isinf(grid))


def from_costs(costs: ArrayLike, name: str = "costs") -> NDArray[np.float64]:
    grid = _grid(costs, name)
    refuse_nan(grid, name)
    return np.require(grid, np.float64, ["C", "A"])


def unchecked_costs(costs: ArrayLike) -> NDArray[np.float32] | NDArray[np.float64]:
    """The compiled part looks for NaN in its own pass over the costs."""
    grid = _grid(costs, "costs")
    is_single = grid.dtype == _SINGLE or grid.itemsize <= 2
    grid = np.ascontiguousarray(grid, _SINGLE if is_single else np.float64)
    return grid if grid.flags.aligned else grid.copy()


def checked_extra(extra: ArrayLike) -> NDArray[Any]:
    """Each array is checked whole once. After that, a search checks only the values that it reads."""
    grid = _grid(extra, "extra")
    if _checked.get(id(grid)) is not grid:
        if not 0 <= grid.min() <= grid.max() < np.inf:
            cell = np.argwhere(~(np.isfinite(grid) & (grid >= 0)))[0].tolist()
            raise InputError(f"`extra` must be a number from 0 up, but is {grid[tuple(cell)]} at cell {cell[::-1]}")
        _checked[id(grid)] = grid
    return grid


def refuse_nan(grid: NDArray[Any], name: str) -> None:
    if grid.dtype.kind == "f" and np.isnan(grid).any():
        cell = np.argwhere(np.isnan(grid))[0].tolist()[::-1]
        raise InputError(f"`{name}` is NaN at cell {cell} (row {cell[1]}, column {cell[0]})") from None


def _grid(values: ArrayLike, name: str) -> NDArray[Any]:
    if type(values) is not np.ndarray and np.ma.is_masked(values):
        raise InputError(f"`{name}` has masked cells (say what they are with its `filled` method)")
    grid = np.asarray(values)
    if grid.dtype.kind not in "biuf":
        raise TypeError(f"`{name}` must hold booleans or real numbers, not {grid.dtype}")
    if grid.ndim not in (2, 3) or grid.size == 0:
        raise InputError(f"`{name}` must have rows and columns, or floors of them, but its shape is {grid.shape}")
    return grid
