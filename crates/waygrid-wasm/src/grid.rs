//! Grids of walls or costs, and the limits of every level.

use wasm_bindgen::prelude::*;
use waygrid::{Level, LevelBuilder, Limits};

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
    /// From rows laid end to end, in which 1 is a wall.
    pub fn walls(walls: &[u8], width: u32, floors: Option<u32>) -> Self {
        Self::new(Level::from_walls(width, walls.iter().map(|&wall| wall != 0)), floors)
    }

    /// From rows laid end to end, in which infinity is a wall.
    pub fn costs(costs: Vec<f64>, width: u32, floors: Option<u32>) -> Self {
        Self::new(Level::from_cost_slice(width, &costs), floors)
    }

    fn new(builder: LevelBuilder, floors: Option<u32>) -> Self {
        Self(floors.into_iter().fold(builder, LevelBuilder::split_into_floors).limits(limits()))
    }
}
