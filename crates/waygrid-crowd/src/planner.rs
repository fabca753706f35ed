//! Shares the work between the searches: for a first plan, for better ones, and for a proof.

use crate::first::{Lacam, Priorities};
use crate::graph::{Cost, UNREACHABLE};
use crate::improve::Lns;
use crate::problem::{Path, Problem};
use crate::proof::{Proof, Prover};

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
    Lns,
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
    let lone_costs = problem.walkers.iter().map(|it| problem.goals[it.goal].distances.at(it.start));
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
        let head_start = 30 * self.progress.bound / self.step_price() + SLICE / 4;
        let mut proving = 0;
        while self.progress.work < self.effort.search && (self.watch)(&self.progress) {
            let planning = priorities.as_ref().map_or(0, Priorities::work);
            let found = if lacam.work() < head_start + planning {
                self.finder = Finder::Lacam;
                lacam.run(SLICE.min(head_start))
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

    /// The price of an ordinary step.
    fn step_price(&self) -> Cost {
        self.problem.graphs.iter().map(|graph| graph.backward.least).max().unwrap_or(0).max(1)
    }

    fn prove(&mut self, work: u64) -> Option<Proof> {
        let prover = self.prover.as_mut()?;
        let proof = prover.run(work, self.progress.cost);
        self.progress.bound = self.progress.bound.max(prover.bound());
        match &proof {
            None => return None,
            Some(Proof::Cheapest(paths)) => self.progress.bound = self.cost_of(paths),
            Some(Proof::Matched) => self.progress.bound = self.progress.cost.unwrap_or(0),
            Some(Proof::Impossible(_) | Proof::GaveUp) => {}
        }
        self.finder = if proof == Some(Proof::GaveUp) { self.finder } else { Finder::Prover };
        self.prover = None;
        proof
    }

    fn cost_of(&self, paths: &[Path]) -> Cost {
        paths.iter().enumerate().filter_map(|(walker, path)| self.problem.cost_of(walker, path)).sum()
    }

    fn improve(&mut self, paths: Vec<Path>) -> Vec<Path> {
        let (mut cost, first_work) = (self.cost_of(&paths), self.progress.work);
        let (mut lns, mut credit) = (None::<Option<Lns>>, 8 * SLICE as i64);
        loop {
            self.progress.cost = Some(cost);
            let Progress { bound, work, .. } = self.progress;
            let is_close = cost <= bound || (cost - bound) as f64 <= self.effort.slack * bound as f64;
            if !(self.watch)(&self.progress) || is_close || work - first_work >= self.effort.budget {
                break;
            }
            let can_improve = !matches!(lns, Some(None));
            if self.prover.is_some() && (credit > 0 || !can_improve) {
                (credit, self.progress.work) = (credit - SLICE as i64, work + SLICE);
                if let Some(Proof::Cheapest(paths)) = self.prove(SLICE) {
                    self.progress.cost = Some(self.progress.bound);
                    return paths;
                }
            } else if let Some(lns) = lns.get_or_insert_with(|| Lns::new(self.problem, &paths, self.effort.memory, 0)) {
                let before = lns.work();
                lns.run(SLICE);
                let spent = lns.work() - before;
                (cost, self.finder, self.progress.work) = (lns.cost(), Finder::Lns, work + spent);
                // The wider the gap, the less likely a proof.
                credit += match (cost - bound) / self.step_price() {
                    0..25 => 4 * spent,
                    25..60 => spent,
                    _ => spent / 20,
                } as i64;
            } else if self.prover.is_none() {
                break;
            }
        }
        lns.flatten().map_or(paths, |lns| lns.paths())
    }
}
