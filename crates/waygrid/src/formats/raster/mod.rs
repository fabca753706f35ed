//! Maps that are pictures: a pixel a cell. A rules file knows their floor as `.`, walls as `#` and unknown ground as `?`.

mod image;
mod margin;
mod outline;
mod pixels;
#[cfg(feature = "ros")]
pub(super) mod ros;

pub(super) use image::{read_costs, read_walls};
