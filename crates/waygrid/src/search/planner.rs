//! Picks the fastest kernel that is exact for a job.

use super::general;
use super::job::{Answer, Job};
use super::meter::Meter;
use super::workspace::{Scratch, Tables};
use crate::compile::EXACT_COSTS;
use crate::error::{Error, Limit, Result};
use crate::level::LAST_TICK;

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
pub(crate) const KERNELS: &[Kernel] = &[Kernel {
    name: "general",
    reason: "no faster kernel is exact for this mix of rules",
    is_exact: |_, _| true,
    is_fast: |_, _| true,
    run: |job, _, scratch, meter| general::solve(job, &mut scratch.general, meter),
}];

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
            Answer::Unreachable => {}
        }
        return Ok((answer, kernel));
    }
    unreachable!("the general kernel accepts every job")
}

fn check_range(job: &Job, cost: f64, tick: u64) -> Result<()> {
    if cost > if job.map.facts.fractions { f64::MAX } else { EXACT_COSTS } {
        return Err(Error::limit(Limit::Range, "the cheapest route costs more than 2^53, the limit of exact costs"));
    }
    if tick > LAST_TICK {
        return Err(Error::limit(Limit::Range, "the cheapest route ends past the limit of 2^60 ticks"));
    }
    Ok(())
}
