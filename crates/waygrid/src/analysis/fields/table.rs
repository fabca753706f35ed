//! The way to the goal from every state, with no dangers and no deadline. Its costs are a heuristic for the true ones.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::analysis::costs::{in_range, with_rounding};
use crate::analysis::graph::{NO_NODE, NodeId, StateGraph, StateIndex};
use crate::error::{ErrorKind, Limit, Result};
use crate::level::{Cell, Grid};
use crate::model::{Choice, Feature, Features, Finish, NEVER, State, StepperMemory};
use crate::search::{CostMap, Job, Meter, Tables, relaxed_costs};
use crate::tuning::SMALL_RANGE_AREA;

/// What the rest of the way costs, and how it begins. There is no choice where the goal holds.
#[derive(Clone, Copy)]
pub(super) struct Next {
    pub cost: f64,
    pub choice: Option<Choice>,
}

/// Each state that has a way within range is an entry, with a number below [`Table::entries`].
pub(super) enum Table {
    /// Where the cell alone matters.
    Cells(CostMap),
    States(StateTable),
}

#[derive(Default)]
pub(super) struct StateTable {
    index: StateIndex,
    /// By node. The cost is infinite if there is no way.
    ways: Vec<Next>,
    /// The index and the node of each cell that a walker can start on, row by row.
    starts: Vec<(u32, NodeId)>,
    /// No action costs more for each of its ticks.
    dearest_tick: f64,
}

impl Table {
    /// `None` if it takes a copy of the level to read the job's surcharges.
    pub fn new(
        job: &Job,
        tables: &Tables,
        ceiling: f64,
        memory: &mut StepperMemory,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let (grid, timeless, schedule) = (job.model.grid(), job.without_time(), job.schedule()?);
        memory.inventories.reset(job.model, job.task.keys);
        if CostMap::suits(&timeless) {
            let mut goals = match job.task.source_costs {
                Some(costs) => {
                    Vec::from_iter(costs.cells.iter().map(|&(index, cost)| (grid.cell(index as usize), cost)))
                }
                None => Vec::from_iter(goal_cells(job).into_iter().map(|cell| (cell, 0.0))),
            };
            goals.retain(|&(cell, _)| !job.task.safe || schedule.next_hot(grid.index(cell) as u32, 1 << 62) == NEVER);
            if let Some(map) = CostMap::search::<true>(&timeless, tables, &goals, ceiling, meter)? {
                return Ok(Some(Self::Cells(map)));
            }
        }
        if job.has(Feature::Surcharges) {
            return Ok(None);
        }
        let cells = cells_in_range(job, with_rounding(job, ceiling));
        match StateTable::new(StateGraph::new(job, memory)?, &cells, ceiling, meter) {
            // A variable may give endless states, of which the cheapest routes need few.
            Err(error)
                if matches!(error.kind(), ErrorKind::Limit(Limit::States | Limit::Memory))
                    && job.has_any(Features::of(&[Feature::Scripts, Feature::MoveScript])) =>
            {
                *memory = StepperMemory::default();
                memory.inventories.reset(job.model, job.task.keys);
                let starts =
                    cells.into_iter().filter(|&cell| !has_crate(job, cell)).map(|cell| (cell, NO_NODE)).collect();
                Ok(Some(Self::States(StateTable { starts, ..StateTable::default() })))
            }
            table => table.map(Self::States).map(Some),
        }
    }

    /// Whether it knows no state, so that every way takes a search.
    pub fn is_empty(&self) -> bool {
        self.entries() == 0
    }

    pub fn entries(&self) -> usize {
        match self {
            Self::Cells(map) => map.entries(),
            Self::States(table) => table.ways.len(),
        }
    }

    /// A state's entry and way on, if it has one. The outer `None` means that the table does not know the state.
    #[inline]
    pub fn entry(&self, grid: &Grid, at: Cell, state: State) -> Option<Option<(u32, Next)>> {
        match self {
            Self::Cells(_) => Some(self.start(grid, at)),
            Self::States(table) => table.index.find(grid, at, state).map(|node| table.entry(node)),
        }
    }

    /// As [`entry`](Self::entry), without the number.
    pub fn get(&self, grid: &Grid, at: Cell, state: State) -> Option<Option<Next>> {
        Some(self.entry(grid, at, state)?.map(|(_, next)| next))
    }

    /// The entry and way on of a walker that starts on a cell of the map.
    #[inline(always)]
    pub fn start(&self, grid: &Grid, cell: Cell) -> Option<(u32, Next)> {
        match self {
            Self::Cells(map) => map.get(cell).map(|(entry, cost, choice)| (entry, Next { cost, choice })),
            Self::States(table) => {
                let found = table.starts.binary_search_by_key(&(grid.index(cell) as u32), |&(cell, _)| cell);
                table.entry(table.starts[found.ok()?].1)
            }
        }
    }

    /// The cells from which there may be a way, row by row.
    pub fn starts<'a>(&'a self, grid: &'a Grid) -> Box<dyn Iterator<Item = Cell> + Send + Sync + 'a> {
        match self {
            Self::Cells(map) => map.cells(),
            Self::States(table) => Box::new(table.starts.iter().map(|&(cell, _)| grid.cell(cell as usize))),
        }
    }

    /// A state for each entry, and perhaps others. Where only the cell matters, it is that of `walker`.
    pub fn states<'a>(&'a self, grid: &'a Grid, walker: State) -> Box<dyn Iterator<Item = (Cell, State)> + 'a> {
        match self {
            Self::Cells(map) => {
                Box::new(map.cells().map(move |at| (at, State { cell: grid.index(at) as u32, ..walker })))
            }
            Self::States(table) => {
                let states = (0..table.ways.len() as NodeId).map(|node| table.index.state(node));
                Box::new(states.map(|state| (grid.cell(state.cell as usize), state)))
            }
        }
    }

    /// No route that costs this much takes fewer ticks.
    pub fn least_ticks(&self, cost: f64) -> u64 {
        let dearest_tick = match self {
            Self::Cells(map) => map.dearest_price,
            Self::States(table) => table.dearest_tick,
        };
        (cost / dearest_tick * (1.0 - 1e-9)).ceil() as u64
    }
}

impl StateTable {
    /// `cells` are the indices of those from which the goal may be within `ceiling`, in order.
    fn new(mut graph: StateGraph, cells: &[u32], ceiling: f64, meter: &mut Meter) -> Result<Self> {
        let (job, mut starts) = (graph.job, Vec::new());
        for index in cells.iter().copied().filter(|&index| !has_crate(&job, index)) {
            starts.extend(graph.start(job.model.grid().cell(index as usize))?.map(|node| (index, node)));
            if starts.len().is_multiple_of(4096) {
                graph.check_size(0, 0)?;
            }
        }
        let mut is_in_range = vec![false; job.model.grid().area()];
        cells.iter().for_each(|&cell| is_in_range[cell as usize] = true);
        let mut node = 0;
        while graph.nodes().contains(&node) {
            let may_go_on = !graph.may_finish(node) || graph.source_cost(node) > 0.0;
            if may_go_on && is_in_range[graph.index.cell(node) as usize] {
                meter.expand(1)?;
                graph.expand(node)?;
            }
            node += 1;
        }
        let goals = graph.nodes().filter(|&node| graph.may_finish(node)).map(|node| (node, graph.source_cost(node)));
        let ways = graph.edges.ways_to(goals, |_, edge| graph.action(edge.action).price(), ceiling, meter)?;
        let ways = ways.into_iter().map(|it| Next { cost: it.cost, choice: it.edge.map(|it| graph.action(it).choice) });
        let ways = Vec::from_iter(ways);
        let costs = starts.iter().map(|&(_, node)| ways[node as usize].cost);
        costs.filter(|cost| cost.is_finite()).try_for_each(|cost| in_range(&job, cost))?;
        let dearest_tick = graph.actions().iter().map(|it| it.price() / it.ticks as f64).fold(0.0, f64::max);
        Ok(Self { index: graph.index, ways, starts, dearest_tick })
    }

    fn entry(&self, node: NodeId) -> Option<(u32, Next)> {
        self.ways.get(node as usize).filter(|next| next.cost.is_finite()).map(|&next| (node, next))
    }
}

/// No walker starts on such a cell.
fn has_crate(job: &Job, index: u32) -> bool {
    job.model.fixtures.crates.binary_search(&index).is_ok()
}

fn goal_cells(job: &Job) -> Vec<Cell> {
    let mut cells = Vec::new();
    Finish::new(job.model, &job.task).for_each_cell(|cell| cells.push(cell));
    cells
}

/// The indices of the cells, in order, that have room for the walker and that no heuristic puts beyond `ceiling`.
fn cells_in_range(job: &Job, ceiling: f64) -> Vec<u32> {
    let (model, grid) = (job.model, job.model.grid());
    let (has_room, most_steps) =
        (|cell| !model.is_obstructed(cell, &model.first_board()), ceiling / model.least_price());
    let is_local = !job.has_any(Features::HOPS.with(&[Feature::Links, Feature::LongSteps]))
        && SMALL_RANGE_AREA.compared(SMALL_RANGE_AREA.get() as f64 * most_steps.powi(2) < grid.area() as f64);
    if !is_local {
        let in_range = (0..).zip(relaxed_costs(job)).filter(|&(_, bound)| bound.is_finite() && bound <= ceiling);
        return in_range.map(|(index, _)| index).filter(|&index| has_room(grid.cell(index as usize))).collect();
    }
    // Breadth first from the goal, which takes no pass over the map.
    let mut queue = VecDeque::from_iter(goal_cells(job).into_iter().filter(|&cell| has_room(cell)));
    let mut steps = FxHashMap::from_iter(queue.iter().map(|&cell| (cell, 0.0)));
    while let Some(cell) = queue.pop_front().filter(|cell| steps[cell] + 1.0 <= most_steps * (1.0 + 1e-9)) {
        for from in model.topology.steps.iter().filter_map(|&heading| model.topology.behind(cell, heading)) {
            if has_room(from) && !steps.contains_key(&from) {
                steps.insert(from, steps[&cell] + 1.0);
                queue.push_back(from);
            }
        }
    }
    let mut cells = Vec::from_iter(steps.into_keys().map(|cell| grid.index(cell) as u32));
    cells.sort_unstable();
    cells
}
