//! The steps that fences bar, as a byte for each position. A fence is no part of a class, as it depends on two cells.

use super::classes::Board;
use crate::level::Cell;
use crate::model::{Model, fences_bar};

impl Board {
    /// A bit for each of the topology's steps that fences bar from a position. It leaves out those on a wrapped edge.
    #[inline(always)]
    pub fn fenced(&self, position: u32) -> u32 {
        self.fences.get(position as usize).map_or(0, |&steps| steps.into())
    }

    /// Takes one pass of vector instructions for each step.
    pub(super) fn paint_fences(&mut self, model: &Model) {
        let (grid, layout) = (model.grid(), self.layout);
        let of_tile = Vec::from_iter(grid.palette().iter().map(|tile| tile.fences().0));
        let (mut sides, length) = (vec![0; layout.len], if layout.keeps_rows() { grid.width() as usize } else { 1 });
        for first in (0..grid.area()).step_by(length) {
            grid.ids().look_up(first, &mut sides[layout.position(grid.cell(first)) as usize..][..length], &of_tile);
        }

        self.fences = vec![0; layout.len];
        let (margin, count) = (layout.margin(), self.offsets.len());
        let beside = |nth: usize| &sides[(margin as u32).wrapping_add(self.offsets[nth % count]) as usize..];
        for (nth, &heading) in model.topology.steps.iter().enumerate() {
            let (corners, bit) = (model.corners_along(heading), 1 << nth);
            let cells =
                sides[margin..].iter().zip(beside(nth)).zip(beside(nth + count - 1).iter().zip(beside(nth + 1)));
            for (steps, ((&own, &far), (&one, &other))) in self.fences[margin..].iter_mut().zip(cells) {
                *steps |= if fences_bar(heading, corners, [own, far, one, other]) { bit } else { 0 };
            }
        }
    }

    /// Catches up with an edit of a cell's fences.
    pub(super) fn mend_fences(&mut self, model: &Model, cell: Cell) {
        let steps = &model.topology.steps;
        for at in steps.iter().filter_map(|&heading| model.topology.neighbour(cell, heading)).chain([cell]) {
            if let Some(fenced) = self.fences.get_mut(self.layout.position(at) as usize) {
                *fenced = steps.iter().rfold(0, |bits, &heading| bits << 1 | u8::from(model.is_fenced(at, heading)));
            }
        }
    }
}
