//! Walkers that are moved a tick at a time, while their goals change.

use std::hint::select_unpredictable;

use crate::distances::Distances;
use crate::graph::{Cost, Edge, Graph, Node, Place, UNGUARDED, UNREACHABLE};
use crate::lanes::{COURTESY, Lanes, Trail};
use crate::pibt::{Number, Pibt, Wishes};
use crate::problem::{Dangers, Lattice};
use crate::random::Random;
use crate::sweeps::LANES;

/// Ticks with no progress after which a walker gives way.
const LONGEST_STALL: u32 = 24;

/// A walker before a tick.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    /// The number of its graph.
    pub graph: usize,
    #[allow(missing_docs)]
    pub node: Node,
    /// From [`Traffic::tables`], if it has a goal.
    pub table: Option<&'a Distances>,
    /// Whether it has been at its goal, and only goes back there.
    pub has_arrived: bool,
}

/// A walker after a tick.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Moved {
    pub node: Node,
    pub place: Place,
    /// The number of the edge that it took; `None` if it is stuck.
    pub edge: Option<usize>,
}

/// What decides a walker's priority. It starts as the default with each goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Urgency {
    /// About the ticks for which it has been on its way.
    age: u32,
    /// Its least distance so far, and the ticks since.
    nearest: Cost,
    stalled: u32,
}

impl Urgency {
    fn update(&mut self, distance: Cost, random: &mut Random) {
        if distance == 0 {
            return *self = Self::default();
        }
        self.stalled = if distance < self.nearest || self.age == 0 { 0 } else { self.stalled + 1 };
        (self.age, self.nearest) =
            (self.age.saturating_add(1), if self.stalled == 0 { distance } else { self.nearest });
        // Priority does not help against walkers that it has driven into a dead end. They need it more, to come out.
        if self.stalled > LONGEST_STALL {
            *self = Self {
                age: 1 + random.below(self.age.min(1 << 10) as usize) as u32 / 2,
                nearest: distance,
                stalled: 0,
            };
        }
    }
}

/// The graphs of some kinds of walker, and what it takes to move a crowd on them.
#[derive(Debug)]
pub struct Traffic {
    graphs: Vec<Graph>,
    /// By graph, whether a walker can stay on every node at any tick.
    always_idle: Vec<bool>,
    lanes: Lanes,
    pibt: Pibt,
}

struct Now<'a> {
    graphs: &'a [Graph],
    movers: Vec<Mover<'a>>,
    dangers: &'a dyn Dangers,
    /// What a price of 1 counts for in a table.
    factor: f32,
}

impl Now<'_> {
    #[inline(always)]
    fn allows(&self, edge: Edge) -> bool {
        edge.guard == UNGUARDED || self.dangers.allows(edge.guard, 0)
    }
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
        let edges = graph.edges(node).filter(|&edge| self.allows(edge));
        let (here, mut is_offered, mut is_lost) = (distance(node), false, false);
        for edge in edges.clone() {
            if distance(edge.to) == UNREACHABLE {
                is_lost = true;
                continue;
            }
            let stays = graph.place(edge.to) == graph.place(node);
            let price = if edge.to == node { graph.backward.least } else { edge.price };
            let price = (price as f32 * self.factor) as Cost;
            offer(
                edge.to,
                if stays && here == 0 && distance(edge.to) == 0 { 0 } else { distance(edge.to) + price + 1 },
            );
            is_offered = true;
        }
        // It gives its goal up only if it must.
        for edge in edges.take_while(|_| is_lost).filter(|edge| distance(edge.to) == UNREACHABLE) {
            if !is_offered || graph.place(edge.to) == graph.place(node) {
                offer(edge.to, UNREACHABLE / 2);
            }
        }
    }

    #[inline(always)]
    fn courtesy(&self) -> Cost {
        COURTESY
    }

    #[inline(always)]
    fn blur(&self) -> Cost {
        0
    }

    #[inline(always)]
    fn rests(&self, _: usize, _: Node) -> bool {
        false
    }

    #[inline(always)]
    fn settles(&self, walker: usize) -> bool {
        self.movers[walker].has_arrived
    }

    #[inline(always)]
    fn leaves(&self) -> bool {
        false
    }
}

impl Traffic {
    /// The most walkers that it can move.
    pub const MOST_WALKERS: usize = 65_000;

    /// The most goals that [`tables`](Self::tables) takes. It is nearly as quick for them as for one.
    pub const BATCH: usize = LANES;

    #[allow(missing_docs)]
    pub fn new(lattice: Lattice, graphs: Vec<Graph>) -> Self {
        let always_idle = graphs.iter().map(|it| (0..it.nodes() as Node).all(|node| it.can_idle(node))).collect();
        Self { pibt: Pibt::new(lattice, &graphs), lanes: Lanes::new(lattice, &graphs), always_idle, graphs }
    }

    /// A table that leads to each of some goals in a graph, clear of the routes that are counted. It is 0 on the goal's nodes.
    pub fn tables(&mut self, graph: usize, goals: &[&[Node]]) -> Vec<Distances> {
        self.lanes.tables(graph, goals)
    }

    /// Counts the route that a walker will take by its table.
    pub fn count(&mut self, graph: usize, node: Node, table: &Distances) -> Trail {
        self.lanes.add(graph, node, table)
    }

    /// Counts a route no longer.
    pub fn forget(&mut self, trail: Trail) {
        self.lanes.remove(&trail);
    }

    /// Moves each walker. The tick is 0 for the dangers.
    pub fn step<'a>(
        &mut self,
        walkers: impl Iterator<Item = (Mover<'a>, &'a mut Urgency)>,
        dangers: &dyn Dangers,
    ) -> Vec<Moved> {
        let (mut movers, mut urgencies): (Vec<_>, Vec<_>) = walkers.unzip();
        for mover in &movers {
            mover.table.iter().for_each(|table| table.prefetch(&[mover.node]));
        }
        for (mover, urgency) in movers.iter_mut().zip(&mut urgencies) {
            mover.table = mover.table.filter(|table| table.at(mover.node) < UNREACHABLE);
            urgency.update(mover.table.map_or(0, |table| table.at(mover.node)), &mut self.pibt.random);
        }
        let now = Now { graphs: &self.graphs, movers, dangers, factor: self.lanes.factor };
        // Those that cannot stay go first, then those that come out of dead ends, and then the oldest.
        let priority = |(mover, walker): (&Mover, usize)| {
            let (graph, at) = (&self.graphs[mover.graph], self.graphs[mover.graph].place(mover.node));
            let stays = |edge: Edge| graph.place(edge.to) == at && now.allows(edge);
            let can_stay = self.always_idle[mover.graph] || graph.edges(mover.node).any(stays);
            let class = u64::from(can_stay) << 1 | u64::from(!self.pibt.is_emerging(&now, walker, at));
            class << 48 | u64::from(!urgencies[walker].age) << 16 | walker as u64
        };
        let mut order = Vec::from_iter(now.movers.iter().zip(0..).map(priority));
        order.sort_unstable();
        let order = Vec::from_iter(order.into_iter().map(|key| key as Number));
        let (from, mut to) = (Vec::from_iter(now.movers.iter().map(|mover| mover.node)), Vec::new());
        self.pibt.step(&now, &from, &order, &[], &mut to);
        let moved = |(mover, node): (&Mover, Node)| {
            let (graph, mut best) = (&self.graphs[mover.graph], (Cost::MAX, 0));
            for index in graph.forward.range(mover.node) {
                let edge = graph.forward.edge(index);
                let price = select_unpredictable(now.allows(edge) & (edge.to == node), edge.price, Cost::MAX);
                best = select_unpredictable(price < best.0, (price, index), best);
            }
            Moved { node, place: graph.place(node), edge: (best.0 < Cost::MAX).then_some(best.1) }
        };
        now.movers.iter().zip(to).map(moved).collect()
    }
}
