//! Bare grids: a character or a number for each cell, and no rules.
//!
//! Each reader cuts its file into [`cells`], and [`meaning`] decides what they stand for, the same way for all.

pub(super) mod asc;
mod cells;
pub(super) mod csv;
mod labels;
pub(super) mod list;
mod marks;
pub(super) mod maze;
mod meaning;
pub(super) mod moving_ai;
pub(super) mod npy;
mod prose;
mod sized;
mod spreadsheet;
mod symbol;
pub(super) mod thin_maze;
pub(super) mod wall_list;

pub use labels::Labels;
pub(super) use marks::Marks;
pub(super) use symbol::is_line;
