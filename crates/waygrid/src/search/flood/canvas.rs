//! A working copy of the map that a search marks up, and the frontier that does the marking.

use crate::level::{Cell, Grid};
use crate::prefetch::prefetch;
use crate::search::job::Leg;
use crate::search::layout::{Layout, heading};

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

impl<T: Copy + Ord + From<u8>> Canvas<T> {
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
        self.is_tracked &= self.smudged.len() + cells.len() <= self.marks.len() / 16;
        if self.is_tracked {
            self.smudged.extend_from_slice(cells);
        }
    }

    pub fn smudge_cell(&mut self, cell: Cell) {
        self.smudge(&[self.layout.index(cell)]);
    }

    pub fn smudge_all(&mut self) {
        self.is_tracked = false;
    }

    /// Marks each neighbour of `frontier` whose mark is above `threshold` as reached, and lists it in `reached` with
    /// the mark that it had. Free of branches: which neighbours are new is too random to predict.
    #[inline]
    pub fn advance(&mut self, frontier: &[u32], threshold: T, reached: &mut Reached<T>) {
        let (offsets, marks) = (self.layout.offsets(), &mut self.marks[..]);
        let room = 4 * frontier.len() + 1;
        if reached.cells.len() < room {
            reached.cells.resize(room, 0);
            reached.marks.resize(room, threshold);
        }
        let (cells, old_marks) = (&mut reached.cells[..room], &mut reached.marks[..room]);
        let mut count = 0;
        for (place, &from) in frontier.iter().enumerate() {
            if let Some(&soon) = frontier.get(place + 12) {
                prefetch(marks, soon.wrapping_add(offsets[0]) as usize);
                prefetch(marks, soon.wrapping_add(offsets[2]) as usize);
            }
            for way in [0, 3, 1, 2] {
                let to = from.wrapping_add(offsets[usize::from(way)]);
                let mark = marks[to as usize];
                let is_new = mark > threshold;
                marks[to as usize] = std::hint::select_unpredictable(is_new, T::from(way), mark);
                (cells[count], old_marks[count]) = (to, mark);
                count += usize::from(is_new);
            }
        }
        reached.len = count;
        self.smudge(reached.cells());
    }

    /// Follows the marked ways back from a cell while there are any, adding to `legs`, and returns where they end.
    pub fn trace(&self, mut index: u32, legs: &mut Vec<Leg>) -> u32 {
        while let Some(way) = (0..4).find(|&way| self.marks[index as usize] == T::from(way)) {
            legs.push(Leg { wait: 0, heading: heading(way) });
            index = index.wrapping_sub(self.layout.offsets()[usize::from(way)]);
        }
        index
    }
}

/// The cells that one advance reached.
#[derive(Debug, Default)]
pub(super) struct Reached<T> {
    cells: Vec<u32>,
    marks: Vec<T>,
    len: usize,
}

impl<T> Reached<T> {
    pub fn cells(&self) -> &[u32] {
        &self.cells[..self.len]
    }

    pub fn marks(&self) -> &[T] {
        &self.marks[..self.len]
    }
}
