"""Queries, edits, threads and pictures."""

import heapq
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

from waygrid import Action, InputError, Level, LimitError, Solver, Walker


def dijkstra(costs, start):
    best = np.full(costs.shape, np.inf)
    queue = [(0.0, start)]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if cost < best[y, x]:
            best[y, x] = cost
            for to in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
                if 0 <= to[0] < costs.shape[1] and 0 <= to[1] < costs.shape[0]:
                    heapq.heappush(queue, (cost + costs[to[::-1]], to))
    return best


@pytest.mark.parametrize("prices", [[1, 1, np.inf], [0, 1, 2.5, 7, np.inf]])
@pytest.mark.parametrize("prepared", [False, True])
def test_every_way_to_ask_agrees_with_a_plain_search(prices, prepared):
    costs = np.random.default_rng(1).choice(prices, (13, 21))
    costs[5, 7:10] = 1
    solver = Solver(Level(costs=costs))
    if prepared:
        solver.prepare()
    best = dijkstra(costs, (8, 5))
    assert np.array_equal(solver.field((8, 5)), best)
    assert np.array_equal(solver.field((8, 5), max_cost=4), np.where(best <= 4, best, np.inf))

    queries = np.array([[(8, 5), (x, y)] for y, x in np.ndindex(costs.shape)])
    with ThreadPoolExecutor(3) as pool:
        one_by_one = list(pool.map(lambda pair: solver.solve(*pair), queries))
    for (start, goal), *routes in zip(queries, one_by_one, solver.batch(queries, threads=2), strict=True):
        expected = best[goal[1], goal[0]]
        assert solver.cost(start, goal) == (None if expected == np.inf else expected)
        for route in routes:
            assert (route is None) == (expected == np.inf)
            if route:
                assert route.cost == expected == costs[route.indices][1:].sum()
                assert route.path[[0, -1]].tolist() == [list(start), list(goal)]
                assert (np.abs(np.diff(route.path, axis=0)).sum(axis=1) == 1).all()


def test_a_route_tells_its_waits_and_throws():
    hazards = [{"at": (1, 0), "until": 3}]
    route = Level(map="S.=.G", tiles={"=": {"ice": True}}, hazards=hazards, moves={"wait": 1}).solve()
    assert route.actions[0] == Action(step=(0, 0), to=(0, 0), tick=2, cost=2, repeat=2)
    assert route.path.tolist() == [[0, 0], [1, 0], [3, 0], [4, 0]]
    assert (route.start, route.end, route.ticks, route.reaches_goal) == ((0, 0), (4, 0), 5, True)
    assert Level(map="S..\n##G").solve().corners.tolist() == [[0, 0], [2, 0], [2, 1]]


def test_queries_take_several_cells_a_tick_and_a_walker():
    tiles = {"x": {"needs": "axe"}, "^": {"hazard": {"until": 9}}}
    solver = Solver(Level(map="Sx^.#G", tiles=tiles, abilities={"axe": {"charges": 1}}))
    assert solver.cost(goal=(3, 0)) is None
    assert solver.cost(goal=[(5, 0), (3, 0)], tick=7) == 3
    assert solver.cost(goal=(3, 0), tick=7, walker=Walker(charges={"axe": 0})) is None
    nearest = solver.solve(tick=7, nearest=True)
    assert (nearest.end, nearest.reaches_goal) == ((3, 0), False)


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"start": (-1, 0)}, InputError, "off the map"),
        ({"goal": (0, 3)}, InputError, "off the map"),
        ({"goal": (0.5, 1)}, TypeError, "whole numbers"),
        ({"goal": (0, 0, 0)}, TypeError, "whole numbers"),
        ({"goal": 4}, TypeError, "whole numbers"),
        ({"gaol": []}, TypeError, "gaol"),
        ({"extra": -np.eye(2, 4)}, InputError, r"-1.0 at cell \[0, 0\]"),
        ({"tick": -1}, InputError, "`tick`"),
        ({"walker": Walker(keys="brass")}, TypeError, "list of names"),
        ({"budget": 0}, LimitError, "budget"),
    ],
)
def test_bad_queries_are_refused(keywords, error, words):
    with pytest.raises(error, match=words):
        Solver(Level(map="S.5.\n.3#G")).solve(**keywords)


def test_a_batch_names_its_bad_query():
    solver = Solver(Level(size=(3, 3)))
    assert solver.batch([]) == []
    for bad in [(3, 0), (-1, 0)]:
        with pytest.raises(InputError, match=r"^query 1: .*off the map"):
            solver.batch([((0, 0), (1, 1)), ((0, 0), bad)])


def test_edits_take_effect_and_a_bad_one_changes_nothing():
    solver = Solver(Level(map="S.G\n..."))
    solver.prepare()
    solver.set_tile((1, 0), wall=True)
    assert solver.cost() == solver.level.solve().cost == 4
    with pytest.raises(InputError, match=r"^unknown key `cots`"):
        solver.set_tile((1, 0), cots=2)
    with pytest.raises(InputError, match="ability"):
        solver.set_tile((1, 0), needs="wings")
    assert solver.cost() == 4
    solver.set_tile((1, 0))
    assert solver.cost() == 2


def test_check_finds_softlocks_and_reasons():
    trap = Solver(Level(map="G.S>..", tiles={">": {"exits": ["east"]}})).check()
    assert (trap.ok, trap.route.cost, trap.unique, trap.softlock.end) == (False, 2, True, (3, 0))
    assert "softlock" in trap.softlock.to_svg()
    walled = Solver(Level(map="S#G")).check()
    assert (walled.ok, walled.route, walled.unique) == (False, None, False)
    assert walled.reason.kind == "sealed" and "wall" in str(walled.reason)
    [spare] = Solver(Level(map="SGk", tiles={"k": {"key": "spare"}})).check().findings[:1]
    assert (spare.kind, spare.at) == ("unreached_key", (2, 0))
    assert Solver(Level(map="S.\n.G")).check().ok
    with pytest.raises(LimitError):
        Solver(Level(map="S....G")).check(budget=1)


def test_things_draw_themselves_but_never_a_stale_route():
    solver = Solver(Level(map="S.G"))
    route = solver.solve()
    for thing in [route, solver, solver.level, Level(size=(2, 2))]:
        assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")
    assert "cost 2" in route.to_svg()
    solver.set_tile((1, 0), wall=True)
    assert route._repr_svg_() is None
    with pytest.raises(InputError, match="edited"):
        route.to_svg()


@pytest.mark.parametrize(
    "search",
    [Solver.solve, Solver.check, lambda solver: solver.batch([(None, None)] * 4)],
    ids=["solve", "check", "batch"],
)
def test_ctrl_c_from_another_thread_stops_a_search(search, press_ctrl_c):
    # With no limit to end it, a tour of 40 keys would outlast the watchdog. The timer needs the GIL to be free.
    places = np.random.default_rng(0).choice(60 * 60, 40, replace=False)
    keys = [{"at": divmod(int(place), 60), "key": f"k{place}"} for place in places]
    rules = {"cells": keys, "goal": {"keys": [key["key"] for key in keys]}, "moves": {"turn": 1}}
    solver = Solver(Level(size=(60, 60), start=(0, 0), limits={"states": 2**60, "memory": 2**60}, **rules))
    press_ctrl_c()
    with pytest.raises(KeyboardInterrupt):
        search(solver)
    assert solver.cost(walker=Walker(keys=rules["goal"]["keys"])) == 0
