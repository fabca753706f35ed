//! A route, expanded into arrays and pictures on demand.

use std::collections::BTreeMap;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};
use waygrid::Query;
use waygrid_draw::{Ending, Narrator, Overlays, Scene, Style};
use waygrid_json::{Found, cells_by_tick};

use crate::cells::{Axes, CellArray, CellTuple};
use crate::errors::{InputError, exception};
use crate::query::walker_record;
use crate::shared::Shared;

/// The solver, at one point in its edits, and the query that an answer came from.
#[derive(Clone)]
pub struct Origin {
    pub query: Query,
    pub solver: Shared,
    pub edits: u64,
}

impl Origin {
    pub fn route(self, route: waygrid::Route, kind: Kind) -> Route {
        Route { route, kind, slack: 0.0, axes: self.solver.axes, origin: Some(self) }
    }

    pub fn found(self, Found { route, reaches_goal, slack }: Found) -> Route {
        Route { slack, ..self.route(route, if reaches_goal { Kind::Solved } else { Kind::Nearest }) }
    }
}

/// A route as JSON, its kind, its slack, and its axes.
type Saved = (String, u8, f64, ([usize; 3], bool, bool));

/// A way from a start to a goal. Its cells are (x, y), or (x, y, z) on a level with floors.
#[pyclass(frozen, module = "waygrid")]
pub struct Route {
    pub route: waygrid::Route,
    kind: Kind,
    /// It is proved to cost at most 1 + this times the cheapest: 0 unless the query's `slack` was made use of.
    #[pyo3(get)]
    slack: f64,
    /// `None` once it has been pickled, and in a plan.
    pub origin: Option<Origin>,
    axes: Axes,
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

    /// The part of `cost` that is in no action: what the start cell costs, with `pay_start`.
    #[getter]
    fn start_cost(&self) -> f64 {
        self.route.start_cost().into()
    }

    /// How many ticks it takes.
    #[getter]
    fn ticks(&self) -> u64 {
        self.route.ticks()
    }

    /// The tick at which it starts.
    #[getter]
    fn start_tick(&self) -> u64 {
        self.route.start_tick()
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
    fn path<'py>(&self, py: Python<'py>) -> CellArray<'py> {
        self.axes.array(py, self.route.cells())
    }

    /// Like `path`, for every walker of a team: an array indexed by step, walker and axis. `path` is walker 0's.
    #[getter]
    fn places<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<isize>>> {
        let (cells, walkers) = match self.route.places() {
            [] => (self.path(py)?, 1),
            places => (self.axes.array(py, places.iter().flatten().copied())?, places[0].len()),
        };
        cells.reshape([self.steps() + 1, walkers, self.axes.count])
    }

    /// Its moves as `waygrid verify` reads them, such as `red: R3`. The solver must not have been edited since.
    #[getter]
    fn moves(&self, py: Python<'_>) -> PyResult<String> {
        self.unless_edited(py, |solver, _| Ok(solver.level().spell_moves(self.route.steps())))?.ok_or_else(edited)
    }

    /// Like `path`, with a row for each tick from `start_tick`, so that a wait repeats its cell.
    #[getter]
    fn path_by_tick<'py>(&self, py: Python<'py>) -> CellArray<'py> {
        self.axes.array(py, cells_by_tick(&self.route).map_err(exception)?.into_iter())
    }

    /// Like `path`, with only the ends and the cells where it turns or is thrown.
    #[getter]
    fn corners<'py>(&self, py: Python<'py>) -> CellArray<'py> {
        self.axes.array(py, self.route.corners())
    }

    /// `path` as floors (if any), rows and columns, so that `array[route.indices]` picks its cells.
    #[getter]
    fn indices<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let along = |axis: usize| Vec::from_iter(self.route.cells().map(|cell| <[u32; 3]>::from(cell)[axis] as isize));
        PyTuple::new(py, (0..self.axes.count).rev().map(|axis| PyArray1::from_vec(py, along(axis))))
    }

    /// Each step and each spell of waiting, as an `Action`.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = py.import("waygrid._records")?.getattr("Action")?;
        let fields = |it: waygrid::Action| {
            let link = it.link.map(|end| self.axes.tuple(end));
            let (pair, walker, length) = (self.axes.pair(it.step), it.step.walker(), it.step.length());
            (pair, self.axes.tuple(it.to), it.tick, it.cost.as_f64(), it.repeat, link, walker, length)
        };
        self.route.actions().map(|action| class.call1(fields(action))).collect()
    }

    /// The walker's variables at the end, by name. The solver must not have been edited since.
    #[getter]
    fn vars(&self, py: Python<'_>) -> PyResult<BTreeMap<String, i64>> {
        Ok(self.end_walker(py)?.vars)
    }

    /// The walker at the end, to plan on with. The solver must not have been edited since.
    #[getter]
    fn walker<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        walker_record(py, self.end_walker(py)?, self.axes)
    }

    fn __len__(&self) -> usize {
        self.steps() + 1
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, Vec::from_iter(self.route.cells().map(|cell| self.axes.tuple(cell))))?.try_iter()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Saved,))> {
        let route = serde_json::to_string(&self.route).map_err(|error| InputError::new_err(error.to_string()))?;
        let Axes { shape, count, row_first } = self.axes;
        let saved = (route, self.kind as u8, self.slack, (shape, count == 3, row_first));
        Ok((py.get_type::<Self>().getattr("_restore")?, (saved,)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, pyo3::types::PyType>, saved: Saved) -> PyResult<Self> {
        let (route, kind, slack, (shape, has_floors, row_first)) = saved;
        let route = serde_json::from_str(&route).map_err(|error| InputError::new_err(error.to_string()))?;
        let kind = [Kind::Solved, Kind::Nearest, Kind::Softlock][usize::from(kind.min(2))];
        Ok(Self {
            route,
            kind,
            slack,
            origin: None,
            axes: Axes { shape, count: 2 + usize::from(has_floors), row_first },
        })
    }

    /// The level with this route on it, as SVG. The solver must not have been edited since.
    fn to_svg(&self, py: Python<'_>) -> PyResult<String> {
        self._repr_svg_(py)?.ok_or_else(edited)
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.unless_edited(py, |solver, query| self.draw(solver, query))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (start, end) = (self.start().into_pyobject(py)?, self.end().into_pyobject(py)?);
        Ok(format!("<Route from {start} to {end}, cost {}, ticks {}>", self.route.cost(), self.ticks()))
    }
}

impl Route {
    pub fn of_plan(route: waygrid::Route, axes: Axes) -> Self {
        Self { route, kind: Kind::Solved, slack: 0.0, origin: None, axes }
    }

    fn unless_edited<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&waygrid::Solver, &Query) -> waygrid::Result<T> + Send,
    ) -> PyResult<Option<T>> {
        let Some(origin) = &self.origin else { return Ok(None) };
        origin.solver.read(py, |solver, edits| (edits == origin.edits).then(|| work(solver, &origin.query)).transpose())
    }

    fn end_walker(&self, py: Python<'_>) -> PyResult<waygrid::Walker> {
        let (start, steps) = (self.route.start(), Vec::from_iter(self.route.steps()));
        self.unless_edited(py, |solver, query| Ok(solver.level().replay(query, start, steps)?.end_walker()))?
            .ok_or_else(edited)
    }

    fn steps(&self) -> usize {
        self.route.steps().filter(|&(step, _)| step != waygrid::Step::WAIT).map(|(_, count)| count as usize).sum()
    }

    fn draw(&self, solver: &waygrid::Solver, query: &Query) -> waygrid::Result<String> {
        let (mut overlays, narrator) = (Overlays::default(), Narrator::new(solver, None));
        let ending = if self.kind == Kind::Softlock { Ending::Softlock } else { Ending::Arrival };
        let replay = overlays.set_route(solver, query, &self.route, ending)?;
        overlays.captions = vec![match self.kind {
            Kind::Solved => narrator.answer(replay),
            Kind::Nearest => format!("The nearest approach: {}", narrator.totals(replay)),
            Kind::Softlock => format!("Into a softlock: {}", narrator.totals(replay)),
        }];
        waygrid_draw::svg(&Scene::new(solver, query, overlays)?, &Style::default())
    }
}

fn edited() -> PyErr {
    InputError::new_err(
        "the level was edited after this route was found, or the route was pickled or is part of a plan",
    )
}
