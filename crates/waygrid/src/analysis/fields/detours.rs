//! The cheapest ways on for many walkers at once, searched only as far as states whose way is known.
//!
//! It works in rounds. A round expands more states, in order of how far the way to them exceeds the heuristic of its
//! start. It then works out costs backwards, as though the heuristics of the unexpanded states were exact. A way that
//! ends on a state whose cost is known is then a cheapest one.

use super::table::Next;
use crate::analysis::graph::{Edge, Edges, NO_NODE, NodeId, StateGraph, StateIndex, TimedIndex};
use crate::error::Result;
use crate::level::{Cell, Grid};
use crate::model::{State, Stepper};
use crate::search::Meter;
use crate::search::best_first::{BestFirst, Log, Node, ShortestPath, StateSpace};

#[derive(Clone, Copy)]
pub(super) enum Estimate {
    /// `None` if there is no way.
    Exact(Option<Next>),
    AtLeast(f64),
}

impl Estimate {
    fn cost(self) -> f64 {
        match self {
            Self::Exact(next) => next.map_or(f64::INFINITY, |next| next.cost),
            Self::AtLeast(heuristic) => heuristic,
        }
    }
}

pub(super) struct Detours {
    states: StateIndex,
    index: TimedIndex,
    /// By pair of a node and a tick.
    estimates: Vec<Estimate>,
}

impl Detours {
    /// Finds the way within `ceiling` for each walker, which is a cell, a state and a tick.
    pub fn search(
        graph: StateGraph,
        walkers: &[(Cell, State, u64)],
        ceiling: f64,
        estimate: impl Fn(&Stepper, (Cell, State, u64)) -> Estimate,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut space = DetourSpace {
            index: TimedIndex::new(graph.calendar),
            graph,
            estimate,
            ceiling,
            starts: Vec::new(),
            quota: 0,
            edges: Edges::default(),
            estimates: Vec::new(),
            is_expanded: Vec::new(),
            ways: Vec::new(),
            is_proved: Vec::new(),
        };
        for &(at, state, tick) in walkers {
            let node = space.graph.node(at, state, NO_NODE);
            let start = space.pair(node, tick);
            space.starts.push(start);
        }
        space.graph.check_size(0, 0)?;
        let mut search = BestFirst::default();
        while space.starts.iter().any(|&start| !space.is_solved(start)) {
            // Each round about doubles the number of pairs.
            space.quota = space.estimates.len() + 16;
            search.start(&mut space, f64::INFINITY, true)?;
            search.run_while(&mut space, meter, |space, _, _, _| Ok(space.quota > 0))?;
            space.work_back(meter)?;
        }
        let solved = (0..).zip(&space.estimates).map(|(id, &estimate)| match space.ways.get(id as usize) {
            Some(way) if matches!(estimate, Estimate::AtLeast(_)) && space.is_solved(id) => {
                let choice = way.edge.map(|action| space.graph.action(action).choice);
                Estimate::Exact(way.cost.is_finite().then_some(Next { cost: way.cost, choice }))
            }
            _ => estimate,
        });
        Ok(Self { estimates: solved.collect(), states: space.graph.index, index: space.index })
    }

    /// A walker's way on, if it has one. The outer `None` means that it is not known.
    pub fn get(&self, grid: &Grid, at: Cell, state: State, tick: u64) -> Option<Option<Next>> {
        match self.estimates[self.index.find(self.states.find(grid, at, state)?, tick)? as usize] {
            Estimate::Exact(next) => Some(next),
            Estimate::AtLeast(_) => None,
        }
    }
}

/// The pairs whose way on is not known. A node's cost is by how much the way to it exceeds the heuristic of its start.
struct DetourSpace<'a, F> {
    graph: StateGraph<'a>,
    estimate: F,
    ceiling: f64,
    starts: Vec<NodeId>,
    /// How many more pairs this round may expand for the first time.
    quota: usize,
    index: TimedIndex,
    /// These and the rest are by pair.
    edges: Edges,
    estimates: Vec<Estimate>,
    is_expanded: Vec<bool>,
    /// As the last round left them.
    ways: Vec<ShortestPath>,
    /// Whether each of those ends where the cost is known.
    is_proved: Vec<bool>,
}

impl<F: Fn(&Stepper, (Cell, State, u64)) -> Estimate> StateSpace for DetourSpace<'_, F> {
    type State = ();
    type Cost = f64;
    type Key = NodeId;

    fn starts(&mut self, search: &mut BestFirst<()>) -> Result<()> {
        for start in Vec::from_iter(self.starts.iter().copied().filter(|&start| !self.is_solved(start))) {
            search.offer(self, start, Node::new(NO_NODE, (), 0.0));
        }
        Ok(())
    }

    fn successors(&mut self, id: NodeId, search: &mut BestFirst<()>, meter: &mut Meter) -> Result<()> {
        if !std::mem::replace(&mut self.is_expanded[id as usize], true) {
            self.quota -= 1;
            meter.expand(1)?;
            self.expand(id)?;
        }
        let (excess, own) = (search.log[id].cost, self.estimates[id as usize].cost());
        for number in self.edges.numbers(id) {
            let Edge { to, action } = self.edges.get(number);
            if self.is_solved(to) {
                continue;
            }
            let rise = self.estimates[to as usize].cost() - own;
            let total = (excess + (self.graph.action(action).price() + rise).max(0.0)).min(f64::MAX);
            search.offer(self, to, Node::new(id, (), total));
        }
        Ok(())
    }

    #[inline]
    fn admit(&mut self, id: NodeId, node: &mut Node<()>, log: &mut Log<()>) -> Option<NodeId> {
        log.admit_cheaper(id, node.cost)
    }

    fn check_size(&self, _: usize, _: usize) -> Result<()> {
        let bytes = self.index.bytes() + self.edges.bytes() + 96 * self.estimates.len();
        self.graph.check_size(self.estimates.len(), bytes)
    }
}

impl<F: Fn(&Stepper, (Cell, State, u64)) -> Estimate> DetourSpace<'_, F> {
    fn pair(&mut self, node: NodeId, tick: u64) -> NodeId {
        let (graph, id) = (&self.graph, self.index.find_or_add(node, tick));
        if id as usize == self.estimates.len() {
            let end = self.end(node, tick);
            let estimate = match (self.estimate)(&graph.stepper, (graph.cell(node), graph.index.state(node), tick)) {
                _ if end.is_some_and(|end| end.cost == 0.0) || graph.job.task.by.is_some_and(|by| tick >= by) => {
                    Estimate::Exact(end)
                }
                Estimate::AtLeast(least) if end.is_some_and(|end| end.cost <= least) => Estimate::Exact(end),
                Estimate::AtLeast(least) if least > self.ceiling || least == f64::INFINITY => Estimate::Exact(None),
                estimate => estimate,
            };
            self.estimates.push(estimate);
            self.is_expanded.push(false);
            self.edges.add_node();
        }
        id
    }

    fn is_solved(&self, id: NodeId) -> bool {
        matches!(self.estimates[id as usize], Estimate::Exact(_)) || self.is_proved.get(id as usize) == Some(&true)
    }

    /// The way that ends at once, if the goal holds and its source cost is within range.
    fn end(&self, node: NodeId, tick: u64) -> Option<Next> {
        let cost = self.graph.is_goal(node, tick).then(|| self.graph.source_cost(node));
        cost.filter(|&cost| cost <= self.ceiling).map(|cost| Next { cost, choice: None })
    }

    fn expand(&mut self, id: NodeId) -> Result<()> {
        let (node, tick) = self.index.get(id);
        for number in self.graph.expand(node)? {
            let edge = self.graph.edges.get(number);
            let action = self.graph.action(edge.action);
            if self.graph.survives(action, tick) {
                let to = self.pair(edge.to, tick + action.ticks);
                self.edges.add(id, Edge { to, ..edge });
            }
        }
        Ok(())
    }

    fn work_back(&mut self, meter: &mut Meter) -> Result<()> {
        let ends = (0..).zip(&self.estimates).filter(|&(id, _)| !self.is_expanded[id as usize]);
        // Known ones first, so that they win ties.
        let (known, open): (Vec<_>, Vec<_>) = ends.partition(|(_, estimate)| matches!(estimate, Estimate::Exact(_)));
        let [known, open] = [known, open].map(|ends| ends.into_iter().map(|(id, estimate)| (id, estimate.cost())));
        // A goal is expanded if another's source cost may undercut its own.
        let passed = (0..self.estimates.len() as NodeId).filter(|&id| self.is_expanded[id as usize]).filter_map(|id| {
            let (node, tick) = self.index.get(id);
            Some((id, self.end(node, tick)?.cost))
        });
        let ends = known.chain(passed).chain(open);
        self.ways = self.edges.ways_to(ends, |_, edge| self.graph.action(edge.action).price(), self.ceiling, meter)?;
        let is_known = |id: usize| self.is_expanded[id] || matches!(self.estimates[id], Estimate::Exact(_));
        self.is_proved = self.ways.iter().map(|way| way.source == NO_NODE || is_known(way.source as usize)).collect();
        Ok(())
    }
}
