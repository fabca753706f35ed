//! Whether a route may end here.

use super::compiled::Compiled;
use super::number::NEVER;
use super::stepper::{State, Stepper};
use crate::level::Cell;
use crate::query::Task;

/// A task's goal, ready to be tested often.
pub(crate) struct Finish<'a> {
    task: Task<'a>,
    width: usize,
    /// Where there are many targets: how much of `within` is left at each cell, plus one; zero if it is too far.
    slack: Vec<u32>,
    /// `None` if one of them is nowhere to be had.
    keys: Option<Vec<u32>>,
}

impl<'a> Finish<'a> {
    /// Up to this many targets are tested one by one.
    pub const FEW: usize = 8;

    pub fn new(map: &Compiled, task: &Task<'a>) -> Self {
        let grid = map.grid();
        let width = grid.width() as usize;
        let mut slack = Vec::new();
        if task.targets.len() > Self::FEW {
            slack = vec![0; grid.area()];
            task.targets.iter().for_each(|&cell| slack[grid.index(cell)] = task.within.saturating_add(1));
            if task.within > 0 {
                spread_south_and_east(&mut slack, width);
                slack.reverse();
                spread_south_and_east(&mut slack, width);
                slack.reverse();
            }
        }
        // A key that no tile names is held for good or never.
        let in_question =
            task.keys.iter().filter(|&name| map.rules.keys.find(name).is_some() || !task.walker.keys.contains(name));
        Self { task: *task, width, slack, keys: in_question.map(|name| map.rules.keys.find(name)).collect() }
    }

    /// Whether a cell is near enough to a target.
    #[inline]
    pub fn is_near(&self, cell: Cell) -> bool {
        if !self.slack.is_empty() {
            return self.slack[cell.y as usize * self.width + cell.x as usize] > 0;
        }
        let Task { targets, within, .. } = self.task;
        targets.is_empty() || targets.iter().any(|&target| cell.manhattan(target) <= u64::from(within))
    }

    /// The Manhattan distance to the nearest target from a cell that [is near](Self::is_near) one.
    pub fn distance(&self, cell: Cell) -> u64 {
        match self.slack.get(cell.y as usize * self.width + cell.x as usize) {
            Some(&slack) => u64::from(self.task.within.saturating_add(1) - slack),
            None => self.task.targets.iter().map(|&target| cell.manhattan(target)).min().unwrap_or(0),
        }
    }

    /// Whether the walker's keys and run let the route end.
    #[inline]
    pub fn accepts(&self, stepper: &Stepper, state: State) -> bool {
        let holds_all = |keys: &Vec<u32>| keys.iter().all(|&key| stepper.kits.holds(state.kit, key));
        stepper.run_is_done(state.run) && self.keys.as_ref().is_some_and(holds_all)
    }

    /// Whether the route may end with the walker at rest on `at`, which is `state`'s cell.
    #[inline]
    pub fn holds(&self, stepper: &Stepper, at: Cell, state: State, tick: u64) -> bool {
        self.is_near(at)
            && self.accepts(stepper, state)
            && self.task.by.is_none_or(|by| tick <= by)
            && (!self.task.safe || stepper.dangers.next_hot(state.cell, tick) == NEVER)
    }
}

fn spread_south_and_east(slack: &mut [u32], width: usize) {
    for index in 0..slack.len() {
        let west = if index % width > 0 { slack[index - 1] } else { 0 };
        let north = index.checked_sub(width).map_or(0, |north| slack[north]);
        slack[index] = slack[index].max(west.max(north).saturating_sub(1));
    }
}
