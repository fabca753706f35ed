//! Planning for what a query may ask besides a cheapest route: an overlay, slack, and a search in slices.

use super::accelerators::{bidirectional, plain};
use super::job::{Answer, Job, Pace};
use super::meter::Meter;
use super::planner::{KERNELS, Kernel, check_answer, plan};
use super::workspace::{Scratch, Tables};
use super::{astar, easier};
use crate::error::Result;
use crate::model::{Feature, Features};

type Planned = (Answer, &'static Kernel);

/// A search that settles for a route within 1 + slack times the cheapest cost.
///
/// On terrain, the search from both ends stops once its lower bound is that near. Elsewhere `astar` multiplies its bound,
/// so that no key taken from the queue is greater than that multiple. It may then expand a state many times, so it soon
/// declines.
pub(crate) static WEIGHTED: Kernel = Kernel {
    name: "weighted",
    reason: "the query allows a dearer route, so the search ends before it has proved which is cheapest",
    supports: Features::of(Feature::ALL),
    is_exact: |job, tables| suits_both_ends(job, tables) || named("astar").suits(job, tables),
    is_fast: |job, _| job.slack > 0.0 && !job.task.targets.is_empty() && !job.has(Feature::Crates),
    run: |job, tables, scratch, meter| {
        let patience = job.model.grid().area() as u64 / 2 + 4 * job.span() + 16;
        let job = Job { weight: 1.0 + job.slack, patience, ..*job };
        let solve = if suits_both_ends(&job, tables) { easier::costs_only } else { astar::solve };
        solve(&job, tables, scratch, meter)
    },
};

/// Whether `bidirectional` searches the job's own level. The routes of an easier one may break the rules.
fn suits_both_ends(job: &Job, tables: &Tables) -> bool {
    job.features.is_within(bidirectional::SUPPORTED)
        && tables.shortcuts(job.model).is_some_and(|shortcuts| !shortcuts.exist())
        && named("bidirectional").suits(job, tables)
}

static UNOBSTRUCTED: Kernel = Kernel {
    name: "unobstructed",
    reason: "the cheapest route of the level itself meets no avoided or dearer cell, or there is none",
    supports: Features::of(Feature::ALL),
    is_exact: |job, _| job.has(Feature::Surcharges) && !job.has_new_stops(),
    is_fast: |job, _| {
        // Terrain takes the same search with or without an overlay.
        let is_terrain = job.has(Feature::Costs) && job.features.is_within(bidirectional::SUPPORTED);
        !is_terrain && job.task.surcharges.is_some_and(|cells| easier::is_rare(job, 4 * cells.iter().len() as u64))
    },
    run: easier::unobstructed,
};

/// The last kernel of that name, which is the one that does not decline for lack of patience.
fn named(name: &str) -> &'static Kernel {
    KERNELS.iter().rfind(|kernel| kernel.name == name).expect("the kernel is listed")
}

/// Lends the job a board with its surcharges in it. Unless `is_new`, they are those of the last call.
fn with_patch<T>(
    job: &Job,
    tables: &Tables,
    scratch: &mut Scratch,
    is_new: bool,
    work: impl FnOnce(&Job, &mut Scratch) -> T,
) -> T {
    let Some((surcharges, board)) = job.task.surcharges.and_then(|it| Some((it, tables.board(job.model)?))) else {
        return work(job, scratch);
    };
    let mut patch = std::mem::take(&mut scratch.patch);
    if is_new {
        patch.apply(job.model, board, surcharges);
    }
    let result = work(&Job { patch: Some(&patch), ..*job }, scratch);
    scratch.patch = patch;
    result
}

/// As [`plan`], for a job that may have an overlay or slack.
pub(crate) fn plan_with_options(
    job: &Job,
    tables: &Tables,
    scratch: &mut Scratch,
    meter: &mut Meter,
) -> Result<Planned> {
    with_patch(job, tables, scratch, true, |job, scratch| {
        meter.expand(0)?;
        let has_faster = job.features.is_within(plain::SUPPORTED) || easier::dangers_are_rare(job);
        let first = [Some(named("cut-off")), Some(&UNOBSTRUCTED), (!has_faster).then_some(&WEIGHTED)];
        for kernel in first.into_iter().flatten().filter(|kernel| kernel.suits(job, tables)) {
            let answer = (kernel.run)(job, tables, scratch, meter)?;
            if !matches!(answer, Answer::Declined) {
                return check_answer(job, &answer).map(|()| (answer, kernel));
            }
        }
        plan(job, tables, scratch, meter)
    })
}

/// Where a search in slices stands: among the kernels that can pause, the one that is under way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slices {
    kernel: usize,
    has_begun: bool,
}

impl Slices {
    fn kernel(self) -> &'static Kernel {
        match self.kernel {
            0 => named("cut-off"),
            1 => &WEIGHTED,
            2 => named("bidirectional"),
            3 => named("astar"),
            _ => named("general"),
        }
    }

    fn suits(self, job: &Job, tables: &Tables) -> bool {
        if self.kernel().name == "bidirectional" {
            suits_both_ends(job, tables)
        } else {
            self.kernel().suits(job, tables)
        }
    }

    /// Goes on until the meter pauses it, which gives `None`. The job, tables and scratch must be as they were.
    pub fn advance(
        &mut self,
        job: &Job,
        tables: &Tables,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Option<Planned>> {
        with_patch(job, tables, scratch, !self.has_begun, |job, scratch| {
            meter.expand(0)?;
            loop {
                if self.has_begun || self.suits(job, tables) {
                    let pace = if self.has_begun { Pace::Resume } else { Pace::Begin };
                    let answer = (self.kernel().run)(&Job { pace, ..*job }, tables, scratch, meter)?;
                    self.has_begun = meter.has_paused;
                    if meter.has_paused {
                        return Ok(None);
                    }
                    if !matches!(answer, Answer::Declined) || self.kernel().name == "general" {
                        return check_answer(job, &answer).map(|()| Some((answer, self.kernel())));
                    }
                }
                self.kernel += 1;
            }
        })
    }

    /// The paused search's route to the cell nearest to the goal, if it has reached any.
    pub fn peek(self, job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
        if !self.has_begun {
            return Ok(Answer::Declined);
        }
        with_patch(job, tables, scratch, false, |job, scratch| {
            (self.kernel().run)(&Job { pace: Pace::Peek, ..*job }, tables, scratch, meter)
        })
    }
}
