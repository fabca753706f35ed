//! When other units are in the walker's way, tabled by cell. Adding or removing a unit touches only its own cells.

use super::unit::{Unit, Visit};
use super::units::Units;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, LAST_TICK, Level, Wrap};

const NEVER: u64 = u64::MAX;
const NO_CELL: u32 = u32::MAX;
const PAGE_CELLS: usize = 16;

/// All that a table reads of a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ground {
    size: [u32; 3],
    wrap: Wrap,
    walker_size: u32,
    memory: u64,
}

impl Ground {
    #[inline]
    pub fn of(level: &Level) -> Self {
        let (size, wrap) = ([level.width(), level.height(), level.floors()], level.parts().shape().wrap);
        Self { size, wrap, walker_size: level.moves().size, memory: level.limits().memory }
    }

    fn index(&self, Cell { x, y, z }: Cell) -> u32 {
        (z * self.size[1] + y) * self.size[0] + x
    }

    /// Along one axis, the places of a walker that overlaps a unit. Round a wrapped edge they go on past the map's end.
    fn overlapping(&self, axis: usize, first: u32, unit: &Unit) -> std::ops::Range<u32> {
        let length = self.size[axis];
        let [back, on] = [self.walker_size - 1, unit.size].map(|cells| cells.min(length));
        if ![self.wrap.x, self.wrap.y][axis] {
            return first.saturating_sub(back)..(first + on).min(length);
        }
        let first = (first + length - back) % length;
        first..first + (back + on).min(length)
    }

    /// No fewer than a unit's stays take.
    fn bytes(&self, unit: &Unit) -> u64 {
        let side = |axis: usize| u64::from(unit.size.saturating_add(self.walker_size - 1).min(self.size[axis]));
        (side(0) * side(1) * size_of::<Stay>() as u64).saturating_mul(unit.arrivals().len() as u64)
    }

    /// Stays are numbered in 32 bits.
    fn most_bytes(&self) -> u64 {
        self.memory.min(1 << 36)
    }
}

/// Ticks in which the walker may not be on a cell.
#[derive(Clone, Copy, Debug, Default)]
struct Stay {
    from: u64,
    until: u64,
    /// The cell that the unit has left for this one, if this is its own cell.
    came_from: u32,
    next: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Reservations {
    pub(super) ground: Ground,
    /// For each page of cells, where its part of `heads` begins. All with no stay yet share the first.
    pages: Vec<u32>,
    /// Each cell's list of stays. The last to end comes first, so that those in the past are never read.
    heads: Vec<u32>,
    /// The first ends every list.
    stays: Vec<Stay>,
    /// The list of those that are not in use.
    free: u32,
    /// The ticks, in order, at which some unit comes, moves, leaves or has come to rest, and how many do at each.
    events: Vec<u64>,
    event_counts: Vec<u32>,
    resting_units: usize,
    bytes: u64,
}

impl Reservations {
    pub(super) fn of(units: &Units, level: &Level) -> Result<Self> {
        let (ground, mut bytes) = (Ground::of(level), 0u64);
        for unit in units.iter() {
            unit.check(level.grid())?;
            bytes = bytes.saturating_add(ground.bytes(unit));
        }
        let most = ground.most_bytes();
        if bytes > most {
            let message = format!("tabling the dangers takes {bytes} bytes, past the memory limit of {most}");
            return Err(Error::limit(Limit::Memory, message));
        }
        let mut table = Self {
            ground,
            pages: vec![0; level.grid().area().div_ceil(PAGE_CELLS)],
            heads: vec![0; PAGE_CELLS],
            stays: Vec::with_capacity(bytes as usize / size_of::<Stay>() + 1),
            free: 0,
            events: Vec::new(),
            event_counts: Vec::new(),
            resting_units: 0,
            bytes: 0,
        };
        table.stays.push(Stay::default());
        units.iter().for_each(|unit| table.change(unit, true));
        Ok(table)
    }

    /// Says whether the unit fits the map and the limits. If not, it is not added.
    pub(super) fn add(&mut self, unit: &Unit) -> bool {
        let ([width, height, floors], Cell { x, y, z }) = (self.ground.size, unit.farthest);
        let fits = (x < width && y < height && z < floors && unit.last_tick <= LAST_TICK)
            && self.bytes.saturating_add(self.ground.bytes(unit)) <= self.ground.most_bytes();
        if fits {
            self.change(unit, true);
        }
        fits
    }

    /// The unit must have been added.
    pub(super) fn remove(&mut self, unit: &Unit) {
        self.change(unit, false);
        let mut counts = self.event_counts.iter();
        self.events.retain(|_| counts.next() != Some(&0));
        self.event_counts.retain(|&count| count > 0);
    }

    fn change(&mut self, unit: &Unit, adds: bool) {
        let (ground, mut event) = (self.ground, 0);
        self.bytes = if adds { self.bytes + ground.bytes(unit) } else { self.bytes - ground.bytes(unit) };
        for place in 0..unit.arrivals().len() {
            let Visit { at, from, until, came_from } = unit.visit(place);
            let (columns, own) = (ground.overlapping(0, at.x, unit), ground.index(at));
            let wrapped = |place: u32, axis: usize| place.checked_sub(ground.size[axis]).unwrap_or(place);
            for y in ground.overlapping(1, at.y, unit) {
                for cell in columns.clone().map(|x| ground.index(Cell { x: wrapped(x, 0), y: wrapped(y, 1), ..at })) {
                    let came_from = came_from.filter(|_| cell == own).map_or(NO_CELL, |it| ground.index(it));
                    self.change_stay(cell, Stay { from, until: until.unwrap_or(NEVER), came_from, next: 0 }, adds);
                }
            }
            event = self.change_event(from, event, adds);
            if place + 1 == unit.arrivals().len() {
                self.change_event(until.unwrap_or(from + 1), event, adds);
                let rests = usize::from(until.is_none());
                self.resting_units = if adds { self.resting_units + rests } else { self.resting_units - rests };
            }
        }
    }

    fn change_stay(&mut self, cell: u32, stay: Stay, adds: bool) {
        let page = &mut self.pages[cell as usize / PAGE_CELLS];
        if *page == 0 {
            *page = self.heads.len() as u32;
            self.heads.extend([0; PAGE_CELLS]);
        }
        let head = &mut self.heads[*page as usize + cell as usize % PAGE_CELLS];
        // Ordered by every field, so that a list does not depend on the edits that led to it.
        let rank = |it: &Stay| (it.until, it.from, it.came_from);
        let (mut before, mut here) = (0, *head);
        while rank(&self.stays[here as usize]) > rank(&stay) {
            (before, here) = (here, self.stays[here as usize].next);
        }
        let after = if adds {
            if self.free == 0 {
                self.free = self.stays.len() as u32;
                self.stays.push(Stay::default());
            }
            let unused = std::mem::replace(&mut self.stays[self.free as usize], Stay { next: here, ..stay });
            std::mem::replace(&mut self.free, unused.next)
        } else {
            std::mem::replace(&mut self.stays[here as usize].next, std::mem::replace(&mut self.free, here))
        };
        *(if before == 0 { head } else { &mut self.stays[before as usize].next }) = after;
    }

    /// `guess` is where the tick may be among the events. Gives the same for the next tick.
    fn change_event(&mut self, tick: u64, guess: usize, adds: bool) -> usize {
        let found = if self.events.get(guess) == Some(&tick) { Ok(guess) } else { self.events.binary_search(&tick) };
        let place = found.unwrap_or_else(|place| {
            self.events.insert(place, tick);
            self.event_counts.insert(place, 0);
            place
        });
        self.event_counts[place] = self.event_counts[place].wrapping_add_signed(if adds { 1 } else { -1 });
        place + 1
    }

    #[inline]
    fn head(&self, cell: u32) -> u32 {
        self.heads[self.pages[cell as usize / PAGE_CELLS] as usize + cell as usize % PAGE_CELLS]
    }

    /// A cell's stays that have not ended by a tick.
    #[inline]
    fn stays(&self, cell: u32, tick: u64) -> impl Iterator<Item = &Stay> {
        let mut next = self.head(cell);
        std::iter::from_fn(move || {
            let stay = &self.stays[next as usize];
            next = stay.next;
            (stay.until > tick).then_some(stay)
        })
    }

    #[inline]
    pub fn touch(&self, cell: u32) -> bool {
        self.head(cell) != 0
    }

    /// The first tick from `tick` on at which a cell is taken.
    #[inline]
    pub fn next_taken(&self, cell: u32, tick: u64) -> u64 {
        self.stays(cell, tick).fold(NEVER, |first, stay| first.min(stay.from)).max(tick)
    }

    /// The tick at which the last of the units that are on a cell at `tick` leaves it.
    pub fn taken_until(&self, cell: u32, tick: u64) -> Option<u64> {
        self.stays(cell, tick).find(|stay| stay.from <= tick).map(|stay| stay.until)
    }

    /// Whether going from one cell to another, arriving at `tick`, trades cells with a unit.
    #[inline]
    pub fn trades(&self, from: u32, to: u32, tick: u64) -> bool {
        self.stays(from, tick).any(|stay| stay.from == tick && stay.came_from == to)
    }

    pub fn events(&self) -> &[u64] {
        &self.events
    }

    /// Whether all units have left by a tick.
    #[inline]
    pub fn is_clear_from(&self, tick: u64) -> bool {
        self.resting_units == 0 && self.events.last().is_none_or(|&last| last <= tick)
    }
}
