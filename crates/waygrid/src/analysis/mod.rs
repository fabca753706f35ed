//! The questions around a route: how far, which way from everywhere, why not, how many ways, and what can go wrong.

mod audit;
mod calendar;
mod chains;
mod coverage;
mod errand;
mod explore;
mod field;
mod finding;
mod flow;
mod graph;
mod nearest;
mod reason;
mod relax;
mod route_count;
mod shortcuts;
mod softlock;
mod sweep;
#[cfg(test)]
mod tests;
mod ties;
mod why_not;
mod wording;

pub use audit::Audit;
pub use field::Field;
pub use finding::{Finding, Mechanic};
pub use flow::{Advice, Flow};
pub use reason::{Obstacle, Reason};
pub use route_count::RouteCount;
pub use ties::Ties;
pub use wording::Place;
