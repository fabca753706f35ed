//! The state space of the pairs of a node and a tick, on a graph whose nodes have been expanded.

use super::index::TimedIndex;
use super::states::StateGraph;
use crate::analysis::costs::capped_sum;
use crate::error::Result;
use crate::model::{Choice, WAIT};
use crate::search::Meter;
use crate::search::best_first::{BestFirst, Log, NO_NODE, Node, NodeId, ShortestPath, StateSpace};

/// A search node's id is that of its pair in `index`, and its state is the choice that led there.
pub(crate) struct TimedSpace<'a, H> {
    pub graph: &'a StateGraph<'a>,
    pub index: TimedIndex,
    pub starts: Vec<NodeId>,
    /// Of a node, a tick and the cost so far. It must be consistent, since no pair is expanded twice.
    pub heuristic: H,
    /// By node, if not empty: a path whose edge is offered last, so that it wins ties where the newest go first.
    pub preferred: &'a [ShortestPath],
}

impl<H: Fn(NodeId, u64, f64) -> f64> StateSpace for TimedSpace<'_, H> {
    type State = Choice;
    type Cost = f64;
    type Key = (NodeId, u64);

    fn starts(&mut self, search: &mut BestFirst<Choice>) -> Result<()> {
        let tick = self.graph.job.task.tick;
        for start in self.starts.clone() {
            search.offer(self, (start, tick), Node::new(NO_NODE, WAIT, self.graph.start_price(start)?));
        }
        Ok(())
    }

    #[inline]
    fn successors(&mut self, id: NodeId, search: &mut BestFirst<Choice>, meter: &mut Meter) -> Result<()> {
        meter.expand(1)?;
        let (graph, (node, tick), cost) = (self.graph, self.index.get(id), search.log[id].cost);
        let (mut edges, mut deferred) = (graph.edges.of(node).iter(), None);
        let mut preferred = self.preferred.get(node as usize).and_then(|path| path.edge);
        while let Some(edge) = edges.next().or_else(|| deferred.take()) {
            let action = graph.action(edge.action);
            if preferred == Some(edge.action) {
                (preferred, deferred) = (None, Some(edge));
            } else if graph.survives(action, tick) {
                let reached = Node::new(id, action.choice, capped_sum(cost, action.price()));
                search.offer(self, (edge.to, tick + action.ticks), reached);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn heuristic(&mut self, (node, tick): Self::Key, new: &Node<Choice>) -> f64 {
        (self.heuristic)(node, tick, new.cost)
    }

    #[inline(always)]
    fn admit(&mut self, (node, tick): Self::Key, new: &mut Node<Choice>, log: &mut Log<Choice>) -> Option<NodeId> {
        let id = self.index.find_or_add(node, tick);
        log.get(id).is_none_or(|known| new.cost < known.cost && !known.is_closed()).then_some(id)
    }

    fn check_size(&self, nodes: usize, bytes: usize) -> Result<()> {
        self.graph.check_size(nodes, bytes + self.index.bytes())
    }
}
