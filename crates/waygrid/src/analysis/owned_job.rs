//! A job that owns its parts, so that an answer can build routes after the query and the solver are gone.

use std::sync::Arc;

use crate::level::{Cell, Goal, Walker};
use crate::model::Model;
use crate::overlay::Surcharges;
use crate::query::Task;
use crate::search::{Frame, Job};
use crate::solver::Solver;
use crate::sources::SourceCosts;

#[derive(Clone)]
pub(super) struct OwnedJob {
    pub model: Arc<Model>,
    walker: Walker,
    tick: u64,
    goal: Goal,
    surcharges: Option<Surcharges>,
    source_costs: Option<SourceCosts>,
}

impl OwnedJob {
    pub fn new(solver: &Solver, task: &Task) -> Self {
        Self {
            model: Arc::clone(&solver.model),
            walker: task.walker.clone(),
            tick: task.tick,
            goal: goal_of(task),
            surcharges: task.surcharges.cloned(),
            source_costs: task.source_costs.cloned(),
        }
    }

    /// Copies what a cost layer now has in a frame, or else on the whole map, as its owner may change it.
    #[inline]
    pub fn keeping_layer(mut self, frame: Option<Frame>) -> Self {
        if let Some(surcharges) = &mut self.surcharges {
            let grid = self.model.grid();
            let whole = (0, [grid.width(), grid.height() * grid.floors()]);
            let (first, size) = frame.map_or(whole, |it| (grid.index(it.corner), [it.width, it.height]));
            surcharges.keep_layer(grid, first, size);
        }
        self
    }

    /// What the overlay adds to the cost of a cell.
    #[inline]
    pub fn extra_cost(&self, cell: Cell) -> f64 {
        self.surcharges.as_ref().map_or(0.0, |it| it.at(self.model.grid().index(cell)))
    }

    pub fn walker(&self) -> &Walker {
        &self.walker
    }

    /// What to add to a search's cost for the one that the caller sees.
    #[inline]
    pub fn offset(&self) -> f64 {
        self.source_costs.as_ref().map_or(0.0, |it| it.offset)
    }

    /// The job, with no start.
    pub fn job(&self) -> Job<'_> {
        let Goal { ref at, within, safe, ref keys, by, metric, ref condition } = self.goal;
        let (tick, walker, condition) = (self.tick, &self.walker, condition.as_ref());
        let task = Task {
            starts: &[],
            tick,
            walker,
            targets: at,
            // Only a query's check reads it.
            has_own_goals: false,
            within,
            safe,
            keys,
            by,
            metric,
            condition,
            surcharges: self.surcharges.as_ref(),
            source_costs: self.source_costs.as_ref(),
        };
        Job::new(&self.model, task)
    }
}

pub(super) fn goal_of(task: &Task) -> Goal {
    Goal {
        at: task.targets.to_vec(),
        within: task.within,
        safe: task.safe,
        keys: task.keys.to_vec(),
        by: task.by,
        metric: task.metric,
        condition: task.condition.cloned(),
    }
}
