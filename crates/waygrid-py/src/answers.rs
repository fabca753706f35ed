//! Answers that are kept and asked further: fields, flows, ties and paused searches.

use pyo3::prelude::*;
use waygrid::{Goal, Query};

use crate::cells::{CellArray, CostArray, StepParts};
use crate::interrupt::detached;
use crate::query::{Asked, count};
use crate::route::{Kind, Origin, Route};

/// The cost from a start to every cell, and the routes there. Made by `Solver.routes_from`.
#[pyclass(frozen, module = "waygrid")]
pub struct Field(pub waygrid::Field, pub Origin);

#[pymethods]
impl Field {
    /// Indexed [y, x] or [z, y, x]; infinite out of reach.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> CostArray<'py> {
        let axes = self.1.solver.axes;
        axes.cost_array(py, py.detach(|| axes.spread(self.0.cells())))
    }

    /// A cheapest route to a cell, or None if it is out of reach.
    fn route_to(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<Route>> {
        let cell = self.1.solver.axes.cell(cell, "the cell")?;
        let origin = Origin { query: self.1.query.clone().with_goal(Goal::at([cell])), ..self.1.clone() };
        Ok(self.0.route_to(cell).map(|route| origin.route(route, Kind::Solved)))
    }
}

#[pyclass(module = "waygrid._native")]
pub struct Flow(pub waygrid::Flow, pub Origin);

#[pymethods]
impl Flow {
    fn costs<'py>(&self, py: Python<'py>) -> CostArray<'py> {
        let axes = self.1.solver.axes;
        axes.cost_array(py, py.detach(|| axes.spread(self.0.cells())))
    }

    fn cost(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
        Ok(self.0.cost(self.1.solver.axes.cell(cell, "the cell")?).map(f64::from))
    }

    fn step(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<StepParts>> {
        let (axes, cell) = (self.1.solver.axes, self.1.solver.axes.cell(cell, "the cell")?);
        Ok(self.0.step(cell).map(|step| axes.parts(step, cell)))
    }

    fn steps(&self, py: Python<'_>, cell: &Bound<'_, PyAny>) -> PyResult<Vec<(Option<StepParts>, f64)>> {
        let (axes, cell) = (self.1.solver.axes, self.1.solver.axes.cell(cell, "the cell")?);
        let advice = detached(py, || self.0.steps(cell))?.into_iter();
        Ok(advice.map(|it| (it.step.map(|step| axes.parts(step, cell)), it.cost.into())).collect())
    }

    fn advise(
        &self,
        py: Python<'_>,
        cell: &Bound<'_, PyAny>,
        asked: Asked<'_>,
    ) -> PyResult<Option<(Option<StepParts>, f64)>> {
        let (axes, cell) = (self.1.solver.axes, self.1.solver.axes.cell(cell, "the cell")?);
        let question = asked.question(axes)?;
        let advice = self.1.solver.read(py, |solver, _| {
            let Query { walker, tick, .. } = question.on(solver);
            self.0.advise(cell, &walker, tick)
        })?;
        Ok(advice.map(|it| (it.step.map(|step| axes.parts(step, cell)), it.cost.into())))
    }

    fn route_from(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<Route>> {
        let cell = self.1.solver.axes.cell(cell, "the cell")?;
        let origin = Origin { query: self.1.query.clone().with_start(cell), ..self.1.clone() };
        Ok(self.0.route_from(cell).map(|route| origin.route(route, Kind::Solved)))
    }

    fn repair(&mut self, py: Python<'_>) -> PyResult<()> {
        let flow = &mut self.0;
        self.1.edits = self.1.solver.read(py, |solver, edits| solver.repair_flow(flow).map(|()| edits))?;
        Ok(())
    }
}

/// All the cheapest routes of one query. Made by `Solver.ties`.
#[pyclass(frozen, module = "waygrid")]
pub struct Ties(pub waygrid::Ties, pub Origin);

#[pymethods]
impl Ties {
    /// What each costs.
    #[getter]
    fn cost(&self) -> f64 {
        self.0.cost().into()
    }

    /// How many there are; None if that is 2**64 or more, or without end.
    #[getter]
    fn count(&self, py: Python<'_>) -> Option<u64> {
        py.detach(|| self.0.count().as_u64())
    }

    /// The cells that some of them rest on, as an array with a row for each.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> CellArray<'py> {
        self.1.solver.axes.array(py, self.0.cells().into_iter())
    }

    /// Up to `limit` of them.
    #[pyo3(signature = (limit = 100))]
    fn routes(&self, py: Python<'_>, limit: u32) -> Vec<Route> {
        py.detach(|| self.0.routes().take(limit as usize).map(|route| self.1.route(route, Kind::Solved)).collect())
    }
}

/// A search that runs in slices. Made by `Solver.begin`.
#[pyclass(module = "waygrid")]
pub struct Search {
    pub search: waygrid::Search,
    pub origin: Origin,
    /// What the last slice found, if it ended the search.
    pub outcome: Option<waygrid::Outcome>,
}

#[pymethods]
impl Search {
    /// Expands about this many more states, and says whether the search has ended. After an edit it starts again.
    fn run(&mut self, py: Python<'_>, states: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (Self { search, origin, outcome }, states) = (self, count(states, "states")?);
        let ended_at = outcome.is_some().then_some(origin.edits);
        origin.edits = origin.solver.read(py, |solver, edits| {
            if ended_at != Some(edits) {
                *outcome = None;
                *outcome = search.run(solver, states)?;
            }
            Ok(edits)
        })?;
        Ok(outcome.is_some())
    }

    /// Once it has ended, its route, or None if there is none. Until then, the route to the cell nearest to the goal
    /// among those reached, whose `reaches_goal` is false. After an edit it is None until the search has run again.
    #[getter]
    fn route(&mut self, py: Python<'_>) -> PyResult<Option<Route>> {
        let Self { search, origin, outcome } = self;
        origin.solver.read(py, |solver, edits| match outcome {
            _ if edits != origin.edits => Ok(None),
            Some(outcome) => Ok(origin.route_of(outcome.clone())),
            None => Ok(search.partial_route(solver)?.map(|route| origin.route(route, Kind::Nearest))),
        })
    }

    /// How often an edit has cut it short and made it start again.
    #[getter]
    fn restarts(&self) -> u64 {
        self.search.restarts()
    }
}
