//! Sets of cells as rows of bits.

use std::ops::Range;

use crate::level::{Cell, Grid, Hazard};

/// Each row ends in at least one spare bit, and there are spare rows above and below, so shifts never wrap.
#[derive(Clone, Copy, Debug)]
pub(super) struct BitLayout {
    pub row_words: usize,
    pub rows: usize,
}

impl BitLayout {
    pub fn of(grid: &Grid) -> Self {
        Self { row_words: grid.width() as usize / 64 + 1, rows: grid.height() as usize }
    }

    pub fn words(self) -> usize {
        (self.rows + 2) * self.row_words
    }

    #[inline]
    pub fn bit(self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.row_words * 64 + cell.x as usize
    }

    pub fn cell(self, bit: usize) -> Cell {
        Cell::new((bit % (self.row_words * 64)) as u32, (bit / (self.row_words * 64) - 1) as u32)
    }

    pub fn words_of(self, rows: &Range<usize>) -> Range<usize> {
        (rows.start + 1) * self.row_words..(rows.end + 1) * self.row_words
    }

    /// What a step adds to a bit.
    pub fn offset(self, dx: i32, dy: i32) -> isize {
        dy as isize * self.row_words as isize * 64 + dx as isize
    }

    /// What to add, wrapping, to go north, east, south and west.
    pub fn offsets(self) -> [usize; 4] {
        [(self.row_words * 64).wrapping_neg(), 1, self.row_words * 64, usize::MAX]
    }
}

/// The bits within a hazard's blast, by Manhattan distance.
pub(super) fn blast_bits(
    grid: &Grid,
    layout: BitLayout,
    Hazard { at, blast, .. }: Hazard,
) -> impl Iterator<Item = usize> {
    (at.y.saturating_sub(blast)..=at.y.saturating_add(blast).min(grid.height() - 1)).flat_map(move |y| {
        let reach = blast - y.abs_diff(at.y);
        let ends = [at.x.saturating_sub(reach), at.x.saturating_add(reach).min(grid.width() - 1)];
        layout.bit(Cell::new(ends[0], y))..=layout.bit(Cell::new(ends[1], y))
    })
}

#[inline]
pub(super) fn get(words: &[u64], bit: usize) -> bool {
    words.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
}

#[inline]
pub(super) fn set(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

#[inline]
pub(super) fn clear(words: &mut [u64], bit: usize) {
    words[bit / 64] &= !(1 << (bit % 64));
}
