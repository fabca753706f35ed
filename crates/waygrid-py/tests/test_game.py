"""What a game needs: overlays, profiles, paused searches, flows, edits and pickling."""

import copy
import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import waygrid
from waygrid import InputError, Level, Link, Overlay, Solver, Unit, tables


def pond():
    duck = tables.Profile(tiles={"~": tables.Tile(cost=1)})
    return Level(map="S.~.G\n.....", tiles={"~": {"wall": True}}, moves={"wait": 1}, profiles={"duck": duck})


def test_an_overlay_holds_for_one_query():
    solver = Solver(Level(size=(3, 2), moves={"wait": 1}))
    mask = np.array([[True, True, False], [False, False, False]])
    extra = np.array([[0, 0, 0], [0, 5, 0]])
    for overlay in (Overlay(avoid=[(0, 0), (1, 0)], extra={(1, 1): 5}), Overlay(avoid=mask, extra=extra)):
        assert solver.cost((0, 0), (2, 0), overlay=overlay) == 9
        assert solver.field((0, 0), overlay=overlay)[0, 2] == 9
    first = solver.solve((0, 0), (2, 0))
    assert first.cost == 2
    assert solver.cost((2, 0), (0, 0), overlay=Overlay(units=[first]), safe=True) == 4
    assert solver.cost((1, 1), (2, 0), overlay=Overlay(units=[first]), safe=True) is None
    assert solver.cost((1, 1), (2, 0), overlay=Overlay(units=[Unit(first, leaves=True)]), safe=True) == 3
    with pytest.raises(InputError, match="shape"):
        solver.cost((0, 0), (2, 0), overlay=Overlay(avoid=mask.T))


def test_a_kept_overlay_follows_every_change():
    dice, level = random.Random(1), Level(size=(6, 5), moves={"wait": 1})
    solver, overlay, array = Solver(level), Overlay(avoid=[], extra={}), np.zeros((5, 6), np.float32)

    def cell():
        return dice.randrange(6), dice.randrange(5)

    changes = [
        lambda: overlay.avoid.append(dice.choice([tuple, list])(cell())),
        lambda: [it.__setitem__(0, cell()[0]) for it in overlay.avoid if isinstance(it, list)],
        lambda: overlay.avoid.clear(),
        lambda: overlay.extra.__setitem__(cell()[::-1] if overlay.extra is array else cell(), dice.randrange(4)),
        lambda: setattr(overlay, "extra", dice.choice([array, {}, array.astype(int), np.asfortranarray(array)])),
        lambda: overlay.units.append(Solver(level).solve(cell(), cell())),
        lambda: overlay.units.insert(0, dice.choice([Unit, list, np.array])([cell(), cell()])),
        lambda: [it.append(cell()) for it in overlay.units if isinstance(it, list)],
        lambda: overlay.units and overlay.units.pop(dice.randrange(len(overlay.units))),
        lambda: overlay.units and overlay.units.pop(),
    ]
    costs = set()
    for _ in range(600):
        change = dice.choice(changes)
        if change is not changes[3] or overlay.extra is array or isinstance(overlay.extra, dict):
            change()
        ends, tick = (cell(), cell()), dice.randrange(2)
        costs.add(cost := solver.cost(*ends, overlay=overlay, tick=tick))
        assert cost == Solver(level).cost(*ends, overlay=overlay, tick=tick)
    assert len(costs) > 8


def test_answers_keep_the_extra_costs_that_they_were_made_with():
    solver, extra = Solver(Level(map="S.G")), np.ones((1, 3))
    field, flow, search = solver.routes_from(extra=extra), solver.flow(extra=extra), solver.begin(extra=extra)
    extra[:] = 7
    solver.set_tile((0, 0), cost=2)
    flow.repair()
    assert search.run(99)
    assert (field.route_to((2, 0)).cost, flow.route_from((0, 0)).cost, search.route.cost) == (4, 4, 4)
    assert solver.cost(extra=extra) == 16
    extra[0, 1] = np.nan
    with pytest.raises(InputError, match="NaN"):
        solver.cost(extra=extra)


def test_masks_are_ends_and_a_flow_gives_arrays():
    solver = Solver(Level(map="..#\n..."), order="rc")
    corner = np.arange(6).reshape(2, 3) == 5
    assert (solver.cost(~corner & (solver.costs == 1), corner), solver.cost((0, 0), corner & ~corner)) == (1, None)
    assert solver.batch_costs([((0, 0), []), ((0, 0), corner)], tick=3, safe=True).tolist() == [np.inf, 3]
    flow = solver.flow(corner, avoid=(1, 0))
    assert flow.next_steps.tolist() == [[[0, 1], [1, 0], [0, 0]], [[0, 0], [0, 1], [0, 0]]]
    assert flow.next_indices.tolist() == [[1, 4, -1], [-1, 5, -1]]
    assert waygrid.find_path(walls=np.zeros((3, 2)), start=(0, 0), goal=(1, 2), moves={"steps": "knight"}).ticks == 1


def test_threads_share_a_flow_and_a_search():
    solver = Solver(Level(costs=np.random.default_rng(0).integers(1, 9, (90, 90))))
    flow, search, best = solver.flow((89, 89)), solver.begin((0, 0), (89, 89)), solver.cost((0, 0), (89, 89))

    def work(_):
        solver.set_tile((0, 0), cost=2)
        flow.repair()
        search.run(500)
        return flow.cost((0, 0)), search.restarts >= 0

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(200))) == {(best, True)}


def test_one_edit_serves_every_profile_and_survives_pickling():
    solver = Solver(pond())
    for walker in (solver.copy(), pickle.loads(pickle.dumps(solver)), copy.deepcopy(solver)):
        duck = walker.profile("duck")
        assert (walker.cost(), duck.cost()) == (6, 4)
        duck.set_tiles([(2, 1)], "~")
        assert (walker.cost(), duck.cost((0, 1), (4, 1))) == (None, 4)
    assert solver.cost() == 6
    with pytest.raises(InputError, match="duck"):
        solver.profile("duk")


def test_a_search_pauses_and_is_never_stale():
    solver = Solver(Level(size=(40, 2)))
    search = solver.begin((0, 0), (39, 0))
    assert not search.run(10)
    assert not search.route.reaches_goal
    solver.set_tile((1, 0), wall=True)
    assert search.route is None
    while not search.run(10):
        pass
    assert (search.route.cost, search.restarts) == (41, 1)
    assert search.run(0)
    solver.set_tile((1, 0))
    assert search.route is None
    assert search.run(10**6)
    assert search.route.cost == 39


def test_fields_flows_and_ties():
    solver = Solver(Level(map="S.G\n..."))
    assert list(solver.routes_from().route_to((0, 1))) == [(0, 0), (0, 1)]
    flow = solver.flow()
    assert flow.steps((0, 0)) == [((1, 0), 2), ((0, 1), 4)]
    assert not solver.would_cut((1, 0))
    solver.set_tiles(np.array([[False, True, False], [False, False, False]]), wall=True)
    assert solver.would_cut((1, 1))
    flow.repair()
    assert (flow.step((0, 0)), flow.cost((0, 0)), flow.advise((0, 1))) == ((0, 1), 4, ((1, 0), 3))
    assert flow.costs.tolist() == [[4, np.inf, 0], [3, 2, 1]]
    assert len(flow.route_from((0, 0))) == 5
    ties = Solver(Level(size=(3, 3))).ties((0, 0), (2, 2))
    assert (ties.count, ties.cost, len(ties.cells), len(ties.routes(4))) == (6, 4, 9, 4)


def test_costs_and_dangers_are_edited():
    solver = Solver(Level(map="S.G\n..."))
    costs = solver.costs
    costs[0, 1] = 9
    solver.set_costs(costs)
    assert solver.batch_costs([((0, 0), (2, 0)), ((0, 0), (1, 0))]).tolist() == [4, 9]
    dangers = {"hazards": [{"at": (1, 1)}], "patrols": [{"path": [(0, 1), (1, 1)], "from": 1}]}
    solver.add_dangers(**dangers)
    assert (solver.cost(), solver.patrols_at(0), solver.patrols_at(2)) == (10, [None], [(1, 1)])
    assert (solver.remove_dangers(**dangers), solver.cost()) == (2, 4)


def test_steps_are_played_one_at_a_time():
    level = Level(map="Sk#G", tiles={"k": {"key": "brass"}}, links=[{"from": (1, 0), "to": (3, 0)}])
    solver = Solver(level)
    assert solver.take_step((0, 1)) is None
    turn = solver.take_step((1, 0))
    assert solver.legal_steps(turn.end) == [(-1, 0), Link((3, 0))]
    assert solver.take_step(Link((3, 0)), turn.end, tick=turn.tick, walker=turn.walker).valid
    assert solver.solve().walker.keys == {"brass"}
    assert solver.replay(solver.solve()).valid
    replay = solver.replay([(1, 0), (1, 0)])
    assert (replay.valid, replay.actions, replay.end) == (False, 1, (1, 0))
    crumbling = Solver(Level(map="Sc.G", tiles={"c": {"becomes": "#"}})).take_step((1, 0), (1, 0))
    assert Solver(crumbling.level).legal_steps(crumbling.end) == [(1, 0)]
    assert Solver(crumbling.level).cost(crumbling.end) == 1


def test_cells_as_rows_and_columns():
    walls = np.zeros((2, 5), bool)
    route = waygrid.find_path(walls=walls, start=(0, 0), goal=(1, 4), diagonal=True, order="rc")
    assert (route.end, route.path[-1].tolist(), len(route)) == ((1, 4), [1, 4], 5)
    assert {action.step for action in route.actions} == {(0, 1), (1, 1)}
    loaded = pickle.loads(pickle.dumps(route))
    assert (list(loaded), loaded.cost) == (list(route), pytest.approx(route.cost))
    solver = Solver(Level(walls=walls), order="rc")
    assert solver.smooth(route).tolist() == [[0, 0], [1, 4]]
    solver.set_tile((0, 2), wall=True)
    assert solver.costs[0, 2] == np.inf
    assert not solver.line_of_sight((0, 0), (0, 4))


def test_the_typed_dictionaries_have_the_keys_of_the_schema():
    schema = json.loads((Path(__file__).parents[3] / "schema/level.schema.json").read_text(encoding="utf-8"))
    for name in tables.__all__:
        keys = set(schema["definitions"]["TileFields" if name == "Tile" else f"{name}Table"]["properties"])
        assert getattr(tables, name).__optional_keys__ == keys | ({"at"} if name == "Tile" else set())
