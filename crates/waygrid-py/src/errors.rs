//! The library's errors as the package's exceptions.

use pyo3::prelude::*;
use waygrid::{Diagnostic, Error, ErrorKind};

pyo3::import_exception!(waygrid._errors, InputError);
pyo3::import_exception!(waygrid._errors, LimitError);
pyo3::import_exception!(waygrid._errors, ReadError);

/// The file name of a place among keyword arguments.
const KEYWORDS: &str = "<keywords>";

pub fn exception(error: Error) -> PyErr {
    let message = describe(error.diagnostic());
    match error.kind() {
        ErrorKind::Io => ReadError::new_err(message),
        ErrorKind::Limit(_) | ErrorKind::Cancelled => LimitError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// The library's own message. A place among keyword arguments is shown as the keyword.
pub fn describe(diagnostic: &Diagnostic) -> String {
    let whole = diagnostic.to_string();
    let keyword = diagnostic.location().filter(|place| place.file.as_deref() == Some(KEYWORDS));
    keyword.zip(whole.split_once(": ")).map(|(place, (_, rest))| format!("{}: {rest}", place.text)).unwrap_or(whole)
}
