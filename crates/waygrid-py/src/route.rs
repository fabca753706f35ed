//! A route, expanded into arrays and pictures on demand.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use waygrid::{Cell, Query};
use waygrid_draw::{Ending, Narrator, Overlays, Scene, Style};

use crate::errors::InputError;
use crate::shared::Shared;

type Cells<'py> = PyResult<Bound<'py, PyArray2<isize>>>;
type Axis<'py> = Bound<'py, PyArray1<isize>>;

/// A way from a start to a goal. Its cells are (x, y).
#[pyclass(frozen, module = "waygrid")]
pub struct Route {
    pub route: waygrid::Route,
    pub kind: Kind,
    pub query: Query,
    pub solver: Arc<Shared>,
    pub edits: u64,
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
    fn start(&self) -> (u32, u32) {
        self.route.start().into()
    }

    /// The cell that it ends on.
    #[getter]
    fn end(&self) -> (u32, u32) {
        self.route.end().into()
    }

    /// The start and the cell where each step comes to rest, as an (n, 2) array of x and y. Waits add nothing.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> Cells<'py> {
        array(py, self.route.cells(), self.steps())
    }

    /// Like `path`, with only the ends and the cells where it turns or is thrown.
    #[getter]
    fn corners<'py>(&self, py: Python<'py>) -> Cells<'py> {
        array(py, self.route.corners(), 0)
    }

    /// `path` as rows and columns, so that `array[route.indices]` picks its cells.
    #[getter]
    fn indices<'py>(&self, py: Python<'py>) -> (Axis<'py>, Axis<'py>) {
        let (rows, columns) = self.route.cells().map(|cell| (cell.y as isize, cell.x as isize)).unzip();
        (PyArray1::from_vec(py, rows), PyArray1::from_vec(py, columns))
    }

    /// Each step and each spell of waiting, as an `Action`.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = py.import("waygrid._records")?.getattr("Action")?;
        let fields = |it: waygrid::Action| {
            ((it.step.dx, it.step.dy), <(u32, u32)>::from(it.to), it.tick, it.cost.as_f64(), it.repeat)
        };
        self.route.actions().map(|action| class.call1(fields(action))).collect()
    }

    /// The level with this route on it, as SVG. The solver must not have been edited since.
    fn to_svg(&self, py: Python<'_>) -> PyResult<String> {
        self._repr_svg_(py)?.ok_or_else(|| InputError::new_err("the level was edited after this route was found"))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.solver.read(py, |now| (now.edits == self.edits).then(|| self.draw(&now.solver)).transpose())
    }

    fn __repr__(&self) -> String {
        let (start, end, cost, ticks) = (self.start(), self.end(), self.route.cost(), self.ticks());
        format!("<Route from {start:?} to {end:?}, cost {cost}, ticks {ticks}>")
    }
}

impl Route {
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

fn array(py: Python<'_>, cells: impl Iterator<Item = Cell>, steps: usize) -> Cells<'_> {
    let mut numbers = Vec::with_capacity(steps + 1);
    cells.for_each(|cell| numbers.push([cell.x as isize, cell.y as isize]));
    let rows = numbers.len();
    PyArray1::from_vec(py, numbers.into_flattened()).reshape([rows, 2])
}
