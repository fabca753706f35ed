//! Breadth-first kernels: one label a cell, written straight into a working copy of the map.

mod canvas;
pub(crate) mod closing;
pub(crate) mod spread;
pub(crate) mod throws;

use super::job::Job;
use crate::level::Steps;

/// Whether a walker with no memory takes four-way steps that only walls and pits bar.
fn walks_freely(job: &Job) -> bool {
    job.is_memoryless() && !job.map.facts.one_way && job.map.level.moves().steps == Steps::Four
}

/// Whether every step has the same price, and no count of them overflows the exact costs.
pub(crate) fn steps_cost_alike(job: &Job) -> bool {
    walks_freely(job) && job.map.facts.uniform_cost() && job.map.facts.most_cost <= 1e6
}
