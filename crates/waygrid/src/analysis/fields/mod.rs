//! Costs for every cell: from a start in a [`Field`], and to a goal in a [`Flow`].

mod detours;
mod edits;
mod field;
mod flow;
mod label_tree;
mod nearest;
mod survival;
mod table;

pub use field::Field;
pub use flow::{Advice, Flow};
