//! The map as the main search and its bounds read it: one byte a cell, in a padded layout, with whole-number prices.

mod cell_costs;
mod classes;
mod fences;
mod layout;
mod neighbourhood;
mod patch;
mod scale;

pub(crate) use cell_costs::CellCosts;
pub(crate) use classes::{Board, NO_SLIDE, SLIDES_AHEAD, SLOW, WALL};
pub(crate) use layout::{Divisor, Layout, padded_stride};
pub(crate) use neighbourhood::Neighbourhood;
pub(crate) use patch::Patch;
pub(crate) use scale::{CostScale, Word};
