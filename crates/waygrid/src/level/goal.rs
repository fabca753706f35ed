//! When a route may end.

use super::expr::Expr;
use super::geometry::Cell;
use super::shape::Metric;

/// What must all hold, with the walker at rest, for the route to end.
///
/// ```
/// use waygrid::Goal;
///
/// let heist = Goal::at([(0, 0)]).with_keys(["jewel"]).with_by(60);
/// assert_eq!(heist.by, Some(60));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// The cells to reach one of. If there are none and `safe`, `keys` or `condition` is given, any cell will do.
    pub at: Vec<Cell>,
    /// How near is near enough.
    pub within: u32,
    /// How `within` is measured.
    pub metric: Metric,
    /// Whether the last cell must never be hot again.
    pub safe: bool,
    /// The keys to hold.
    pub keys: Vec<String>,
    /// The last tick at which the route may end.
    pub by: Option<u64>,
    /// What must be true besides: the `if` of a level file.
    pub condition: Option<Expr>,
}

impl Goal {
    /// Reaching any of these cells.
    pub fn at(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        Self { at: cells.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Whether it asks for anything.
    pub(crate) fn is_given(&self) -> bool {
        !self.at.is_empty() || self.safe || !self.keys.is_empty() || self.condition.is_some()
    }

    setters! { with_within: within: u32, with_safe: safe: bool, with_by: by: u64 => Some }
    setters! { with_metric: metric: Metric, with_condition: condition: Expr => Some }

    /// Sets [`keys`](Self::keys).
    #[must_use]
    pub fn with_keys(self, keys: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { keys: keys.into_iter().map(Into::into).collect(), ..self }
    }
}
