//! The solver's methods. Each does its work without the GIL.

use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::thread;

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use waygrid::{Cancel, Cell, Outcome, Query, Reply, Status, Tile};
use waygrid_draw::{Overlays, Scene, Style};

use crate::cells::{Axes, CellTuple};
use crate::errors::exception;
use crate::interrupt::{PATIENCE, is_interrupted};
use crate::keywords::table;
use crate::level::Level;
use crate::query::Asked;
use crate::route::{Kind, Route};
use crate::shared::{Edited, Shared};

/// The route, whether it is unique, the softlock, the reason for no route, and the findings.
type Audit = (Option<Route>, bool, Option<Route>, Option<Finding>, Vec<Finding>);

/// A fixed word, a sentence, and the cell that it is about.
type Finding = (&'static str, String, Option<CellTuple>);

#[pyclass(frozen, module = "waygrid._native")]
pub struct Solver(Arc<Shared>, Axes);

#[pymethods]
impl Solver {
    #[new]
    fn new(py: Python<'_>, level: &Level) -> Self {
        Self(Arc::new(Shared::new(py.detach(|| waygrid::Solver::new(level.level.clone())))), Axes::of(&level.level))
    }

    fn level(&self, py: Python<'_>) -> PyResult<Level> {
        self.0.read(py, |now| Ok(now.solver.level().clone().into()))
    }

    fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        self.0.write(py, |now| {
            now.solver.prepare();
            Ok(())
        })
    }

    fn set_tile(&self, py: Python<'_>, at: &Bound<'_, PyAny>, fields: Bound<'_, PyMapping>) -> PyResult<()> {
        let (at, tile) = (self.1.cell(at, "the cell")?, Tile::from_keywords(table(&fields)?).map_err(exception)?);
        self.0.write(py, |now| now.solver.set_tile(at, tile).map(|()| now.edits += 1))
    }

    fn solve(&self, py: Python<'_>, asked: Asked<'_>, nearest: bool) -> PyResult<Option<Route>> {
        let query = asked.query(self.1)?;
        self.0.read(py, |now| {
            let outcome = if nearest { now.solver.solve_nearest(&query) } else { now.solver.solve(&query) };
            Ok(self.route_of(outcome?, query, now))
        })
    }

    fn cost(&self, py: Python<'_>, asked: Asked<'_>) -> PyResult<Option<f64>> {
        let query = asked.query(self.1)?;
        self.0.read(py, |now| Ok(now.solver.cost(&query)?.map(f64::from)))
    }

    fn batch(&self, py: Python<'_>, asked: Vec<Asked<'_>>, threads: usize) -> PyResult<Vec<Option<Route>>> {
        let numbered = |index: usize, error: PyErr| {
            PyErr::from_type(error.get_type(py), format!("query {index}: {}", error.value(py)))
        };
        let queries =
            asked.into_iter().enumerate().map(|(index, one)| one.query(self.1).map_err(|e| numbered(index, e)));
        let queries: Vec<Query> = queries.collect::<PyResult<_>>()?;
        let routes: Vec<_> = self.0.read(py, |now| {
            let replies = batch(&now.solver, queries.clone(), threads).into_iter().zip(queries);
            Ok(replies.map(|(reply, query)| Ok(self.route_of(reply.result?, query, now))).collect())
        })?;
        routes.into_iter().enumerate().map(|(index, route)| route.map_err(|e| numbered(index, exception(e)))).collect()
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        asked: Asked<'_>,
        most: Option<f64>,
    ) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        let query = asked.query(self.1)?;
        let (costs, shape) = self.0.read(py, |Edited { solver, .. }| {
            let field = most.map_or_else(|| solver.field(&query), |most| solver.field_within(&query, most))?;
            let (rows, columns) = (solver.level().height() as usize, solver.level().width() as usize);
            let floors = solver.level().floors() as usize;
            let mut costs = vec![f64::INFINITY; floors * rows * columns];
            let index = |cell: Cell| (cell.z as usize * rows + cell.y as usize) * columns + cell.x as usize;
            field.cells().for_each(|(cell, cost)| costs[index(cell)] = cost.into());
            Ok((costs, [floors, rows, columns]))
        })?;
        PyArray1::from_vec(py, costs).reshape(&shape[3 - self.1 as usize..])
    }

    fn check(&self, py: Python<'_>, asked: Asked<'_>) -> PyResult<Audit> {
        let query = asked.query(self.1)?;
        self.0.read(py, |now| {
            let audit = now.solver.audit(&query)?;
            audit.require_complete()?;
            let keep =
                |route: Option<&waygrid::Route>, kind| Some(self.route(route?.clone(), kind, query.clone(), now));
            let (route, softlock) = (keep(audit.route()?, Kind::Solved), keep(audit.softlock()?, Kind::Softlock));
            let findings = audit.findings().iter();
            let findings =
                findings.map(|one| (one.name(), one.to_string(), one.place().map(|at| self.1.tuple(at.cell))));
            let reason = audit.reason().map(|reason| (reason.name(), reason.to_string(), None));
            Ok((route, audit.is_unique()?, softlock, reason, findings.collect()))
        })
    }

    fn to_svg(&self, py: Python<'_>) -> PyResult<String> {
        self.0.read(py, |now| {
            waygrid_draw::svg(&Scene::new(&now.solver, &Query::default(), Overlays::default())?, &Style::default())
        })
    }
}

impl Solver {
    fn route(&self, route: waygrid::Route, kind: Kind, query: Query, now: &Edited) -> Route {
        Route { route, kind, query, solver: self.0.clone(), edits: now.edits, axes: self.1 }
    }

    fn route_of(&self, outcome: Outcome, query: Query, now: &Edited) -> Option<Route> {
        let kind = if outcome.status() == Status::Solved { Kind::Solved } else { Kind::Nearest };
        Some(self.route(outcome.into_route()?, kind, query, now))
    }
}

/// The replies as far as the first error. Only this thread can see a signal, so it watches while others search.
fn batch(solver: &waygrid::Solver, mut queries: Vec<Query>, threads: usize) -> Vec<Reply> {
    let (cancel, mut replies) = (Cancel::default(), Vec::with_capacity(queries.len()));
    queries.iter_mut().for_each(|query| query.cancel = Some(cancel.clone()));
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(|| {
            let _running = running;
            solver.batch(&queries, threads, |reply| {
                let goes_on = reply.result.is_ok() && !cancel.is_cancelled();
                replies.push(reply);
                if goes_on {
                    return ControlFlow::Continue(());
                }
                cancel.cancel();
                ControlFlow::Break(())
            });
        });
        while finished.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
            if is_interrupted() {
                cancel.cancel();
            }
        }
    });
    replies
}
