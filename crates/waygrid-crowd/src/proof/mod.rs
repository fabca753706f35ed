//! Proves a plan the cheapest, or that there is none.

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

/// The work for which one method runs before the other may have its turn.
const TURN: u64 = 2000;
/// For each pair of walkers, the work that core-guided search has to itself. It proves most crowds within that.
const HEAD_START: u64 = 200;
/// How many times more work goes to the method with the higher bound.
const FAVOUR: u64 = 8;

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
        let (bound, [one, other]) = (context.distance(), [context.clone(), context.clone()]);
        let debt = HEAD_START * (problem.walkers.len() as u64).min(50).pow(2);
        let methods = vec![
            Method { future: Box::pin(async move { cores::prove(&one, memory / 2).await }), bound, debt: 0 },
            Method { future: Box::pin(async move { groups::prove(&other, memory / 2).await }), bound, debt },
        ];
        Self { context, methods, bound, proof: None }
    }

    /// Goes on for about so much work, given the cost of the best plan that is known.
    pub fn run(&mut self, work: u64, known: Option<Cost>) -> Option<Proof> {
        let end = self.work().saturating_add(work);
        loop {
            if known.is_some_and(|known| known <= self.bound) {
                return Some(Proof::Matched);
            }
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
            method.debt += (self.context.work() - before) * if method.bound < self.bound { FAVOUR } else { 1 };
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
