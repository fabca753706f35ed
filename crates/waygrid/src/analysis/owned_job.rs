//! A job that owns its parts, so that an answer can build routes after the query and the solver are gone.

use std::sync::Arc;

use crate::level::{Goal, Walker};
use crate::model::Model;
use crate::query::Task;
use crate::search::Job;
use crate::solver::Solver;

#[derive(Clone)]
pub(super) struct OwnedJob {
    pub model: Arc<Model>,
    walker: Walker,
    tick: u64,
    goal: Goal,
}

impl OwnedJob {
    pub fn new(solver: &Solver, task: &Task) -> Self {
        Self { model: Arc::clone(&solver.model), walker: task.walker.clone(), tick: task.tick, goal: goal_of(task) }
    }

    pub fn walker(&self) -> &Walker {
        &self.walker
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
            within,
            safe,
            keys,
            by,
            metric,
            condition,
            surcharges: None,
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
