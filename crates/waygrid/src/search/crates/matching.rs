//! The cheapest way to give each target a crate of its own, were each crate alone on the map.
//!
//! That is a lower bound on the price of the pushes to come, since each push moves one crate along one edge. It is found
//! by the Hungarian method, which mends the last matching with one augmenting path for each crate that has moved.

use super::puzzle::{NO_WAY, Puzzle, Vertex};
use crate::error::Result;

/// No cost in the table is greater, but for [`IMPOSSIBLE`], which exceeds any sum of them.
const GREATEST: i64 = 1 << 40;
const IMPOSSIBLE: i64 = 1 << 50;
pub(super) const MOST_CRATES: usize = 256;

const UNMATCHED: Vertex = Vertex::MAX;

/// The columns are the targets, and then one for each spare crate, which takes any crate for nothing.
pub(super) struct Matching {
    size: usize,
    /// By vertex and column.
    costs: Vec<i64>,
    /// By column: its crate, and its dual price.
    crates: Vec<Vertex>,
    duals: Vec<i64>,
    /// By vertex.
    is_matched: Vec<bool>,
    /// For the search for an augmenting path, by column: its distance, and the column before it.
    paths: Vec<(i64, usize)>,
    /// The columns, those that the search has settled last.
    order: Vec<usize>,
    /// The entries of the table that have been read, as a measure of time.
    pub work: u64,
}

impl Matching {
    /// The puzzle has at least as many crates as targets.
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        let size = puzzle.crates.len();
        let mut costs = vec![0; puzzle.vertices() * size];
        for (column, &target) in puzzle.targets.iter().enumerate() {
            for (row, cost) in costs.chunks_mut(size).zip(puzzle.push_costs(target)?) {
                row[column] = if cost == NO_WAY { IMPOSSIBLE } else { cost.min(GREATEST as u64) as i64 };
            }
        }
        Ok(Self {
            size,
            costs,
            crates: vec![UNMATCHED; size],
            duals: vec![0; size],
            is_matched: vec![false; puzzle.vertices()],
            paths: vec![(0, 0); size],
            order: (0..size).collect(),
            work: 0,
        })
    }

    /// By vertex: whether a crate there is of no use, while every crate is needed.
    pub fn dead_vertices(&self) -> Vec<bool> {
        self.costs.chunks(self.size).map(|row| row.iter().all(|&cost| cost == IMPOSSIBLE)).collect()
    }

    /// [`NO_WAY`] if some target can get no crate.
    pub fn cost(&mut self, crates: &[Vertex], has_crate: impl Fn(Vertex) -> bool) -> u64 {
        for vertex in self.crates.iter_mut().filter(|vertex| **vertex != UNMATCHED && !has_crate(**vertex)) {
            self.is_matched[std::mem::replace(vertex, UNMATCHED) as usize] = false;
        }
        for &vertex in crates {
            if !std::mem::replace(&mut self.is_matched[vertex as usize], true) {
                self.augment(vertex);
            }
        }
        // Only differences between duals matter, and without this they would drift out of range.
        let greatest = self.duals.iter().copied().max().unwrap_or(0);
        self.duals.iter_mut().for_each(|dual| *dual -= greatest);
        let costs = self.crates.iter().enumerate().map(|(column, &it)| self.costs[it as usize * self.size + column]);
        Some(costs.sum::<i64>()).filter(|&sum| sum < IMPOSSIBLE).map_or(NO_WAY, |sum| sum as u64)
    }

    /// Matches one more crate. Each matched crate has a column for which its cost less the dual is least.
    fn augment(&mut self, new: Vertex) {
        let Self { size, costs, crates, duals, paths, order, work, .. } = self;
        let size = *size;
        paths.fill((i64::MAX, size));
        let (mut vertex, mut last, mut offset, mut open) = (new, size, 0, size);
        let length = loop {
            let (row, mut nearest) = (&costs[vertex as usize * size..][..size], (i64::MAX, 0));
            for (place, &column) in order[..open].iter().enumerate() {
                let distance = offset + row[column] - duals[column];
                if distance < paths[column].0 {
                    paths[column] = (distance, last);
                }
                // Among equals, a column with no crate ends the search soonest.
                let rank = 2 * paths[column].0 + i64::from(crates[column] != UNMATCHED);
                nearest = if rank < nearest.0 { (rank, place) } else { nearest };
            }
            (last, *work, open) = (order[nearest.1], *work + open as u64, open - 1);
            order.swap(nearest.1, open);
            vertex = crates[last];
            if vertex == UNMATCHED {
                break paths[last].0;
            }
            offset = paths[last].0 - (costs[vertex as usize * size + last] - duals[last]);
        };
        order[open..].iter().for_each(|&column| duals[column] -= length - paths[column].0);
        while last != size {
            let before = paths[last].1;
            crates[last] = if before == size { new } else { crates[before] };
            last = before;
        }
    }
}
