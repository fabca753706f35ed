//! Bare grids: a character or a number for each cell, and no rules.

pub(super) mod csv;
pub(super) mod maze;
pub(super) mod moving_ai;
