//! The chasers' moves after an action.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::foul::Foul;
use super::rules::{Judged, Rules};
use super::snapshot::ChangeKind;
use super::state::State;
use crate::level::{Cell, Metric, Pursuit, Step};

/// A chaser that is torn between walkers can go round and round. Whole laps after this many rounds or ticks are skipped.
pub(super) const FOLLOWED: u64 = 1024;

/// The fewest steps of a chaser to one target, worked out breadth first and only as far as they are asked for.
pub(super) struct Flood {
    steps: FxHashMap<Cell, u32>,
    frontier: VecDeque<Cell>,
}

/// One chaser's progress through the rounds.
struct Chase {
    rounds_left: u32,
    /// Where it was after an earlier round.
    remembered: Option<(Cell, u64)>,
}

impl<'a> Rules<'a> {
    /// Moves the chasers, round by round.
    pub fn chase(&mut self, state: &mut State<'a>) -> Judged<'a> {
        let chasers = self.level.chasers();
        if chasers.is_empty() {
            return Ok(());
        }
        self.actor = None;
        let mut chases = Vec::from_iter(chasers.iter().map(|it| Chase { rounds_left: it.speed, remembered: None }));
        let mut round = 0u64;
        while chases.iter().any(|chase| chase.rounds_left > 0) {
            round += 1;
            for (chaser, chase) in chases.iter_mut().enumerate().filter(|(_, chase)| chase.rounds_left > 0) {
                let from = state.chasers[chaser];
                let Some(to) = self.pursue(state, from, chasers[chaser].way)? else {
                    // Nothing that it heeds changes between rounds.
                    chase.rounds_left = 0;
                    continue;
                };
                state.chasers[chaser] = to;
                self.record(state, ChangeKind::Chaser { chaser, from, to });
                let covers = |&(walker, own): &(usize, Cell)| self.body_of(walker, own).any(|cell| cell == to);
                if let Some((walker, at)) = state.walkers().find(covers) {
                    return Err(Foul::Caught { chaser, walker, cell: to, at, walked_in: false });
                }
                chase.rounds_left -= 1;
                if let Some((_, earlier)) = chase.remembered.filter(|&(cell, _)| cell == to) {
                    chase.rounds_left %= (round - earlier) as u32;
                } else if round >= FOLLOWED && round.is_power_of_two() {
                    chase.remembered = Some((to, round));
                }
            }
            if self.changes.len() >= self.room {
                return Err(Foul::TooLong);
            }
        }
        Ok(())
    }

    /// Whether the walker that has come onto its cell is clear of the chasers.
    pub fn check_chasers(&self, state: &State) -> Judged<'a> {
        let met = state.chasers.iter().position(|&chaser| self.body(state.cell).any(|cell| cell == chaser));
        let Some((chaser, walker)) = met.zip(self.actor) else { return Ok(()) };
        Err(Foul::Caught { chaser, walker, cell: state.chasers[chaser], at: state.cell, walked_in: true })
    }

    /// The cell that a chaser goes to in one round, if it moves.
    fn pursue(&mut self, state: &State, from: Cell, way: Pursuit) -> Judged<'a, Option<Cell>> {
        let distance = |(_, cell)| Some((self.shape.distance(from, cell, Metric::Manhattan)?, cell));
        let Some((_, target)) = state.walkers().filter_map(distance).min_by_key(|&(distance, _)| distance) else {
            return Ok(None);
        };
        let (across, down) = (Step::new(target.x.cmp(&from.x) as i32, 0), Step::new(0, target.y.cmp(&from.y) as i32));
        let steps = match way {
            Pursuit::Route => return self.first_step(state, from, target),
            Pursuit::X => [across, down],
            Pursuit::Y => [down, across],
        };
        for step in steps.into_iter().filter(|&step| step != Step::WAIT) {
            if let Some(to) = self.slide(state, from, step)? {
                return Ok(Some(to));
            }
        }
        Ok(None)
    }

    /// The first cell on a way with the fewest steps.
    fn first_step(&mut self, state: &State, from: Cell, target: Cell) -> Judged<'a, Option<Cell>> {
        let fresh = || Flood { steps: FxHashMap::from_iter([(target, 0)]), frontier: [target].into() };
        let mut flood = self.floods.remove(&target).unwrap_or_else(fresh);
        while !flood.steps.contains_key(&from)
            && let Some(cell) = flood.frontier.pop_front()
        {
            for step in self.shape.sides().iter().map(|side| side.step()) {
                if let Some(before) = self.shape.neighbour(cell, Step::new(-step.dx, -step.dy))
                    && !flood.steps.contains_key(&before)
                    && self.slide(state, before, step)?.is_some()
                {
                    flood.steps.insert(before, flood.steps[&cell] + 1);
                    flood.frontier.push_back(before);
                }
            }
        }
        let (mut first, nearer) = (None, flood.steps.get(&from).and_then(|steps| steps.checked_sub(1)));
        for side in self.shape.sides().iter() {
            if first.is_none() && nearer.is_some() {
                first = self.slide(state, from, side.step())?.filter(|to| flood.steps.get(to) == nearer.as_ref());
            }
        }
        self.floods.insert(target, flood);
        Ok(first)
    }
}
