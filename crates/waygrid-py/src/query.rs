//! Python's arguments as a query.

use std::collections::BTreeMap;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use waygrid::{Query, Step};

use crate::cells::Axes;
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
    vars: BTreeMap<String, i64>,
}

impl Asked<'_> {
    pub fn query(self, axes: Axes) -> PyResult<Query> {
        let Self(start, goal, tick, walker, budget) = self;
        let mut query = Query::default().with_tick(count(&tick, "tick")?).with_cancel(ON_SIGNAL.clone());
        query.starts = start.map_or(Ok(Vec::new()), |start| axes.cells(&start, "the start"))?;
        query.targets = goal.map_or(Ok(Vec::new()), |goal| axes.cells(&goal, "the goal"))?;
        query.budget = budget.map(|budget| count(&budget, "budget")).transpose()?;
        if let Some(walker) = walker {
            let Walker { keys, color, heading, run, charges, cooldowns, vars } = walker.extract()?;
            if keys.is_instance_of::<PyString>() {
                return Err(PyTypeError::new_err("a walker's keys are a list of names, not one name"));
            }
            let walker = &mut query.walker;
            walker.keys = keys.try_iter()?.map(|key| key?.extract()).collect::<PyResult<_>>()?;
            (walker.color, walker.heading, walker.run) = (color, heading.map(Step::from), run);
            (walker.charges, walker.cooldowns, walker.vars) = (charges, cooldowns, vars);
        }
        Ok(query)
    }
}

fn count(value: &Bound<'_, PyAny>, name: &str) -> PyResult<u64> {
    value.extract().map_err(|_| InputError::new_err(format!("`{name}` must be a whole number from 0, not {value:?}")))
}
