//! The questions around a route: how far, which way from everywhere, why not, how many ways, and what can go wrong.

mod audit;
mod costs;
mod crowd;
mod fields;
mod graph;
mod loss;
mod owned_job;
mod reasons;
#[cfg(test)]
mod tests;
mod ties;
mod wording;
mod would_cut;

pub use audit::{Audit, Check, Finding, Mechanic};
pub use fields::{Advice, Field, Flow};
pub use loss::{Loss, Prospect};
pub use reasons::{Obstacle, Plates, Reason};
pub use ties::{RouteCount, Ties};
pub use wording::Place;
