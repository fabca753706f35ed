//! Runs a search with ever better heuristics, each built only once the search has shown itself to be worth it.

use super::geometric::Geometric;
use crate::search::cells::{self, CellGraph, Detail, Distances, Relaxation, UNREACHED};
use crate::tuning::{RESTART_PERCENT, TIMELESS_CHECK_STATES};

use super::waypoints::{Waypoints, goal_positions};
use super::{Heuristic, SUPPORTED};
use crate::error::Result;
use crate::model::{Feature, Features, Finish};
use crate::search::board::Board;
use crate::search::easier;
use crate::search::job::{Answer, Job, Pace};
use crate::search::meter::Meter;
use crate::search::workspace::Tables;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    waypoints: Waypoints,
}

pub(crate) trait Staged {
    /// Searches from the start; `None` if `progress` ends it.
    fn search(
        &mut self,
        heuristic: &mut Heuristic,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Option<Answer>>;

    /// The time that it takes for a state, as a multiple of what the relaxed search takes for a cell.
    fn weight(&self) -> u64 {
        8
    }
}

/// Decides whether a search goes on.
pub(crate) struct Progress<'a> {
    job: &'a Job<'a>,
    tables: &'a Tables,
    patience: u64,
    /// After so many states, a timed job is tried with its dangers lifted.
    timeless_check: u64,
    is_hopeless: bool,
}

impl Progress<'_> {
    /// `spare` are those of the states expanded that a better heuristic might have spared, at a profit.
    #[inline]
    pub fn goes_on(&mut self, states: u64, spare: u64, meter: &mut Meter) -> Result<bool> {
        if TIMELESS_CHECK_STATES.compared(states > self.timeless_check) {
            self.timeless_check = u64::MAX;
            self.is_hopeless = easier::has_no_route_in_any_time(self.job, self.tables, meter)?;
        }
        Ok(states <= self.job.patience && RESTART_PERCENT.compared(spare < self.patience) && !self.is_hopeless)
    }
}

pub(crate) fn in_stages(
    job: &Job,
    tables: &Tables,
    memory: &mut Memory,
    search: &mut impl Staged,
    meter: &mut Meter,
) -> Result<Answer> {
    let (model, area) = (job.model, job.model.grid().area() as u64);
    let board = tables.board(model).filter(|_| job.features.is_within(SUPPORTED));
    let geometric = board.and_then(|board| Geometric::new(job, tables.shortcuts(model)?, board.units));
    let or_zero = |board: &Board| geometric.unwrap_or(Geometric::zero(board.layout));
    // The other heuristics know where throws stop on the level itself.
    let board = board.filter(|_| !job.has_new_stops());
    let chosen = board.and_then(|board| Some((or_zero(board), tables.landmarks.as_ref()?.choose(job, board)?)));
    let mut heuristic = match chosen {
        Some((geometric, landmarks)) if job.weight > 1.0 => Heuristic::Weighted(geometric, Some(landmarks), job.weight),
        None if job.weight > 1.0 => geometric.map_or(Heuristic::None, |it| Heuristic::Weighted(it, None, job.weight)),
        Some((geometric, landmarks)) => Heuristic::Landmarks(geometric, landmarks),
        None => geometric.map_or(Heuristic::None, Heuristic::Geometric),
    };
    // A slice has no time for a pass over the map, and a weighted search is only a first try.
    let has_one_stage = job.pace != Pace::Whole || job.weight > 1.0;
    let timeless_check =
        if job.is_timeless() || has_one_stage { u64::MAX } else { TIMELESS_CHECK_STATES.get() * (area + 256) };
    let mut progress = Progress { job, tables, patience: u64::MAX, timeless_check, is_hopeless: false };
    // With one state a cell, the relaxed search is the search itself.
    let has_modes = !job.features.is_within(Features::MEMORYLESS.without(Features::TIME).with(&[
        Feature::Needs,
        Feature::Surcharges,
        Feature::CostLayer,
    ]));
    if let Some(board) = board.filter(|_| has_modes && !has_one_stage) {
        let is_prepared = matches!(heuristic, Heuristic::Landmarks(..));
        // The relaxed search paints the whole map, and expands a disc. The geometric heuristic seldom ends a long trip.
        let (painted, disc) = (area / 16, area.min(2 * job.span().pow(2)));
        let explored = if is_prepared { 8 * area.min(painted + disc) } else { painted + disc / 8 };
        progress.patience = (explored / search.weight() + 8 * job.span() + 64) * RESTART_PERCENT.get() / 100;
        if let Some(answer) = search.search(&mut heuristic, &mut progress, meter)? {
            return Ok(answer);
        }
        progress.patience = u64::MAX;
        if let Some(relaxation) = tables.relaxation(model).filter(|_| !progress.is_hopeless) {
            memory.waypoints.build(job, board, relaxation, tables.door_components(model));
            heuristic = Heuristic::Relaxed(&mut memory.waypoints);
        }
    }
    let answer = if progress.is_hopeless { None } else { search.search(&mut heuristic, &mut progress, meter)? };
    Ok(answer.unwrap_or(if progress.is_hopeless { Answer::Unreachable } else { Answer::Declined }))
}

/// By cell index, a lower bound on the cost to the goal of a walker that may take or refuse any hop. Infinity proves that
/// there is no way.
pub(crate) fn relaxed_costs(job: &Job) -> Vec<f64> {
    let (model, grid) = (job.model, job.model.grid());
    let tables = Tables::default();
    let board = tables.board(model).filter(|_| job.features.is_within(SUPPORTED));
    let Some((relaxation, board)) = board.and_then(|board| Some((Relaxation::of(model, board, Detail::Hops)?, board)))
    else {
        return vec![0.0; grid.area()];
    };
    let (graph, mut distances) = (CellGraph::new(model, board, &relaxation), Distances::default());
    let goals = goal_positions(job, &Finish::new(model, &job.task), board);
    distances.fill(graph, &goals, &[], &mut cells::Memory::default());
    let cost = |index| match distances.at(board.layout.position(grid.cell(index))) {
        UNREACHED => f64::INFINITY,
        cost => board.units.cost(u64::from(cost) << graph.shift),
    };
    (0..grid.area()).map(cost).collect()
}
