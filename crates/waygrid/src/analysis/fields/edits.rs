//! Edits of the map: catching a flow up with them, and asking beforehand what they would do.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::flow::Flow;
use super::table::Table;

use crate::analysis::reasons::Variant;
use crate::error::Result;
use crate::level::{Cell, Metric, Tile, on_map};
use crate::model::{Feature, Features};
use crate::query::Query;
use crate::route::Route;
use crate::search::{CostMap, Job, Meter};
use crate::solver::Solver;

impl Solver {
    /// Brings a flow up to date with the edits since it was made or last repaired.
    ///
    /// If the flow does not [depend on state](Flow::depends_on_state) and no tile throws the walker or is a portal, this
    /// takes time in proportion to the cells whose cost changes. Otherwise, or with an overlay, it makes the flow anew. The budget and the
    /// switch of the flow's query do not apply.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver, Tile};
    ///
    /// let mut solver = Solver::new(Level::from_map("..G\n...").build()?);
    /// let mut flow = solver.flow(&Query::default())?;
    /// solver.set_tile((1, 0), Tile::wall())?;
    /// solver.repair_flow(&mut flow)?;
    /// assert_eq!(flow.cost((0, 0)).unwrap(), 4.0);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`flow`](Self::flow). The flow is then left as it was.
    pub fn repair_flow(&self, flow: &mut Flow) -> Result<()> {
        self.repair_flow_metered(flow, &mut Meter::new(&Query::default()))
    }

    pub(in crate::analysis) fn repair_flow_metered(&self, flow: &mut Flow, meter: &mut Meter) -> Result<()> {
        if flow.overlay.is_empty()
            && let Some(solver) = self.unchanging_for(&flow.query)
            && let Some(mut changing) = flow.changing.take()
        {
            let repaired = solver.repair_flow_metered(flow, meter).map(|()| self.catch_up(&mut changing));
            flow.changing = Some(changing);
            return repaired;
        }
        if flow.version == self.history.version() {
            return Ok(());
        }
        let (old, task) = (flow.job.job(), flow.job.job().task);
        let job = Job::new(&self.model, task);
        let keeps_links = |(cell, tile): (Cell, &Tile)| tile.is_stairs() == old.model.grid().tile(cell).is_stairs();
        let edits = self.history.since(flow.version).filter(|edits| edits.clone().all(keeps_links));
        let is_repairable = flow.overlay.is_empty()
            && old.is_timeless()
            && old.has(Feature::Fractions) == job.has(Feature::Fractions)
            && CostMap::can_repair(&job, &self.tables);
        let (Some(edits), Table::Cells(map), true) = (edits, &mut flow.table, is_repairable) else {
            let query = Query { budget: None, cancel: None, overlay: flow.overlay.clone(), ..flow.query.clone() };
            let mut fresh = self.flow_within(&query, flow.max_cost)?;
            fresh.query = std::mem::take(&mut flow.query);
            *flow = fresh;
            return Ok(());
        };
        let is_goal = |cell| {
            let mut distances =
                task.targets.iter().filter_map(|&it| self.model.topology.distance(cell, it, task.metric));
            task.targets.is_empty() || distances.any(|steps| steps <= u64::from(task.within))
        };
        map.repair(&job, &self.tables, edits.map(|(cell, _)| cell), is_goal, meter)?;
        self.catch_up(flow);
        Ok(())
    }

    /// Gives a flow's own copy of the level the same edits. To share the solver's would make each edit copy it.
    fn catch_up(&self, flow: &mut Flow) {
        if flow.version == self.history.version() {
            return;
        }
        let edit =
            |(cell, tile): (Cell, &Tile)| Arc::make_mut(&mut flow.job.model).set_tile(cell, tile.clone()).is_ok();
        if !self.history.since(flow.version).is_some_and(|mut edits| edits.all(edit)) {
            flow.job.model = Arc::clone(&self.model);
        }
        flow.version = self.history.version();
        flow.relaxed.take();
    }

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
        let walls = Vec::from_iter(cells.into_iter().map(Into::into));
        if !query.is_plain() {
            return self.ask_plainly(query, |solver, query| solver.would_cut_plainly(query, &walls));
        }
        self.would_cut_plainly(query, &walls)
    }

    fn would_cut_plainly(&self, query: &Query, walls: &[Cell]) -> Result<bool> {
        let job = self.job(query.task(self.level())?);
        let topology = &self.model.topology;
        walls.iter().try_for_each(|&cell| on_map(self.model.grid(), cell, "the cell"))?;
        let covered = FxHashSet::from_iter(walls.iter().flat_map(|&cell| topology.covering(cell)));
        let corners = covered.iter().filter(|_| job.has(Feature::Diagonals));
        let near = FxHashSet::from_iter(corners.flat_map(|&cell| topology.adjacent(cell, Metric::Manhattan)));
        // Without these rules, a route rests on every cell that it needs, and a wall elsewhere leaves it as it is.
        let is_local = !job.has_any(Features::HOPS.with(&[Feature::Crates]));
        let stays_clear = |route: &Route| route.cells().all(|cell| !covered.contains(&cell) && !near.contains(&cell));
        let mut walled = None;
        for &start in job.task.starts {
            let Some(route) = self.solve(&query.clone().with_start(start))?.into_route() else { continue };
            if is_local && stays_clear(&route) {
                continue;
            }
            if covered.contains(&start) {
                return Ok(true);
            }
            let (solver, query) = match &walled {
                Some(built) => built,
                None => walled.insert(Variant::of(&job, query).with_walls(walls).build()?),
            };
            if solver.cost(&query.clone().with_start(start))?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
