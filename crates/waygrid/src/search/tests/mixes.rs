//! Random mixes of rules on maps large enough for the bounds, the easier levels and the accelerators to matter.

use fastrand::Rng;

use super::check::{Tally, check_kernels};
use crate::error::{ErrorKind, Limit};
use crate::model::{EXACT_COSTS, Feature};
use crate::search::Scratch;
use crate::testing::{Case, seeds, shrink};
use crate::tuning::scaling::scale_down;
use crate::{
    Ability, Cell, Direction, Goal, Hex, Level, LevelBuilder, Link, Moves, Portal, Query, Solver, Steps, Tile, Window,
    Wrap,
};

/// Halls parted by walls with doors, with a few kinds of tile strewn thickly and a few more once or twice.
fn level(random: &mut Rng, [width, height]: [u32; 2], ground: LevelBuilder, has_rules: bool) -> Option<Level> {
    let floor = Tile::floor;
    let anywhere = |random: &mut Rng| Cell::new(random.u32(..width), random.u32(..height));
    let tiles = [
        Tile::wall(),
        Tile::wall(),
        floor().with_cost(random.choice([0.0, 0.5, 0.3, 1.5, std::f64::consts::E])?),
        floor().with_cost(random.u32(2..40).into()),
        floor().with_ice(true),
        floor().with_ice(true).with_cost(2.0),
        floor().with_needs("hammer"),
        floor().with_deadly(true).with_cost(random.choice([1.0, 1e10, 1e100])?),
        floor().with_hazard(Window::between(0, 1).with_every(2)),
        floor().with_conveyor(Direction::ALL[random.usize(..8)]),
        floor().with_spring(random.u32(2..9)),
        floor().with_entries([Direction::East, Direction::Southeast]),
        floor().with_portal(Portal::To(anywhere(random))),
    ];
    let mut level = ground.ability("hammer", Ability::default().with_charges(random.u64(..3)));
    // With only walls and costs strewn thickly, the easier levels answer.
    let common = if has_rules { random.choice([2, 4, 4, 10, 10])? } else { 2 };
    let thick = width * height / if has_rules { 4 } else { 20 };
    for count in [thick, width * height / 10, random.u32(..3), random.u32(..2)] {
        let tile = random.choice(&tiles[..if count > 2 { common } else { tiles.len() }])?;
        level = (0..count).fold(level, |level, _| level.tile(anywhere(random), tile.clone()));
    }
    for key in (1..random.u32(..if common < 10 { 3 } else { 4 })).filter(|_| has_rules) {
        let (x, name) = (key * width / 3, key.to_string());
        level = (0..height).fold(level, |level, y| {
            level.tile((x, y), if y % 3 == 1 { floor().with_door(&name) } else { Tile::wall() })
        });
        level = (0..random.u32(1..3))
            .fold(level, |level, _| level.tile((random.u32(..x), random.u32(..height)), floor().with_key(&name)));
    }
    let mut moves = Moves {
        wait: random.bool().then_some(1.0),
        turn: random.choice([0.0, 0.0, has_rules.into()])?,
        ..Moves::default()
    };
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
    (moves.average, moves.pay_start) = (random.u8(..3) == 0, random.u8(..4) == 0);
    let level = level.moves(moves).tile(start, floor()).tile(goal, floor()).start(start).goal(Goal::at([goal]));
    let mut draft = level.build().ok()?.into_draft();
    let fences = random.choice([0, 0, 0, 0, 2, width * height / 4])?;
    let sides = Vec::from_iter(draft.shape().sides().iter());
    for _ in (0..fences).filter(|_| draft.moves.size == 1) {
        let cell = anywhere(random);
        draft.grid.set(cell, draft.grid.tile_copy(cell).with_fences([*random.choice(&sides)?]));
    }
    Level::from_draft(draft, &crate::Limits::default()).ok()
}

#[test]
fn bounds_and_easier_levels_match_the_referee() {
    let tally = Tally::new();
    let check = |case: &Case| {
        let (mut solver, mut scratch, expected) =
            (Solver::new(case.level.clone()), Scratch::default(), case.cheapest());
        check_kernels(case, expected, &solver, &mut scratch, &tally)?;
        solver.prepare();

        check_kernels(case, expected, &solver, &mut scratch, &tally)
    };
    for seed in seeds(200) {
        scale_down(seed);
        let random = &mut Rng::with_seed(seed);
        let size = [2 * random.u32(7..14), 2 * random.u32(3..7)];
        let Some(level) = level(random, size, Level::builder(size[0], size[1]), true) else { continue };
        let case = Case { level, query: Query::default() };
        if let Err(error) = check(&case) {
            panic!("WAYGRID_SEED={seed}: {error}\n{}", shrink(case, |case| check(case).is_err()));
        }
    }
    assert!(["astar", "bidirectional", "timeless"].iter().all(|kernel| tally.routes(kernel) > 0));
}

/// Hundreds of different costs: whole, in tenths, or spread over some of the powers of ten from -100 to 100.
fn many_costs(random: &mut Rng, [width, height]: [u32; 2]) -> LevelBuilder {
    let (kind, span, free) =
        (random.u8(..8), [0.05, 1.0, 1.0, 6.0, 30.0, 200.0][random.usize(..6)], random.u8(..4) == 0);
    let (least, most) = (-100.0 + (200.0 - span) * random.f64(), [255, 1000, 1 << 20, 1 << 40][random.usize(..4)]);
    let costs = Vec::from_iter((0..random.usize(200..900)).map(|_| match kind {
        _ if free && random.u8(..8) == 0 => 0.0,
        0 | 1 => random.u64(1..=most) as f64,
        2 => random.u64(1..=most) as f64 / 10.0,
        3 => f64::from(random.f32()),
        4 => 10f64.powf(span.min(100.0) * random.f64()),
        _ => 10f64.powf(least + span * random.f64()),
    }));
    Level::from_costs(width, (0..width * height).map(|_| costs[random.usize(..costs.len())]))
}

#[test]
fn levels_with_many_costs_match_the_referee() {
    let mut counts = [0u64; 2];
    for seed in seeds(60) {
        scale_down(seed);
        let random = &mut Rng::with_seed(seed);
        // Most are small, as the referee's time goes by the cell.
        let size = [(); 2].map(|()| 2 * (10.0 * 15.09f64.powf(random.f64().powi(3))) as u32);
        let (ground, has_rules) = (many_costs(random, size), random.bool() && size[0] * size[1] < 5000);
        let Some(level) = level(random, size, ground, has_rules) else { continue };
        let case = Case { level, query: Query::default() };
        let Some(expected) = case.cheapest() else { continue };
        let solver = Solver::new(case.level.clone());
        if expected.is_some_and(|cost| cost > EXACT_COSTS) && !solver.model.has(Feature::Fractions) {
            assert_eq!(solver.solve(&case.query).unwrap_err().kind(), ErrorKind::Limit(Limit::Range));
            continue;
        }
        let outcome = solver.solve(&case.query).unwrap_or_else(|error| panic!("WAYGRID_SEED={seed}: {error}"));
        assert!(case.agrees(outcome.cost(), expected), "WAYGRID_SEED={seed}: {:?}, not {expected:?}", outcome.cost());
        assert_eq!(outcome.route().map_or(Ok(()), |route| case.check_route(route)), Ok(()), "WAYGRID_SEED={seed}");
        if size[0] * size[1] < 1000 {
            let checked = check_kernels(&case, Some(expected), &solver, &mut Scratch::default(), &Tally::new());
            assert_eq!(checked, Ok(()), "WAYGRID_SEED={seed}");
        }
        counts[usize::from(expected.is_none())] += 1;
    }
    println!("{} levels checked: {} with a route, {} with none", counts[0] + counts[1], counts[0], counts[1]);
    assert!(counts[0] > 0);
}

/// A barred step once gained the cost of the pit that it led into, which wrapped round to less than nothing.
#[test]
fn a_dear_pit_among_many_costs_is_never_a_shortcut() {
    let costs = (0..20 * 40).map(|cell| if cell < 20 * 20 { 1.0 } else { f64::from(cell).sqrt() });
    let pit = Tile::floor().with_deadly(true).with_cost(1e10);
    let level = Level::from_costs(20, costs).tile((8, 0), pit.clone()).tile((3, 2), pit).start((7, 1));
    let case = Case { level: level.goal(Goal::at([(1, 1)])).build().unwrap(), query: Query::default() };
    let (solver, tally) = (Solver::new(case.level.clone()), Tally::new());
    check_kernels(&case, Some(Some(crate::Cost(6.0))), &solver, &mut Scratch::default(), &tally).unwrap();
    assert!(tally.routes("astar") > 0);
}
