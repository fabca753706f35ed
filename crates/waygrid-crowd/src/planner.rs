//! Shares the work between the searches: for a first plan, for better ones, and for a proof.

use crate::first::{Lacam, Priorities};
use crate::graph::{Cost, UNREACHABLE};
use crate::improve::{Improver, Job};
use crate::problem::{Path, Problem};
use crate::proof::{Proof, Prover};
use crate::threads::side_by_side;

/// The work between two looks at the progress, which is about a millisecond.
const SLICE: u64 = 20_000;

/// How long to go on. Work is counted in units of about one state expanded.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The work that may go into a first plan.
    pub search: u64,
    /// The work after that.
    pub budget: u64,
    /// It stops once the plan is proved to cost at most 1 + this times the cheapest.
    pub slack: f64,
    #[allow(missing_docs)]
    pub threads: usize,
    /// The bytes that each search may hold.
    pub memory: usize,
}

/// How far it has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// That of the best plan.
    pub cost: Option<Cost>,
    /// No plan costs less.
    pub bound: Cost,
    #[allow(missing_docs)]
    pub work: u64,
}

/// The search that gave an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Finder {
    Lacam,
    Priorities,
    Improver,
    Prover,
}

/// What planning comes to.
#[derive(Clone, Debug)]
pub enum Answer {
    /// The best plan that was found. It is a cheapest one if its cost is the bound.
    Plan(Vec<Path>),
    /// These walkers have no plan even with the others gone.
    Impossible(Vec<usize>),
    /// Neither a plan nor a proof was found.
    Unknown,
}

struct Planner<'a, 'w> {
    problem: &'a Problem<'a>,
    effort: Effort,
    watch: &'w mut dyn FnMut(&Progress) -> bool,
    /// `None` once it has given up.
    prover: Option<Prover<'a>>,
    progress: Progress,
    finder: Finder,
}

/// Finds a plan, and improves it until the effort is spent or `watch` gives false.
pub fn plan(problem: &Problem, effort: Effort, watch: &mut dyn FnMut(&Progress) -> bool) -> (Answer, Finder, Progress) {
    let lone_costs = (0..problem.walkers.len()).map(|walker| problem.distance(walker));
    let mut progress = Progress { cost: None, bound: 0, work: 0 };
    if let Some(walker) = lone_costs.clone().position(|cost| cost == UNREACHABLE) {
        return (Answer::Impossible(vec![walker]), Finder::Prover, progress);
    }
    progress.bound = lone_costs.sum();
    let prover = Some(Prover::new(problem, effort.memory));
    let mut planner = Planner { problem, effort, watch, prover, progress, finder: Finder::Lacam };
    let answer = match planner.first_plan() {
        Answer::Plan(paths) => Answer::Plan(planner.improve(paths)),
        other => other,
    };
    (answer, planner.finder, planner.progress)
}

impl Planner<'_, '_> {
    fn first_plan(&mut self) -> Answer {
        let (problem, memory) = (self.problem, self.effort.memory);
        let (mut lacam, mut priorities) = (Lacam::new(problem, memory / 2), None);
        // LaCAM nearly always ends within a few times the moves that the walkers need, so until then it runs alone.
        let head_start = self.progress.bound.saturating_mul(40) / problem.step_price() + SLICE / 4;
        let mut proving = 0;
        while self.progress.work < self.effort.search && (self.watch)(&self.progress) {
            let planning = priorities.as_ref().map_or(0, Priorities::work);
            let found = if lacam.work() < head_start + planning {
                self.finder = Finder::Lacam;
                lacam.run(SLICE.min(head_start), None)
            } else if self.prover.is_some() && proving <= planning {
                proving += SLICE;
                match self.prove(SLICE) {
                    Some(Proof::Impossible(walkers)) => return Answer::Impossible(walkers),
                    Some(Proof::Cheapest(paths)) => Some(paths),
                    _ => None,
                }
            } else {
                self.finder = Finder::Priorities;
                priorities.get_or_insert_with(|| Priorities::new(problem, memory / 2)).run(SLICE)
            };
            self.progress.work = lacam.work() + priorities.as_ref().map_or(0, Priorities::work) + proving;
            if let Some(paths) = found {
                return Answer::Plan(paths);
            }
        }
        Answer::Unknown
    }

    fn prove(&mut self, work: u64) -> Option<Proof> {
        let proof = self.prover.as_mut()?.run(work, self.progress.cost);
        self.note(proof)
    }

    /// Takes in what a slice of the prover has come to.
    fn note(&mut self, proof: Option<Proof>) -> Option<Proof> {
        self.progress.bound = self.progress.bound.max(self.prover.as_ref()?.bound());
        match proof.as_ref()? {
            Proof::Cheapest(paths) => self.progress.bound = self.problem.total_cost(paths),
            Proof::Matched => self.progress.bound = self.progress.cost.unwrap_or(0),
            Proof::Impossible(_) | Proof::GaveUp => {}
        }
        self.finder = if proof == Some(Proof::GaveUp) { self.finder } else { Finder::Prover };
        self.prover = None;
        proof
    }

    fn improve(&mut self, paths: Vec<Path>) -> Vec<Path> {
        let (Effort { budget, slack, threads, memory, .. }, first_work) = (self.effort, self.progress.work);
        let mut improver = Improver::new(self.problem, paths, first_work, memory / threads);
        // The work that the prover is owed. Most proofs that are found at all need no more than it has at first.
        let mut credit = 8 * SLICE as i64;
        loop {
            let (cost, Progress { bound, work, .. }) = (improver.cost(), self.progress);
            self.finder = if self.progress.cost > Some(cost) { Finder::Improver } else { self.finder };
            self.progress.cost = Some(cost);
            let is_close = cost <= bound || (cost - bound) as f64 <= slack * bound as f64;
            let is_idle = self.prover.is_none() && improver.has_given_up();
            if !(self.watch)(&self.progress) || is_close || is_idle || work - first_work >= budget {
                return improver.into_paths();
            }
            let (slice, gap) = (SLICE.min(budget - (work - first_work)), (cost - bound) / self.problem.step_price());
            let prover = self.prover.as_mut().filter(|_| credit > 0 || improver.has_given_up());
            let (is_proving, mut proof) = (prover.is_some(), None);
            let mut jobs = improver.jobs(threads - usize::from(is_proving), slice);
            jobs.extend(prover.map(|prover| -> Job {
                let proof = &mut proof;
                Box::new(move || {
                    let before = prover.work();
                    *proof = prover.run(slice, Some(cost));
                    (prover.work() - before).max(1)
                })
            }));
            let spent = side_by_side(jobs, |job| job());
            improver.merge();
            let (all, proving) = (spent.iter().sum::<u64>(), spent.last().copied().filter(|_| is_proving).unwrap_or(0));
            // The wider the gap, the less likely a proof.
            credit += match gap {
                0..25 => 4 * (all - proving),
                25..60 => all - proving,
                _ => (all - proving) / 20,
            } as i64;
            (credit, self.progress.work) = ((credit - proving as i64).min(8 * SLICE as i64), work + all);
            if let Some(Proof::Cheapest(paths)) = self.note(proof) {
                self.progress.cost = Some(self.progress.bound);
                return paths;
            }
        }
    }
}
