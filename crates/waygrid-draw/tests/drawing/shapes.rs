//! Hexes, floors, edges that wrap and wide walkers.

use waygrid::{Cell, Goal, Hex, Level, LevelBuilder, Link, Metric, Moves, Step, Tile, Wrap};
use waygrid_draw::{Frames, Screen, Style};

use crate::{PLAIN, steps, with_route, with_scene};

/// The board of the still drawing, without its legend.
fn board(level: LevelBuilder, route: &[Step], screen: &Screen) -> String {
    let drawing = with_route(level, route, |_, scene| waygrid_draw::terminal(scene, screen).unwrap());
    format!("\n{}\n", drawing.rsplit_once("\n\n").unwrap().0)
}

#[test]
fn hexes_are_staggered_with_lines_between_them() {
    let rows = "
y\\x  0   1   2
  0  S━━━●   ·
          ╲
  1    ·   ●  ███
            ╲
  2  ·   ·   G
";
    assert_eq!(board(Level::from_map("S..\n..#\n..G").hex(Hex::OddR), &steps("633"), &PLAIN), rows);
    let columns = "
y\\x  0   1   2
  0  S━┓     ·
       ┗━━━┓
  1  ·     ┗━G
        ███
";
    assert_eq!(board(Level::from_map("S..\n.#G").hex(Hex::OddQ), &steps("33"), &PLAIN), columns);
}

#[test]
fn a_route_leaves_one_edge_and_comes_in_at_the_other() {
    let expected = "
y\\x   0  1  2  3
    ┄┄┄┄┄┄┄┄┄┄┄▲┄┄
  0 ◄━━━━S ███ ┗━◄
  1 ┊████████████┊
  2 ┊ ·  · ███ G ┊
    ┄┄┄┄┄┄┄┄┄┄┄▲┄┄
";
    assert_eq!(board(Level::from_map(".S#.\n####\n..#G").wrap(Wrap::BOTH), &steps("448"), &PLAIN), expected);
}

#[test]
fn no_line_of_a_picture_crosses_the_map_where_a_route_wraps() {
    let level = Level::from_map("S^######.G").legend('^', Tile::floor()).wrap(Wrap::X);
    let svg = with_route(level, &steps("4"), |_, scene| waygrid_draw::svg(scene, &Style::default()).unwrap());
    let route = svg.lines().find(|line| line.starts_with("<path") && line.contains("stroke=\"#1561d6\"")).unwrap();
    let numbers = |part: &str| part.split(['L', ' ']).map(|number| number.parse().unwrap()).collect::<Vec<f64>>();
    let parts: Vec<_> = route.split('"').nth(1).unwrap().split('M').skip(1).map(numbers).collect();
    // Each part goes half a cell west.
    assert_eq!(parts.iter().map(|part| part[2] - part[0]).collect::<Vec<_>>(), [-26.0, -26.0]);
    assert_eq!(parts[1][0] - parts[0][2], 520.0);
}

fn tower() -> (LevelBuilder, Vec<Step>) {
    let level = Level::from_floors(["S<.", ".<.", "G#."]).legend('<', Tile::floor().with_stairs(true));
    let (stairs, ladder) = (Cell::new(1, 0), [Cell::new(0, 0).on_floor(1), Cell::new(0, 0).on_floor(2)]);
    let route =
        [Step::new(1, 0), Step::link(stairs, stairs.on_floor(1)), Step::new(-1, 0), Step::link(ladder[0], ladder[1])];
    (level.link(Link::new(ladder[0], ladder[1])), route.into())
}

#[test]
fn floors_stand_side_by_side_as_far_as_they_fit() {
    let (level, route) = tower();
    let expected = "
    floor 0        floor 1
y\\x  0  1  2   y\\x  0  1  2
  0  S━≡↑  ·     0 ╫A━≡↓  ·

    floor 2
y\\x  0  1  2
  0 ╫AG███ ·
";
    assert_eq!(board(level, &route, &Screen { columns: 30, ..PLAIN }), expected);
}

#[test]
fn a_replay_follows_the_walker_from_floor_to_floor() {
    let (level, route) = tower();
    with_route(level, &route, |_, scene| {
        let frames = Frames::new(scene).unwrap();
        let frame = |frame| frames.frame(frame, "", &Screen { columns: 26, ..PLAIN }).unwrap();
        assert_eq!([0, 2, 4].map(|at| frame(at).swap_remove(0).trim().to_owned()), ["floor 0", "floor 1", "floor 2"]);
        assert_eq!([2, 4].map(|at| frame(at).swap_remove(4)), ["upstairs", "link to (0, 0, 2)"]);
    });
}

#[test]
fn the_stairs_that_a_route_takes_show_from_afar() {
    let (foot, stairs) = (Cell::new(150, 0), Tile::floor().with_stairs(true));
    let level = Level::builder(200, 20).split_into_floors(2).tile(foot, stairs.clone()).tile(foot.on_floor(1), stairs);
    let route = [steps(&"6".repeat(150)), vec![Step::link(foot, foot.on_floor(1))], steps(&"4".repeat(150))].concat();
    let drawing = board(level.start((0, 0)).goal(Goal::at([(0, 0, 1)])), &route, &PLAIN);
    assert_eq!(drawing.matches('≡').count(), 2, "{drawing}");
}

#[test]
fn a_wide_walker_covers_its_cells_round_an_edge() {
    let level = Level::from_map("S...G\n.....\n.....").wrap(Wrap::X).moves(Moves::default().with_size(2));
    with_route(level, &steps("4"), |_, scene| {
        let frame = Frames::new(scene).unwrap().frame(1, "", &PLAIN).unwrap();
        let covered = |line: &String| {
            line.chars().skip(5).enumerate().filter(|&(_, it)| it == '@').map(|(at, _)| at / 3).collect()
        };
        assert_eq!(frame[1..4].iter().map(covered).collect::<Vec<Vec<_>>>(), [vec![0, 4], vec![0, 4], vec![]]);
    });
}

#[test]
fn a_wide_walker_with_no_route_shows_its_size() {
    let level = Level::from_map("S.#G.\n.....").moves(Moves::default().with_size(2));
    let svg = with_scene(level, |_, scene| waygrid_draw::svg(scene, &Style::default()).unwrap());
    let outlines = svg.lines().filter(|line| line.starts_with("<path") && line.contains("stroke=\"#1561d6\""));
    assert!(svg.contains("No route") && svg.contains("walker's body") && outlines.count() == 1, "{svg}");
}

#[test]
fn the_cells_near_enough_follow_the_metric_and_the_shape() {
    let near = |metric, shape: fn(LevelBuilder) -> LevelBuilder| {
        let goal = Goal::at([(0, 2)]).with_within(1).with_metric(metric);
        board(shape(Level::builder(5, 5).start((0, 2)).goal(goal)), &[], &PLAIN).matches('°').count()
    };
    assert_eq!(near(Metric::Manhattan, |level| level), 3);
    assert_eq!(near(Metric::Chebyshev, |level| level), 5);
    assert_eq!(near(Metric::Chebyshev, |level| level.wrap(Wrap::X)), 8);
    assert_eq!(near(Metric::Manhattan, |level| level.hex(Hex::EvenR).wrap(Wrap::X)), 6);
}

#[test]
fn every_output_copes_with_every_shape_at_every_size() {
    let shapes: [fn(LevelBuilder) -> LevelBuilder; 4] = [
        |level| level.hex(Hex::EvenR).wrap(Wrap::X),
        |level| level.hex(Hex::EvenQ),
        |level| level.wrap(Wrap::X).moves(Moves::default().with_size(2)),
        |level| level,
    ];
    for (width, height, floors) in [(4, 2, 1), (3, 3, 300), (41, 7, 5), (201, 150, 2), (3000, 3, 1)] {
        for shape in shapes {
            let level = Level::builder(width, height * floors).split_into_floors(floors);
            let level = shape(level.start((0, 0, floors - 1)).goal(Goal::at([(0, 0, 0), (0, 0, floors - 1)])));
            with_route(level, &[], |_, scene| {
                let drawing = waygrid_draw::terminal(scene, &PLAIN).unwrap();
                assert!(
                    drawing.lines().all(|line| line.chars().count() <= 80) && drawing.lines().count() < 120,
                    "{drawing}"
                );
                for (columns, rows) in [(80, 24), (9, 3), (1, 1)] {
                    let frame = Frames::new(scene).unwrap().frame(0, "", &Screen { columns, rows, ..PLAIN }).unwrap();
                    assert!(frame.len() <= rows as usize);
                }
                assert!(waygrid_draw::svg(scene, &Style::default()).unwrap().len() < 1_000_000);
                assert!(waygrid_draw::page(scene, &Style::default()).unwrap().len() < 200_000);
            });
        }
    }
}
