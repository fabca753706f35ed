//! A search in slices that keeps its answer until the level is edited.

use waygrid::{Result, Search, Solver};

use crate::{Found, Request};

/// Each call is given the solver that it began on, and a count of that solver's edits.
pub struct Slices {
    /// `None` if there is no route to search for.
    search: Option<Search>,
    /// The count at the last slice.
    edits: u64,
    /// What the last slice found, if it ended the search.
    ending: Option<Option<Found>>,
}

impl Slices {
    /// Sets a search up.
    pub fn begin(request: &Request, solver: &Solver, edits: u64) -> Result<Self> {
        Ok(Self { search: request.begin(solver)?, edits, ending: None })
    }

    /// Expands about so many more states, and says whether the search has ended.
    pub fn run(&mut self, solver: &Solver, edits: u64, states: u64) -> Result<bool> {
        if self.ending.is_none() || self.edits != edits {
            (self.ending, self.edits) = (None, edits);
            self.ending = match &mut self.search {
                Some(search) => search.run(solver, states)?.map(Found::of),
                None => Some(None),
            };
        }
        Ok(self.ending.is_some())
    }

    /// The answer, or the best route so far. After an edit there is none until the search has run again.
    pub fn route(&mut self, solver: &Solver, edits: u64) -> Result<Option<Found>> {
        match (&self.ending, &mut self.search) {
            _ if self.edits != edits => Ok(None),
            (None, Some(search)) => Ok(search.partial_route(solver)?.map(Found::partial)),
            (ending, _) => Ok(ending.clone().flatten()),
        }
    }

    /// How often an edit has cut it short.
    pub fn restarts(&self) -> u64 {
        self.search.as_ref().map_or(0, Search::restarts)
    }
}
