//! What a replay says of teams, chasers, long steps and buttons.

use waygrid::Direction::{East, North, South, West};
use waygrid::{Cell, ChangeKind, Level, Query, Replay, Step, Verdict};

const PAIR: &str = "walkers = [{ name = 'red', at = 'R', goal = [3, 0] }, { name = 'bo', at = 'B' }]";

fn level(text: &str) -> Level {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn pair(map: &str, moves: &str, rest: &str) -> Level {
    level(&format!("map = \"{map}\"\n{PAIR}\nteam.moves = '{moves}'\n{rest}"))
}

fn play(level: &Level, steps: &[(Step, u64)]) -> Replay {
    level.replay(&Query::default(), level.starts()[0], steps.iter().copied()).unwrap()
}

#[test]
fn an_illegal_action_names_its_walker_and_cause() {
    let (east, west, wait) = (East.step(), West.step(), Step::WAIT);
    let in_turn = |map, rest| pair(map, "in-turn", rest);
    let as_one = |map, rest| pair(map, "as-one", rest);
    let alone = |map: &str, rest: &str| level(&format!("map = '{map}'\nmoves.reach = 3\n{rest}"));
    let (chaser, hazard) = ("chasers = [{ at = 'M' }]", "hazards = [{ at = [1, 0], from = 1 }]\nmoves.wait = 1");
    let door = "tiles = { b.button = 'bell', D.if = 'bell' }";
    for (level, step, reason) in [
        (in_turn("RB..", ""), west.by(1), "bo cannot go west: red is in the way at (0, 0)"),
        (in_turn("RB#.", ""), east.by(1), "bo cannot go east: (2, 0) is a wall"),
        (in_turn("RB..", ""), east, "the walkers move in turn, so a step must say which one takes it"),
        (in_turn("RB..", ""), east.by(2), "there is no walker 2, as they are numbered from 0 to 1"),
        (in_turn("B..R", "team.leave = true"), west.by(0), "red has left the board"),
        (in_turn("R.B.M", chaser), east.by(1), "the chaser at (3, 0) catches bo"),
        (in_turn("R.BM", chaser), east.by(1), "bo runs into the chaser at (3, 0)"),
        (in_turn(".BR.", hazard), east.by(0), "bo cannot stay where it is: a hazard covers (1, 0) at tick 1"),
        (in_turn(".BR.", hazard), wait, "bo cannot stay where it is: a hazard covers (1, 0) at tick 1"),
        (
            in_turn("bBRD", door),
            east.by(0),
            "red cannot go east: (3, 0) is barred unless `bell` (no button of `bell` is pressed)",
        ),
        (in_turn("RB..", ""), east.by(1), "red ends at (0, 0), not on the goal at (3, 0)"),
        (as_one("RB..", ""), west, "no walker can step when the team goes west"),
        (as_one("RB..", ""), east.by(0), "the walkers move as one, so a step cannot name one of them"),
        (as_one("RB..", ""), east.with_length(2), "east by 2 is not one of the level's steps"),
        (
            as_one("RP.PB", "tiles.P.portal = [4, 0]\ncells = [{ at = [4, 0], exits = ['north'] }]"),
            east,
            "red cannot go east: bo is in the way at (4, 0)",
        ),
        (alone("S...G", ""), east.by(1), "there is no walker 1, as the level has only one"),
        (alone("S...G", ""), east.with_length(4), "a step of 4 cells is longer than the `reach` of 3"),
        (
            alone("S.$.G", "tiles.'$'.crate = true"),
            east.with_length(2),
            "a crate is in the way at (2, 0), and only a step of one cell pushes",
        ),
        (
            alone("S%G", "tiles.'%'.needs = 'dig'\nabilities.dig = {}"),
            east.with_length(2),
            "(1, 0) needs `dig`, so a long step cannot pass it",
        ),
    ] {
        assert_eq!(play(&level, &[(step, 1)]).verdict().to_string(), reason);
    }
}

#[test]
fn walkers_that_move_as_one_each_have_a_stride_the_foremost_first() {
    let level = pair("R==.B=.#", "as-one", "tiles.'='.ice = true\nteam.leave = true");
    let replay = play(&level, &[(East.step(), 1)]);
    let action = replay.action(0).unwrap();
    let strides = action.strides().map(|it| (it.walker, it.from.x, it.entered.x, it.hops.len(), it.to.x));
    assert_eq!(Vec::from_iter(strides), [(1, 4, 5, 1, 6), (0, 0, 1, 2, 3)]);
    assert_eq!((action.from().x, action.hops().len(), action.to().x, action.tick()), (0, 2, 3, 1));
    assert!(matches!(action.changes().last().unwrap().kind, ChangeKind::Left { walker: 0, .. }));
    assert!(replay.snapshot(&level, 1).walkers().eq([None, Some(Cell::new(6, 0))]) && replay.is_valid());
}

#[test]
fn an_action_in_turn_is_about_the_walker_that_it_names() {
    let level = pair("R...\\nB.b.", "in-turn", "moves.reach = 2\ntiles.b.button = 'bell'");
    let replay = play(&level, &[(East.step().by(1).with_length(2), 1), (South.step().by(1), 1)]);
    let action = replay.action(0).unwrap();
    assert_eq!((action.from(), action.to(), replay.end()), (Cell::new(0, 1), Cell::new(2, 1), Cell::new(0, 0)));
    assert_eq!(action.walker().heading, Some(East.step()));
    assert_eq!([0, 1].map(|actions| replay.snapshot(&level, actions).variable("bell")), [Some(0), Some(1)]);
    assert!(matches!(replay.verdict(), Verdict::Illegal { index: 1, cell, .. } if *cell == action.to()));
}

#[test]
fn a_wait_keeps_the_chasers_moves_up_to_the_capture() {
    let level = level("map = 'GS....M'\nmoves.wait = 1\nchasers = [{ at = 'M', speed = 2 }]");
    let replay = play(&level, &[(Step::WAIT, 1 << 50)]);
    let ticks = replay.action(0).unwrap().changes().iter().map(|change| change.tick);
    assert_eq!((replay.actions().len(), Vec::from_iter(ticks)), (1, vec![1, 1, 2, 2]));
    assert_eq!(replay.snapshot(&level, 1).chasers(), [Cell::new(2, 0)]);
    let capture = replay.capture().unwrap();
    assert_eq!((capture.chaser, capture.walker, capture.cell, capture.changes.len()), (0, 0, Cell::new(1, 0), 1));
}

/// The way to each walker begins with a step toward the other, so the chaser never arrives.
#[test]
fn a_chaser_that_is_torn_between_two_walkers_is_not_followed_for_ever() {
    let torn = |speed: u32| {
        let map = "map = '''\n..B..\n.####\n.#M..\n...#.\n####.\n..R..\n'''";
        let chasers = format!("chasers = [{{ at = 'M', speed = {speed} }}]");
        level(&format!("{map}\n{PAIR}\nteam.moves = 'in-turn'\nmoves.wait = 0\n{chasers}"))
    };
    for (speed, ticks, row) in [(1, 1 << 50, 2), (1, (1 << 50) + 1, 3), (1_000_000_000, 1, 2), (1_000_000_001, 1, 3)] {
        let level = torn(speed);
        let replay = play(&level, &[(Step::WAIT, ticks)]);
        assert_eq!((replay.ticks(), replay.snapshot(&level, 1).chasers()), (ticks, &[Cell::new(2, row)][..]));
    }
}

#[test]
fn a_long_step_round_a_wrapped_map_is_not_followed_cell_by_cell() {
    let level = level("map = 'S.G'\nwrap = 'x'\nmoves.reach = 500000000");
    assert!(
        play(&level, &[(East.step().with_length(499_999_998), 50), (East.step().with_length(299_999_999), 1)])
            .is_valid()
    );
    assert!(!play(&level, &[(North.step().with_length(2), 1)]).is_valid());
}
