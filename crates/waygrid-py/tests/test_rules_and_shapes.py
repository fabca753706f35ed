"""Variables, crates, fences, other prices, hexes, floors, links and teams."""

import pickle

import numpy as np
import pytest

from waygrid import InputError, Level, Link, Move, Solver, Walker, find_path

SMALL_KEYS = {
    "k": {"do": "keys += 1", "becomes": "."},
    "D": {"if": "keys > 0", "do": "keys -= 1", "becomes": "."},
}


def test_variables_go_in_with_the_walker_and_come_out_with_the_route():
    level = Level(map="SkDDG", vars={"keys": 0, "on": np.True_}, tiles=SMALL_KEYS, title="Two doors")
    assert (level.title, level.vars, level.solve()) == ("Two doors", {"keys": 0, "on": 1}, None)
    route = Solver(level).solve(walker=Walker(vars={"keys": 3}))
    assert (route.cost, route.vars) == (4, {"keys": 2, "on": 1})
    with pytest.raises(InputError, match="did you mean `keys`"):
        Solver(level).solve(walker=Walker(vars={"kyes": 1}))


def test_a_mistake_in_an_expression_names_its_keyword():
    with pytest.raises(InputError, match=r"^tiles: .*unknown name `keys`"):
        Level(map="SDG", tiles=SMALL_KEYS)


def test_an_edit_can_have_a_condition():
    solver = Solver(Level(map="S.G", vars={"on": False}))
    solver.set_tile((1, 0), if_="on")
    assert (solver.cost(), solver.cost(walker=Walker(vars={"on": 1}))) == (None, 2)


def test_a_three_dimensional_array_is_floors():
    walls = np.array([[[0, 0, 1]], [[1, 0, 0]]])
    level = Level(walls=walls, links=[{"from": (1, 0, 0), "to": np.array([1, 0, 1]), "cost": 5}])
    solver = Solver(level)
    route = solver.solve((0, 0, 0), (2, 0, 1))
    assert (level.floors, route.cost, route.end) == (2, 7, (2, 0, 1))
    assert route.path.tolist() == [[0, 0, 0], [1, 0, 0], [1, 0, 1], [2, 0, 1]]
    assert [action.link for action in route.actions] == [None, (1, 0, 1), None]
    assert solver.field((0, 0, 0))[route.indices].tolist() == [0, 1, 6, 7]
    with pytest.raises(TypeError, match="three whole numbers"):
        solver.solve((0, 0), (2, 0, 1))


@pytest.mark.parametrize(
    ("rules", "cost"),
    [({}, 6), ({"hex": "odd-r"}, 5), ({"wrap": "x"}, 3), ({"moves": {"size": 2}}, None)],
)
def test_shapes_are_keywords(rules, cost):
    assert Solver(Level(costs=np.ones((3, 5)), **rules)).cost((0, 0), (4, 2)) == cost


def test_sokoban_counts_moves_or_pushes():
    puzzle = "######\n#@ $.#\n######"
    assert [Level.parse(puzzle, pushes=pushes).solve().cost for pushes in (False, True)] == [2, 1]


def test_values_that_no_rule_can_have_are_refused():
    endless = []
    endless.append(endless)
    for rules, words in [
        ({"start": endless}, "nest"),
        ({"moves": {"wait": np.inf}}, "finite"),
        ({"moves": [4]}, "table"),
    ]:
        with pytest.raises(InputError, match=words):
            Level(map="S.G", **rules)


def test_fences_outlast_new_costs_and_pickling():
    solver = Solver(Level(costs=np.ones((2, 2)), cells=[{"at": (0, 0), "fences": ["east"]}]))
    assert not solver.line_of_sight((0, 0), (1, 0))
    solver.set_costs([[5, 1], [2, 1]])
    assert [it.cost((0, 0), (1, 0)) for it in (solver, pickle.loads(pickle.dumps(solver)))] == [4, 4]


@pytest.mark.parametrize(
    ("rules", "cost"),
    [({}, 7), ({"average": True}, 7.5), ({"pay_start": True}, 9), ({"average": True, "pay_start": True}, 9.5)],
)
def test_a_step_can_pay_the_mean_and_a_route_its_start(rules, cost):
    costs = np.array([[2, 6, 1]])
    route = find_path(costs=costs, start=(0, 0), goal=(2, 0), **rules)
    assert route.cost == cost == route.start_cost + sum(action.cost for action in route.actions)
    assert pickle.loads(pickle.dumps(route)).cost == cost
    level = pickle.loads(pickle.dumps(Level(costs=costs, moves=rules)))
    assert Solver(level).field((0, 0))[0, 2] == cost


def test_a_teams_route_says_who_moves_and_how_far():
    walkers = [{"at": "A", "name": "red", "goal": (3, 0)}, {"at": "B", "steps": ["south"]}]
    level = Level(map="A.B.\n##.#", moves={"reach": 3}, team={"moves": "in-turn"}, walkers=walkers)
    level = pickle.loads(pickle.dumps(level))
    solver = Solver(level, order="rc")
    route = solver.solve()
    assert level.walkers == ["red", "B"]
    assert route.moves == "B: D, red: R3"
    for it in (route, pickle.loads(pickle.dumps(route))):
        assert [(action.walker, action.step, action.length) for action in it.actions] == [
            (1, (1, 0), 1),
            (0, (0, 1), 3),
        ]
        assert it.places.tolist() == [[[0, 0], [0, 2]], [[0, 0], [1, 2]], [[0, 3], [1, 2]]]
        assert solver.replay(it).valid
    turn = solver.take_step(route.actions[0])
    assert turn.places == [(0, 0), (1, 2)]
    assert Move((0, 1), 0, 3) in Solver(turn.level, order="rc").legal_steps()
    with pytest.raises(InputError, match="walker"):
        solver.replay([Move((0, 1), -1)])


def test_a_link_is_taken_from_its_own_walkers_cell():
    walkers = [{"at": (0, 0)}, {"at": (2, 0), "goal": (4, 0)}]
    links = [{"from": (2, 0), "to": (4, 0)}]
    solver = Solver(Level(walls=[[0, 1, 0, 1, 0]], team={"moves": "in-turn"}, walkers=walkers, links=links))
    assert solver.legal_steps() == [Move(Link((4, 0)), 1)]
    assert solver.solve().actions[0].link == (4, 0)
    assert solver.replay(solver.solve()).valid
