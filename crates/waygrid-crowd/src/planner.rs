//! Shares the work between the searches: for a first plan, for better ones, and for a proof.

use crate::first::{Lacam, Legs, Priorities, Staging};
use crate::graph::{Cost, UNREACHABLE};
use crate::improve::{Improver, Job, Steering};
use crate::problem::{Path, Problem};
use crate::proof::{Proof, Prover};
use crate::threads::side_by_side;

/// The work between two looks at the progress, which is about a millisecond.
const SLICE: u64 = 20_000;

/// The work for each move of each walker that the likeliest search has before the others join in.
const HEAD_START: u64 = 40;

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

/// A search for a first plan.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Staging,
    Lacam,
    Proof,
    Steering,
    Priorities,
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
        let (problem, Effort { memory, threads, .. }) = (self.problem, self.effort);
        let has_room = Steering::bytes(problem) <= memory / 2;
        let legs = has_room.then(|| Legs::of(problem, threads)).flatten();
        let share = memory / 4;
        let mut staging = legs.as_ref().map(|legs| Staging::new(problem, legs, share));
        let (mut lacam, mut steering, mut priorities) = (None, None, None);
        // The searches that may run, each with the work that it has done. The first nearly always ends within some times
        // the moves that the walkers need, so until then it runs alone. After that the one that has done least goes on.
        let mut turns = Vec::from_iter(
            [
                (Turn::Staging, legs.is_some()),
                (Turn::Lacam, true),
                (Turn::Proof, true),
                (Turn::Steering, has_room),
                (Turn::Priorities, true),
            ]
            .into_iter()
            .filter_map(|(turn, may_run)| may_run.then_some((turn, 0))),
        );
        if has_room && problem.has_free_moves() {
            turns.sort_by_key(|&(turn, _)| turn != Turn::Steering);
        }
        let mean_price = problem.graphs.iter().map(|graph| graph.backward.mean).max().unwrap_or(0).max(1);
        let head_start = (self.progress.bound / mean_price).saturating_mul(HEAD_START) + SLICE / 4;
        while self.progress.work < self.effort.search && (self.watch)(&self.progress) {
            let due = |&index: &usize| turns[index].1 + if index == 0 { 0 } else { head_start };
            let index = (0..turns.len()).min_by_key(due).unwrap_or(0);
            let (turn, before) = turns[index];
            let (found, work) = match (turn, &mut staging) {
                (Turn::Staging, Some(staging)) => (staging.run(SLICE), staging.work()),
                (Turn::Proof, _) => match self.prove(SLICE) {
                    Some(Proof::Impossible(walkers)) => return Answer::Impossible(walkers),
                    Some(Proof::Cheapest(paths)) => return Answer::Plan(paths),
                    _ => (None, before + SLICE),
                },
                (Turn::Steering, _) => {
                    let steering = steering.get_or_insert_with(|| Steering::new(problem, share));
                    (steering.run(SLICE), steering.work())
                }
                (Turn::Priorities, _) => {
                    let priorities = priorities.get_or_insert_with(|| Priorities::new(problem, share));
                    (priorities.run(SLICE), priorities.work())
                }
                (Turn::Lacam | Turn::Staging, _) => {
                    let lacam = lacam.get_or_insert_with(|| Lacam::new(problem, share));
                    (lacam.run(SLICE.min(head_start), None), lacam.work())
                }
            };
            (turns[index].1, self.progress.work) = (work, self.progress.work + work - before);
            turns.retain(|&(turn, _)| turn != Turn::Proof || self.prover.is_some());
            if let Some(paths) = found {
                self.finder = if turn == Turn::Priorities { Finder::Priorities } else { Finder::Lacam };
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
                60..200 if work - first_work < 200 * SLICE => all - proving,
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
