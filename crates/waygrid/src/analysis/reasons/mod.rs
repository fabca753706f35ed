//! Why there is no route.

mod inquiry;
mod plates;
mod reason;
mod variant;

pub(super) use inquiry::explain;
pub use plates::Plates;
pub use reason::{Obstacle, Reason};
pub(super) use variant::Variant;
