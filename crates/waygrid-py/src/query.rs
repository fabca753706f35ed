//! Python's arguments as a request, and a walker as a Python value.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyFrozenSet, PyString};
use waygrid::Step;
use waygrid_json::{Given, Request, RequestOption};

use crate::cells::Axes;
use crate::errors::InputError;
use crate::interrupt::ON_SIGNAL;
use crate::keywords;
use crate::overlay::{Overlays, Parts};
use crate::shared::Shared;

/// A cell, several, a mask, or `None` for the level's.
pub type Ends<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Reads the package's `Options`.
pub fn read_options(shared: &Shared, overlays: &Overlays, options: &Bound<'_, PyDict>) -> PyResult<Request> {
    let (mut request, mut parts) = (Request::default(), Parts::default());
    (request.profile, request.query.cancel) = (shared.profile.clone(), Some(ON_SIGNAL.clone()));
    let (mut overlay, mut walker, mut named) = (None, None, Vec::new());
    for (key, value) in options.iter().filter(|(_, value)| !value.is_none()) {
        match key.cast::<PyString>()?.to_str()? {
            "overlay" => overlay = Some(value),
            "walker" => walker = Some(value),
            "avoid" => parts.avoid = Some(value),
            "extra" => parts.extra = Some(value),
            "units" => parts.units = Some(value),
            name => named.push((option_named(name)?, value)),
        }
    }
    if let Some(walker) = walker {
        for name in ["keys", "color", "heading", "run", "charges", "cooldowns", "vars"] {
            set_option(&mut request, option_named(name)?, &walker.getattr(name)?)?;
        }
    }
    named.iter().try_for_each(|(option, value)| set_option(&mut request, option, value))?;
    let heading = &mut request.query.walker.heading;
    *heading = heading.map(|step| shared.axes.step([step.dx, step.dy]));
    overlay.map_or(Ok(()), |overlay| parts.fill_from(&overlay))?;
    request.query.overlay = overlays.read(parts, shared.axes, request.query.tick)?;
    Ok(request)
}

pub fn set_ends(request: &mut Request, axes: Axes, start: Ends<'_, '_>, goal: Ends<'_, '_>) -> PyResult<()> {
    request.set_starts(start.map(|start| axes.region(start, "the start")).transpose()?);
    request.set_goals(goal.map(|goal| axes.region(goal, "the goal")).transpose()?);
    Ok(())
}

fn option_named(name: &str) -> PyResult<&'static RequestOption> {
    RequestOption::named(name).ok_or_else(|| PyTypeError::new_err(format!("unexpected keyword argument '{name}'")))
}

fn set_option(request: &mut Request, option: &RequestOption, value: &Bound<'_, PyAny>) -> PyResult<()> {
    let is_set = if let Ok(truth) = value.cast::<PyBool>() {
        option.set(request, Given::Truth(truth.is_true()))
    } else if let Ok(number) = value.cast::<PyFloat>() {
        option.set(request, Given::Number(number.value()))
    } else if let Some(numbers) = value.cast::<PyArray1<f64>>().ok().and_then(|array| array.to_vec().ok()) {
        option.set(request, Given::Numbers(&numbers))
    } else {
        value.is_none() || keywords::value(value, 0).is_ok_and(|value| option.set(request, Given::Json(&value)))
    };
    if is_set {
        return Ok(());
    }
    let message = format!("`{}` must be {}, not {value:?}", option.name, option.expected);
    Err(if value.extract::<f64>().is_ok() { InputError::new_err(message) } else { PyTypeError::new_err(message) })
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

/// A pair, or the package's `Link` or `Move`.
pub fn read_step(given: &Bound<'_, PyAny>, axes: Axes) -> PyResult<Step> {
    if let Ok(pair) = given.extract() {
        return Ok(axes.step(pair));
    }
    let Some(inner) = given.getattr_opt("step")? else { return read_link(given, axes) };
    let step = inner.extract().map(|pair| axes.step(pair)).or_else(|_| read_link(&inner, axes))?;
    let length = given.getattr("length")?.extract::<u32>().ok();
    let length = length.filter(|&length| length == 1 || length > 1 && step.direction().is_some());
    let length = length.ok_or_else(|| InputError::new_err("`length` must be 1, or more for a step in a direction"))?;
    let walker = given.getattr("walker")?.extract::<Option<usize>>();
    let walker = walker.map_err(|_| InputError::new_err("`walker` must be a walker's number, from 0"))?;
    Ok(walker.into_iter().fold(step.with_length(length), Step::by))
}

fn read_link(given: &Bound<'_, PyAny>, axes: Axes) -> PyResult<Step> {
    let mistake =
        || PyTypeError::new_err(format!("a step must be two whole numbers or a Link, or a Move of one, not {given:?}"));
    Ok(Step::link_to(axes.cell(&given.getattr_opt("to")?.ok_or_else(mistake)?, "the link's far end")?))
}
