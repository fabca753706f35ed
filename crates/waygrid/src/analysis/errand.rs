//! A job that owns its parts, so that an answer can build routes after the query and the solver are gone.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::level::{Cell, Goal, Step, Walker};
use crate::model::{Heading, Model, NO_HEADING, StepperMemory};
use crate::query::Task;
use crate::route::Route;
use crate::search::{Job, Leg, check_range};
use crate::solver::Solver;

/// The choice to wait a tick. Every other choice is the heading of a step.
pub(super) const WAIT: Heading = NO_HEADING;

#[derive(Clone)]
pub(super) struct Errand {
    pub model: Arc<Model>,
    pub walker: Walker,
    tick: u64,
    goal: Goal,
}

impl Errand {
    pub fn new(solver: &Solver, task: &Task) -> Self {
        Self { model: Arc::clone(&solver.model), walker: task.walker.clone(), tick: task.tick, goal: goal_of(task) }
    }

    /// The job, with no start.
    pub fn job(&self) -> Job<'_> {
        let Goal { ref at, within, safe, ref keys, by, metric, ref condition } = self.goal;
        let condition = condition.as_ref();
        let task = Task {
            starts: &[],
            tick: self.tick,
            walker: &self.walker,
            targets: at,
            within,
            safe,
            keys,
            by,
            metric,
            condition,
        };
        Job::new(&self.model, task)
    }

    /// The index of a cell that is on the map.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.model.grid().contains(cell).then(|| self.model.grid().index(cell))
    }

    pub fn step(&self, choice: Heading) -> Step {
        if choice == WAIT { Step::WAIT } else { self.model.topology.vector(choice) }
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

/// The route that these choices make.
pub(super) fn route_of(job: &Job, start: Cell, choices: impl IntoIterator<Item = Heading>) -> Result<Route> {
    let (mut legs, mut wait) = (Vec::new(), 0);
    for heading in choices {
        if heading == WAIT {
            wait += 1;
        } else {
            legs.push(Leg { wait: std::mem::take(&mut wait), choice: heading.into() });
        }
    }
    legs.reverse();
    let mut route = job.route(start, &legs, &mut StepperMemory::default())?;
    route.push_straight(Step::WAIT, wait, job.model.level.moves().wait.unwrap_or(0.0));
    Ok(route)
}

/// A sum of costs that stays finite, so that an overflow cannot pass for "no way". [`in_range`] refuses it.
#[inline]
pub(super) fn capped_sum(cost: f64, price: f64) -> f64 {
    crate::model::plus(cost, price).min(f64::MAX)
}

pub(super) fn in_range(job: &Job, cost: f64) -> Result<()> {
    check_range(job, if cost == f64::MAX { f64::INFINITY } else { cost }, 0)
}

/// The greatest sum that counts as no more than `cost`, given the rounding of fractions.
pub(super) fn ceiling(job: &Job, cost: f64) -> Result<f64> {
    if cost.is_nan() || cost < 0.0 {
        return Err(Error::invalid(format!("the greatest cost must be a number from 0 up, not {cost}")));
    }
    Ok(if job.model.has(crate::model::Feature::Fractions) { cost * (1.0 + 1e-12) } else { cost })
}
