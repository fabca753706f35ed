//! The cost between each cell and the nearest of some sources, where only the cell matters and nothing hops.

use super::dijkstra::{Dijkstra, Memory, Order};
use super::graph::CellGraph;
use super::labels::{Cost, LINK, Labels};
use super::window::{Frame, Window};
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::model::{Choice, EXACT_COSTS, Feature, Features, WAIT};
use crate::overlay::SUMMABLE;
use crate::search::board::Layout;
use crate::search::job::Job;
use crate::search::meter::Meter;
use crate::search::workspace::Tables;
use crate::tuning::BUCKET_SPREAD;

const SUPPORTED: Features = Features::MEMORYLESS.without(Features::HOPS).without(Features::TIME);
pub(super) const BYTES_A_LABEL: usize = 9;

#[derive(Debug)]
pub(crate) struct CostMap {
    /// No step or link cost more when it was made.
    pub dearest_price: f64,
    store: Store,
    /// No dearer cell has a label.
    pub(super) ceiling: f64,
}

#[derive(Debug)]
enum Store {
    Window(Window),
    /// By position on the board.
    Pages(Layout, Labels<u64>),
}

/// For a job that a cost map [supports](CostMap::supports), nothing is lifted from its graph.
pub(super) fn graph<'a>(job: &Job<'a>, tables: &'a Tables) -> Option<CellGraph<'a>> {
    Some(CellGraph::new(job.model, tables.board(job.model)?, tables.relaxation(job.model)?))
}

impl CostMap {
    /// Whether the cell is all that matters to a job, so that [`search`](Self::search) may be asked backwards.
    pub fn suits(job: &Job) -> bool {
        job.features.is_within(SUPPORTED.with(&[Feature::Surcharges, Feature::CostLayer]))
    }

    /// Whether a search on the board is exact for a job.
    pub(super) fn supports(job: &Job, tables: &Tables) -> bool {
        job.features.is_within(SUPPORTED)
            && job.model.topology.headings() <= LINK.into()
            && sums_fit(job)
            && graph(job, tables).is_some()
    }

    /// The costs up to `ceiling` from the sources, or with `BACKWARDS` to them. Only those from the sources include the
    /// price of a start. `None` if more than the cell matters.
    #[inline]
    pub fn search<const BACKWARDS: bool>(
        job: &Job,
        tables: &Tables,
        sources: &[(Cell, f64)],
        ceiling: f64,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let window = if sums_fit(job) { Window::search(job, sources, BACKWARDS, ceiling, meter)? } else { None };
        let store = match window {
            Some(window) => Store::Window(window),
            None if Self::supports(job, tables) => Self::on_board::<BACKWARDS>(job, tables, sources, ceiling, meter)?,
            None => return Ok(None),
        };
        Ok(Some(Self { dearest_price: dearest_price(job), store, ceiling }))
    }

    fn on_board<const BACKWARDS: bool>(
        job: &Job,
        tables: &Tables,
        sources: &[(Cell, f64)],
        ceiling: f64,
        meter: &mut Meter,
    ) -> Result<Store> {
        let graph = CellGraph { is_forward: !BACKWARDS, ..graph(job, tables).expect("`supports` has seen it") };
        let (layout, mut labels, mut memory) = (graph.board.layout, Labels::default(), Memory::default());
        let expected = if ceiling == f64::INFINITY { layout.len } else { 0 };
        admit(&graph, expected * BYTES_A_LABEL)?;
        labels.reset(layout.len, expected);
        let prices = &graph.prices();
        let mut search = Dijkstra::new(graph, prices, &mut labels, &mut memory.improved);
        search.stop_at(ceiling);
        for &(source, cost) in sources.iter().filter(|&&(source, _)| graph.can_stand(layout.position(source))) {
            let price = if BACKWARDS { cost } else { cost + job.start_price(source)? };
            search.offer(layout.position(source), price.to_bits(), WAIT);
        }
        search.settle_all(meter)?;
        Ok(Store::Pages(layout, labels))
    }

    /// For a cell that has a cost: a number of its own below [`entries`](Self::entries), the cost, and the step or link
    /// between it and the next cell towards a source. A source has none.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<(u32, f64, Option<Choice>)> {
        match &self.store {
            Store::Window(window) => window.get(cell),
            Store::Pages(layout, labels) => {
                let position = layout.position(cell);
                let choice = Some(labels.choice(position)?).filter(|&choice| choice != WAIT);
                Some((labels.slot(position) as u32, labels.get(position).value(), choice))
            }
        }
    }

    pub fn entries(&self) -> usize {
        match &self.store {
            Store::Window(window) => window.entries(),
            Store::Pages(_, labels) => labels.pages.costs.len(),
        }
    }

    /// The window, if it was made in one. Listing that is faster than [`cells`](Self::cells).
    pub fn window(&self) -> Option<&Window> {
        if let Store::Window(window) = &self.store { Some(window) } else { None }
    }

    /// No cell outside this has a cost.
    pub fn frame(&self) -> Option<Frame> {
        self.window().map(|window| window.frame)
    }

    /// The cells that have a cost, row by row.
    pub fn cells(&self) -> Box<dyn Iterator<Item = Cell> + Send + Sync + '_> {
        let (layout, labels) = match &self.store {
            Store::Window(window) => return Box::new(window.cells().map(|(cell, _)| cell)),
            Store::Pages(layout, labels) => (layout, labels),
        };
        let cells = labels.positions().map(|position| layout.cell(position));
        if layout.keeps_rows() {
            return Box::new(cells);
        }
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable_by_key(|cell| (cell.z, cell.y, cell.x));
        Box::new(cells.into_iter())
    }

    /// The labels by position on a board. A window's are moved there, so that they can spread beyond it.
    pub(super) fn labels_on(&mut self, layout: Layout) -> &mut Labels<u64> {
        if let Store::Window(window) = &self.store {
            let mut labels = Labels::default();
            labels.reset(layout.len, window.entries());
            for (cell, cost) in window.cells() {
                labels.set(layout.position(cell), cost.to_bits(), window.get(cell).and_then(|it| it.2).unwrap_or(WAIT));
            }
            self.store = Store::Pages(layout, labels);
        }
        let Store::Pages(_, labels) = &mut self.store else { unreachable!("they have just been moved") };
        labels
    }
}

fn dearest_price(job: &Job) -> f64 {
    // A window gives up on a greater extra cost.
    let extra = job.task.surcharges.map_or(0.0, |it| it.most.min(SUMMABLE));
    job.model.dearest_price() + extra * job.model.factor(1).max(1.0)
}

/// Whether no cost can leave the range of costs.
fn sums_fit(job: &Job) -> bool {
    let most = if job.has(Feature::Fractions) { f64::MAX } else { EXACT_COSTS };
    dearest_price(job) * job.model.grid().area() as f64 + job.task.source_costs.map_or(0.0, |it| it.most) < most / 2.0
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
            Order::sorted()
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
