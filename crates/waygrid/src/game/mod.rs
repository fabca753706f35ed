//! What a game loop needs besides a solver.

mod edits;

mod profiles;
mod search;
mod sight;
#[cfg(test)]
mod tests;
mod turns;

pub use edits::Danger;

pub use profiles::Profiles;
pub use search::Search;
pub use turns::Turn;
