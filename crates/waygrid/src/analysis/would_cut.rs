//! Asking beforehand what new walls would do.

use rustc_hash::FxHashSet;

use super::reasons::Variant;
use crate::error::Result;
use crate::level::{Cell, Metric, on_map};
use crate::model::{Feature, Features};
use crate::query::Query;
use crate::route::Route;
use crate::solver::Solver;

impl Solver {
    /// Whether walls on these cells would leave one of the query's starts with no route, though it has one now: the test
    /// for placing a tower. Fences stay. The solver is not changed.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let solver = Solver::new(Level::from_map("S.G\n...").build()?);
    /// assert!(!solver.would_cut(&Query::default(), [(1, 0)])?);
    /// assert!(solver.would_cut(&Query::default(), [(1, 0), (1, 1)])?);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve); or a cell is off the map, or a wall there would be a mistake in the level.
    pub fn would_cut(&self, query: &Query, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Result<bool> {
        self.would_walls_cut(query, &Vec::from_iter(cells.into_iter().map(Into::into)))
    }

    fn would_walls_cut(&self, query: &Query, walls: &[Cell]) -> Result<bool> {
        self.level().require_one_walker("asking what walls would cut off")?;
        // A wall differs from an avoided cell in that it stops fire, and takes the place of what is on its tile.
        let needs_copy = self.model.has_any(Features::of(&[
            Feature::Crates,
            Feature::Portals,
            Feature::Plates,
            Feature::Buttons,
            Feature::Chasers,
        ])) || !self.level().fires().is_empty();
        if needs_copy && !query.is_plain() {
            return self.ask_plainly(query, |solver, query| solver.would_walls_cut(query, walls));
        }
        let job = self.job(query.bare_task(self.level())?);
        let topology = &self.model.topology;
        walls.iter().try_for_each(|&cell| on_map(self.model.grid(), cell, "the cell"))?;
        let covered = FxHashSet::from_iter(walls.iter().flat_map(|&cell| topology.covering(cell)));
        let corners = covered.iter().filter(|_| job.has(Feature::Diagonals));
        let near = FxHashSet::from_iter(corners.flat_map(|&cell| topology.adjacent(cell, Metric::Manhattan)));
        // Without these rules, a route rests on every cell that it needs, and a wall elsewhere leaves it as it is.
        let is_local = !job.has_any(Features::HOPS.with(&[Feature::Crates, Feature::Chasers, Feature::LongSteps]));
        let stays_clear = |route: &Route| route.cells().all(|cell| !covered.contains(&cell) && !near.contains(&cell));
        let mut single = query.clone();
        if job.task.starts.len() > 1 && !query.overlay.avoided().is_empty() {
            single.overlay.spare(&job.task.starts.iter().flat_map(|&start| topology.body(start)).collect());
        }
        let mut walled = None;
        for &start in job.task.starts {
            single.starts = vec![start];
            let Some(route) = self.solve(&single)?.into_route() else { continue };
            if is_local && stays_clear(&route) {
                continue;
            }
            if covered.contains(&start) {
                return Ok(true);
            }
            let (copy, query) = match &mut walled {
                Some(built) => built,
                None if needs_copy => {
                    let (copy, query) = Variant::of(&job, query).with_walls(walls).build()?;
                    walled.insert((Some(copy), query))
                }
                None => {
                    let mut query = single.clone();
                    query.overlay.avoid(walls.iter().copied());
                    walled.insert((None, query))
                }
            };
            query.starts = vec![start];
            if copy.as_ref().unwrap_or(self).cost(query)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
