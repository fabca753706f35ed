//! Whether a route may end here.

use std::collections::VecDeque;

use super::features::Feature;
use super::level_model::Model;
use super::program::Term;
use super::stepper::{State, Stepper};
use super::topology::NO_HEADING;
use crate::level::Cell;
use crate::query::Task;
use crate::tuning::FEW_TARGETS;

/// A task's goal, ready to be tested often.
pub(crate) struct Finish<'a> {
    model: &'a Model,
    task: Task<'a>,
    /// Where there are many targets: each cell's distance to the nearest, plus one; zero if it is too far.
    distances: Vec<u32>,
    keys: Option<Vec<u32>>,
    pub condition: Option<Term>,
}

impl<'a> Finish<'a> {
    pub fn new(model: &'a Model, task: &Task<'a>) -> Self {
        let distances =
            if FEW_TARGETS.is_exceeded_by(task.targets.len() as u64) { distances(model, task) } else { Vec::new() };
        // A key that no tile names is held for good or never.
        let names = &model.rules.keys;
        let in_question =
            task.keys.iter().filter(|&name| names.find(name).is_some() || !task.walker.keys.contains(name));
        let condition = task.condition.map(|expr| Term::of(expr, &model.level));
        Self { model, task: *task, distances, keys: in_question.map(|name| names.find(name)).collect(), condition }
    }

    /// The keys to hold; `None` if the walker lacks one that no tile gives.
    pub fn keys(&self) -> Option<&[u32]> {
        self.keys.as_deref()
    }

    /// Whether a cell is near enough to a target.
    #[inline]
    pub fn is_near(&self, cell: Cell) -> bool {
        self.task.targets.is_empty() || self.distance(cell).is_some_and(|steps| steps <= u64::from(self.task.within))
    }

    /// The distance to the nearest target on a cell's floor. It may be `None` for a cell that is not near one.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u64> {
        if !self.distances.is_empty() {
            return u64::from(self.distances[self.model.grid().index(cell)]).checked_sub(1);
        }
        self.task
            .targets
            .iter()
            .filter_map(|&target| self.model.topology.distance(cell, target, self.task.metric))
            .min()
    }

    /// Calls `visit` with every cell that [is near](Self::is_near), some of them more than once.
    pub fn for_each_cell(&self, mut visit: impl FnMut(Cell)) {
        let (grid, Task { targets, within, metric, .. }) = (self.model.grid(), self.task);
        if targets.is_empty() || within > 0 && !self.distances.is_empty() {
            return (0..grid.area()).map(|index| grid.cell(index)).filter(|&cell| self.is_near(cell)).for_each(visit);
        }
        for &target in targets {
            self.model.topology.for_each_within(target, within, metric, |row| row.for_each(|it| visit(grid.cell(it))));
        }
    }

    /// Whether the route may end with the walker at rest on `at`, which is `state`'s cell.
    #[inline]
    pub fn holds(&self, stepper: &mut Stepper, at: Cell, state: State, tick: u64) -> bool {
        let has_arrived = match self.model.has(Feature::Team) {
            true => team_has_arrived(stepper, state),
            false => self.is_near(at) && stepper.run_is_done(state.run),
        };
        let holds_all = |keys: &[u32]| keys.iter().all(|&key| stepper.inventories.holds(state.inventory, key));
        has_arrived
            && self.keys().is_some_and(holds_all)
            && self.task.by.is_none_or(|by| tick <= by)
            && (!self.task.safe || stepper.stays_safe(state, tick))
            && self
                .condition
                .as_ref()
                .is_none_or(|term| stepper.value(state.inventory, term, at, NO_HEADING).is_some_and(|value| value != 0))
    }
}

/// Whether each walker is gone or may end where it is. It loads the team, for the goal's condition.
fn team_has_arrived(stepper: &mut Stepper, state: State) -> bool {
    stepper.load(state);
    stepper.inventories.figures.members.iter().enumerate().all(|(walker, member)| {
        let is_placed = || stepper.goal_of(walker).is_empty() || stepper.is_at_goal(walker, member.at);
        member.is_gone || is_placed() && stepper.run_is_done(member.run)
    })
}

/// Breadth-first from the targets over the empty map.
fn distances(model: &Model, task: &Task) -> Vec<u32> {
    let (grid, mut queue) = (model.grid(), VecDeque::from_iter(task.targets.iter().copied()));
    let mut distances = vec![0; grid.area()];
    task.targets.iter().for_each(|&cell| distances[grid.index(cell)] = 1);
    while let Some(cell) = queue.pop_front().filter(|&cell| distances[grid.index(cell)] <= task.within) {
        for next in model.topology.adjacent(cell, task.metric) {
            if distances[grid.index(next)] == 0 {
                distances[grid.index(next)] = distances[grid.index(cell)] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
