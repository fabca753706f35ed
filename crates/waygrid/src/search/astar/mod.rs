//! The main search: A* over a cell and a mode, in which a step is a look-up in a table.
//!
//! A mode is all of the walker's state but its cell, with the tick where dangers repeat soon. The table of
//! [`transitions`] holds what the stepper has said of each mode, class and direction, so no rule is read here.

mod expand;

mod route;
mod search;
mod transitions;

pub(crate) use search::{Memory, SUPPORTED, is_exact, solve};
