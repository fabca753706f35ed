//! A replayed route, as the legs that are drawn and the marks along them.

use waygrid::{Cell, HopKind, Level, Replay, Step};

use super::area::Area;
use super::crates::{Crate, crates};
use super::projection::{Projection, direction};
use crate::look::{Motion, Role, UNIT};
use crate::text::{ChangeLog, changes};

/// A step or a hop.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: Cell,
    pub to: Cell,
    pub motion: Motion,
    /// The way that it goes, unless it is a jump or a link.
    pub step: Option<Step>,
    /// How many of those steps it spans.
    pub steps: u32,
    /// Whether it crosses an edge that wraps.
    pub wraps: bool,
    /// When it is over.
    pub tick: u64,
}

pub struct Track {
    pub role: Role,
    pub replay: Replay,
    pub legs: Vec<Leg>,
    pub log: ChangeLog,
    pub crates: Vec<Crate>,
    /// The tick and the cost so far after each action.
    totals: Vec<(u64, f64)>,
}

/// How far a route has come at a tick.
pub struct Progress {
    pub cell: Cell,
    /// The action that is under way or has just ended.
    pub action: Option<usize>,
    /// With all of a step that is under way, and the ticks so far of a wait.
    pub cost: f64,
    /// Whether the route ended at an earlier tick.
    pub over: bool,
}

impl Track {
    pub fn new(level: &Level, role: Role, replay: Replay) -> Self {
        let (mut legs, mut totals, mut cost) = (Vec::new(), Vec::new(), replay.start_cost().as_f64());
        let plane = Projection::new(level, Area { floors: 1, ..Area::of(level) });
        let leg = |[from, to]: [Cell; 2], motion, step: Option<Step>, steps: u32, tick| {
            let drawn = plane.center(to.on_floor(0)) - plane.center(from.on_floor(0));
            let wraps = step
                .is_some_and(|step| (direction(level.hex(), step) * UNIT * f64::from(steps) - drawn).length() > 1.0);
            Leg { from, to, motion, step, steps, wraps, tick }
        };
        for action in replay.actions() {
            cost += action.cost().as_f64();
            totals.push((action.tick(), cost));
            let (step, ends, arrival) = (action.step(), [action.from(), action.entered()], action.start_tick() + 1);
            if step.is_link() {
                legs.push(leg(ends, Motion::Link, None, 1, arrival));
            } else if step != Step::WAIT {
                legs.push(leg(ends, Motion::Walk, Some(step), 1, arrival));
            }
            legs.extend(action.hops().iter().map(|hop| {
                let motion = match hop.kind {
                    HopKind::Portal => Motion::Jump,
                    HopKind::Ice | HopKind::Conveyor if hop.cells == 1 => Motion::Slide,
                    _ => Motion::Throw,
                };
                leg([hop.from, hop.to], motion, hop.step, hop.cells, hop.tick)
            }));
        }
        let (log, crates) =
            (ChangeLog::new(level, &replay), crates(level, &replay.snapshot(level, 0), changes(&replay)));
        Self { role, replay, legs, log, crates, totals }
    }

    pub fn end_tick(&self) -> u64 {
        self.replay.start_tick() + self.replay.ticks()
    }

    /// The start and every cell entered.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.replay.start()).chain(self.legs.iter().map(|leg| leg.to))
    }

    /// The legs that are over by a tick.
    pub fn legs_by(&self, tick: u64) -> &[Leg] {
        &self.legs[..self.legs.partition_point(|leg| leg.tick <= tick)]
    }

    pub fn progress(&self, tick: u64) -> Progress {
        let (over, tick) = (tick > self.end_tick(), tick.min(self.end_tick()));
        let cell = self.legs_by(tick).last().map_or(self.replay.start(), |leg| leg.to);
        let index = self.totals.partition_point(|&(end, _)| end < tick);
        let Some(action) = self.replay.action(index).filter(|_| tick > self.replay.start_tick()) else {
            return Progress { cell, action: None, cost: self.replay.start_cost().as_f64(), over };
        };
        let ticks_to_wait = if action.step() == Step::WAIT { action.tick() - tick } else { 0 };
        let unpaid = action.cost().as_f64() / action.repeat() as f64 * ticks_to_wait as f64;
        Progress { cell, action: Some(index), cost: self.totals[index].1 - unpaid, over }
    }
}
