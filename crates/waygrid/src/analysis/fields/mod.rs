//! Costs for every cell: from a start in a [`Field`], and to a goal in a [`Flow`].

mod delays;
mod detours;
mod edits;
mod field;
mod flow;
mod label_tree;
mod nearest;
mod survival;
mod table;

#[cfg(test)]
pub(super) use delays::search as search_by_delay;
pub use field::Field;
pub use flow::{Advice, Flow};
