//! The rules read literally: replays a route or a plan and, for tests, solves by brute force.
//!
//! It shares the level's types with the engine and nothing else, so that each is a check on the other.

mod barring;
#[cfg(any(test, fuzzing))]
#[cfg_attr(not(test), allow(dead_code, reason = "the fuzz targets ask only for costs"))]
pub(crate) mod brute;
mod chase;
mod collisions;
mod ending;
mod evaluate;
mod fences;
mod fixtures;
mod foul;
mod heat;
mod hops;
#[cfg(test)]
pub(crate) mod joint;
mod overlaid;
mod plan;
mod play;
mod replay;
mod report;
mod resume;
mod rules;
mod snapshot;
mod state;
#[cfg(any(test, fuzzing))]
// The fuzz targets only draw levels with it.
#[cfg_attr(not(test), allow(dead_code))]
pub(crate) mod stroller;
mod tally;
mod team;
mod track;
mod units;
mod wait;

pub use collisions::{Collision, CollisionKind};
pub use plan::{PlanFault, PlanReplay};
pub use replay::{Replay, ReplayedAction};
pub use report::{Capture, Hop, HopKind, Prices, Stride, Verdict};
pub use snapshot::{Change, ChangeKind, Snapshot};
