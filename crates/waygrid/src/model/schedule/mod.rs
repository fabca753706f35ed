//! When each cell is hot.

mod closing;
mod spans;
mod timing;

use std::sync::{Arc, OnceLock};

pub(crate) use closing::{ClosingTick, Closings, has_closings};
use spans::{HotSpan, Spans};
pub(crate) use timing::{Dynamics, Timing, cycle_length, is_permanent, patrol_at};

use super::level_model::Model;
use super::number::{NEVER, before, common_period};
use crate::error::Result;
use crate::level::Window;
use crate::overlay::Reservations;

/// Being on a cell where a danger comes and goes, or leaving one where a patrol may be coming the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Exposure {
    /// The cell left, if a tick passes on the way.
    pub(super) from: Option<u32>,
    pub(super) cell: u32,
    /// Ticks from the beginning of the action to the arrival.
    pub(super) after: u64,
    /// Further ticks on the cell.
    pub(super) stay: u64,
}

/// The default has no dangers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    level: Arc<Dangers>,
    units: Option<Arc<Reservations>>,
}

/// The level's own.
#[derive(Debug, Default)]
struct Dangers {
    closings: Option<Closings>,
    spans: Spans,
    events: OnceLock<Vec<u64>>,
    blinking_cells: OnceLock<u64>,
}

impl Schedule {
    /// With `for_body`, a cell counts as hot when the walker on it covers a hot one.
    pub(super) fn of(model: &Model, for_body: bool) -> Result<Self> {
        let closings = has_closings(&model.level).then(|| Closings::of(model, for_body));
        let dangers = Dangers { closings, spans: Spans::of(model, for_body)?, ..Dangers::default() };
        Ok(Self { level: Arc::new(dangers), units: None })
    }

    /// The same, and other units besides.
    #[inline]
    pub(super) fn with_units(&self, units: Arc<Reservations>) -> Self {
        Self { level: Arc::clone(&self.level), units: Some(units) }
    }

    /// For the questions that are never put to a schedule with units.
    fn without_units(&self) -> &Dangers {
        debug_assert!(self.units.is_none());
        &self.level
    }

    pub fn closings(&self) -> Option<&Closings> {
        self.level.closings.as_ref()
    }

    /// The tick from which a cell is hot for ever by a danger that never ends.
    #[inline]
    pub fn closes_at(&self, cell: u32) -> u64 {
        self.level.closings.as_ref().map_or(NEVER, |closings| closings.at(cell as usize))
    }

    #[inline]
    fn spans(&self, cell: u32) -> impl Iterator<Item = &HotSpan> {
        self.level.spans.on(cell)
    }

    /// Whether some danger comes to a cell and goes again.
    #[inline]
    pub fn flickers(&self, cell: u32) -> bool {
        self.level.spans.touch(cell) || self.units.as_ref().is_some_and(|units| units.touch(cell))
    }

    /// Whether a cell is ever hot for a reason other than its own tile's passing hazard.
    pub fn is_exposed(&self, cell: u32) -> bool {
        self.closes_at(cell) != NEVER || self.without_units().spans.rank(cell).is_some()
    }

    /// Calls `visit` with each cell of a range that [is exposed](Self::is_exposed), some of them twice.
    pub fn for_each_exposed(&self, cells: std::ops::Range<usize>, mut visit: impl FnMut(u32)) {
        if self.level.closings.is_some() {
            cells.clone().map(|cell| cell as u32).filter(|&cell| self.closes_at(cell) != NEVER).for_each(&mut visit);
        }
        self.without_units().spans.tabled_cells(cells).for_each(visit);
    }

    /// A patrol that trades cells with the walker stands on both, so a cell that does not flicker needs no test.
    #[inline]
    pub(super) fn exposure(&self, from: Option<u32>, cell: u32, after: u64, stay: u64) -> Option<Exposure> {
        self.flickers(cell).then_some(Exposure { from, cell, after, stay })
    }

    /// A tick before which, from `tick` on, an action cannot begin and survive an exposure; `tick` if it can then.
    #[inline]
    pub fn blocked_until(&self, &Exposure { from, cell, after, stay }: &Exposure, tick: u64) -> u64 {
        let arrival = tick + after;
        match self.next_hot(cell, arrival) {
            hot if hot <= arrival + stay => before(self.hot_until(cell, hot), after),
            _ => tick + u64::from(from.is_some_and(|from| self.trades(from, cell, arrival))),
        }
    }

    /// The first tick from `tick` on at which a cell is hot.
    #[inline]
    pub fn next_hot(&self, cell: u32, tick: u64) -> u64 {
        let taken = self.units.as_ref().map_or(NEVER, |units| units.next_taken(cell, tick));
        self.spans(cell).fold(self.closes_at(cell).max(tick).min(taken), |first, span| first.min(span.next_hot(tick)))
    }

    #[inline]
    pub fn is_hot(&self, cell: u32, tick: u64) -> bool {
        self.next_hot(cell, tick) == tick
    }

    /// Whether going from one cell to another, arriving at `tick`, is survived.
    #[inline]
    pub fn allows_step(&self, from: u32, to: u32, tick: u64) -> bool {
        if self.flickers(to) {
            !self.is_hot(to, tick) && !self.trades(from, to, tick)
        } else {
            tick < self.closes_at(to)
        }
    }

    /// A tick before which a cell is hot all the time from `tick` on: `tick` itself if it is safe then, and
    /// [`NEVER`] if it is seen never to cool. Bounded in work, so the cell may still be hot at the tick returned.
    pub fn hot_until(&self, cell: u32, mut tick: u64) -> u64 {
        const ROUNDS: u32 = 4096;
        // Repeating spans that cover one whole common period cover all later ones.
        let (mut since, mut period) = (tick, Some(1));
        for round in 1..=ROUNDS {
            if tick >= self.closes_at(cell) || tick > 1 << 62 {
                return NEVER;
            }
            if let Some(until) = self.units.as_ref().and_then(|units| units.taken_until(cell, tick)) {
                (tick, since, period) = (until, until, Some(1));
                continue;
            }
            let left = |span: &HotSpan| span.phase(tick).map_or(0, |phase| span.length.saturating_sub(phase));
            let hot = self.spans(cell).map(|span| (left(span), span.every)).filter(|&(left, _)| left > 0);
            let Some((left, every)) = hot.max_by_key(|&(left, every)| (left, std::cmp::Reverse(every))) else { break };
            tick += left;
            period = period.filter(|_| every > 0).and_then(|period| common_period(period, every));
            if period.is_some_and(|period| tick - since >= period) {
                return NEVER;
            }
            if round.is_power_of_two() {
                (since, period) = (tick, Some(1));
            }
        }
        tick
    }

    /// Whether going from one cell to another, arriving at `tick`, trades cells with a patrol or a unit.
    #[inline]
    pub fn trades(&self, from: u32, to: u32, tick: u64) -> bool {
        self.spans(from).any(|span| {
            span.came_from == Some(to) && span.phase(tick) == Some(0) && (span.moved_at_first || tick > span.from)
        }) || self.units.as_ref().is_some_and(|units| units.trades(from, to, tick))
    }

    /// The ticks, in order, at which some danger begins or ends for good. Between them all is periodic.
    pub fn events(&self, cells: usize) -> &[u64] {
        debug_assert!(self.units.is_none());
        self.events_of_level_and_units(cells)[0]
    }

    /// The same in two lists.
    pub fn events_of_level_and_units(&self, cells: usize) -> [&[u64]; 2] {
        let of_level = self.level.events.get_or_init(|| {
            let mut events = rustc_hash::FxHashSet::default();
            for span in self.level.spans.all() {
                events.insert(span.from);
                events.insert(span.from + if span.every == 0 { span.length } else { 1 });
            }
            if let Some(closings) = &self.level.closings {
                events.extend((0..cells).map(|cell| closings.at(cell)).filter(|&tick| tick != NEVER));
            }
            let mut events = Vec::from_iter(events);
            events.sort_unstable();
            events
        });
        [of_level, self.units.as_ref().map_or(&[], |units| units.events())]
    }

    /// The number of cells that some danger comes to again and again.
    pub fn blinking_cells(&self, cells: usize) -> u64 {
        let blinks = |&cell: &u32| self.spans(cell).any(|span| span.every > 0);
        *self.level.blinking_cells.get_or_init(|| (0..cells as u32).filter(blinks).count() as u64)
    }

    /// Every window in which a cell is hot, earliest first.
    pub fn windows(&self, cell: u32) -> Vec<Window> {
        let closes = self.closes_at(cell);
        let window = |span: &HotSpan| Window {
            every: (span.every > 0).then_some(span.every),
            ..Window::between(span.from, span.from + span.length)
        };
        let mut windows: Vec<Window> = self.spans(cell).filter(|span| span.from < closes).map(window).collect();
        windows.sort_by_key(|window| (window.from, window.until, window.every));
        windows.dedup();
        windows.extend((closes != NEVER).then(|| Window::starting(closes)));
        windows
    }
}
