//! One call for the simple case: a grid and two cells.

use crate::error::{Error, Result};
use crate::level::{Cell, Level, LevelBuilder};
use crate::outcome::Outcome;
use crate::query::Query;
use crate::route::Route;
use crate::solver::Solver;

/// A shortest four-way route over rows in which `true` is a wall; `None` if there is none. Cells are `(x, y)`.
///
/// ```
/// let walls = [[false, true, false], [false, false, false]];
/// let route = waygrid::shortest_route(&walls, (0, 0), (2, 0))?.unwrap();
/// assert_eq!(route.cells().count(), 5);
/// # Ok::<(), waygrid::Error>(())
/// ```
///
/// # Errors
/// The rows differ in length, a cell is off the map, or the start is a wall.
pub fn shortest_route(
    walls: &[impl AsRef<[bool]>],
    start: impl Into<Cell>,
    goal: impl Into<Cell>,
) -> Result<Option<Route>> {
    let cells = walls.iter().flat_map(|row| row.as_ref().iter().copied());
    solve(Level::from_walls(width(walls)?, cells), &Query::between(start, goal))
}

/// A cheapest four-way route over rows of costs, in which infinity is a wall; `None` if there is none. A step pays for
/// the cell that it enters. Cells are `(x, y)`.
///
/// ```
/// let costs = [[1.0, 9.0, 1.0], [1.0, 1.5, 1.0]];
/// let route = waygrid::cheapest_route(&costs, (0, 0), (2, 0))?.unwrap();
/// assert_eq!(route.cost(), 4.5);
/// # Ok::<(), waygrid::Error>(())
/// ```
///
/// # Errors
/// As for [`shortest_route`], or a cost is negative or NaN.
pub fn cheapest_route(
    costs: &[impl AsRef<[f64]>],
    start: impl Into<Cell>,
    goal: impl Into<Cell>,
) -> Result<Option<Route>> {
    let cells = costs.iter().flat_map(|row| row.as_ref().iter().copied());
    solve(Level::from_costs(width(costs)?, cells), &Query::between(start, goal))
}

fn width<T>(rows: &[impl AsRef<[T]>]) -> Result<u32> {
    let mut lengths = rows.iter().map(|row| row.as_ref().len());
    let width = lengths.next().unwrap_or(0);
    match (1..).zip(lengths).find(|&(_, length)| length != width) {
        Some((y, length)) => Err(Error::invalid(format!(
            "the grid is ragged: row y = {y} has {length} cells, but the first has {width}"
        ))),
        None => Ok(u32::try_from(width).unwrap_or(u32::MAX)),
    }
}

fn solve(level: LevelBuilder, query: &Query) -> Result<Option<Route>> {
    Solver::new(level.build()?).solve(query).map(Outcome::into_route)
}

#[cfg(test)]
mod tests {
    #[test]
    fn ragged_rows_are_refused_even_if_they_add_up() {
        let rows = [vec![false; 2], vec![false; 1], vec![false; 3]];
        let error = super::shortest_route(&rows, (0, 0), (1, 0)).unwrap_err();
        assert!(error.to_string().contains("row y = 1 has 1 cells"), "{error}");
    }
}
