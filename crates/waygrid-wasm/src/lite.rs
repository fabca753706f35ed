//! The few rules that the lite module takes. The library's reader would not fit in it.

use wasm_bindgen::prelude::*;
use waygrid::{Diagonal, Hex, Moves, Profiles, Steps, Tile, Wrap};

use crate::errors::Result;
use crate::grid::Grid;
use crate::solver::Solver;

#[wasm_bindgen]
impl Grid {
    /// Sets `moves`. A name is given as its index in the list that `lite.js` has; a diagonal of √2 as none.
    #[allow(clippy::too_many_arguments)]
    pub fn moves(
        self,
        steps: usize,
        diagonal: Option<f64>,
        corners: u8,
        wait: Option<f64>,
        size: u32,
        average: bool,
        pay_start: bool,
    ) -> Self {
        let mut moves =
            Moves::default().with_corners(corners).with_size(size).with_average(average).with_pay_start(pay_start);
        moves.steps = [Steps::Four, Steps::Eight, Steps::Knight][steps].clone();
        (moves.diagonal, moves.wait) = (diagonal.map_or(Diagonal::Sqrt2, Diagonal::Factor), wait);
        Self(self.0.moves(moves))
    }

    /// Sets `hex` and `wrap`, given likewise.
    pub fn shape(self, hex: Option<usize>, wrap: usize) -> Self {
        let builder = self.0.wrap([Wrap::NONE, Wrap::X, Wrap::Y, Wrap::BOTH][wrap]);
        let hex = hex.map(|hex| [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ][hex]);
        Self(hex.into_iter().fold(builder, waygrid::LevelBuilder::hex))
    }

    /// Checks the level.
    pub fn solver(self) -> Result<Solver> {
        Ok(Solver::new(Profiles::new(self.0.build()?)))
    }
}

#[wasm_bindgen]
impl Solver {
    /// Makes cells a tile with these fields.
    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&mut self, numbers: &[u32], wall: bool, cost: f64) -> Result<()> {
        self.set_tiles(numbers, &Tile::floor().with_wall(wall).with_cost(cost))
    }
}
