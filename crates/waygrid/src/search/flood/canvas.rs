//! A working copy of the map that a search marks up, and the frontier that does the marking.

use crate::level::{Cell, Grid, Tile};
use crate::prefetch::prefetch;
use crate::search::job::Leg;
use crate::search::layout::{Layout, Way, heading};
use crate::search::list::List;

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
    smudged: Vec<u32>,
    is_tracked: bool,
}

/// An integer that a canvas is made of.
pub(super) trait Mark: Copy + Ord + Default + From<u8> + std::ops::Add<Output = Self> {}

impl Mark for u16 {}
impl Mark for u32 {}
impl Mark for u64 {}

impl<T: Mark> Canvas<T> {
    /// Makes it a fresh copy, in time proportional to the last search. `paint` fills cells from a plain index on.
    pub fn refresh(&mut self, grid: &Grid, mut paint: impl FnMut(usize, &mut [T])) {
        if self.is_tracked {
            for &index in &self.smudged {
                paint(self.layout.plain_index(index), &mut self.marks[index as usize..][..1]);
            }
        } else {
            self.layout = Layout::of(grid);
            self.layout.paint(&mut self.marks, BLOCKED.into(), paint);
        }
        self.smudged.clear();
        self.is_tracked = true;
    }

    /// Paints it afresh from each cell's tile, for a search that will mark too much of it to keep track of.
    pub fn paint_tiles(&mut self, grid: &Grid, mark_of: impl Fn(&Tile) -> T) {
        let tile_marks = Vec::from_iter(grid.palette().iter().map(mark_of));
        self.smudge_all();
        self.refresh(grid, |first, marks| grid.ids().look_up(first, marks, &tile_marks));
        self.smudge_all();
    }

    #[inline]
    pub fn smudge(&mut self, cells: &[u32]) {
        self.smudge_each(cells.iter().copied());
    }

    #[inline]
    pub fn smudge_each(&mut self, cells: impl ExactSizeIterator<Item = u32>) {
        self.is_tracked &= self.smudged.len() + cells.len() <= self.marks.len() / 32;
        if self.is_tracked {
            self.smudged.extend(cells);
        }
    }

    pub fn smudge_cell(&mut self, cell: Cell) {
        self.smudge(&[self.layout.index(cell)]);
    }

    /// For a canvas that shows dangers, which an edit may change far from its cell.
    pub fn edited(&mut self, cell: Cell, dangers_edited: bool) {
        if dangers_edited { self.smudge_all() } else { self.smudge_cell(cell) }
    }

    pub fn smudge_all(&mut self) {
        self.is_tracked = false;
    }

    /// Lists in `reached` each neighbour of `frontier` whose mark is above `threshold`, and gives it the mark that
    /// `remark` makes of the way to it and its old mark. `remark` is asked about every neighbour, new or not: which
    /// are new is too random to predict, so nothing here branches on it.
    #[inline(always)]
    pub fn advance(
        &mut self,
        frontier: &[u32],
        threshold: T,
        reached: &mut List<u32>,
        mut remark: impl FnMut(Way, T) -> T,
    ) {
        let (offsets, marks) = (self.layout.offsets(), &mut self.marks[..]);
        let stride = offsets[2] as usize;
        reached.len = 0;
        let (room, mut count) = (reached.room(4 * frontier.len()), 0);
        for (place, &from) in frontier.iter().enumerate() {
            if let Some(&soon) = frontier.get(place + 12) {
                prefetch(marks, soon as usize - stride);
                prefetch(marks, soon as usize + stride);
            }
            // One test of bounds for all four reads, and one for all four writes.
            let around = &mut marks[from as usize - stride..][..=2 * stride];
            let (slots, mut filled) = (&mut room[count..count + 4], 0);
            for (way, place) in [(0, 0), (3, stride - 1), (1, stride + 1), (2, 2 * stride)] {
                let mark = around[place];
                around[place] = std::hint::select_unpredictable(mark > threshold, remark(way, mark), mark);
                slots[filled] = from.wrapping_add(offsets[usize::from(way)]);
                filled += usize::from(mark > threshold);
            }
            count += filled;
        }
        reached.len = count;
        self.smudge(reached.items());
    }

    /// Follows the ways marked with `base` back from a cell, adding to `legs`, and returns where they end.
    pub fn trace(&self, mut index: u32, base: T, legs: &mut Vec<Leg>) -> u32 {
        while let Some(way) = (0..4).find(|&way| self.marks[index as usize] == base + T::from(way)) {
            legs.push(Leg { wait: 0, heading: heading(way) });
            index = index.wrapping_sub(self.layout.offsets()[usize::from(way)]);
        }
        index
    }
}
