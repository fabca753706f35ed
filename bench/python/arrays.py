"""Races waygrid on arrays that are new on every call, set-up included, against pyastar2d, tcod and scikit-image.

Each multiple is the fastest peer's processor time over waygrid's. The run fails if a peer finds a cheaper path.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from skimage.graph import MCP, route_through_array

import waygrid

Cell = tuple[int, int]
T = TypeVar("T")


def hills(rng: np.random.Generator, side: int) -> NDArray[Any]:
    y, x = np.mgrid[:side, :side] / side
    waves = sum(np.sin(f * (rng.normal() * x + rng.normal() * y) + 6 * rng.random()) for f in (7, 13, 29, 47))
    return np.asarray(1 + waves**2)


KINDS: dict[str, Callable[[np.random.Generator, int], NDArray[Any]]] = {
    "walls": lambda rng, side: np.where(rng.random((side, side)) < 0.2, np.inf, 1.0),
    "1 to 9": lambda rng, side: rng.integers(1, 10, (side, side)),
    "8-bit": lambda rng, side: rng.integers(1, 256, (side, side)),
    "decimals": lambda rng, side: (1 + 9 * rng.random((side, side))).round(2),
    "floats": lambda rng, side: 1 + 9 * rng.random((side, side)),
    "nearly flat": lambda rng, side: 1 + 0.1 * rng.random((side, side)),
    "hills": hills,
}


def timed(call: Callable[[], T]) -> tuple[float, T]:
    """The median time of a call, over a tenth of a second or one run, and its result."""
    times: list[float] = []
    while not times or sum(times) < 0.1:
        began = time.process_time()
        result = call()
        times.append(time.process_time() - began)
    return statistics.median(times), result


def race(costs: NDArray[np.float32], start: Cell, goal: Cell, eight: bool) -> float | None:
    """The multiple, or None where there is no path."""
    # The peers price a diagonal as a straight step, and cut corners.
    moves: dict[str, Any] = {"steps": "eight", "diagonal": 1, "corners": 2} if eight else {}
    grid: dict[str, Any] = {"walls": np.isinf(costs)} if np.isinf(costs).any() else {"costs": costs}
    zeroed = np.where(np.isinf(costs), 0, costs).astype(np.float32)

    def ours() -> NDArray[Any] | None:
        route = waygrid.Solver(waygrid.Level(**grid, moves=moves), order="rc").solve(start, goal)
        return None if route is None else route.path

    def price(path: NDArray[Any]) -> float:
        return float(costs[tuple(np.asarray(path)[1:].T)].sum(dtype=float))

    seconds, path = timed(ours)
    if path is None:
        return None
    peers: list[Callable[[], Any]] = [lambda: pyastar2d.astar_path(costs, start, goal, allow_diagonal=eight)]
    # The other two are raced only on small arrays, to keep the run short.
    if len(costs) <= 512:
        peers.append(lambda: [start, *tcod.path.AStar(zeroed, diagonal=float(eight)).get_path(*start, *goal)])
        peers.append(lambda: route_through_array(costs, start, goal, eight, geometric=False)[0])
    results = [timed(peer) for peer in peers]
    if any(price(theirs) < price(path) * (1 - 1e-9) for _, theirs in results):
        raise SystemExit("a peer found a cheaper path")
    return min(theirs for theirs, _ in results) / seconds


def race_fields(costs: NDArray[np.float32], start: Cell, eight: bool) -> float:
    """The multiple for the cost of every cell. tcod takes only whole costs."""
    moves: dict[str, Any] = {"steps": "eight", "diagonal": 1, "corners": 2} if eight else {}
    grid: dict[str, Any] = {"walls": np.isinf(costs)} if np.isinf(costs).any() else {"costs": costs}
    whole = np.where(np.isinf(costs), 0, costs).astype(np.int32)

    def with_tcod() -> NDArray[Any]:
        field = tcod.path.maxarray(costs.shape)
        field[start] = 0
        return np.asarray(tcod.path.dijkstra2d(field, whole, 1, int(eight), out=field))

    seconds, ours = timed(lambda: waygrid.Solver(waygrid.Level(**grid, moves=moves), order="rc").field(start))
    # scikit-image pays for the start too.
    results = [timed(lambda: MCP(costs, fully_connected=eight).find_costs([start])[0] - costs[start])]
    if (np.isinf(costs) | (whole == costs)).all():
        results.append(timed(with_tcod))
    if not all(np.allclose(np.where(theirs >= 2**31 - 1, np.inf, theirs), ours, rtol=1e-4) for _, theirs in results):
        raise SystemExit("a peer found other costs")
    return min(theirs for theirs, _ in results) / seconds


def draw_field(rng: np.random.Generator, kind: str, side: int, eight: bool) -> float:
    costs, middle = KINDS[kind](rng, side).astype(np.float32), side // 2
    costs[middle - 1 : middle + 2, middle - 1 : middle + 2] = 1
    return race_fields(costs, (middle, middle), eight)


def draw_and_race(rng: np.random.Generator, kind: str, side: int, ends: tuple[int, int], eight: bool) -> float:
    """Draws arrays until one has a path between two cells of the diagonal."""
    start, goal = ((at, at) for at in ends)
    while True:
        costs = KINDS[kind](rng, side).astype(np.float32)
        costs[start] = costs[goal] = 1
        if (multiple := race(costs, start, goal, eight)) is not None:
            return multiple


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sides", type=int, nargs="+", default=[32, 256, 2048])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fields", action="store_true", help="race whole fields, against dijkstra2d and MCP")
    args = parser.parse_args()
    if min(args.sides) < 12:
        parser.error("each side must be at least 12")

    columns = ["4-way", "8-way"] if args.fields else ["4-way near", "4-way far", "8-way near", "8-way far"]
    print("| side | costs |", " | ".join(columns), "|\n| ---: | --- |" + " ---: |" * len(columns))
    rng, multiples = np.random.default_rng(args.seed), []
    for side in args.sides:
        trips = [(side // 2, side // 2 + 5), (1, side - 2)]
        for kind in KINDS:
            if args.fields:
                row = [draw_field(rng, kind, side, eight) for eight in (False, True)]
            else:
                row = [draw_and_race(rng, kind, side, ends, eight) for eight in (False, True) for ends in trips]
            print(f"| {side} | {kind} |", " | ".join(f"{multiple:.3g}x" for multiple in row), "|", flush=True)
            multiples += row
    print(f"\nGeometric mean {statistics.geometric_mean(multiples):.3g}x; least {min(multiples):.3g}x")


if __name__ == "__main__":
    main()
