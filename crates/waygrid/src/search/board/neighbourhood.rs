//! The cells round a position as places in one slice, so that one test of bounds serves them all.

use super::classes::{Board, WALL};
use crate::model::cuts_corner;

/// For `N` directions. Those beyond the topology's steps stay on the cell.
pub(crate) struct Neighbourhood<const N: usize> {
    /// The place of each direction's cell.
    pub offsets: [usize; N],
    /// The place of the position itself.
    pub margin: usize,
}

impl<const N: usize> Neighbourhood<N> {
    /// With `is_behind`, of the cells that the steps come from.
    #[inline(always)]
    pub fn of(board: &Board, is_behind: bool) -> Self {
        let margin = board.layout.margin();
        let mut offsets = [margin; N];
        for (place, &offset) in offsets.iter_mut().zip(&board.offsets) {
            let offset = if is_behind { offset.wrapping_neg() } else { offset };
            *place = ((margin as u32).wrapping_add(offset) as usize).min(2 * margin);
        }
        Self { offsets, margin }
    }

    /// The position at which the slice begins, and its classes.
    #[inline(always)]
    pub fn cells<'a>(&self, board: &'a Board, position: u32) -> (usize, &'a [u8]) {
        let first = position as usize - self.margin;
        (first, &board.cells[first..][..=2 * self.margin])
    }

    /// Whether the walls beside the `nth` of eight steps bar it.
    #[inline(always)]
    pub fn cuts_corner(&self, cells: &[u8], nth: usize, corners: u8) -> bool {
        let is_wall = |nth: usize| cells[self.offsets[nth % 8 % N]] == WALL;
        N >= 8 && nth % 2 == 1 && cuts_corner([is_wall(nth - 1), is_wall(nth + 1)], corners)
    }
}
