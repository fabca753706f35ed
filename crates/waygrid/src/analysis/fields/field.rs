//! The least cost of coming to rest on every cell.

use std::fmt;

use super::label_tree::LabelTree;
use crate::analysis::costs::{ceiling, source_costs};
use crate::analysis::owned_job::OwnedJob;
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Heading, StepperMemory};
use crate::query::{Query, Task};
use crate::route::{Cost, Route};
use crate::search::{CostMap, Leg, Meter, Spread};
use crate::solver::Solver;

/// The least cost of coming to rest on each cell, and a route to any of them. See [`Solver::field`].
///
/// It describes the level as it was when it was made. Editing the solver while one is kept copies the level once.
pub struct Field {
    job: OwnedJob,
    costs: Costs,
}

enum Costs {
    Spread(Spread),
    Cells(CostMap),
    Labels(LabelTree),
}

impl Solver {
    /// For each cell, what a route from the query's start to that cell costs. The goal plays no part.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let field = Solver::new(Level::from_map("S5.#.").build()?).field(&Query::default())?;
    /// assert_eq!(field.cost((2, 0)).unwrap(), 6.0);
    /// assert_eq!(field.cost((4, 0)), None);
    /// assert_eq!(field.route_to((2, 0)).unwrap().ticks(), 2);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The query lacks a start or does not fit the level; a limit was reached; or it was cancelled.
    pub fn field(&self, query: &Query) -> Result<Field> {
        self.field_within(query, f64::INFINITY)
    }

    /// The part of the [`field`](Self::field) that costs at most `max_cost`: a unit's movement range. It takes time and
    /// memory in proportion to that range, however large the map is.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let solver = Solver::new(Level::builder(1000, 1000).build()?);
    /// let range = solver.field_within(&Query::default().with_start((500, 500)), 2.0)?;
    /// assert_eq!(range.cells().count(), 13);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`field`](Self::field), or `max_cost` is negative or not a number.
    pub fn field_within(&self, query: &Query, max_cost: f64) -> Result<Field> {
        self.level().require_one_walker("a field")?;
        if let Some(solver) = self.unchanging_for(query) {
            return solver.field_within(query, max_cost);
        }
        let on_a_copy = || self.ask_plainly(query, |solver, query| solver.field_within(query, max_cost));
        if query.overlay.unit_count() > 0 {
            return on_a_copy();
        }
        let (task, grid) = (query.sourceless_task(self.level())?.without_goal(), self.model.grid());
        task.require_start()?;
        let surcharges = query.overlay.surcharges(self.level(), task.starts)?;
        let task = Task { surcharges: surcharges.as_ref(), ..task };
        let source_costs = source_costs(query, self, task, true)?;
        let task = Task { source_costs: source_costs.as_ref(), ..task };
        let (job, mut meter) = (self.job(task), Meter::new(query));
        let ceiling = ceiling(&job, max_cost)?;
        let starts = Vec::from_iter(task.starts.iter().map(|&cell| (cell, task.source_cost(grid.index(cell) as u32))));
        let costs = if ceiling == f64::INFINITY && Spread::is_exact(&job) {
            Costs::Spread(Spread::of(&job, &mut meter)?)
        } else if let Some(map) = CostMap::search::<false>(&job, &self.tables, &starts, ceiling, &mut meter)? {
            Costs::Cells(map)
        } else if ceiling == f64::INFINITY && surcharges.is_some() {
            // The copy takes less time than the field, and may have a faster search.
            return on_a_copy();
        } else {
            let tree = LabelTree::search(self, &job, query, ceiling)?;
            task.surcharges.map_or(Ok(()), |it| it.check(grid))?;
            Costs::Labels(tree)
        };
        let frame = if let Costs::Cells(map) = &costs { map.frame() } else { None };
        Ok(Field { job: OwnedJob::new(self, &task).keeping_layer(frame), costs })
    }
}

impl Field {
    /// What it costs to come to rest on a cell; `None` if that cannot be done, is out of range or is off the map.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<Cost> {
        let (cell, grid) = (cell.into(), self.job.model.grid());
        match &self.costs {
            _ if !grid.contains(cell) => None,
            Costs::Spread(spread) => spread.cost(&self.job.model, cell),
            Costs::Cells(map) => map.get(cell).map(|(_, cost, _)| cost),
            Costs::Labels(tree) => tree.cost(grid.index(cell) as u32),
        }
        .map(|cost| Cost(cost + self.job.offset()))
    }

    /// A cheapest route to a cell that has a [`cost`](Self::cost).
    pub fn route_to(&self, cell: impl Into<Cell>) -> Option<Route> {
        let (mut cell, job, mut legs) = (cell.into(), self.job.job(), Vec::new());
        let (grid, topology) = (job.model.grid(), &job.model.topology);
        self.cost(cell)?;
        match &self.costs {
            Costs::Spread(spread) => return spread.route_to(&job, cell).ok(),
            Costs::Cells(map) => {
                while let Some(choice) = map.get(cell)?.2 {
                    legs.push(Leg { wait: 0, choice });
                    let by_link = topology.link(choice).map(|link| grid.cell(link.from as usize));
                    cell = by_link.or_else(|| topology.behind(cell, choice as Heading))?;
                }
            }
            Costs::Labels(tree) => cell = grid.cell(tree.trace(grid.index(cell) as u32, &mut legs)? as usize),
        }
        job.route(cell, &legs, &mut StepperMemory::default()).ok()
    }

    /// The cells that have a cost, row by row.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Cost)> + '_ {
        let (offset, window) =
            (self.job.offset(), if let Costs::Cells(map) = &self.costs { map.window() } else { None });
        // A range is small, so its list must take no allocation and no call for each cell.
        let mut cells = window.map(|window| window.cells()).ok_or_else(|| self.boxed_cells());
        std::iter::from_fn(
            #[inline(always)]
            move || match &mut cells {
                Ok(cells) => cells.next().map(|(cell, cost)| (cell, Cost(cost + offset))),
                Err(cells) => cells.next(),
            },
        )
    }

    fn boxed_cells(&self) -> Box<dyn Iterator<Item = (Cell, Cost)> + Send + Sync + '_> {
        let (grid, with_cost) = (self.job.model.grid(), |cell| Some((cell, self.cost(cell)?)));
        match &self.costs {
            Costs::Spread(_) => Box::new((0..grid.area()).map(|index| grid.cell(index)).filter_map(with_cost)),
            Costs::Cells(map) => Box::new(map.cells().filter_map(with_cost)),
            Costs::Labels(tree) => {
                Box::new(tree.costs().map(|(index, cost)| (grid.cell(index as usize), Cost(cost + self.job.offset()))))
            }
        }
    }

    /// Every cell's cost, at index `(z * height + y) * width + x`; infinity where it has none.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let field = Solver::new(Level::from_map("S5#").build()?).field(&Query::default())?;
    /// assert_eq!(field.to_vec(), [0.0, 5.0, f64::INFINITY]);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn to_vec(&self) -> Vec<f64> {
        let grid = self.job.model.grid();
        if let Costs::Spread(spread) = &self.costs {
            return spread.to_vec(&self.job.model);
        }
        let mut costs = vec![f64::INFINITY; grid.area()];
        self.cells().for_each(|(cell, cost)| costs[grid.index(cell)] = cost.0);
        costs
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.cells()).finish()
    }
}
