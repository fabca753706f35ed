//! Mending the costs to some sources after edits, by Ramalingam and Reps's method.
//!
//! A cell keeps its label if some move still leads on at that cost, so the work is in proportion to the costs that change.

use super::cost_map::{BYTES_A_LABEL, CostMap, graph};
use super::dijkstra::Dijkstra;
use super::graph::CellGraph;
use super::labels::Cost;
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Choice, WAIT};
use crate::search::job::Job;
use crate::search::list::List;
use crate::search::meter::Meter;
use crate::search::pages::PAGE;
use crate::search::radix::RadixQueue;
use crate::search::workspace::Tables;

const NO_LABEL: u64 = u64::MAX;

impl CostMap {
    /// A repair must not fail halfway, so labels for the whole map have to fit the memory limit.
    pub fn can_repair(job: &Job, tables: &Tables) -> bool {
        let bytes = |graph: CellGraph| (BYTES_A_LABEL * (graph.board.layout.len + PAGE as usize)) as u64;
        Self::supports(job, tables) && graph(job, tables).is_some_and(|it| bytes(it) <= job.model.level.limits().memory)
    }

    /// For a map that was made backwards. The job is on the edited level, which has the same links.
    pub fn repair(
        &mut self,
        job: &Job,
        tables: &Tables,
        edited: impl Iterator<Item = Cell>,
        is_source: impl Fn(Cell) -> bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let (graph, mut improved) = (graph(job, tables).expect("`can_repair` has seen it"), List::default());
        let (prices, ceiling) = (&graph.prices(), self.ceiling);
        let mut search = Dijkstra::new(graph, prices, self.labels_on(graph.board.layout), &mut improved);
        search.stop_at(ceiling);
        // The cells whose moves may have changed. Those that cut an edited corner are among its neighbours.
        let mut suspects = Vec::new();
        for cell in edited.flat_map(|cell| job.model.topology.covering(cell)) {
            let position = graph.board.layout.position(cell);
            suspects.push(position);
            suspects.extend(predecessors(graph, position).map(|(from, _)| from));
            if job.task.source_costs.is_none() && graph.can_stand(position) && is_source(cell) {
                search.offer(position, 0, WAIT);
            }
        }
        search.drop_stale_labels(&mut suspects, meter)?;
        for position in suspects {
            // A source that another had undercut may be its own again.
            let index = || job.model.grid().index(graph.board.layout.cell(position)) as u32;
            let own = job.task.source_costs.filter(|_| graph.can_stand(position)).and_then(|it| it.at(index()));
            own.into_iter().for_each(|cost| search.offer(position, cost.to_bits(), WAIT));
            graph.for_each_edge(position, true, &mut |to, choice, price| {
                let onward = search.labels.get(to);
                (onward != NO_LABEL).then(|| search.offer(position, onward.plus(Cost::of(price)), choice));
            });
        }
        search.settle_all(meter)
    }
}

/// The beginning and the choice of each step or link that points at a position, allowed or not.
fn predecessors(graph: CellGraph<'_>, to: u32) -> impl Iterator<Item = (u32, Choice)> {
    let (layout, topology) = (graph.board.layout, &graph.model.topology);
    let cell = layout.cell(to);
    let steps =
        topology.steps.iter().filter_map(move |&way| Some((layout.position(topology.behind(cell, way)?), way.into())));
    steps.chain(graph.relaxation.jumps_to(to).iter().map(|jump| (jump.from, jump.choice)))
}

impl Dijkstra<'_, u64> {
    /// Drops each label that is now too low, cheapest first from the suspects, and adds its position to them.
    fn drop_stale_labels(&mut self, suspects: &mut Vec<u32>, meter: &mut Meter) -> Result<()> {
        let mut queue = RadixQueue::default();
        queue.reset(true);
        for &position in suspects.iter().filter(|&&position| self.labels.get(position) != NO_LABEL) {
            queue.push(self.labels.get(position).value(), position);
        }
        while let Some((_, position)) = queue.pop() {
            if self.labels.get(position) == NO_LABEL {
                continue;
            }
            meter.expand(1)?;
            if self.graph.can_stand(position) && self.keeps_cost(position) {
                continue;
            }
            self.labels.set(position, NO_LABEL, WAIT);
            suspects.push(position);
            for (from, _) in
                predecessors(self.graph, position).filter(|&(from, it)| self.labels.choice(from) == Some(it))
            {
                queue.push(self.labels.get(from).value(), from);
            }
        }
        Ok(())
    }

    /// Whether a cell is a source, or has a move that makes its cost good, which then becomes its choice.
    fn keeps_cost(&mut self, position: u32) -> bool {
        let (cost, old) = (self.labels.get(position), self.labels.choice(position));
        let mut found = old.filter(|&choice| choice == WAIT);
        self.graph.for_each_edge(position, true, &mut |to, choice, price| {
            let onward = self.labels.get(to);
            let is_good = onward != NO_LABEL && !self.beats(cost, onward.plus(Cost::of(price)));
            // A new choice must lead to a cheaper cell, or free moves could make a loop.
            if is_good && (Some(choice) == old || onward < cost && found.is_none()) {
                found = Some(choice);
            }
        });
        found.inspect(|&choice| self.labels.set(position, cost, choice)).is_some()
    }
}
