//! A field or a flow.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::RwLockExt;
use pyo3::types::PyDict;
use waygrid::{Advice, Cell, Goal, Step};

use crate::cells::{Axes, CellArray, CostArray, StepValue};
use crate::errors::exception;
use crate::interrupt::detached;
use crate::overlay::Overlays;
use crate::query::read_options;
use crate::route::{Kind, Origin, Route};

#[pyclass(frozen, module = "waygrid._native")]
pub struct Costs {
    /// A repair changes both.
    state: RwLock<(waygrid_json::Costs, Origin)>,
    axes: Axes,
}

#[pymethods]
impl Costs {
    fn costs<'py>(&self, py: Python<'py>) -> CostArray<'py> {
        let (costs, _) = &*self.state(py);
        self.axes.cost_array(py, py.detach(|| costs.to_vec()))
    }

    fn cells<'py>(&self, py: Python<'py>) -> CellArray<'py> {
        self.axes.array(py, self.state(py).0.cells().into_iter())
    }

    fn cell_costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let mut costs = Vec::new();
        self.state(py).0.for_each(|_, cost| costs.push(cost.into()));
        PyArray1::from_vec(py, costs)
    }

    fn cost(&self, py: Python<'_>, cell: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
        let cell = self.axes.cell(cell, "the cell")?;
        Ok(self.state(py).0.cost(cell).map(f64::from))
    }

    fn route(&self, py: Python<'_>, cell: &Bound<'_, PyAny>) -> PyResult<Option<Route>> {
        let (cell, (costs, origin)) = (self.axes.cell(cell, "the cell")?, &*self.state(py));
        let Some(route) = costs.route(cell) else { return Ok(None) };
        let mut origin = origin.clone();
        origin.query.source_costs.clear();
        if costs.is_flow() {
            origin.query.starts = vec![cell];
        } else {
            origin.query.goal = Some(Goal::at([cell]));
        }
        Ok(Some(origin.route(route, Kind::Solved)))
    }

    fn step(&self, py: Python<'_>, cell: &Bound<'_, PyAny>) -> PyResult<Option<StepValue>> {
        let cell = self.axes.cell(cell, "the cell")?;
        Ok(self.state(py).0.step(cell).map_err(exception)?.map(|step| self.axes.step_value(step, cell)))
    }

    fn steps(&self, py: Python<'_>, cell: &Bound<'_, PyAny>) -> PyResult<Vec<(Option<StepValue>, f64)>> {
        let (cell, (costs, _)) = (self.axes.cell(cell, "the cell")?, &*self.state(py));
        Ok(detached(py, || costs.steps(cell))?.into_iter().map(|it| self.advice(it, cell)).collect())
    }

    fn advise(
        &self,
        py: Python<'_>,
        cell: &Bound<'_, PyAny>,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<Option<(Option<StepValue>, f64)>> {
        let (cell, (costs, origin)) = (self.axes.cell(cell, "the cell")?, &*self.state(py));
        let request = read_options(&origin.solver, &Overlays::default(), options)?;
        Ok(detached(py, || costs.advise(cell, &request.query))?.map(|it| self.advice(it, cell)))
    }

    fn next_steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
        let (costs, _) = &*self.state(py);
        let whole = |step: Step| <[i32; 2]>::from(self.axes.pair(step)).map(|part| part * step.length() as i32);
        let pair = |step: Option<Step>| step.filter(|it| !it.is_link()).map_or([0; 2], whole);
        let pairs = detached(py, || Ok(Vec::from_iter(costs.to_steps()?.into_iter().map(pair))))?;
        PyArray1::from_vec(py, pairs.into_flattened()).reshape([self.axes.own_shape(), &[2]].concat())
    }

    fn next_indices<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
        let (costs, _) = &*self.state(py);
        PyArray1::from_vec(py, detached(py, || costs.to_next_indices())?).reshape(self.axes.own_shape())
    }

    fn depends_on_state(&self, py: Python<'_>) -> PyResult<bool> {
        self.state(py).0.depends_on_state().map_err(exception)
    }

    fn repair(&self, py: Python<'_>) -> PyResult<()> {
        let (costs, origin) = &mut *self.state.write_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        origin.edits = origin.solver.read(py, |solver, edits| costs.repair(solver).map(|()| edits))?;
        Ok(())
    }
}

impl Costs {
    pub fn new(costs: waygrid_json::Costs, origin: Origin) -> Self {
        Self { axes: origin.solver.axes, state: RwLock::new((costs, origin)) }
    }

    fn state(&self, py: Python<'_>) -> RwLockReadGuard<'_, (waygrid_json::Costs, Origin)> {
        self.state.read_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    fn advice(&self, advice: Advice, from: Cell) -> (Option<StepValue>, f64) {
        (advice.step.map(|step| self.axes.step_value(step, from)), advice.cost.into())
    }
}
