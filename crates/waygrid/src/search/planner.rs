//! Picks the fastest kernel that is exact for a job.

use super::accelerators::{Components, bidirectional, buckets, flood, plain, sweep, wavefront};
use super::job::{Answer, Job};
use super::meter::Meter;
use super::workspace::{Scratch, Tables};
use super::{astar, crates, easier, general};
use crate::error::{Error, Limit, Result};
use crate::level::LAST_TICK;
use crate::model::{EXACT_COSTS, Feature, Features, has_wide_resource};

pub(crate) struct Kernel {
    pub name: &'static str,
    /// The facts that it rests on, for a user to read.
    pub reason: &'static str,
    /// It never sees a job with any other feature.
    pub supports: Features,
    /// The rest of the proof that its answer is right for a job.
    pub is_exact: fn(&Job, &Tables) -> bool,
    /// A measurement: whether it is then likely to beat the kernels after it.
    pub is_fast: fn(&Job, &Tables) -> bool,
    pub run: fn(&Job, &Tables, &mut Scratch, &mut Meter) -> Result<Answer>,
}

impl Kernel {
    #[cfg(test)]
    pub fn accepts(&self, job: &Job, tables: &Tables) -> bool {
        job.features.is_within(self.supports) && (self.is_exact)(job, tables)
    }

    /// `is_fast` is asked before `is_exact`, which may build a table.
    #[inline]
    pub(super) fn suits(&self, job: &Job, tables: &Tables) -> bool {
        job.features.is_within(self.supports) && (self.is_fast)(job, tables) && (self.is_exact)(job, tables)
    }
}

/// For a kernel that asks the stepper about every rule.
const ALL: Features = Features::of(Feature::ALL);

const GENERAL: Kernel = Kernel {
    name: "general",
    reason: "time or the walker's states are too many for tables, so each cell keeps the labels that no other outdoes",
    supports: ALL,
    is_exact: |_, _| true,
    is_fast: |_, _| true,
    run: general::solve,
};

const WALLS_ONLY: Kernel = Kernel {
    name: "walls-only",
    reason: "the cheapest route among the walls alone meets no other rule, or there is none",
    // A link that is no shortcut on the empty map may still cross a wall.
    supports: easier::BEYOND_WALLS.without(Features::of(&[Feature::Links])),
    is_exact: |_, _| true,
    is_fast: |job, tables| !plain::is_exact(job) && easier::rules_are_rare(job, tables),
    run: easier::walls_only,
};

/// In order of preference.
pub(crate) const KERNELS: &[Kernel] = &[
    Kernel {
        name: "cut-off",
        reason: "the goal is a wall or a pit, or they are known to part it from the start, so no search is needed",
        supports: easier::BEYOND_WALLS.and(Features::MEMORYLESS).and(Features::HEADING).with(&[
            Feature::MoveScript,
            Feature::GoalKeys,
            Feature::GoalCondition,
            Feature::Surcharges,
            Feature::Units,
        ]),
        is_exact: |job, tables| {
            let parts = |islands: &Components| {
                job.task.within == 0 && !job.has_new_stops() && islands.part(job.task.starts, job.task.targets)
            };
            job.goal_is_shut() || tables.islands.get().and_then(Option::as_ref).is_some_and(parts)
        },
        is_fast: |_, _| true,
        run: |_, _, _, _| Ok(Answer::Unreachable),
    },
    Kernel {
        name: "hubs",
        reason: "the map has only walls and one cost, and the ways between its corners are prepared",
        supports: plain::SUPPORTED,
        is_exact: |job, tables| plain::is_prepared(job, &tables.plain),
        is_fast: |job, _| !plain::is_near(job),
        run: |job, tables, scratch, meter| plain::solve_by_hubs(job, &tables.plain, &mut scratch.plain, meter),
    },
    Kernel {
        name: "clutter",
        reason: "the map has only walls and one cost, and is too cluttered for long jumps, so many cells advance at once",
        supports: plain::SUPPORTED,
        is_exact: |job, _| plain::is_exact(job),
        is_fast: |job, tables| !plain::is_near(job) && plain::is_cluttered(job, &tables.plain),
        run: |job, tables, scratch, meter| plain::solve_cluttered(job, &tables.plain, &mut scratch.plain, meter),
    },
    Kernel {
        name: "jumps",
        reason: "the map has only walls and one cost, so a route need turn only at corners",
        supports: plain::SUPPORTED,
        is_exact: |job, _| plain::is_exact(job),
        is_fast: |job, tables| plain::is_near(job) || !plain::is_cluttered(job, &tables.plain),
        run: |job, tables, scratch, meter| plain::solve_by_jumps(job, &tables.plain, &mut scratch.plain, meter),
    },
    Kernel {
        name: "timeless",
        reason: "the cheapest route of the level without its dangers and deadline is safe and in time, or there is none",
        supports: ALL,
        is_exact: |_, _| true,
        is_fast: |job, _| easier::dangers_are_rare(job),
        run: easier::timeless,
    },
    WALLS_ONLY,
    Kernel {
        supports: easier::BEYOND_WALLS.and(plain::shapes::SHAPES).without(Features::of(&[Feature::Diagonals])),
        is_exact: plain::shapes::fits,
        is_fast: |job, tables| plain::shapes::is_fast(job) && easier::rules_are_rare(job, tables),
        run: easier::shaped_walls,
        ..WALLS_ONLY
    },
    Kernel {
        name: "bidirectional",
        reason: "only walls and tile costs matter on the way, so one label a cell from each end is enough",
        supports: easier::BEYOND_COSTS,
        is_exact: bidirectional::fits,
        is_fast: |job, tables| bidirectional::is_fast(job) && easier::only_costs_are_common(job, tables),
        run: easier::costs_only,
    },
    Kernel {
        name: "pushes",
        reason: "nothing changes but the places of crates, so the search goes from one push to the next",
        supports: crates::SUPPORTED,
        is_exact: |job, _| crates::is_exact(job),
        is_fast: |job, _| crates::is_fast(job),
        run: |job, tables, scratch, meter| crates::solve(job, tables, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "closing-flood",
        reason: "every step costs the same and cells only close, so the first arrival on a cell is the best",
        supports: flood::closing::SUPPORTED,
        is_exact: |job, _| flood::closing::is_exact(job),
        is_fast: |job, _| !job.is_timeless(),
        run: |job, _, scratch, meter| flood::closing::solve(job, &mut scratch.closing, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "throw-flood",
        reason: "every step costs the same, and where a tile throws the walker depends only on the way it came",
        supports: flood::throws::SUPPORTED,
        is_exact: |job, _| flood::throws::is_exact(job),
        is_fast: |job, tables| job.has_any(Features::HOPS) && tables.shortcuts(job.model).is_none(),
        run: |job, _, scratch, meter| flood::throws::solve(job, &mut scratch.throws, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "buckets",
        reason: "some steps are free, so no bound helps, and the walker has so few modes that a cell takes one byte",
        supports: buckets::SUPPORTED,
        is_exact: |job, _| buckets::is_exact(job),
        is_fast: |job, tables| {
            job.model.costs.least == 0.0
                && is_far(job)
                && tables.shortcuts(job.model).is_none()
                && tables.landmarks.is_none()
        },
        run: |job, _, scratch, meter| buckets::solve(job, &mut scratch.buckets, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "sweep",
        reason: "time does not matter and runs are short, so all the runs into a row can be tried at once",
        supports: sweep::SUPPORTED,
        is_exact: |job, _| sweep::is_exact(job),
        is_fast: |job, _| is_far(job),
        run: |job, _, scratch, meter| sweep::solve(job, &mut scratch.sweep, &mut scratch.tracer, meter),
    },
    Kernel {
        name: "intervals",
        reason: "a wait costs as much as a step and the walker remembers nothing, so each safe interval needs one label",
        supports: flood::intervals::SUPPORTED,
        is_exact: |job, _| flood::intervals::is_exact(job),
        is_fast: |job, tables| tables.landmarks.is_none() && !job.task.targets.is_empty() && !wavefront::is_fast(job),
        run: |job, _, scratch, meter| flood::intervals::solve(job, &mut scratch.intervals, &mut scratch.tracer, meter),
    },
    Kernel {
        is_fast: |job, tables| general::first_try(job, tables).is_some(),
        run: |job, tables, scratch, meter| {
            let patience = general::first_try(job, tables).unwrap_or(u64::MAX).min(job.patience);
            general::solve(&Job { patience, ..*job }, tables, scratch, meter)
        },
        ..GENERAL
    },
    Kernel {
        name: "wavefront",
        reason: "every tick costs the same and the walker has few inventories, so whole rows advance at once",
        supports: wavefront::SUPPORTED,
        is_exact: |job, _| wavefront::is_exact(job),
        is_fast: |job, _| wavefront::is_fast(job),
        run: |job, tables, scratch, meter| {
            let timetable = tables.timetable.get_or_init(|| wavefront::Timetable::of(job.model));
            wavefront::solve(job, timetable, &mut scratch.wavefront, &mut scratch.tracer, meter)
        },
    },
    Kernel {
        name: "astar",
        reason: "the walker has few enough states for each step to be a look-up in a table",
        supports: ALL.without(Features::of(&[Feature::Deadline, Feature::Units])),
        is_exact: astar::is_exact,
        is_fast: |_, _| true,
        run: |job, tables, scratch, meter| {
            // It is several times faster for a state, but only the general search drops walkers with less to spend.
            let most = 8 * job.model.grid().area() as u64 + 4096;
            let patience = if has_wide_resource(job.model, &job.task) { job.patience.min(most) } else { job.patience };
            astar::solve(&Job { patience, ..*job }, tables, scratch, meter)
        },
    },
    GENERAL,
];

/// Whether a search is likely to cover enough of the map for a pass over all of it to be no loss.
fn is_far(job: &Job) -> bool {
    let area = job.model.grid().area() as u64;
    job.span().pow(2) * 16 > area && area * 16 < job.model.level.limits().memory
}

/// The answer and the kernel that gave it. It is `Declined` only once the job's patience has run out.
pub(crate) fn plan(
    job: &Job,
    tables: &Tables,
    scratch: &mut Scratch,
    meter: &mut Meter,
) -> Result<(Answer, &'static Kernel)> {
    meter.expand(0)?;
    let began = meter.expanded;
    for kernel in KERNELS.iter().filter(|kernel| kernel.suits(job, tables)) {
        let answer = (kernel.run)(job, tables, scratch, meter)?;
        match &answer {
            Answer::Declined if meter.expanded - began > job.patience => break,
            Answer::Declined => continue,
            // A search that took this long to fail may well be asked for again.
            Answer::Unreachable if meter.expanded > job.model.grid().area() as u64 / 8 => {
                tables.islands.get_or_init(|| Components::of(job.model, false));
            }
            _ => check_answer(job, &answer)?,
        }
        return Ok((answer, kernel));
    }
    Ok((Answer::Declined, &GENERAL))
}

#[inline]
pub(super) fn check_answer(job: &Job, answer: &Answer) -> Result<()> {
    match answer {
        Answer::Route(route) => check_range(job, route.cost().as_f64(), route.start_tick() + route.ticks()),
        Answer::Cost(cost) => check_range(job, *cost, 0),
        Answer::Unreachable | Answer::Declined => Ok(()),
    }
}

pub(crate) fn check_range(job: &Job, cost: f64, tick: u64) -> Result<()> {
    if cost > if job.has(Feature::Fractions) { f64::MAX } else { EXACT_COSTS } {
        return Err(Error::limit(Limit::Range, "the cheapest route costs more than 2^53, the limit of exact costs"));
    }
    if tick > LAST_TICK {
        return Err(Error::limit(Limit::Range, "the cheapest route ends past the limit of 2^60 ticks"));
    }
    Ok(())
}
