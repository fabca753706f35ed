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
}

impl Place {
    pub(super) fn of(level: &Level, cell: Cell) -> Self {
        Self { cell, label: level.label(cell) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.label[0], self.label[1])
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(items: &[impl fmt::Display]) -> String {
    let mut items: Vec<String> = items.iter().map(ToString::to_string).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
