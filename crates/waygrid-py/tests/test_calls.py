"""The table of cases that every interface runs."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from waygrid import Crowd, InputError, Level, LimitError, Link, Move, Solver, Unit

LEVELS = json.loads((Path(__file__).parents[2] / "waygrid-json/tests/calls.json").read_text(encoding="utf-8"))


def numbers(costs):
    return np.where(np.isinf(costs), None, costs).tolist()


def step(given):
    if isinstance(given, Move):
        fields = {
            "walker": given.walker,
            "step": list(given.step),
            "length": given.length if given.length > 1 else None,
        }
        return {key: value for key, value in fields.items() if value is not None}
    return {"link": list(given.to)} if isinstance(given, Link) else given and list(given)


def solve(solver, start, goal, **options):
    route = solver.solve(start, goal, **options)
    for other in solver.batch([(start, goal)], **options):
        assert (other and other.cost) == (route and route.cost)
    if route is None:
        return {"status": "unreachable"}
    return {"status": "solved" if route.reaches_goal else "nearest", "cost": route.cost}


def field(solver, start, _goal, at=None, **options):
    field = solver.routes_from(start, **options)
    return {"costs": [field.cost(cell) for cell in at] if at else numbers(field.costs)}


def flow(solver, _start, goal, at=None, **options):
    flow = solver.flow(goal, **options)
    if at is None:
        return {"costs": numbers(flow.costs)}
    return {"costs": [flow.cost(cell) for cell in at], "steps": [step(flow.step(cell)) for cell in at]}


def reach(solver, start, _goal, **options):
    field = solver.routes_from(start, **options)
    return {"cells": field.cells.tolist(), "costs": field.cell_costs.tolist()}


def best_steps(solver, start, goal, **options):
    ways = solver.flow(goal, **options).steps(start)
    return {"steps": [step(first) for first, _ in ways], "costs": [cost for _, cost in ways]}


def ties(solver, start, goal, **options):
    ties = solver.ties(start, goal, **options)
    return {"cost": ties.cost, "count": ties.count}


def move(given):
    return Move(**given) if isinstance(given, dict) else given


def replay(solver, start, goal, steps, **options):
    played = solver.replay(map(move, steps), start, goal, **options)
    return vars(played) | {"places": [*map(step, played.places)], "chasers": [*map(step, played.chasers)]}


def take_step(solver, start, goal, step, **options):
    turn = solver.take_step(move(step), start, goal, **options)
    return {"legal": turn is not None, "cost": turn and turn.cost}


def replay_plan(solver, *ends, routes, **options):
    return json.loads(json.dumps(asdict(solver.replay_plan(routes, *ends, **options))))


def crowd_answer(running, crowd, walkers=(), goals=()):
    if crowd == "add":
        return {"walkers": [running.add(**walker) for walker in walkers]}
    if crowd == "remove":
        return running.remove(*walkers)
    if crowd == "set_goals":
        return running.set_goals(walkers, goals)
    if crowd == "step":
        return {key: np.array(value).tolist() for key, value in asdict(running.step()).items()}
    walkers = running.walkers.tolist()
    arrived = [*filter(running.has_arrived, walkers)]
    return {"tick": running.tick, "walkers": walkers, "cells": running.cells.tolist(), "arrived": arrived}


CALLS = {
    "solve": solve,
    "cost": lambda solver, *ends, **options: {"cost": solver.cost(*ends, **options)},
    "path": lambda solver, *ends, **options: {"path": solver.solve(*ends, **options).path_by_tick.tolist()},
    "smooth": lambda solver, *ends, **options: {"path": solver.smooth(solver.solve(*ends, **options)).tolist()},
    "field": field,
    "flow": flow,
    "range": reach,
    "best_steps": best_steps,
    "ties": ties,
    "would_cut": lambda solver, *ends, cells, **options: {"cuts": solver.would_cut(cells, *ends, **options)},
    "legal_steps": lambda solver, start, _, **options: {"steps": [*map(step, solver.legal_steps(start, **options))]},
    "take_step": take_step,
    "replay": replay,
    "line_of_sight": lambda solver, _, goal, **options: {"visible": solver.line_of_sight((0, 0), goal, **options)},
    "field_of_view": lambda solver, *_, **options: {"cells": solver.field_of_view((0, 0), **options).tolist()},
    "patrols": lambda solver, *_, tick=0: {"cells": [*map(step, solver.patrols_at(tick))]},
    "check": lambda solver, *ends, **options: {"solvable": solver.check(*ends, **options).route is not None},
    "plan": lambda solver, *ends, **options: vars(solver.plan(*ends, **options)),
    "replay_plan": replay_plan,
}


def answer(solver, request):
    match request:
        case {"set": cells, "tile": str(character)}:
            return solver.set_tiles(cells, character)
        case {"set": cells, "tile": fields}:
            return solver.set_tiles(cells, **fields)
        case {"set": cells, "cost": cost}:
            costs = solver.costs
            costs[tuple(np.transpose(cells)[::-1])] = cost
            return solver.set_costs(costs)
        case {"add_dangers": dangers}:
            return solver.add_dangers(**dangers)
        case {"remove_dangers": dangers}:
            return {"removed": solver.remove_dangers(**dangers)}
    options = dict(request)
    call, start, goal = CALLS[options.pop("ask", "solve")], options.pop("from", None), options.pop("to", None)
    if "extra" in options:
        options["extra"] = {(x, y): cost for x, y, cost in options["extra"]}
    if "units" in options:
        options["units"] = [Unit(it.pop("cells"), **it) if isinstance(it, dict) else it for it in options["units"]]
    return call(solver, start, goal, **options)


@pytest.mark.parametrize("table", LEVELS)
def test_every_case_is_answered(table):
    level = Level.parse(table["level"])
    crowd = Crowd(level) if "crowd" in table["cases"][0][0] else None
    solver = crowd.solver if crowd else Solver(level)
    for request, expected in table["cases"]:
        try:
            given = crowd_answer(crowd, **request) if "crowd" in request else answer(solver, request)
        except (InputError, LimitError) as error:
            given = {"status": "unknown" if isinstance(error, LimitError) else "error", "message": str(error)}
        assert expected or given is None, (request, given)
        assert {key: given.get(key) for key in expected} == expected, (request, given)
