//! A search that runs in slices.

use wasm_bindgen::prelude::*;
use waygrid::Outcome;

use crate::errors::Result;
use crate::query::Query;
use crate::route;
use crate::solver::Solver;

/// Each call must be given the solver that it began on.
#[wasm_bindgen]
pub struct Search {
    search: waygrid::Search,
    profile: Option<String>,
    /// The solver's count of edits at the last slice.
    edits: u64,
    /// What the last slice found, if it ended the search.
    outcome: Option<Outcome>,
}

#[wasm_bindgen]
impl Search {
    /// Sets it up.
    #[wasm_bindgen(constructor)]
    pub fn new(solver: &Solver, query: &Query) -> Result<Self> {
        let search = solver.of(query.profile.as_deref())?.begin(&query.query)?;
        Ok(Self { search, profile: query.profile.clone(), edits: solver.edits, outcome: None })
    }

    /// Whether it has ended.
    pub fn run(&mut self, solver: &Solver, states: f64) -> Result<bool> {
        if self.outcome.is_none() || self.edits != solver.edits {
            (self.outcome, self.edits) = (None, solver.edits);
            self.outcome = self.search.run(solver.of(self.profile.as_deref())?, states as u64)?;
        }
        Ok(self.outcome.is_some())
    }

    /// The answer, or the best route so far: a `Route` or `null`.
    pub fn route(&mut self, solver: &Solver) -> Result<JsValue> {
        let (is_outdated, solver) = (self.edits != solver.edits, solver.of(self.profile.as_deref())?);
        match &self.outcome {
            _ if is_outdated => Ok(JsValue::NULL),
            Some(outcome) => route::of_outcome(solver.level(), outcome),
            None => route::of_route(solver.level(), self.search.partial_route(solver)?.as_ref(), false, 0.0),
        }
    }
}
