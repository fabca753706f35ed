//! The entries for the planner, and what they keep between queries.

use std::sync::OnceLock;

use super::board::components::Components;
use super::board::{Board, Shut};
use super::clutter::{band, bits};
use super::hubs::trial::is_worth_preparing;
use super::hubs::{self, Hubs};
use super::jumps;
use super::jumps::frontier::Frontier;
use super::jumps::nearby;
use super::lengths::{Lengths, Point, Style};
use super::trip::{Found, Trip};
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Feature::*, Features, Model};
use crate::search::accelerators::tiles;
use crate::search::{Answer, Job, Meter};

pub(crate) const SUPPORTED: Features = Features::INERT.with(&[Walls, Pits, Fractions, Diagonals, WideWalker]);

/// A goal this close is first looked for within twice the distance, which scans no long lines.
const NEAR: u32 = 12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    pub(crate) board: OnceLock<Board>,
    components: OnceLock<Components>,
    hubs: Option<Hubs>,
    special_cells: OnceLock<Option<u64>>,
}

impl Tables {
    /// Builds whichever tables suit the level, and says whether landmarks would add nothing.
    pub fn prepare(&mut self, model: &Model, bytes: usize) -> bool {
        let Some(lengths) = exact_lengths(model).filter(|_| model.features.is_within(SUPPORTED)) else { return false };
        if self.hubs.as_ref().is_some_and(|hubs| hubs.lengths == lengths) {
            return true;
        }
        let board = self.board.get_or_init(|| Board::of(model, lengths.style, Shut::of(model)));
        (self.components, self.hubs) = (OnceLock::new(), None);
        let cells = self.components.get_or_init(|| Components::of(board)).main_part(board);
        if let Some(corners) = Hubs::corners(board, bytes).filter(|it| is_worth_preparing(board, it, lengths, cells)) {
            self.hubs = Hubs::of(board, corners, lengths, bytes);
        }
        self.hubs.is_some() || !board.is_cluttered() || lengths.style == Style::Four
    }

    /// The board is mended even while the level is not plain, as it also serves as an easier level.
    pub fn edited(&mut self, model: &Model, cell: Cell) {
        self.special_cells.take();
        let Some(board) = self.board.get_mut() else { return };
        if board.shut != Shut::of(model) {
            let version = board.version + 1;
            *self = Self {
                board: OnceLock::from(Board { version, ..Board::of(model, board.style, Shut::of(model)) }),
                ..Self::default()
            };
            return;
        }
        for at in model.topology.covering(cell) {
            if board.edited(model, at) {
                self.hubs = None;
                if !board.is_shut(Point::of(at)) {
                    self.components.take();
                }
            }
        }
    }

    /// How many cells are neither shut nor of the cheapest common tile.
    pub fn special_cells(&self, model: &Model, tables: &crate::search::Tables) -> Option<u64> {
        *self.special_cells.get_or_init(|| {
            let (grid, base_cost, shut) = (model.grid(), tables.shortcuts(model)?.base_cost, Shut::of(model));
            let is_special = |&(id, _): &(u32, _)| {
                let terrain = model.rules.terrain(id);
                !shut.covers(model.rules.kind(terrain)) && (terrain.kind != 0 || terrain.cost != base_cost)
            };
            Some(grid.used().filter(is_special).map(|(id, _)| u64::from(grid.count(id))).sum())
        })
    }

    fn trip(&self, job: &Job, lengths: Option<Lengths>) -> Option<Trip<'_>> {
        let (lengths, (start, goal)) = (lengths?, job.single_pair()?);
        let board = self.board.get_or_init(|| Board::of(job.model, lengths.style, Shut::of(job.model)));
        Some(Trip { lengths, board, components: &self.components, start: Point::of(start), goal: Point::of(goal) })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    frontier: Frontier,
    trail: Vec<Point>,
    steps: nearby::Memory,
    jumps: jumps::Memory,
    hubs: hubs::Memory,
    tiles: tiles::Memory,
    band: band::Memory,
}

/// `None` if the board cannot show the level's pits.
fn exact_lengths(model: &Model) -> Option<Lengths> {
    Lengths::of(model, model.costs.least).filter(|_| !model.has(Pits) || Shut::of(model).pits)
}

/// `None` unless the job is just to get from one cell of a plain map to another.
#[inline]
fn lengths(job: &Job) -> Option<Lengths> {
    (job.features.is_within(SUPPORTED) && job.single_pair().is_some()).then(|| exact_lengths(job.model))?
}

/// Settles what needs no search, and leaves the rest to `search`.
fn run(
    job: &Job,
    trip: Option<Trip>,
    memory: &mut Memory,
    search: impl FnOnce(&Trip, &mut Memory) -> Result<Found>,
) -> Result<Answer> {
    let Some(trip) = trip else { return Ok(Answer::Declined) };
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

pub(crate) fn is_exact(job: &Job) -> bool {
    lengths(job).is_some()
}

pub(crate) fn is_near(job: &Job) -> bool {
    job.single_pair().is_some_and(|(from, to)| from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= NEAR)
}

pub(crate) fn is_prepared(job: &Job, tables: &Tables) -> bool {
    tables.hubs.as_ref().is_some_and(|hubs| Some(hubs.lengths) == lengths(job))
}

pub(crate) fn is_cluttered(job: &Job, tables: &Tables) -> bool {
    tables.trip(job, lengths(job)).is_some_and(|trip| trip.board.is_cluttered())
}

pub(crate) fn solve_by_hubs(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    let Some(hubs) = &tables.hubs else { return Ok(Answer::Declined) };
    run(job, tables.trip(job, lengths(job)), memory, |trip, memory| {
        hubs.search(trip, &mut memory.hubs, &mut memory.trail, meter)
    })
}

pub(crate) fn solve_cluttered(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    run(job, tables.trip(job, lengths(job)), memory, |trip, memory| search_clutter(trip, memory, meter))
}

fn search_clutter(trip: &Trip, memory: &mut Memory, meter: &mut Meter) -> Result<Found> {
    match trip.lengths.style {
        Style::Four => bits::search(trip, &mut memory.tiles, &mut memory.trail, meter),
        Style::Eight { .. } => band::search(trip, &mut memory.band, &mut memory.trail, meter),
    }
}

pub(crate) fn solve_by_jumps(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    run(job, tables.trip(job, lengths(job)), memory, |trip, Memory { steps, jumps, frontier, trail, .. }| {
        let near =
            if is_near(job) { nearby::search(trip, 2 * NEAR, steps, frontier, trail, meter)? } else { Found::Unknown };
        if near == Found::Unknown {
            jumps::search(trip, trip.span_bound(), jumps, frontier, trail, meter)
        } else {
            Ok(near)
        }
    })
}

/// Solves the level as if every cell that is not shut were floor of one cost.
pub(crate) fn solve_at(
    job: &Job,
    cost: f64,
    tables: &Tables,
    memory: &mut Memory,
    meter: &mut Meter,
) -> Result<Answer> {
    run(job, tables.trip(job, Lengths::of(job.model, cost)), memory, |trip, memory| match trip.board.is_cluttered() {
        true => search_clutter(trip, memory, meter),
        false => {
            jumps::search(trip, trip.span_bound(), &mut memory.jumps, &mut memory.frontier, &mut memory.trail, meter)
        }
    })
}
