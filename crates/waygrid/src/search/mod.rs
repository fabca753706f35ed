//! The planner and its kernels.

mod bound;
mod buckets;
mod flood;
pub(crate) mod general;
mod job;
mod landmarks;
mod layout;
mod list;
mod meter;
mod plain;
mod planner;
mod radix;
mod relaxed;
mod sweep;
#[cfg(test)]
mod tests;
mod wavefront;
mod weighted;
mod workspace;

pub(crate) use bound::Crow;
pub(crate) use flood::spread::Spread;
pub(crate) use job::{Answer, Job, Leg};
pub(crate) use meter::Meter;
pub(crate) use planner::{check_range, plan};
pub(crate) use radix::RadixQueue;
pub(crate) use relaxed::relaxed_costs;
pub(crate) use workspace::{Scratch, Tables};
