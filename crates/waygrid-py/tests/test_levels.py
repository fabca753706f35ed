"""Levels from arrays, keywords, text and files."""

from pathlib import Path

import numpy as np
import pytest

import waygrid
from waygrid import InputError, Level, Solver

EXAMPLES = Path(__file__).parents[3] / "examples"
WALLS = np.array([[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]])
STEPS = np.array([[0, np.inf, 6, 7], [1, np.inf, 5, np.inf], [2, 3, 4, 5]])

LAYOUTS = {
    "c": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "strided": lambda grid: np.repeat(grid, 3, axis=1)[:, ::3],
    "backwards": lambda grid: grid[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": lambda grid: np.frombuffer(b"x" + grid.tobytes(), grid.dtype, offset=1).reshape(grid.shape),
    "lists": np.ndarray.tolist,
}


def field(**keywords):
    return Solver(Level(**keywords)).field((0, 0))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("dtype", ["?", "u1", "i2", ">i4", "u8", "f2", "f4", "f8", ">f8"])
def test_any_layout_and_type_gives_the_same_level(layout, dtype):
    assert np.array_equal(field(walls=layout(WALLS.astype(dtype))), STEPS)
    assert np.array_equal(field(walkable=layout((1 - WALLS).astype(dtype))), STEPS)
    assert field(costs=layout(WALLS.astype(dtype))).tolist() == [[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]]


def test_infinity_is_a_wall_and_nan_an_error_in_every_kind_of_array():
    assert np.array_equal(field(costs=np.where(WALLS, np.inf, 1)), STEPS)
    assert np.array_equal(field(walkable=np.where(WALLS, np.inf, 1)), STEPS)
    assert np.array_equal(field(walls=np.where(WALLS, np.inf, 0)), STEPS)
    for name in ["walls", "walkable", "costs"]:
        with pytest.raises(InputError, match=r"NaN at cell \[2, 0\]"):
            Level(**{name: [[1, 1, np.nan]]})


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({}, TypeError, "exactly one"),
        ({"walls": WALLS, "map": "S.G"}, TypeError, "exactly one"),
        ({"walls": [0, 1]}, InputError, "shape is"),
        ({"walls": [[]]}, InputError, "shape is"),
        ({"costs": [["a"]]}, TypeError, "real numbers"),
        ({"costs": np.ma.masked_equal(WALLS, 1)}, InputError, "masked"),
        ({"costs": [[1, -2]]}, InputError, r"\[1, 0\]"),
        ({"walls": WALLS, "start": (1, 0)}, InputError, "^start: .*wall"),
        ({"walls": WALLS, "moves": {"stpes": "eight"}}, InputError, "^moves: .*did you mean `steps`"),
        ({"map": "S.G", "hazrds": []}, InputError, "^unknown key `hazrds`"),
        ({"map": "S.G", "start": object()}, TypeError, "a rule cannot be"),
        ({"size": (9, 9), "limits": {"cells": 80}}, waygrid.LimitError, "80 cells"),
        ({"walls": WALLS, "limits": {"cells": 5}}, waygrid.LimitError, "5 cells"),
        ({"walls": WALLS, "limits": {"cels": 5}}, InputError, "no limit called"),
    ],
)
def test_mistakes_are_named(keywords, error, words):
    with pytest.raises(error, match=words):
        Level(**keywords)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_keywords_can_say_all_that_a_level_file_can(path):
    tomllib = pytest.importorskip("tomllib")
    from_keywords = Level(**tomllib.loads(path.read_text(encoding="utf-8")))
    assert from_keywords.to_toml() == Level.open(path).to_toml()


def test_names_stay_text():
    name = 'k"\n\\ = {\x7f\u00e9\U0001f511'
    level = Level(map="k.S|G", tiles={"k": {"key": name}, "|": {"door": name}})
    assert level.solve().cost == 6
    assert Solver(level).cost(walker=waygrid.Walker(keys=[name])) == 2


def test_rules_are_laid_over_arrays_text_and_files(tmp_path):
    rules = {"moves": {"steps": "eight", "diagonal": np.float32(1), "corners": 2}}
    assert Level(walls=WALLS, start=np.array([0, 0]), goal=[(3, 0), (2, 0)], **rules).solve().cost == 4
    assert Level.parse("S.\n.G", **rules).solve().cost == 1
    (tmp_path / "maze.txt").write_text("S~G")
    (tmp_path / "rules.toml").write_text("tiles.'~'.cost = 5")
    assert Level.open(tmp_path / "maze.txt", rules_file=tmp_path / "rules.toml").solve().cost == 6
    assert Level.open(EXAMPLES / "chess.txt", format="chess").solve().cost == 12


def test_an_editor_s_map_is_read_with_its_notes():
    level = Level.open(EXAMPLES / "foundry.tmx")
    assert level.notes
    assert level.solve().cost == Level.parse(level.to_toml()).solve().cost


def test_a_file_s_mistake_has_its_place(tmp_path):
    (tmp_path / "bad.toml").write_text("map = 'S.G'\nmoves.wait = -1")
    with pytest.raises(ValueError, match=r"bad\.toml:2:14: "):
        Level.open(tmp_path / "bad.toml")
    with pytest.raises(OSError, match="no such file"):
        Level.open(tmp_path / "absent.toml")


def test_a_warning_points_at_the_caller():
    with pytest.warns(waygrid.LevelWarning, match="brass") as caught:
        Level(map="SDG", tiles={"D": {"door": "brass"}})
    assert caught[0].filename == __file__


def test_keywords_settle_what_a_file_leaves_in_doubt():
    ends = {"start": (0, 0), "goal": (1, 1)}
    assert Level.parse("0,1\n1,1", costs=True, **ends).solve().cost == 2
    assert Level.parse("0,1,2\n2,4,9\n6,8,9", labels="top", floor=4, **ends).solve().cost == 9
    assert Level.parse("1,0\n0,1", wall_list=(2, 2), **ends).solve() is None


def test_marks_name_walls_starts_and_goals():
    assert Level.parse("@X$\no*o\nooo", wall=["X", "*"], start="@", goal=["$"]).solve().cost == 6
    assert Level.parse("[[0, -1, 0], [0, 0, 0]]", wall=-1, start=(0, 0), goal=[2, 0]).solve().cost == 4
    with pytest.raises(InputError, match="--wall"):
        Level.parse("[[0, 1], [0, 0]]")
