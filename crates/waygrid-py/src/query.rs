//! Python's arguments as a query, and a walker as a Python value.

use std::collections::BTreeMap;

use numpy::PyReadonlyArrayDyn;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyMapping, PyString};
use waygrid::{Query, Step};

use crate::cells::Axes;
use crate::errors::InputError;
use crate::interrupt::ON_SIGNAL;
use crate::route::Route;

type Given<'py> = Option<Bound<'py, PyAny>>;

/// Read from the package's `Asked`.
#[derive(FromPyObject)]
pub struct Asked<'py>(Given<'py>, Given<'py>, Bound<'py, PyAny>, Given<'py>, Given<'py>, Given<'py>, f64, bool);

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

/// Read from the package's `Unit`.
#[derive(FromPyObject)]
struct Unit<'py> {
    route: Bound<'py, Route>,
    size: u32,
    leaves: bool,
}

/// A query but for its goal, which may depend on the level's.
pub struct Question {
    query: Query,
    is_safe: bool,
}

impl Question {
    pub fn on(self, solver: &waygrid::Solver) -> Query {
        if self.is_safe { self.query.with_goal(solver.level().goal().clone().with_safe(true)) } else { self.query }
    }
}

impl Asked<'_> {
    pub fn question(self, axes: Axes) -> PyResult<Question> {
        let Self(start, goal, tick, walker, budget, overlay, slack, is_safe) = self;
        let mut query = Query::default().with_tick(count(&tick, "tick")?).with_cancel(ON_SIGNAL.clone());
        query.starts = start.map_or(Ok(Vec::new()), |start| axes.cells(&start, "the start"))?;
        query.targets = goal.map_or(Ok(Vec::new()), |goal| axes.cells(&goal, "the goal"))?;
        query.budget = budget.map(|budget| count(&budget, "budget")).transpose()?;
        query.walker = walker.map(|walker| read_walker(&walker, axes)).transpose()?.unwrap_or_default();
        query.overlay = overlay.map(|overlay| read_overlay(&overlay, axes)).transpose()?.unwrap_or_default();
        Ok(Question { query: query.with_slack(slack), is_safe })
    }
}

fn read_walker(given: &Bound<'_, PyAny>, axes: Axes) -> PyResult<waygrid::Walker> {
    let Walker { keys, color, heading, run, charges, cooldowns, vars } = given.extract()?;
    if keys.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("a walker's keys are a list of names, not one name"));
    }
    let mut walker = waygrid::Walker::default();
    walker.keys = keys.try_iter()?.map(|key| key?.extract()).collect::<PyResult<_>>()?;
    (walker.color, walker.heading, walker.run) = (color, heading.map(|pair| axes.step(pair)), run);
    (walker.charges, walker.cooldowns, walker.vars) = (charges, cooldowns, vars);
    Ok(walker)
}

pub fn walker_record(py: Python<'_>, walker: waygrid::Walker, axes: Axes) -> PyResult<Bound<'_, PyAny>> {
    let fields = PyDict::new(py);
    fields.set_item("keys", PyFrozenSet::new(py, walker.keys)?)?;
    fields.set_item("color", walker.color)?;
    fields.set_item("heading", walker.heading.map(|step| axes.pair(step)))?;
    fields.set_item("run", walker.run)?;
    fields.set_item("charges", walker.charges)?;
    fields.set_item("cooldowns", walker.cooldowns)?;
    fields.set_item("vars", walker.vars)?;
    py.import("waygrid._records")?.getattr("Walker")?.call((), Some(&fields))
}

fn read_overlay(given: &Bound<'_, PyAny>, axes: Axes) -> PyResult<waygrid::Overlay> {
    let (mut overlay, extra) = (waygrid::Overlay::default(), given.getattr("extra")?);
    overlay.avoid(axes.region(&given.getattr("avoid")?, "the avoided cell")?);
    if let Ok(mapping) = extra.cast::<PyMapping>() {
        for item in mapping.items()? {
            let (cell, cost): (Bound<'_, PyAny>, f64) = item.extract()?;
            overlay.add_cost(axes.cell(&cell, "the cell with an extra cost")?, cost);
        }
    } else {
        let costs = given.py().import("waygrid._arrays")?.call_method1("from_costs", (extra, "extra"))?;
        let costs: PyReadonlyArrayDyn<'_, f64> = costs.extract()?;
        for (cell, &cost) in axes.cells_of(costs.as_array().shape(), "`extra`")?.zip(costs.as_array()) {
            if cost != 0.0 {
                overlay.add_cost(cell, cost);
            }
        }
    }
    for unit in given.getattr("units")?.try_iter()? {
        let unit = unit?;
        let Unit { route, size, leaves } = match unit.cast::<Route>() {
            Ok(route) => Unit { route: route.clone(), size: 1, leaves: false },
            Err(_) => unit.extract()?,
        };
        overlay.add_unit(waygrid::Unit::from(&route.get().route).with_size(size).with_leaving(leaves));
    }
    Ok(overlay)
}

/// A pair, or the package's `Link`.
pub fn read_step(given: &Bound<'_, PyAny>, axes: Axes) -> PyResult<Step> {
    if given.hasattr("to")? {
        return Ok(Step::link_to(axes.cell(&given.getattr("to")?, "the link's far end")?));
    }
    let not_a_step = |_| PyTypeError::new_err(format!("a step must be two whole numbers or a Link, not {given:?}"));
    given.extract().map(|pair| axes.step(pair)).map_err(not_a_step)
}

pub fn count(value: &Bound<'_, PyAny>, name: &str) -> PyResult<u64> {
    value.extract().map_err(|_| InputError::new_err(format!("`{name}` must be a whole number from 0, not {value:?}")))
}
