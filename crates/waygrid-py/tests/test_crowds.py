"""Plans and running crowds."""

import pickle

import numpy as np
import pytest

from waygrid import Collision, Crowd, InputError, Level, Solver, find_plan

CORRIDOR = np.array([[1, 1, 1, 1, 1], [np.inf, np.inf, np.inf, 1, np.inf]])
ENDS = np.array([(0, 0), (4, 0)])


def test_an_array_and_two_lists_give_a_plan_that_the_referee_accepts():
    plan = find_plan(costs=CORRIDOR, starts=ENDS, goals=ENDS[::-1])
    assert (plan.status, plan.cost, plan.bound, plan.makespan, plan.blocked) == ("solved", 11, 11, 7, [])
    assert plan.places.shape == (8, 2, 2)
    assert plan.places[-1].tolist() == ENDS[::-1].tolist()
    solver = Solver(Level(costs=CORRIDOR))
    assert solver.replay_plan(pickle.loads(pickle.dumps(plan)), ENDS, ENDS[::-1]).valid
    alone = [solver.solve(*ENDS), solver.solve(*ENDS[::-1])]
    assert solver.replay_plan(alone, ENDS, ENDS[::-1]).collision == Collision(2, (0, 1), (2, 0), "cover")

    turned = find_plan(costs=CORRIDOR, starts=ENDS[:, ::-1], goals=ENDS[::-1, ::-1], order="rc")
    assert turned.places.tolist() == plan.places[..., ::-1].tolist()
    assert not find_plan(costs=CORRIDOR[:1], starts=ENDS, goals=ENDS[::-1])


def test_a_scenario_gives_a_level_its_crowd(tmp_path):
    rows = "0,0,4,0\n4,0,0,0\n3,1,3,1\n"
    (tmp_path / "map.txt").write_text(".....\n###.#\n")
    (tmp_path / "rows.csv").write_text(rows)
    level = Level.open(tmp_path / "map.txt", scenario=tmp_path / "rows.csv", walkers=2)
    assert pickle.loads(pickle.dumps(level)).plan().cost == 11
    assert len(Level.parse(".....\n###.#", scenario=rows).walkers) == 3
    with pytest.raises(InputError, match="`plan`"):
        level.solve()


def test_mistakes_are_named():
    solver = Solver(Level(costs=CORRIDOR))
    with pytest.raises(InputError, match="2 starts but 1 goals"):
        solver.plan(ENDS, ENDS[:1])
    with pytest.raises(TypeError, match="`starts` and `goals`"):
        solver.plan(ENDS)
    with pytest.raises(InputError, match="'up'"):
        solver.plan(walkers=[{"at": (0, 0), "steps": ["up"]}])
    with pytest.raises(InputError, match="`walker` must be"):
        Crowd(Level(costs=CORRIDOR)).remove(-1)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_plan_that_would_not_end(threads, press_ctrl_c):
    cells = np.random.default_rng(1).permutation(np.argwhere(np.ones((12, 12))))
    press_ctrl_c()
    with pytest.raises(KeyboardInterrupt):
        find_plan(walls=np.zeros((12, 12)), starts=cells[:90], goals=cells[-90:], budget=2**52, threads=threads)


def test_a_running_crowd_delivers_and_never_collides():
    random = np.random.default_rng(1)
    cells = random.permutation(np.argwhere(np.ones((6, 9))))
    crowd = Crowd(Level(walls=np.zeros((6, 9))), order="rc")
    walkers = [crowd.add(start, goal) for start, goal in zip(cells[:15], cells[15:30], strict=True)]
    deliveries = 0
    for tick in range(1, 41):
        before, moves = crowd.cells, crowd.step()
        assert (moves.tick, moves.walkers.tolist(), moves.stuck.size) == (tick, walkers, 0)
        assert (before + moves.steps == moves.cells).all()
        assert len(np.unique(moves.cells, axis=0)) == 15
        assert all(crowd.has_arrived(walker) for walker in moves.arrived)
        crowd.set_goals(moves.arrived, random.choice(cells, len(moves.arrived)))
        deliveries += len(moves.arrived)
    assert deliveries > 40
    assert (crowd.tick, crowd.cell(0), crowd.cell(15)) == (40, tuple(crowd.cells[0]), None)
