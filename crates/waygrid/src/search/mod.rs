//! The planner, the two searches that take any rules, their bounds, and the accelerators.

mod accelerators;
mod astar;
pub(crate) mod best_first;
mod board;
mod bounds;
mod cost_map;
mod crates;
mod easier;
mod frontier;
pub(crate) mod general;
mod job;
mod list;
mod meter;
mod options;
mod planner;
mod radix;
mod size_limit;
#[cfg(test)]
mod tests;
mod workspace;

pub(crate) use accelerators::flood::spread::Spread;
pub(crate) use bounds::{GoalBound, relaxed_costs};
pub(crate) use cost_map::CostMap;
pub(crate) use job::{Answer, Job, Leg};
pub(crate) use meter::Meter;
pub(crate) use options::{Slices, WEIGHTED, plan_with_options};
pub(crate) use planner::{Kernel, check_range, plan};
pub(crate) use size_limit::check_size;
pub(crate) use workspace::{Scratch, Tables};
