//! Catching a flow up with edits of the map.

use std::sync::Arc;

use super::flow::Flow;
use super::table::Table;

use crate::error::Result;
use crate::level::{Cell, Tile};
use crate::model::Feature;
use crate::query::Query;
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
        self.level().refuse_crowd()?;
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
        if flow.changing.as_deref().unwrap_or(flow).version == self.history.version() {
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
}
