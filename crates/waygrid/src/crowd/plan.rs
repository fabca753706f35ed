//! What planning for a crowd comes to.

use crate::outcome::{Stats, Status};
use crate::route::{Cost, Route};

/// A route for each walker of a crowd, or the proof that there can be none. See [`Level::plan`](crate::Level::plan).
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) status: Status,
    pub(super) routes: Vec<Route>,
    pub(super) bound: f64,
    pub(super) blocked: Vec<usize>,
    pub(super) stats: Stats,
}

impl Plan {
    /// [`Solved`](Status::Solved) if the plan is proved to be a cheapest one, [`Bounded`](Status::Bounded) for any other plan,
    /// and [`Unreachable`](Status::Unreachable) if it is proved that there is none.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Each walker's route, from tick 0. It is empty if there is no plan.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The sum of the routes' costs, if there is a plan.
    pub fn cost(&self) -> Option<Cost> {
        (self.status != Status::Unreachable).then(|| Cost(self.routes.iter().map(|it| it.cost().as_f64()).sum()))
    }

    /// A cost that no plan is below, if there is a plan. It is the [cost](Self::cost) of one that is solved.
    pub fn bound(&self) -> Option<Cost> {
        self.cost().map(|cost| if self.status == Status::Solved { cost } else { Cost(self.bound.min(cost.as_f64())) })
    }

    /// The plan is proved to cost at most 1 + this times the cheapest. It is infinite if only the bound is 0.
    pub fn slack(&self) -> f64 {
        let dearer = self.cost().zip(self.bound()).filter(|(cost, bound)| cost > bound);
        dearer.map_or(0.0, |(cost, bound)| cost.as_f64() / bound.as_f64() - 1.0)
    }

    /// The tick at which the last route ends, if there is a plan.
    pub fn makespan(&self) -> Option<u64> {
        self.routes.iter().map(Route::ticks).max()
    }

    /// If there is no plan, the numbers of walkers that have none even with all others gone. One walker is named only if it
    /// has no route when it is alone.
    pub fn blocked(&self) -> &[usize] {
        &self.blocked
    }

    /// Which search gave the answer, and the work of all of them.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}
