//! Routes smoothed to any angle.

use super::line::is_clear;
use crate::error::{Error, Result};
use crate::level::{Cell, on_map};
use crate::model::{Feature::*, Features, Overlaid};
use crate::query::Query;
use crate::route::Route;
use crate::search::Job;
use crate::solver::Solver;

/// With only these, a route means no more than the ground that it crosses.
const SMOOTHABLE: Features = Features::of(&[
    Walls, Fences, Pits, Costs, Fractions, Average, PayStart, Diagonals, WideWalker, Waiting, Floors, Surcharges,
    CostLayer, SafeGoal,
]);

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
        self.smooth_cells(query, &Vec::from_iter(route.cells()))
    }

    /// As [`smooth`](Self::smooth), for bindings, which keep a route as its cells.
    #[doc(hidden)]
    pub fn smooth_cells(&self, query: &Query, cells: &[Cell]) -> Result<Vec<Cell>> {
        let (model, grid, task) = (&*self.model, self.model.grid(), query.bare_open_task(self.level())?);
        let Some(&start) = cells.first() else { return Ok(Vec::new()) };
        cells.iter().try_for_each(|&cell| on_map(grid, cell, "the route's cell"))?;
        let overlaid = Overlaid::of(model, &query.overlay, &[start], task.tick)?;
        let job = Job::with_overlay(model, task, &overlaid);
        if !job.features.is_within(SMOOTHABLE) || cells.iter().any(|cell| cell.z != start.z) {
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
        let (mut waypoints, mut first) = (vec![start], 0);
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
        job.task.surcharges.map_or(Ok(()), |it| it.check(grid)).map(|()| waypoints)
    }
}
