//! Best-first search over any [`StateSpace`]: A*, or Dijkstra's algorithm where the space has no heuristic.
//!
//! The driver owns the open list and the [`Log`] of nodes with their parents. The space owns the rest, including the
//! table that detects duplicates. The driver borrows nothing, so it can be kept between slices and reused for the next
//! query, and the space can be built anew around its own memory each time.

mod dijkstra;
mod log;
#[cfg(test)]
mod tests;

pub(crate) use dijkstra::{ShortestPath, shortest_paths};
pub(crate) use log::{Log, NO_NODE, Node, NodeId};

use super::meter::Meter;
use super::radix::RadixQueue;
use crate::error::Result;

/// The size of a search is checked after it has added or expanded this many nodes.
const SIZE_CHECK_INTERVAL: u64 = 256;

pub(crate) trait StateSpace: Sized {
    /// What the log stores for each node. It includes the last action, if tracing a route needs that.
    type State: Copy;
    type Cost: Copy + Into<f64>;
    /// What the heuristic and the duplicate table look a new node up by, such as its cell. It is not stored.
    type Key: Copy;

    /// [Offers](BestFirst::offer) each start.
    fn starts(&mut self, search: &mut DriverOf<Self>) -> Result<()>;

    /// [Offers](BestFirst::offer) each successor of a node, and charges the meter for the work.
    fn successors(&mut self, id: NodeId, search: &mut DriverOf<Self>, meter: &mut Meter) -> Result<()>;

    fn is_goal(&mut self, _id: NodeId, _node: &NodeOf<Self>) -> bool {
        false
    }

    /// A lower bound on the cost from a new node to a goal. Infinity drops the node.
    fn heuristic(&mut self, _key: Self::Key, _node: &NodeOf<Self>) -> f64 {
        0.0
    }

    /// Dominance. `None` if a known node dominates the new one. Otherwise, where to store it: at
    /// [`next_id`](Log::next_id), or over a node that it replaces. It may [close](Log::close) others that it dominates.
    fn admit(&mut self, key: Self::Key, node: &mut NodeOf<Self>, log: &mut LogOf<Self>) -> Option<NodeId>;

    /// An error if the space's memory and the driver's `nodes` and `bytes` together are past a limit.
    fn check_size(&self, _nodes: usize, _bytes: usize) -> Result<()> {
        Ok(())
    }
}

pub(crate) type NodeOf<S> = Node<<S as StateSpace>::State, <S as StateSpace>::Cost>;
pub(crate) type LogOf<S> = Log<<S as StateSpace>::State, <S as StateSpace>::Cost>;
pub(crate) type DriverOf<S> = BestFirst<<S as StateSpace>::State, <S as StateSpace>::Cost>;

/// Why [`BestFirst::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// Running again finds the next cheapest goal. This one is not expanded.
    Goal(NodeId),
    /// No open node is within the ceiling.
    Exhausted,
    /// Running again goes on as if there had been no pause.
    Paused,
}

#[derive(Debug)]
pub(crate) struct BestFirst<T, C = f64> {
    pub log: Log<T, C>,
    /// A node whose cost plus heuristic is greater is dropped. It may be lowered during a search.
    pub ceiling: f64,
    open: RadixQueue,
    /// Taken from the open list, and not expanded yet.
    pending: Option<NodeId>,
    next_size_check: u64,
}

impl<T, C> Default for BestFirst<T, C> {
    fn default() -> Self {
        let (log, open) = Default::default();
        Self { log, ceiling: f64::INFINITY, open, pending: None, next_size_check: 0 }
    }
}

impl<T: Copy, C: Copy + Into<f64>> BestFirst<T, C> {
    /// Forgets the last search, keeping its memory, and begins one in a space whose duplicate table is empty.
    /// `oldest_first` [breaks ties](RadixQueue::reset).
    pub fn start<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &mut S,
        ceiling: f64,
        oldest_first: bool,
    ) -> Result<()> {
        self.log.clear();
        self.open.reset(oldest_first);
        (self.ceiling, self.pending, self.next_size_check) = (ceiling, None, 0);
        space.starts(self)
    }

    /// Opens a node, unless it is a dead end, above the ceiling or dominated.
    #[inline(always)]
    pub fn offer<S: StateSpace<State = T, Cost = C>>(&mut self, space: &mut S, key: S::Key, mut node: Node<T, C>) {
        let heuristic = space.heuristic(key, &node);
        let priority = node.cost.into() + heuristic;
        if heuristic != f64::INFINITY
            && priority <= self.ceiling
            && let Some(id) = space.admit(key, &mut node, &mut self.log)
        {
            self.log.store(id, node);
            self.open.push(priority, id);
        }
    }

    /// One step: expands the node that the last call gave, then closes and gives the best open one, goal or not.
    #[inline(always)]
    pub fn settle<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &mut S,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>> {
        if let Some(id) = self.pending.take() {
            space.successors(id, self, meter)?;
        }
        let work = self.log.len() as u64 + meter.expanded;
        if work >= self.next_size_check {
            self.next_size_check = work + SIZE_CHECK_INTERVAL;
            // An entry of the open list is sixteen bytes.
            space.check_size(self.log.len(), self.log.len() * (size_of::<Node<T, C>>() + 16))?;
        }
        while let Some((_, id)) = self.open.pop().filter(|&(priority, _)| priority <= self.ceiling) {
            if self.log.close(id) {
                self.pending = Some(id);
                break;
            }
        }
        Ok(self.pending)
    }

    /// Searches until it finds a goal or the meter pauses it.
    pub fn run<S: StateSpace<State = T, Cost = C>>(&mut self, space: &mut S, meter: &mut Meter) -> Result<Stop> {
        self.run_while(space, meter, |_, _, _, _| Ok(true))
    }

    /// As [`run`](Self::run), but it also pauses if `goes_on` says no to a node that is about to be expanded.
    #[inline]
    pub fn run_while<S: StateSpace<State = T, Cost = C>>(
        &mut self,
        space: &mut S,
        meter: &mut Meter,
        mut goes_on: impl FnMut(&S, &Log<T, C>, NodeId, &mut Meter) -> Result<bool>,
    ) -> Result<Stop> {
        while !meter.pauses() {
            let Some(id) = self.settle(space, meter)? else { return Ok(Stop::Exhausted) };
            if space.is_goal(id, &self.log[id]) {
                self.pending = None;
                return Ok(Stop::Goal(id));
            }
            if !goes_on(space, &self.log, id, meter)? {
                break;
            }
        }
        Ok(Stop::Paused)
    }
}
