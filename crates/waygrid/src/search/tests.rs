//! Holds every kernel that claims to be exact to the referee.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Answer, Job, KERNELS, Meter, Scratch};
use crate::level::{Cell, Tile};
use crate::query::Query;
use crate::route::Cost;
use crate::solver::Solver;
use crate::testing::{Case, for_each_case};

/// How many routes each kernel has found, and how often it has proved that there is none.
struct Tally(Vec<[AtomicU64; 2]>);

impl Tally {
    fn new() -> Self {
        Self(KERNELS.iter().map(|_| Default::default()).collect())
    }

    fn assert_all_ran(&self) {
        for (kernel, counts) in KERNELS.iter().zip(&self.0) {
            let [found, refuted] = counts.each_ref().map(|count| count.load(Ordering::Relaxed));
            println!("{}: {found} routes, {refuted} proofs of none", kernel.name);
            assert!(found + refuted >= 10, "the kernel `{}` hardly ran", kernel.name);
        }
    }
}

fn agree(one: Option<Cost>, other: Option<Cost>) -> bool {
    one.zip(other).map_or(one == other, |(one, other)| one.ties_with(other))
}

/// Runs every exact kernel on the case's query with and without a route, and on fresh scratch memory too.
fn check_kernels(case: &Case, solver: &Solver, scratch: &mut Scratch, tally: &Tally) -> Result<(), String> {
    let Some(expected) = case.cheapest() else { return Ok(()) };
    let job = solver.job(case.query.task(solver.level()).unwrap());
    for (kernel, counts) in KERNELS.iter().zip(&tally.0).filter(|(kernel, _)| (kernel.is_exact)(&job, &solver.tables)) {
        let run = |scratch: &mut Scratch, wants_route| {
            let answer =
                (kernel.run)(&Job { wants_route, ..job }, &solver.tables, scratch, &mut Meter::new(&case.query));
            answer.map_err(|error| format!("{}: {error}", kernel.name))
        };
        // A search that is cut short must leave its memory fit for the next.
        let hurried = Query::default().with_budget(3);
        let _ = (kernel.run)(&job, &solver.tables, scratch, &mut Meter::new(&hurried));
        let mut routes = Vec::new();
        for answer in [run(scratch, false)?, run(scratch, true)?, run(&mut Scratch::default(), true)?] {
            let cost = match answer {
                Answer::Declined => continue,
                Answer::Unreachable => None,
                Answer::Cost(cost) => Some(Cost(cost)),
                Answer::Route(route) => {
                    case.check_route(&route).map_err(|error| format!("{}: {error}", kernel.name))?;
                    routes.push(route);
                    routes.last().map(|route| route.cost())
                }
            };
            if !agree(cost, expected) {
                return Err(format!("{} gives {cost:?}, the referee {expected:?}", kernel.name));
            }
            counts[usize::from(cost.is_none())].fetch_add(1, Ordering::Relaxed);
        }
        if routes.windows(2).any(|pair| pair[0] != pair[1]) {
            return Err(format!("{} gives different routes for one query", kernel.name));
        }
    }
    let planned = solver.solve(&case.query).map_err(|error| error.to_string())?;
    match agree(planned.cost(), expected) {
        true => Ok(()),
        false => Err(format!("the planner gives {planned:?}, the referee {expected:?}")),
    }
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
    std::iter::repeat_with(move || Cell::new(random.u32(..width), random.u32(..height)))
}

#[test]
fn every_exact_kernel_matches_the_referee() {
    let tally = Tally::new();
    for_each_case(3000, |case| {
        let (mut solver, mut scratch) = (Solver::new(case.level.clone()), Scratch::default());
        check_kernels(case, &solver, &mut scratch, &tally)?;
        solver.prepare();
        let other = scattered(case).take(3).find_map(|cell| moved(case, cell));
        other.iter().chain([case]).try_for_each(|case| check_kernels(case, &solver, &mut scratch, &tally))
    });
    tally.assert_all_ran();
}

#[test]
fn no_kernel_gives_a_stale_answer_after_edits() {
    let tally = Tally::new();
    for_each_case(700, |case| {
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
            check_kernels(&edited, &solver, &mut scratch, &tally)
                .map_err(|error| format!("after {round} edits: {error}\n{edited}"))?;
            let on_route = solver.solve(&case.query).ok().and_then(|outcome| outcome.route()?.cells().nth(1));
            let (cell, model) = (cells.next().unwrap(), cells.next().unwrap());
            let (cell, tile) = match (round + model.x) % 4 {
                0 => (on_route.unwrap_or(cell), Tile::wall()),
                1 => (cell, Tile::floor().with_cost(f64::from(model.y % 3))),
                _ => (cell, case.level.tile(model).unwrap().clone()),
            };
            if solver.set_tile(cell, tile).is_ok() {
                scratch.edited(&solver.map, cell);
            } else if *solver.level() != edited.level {
                return Err("a refused edit changed the level".into());
            }
        }
        Ok(())
    });
    assert!(tally.0.iter().any(|counts| counts[0].load(Ordering::Relaxed) > 0));
}
