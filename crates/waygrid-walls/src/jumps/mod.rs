//! Jump point search that remembers its scans.
//!
//! Exact on any plain map. It follows the same steps as [`turns`](crate::turns) allows, but queues only the cells where
//! there is a choice to make. The goal is reached from the last of them by the direct way, which is tested apart.
//! So scans do not depend on the query, and what one query has scanned spares the next the work, without changing its route.

pub(crate) mod nearby;
mod open_list;
mod scan;

use rustc_hash::FxHashMap;

use crate::lengths::{Compass, EAST, Lengths, NORTH, Point, SOUTH, Style, WEST};
use crate::support::reuse::Reuse;
use crate::trip::{Found, Log, Stopped, Trip};
use crate::turns::AT_REST;
pub(crate) use open_list::OpenList;
use scan::Scanner;

/// A node's number times eight, plus the last step into it.
type Arrival = u32;

/// Buckets of half a step to a step: jump points are sparse, and finer buckets would mostly be empty.
const BUCKET_BITS: u32 = 31;

const START: u32 = u32::MAX;
const UNSCANNED: u32 = 0;

#[derive(Clone, Copy, Debug)]
struct Node {
    /// A search's base plus the length. Each base is above all earlier labels, which so wrap round to "far away".
    label: u64,
    at: u32,
    parent: u32,
}

#[derive(Clone, Copy)]
struct Parent {
    number: u32,
    at: Point,
    length: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    nodes: Vec<Node>,
    numbers: FxHashMap<u32, u32>,
    /// For each arrival, where the list of those that follow it begins in `lists`.
    followers: Vec<u32>,
    /// Each list comes after its length.
    lists: Vec<Arrival>,
    base: u64,
    highest: u64,
    /// The bitmap's version that all this is true of.
    version: u64,
}

impl Memory {
    fn forget(&mut self, version: u64) {
        self.nodes.clear();
        self.numbers.reuse();
        self.followers.clear();
        self.lists.clear();
        (self.highest, self.version) = (0, version);
    }

    /// Adds the list of what follows a cell, and says where it begins.
    #[inline(never)]
    fn scan(&mut self, scanner: &Scanner, from: Point, last: Compass) -> usize {
        self.lists.push(0);
        let first = self.lists.len();
        scanner.jump_points(from, last, &mut |at, way| self.add(at, way));
        self.lists[first - 1] = (self.lists.len() - first) as u32;
        first
    }

    fn add(&mut self, at: Point, way: Compass) {
        let number = *self.numbers.entry(at.packed()).or_insert_with(|| {
            self.nodes.push(Node { label: 0, at: at.packed(), parent: START });
            self.followers.extend([UNSCANNED; 8]);
            self.nodes.len() as u32 - 1
        });
        self.lists.push(number * 8 + way as u32);
    }

    /// Queues the arrivals on a list to which `parent` is the shortest way so far.
    #[inline(always)]
    fn relax(&mut self, (lengths, goal): (&Lengths, Point), first: usize, parent: Parent, open: &mut OpenList) {
        let base = self.base;
        for &arrival in &self.lists[first..first + self.lists[first - 1] as usize] {
            let node = &mut self.nodes[arrival as usize / 8];
            let at = Point::unpacked(node.at);
            let length = parent.length + lengths.span(parent.at, at);
            if length < node.label.wrapping_sub(base) {
                (node.label, node.parent) = (base + length, parent.number);
                self.highest = self.highest.max(node.label);
                open.push(length + lengths.span(at, goal), arrival, node.label);
            }
        }
    }
}

/// The cells in a straight line with the goal that nothing parts from it.
struct Cross {
    west: i32,
    east: i32,
    north: i32,
    south: i32,
}

impl Cross {
    fn of(trip: &Trip) -> Self {
        let [west, east, north, south] = [WEST, EAST, NORTH, SOUTH].map(|way| trip.bitmap.clearance(trip.goal, way));
        Self { west, east, north, south }
    }

    /// Whether the second run of the direct way from a cell is open.
    #[inline]
    fn admits(&self, trip: &Trip, from: Point) -> bool {
        let (dx, dy) = (from.x - trip.goal.x, from.y - trip.goal.y);
        let across = if dx < 0 { self.west } else { self.east };
        if trip.lengths.style == Style::Four {
            return dx.abs() <= across;
        }
        let down = if dy < 0 { self.north } else { self.south };
        (dx.abs() - dy.abs() + down) as u32 <= (across + down) as u32
    }
}

pub(crate) fn search(trip: &Trip, memory: &mut Memory, open: &mut OpenList, log: &mut Log) -> Result<Found, Stopped> {
    let &Trip { lengths, start, goal, .. } = trip;
    if memory.version != trip.bitmap.version || memory.highest >= 1 << 62 {
        memory.forget(trip.bitmap.version);
    }
    let (base, cross, scanner) = (memory.highest + 1, Cross::of(trip), Scanner::new(trip.bitmap));
    memory.base = base;
    open.reset(lengths.span(start, goal), BUCKET_BITS);
    // The start's list is not kept, or memory would grow with every new start.
    let first = memory.scan(&scanner, start, AT_REST);
    memory.relax((&lengths, goal), first, Parent { number: START, at: start, length: 0 }, open);
    memory.lists.truncate(first - 1);
    let (mut best, mut last, mut expanded, patience) = (u64::MAX, START, 0, trip.patience());
    while let Some((arrival, label)) = open.pop(best) {
        let node = memory.nodes[arrival as usize / 8];
        let at = Point::unpacked(node.at);
        if node.label != label || last != START && label - base + lengths.span(at, goal) >= best {
            continue;
        }
        if cross.admits(trip, at) && trip.is_direct(at) {
            (best, last) = (best, last).min((label - base + lengths.span(at, goal), arrival / 8));
            continue;
        }
        log.expand(1)?;
        expanded += 1;
        if expanded == patience && trip.is_cut_off() {
            return Ok(Found::NoRoute);
        }
        let mut first = memory.followers[arrival as usize] as usize;
        if first == UNSCANNED as usize {
            first = memory.scan(&scanner, at, arrival as Compass % 8);
            memory.followers[arrival as usize] = first as u32;
        }
        memory.relax((&lengths, goal), first, Parent { number: arrival / 8, at, length: label - base }, open);
    }
    if last == START {
        return Ok(trip.exhausted(expanded));
    }
    log.trail.push(goal);
    while let Some(node) = memory.nodes.get(last as usize) {
        log.trail.push(Point::unpacked(node.at));
        last = node.parent;
    }
    log.trail.push(start);
    Ok(Found::Route)
}
