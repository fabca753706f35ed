//! The least cost from every node to a goal, with no dangers and no other walkers.

use waygrid_walls::support::prefetch::prefetch;

use crate::graph::{Adjacency, Cost, Graph, Node, UNREACHABLE};

/// The most buckets in the open list. With dearer edges they are wider than the cheapest, and some nodes are settled twice.
const MOST_BUCKETS: Cost = 1 << 10;

/// A table of those costs. There is one for each goal, so it is as narrow as they allow.
#[derive(Clone, Debug)]
pub struct Distances {
    /// In multiples of `unit`. Empty if they do not fit.
    narrow: Vec<u16>,
    unit: Cost,
    wide: Vec<Cost>,
}

impl Distances {
    /// The costs to the nearest of some nodes.
    pub fn to(graph: &Graph, ends: impl IntoIterator<Item = Node>) -> Self {
        Self::over(&graph.backward, &Vec::from_iter(ends))
    }

    /// The same over edges that are given backward.
    pub(crate) fn over(edges: &Adjacency, ends: &[Node]) -> Self {
        let unit = edges.least.max(1);
        if let Some(narrow) = (edges.prices.is_empty() && edges.price > 0).then(|| breadth_first(edges, ends)).flatten()
        {
            return Self { narrow, unit, wide: Vec::new() };
        }
        let wide = by_buckets(edges, ends);
        if wide.iter().fold(true, |fits, &cost| fits & (cost < u16::MAX.into() || cost == UNREACHABLE)) {
            return Self { narrow: wide.iter().map(|&cost| cost as u16).collect(), unit: 1, wide: Vec::new() };
        }
        Self { narrow: Vec::new(), unit, wide }
    }

    /// From costs in which the greatest number means that there is no way.
    pub(crate) fn of_narrow(narrow: Vec<u16>) -> Self {
        Self { narrow, unit: 1, wide: Vec::new() }
    }

    /// A node's cost, or [`UNREACHABLE`].
    #[inline(always)]
    pub fn at(&self, node: Node) -> Cost {
        match self.narrow.get(node as usize) {
            Some(&u16::MAX) => UNREACHABLE,
            Some(&units) => Cost::from(units) * self.unit,
            None => self.wide[node as usize],
        }
    }

    /// Fetches some nodes' costs into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, nodes: &[Node]) {
        nodes.iter().for_each(|&node| prefetch(&self.narrow, node as usize));
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.narrow[..]) + size_of_val(&self.wide[..])
    }
}

/// Each node's number of edges from the ends; `None` if one is too many.
fn breadth_first(edges: &Adjacency, ends: &[Node]) -> Option<Vec<u16>> {
    let (mut steps, mut queue) = (vec![u16::MAX; edges.nodes()], vec![0; edges.nodes() + ends.len() + 1]);
    ends.iter().for_each(|&end| steps[end as usize] = 0);
    queue[..ends.len()].copy_from_slice(ends);
    let (mut head, mut tail) = (0, ends.len());
    while head < tail {
        let node = queue[head];
        let further = Some(steps[node as usize] + 1).filter(|&it| it < u16::MAX)?;
        // With no branch, as whether a node is new cannot be predicted.
        let mut visit = |next: Node| {
            let known = steps[next as usize];
            (queue[tail], steps[next as usize]) = (next, known.min(further));
            tail += usize::from(known == u16::MAX);
        };
        match edges.fours.get(node as usize) {
            Some(four) => four.iter().for_each(|&next| visit(next)),
            None => edges.targets[edges.range(node)].iter().for_each(|&next| visit(next)),
        }
        head += 1;
    }
    Some(steps)
}

/// Dial's algorithm, with buckets as wide as the cheapest edge.
fn by_buckets(edges: &Adjacency, ends: &[Node]) -> Vec<Cost> {
    let shift = edges.least.max(edges.most / MOST_BUCKETS).max(1).ilog2();
    let mask = ((edges.most >> shift) as usize + 2).next_power_of_two() - 1;
    let (mut costs, mut buckets) = (vec![UNREACHABLE; edges.nodes()], vec![Vec::new(); mask + 1]);
    ends.iter().for_each(|&end| costs[end as usize] = 0);
    let (mut batch, mut bucket, mut waiting) = (ends.to_vec(), 0, ends.len());
    while waiting > 0 {
        waiting -= batch.len();
        for node in batch.drain(..) {
            let cost = costs[node as usize];
            if cost >> shift < bucket {
                continue;
            }
            for edge in edges.range(node).map(|index| edges.edge(index)) {
                let further = cost + edge.price;
                if further < costs[edge.to as usize] {
                    costs[edge.to as usize] = further;
                    buckets[(further >> shift) as usize & mask].push(edge.to);
                    waiting += 1;
                }
            }
        }
        while waiting > 0 && buckets[bucket as usize & mask].is_empty() {
            bucket += 1;
        }
        std::mem::swap(&mut batch, &mut buckets[bucket as usize & mask]);
    }
    costs
}
