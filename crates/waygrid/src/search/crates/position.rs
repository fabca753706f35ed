//! Crates laid out on a puzzle, and where the walker can go among them without pushing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::puzzle::{NO_WAY, NOWHERE, Puzzle, Vertex};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Push {
    /// The crate's vertex before it, and so the walker's after it.
    pub from: Vertex,
    pub direction: u8,
}

pub(super) struct Position<'a> {
    pub puzzle: &'a Puzzle,
    /// In no order.
    crates: Vec<Vertex>,
    is_occupied: Vec<bool>,
    /// By vertex: the cost of the last walk to it, and the direction of that walk's last step.
    costs: Vec<u64>,
    arrivals: Vec<u8>,
    reached: Vec<Vertex>,
    is_beside_crate: Vec<bool>,
    queue: BinaryHeap<Reverse<(u64, Vertex)>>,
    /// The vertices that all walks have reached, as a measure of time.
    pub walked: u64,
}

impl<'a> Position<'a> {
    /// With no crates.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let vertices = puzzle.vertices();
        Self {
            puzzle,
            crates: Vec::new(),
            is_occupied: (0..vertices).map(|vertex| vertex == NOWHERE as usize).collect(),
            costs: vec![NO_WAY; vertices],
            arrivals: vec![0; vertices],
            reached: Vec::new(),
            is_beside_crate: vec![false; vertices],
            queue: BinaryHeap::new(),
            walked: 0,
        }
    }

    pub fn place(&mut self, crates: &[Vertex]) {
        self.crates.drain(..).for_each(|vertex| self.is_occupied[vertex as usize] = false);
        self.crates.extend_from_slice(crates);
        self.crates.iter().for_each(|&vertex| self.is_occupied[vertex as usize] = true);
    }

    #[inline]
    pub fn crates(&self) -> &[Vertex] {
        &self.crates
    }

    #[inline(always)]
    pub fn is_occupied(&self, vertex: Vertex) -> bool {
        self.is_occupied[vertex as usize]
    }

    #[inline]
    pub fn move_crate(&mut self, from: Vertex, to: Vertex) {
        self.crates.iter_mut().filter(|vertex| **vertex == from).for_each(|vertex| *vertex = to);
        (self.is_occupied[from as usize], self.is_occupied[to as usize]) = (false, true);
    }

    /// What the last walk found a vertex to cost; [`NO_WAY`] if it is out of reach. It is exact for the vertices that
    /// the walk was looking for.
    #[inline(always)]
    pub fn cost(&self, vertex: Vertex) -> u64 {
        self.costs[vertex as usize]
    }

    #[inline(always)]
    pub fn is_reached(&self, vertex: Vertex) -> bool {
        self.cost(vertex) != NO_WAY
    }

    /// Finds the cost to every vertex from which a crate can be pushed. If one is out of reach, it finds all costs.
    pub fn walk_to_crates(&mut self, start: Vertex) {
        let (puzzle, mut is_wanted, mut left) = (self.puzzle, std::mem::take(&mut self.is_beside_crate), 0);
        for (side, _) in self.crates.iter().flat_map(|&vertex| puzzle.pushes(vertex)) {
            left += usize::from(!self.is_occupied(side) & !std::mem::replace(&mut is_wanted[side as usize], true));
        }
        self.walk(start, |vertex| {
            left -= usize::from(is_wanted[vertex as usize]);
            left == 0
        });
        for (side, _) in self.crates.iter().flat_map(|&vertex| puzzle.pushes(vertex)) {
            is_wanted[side as usize] = false;
        }
        self.is_beside_crate = is_wanted;
    }

    /// Visits vertices in order of cost, up to the first at which it `stops`.
    #[inline]
    pub fn walk(&mut self, start: Vertex, mut stops: impl FnMut(Vertex) -> bool) -> Option<Vertex> {
        self.walked += self.reached.len() as u64;
        self.reached.drain(..).for_each(|vertex| self.costs[vertex as usize] = NO_WAY);
        self.reached.push(start);
        self.costs[start as usize] = 0;
        let Self { puzzle, is_occupied, costs, arrivals, reached, queue, .. } = self;
        if let Some(price) = puzzle.uniform_price {
            let mut done = 0;
            while let Some(&at) = reached.get(done) {
                if stops(at) {
                    return Some(at);
                }
                for (direction, &next) in (0..).zip(puzzle.neighbours(at)) {
                    if !is_occupied[next as usize] & (costs[next as usize] == NO_WAY) {
                        (costs[next as usize], arrivals[next as usize]) = (costs[at as usize] + price, direction);
                        reached.push(next);
                    }
                }
                done += 1;
            }
            return None;
        }
        queue.clear();
        queue.push(Reverse((0, start)));
        while let Some(Reverse((cost, at))) = queue.pop() {
            if cost > costs[at as usize] {
                continue;
            }
            if stops(at) {
                return Some(at);
            }
            for (direction, &next) in (0..).zip(puzzle.neighbours(at)) {
                let total = cost + puzzle.prices[puzzle.slot(next, direction.into())];
                if !is_occupied[next as usize] && total < costs[next as usize] {
                    reached.extend((costs[next as usize] == NO_WAY).then_some(next));
                    (costs[next as usize], arrivals[next as usize]) = (total, direction);
                    queue.push(Reverse((total, next)));
                }
            }
        }
        None
    }

    /// Appends the directions of a cheapest walk between two vertices, last first.
    pub fn trace(&mut self, start: Vertex, mut end: Vertex, directions: &mut Vec<u8>) {
        self.walk(start, |vertex| vertex == end);
        while end != start {
            let direction = self.arrivals[end as usize];
            directions.push(direction);
            end = self.puzzle.behind[self.puzzle.slot(end, direction.into())];
        }
    }
}
