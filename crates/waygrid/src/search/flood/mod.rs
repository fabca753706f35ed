//! Breadth-first kernels: one label a cell, written straight into a working copy of the map.

mod canvas;
pub(crate) mod closing;
pub(crate) mod errands;
pub(crate) mod intervals;
pub(crate) mod spread;
pub(crate) mod throws;

use super::job::Job;
use crate::level::Steps;

/// Whether a walker with no memory takes four-way steps of one price, that only walls and pits bar, and of which no
/// count overflows the exact costs.
pub(crate) fn steps_cost_alike(job: &Job) -> bool {
    let facts = &job.map.facts;
    job.is_memoryless()
        && !facts.one_way
        && job.map.level.moves().steps == Steps::Four
        && facts.uniform_cost()
        && facts.most_cost <= 1e6
}
