//! Tiles' own looks, and the marks of rules that have no picture.

use waygrid::{Level, LevelBuilder, Tile, Variable};
use waygrid_draw::Style;
use waygrid_draw::words::columns;

use crate::{PLAIN, with_scene};

/// The second row of the board, and the whole drawing.
fn drawn(level: LevelBuilder) -> (String, String) {
    let drawing = with_scene(level, |_, scene| waygrid_draw::terminal(scene, &PLAIN).unwrap());
    (drawing.lines().nth(2).unwrap()[4..].to_owned(), drawing)
}

#[test]
fn label_symbol_and_fill_are_obeyed_and_stay_text() {
    let water = Tile::floor().with_cost(3.0).with_label("<i>water").with_symbol("<").with_fill("#8cf");
    let tree = Tile::wall().with_label("tree").with_symbol("木");
    let level = || Level::from_map("S.G\n~T#").legend('~', water.clone()).legend('T', tree.clone());
    let (row, drawing) = drawn(level());
    assert_eq!((&*row, columns(&row)), (" < 木 ███", 9));
    assert!(drawing.contains("< <i>water") && drawing.contains("木 tree"), "{drawing}");
    let svg = with_scene(level(), |_, scene| waygrid_draw::svg(scene, &Style::default()).unwrap());
    assert!(["fill=\"#88ccff\"", ">&lt;i&gt;water<", ">&lt;<"].iter().all(|text| svg.contains(text)));
    assert!(!svg.contains("<i>"));
}

#[test]
fn every_name_that_a_fill_may_have_is_a_colour() {
    let svg = |tile| {
        let level = Level::from_map("SxG").legend('x', tile);
        with_scene(level, |_, scene| waygrid_draw::svg(scene, &Style::default()).unwrap())
    };
    let tile = Tile::floor().with_symbol("x");
    let unfilled = svg(tile.clone());
    for &name in Tile::FILL_NAMES {
        assert_ne!(svg(tile.clone().with_fill(name)), unfilled, "{name}");
    }
}

#[test]
fn rules_have_marks_of_their_own_and_the_floor_has_none() {
    let deadly = |text: &str| Tile::floor().with_deadly_expr(text.parse().unwrap());
    let level = Level::from_map("S...G\nHab.P").variable("n", Variable::new(0));
    let level = level.legend('.', Tile::floor().with_cost_expr("1 + (dy < 0)".parse().unwrap()));
    let level = level.legend('H', Tile::floor().with_condition("dx == 0".parse().unwrap()));
    let (row, drawing) =
        drawn(level.legend('a', deadly("n == 0")).legend('b', deadly("n < 1")).legend('P', Tile::floor()));
    assert_eq!(row, "<H>^a^^b^ · <P>");
    for meaning in ["<H> open if `dx == 0`", "· floor: costs `1 + (dy < 0)`", "^b^ deadly while `n < 1`"] {
        assert!(drawing.contains(meaning), "{drawing}");
    }
}
