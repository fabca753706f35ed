//! Four-way search over eight-by-eight tiles of bits, for cluttered maps (after Hadlock).
//!
//! Exact on a plain four-way map. A route's length is the Manhattan distance plus twice its steps away from the goal,
//! so cells are reached in rounds: each floods towards the goal from one step away from what the last one reached.
//! Neighbours are at most one round apart, so the parity of each cell's round is enough to trace the route.

use crate::error::Result;
use crate::search::Meter;
use crate::search::accelerators::plain::board::Board;
use crate::search::accelerators::plain::lengths::{Compass, EAST, NORTH, Point, SOUTH, WEST};
use crate::search::accelerators::plain::trip::{Found, Trip};

/// A tile is a byte for each row.
const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// Words, not a struct, so that the table comes zeroed from the system and only the pages in use are ever real.
type Tile = [u64; 6];
/// The search that the other words belong to.
const STAMP: usize = 0;
/// Open cells that have not been reached.
const FREE: usize = 1;
/// Cells reached in even rounds, then in odd ones.
const REACHED: usize = 2;
/// Cells to flood from in an even round, then in an odd one.
const SEEDS: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    tiles: Vec<Tile>,
    stamp: u64,
    /// For even rounds and odd ones, the first cells of the tiles that have seeds.
    pending: [Vec<Point>; 2],
}

struct Flood<'a> {
    board: &'a Board,
    across: i32,
    memory: &'a mut Memory,
}

fn bit(at: Point) -> u64 {
    1 << ((at.y & 7) * 8 + (at.x & 7))
}

fn first_of_tile(at: Point) -> Point {
    Point { x: at.x & !7, y: at.y & !7 }
}

/// The cells in a tile's first so many rows, and in its first so many columns.
fn rows(count: i32) -> u64 {
    ((1u128 << (8 * count.clamp(0, 8))) - 1) as u64
}

fn columns(count: i32) -> u64 {
    WEST_EDGE * ((1 << count.clamp(0, 8)) - 1)
}

/// The cells of the tile that are one step west, east, north and south of these.
#[inline]
fn shifted(cells: u64) -> [u64; 4] {
    [cells >> 1 & !EAST_EDGE, cells << 1 & !WEST_EDGE, cells >> 8, cells << 8]
}

impl Flood<'_> {
    /// There is a border of tiles all round the map.
    #[inline]
    fn index(&self, at: Point) -> usize {
        (((at.y >> 3) + 1) * self.across + (at.x >> 3) + 1) as usize
    }

    #[inline(always)]
    fn sow(&mut self, first: Point, cells: u64, parity: usize) {
        if cells == 0 {
            return;
        }
        let index = self.index(first);
        let tile = &mut self.memory.tiles[index];
        if tile[STAMP] != self.memory.stamp {
            *tile = [self.memory.stamp, open_cells(self.board, first), 0, 0, 0, 0];
        }
        let seeds = cells & tile[FREE];
        if seeds != 0 && tile[SEEDS + parity] == 0 {
            self.memory.pending[parity].push(first);
        }
        tile[SEEDS + parity] |= seeds;
    }

    /// Floods a tile from its seeds, sows what lies one step further, and gives the cells reached.
    #[inline]
    fn spread(&mut self, first: Point, goal: Point, parity: usize) -> u64 {
        let (index, dx, dy) = (self.index(first), goal.x - first.x, goal.y - first.y);
        let tile = &mut self.memory.tiles[index];
        let (free, mut reached) = (tile[FREE], std::mem::take(&mut tile[SEEDS + parity]) & tile[FREE]);
        let toward = [!columns(dx), columns(dx + 1), !rows(dy), rows(dy + 1)].map(|cells| cells & free);
        let grow = |cells| shifted(cells).iter().zip(toward).fold(cells, |all, (moved, toward)| all | moved & toward);
        loop {
            let grown = grow(grow(reached));
            reached = grow(grown);
            if reached == grown {
                break;
            }
        }
        tile[FREE] ^= reached;
        tile[REACHED + parity] |= reached;
        self.sow(first, shifted(reached).iter().fold(0, |all, moved| all | moved), parity ^ 1);
        let mut cross =
            |way, cells, is_toward: bool| self.sow(first.moved(way, 8), cells, parity ^ usize::from(!is_toward));
        // The last one sown is flooded first, and keeping to the goal's diagonal leaves most ways open.
        let upright_first = dx.abs() > dy.abs();
        for upright in [upright_first, !upright_first] {
            if upright {
                cross(NORTH, reached << 56, dy < 0);
                cross(SOUTH, reached >> 56, dy > 7);
            } else {
                cross(WEST, reached << 7 & EAST_EDGE, dx < 0);
                cross(EAST, reached >> 7 & WEST_EDGE, dx > 7);
            }
        }
        reached
    }

    fn trace(&self, trip: &Trip, mut parity: usize, trail: &mut Vec<Point>) -> Found {
        let (mut at, mut heading) = (trip.goal, NORTH);
        trail.push(at);
        while at != trip.start {
            let distance = |at: Point| (at.x - trip.goal.x).abs() + (at.y - trip.goal.y).abs();
            let back = |way: Compass| {
                let before = at.moved(way, 1);
                let parity = parity ^ usize::from(distance(before) < distance(at));
                let tile = &self.memory.tiles[self.index(before)];
                (tile[STAMP] == self.memory.stamp && tile[REACHED + parity] & bit(before) != 0).then_some((way, parity))
            };
            let Some(step) = [0, 2, 6, 4].into_iter().find_map(|turn| back((heading + turn) % 8)) else {
                return Found::Unknown;
            };
            if step.0 != heading {
                trail.push(at);
            }
            (heading, parity) = step;
            at = at.moved(heading, 1);
        }
        trail.push(at);
        Found::Route
    }
}

fn open_cells(board: &Board, first: Point) -> u64 {
    let [width, height] = board.size().map(|side| side as i32);
    if first.x < 0 || first.y < 0 {
        return 0;
    }
    let row = |y: i32| (!board.rows.shut.peek(board.rows.position(first.x, first.y + y)) & 0xff) << (8 * y);
    (0..(height - first.y).min(8)).fold(0, |cells, y| cells | row(y)) & columns(width - first.x)
}

pub(crate) fn search(trip: &Trip, memory: &mut Memory, trail: &mut Vec<Point>, meter: &mut Meter) -> Result<Found> {
    let [across, down] = trip.board.size().map(|side| side.div_ceil(8) as usize + 2);
    if memory.tiles.is_empty() {
        memory.tiles = vec![[0; 6]; across * down];
    }
    memory.stamp += 1;
    memory.pending.iter_mut().for_each(Vec::clear);
    let mut flood = Flood { board: trip.board, across: across as i32, memory };
    flood.sow(first_of_tile(trip.start), bit(trip.start), 0);
    let (mut parity, mut patience) = (0, trip.patience());
    while !flood.memory.pending[parity].is_empty() {
        while let Some(first) = flood.memory.pending[parity].pop() {
            meter.expand(1)?;
            let reached = flood.spread(first, trip.goal, parity);
            if first == first_of_tile(trip.goal) && reached & bit(trip.goal) != 0 {
                return Ok(flood.trace(trip, parity, trail));
            }
            if patience.has_shown_no_route() {
                return Ok(Found::NoRoute);
            }
        }
        parity ^= 1;
    }
    Ok(patience.exhausted())
}
