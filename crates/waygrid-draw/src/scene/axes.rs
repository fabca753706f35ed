//! The numbers along the edges of a board.

use waygrid::{Cell, Level};

use super::area::Area;
use crate::tr;

/// The labels along one edge.
pub struct Axis {
    /// `x`, `y`, `row` or `col`.
    pub name: &'static str,
    /// Each label, with how many cells from the area's left or top it stands.
    pub labels: Vec<(u32, String)>,
}

/// The labels of the columns (0) or rows (1). `cells_for` says how many cells a label of so many characters takes.
pub fn axis(level: &Level, area: Area, side: usize, cells_for: impl Fn(usize) -> f64) -> Axis {
    let frame = level.frame();
    let (first, length) = if side == 0 { (area.x, area.width) } else { (area.y, area.height) };
    let value = |at: u32| {
        let cell = if side == 0 { Cell::new(at, 0) } else { Cell::new(0, at) };
        level.label(cell)[side ^ usize::from(frame.row_first)]
    };
    let ends = [first, first + 1, first + length - 1].map(|at| value(at).to_string().len());
    let needed = cells_for(ends.into_iter().max().unwrap_or(1));
    let round_numbers = (0..10).flat_map(|power| [1, 2, 5].map(|lead| lead * 10u64.pow(power)));
    let every = round_numbers.into_iter().find(|&every| every as f64 >= needed).unwrap_or(u64::MAX);
    // Counted from where the label would be zero, so that the labels are round numbers too.
    let zero = (value(first) / frame.scale).round().rem_euclid(every as f64) as u64;
    let skip = if side == 1 && frame.y_up { zero } else { (every - zero) % every };
    let labels =
        (skip..length.into()).step_by(every as usize).map(|at| (at as u32, value(first + at as u32).to_string()));
    Axis { name: crate::CATALOGUE.get(axis_names(level)[side]), labels: labels.collect() }
}

/// What the columns and the rows are called.
pub fn axis_names(level: &Level) -> [&'static str; 2] {
    if level.frame().row_first { ["col", "row"] } else { ["x", "y"] }
}

/// What a floor is called, if the level has floors.
pub fn floor_name(level: &Level, z: u32) -> Option<String> {
    level.has_floors().then(|| tr!("floor {z}", z))
}
