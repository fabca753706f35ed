//! Cell indices with a border all round, so that a four-way step needs no test for the edge.

use crate::level::{Cell, Grid};
use crate::model::Heading;

/// North, east, south or west, as 0 to 3.
pub(crate) type Side = u8;

pub(crate) fn heading(way: Side) -> Heading {
    way * 2
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub width: u32,
    pub height: u32,
    stride: u32,
    /// 2^64 / stride, rounded up: multiplying by it divides.
    reciprocal: u64,
}

impl Layout {
    pub fn of(grid: &Grid) -> Self {
        let (width, height) = (grid.width(), grid.height());
        // A frontier runs down the map. With a stride near a power of two, all its cells would share a few cache sets.
        let stride = if width < 200 { width + 1 } else { (width + 25).next_multiple_of(64) - 24 };
        Self { width, height, stride, reciprocal: u64::MAX / u64::from(stride) + 1 }
    }

    pub fn len(&self) -> usize {
        (self.height as usize + 2) * self.stride as usize
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> u32 {
        (cell.y + 1) * self.stride + cell.x
    }

    #[inline]
    pub fn cell(&self, index: u32) -> Cell {
        let row = ((u128::from(index) * u128::from(self.reciprocal)) >> 64) as u32;
        Cell::new(index - row * self.stride, row - 1)
    }

    /// The index without the border, as the grid and its tables count.
    #[inline]
    pub fn plain_index(&self, index: u32) -> usize {
        let cell = self.cell(index);
        cell.y as usize * self.width as usize + cell.x as usize
    }

    /// What to add, wrapping, to go each way.
    #[inline]
    pub fn offsets(&self) -> [u32; 4] {
        [self.stride.wrapping_neg(), 1, self.stride, u32::MAX]
    }

    /// A table of `border` whose rows `paint` fills in, given the plain index of each one's first cell.
    pub fn paint<T: Copy>(&self, cells: &mut Vec<T>, border: T, mut paint: impl FnMut(usize, &mut [T])) {
        let (width, stride) = (self.width as usize, self.stride as usize);
        cells.clear();
        cells.reserve_exact(self.len());
        cells.resize(stride, border);
        for y in 0..self.height as usize {
            let row = cells.len();
            cells.resize(row + stride, border);
            paint(y * width, &mut cells[row..row + width]);
        }
        cells.resize(self.len(), border);
    }
}
