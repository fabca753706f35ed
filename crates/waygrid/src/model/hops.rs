//! A chain of throws and portal jumps, followed to where the walker rests.
//!
//! A long chain can be joined anywhere, so following it afresh each time would make a search cubic. About one cell in
//! sixteen is a checkpoint that remembers how the chain ends from there.

use rustc_hash::FxHashMap;

use super::features::Feature;
use super::inventory::Inventory;
use super::number::{NEVER, before, plus};
use super::rules::{Hop, Kind};
use super::schedule::Exposure;
use super::stepper::Stepper;
use super::topology::{Heading, NO_HEADING};
use crate::error::{Error, Limit};
use crate::level::Cell;
use crate::reuse::Reuse;
use crate::tuning::{CHECKPOINT_BITS, SHORT_CHAIN};

/// A chain in which a variable has changed more often than this is past a limit.
const MOST_CHANGES: usize = 1 << 20;

/// The walker having just entered a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub cell: Cell,
    pub heading: Heading,
    pub inventory: Inventory,
    pub by_portal: bool,
}

/// What a tile does to a walker that has just entered it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Hopped {
    Rests,
    Dies,
    /// It has entered another cell, at this price.
    To(Point, f64),
}

/// How a chain ends, counted from some point in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub end: Point,
    pub turned: bool,
    pub ticks: u64,
    pub price: f64,
    /// Reaching that point at this tick or later is fatal.
    pub deadline: u64,
    /// The first link of its exposures.
    exposed: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Flights {
    /// `None` for a chain that is fatal or endless.
    known: FxHashMap<Point, Option<Flight>>,
    /// Linked lists of exposures, whose `after` counts the ticks still to go in the chain.
    links: Vec<(Exposure, Option<u32>)>,
    /// The chain's points, each with the price of the hop that led to it.
    trail: Vec<(Point, f64)>,
}

impl Flights {
    pub fn reset(&mut self) {
        self.known.reuse();
        self.links.clear();
    }

    pub fn bytes(&self) -> usize {
        self.known.capacity() * size_of::<(Point, Option<Flight>)>() + self.links.len() * size_of::<(Exposure, u64)>()
    }
}

impl Stepper<'_> {
    /// One hop. `passes` is told of each door or `if` on the way.
    #[inline]
    pub fn hop(&mut self, point: Point, passes: impl FnMut(Cell)) -> Hopped {
        let (model, Point { cell, inventory, .. }) = (self.model, point);
        let kind = self.kind(inventory, cell);
        let landed = match kind.hop {
            Hop::Throw { length, toward } => {
                let heading = toward.unwrap_or(point.heading);
                let Some(length) = self.throw_length(point, kind, length) else { return Hopped::Dies };
                let landing = (heading != NO_HEADING).then(|| self.landing(inventory, cell, heading, length, passes));
                landing.flatten().map(|cell| Point { cell, heading, inventory, by_portal: false })
            }
            _ if point.by_portal => None,
            hop => model.far_end(cell, hop).map(|cell| Point { cell, by_portal: true, ..point }),
        };
        landed.map_or(Hopped::Rests, |landed| self.land(cell, landed).unwrap_or(Hopped::Dies))
    }

    /// How far a tile throws, given how far its literal fields would; `None` on a fault.
    #[inline]
    fn throw_length(
        &mut self,
        Point { cell, heading, inventory, .. }: Point,
        kind: &Kind,
        literal: u32,
    ) -> Option<u32> {
        let Some(programs) = &kind.programs else { return Some(literal) };
        let mut read =
            |term: &Option<_>| term.as_ref().map_or(Some(0), |term| self.value(inventory, term, cell, heading));
        let (is_ice, spring) = (read(&programs.ice)? != 0, read(&programs.spring)?);
        Some(if spring > 0 { spring as u32 } else { literal.max(is_ice.into()) })
    }

    #[inline]
    fn land(&mut self, from: Cell, landed: Point) -> Option<Hopped> {
        let (model, Point { cell, heading, mut inventory, .. }) = (self.model, landed);
        let is_taken = || model.has(Feature::Team) && self.body(cell).any(|cell| self.is_taken(cell));
        if landed.by_portal && (self.is_obstructed(inventory, cell) || is_taken()) {
            return None;
        }
        let timed = model.level.moves().timed_hops;
        let price =
            if timed { self.tile_cost(inventory, (cell, self.terrain(inventory, cell)), heading)? } else { 0.0 };
        inventory = self.leave(inventory, from);
        inventory = self.inventories.aged(&model.rules, inventory, timed.into(), None);
        Some(Hopped::To(Point { inventory: self.enter(inventory, cell, heading)?, ..landed }, price))
    }

    /// Follows the chain from a cell that a step of so many ticks has entered, and adds its exposures.
    pub(super) fn fly(&mut self, first: Point, ticks: u64) -> Option<Flight> {
        let (mut flight, of_step) = (self.follow(first), self.exposures.len());
        let (hops, mut links_in_use) = (self.flights.trail.len() - 1, self.flights.links.len());
        for index in (0..hops).rev() {
            let ((point, _), next) = (self.flights.trail[index], self.flights.trail[index + 1]);
            if let Some(flight) = &mut flight {
                self.prepend(flight, point, next);
            }
            // A point does not tell where the rest of a team is.
            let is_long = SHORT_CHAIN.is_exceeded_by((hops - index) as u64) && !self.model.has(Feature::Team);
            if is_checkpoint(point.cell) && is_long {
                self.flights.known.insert(point, flight);
                links_in_use = self.flights.links.len();
            }
        }
        self.exposures[of_step..].iter_mut().for_each(|of_limb| of_limb.after = ticks);
        let mut link = flight.and_then(|flight| flight.exposed);
        while let Some((exposure, next)) = link.map(|link| self.flights.links[link as usize]) {
            let after = ticks + flight.map_or(0, |flight| flight.ticks) - exposure.after;
            self.exposures.push(Exposure { after, ..exposure });
            link = next;
        }
        self.flights.links.truncate(links_in_use);
        flight
    }

    /// Fills the trail up to the chain's end or a known checkpoint, and returns the flight from its last point.
    fn follow(&mut self, mut point: Point) -> Option<Flight> {
        let (mut price, inventories) = (0.0, self.inventories.len());
        self.flights.trail.clear();
        // Brent's method: an endless chain comes back to the point last set aside.
        let mut set_aside = point;
        loop {
            self.flights.trail.push((point, price));
            if let Some(&flight) = is_checkpoint(point.cell).then(|| self.flights.known.get(&point)).flatten() {
                return flight;
            }
            (point, price) = match self.hop(point, |_| ()) {
                Hopped::To(next, price) => (next, price),
                Hopped::Dies => return None,
                Hopped::Rests => {
                    let (end, deadline) = (point, NEVER);
                    return Some(Flight { end, turned: false, ticks: 0, price: 0.0, deadline, exposed: None });
                }
            };
            if (Point { inventory: set_aside.inventory, ..point }) == set_aside
                && self.inventories.course(point.inventory) == self.inventories.course(set_aside.inventory)
            {
                return None;
            }
            if self.flights.trail.len().is_power_of_two() {
                if self.inventories.len() - inventories > MOST_CHANGES && self.blame_variable(set_aside, point) {
                    return None;
                }
                set_aside = point;
            }
        }
    }

    /// Records a fault if some variable differs between two points of a chain that has gone on too long.
    #[cold]
    fn blame_variable(&mut self, earlier: Point, later: Point) -> bool {
        let values = self.inventories.variables(earlier.inventory).zip(self.inventories.variables(later.inventory));
        let changed = self.model.level.variables().zip(values).find(|(_, (earlier, later))| earlier != later);
        let Some(((name, _), _)) = changed else { return false };
        let message =
            format!("the variable `{name}` keeps a chain of hops going past the limit of {MOST_CHANGES} changes");
        self.inventories.fault.get_or_insert(Error::limit(Limit::States, message));
        true
    }

    /// Turns the flight from `next` into the flight from `point`, one hop before it.
    fn prepend(&mut self, flight: &mut Flight, point: Point, (next, price): (Point, f64)) {
        let timed = self.model.level.moves().timed_hops;
        let [from, cell] = [point, next].map(|point| self.model.grid().index(point.cell) as u32);
        if let Some(exposure) = self.schedule.exposure(timed.then_some(from), cell, flight.ticks, 0) {
            self.flights.links.push((exposure, flight.exposed));
            flight.exposed = Some(self.flights.links.len() as u32 - 1);
        }
        if self.model.has(Feature::Team) {
            // A team's hops take no time, so they all land on the step's last tick.
            let deadline = self.expose(self.body(next.cell).skip(1), 0);
            flight.deadline = flight.deadline.min(deadline.saturating_add(1));
        }
        flight.turned |= point.heading != next.heading;
        flight.deadline = before(flight.deadline.min(self.schedule.closes_at(cell)), u64::from(timed));
        flight.ticks += u64::from(timed);
        flight.price = plus(flight.price, price);
    }
}

#[inline]
fn is_checkpoint(cell: Cell) -> bool {
    let mixed = cell.x.wrapping_mul(0x9E37_79B1) ^ cell.y.wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35) >> (32 - CHECKPOINT_BITS.size()) == 0
}
