//! Breadth-first kernels: one label a cell, written straight into a working copy of the map.

mod canvas;
pub(crate) mod closing;
pub(crate) mod intervals;
pub(crate) mod spread;
#[cfg(test)]
mod tests;
pub(crate) mod throws;

use crate::model::{Feature, Features, Heading};
use crate::search::job::Job;

/// North, east, south or west, as 0 to 3.
pub(super) type Side = u8;

pub(super) fn heading(way: Side) -> Heading {
    way * 2
}

/// A walker with no memory takes four-way steps of one price, which only walls and pits bar.
pub(super) const UNIT_STEPS: Features = Features::INERT.with(&[Feature::Walls, Feature::Pits, Feature::Fractions]);

/// Whether no count of steps overflows the exact costs.
pub(crate) fn is_countable(job: &Job) -> bool {
    job.model.costs.most <= 1e6
}
