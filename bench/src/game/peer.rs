//! A* as a game programmer writes it: flat arrays that are kept between queries, a binary heap and whole prices.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::script::{KINDS, SIDE};

const STRIDE: usize = SIDE + 2;
/// Their ratio is within 1e-9 of the square root of 2.
const STRAIGHT: u64 = 33_461;
const DIAGONAL: u64 = 47_321;

pub struct Peer {
    /// For each kind of unit, with a border. 0 is a wall.
    costs: [Vec<u8>; 3],
    /// For each cell: the query that last reached it, its parent and its cost.
    labels: Vec<(u32, u32, u64)>,
    query: u32,
    heap: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

fn place(index: usize) -> usize {
    (index / SIDE + 1) * STRIDE + index % SIDE + 1
}

impl Peer {
    pub fn new(map: &[u8]) -> Self {
        let (costs, labels) = ([(); 3].map(|()| vec![0; STRIDE * STRIDE]), vec![(0, 0, 0); STRIDE * STRIDE]);
        let mut peer = Self { costs, labels, query: 0, heap: BinaryHeap::new() };
        map.iter().enumerate().for_each(|(index, &character)| peer.set(index, character));
        peer
    }

    pub fn set(&mut self, index: usize, character: u8) {
        for (costs, (_, forest, water)) in self.costs.iter_mut().zip(KINDS) {
            costs[place(index)] = match character {
                b'f' => forest,
                b'~' => water,
                _ => u8::from(character == b'.'),
            };
        }
    }

    /// The cost of a cheapest route and its cells, last first.
    pub fn route(&mut self, kind: usize, from: usize, to: usize, avoided: &[usize]) -> Option<(f64, Vec<u32>)> {
        let hide = |&index: &usize| (place(index), std::mem::take(&mut self.costs[kind][place(index)]));
        let hidden = Vec::from_iter(avoided.iter().filter(|&&index| index != from).map(hide));
        let found = self.search(kind, place(from), place(to));
        hidden.into_iter().for_each(|(at, cost)| self.costs[kind][at] = cost);
        let parent = |&at: &u32| Some(self.labels[at as usize].1).filter(|&parent| parent != at);
        found.map(|cost| {
            (cost as f64 / STRAIGHT as f64, std::iter::successors(Some(place(to) as u32), parent).collect())
        })
    }

    fn search(&mut self, kind: usize, start: usize, goal: usize) -> Option<u64> {
        let estimate = |at: usize| {
            let (across, down) =
                ((at % STRIDE).abs_diff(goal % STRIDE) as u64, (at / STRIDE).abs_diff(goal / STRIDE) as u64);
            STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * across.min(down)
        };
        self.query += 1;
        self.heap.clear();
        self.labels[start] = (self.query, start as u32, 0);
        self.heap.push(Reverse((estimate(start), estimate(start), start as u32)));
        let costs = &self.costs[kind];
        while let Some(Reverse((key, rest, at))) = self.heap.pop() {
            let (at, cost) = (at as usize, key - rest);
            if cost > self.labels[at].2 {
                continue;
            }
            if at == goal {
                return Some(cost);
            }
            for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)] {
                let (beside, ahead) = (at.wrapping_add_signed(dx), at.wrapping_add_signed(dy * STRIDE as isize));
                let (next, is_diagonal) = (ahead.wrapping_add_signed(dx), dx != 0 && dy != 0);
                if costs[next] == 0 || is_diagonal && (costs[beside] == 0 || costs[ahead] == 0) {
                    continue;
                }
                let total = cost + u64::from(costs[next]) * if is_diagonal { DIAGONAL } else { STRAIGHT };
                if self.labels[next].0 != self.query || total < self.labels[next].2 {
                    self.labels[next] = (self.query, at as u32, total);
                    self.heap.push(Reverse((total + estimate(next), estimate(next), next as u32)));
                }
            }
        }
        None
    }
}
