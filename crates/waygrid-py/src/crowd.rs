//! A running crowd, whose moves are arrays.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use waygrid::CrowdMove;
use waygrid_json::set_goals;

use crate::cells::CellTuple;
use crate::errors::InputError;
use crate::keywords::count;
use crate::plan::{Walker, read_walker};
use crate::shared::Shared;
use crate::solver::Solver;

type Numbers<'py> = Bound<'py, PyArray1<isize>>;
type Rows<'py> = Bound<'py, PyArray2<isize>>;

/// The tick; each walker's number, step and cell; and the numbers of those that arrive, and of those that are stuck.
type Moves<'py> = (u64, Numbers<'py>, Rows<'py>, Rows<'py>, Numbers<'py>, Numbers<'py>);

#[pyclass(frozen, module = "waygrid._native")]
pub struct Crowd(Shared);

fn number(walker: &Bound<'_, PyAny>) -> PyResult<usize> {
    Ok(count(walker, "walker")?.try_into().unwrap_or(usize::MAX))
}

#[pymethods]
impl Crowd {
    /// Starts it on a solver's level, and shares that solver's edits.
    #[new]
    fn new(py: Python<'_>, solver: &Solver) -> PyResult<Self> {
        solver.0.with_crowd(py, |_| Ok(())).map(|()| Self(solver.0.clone()))
    }

    fn add(&self, py: Python<'_>, walker: Walker<'_>) -> PyResult<usize> {
        let walker = read_walker(walker, self.0.axes)?;
        self.0.with_crowd(py, |crowd| crowd.add(walker))
    }

    fn remove(&self, py: Python<'_>, walker: &Bound<'_, PyAny>) -> PyResult<()> {
        let walker = number(walker)?;
        self.0.with_crowd(py, |crowd| crowd.remove(walker))
    }

    fn set_goals(&self, py: Python<'_>, walkers: Vec<Bound<'_, PyAny>>, goals: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        if walkers.len() != goals.len() {
            return Err(InputError::new_err(format!("there are {} walkers but {} goals", walkers.len(), goals.len())));
        }
        let cells = |goal: &Bound<'_, PyAny>| match goal.is_none() {
            true => Ok(Vec::new()),
            false => self.0.axes.region(goal, "the goal"),
        };
        let goals = walkers.iter().zip(&goals).map(|(walker, goal)| Ok((number(walker)?, cells(goal)?)));
        let goals = goals.collect::<PyResult<Vec<_>>>()?;
        self.0.with_crowd(py, |crowd| set_goals(crowd, &goals))
    }

    fn step<'py>(&self, py: Python<'py>) -> PyResult<Moves<'py>> {
        let (moves, tick) = self.0.with_crowd(py, |crowd| Ok((crowd.step()?.to_vec(), crowd.tick())))?;
        let axes = self.0.axes;
        let those = |has: fn(&CrowdMove) -> bool| {
            PyArray1::from_iter(py, moves.iter().filter(|it| has(it)).map(|it| it.walker as isize))
        };
        let steps = moves.iter().flat_map(|it| <[i32; 2]>::from(axes.pair(it.step))).map(|it| it as isize);
        let steps = PyArray1::from_iter(py, steps).reshape([moves.len(), 2])?;
        let cells = axes.array(py, moves.iter().map(|it| it.to))?;
        Ok((tick, those(|_| true), steps, cells, those(|it| it.arrives), those(|it| it.is_stuck)))
    }

    fn tick(&self, py: Python<'_>) -> PyResult<u64> {
        self.0.with_crowd(py, |crowd| Ok(crowd.tick()))
    }

    fn walkers<'py>(&self, py: Python<'py>) -> PyResult<(Numbers<'py>, Rows<'py>)> {
        let walkers = self.0.with_crowd(py, |crowd| Ok(Vec::from_iter(crowd.walkers())))?;
        let cells = self.0.axes.array(py, walkers.iter().map(|&(_, cell)| cell))?;
        Ok((PyArray1::from_iter(py, walkers.iter().map(|&(walker, _)| walker as isize)), cells))
    }

    fn cell(&self, py: Python<'_>, walker: &Bound<'_, PyAny>) -> PyResult<Option<CellTuple>> {
        let walker = number(walker)?;
        self.0.with_crowd(py, |crowd| Ok(crowd.cell(walker).map(|cell| self.0.axes.tuple(cell))))
    }

    fn has_arrived(&self, py: Python<'_>, walker: &Bound<'_, PyAny>) -> PyResult<bool> {
        let walker = number(walker)?;
        self.0.with_crowd(py, |crowd| Ok(crowd.has_arrived(walker)))
    }
}
