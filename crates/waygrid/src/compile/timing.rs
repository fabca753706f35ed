//! How a level's dangers depend on time.

use super::number::common_period;
use crate::level::{Cell, Level, Patrol, Repeat, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tempo {
    /// No cell is ever hot.
    Still,
    /// A cell that turns hot stays hot, so being earlier is never worse.
    Closing,
    /// Some cell cools again.
    Changing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    pub tempo: Tempo,
    /// The common period of all that repeats; `None` if that is out of range.
    pub period: Option<u64>,
    /// The lengths of all patrols' paths together.
    pub patrol_cells: u64,
}

impl Timing {
    pub fn of(level: &Level) -> Self {
        let parts = level.parts();
        let tempo = if parts.fires.is_empty() { Tempo::Still } else { Tempo::Closing };
        let mut timing = Self { tempo, period: Some(1), patrol_cells: 0 };
        let volleys = parts.hazards.volleys.iter().filter(|volley| !volley.strikes.is_empty());
        let tiles = level.grid().used().filter_map(|(_, tile)| tile.hazard());
        volleys.map(|volley| volley.window).chain(tiles).for_each(|window| timing.admit(window));
        for patrol in &parts.patrols {
            timing.admit(Window { from: 0, until: Some(1), every: cycle_length(patrol) });
            timing.patrol_cells += patrol.trail.len() as u64;
            // Even a guard that stands still is tabled with the patrols.
            timing.tempo = Tempo::Changing;
        }
        timing
    }

    fn admit(&mut self, window: Window) {
        self.tempo = self.tempo.max(if is_permanent(window) { Tempo::Closing } else { Tempo::Changing });
        if let Some(every) = window.every.filter(|&every| Some(every) != self.period && !is_permanent(window)) {
            self.period = self.period.and_then(|period| common_period(period, every));
        }
    }
}

/// Whether a window, once open, never shuts.
pub(crate) fn is_permanent(window: Window) -> bool {
    window.until.is_none_or(|until| window.every.is_some_and(|every| until - window.from >= every))
}

/// The ticks after which a patrol is back where it began; `None` if it leaves the map.
pub(crate) fn cycle_length(patrol: &Patrol) -> Option<u64> {
    let cells = patrol.trail.len() as u64;
    match patrol.repeat {
        Repeat::Loop => Some(cells),
        Repeat::Bounce => Some((2 * cells - 2).max(1)),
        Repeat::Once => None,
    }
}

/// A patrol's cell `age` ticks after it appears, for an age within its first cycle.
#[inline]
pub(super) fn patrol_cell(patrol: &Patrol, age: usize) -> Cell {
    let cells = patrol.trail.len();
    patrol.trail.get(if age < cells { age } else { 2 * cells - 2 - age }).expect("the age is within the first cycle")
}

/// Where a patrol is at a tick, if it is on the map.
#[inline]
pub(crate) fn patrol_at(patrol: &Patrol, tick: u64) -> Option<Cell> {
    let age = tick.checked_sub(patrol.from)?;
    match cycle_length(patrol) {
        Some(cycle) => Some(patrol_cell(patrol, (age % cycle) as usize)),
        None => patrol.trail.get(usize::try_from(age).ok()?),
    }
}
