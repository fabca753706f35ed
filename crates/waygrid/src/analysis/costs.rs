//! Sums and limits of costs.

use crate::error::{Error, Result};
use crate::model::{Feature, plus};
use crate::search::{Job, check_range};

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
    if cost.is_nan() || cost < 0.0 {
        return Err(Error::invalid(format!("the greatest cost must be a number from 0 up, not {cost}")));
    }
    Ok(if job.has(Feature::Fractions) { cost * (1.0 + 1e-12) } else { cost })
}

/// The most that a heuristic may give for a true cost of `cost`, since heuristics are rounded to whole units.
pub(super) fn with_rounding(job: &Job, cost: f64) -> f64 {
    if job.has(Feature::Fractions) { cost * (1.0 + 2e-9) } else { cost }
}
