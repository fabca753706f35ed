//! A field or a flow behind one interface.

use waygrid::{Advice, Cell, Cost, Error, Field, Flow, Query, Result, Route, Solver, Step};

/// A cost for each cell: from the starts, or in a flow to the goals. With none of those, no cell has a cost.
pub struct Costs {
    kind: Kind,
    size: [u32; 3],
}

enum Kind {
    FromStart(Option<Box<Field>>),
    ToGoal(Option<Box<Flow>>),
}

fn size_of_map(solver: &Solver) -> [u32; 3] {
    [solver.level().width(), solver.level().height(), solver.level().floors()]
}

fn not_a_flow() -> Error {
    Error::invalid("this call needs a flow, not a field")
}

impl Costs {
    pub(crate) fn of_field(solver: &Solver, field: Option<Field>) -> Self {
        Self { kind: Kind::FromStart(field.map(Box::new)), size: size_of_map(solver) }
    }

    pub(crate) fn of_flow(solver: &Solver, flow: Option<Flow>) -> Self {
        Self { kind: Kind::ToGoal(flow.map(Box::new)), size: size_of_map(solver) }
    }

    /// The number of cells of the map.
    pub fn area(&self) -> usize {
        self.size.iter().map(|&side| side as usize).product()
    }

    /// Whether it is a flow.
    pub fn is_flow(&self) -> bool {
        matches!(self.kind, Kind::ToGoal(_))
    }

    /// `None` if the cell is out of reach or off the map.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        match &self.kind {
            Kind::FromStart(field) => field.as_ref()?.cost(cell),
            Kind::ToGoal(flow) => flow.as_ref()?.cost(cell),
        }
    }

    /// The one of these cells that has the least cost.
    pub fn cheapest_of(&self, cells: &[Cell]) -> Option<(Cell, Cost)> {
        cells.iter().filter_map(|&cell| Some((cell, self.cost(cell)?))).min_by_key(|&(_, cost)| cost)
    }

    /// A cheapest route to a cell, or in a flow from it.
    pub fn route(&self, cell: Cell) -> Option<Route> {
        match &self.kind {
            Kind::FromStart(field) => field.as_ref()?.route_to(cell),
            Kind::ToGoal(flow) => flow.as_ref()?.route_from(cell),
        }
    }

    /// Visits the cells that have a cost, row by row.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Cell, Cost)) {
        match &self.kind {
            Kind::FromStart(Some(field)) => field.cells().for_each(|(cell, cost)| visit(cell, cost)),
            Kind::ToGoal(Some(flow)) => flow.cells().for_each(|(cell, cost)| visit(cell, cost)),
            _ => {}
        }
    }

    /// The cells that have a cost, row by row.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.for_each(|cell, _| cells.push(cell));
        cells
    }

    /// Every cell's cost, row by row; infinite where there is none.
    pub fn to_vec(&self) -> Vec<f64> {
        match &self.kind {
            Kind::FromStart(Some(field)) => field.to_vec(),
            Kind::ToGoal(Some(flow)) => flow.to_vec(),
            _ => vec![f64::INFINITY; self.area()],
        }
    }

    fn flow(&self) -> Result<Option<&Flow>> {
        if let Kind::ToGoal(flow) = &self.kind { Ok(flow.as_deref()) } else { Err(not_a_flow()) }
    }

    /// As [`Flow::step`].
    #[inline]
    pub fn step(&self, cell: Cell) -> Result<Option<Step>> {
        Ok(self.flow()?.and_then(|flow| flow.step(cell)))
    }

    /// As [`Flow::steps`].
    pub fn steps(&self, cell: Cell) -> Result<Vec<Advice>> {
        self.flow()?.map_or(Ok(Vec::new()), |flow| flow.steps(cell))
    }

    /// As [`Flow::advise`], for a query's walker and tick.
    pub fn advise(&self, cell: Cell, query: &Query) -> Result<Option<Advice>> {
        self.flow()?.map_or(Ok(None), |flow| flow.advise(cell, &query.walker, query.tick))
    }

    /// As [`Flow::to_steps`].
    pub fn to_steps(&self) -> Result<Vec<Option<Step>>> {
        Ok(self.flow()?.map_or_else(|| vec![None; self.area()], Flow::to_steps))
    }

    /// As [`Flow::to_next_indices`].
    pub fn to_next_indices(&self) -> Result<Vec<i32>> {
        Ok(self.flow()?.map_or_else(|| vec![-1; self.area()], Flow::to_next_indices))
    }

    /// As [`Flow::depends_on_state`].
    pub fn depends_on_state(&self) -> Result<bool> {
        Ok(self.flow()?.is_some_and(Flow::depends_on_state))
    }

    /// Brings a flow up to date with a solver's edits.
    pub fn repair(&mut self, solver: &Solver) -> Result<()> {
        let Kind::ToGoal(flow) = &mut self.kind else { return Err(not_a_flow()) };
        flow.iter_mut().try_for_each(|flow| solver.repair_flow(flow))?;
        self.size = size_of_map(solver);
        Ok(())
    }
}
