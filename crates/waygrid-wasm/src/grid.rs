//! Grids of walls or costs, and the limits of every level.

use wasm_bindgen::prelude::*;
use waygrid::{Diagonal, Hex, Level, LevelBuilder, Limits, Moves, Profiles, Steps, Wrap};

use crate::errors::Result;
use crate::solver::Solver;

/// The most cells in a map.
#[wasm_bindgen(js_name = mostCells)]
pub fn most_cells() -> u32 {
    1 << 24
}

/// Lower than the library's, as all levels and searches share 4 GiB, and sizes must fit a `usize` of 32 bits.
pub fn limits() -> Limits {
    Limits::default()
        .with_file_size(1 << 27)
        .with_unpacked_size(1 << 27)
        .with_cells(most_cells().into())
        .with_dangers(1 << 22)
        .with_blast_area(1 << 26)
}

/// A level in the making.
#[wasm_bindgen]
pub struct Grid(pub(crate) LevelBuilder);

#[wasm_bindgen]
impl Grid {
    /// From rows laid end to end, in which all but 0 is a wall.
    pub fn walls(walls: &[u8], width: u32, floors: Option<u32>) -> Self {
        Self::new(Level::from_walls(width, walls.iter().map(|&wall| wall != 0)), floors)
    }

    /// From rows laid end to end, in which infinity is a wall.
    pub fn costs(costs: Vec<f64>, width: u32, floors: Option<u32>) -> Self {
        Self::new(Level::from_cost_slice(width, &costs), floors)
    }

    /// The same in half the memory.
    #[cfg(feature = "full")]
    pub fn singles(costs: Vec<f32>, width: u32, floors: Option<u32>) -> Self {
        Self::new(Level::from_cost_slice(width, &costs), floors)
    }

    /// Sets `moves`. A name is given as its index in the list that `grid-level.js` has; a diagonal of √2 as none.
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
        Self(hex.into_iter().fold(builder, LevelBuilder::hex))
    }

    /// Checks the level.
    pub fn solver(self) -> Result<Solver> {
        Ok(Solver::new(Profiles::new(self.0.build()?)))
    }

    fn new(builder: LevelBuilder, floors: Option<u32>) -> Self {
        Self(floors.into_iter().fold(builder, LevelBuilder::split_into_floors).limits(limits()))
    }
}
