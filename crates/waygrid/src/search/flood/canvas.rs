//! A working copy of the map that a search marks up, and the frontier that does the marking.

use crate::level::{Cell, Grid};
use crate::prefetch::prefetch;
use crate::search::job::Leg;
use crate::search::layout::{Layout, heading};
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

impl Mark for u8 {}
impl Mark for u16 {}
impl Mark for u64 {}

/// Each way from a cell, with the cell that it leads to and its mark. Reading all four before anything is written
/// keeps each read from waiting to learn where the last write went.
#[inline(always)]
pub(super) fn neighbours<T: Copy>(marks: &[T], offsets: [u32; 4], from: u32) -> [(u8, u32, T); 4] {
    let look = |way: u8| {
        let to = from.wrapping_add(offsets[usize::from(way)]);
        (way, to, marks[to as usize])
    };
    [look(0), look(3), look(1), look(2)]
}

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

    pub fn smudge_all(&mut self) {
        self.is_tracked = false;
    }

    /// Marks each neighbour of `frontier` whose mark is above `threshold` with `base` plus the way to it, and lists it
    /// in `reached` with the mark that it had. Free of branches: which neighbours are new is too random to predict.
    #[inline]
    pub fn advance(&mut self, frontier: &[u32], threshold: T, base: T, reached: &mut List<(u32, T)>) {
        let (offsets, marks) = (self.layout.offsets(), &mut self.marks[..]);
        reached.len = 0;
        let (room, mut count) = (reached.room(4 * frontier.len()), 0);
        for (place, &from) in frontier.iter().enumerate() {
            if let Some(&soon) = frontier.get(place + 12) {
                prefetch(marks, soon.wrapping_add(offsets[0]) as usize);
                prefetch(marks, soon.wrapping_add(offsets[2]) as usize);
            }
            for (way, to, mark) in neighbours(marks, offsets, from) {
                let is_new = mark > threshold;
                marks[to as usize] = std::hint::select_unpredictable(is_new, base + T::from(way), mark);
                room[count] = (to, mark);
                count += usize::from(is_new);
            }
        }
        reached.len = count;
        self.smudge_each(reached.items().iter().map(|&(cell, _)| cell));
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
