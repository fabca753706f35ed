//! Fences, as lines between cells.

use serde_json::Value;
use waygrid::Direction::{self, East, North, South, West};
use waygrid::{Directions, Hex, Wrap};

use super::*;

fn fenced(sides: impl Into<Directions>) -> Tile {
    Tile::floor().with_fences(sides)
}

/// The lines of the board, without its axes.
fn board(level: LevelBuilder) -> Vec<String> {
    let drawing = with_scene(level, |_, scene| waygrid_draw::terminal(scene, &PLAIN).unwrap());
    let lines = drawing.split("\nS start").next().unwrap().lines().skip(1);
    lines.map(|line| line.chars().skip(4).collect()).collect()
}

fn svg(level: LevelBuilder) -> String {
    with_scene(level, |_, scene| waygrid_draw::svg(scene, &Style::default()).unwrap())
}

/// A maze that winds to and fro, in which both cells have each fence.
fn winding(side: u32) -> LevelBuilder {
    let is_open_below = |x: u32, y: u32| y + 1 < side && x == if y.is_multiple_of(2) { side - 1 } else { 0 };
    let cells = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
    cells.fold(corner_to_corner(side, side), |level, (x, y)| {
        let sides = [(North, y == 0 || !is_open_below(x, y - 1)), (South, !is_open_below(x, y))];
        let sides = sides.into_iter().chain([(West, x == 0), (East, x + 1 == side)]);
        level.tile((x, y), fenced(sides.filter(|it| it.1).map(|it| it.0).collect::<Directions>()))
    })
}

#[test]
fn a_fence_looks_the_same_whichever_cell_has_it() {
    let levels = [((0, 0), East), ((1, 0), West)]
        .map(|(cell, side)| Level::builder(2, 2).start((0, 0)).goal(Goal::at([(1, 0)])).tile(cell, fenced([side])));
    assert_eq!(board(levels[0].clone())[..4], ["    ║", "  S ║ G", "  ┃ ║ ┃", "  ┗━━━┛"]);
    assert_eq!(board(levels[0].clone()), board(levels[1].clone()));
    assert_eq!(svg(levels[0].clone()), svg(levels[1].clone()));
}

#[test]
fn a_micromouse_maze_fits_80_columns_and_has_one_legend_entry() {
    for side in [16, 18, 32, 37] {
        let drawing = with_scene(winding(side), |_, scene| waygrid_draw::terminal(scene, &PLAIN).unwrap());
        let lines = Vec::from_iter(drawing.lines());
        assert!(lines.iter().all(|line| line.chars().count() <= 80), "{drawing}");
        assert_eq!(lines.len(), 2 * side as usize + 4, "{drawing}");
        let legend = if side <= 18 { "━━━ route   ═══ fence" } else { "━ route   ═ fence" };
        assert_eq!(lines[lines.len() - 1], format!("S start   G goal   {legend}"));
    }
    let data = with_scene(winding(16), |_, scene| serde_json::to_value(waygrid_draw::board_data(scene).unwrap()));
    assert_eq!(data.unwrap()["tiles"]["kinds"].as_array().unwrap().len(), 1);
    assert_eq!(svg(winding(16)).matches(">fence<").count(), 1);
}

#[test]
fn a_straight_fence_is_one_line() {
    let picture = svg(winding(16));
    let fences =
        Vec::from_iter(picture.lines().filter(|line| line.starts_with("<path") && line.contains("stroke=\"#232a36\"")));
    assert_eq!(fences.iter().map(|path| path.matches('M').count()).collect::<Vec<_>>(), [15 + 4]);
}

#[test]
fn a_side_is_shown_as_fenced_exactly_where_the_referee_bars_it() {
    let shapes = [None, Some(Hex::OddR), Some(Hex::EvenR), Some(Hex::OddQ), Some(Hex::EvenQ)];
    for hex in shapes {
        let sides = Vec::from_iter(waygrid_draw::cell_sides(hex).iter());
        let level = hex.into_iter().fold(corner_to_corner(4, 4).wrap(Wrap::BOTH), LevelBuilder::hex);
        let level = (0..16).step_by(3).fold(level, |level, at| {
            level.tile((at % 4, at / 4), fenced([sides[at as usize % sides.len()], sides[at as usize / 4]]))
        });
        with_scene(level, |solver, scene| {
            let data = serde_json::to_value(waygrid_draw::board_data(scene).unwrap()).unwrap();
            for (index, (cell, _)) in solver.level().cells().enumerate() {
                let kind = &data["fences"]["kinds"][data["fences"]["ids"][index].as_u64().unwrap() as usize];
                let name = |side: &Value| data["grid"]["sides"][side.as_u64().unwrap() as usize]["name"].clone();
                let is_barred = |side: &&Direction| {
                    let query = Query::between(cell, solver.level().neighbour(cell, **side).unwrap());
                    !solver.level().replay(&query, cell, [(side.step(), 1)]).unwrap().is_valid()
                };
                assert_eq!(
                    Value::from_iter(kind["sides"].as_array().unwrap().iter().map(name)),
                    Value::from_iter(sides.iter().filter(is_barred).map(|side| side.name())),
                    "{hex:?} at {cell}"
                );
            }
        });
    }
}

#[test]
fn a_fence_on_an_edge_that_wraps_shows_at_both() {
    let level = Level::from_map("S.G\n...").wrap(Wrap::X).tile((2, 1), fenced([East]));
    assert_eq!(board(level)[1..4], ["◄━S   ·   G━◄", "║           ║", "║ ·   ·   · ║"]);
}

#[test]
fn hexes_lie_like_bricks_between_their_fences() {
    let ringed = |hex: Hex| board(corner_to_corner(4, 3).hex(hex).tile((1, 1), fenced(hex.directions())));
    let rows = ringed(Hex::OddR).concat();
    assert!(["╔═══╗", "║ · ║", "╚═══╝"].iter().all(|part| rows.contains(part)), "{rows}");
    let columns = ringed(Hex::OddQ);
    assert_eq!(columns.iter().filter(|line| line.matches('║').count() == 2).count(), 3, "{columns:#?}");
}

#[test]
fn a_fence_stays_when_its_tile_changes_and_none_comes_with_the_new_one() {
    let level =
        Level::from_map("S%.G\n....").legend('%', fenced([South]).with_becomes('n')).legend('n', fenced([North]));
    with_scene(level, |_, scene| {
        let frames = Frames::new(scene).unwrap();
        let [first, last] = [0, frames.last_frame()].map(|frame| frames.frame(frame, "", &PLAIN).unwrap());
        let rows = |lines: &[String]| Vec::from_iter((0..lines.len()).filter(|&row| lines[row].contains("═════")));
        assert_eq!([rows(&first), rows(&last)], [[4], [4]], "{last:#?}");
        assert!(first[3].contains('%') && !last[3].contains('%'));
    });
}

#[test]
fn from_afar_fences_tint_their_cells() {
    let level = |sides| (0..700).fold(corner_to_corner(700, 700), |level, x| level.tile((x, 1), fenced(sides)));
    let [with, without] = [Directions::from([East]), Directions::NONE].map(|sides| svg(level(sides)));
    let image = |picture: &str| picture.lines().find(|line| line.starts_with("<image")).unwrap().to_owned();
    assert!(image(&with) != image(&without) && with.len() < 100_000);
    assert_eq!([with.contains(">fence<"), without.contains(">fence<")], [true, false]);
    let drawing = with_scene(winding(60), |_, scene| waygrid_draw::terminal(scene, &PLAIN).unwrap());
    assert!(drawing.contains("░ fence"), "{drawing}");
}
