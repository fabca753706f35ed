//! The kernel that accepts everything: A* over the walker's whole state.
//!
//! A label is a node of that search: the walker at rest at a tick, with its cost.
//!
//! The search is exact because it drops a label only for one that dominates it (`dominance`), and skips a departure
//! only for another that does as well (`clock`). Waiting is never stepped through tick by tick: a label stands for the
//! whole safe interval of its cell.

mod clock;
mod dominance;
mod space;

use super::accelerators::wavefront;
use super::best_first::{BestFirst, NodeId, StateSpace, Stop};
use super::board::Board;
use super::heuristics::{Geometric, Heuristic, Progress, Staged, WalkerCosts, in_stages};
use super::job::{Answer, Job, Leg, Pace, Tracer};
use super::meter::Meter;
use super::workspace::{Scratch, Tables};
use crate::error::Result;
use crate::level::{Cell, Step};
use crate::model::{Dynamics, Feature, Finish, Stepper};
use crate::tuning::{CELLS_PER_TRIAL_LABEL, SHORT_PERIOD, TIMED_STATES_PER_LABEL};
use clock::Clock;
use dominance::DominanceTable;
use space::{Label, WalkerSpace};

/// A label takes about as long as this many cells of the relaxed search.
const LABEL_WEIGHT: u64 = 16;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    tracer: Tracer,
    driver: BestFirst<Label>,
    table: DominanceTable,
    trip_starts: Vec<u64>,
}

/// How many labels this search may make before the kernels that go tick by tick take over; `None` if they go first.
pub(crate) fn first_try(job: &Job, tables: &Tables) -> Option<u64> {
    let area = job.model.grid().area() as u64;
    if wavefront::goal_is_too_near(job) {
        return Some((area + (1 << 16)) / CELLS_PER_TRIAL_LABEL.size());
    }
    // Safe intervals pay where the walker can wait and the dangers take long to repeat.
    let is_dense = job.features.is_within(wavefront::SUPPORTED) && wavefront::is_exact(job) && wavefront::is_fast(job);
    let is_candidate = !is_dense && !job.is_timeless() && !job.has(Feature::Deadline);
    let ticks = is_candidate.then(|| tables.board(job.model)?.ticks).flatten()?;
    (SHORT_PERIOD.is_exceeded_by(ticks) && (job.has(Feature::Waiting) || job.dynamics() == Dynamics::Closing))
        .then_some(ticks * area / TIMED_STATES_PER_LABEL.size())
}

pub(crate) fn solve(job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
    let mut attempt = Attempt { job, board: tables.board(job.model), memory: scratch.general.get() };
    in_stages(job, tables, scratch.heuristics.get(), &mut attempt, meter)
}

struct Attempt<'a> {
    job: &'a Job<'a>,
    board: Option<&'a Board>,
    memory: &'a mut Memory,
}

impl Staged for Attempt<'_> {
    fn search(
        &mut self,
        heuristic: &mut Heuristic,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Option<Answer>> {
        let (job, grid) = (self.job, self.job.model.grid());
        let GeneralSearch { mut space, driver } =
            GeneralSearch::new(job, self.memory, self.board, heuristic.lend(), f64::INFINITY, &[])?;
        let stop = if job.pace == Pace::Peek {
            // The cheapest label on a cell that is nearest to the goal.
            let rank =
                |&id: &NodeId| (job.remoteness(space.cell(driver.log[id].state.walker)), driver.log[id].cost.to_bits());
            (0..driver.log.next_id()).min_by_key(rank).map_or(Stop::Paused, Stop::Goal)
        } else {
            driver.run_while(&mut space, meter, |_, log, id, meter| {
                Ok(!log[id].state.is_arrival() || progress.goes_on(log.len() as u64, log.len() as u64, meter)?)
            })?
        };
        let Stop::Goal(id) = stop else { return Ok((stop == Stop::Exhausted).then_some(Answer::Unreachable)) };
        let Memory { tracer, driver: BestFirst { log, .. }, .. } = self.memory;
        // Tracing renumbers the inventories, which a paused search still needs.
        let tracer = if job.pace == Pace::Peek { &mut Tracer::default() } else { tracer };
        let trace = |legs: &mut Vec<Leg>| {
            let start = log.trace(id, |node| legs.push(Leg { wait: node.state.waited, choice: node.state.step }));
            grid.cell(log[start].state.walker.cell as usize)
        };
        tracer.answer(job, log[id].cost, trace).map(Some)
    }

    fn weight(&self) -> u64 {
        LABEL_WEIGHT
    }
}

/// The walker's state space and its driver, for callers that look at each label.
pub(crate) struct GeneralSearch<'a> {
    pub space: WalkerSpace<'a>,
    pub driver: &'a mut BestFirst<Label>,
}

impl<'a> GeneralSearch<'a> {
    /// With no heuristic, so that labels settle in order of cost, as far as `ceiling`.
    pub fn unguided(job: &'a Job<'a>, memory: &'a mut Memory, ceiling: f64) -> Result<Self> {
        Self::new(job, memory, None, Heuristic::None, ceiling, &[])
    }

    /// The least cost of going on from a team's legal moves to the goal, and the first move of that, if it has one.
    pub fn best_after(
        job: &'a Job<'a>,
        memory: &'a mut Memory,
        played: &'a [Step],
        meter: &mut Meter,
    ) -> Result<Option<(f64, Option<Step>)>> {
        let mut search = Self::new(job, memory, None, Heuristic::None, f64::INFINITY, played)?;
        while let Some((id, _)) = search.settle(meter)? {
            if search.is_goal(id) {
                let (log, mut first) = (&search.driver.log, None);
                let root = log.trace(id, |node| first = Some(node.state.step));
                let at = search.space.cell(log[root].state.walker);
                return Ok(Some((log[id].cost, first.map(|choice| job.model.topology.step(at, choice)))));
            }
        }
        Ok(None)
    }

    /// With the geometric heuristic for the job's goal.
    pub fn guided(job: &'a Job<'a>, tables: &'a Tables, memory: &'a mut Memory) -> Result<Self> {
        let board = tables.board(job.model);
        let geometric = board.and_then(|board| Geometric::new(job, tables.shortcuts(job.model)?, board.units));
        Self::new(job, memory, board, geometric.map_or(Heuristic::None, Heuristic::Geometric), f64::INFINITY, &[])
    }

    /// Starts a search, or takes up the one in `memory` if the job is under way.
    fn new(
        job: &'a Job<'a>,
        memory: &'a mut Memory,
        board: Option<&'a Board>,
        heuristic: Heuristic<'a>,
        ceiling: f64,
        played: &'a [Step],
    ) -> Result<Self> {
        let Memory { tracer, driver, table, trip_starts } = memory;
        let make_stepper = if job.pace.is_under_way() { Stepper::resume } else { Stepper::new };
        let mut stepper = make_stepper(job.model, job.schedule()?, &job.task, &mut tracer.stepper);
        stepper.compare_variables(&job.task);
        let (clock, finish) = (Clock::new(job, &stepper), Finish::new(job.model, &job.task));
        // A slice has no time for a pass over the map.
        let walkers = (job.pace == Pace::Whole).then(|| WalkerCosts::of(job, &stepper)).flatten();
        let mut space =
            WalkerSpace { job, stepper, clock, finish, board, heuristic, walkers, table, trip_starts, played };
        if !job.pace.is_under_way() {
            driver.start(&mut space, ceiling, job.model.costs.least == 0.0 || clock.wait == Some(0.0))?;
        }
        Ok(Self { space, driver })
    }

    /// The next label at which the walker comes to rest, with its cell; `None` when there is none left.
    pub fn settle(&mut self, meter: &mut Meter) -> Result<Option<(NodeId, Cell)>> {
        while let Some(id) = self.driver.settle(&mut self.space, meter)? {
            let label = &self.driver.log[id].state;
            if label.is_arrival() {
                return Ok(Some((id, self.space.cell(label.walker))));
            }
        }
        Ok(None)
    }

    pub fn is_goal(&mut self, id: NodeId) -> bool {
        self.space.is_goal(id, &self.driver.log[id])
    }
}
