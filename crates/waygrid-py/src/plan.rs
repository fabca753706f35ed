//! A crowd's walkers from Python, and its plans to Python.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use waygrid::{Direction, Piece, PlanFault, Step, Team};
use waygrid_json::{Request, plan_status};

use crate::cells::{Axes, CellTuple};
use crate::errors::InputError;
use crate::query::read_step;
use crate::route::Route;
use crate::shared::Shared;

/// Its cells, goal, profile, steps and name.
pub type Walker<'py> =
    (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>, Option<String>, Option<Vec<Bound<'py, PyAny>>>, Option<String>);

/// The walkers in place of the level's, and whether they leave.
pub type Walkers<'py> = Option<(Vec<Walker<'py>>, bool)>;

/// The status, cost, bound, makespan, routes and blocked walkers.
pub type Plan = (&'static str, Option<f64>, Option<f64>, Option<u64>, Vec<Route>, Vec<usize>);

/// Whether it is valid, its cost and makespan, and the fault's message, tick, walker and collision.
pub type PlanReplay = (bool, f64, u64, Option<String>, Option<u64>, Option<usize>, Option<Collision>);

/// The tick, walkers, cell and kind.
type Collision = (u64, (usize, usize), CellTuple, String);

/// A route, or steps with how often each is made.
#[derive(FromPyObject)]
pub enum Steps<'py> {
    Route(Bound<'py, Route>),
    Counted(Vec<(Bound<'py, PyAny>, u64)>),
}

pub fn read_walker((at, goal, profile, steps, name): Walker<'_>, axes: Axes) -> PyResult<Piece> {
    let step = |given: &Bound<'_, PyAny>| {
        let mistake = || format!("each of `steps` must be a direction's name or two whole numbers, not {given:?}");
        match given.extract::<&str>() {
            Ok(name) => Direction::from_name(name).map(Direction::step).ok_or_else(|| InputError::new_err(mistake())),
            Err(_) => given.extract().map(|pair| axes.step(pair)).map_err(|_| PyTypeError::new_err(mistake())),
        }
    };
    let mut walker = Piece::at(axes.listed(&at, "the start")?);
    walker.goal = goal.map_or(Ok(Vec::new()), |goal| axes.region(&goal, "the goal"))?;
    walker.steps = steps.map(|steps| steps.iter().map(step).collect()).transpose()?;
    (walker.profile, walker.name) = (profile, name);
    Ok(walker)
}

fn read_team(walkers: Walkers<'_>, axes: Axes) -> PyResult<Option<Team>> {
    let Some((walkers, leave)) = walkers else { return Ok(None) };
    let walkers = walkers.into_iter().map(|walker| read_walker(walker, axes)).collect::<PyResult<Vec<_>>>()?;
    Ok(Some(Team::at_once(walkers).with_leave(leave)))
}

pub fn plan(py: Python<'_>, shared: &Shared, request: &Request, walkers: Walkers<'_>) -> PyResult<Plan> {
    let team = read_team(walkers, shared.axes)?;
    shared.read_all(py, |profiles| {
        let plan = request.plan(&*request.crowd_level(profiles, team)?)?;
        let routes = plan.routes().iter().map(|route| Route::of_plan(route.clone(), shared.axes)).collect();
        let (cost, bound) = (plan.cost().map(f64::from), plan.bound().map(f64::from));
        Ok((plan_status(&plan), cost, bound, plan.makespan(), routes, plan.blocked().to_vec()))
    })
}

pub fn replay_plan(
    py: Python<'_>,
    shared: &Shared,
    request: &Request,
    walkers: Walkers<'_>,
    routes: Vec<Steps<'_>>,
) -> PyResult<PlanReplay> {
    let steps = |route| match route {
        Steps::Route(route) => Ok(route.get().route.steps().collect()),
        Steps::Counted(steps) => {
            steps.iter().map(|(step, times)| Ok((read_step(step, shared.axes)?, *times))).collect()
        }
    };
    let routes: Vec<Vec<(Step, u64)>> = routes.into_iter().map(steps).collect::<PyResult<_>>()?;
    let team = read_team(walkers, shared.axes)?;
    let replay = shared.read_all(py, |profiles| request.crowd_level(profiles, team)?.replay_plan(routes))?;
    let fault = replay.fault();
    let (walker, collision) = match &fault {
        Some(PlanFault::Route { walker, .. }) => (Some(*walker), None),
        Some(PlanFault::Collision(it)) => {
            (None, Some((it.tick, it.walkers.into(), shared.axes.tuple(it.cell), it.kind.to_string())))
        }
        _ => (None, None),
    };
    let (message, tick) = fault.map(|fault| (fault.to_string(), fault.tick())).unzip();
    Ok((replay.is_valid(), replay.cost().into(), replay.makespan(), message, tick, walker, collision))
}
