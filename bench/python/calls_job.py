"""The maps and queries of `calls.py`, and how a call is timed."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from waygrid import Level, Solver

Cell = tuple[int, int]
Job = dict[str, Any]
Call = Callable[[Any, Any, Any], Any]
"""Takes a cell, a neighbour and a distant cell, and gives a number to check."""
Timings = dict[str, tuple[float, float]]
"""By name: microseconds a call, and the sum of its numbers."""


def make_job(width: int, height: int, seed: int) -> Job:
    rng = np.random.default_rng(seed)
    window = rng.random((45, 80)) < 0.2
    solver = Solver(Level(walls=window))
    reached = max((solver.routes_from((40, y)).cells for y in range(20, 25) if not window[y, 40]), key=len)
    inner = [(x, y) for x, y in rng.permutation(reached).tolist() if 8 <= x < 72 and 8 <= y < 37]

    def way(start: Cell, goal: Cell) -> list[tuple[int, ...]]:
        return list(solver.solve(start, goal) or [])

    units = [way(inner[100 + nth], inner[200 + nth]) for nth in range(100)]
    taken = {cell for unit in units for cell in (*unit[:2], unit[-1])} | {*inner[:30]}
    ways = [way(one, other) for one, other in zip(inner[300:], inner[600:], strict=False)]
    # w9-pathfinding ends only where no unit comes later.
    crossed = {cell for unit in units for cell in unit}
    trips = [(it[0], it[1], it[-1]) for it in ways if not taken & {it[0], it[1], it[-1]} and it[1] not in crossed][:64]
    walls = rng.random((height, width)) < 0.2
    walls[:45, :80] = window
    return {"walls": walls.astype(int).tolist(), "trips": trips, "avoid": inner[:30], "units": units}


def timed(call: Call, trips: list[Any]) -> tuple[float, float]:
    """The median of five rounds of at least 20 ms. A call that takes over a millisecond gets two trips."""
    call(*trips[0])
    began = time.perf_counter()
    total = sum(float(call(*trip)) for trip in trips[:2])
    trips, rounds = trips[:2] if time.perf_counter() - began > 2e-3 else trips, []
    for _ in range(5):
        began, count = time.perf_counter(), 0
        while time.perf_counter() - began < 0.02:
            for start, near, far in trips:
                call(start, near, far)
            count += len(trips)
        rounds.append((time.perf_counter() - began) / count * 1e6)
    return statistics.median(rounds), total
