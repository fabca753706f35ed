//! Cells and lists as people read them.

use std::fmt;

use crate::level::{Cell, Level};

/// A cell with its [label](Level::label), which is how it prints.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The cell.
    pub cell: Cell,
    /// What people call it.
    pub label: [f64; 2],
    has_floor: bool,
}

impl Place {
    pub(super) fn of(level: &Level, cell: Cell) -> Self {
        Self { cell, label: level.label(cell), has_floor: level.has_floors() }
    }

    /// Where the walker stands, or is to.
    pub(super) fn of_walker(level: &Level, cell: Cell) -> Self {
        Self { label: level.walker_label(cell), ..Self::of(level, cell) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.label;
        if self.has_floor {
            write!(f, "({first}, {second}, {})", self.cell.z)
        } else {
            write!(f, "({first}, {second})")
        }
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(items: &[impl fmt::Display]) -> String {
    let mut items: Vec<String> = items.iter().map(ToString::to_string).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
