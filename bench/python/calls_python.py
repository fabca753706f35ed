"""The Python part of `calls.py`."""

from typing import Any

import numpy as np
import tcod.map
from calls_job import Call, Cell, Job
from w9_pathfinding.envs import Grid
from w9_pathfinding.mapf import ReservationTable, SpaceTimeAStar

from waygrid import Level, Overlay, Route, Solver, Unit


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

    # No other interface has these two, so fields check them.
    for start, _, far in job["trips"]:
        for overlay, goal in ((influence, fifth[start]), (monsters[start], far)):
            expected = solver.routes_from(start, max_cost=200, overlay=overlay).cost(goal)
            if not np.isclose(solver.cost(start, goal, overlay=overlay), expected):
                raise SystemExit(f"a route and a field disagree from {start}")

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
