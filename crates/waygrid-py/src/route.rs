//! A route, expanded into arrays and pictures on demand.

use std::collections::BTreeMap;
use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use waygrid::{Cell, Query};
use waygrid_draw::{Ending, Narrator, Overlays, Scene, Style};

use crate::cells::{Axes, CellTuple};
use crate::errors::InputError;
use crate::shared::Shared;

type Cells<'py> = PyResult<Bound<'py, PyArray2<isize>>>;

/// A way from a start to a goal. Its cells are (x, y), or (x, y, z) on a level with floors.
#[pyclass(frozen, module = "waygrid")]
pub struct Route {
    pub route: waygrid::Route,
    pub kind: Kind,
    pub query: Query,
    pub solver: Arc<Shared>,
    pub edits: u64,
    pub axes: Axes,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Solved,
    Nearest,
    Softlock,
}

#[pymethods]
impl Route {
    /// Its price.
    #[getter]
    fn cost(&self) -> f64 {
        self.route.cost().into()
    }

    /// How many ticks it takes.
    #[getter]
    fn ticks(&self) -> u64 {
        self.route.ticks()
    }

    /// False for a nearest approach, and for a route into a softlock.
    #[getter]
    fn reaches_goal(&self) -> bool {
        self.kind == Kind::Solved
    }

    /// The cell that it starts on.
    #[getter]
    fn start(&self) -> CellTuple {
        self.axes.tuple(self.route.start())
    }

    /// The cell that it ends on.
    #[getter]
    fn end(&self) -> CellTuple {
        self.axes.tuple(self.route.end())
    }

    /// The start and the cell where each step comes to rest, as an array with a row for each. Waits add nothing.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> Cells<'py> {
        array(py, self.axes, self.route.cells(), self.steps())
    }

    /// Like `path`, with only the ends and the cells where it turns or is thrown.
    #[getter]
    fn corners<'py>(&self, py: Python<'py>) -> Cells<'py> {
        array(py, self.axes, self.route.corners(), 0)
    }

    /// `path` as floors (if any), rows and columns, so that `array[route.indices]` picks its cells.
    #[getter]
    fn indices<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let along = |axis: usize| Vec::from_iter(self.route.cells().map(|cell| <[u32; 3]>::from(cell)[axis] as isize));
        PyTuple::new(py, (0..self.axes as usize).rev().map(|axis| PyArray1::from_vec(py, along(axis))))
    }

    /// Each step and each spell of waiting, as an `Action`.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = py.import("waygrid._records")?.getattr("Action")?;
        let fields = |it: waygrid::Action| {
            let link = it.link.map(|end| self.axes.tuple(end));
            ((it.step.dx, it.step.dy), self.axes.tuple(it.to), it.tick, it.cost.as_f64(), it.repeat, link)
        };
        self.route.actions().map(|action| class.call1(fields(action))).collect()
    }

    /// The walker's variables at the end, by name. The solver must not have been edited since.
    #[getter]
    fn vars(&self, py: Python<'_>) -> PyResult<BTreeMap<String, i64>> {
        self.unless_edited(py, |solver| {
            Ok(solver.level().replay(&self.query, self.route.start(), self.route.steps())?.end_walker().vars)
        })?
        .ok_or_else(edited)
    }

    /// The level with this route on it, as SVG. The solver must not have been edited since.
    fn to_svg(&self, py: Python<'_>) -> PyResult<String> {
        self._repr_svg_(py)?.ok_or_else(edited)
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.unless_edited(py, |solver| self.draw(solver))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (start, end) = (self.start().into_pyobject(py)?, self.end().into_pyobject(py)?);
        Ok(format!("<Route from {start} to {end}, cost {}, ticks {}>", self.route.cost(), self.ticks()))
    }
}

impl Route {
    fn unless_edited<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&waygrid::Solver) -> waygrid::Result<T> + Send,
    ) -> PyResult<Option<T>> {
        self.solver.read(py, |now| (now.edits == self.edits).then(|| work(&now.solver)).transpose())
    }

    fn steps(&self) -> usize {
        self.route.steps().filter(|&(step, _)| step != waygrid::Step::WAIT).map(|(_, count)| count as usize).sum()
    }

    fn draw(&self, solver: &waygrid::Solver) -> waygrid::Result<String> {
        let (mut overlays, narrator) = (Overlays::default(), Narrator::new(solver, None));
        let ending = if self.kind == Kind::Softlock { Ending::Softlock } else { Ending::Arrival };
        let replay = overlays.set_route(solver, &self.query, &self.route, ending)?;
        overlays.captions = vec![match self.kind {
            Kind::Solved => narrator.answer(replay),
            Kind::Nearest => format!("The nearest approach: {}", narrator.totals(replay)),
            Kind::Softlock => format!("Into a softlock: {}", narrator.totals(replay)),
        }];
        waygrid_draw::svg(&Scene::new(solver, &self.query, overlays)?, &Style::default())
    }
}

fn edited() -> PyErr {
    InputError::new_err("the level was edited after this route was found")
}

fn array(py: Python<'_>, axes: Axes, cells: impl Iterator<Item = Cell>, steps: usize) -> Cells<'_> {
    let mut numbers = Vec::with_capacity((steps + 1) * axes as usize);
    cells.for_each(|cell| {
        numbers.extend([cell.x as isize, cell.y as isize]);
        numbers.extend((axes == Axes::Three).then_some(cell.z as isize));
    });
    let rows = numbers.len() / axes as usize;
    PyArray1::from_vec(py, numbers).reshape([rows, axes as usize])
}
