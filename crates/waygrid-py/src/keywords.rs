//! Keyword arguments as the values that the library reads a level file's keys from.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde_json::{Map, Number, Value};

use crate::errors::InputError;

/// No rule nests half as deep, and a list that holds itself must not overflow the stack.
const MOST_DEPTH: u32 = 16;

/// A value of `None` is the same as leaving its key out.
pub fn table(mapping: &Bound<'_, PyMapping>) -> PyResult<Map<String, Value>> {
    table_at(mapping, 0)
}

fn table_at(mapping: &Bound<'_, PyMapping>, depth: u32) -> PyResult<Map<String, Value>> {
    let mut table = Map::new();
    for item in mapping.items()? {
        let (key, given): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        if !given.is_none() {
            table.insert(key.str()?.extract()?, value(&given, depth + 1)?);
        }
    }
    Ok(table)
}

pub fn value(given: &Bound<'_, PyAny>, depth: u32) -> PyResult<Value> {
    if depth > MOST_DEPTH {
        return Err(InputError::new_err(format!("a rule cannot nest more than {MOST_DEPTH} deep")));
    }
    if let Ok(truth) = given.cast::<PyBool>() {
        return Ok(truth.is_true().into());
    }
    if given.is_instance_of::<PyString>() {
        return given.extract().map(Value::String);
    }
    // The commonest values come first, as asking a value for an attribute that it lacks is slow.
    if let Ok(dict) = given.cast::<PyDict>() {
        return table_at(dict.as_mapping(), depth).map(Value::Object);
    }
    if given.is_exact_instance_of::<PyInt>() || given.is_exact_instance_of::<PyFloat>() {
        return number(given);
    }
    // NumPy's arrays and scalars.
    if !given.is_exact_instance_of::<PyTuple>() && !given.is_exact_instance_of::<PyList>() && given.hasattr("tolist")? {
        return value(&given.call_method0("tolist")?, depth + 1);
    }
    if let Ok(mapping) = given.cast::<PyMapping>() {
        return table_at(mapping, depth).map(Value::Object);
    }
    if given.hasattr("__iter__")? && !given.is_instance_of::<PyBytes>() {
        return given.try_iter()?.map(|item| value(&item?, depth + 1)).collect();
    }
    number(given)
}

fn number(given: &Bound<'_, PyAny>) -> PyResult<Value> {
    if !given.is_instance_of::<PyFloat>()
        && let Some(whole) = given.extract().ok().and_then(Number::from_i128)
    {
        return Ok(whole.into());
    }
    let real = given.extract().map_err(|_| PyTypeError::new_err(format!("a rule cannot be {given:?}")))?;
    let finite = Number::from_f64(real).map(Value::Number);
    finite.ok_or_else(|| InputError::new_err(format!("a number in a rule must be finite, not {real}")))
}

pub fn count(value: &Bound<'_, PyAny>, name: &str) -> PyResult<u64> {
    value.extract().map_err(|_| InputError::new_err(format!("`{name}` must be a whole number from 0, not {value:?}")))
}
