//! A replayed route, as the legs that are drawn and the marks along them.

use kurbo::{Point, Vec2};
use waygrid::{Cell, HopKind, Replay, Step};

use crate::look::{Gait, Role, Symbol, UNIT, center};

/// A step or a hop.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: Cell,
    pub to: Cell,
    pub gait: Gait,
    /// When it is over.
    pub tick: u64,
}

/// A symbol on one cell, from a tick on.
#[derive(Clone, Debug)]
pub struct Pin {
    pub cell: Cell,
    pub symbol: Symbol,
    pub tick: u64,
    /// How far from the cell's middle it stands, in cells.
    pub shift: [f64; 2],
    /// In cells.
    pub size: f64,
}

impl Pin {
    pub fn new(cell: Cell, symbol: Symbol, tick: u64) -> Self {
        Self { cell, symbol, tick, shift: [0.0; 2], size: 1.0 }
    }

    pub fn point(&self) -> Point {
        center(self.cell) + Vec2::new(self.shift[0], self.shift[1]) * UNIT
    }

    /// Smaller and in a corner, to leave the middle of the cell in view.
    pub fn aside(self, [right, down]: [f64; 2]) -> Self {
        Self { shift: [right * 0.32, down * 0.34], size: 0.8, ..self }
    }
}

pub struct Track {
    pub role: Role,
    pub replay: Replay,
    pub legs: Vec<Leg>,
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
    pub fn new(role: Role, replay: Replay) -> Self {
        let (mut legs, mut totals, mut cost) = (Vec::new(), Vec::new(), 0.0);
        for action in replay.actions() {
            cost += action.cost().as_f64();
            totals.push((action.tick(), cost));
            if action.step() != Step::WAIT {
                legs.push(Leg {
                    from: action.from(),
                    to: action.entered(),
                    gait: Gait::Walk,
                    tick: action.start_tick() + 1,
                });
            }
            legs.extend(action.hops().iter().map(|hop| {
                let gait = match hop.kind {
                    HopKind::Portal => Gait::Jump,
                    HopKind::Ice | HopKind::Conveyor if super::guard::neighbours(hop.from, hop.to) => Gait::Slide,
                    _ => Gait::Throw,
                };
                Leg { from: hop.from, to: hop.to, gait, tick: hop.tick }
            }));
        }
        Self { role, replay, legs, totals }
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
            return Progress { cell, action: None, cost: 0.0, over };
        };
        let ticks_to_wait = if action.step() == Step::WAIT { action.tick() - tick } else { 0 };
        let unpaid = action.cost().as_f64() / action.repeat() as f64 * ticks_to_wait as f64;
        Progress { cell, action: Some(index), cost: self.totals[index].1 - unpaid, over }
    }
}
