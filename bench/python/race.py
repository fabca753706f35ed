"""Races waygrid against tcod and pyastar2d on four-way queries, and checks that all find equally short paths.

Usage: python race.py FOLDER [MAP...], where FOLDER holds Moving AI maps and their scenarios.
"""

import argparse
import statistics
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray

import waygrid

MAPS = ["brc202d", "AcrosstheCape", "maze512-8-0", "random512-10-0", "16room_000", "Berlin_0_1024"]

Grid = NDArray[np.bool_]
Cell = tuple[int, int]
Finder = Callable[[Cell, Cell], int]
"""Finds a path between two (x, y) cells, and gives its number of steps."""


def with_waygrid(walkable: Grid, prepared: bool) -> Finder:
    solver = waygrid.Solver(waygrid.Level(walkable=walkable))
    if prepared:
        solver.prepare()

    def find(start: Cell, goal: Cell) -> int:
        route = solver.solve(start, goal)
        return len(route.path) - 1 if route else -1

    return find


def with_tcod(walkable: Grid) -> Finder:
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=walkable.astype(np.int8), cardinal=1, diagonal=0))

    def find(start: Cell, goal: Cell) -> int:
        finder.clear()
        finder.add_root(start[::-1])
        return len(finder.path_to(goal[::-1])) - 1

    return find


def with_tcod_astar(walkable: Grid) -> Finder:
    finder = tcod.path.AStar(walkable.astype(np.int8), diagonal=0)
    return lambda start, goal: len(finder.get_path(*start[::-1], *goal[::-1]))


def with_pyastar2d(walkable: Grid) -> Finder:
    weights = np.where(walkable, 1, np.inf).astype(np.float32)
    return lambda start, goal: len(pyastar2d.astar_path(weights, start[::-1], goal[::-1])) - 1


OURS: dict[str, Callable[[Grid], Finder]] = {
    "waygrid": lambda walkable: with_waygrid(walkable, prepared=False),
    "prepared": lambda walkable: with_waygrid(walkable, prepared=True),
}
PEERS = {"tcod Pathfinder": with_tcod, "tcod AStar": with_tcod_astar, "pyastar2d": with_pyastar2d}


def read(folder: Path, name: str, count: int) -> tuple[Grid, list[tuple[Cell, Cell]]]:
    """A scenario is sorted by length, so queries at even intervals cover all lengths."""
    rows = (folder / f"{name}.map").read_text().split()[7:]
    walkable = np.isin(np.array([list(row) for row in rows]), list(".GS"))
    lines = (folder / f"{name}.map.scen").read_text().strip().splitlines()[1:]
    picked = (map(int, lines[(2 * nth + 1) * len(lines) // (2 * count)].split()[4:8]) for nth in range(count))
    return walkable, [((x, y), (to_x, to_y)) for x, y, to_x, to_y in picked]


def race(walkable: Grid, queries: list[tuple[Cell, Cell]]) -> dict[str, float]:
    """Microseconds a query for each entrant, set-up apart. Each query is asked once."""
    micros, lengths = {}, {}
    for entrant, set_up in (OURS | PEERS).items():
        find = set_up(walkable)
        # A query that is not among those timed builds whatever is built lazily.
        find(*queries[0][::-1])
        began = time.perf_counter()
        lengths[entrant] = [find(start, goal) for start, goal in queries]
        micros[entrant] = (time.perf_counter() - began) * 1e6 / len(queries)
        if lengths[entrant] != lengths["waygrid"]:
            raise SystemExit(f"{entrant} disagrees: {lengths}")
    return micros


def call_micros(statement: str) -> float:
    """The whole time of a one-step query, which bounds what a call adds to a search."""
    names = {"solver": waygrid.Solver(waygrid.Level(size=(512, 512)))}
    return statistics.median(timeit.repeat(statement, globals=names, number=10_000, repeat=9)) * 1e6 / 10_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("maps", nargs="*", default=MAPS)
    parser.add_argument("--queries", type=int, default=50)
    args = parser.parse_args()

    print("| map |", " | ".join(OURS | PEERS), "|")
    gains: dict[str, list[float]] = {entrant: [] for entrant in OURS}
    for name in args.maps:
        micros = race(*read(args.folder, name, args.queries))
        print(f"| {name} |", " | ".join(f"{value:,.0f}" for value in micros.values()), "|", flush=True)
        for entrant, ratios in gains.items():
            ratios.append(min(micros[peer] for peer in PEERS) / micros[entrant])
    for entrant, ratios in gains.items():
        print(f"{entrant}: {statistics.geometric_mean(ratios):.1f} times the speed of each map's fastest peer")
    for statement in ["solver.solve((9, 9), (9, 10))", "solver.solve((9, 9), (9, 10)).path"]:
        print(f"{statement}: {call_micros(statement):.2f} microseconds")


if __name__ == "__main__":
    main()
