//! Levels as maps of only walls, which [`waygrid_walls`] searches.
//!
//! Exact for one start and one goal where every cell is shut, or open at one price.

mod components;
mod patch;
pub(crate) mod shapes;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use waygrid_walls::{Found, Lengths, Method, Point, Style, Tuning, WallMap};

pub(crate) use components::Components;
use patch::Patch;

use crate::error::Result;
use crate::level::{Cell, Directions, Grid, Step, Steps, Tile, TileIds};
use crate::model::{Feature::*, Features, Model};
use crate::route::Route;
use crate::search::{Answer, Job, Meter};
use crate::swar::equal_64;
use crate::tuning::{
    BAND_BLOCKS, BAND_PASSES, CELLS_PER_BEND, COMPONENTS_PERCENT, EXHAUSTED_PERCENT, HUB_WORK_PER_CELL, NEAR_CELLS,
    TRIAL_CELLS,
};

pub(crate) const SUPPORTED: Features = Features::INERT.with(&[Walls, Pits, Fractions, Diagonals, WideWalker]);

/// JavaScript's lite module has no room for it.
const CAN_PATCH: bool = !cfg!(waygrid_lite);

/// The same with avoided cells, for the searches that need nothing prepared.
pub(crate) const PATCHED: Features = SUPPORTED.with(if CAN_PATCH { &[Surcharges] } else { &[] });

#[derive(Debug, Default)]
pub(crate) struct Memory {
    own: waygrid_walls::Memory,
    patch: Option<Box<Patch>>,
}

impl Memory {
    pub fn edited(&mut self, model: &Model, cell: Cell) {
        self.patch.take_if(|patch| CAN_PATCH && !patch.edited(model, cell));
    }
}

#[inline]
fn tuning() -> Tuning {
    Tuning {
        near: NEAR_CELLS.get() as u32,
        cells_per_bend: CELLS_PER_BEND.get(),
        components_percent: COMPONENTS_PERCENT.size(),
        exhausted_percent: EXHAUSTED_PERCENT.size(),
        band_blocks: BAND_BLOCKS.size() as usize,
        band_passes: BAND_PASSES.size() as usize,
        trial_cells: TRIAL_CELLS.size() as usize,
        hub_work_per_cell: HUB_WORK_PER_CELL.size(),
    }
}

/// Which tiles a map shows as shut, besides walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shut {
    pits: bool,
    doors: bool,
}

impl Shut {
    /// A pit shuts a cell but not the diagonal steps past it, which one bit a cell cannot say; and a crate can fill it.
    fn of(model: &Model) -> Self {
        let guards_corners = model.has(Diagonals) && model.level.moves().corners < 2;
        Self { pits: !guards_corners && !model.has(Crates), doors: false }
    }

    fn covers(self, tile: &Tile) -> bool {
        tile.is_wall() || self.pits && tile.is_deadly() || self.doors && tile.door().is_some()
    }

    fn draw(self, model: &Model, style: Style) -> WallMap {
        let grid = model.grid();
        WallMap::new([grid.width(), grid.height()], style, model.topology.size, cell_bits(grid, |it| self.covers(it)))
    }
}

/// Gives a bit for each of `count` cells from an index on, 64 at most, whose tile passes a test.
pub(super) fn cell_bits(grid: &Grid, test: impl Fn(&Tile) -> bool) -> impl Fn(usize, usize) -> u64 {
    let passing = Vec::from_iter(grid.used().filter(|(_, tile)| test(tile)).map(|(id, _)| id));
    move |first, count| {
        if let TileIds::Narrow(ids) = grid.ids()
            && let Some(ids) = ids[first..].first_chunk()
        {
            return passing.iter().fold(0, |bits, &id| bits | equal_64(ids, id as u8)) & u64::MAX >> (64 - count);
        }
        (0..count)
            .fold(0, |bits, nth| bits | u64::from(passing.binary_search(&grid.ids().get(first + nth)).is_ok()) << nth)
    }
}

fn point(cell: Cell) -> Point {
    Point { x: cell.x as i32, y: cell.y as i32 }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tables {
    map: OnceLock<(WallMap, Shut)>,
    special_cells: OnceLock<Option<u64>>,
}

impl Tables {
    fn map(&self, model: &Model, lengths: Lengths) -> &WallMap {
        &self.map.get_or_init(|| (Shut::of(model).draw(model, lengths.style), Shut::of(model))).0
    }

    /// Builds whichever tables suit the level, and says whether landmarks would add nothing.
    pub fn prepare(&mut self, model: &Model, bytes: usize) -> bool {
        let Some(lengths) = exact_lengths(model).filter(|_| model.features.is_within(SUPPORTED)) else { return false };
        self.map(model, lengths);
        self.map.get_mut().is_some_and(|(map, _)| {
            map.prepare(lengths, bytes, &tuning());
            map.is_prepared(lengths) || !map.is_cluttered(&tuning()) || lengths.counts_steps()
        })
    }

    pub fn has_hubs(&self, model: &Model) -> bool {
        self.map.get().is_some_and(|(map, _)| exact_lengths(model).is_some_and(|lengths| map.is_prepared(lengths)))
    }

    /// The map is mended even while the level is not plain, as it also serves as an easier level.
    pub fn edited(&mut self, model: &Model, cell: Cell) {
        self.special_cells.take();
        let (Some((map, shut)), topology) = (self.map.get_mut(), &model.topology) else { return };
        if std::mem::replace(shut, Shut::of(model)) != *shut {
            return map.replace(shut.draw(model, map.style()));
        }
        for at in topology.covering(cell) {
            map.set(
                point(at),
                !topology.has_room(at) || topology.body(at).any(|it| shut.covers(model.grid().rules(it))),
            );
        }
    }

    /// How many cells are neither shut nor of the cheapest common tile.
    pub fn special_cells(&self, model: &Model, tables: &crate::search::Tables) -> Option<u64> {
        *self.special_cells.get_or_init(|| {
            let (grid, base_cost, shut) = (model.grid(), tables.shortcuts(model)?.base_cost, Shut::of(model));
            let is_special = |&(id, tile): &(u32, &Tile)| {
                let terrain = model.rules.terrain(id);
                !shut.covers(tile)
                    && (terrain.kind != 0 || terrain.cost != base_cost || tile.fences() != Directions::NONE)
            };
            Some(grid.used().filter(is_special).map(|(id, _)| u64::from(grid.count(id))).sum())
        })
    }
}

/// With every open cell at this price. `None` if the steps or the sizes do not suit.
#[inline]
fn lengths_at(model: &Model, price: f64) -> Option<Lengths> {
    let (moves, grid) = (model.level.moves(), model.grid());
    let steps = match moves.steps {
        Steps::Four => Style::Four,
        Steps::Eight => Style::Eight { corners: moves.corners },
        _ => return None,
    };
    Lengths::new([grid.width(), grid.height()], steps, price, moves.diagonal.factor())
}

/// `None` if the map cannot show the level's pits.
fn exact_lengths(model: &Model) -> Option<Lengths> {
    lengths_at(model, model.costs.least).filter(|_| !model.has(Pits) || Shut::of(model).pits)
}

/// `None` unless the job is just to get from one cell of a plain map to another.
#[inline]
fn lengths(job: &Job) -> Option<Lengths> {
    let only_bars = job.task.surcharges.is_none_or(|it| it.most == 0.0);
    (job.features.is_within(PATCHED) && only_bars && job.single_pair().is_some()).then(|| exact_lengths(job.model))?
}

pub(crate) fn is_exact(job: &Job) -> bool {
    lengths(job).is_some()
}

pub(crate) fn is_near(job: &Job) -> bool {
    job.single_pair().is_some_and(|(from, to)| !NEAR_CELLS.is_exceeded_by(point(from).chebyshev(point(to)).into()))
}

pub(crate) fn is_prepared(job: &Job, tables: &Tables) -> bool {
    tables.has_hubs(job.model) && is_exact(job)
}

pub(crate) fn is_cluttered(job: &Job, tables: &Tables) -> bool {
    lengths(job).is_some_and(|lengths| CELLS_PER_BEND.compared(tables.map(job.model, lengths).is_cluttered(&tuning())))
}

pub(crate) fn solve_by_hubs(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    solve(job, Method::Hubs, lengths(job), tables, memory, meter)
}

pub(crate) fn solve_cluttered(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    solve(job, Method::Clutter, lengths(job), tables, memory, meter)
}

pub(crate) fn solve_by_jumps(job: &Job, tables: &Tables, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    solve(job, Method::Jumps, lengths(job), tables, memory, meter)
}

/// Solves the level as if every cell that is not shut were floor of one cost.
pub(crate) fn solve_at(
    job: &Job,
    cost: f64,
    tables: &Tables,
    memory: &mut Memory,
    meter: &mut Meter,
) -> Result<Answer> {
    let lengths = lengths_at(job.model, cost);
    let is_cluttered = lengths.is_some_and(|lengths| tables.map(job.model, lengths).is_cluttered(&tuning()));
    solve(job, if is_cluttered { Method::Clutter } else { Method::Jumps }, lengths, tables, memory, meter)
}

fn solve(
    job: &Job,
    method: Method,
    lengths: Option<Lengths>,
    tables: &Tables,
    memory: &mut Memory,
    meter: &mut Meter,
) -> Result<Answer> {
    let Some((lengths, (start, goal))) = lengths.zip(job.single_pair()) else { return Ok(Answer::Declined) };
    let (map, memory) = match job.task.surcharges.filter(|_| CAN_PATCH) {
        Some(surcharges) => {
            let patch = memory.patch.get_or_insert_with(|| Box::new(Patch::new(job.model, lengths.style)));
            patch.apply(job.model, surcharges);
            (&patch.map, &mut patch.memory)
        }
        None => (tables.map(job.model, lengths), &mut memory.own),
    };
    let mut counted = Ok(());
    let found = map.search(method, lengths, [start, goal].map(point), &tuning(), memory, &mut |states| {
        counted = meter.expand(states);
        counted.is_ok()
    });
    let runs = counted.map(|()| memory.runs(lengths))?;
    Ok(match found {
        Ok(Found::Route) if job.wants_route => {
            let mut route = Route::new(start, job.task.tick, memory.run_count());
            runs.for_each(|(step, times, price)| route.push_straight(Step::from(step), times.into(), price));
            Answer::Route(route)
        }
        Ok(Found::Route) => Answer::Cost(runs.fold(0.0, |cost, (_, times, price)| cost + price * f64::from(times))),
        Ok(Found::NoRoute) => Answer::Unreachable,
        Ok(Found::Unknown) | Err(_) => Answer::Declined,
    })
}
