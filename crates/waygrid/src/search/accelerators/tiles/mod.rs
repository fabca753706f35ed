//! A* over tiles of eight by eight bits, for squares with four ways and for hexes, where every step costs the same.
//!
//! - `bits` moves the cells of a tile, and `compass` says which of those moves lead towards the goal.
//! - `flood` is the search. It reads a map through [`Ground`], which `shapes` gives for hexes, wrapping and floors.

mod bits;
mod compass;
mod flood;
pub(crate) mod shapes;

pub(crate) use bits::{Spot, columns};
pub(crate) use flood::{Ending, Flood, Ground, Memory};
