//! A search that runs in slices.

use wasm_bindgen::prelude::*;
use waygrid_json::{Slices, solver_of};

use crate::errors::Result;
use crate::route;
use crate::solver::Solver;

/// Each call must be given the solver that it began on.
#[wasm_bindgen]
pub struct Search {
    slices: Slices,
    profile: Option<String>,
}

#[wasm_bindgen]
impl Search {
    /// Sets it up for the solver's request.
    #[wasm_bindgen(constructor)]
    pub fn new(all: &Solver) -> Result<Self> {
        Ok(Self { slices: Slices::begin(&all.request, all.asked()?, all.edits)?, profile: all.request.profile.clone() })
    }

    /// Whether it has ended.
    pub fn run(&mut self, all: &Solver, states: f64) -> Result<bool> {
        Ok(self.slices.run(solver_of(&all.profiles, self.profile.as_deref())?, all.edits, states as u64)?)
    }

    /// The answer, or the best route so far: a `Route` or `null`.
    pub fn route(&mut self, all: &Solver) -> Result<JsValue> {
        let solver = solver_of(&all.profiles, self.profile.as_deref())?;
        route::of(solver.level(), self.slices.route(solver, all.edits)?)
    }
}
