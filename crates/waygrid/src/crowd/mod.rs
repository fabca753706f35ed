//! Walkers that all move at once and never collide: a whole [`Plan`], or a running [`Crowd`].

mod casting;
mod chart;
mod effort;
mod guards;
mod plan;
mod planning;
mod role;
mod running;
mod scale;
mod states;
#[cfg(test)]
mod tests;

pub use effort::{Effort, Progress};
pub use plan::Plan;
pub use running::{Crowd, CrowdMove};
