//! The library's errors as the package's exceptions.

use pyo3::prelude::*;
use waygrid::{Error, ErrorKind};
use waygrid_json::describe;

pyo3::import_exception!(waygrid._errors, InputError);
pyo3::import_exception!(waygrid._errors, LimitError);
pyo3::import_exception!(waygrid._errors, ReadError);

pub fn exception(error: Error) -> PyErr {
    let message = describe(error.diagnostic());
    match error.kind() {
        ErrorKind::Io => ReadError::new_err(message),
        ErrorKind::Limit(_) | ErrorKind::Cancelled => LimitError::new_err(message),
        _ => InputError::new_err(message),
    }
}
