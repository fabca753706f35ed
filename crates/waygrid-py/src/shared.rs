//! A solver that Python's threads and its routes share.

use std::sync::{PoisonError, RwLock};

use pyo3::prelude::*;
use waygrid::Solver;

use crate::interrupt::detached;

/// The lock is only ever waited for without the GIL, so a search that takes the GIL to look at signals cannot deadlock.
pub struct Shared(RwLock<Edited>);

pub struct Edited {
    pub solver: Solver,
    /// Tells a route whether the level is still the one that it was found on.
    pub edits: u64,
}

impl Shared {
    pub fn new(solver: Solver) -> Self {
        Self(RwLock::new(Edited { solver, edits: 0 }))
    }

    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Edited) -> waygrid::Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, || work(&self.0.read().unwrap_or_else(PoisonError::into_inner)))
    }

    pub fn write(&self, py: Python<'_>, work: impl FnOnce(&mut Edited) -> waygrid::Result<()> + Send) -> PyResult<()> {
        detached(py, || work(&mut self.0.write().unwrap_or_else(PoisonError::into_inner)))
    }
}
