//! Bare grids: a character or a number for each cell, and no rules.
//!
//! Each reader cuts its file into [`cells`], and [`meaning`] decides what they stand for, the same way for all.

mod cells;
pub(super) mod csv;
pub(super) mod list;
pub(super) mod maze;
mod meaning;
pub(super) mod moving_ai;
pub(super) mod npy;
mod symbol;

pub(super) use meaning::is_line;
pub(super) use symbol::Marks;
