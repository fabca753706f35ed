//! Adjacency lists, and the cheapest paths backwards over them.

use std::ops::Range;

use crate::analysis::costs::capped_sum;
use crate::error::Result;
use crate::search::Meter;
use crate::search::best_first::{NodeId, ShortestPath, shortest_paths};

#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    pub to: NodeId,
    /// A number that [`StateGraph::action`](super::StateGraph::action) takes.
    pub action: u32,
}

#[derive(Default)]
pub(crate) struct Edges {
    /// Each node's part of `all`.
    ranges: Vec<[u32; 2]>,
    all: Vec<Edge>,
}

impl Edges {
    #[inline]
    pub fn add_node(&mut self) {
        self.ranges.push([0, 0]);
    }

    /// All of one node's edges must be added in a row.
    #[inline]
    pub fn add(&mut self, from: NodeId, edge: Edge) {
        // Growing by a quarter keeps the address space close to the memory limit.
        if self.all.len() == self.all.capacity() {
            self.all.reserve_exact(self.all.len().clamp(16, 1 << 20).max(self.all.len() / 4));
        }
        let ([first, end], next) = (self.ranges[from as usize], self.all.len() as u32);
        self.ranges[from as usize] = [next - (end - first), next + 1];
        self.all.push(edge);
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// With those of its [reverse](Self::reversed).
    pub fn bytes(&self) -> usize {
        2 * (size_of_val(&self.ranges[..]) + size_of_val(&self.all[..]))
    }

    /// The numbers of a node's edges, which are below [`len`](Self::len).
    #[inline]
    pub fn numbers(&self, node: NodeId) -> Range<usize> {
        let [first, end] = self.ranges[node as usize];
        first as usize..end as usize
    }

    #[inline]
    pub fn get(&self, number: usize) -> Edge {
        self.all[number]
    }

    #[inline]
    pub fn of(&self, node: NodeId) -> &[Edge] {
        &self.all[self.numbers(node)]
    }

    /// The same edges, each from its end to its beginning.
    pub fn reversed(&self) -> Self {
        let (mut ranges, mut total) = (vec![[0, 0]; self.ranges.len()], 0);
        self.all.iter().for_each(|edge| ranges[edge.to as usize][1] += 1);
        for range in &mut ranges {
            (*range, total) = ([total; 2], total + range[1]);
        }
        let mut all = vec![Edge::default(); self.all.len()];
        for from in 0..self.ranges.len() as NodeId {
            for edge in self.of(from) {
                let end = &mut ranges[edge.to as usize][1];
                all[*end as usize] = Edge { to: from, ..*edge };
                *end += 1;
            }
        }
        Self { ranges, all }
    }

    /// For each node, a cheapest way within `ceiling` to one of the `ends`, each of which adds a cost of its own. Among
    /// free actions it takes the fewest. The search runs backwards, so a path's `edge` is the first action, and its
    /// `source` is the end.
    pub fn ways_to(
        &self,
        ends: impl Iterator<Item = (NodeId, f64)>,
        price: impl Fn(NodeId, Edge) -> f64,
        ceiling: f64,
        meter: &mut Meter,
    ) -> Result<Vec<ShortestPath>> {
        let (reversed, price) = (self.reversed(), &price);
        let edges_into = |to, cost| {
            let total = move |edge: &Edge| capped_sum(cost, price(edge.to, Edge { to, ..*edge }));
            Ok(reversed.of(to).iter().map(move |edge| (edge.to, edge.action, total(edge))))
        };
        shortest_paths(self.ranges.len(), ends, edges_into, ceiling, meter)
    }
}
