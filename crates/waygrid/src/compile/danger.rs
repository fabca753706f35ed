//! Every danger, tabled by cell.

use std::sync::OnceLock;

use super::doom::{Doom, blast_rows, has_doom};
use super::number::{NEVER, common_period};
use super::timing::{cycle_length, is_permanent, patrol_cell};
use crate::error::{Error, Limit, Result};
use crate::level::{Level, Window};

/// A spell of heat that ends, and may come again.
#[derive(Clone, Copy, Debug)]
struct Spell {
    from: u64,
    length: u64,
    /// Zero if it comes once.
    every: u64,
    /// For a patrol that may not be passed: the cell that it has just left.
    came_from: Option<u32>,
    /// Whether it comes from there even the first time, which it does not on the tick that it appears.
    moved_at_first: bool,
}

impl Spell {
    fn of(window: Window) -> Self {
        let length = window.until.map_or(0, |until| until - window.from);
        Self { from: window.from, length, every: window.every.unwrap_or(0), came_from: None, moved_at_first: false }
    }

    /// How far into its current round it is at `tick`; `None` before it first comes.
    #[inline]
    fn phase(&self, tick: u64) -> Option<u64> {
        let age = tick.checked_sub(self.from)?;
        Some(if self.every == 0 || age < self.every { age } else { age % self.every })
    }

    #[inline]
    fn next_hot(&self, tick: u64) -> u64 {
        match self.phase(tick) {
            None => self.from,
            Some(phase) if phase < self.length => tick,
            Some(_) if self.every == 0 => NEVER,
            Some(phase) => tick + (self.every - phase),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Dangers {
    doom: Option<Doom>,
    spells: Vec<Spell>,
    /// For each cell, where its part of `covering` begins. Empty if there are no spells.
    offsets: Vec<u32>,
    /// Indices into `spells`.
    covering: Vec<u32>,
    events: OnceLock<Vec<u64>>,
}

impl Dangers {
    pub fn of(level: &Level) -> Result<Self> {
        let mut dangers = Self { doom: has_doom(level).then(|| Doom::of(level)), ..Self::default() };
        let (mut spells, mut covered) = (0u64, 0u64);
        for_each_spell(level, |_, cells| {
            spells += 1;
            covered += cells.map(|cells| cells.len() as u64).sum::<u64>();
        });
        let (bytes, most) = (spells * size_of::<Spell>() as u64 + covered * 4, level.limits().memory);
        if bytes > most || covered > u64::from(u32::MAX) {
            let message = format!("tabling the dangers takes {bytes} bytes, past the memory limit of {most}");
            return Err(Error::limit(Limit::Memory, message));
        }
        if spells > 0 {
            dangers.table_spells(level, covered as usize);
        }
        Ok(dangers)
    }

    fn table_spells(&mut self, level: &Level, covered: usize) {
        let mut ends = vec![0u32; level.grid().area() + 1];
        for_each_spell(level, |_, cells| cells.flatten().for_each(|cell| ends[cell] += 1));
        let mut total = 0;
        for end in &mut ends {
            total += *end;
            *end = total;
        }
        self.covering = vec![0; covered];
        for_each_spell(level, |spell, cells| {
            for cell in cells.flatten() {
                ends[cell] -= 1;
                self.covering[ends[cell] as usize] = self.spells.len() as u32;
            }
            self.spells.push(spell);
        });
        self.offsets = ends;
    }

    pub fn doom_table(&self) -> Option<&Doom> {
        self.doom.as_ref()
    }

    /// The tick from which a cell is hot for ever by a danger that never ends.
    #[inline]
    pub fn doom(&self, cell: u32) -> u64 {
        self.doom.as_ref().map_or(NEVER, |doom| doom.at(cell as usize))
    }

    #[inline]
    fn spells(&self, cell: u32) -> impl ExactSizeIterator<Item = &Spell> {
        let range = match self.offsets.get(cell as usize..cell as usize + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        };
        self.covering[range].iter().map(|&spell| &self.spells[spell as usize])
    }

    /// Whether some danger comes to a cell and goes again.
    #[inline]
    pub fn flickers(&self, cell: u32) -> bool {
        self.spells(cell).len() > 0
    }

    /// Calls `visit` with the place in a range of each cell that is ever hot, some of them twice.
    pub fn for_each_exposed(&self, cells: std::ops::Range<usize>, mut visit: impl FnMut(usize)) {
        if self.doom.is_some() {
            cells.clone().filter(|&cell| self.doom(cell as u32) != NEVER).for_each(|cell| visit(cell - cells.start));
        }
        let offsets = self.offsets.get(cells.start..=cells.end).unwrap_or_default();
        // Equal offsets at the two ends of a stretch show that none of it has a spell.
        for first in (0..offsets.len().saturating_sub(1)).step_by(16) {
            let last = (first + 16).min(offsets.len() - 1);
            if offsets[first] != offsets[last] {
                (first..last).filter(|&place| offsets[place] != offsets[place + 1]).for_each(&mut visit);
            }
        }
    }

    /// The first tick from `tick` on at which a cell is hot.
    #[inline]
    pub fn next_hot(&self, cell: u32, tick: u64) -> u64 {
        self.spells(cell).fold(self.doom(cell).max(tick), |first, spell| first.min(spell.next_hot(tick)))
    }

    #[inline]
    pub fn is_hot(&self, cell: u32, tick: u64) -> bool {
        self.next_hot(cell, tick) == tick
    }

    /// A tick before which a cell is hot all the time from `tick` on: `tick` itself if it is safe then, and
    /// [`NEVER`] if it is seen never to cool. Bounded in work, so the cell may still be hot at the tick returned.
    pub fn hot_until(&self, cell: u32, mut tick: u64) -> u64 {
        const ROUNDS: u32 = 4096;
        // Repeating spells that cover one whole common period cover all later ones.
        let (mut since, mut period) = (tick, Some(1));
        for round in 1..=ROUNDS {
            if tick >= self.doom(cell) || tick > 1 << 62 {
                return NEVER;
            }
            let left = |spell: &Spell| spell.phase(tick).map_or(0, |phase| spell.length.saturating_sub(phase));
            let hot = self.spells(cell).map(|spell| (left(spell), spell.every)).filter(|&(left, _)| left > 0);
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
        self.spells(from).any(|spell| {
            spell.came_from == Some(to) && spell.phase(tick) == Some(0) && (spell.moved_at_first || tick > spell.from)
        })
    }

    /// The ticks, in order, at which some danger begins or ends for good. Between them all is periodic.
    pub fn events(&self, cells: usize) -> &[u64] {
        self.events.get_or_init(|| {
            let mut events = rustc_hash::FxHashSet::default();
            for spell in &self.spells {
                events.insert(spell.from);
                events.insert(spell.from + if spell.every == 0 { spell.length } else { 1 });
            }
            if let Some(doom) = &self.doom {
                events.extend((0..cells).map(|cell| doom.at(cell)).filter(|&tick| tick != NEVER));
            }
            let mut events = Vec::from_iter(events);
            events.sort_unstable();
            events
        })
    }

    /// The number of cells that some danger comes to again and again.
    pub fn blinking_cells(&self) -> u64 {
        let cells = self.offsets.len().saturating_sub(1) as u32;
        (0..cells).filter(|&cell| self.spells(cell).any(|spell| spell.every > 0)).count() as u64
    }

    /// Every window in which a cell is hot, earliest first.
    pub fn windows(&self, cell: u32) -> Vec<Window> {
        let doom = self.doom(cell);
        let window = |spell: &Spell| Window {
            every: (spell.every > 0).then_some(spell.every),
            ..Window::between(spell.from, spell.from + spell.length)
        };
        let mut windows: Vec<Window> = self.spells(cell).filter(|spell| spell.from < doom).map(window).collect();
        windows.sort_by_key(|window| (window.from, window.until, window.every));
        windows.dedup();
        windows.extend((doom != NEVER).then(|| Window::starting(doom)));
        windows
    }
}

/// Calls `visit` with each danger that ends, and the ranges of cells that it covers.
fn for_each_spell(level: &Level, mut visit: impl FnMut(Spell, &mut dyn Iterator<Item = std::ops::Range<usize>>)) {
    let (parts, grid) = (level.parts(), level.grid());
    let only = |cell| std::iter::once(grid.index(cell)..grid.index(cell) + 1);
    for volley in parts.hazards.volleys.iter().filter(|volley| !is_permanent(volley.window)) {
        for hazard in volley.strikes.iter().map(|&strike| volley.hazard(strike)) {
            visit(Spell::of(hazard.window), &mut blast_rows(grid, hazard.at, hazard.blast));
        }
    }
    let passing = |tile: &crate::level::Tile| tile.hazard().filter(|&window| !is_permanent(window));
    for cell in grid.cells_where(|tile| passing(tile).is_some()) {
        if let Some(window) = passing(grid.tile(cell)) {
            visit(Spell::of(window), &mut only(cell));
        }
    }
    for patrol in &parts.patrols {
        let every = cycle_length(patrol);
        let ticks = every.map_or(patrol.trail.len(), |every| every as usize);
        for age in 0..ticks {
            let before = age.checked_sub(1).or(every.map(|_| ticks - 1)).filter(|_| !patrol.swap);
            let spell = Spell {
                from: patrol.from + age as u64,
                length: 1,
                every: every.unwrap_or(0),
                came_from: before.map(|before| grid.index(patrol_cell(patrol, before)) as u32),
                moved_at_first: age > 0,
            };
            visit(spell, &mut only(patrol_cell(patrol, age)));
        }
    }
}
