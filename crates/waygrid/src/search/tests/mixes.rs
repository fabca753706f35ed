//! Random mixes of rules on maps large enough for the bounds, the easier levels and the accelerators to matter.

use fastrand::Rng;

use super::check::{Tally, check_kernels};
use crate::search::Scratch;
use crate::testing::{Case, seeds, shrink};
use crate::{
    Ability, Cell, Direction, Goal, Hex, Level, Link, Moves, Portal, Query, Solver, Steps, Tile, Window, Wrap,
};

/// Halls parted by walls with doors, with a few kinds of tile strewn thickly and a few more once or twice.
fn level(random: &mut Rng) -> Option<Level> {
    let (width, height, floor) = (2 * random.u32(7..14), 2 * random.u32(3..7), Tile::floor);
    let anywhere = |random: &mut Rng| Cell::new(random.u32(..width), random.u32(..height));
    let tiles = [
        Tile::wall(),
        Tile::wall(),
        floor().with_cost(random.choice([0.0, 0.5, 0.3, 1.5, std::f64::consts::E])?),
        floor().with_cost(random.u32(2..40).into()),
        floor().with_ice(true),
        floor().with_ice(true).with_cost(2.0),
        floor().with_needs("hammer"),
        floor().with_deadly(true),
        floor().with_hazard(Window::between(0, 1).with_every(2)),
        floor().with_conveyor(Direction::ALL[random.usize(..8)]),
        floor().with_spring(random.u32(2..9)),
        floor().with_entries([Direction::East, Direction::Southeast]),
        floor().with_portal(Portal::To(anywhere(random))),
    ];
    let mut level = Level::builder(width, height).ability("hammer", Ability::default().with_charges(random.u64(..3)));
    // With only walls and costs strewn thickly, the easier levels answer.
    let common = random.choice([2, 4, 4, 10, 10])?;
    for count in [width * height / 4, width * height / 10, random.u32(..3), random.u32(..2)] {
        let tile = random.choice(&tiles[..if count > 2 { common } else { tiles.len() }])?;
        level = (0..count).fold(level, |level, _| level.tile(anywhere(random), tile.clone()));
    }
    for key in 1..random.u32(..if common < 10 { 3 } else { 4 }) {
        let (x, name) = (key * width / 3, key.to_string());
        level = (0..height).fold(level, |level, y| {
            level.tile((x, y), if y % 3 == 1 { floor().with_door(&name) } else { Tile::wall() })
        });
        level = (0..random.u32(1..3))
            .fold(level, |level, _| level.tile((random.u32(..x), random.u32(..height)), floor().with_key(&name)));
    }
    let mut moves =
        Moves { wait: random.bool().then_some(1.0), turn: random.choice([0.0, 0.0, 1.0])?, ..Moves::default() };
    match random.u32(..10) {
        0..4 => (moves.steps, moves.corners) = (Steps::Eight, random.choice([0, 0, 1, 2])?),
        4 => level = level.hex(random.choice([Hex::OddR, Hex::EvenQ])?),
        5 => moves.size = 2,
        _ => {}
    }
    level = level.wrap(random.choice([Wrap::NONE, Wrap::NONE, Wrap::NONE, Wrap::Y, Wrap::BOTH])?);
    for _ in 0..random.choice([0, 0, 0, 0, 1, 3])? {
        level = level.link(Link::new(anywhere(random), anywhere(random)).with_cost(random.u32(..40).into()));
    }
    let (start, goal) = (Cell::new(1, random.u32(..height - 1)), Cell::new(width - 2, random.u32(..height - 1)));
    level.moves(moves).tile(start, floor()).tile(goal, floor()).start(start).goal(Goal::at([goal])).build().ok()
}

#[test]
fn bounds_and_easier_levels_match_the_referee() {
    let tally = Tally::new();
    let check = |case: &Case| {
        let (mut solver, mut scratch, expected) =
            (Solver::new(case.level.clone()), Scratch::default(), case.cheapest());
        check_kernels(case, expected, &solver, &mut scratch, &tally)?;
        solver.prepare();
        solver.tables.is_impatient = case.level.width().is_multiple_of(4);
        check_kernels(case, expected, &solver, &mut scratch, &tally)
    };
    for seed in seeds(200) {
        let Some(level) = level(&mut Rng::with_seed(seed)) else { continue };
        let case = Case { level, query: Query::default() };
        if let Err(error) = check(&case) {
            panic!("WAYGRID_SEED={seed}: {error}\n{}", shrink(case, |case| check(case).is_err()));
        }
    }
    assert!(["astar", "bidirectional", "timeless"].iter().all(|kernel| tally.routes(kernel) > 0));
}
