//! A chain of throws and portal jumps, followed to where the walker rests.
//!
//! A long chain can be joined anywhere, so following it afresh each time would make a search cubic. About one cell in
//! sixteen is a checkpoint that remembers how the chain ends from there.

use rustc_hash::FxHashMap;

use super::compiled::Compiled;
use super::danger::Dangers;
use super::headings::Heading;
use super::kit::{Entry, Kit, Kits};
use super::number::{NEVER, before, plus};
use super::rulebook::Hop;
use crate::level::Cell;
use crate::reuse::Reuse;

/// Entering a cell where a danger comes and goes, or leaving one where a patrol may be coming the other way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exposure {
    /// The cell left, if a tick passes on the way.
    from: Option<u32>,
    cell: u32,
    /// Ticks since the action began.
    after: u64,
}

impl Exposure {
    #[inline]
    pub(super) fn of(dangers: &Dangers, from: Option<u32>, cell: u32, after: u64) -> Option<Self> {
        // A patrol that trades cells with the walker stands on both.
        dangers.flickers(cell).then_some(Self { from, cell, after })
    }

    /// A tick before which, from `tick` on, an action cannot begin and survive this; `tick` if it can then.
    #[inline]
    pub fn blocked_until(&self, dangers: &Dangers, tick: u64) -> u64 {
        let arrival = tick + self.after;
        if dangers.is_hot(self.cell, arrival) {
            return before(dangers.hot_until(self.cell, arrival), self.after);
        }
        tick + u64::from(self.from.is_some_and(|from| dangers.trades(from, self.cell, arrival)))
    }
}

/// How a chain ends, counted from some point in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub rest: Cell,
    pub heading: Heading,
    pub kit: Kit,
    pub turned: bool,
    pub ticks: u64,
    pub price: f64,
    /// Reaching that point at this tick or later is fatal.
    pub deadline: u64,
    /// The first link of its exposures.
    exposed: Option<u32>,
}

/// The walker having just entered a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub cell: Cell,
    pub heading: Heading,
    pub kit: Kit,
    pub by_portal: bool,
}

impl Point {
    /// Where the tile here sends the walker, which has yet to enter that cell. `passes` is told of each door on the way.
    #[inline]
    pub fn hop(self, map: &Compiled, kits: &Kits, mut passes: impl FnMut(Cell)) -> Option<Self> {
        let Self { cell, heading, kit, by_portal } = self;
        match map.hop_at(cell) {
            Hop::Throw { length, toward } => {
                let heading = toward.unwrap_or(heading);
                let landing = map.landing(cell, heading, length, |key, before| {
                    kits.holds(kit, key).then(|| passes(map.advanced(before, heading, 1))).is_some()
                });
                (landing != cell).then_some(Self { cell: landing, heading, kit, by_portal: false })
            }
            _ if by_portal => None,
            hop => map.rules.far_end(cell, hop).map(|end| Self { cell: end, by_portal: true, ..self }),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Flights {
    /// `None` for a chain that is fatal or endless.
    known: FxHashMap<Point, Option<Flight>>,
    /// Linked lists of exposures, whose `after` counts the ticks still to go in the chain.
    links: Vec<(Exposure, Option<u32>)>,
    trail: Vec<Point>,
}

impl Flights {
    pub fn reset(&mut self) {
        self.known.reuse();
        self.links.clear();
    }

    pub fn bytes(&self) -> usize {
        self.known.capacity() * size_of::<(Point, Option<Flight>)>() + self.links.len() * size_of::<(Exposure, u64)>()
    }

    /// Follows the chain from a cell that a step has just entered, and adds its exposures.
    pub fn fly(
        &mut self,
        map: &Compiled,
        dangers: &Dangers,
        kits: &mut Kits,
        (cell, heading, kit): (Cell, Heading, Kit),
        exposures: &mut Vec<Exposure>,
    ) -> Option<Flight> {
        /// Fewer hops than this are quicker to repeat than to remember.
        const WORTH_REMEMBERING: usize = 8;
        let mut flight = self.follow(map, kits, Point { cell, heading, kit, by_portal: false });
        let mut links_in_use = self.links.len();
        for index in (0..self.trail.len() - 1).rev() {
            let (point, next) = (self.trail[index], self.trail[index + 1]);
            if let Some(flight) = &mut flight {
                self.prepend(map, dangers, flight, point, next);
            }
            if is_checkpoint(point.cell) && self.trail.len() - index > WORTH_REMEMBERING {
                self.known.insert(point, flight);
                links_in_use = self.links.len();
            }
        }
        let mut link = flight.and_then(|flight| flight.exposed);
        while let Some((exposure, next)) = link.map(|link| self.links[link as usize]) {
            exposures
                .push(Exposure { after: 1 + flight.map_or(0, |flight| flight.ticks) - exposure.after, ..exposure });
            link = next;
        }
        self.links.truncate(links_in_use);
        flight
    }

    /// Fills `trail` up to the chain's end or a known checkpoint, and returns the flight from its last point.
    fn follow(&mut self, map: &Compiled, kits: &mut Kits, mut point: Point) -> Option<Flight> {
        let entry = if map.level.moves().timed_hops { Entry::TimedHop } else { Entry::Instant };
        let course = |kits: &Kits, point: Point| Point { kit: kits.key_ring(point.kit), ..point };
        self.trail.clear();
        // Brent's method: an endless chain comes back to the point last set aside.
        let mut set_aside = course(kits, point);
        loop {
            self.trail.push(point);
            if let Some(&flight) = is_checkpoint(point.cell).then(|| self.known.get(&point)).flatten() {
                return flight;
            }
            let Point { cell, heading, kit, .. } = point;
            let Some(landed) = point.hop(map, kits, |_| ()) else {
                let (ticks, price, deadline) = (0, 0.0, NEVER);
                return Some(Flight { rest: cell, heading, kit, turned: false, ticks, price, deadline, exposed: None });
            };
            let tile = map.grid().id(landed.cell);
            point = Point { kit: kits.entered(&map.rules, kit, tile, entry), ..landed };
            if map.rules.kind(tile).deadly || course(kits, point) == set_aside {
                return None;
            }
            if self.trail.len().is_power_of_two() {
                set_aside = course(kits, point);
            }
        }
    }

    /// Turns the flight from `next` into the flight from `point`, one hop before it.
    fn prepend(&mut self, map: &Compiled, dangers: &Dangers, flight: &mut Flight, point: Point, next: Point) {
        let timed = map.level.moves().timed_hops;
        let [from, cell] = [point, next].map(|point| map.grid().index(point.cell) as u32);
        if let Some(exposure) = Exposure::of(dangers, timed.then_some(from), cell, flight.ticks) {
            self.links.push((exposure, flight.exposed));
            flight.exposed = Some(self.links.len() as u32 - 1);
        }
        flight.turned |= point.heading != next.heading;
        flight.deadline = before(flight.deadline.min(dangers.doom(cell)), u64::from(timed));
        if timed {
            flight.ticks += 1;
            flight.price = plus(flight.price, map.rules.cost(map.grid().id(next.cell)));
        }
    }
}

#[inline]
fn is_checkpoint(cell: Cell) -> bool {
    let mixed = cell.x.wrapping_mul(0x9E37_79B1) ^ cell.y.wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35) >> 28 == 0
}
