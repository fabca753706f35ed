//! Teams, chasers, long steps, buttons and kinds of crate.

use waygrid::Direction::{East, North, South, West};
use waygrid::{Chaser, Goal, Level, LevelBuilder, Mirror, Moves, Piece, Query, Solver, Step, Team, Tile, Wrap};
use waygrid_draw::{Narrator, Overlays, Scene, Style, UserRoute, itinerary};

use crate::{PLAIN, boards, steps, with_route};

/// The rows after the start, without their ticks and costs.
fn table(solver: &Solver, replay: &waygrid::Replay) -> Vec<String> {
    let table = itinerary(Narrator::new(solver, None), replay, false).unwrap();
    table.lines().skip(2).map(|line| line[12..].trim().to_owned()).collect()
}

fn car_park() -> (LevelBuilder, [Step; 2]) {
    let car = Piece::at([(0, 1), (1, 1)]).with_name("green").with_goal([(3, 1)]).with_steps([East, West]);
    let lorry = Piece::at([(2, 0), (2, 1)]).with_steps([North, South]);
    let level = Level::builder(5, 4).moves(Moves::default().with_reach(3)).team(Team::in_turn([car, lorry]));
    (level, [South.step().by(1).with_length(2), East.step().by(0).with_length(3)])
}

#[test]
fn bodies_slide_whole_and_the_table_says_who_moved() {
    let (level, route) = car_park();
    with_route(level, &route, |solver, scene| {
        assert_eq!(table(solver, scene.route().unwrap()), ["(2, 2)  walker 1 south by 2", "(3, 1)  green east by 3"]);
        let boards = boards(scene, 4);
        assert_eq!(boards.len(), 3);
        assert_eq!(boards[0][..2], [" ·  · ╭1╮ ·  ·", "(G───)╰─╯GG  ░"]);
        assert_eq!(boards[2][1..], [" ╺━━►━━╋━(G───)", " ·  · ╭1╮ ·  ·", " ·  · ╰─╯ ·  ·"]);
        let svg = waygrid_draw::svg(scene, &Style::default()).unwrap();
        assert!(svg.contains("fill=\"#2b8a3e\"") && svg.contains(">goal of green at (3, 1)<"));
    });
}

#[test]
fn a_crowded_board_has_no_lines() {
    let pieces = [(0, 0), (1, 0), (0, 1)].map(|cell| Piece::at([cell]).with_goal([(0, 0), (1, 0), (0, 1), (1, 1)]));
    with_route(Level::builder(2, 2).team(Team::in_turn(pieces)), &[East.step().by(2)], |_, scene| {
        assert!(!waygrid_draw::terminal(scene, &PLAIN).unwrap().contains("route"));
    });
}

#[test]
fn a_body_goes_across_an_edge_that_wraps() {
    let team = Team::in_turn([Piece::at([(3, 0), (0, 0)]).with_goal([(0, 0)])]);
    with_route(Level::builder(4, 1).wrap(Wrap::X).team(team), &[East.step().by(0)], |_, scene| {
        let boards = boards(scene, 1);
        assert_eq!([&boards[0][0], &boards[1][0]], ["┊──) ░  · (0─┊", "►(0───) ·  ╺━►"]);
    });
}

#[test]
fn twins_are_told_apart_and_are_gone_once_they_leave() {
    let [left, right] = [Piece::at([(1, 0)]).with_name("<ann>"), Piece::at([(4, 0)]).with_mirror(Mirror::X)];
    let level = Level::from_map("G.....G").team(Team::as_one([left, right]).with_leave(true));
    with_route(level, &steps("44"), |solver, scene| {
        assert_eq!(
            table(solver, scene.route().unwrap()),
            ["– (5, 0)       west: <ann> leaves the board", "– –            west: walker 1 leaves the board"]
        );
        let on_board = boards(scene, 1).into_iter().map(|board| board[0].matches('@').count());
        assert_eq!(Vec::from_iter(on_board), [2, 2, 1, 1, 0]);
        assert!(waygrid_draw::svg(scene, &Style::default()).unwrap().contains(">&lt;ann&gt;<"));
    });
}

#[test]
fn a_chaser_moves_after_the_walker_and_catches_it() {
    let level = Level::from_map("G#S......").chaser(Chaser::new((8, 0)).with_speed(2)).build().unwrap();
    let (solver, query) = (Solver::new(level), Query::default());
    let replay = solver.level().replay(&query, (2, 0).into(), [(East.step(), 2)]).unwrap();
    assert_eq!(
        table(&solver, &replay),
        ["(3, 0)  east: the chaser goes to (6, 0)", "east: the chaser catches the walker at (4, 0)"]
    );
    let overlays = Overlays { user_route: Some(UserRoute { replay, loses_at: None }), ..Overlays::default() };
    let boards = boards(&Scene::new(&solver, &query, overlays).unwrap(), 1);
    let column = |board: &Vec<String>, mark| board[0].chars().position(|it| it == mark).map(|at| at / 3);
    let places = Vec::from_iter(boards.iter().map(|board| ['&', 'M'].map(|mark| column(board, mark))));
    assert_eq!(places[..4], [[2, 8], [3, 8], [3, 6], [4, 6]].map(|cells| cells.map(Some)));
    assert!(boards[4][0].contains("M×"), "{boards:#?}");
}

#[test]
fn a_button_is_pressed_only_while_something_is_on_it() {
    let gate = Tile::floor().with_condition("bell".parse().unwrap());
    let level = Level::from_map("So.G\n.o.D").legend('o', Tile::floor().with_button("bell")).legend('D', gate);
    with_route(level, &steps("666"), |solver, scene| {
        let below = boards(scene, 2).into_iter().map(|mut board| board.remove(1));
        assert_eq!(Vec::from_iter(below.take(3)), [" · ◎b  · ║b║", " · ◉b  · 'b'", " · ◎b  · ║b║"]);
        let table = table(solver, scene.route().unwrap());
        assert_eq!(table[..2], ["(1, 0)  east: presses the button bell", "(2, 0)  east: releases the button bell"]);
    });
}

#[test]
fn a_crate_counts_only_on_a_plate_that_takes_its_kind() {
    let plate = |name, kind| Tile::floor().with_plate(name).with_takes(kind);
    let level = Level::from_map("Sr12").legend('r', Tile::floor().with_crate_kind("red"));
    let level = level.legend('1', plate("wrong", "blue")).legend('2', plate("right", "red"));
    with_route(level.goal(Goal::default().with_condition("right".parse().unwrap())), &steps("66"), |solver, scene| {
        assert_eq!(Vec::from_iter(boards(scene, 1).concat()), [" @ ■r  E □r", " S━━@ ■r □r", " S━━━━@E ▣r"]);
        assert_eq!(
            table(solver, scene.route().unwrap()),
            ["(1, 0)  east: pushes the red crate", "(2, 0)  east: pushes the red crate onto a plate"]
        );
    });
}
