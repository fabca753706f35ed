//! Walkers that are moved a tick at a time, while their goals change.

use crate::distances::Distances;
use crate::graph::{Cost, Graph, Node, UNGUARDED, UNREACHABLE};
use crate::pibt::{Number, Pibt, Wishes};
use crate::problem::{Dangers, Lattice};

/// A walker before a tick.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    /// The number of its graph.
    pub graph: usize,
    #[allow(missing_docs)]
    pub node: Node,
    /// From [`Traffic::tables`], if it has a goal.
    pub table: Option<&'a Distances>,
    /// The ticks for which it has been on its way.
    pub age: u32,
}

/// The graphs of some kinds of walker, and what it takes to move a crowd on them.
#[derive(Debug)]
pub struct Traffic {
    graphs: Vec<Graph>,
    pibt: Pibt,
}

struct Now<'a> {
    graphs: &'a [Graph],
    movers: Vec<Mover<'a>>,
    dangers: &'a dyn Dangers,
}

impl Wishes for Now<'_> {
    #[inline(always)]
    fn graphs(&self) -> &[Graph] {
        self.graphs
    }

    #[inline(always)]
    fn kind(&self, walker: usize) -> usize {
        self.movers[walker].graph
    }

    #[inline(always)]
    fn distances(&self, walker: usize) -> Option<&Distances> {
        self.movers[walker].table
    }

    #[inline(always)]
    fn options(&self, walker: usize, node: Node, mut offer: impl FnMut(Node, Cost)) {
        let (graph, table) = (self.graph(walker), self.distances(walker));
        let distance = |node| table.map_or(0, |table| table.at(node));
        let edges = graph.edges(node).filter(|edge| edge.guard == UNGUARDED || self.dangers.allows(edge.guard, 0));
        let (here, mut is_offered) = (distance(node), false);
        for edge in edges.clone().filter(|edge| distance(edge.to) < UNREACHABLE) {
            let stays = graph.place(edge.to) == graph.place(node);
            let price = if edge.to == node { graph.forward.least } else { edge.price };
            offer(
                edge.to,
                if stays && here == 0 && distance(edge.to) == 0 { 0 } else { distance(edge.to) + price + 1 },
            );
            is_offered = true;
        }
        // It gives its goal up only to survive.
        edges.filter(|_| !is_offered).for_each(|edge| offer(edge.to, edge.price));
    }

    #[inline(always)]
    fn leaves(&self) -> bool {
        false
    }
}

impl Traffic {
    /// The most walkers that it can move.
    pub const MOST_WALKERS: usize = 65_000;

    #[allow(missing_docs)]
    pub fn new(lattice: Lattice, graphs: Vec<Graph>) -> Self {
        Self { pibt: Pibt::new(lattice, &graphs), graphs }
    }

    /// A table that leads to each of some goals in a graph. It is 0 on the goal's nodes.
    pub fn tables(&mut self, graph: usize, goals: &[&[Node]]) -> Vec<Distances> {
        goals.iter().map(|ends| Distances::over(&self.graphs[graph].backward, ends)).collect()
    }

    /// Each walker's next node, and the number of the edge to it; none if it is stuck. The tick is 0 for the dangers.
    pub fn step<'a>(
        &mut self,
        movers: impl Iterator<Item = Mover<'a>>,
        dangers: &dyn Dangers,
    ) -> Vec<(Node, Option<usize>)> {
        let reachable =
            |mover: Mover<'a>| Mover { table: mover.table.filter(|it| it.at(mover.node) < UNREACHABLE), ..mover };
        let now = Now { graphs: &self.graphs, movers: movers.map(reachable).collect(), dangers };
        let is_open = |graph: &Graph, index| {
            let guard = graph.forward.edge(index).guard;
            guard == UNGUARDED || dangers.allows(guard, 0)
        };
        // Those that cannot stay go first, and then those that have been on their way for longest.
        let priority = |(mover, walker): (&Mover, u64)| {
            let graph = &self.graphs[mover.graph];
            let stays = |index: usize| {
                graph.place(graph.forward.targets[index]) == graph.place(mover.node) && is_open(graph, index)
            };
            let age = mover.table.map_or(0, |_| mover.age.saturating_add(1));
            u64::from(graph.forward.range(mover.node).rev().any(stays)) << 48 | u64::from(!age) << 16 | walker
        };
        let mut order = Vec::from_iter(now.movers.iter().zip(0..).map(priority));
        order.sort_unstable();
        let order = Vec::from_iter(order.into_iter().map(|key| key as Number));
        let (from, mut to) = (Vec::from_iter(now.movers.iter().map(|mover| mover.node)), Vec::new());
        self.pibt.step(&now, &from, &order, &[], &mut to);
        let edge = |(mover, to): (&Mover, Node)| {
            let (graph, edges) = (&self.graphs[mover.graph], &self.graphs[mover.graph].forward);
            let found = edges.range(mover.node).filter(|&index| edges.targets[index] == to && is_open(graph, index));
            (to, found.min_by_key(|&index| edges.edge(index).price))
        };
        now.movers.iter().zip(to).map(edge).collect()
    }
}
