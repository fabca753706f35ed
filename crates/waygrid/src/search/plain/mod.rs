//! Kernels for one start and one goal on a plain map: one whose cells are shut, or open at one price.

mod beacons;
mod bits;
mod board;
mod components;
mod corners;
mod frontier;
mod gait;
mod hubs;
mod jumps;
mod kernels;
mod labelling;
mod onward;
mod ranking;
mod steps;
mod sweep;
#[cfg(test)]
mod tests;
mod trip;
mod turns;

pub(crate) use kernels::{
    Memory, Tables, is_cluttered, is_exact, is_near, is_prepared, solve_by_hubs, solve_by_jumps, solve_by_steps,
    solve_nearby,
};
