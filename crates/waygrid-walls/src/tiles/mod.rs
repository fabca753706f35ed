//! A* over tiles of eight by eight bits, for four, six or eight ways whose steps all cost the same.
//!
//! `bits` moves the cells of a tile, and `compass` says which of those moves lead towards the goal. The [`Flood`] reads
//! a map through [`Ground`].

mod bits;
mod compass;
mod flood;
mod plain;

pub use bits::{STEPS, Spot, columns};
pub use compass::LEAST_PERIOD;
pub use flood::{Ending, Flood, Ground, Memory};
pub(crate) use plain::search;
