//! What a game loop needs besides a solver.

mod edits;
mod overlay;
mod profiles;
mod search;
mod sight;
#[cfg(test)]
mod tests;
mod turns;

pub use edits::Danger;
pub(crate) use overlay::Visit;
pub use overlay::{Overlay, Unit};
pub use profiles::Profiles;
pub use search::Search;
pub use turns::Turn;
