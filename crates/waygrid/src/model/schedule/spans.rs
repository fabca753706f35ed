//! The dangers that end, tabled by cell.

use std::ops::Range;

use super::timing::{cycle_length, is_permanent, patrol_cell};
use crate::error::{Error, Limit, Result};
use crate::level::{Tile, TileIds, Window};
use crate::model::{Model, NEVER};

/// Hot ticks that end, and may come again.
#[derive(Clone, Copy, Debug)]
pub(super) struct HotSpan {
    pub from: u64,
    pub length: u64,
    /// Zero if it comes once.
    pub every: u64,
    /// For a patrol that may not be passed: the cell that it has just left.
    pub came_from: Option<u32>,
    /// Whether it comes from there even the first time, which it does not on the tick that it appears.
    pub moved_at_first: bool,
}

impl HotSpan {
    fn of(window: Window) -> Self {
        let length = window.until.map_or(0, |until| until - window.from);
        Self { from: window.from, length, every: window.every.unwrap_or(0), came_from: None, moved_at_first: false }
    }

    /// How far into its current round it is at `tick`; `None` before it first comes.
    #[inline]
    pub fn phase(&self, tick: u64) -> Option<u64> {
        let age = tick.checked_sub(self.from)?;
        Some(if self.every == 0 || age < self.every { age } else { age % self.every })
    }

    #[inline]
    pub fn next_hot(&self, tick: u64) -> u64 {
        match self.phase(tick) {
            None => self.from,
            Some(phase) if phase < self.length => tick,
            Some(_) if self.every == 0 => NEVER,
            Some(phase) => tick + (self.every - phase),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Spans {
    /// Tiles' own hazards, which need no table: the map, and the span of each palette entry.
    of_tiles: Option<(TileIds, Vec<Option<HotSpan>>)>,
    tabled: Vec<HotSpan>,
    /// For each 64 cells: a bit for each that a tabled span covers, and the number of such cells before them.
    covered: Vec<(u64, u32)>,
    /// For each such cell, where its part of `covering` begins.
    offsets: Vec<u32>,
    /// Indices into `tabled`.
    covering: Vec<u32>,
}

impl Spans {
    pub fn of(model: &Model, for_body: bool) -> Result<Self> {
        let (grid, mut spans) = (model.grid(), Self::default());
        if !for_body && grid.used().any(|(_, tile)| passing_hazard(tile).is_some()) {
            let of_tile = |(id, tile)| passing_hazard(tile).filter(|_| grid.count(id) > 0).map(HotSpan::of);
            spans.of_tiles = Some((grid.ids().clone(), (0..).zip(grid.palette()).map(of_tile).collect()));
        }
        let (mut count, mut covered, mut pairs) = (0u64, 0u64, Vec::new());
        let body = if for_body { u64::from(model.topology.size).pow(2) } else { 0 };
        for_each_span(model, for_body, |span, cells| {
            count += u64::from(span.is_some()) * if for_body { 2 } else { 1 };
            covered = covered.saturating_add((cells.len() as u64).saturating_mul(body + 1));
        });
        let bytes = covered.saturating_mul(12).saturating_add(count * size_of::<HotSpan>() as u64);
        let most = model.level.limits().memory;
        if bytes > most || covered > u64::from(u32::MAX) {
            let message = format!("tabling the dangers takes {bytes} bytes, past the memory limit of {most}");
            return Err(Error::limit(Limit::Memory, message));
        }
        pairs.reserve_exact(covered as usize);
        spans.tabled.reserve_exact(count as usize);
        for_each_span(model, for_body, |span, cells| {
            // Only the walker's own cell trades with a patrol.
            spans.tabled.extend(span.filter(|_| for_body).map(|span| HotSpan { came_from: None, ..span }));
            spans.tabled.extend(span);
            let number = spans.tabled.len() as u32 - 1;
            for cell in cells {
                pairs.push((cell as u32, number));
                if for_body {
                    let others = model.topology.covering(grid.cell(cell)).skip(1);
                    pairs.extend(others.map(|other| (grid.index(other) as u32, number - 1)));
                }
            }
        });
        if !pairs.is_empty() {
            spans.index(&pairs, grid.area());
        }
        Ok(spans)
    }

    /// Sorts pairs of a cell and a span by counting.
    fn index(&mut self, pairs: &[(u32, u32)], area: usize) {
        self.covered = vec![(0, 0); area.div_ceil(64)];
        pairs.iter().for_each(|&(cell, _)| self.covered[cell as usize / 64].0 |= 1 << (cell % 64));
        let mut cells = 0;
        for (bits, before) in &mut self.covered {
            (*before, cells) = (cells, cells + bits.count_ones());
        }
        let (mut ends, mut total) = (vec![0u32; cells as usize + 1], 0);
        pairs.iter().filter_map(|&(cell, _)| self.rank(cell)).for_each(|rank| ends[rank] += 1);
        for end in &mut ends {
            total += *end;
            *end = total;
        }
        self.covering = vec![0; pairs.len()];
        for &(cell, span) in pairs {
            let end = &mut ends[self.rank(cell).unwrap_or(0)];
            *end -= 1;
            self.covering[*end as usize] = span;
        }
        self.offsets = ends;
    }

    /// A cell's place among those that a tabled span covers.
    #[inline]
    pub fn rank(&self, cell: u32) -> Option<usize> {
        let (&(bits, before), bit) = (self.covered.get(cell as usize / 64)?, 1u64 << (cell % 64));
        (bits & bit != 0).then(|| (before + (bits & (bit - 1)).count_ones()) as usize)
    }

    #[inline]
    fn of_tile(&self, cell: u32) -> Option<&HotSpan> {
        self.of_tiles.as_ref().and_then(|(ids, spans)| spans[ids.get(cell as usize) as usize].as_ref())
    }

    #[inline]
    pub fn on(&self, cell: u32) -> impl Iterator<Item = &HotSpan> {
        let range = self.rank(cell).map_or(0..0, |rank| self.offsets[rank] as usize..self.offsets[rank + 1] as usize);
        self.covering[range].iter().map(|&span| &self.tabled[span as usize]).chain(self.of_tile(cell))
    }

    #[inline]
    pub fn touch(&self, cell: u32) -> bool {
        self.rank(cell).is_some() || self.of_tile(cell).is_some()
    }

    pub fn all(&self) -> impl Iterator<Item = &HotSpan> {
        self.tabled.iter().chain(self.of_tiles.iter().flat_map(|(_, spans)| spans).flatten())
    }

    /// The cells of a range that a tabled span covers.
    pub fn tabled_cells(&self, cells: Range<usize>) -> impl Iterator<Item = u32> {
        let words = (cells.start / 64..cells.end.div_ceil(64).min(self.covered.len())).flat_map(|word| {
            let rest = std::iter::successors(Some(self.covered[word].0), |&bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0).map(move |bits| word as u32 * 64 + bits.trailing_zeros())
        });
        words.filter(move |&cell| cells.contains(&(cell as usize)))
    }
}

fn passing_hazard(tile: &Tile) -> Option<Window> {
    tile.hazard().filter(|&window| !is_permanent(window))
}

/// Calls `visit` with each range of cells that a span covers, and with the span itself along with its first range.
fn for_each_span(model: &Model, with_tiles: bool, mut visit: impl FnMut(Option<HotSpan>, Range<usize>)) {
    let (parts, grid) = (model.level.parts(), model.grid());
    let only = |cell| grid.index(cell)..grid.index(cell) + 1;
    for volley in parts.hazards.volleys.iter().filter(|volley| !is_permanent(volley.window)) {
        for hazard in volley.strikes.iter().map(|&strike| volley.hazard(strike)) {
            let mut span = Some(HotSpan::of(hazard.window));
            model.topology.for_each_within(hazard.at, hazard.blast, hazard.metric, |cells| visit(span.take(), cells));
        }
    }
    for cell in grid.cells_where(|tile| with_tiles && passing_hazard(tile).is_some()) {
        visit(passing_hazard(grid.tile(cell)).map(HotSpan::of), only(cell));
    }
    for patrol in &parts.patrols {
        let every = cycle_length(patrol);
        let ticks = every.map_or(patrol.trail.len(), |every| every as usize);
        let mut before = every.map(|_| patrol_cell(patrol, ticks - 1));
        for (age, cell) in (0..ticks).map(|age| (age, patrol_cell(patrol, age))) {
            let span = HotSpan {
                from: patrol.from + age as u64,
                length: 1,
                every: every.unwrap_or(0),
                came_from: before.replace(cell).filter(|_| !patrol.swap).map(|before| grid.index(before) as u32),
                moved_at_first: age > 0,
            };
            visit(Some(span), only(cell));
        }
    }
}
