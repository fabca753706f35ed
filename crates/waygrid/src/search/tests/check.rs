//! One case through every kernel.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::query::Query;
use crate::route::Cost;
use crate::search::kernels::KERNELS;
use crate::search::{Answer, Job, Meter, Scratch};
use crate::solver::Solver;
use crate::testing::Case;

/// How many routes each kernel has found, and how often it has proved that there is none.
pub struct Tally(Vec<[AtomicU64; 2]>);

impl Tally {
    pub fn new() -> Self {
        Self(KERNELS.iter().map(|_| Default::default()).collect())
    }

    pub fn routes(&self, name: &str) -> u64 {
        self.0[KERNELS.iter().rposition(|kernel| kernel.name == name).unwrap()][0].load(Ordering::Relaxed)
    }

    pub fn assert_all_ran(&self) {
        for (kernel, counts) in KERNELS.iter().zip(&self.0) {
            let [found, refuted] = counts.each_ref().map(|count| count.load(Ordering::Relaxed));
            println!("{}: {found} routes, {refuted} proofs of none", kernel.name);
            // The game's tests are the ones with overlays.
            assert!(found + refuted >= 10 || kernel.name == "unobstructed", "the kernel `{}` hardly ran", kernel.name);
        }
    }
}

pub fn agree(one: Option<Cost>, other: Option<Cost>) -> bool {
    one.zip(other).map_or(one == other, |(one, other)| one.ties_with(other))
}

/// Runs every exact kernel on the case's query with and without a route, and on fresh scratch memory too.
/// `expected` is the brute force's answer, unless the case was too big for it.
pub fn check_kernels(
    case: &Case,
    expected: Option<Option<Cost>>,
    solver: &Solver,
    scratch: &mut Scratch,
    tally: &Tally,
) -> Result<(), String> {
    let Some(expected) = expected else { return Ok(()) };
    let job = solver.job(case.query.task(solver.level()).unwrap());
    for (kernel, counts) in KERNELS.iter().zip(&tally.0).filter(|(kernel, _)| kernel.accepts(&job, &solver.tables)) {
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
            if !case.agrees(cost, expected) {
                return Err(format!("{} gives {cost:?}, the referee {expected:?}", kernel.name));
            }
            counts[usize::from(cost.is_none())].fetch_add(1, Ordering::Relaxed);
        }
        if routes.windows(2).any(|pair| pair[0] != pair[1]) {
            return Err(format!("{} gives different routes for one query", kernel.name));
        }
    }
    let planned = solver.solve(&case.query).map_err(|error| error.to_string())?;
    match case.agrees(planned.cost(), expected) {
        true => Ok(()),
        false => Err(format!("the planner gives {planned:?}, the referee {expected:?}")),
    }
}

/// Runs one kernel, which must take the case, and says whether it found a route.
pub fn check_kernel(name: &str, case: &Case, solver: &Solver) -> Result<bool, String> {
    let Some(expected) = case.cheapest() else { return Ok(false) };
    let job = solver.job(case.query.task(solver.level()).unwrap());
    let kernel = KERNELS.iter().rfind(|kernel| kernel.name == name && kernel.accepts(&job, &solver.tables));
    let run = kernel.ok_or("the kernel does not take it")?.run;
    match (run(&job, &solver.tables, &mut Scratch::default(), &mut Meter::new(&case.query)), expected) {
        (Ok(Answer::Unreachable), None) => Ok(false),
        (Ok(Answer::Route(route)), Some(cost)) if route.cost().ties_with(cost) => {
            case.check_route(&route).map(|()| true)
        }
        (answer, _) => Err(format!("{name} gives {answer:?}, the referee {expected:?}")),
    }
}
