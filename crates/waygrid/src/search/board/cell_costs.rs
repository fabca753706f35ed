//! The plane of costs as a search reads it: by position on the board.

use super::layout::Divisor;
use super::scale::CostScale;
use crate::level::CostValues;

/// What each cell adds to the cost of its class.
#[derive(Clone, Copy)]
pub(crate) struct CellCosts<'a> {
    pub(super) values: &'a CostValues,
    pub(super) stride: Divisor,
    /// How much longer a row is on the board than in `values`.
    pub(super) padding: u32,
    /// The index that the first cell would have if nothing were taken off.
    pub(super) origin: u32,
    pub(super) is_whole: bool,
}

impl CellCosts<'_> {
    #[inline(always)]
    fn index(&self, position: u32) -> u32 {
        (position - self.stride.split(position).0 * self.padding).wrapping_sub(self.origin)
    }

    /// For a position on the map.
    #[inline(always)]
    pub fn at(&self, position: u32) -> f64 {
        self.values.get(self.index(position) as usize)
    }

    /// The costs at some [offsets](super::Board::cost_offsets) from a position, or with `is_behind` back from it.
    /// Those off the map mean nothing.
    #[inline(always)]
    pub fn around<const N: usize>(&self, position: u32, offsets: &[u32], is_behind: bool) -> [f64; N] {
        let (index, mut indices) = (self.index(position), [0; N]);
        for (beside, &offset) in indices.iter_mut().zip(&offsets[..N]) {
            *beside = if is_behind { index.wrapping_sub(offset) } else { index.wrapping_add(offset) } as usize;
        }
        self.values.gather(indices)
    }

    /// What to multiply a cost by for the units of a step with this factor. Whole costs then give whole units.
    pub fn units_per_cost(&self, units: CostScale, factor: f64) -> f64 {
        units.exact(factor).filter(|_| self.is_whole).map_or(factor * units.scale, |units| units as f64)
    }
}
