//! Picks the fastest kernel that is exact for a job.

use super::job::{Answer, Job};
use super::meter::Meter;
use super::workspace::{Scratch, Tables};
use super::{buckets, flood, general, plain, sweep, wavefront, weighted};
use crate::compile::EXACT_COSTS;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, LAST_TICK};

pub(crate) struct Kernel {
    pub name: &'static str,
    /// The facts that it rests on, for a user to read.
    pub reason: &'static str,
    /// A proof: whether its answer is right for this job.
    pub is_exact: fn(&Job, &Tables) -> bool,
    /// A measurement: whether it is then likely to beat the kernels after it.
    pub is_fast: fn(&Job, &Tables) -> bool,
    pub run: fn(&Job, &Tables, &mut Scratch, &mut Meter) -> Result<Answer>,
}

/// In order of preference.
pub(crate) const KERNELS: &[Kernel] = &[
    Kernel {
        name: "cut-off",
        reason: "the goal is a wall or a pit, or they are known to part it from the start, so no search is needed",
        is_exact: |job, tables| {
            job.goal_is_shut() || tables.islands.get().and_then(Option::as_ref).is_some_and(|parts| parts.cut_off(job))
        },
        is_fast: |_, _| true,
        run: |_, _, _, _| Ok(Answer::Unreachable),
    },
    Kernel {
        name: "plain-nearby",
        reason: "the map has only walls and one cost, and the goal is a few steps away",
        is_exact: |job, _| plain::is_exact(job),
        is_fast: |job, _| plain::is_near(job),
        run: |job, tables, scratch, meter| plain::solve_nearby(job, &tables.plain, &mut scratch.plain, meter),
    },
    Kernel {
        name: "plain-hubs",
        reason: "the map has only walls and one cost, and the ways between its corners are prepared",
        is_exact: |job, tables| plain::is_prepared(job, &tables.plain),
        is_fast: |_, _| true,
        run: |job, tables, scratch, meter| plain::solve_by_hubs(job, &tables.plain, &mut scratch.plain, meter),
    },
    Kernel {
        name: "plain-tiles",
        reason: "the map has only walls and one cost, is cluttered, and needs only four ways, so 64 cells advance at once",
        is_exact: |job, _| plain::is_four_way(job),
        is_fast: |job, tables| plain::is_cluttered(job, &tables.plain),
        run: |job, tables, scratch, meter| plain::solve_by_tiles(job, &tables.plain, &mut scratch.plain, meter),
    },
    Kernel {
        name: "plain-steps",
        reason: "the map has only walls and one cost, and is too cluttered for long jumps",
        is_exact: |job, _| plain::is_exact(job),
        is_fast: |job, tables| plain::is_cluttered(job, &tables.plain),
        run: |job, tables, scratch, meter| plain::solve_by_steps(job, &tables.plain, &mut scratch.plain, meter),
    },
    Kernel {
        name: "plain-jumps",
        reason: "the map has only walls and one cost, so a route need turn only at corners",
        is_exact: |job, _| plain::is_exact(job),
        is_fast: |_, _| true,
        run: |job, tables, scratch, meter| plain::solve_by_jumps(job, &tables.plain, &mut scratch.plain, meter),
    },
    Kernel {
        name: "closing-flood",
        reason: "every step costs the same and cells only close, so the first arrival on a cell is the best",
        is_exact: |job, _| flood::closing::is_exact(job),
        is_fast: |job, _| !job.is_timeless(),
        run: |job, _, scratch, meter| flood::closing::solve(job, &mut scratch.closing, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "throw-flood",
        reason: "every step costs the same, and where a tile throws the walker depends only on the way it came",
        is_exact: |job, _| flood::throws::is_exact(job),
        is_fast: |job, _| job.map.facts.hops(),
        run: |job, _, scratch, meter| flood::throws::solve(job, &mut scratch.throws, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "errands",
        reason: "every step costs the same and keys and doors are few, so only the ways between them need a search",
        is_exact: |job, _| flood::errands::is_exact(job),
        is_fast: |job, _| {
            !job.is_memoryless() && job.single_pair().is_none_or(|(start, goal)| is_far(job, start, goal))
        },
        run: |job, _, scratch, meter| flood::errands::solve(job, &mut scratch.errands, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "sweep",
        reason: "time does not matter and runs are short, so all the runs into a row can be tried at once",
        is_exact: |job, _| sweep::is_exact(job),
        is_fast: |job, _| job.single_pair().is_some_and(|(start, goal)| is_far(job, start, goal)),
        run: |job, _, scratch, meter| sweep::solve(job, &mut scratch.sweep, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "buckets",
        reason: "time does not matter, prices are small and whole, and the walker has at most 64 states",
        is_exact: |job, _| buckets::is_exact(job),
        is_fast: |job, tables| !(job.is_memoryless() && tables.landmarks.is_some()),
        run: |job, tables, scratch, meter| {
            buckets::solve(job, &tables.board, &mut scratch.buckets, &mut scratch.tracer, meter)
        },
    },
    Kernel {
        name: "weighted",
        reason: "time does not matter and the walker remembers nothing, so one label a cell is enough",
        is_exact: |job, _| weighted::is_exact(job),
        is_fast: |_, _| true,
        run: |job, tables, scratch, meter| {
            weighted::solve(job, tables.landmarks.as_ref(), &mut scratch.weighted, &mut scratch.tracer, meter)
        },
    },
    Kernel {
        name: "general-nearby",
        reason: "the goal is close by, so a search state by state is over before a pass over the map would be",
        is_exact: |_, _| true,
        is_fast: |job, _| wavefront::is_overkill(job),
        run: |job, _, scratch, meter| general::solve_briefly(job, &mut scratch.general, meter),
    },
    Kernel {
        name: "wavefront",
        reason: "every tick costs the same and the walker remembers nothing, so whole rows advance at once",
        is_exact: |job, _| wavefront::is_exact(job),
        is_fast: |job, _| wavefront::is_fast(job),
        run: |job, tables, scratch, meter| {
            let forecast = tables.forecast.get_or_init(|| wavefront::Forecast::of(job.map));
            wavefront::solve(job, forecast, &mut scratch.wavefront, &mut scratch.tracer, meter)
        },
    },
    Kernel {
        name: "intervals",
        reason: "a wait costs as much as a step and the walker remembers nothing, so each safe interval needs one label",
        is_exact: |job, _| flood::intervals::is_exact(job),
        is_fast: |job, tables| tables.landmarks.is_none() && !job.task.targets.is_empty(),
        run: |job, _, scratch, meter| flood::intervals::solve(job, &mut scratch.intervals, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "general",
        reason: "no faster kernel is exact for this mix of rules",
        is_exact: |_, _| true,
        is_fast: |_, _| true,
        run: |job, tables, scratch, meter| general::solve(job, tables.landmarks.as_ref(), &mut scratch.general, meter),
    },
];

/// Whether a search between two cells is likely to cover enough of the map for a pass over all of it to be no loss.
fn is_far(job: &Job, start: Cell, goal: Cell) -> bool {
    let area = job.map.grid().area() as u64;
    (start.manhattan(goal).pow(2) * 16 > area || !job.task.keys.is_empty()) && area * 16 < job.map.level.limits().memory
}

/// The answer, never `Declined`, and the kernel that gave it.
pub(crate) fn plan(
    job: &Job,
    tables: &Tables,
    scratch: &mut Scratch,
    meter: &mut Meter,
) -> Result<(Answer, &'static Kernel)> {
    meter.expand(0)?;
    for kernel in KERNELS.iter().filter(|kernel| (kernel.is_exact)(job, tables) && (kernel.is_fast)(job, tables)) {
        let answer = (kernel.run)(job, tables, scratch, meter)?;
        match &answer {
            Answer::Declined => continue,
            Answer::Route(route) => check_range(job, route.cost().as_f64(), route.start_tick() + route.ticks())?,
            Answer::Cost(cost) => check_range(job, *cost, 0)?,
            // A search that took this long to fail may well be asked for again.
            Answer::Unreachable if meter.expanded > job.map.grid().area() as u64 / 8 && !plain::is_exact(job) => {
                tables.islands.get_or_init(|| plain::Islands::of(job.map));
            }
            Answer::Unreachable => {}
        }
        return Ok((answer, kernel));
    }
    unreachable!("the general kernel accepts every job")
}

pub(crate) fn check_range(job: &Job, cost: f64, tick: u64) -> Result<()> {
    if cost > if job.map.facts.fractions { f64::MAX } else { EXACT_COSTS } {
        return Err(Error::limit(Limit::Range, "the cheapest route costs more than 2^53, the limit of exact costs"));
    }
    if tick > LAST_TICK {
        return Err(Error::limit(Limit::Range, "the cheapest route ends past the limit of 2^60 ticks"));
    }
    Ok(())
}
