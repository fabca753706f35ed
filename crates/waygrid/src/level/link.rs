//! Moves between cells that are not neighbours.

use super::geometry::Cell;

/// A move that the walker may take from one cell to another, such as a ladder or a lift.
///
/// ```
/// use waygrid::{Level, Link};
///
/// let level = Level::from_floors(["S#.", "..G"]).link(Link::new((0, 0, 0), (0, 0, 1)).with_cost(4.0)).build()?;
/// assert_eq!(level.links().len(), 1);
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it begins.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// Whether it may be taken the other way too.
    pub both: bool,
    /// Its price; `None` for the cost of the tile that it ends on.
    pub cost: Option<f64>,
}

impl Link {
    /// A link that may be taken both ways.
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        Self { from: from.into(), to: to.into(), both: true, cost: None }
    }

    setters! { with_both: both: bool, with_cost: cost: f64 => Some }
}
