//! Holds every kernel that claims to be exact to the referee.

mod check;
mod crates;
mod mixed;
mod mixes;
mod pieces;
mod planner;
mod pointed;
mod shapes;
mod variables;
mod waypoints;
