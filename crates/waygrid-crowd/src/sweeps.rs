//! Distances to many goals at once, each in one lane of a vector.
//!
//! It is Bellman and Ford's algorithm, row by row of the map, down and up until nothing changes. On open maps that takes a
//! few passes whatever the prices. In a maze it takes too many, and each goal then gets a search of its own.

use waygrid_walls::support::vector::widest;

use crate::distances::Distances;
use crate::graph::{Adjacency, Cost, Edge, Graph, GraphBuilder, Node, UNGUARDED};

/// The goals in one batch.
pub(crate) const LANES: usize = 32;

/// Every price must be below this.
pub(crate) const PRICE_LIMIT: u16 = 1 << 12;

/// Four edges from one node. Any that is lacking is a loop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    pub from: Node,
    pub to: [Node; 4],
    pub prices: [u16; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct Sweeps {
    /// In order of node.
    quads: Vec<Quad>,
    /// Where each row's quads begin, and then their number.
    rows: Vec<usize>,
    /// For each row, those that have an edge into it.
    readers: Vec<Vec<u32>>,
    nodes: usize,
    /// For searches of one goal. It is made when first needed.
    backward: Option<Adjacency>,
    /// Whether a search of one goal is breadth-first, and so quicker.
    is_uniform: bool,
    /// The passes over all quads that the last batch took.
    passes: usize,
    values: Vec<u16>,
    pub work: u64,
}

impl Sweeps {
    /// For a graph whose nodes are in order of place, on a map of some width. `price` gives each edge's.
    pub fn new(graph: &Graph, width: u32, price: impl Fn(Cost) -> u16) -> Self {
        let (mut quads, mut rows, mut row_of, mut last) =
            (Vec::new(), Vec::new(), Vec::with_capacity(graph.nodes()), None);
        for from in 0..graph.nodes() as Node {
            if last.replace(graph.place(from) / width) != last {
                rows.push(quads.len());
            }
            row_of.push(rows.len() as u32 - 1);
            for (nth, edge) in graph.edges(from).filter(|edge| edge.to != from).enumerate() {
                if nth % 4 == 0 {
                    quads.push(Quad { from, to: [from; 4], prices: [0; 4] });
                }
                let last = quads.len() - 1;
                (quads[last].to[nth % 4], quads[last].prices[nth % 4]) = (edge.to, price(edge.price));
            }
        }
        let mut readers = vec![Vec::new(); rows.len()];
        for quad in &quads {
            for to in quad.to {
                let (readers, row) = (&mut readers[row_of[to as usize] as usize], row_of[quad.from as usize]);
                readers.extend((readers.last() != Some(&row)).then_some(row));
            }
        }
        rows.push(quads.len());
        let is_uniform = graph.backward.prices.is_empty();
        Self {
            quads,
            rows,
            readers,
            nodes: graph.nodes(),
            backward: None,
            is_uniform,
            passes: 8,
            values: Vec::new(),
            work: 0,
        }
    }

    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// For changing prices.
    pub fn quads_mut(&mut self) -> &mut [Quad] {
        (self.backward, self.is_uniform) = (None, false);
        &mut self.quads
    }

    /// The table for each of at most [`LANES`] goals.
    pub fn tables(&mut self, goals: &[&[Node]]) -> Vec<Distances> {
        // A search of one goal takes about as long as so many passes.
        let (each, nodes) = (if self.is_uniform { 1 } else { 3 }, self.nodes as u64);
        let one_by_one = each * goals.len() + if self.backward.is_none() { 8 } else { 0 };
        let swept = match goals.len() {
            _ if one_by_one < self.passes => None,
            ..=16 => self.sweep::<16>(goals, 2 * one_by_one),
            _ => self.sweep::<LANES>(goals, 2 * one_by_one),
        };
        swept.unwrap_or_else(|| {
            self.work += (each * goals.len()) as u64 * nodes / 12;
            let backward = self.backward.take().unwrap_or_else(|| self.reversed());
            let backward = self.backward.insert(backward);
            goals.iter().map(|ends| Distances::over(backward, ends)).collect()
        })
    }

    fn reversed(&self) -> Adjacency {
        let (mut graph, mut quads) = (GraphBuilder::new(0), self.quads.iter().peekable());
        for node in 0..self.nodes as Node {
            graph.node([]);
            while let Some(quad) = quads.next_if(|quad| quad.from == node) {
                let edges = quad.to.into_iter().zip(quad.prices);
                edges.for_each(|(to, price)| graph.edge(Edge { to, price: price.into(), guard: UNGUARDED }));
            }
        }
        graph.finish().backward
    }

    /// `None` if it takes more passes than these, or a distance is too great for a lane.
    fn sweep<const N: usize>(&mut self, goals: &[&[Node]], most_passes: usize) -> Option<Vec<Distances>> {
        self.values.clear();
        self.values.resize((self.nodes + 1) * N, u16::MAX);
        // A node's lanes then lie in one line of the cache.
        let start = self.values.as_ptr().align_offset(2 * N) % N;
        let values = &mut self.values[start..].as_chunks_mut::<N>().0[..self.nodes];
        for (lane, ends) in goals.iter().enumerate() {
            ends.iter().for_each(|&end| values[end as usize][lane] = 0);
        }
        let (mut is_due, mut visits, count) = (vec![true; self.readers.len()], 0, self.readers.len());
        let is_settled = widest(
            #[inline(always)]
            || {
                while is_due.contains(&true) && visits <= most_passes * self.quads.len() {
                    for row in (0..count).chain((0..count).rev()) {
                        if std::mem::take(&mut is_due[row]) {
                            let quads = &self.quads[self.rows[row]..self.rows[row + 1]];
                            visits += quads.len();
                            if relax(values, quads) {
                                self.readers[row].iter().for_each(|&reader| is_due[reader as usize] = true);
                            }
                        }
                    }
                }
                !is_due.contains(&true)
            },
        );
        self.work += (visits + goals.len() * self.nodes / 4) as u64 / 16;
        let farthest = values.as_flattened().iter().map(|value| value.wrapping_add(1)).max().unwrap_or(0);
        let is_right = is_settled && farthest.checked_add(PRICE_LIMIT).is_some();
        self.passes = if is_right { visits / self.quads.len().max(1) } else { most_passes.max(self.passes) * 2 };
        is_right.then(|| columns(values, goals.len()))
    }
}

/// Goes along a row both ways, and says whether any value fell.
#[inline(always)]
fn relax<const N: usize>(values: &mut [[u16; N]], quads: &[Quad]) -> bool {
    let mut changes = [0; N];
    // Each quad waits for the one before it, so the two ways take no longer together than one does.
    for (one, other) in quads.iter().zip(quads.iter().rev()) {
        relax_quad(values, one, &mut changes);
        relax_quad(values, other, &mut changes);
    }
    changes != [0; N]
}

#[inline(always)]
fn relax_quad<const N: usize>(values: &mut [[u16; N]], &Quad { from, to, prices }: &Quad, changes: &mut [u16; N]) {
    let (old, mut least) = (values[from as usize], [0; N]);
    let further = [values[to[0] as usize], values[to[1] as usize], values[to[2] as usize], values[to[3] as usize]];
    for lane in 0..N {
        let via = |nth: usize| further[nth][lane].saturating_add(prices[nth]);
        least[lane] = via(0).min(via(2)).min(old[lane]).min(via(1).min(via(3)));
        changes[lane] |= old[lane] ^ least[lane];
    }
    values[from as usize] = least;
}

/// The first lanes, each as a table.
fn columns<const N: usize>(values: &[[u16; N]], count: usize) -> Vec<Distances> {
    let mut columns = Vec::from_iter((0..count).map(|_| Vec::with_capacity(values.len())));
    // A block at a time, which stays in the cache for all the lanes.
    for block in values.chunks(256) {
        for (lane, column) in columns.iter_mut().enumerate().take(N) {
            column.extend(block.iter().map(|lanes| lanes[lane]));
        }
    }
    columns.into_iter().map(Distances::of_narrow).collect()
}
