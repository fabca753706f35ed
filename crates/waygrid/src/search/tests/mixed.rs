//! Small random levels that mix all the rules, on fresh, reused, prepared and edited solvers.

use super::check::{Tally, agree, check_kernels};
use crate::level::{Cell, Goal, Level, LevelBuilder, Moves, Steps, Tile, Window};
use crate::query::Query;
use crate::route::Cost;
use crate::search::Scratch;
use crate::solver::Solver;
use crate::testing::{Case, for_each_case};
use crate::tuning::scaling;

/// Most of the time would go to the few cases with more states than this.
const STATES: u64 = 10_000;

fn cheapest(case: &Case, states: u64) -> Option<Option<Cost>> {
    Case { level: case.level.clone(), query: case.query.clone().with_budget(states) }.cheapest()
}

/// The same query from another cell, which leaves other traces in the scratch memory.
fn moved(case: &Case, to: Cell) -> Option<Case> {
    let query = case.query.clone().with_start(to);
    query.task(&case.level).is_ok().then(|| Case { level: case.level.clone(), query })
}

/// Cells that depend only on the case, so that shrinking sees the same failure again.
fn scattered(case: &Case) -> impl Iterator<Item = Cell> + use<> {
    let (width, height) = (case.level.width(), case.level.height());
    let mut random = fastrand::Rng::with_seed(case.level.cells().filter(|(_, tile)| tile.is_wall()).count() as u64);
    let floors = case.level.floors();
    std::iter::repeat_with(move || Cell::new(random.u32(..width), random.u32(..height)).on_floor(random.u32(..floors)))
}

#[test]
fn every_exact_kernel_matches_the_referee() {
    let tally = Tally::new();
    for_each_case(1800, |case| {
        let (mut solver, mut scratch) = (Solver::new(case.level.clone()), Scratch::default());
        let expected = cheapest(case, STATES);
        check_kernels(case, expected, &solver, &mut scratch, &tally)?;

        solver.prepare();
        let other = scattered(case).take(3).find_map(|cell| moved(case, cell));
        other.map_or(Ok(()), |other| check_kernels(&other, cheapest(&other, STATES), &solver, &mut scratch, &tally))?;
        check_kernels(case, expected, &solver, &mut scratch, &tally)
    });
    tally.assert_all_ran();
}

/// Levels for the paths that small random ones seldom take: a crate, a long wait, dangers among inventories,
/// ice near a door or mud, eight-way terrain with a far goal, and short runs along a winding way.
fn seldom_drawn() -> [LevelBuilder; 7] {
    let corridor = |map: &str| {
        Level::from_map(map)
            .legend('$', Tile::floor().with_crate(true))
            .legend('o', Tile::floor().with_plate("plates"))
            .legend('k', Tile::floor().with_key("brass"))
            .legend('D', Tile::floor().with_door("brass"))
            .legend('^', Tile::floor().with_hazard(Window::between(0, 7).with_every(9)))
            .moves(Moves::default().with_wait(1.0))
            .start((0, 0))
            .goal(Goal::at([(3, 0)]))
    };
    let plates = Goal::default().with_condition("plates".parse().unwrap());
    [
        corridor(".$...o............").moves(Moves::default()).goal(plates),
        corridor(&format!("..^.{}", ".".repeat(20))),
        corridor(".k^.D"),
        corridor(".=..k.D").legend('=', Tile::floor().with_ice(true)).moves(Moves::default()),
        corridor(".==.==2.").legend('=', Tile::floor().with_ice(true)).moves(Moves::default()),
        corridor("..2.3.2...\n#########.\n..2.3.2...")
            .moves(Moves::default().with_steps(Steps::Eight))
            .goal(Goal::at([(5, 2)])),
        corridor(".#...#...#...#.\n.#.#.#.#.#.#.#.\n...#...#...#...")
            .moves(Moves::default().with_max_run(3))
            .goal(Goal::at([(14, 0)])),
    ]
}

/// The other property tests hold the random levels to the referee, under the same thresholds for each seed.
#[test]
fn every_threshold_is_crossed() {
    for_each_case(1500, |case| {
        let (mut solver, query) = (Solver::new(case.level.clone()), case.query.clone().with_budget(2000));
        let _ = (solver.solve(&query), solver.field(&query), solver.flow_within(&query, 3.0), solver.audit(&query));
        solver.prepare();
        let _ = solver.solve(&query);
        Ok(())
    });
    for level in seldom_drawn() {
        let case = Case { level: level.build().unwrap(), query: Query::default() };
        for seed in 0..400 {
            scaling::scale_down(seed);
            let solver = Solver::new(case.level.clone());
            check_kernels(&case, case.cheapest(), &solver, &mut Scratch::default(), &Tally::new()).unwrap();
        }
    }
    assert_eq!(scaling::never_crossed(), [""; 0]);
}

#[test]
fn no_kernel_gives_a_stale_answer_after_edits() {
    let tally = Tally::new();
    for_each_case(400, |case| {
        let (mut solver, mut scratch) = (Solver::new(case.level.clone()), Scratch::default());
        let mut cells = scattered(case);
        for round in 0..4 {
            if round % 2 == 0 {
                solver.prepare();
            }
            let edited = Case { level: solver.level().clone(), query: case.query.clone() };
            if edited.query.task(&edited.level).is_err() {
                break;
            }
            check_kernels(&edited, cheapest(&edited, STATES), &solver, &mut scratch, &tally)
                .map_err(|error| format!("after {round} edits: {error}\n{edited}"))?;
            let on_route = crate::testing::within_limits(solver.solve(&case.query.clone().with_budget(STATES)))
                .and_then(|outcome| outcome.route()?.cells().nth(1));
            let (cell, model) = (cells.next().unwrap(), cells.next().unwrap());
            let (cell, tile) = match (round + model.x) % 4 {
                0 => (on_route.unwrap_or(cell), Tile::wall()),
                1 => (cell, Tile::floor().with_cost(f64::from(model.y % 3))),
                _ => (cell, case.level.tile(model).unwrap().clone()),
            };
            if solver.set_tile(cell, tile).is_ok() {
                scratch.edited(&solver.model, &solver.tables, cell);
            } else if *solver.level() != edited.level {
                return Err("a refused edit changed the level".into());
            }
        }
        Ok(())
    });
    assert!(tally.routes("general") > 0);
}

/// Lighter than the test of every kernel, for long runs.
#[test]
fn the_planner_matches_the_referee() {
    let mut counts = [0u64; 3];
    for_each_case(1000, |case| {
        let Some(expected) = cheapest(case, 1000) else { return Ok(()) };
        let solver = Solver::new(case.level.clone());
        let outcome = solver.solve(&case.query).map_err(|error| error.to_string())?;
        counts[0] += 1;
        counts[1 + usize::from(expected.is_none())] += 1;
        outcome.route().map_or(Ok(()), |route| case.check_route(route))?;
        if agree(outcome.cost(), expected) {
            Ok(())
        } else {
            Err(format!("{outcome:?}, but the referee gives {expected:?}"))
        }
    });
    println!("{} levels checked: {} with a route, {} with none", counts[0], counts[1], counts[2]);
    assert!(counts[0] > 0);
}
