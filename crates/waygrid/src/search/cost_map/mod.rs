//! The cost between each cell and the nearest of some sources, where only the cell matters and nothing hops.
//!
//! Costs are sums of true prices. The [`Board`](super::board::Board) prices most steps, and the stepper the rest.

mod dijkstra;
mod labels;
mod repair;

use rustc_hash::FxHashMap;

use super::board::Layout;
use super::job::Job;
use super::meter::Meter;
use super::workspace::Tables;
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Choice, EXACT_COSTS, Feature, Features, Model, StepperMemory, WAIT};
use dijkstra::Dijkstra;
use labels::Labels;

const SUPPORTED: Features = Features::MEMORYLESS.without(Features::HOPS).without(Features::TIME);

#[derive(Debug)]
pub(crate) struct CostMap {
    /// No step or link cost more when it was made.
    pub dearest_price: f64,
    layout: Layout,
    labels: Labels,
    /// No dearer cell has a label.
    ceiling: f64,
    /// For a search backwards: by position, where the links that end there begin.
    links_into: FxHashMap<u32, Vec<(u32, Choice)>>,
}

impl CostMap {
    /// Whether it is exact for a job, and no cost can leave the range of costs.
    pub fn supports(job: &Job, tables: &Tables) -> bool {
        let most = if job.has(Feature::Fractions) { f64::MAX } else { EXACT_COSTS };
        job.features.is_within(SUPPORTED)
            && job.model.topology.headings() <= labels::MOST_HEADINGS
            && Self::dearest_price(job.model) * (job.model.grid().area() as f64) < most / 2.0
            && tables.board(job.model).is_some()
    }

    fn dearest_price(model: &Model) -> f64 {
        let own_costs = model.topology.links.iter().map(|link| link.cost).filter(|cost| cost.is_finite());
        own_costs.fold(model.costs.most * model.factor(1).max(1.0), f64::max)
    }

    /// The costs from the sources, or with `BACKWARDS` to them, for a job that it [supports](Self::supports).
    pub fn new<const BACKWARDS: bool>(
        job: &Job,
        tables: &Tables,
        sources: &[Cell],
        ceiling: f64,
        meter: &mut Meter,
    ) -> Result<Self> {
        let board = tables.board(job.model).expect("`supports` has seen the board");
        let (layout, mut memory) = (board.layout, StepperMemory::default());
        let mut links_into = FxHashMap::<_, Vec<_>>::default();
        for (choice, link) in (WAIT + 1..).zip(&job.model.topology.links).filter(|_| BACKWARDS) {
            let from = layout.position(job.model.grid().cell(link.from as usize));
            links_into.entry(layout.position(link.to)).or_default().push((from, choice));
        }
        let labels = Labels::new(layout.len, ceiling == f64::INFINITY, job.model.level.limits().memory)?;
        let mut map = Self { dearest_price: Self::dearest_price(job.model), layout, labels, ceiling, links_into };
        let mut search = Dijkstra::new(job, board, &mut map, &mut memory)?;
        for position in sources.iter().map(|&cell| layout.position(cell)) {
            if search.can_stand(position) {
                search.offer(position, 0.0, WAIT);
            }
        }
        search.run::<BACKWARDS>(meter)?;
        Ok(map)
    }

    /// For a cell that has a cost: a number of its own below [`entries`](Self::entries), the cost, and the step or link
    /// between it and the next cell towards a source. A source has none.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<(u32, f64, Option<Choice>)> {
        let position = self.layout.position(cell);
        let choice = self.labels.choice(position)?;
        Some((self.labels.slot(position) as u32, self.labels.cost(position), (choice != WAIT).then_some(choice)))
    }

    pub fn entries(&self) -> usize {
        self.labels.slots()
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
