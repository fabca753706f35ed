//! The solver's queries and edits.

use wasm_bindgen::prelude::*;
use waygrid::{Overlay, Profiles, Tile};
use waygrid_json::{Found, Request, World};

use crate::errors::Result;
use crate::query::cells;
use crate::route;

/// The solvers of a level and of its profiles.
#[wasm_bindgen]
pub struct Solver {
    pub(crate) profiles: World,
    #[cfg(feature = "full")]
    pub(crate) warnings: Vec<waygrid::Diagnostic>,
    /// Tells a search whether the level is still the one that it ran on.
    pub(crate) edits: u64,
    /// What the next call is about.
    pub(crate) request: Request,
    /// That of the last query that had one, with the units of the last that had any.
    pub(crate) overlay: Overlay,
    /// The numbers that its avoided cells and extra costs came from.
    pub(crate) lists: (Vec<u32>, Vec<f64>),
}

impl Solver {
    pub(crate) fn new(profiles: Profiles) -> Self {
        Self {
            profiles: profiles.into(),
            #[cfg(feature = "full")]
            warnings: Vec::new(),
            edits: 0,
            request: Request::default(),
            overlay: Overlay::default(),
            lists: (Vec::new(), Vec::new()),
        }
    }

    pub(crate) fn set_tiles(&mut self, numbers: &[u32], tile: &Tile) -> Result<()> {
        let tiles = cells(numbers, self.axes()).map(|cell| (cell, tile.clone()));
        self.change(|all| all.set_tiles(tiles))
    }

    pub(crate) fn change<T>(&mut self, edit: impl FnOnce(&mut Profiles) -> waygrid::Result<T>) -> Result<T> {
        let done = self.profiles.edit(edit)?;
        self.edits += 1;
        Ok(done)
    }

    /// The solver of the request's profile.
    pub(crate) fn asked(&self) -> waygrid::Result<&waygrid::Solver> {
        self.request.solver(&self.profiles)
    }
}

#[wasm_bindgen]
impl Solver {
    /// The numbers in a cell.
    pub fn axes(&self) -> usize {
        2 + usize::from(self.profiles.base().level().has_floors())
    }

    /// The width, height or floors.
    pub fn side(&self, axis: usize) -> u32 {
        let level = self.profiles.base().level();
        [level.width(), level.height(), level.floors()][axis]
    }

    /// A `Route` or `null`.
    pub fn solve(&self) -> Result<JsValue> {
        let solver = self.asked()?;
        route::of(solver.level(), self.request.solve(solver)?)
    }

    /// As `solve`, for the commonest query and with no request to fill in.
    #[wasm_bindgen(js_name = solveBetween)]
    pub fn solve_between(&self, x: u32, y: u32, to_x: u32, to_y: u32) -> Result<JsValue> {
        let solver = self.profiles.base();
        route::of(solver.level(), Found::of(solver.solve(&waygrid::Query::between((x, y), (to_x, to_y)))?))
    }

    /// Infinite if there is no route.
    #[cfg(feature = "full")]
    pub fn cost(&self) -> Result<f64> {
        Ok(self.request.cost(self.asked()?)?.unwrap_or(f64::INFINITY))
    }

    /// Prepares every profile.
    pub fn prepare(&mut self) {
        self.profiles.prepare();
    }

    /// Makes cells a map character.
    #[wasm_bindgen(js_name = setCharacter)]
    pub fn set_character(&mut self, numbers: &[u32], character: char) -> Result<()> {
        let cells = cells(numbers, self.axes());
        self.change(|all| all.set_character(cells, character))
    }
}
