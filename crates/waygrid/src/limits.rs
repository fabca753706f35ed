//! Bounds on what an input may ask for.

use crate::error::{Error, Limit, Result};

/// Bounds that turn a runaway input into an error of kind [`Limit`](crate::ErrorKind::Limit).
///
/// A level keeps the limits that it was built or read with, and its solver obeys them.
///
/// ```
/// use waygrid::{ErrorKind, Level, Limit, Limits};
///
/// let error = Level::builder(100, 100).limits(Limits::default().with_cells(5_000)).build().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Limit(Limit::Cells));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one file. Default 1 GiB.
    pub file_size: u64,
    /// Bytes that the compressed data of one file may unpack to. Default 1 GiB.
    pub unpacked_size: u64,
    /// Cells in a map. Default 2^28; no setting allows more than 2^29.
    pub cells: u64,
    /// Depth of nested groups and of files that include files. Default 64.
    pub nesting: u64,
    /// Hazards, fires and patrol path cells together. Default 2^26.
    pub dangers: u64,
    /// Cells covered by blasts and fires, counted once for each. Default 2^29.
    pub blast_area: u64,
    /// States that one search may hold beyond one a cell, for each 65,536 cells of the map or part of that.
    /// Default 2^22.
    pub states: u64,
    /// Bytes that one search may use for those states, and for danger tables. Default 1 GiB.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_size: 1 << 30,
            unpacked_size: 1 << 30,
            cells: 1 << 28,
            nesting: 64,
            dangers: 1 << 26,
            blast_area: 1 << 29,
            states: 1 << 22,
            memory: 1 << 30,
        }
    }
}

impl Limits {
    setters! {
        with_file_size: file_size: u64,
        with_unpacked_size: unpacked_size: u64,
        with_cells: cells: u64,
        with_nesting: nesting: u64,
        with_dangers: dangers: u64,
        with_blast_area: blast_area: u64,
        with_states: states: u64,
        with_memory: memory: u64,
    }

    /// The size of a map that may be allocated. Every reader asks before it sizes anything.
    pub(crate) fn admit_size(&self, width: u64, height: u64) -> Result<(u32, u32)> {
        // With a border round the map, every cell's index must still fit 32 bits.
        let most = self.cells.min(1 << 29);
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!("a map of {width} x {height} has no cells")));
        }
        if width.checked_mul(height).is_none_or(|cells| cells > most) {
            let message = format!("a map of {width} x {height} is past the limit of {most} cells");
            return Err(Error::limit(Limit::Cells, message));
        }
        Ok((width as u32, height as u32))
    }
}
