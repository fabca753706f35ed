//! A working copy of the map that a search marks up, and the frontier that does the marking.

use std::ops::{Add, Not};

use super::{Side, heading};
use crate::level::{Cell, Tile};
use crate::model::Model;
use crate::prefetch::prefetch;
use crate::search::board::Layout;
use crate::search::job::Leg;
use crate::search::list::List;
use crate::tuning::{CACHED_BYTES, TRACKED_SHARE};

/// Marks below 4 are the way by which a cell was reached.
pub(super) const START: u8 = 4;
pub(super) const BLOCKED: u8 = 5;
/// Marks from here up are each kernel's own, for cells not yet reached.
pub(super) const UNREACHED: u8 = 8;

#[derive(Debug, Default)]
pub(super) struct Canvas<T> {
    pub layout: Layout,
    pub marks: Vec<T>,
    /// The cells that may differ from a fresh copy. Once they are many, `marks` is simply painted again.
    dirty: Vec<u32>,
    is_tracked: bool,
}

/// An integer that a canvas is made of.
pub(super) trait Mark: Copy + Ord + Default + From<u8> + Add<Output = Self> + Not<Output = Self> {}

impl Mark for u16 {}
impl Mark for u32 {}
impl Mark for u64 {}

impl<T: Mark> Canvas<T> {
    /// Makes it a fresh copy, in time proportional to the last search. `paint` fills cells from a grid's index on.
    /// `None` if the map is too large to lay out.
    pub fn refresh(&mut self, model: &Model, mut paint: impl FnMut(usize, &mut [T])) -> Option<Layout> {
        if self.is_tracked {
            for &position in &self.dirty {
                paint(model.grid().index(self.layout.cell(position)), &mut self.marks[position as usize..][..1]);
            }
        } else {
            self.layout = Layout::of(model)?;
            self.layout.paint(model.grid(), &mut self.marks, BLOCKED.into(), paint);
        }
        self.dirty.clear();
        self.is_tracked = true;
        Some(self.layout)
    }

    /// Paints it afresh from each cell's tile, for a search that will mark too much of it to keep track of.
    pub fn paint_tiles(&mut self, model: &Model, mark_of: impl Fn(&Tile) -> T) {
        let tile_marks = Vec::from_iter(model.grid().palette().iter().map(mark_of));
        self.is_tracked = false;
        self.refresh(model, |first, marks| {
            model.grid().ids().look_up(first, marks, &tile_marks);
            model.grid().for_each_plane_cost(first, marks, |mark, cost| *mark = *mark + T::from(cost as u8));
        });
        self.is_tracked = false;
    }

    /// Notes positions that the next [`refresh`](Self::refresh) must paint again.
    #[inline]
    pub fn mark_dirty(&mut self, positions: impl ExactSizeIterator<Item = u32>) {
        self.is_tracked &=
            TRACKED_SHARE.is_exceeded_per(self.marks.len() as u64, 2 * (self.dirty.len() + positions.len()) as u64);
        if self.is_tracked {
            self.dirty.extend(positions);
        }
    }

    /// Notes an edit, which may have changed marks far from its cell.
    pub fn edited(&mut self, cell: Cell, reaches_far: bool) {
        self.is_tracked &= !reaches_far;
        self.mark_dirty([self.layout.position(cell)].into_iter());
    }

    /// Calls `visit` with each cell of `frontier`, the marks from the cell above it to the cell below, and for each of
    /// its sides the way, the place in those marks and the index. One test of bounds then serves all four sides.
    #[inline(always)]
    pub fn for_each_around(&mut self, frontier: &[u32], mut visit: impl FnMut(u32, &mut [T], [(Side, usize, u32); 4])) {
        let (stride, marks) = (self.layout.offsets()[2] as usize, &mut self.marks[..]);
        let is_large = CACHED_BYTES.is_exceeded_by(size_of_val(marks) as u64);
        let mut soon = frontier.chunks(16).skip(1).take_while(|_| is_large);
        for batch in frontier.chunks(16) {
            for &cell in soon.next().unwrap_or_default() {
                prefetch(marks, cell as usize - stride);
                prefetch(marks, cell as usize + stride);
            }
            for &from in batch {
                let corner = from as usize - stride;
                let side = |way, place: usize| (way, place, (corner + place) as u32);
                let sides = [side(0, 0), side(3, stride - 1), side(1, stride + 1), side(2, 2 * stride)];
                visit(from, &mut marks[corner..][..=2 * stride], sides);
            }
        }
    }

    /// Lists in `reached` each neighbour of `frontier` whose mark is above `threshold`, and gives it the mark that
    /// `remark` makes of the way to it and its old mark. Which are new is too random to predict, so nothing here
    /// branches on it. With `WATCH`, it says whether any had the highest mark that there is.
    // Inlined, it runs short of registers, and the compiler then turns its selections into branches.
    #[inline(never)]
    pub fn advance<const WATCH: bool>(
        &mut self,
        frontier: &[u32],
        threshold: T,
        reached: &mut List<u32>,
        remark: impl Fn(Side, T) -> T,
    ) -> bool {
        reached.len = 0;
        let (room, mut count, mut has_highest) = (reached.room(4 * frontier.len()), 0, false);
        self.for_each_around(
            frontier,
            #[inline(always)]
            |_, around, sides| {
                // One test of bounds for all four writes.
                let (slots, mut filled) = (&mut room[count..count + 4], 0);
                for (way, place, at) in sides {
                    let mark = around[place];
                    around[place] = std::hint::select_unpredictable(mark > threshold, remark(way, mark), mark);
                    slots[filled] = at;
                    filled += usize::from(mark > threshold);
                    has_highest |= WATCH && !mark == T::default();
                }
                count += filled;
            },
        );
        reached.len = count;
        self.mark_dirty(reached.items().iter().copied());
        has_highest
    }

    /// Follows the ways marked with `base` back from a cell, adding to `legs`, and returns where they end.
    pub fn trace(&self, mut index: u32, base: T, legs: &mut Vec<Leg>) -> u32 {
        while let Some(way) = (0..4).find(|&way| self.marks[index as usize] == base + T::from(way)) {
            legs.push(Leg { wait: 0, choice: heading(way).into() });
            index = index.wrapping_sub(self.layout.offsets()[usize::from(way)]);
        }
        index
    }
}
