//! A rectangle of one floor as positions in an array, with a border of one cell all round.

use crate::level::{Cell, Grid};
use crate::search::board::padded_stride;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Its first cell.
    pub corner: Cell,
    pub width: u32,
    pub height: u32,
    pub(super) stride: usize,
}

impl Frame {
    /// The cells of the map that are at most `radius` rows and columns from the rectangle between two corners.
    #[inline]
    pub(super) fn around(grid: &Grid, [first, last]: [Cell; 2], radius: u32) -> Self {
        let corner = Cell { x: first.x.saturating_sub(radius), y: first.y.saturating_sub(radius), ..first };
        let width = last.x.saturating_add(radius).min(grid.width() - 1) - corner.x + 1;
        let height = last.y.saturating_add(radius).min(grid.height() - 1) - corner.y + 1;
        Self { corner, width, height, stride: padded_stride(u64::from(width) + 1) as usize }
    }

    /// How many positions there are.
    pub(super) fn len(&self) -> u64 {
        (u64::from(self.height) + 2) * self.stride as u64 + 1
    }

    /// The position of the first cell of one of its rows.
    #[inline(always)]
    pub(super) fn row(&self, nth: u32) -> usize {
        (nth as usize + 1) * self.stride + 1
    }

    #[inline(always)]
    pub(super) fn position(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.wrapping_sub(self.corner.x), cell.y.wrapping_sub(self.corner.y));
        (x < self.width && y < self.height && cell.z == self.corner.z).then(|| self.row(y) + x as usize)
    }

    #[inline(always)]
    pub(super) fn cell(&self, position: u32) -> Cell {
        let (row, column) = (position / self.stride as u32, position % self.stride as u32);
        Cell { x: self.corner.x + column - 1, y: self.corner.y + row - 1, ..self.corner }
    }

    /// Whether a cell of it has a neighbour that is on the map and not in it.
    pub(super) fn has_on_rim(&self, grid: &Grid, cell: Cell) -> bool {
        let is_end = |at: u32, first: u32, count: u32, side: u32| {
            at == first && at > 0 || at + 1 == first + count && at + 1 < side
        };
        is_end(cell.x, self.corner.x, self.width, grid.width())
            || is_end(cell.y, self.corner.y, self.height, grid.height())
    }
}
