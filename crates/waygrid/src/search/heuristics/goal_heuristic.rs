//! The best of the heuristics, for a search outside the engine.

use super::waypoints::Waypoints;
use super::{Heuristic, SUPPORTED, WalkerCosts};
use crate::level::Cell;
use crate::model::{Inventory, Stepper};
use crate::search::board::Board;
use crate::search::job::Job;
use crate::search::workspace::Tables;

pub(crate) struct GoalHeuristic<'a> {
    /// `None` if the job has no heuristic.
    board: Option<&'a Board>,
    waypoints: Waypoints,
    walkers: Option<WalkerCosts<'a>>,
}

impl<'a> GoalHeuristic<'a> {
    pub fn new(job: &Job, stepper: &Stepper<'a>, tables: &'a Tables) -> Self {
        let board = tables.board(job.model).filter(|_| job.features.is_within(SUPPORTED));
        let (parts, mut waypoints) =
            (board.and_then(|it| Some((it, tables.relaxation(job.model)?))), Waypoints::default());
        if let Some((board, relaxation)) = parts {
            waypoints.build(job, board, relaxation, tables.door_components(job.model));
        }
        Self { board: parts.map(|(board, _)| board), waypoints, walkers: WalkerCosts::of(job, stepper) }
    }

    /// For a walker that has come from one of the job's starts. It is infinite if there is no way.
    #[inline]
    pub fn cost(&mut self, stepper: &Stepper, inventory: Inventory, cell: Cell) -> f64 {
        if let Some(walkers) = &self.walkers {
            return walkers.cost(stepper, inventory, cell);
        }
        Heuristic::Relaxed(&mut self.waypoints).cost(stepper, self.board, inventory, cell)
    }
}
