//! The map as one byte a cell, with a border.

use crate::level::{Cell, Grid};
use crate::search::layout::Layout;

#[derive(Debug)]
pub(crate) struct Board {
    pub(super) layout: Layout,
    /// Each cell's palette index plus one. The border is zero.
    pub(super) tiles: Vec<u8>,
}

impl Board {
    pub(super) const MOST_TILES: usize = 255;

    pub fn of(grid: &Grid) -> Self {
        let (layout, mut tiles) = (Layout::of(grid), Vec::new());
        layout.paint(&mut tiles, 0, |first, row| grid.ids().map_into(first, row, |tile| (tile + 1) as u8));
        Self { layout, tiles }
    }

    /// A palette never shrinks, so a board is not read again once an index fails to fit.
    pub fn edited(&mut self, grid: &Grid, cell: Cell) {
        self.tiles[self.layout.index(cell) as usize] = (grid.id(cell) + 1) as u8;
    }
}
