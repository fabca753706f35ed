//! The few tiles that the lite module takes. The library's reader would not fit in it.

use wasm_bindgen::prelude::*;
use waygrid::Tile;

use crate::errors::Result;
use crate::solver::Solver;

#[wasm_bindgen]
impl Solver {
    /// Makes cells a tile with these fields.
    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&mut self, numbers: &[u32], wall: bool, cost: f64) -> Result<()> {
        self.set_tiles(numbers, &Tile::floor().with_wall(wall).with_cost(cost))
    }
}
