//! Proves a plan the cheapest, or that there is none.

mod blocked;
mod constraint;
mod context;
mod groups;
mod joint;
mod lone;
#[cfg(test)]
mod tests;
mod traffic;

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

/// A way to a proof, suspended wherever its last slice ran out.
struct Method<'a> {
    future: Pin<Box<dyn Future<Output = Result<Proof, TooLarge>> + Send + 'a>>,
    /// The method that owes least runs next.
    debt: u64,
    /// What a unit of work adds to that.
    rate: u64,
}

/// Raises a lower bound on the cost of a plan, a slice of work at a time.
pub struct Prover<'a> {
    context: Arc<Context<'a>>,
    methods: Vec<Method<'a>>,
    proof: Option<Proof>,
}

impl<'a> Prover<'a> {
    /// One that may hold about so many bytes.
    pub fn new(problem: &'a Problem<'a>, memory: usize) -> Self {
        let context = Arc::new(Context::new(problem));
        let shared = context.clone();
        let future = Box::pin(async move { groups::prove(&shared, memory).await });
        Self { context, methods: vec![Method { future, debt: 0, rate: 1 }], proof: None }
    }

    /// Goes on for about so much work, given the cost of the best plan that is known.
    pub fn run(&mut self, work: u64, known: Option<Cost>) -> Option<Proof> {
        let end = self.work().saturating_add(work);
        loop {
            if known.is_some_and(|known| known <= self.bound()) {
                return Some(Proof::Matched);
            }
            let next = (0..self.methods.len()).min_by_key(|&index| self.methods[index].debt);
            let Some(index) = next else { return Some(self.proof.clone().unwrap_or(Proof::GaveUp)) };
            let (before, method) = (self.context.work(), &mut self.methods[index]);
            if before >= end {
                return None;
            }
            self.context.begin_slice(TURN.min(end - before));
            match method.future.as_mut().poll(&mut task::Context::from_waker(Waker::noop())) {
                Poll::Pending => method.debt += (self.context.work() - before) * method.rate,
                Poll::Ready(Err(TooLarge)) => drop(self.methods.remove(index)),
                Poll::Ready(Ok(proof)) => (self.proof, self.methods) = (Some(proof), Vec::new()),
            }
        }
    }

    /// No plan costs less.
    pub fn bound(&self) -> Cost {
        self.context.bound()
    }

    /// The work done so far. A unit is about the time to expand one state, some 50 ns.
    pub fn work(&self) -> u64 {
        self.context.work()
    }
}
