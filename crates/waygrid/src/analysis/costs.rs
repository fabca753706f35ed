//! Sums and limits of costs.

use crate::error::{Error, Limit, Result};
use crate::model::{EXACT_COSTS, Feature, plus};
use crate::query::{Query, Task};
use crate::search::{Job, check_range};
use crate::solver::Solver;
use crate::sources::SourceCosts;

/// A sum of costs that stays finite, so that an overflow cannot pass for "no way". [`in_range`] refuses it.
#[inline]
pub(super) fn capped_sum(cost: f64, price: f64) -> f64 {
    plus(cost, price).min(f64::MAX)
}

pub(super) fn in_range(job: &Job, cost: f64) -> Result<()> {
    check_range(job, if cost == f64::MAX { f64::INFINITY } else { cost }, 0)
}

/// The greatest sum that counts as no more than `cost`, given the rounding of fractions.
pub(super) fn ceiling(job: &Job, cost: f64) -> Result<f64> {
    if cost.is_nan() || cost < 0.0 && job.task.source_costs.is_none() {
        return Err(Error::invalid(format!("the greatest cost must be a number from 0 up, not {cost}")));
    }
    let offset = job.task.source_costs.map_or(0.0, |it| it.offset);
    let rounding = if job.has(Feature::Fractions) { 1e-12 * (cost.abs().min(f64::MAX) - offset) } else { 0.0 };
    // Whole sums are compared exactly, which a fraction less a large offset would not be.
    Ok(if job.has(Feature::Fractions) { cost } else { cost.floor() } - offset + rounding)
}

/// The query's costs for the task's starts, or else for the cells where its goal may hold; `None` if it has none.
#[inline]
pub(super) fn source_costs(
    query: &Query,
    solver: &Solver,
    task: Task,
    are_starts: bool,
) -> Result<Option<SourceCosts>> {
    let costs = &query.source_costs;
    if costs.is_empty() { Ok(None) } else { checked_source_costs(costs, &solver.job(task), are_starts).map(Some) }
}

fn checked_source_costs(costs: &[f64], job: &Job, are_starts: bool) -> Result<SourceCosts> {
    let Job { model, task, .. } = job;
    let cells = if are_starts { task.starts } else { task.targets };
    if costs.len() != cells.len() {
        let (costs, cells) = (costs.len(), cells.len());
        return Err(Error::invalid(format!("the number of source costs is {costs}, but that of sources is {cells}")));
    }
    if let Some(cost) = costs.iter().find(|cost| !cost.is_finite()) {
        return Err(Error::invalid(format!("a source cost must be a finite number, not {cost}")));
    }
    let mut listed = Vec::with_capacity(cells.len());
    for (&cell, &cost) in cells.iter().zip(costs) {
        match task.within {
            0 => listed.push((model.grid().index(cell) as u32, cost)),
            within => model
                .topology
                .for_each_within(cell, within, task.metric, |row| listed.extend(row.map(|it| (it as u32, cost)))),
        }
    }
    let costs = SourceCosts::new(listed);
    // The offset is a part of every sum, and takes digits from it.
    let has_fractions = job.has(Feature::Fractions) || costs.has_fractions;
    if -costs.offset > if has_fractions { 1e9 * model.costs.most.max(1.0) } else { EXACT_COSTS } {
        let cost = costs.offset;
        return Err(Error::limit(Limit::Range, format!("the source cost {cost} is too far below 0 for exact sums")));
    }
    Ok(costs)
}

/// The most that a heuristic may give for a true cost of `cost`, since heuristics are rounded to whole units.
pub(super) fn with_rounding(job: &Job, cost: f64) -> f64 {
    if job.has(Feature::Fractions) { cost * (1.0 + 2e-9) } else { cost }
}
