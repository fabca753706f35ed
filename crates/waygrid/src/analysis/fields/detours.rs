//! The cheapest ways on for many walkers at once, searched only as far as states whose way is known.
//!
//! It works in rounds. Each expands more states, those first that waste least by their bounds, and then works out costs
//! backwards as though the bounds of the unexpanded ones were true. A way that ends on a known state is then a cheapest.

use super::table::Next;
use crate::analysis::graph::{Edge, Edges, NO_NODE, NodeId, Onward, StateGraph, StateIndex, TimedIndex};
use crate::error::Result;
use crate::level::{Cell, Grid};
use crate::model::{State, Stepper};
use crate::search::{Meter, RadixQueue};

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
            Self::AtLeast(bound) => bound,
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
        let (index, edges) = (TimedIndex::new(graph.calendar), Edges::default());
        let mut search =
            Search { graph, estimate, ceiling, index, edges, estimates: vec![], is_expanded: vec![], ways: vec![] };
        let mut starts = Vec::new();
        for &(at, state, tick) in walkers {
            let node = search.graph.node(at, state, NO_NODE);
            starts.push(search.pair(node, tick));
        }
        search.graph.check_size(0, 0)?;
        while starts.iter().any(|&start| !search.is_solved(start)) {
            search.expand_from(&starts, meter)?;
            search.work_back(meter)?;
        }
        let solved = (0..).zip(&search.estimates).map(|(id, &estimate)| match search.ways.get(id as usize) {
            Some(&Onward { cost, action, .. }) if matches!(estimate, Estimate::AtLeast(_)) && search.is_solved(id) => {
                let choice = action.map(|action| search.graph.action(action).choice);
                Estimate::Exact(cost.is_finite().then_some(Next { cost, choice }))
            }
            _ => estimate,
        });
        Ok(Self { estimates: solved.collect(), states: search.graph.index, index: search.index })
    }

    /// A walker's way on, if it has one. The outer `None` means that it is not known.
    pub fn get(&self, grid: &Grid, at: Cell, state: State, tick: u64) -> Option<Option<Next>> {
        match self.estimates[self.index.find(self.states.find(grid, at, state)?, tick)? as usize] {
            Estimate::Exact(next) => Some(next),
            Estimate::AtLeast(_) => None,
        }
    }
}

struct Search<'a, F> {
    graph: StateGraph<'a>,
    estimate: F,
    ceiling: f64,
    index: TimedIndex,
    /// These and the rest are by pair.
    edges: Edges,
    estimates: Vec<Estimate>,
    is_expanded: Vec<bool>,
    /// As the last round left them.
    ways: Vec<Onward>,
}

impl<F: Fn(&Stepper, (Cell, State, u64)) -> Estimate> Search<'_, F> {
    fn pair(&mut self, node: NodeId, tick: u64) -> NodeId {
        let (graph, id) = (&self.graph, self.index.find_or_add(node, tick));
        if id as usize == self.estimates.len() {
            let estimate = match (self.estimate)(&graph.stepper, (graph.cell(node), graph.index.state(node), tick)) {
                _ if graph.is_goal(node, tick) => Estimate::Exact(Some(Next { cost: 0.0, choice: None })),
                _ if graph.job.task.by.is_some_and(|by| tick >= by) => Estimate::Exact(None),
                Estimate::AtLeast(bound) if bound > self.ceiling || bound == f64::INFINITY => Estimate::Exact(None),
                estimate => estimate,
            };
            self.estimates.push(estimate);
            self.is_expanded.push(false);
            self.edges.add_node();
        }
        id
    }

    fn is_solved(&self, id: NodeId) -> bool {
        let is_exact = |id: NodeId| matches!(self.estimates[id as usize], Estimate::Exact(_));
        is_exact(id) || self.ways.get(id as usize).is_some_and(|way| way.end == NO_NODE || is_exact(way.end))
    }

    /// Expands about as many pairs as there are already, in order of what the way to them from a start wastes.
    fn expand_from(&mut self, starts: &[NodeId], meter: &mut Meter) -> Result<()> {
        let (mut queue, mut is_done, mut quota) = (RadixQueue::default(), Vec::new(), self.estimates.len() + 16);
        queue.reset(true);
        starts.iter().for_each(|&start| queue.push(0.0, start));
        while let Some((waste, id)) = queue.pop().filter(|_| quota > 0) {
            is_done.resize(self.estimates.len(), false);
            if self.is_solved(id) || std::mem::replace(&mut is_done[id as usize], true) {
                continue;
            }
            if !std::mem::replace(&mut self.is_expanded[id as usize], true) {
                quota -= 1;
                meter.expand(1)?;
                self.expand(id)?;
                if quota.is_multiple_of(256) {
                    let bytes = self.index.bytes() + self.edges.bytes() + 96 * self.estimates.len();
                    self.graph.check_size(self.estimates.len(), bytes)?;
                }
            }
            for edge in self.edges.of(id).iter().filter(|edge| !self.is_solved(edge.to)) {
                let rise = self.estimates[edge.to as usize].cost() - self.estimates[id as usize].cost();
                queue.push(waste + (self.graph.action(edge.action).price() + rise).max(0.0), edge.to);
            }
        }
        Ok(())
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
        let ends = known.into_iter().chain(open).map(|(id, estimate)| (id, estimate.cost()));
        self.ways = self.edges.ways_to(ends, |_, edge| self.graph.action(edge.action).price(), self.ceiling, meter)?;
        Ok(())
    }
}
