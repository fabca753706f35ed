//! Python's arguments as a query.

use std::collections::BTreeMap;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use waygrid::{Cell, Query, Step};

use crate::errors::InputError;
use crate::interrupt::ON_SIGNAL;

type Given<'py> = Option<Bound<'py, PyAny>>;

/// The start, the goal, the tick, the walker and the budget.
#[derive(FromPyObject)]
pub struct Asked<'py>(Given<'py>, Given<'py>, Bound<'py, PyAny>, Given<'py>, Given<'py>);

/// Read from the package's `Walker`.
#[derive(FromPyObject)]
struct Walker<'py> {
    keys: Bound<'py, PyAny>,
    color: Option<String>,
    heading: Option<[i32; 2]>,
    run: u32,
    charges: BTreeMap<String, u64>,
    cooldowns: BTreeMap<String, u64>,
}

impl Asked<'_> {
    pub fn query(self) -> PyResult<Query> {
        let Self(start, goal, tick, walker, budget) = self;
        let mut query = Query::default().with_tick(count(&tick, "tick")?).with_cancel(ON_SIGNAL.clone());
        query.starts = start.map_or(Ok(Vec::new()), |start| cells(&start, "the start"))?;
        query.targets = goal.map_or(Ok(Vec::new()), |goal| cells(&goal, "the goal"))?;
        query.budget = budget.map(|budget| count(&budget, "budget")).transpose()?;
        if let Some(walker) = walker {
            let Walker { keys, color, heading, run, charges, cooldowns } = walker.extract()?;
            if keys.is_instance_of::<PyString>() {
                return Err(PyTypeError::new_err("a walker's keys are a list of names, not one name"));
            }
            let walker = &mut query.walker;
            walker.keys = keys.try_iter()?.map(|key| key?.extract()).collect::<PyResult<_>>()?;
            (walker.color, walker.heading, walker.run) = (color, heading.map(Step::from), run);
            (walker.charges, walker.cooldowns) = (charges, cooldowns);
        }
        Ok(query)
    }
}

fn count(value: &Bound<'_, PyAny>, name: &str) -> PyResult<u64> {
    value.extract().map_err(|_| InputError::new_err(format!("`{name}` must be a whole number from 0, not {value:?}")))
}

pub fn cell(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Cell> {
    let not_a_cell = |_| PyTypeError::new_err(format!("{name} must be two whole numbers (x, y), not {value:?}"));
    on_some_map(value.extract().map_err(not_a_cell)?, name)
}

/// A negative number never counts from the far edge, as it would in NumPy.
fn on_some_map([x, y]: [i64; 2], name: &str) -> PyResult<Cell> {
    let cell = u32::try_from(x).ok().zip(u32::try_from(y).ok());
    cell.map(Cell::from).ok_or_else(|| InputError::new_err(format!("{name} [{x}, {y}] is off the map")))
}

/// One cell or several.
fn cells(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Cell>> {
    if let Ok(pair) = value.extract() {
        return Ok(vec![on_some_map(pair, name)?]);
    }
    let items: Vec<_> = value.try_iter().map_or(Ok(vec![value.clone()]), Iterator::collect)?;
    match items.first() {
        None => Err(InputError::new_err(format!("{name} is an empty list"))),
        Some(first) if first.len().is_err() || first.is_instance_of::<PyString>() => Ok(vec![cell(value, name)?]),
        Some(_) => items.iter().map(|item| cell(item, name)).collect(),
    }
}
