//! The cost between each cell and the nearest of some sources, where only the cell matters and nothing hops.

use super::dijkstra::{Dijkstra, Memory, Order};
use super::graph::CellGraph;
use super::labels::{Cost, LINK, Labels};
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::model::{Choice, EXACT_COSTS, Feature, Features, WAIT};
use crate::search::board::Layout;
use crate::search::job::Job;
use crate::search::meter::Meter;
use crate::search::radix::RadixQueue;
use crate::search::workspace::Tables;
use crate::tuning::BUCKET_SPREAD;

const SUPPORTED: Features = Features::MEMORYLESS.without(Features::HOPS).without(Features::TIME);
pub(super) const BYTES_A_LABEL: usize = 9;

#[derive(Debug)]
pub(crate) struct CostMap {
    /// No step or link cost more when it was made.
    pub dearest_price: f64,
    layout: Layout,
    pub(super) labels: Labels<u64>,
    /// No dearer cell has a label.
    pub(super) ceiling: f64,
}

/// For a job that a cost map [supports](CostMap::supports), nothing is lifted from its graph.
pub(super) fn graph<'a>(job: &Job<'a>, tables: &'a Tables) -> Option<CellGraph<'a>> {
    Some(CellGraph::new(job.model, tables.board(job.model)?, tables.relaxation(job.model)?))
}

impl CostMap {
    /// Whether it is exact for a job, and no cost can leave the range of costs.
    pub fn supports(job: &Job, tables: &Tables) -> bool {
        let most = if job.has(Feature::Fractions) { f64::MAX } else { EXACT_COSTS };
        job.features.is_within(SUPPORTED)
            && job.model.topology.headings() <= LINK.into()
            && job.model.dearest_price() * (job.model.grid().area() as f64)
                + job.task.source_costs.map_or(0.0, |it| it.most)
                < most / 2.0
            && graph(job, tables).is_some()
    }

    /// The costs from the sources, or with `BACKWARDS` to them, for a job that it [supports](Self::supports). Only
    /// those from the sources include the price of a start.
    pub fn new<const BACKWARDS: bool>(
        job: &Job,
        tables: &Tables,
        sources: impl Iterator<Item = (Cell, f64)>,
        ceiling: f64,
        meter: &mut Meter,
    ) -> Result<Self> {
        let graph = CellGraph { is_forward: !BACKWARDS, ..graph(job, tables).expect("`supports` has seen it") };
        let (layout, mut labels, mut memory) = (graph.board.layout, Labels::default(), Memory::default());
        let expected = if ceiling == f64::INFINITY { layout.len } else { 0 };
        admit(&graph, expected * BYTES_A_LABEL)?;
        labels.reset(layout.len, expected);
        let prices = &graph.prices();
        let mut search = Dijkstra::new(graph, prices, &mut labels, &mut memory.improved);
        search.stop_at(ceiling);
        for (source, cost) in sources.filter(|&(source, _)| graph.can_stand(layout.position(source))) {
            let price = if BACKWARDS { cost } else { cost + job.start_price(source)? };
            search.offer(layout.position(source), price.to_bits(), WAIT);
        }
        search.settle_all(meter)?;
        Ok(Self { dearest_price: job.model.dearest_price(), layout, labels, ceiling })
    }

    /// For a cell that has a cost: a number of its own below [`entries`](Self::entries), the cost, and the step or link
    /// between it and the next cell towards a source. A source has none.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<(u32, f64, Option<Choice>)> {
        let position = self.layout.position(cell);
        let choice = Some(self.labels.choice(position)?).filter(|&choice| choice != WAIT);
        Some((self.labels.slot(position) as u32, self.labels.get(position).value(), choice))
    }

    pub fn entries(&self) -> usize {
        self.labels.pages.costs.len()
    }

    /// The cells that have a cost, row by row.
    pub fn cells(&self) -> Box<dyn Iterator<Item = Cell> + Send + Sync + '_> {
        let cells = self.labels.positions().map(|position| self.layout.cell(position));
        if self.layout.keeps_rows() {
            return Box::new(cells);
        }
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable_by_key(|cell| (cell.z, cell.y, cell.x));
        Box::new(cells.into_iter())
    }
}

impl Dijkstra<'_, u64> {
    /// Runs to the end in an order that expands each label once.
    pub(super) fn settle_all(&mut self, meter: &mut Meter) -> Result<()> {
        let (graph, least, mut memory) = (self.graph, self.graph.model.least_price(), Memory::default());
        let spread = (graph.board.typical_cost / least).max(graph.model.costs.most / least / 1e5).ceil();
        let order = if least > 0.0 && !BUCKET_SPREAD.is_exceeded_by(spread as u64) {
            memory.open.reset(1);
            Order::Buckets(least.recip())
        } else {
            let mut queue = Box::<RadixQueue>::default();
            queue.reset(true);
            Order::Sorted(queue)
        };
        let has_ceiling = self.has_ceiling();
        let ended = self.run(order, (&mut memory.open, &mut memory.batch), |labels, batch, _| {
            admit(&graph, if has_ceiling { labels.bytes() } else { 0 })?;
            meter.expand(batch as u64).map(|()| true)
        });
        ended.map(drop)
    }
}

fn admit(graph: &CellGraph, bytes: usize) -> Result<()> {
    match graph.model.level.limits().memory {
        most if bytes as u64 <= most => Ok(()),
        most => {
            Err(Error::limit(Limit::Memory, format!("the field takes {bytes} bytes, past the memory limit of {most}")))
        }
    }
}
