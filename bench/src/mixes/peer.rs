//! The search that a good programmer writes for one mix: a state packed into a word, flat arrays and a binary heap.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use waygrid::Cell;

use super::generate::{CHARGES, Mix, Rule, TURN};

const ONE: u64 = 1 << 36;
const DIAGONAL: u64 = 97_184_015_999;
const RING: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Bits of a packed state. A rule that the level lacks gets none.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    mask: u32,
}

impl Field {
    fn after(used: &mut u32, values: u32) -> Self {
        let bits = values.next_power_of_two().trailing_zeros();
        *used += bits;
        Self { shift: *used - bits, mask: (1 << bits) - 1 }
    }

    fn get(self, state: u32) -> u32 {
        state >> self.shift & self.mask
    }

    fn set(self, state: u32, value: u32) -> u32 {
        state & !(self.mask << self.shift) | (value & self.mask) << self.shift
    }
}

#[derive(Clone)]
pub struct Peer {
    tiles: Vec<u8>,
    row_bits: u32,
    goal: u32,
    /// 1 for eight ways and 2 for four: the stride through `RING`.
    stride: usize,
    turn: u64,
    slides: bool,
    cell: Field,
    keys: Field,
    heading: Field,
    phase: Field,
    charges: Field,
    lever: Field,
    start: u32,
    states: usize,
    is_uniform: bool,
}

impl Peer {
    fn is_barred(&self, state: u32, at: i32, (dx, dy): (i32, i32)) -> bool {
        let tile = |cell: i32| self.tiles[cell as usize];
        let shut = match tile(at + (dy << self.row_bits) + dx) {
            b'#' => true,
            door @ b'A'..=b'D' => self.keys.get(state) >> (door - b'A') & 1 == 0,
            gate @ (b'o' | b'O') => self.lever.get(state) != u32::from(gate == b'O'),
            _ => false,
        };
        shut || dx * dy != 0 && (tile(at + dx) == b'#' || tile(at + (dy << self.row_bits)) == b'#')
    }

    fn enter(&self, state: u32, at: i32) -> Option<u32> {
        let state = self.cell.set(state, at as u32);
        match self.tiles[at as usize] {
            spike @ (b'^' | b'%') => ((self.phase.get(state) < 2) != (spike == b'^')).then_some(state),
            key @ b'a'..=b'd' => Some(self.keys.set(state, self.keys.get(state) | 1 << (key - b'a'))),
            b'?' => Some(self.lever.set(state, !self.lever.get(state))),
            _ => Some(state),
        }
    }

    #[inline]
    fn moves(&self, state: u32, mut offer: impl FnMut(u32, u64)) {
        let (from, later) = (self.cell.get(state) as i32, self.phase.set(state, self.phase.get(state) + 1));
        for way in (0..8).step_by(self.stride) {
            let (step, offset) = (RING[way], (RING[way].1 << self.row_bits) + RING[way].0);
            if self.is_barred(state, from, step) {
                continue;
            }
            let (mut at, mut next) = (from + offset, self.heading.set(later, (way / self.stride) as u32));
            let length = if way % 2 == 1 { DIAGONAL } else { ONE };
            let mut price = match self.tiles[at as usize] {
                b'~' => length * 3 / 2,
                digit @ b'2'..=b'9' => length * u64::from(digit - b'0'),
                b'x' if self.charges.get(state) == 0 => continue,
                b'x' => {
                    next = self.charges.set(next, self.charges.get(state) - 1);
                    length
                }
                _ => length,
            };
            let eighths = way.abs_diff(self.heading.get(state) as usize * self.stride) as u64;
            price += self.turn * eighths.min(8 - eighths) * ONE / 2;
            while self.tiles[at as usize] == b'='
                && !self.is_barred(state, at, step)
                && self.tiles[(at + offset) as usize] != b'x'
            {
                at += offset;
            }
            if let Some(next) = self.enter(next, at) {
                offer(next, price);
            }
        }
        let tile = self.tiles[from as usize];
        if self.phase.mask > 0 && !(matches!(tile, b'^' | b'%') && self.enter(later, from).is_none()) {
            offer(later, ONE);
        }
    }

    fn bound(&self, state: u32) -> u64 {
        let (at, row) = (self.cell.get(state), (1 << self.row_bits) - 1);
        let a = u64::from((at & row).abs_diff(self.goal & row));
        let b = u64::from((at >> self.row_bits).abs_diff(self.goal >> self.row_bits));
        match (self.slides, self.stride) {
            (true, _) => 0,
            (_, 2) => (a + b) * ONE,
            _ => a.min(b) * DIAGONAL + a.abs_diff(b) * ONE,
        }
    }
}

fn route_to(mut state: u32, start: u32, parents: &[u32]) -> Vec<u32> {
    let mut route = vec![state];
    while state != start {
        state = parents[state as usize];
        route.push(state);
    }
    std::hint::black_box(route)
}

fn flat_astar(level: &Peer, start: u32, states: usize) -> Option<u64> {
    // Costs are held inverted, so that untouched pages of zeros mean "not reached".
    let (mut best, mut parents) = (vec![0u64; states], vec![0u32; states]);
    let mut heap = BinaryHeap::from([(Reverse(0), 0, start)]);
    best[start as usize] = !0;
    while let Some((_, cost, state)) = heap.pop() {
        if !cost < best[state as usize] {
            continue;
        }
        if level.cell.get(state) == level.goal {
            route_to(state, start, &parents);
            return Some(cost);
        }
        level.moves(state, |next, price| {
            if !(cost + price) > best[next as usize] {
                (best[next as usize], parents[next as usize]) = (!(cost + price), state);
                heap.push((Reverse(cost + price + level.bound(next)), cost + price, next));
            }
        });
    }
    None
}

fn flat_bfs(level: &Peer, start: u32, states: usize) -> Option<u64> {
    let (mut parents, mut queue) = (vec![0u32; states], VecDeque::from([start]));
    parents[start as usize] = start;
    while let Some(state) = queue.pop_front() {
        if level.cell.get(state) == level.goal {
            return Some((route_to(state, start, &parents).len() as u64 - 1) * ONE);
        }
        level.moves(state, |next, _| {
            if parents[next as usize] == 0 {
                parents[next as usize] = state;
                queue.push_back(next);
            }
        });
    }
    None
}

impl Peer {
    /// From the map's `S` to its `G`.
    pub fn of(mix: &Mix) -> Self {
        let row = (mix.rows.len() + 2).next_power_of_two();
        let mut tiles = vec![b'#'; row * (mix.rows.len() + 2)];
        for (y, line) in mix.rows.iter().enumerate() {
            tiles[(y + 1) * row + 1..][..line.len()].copy_from_slice(line);
        }
        let (has, mut bits) = (|rule| mix.rules.contains(&rule), 0);
        let stride = 2 - usize::from(has(Rule::Eight));
        let mut field = |wanted: bool, values: u32| Field::after(&mut bits, if wanted { values } else { 1 });
        let peer = Self {
            cell: field(true, tiles.len() as u32),
            keys: field(has(Rule::Keys), 16),
            heading: field(has(Rule::Turns), 8 / stride as u32),
            phase: field(has(Rule::Spikes), 4),
            charges: field(has(Rule::Charges), CHARGES + 1),
            lever: field(has(Rule::Levers), 2),
            slides: has(Rule::Ice),
            row_bits: row.trailing_zeros(),
            turn: if has(Rule::Turns) { TURN.into() } else { 0 },
            is_uniform: ![Rule::Eight, Rule::Turns, Rule::Halves, Rule::Weights].into_iter().any(has),
            states: 1 << bits,
            tiles,
            stride,
            start: 0,
            goal: 0,
        };
        peer.between(mix.find(b'S'), mix.find(b'G'))
    }

    pub fn between(self, start: Cell, goal: Cell) -> Self {
        let index = |cell: Cell| ((cell.y + 1) << self.row_bits) + cell.x + 1;
        // The walker starts facing north, which is heading 0.
        Self { start: self.charges.set(index(start), CHARGES), goal: index(goal), ..self }
    }

    pub fn astar(&self) -> Option<f64> {
        flat_astar(self, self.start, self.states).map(|cost| cost as f64 / ONE as f64)
    }

    /// Whether [`bfs`](Self::bfs) is exact.
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }

    pub fn bfs(&self) -> Option<f64> {
        flat_bfs(self, self.start, self.states).map(|cost| cost as f64 / ONE as f64)
    }
}
