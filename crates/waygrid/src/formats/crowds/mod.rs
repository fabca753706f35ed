//! The files of multi-agent path finding: instances, and plans to judge.

#[cfg(feature = "mapf")]
pub(super) mod instance;
#[cfg(feature = "mapf")]
mod matching;
pub(super) mod plan_file;
pub(super) mod scenario;
#[cfg(feature = "mapf")]
mod schedule;
