//! The solver's methods. Each does its work without the GIL.

use numpy::{PyArray1, PyReadonlyArrayDyn};
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use waygrid::{Danger, Outcome, Profiles, Query, Reader, Step, Tile};
use waygrid_draw::{Overlays, Scene, Style};

use crate::answers::{Field, Flow, Search, Ties};
use crate::batch::answer_all;
use crate::cells::{Axes, CellArray, CellTuple, CostArray, StepParts};
use crate::errors::exception;
use crate::keywords::table;
use crate::level::Level;
use crate::query::{Asked, read_step, walker_record};
use crate::route::{Kind, Origin, Route};
use crate::shared::Shared;

/// The route, whether it is unique, the softlock, the reason for no route, and the findings.
type Audit = (Option<Route>, bool, Option<Route>, Option<Finding>, Vec<Finding>);

/// A fixed word, a sentence, and the cell that it is about.
type Finding = (&'static str, String, Option<CellTuple>);

/// Whether it is valid, the verdict, the legal actions, and their cost, last cell, last tick and walker.
type Replay<'py> = (bool, String, usize, f64, CellTuple, u64, Bound<'py, PyAny>);

#[pyclass(frozen, module = "waygrid._native")]
pub struct Solver(Shared);

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (level, row_first = false))]
    fn new(py: Python<'_>, level: &Level, row_first: bool) -> PyResult<Self> {
        let profiles = py.detach(|| {
            let mut profiles = Profiles::new(level.level.clone());
            level.others.iter().try_for_each(|(name, level)| profiles.insert(name, level.clone())).map(|()| profiles)
        });
        Ok(Self(Shared::new(profiles.map_err(exception)?, Axes::of(&level.level, row_first))))
    }

    fn settings(&self) -> (Option<&str>, bool) {
        (self.0.profile.as_deref(), self.0.axes.row_first)
    }

    fn with_profile(&self, py: Python<'_>, name: Option<String>) -> PyResult<Self> {
        let shared = self.0.with_profile(name);
        shared.read(py, |_, _| Ok(())).map(|()| Self(shared))
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(Self(Shared::new(self.0.read_all(py, Profiles::clone)?, self.0.axes).with_profile(self.0.profile.clone())))
    }

    fn level(&self, py: Python<'_>) -> PyResult<Level> {
        match self.0.profile {
            Some(_) => self.0.read(py, |solver, _| Ok(solver.level().clone().into())),
            None => self.0.read_all(py, Level::of_profiles),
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
        let cells = self.0.axes.cells_of(costs.as_array().shape(), "`costs`")?;
        let (costs, old) = (costs.as_slice()?, self.tile_costs(py)?);
        let changed = cells.zip(costs).zip(old).filter(|&((_, &new), old)| new != old);
        let changed = Vec::from_iter(changed.map(|((cell, &cost), _)| (cell, cost)));
        self.0.edit(py, |all| all.set_costs(changed))
    }

    fn costs<'py>(&self, py: Python<'py>) -> CostArray<'py> {
        self.0.axes.cost_array(py, self.tile_costs(py)?)
    }

    fn add_dangers(&self, py: Python<'_>, keywords: Bound<'_, PyMapping>) -> PyResult<()> {
        let dangers = self.dangers(py, &keywords)?;
        self.0.edit(py, |all| all.add_dangers(dangers))
    }

    fn remove_dangers(&self, py: Python<'_>, keywords: Bound<'_, PyMapping>) -> PyResult<usize> {
        let dangers = self.dangers(py, &keywords)?;
        self.0.edit(py, |all| Ok(all.remove_dangers(dangers)))
    }

    fn solve(&self, py: Python<'_>, asked: Asked<'_>, nearest: bool) -> PyResult<Option<Route>> {
        let solve = if nearest { waygrid::Solver::solve_nearest } else { waygrid::Solver::solve };
        self.ask(py, asked, solve).map(|(outcome, origin)| origin.route_of(outcome))
    }

    fn cost(&self, py: Python<'_>, asked: Asked<'_>) -> PyResult<Option<f64>> {
        Ok(self.ask(py, asked, waygrid::Solver::cost)?.0.map(f64::from))
    }

    fn begin(&self, py: Python<'_>, asked: Asked<'_>) -> PyResult<Search> {
        self.ask(py, asked, waygrid::Solver::begin).map(|(search, origin)| Search { search, origin, outcome: None })
    }

    fn batch(&self, py: Python<'_>, asked: Vec<Asked<'_>>, threads: usize) -> PyResult<Vec<Option<Route>>> {
        let keep = |outcome, query: &Query, edits| self.origin(query.clone(), edits).route_of(outcome);
        answer_all(py, &self.0, asked, threads, keep)
    }

    fn batch_costs<'py>(
        &self,
        py: Python<'py>,
        asked: Vec<Asked<'_>>,
        threads: usize,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let keep = |outcome: Outcome, _: &Query, _| outcome.cost().map_or(f64::INFINITY, f64::from);
        Ok(PyArray1::from_vec(py, answer_all(py, &self.0, asked, threads, keep)?))
    }

    fn field(&self, py: Python<'_>, asked: Asked<'_>, most: f64) -> PyResult<Field> {
        self.ask(py, asked, |solver, query| solver.field_within(query, most))
            .map(|(field, origin)| Field(field, origin))
    }

    fn flow(&self, py: Python<'_>, asked: Asked<'_>, most: f64) -> PyResult<Flow> {
        self.ask(py, asked, |solver, query| solver.flow_within(query, most)).map(|(flow, origin)| Flow(flow, origin))
    }

    fn ties(&self, py: Python<'_>, asked: Asked<'_>) -> PyResult<Option<Ties>> {
        self.ask(py, asked, waygrid::Solver::ties).map(|(ties, origin)| ties.map(|ties| Ties(ties, origin)))
    }

    fn would_cut(&self, py: Python<'_>, asked: Asked<'_>, cells: &Bound<'_, PyAny>) -> PyResult<bool> {
        let cells = self.0.axes.region(cells, "the cell")?;
        Ok(self.ask(py, asked, |solver, query| solver.would_cut(query, cells))?.0)
    }

    fn check(&self, py: Python<'_>, asked: Asked<'_>) -> PyResult<Audit> {
        let question = asked.question(self.0.axes)?;
        self.0.read(py, |solver, edits| {
            let origin = self.origin(question.on(solver), edits);
            let audit = solver.audit(&origin.query)?;
            audit.require_complete()?;
            let keep = |route: Option<&waygrid::Route>, kind| Some(origin.route(route?.clone(), kind));
            let (route, softlock) = (keep(audit.route()?, Kind::Solved), keep(audit.softlock()?, Kind::Softlock));
            let findings = audit.findings().iter();
            let findings =
                findings.map(|one| (one.name(), one.to_string(), one.place().map(|at| self.0.axes.tuple(at.cell))));
            let reason = audit.reason().map(|reason| (reason.name(), reason.to_string(), None));
            Ok((route, audit.is_unique()?, softlock, reason, findings.collect()))
        })
    }

    fn replay<'py>(
        &self,
        py: Python<'py>,
        asked: Asked<'_>,
        steps: Vec<(Bound<'_, PyAny>, u64)>,
    ) -> PyResult<Replay<'py>> {
        let steps = steps.iter().map(|(step, times)| Ok((read_step(step, self.0.axes)?, *times)));
        let steps: Vec<(Step, u64)> = steps.collect::<PyResult<_>>()?;
        let (replay, _) = self.ask(py, asked, |solver, query| {
            let (level, start) = (solver.level(), query.starts.first().or(solver.level().starts().first()));
            // Without a start, asking for the legal steps gives the error that says so.
            start.map_or_else(|| level.legal_steps(query).map(drop), |_| Ok(()))?;
            level.replay(query, start.copied().unwrap_or_default(), steps)
        })?;
        self.replay_parts(py, &replay)
    }

    fn legal_steps(&self, py: Python<'_>, asked: Asked<'_>) -> PyResult<Vec<StepParts>> {
        let parts = |solver: &waygrid::Solver, query: &Query| {
            let (steps, start) =
                (solver.level().legal_steps(query)?, query.starts.first().or(solver.level().starts().first()));
            Ok(steps.into_iter().filter_map(|step| Some(self.0.axes.parts(step, *start?))).collect())
        };
        Ok(self.ask(py, asked, parts)?.0)
    }

    fn take_step<'py>(
        &self,
        py: Python<'py>,
        asked: Asked<'_>,
        step: &Bound<'_, PyAny>,
    ) -> PyResult<Option<(Replay<'py>, Option<Level>)>> {
        let step = read_step(step, self.0.axes)?;
        let Some(turn) = self.ask(py, asked, |solver, query| solver.level().take_step(query, step))?.0 else {
            return Ok(None);
        };
        // The new level leaves its goal to the query, which Python's arguments cannot say in full.
        let with_goal =
            |level: waygrid::Level| level.into_builder().goal(turn.query.goal.clone().unwrap_or_default()).build();
        let level = turn.level.map(with_goal).transpose().map_err(exception)?;
        Ok(Some((self.replay_parts(py, &turn.replay)?, level.map(Level::from))))
    }

    fn line_of_sight(&self, py: Python<'_>, one: &Bound<'_, PyAny>, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (from, to) = (self.0.axes.cell(one, "the cell")?, self.0.axes.cell(other, "the cell")?);
        self.0.read(py, |solver, _| solver.level().has_line_of_sight(from, to))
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
    fn origin(&self, query: Query, edits: u64) -> Origin {
        Origin { query, solver: self.0.clone(), edits }
    }

    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        asked: Asked<'_>,
        answer: impl FnOnce(&waygrid::Solver, &Query) -> waygrid::Result<T> + Send,
    ) -> PyResult<(T, Origin)> {
        let question = asked.question(self.0.axes)?;
        self.0.read(py, |solver, edits| {
            let query = question.on(solver);
            Ok((answer(solver, &query)?, self.origin(query, edits)))
        })
    }

    fn tile_costs(&self, py: Python<'_>) -> PyResult<Vec<f64>> {
        let cost = |tile: &Tile| if tile.is_wall() || tile.is_deadly() { f64::INFINITY } else { tile.cost() };
        self.0.read(py, |solver, _| Ok(solver.level().cells().map(|(_, tile)| cost(tile)).collect()))
    }

    /// The dangers that a rules file with these keys would add.
    fn dangers(&self, py: Python<'_>, keywords: &Bound<'_, PyMapping>) -> PyResult<Vec<Danger>> {
        let keywords = table(keywords)?;
        self.0.read(py, |solver, _| {
            let old = solver.level();
            let new =
                Reader::new().with_limits(old.limits().clone()).with_keywords(keywords)?.lay_over(old.clone())?.level;
            let hazards = new.hazards().skip(old.hazards().count()).map(Danger::from);
            let fires = new.fires()[old.fires().len()..].iter().copied().map(Danger::from);
            Ok(hazards
                .chain(fires)
                .chain(new.patrols()[old.patrols().len()..].iter().cloned().map(Danger::from))
                .collect())
        })
    }

    fn replay_parts<'py>(&self, py: Python<'py>, replay: &waygrid::Replay) -> PyResult<Replay<'py>> {
        let (end, tick) = (self.0.axes.tuple(replay.end()), replay.start_tick() + replay.ticks());
        let (verdict, walker) = (replay.verdict().to_string(), walker_record(py, replay.end_walker(), self.0.axes)?);
        Ok((replay.is_valid(), verdict, replay.actions().len(), replay.cost().into(), end, tick, walker))
    }
}
