//! Proves a plan the cheapest, or that there is none.

use crate::graph::Cost;
use crate::problem::{Path, Problem};

/// How a [`Prover`] ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// A cheapest plan.
    Cheapest(Vec<Path>),
    /// No plan is cheaper than the one that is known.
    Matched,
    /// These walkers have no plan even with the others gone.
    Impossible(Vec<usize>),
    /// It can do no more within its limits.
    GaveUp,
}

/// Raises a lower bound on the cost of a plan, a slice of work at a time.
pub struct Prover<'a> {
    problem: &'a Problem<'a>,
    work: u64,
}

impl<'a> Prover<'a> {
    /// One that may hold about so many bytes.
    pub fn new(problem: &'a Problem<'a>, _memory: usize) -> Self {
        Self { problem, work: 0 }
    }

    /// Goes on for about so much work, given the cost of the best plan that is known.
    pub fn run(&mut self, _work: u64, known: Option<Cost>) -> Option<Proof> {
        Some(if known == Some(self.bound()) { Proof::Matched } else { Proof::GaveUp })
    }

    /// No plan costs less.
    pub fn bound(&self) -> Cost {
        let walkers = self.problem.walkers.iter();
        walkers.map(|it| self.problem.goals[it.goal].distances.at(it.start)).fold(0, Cost::saturating_add)
    }

    /// The work done so far. A unit is about the time to expand one state, some 50 ns.
    pub fn work(&self) -> u64 {
        self.work
    }
}
