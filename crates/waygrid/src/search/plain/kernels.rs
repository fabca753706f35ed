//! The entries for the planner, and what they keep between queries.

use std::sync::OnceLock;

use super::beacons::Beacons;
use super::board::Board;
use super::components::Components;
use super::frontier::Frontier;
use super::gait::{Gait, Point, Style};
use super::hubs::{self, Hubs};
use super::steps::Scope;
use super::trial::is_worth_preparing;
use super::trip::{Found, Trip};
use super::{jumps, steps, tiles};
use crate::compile::{Compiled, Tempo};
use crate::error::Result;
use crate::level::Cell;
use crate::search::{Answer, Job, Meter};

/// The most that preparing may take, leaving room in 100 MB for the map and for searching.
const PREPARED_BYTES: u64 = 80_000_000;

#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub(super) board: OnceLock<Board>,
    components: OnceLock<Components>,
    hubs: Option<Hubs>,
    beacons: Option<Beacons>,
}

impl Tables {
    /// Builds whichever tables suit the level, and says whether it is plain.
    pub fn prepare(&mut self, map: &Compiled) -> bool {
        let Some(gait) = Gait::of(map).filter(|_| map.timing.tempo == Tempo::Still) else { return false };
        if self.hubs.as_ref().is_some_and(|hubs| hubs.gait == gait) {
            return true;
        }
        let board = self.board.get_or_init(|| Board::of(map, gait.style));
        (self.components, self.hubs, self.beacons) = (OnceLock::new(), None, None);
        let components = self.components.get_or_init(|| Components::of(board));
        let bytes = PREPARED_BYTES.min(map.level.limits().memory) as usize;
        let cells = components.main_part(board);
        if let Some(corners) = Hubs::corners(board, bytes) {
            if !is_worth_preparing(board, &corners, gait, cells.clone()) {
                return true;
            }
            self.hubs = Hubs::of(board, corners, gait, bytes);
        }
        let floods_tiles = gait.style == Style::Four && board.is_cluttered();
        if self.hubs.is_none() && !floods_tiles {
            self.beacons = Beacons::of(board, gait, cells, bytes);
        }
        true
    }

    fn beacons(&self, trip: &Trip) -> Option<&Beacons> {
        self.beacons.as_ref().filter(|beacons| beacons.gait == trip.gait)
    }

    /// The board is mended even while the level is not plain, as the next edit may make it so again.
    pub fn edited(&mut self, map: &Compiled, cell: Cell) {
        let Some(board) = self.board.get_mut() else { return };
        if board.edited(map, cell) {
            self.hubs = None;
            if !board.is_shut(Point::of(cell)) {
                self.components.take();
                self.beacons = None;
            }
        }
    }

    fn trip(&self, job: &Job) -> Option<Trip<'_>> {
        let (gait, (start, goal)) = (gait(job)?, job.single_pair()?);
        let board = self.board.get_or_init(|| Board::of(job.map, gait.style));
        Some(Trip { gait, board, components: &self.components, start: Point::of(start), goal: Point::of(goal) })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    frontier: Frontier,
    trail: Vec<Point>,
    steps: steps::Memory,
    jumps: jumps::Memory,
    hubs: hubs::Memory,
    tiles: tiles::Memory,
}

/// `None` unless the job is just to get from one cell of a plain map to another, at any time.
fn gait(job: &Job) -> Option<Gait> {
    (job.is_timeless() && job.is_memoryless() && job.single_pair().is_some()).then(|| Gait::of(job.map))?
}

/// Settles what needs no search, and leaves the rest to `search`.
fn run(
    job: &Job,
    tables: &Tables,
    memory: &mut Memory,
    search: impl FnOnce(&Trip, &mut Memory) -> Result<Found>,
) -> Result<Answer> {
    let Some(trip) = tables.trip(job) else { return Ok(Answer::Declined) };
    if trip.is_hopeless() {
        return Ok(Answer::Unreachable);
    }
    if trip.is_direct(trip.start) {
        return Ok(trip.answer(job, &[trip.goal, trip.start]));
    }
    memory.trail.clear();
    Ok(match search(&trip, memory)? {
        Found::Route => trip.answer(job, &memory.trail),
        Found::NoRoute => Answer::Unreachable,
        Found::Unknown => Answer::Declined,
    })
}

/// A goal this close is first looked for within twice the distance, which scans no long lines.
const NEAR: u32 = 12;

pub(crate) fn is_exact(job: &Job) -> bool {
    gait(job).is_some()
}

pub(crate) fn is_near(job: &Job) -> bool {
    job.single_pair().is_some_and(|(from, to)| from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= NEAR)
}

pub(crate) fn solve_nearby(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    run(job, tables, memory, |trip, Memory { steps, frontier, trail, .. }| {
        steps::search(trip, Scope::Radius(2 * NEAR), trip.span_bound(), steps, frontier, trail, meter)
    })
}

pub(crate) fn is_prepared(job: &Job, tables: &Tables) -> bool {
    tables.hubs.as_ref().is_some_and(|hubs| Some(hubs.gait) == gait(job))
}

pub(crate) fn solve_by_hubs(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    let Some(hubs) = &tables.hubs else { return Ok(Answer::Declined) };
    run(job, tables, memory, |trip, memory| hubs.search(trip, &mut memory.hubs, &mut memory.trail, meter))
}

pub(crate) fn is_cluttered(job: &Job, tables: &Tables) -> bool {
    tables.trip(job).is_some_and(|trip| trip.board.is_cluttered())
}

pub(crate) fn is_four_way(job: &Job) -> bool {
    gait(job).is_some_and(|gait| gait.style == Style::Four)
}

pub(crate) fn solve_by_tiles(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    run(job, tables, memory, |trip, memory| tiles::search(trip, &mut memory.tiles, &mut memory.trail, meter))
}

pub(crate) fn solve_by_steps(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    if job.map.grid().area() > steps::MOST_CELLS {
        return Ok(Answer::Declined);
    }
    run(job, tables, memory, |trip, Memory { steps, frontier, trail, .. }| match tables.beacons(trip) {
        Some(beacons) => steps::search(trip, Scope::Map, beacons.bound(trip), steps, frontier, trail, meter),
        None => steps::search(trip, Scope::Map, trip.span_bound(), steps, frontier, trail, meter),
    })
}

pub(crate) fn solve_by_jumps(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    run(job, tables, memory, |trip, Memory { jumps, frontier, trail, .. }| match tables.beacons(trip) {
        Some(beacons) => jumps::search(trip, beacons.bound(trip), jumps, frontier, trail, meter),
        None => jumps::search(trip, trip.span_bound(), jumps, frontier, trail, meter),
    })
}
