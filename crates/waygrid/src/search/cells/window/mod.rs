//! Costs from or to some sources, found in a copy of the part of the map that they may reach. It needs no table of the
//! level, so it takes no pass over the map, and it reads an overlay as it reads the tiles.
//!
//! It is exact if no way within range leaves the window, and none comes to a tile with more to it than a cost. The first
//! holds if the window is as wide as so cheap a way can be long, or if no cell on its rim is reached. Where the second
//! fails, the search gives up.

mod frame;
mod settle;
mod terrain;

use crate::error::Result;
use crate::level::Cell;
use crate::model::{Choice, Feature::*, Features, WAIT};
use crate::search::job::Job;
use crate::search::list::List;
use crate::search::meter::Meter;
use crate::tuning::{SHORT_RANGE, WINDOW_CELLS_PER_REACHED};
pub(crate) use frame::Frame;
use settle::{PAIR_RULES, Settler};

/// It never gives up for these.
const READ: Features = Features::MEMORYLESS
    .without(Features::HOPS.and(Features::TIME).with(&[Leaps, Wrapping, Links, WideWalker]))
    .with(&[Surcharges, CostLayer]);
/// These mean nothing to a walker that keeps away from some cells.
const LOCAL: Features = Features::HOPS
    .with(&[Wrapping, Links, Doors, Colors, Needs, Charges, Cooldowns, Conditions, Scripts, Formulas, Becomes]);

/// A cost, a label and a choice.
const BYTES_A_POSITION: u64 = 17;

#[derive(Debug)]
pub(crate) struct Window {
    pub frame: Frame,
    /// By position, the bits of a cost.
    labels: Vec<u64>,
    choices: Vec<u8>,
    /// The first label of every position. It is just above the range, which then needs no test of its own.
    unreached: u64,
}

impl Window {
    /// The costs up to `ceiling` from some sources, which then include the price of a start, or to them. `None` if it
    /// has given up, or another search is likely to be faster. No sum of the job's prices may leave the range of costs.
    pub(super) fn search(
        job: &Job,
        sources: &[(Cell, f64)],
        is_backwards: bool,
        ceiling: f64,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let (grid, is_whole) = (job.model.grid(), ceiling == f64::INFINITY);
        // A search of the whole map would meet every rule. Only the board has a table for pairs of cells.
        let is_suited = match is_whole {
            true => job.features.is_within(READ) && (job.has(Surcharges) || !job.has_any(PAIR_RULES)),
            false => job.features.is_within(READ | LOCAL),
        };
        let Some(corners) = corners(sources).filter(|_| is_suited) else { return Ok(None) };
        let (least, began) = (job.model.least_price(), meter.expanded);
        let most_steps = if least > 0.0 { (ceiling / least * (1.0 + 1e-9)) as u32 } else { u32::MAX };
        let is_short = !SHORT_RANGE.is_exceeded_by(most_steps.into());
        // Each try is four times as wide as the last. A search with no ceiling is likely to need the whole map.
        let (widest, leap) = (most_steps.min(grid.width().max(grid.height())), if is_whole { 16 } else { 8 });
        let first = SHORT_RANGE.get().div_ceil(2) as u32;
        let mut radius = if is_short || widest <= first * if is_whole { leap } else { 1 } { widest } else { first };
        // The cells reached for each of the square round a source, going by the last try.
        let mut density = sources.len() as f64;
        loop {
            let (frame, square) = (Frame::around(grid, corners, radius), (2.0 * f64::from(radius) + 1.0).powi(2));
            let area = u64::from(frame.width) * u64::from(frame.height);
            // A flow's other way to take an overlay is a copy of the whole map.
            let is_sparse = WINDOW_CELLS_PER_REACHED.is_exceeded_per(area, (density * square) as u64);
            meter.expanded = began;
            let window = match is_sparse && !(is_backwards && job.has(Surcharges)) {
                true => None,
                false => Self::search_in(job, frame, sources, (is_backwards, is_short), ceiling, meter)?,
            };
            let Some(window) = window else {
                meter.expanded = began;
                return Ok(None);
            };
            if radius == widest || !window.cells().any(|(cell, _)| frame.has_on_rim(grid, cell)) {
                return Ok(Some(window));
            }
            density = window.cells().count() as f64 / square;
            radius = if widest / leap <= radius { widest } else { 4 * radius };
        }
    }

    fn search_in(
        job: &Job,
        frame: Frame,
        sources: &[(Cell, f64)],
        (is_backwards, is_short): (bool, bool),
        ceiling: f64,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let (model, shape, Frame { corner, width, height, .. }) = (job.model, job.model.topology.shape, frame);
        let meets_seam = shape.wrap.x && (corner.x == 0 || corner.x + width == shape.width)
            || shape.wrap.y && (corner.y == 0 || corner.y + height == shape.height);
        if meets_seam || frame.len() >= 1 << 31 || frame.len() * BYTES_A_POSITION > model.level.limits().memory {
            return Ok(None);
        }
        let Some(costs) = terrain::read(job, &frame, is_backwards) else { return Ok(None) };
        job.task.surcharges.map_or(Ok(()), |it| it.check(model.grid()))?;
        let unreached = ceiling.next_up().max(0.0).to_bits();
        let mut window =
            Self { frame, labels: vec![unreached; costs.len()], choices: vec![WAIT as u8; costs.len()], unreached };
        let mut improved = List::default();
        improved.room(sources.len().max(96));
        for &(cell, cost) in sources {
            let Some(position) = frame.position(cell).filter(|&it| costs[it].is_finite()) else { continue };
            if costs[position] < 0.0 {
                return Ok(None);
            }
            let cost = if job.has(PayStart) && !is_backwards { cost + costs[position] } else { cost };
            if cost < f64::from_bits(window.labels[position]) {
                window.labels[position] = cost.to_bits();
                improved.push((position as u32, cost.to_bits()));
            }
        }
        let has_ended = match model.topology.steps.len() {
            4 => Settler::<4>::new(job, &mut window, &costs, is_backwards).run(improved, is_short, meter),
            6 => Settler::<6>::new(job, &mut window, &costs, is_backwards).run(improved, is_short, meter),
            _ => Settler::<8>::new(job, &mut window, &costs, is_backwards).run(improved, is_short, meter),
        };
        Ok(has_ended?.then_some(window))
    }

    /// As [`CostMap::get`](super::CostMap::get).
    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> Option<(u32, f64, Option<Choice>)> {
        let position = self.frame.position(cell).filter(|&it| self.labels[it] != self.unreached)?;
        let choice = Some(self.choices[position].into()).filter(|&choice| choice != WAIT);
        Some((position as u32, f64::from_bits(self.labels[position]), choice))
    }

    pub(super) fn entries(&self) -> usize {
        self.labels.len()
    }

    /// The cells that have a cost, row by row.
    #[inline]
    pub fn cells(&self) -> WindowCells<'_> {
        WindowCells { window: self, reached: 0, first: 0, x: 0, rows_begun: 0 }
    }
}

pub(crate) struct WindowCells<'a> {
    window: &'a Window,
    /// A bit for each cell that is left of up to 64 in a row. Testing them one by one would often be mispredicted.
    reached: u64,
    /// The position and the column of the first of those.
    first: usize,
    x: u32,
    rows_begun: u32,
}

impl Iterator for WindowCells<'_> {
    type Item = (Cell, f64);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let Window { frame: frame @ Frame { corner, width, height, .. }, labels, unreached, .. } = self.window;
        while self.reached == 0 {
            if self.rows_begun > 0 && self.x + 64 < *width {
                self.x += 64;
            } else if self.rows_begun < *height {
                (self.x, self.rows_begun) = (0, self.rows_begun + 1);
            } else {
                return None;
            }
            self.first = frame.row(self.rows_begun - 1) + self.x as usize;
            let part = labels[self.first..][..(width - self.x).min(64) as usize].iter();
            self.reached = part.rfold(0, |bits, label| 2 * bits + u64::from(label != unreached));
        }
        let nth = self.reached.trailing_zeros();
        self.reached &= self.reached - 1;
        let cell = Cell { x: corner.x + self.x + nth, y: corner.y + self.rows_begun - 1, ..*corner };
        Some((cell, f64::from_bits(labels[self.first + nth as usize])))
    }
}

/// Those of the least rectangle round the sources, if they are all on one floor.
fn corners(sources: &[(Cell, f64)]) -> Option<[Cell; 2]> {
    sources.iter().try_fold([sources.first()?.0; 2], |[first, last], &(Cell { x, y, z }, _)| {
        (z == first.z)
            .then(|| [Cell { x: first.x.min(x), y: first.y.min(y), z }, Cell { x: last.x.max(x), y: last.y.max(y), z }])
    })
}
