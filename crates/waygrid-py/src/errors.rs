//! The library's errors as the package's exceptions.

use pyo3::prelude::*;
use waygrid::{Diagnostic, Error, ErrorKind};

pyo3::import_exception!(waygrid._errors, InputError);
pyo3::import_exception!(waygrid._errors, LimitError);
pyo3::import_exception!(waygrid._errors, ReadError);

/// The file name given to the text that keyword arguments become.
pub const KEYWORDS: &str = "<keywords>";

pub fn exception(error: Error) -> PyErr {
    let message = describe(error.diagnostic());
    match error.kind() {
        ErrorKind::Io => ReadError::new_err(message),
        ErrorKind::Limit(_) | ErrorKind::Cancelled => LimitError::new_err(message),
        _ => InputError::new_err(message),
    }
}

/// The library's own message. The user never saw the text that keywords became, so a place in that names the keyword.
pub fn describe(diagnostic: &Diagnostic) -> String {
    let whole = diagnostic.to_string();
    let Some(rest) = whole.strip_prefix(KEYWORDS).and_then(|rest| rest.split_once(": ")) else { return whole };
    let line = diagnostic.location().filter(|at| at.column > 1).map(|at| at.text.as_str());
    let keyword = line.and_then(|line| line.split_once(" = ")).map(|(keyword, _)| keyword);
    match keyword.filter(|keyword| !keyword.is_empty() && keyword.bytes().all(|byte| byte.is_ascii_lowercase())) {
        Some(keyword) => format!("{keyword}: {}", rest.1),
        None => rest.1.to_owned(),
    }
}
