//! The least cost from every node to a goal, with no dangers and no other walkers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::{Cost, Graph, Node, UNREACHABLE};

/// A table of those costs.
#[derive(Clone, Debug)]
pub struct Distances(Vec<Cost>);

impl Distances {
    /// The costs to the nearest of some nodes.
    pub fn to(graph: &Graph, ends: impl IntoIterator<Item = Node>) -> Self {
        let mut costs = vec![UNREACHABLE; graph.nodes()];
        let mut open = BinaryHeap::from_iter(ends.into_iter().map(|end| Reverse((0, end))));
        open.iter().for_each(|&Reverse((_, end))| costs[end as usize] = 0);
        while let Some(Reverse((cost, node))) = open.pop() {
            for edge in graph.backward.range(node).map(|index| graph.backward.edge(index)) {
                if cost + edge.price < costs[edge.to as usize] {
                    costs[edge.to as usize] = cost + edge.price;
                    open.push(Reverse((cost + edge.price, edge.to)));
                }
            }
        }
        Self(costs)
    }

    /// A node's cost, or [`UNREACHABLE`].
    #[inline(always)]
    pub fn at(&self, node: Node) -> Cost {
        self.0[node as usize]
    }
}
