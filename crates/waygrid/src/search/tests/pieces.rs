//! The search for pieces on boards that are too large for the referee, and on puzzles with known answers.

use fastrand::Rng;

use super::check::agree;
use crate::level::{Cell, Chaser, Direction, Goal, Level, Mirror, Moves, Piece, Pursuit, Steps, Team, Tile};
use crate::testing::{Case, seeds, within_limits};
use crate::tuning::scaling;
use crate::{Diagonal, ErrorKind, Limit, Limits, Query, Solver};

/// Walkers on the cells of each character, in the order of the characters.
fn pieces(map: &str, characters: &str) -> Vec<Piece> {
    let cells = |wanted| {
        let rows = (0..).zip(map.lines());
        rows.flat_map(move |(y, row)| {
            (0..).zip(row.chars()).filter(move |&(_, it)| it == wanted).map(move |(x, _)| (x, y))
        })
    };
    characters.chars().map(|character| Piece::at(cells(character))).collect()
}

fn solved(level: Level) -> (f64, u64) {
    let outcome = Solver::new(level.clone()).solve(&Query::default()).unwrap();
    assert!(outcome.confirm(&level, &Query::default()).unwrap().is_some());
    assert_eq!(outcome.stats().kernel, "pieces");
    (outcome.cost().unwrap().as_f64(), outcome.stats().expanded)
}

#[test]
fn blocks_that_are_alike_make_one_state() {
    let mut blocks = pieces("bAAc\nbAAc\ndeef\ndghf\ni..j", "Abcdefghij");
    blocks[0].goal = vec![Cell::new(1, 3)];
    let (cost, expanded) = solved(Level::builder(4, 5).team(Team::in_turn(blocks)).build().unwrap());
    // Klotski takes 116 single steps. It has 25,955 positions, and 576 times as many if its blocks are told apart.
    assert_eq!(cost, 116.0);
    // A position is expanded once for each of three sorts of move.
    assert!(expanded <= 3 * 25_955, "{expanded}");
}

#[test]
fn the_heuristic_adds_up_the_walkers() {
    let goals = pieces("123\n456\n78.", "12345678");
    let tiles = pieces("867\n254\n3.1", "12345678").into_iter().zip(goals).map(|(tile, goal)| tile.with_goal(goal.at));
    let (cost, expanded) = solved(Level::builder(3, 3).team(Team::in_turn(tiles)).build().unwrap());
    // One of the two hardest of the eight puzzle's 181,440 positions.
    assert_eq!(cost, 31.0);
    assert!(expanded < 25_000, "{expanded}");
}

#[test]
fn friends_on_terrain_are_guided_to_their_goals() {
    let friends = [((0, 0), (39, 39)), ((39, 0), (0, 39))].map(|(at, goal)| Piece::at([at]).with_goal([goal]));
    let level = Level::builder(40, 40).tile((5, 5), Tile::floor().with_cost(3.0)).team(Team::in_turn(friends));
    let outcome = Solver::new(level.build().unwrap()).solve(&Query::default().with_budget(1000)).unwrap();
    assert_eq!((outcome.cost().unwrap().as_f64(), outcome.stats().kernel), (156.0, "general"));
}

#[test]
fn packed_states_obey_the_limits() {
    let twins = [(0, 0), (19, 19)].into_iter().zip(["a", "b"]).map(|(at, name)| Piece::at([at]).with_name(name));
    let never = Goal::default().with_condition("a.x == b.x + 99".parse().unwrap());
    let level = Level::builder(20, 20).team(Team::in_turn(twins)).goal(never);
    let solve = |limits| level.clone().limits(limits).build().unwrap().solve().map_err(|error| error.kind());
    // There are 159,600 states.
    assert_eq!(solve(Limits::default().with_states(20_000)), Ok(None));
    assert_eq!(solve(Limits::default().with_states(10_000)), Err(ErrorKind::Limit(Limit::States)));
    assert_eq!(solve(Limits::default().with_memory(500_000)), Err(ErrorKind::Limit(Limit::Memory)));
}

/// A long thin board, so that slides and steps cross the words of the traffic.
fn long_level(random: &mut Rng) -> Option<Level> {
    let (long, short, is_tall) = (random.u32(20..90), random.u32(2..5), random.bool());
    let cell = |along, across| if is_tall { Cell::new(across, along) } else { Cell::new(along, across) };
    let pick = |random: &mut Rng| cell(random.u32(..long), random.u32(..short));
    let (is_chased, size) = (random.u8(..4) == 0, cell(long, short));
    let mut level =
        Level::builder(size.x, size.y).legend('.', Tile::floor().with_ice(!is_chased && random.u8(..4) > 0));
    for _ in 0..random.u32(..long / 4) {
        let tiles = [Tile::wall(), Tile::wall(), Tile::floor(), Tile::floor().with_deadly(true)];
        level = level.tile(pick(random), random.choice(tiles)?);
    }
    let (is_in_turn, goal) = (random.bool(), [pick(random), cell(long - 1, 0)]);
    let shapes: [&[(u32, u32)]; 4] = [&[(0, 0)], &[(0, 0)], &[(0, 0), (0, 1)], &[(0, 0), (3, 0)]];
    let walkers = Vec::from_iter((0..random.usize(2..4)).map(|number| {
        let (own, shape) = (pick(random), shapes[if is_chased { 0 } else { random.usize(..4) }]);
        let mut piece = Piece::at(shape.iter().map(|&(x, y)| (own.x + x, own.y + y)));
        piece.goal = if number == 0 || random.bool() { goal.to_vec() } else { Vec::new() };
        piece.mirror = (!is_in_turn && random.u8(..4) == 0).then_some(Mirror::Both);
        if random.u8(..6) == 0 { piece.with_steps([Direction::East, Direction::South]) } else { piece }
    }));
    let team = if is_in_turn { Team::in_turn(walkers) } else { Team::as_one(walkers) };
    for _ in 0..if is_chased { 2 } else { 0 } {
        level = level.chaser(Chaser::new(pick(random)).with_way(random.choice([
            Pursuit::Route,
            Pursuit::X,
            Pursuit::Y,
        ])?));
    }
    let mut moves = Moves::default().with_reach(if is_in_turn && random.u8(..3) == 0 { 70 } else { 1 });
    if random.u8(..4) == 0 {
        moves = moves.with_steps(Steps::Eight).with_diagonal(Diagonal::Factor(1.0));
    }
    level.moves(moves).team(team.with_leave(random.u8(..3) == 0).with_overlap(random.u8(..6) == 0)).build().ok()
}

#[test]
fn long_boards_have_the_costs_of_the_general_search() {
    let (mut compared, seeds) = (0, seeds(200));
    for seed in seeds.clone() {
        let Some(level) = long_level(&mut Rng::with_seed(seed)) else { continue };
        scaling::scale_down(seed);
        let (case, mut general) = (Case { level: level.clone(), query: Query::default() }, Solver::new(level));
        general.select_kernel("pieces", false).unwrap();
        let Some(expected) = within_limits(general.cost(&Query::default().with_budget(600))) else { continue };
        let outcome = Solver::new(case.level.clone()).solve(&case.query).unwrap();
        assert_eq!(outcome.stats().kernel, "pieces");
        assert!(agree(outcome.cost(), expected), "seed {seed}: {outcome:?} is not {expected:?}\n{case}");
        outcome.confirm(&case.level, &case.query).unwrap();
        compared += u64::from(expected.is_some());
    }
    assert!(10 * compared > seeds.end - seeds.start, "{compared} routes");
}
