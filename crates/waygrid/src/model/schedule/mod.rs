//! When each cell is hot.

mod closing;
mod spans;
mod timing;

use std::sync::OnceLock;

pub(crate) use closing::{ClosingTick, Closings, has_closings};
use spans::{HotSpan, Spans};
pub(crate) use timing::{Dynamics, Timing, cycle_length, is_permanent, patrol_at};

use super::level_model::Model;
use super::number::{NEVER, before, common_period};
use crate::error::Result;
use crate::level::Window;
use crate::overlay::Visit;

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
    closings: Option<Closings>,
    spans: Spans,
    events: OnceLock<Vec<u64>>,
}

impl Schedule {
    /// With `for_body`, a cell counts as hot when the walker on it covers a hot one.
    pub(super) fn of(model: &Model, for_body: bool) -> Result<Self> {
        let closings = has_closings(&model.level).then(|| Closings::of(model, for_body));
        Ok(Self { closings, spans: Spans::of(model, for_body, &[])?, events: OnceLock::new() })
    }

    /// The [model's](Model::schedule), and other units besides.
    pub(super) fn with_units(model: &Model, visits: &[Visit]) -> Result<Self> {
        let (closings, spans) =
            (model.schedule()?.closings.clone(), Spans::of(model, model.topology.size > 1, visits)?);
        Ok(Self { closings, spans, events: OnceLock::new() })
    }

    pub fn closings(&self) -> Option<&Closings> {
        self.closings.as_ref()
    }

    /// The tick from which a cell is hot for ever by a danger that never ends.
    #[inline]
    pub fn closes_at(&self, cell: u32) -> u64 {
        self.closings.as_ref().map_or(NEVER, |closings| closings.at(cell as usize))
    }

    #[inline]
    fn spans(&self, cell: u32) -> impl Iterator<Item = &HotSpan> {
        self.spans.on(cell)
    }

    /// Whether some danger comes to a cell and goes again.
    #[inline]
    pub fn flickers(&self, cell: u32) -> bool {
        self.spans.touch(cell)
    }

    /// Whether a cell is ever hot for a reason other than its own tile's passing hazard.
    pub fn is_exposed(&self, cell: u32) -> bool {
        self.closes_at(cell) != NEVER || self.spans.rank(cell).is_some()
    }

    /// Calls `visit` with each cell of a range that [is exposed](Self::is_exposed), some of them twice.
    pub fn for_each_exposed(&self, cells: std::ops::Range<usize>, mut visit: impl FnMut(u32)) {
        if self.closings.is_some() {
            cells.clone().map(|cell| cell as u32).filter(|&cell| self.closes_at(cell) != NEVER).for_each(&mut visit);
        }
        self.spans.tabled_cells(cells).for_each(visit);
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
        self.spans(cell).fold(self.closes_at(cell).max(tick), |first, span| first.min(span.next_hot(tick)))
    }

    #[inline]
    pub fn is_hot(&self, cell: u32, tick: u64) -> bool {
        self.next_hot(cell, tick) == tick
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

    /// Whether going from one cell to another, arriving at `tick`, trades cells with a patrol.
    #[inline]
    pub fn trades(&self, from: u32, to: u32, tick: u64) -> bool {
        self.spans(from).any(|span| {
            span.came_from == Some(to) && span.phase(tick) == Some(0) && (span.moved_at_first || tick > span.from)
        })
    }

    /// The ticks, in order, at which some danger begins or ends for good. Between them all is periodic.
    pub fn events(&self, cells: usize) -> &[u64] {
        self.events.get_or_init(|| {
            let mut events = rustc_hash::FxHashSet::default();
            for span in self.spans.all() {
                events.insert(span.from);
                events.insert(span.from + if span.every == 0 { span.length } else { 1 });
            }
            if let Some(closings) = &self.closings {
                events.extend((0..cells).map(|cell| closings.at(cell)).filter(|&tick| tick != NEVER));
            }
            let mut events = Vec::from_iter(events);
            events.sort_unstable();
            events
        })
    }

    /// The number of cells that some danger comes to again and again.
    pub fn blinking_cells(&self, cells: usize) -> u64 {
        (0..cells as u32).filter(|&cell| self.spans(cell).any(|span| span.every > 0)).count() as u64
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
