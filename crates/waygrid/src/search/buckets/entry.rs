//! What the queue holds.

use crate::search::layout::Way;

/// The way of an entry that is a start.
pub(super) const NO_WAY: Way = 4;

/// A cell and mode, and the step that led there, in one word.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry(u64);

impl Entry {
    /// `delay` is how many buckets ahead it belongs.
    #[inline]
    pub fn new(cell: u32, mode: u8, from_mode: u8, way: Way, is_settled: bool, delay: u16) -> Self {
        let step = u32::from(mode) | u32::from(from_mode) << 6 | u32::from(way) << 12 | u32::from(is_settled) << 15;
        Self(u64::from(cell) | u64::from(step | u32::from(delay) << 16) << 32)
    }

    /// The same step to another cell, for an entry made with cell 0.
    #[inline]
    pub fn on(self, cell: u32) -> Self {
        Self(self.0 | u64::from(cell))
    }

    /// The same step to another cell.
    #[inline]
    pub fn moved_to(self, cell: u32) -> Self {
        Self(self.0 >> 32 << 32).on(cell)
    }

    pub fn cell(self) -> u32 {
        self.0 as u32
    }

    pub fn mode(self) -> u8 {
        (self.0 >> 32) as u8 & 63
    }

    pub fn earlier_mode(self) -> u8 {
        (self.0 >> 38) as u8 & 63
    }

    pub fn way(self) -> Way {
        (self.0 >> 44) as u8 & 7
    }

    pub fn is_settled(self) -> bool {
        self.0 >> 47 & 1 == 1
    }

    pub fn delay(self) -> usize {
        (self.0 >> 48) as usize
    }
}
