//! Shortest routes on maps whose cells are shut, or open at one price. An internal part of waygrid.
//!
//! A [`WallMap`] answers by jump point search, hub labels, a sweep of a band or a flood of bits. The flood in [`tiles`]
//! also serves maps of other shapes, and [`support`] holds what waygrid's other searches share with these.

mod band;
mod bitmap;
mod bits;
mod components;
mod hubs;
mod jumps;
mod lengths;
mod map;
pub mod support;
#[cfg(test)]
mod tests;
pub mod tiles;
mod trip;
mod turns;

pub use lengths::{Lengths, Point, Style};
pub use map::{Memory, Method, Tuning, WallMap};
pub use trip::{Found, Stopped};
