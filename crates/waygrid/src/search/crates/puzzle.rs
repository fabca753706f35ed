//! A level with crates as a graph: where each step leads, what it costs, and which cells must end up with a crate.

use crate::error::Result;
use crate::search::best_first::shortest_paths;
use crate::search::meter::Meter;

/// A number for a cell that is no wall.
pub(super) type Vertex = u32;

/// Where a step that is barred leads. It always counts as occupied.
pub(super) const NOWHERE: Vertex = 0;

pub(super) const NO_WAY: u64 = u64::MAX;

/// Prices are in the board's units. Tables of steps are indexed by `vertex * directions + direction`.
#[derive(Debug, Default)]
pub(super) struct Puzzle {
    pub directions: usize,
    /// Where a step leads, for the walker and for a crate alike.
    pub ahead: Vec<Vertex>,
    /// Where the step that enters a vertex comes from.
    pub behind: Vec<Vertex>,
    /// Of the step that enters a vertex.
    pub prices: Vec<u64>,
    /// The price of every step, if all are the same.
    pub uniform_price: Option<u64>,
    /// Added to a step that pushes.
    pub push_price: u64,
    /// Whether every step can be taken back.
    pub is_symmetric: bool,
    pub starts: Vec<Vertex>,
    /// In order.
    pub crates: Vec<Vertex>,
    /// The plates that the goal cannot do without.
    pub targets: Vec<Vertex>,
    /// By vertex: whether the walker may end there.
    pub is_end: Vec<bool>,
}

impl Puzzle {
    pub fn vertices(&self) -> usize {
        self.is_end.len()
    }

    /// How many crates need not be on a target.
    pub fn spare_crates(&self) -> usize {
        self.crates.len().saturating_sub(self.targets.len())
    }

    #[inline(always)]
    pub fn slot(&self, vertex: Vertex, direction: usize) -> usize {
        vertex as usize * self.directions + direction
    }

    #[inline(always)]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.ahead[self.slot(vertex, 0)..][..self.directions]
    }

    /// For each direction: where the walker stands to push the crate on a vertex, and where the crate goes.
    #[inline(always)]
    pub fn pushes(&self, vertex: Vertex) -> impl Iterator<Item = (Vertex, Vertex)> {
        let behind = &self.behind[self.slot(vertex, 0)..][..self.directions];
        behind.iter().copied().zip(self.neighbours(vertex).iter().copied())
    }

    /// By vertex, the least price of the pushes that bring a lone crate to a target, with the walker free to be
    /// wherever it is needed.
    pub fn push_costs(&self, target: Vertex) -> Result<Vec<u64>> {
        self.costs_to([target], |to, direction| {
            let from = self.behind[self.slot(to, direction)];
            let slot = self.slot(from, direction);
            (self.behind[slot] != NOWHERE).then(|| (from, self.prices[slot] + self.push_price))
        })
    }

    /// By vertex, the least price of the way to an end with no crates about.
    pub fn walk_costs(&self) -> Result<Vec<u64>> {
        let ends = (0..).zip(&self.is_end).filter(|&(_, &is_end)| is_end).map(|(vertex, _)| vertex);
        self.costs_to(ends, |to, direction| {
            let slot = self.slot(to, direction);
            (self.behind[slot] != NOWHERE).then(|| (self.behind[slot], self.prices[slot]))
        })
    }

    /// Dijkstra's algorithm backwards. `edge_into` gives the source and the price of an edge.
    fn costs_to(
        &self,
        ends: impl IntoIterator<Item = Vertex>,
        edge_into: impl Fn(Vertex, usize) -> Option<(Vertex, u64)>,
    ) -> Result<Vec<u64>> {
        let (sources, edge_into) = (ends.into_iter().map(|end| (end, 0.0)), &edge_into);
        let edges = |to, cost| {
            let edges = (0..self.directions).filter_map(move |direction| edge_into(to, direction));
            Ok(edges.map(move |(from, price)| (from, 0, cost + price as f64)))
        };
        let paths = shortest_paths(self.vertices(), sources, edges, f64::INFINITY, &mut Meter::unlimited())?;
        // Infinity converts to `NO_WAY`.
        Ok(paths.iter().map(|path| path.cost as u64).collect())
    }
}
