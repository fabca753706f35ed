//! The kernel that accepts everything: A* over the walker's whole state.
//!
//! It is exact because it drops a label only for another that can copy all its moves at no greater cost (`labels`),
//! and passes over a departure only for another that does as well (`clock`). Waiting is never stepped through tick by
//! tick: a label stands for the whole safe interval of its cell.

mod clock;
mod labels;
mod search;

pub(crate) use labels::LabelId;
pub(crate) use search::{Memory, Search, first_try, solve};
