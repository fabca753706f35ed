//! Kernels for one start and one goal on a plain map: one whose cells are shut, or open at one price.
//!
//! - `gait` says whether a level is plain, `board` holds it as bits, and `turns` says which steps are worth trying.
//! - `jumps` (with `sweep`), `steps` and `tiles` search an unprepared map, and `components` ends a hopeless search.
//! - Preparing builds `hubs` (from `corners`, `onward`, `labelling` and `ranking`) if the `trial` is for it.
//! - `islands` lends the components to levels that are not plain.

mod band;
mod bits;
mod board;
mod components;
mod corners;
mod frontier;
mod gait;
mod hubs;
mod islands;
mod jumps;
mod kernels;
mod labelling;
mod onward;
mod ranking;
mod steps;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;
mod trial;
mod trip;
mod turns;

pub(crate) use islands::Islands;
pub(crate) use kernels::{
    Memory, SUPPORTED, Tables, is_cluttered, is_exact, is_near, is_prepared, solve_at, solve_by_hubs, solve_by_jumps,
    solve_cluttered,
};
