//! The search, after Hadlock.
//!
//! A route's length is the distance to the goal plus its steps' [losses](super::compass), so cells are reached in rounds,
//! each of which floods along the steps that lose nothing. The lengths to two neighbours differ by at most 1, so each
//! cell's round modulo 3 is enough to trace the route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::bits::{Movers, Spot, beyond, within};
use super::compass::Compass;
use crate::support::reuse::Reuse;
use crate::support::swar::ones;

/// A map whose steps all have length 1. A *passage* is any other way between two cells: a link, or a step across a
/// wrapped edge. None may be shorter than the distance that it covers.
pub trait Ground {
    /// How many of the [steps](super::STEPS) it has: 4, 6 or 8.
    const WAYS: usize;
    /// If not, none is looked for.
    const HAS_PASSAGES: bool = false;

    /// Its columns, rows and floors.
    fn size(&self) -> [u32; 3];

    /// The sides of the axes that wrap.
    fn periods(&self) -> [Option<u32>; 2] {
        [None; 2]
    }

    /// Of the tile that begins with a cell on the map: the open cells, and those at which a passage may begin or end.
    fn tile(&self, first: Spot) -> [u64; 2];

    /// Calls `visit` with the end, the length and the number of each passage from a cell. `None` if it cannot.
    fn for_each_passage(&self, _from: Spot, _visit: impl FnMut(Spot, u64, u32)) -> Option<()> {
        Some(())
    }
}

/// How a flood ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// At the goal.
    Reached,
    /// With no cell left to reach.
    Exhausted,
    /// It was told to stop, or met a passage that it cannot take.
    Stopped,
}

/// Words, not a struct, so that the table comes zeroed from the system and only the pages in use are ever real.
type Tile = [u64; 8];
/// The search that the other words belong to.
const STAMP: usize = 0;
/// Open cells that have not been reached.
const FREE: usize = 1;
const PASSAGES: usize = 2;
/// Two bits for each cell: 0 if it has not been reached, or else 1 more than its round modulo 3.
const ROUND: usize = 3;
/// Cells to flood from, by their round modulo 3.
const SEEDS: usize = 5;

/// What a flood keeps for the next.
#[derive(Debug, Default)]
pub struct Memory {
    tiles: Vec<Tile>,
    stamp: u64,
    /// By round modulo 3, the first cells of the tiles that have seeds.
    pending: [Vec<Spot>; 3],
    /// The round in which each ends, its end, its beginning and its number.
    passages: BinaryHeap<Reverse<(u64, Spot, Spot, u32)>>,
    /// The cells that a passage was the shortest way to.
    arrivals: FxHashMap<Spot, (Spot, u32)>,
}

/// One search, from the first of its ends to the second.
pub struct Flood<'a, G> {
    ground: &'a G,
    memory: &'a mut Memory,
    ends: [Spot; 2],
    /// The tiles across and down a floor, with a border of them all round.
    tiles: [usize; 2],
    round: u64,
}

impl<'a, G: Ground> Flood<'a, G> {
    /// The memory must only ever serve maps of one size.
    pub fn new(ground: &'a G, memory: &'a mut Memory, ends: [Spot; 2]) -> Self {
        let [columns, rows, floors] = ground.size();
        let tiles = [columns, rows].map(|side| side.div_ceil(8) as usize + 2);
        if memory.tiles.is_empty() {
            memory.tiles = vec![[0; 8]; tiles[0] * tiles[1] * floors as usize];
        }
        memory.stamp += 1;
        memory.pending.iter_mut().for_each(Vec::clear);
        memory.passages.clear();
        memory.arrivals.reuse();
        Self { ground, memory, ends, tiles, round: 0 }
    }

    #[inline(always)]
    fn compass(&self) -> Compass {
        let half = |period: Option<u32>| period.map(|side| side as i32 / 2);
        let [across, down] = self.ground.periods();
        Compass { goal: self.ends[1], ways: G::WAYS, halves: [half(across), half(down)] }
    }

    #[inline(always)]
    fn index(&self, at: Spot) -> usize {
        (at.z as usize * self.tiles[1] + ((at.y >> 3) + 1) as usize) * self.tiles[0] + ((at.x >> 3) + 1) as usize
    }

    /// `stops` is asked before each tile.
    pub fn run<E>(&mut self, mut stops: impl FnMut() -> Result<bool, E>) -> Result<Ending, E> {
        let [start, goal] = self.ends;
        self.sow(start.first_of_tile(), [start.bit(), 0, 0], [0, 1, 2]);
        loop {
            let slots = [[0, 1, 2], [1, 2, 0], [2, 0, 1]][(self.round % 3) as usize];
            loop {
                if G::HAS_PASSAGES {
                    self.end_passages(slots);
                }
                let Some(first) = self.memory.pending[slots[0]].pop() else { break };
                if stops()? {
                    return Ok(Ending::Stopped);
                }
                let [reached, at_passages] = self.spread(first, slots);
                if first == goal.first_of_tile() && reached & goal.bit() != 0 {
                    return Ok(Ending::Reached);
                }
                if G::HAS_PASSAGES && at_passages != 0 && self.begin_passages(first, at_passages).is_none() {
                    return Ok(Ending::Stopped);
                }
            }
            self.round = match self.memory.passages.peek() {
                _ if self.memory.pending.iter().any(|tiles| !tiles.is_empty()) => self.round + 1,
                Some(passage) => passage.0.0,
                None => return Ok(Ending::Exhausted),
            };
        }
    }

    /// Adds seeds for this round and the next two, which have those `slots`, and gives the tile's free cells.
    #[inline(always)]
    fn sow(&mut self, first: Spot, cells: [u64; 3], slots: [usize; 3]) -> u64 {
        let (index, Memory { tiles, stamp, pending, .. }) = (self.index(first), &mut *self.memory);
        let tile = &mut tiles[index];
        if tile[STAMP] != *stamp {
            let [columns, rows, _] = self.ground.size();
            let is_inside = (first.x as u32) < columns && (first.y as u32) < rows;
            let [open, passages] = if is_inside { self.ground.tile(first) } else { [0; 2] };
            *tile = [*stamp, open, passages, 0, 0, 0, 0, 0];
        }
        for loss in 0..3 {
            let (seeds, slot) = (cells[loss] & tile[FREE], slots[loss].min(2));
            if seeds != 0 {
                if tile[SEEDS + slot] == 0 {
                    pending[slot].push(first);
                }
                tile[SEEDS + slot] |= seeds;
            }
        }
        tile[FREE]
    }

    /// Floods a tile from its seeds and sows what lies one step further. It gives the cells reached, and those of them
    /// that may have a passage.
    #[inline(always)]
    fn spread(&mut self, first: Spot, slots: [usize; 3]) -> [u64; 2] {
        let (index, compass, slot) = (self.index(first), self.compass(), slots[0].min(2));
        let (tile, losses) = (&mut self.memory.tiles[index], compass.losses(first));
        let (free, mut reached) = (tile[FREE], std::mem::take(&mut tile[SEEDS + slot]) & tile[FREE]);
        if reached == 0 {
            return [0; 2];
        }
        let grow = |cells: u64| cells | within(among(losses[0], cells)) & free;
        loop {
            let grown = grow(grow(reached));
            reached = grow(grown);
            if reached == grown {
                break;
            }
        }
        tile[FREE] ^= reached;
        tile[ROUND] |= if slot != 1 { reached } else { 0 };
        tile[ROUND + 1] |= if slot != 0 { reached } else { 0 };
        let at_passages = reached & tile[PASSAGES];
        let movers = [among(losses[0], reached), among(losses[1], reached), among(losses[2], reached)];
        self.sow(first, [0, within(movers[1]), within(movers[2])], slots);
        if G::WAYS > 4 {
            self.cross::<4>(first, &movers, slots);
            self.cross::<5>(first, &movers, slots);
        }
        // The last one sown is flooded first, and keeping to the goal's diagonal leaves most ways open.
        let [across, down] = compass.offsets(first);
        let upright_first = across.abs() > down.abs();
        for upright in [upright_first, !upright_first] {
            if upright {
                self.cross::<0>(first, &movers, slots);
                self.cross::<2>(first, &movers, slots);
            } else {
                self.cross::<3>(first, &movers, slots);
                self.cross::<1>(first, &movers, slots);
            }
        }
        if G::WAYS == 8 {
            self.cross::<6>(first, &movers, slots);
            self.cross::<7>(first, &movers, slots);
        }
        [reached, at_passages]
    }

    #[inline(always)]
    fn cross<const STEP: usize>(&mut self, first: Spot, movers: &[Movers; 3], slots: [usize; 3]) {
        let cells = [beyond(movers[0], STEP), beyond(movers[1], STEP), beyond(movers[2], STEP)];
        if cells[0] | cells[1] | cells[2] != 0 {
            self.sow(first.moved(STEP, 8), cells, slots);
        }
    }

    #[inline(never)]
    fn begin_passages(&mut self, first: Spot, cells: u64) -> Option<()> {
        let compass = self.compass();
        for bit in ones(cells).map(|bit| bit as i32) {
            let from = Spot { x: first.x + bit % 8, y: first.y + bit / 8, z: first.z };
            self.ground.for_each_passage(from, |to, length, number| {
                let loss = length.saturating_add_signed(compass.distance(to) - compass.distance(from));
                self.memory.passages.push(Reverse((self.round + loss, to, from, number)));
            })?;
        }
        Some(())
    }

    #[inline(always)]
    fn end_passages(&mut self, slots: [usize; 3]) {
        while let Some(&Reverse((_, to, from, number))) = self.memory.passages.peek().filter(|it| it.0.0 <= self.round)
        {
            self.memory.passages.pop();
            if self.sow(to.first_of_tile(), [to.bit(), 0, 0], slots) & to.bit() != 0 {
                self.memory.arrivals.insert(to, (from, number));
            }
        }
    }

    /// The length of the way to a cell, modulo 3, if it has been reached.
    #[inline(always)]
    fn length(&self, at: Spot) -> Option<u64> {
        let tile = &self.memory.tiles[self.index(at)];
        let mark = u64::from(tile[ROUND] & at.bit() != 0) + 2 * u64::from(tile[ROUND + 1] & at.bit() != 0);
        (tile[STAMP] == self.memory.stamp && mark != 0).then(|| (mark + 2 * self.compass().distance(at) as u64) % 3)
    }

    /// Calls `visit` with each cell of the route, from the goal back to the one after the start, and with how it was
    /// reached: by one of the steps, or by a passage. It goes straight on where it can.
    pub fn trace(&self, mut visit: impl FnMut(Spot, Result<usize, u32>)) -> Option<()> {
        let ([start, mut at], mut step) = (self.ends, 0);
        let mut length = self.length(at)?;
        while at != start {
            let may_pass = G::HAS_PASSAGES && self.memory.tiles[self.index(at)][PASSAGES] & at.bit() != 0;
            if may_pass && let Some(&(from, number)) = self.memory.arrivals.get(&at) {
                visit(at, Err(number));
                (at, length) = (from, self.length(from)?);
                continue;
            }
            length = [2, 0, 1][length as usize];
            let leads_here = |step: usize| self.length(at.moved(step, -1)) == Some(length);
            if !leads_here(step) {
                step = (0..G::WAYS).find(|&step| leads_here(step))?;
            }
            visit(at, Ok(step));
            at = at.moved(step, -1);
        }
        Some(())
    }
}

#[inline(always)]
fn among(mut movers: Movers, cells: u64) -> Movers {
    movers.iter_mut().for_each(|mover| *mover &= cells);
    movers
}
