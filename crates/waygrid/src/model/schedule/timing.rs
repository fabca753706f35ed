//! How a level's dangers depend on time.

use crate::level::{Cell, Fire, Level, Patrol, Repeat, Volley, Window};
use crate::model::number::common_period;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dynamics {
    /// No cell is ever hot.
    Static,
    /// A cell that turns hot stays hot, so being earlier is never worse.
    Closing,
    /// Some cell cools again.
    Changing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    pub dynamics: Dynamics,
    /// The common period of all that repeats; `None` if that is out of range.
    pub period: Option<u64>,
    /// From this tick on, the dangers repeat with that period.
    pub settled: u64,
    /// About how many cells are ever hot, counted once for each danger.
    pub exposed_cells: u64,
}

impl Timing {
    pub fn of(level: &Level) -> Self {
        let parts = level.parts();
        let dynamics = if parts.fires.is_empty() { Dynamics::Static } else { Dynamics::Closing };
        let mut timing = Self { dynamics, period: Some(1), settled: 0, exposed_cells: 0 };
        let burnt = |fire: &Fire| fire.pace.saturating_mul(parts.grid.area() as u64).saturating_add(fire.from);
        timing.settled = parts.fires.iter().map(burnt).max().unwrap_or(0);
        let volleys = parts.hazards.volleys.iter().filter(|volley| !volley.strikes.is_empty());
        let tiles = level.grid().used().filter_map(|(_, tile)| tile.hazard());
        let last_of = |volley: &Volley| volley.hazard([0, 0, volley.strikes.iter().map(|it| it[2]).max().unwrap_or(0)]);
        volleys.map(|volley| last_of(volley).window).chain(tiles).for_each(|window| timing.admit(window));
        let blast_cells =
            |volley: &Volley| (2 * u64::from(volley.blast.min(1 << 15)).pow(2) + 1) * volley.strikes.len() as u64;
        let tile_cells =
            parts.grid.used().filter(|(_, tile)| tile.hazard().is_some()).map(|(id, _)| parts.grid.count(id));
        timing.exposed_cells = parts.hazards.volleys.iter().map(blast_cells).chain(tile_cells.map(u64::from)).sum();
        timing.exposed_cells += if parts.fires.is_empty() { 0 } else { parts.grid.area() as u64 };
        for patrol in &parts.patrols {
            timing.admit(Window { from: 0, until: Some(1), every: cycle_length(patrol) });
            let gone = if patrol.repeat == Repeat::Once { patrol.trail.len() as u64 } else { 0 };
            timing.settled = timing.settled.max(patrol.from + gone);
            timing.exposed_cells += patrol.trail.len() as u64;
            // Even a guard that stands still is tabled with the patrols.
            timing.dynamics = Dynamics::Changing;
        }
        timing
    }

    fn admit(&mut self, window: Window) {
        self.dynamics = self.dynamics.max(if is_permanent(window) { Dynamics::Closing } else { Dynamics::Changing });
        let passes = window.until.filter(|_| !is_permanent(window));
        let settles = passes.map_or(window.from, |until| until.saturating_sub(window.every.unwrap_or(0)));
        self.settled = self.settled.max(settles);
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
