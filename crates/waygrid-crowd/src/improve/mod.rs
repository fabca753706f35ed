//! Makes a plan cheaper: all of it at once while that helps, and then a few walkers at a time.

mod lns;
mod neighbourhoods;
mod reservations;
mod sipp;
mod steering;

use lns::Lns;
pub(crate) use reservations::Reservations;
pub(crate) use sipp::Sipp;
pub(crate) use steering::Steering;

use crate::graph::Cost;
use crate::problem::{Path, Problem};

/// Work for one thread. It says how much it has done.
pub(crate) type Job<'a> = Box<dyn FnOnce() -> u64 + Send + 'a>;

/// With fewer walkers no lanes form.
const FEW_WALKERS: usize = 64;

pub(crate) struct Improver<'a> {
    problem: &'a Problem<'a>,
    /// For each thread.
    memory: usize,
    /// The best plan so far.
    paths: Vec<Path>,
    cost: Cost,
    stage: Stage<'a>,
}

enum Stage<'a> {
    /// With the work that the first plan took.
    Unbegun(u64),
    Steering(Box<Passes<'a>>),
    /// One for each thread. The first takes over what the others find.
    Replanning(Vec<Lns<'a>>),
    GaveUp,
}

/// Steering goes on until two passes in a row gain little.
struct Passes<'a> {
    steering: Steering<'a>,
    found: Option<Vec<Path>>,
    failures: u32,
    /// The work that LaCAM may do in a pass.
    patience: u64,
}

impl<'a> Improver<'a> {
    pub fn new(problem: &'a Problem<'a>, paths: Vec<Path>, first_work: u64, memory: usize) -> Self {
        Self { problem, memory, cost: problem.total_cost(&paths), paths, stage: Stage::Unbegun(first_work) }
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    pub fn into_paths(self) -> Vec<Path> {
        self.paths
    }

    /// Whether its tables are past the memory.
    pub fn has_given_up(&self) -> bool {
        matches!(self.stage, Stage::GaveUp)
    }

    /// Up to so many jobs, each of about so much work. [`merge`](Self::merge) must follow.
    pub fn jobs(&mut self, count: usize, work: u64) -> Vec<Job<'_>> {
        if count > 0 {
            self.prepare(count);
        }
        match &mut self.stage {
            Stage::Steering(passes) if count > 0 => vec![Box::new(move || {
                let before = passes.steering.work();
                passes.found = passes.steering.run(work);
                passes.steering.work() - before
            })],
            Stage::Replanning(crew) => {
                crew.iter_mut().take(count).map(|lns| Box::new(move || lns.run(work)) as Job).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Goes on to the next stage if that is due, and makes ready for so many threads.
    fn prepare(&mut self, threads: usize) {
        let Self { problem, memory, .. } = *self;
        if let Stage::Unbegun(first_work) = self.stage
            && problem.walkers.len() >= FEW_WALKERS
            && Steering::bytes(problem) <= memory / 2
            && self.delay() > self.cost / 10
        {
            let steering = Steering::new(problem, memory / 2);
            self.stage =
                Stage::Steering(Box::new(Passes { steering, found: None, failures: 0, patience: 3 * first_work }));
        }
        match &mut self.stage {
            Stage::Steering(passes) if passes.failures < 2 && passes.steering.searched() < passes.patience => {}
            Stage::Unbegun(_) | Stage::Steering(_) => {
                self.stage = Stage::GaveUp;
                if let Some(lns) = Lns::new(problem, &self.paths, memory) {
                    self.stage = Stage::Replanning(vec![lns]);
                }
            }
            Stage::Replanning(crew) => (crew.len()..threads).for_each(|seed| crew.push(crew[0].reseeded(seed as u64))),
            Stage::GaveUp => {}
        }
    }

    fn delay(&self) -> Cost {
        self.cost - (0..self.paths.len()).map(|walker| self.problem.distance(walker)).sum::<Cost>()
    }

    /// Takes in what the jobs have found.
    pub fn merge(&mut self) {
        let enough = self.cost - self.delay() / 30;
        match &mut self.stage {
            Stage::Steering(passes) => {
                let Some(paths) = passes.found.take() else { return };
                let cost = self.problem.total_cost(&paths);
                passes.failures = if cost < enough { 0 } else { passes.failures + 1 };
                if cost < self.cost {
                    (self.paths, self.cost) = (paths, cost);
                }
            }
            Stage::Replanning(crew) => {
                let [leader, others @ ..] = &mut crew[..] else { return };
                leader.merge(others);
                self.cost = leader.update(&mut self.paths, self.cost);
            }
            Stage::Unbegun(_) | Stage::GaveUp => {}
        }
    }
}
