//! Searches without the GIL that Ctrl-C can still stop.
//!
//! Python only notes a signal, and runs its handler when the main thread asks. So a search that has gone on for a
//! while takes the GIL for a moment to ask. A short one never does, and pays only for reading the clock.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use waygrid::Cancel;

use crate::errors::exception;

/// The time between two looks at the signals.
pub const PATIENCE: Duration = Duration::from_millis(100);

/// Stops a search that runs within [`detached`] once a signal's handler has raised an exception.
pub static ON_SIGNAL: LazyLock<Cancel> = LazyLock::new(|| Cancel::when(is_interrupted));

thread_local! {
    static NEXT_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

pub fn is_interrupted() -> bool {
    if NEXT_LOOK.get().is_some_and(|time| Instant::now() >= time) {
        let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
        NEXT_LOOK.set(raised.is_none().then(|| Instant::now() + PATIENCE));
        RAISED.set(raised);
    }
    RAISED.with_borrow(Option::is_some)
}

/// Does `work` without the GIL. What a signal's handler raised meanwhile comes before its result.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> waygrid::Result<T> + Send) -> PyResult<T> {
    NEXT_LOOK.set(Some(Instant::now() + PATIENCE));
    let result = py.detach(work);
    NEXT_LOOK.set(None);
    RAISED.take().map_or_else(|| result.map_err(exception), Err)
}
