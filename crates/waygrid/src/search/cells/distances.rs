//! Each cell's cost to or from some others on a relaxed level: a lower bound for a heuristic.

use super::dijkstra::{Dijkstra, Memory, Order};
use super::graph::CellGraph;
use super::labels::{Labels, MOST, UNREACHED};
use crate::model::WAIT;

/// In the board's units, [shifted](super::shift) down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Distances {
    labels: Labels<u32>,
    /// Every cost below this is final, and no other cell is cheaper. [`UNREACHED`] if the search ran to its end.
    radius: u32,
}

impl Distances {
    /// [`UNREACHED`] if there is no way. A cell that is shut has 0.
    #[inline(always)]
    pub fn at(&self, position: u32) -> u32 {
        self.labels.get(position).min(self.radius)
    }

    /// Searches from some sources. It stops somewhat beyond the positions `until`, unless there are none.
    pub fn fill(&mut self, graph: CellGraph, sources: &[u32], until: &[u32], memory: &mut Memory<u32>) {
        let Memory { open, batch, improved } = memory;
        graph.paint(&mut self.labels.pages.costs);
        let prices = &graph.prices();
        let mut search = Dijkstra::new(graph, prices, &mut self.labels, improved);
        let typical: u32 = graph.label(graph.board.typical_cost);
        open.reset(graph.label::<u32>(graph.model.costs.least).clamp(typical / 8, typical).into());
        search.improved.clear();
        // A door does not rule a source out, as the walker may have started on it.
        for &source in sources.iter().filter(|&&source| graph.can_stand(source)) {
            search.labels.set(source, 0, WAIT);
            search.improved.push((source, 0));
        }
        let order = if search.has_one_price() { Order::Layers } else { Order::Buckets(1.0) };
        let (mut horizon, mut radius) = (MOST, 0);
        let ended = search.run(order, (open, batch), |labels, _, (least, most)| {
            radius = least.min(MOST.into()) as u32;
            let farthest = until.iter().take(16).map(|&position| labels.get(position)).max();
            if let Some(farthest) = farthest.filter(|&cost| cost < radius) {
                horizon = horizon.min(farthest + farthest / 8 + 8 * typical.min(1 << 24));
            }
            Ok(most < horizon.into())
        });
        self.radius = if matches!(ended, Ok(true)) { UNREACHED } else { radius };
    }
}
