//! Holds every kernel that claims to be exact to the referee.

mod check;
mod mixed;
mod mixes;
mod planner;
mod pointed;
