//! The solver's methods. Each does its work without the GIL.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use numpy::{PyArray1, PyReadonlyArrayDyn};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use waygrid::{Profiles, Query, Step, Tile};
use waygrid_draw::{Overlays, Scene, Style};
use waygrid_json::{Edit, Figures, Found, Request, Slices};

use crate::answers::{Search, Ties};
use crate::batch::{Pair, answer_all};
use crate::cells::{Axes, CellArray, CellTuple, CostArray, StepValue};
use crate::costs::Costs;
use crate::errors::exception;
use crate::keywords::table;
use crate::level::Level;
use crate::overlay;
use crate::plan::{self, Plan, PlanReplay, Steps, Walkers};
use crate::query::{Ends, read_options, read_step, set_ends, walker_record};
use crate::route::{Kind, Origin, Route};
use crate::shared::Shared;

type Options<'a, 'py> = &'a Bound<'py, PyDict>;

/// The route, whether it is unique, the softlock, the reason for no route, and the findings.
type Audit = (Option<Route>, bool, Option<Route>, Option<Finding>, Vec<Finding>);

/// A fixed word, a sentence, and the cell that it is about.
type Finding = (&'static str, String, Option<CellTuple>);

/// Whether it is valid, the verdict, the legal actions, and their cost, last cell, last tick and walker.
type Replay<'py> =
    (bool, String, usize, f64, CellTuple, u64, Bound<'py, PyAny>, Vec<Option<CellTuple>>, Vec<CellTuple>);

#[pyclass(frozen, module = "waygrid._native")]
pub struct Solver(pub Shared, overlay::Overlays);

impl From<Shared> for Solver {
    fn from(shared: Shared) -> Self {
        Self(shared, overlay::Overlays::default())
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (level, row_first = false))]
    fn new(py: Python<'_>, level: &Level, row_first: bool) -> PyResult<Self> {
        let profiles = py.detach(|| {
            let mut profiles = Profiles::new(level.level.clone());
            level.others.iter().try_for_each(|(name, level)| profiles.insert(name, level.clone())).map(|()| profiles)
        });
        Ok(Shared::new(profiles.map_err(exception)?, Axes::of(&level.level, row_first)).into())
    }

    fn settings(&self) -> (Option<&str>, bool) {
        (self.0.profile.as_deref(), self.0.axes.row_first)
    }

    fn with_profile(&self, py: Python<'_>, name: Option<String>) -> PyResult<Self> {
        let shared = self.0.with_profile(name);
        shared.read(py, |_, _| Ok(())).map(|()| shared.into())
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(Shared::new(self.0.read_all(py, |all| Ok(all.clone()))?, self.0.axes)
            .with_profile(self.0.profile.clone())
            .into())
    }

    fn level(&self, py: Python<'_>) -> PyResult<Level> {
        match self.0.profile {
            Some(_) => self.0.read(py, |solver, _| Ok(solver.level().clone().into())),
            None => self.0.read_all(py, |all| Ok(Level::of_profiles(all))),
        }
    }

    fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        self.0.prepare(py)
    }

    fn set_tile(&self, py: Python<'_>, at: &Bound<'_, PyAny>, fields: Bound<'_, PyMapping>) -> PyResult<()> {
        let (at, tile) = (self.0.axes.cell(at, "the cell")?, Tile::from_keywords(table(&fields)?).map_err(exception)?);
        self.0.edit(py, |all| all.set_tiles([(at, tile)]))
    }

    fn set_tiles(&self, py: Python<'_>, cells: &Bound<'_, PyAny>, fields: Bound<'_, PyMapping>) -> PyResult<()> {
        let (cells, tile) =
            (self.0.axes.region(cells, "the cell")?, Tile::from_keywords(table(&fields)?).map_err(exception)?);
        self.0.edit(py, |all| all.set_tiles(cells.into_iter().map(|cell| (cell, tile.clone()))))
    }

    fn set_character(&self, py: Python<'_>, cells: &Bound<'_, PyAny>, character: char) -> PyResult<()> {
        let cells = self.0.axes.region(cells, "the cell")?;
        self.0.edit(py, |all| all.set_character(cells, character))
    }

    fn set_costs(&self, py: Python<'_>, costs: PyReadonlyArrayDyn<'_, f64>) -> PyResult<()> {
        self.0.axes.require_shape(costs.as_array().shape(), "`costs`")?;
        let (costs, old) = (costs.as_slice()?, self.tile_costs(py)?);
        let changed = costs.iter().enumerate().zip(old).filter(|&((_, &new), old)| new != old);
        let changed = Vec::from_iter(changed.map(|((index, &cost), _)| (self.0.axes.cell_at(index), cost)));
        self.0.edit(py, |all| all.set_costs(changed))
    }

    fn costs<'py>(&self, py: Python<'py>) -> CostArray<'py> {
        self.0.axes.cost_array(py, self.tile_costs(py)?)
    }

    fn add_dangers(&self, py: Python<'_>, keywords: Bound<'_, PyMapping>) -> PyResult<()> {
        let edit = Edit::AddDangers(table(&keywords)?);
        self.0.edit(py, |all| edit.make(all).map(drop))
    }

    fn remove_dangers(&self, py: Python<'_>, keywords: Bound<'_, PyMapping>) -> PyResult<usize> {
        let edit = Edit::RemoveDangers(table(&keywords)?);
        self.0.edit(py, |all| edit.make(all).map(Option::unwrap_or_default))
    }

    fn solve(&self, start: Ends<'_, '_>, goal: Ends<'_, '_>, options: Options<'_, '_>) -> PyResult<Option<Route>> {
        let (found, origin) = self.keep(options.py(), self.request(start, goal, options)?, Request::solve)?;
        Ok(found.map(|found| origin.found(found)))
    }

    fn cost(&self, start: Ends<'_, '_>, goal: Ends<'_, '_>, options: Options<'_, '_>) -> PyResult<Option<f64>> {
        self.ask(start, goal, options, Request::cost)
    }

    fn plan(&self, walkers: Walkers<'_>, options: Options<'_, '_>) -> PyResult<Plan> {
        plan::plan(options.py(), &self.0, &read_options(&self.0, &self.1, options)?, walkers)
    }

    fn replay_plan(
        &self,
        routes: Vec<Steps<'_>>,
        walkers: Walkers<'_>,
        options: Options<'_, '_>,
    ) -> PyResult<PlanReplay> {
        plan::replay_plan(options.py(), &self.0, &read_options(&self.0, &self.1, options)?, walkers, routes)
    }

    fn begin(&self, start: Ends<'_, '_>, goal: Ends<'_, '_>, options: Options<'_, '_>) -> PyResult<Search> {
        let request = self.lasting(start, goal, options)?;
        let begin = |solver: &_, edits| Slices::begin(&request, solver, edits);
        let slices = self.0.read_as(options.py(), request.profile.as_deref(), begin)?;
        Ok(Search(Mutex::new(slices), self.keep(options.py(), request, |_, _| Ok(()))?.1))
    }

    fn batch(&self, pairs: Vec<Pair<'_>>, threads: usize, options: Options<'_, '_>) -> PyResult<Vec<Option<Route>>> {
        let request = self.request(None, None, options)?;
        let solver = self.0.with_profile(request.profile.clone());
        let keep = |found: Option<Found>, query: &Query, edits| {
            found.map(|found| Origin { query: query.clone(), solver: solver.clone(), edits }.found(found))
        };
        answer_all(options.py(), &self.0, (pairs, &request), threads, keep)
    }

    fn batch_costs<'py>(
        &self,
        pairs: Vec<Pair<'_>>,
        threads: usize,
        options: Options<'_, 'py>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (py, request) = (options.py(), self.request(None, None, options)?);
        let keep = |found: Option<Found>, _: &Query, _| found.map_or(f64::INFINITY, |it| it.route.cost().into());
        Ok(PyArray1::from_vec(py, answer_all(py, &self.0, (pairs, &request), threads, keep)?))
    }

    fn field(&self, start: Ends<'_, '_>, most: f64, options: Options<'_, '_>) -> PyResult<Costs> {
        let field = |request: &Request, solver: &_| request.field(solver, most);
        let (costs, origin) = self.keep(options.py(), self.request(start, None, options)?, field)?;
        Ok(Costs::new(costs, origin))
    }

    fn flow(&self, goal: Ends<'_, '_>, most: f64, options: Options<'_, '_>) -> PyResult<Costs> {
        let flow = |request: &Request, solver: &_| request.flow(solver, most);
        let (costs, origin) = self.keep(options.py(), self.lasting(None, goal, options)?, flow)?;
        Ok(Costs::new(costs, origin))
    }

    fn ties(&self, start: Ends<'_, '_>, goal: Ends<'_, '_>, options: Options<'_, '_>) -> PyResult<Option<Ties>> {
        let (ties, origin) = self.keep(options.py(), self.lasting(start, goal, options)?, Request::ties)?;
        Ok(ties.map(|ties| Ties(ties, origin)))
    }

    fn would_cut(
        &self,
        cells: &Bound<'_, PyAny>,
        start: Ends<'_, '_>,
        goal: Ends<'_, '_>,
        options: Options<'_, '_>,
    ) -> PyResult<bool> {
        let cells = self.0.axes.region(cells, "the cell")?;
        self.ask(start, goal, options, |request, solver| request.would_cut(solver, cells))
    }

    fn check(&self, start: Ends<'_, '_>, goal: Ends<'_, '_>, options: Options<'_, '_>) -> PyResult<Audit> {
        let audit = |request: &Request, solver: &waygrid::Solver| solver.audit(&*request.query_on(solver)?);
        let (audit, origin) = self.keep(options.py(), self.request(start, goal, options)?, audit)?;
        let parts = || {
            audit.require_complete()?;
            let keep = |route: Option<&waygrid::Route>, kind| Some(origin.clone().route(route?.clone(), kind));
            let (route, softlock) = (keep(audit.route()?, Kind::Solved), keep(audit.softlock()?, Kind::Softlock));
            let findings = audit.findings().iter();
            let findings =
                findings.map(|one| (one.name(), one.to_string(), one.place().map(|at| self.0.axes.tuple(at.cell))));
            let reason = audit.reason().map(|reason| (reason.name(), reason.to_string(), None));
            Ok((route, audit.is_unique()?, softlock, reason, findings.collect()))
        };
        parts().map_err(exception)
    }

    fn replay<'py>(
        &self,
        steps: Vec<(Bound<'_, PyAny>, u64)>,
        start: Ends<'_, '_>,
        goal: Ends<'_, '_>,
        options: Options<'_, 'py>,
    ) -> PyResult<Replay<'py>> {
        let steps = steps.iter().map(|(step, times)| Ok((read_step(step, self.0.axes)?, *times)));
        let steps: Vec<(Step, u64)> = steps.collect::<PyResult<_>>()?;
        let (figures, replay) = self.ask(start, goal, options, |request, solver| {
            request.replay(solver, steps).map(|replay| (Figures::after(solver.level(), &replay), replay))
        })?;
        self.replay_parts(options.py(), &replay, figures)
    }

    fn legal_steps(&self, start: Ends<'_, '_>, options: Options<'_, '_>) -> PyResult<Vec<StepValue>> {
        let axes = self.0.axes;
        self.ask(start, None, options, |request, solver| {
            Ok(request.legal_steps(solver)?.map(|(step, from)| axes.step_value(step, from)).collect())
        })
    }

    fn take_step<'py>(
        &self,
        step: &Bound<'_, PyAny>,
        start: Ends<'_, '_>,
        goal: Ends<'_, '_>,
        options: Options<'_, 'py>,
    ) -> PyResult<Option<(Replay<'py>, Option<Level>)>> {
        let step = read_step(step, self.0.axes)?;
        let turn = self.ask(start, goal, options, |request, solver| {
            Ok(request.take_step(solver, step)?.map(|turn| (Figures::after(solver.level(), &turn.replay), turn)))
        })?;
        let Some((figures, turn)) = turn else { return Ok(None) };
        Ok(Some((self.replay_parts(options.py(), &turn.replay, figures)?, turn.level.map(Level::from))))
    }

    fn line_of_sight(
        &self,
        one: &Bound<'_, PyAny>,
        other: &Bound<'_, PyAny>,
        options: Options<'_, '_>,
    ) -> PyResult<bool> {
        let (from, to) = (self.0.axes.cell(one, "the cell")?, self.0.axes.cell(other, "the cell")?);
        self.ask(None, None, options, |request, solver| solver.has_line_of_sight(&request.query, from, to))
    }

    fn field_of_view<'py>(&self, cell: &Bound<'_, PyAny>, radius: f64, options: Options<'_, 'py>) -> CellArray<'py> {
        let from = self.0.axes.cell(cell, "the cell")?;
        let seen =
            self.ask(None, None, options, |request, solver| solver.field_of_view(&request.query, from, radius))?;
        self.0.axes.array(options.py(), seen.into_iter())
    }

    fn smooth<'py>(&self, py: Python<'py>, route: &Route) -> CellArray<'py> {
        let query = route.origin.as_ref().map(|origin| origin.query.clone()).unwrap_or_default();
        self.0.axes.array(py, self.0.read(py, |solver, _| solver.smooth(&query, &route.route))?.into_iter())
    }

    fn patrols_at(&self, py: Python<'_>, tick: u64) -> PyResult<Vec<Option<CellTuple>>> {
        let cell = |patrol: &waygrid::Patrol| patrol.cell_at(tick).map(|cell| self.0.axes.tuple(cell));
        self.0.read(py, |solver, _| Ok(solver.level().patrols().iter().map(cell).collect()))
    }

    fn to_svg(&self, py: Python<'_>) -> PyResult<String> {
        self.0.read(py, |solver, _| {
            waygrid_draw::svg(&Scene::new(solver, &Query::default(), Overlays::default())?, &Style::default())
        })
    }
}

impl Solver {
    fn request(&self, start: Ends<'_, '_>, goal: Ends<'_, '_>, options: Options<'_, '_>) -> PyResult<Request> {
        let mut request = read_options(&self.0, &self.1, options)?;
        request.refuse_effort().map_err(exception)?;
        set_ends(&mut request, self.0.axes, start, goal).map(|()| request)
    }

    /// For an answer that goes on searching, and so needs its own copy of an array of extra costs.
    fn lasting(&self, start: Ends<'_, '_>, goal: Ends<'_, '_>, options: Options<'_, '_>) -> PyResult<Request> {
        let mut request = self.request(start, goal, options)?;
        let copy = |layer: &dyn waygrid::CostLayer| Vec::from_iter((0..layer.cells()).map(|index| layer.at(index)));
        if let Some(costs) = request.query.overlay.cost_layer().map(copy) {
            request.query.overlay.set_cost_layer(Arc::new(costs));
        }
        Ok(request)
    }

    fn ask<T: Send>(
        &self,
        start: Ends<'_, '_>,
        goal: Ends<'_, '_>,
        options: Options<'_, '_>,
        answer: impl FnOnce(&Request, &waygrid::Solver) -> waygrid::Result<T> + Send,
    ) -> PyResult<T> {
        let request = self.request(start, goal, options)?;
        self.0.read_as(options.py(), request.profile.as_deref(), |solver, _| answer(&request, solver))
    }

    /// An answer, and where it came from.
    fn keep<T: Send>(
        &self,
        py: Python<'_>,
        request: Request,
        answer: impl FnOnce(&Request, &waygrid::Solver) -> waygrid::Result<T> + Send,
    ) -> PyResult<(T, Origin)> {
        let (answer, safe_query, edits) = self.0.read_as(py, request.profile.as_deref(), |solver, edits| {
            let safe_query =
                if let Cow::Owned(query) = request.with_goal_of(solver) { Some(Box::new(query)) } else { None };
            Ok((answer(&request, solver)?, safe_query, edits))
        })?;
        let query = safe_query.map_or(request.query, |query| *query);
        Ok((answer, Origin { query, solver: self.0.with_profile(request.profile), edits }))
    }

    fn tile_costs(&self, py: Python<'_>) -> PyResult<Vec<f64>> {
        let cost = |tile: &Tile| if tile.is_wall() || tile.is_deadly() { f64::INFINITY } else { tile.cost() };
        self.0.read(py, |solver, _| Ok(solver.level().cells().map(|(_, tile)| cost(tile)).collect()))
    }

    fn replay_parts<'py>(&self, py: Python<'py>, replay: &waygrid::Replay, figures: Figures) -> PyResult<Replay<'py>> {
        let (end, tick) = (self.0.axes.tuple(replay.end()), replay.start_tick() + replay.ticks());
        let (verdict, walker) = (replay.verdict().to_string(), walker_record(py, replay.end_walker(), self.0.axes)?);
        let places = figures.places.into_iter().map(|place| place.map(|cell| self.0.axes.tuple(cell))).collect();
        let chasers = figures.chasers.into_iter().map(|cell| self.0.axes.tuple(cell)).collect();
        Ok((
            replay.is_valid(),
            verdict,
            replay.actions().len(),
            replay.cost().into(),
            end,
            tick,
            walker,
            places,
            chasers,
        ))
    }
}
