//! What a query comes to.

use crate::route::{Cost, Route};

/// The answer to a query, with figures on the search.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) status: Status,
    pub(crate) route: Option<Route>,
    pub(crate) stats: Stats,
    pub(crate) slack: f64,
}

/// Whether the goal was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The route is a cheapest one to the goal, or within the [slack](Outcome::slack) that the query allows.
    Solved,
    /// No route reaches the goal, and this one ends as near to it as can be.
    Nearest,
    /// No route reaches the goal.
    Unreachable,
    /// A crowd's plan is legal, and is not proved to be a cheapest one. See [`Plan::bound`](crate::Plan::bound).
    Bounded,
}

/// How an answer was found. Kernels, their names and their counts may change from one version to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The kernel that gave the answer.
    pub kernel: &'static str,
    /// Why that kernel was chosen.
    pub why: &'static str,
    /// The states whose successors were worked out. A query's budget counts these.
    pub expanded: u64,
}

impl Outcome {
    /// Whether the goal was reached.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The route, if there is one.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The route, if there is one.
    pub fn into_route(self) -> Option<Route> {
        self.route
    }

    /// The route's cost, if there is one.
    pub fn cost(&self) -> Option<Cost> {
        self.route.as_ref().map(Route::cost)
    }

    /// The route is proved to cost at most 1 + this times the cheapest. It is the query's [`slack`](Query::slack) if the
    /// search made use of that, and otherwise 0.
    pub fn slack(&self) -> f64 {
        self.slack
    }

    /// Which kernel ran, why, and how much it searched.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}
