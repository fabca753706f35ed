//! The solvers that Python's threads, and the answers that they get, share.

use std::sync::{Arc, PoisonError, RwLock};

use pyo3::prelude::*;
use waygrid::{Crowd, Profiles, Solver};
use waygrid_json::{World, solver_of};

use crate::cells::Axes;
use crate::interrupt::detached;

/// One profile's solver. The lock is only ever waited for without the GIL, so a search that takes the GIL to look at
/// signals cannot deadlock.
#[derive(Clone)]
pub struct Shared {
    all: Arc<RwLock<Edited>>,
    pub profile: Option<String>,
    pub axes: Axes,
}

struct Edited {
    profiles: World,
    /// Tells a route whether the level is still the one that it was found on.
    edits: u64,
}

impl Shared {
    pub fn new(profiles: Profiles, axes: Axes) -> Self {
        Self { all: Arc::new(RwLock::new(Edited { profiles: profiles.into(), edits: 0 })), profile: None, axes }
    }

    pub fn with_profile(&self, profile: Option<String>) -> Self {
        Self { all: Arc::clone(&self.all), profile, axes: self.axes }
    }

    /// `work` also gets the number of edits so far.
    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Solver, u64) -> waygrid::Result<T> + Send,
    ) -> PyResult<T> {
        self.read_as(py, self.profile.as_deref(), work)
    }

    pub fn read_as<T: Send>(
        &self,
        py: Python<'_>,
        profile: Option<&str>,
        work: impl FnOnce(&Solver, u64) -> waygrid::Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, || {
            let Edited { profiles, edits } = &*self.all.read().unwrap_or_else(PoisonError::into_inner);
            work(solver_of(profiles, profile)?, *edits)
        })
    }

    pub fn read_all<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Profiles) -> waygrid::Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, || work(&self.all.read().unwrap_or_else(PoisonError::into_inner).profiles))
    }

    pub fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        let name = self.profile.as_deref();
        detached(py, || {
            self.all.write().unwrap_or_else(PoisonError::into_inner).profiles.edit(|all| all.prepare_one(name))
        })
    }

    pub fn edit<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Profiles) -> waygrid::Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, || {
            let Edited { profiles, edits } = &mut *self.all.write().unwrap_or_else(PoisonError::into_inner);
            profiles.edit(work).inspect(|_| *edits += 1)
        })
    }

    pub fn with_crowd<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Crowd) -> waygrid::Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, || work(self.all.write().unwrap_or_else(PoisonError::into_inner).profiles.crowd()?))
    }
}
