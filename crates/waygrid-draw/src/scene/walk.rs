//! Where each walker and chaser goes, leg by leg, and where it is at a time.

use kurbo::Vec2;
use waygrid::{Cell, Change, ChangeKind, HopKind, Level, Replay, Step, Verdict};

use super::area::Area;
use super::cast::pieces;
use super::fences::cell_sides;
use super::projection::{Projection, direction};
use super::timeline::Timeline;
use crate::look::{Motion, UNIT};
use crate::text::shown_changes;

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

impl Leg {
    /// How far it goes in the plane, in cells, as if no edge were in the way.
    pub fn way(&self, level: &Level) -> Option<Vec2> {
        self.step.map(|step| direction(level.hex(), step) * f64::from(self.steps))
    }
}

/// All the moves of one walker or chaser.
pub struct Walk {
    pub start: Cell,
    pub legs: Vec<Leg>,
    /// The tick at which it leaves the board.
    pub left: Option<u64>,
}

impl Walk {
    fn new(start: Cell) -> Self {
        Self { start, legs: Vec::new(), left: None }
    }

    pub fn end(&self) -> Cell {
        self.after(self.legs.len())
    }

    fn after(&self, legs: usize) -> Cell {
        self.legs[..legs].last().map_or(self.start, |leg| leg.to)
    }

    /// The start and every cell entered.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.start).chain(self.legs.iter().map(|leg| leg.to))
    }

    /// The legs that are over by a tick.
    pub fn legs_by(&self, tick: u64) -> &[Leg] {
        &self.legs[..self.legs.partition_point(|leg| leg.tick <= tick)]
    }

    pub fn cell_at(&self, tick: u64) -> Cell {
        self.after(self.legs_by(tick).len())
    }

    /// How many legs it has made at a time, if it moves in this part of each frame.
    pub fn legs_done(&self, timeline: &Timeline, [begin, end]: [f64; 2], time: f64) -> f64 {
        let [before, after] = [time.floor(), time.ceil()].map(|frame| self.legs_by(timeline.tick(frame)).len() as f64);
        before + (after - before) * ((time.fract() - begin) / (end - begin)).clamp(0.0, 1.0)
    }

    /// The cell that it is on or comes to after so many legs, and how far from there it is, in cells.
    pub fn place(&self, level: &Level, done: f64) -> (Cell, Vec2) {
        let under_way = self.legs.get(done as usize).filter(|_| done.fract() > 0.0);
        let gliding = under_way.and_then(|leg| Some((leg.to, leg.way(level)? * (done.fract() - 1.0))));
        gliding.unwrap_or_else(|| (self.after(done.round() as usize), Vec2::ZERO))
    }
}

/// The walks of a route.
pub struct Walks {
    /// Those of a team, or the one of a walker alone.
    pub walkers: Vec<Walk>,
    pub chasers: Vec<Walk>,
}

impl Walks {
    /// Of a team and the chasers before any move.
    fn at_rest(level: &Level) -> Self {
        Self {
            walkers: pieces(level).iter().map(|piece| Walk::new(piece.at[0])).collect(),
            chasers: level.chasers().iter().map(|chaser| Walk::new(chaser.at)).collect(),
        }
    }

    /// With the move in which a chaser catches a walker.
    pub fn new(level: &Level, replay: &Replay) -> Self {
        let mut builder = Builder::new(level);
        builder.walks.walkers.extend(level.team().is_none().then(|| Walk::new(replay.start())));
        builder.add_strides(replay, None);
        builder.add_fatal_move(replay);
        replay.start_changes().iter().chain(shown_changes(replay)).for_each(|change| builder.add(change));
        builder.walks
    }

    /// From the route of each walker of a crowd. With no routes, all are at rest.
    pub fn of_crowd(level: &Level, routes: &[Replay]) -> Self {
        let (mut builder, leaves) = (Builder::new(level), level.crowd().is_some_and(|crowd| crowd.leave));
        for (walker, route) in routes.iter().enumerate() {
            builder.add_strides(route, Some(walker));
            builder.walks.walkers[walker].left = (leaves && route.is_valid()).then(|| route.ticks() + 1);
        }
        builder.walks
    }

    pub fn all(&self) -> impl Iterator<Item = &Walk> {
        self.walkers.iter().chain(&self.chasers)
    }
}

struct Builder<'a> {
    level: &'a Level,
    plane: Projection,
    walks: Walks,
}

impl<'a> Builder<'a> {
    fn new(level: &'a Level) -> Self {
        Self {
            level,
            plane: Projection::new(level, Area { floors: 1, ..Area::of(level) }),
            walks: Walks::at_rest(level),
        }
    }

    /// They belong to `walker`, or else to those that the route names.
    fn add_strides(&mut self, replay: &Replay, walker: Option<usize>) {
        for action in replay.actions() {
            for stride in action.strides() {
                let (walker, step, tick) = (walker.unwrap_or(stride.walker), stride.step, action.start_tick() + 1);
                let ends = [stride.from, stride.entered];
                let first = match step.is_link() {
                    true => self.leg(ends, Motion::Link, None, 1, tick),
                    false => self.leg(ends, Motion::Walk, Some(step.bare()), step.length(), tick),
                };
                self.walks.walkers[walker].legs.push(first);
                for hop in stride.hops {
                    let motion = match hop.kind {
                        HopKind::Portal => Motion::Jump,
                        HopKind::Ice | HopKind::Conveyor if hop.cells == 1 => Motion::Slide,
                        _ => Motion::Throw,
                    };
                    let leg = self.leg([hop.from, hop.to], motion, hop.step, hop.cells, hop.tick);
                    self.walks.walkers[walker].legs.push(leg);
                }
            }
        }
    }

    fn leg(&self, [from, to]: [Cell; 2], motion: Motion, step: Option<Step>, steps: u32, tick: u64) -> Leg {
        let drawn = self.plane.center(to.on_floor(0)) - self.plane.center(from.on_floor(0));
        let leg = Leg { from, to, motion, step, steps, wraps: false, tick };
        Leg { wraps: leg.way(self.level).is_some_and(|way| (way * UNIT - drawn).length() > 1.0), ..leg }
    }

    /// A move of which only the ends are known: straight by one of the steps if it can be, and otherwise a jump.
    fn between(&self, [from, to]: [Cell; 2], steps: impl IntoIterator<Item = Step>, most: u32, tick: u64) -> Leg {
        let straight = steps.into_iter().find_map(|step| {
            let cells = std::iter::successors(Some(from), |&cell| self.level.neighbour(cell, step));
            Some((step, cells.take(most as usize + 1).position(|cell| cell == to)? as u32))
        });
        match straight {
            Some((step, steps)) => self.leg([from, to], Motion::Walk, Some(step), steps, tick),
            None => self.leg([from, to], Motion::Jump, None, 1, tick),
        }
    }

    fn add(&mut self, change: &Change) {
        match change.kind {
            ChangeKind::Left { walker, .. } => self.walks.walkers[walker].left = Some(change.tick),
            ChangeKind::Chaser { chaser, from, to, .. } => {
                let sides = cell_sides(self.level.hex()).iter().map(Step::from);
                let leg = self.between([from, to], sides, 1, change.tick);
                self.walks.chasers[chaser].legs.push(leg);
            }
            _ => {}
        }
    }

    fn add_fatal_move(&mut self, replay: &Replay) {
        let (Some(capture), &Verdict::Illegal { step, .. }) = (replay.capture(), replay.verdict()) else { return };
        let rested = capture.changes.iter().filter_map(|change| match change.kind {
            ChangeKind::Walker { walker, to, .. } => Some((walker, to)),
            _ => None,
        });
        let (level, tick) = (self.level, replay.start_tick() + replay.ticks() + 1);
        for (walker, to) in rested.chain([(capture.walker, capture.at)]) {
            let (from, mirror) = (self.walks.walkers[walker].end(), pieces(level).get(walker).and_then(|it| it.mirror));
            let own = (!step.is_link()).then(|| mirror.map_or(step.bare(), |mirror| mirror.of(step)));
            let leg = (from != to).then(|| self.between([from, to], own, level.width().max(level.height()), tick));
            self.walks.walkers[walker].legs.extend(leg);
        }
    }
}
