//! For each cell, the tick from which it is hot for ever.

use std::collections::VecDeque;

use super::timing::is_permanent;
use crate::level::{Cell, Fire, Grid, Level, Volley};
use crate::model::{Feature, Features, Heading, Model, NEVER};
use crate::prefetch::prefetch;
use crate::tuning::{CELLS_PER_STRIKE, SHORT_TICKS};

/// Ticks row by row, in two bytes each where they fit.
#[derive(Clone, Debug)]
pub(crate) enum Closings {
    Short(Vec<u16>),
    Long(Vec<u64>),
}

/// A tick in a table of closings, whose greatest value means never.
pub(crate) trait ClosingTick: Copy + Ord + Send + Sync {
    const NEVER: Self;
    /// The tick, or the last one before never if it does not fit.
    fn clamped(tick: u64) -> Self;
    fn widened(self) -> u64;
    /// A few ticks later, for which a table always leaves room.
    fn later(self, ticks: u8) -> Self;
}

macro_rules! closing_tick {
    ($($type:ty),*) => {$(
        impl ClosingTick for $type {
            const NEVER: Self = Self::MAX;

            #[inline]
            fn clamped(tick: u64) -> Self {
                tick.min(u64::from(Self::MAX - 1)) as Self
            }

            #[inline]
            fn widened(self) -> u64 {
                if self == Self::MAX { NEVER } else { u64::from(self) }
            }

            #[inline]
            fn later(self, ticks: u8) -> Self {
                self.saturating_add(ticks.into())
            }
        }
    )*};
}

closing_tick!(u16, u64);

/// Kept free below the greatest value, for [`ClosingTick::later`].
const ROOM: u64 = 256;

impl Closings {
    /// With `for_body`, a cell closes when any that the walker on it covers does.
    pub fn of(model: &Model, for_body: bool) -> Self {
        let level = &model.level;
        let parts = level.parts();
        let last_delay = |volley: &Volley| volley.strikes.iter().map(|strike| strike[2]).max().unwrap_or(0);
        let volleys = lasting_volleys(level).map(|volley| volley.window.from + u64::from(last_delay(volley)));
        let tiles = parts.grid.used().filter_map(|(_, tile)| Some(tile.hazard()?.from));
        let fires =
            parts.fires.iter().map(|fire| fire.pace.saturating_mul(parts.grid.area() as u64).saturating_add(fire.from));
        if volleys.chain(tiles).chain(fires).all(|tick| !SHORT_TICKS.is_exceeded_by(tick)) {
            Self::Short(table(model, for_body))
        } else {
            Self::Long(table(model, for_body))
        }
    }

    #[inline]
    pub fn at(&self, index: usize) -> u64 {
        match self {
            Self::Short(ticks) => ticks[index].widened(),
            Self::Long(ticks) => ticks[index],
        }
    }
}

/// Whether any cell turns hot for good.
pub(crate) fn has_closings(level: &Level) -> bool {
    let mut tiles = level.grid().used().filter_map(|(_, tile)| tile.hazard());
    !level.fires().is_empty() || lasting_volleys(level).next().is_some() || tiles.any(is_permanent)
}

fn lasting_volleys(level: &Level) -> impl Iterator<Item = &Volley> + Clone {
    level.parts().hazards.volleys.iter().filter(|volley| is_permanent(volley.window))
}

fn table<T: ClosingTick>(model: &Model, for_body: bool) -> Vec<T> {
    use Feature::{Floors, Hexes, SquareBlasts, Wrapping};
    let (level, grid, topology) = (&model.level, model.grid(), &model.topology);
    let mut ticks = vec![T::NEVER; grid.area()];
    // A blast of r is r one-cell widenings of its centre. Widening the whole map at once reads memory in order,
    // which beats scattered writes when the strikes are many.
    let strikes_of = |blast| lasting_volleys(level).filter(move |volley| volley.blast == blast);
    let is_dense = |blast| {
        !CELLS_PER_STRIKE.is_exceeded_per(grid.area() as u64, strikes_of(blast).map(|it| it.strikes.len() as u64).sum())
    };
    let can_widen = !model.has_any(Features::of(&[Floors, Hexes, SquareBlasts, Wrapping]));
    let widened = (1..=4).rev().find(|&blast| can_widen && is_dense(blast)).unwrap_or(0);
    for blast in (0..=widened).rev() {
        strikes_of(blast).for_each(|volley| strike_centres(&mut ticks, grid, volley));
        if blast > 0 {
            widen(&mut ticks, grid.width() as usize);
        }
    }
    for volley in lasting_volleys(level).filter(|volley| volley.blast > widened) {
        for hazard in volley.strikes.iter().map(|&strike| volley.hazard(strike)) {
            let from = T::clamped(hazard.window.from);
            let close = |row| ticks[row as std::ops::Range<usize>].iter_mut().for_each(|tick| *tick = from.min(*tick));
            topology.for_each_within(hazard.at, hazard.blast, hazard.metric, close);
        }
    }
    let tile_closing = |tile: &crate::level::Tile| tile.hazard().filter(|&window| is_permanent(window));
    for cell in grid.cells_where(|tile| tile_closing(tile).is_some()) {
        let tick = &mut ticks[grid.index(cell)];
        *tick = tile_closing(grid.tile(cell)).map_or(*tick, |window| T::clamped(window.from).min(*tick));
    }
    let mut fires = level.fires().to_vec();
    fires.sort_by_key(|fire| (fire.pace, fire.from));
    fires.chunk_by(|one, other| one.pace == other.pace).for_each(|fires| burn(&mut ticks, model, fires));
    if for_body {
        let first = |index| topology.body(grid.cell(index)).map(|cell| ticks[grid.index(cell)]).min();
        return (0..grid.area()).filter_map(first).collect();
    }
    ticks
}

fn strike_centres<T: ClosingTick>(ticks: &mut [T], grid: &Grid, volley: &Volley) {
    for (place, &[x, y, delay]) in volley.strikes.iter().enumerate() {
        if let Some(&[x, y, _]) = volley.strikes.get(place + 24) {
            prefetch(ticks, grid.index(Cell::new(x, y).on_floor(volley.floor)));
        }
        let tick = &mut ticks[grid.index(Cell::new(x, y).on_floor(volley.floor))];
        *tick = T::clamped(volley.window.from + u64::from(delay)).min(*tick);
    }
}

/// Gives each cell the least tick among itself and its four neighbours.
fn widen<T: ClosingTick>(ticks: &mut [T], width: usize) {
    let mut above = vec![T::NEVER; width + 2];
    let mut here = above.clone();
    let beyond = above.clone();
    let mut rows = ticks.chunks_exact_mut(width).peekable();
    while let Some(row) = rows.next() {
        here[1..=width].copy_from_slice(row);
        let below = rows.peek().map_or(&beyond[..width], |row| &row[..]);
        let sides = here[..width].iter().zip(&here[2..]);
        for ((tick, (&west, &east)), (&north, &south)) in row.iter_mut().zip(sides).zip(above[1..].iter().zip(below)) {
            *tick = (*tick).min(west).min(east).min(north).min(south);
        }
        std::mem::swap(&mut above, &mut here);
    }
}

/// Spreads fires of one pace, given in order of outbreak, in a single breadth-first pass.
fn burn<T: ClosingTick>(ticks: &mut [T], model: &Model, fires: &[Fire]) {
    let (grid, sides) = (model.grid(), model.topology.shape.sides());
    let mut burning = vec![false; grid.area()];
    let mut outbreaks = fires.iter().peekable();
    let mut front: VecDeque<(Cell, u64)> = VecDeque::new();
    loop {
        let is_due = |fire: &&Fire| front.front().is_none_or(|&(_, tick)| fire.from <= tick);
        let next = outbreaks.next_if(is_due).map(|fire| (fire.at, fire.from)).or_else(|| front.pop_front());
        let Some((cell, tick)) = next else { return };
        let index = grid.index(cell);
        if std::mem::replace(&mut burning[index], true) {
            continue;
        }
        ticks[index] = T::clamped(tick).min(ticks[index]);
        for side in sides.iter().map(|side| side as Heading) {
            if let Some(next) = model.topology.neighbour(cell, side)
                && !burning[grid.index(next)]
                && !grid.rules(next).is_wall()
                && !model.is_fenced(cell, side)
            {
                front.push_back((next, tick.saturating_add(fires[0].pace).min(NEVER - 2 * ROOM)));
            }
        }
    }
}
