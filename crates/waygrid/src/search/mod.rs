//! The planner and its kernels.

mod bound;
pub(crate) mod general;
mod job;
mod meter;
mod planner;
mod radix;
mod workspace;

pub(crate) use job::{Answer, Job, Leg};
pub(crate) use meter::Meter;
pub(crate) use planner::{KERNELS, Kernel, plan};
pub(crate) use radix::RadixQueue;
pub(crate) use workspace::{Scratch, Tables};
