//! Walkers, their goals, and what counts as a collision.

use crate::distances::Distances;
use crate::graph::{Cost, Edge, Graph, Guard, Node, Place, Tick, UNGUARDED};

/// A walker's node at each tick from 0. After the last it stays for ever, for nothing and unharmed, or it leaves.
pub type Path = Vec<Node>;

/// Says when the edges that have guards may be taken.
pub trait Dangers: Sync {
    /// Whether an edge with this guard is survived, if it is begun at `tick`.
    fn allows(&self, guard: Guard, tick: Tick) -> bool;
}

/// For graphs that have no guards.
#[derive(Clone, Copy, Debug)]
pub struct NoDangers;

impl Dangers for NoDangers {
    fn allows(&self, _: Guard, _: Tick) -> bool {
        true
    }
}

/// Where and when a path may end.
#[derive(Clone, Debug)]
pub struct Goal {
    /// In order of node, each with the first tick at which the path may end on it.
    pub ends: Vec<(Node, Tick)>,
    /// To the nearest of those.
    pub distances: Distances,
}

impl Goal {
    /// A goal of these nodes, each from some tick on.
    pub fn new(graph: &Graph, mut ends: Vec<(Node, Tick)>) -> Self {
        ends.sort_unstable();
        Self { distances: Distances::to(graph, ends.iter().map(|&(node, _)| node)), ends }
    }

    /// The first tick at which a path may end on a node.
    #[inline]
    pub fn opens(&self, node: Node) -> Option<Tick> {
        self.ends.binary_search_by_key(&node, |&(node, _)| node).ok().map(|index| self.ends[index].1)
    }
}

/// A walker. Those of one kind share a graph, and may share a goal.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    /// An index into [`Problem::graphs`].
    pub graph: usize,
    /// Its node at tick 0. No two walkers' starts overlap.
    pub start: Node,
    /// An index into [`Problem::goals`].
    pub goal: usize,
}

/// How places are numbered: row by row, and floor by floor.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Lattice {
    pub width: u32,
    pub height: u32,
    pub floors: u32,
    /// Whether the east edge meets the west, and the south the north.
    pub wraps: [bool; 2],
    /// Whether two walkers collide if their diagonals cross.
    pub has_diagonals: bool,
}

impl Lattice {
    /// The number of places.
    pub fn places(&self) -> usize {
        self.width as usize * self.height as usize * self.floors as usize
    }

    /// If going from one place to another in a tick is a diagonal, the ends of the one that crosses it. No other walker may
    /// then go between those, either way.
    #[inline(always)]
    pub fn crossing(&self, from: Place, to: Place) -> Option<[Place; 2]> {
        if !self.has_diagonals {
            return None;
        }
        let [(from_row, from_x), (to_row, to_x)] = [from, to].map(|place| (place / self.width, place % self.width));
        let are_next =
            |one: u32, other: u32, side, wraps| one.abs_diff(other) == 1 || wraps && one.abs_diff(other) == side - 1;
        let is_diagonal = are_next(from_x, to_x, self.width, self.wraps[0])
            && from_row / self.height == to_row / self.height
            && are_next(from_row, to_row, self.height, self.wraps[1]);
        is_diagonal.then(|| [from_row * self.width + to_x, to_row * self.width + from_x])
    }
}

/// To find a path for each walker, with the least sum of costs.
///
/// No two walkers may cover one place at one tick, trade their own places, or [cross](Lattice::crossing).
pub struct Problem<'a> {
    #[allow(missing_docs)]
    pub lattice: Lattice,
    /// One for each kind of walker.
    pub graphs: Vec<Graph>,
    #[allow(missing_docs)]
    pub goals: Vec<Goal>,
    #[allow(missing_docs)]
    pub walkers: Vec<Walker>,
    /// Whether a walker is gone from the tick after its path ends.
    pub leave: bool,
    /// No path may end after this tick. `Tick::MAX` is no deadline.
    pub deadline: Tick,
    #[allow(missing_docs)]
    pub dangers: &'a dyn Dangers,
    /// From this tick on, every goal is open and the dangers repeat. It is `Tick::MAX` if that is too late to say.
    pub settled: Tick,
    /// The ticks after which they do so: 1 if nothing changes any more.
    pub period: Tick,
}

impl Problem<'_> {
    /// No search goes past this tick, and none that would have to may claim a proof. The prices are such that paths of this
    /// length, one for each walker, cost less than [`UNREACHABLE`](crate::UNREACHABLE) together.
    pub const HORIZON: Tick = 1 << 18;

    /// A walker's graph.
    #[inline(always)]
    pub fn graph(&self, walker: usize) -> &Graph {
        &self.graphs[self.walkers[walker].graph]
    }

    /// A walker's goal.
    #[inline(always)]
    pub fn goal(&self, walker: usize) -> &Goal {
        &self.goals[self.walkers[walker].goal]
    }

    /// A walker's least cost with no dangers and no other walkers.
    pub fn distance(&self, walker: usize) -> Cost {
        self.goal(walker).distances.at(self.walkers[walker].start)
    }

    /// The price of an ordinary step.
    pub(crate) fn step_price(&self) -> Cost {
        self.graphs.iter().map(|graph| graph.backward.least).max().unwrap_or(0).max(1)
    }

    /// Whether some move is free. Distances then do not show the way.
    pub(crate) fn has_free_moves(&self) -> bool {
        self.graphs.iter().any(|graph| graph.backward.price == 0 || graph.backward.prices.contains(&0))
    }

    /// The cost of a plan.
    pub(crate) fn total_cost(&self, paths: &[Path]) -> Cost {
        paths.iter().enumerate().filter_map(|(walker, path)| self.cost_of(walker, path)).sum()
    }

    /// The first tick from `earliest` on at which the dangers and goals are as they are at `tick`, now and later.
    #[inline]
    pub fn folded(&self, tick: Tick, earliest: Tick) -> Tick {
        let settled = self.settled.max(earliest);
        if tick > settled { settled + (tick - settled) % self.period } else { tick }
    }

    /// Whether an edge may be begun at a tick.
    #[inline(always)]
    pub fn allows(&self, edge: Edge, tick: Tick) -> bool {
        edge.guard == UNGUARDED || self.dangers.allows(edge.guard, tick)
    }

    /// Whether a walker's path may end on a node at a tick.
    #[inline(always)]
    pub fn may_end(&self, walker: usize, node: Node, tick: Tick) -> bool {
        let goal = self.goal(walker);
        goal.distances.at(node) == 0 && tick <= self.deadline && goal.opens(node).is_some_and(|opens| opens <= tick)
    }

    /// A path without its needless last ticks on one place; `None` if it may not end there.
    pub(crate) fn trimmed(&self, walker: usize, mut path: Path) -> Option<Path> {
        let (graph, &last) = (self.graph(walker), path.last()?);
        let settled = path.iter().rposition(|&node| graph.place(node) != graph.place(last)).map_or(0, |it| it + 1);
        let end = (settled..path.len()).find(|&tick| self.may_end(walker, path[tick], tick as Tick))?;
        path.truncate(end + 1);
        Some(path)
    }

    /// The number and price of the cheapest edge between two nodes that may be begun at a tick.
    #[inline]
    pub fn edge_between(&self, walker: usize, [from, to]: [Node; 2], tick: Tick) -> Option<(usize, Cost)> {
        let edges = &self.graph(walker).forward;
        let open =
            edges.range(from).filter(|&index| edges.targets[index] == to && self.allows(edges.edge(index), tick));
        open.map(|index| (index, edges.edge(index).price)).min_by_key(|&(_, price)| price)
    }

    /// The cost of a walker's path; `None` if it takes an edge that is not there.
    pub fn cost_of(&self, walker: usize, path: &[Node]) -> Option<Cost> {
        let steps = path.windows(2).zip(0..);
        steps.map(|(pair, tick)| Some(self.edge_between(walker, [pair[0], pair[1]], tick)?.1)).sum()
    }
}
