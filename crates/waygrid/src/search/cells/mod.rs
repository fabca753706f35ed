//! Searches in which the walker's cell is its whole state: one Dijkstra, and what is made with it.
//!
//! - [`Relaxation`] says which rules are kept, and [`CellGraph`] gives the edges that they leave.
//! - [`Dijkstra`] expands labels. The search from both ends drives two of them.
//! - [`Distances`] are lower bounds for heuristics, and a [`CostMap`] holds the true costs behind fields and flows.
//! - [`window`] finds those costs in a part of the map, with no board.

mod cost_map;
mod dijkstra;
mod distances;
mod expand;
mod graph;
mod labels;
mod relaxation;
mod repair;
mod window;

pub(crate) use cost_map::CostMap;
pub(crate) use dijkstra::{Dijkstra, Memory, bucket};
pub(crate) use distances::Distances;
pub(crate) use graph::{CellGraph, shift};
pub(crate) use labels::{Cost, Labels, MOST, UNREACHED};
pub(crate) use relaxation::{Detail, Relaxation};
pub(crate) use window::Frame;
