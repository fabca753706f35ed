//! Walkers that all move at once and never collide: a whole [`Plan`], or a running [`Crowd`].

mod effort;
mod plan;
mod planning;
mod running;

pub use effort::{Effort, Progress};
pub use plan::Plan;
pub use running::{Crowd, CrowdMove};
