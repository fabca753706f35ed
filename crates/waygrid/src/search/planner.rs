//! Runs the first of the [`KERNELS`] that is exact and likely to be fast for a job, and the next if that declines.

use super::accelerators::Components;
use super::job::{Answer, Job, Pace};
use super::kernels::KERNELS;
use super::meter::Meter;
use super::workspace::{Scratch, Tables};
use crate::error::{Error, Limit, Result};
use crate::level::LAST_TICK;
use crate::model::{EXACT_COSTS, Feature, Features, plus};
use crate::tuning::COMPONENTS_SHARE;

/// A way to answer a query.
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
    /// Whether it obeys a [`Pace`] other than the whole.
    pub can_pause: bool,
    /// Whether its route may be dearer than the cheapest, by the query's slack.
    pub uses_slack: bool,
    /// Whether it reads surcharges from the job's [board](Job::board).
    pub reads_patch: bool,
    pub run: fn(&Job, &Tables, &mut Scratch, &mut Meter) -> Result<Answer>,
}

/// Overrides the planner's preferences, so that a benchmark can tell what a kernel is worth. It has a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Selection {
    skipped: u32,
    forced: u32,
}

impl Selection {
    /// Never runs the kernels of this name. `None` if there is none, or nothing could take its place.
    pub fn without(name: &str) -> Option<Self> {
        Some(Self { skipped: Self::named(name).filter(|bits| bits >> (KERNELS.len() - 1) == 0)?, forced: 0 })
    }

    /// Runs the last kernel of this name first, wherever it is exact. `None` if there is none.
    pub fn forcing(name: &str) -> Option<Self> {
        let forced = 1 << Self::named(name)?.ilog2();
        Some(Self { skipped: forced - 1, forced })
    }

    fn named(name: &str) -> Option<u32> {
        let bits = (0..).zip(KERNELS).map(|(nth, kernel)| u32::from(kernel.name == name) << nth);
        Some(bits.sum()).filter(|&bits| bits != 0)
    }
}

/// How far a query has got down the list of kernels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Planner {
    kernel: usize,
    is_paused: bool,
}

impl Planner {
    /// Runs each kernel that suits the job until one answers. `None` if the meter has paused it, or the job's patience
    /// has run out. After a pause it goes on, given the same job, tables and scratch.
    pub fn advance(
        &mut self,
        job: &Job,
        tables: &Tables,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Option<(Answer, &'static Kernel)>> {
        // Only `astar` and `general` know of a paid start, which few jobs need them to.
        if job.has(Feature::PayStart)
            && let Some(price) = job.common_start_price()?
        {
            let Some((answer, kernel)) = self.advance(&job.with_free_start(), tables, scratch, meter)? else {
                return Ok(None);
            };
            let answer = match answer {
                Answer::Route(route) => {
                    check_range(job, plus(route.cost().as_f64(), price), 0)?;
                    Answer::Route(route.paying_start(price))
                }
                Answer::Cost(cost) => check_range(job, plus(cost, price), 0).map(|()| Answer::Cost(cost + price))?,
                other => other,
            };
            return Ok(Some((answer, kernel)));
        }
        meter.expand(0)?;
        let began = meter.expanded;
        while let Some(kernel) = KERNELS.get(self.kernel) {
            let pace = if self.is_paused && job.pace == Pace::Begin { Pace::Resume } else { job.pace };
            if self.is_paused || self.suits(kernel, job, tables) {
                let answer = kernel.run_patched(&Job { pace, ..*job }, tables, scratch, meter)?;
                match answer {
                    Answer::Declined if meter.has_paused || pace == Pace::Peek => {
                        self.is_paused = true;
                        return Ok(None);
                    }
                    Answer::Declined if meter.expanded - began > job.patience => return Ok(None),
                    Answer::Declined => self.is_paused = false,
                    // A search that took this long to fail may well be asked for again.
                    Answer::Unreachable if pace == Pace::Whole && is_long(job, meter) => {
                        tables.components.get_or_init(|| Components::of(job.model, false));
                        return Ok(Some((answer, kernel)));
                    }
                    _ => return check_answer(job, &answer).map(|()| Some((answer, kernel))),
                }
            }
            self.kernel += 1;
        }
        if job.patience == u64::MAX { Err(no_kernel()) } else { Ok(None) }
    }

    /// The answer to a job that neither pauses nor runs out of patience.
    pub fn finish(
        job: &Job,
        tables: &Tables,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<(Answer, &'static Kernel)> {
        Self::default().advance(job, tables, scratch, meter)?.ok_or_else(no_kernel)
    }

    /// `is_fast` is asked before `is_exact`, which may build a table.
    #[inline]
    fn suits(self, kernel: &Kernel, job: &Job, tables: &Tables) -> bool {
        let Selection { skipped, forced } = tables.selection;
        job.features.is_within(kernel.supports)
            && (kernel.can_pause || job.pace == Pace::Whole)
            && skipped >> self.kernel & 1 == 0
            && (forced >> self.kernel & 1 == 1 || (kernel.is_fast)(job, tables))
            && (kernel.is_exact)(job, tables)
    }
}

impl Kernel {
    #[inline]
    fn run_patched(&self, job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
        let Some(surcharges) = job.task.surcharges else { return (self.run)(job, tables, scratch, meter) };
        let answer = match (self.reads_patch && job.patch.is_none()).then(|| tables.board(job.model)).flatten() {
            Some(board) => {
                let mut patch = std::mem::take(&mut scratch.patch);
                patch.get().apply(job.model, board, surcharges);
                let answer = (self.run)(&Job { patch: Some(patch.get()), ..*job }, tables, scratch, meter);
                scratch.patch = patch;
                answer
            }
            None => (self.run)(job, tables, scratch, meter),
        };
        surcharges.check(job.model.grid()).and(answer)
    }

    #[cfg(test)]
    pub fn accepts(&self, job: &Job, tables: &Tables) -> bool {
        job.features.is_within(self.supports) && (self.is_exact)(job, tables)
    }
}

fn is_long(job: &Job, meter: &Meter) -> bool {
    !COMPONENTS_SHARE.is_exceeded_per(job.model.grid().area() as u64, meter.expanded)
}

/// The last kernel takes every job, so this is never "no route".
fn no_kernel() -> Error {
    Error::internal("every search declined the query")
}

#[inline]
fn check_answer(job: &Job, answer: &Answer) -> Result<()> {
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
