//! The planner, the two searches that take any rules, their heuristics, and the accelerators.

mod accelerators;
mod astar;
pub(crate) mod best_first;
mod board;
mod bucket_queue;
mod cells;
mod crates;
mod easier;
pub(crate) mod general;
mod heuristics;
mod job;
mod kernels;
mod list;
mod meter;
mod pages;
mod pieces;
mod planner;
mod size_limit;
#[cfg(test)]
mod tests;
mod workspace;

use waygrid_walls::support::radix;

pub(crate) use accelerators::flood::spread::Spread;
pub(crate) use cells::{CostMap, Frame};
pub(crate) use heuristics::{GoalHeuristic, relaxed_costs};
pub(crate) use job::{Answer, Job, Leg, Pace};
pub(crate) use meter::Meter;
pub(crate) use planner::{Kernel, Planner, Selection, check_range};
pub(crate) use size_limit::check_size;
pub(crate) use workspace::{Scratch, Tables};
