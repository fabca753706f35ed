//! Proves a plan the cheapest, or that there is none.
//!
//! Three methods take turns, each with a bound of its own. They are `async` only so that they can stop where a slice ends.
//! - `cores` is the fast one. It assumes that no walker is delayed beyond the bound, and splits on collisions as
//!   conflict-based search does, but in a solver that learns `clauses`. When that fails, the few delays to blame become
//!   one sum with a higher bound. Its `lemmas` come from A* for a `lone` walker, and from `mutex` propagation over the
//!   `diagram`s of two, which breaks the symmetries of rectangles and corridors on any graph.
//! - `groups` is the complete one. It merges walkers whose plans collide and solves each group by `joint` A*, so it ends
//!   where there is no plan or where edges are free. `blocked` narrows down the walkers that have no plan.
//! - `pairs` only raises the bound, for crowds that are too large for a proof.

mod blocked;
mod clauses;
mod constraint;
mod context;
mod cores;
mod diagram;
mod groups;
mod joint;
mod lemmas;
mod lone;
mod mutex;
mod occupancy;
mod pairs;
#[cfg(test)]
mod tests;

use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, Waker};

use self::context::{Context, TooLarge};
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

/// The work for which one method runs before another may have its turn.
const TURN: u64 = 2000;
/// For each pair of walkers, the work that core-guided search has to itself, and the most. It proves most crowds within that.
const HEAD_START: u64 = 200;
const LONGEST_HEAD_START: u64 = 500_000;
/// With more walkers than this, the bound from pairs comes first.
const LARGE_CROWD: u64 = 180;
/// How many times more work goes to the method with the highest bound. It is less while there may be no plan, as then that
/// bound may rise for ever.
const FAVOUR: u64 = 8;
const FAVOUR_WITH_NO_PLAN: u64 = 2;

/// A way to a proof, suspended wherever its last slice ran out.
struct Method<'a> {
    future: Pin<Box<dyn Future<Output = Result<Proof, TooLarge>> + Send + 'a>>,
    bound: Cost,
    /// The method that owes least runs next.
    debt: u64,
}

/// Raises a lower bound on the cost of a plan, a slice of work at a time.
pub struct Prover<'a> {
    context: Arc<Context<'a>>,
    methods: Vec<Method<'a>>,
    bound: Cost,
    proof: Option<Proof>,
}

impl<'a> Prover<'a> {
    /// One that may hold about so many bytes.
    pub fn new(problem: &'a Problem<'a>, memory: usize) -> Self {
        let context = Arc::new(Context::new(problem));
        let (bound, count) = (context.distance(), problem.walkers.len() as u64);
        let head_start = LONGEST_HEAD_START.min(HEAD_START * count * count);
        let method = |future, debt| Method { future, bound, debt };
        let [for_cores, for_groups, for_pairs] = [(); 3].map(|()| context.clone());
        let methods = vec![
            method(Box::pin(async move { cores::prove(&for_cores, memory / 8 * 3).await }), 0),
            method(Box::pin(async move { groups::prove(&for_groups, memory / 2).await }), head_start),
            method(
                Box::pin(async move { pairs::raise_bound(&for_pairs, memory / 8).await }),
                if count > LARGE_CROWD { 0 } else { head_start },
            ),
        ];
        Self { context, methods, bound, proof: None }
    }

    /// Goes on for about so much work, given the cost of the best plan that is known.
    pub fn run(&mut self, work: u64, known: Option<Cost>) -> Option<Proof> {
        let end = self.work().saturating_add(work);
        let favour = if known.is_some() { FAVOUR } else { FAVOUR_WITH_NO_PLAN };
        loop {
            if known.is_some_and(|known| known <= self.bound) {
                return Some(Proof::Matched);
            }
            let best = self.methods.iter().map(|it| it.bound).max().unwrap_or(0);
            let Some((index, method)) = self.methods.iter_mut().enumerate().min_by_key(|it| it.1.debt) else {
                return Some(self.proof.clone().unwrap_or(Proof::GaveUp));
            };
            let before = self.context.work();
            if before >= end {
                return None;
            }
            self.context.begin_slice(TURN.min(end - before), method.bound);
            let poll = method.future.as_mut().poll(&mut task::Context::from_waker(Waker::noop()));
            method.bound = self.context.bound();
            self.bound = self.bound.max(method.bound);
            method.debt += (self.context.work() - before) * if method.bound < best { favour } else { 1 };
            match poll {
                Poll::Pending => {}
                Poll::Ready(Err(TooLarge)) => drop(self.methods.remove(index)),
                Poll::Ready(Ok(proof)) => (self.proof, self.methods) = (Some(proof), Vec::new()),
            }
        }
    }

    /// No plan costs less.
    pub fn bound(&self) -> Cost {
        self.bound
    }

    /// The work done so far. A unit is about the time to expand one state, some 50 ns.
    pub fn work(&self) -> u64 {
        self.context.work()
    }
}
