//! Straight lines between the centres of cells: line of sight, and routes smoothed to any angle.

use crate::error::{Error, Result};
use crate::level::{Cell, Directions, Grid, Level, Step, on_map};
use crate::model::{Feature::*, Features, Overlaid};
use crate::query::Query;
use crate::route::Route;
use crate::search::Job;
use crate::solver::Solver;

/// With only these, a route means no more than the ground that it crosses.
const SMOOTHABLE: Features = Features::of(&[
    Walls, Fences, Pits, Costs, Fractions, Average, PayStart, Diagonals, WideWalker, Waiting, Floors, Surcharges,
    SafeGoal,
]);

/// Whether a fence parts two squares that share a side, and no wrapped edge.
fn has_fence(grid: &Grid, one: Cell, other: Cell) -> bool {
    let faces = |at: Cell, to: Cell| {
        let step = Step::new(to.x.wrapping_sub(at.x) as i32, to.y.wrapping_sub(at.y) as i32);
        let fences = grid.rules(at).fences();
        fences != Directions::NONE && fences.iter().any(|side| side.step() == step)
    };
    faces(one, other) || faces(other, one)
}

/// Whether the line crosses no fence, and `is_open` holds for each cell after `from` that it crosses. Where it goes
/// exactly through a corner, so many of the two ways round must be clear too.
fn is_clear(grid: &Grid, [from, to]: [Cell; 2], is_open: impl Fn(Cell) -> bool, ways: usize) -> bool {
    let enters = |at, next| is_open(next) && !has_fence(grid, at, next);
    let (across, down) = (i64::from(from.x.abs_diff(to.x)), i64::from(from.y.abs_diff(to.y)));
    let toward = |at: u32, end: u32| if end > at { at + 1 } else { at.wrapping_sub(1) };
    // Above 0, the line leaves the cell through a side; below 0, through its top or bottom.
    let (mut at, mut lead) = (from, across - down);
    while at != to {
        let (x, y) = (toward(at.x, to.x), toward(at.y, to.y));
        let next = match lead {
            1.. => Cell { x, ..at },
            ..0 => Cell { y, ..at },
            0 => Cell { x, y, ..at },
        };
        let goes_round = |&by: &Cell| enters(at, by) && enters(by, next);
        let is_passed = match lead {
            0 => [Cell { x, ..at }, Cell { y, ..at }].into_iter().filter(goes_round).count() >= ways,
            _ => enters(at, next),
        };
        if !is_passed {
            return false;
        }
        lead += 2 * (across * i64::from(next.y != at.y) - down * i64::from(next.x != at.x));
        at = next;
    }
    true
}

impl Level {
    /// Whether no wall or fence lies on the line between the centres of two cells. The ends themselves may be walls. The
    /// line may touch a wall's corner or a fence's end, but not pass between two that meet there, and it crosses no
    /// wrapped edge.
    ///
    /// ```
    /// let level = waygrid::Level::from_map("..#.\n....").build()?;
    /// assert!(level.has_line_of_sight((0, 1), (3, 1))? && !level.has_line_of_sight((0, 0), (3, 0))?);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// A cell is off the map, or the cells are hexes.
    pub fn has_line_of_sight(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<bool> {
        let (grid, from, to) = (self.grid(), from.into(), to.into());
        [from, to].into_iter().try_for_each(|cell| on_map(grid, cell, "the cell"))?;
        if self.hex().is_some() {
            return Err(Error::invalid("line of sight needs squares, not `hex`"));
        }
        let is_open = |cell| cell == to || !grid.rules(cell).is_wall();
        Ok(from.z == to.z && is_clear(grid, [from, to], is_open, 1))
    }
}

impl Solver {
    /// Some of a route's cells, such that a unit can walk straight from each to the next.
    ///
    /// A line that replaces steps touches no wall, fence, pit or cell that the query avoids, even at a corner, and no cell
    /// that costs more than the cheapest of those that the steps enter.
    ///
    /// ```
    /// use waygrid::{Cell, Level, Query, Solver};
    ///
    /// let (solver, query) = (Solver::new(Level::builder(9, 4).build()?), Query::between((0, 0), (8, 3)));
    /// let route = solver.solve(&query)?.into_route().unwrap();
    /// assert_eq!(solver.smooth(&query, &route)?, [Cell::new(0, 0), Cell::new(8, 3)]);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The route leaves the map; or a line could mean something else than the steps, because the level or the query has
    /// more to it than walls, fences, pits and costs on squares.
    pub fn smooth(&self, query: &Query, route: &Route) -> Result<Vec<Cell>> {
        let (model, grid, task) = (&*self.model, self.model.grid(), query.bare_open_task(self.level())?);
        let cells = Vec::from_iter(route.cells());
        cells.iter().try_for_each(|&cell| on_map(grid, cell, "the route's cell"))?;
        let overlaid = Overlaid::of(model, &query.overlay, &cells[..1], task.tick)?;
        let job = Job::with_overlay(model, task, &overlaid);
        if !job.features.is_within(SMOOTHABLE) || cells.iter().any(|cell| cell.z != route.start().z) {
            return Err(Error::invalid("the route cannot be smoothed, as straight lines could break a rule")
                .with_help(
                    "only walls, fences, pits and costs on squares allow it; a route's `corners` suit any level",
                ));
        }
        let own_cost = |cell| match model.kind_at(cell) {
            kind if kind.wall || kind.deadly => f64::INFINITY,
            _ => model.terrain(cell).cost + job.task.surcharges.map_or(0.0, |it| it.at(grid.index(cell))),
        };
        let cost = |at| match model.topology.has_room(at) {
            true => model.topology.body(at).map(own_cost).fold(0.0, f64::max),
            false => f64::INFINITY,
        };
        let joins = |first: usize, last: usize| {
            let most = cells[first + 1..=last].iter().map(|&cell| cost(cell)).fold(f64::MAX, f64::min);
            is_clear(grid, [cells[first], cells[last]], |at| cost(at) <= most, 2)
        };
        let (mut waypoints, mut first) = (vec![cells[0]], 0);
        while first + 1 < cells.len() {
            // Doubling and then halving the stride keeps a long straight route from taking quadratic time.
            let (mut last, mut stride) = (first + 1, 1);
            let mut grows = true;
            while stride > 0 && last + 1 < cells.len() {
                let next = (last + stride).min(cells.len() - 1);
                let is_joined = joins(first, next);
                (last, grows) = (if is_joined { next } else { last }, grows && is_joined);
                stride = if grows { stride * 2 } else { stride / 2 };
            }
            waypoints.push(cells[last]);
            first = last;
        }
        Ok(waypoints)
    }
}
