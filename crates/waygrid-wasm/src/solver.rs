//! The solver's queries and edits.

use wasm_bindgen::prelude::*;
use waygrid::{Profiles, Tile};

use crate::errors::Result;
use crate::query::{Query, cells};
use crate::route;

/// The solvers of a level and of its profiles.
#[wasm_bindgen]
pub struct Solver {
    pub(crate) profiles: Profiles,
    #[cfg(feature = "full")]
    pub(crate) warnings: Vec<waygrid::Diagnostic>,
    /// Tells a search whether the level is still the one that it ran on.
    pub(crate) edits: u64,
}

impl Solver {
    pub(crate) fn new(profiles: Profiles) -> Self {
        Self {
            profiles,
            #[cfg(feature = "full")]
            warnings: Vec::new(),
            edits: 0,
        }
    }

    pub(crate) fn set_tiles(&mut self, numbers: &[u32], tile: &Tile) -> Result<()> {
        self.profiles.set_tiles(cells(numbers, self.axes()).map(|cell| (cell, tile.clone())))?;
        self.edits += 1;
        Ok(())
    }

    pub(crate) fn of(&self, profile: Option<&str>) -> waygrid::Result<&waygrid::Solver> {
        profile.map_or(Ok(self.profiles.base()), |name| self.profiles.get(name))
    }
}

#[wasm_bindgen]
impl Solver {
    /// The numbers in a cell.
    pub fn axes(&self) -> usize {
        2 + usize::from(self.profiles.base().level().has_floors())
    }

    /// Width, height and floors.
    pub fn size(&self) -> Vec<u32> {
        let level = self.profiles.base().level();
        vec![level.width(), level.height(), level.floors()]
    }

    /// A `Route` or `null`.
    pub fn solve(&self, query: &Query) -> Result<JsValue> {
        let solver = self.of(query.profile.as_deref())?;
        route::of_outcome(solver.level(), &solver.solve(&query.query)?)
    }

    /// As `solve`, for the commonest query and with no JSON to read.
    #[wasm_bindgen(js_name = solveBetween)]
    pub fn solve_between(&self, x: u32, y: u32, to_x: u32, to_y: u32) -> Result<JsValue> {
        let solver = self.profiles.base();
        route::of_outcome(solver.level(), &solver.solve(&waygrid::Query::between((x, y), (to_x, to_y)))?)
    }

    /// Prepares every profile.
    pub fn prepare(&mut self) {
        self.profiles.prepare();
    }

    /// Makes cells a map character.
    #[wasm_bindgen(js_name = setCharacter)]
    pub fn set_character(&mut self, numbers: &[u32], character: char) -> Result<()> {
        self.profiles.set_character(cells(numbers, self.axes()), character)?;
        self.edits += 1;
        Ok(())
    }
}
