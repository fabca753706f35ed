"""Brings any numeric array into the one layout that the compiled part reads."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from waygrid._errors import InputError


def from_walls(walls: ArrayLike) -> NDArray[np.bool_]:
    return np.ascontiguousarray(_grid(walls, "walls") != 0)


def from_walkable(walkable: ArrayLike) -> NDArray[np.bool_]:
    grid = _grid(walkable, "walkable")
    return np.ascontiguousarray((grid == 0) | np.isinf(grid))


def from_costs(costs: ArrayLike, name: str = "costs") -> NDArray[np.float64]:
    return np.require(_grid(costs, name), np.float64, ["C", "A"])


def _grid(values: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise InputError(f"`{name}` has masked cells (say what they are with its `filled` method)")
    grid = np.asarray(values)
    if grid.dtype.kind not in "biuf":
        raise TypeError(f"`{name}` must hold booleans or real numbers, not {grid.dtype}")
    if grid.ndim not in (2, 3) or grid.size == 0:
        raise InputError(f"`{name}` must have rows and columns, or floors of them, but its shape is {grid.shape}")
    if grid.dtype.kind == "f" and np.isnan(grid).any():
        cell = np.argwhere(np.isnan(grid))[0].tolist()[::-1]
        raise InputError(f"`{name}` is NaN at cell {cell} (row {cell[1]}, column {cell[0]})")
    return grid
