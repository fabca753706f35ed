//! The state space of a graph whose vertices have numbers, searched to the end with no heuristic.

use super::{BestFirst, Log, NO_NODE, Node, NodeId, StateSpace};
use crate::error::Result;
use crate::search::meter::Meter;

/// A cheapest path from any source to one vertex.
#[derive(Clone, Copy)]
pub(crate) struct ShortestPath {
    /// Infinite if there is none.
    pub cost: f64,
    /// The label of its last edge; `None` if it has no edges.
    pub edge: Option<u32>,
    /// Where it begins; [`NO_NODE`] if there is none.
    pub source: NodeId,
}

/// Dijkstra's algorithm, as far as `ceiling`. Among paths of equal cost it takes the first that it finds.
///
/// Each source has a cost of its own. `edges` is given a vertex and its cost, and lists for each edge from there its
/// end, its label and the cost at its end. The answer is by vertex. It has `vertices` entries, or more if the graph grew.
pub(crate) fn shortest_paths<I: Iterator<Item = (NodeId, u32, f64)>>(
    vertices: usize,
    sources: impl Iterator<Item = (NodeId, f64)>,
    edges: impl FnMut(NodeId, f64) -> Result<I>,
    ceiling: f64,
    meter: &mut Meter,
) -> Result<Vec<ShortestPath>> {
    let (mut graph, mut search) = (Graph { vertices, sources, edges }, BestFirst::default());
    search.start(&mut graph, ceiling, true)?;
    while search.settle(&mut graph, meter)?.is_some() {}
    let path = |node: Node<(u32, NodeId)>| ShortestPath {
        cost: node.cost,
        edge: (node.parent() != NO_NODE).then_some(node.state.0),
        source: if node.cost.is_finite() { node.state.1 } else { NO_NODE },
    };
    Ok(search.log.into_nodes().into_iter().map(path).collect())
}

struct Graph<S, E> {
    vertices: usize,
    sources: S,
    edges: E,
}

impl<S, E, I> StateSpace for Graph<S, E>
where
    S: Iterator<Item = (NodeId, f64)>,
    E: FnMut(NodeId, f64) -> Result<I>,
    I: Iterator<Item = (NodeId, u32, f64)>,
{
    /// The last edge's label, and the source.
    type State = (u32, NodeId);
    type Cost = f64;
    type Key = NodeId;

    fn starts(&mut self, search: &mut BestFirst<Self::State>) -> Result<()> {
        search.log.reserve_ids(self.vertices);
        while let Some((source, cost)) = self.sources.next() {
            search.offer(self, source, Node::new(NO_NODE, (0, source), cost));
        }
        Ok(())
    }

    #[inline(always)]
    fn successors(&mut self, id: NodeId, search: &mut BestFirst<Self::State>, meter: &mut Meter) -> Result<()> {
        meter.expand(1)?;
        let Node { state: (_, source), cost, .. } = search.log[id];
        for (to, label, total) in (self.edges)(id, cost)? {
            search.offer(self, to, Node::new(id, (label, source), total));
        }
        Ok(())
    }

    #[inline(always)]
    fn admit(&mut self, vertex: NodeId, node: &mut Node<Self::State>, log: &mut Log<Self::State>) -> Option<NodeId> {
        log.admit_cheaper(vertex, node.cost)
    }
}
