//! Kernels for one start and one goal on a plain map: one whose cells are shut, or open at one price.
//!
//! - `board` holds the map as bits, with its connected parts, and `lengths` prices its steps in whole numbers.
//! - `jumps` and `clutter` search it as it is, and `hubs` once it is prepared.

mod board;
mod clutter;
mod hubs;
mod jumps;
mod kernels;
mod lengths;
#[cfg(test)]
mod tests;
mod trip;

pub(crate) use board::islands::Islands;
pub(crate) use kernels::{
    Memory, SUPPORTED, Tables, is_cluttered, is_exact, is_near, is_prepared, solve_at, solve_by_hubs, solve_by_jumps,
    solve_cluttered,
};
