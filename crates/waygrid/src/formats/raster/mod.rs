//! Maps that are pictures: a pixel a cell.

mod image;
pub(super) mod margin;
mod pixels;
#[cfg(feature = "ros")]
pub(super) mod ros;

pub(super) use image::{read_costs, read_walls};
