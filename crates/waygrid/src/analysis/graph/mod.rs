//! The graph of every state, for the questions that a search cannot answer once it has dropped the states that others outdo.
//!
//! An action's course never depends on the tick, so a node has no tick and the stepper reads each action once. Time comes
//! in as pairs of a node and a tick, which a [`Calendar`] keeps finite.

mod actions;
mod calendar;
mod edges;
mod index;
mod states;

pub(super) use calendar::Calendar;
pub(super) use edges::{Edge, Edges, NO_NODE, NodeId, Onward};
pub(super) use index::{StateIndex, TimedIndex};
pub(super) use states::StateGraph;
