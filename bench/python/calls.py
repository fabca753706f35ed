"""Times every call through Python, JavaScript, C and the pipe, and the commonest against other libraries.

Both maps have the same 80x45 window of walls, in which all queries lie. Each call gives a number, and the run fails if
two interfaces differ in their sums. It needs the release builds of all four, and `npm ci` in `bench/js`.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tcod.map
from w9_pathfinding.envs import Grid
from w9_pathfinding.mapf import ReservationTable, SpaceTimeAStar

from waygrid import Level, Overlay, Route, Solver, Unit

ROOT = Path(__file__).parents[2]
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


def python_calls(job: Job) -> dict[str, Call]:
    walls, avoid = np.array(job["walls"], bool), job["avoid"]
    solver: Any = Solver(Level(walls=walls, moves={"wait": 1}))
    edited, avoided, crowd = solver.copy(), Overlay(avoid=avoid), Overlay(units=[Unit(it) for it in job["units"]])
    extra = Overlay(extra=np.zeros(walls.shape))
    np.asarray(extra.extra)[tuple(np.transpose(avoid)[::-1])] = 2
    routes: dict[Any, Route] = {start: solver.solve(start, far) for start, _, far in job["trips"]}

    fifth = {start: list(route)[:6][-1] for start, route in routes.items()}
    influence = Overlay(extra=np.random.default_rng(0).random(walls.shape))
    monsters = {start: Overlay(avoid=[start, *avoid[1:]]) for start in routes}

    def with_doors(**door: object) -> Call:
        doors: Any = Solver(Level(walls=walls, cells=[{"at": avoid[:12], "cost": 2, **door}]))
        return lambda start, _, far: doors.field(start)[far[::-1]]

    def in_slices(start: Cell, _near: Cell, far: Cell) -> object:
        search = solver.begin(start, far)
        while not search.run(256):
            pass
        return search.route.cost

    def edit(start: Cell, near: Cell, _far: Cell) -> object:
        edited.set_tiles(near, cost=3)
        cost = edited.cost(start, near)
        edited.set_tiles(near, ".")
        return cost

    def danger(_start: Cell, near: Cell, _far: Cell) -> object:
        edited.add_dangers(hazards=[{"at": near}])
        return edited.remove_dangers(hazards=[{"at": near}])

    grid = Grid(np.where(walls, -1, 1).tolist(), edge_collision=True)
    table, finder = ReservationTable(grid), SpaceTimeAStar(grid)
    for unit in job["units"]:
        table.add_path(unit, reserve_destination=True)
    clear = ~walls

    def seen_by_tcod(start: Cell, _near: Cell, _far: Cell) -> object:
        tcod.map.compute_fov(clear, start[::-1], 8, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        return 0

    return {
        "one step": lambda start, near, _: solver.solve(start, near).cost,
        "route": lambda start, _, far: solver.solve(start, far).cost,
        "route, 30 avoided": lambda start, _, far: solver.solve(start, far, overlay=avoided).cost,
        "route, 30 avoided anew": lambda start, _, far: solver.solve(start, far, overlay=monsters[start]).cost,
        "route, in slices": in_slices,
        "five steps": lambda start, _, __: solver.solve(start, fifth[start]).cost,
        "five steps, full array of extra costs": lambda start, _, __: (
            solver.solve(start, fifth[start], overlay=influence).cost
        ),
        "one step, extra costs": lambda start, near, _: solver.solve(start, near, overlay=extra).cost,
        "one step, 100 units": lambda start, near, _: solver.solve(start, near, overlay=crowd).cost,
        "legal steps, 100 units": lambda start, _, __: len(solver.legal_steps(start, overlay=crowd)),
        "take a step": lambda start, near, far: (
            solver.take_step((near[0] - start[0], near[1] - start[1]), start, far).cost
        ),
        "range of 6": lambda start, _, __: len(solver.routes_from(start, max_cost=6).cells),
        "range, 30 avoided": lambda start, _, __: len(solver.routes_from(start, max_cost=6, overlay=avoided).cells),
        "whole field": lambda start, _, far: solver.field(start)[far[::-1]],
        "whole field, 12 doors": with_doors(),
        "whole field, 12 doors: with `becomes`": with_doors(becomes="."),
        "whole flow": lambda start, _, far: solver.flow(far).costs[start[::-1]],
        "would cut": lambda start, near, far: solver.would_cut(near, start, far),
        "ties": lambda start, _, far: solver.ties(start, far).cost,
        "line of sight": lambda start, _, far: solver.line_of_sight(start, far),
        "field of view of 8": lambda start, _, __: len(solver.field_of_view(start, 8)),
        "smooth": lambda start, _, __: len(solver.smooth(routes[start])),
        "two edits and a step": edit,
        "add and remove a danger": danger,
        "one step, 100 units: w9-pathfinding": lambda start, near, _: (
            len(finder.find_path(start, near, reservation_table=table)) - 1
        ),
        "field of view of 8: tcod": seen_by_tcod,
    }


def number_in(answer: dict[str, Any]) -> float:
    match answer:
        case {"message": message}:
            raise SystemExit(message)
        case {"path": listed} | {"cells": listed, "costs": _}:
            return len(listed)
        case {"cost": it} | {"costs": [it]} | {"cuts": it} | {"visible": it} | {"removed": it}:
            return float(it)
    return len(answer.get("cells") or answer.get("steps") or [])


def time_pipe(job: Job, binary: Path, level: Path) -> Timings:
    avoid, units = job["avoid"], job["units"]
    requests: dict[str, Callable[[Any, Any, Any], list[dict[str, Any]]]] = {
        "one step": lambda _, near, __: [{"to": near}],
        "route": lambda _, __, far: [{"to": far}],
        "route, 30 avoided": lambda _, __, far: [{"to": far, "avoid": avoid}],
        "one step, extra costs": lambda _, near, __: [{"to": near, "extra": [[*at, 2] for at in avoid]}],
        "one step, 100 units": lambda _, near, __: [{"to": near, "units": units}],
        "legal steps, 100 units": lambda *_: [{"ask": "legal_steps", "units": units}],
        "take a step": lambda at, near, far: [{"ask": "take_step", "to": far, "step": np.subtract(near, at).tolist()}],
        "range of 6": lambda *_: [{"ask": "range", "max_cost": 6}],
        "range, 30 avoided": lambda *_: [{"ask": "range", "max_cost": 6, "avoid": avoid}],
        "whole field": lambda _, __, far: [{"ask": "field", "at": [far]}],
        "whole flow": lambda start, _, far: [{"ask": "flow", "to": far, "at": [start]}],
        "would cut": lambda _, near, far: [{"ask": "would_cut", "to": far, "cells": [near]}],
        "ties": lambda _, __, far: [{"ask": "ties", "to": far}],
        "line of sight": lambda _, __, far: [{"ask": "line_of_sight", "to": far}],
        "field of view of 8": lambda *_: [{"ask": "field_of_view", "radius": 8}],
        "smooth": lambda _, __, far: [{"ask": "smooth", "to": far}],
        "two edits and a step": lambda _, at, __: [{"set": at, "cost": 3}, {"to": at}, {"set": at, "tile": "."}],
        "add and remove a danger": lambda _, at, __: [
            {f"{do}_dangers": {"hazards": [{"at": at}]}} for do in ("add", "remove")
        ],
    }

    def run(name: str, *flags: str) -> tuple[float, float]:
        def lines(trip: list[Cell]) -> list[bytes]:
            asked = [{**it, "from": trip[0]} if it.keys() & {"to", "ask"} else it for it in requests[name](*trip)]
            return [json.dumps(it).encode() + b"\n" for it in asked]

        command = [str(binary), "batch", str(level), "-", "--routes", *flags]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            asks, answers = child.stdin, child.stdout
            assert asks and answers

            def round_trips(texts: list[bytes], is_checked: bool = False, _: None = None) -> float:
                total = 0.0
                for text in texts:
                    asks.write(text)
                    asks.flush()
                    answer = answers.readline()
                    total += number_in(json.loads(answer)) if is_checked else 0
                return total

            trips = [(lines(trip), False, None) for trip in job["trips"]]
            return timed(round_trips, trips)[0], sum(round_trips(texts, True) for texts, _, _ in trips[:2])

    return {name: run(name) for name in requests} | {"one step: one thread": run("one step", "--threads", "1")}


def timings_of(command: list[str], text: str) -> Timings:
    """Runs a program that prints a line of name, microseconds and sum for each call."""
    lines = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return {name: (float(micros), float(total)) for name, micros, total in (line.split("\t") for line in lines)}


def as_numbers(job: Job) -> str:
    """The job as `calls.c` reads it."""
    lists = [job["avoid"], np.reshape(job["trips"], (-1, 2)), *job["units"]]
    numbers = [*np.shape(job["walls"]), *np.ravel(job["walls"])]
    return " ".join(map(str, numbers + [number for cells in lists for number in (len(cells), *np.ravel(cells))]))


def measure(job: Job, flags: argparse.Namespace, folder: Path) -> dict[str, Timings]:
    level, program = folder / "level.toml", str(folder / "calls")
    level.write_text(Level(walls=job["walls"], moves={"wait": 1}).to_toml())
    sources = [ROOT / "bench/c/calls.c", flags.release / "libwaygrid_c.a", "-I", ROOT / "crates/waygrid-c/include"]
    if "C" in flags.only:
        subprocess.run(["cc", "-O2", *sources, "-lpthread", "-ldl", "-lm", "-o", program], check=True)
    interfaces: dict[str, Callable[[], Timings]] = {
        "C": lambda: timings_of([program], as_numbers(job)),
        "Python": lambda: {name: timed(call, job["trips"]) for name, call in python_calls(job).items()},
        "JavaScript": lambda: timings_of(
            ["node", str(ROOT / "bench/js/calls.js"), str(flags.package)], json.dumps(job)
        ),
        "Pipe": lambda: time_pipe(job, flags.release / "waygrid", level),
    }
    return {name: run() for name, run in interfaces.items() if name in flags.only}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--side", type=int, default=512, help="of the large map")
    parser.add_argument("--only", nargs="+", default=["C", "Python", "JavaScript", "Pipe"])
    parser.add_argument("--release", type=Path, default=ROOT / "target/release")
    parser.add_argument("--package", type=Path, default=ROOT / "crates/waygrid-wasm/dist")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sizes = [(80, 45), (flags.side, flags.side)]
        maps = [measure(make_job(*size, flags.seed), flags, Path(folder)) for size in sizes]
    names = dict.fromkeys(name for interface in ("Python", *maps[0]) for name in maps[0].get(interface, {}))
    print("| Call |", " | ".join(maps[0]), "|\n| --- |" + " ---: |" * len(maps[0]))
    for name in names:
        for timings in maps:
            # A peer's row is named after the call whose sum it must match. Each library sees other cells.
            sums = {it[key][1] for it in timings.values() for key in (name, name.split(":")[0]) if key in it}
            if len(sums) > 1 and not name.endswith("tcod"):
                raise SystemExit(f"the interfaces disagree on {name}: {sums}")
        cells = (
            ", ".join(f"{float(f'{it[key][name][0]:.2g}'):g}" for it in maps) if name in maps[0][key] else ""
            for key in maps[0]
        )
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
