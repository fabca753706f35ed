//! Answers that are kept and asked further: ties and paused searches.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use waygrid_json::Slices;

use crate::cells::CellArray;
use crate::keywords::count;
use crate::route::{Kind, Origin, Route};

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
        py.detach(|| {
            self.0.routes().take(limit as usize).map(|route| self.1.clone().route(route, Kind::Solved)).collect()
        })
    }
}

/// A search that runs in slices. Made by `Solver.begin`.
#[pyclass(frozen, module = "waygrid")]
pub struct Search(pub Mutex<Slices>, pub Origin);

#[pymethods]
impl Search {
    /// Expands about this many more states, and says whether the search has ended. After an edit it starts again.
    fn run(&self, py: Python<'_>, states: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (states, slices) = (count(states, "states")?, &mut *self.slices(py));
        self.1.solver.read(py, |solver, edits| slices.run(solver, edits, states))
    }

    /// Once it has ended, its route, or None if there is none. Until then, the route to the cell nearest to the goal
    /// among those reached, whose `reaches_goal` is false. After an edit it is None until the search has run again.
    #[getter]
    fn route(&self, py: Python<'_>) -> PyResult<Option<Route>> {
        let slices = &mut *self.slices(py);
        self.1.solver.read(py, |solver, edits| {
            Ok(slices.route(solver, edits)?.map(|found| Origin { edits, ..self.1.clone() }.found(found)))
        })
    }

    /// How often an edit has cut it short and made it start again.
    #[getter]
    fn restarts(&self, py: Python<'_>) -> u64 {
        self.slices(py).restarts()
    }
}

impl Search {
    fn slices(&self, py: Python<'_>) -> MutexGuard<'_, Slices> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}
