//! A replayed route, as the legs that are drawn and the marks along them.

use waygrid::{Cell, Level, Replay, Step};

use super::crates::{Crate, crates};
use super::tiles::TileSymbols;
use super::trails::is_crowded;
use super::walk::{Leg, Walk, Walks};
use crate::look::Role;
use crate::text::{ChangeLog, shown_changes};

pub struct Track {
    pub role: Role,
    pub replay: Replay,
    pub walks: Walks,
    /// Whether its lines are left out.
    pub is_crowded: bool,
    pub log: ChangeLog,
    pub crates: Vec<Crate>,
    /// The tick and the cost so far after each action.
    totals: Vec<(u64, f64)>,
}

/// How far a route has come at a tick.
pub struct Progress {
    /// In a team, that of the walker that moved last.
    pub cell: Cell,
    /// The action that is under way or has just ended.
    pub action: Option<usize>,
    /// With all of a step that is under way, and the ticks so far of a wait.
    pub cost: f64,
    /// Whether the route ended at an earlier tick.
    pub over: bool,
}

impl Track {
    pub fn new(level: &Level, tile_symbols: &TileSymbols<'_>, role: Role, replay: Replay) -> Self {
        let totals = replay.actions().scan(replay.start_cost().as_f64(), |cost, action| {
            *cost += action.cost().as_f64();
            Some((action.tick(), *cost))
        });
        let (totals, walks, log) = (totals.collect(), Walks::new(level, &replay), ChangeLog::new(level, &replay));
        let crates = crates(level, tile_symbols, &replay.snapshot(level, 0), shown_changes(&replay));
        Self { role, is_crowded: is_crowded(level, &walks), replay, walks, log, crates, totals }
    }

    pub fn end_tick(&self) -> u64 {
        self.replay.start_tick() + self.replay.ticks()
    }

    /// Those of all its walkers, one walker after another.
    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.walks.walkers.iter().flat_map(|walk| &walk.legs)
    }

    /// Its walkers' starts and every cell that they enter.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.walks.walkers.iter().flat_map(Walk::cells)
    }

    pub fn progress(&self, tick: u64) -> Progress {
        let last_legs = self.walks.walkers.iter().rev().filter_map(|walk| walk.legs_by(tick).last());
        let cell = last_legs.max_by_key(|leg| leg.tick).map_or(self.replay.start(), |leg| leg.to);
        let (over, tick) = (tick > self.end_tick(), tick.min(self.end_tick()));
        let index = self.totals.partition_point(|&(end, _)| end < tick);
        let Some(action) = self.replay.action(index).filter(|_| tick > self.replay.start_tick()) else {
            return Progress { cell, action: None, cost: self.replay.start_cost().as_f64(), over };
        };
        let ticks_to_wait = if action.step() == Step::WAIT { action.tick() - tick } else { 0 };
        let unpaid = action.cost().as_f64() / action.repeat() as f64 * ticks_to_wait as f64;
        Progress { cell, action: Some(index), cost: self.totals[index].1 - unpaid, over }
    }
}
