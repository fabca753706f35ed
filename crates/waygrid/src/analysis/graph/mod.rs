//! The graph of every state, for the questions that also need the states which a search drops as dominated.
//!
//! An action's course never depends on the tick, so a node has no tick and the stepper reads each action once. Time comes
//! in as pairs of a node and a tick, which a [`Calendar`] keeps finite.

mod actions;
mod calendar;
mod edges;
mod index;
mod states;
mod timed;

pub(super) use crate::search::best_first::{NO_NODE, NodeId};
pub(super) use calendar::Calendar;
pub(super) use edges::{Edge, Edges};
pub(super) use index::{StateIndex, TimedIndex};
pub(super) use states::StateGraph;
pub(super) use timed::TimedSpace;
