//! A patrol's cells, held as straight runs: a long beat takes no more memory than a short one.

use super::geometry::{Cell, Step};

/// Cells that lie a constant step apart on one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub first: Cell,
    pub step: Step,
    /// The place of the first cell in the trail, and the place after the last.
    pub begins: usize,
    pub ends: usize,
}

impl Run {
    /// The cell at a place in the trail.
    #[inline]
    pub fn cell(&self, place: usize) -> Cell {
        let along = |from: u32, by: i32| from.wrapping_add((by as u32).wrapping_mul((place - self.begins) as u32));
        Cell { x: along(self.first.x, self.step.dx), y: along(self.first.y, self.step.dy), z: self.first.z }
    }
}

/// Each run is as long as it can be, so equal lists of cells make equal trails.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Trail {
    runs: Box<[Run]>,
    len: usize,
}

impl Trail {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    #[inline]
    pub fn get(&self, place: usize) -> Option<Cell> {
        Some(self.runs.get(self.runs.partition_point(|run| run.ends <= place))?.cell(place))
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        self.runs.iter().flat_map(|run| (run.begins..run.ends).map(|place| run.cell(place)))
    }

    /// The two ends of each run. All other cells lie between them.
    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        self.runs.iter().flat_map(|run| [run.first, run.cell(run.ends - 1)])
    }
}

impl FromIterator<Cell> for Trail {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let (mut runs, mut len, mut last) = (Vec::<Run>::new(), 0, Cell::default());
        for cell in cells {
            let step = cell.x.checked_signed_diff(last.x).zip(cell.y.checked_signed_diff(last.y));
            let step = step.filter(|_| cell.z == last.z);
            (len, last) = (len + 1, cell);
            match (runs.last_mut(), step.map(|(dx, dy)| Step::new(dx, dy))) {
                (Some(run), Some(step)) if run.step == step || run.ends - run.begins == 1 => {
                    (run.step, run.ends) = (step, len);
                }
                _ => runs.push(Run { first: cell, step: Step::WAIT, begins: len - 1, ends: len }),
            }
        }
        Self { runs: runs.into(), len }
    }
}

impl std::fmt::Debug for Trail {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.cells()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trail_gives_back_its_cells() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut place = || [0, 1, 2, 3, 1 << 31, u32::MAX - 1, u32::MAX][random.usize(..7)];
            let cells =
                Vec::from_iter((0..place() % 23).map(|_| Cell::new(place(), place() % 2).on_floor(place() % 3 / 2)));
            let trail = Trail::from_iter(cells.iter().copied());
            assert_eq!((Vec::from_iter(trail.cells()), trail.len()), (cells.clone(), cells.len()));
            assert!((0..=cells.len()).all(|place| trail.get(place) == cells.get(place).copied()));
        }
        assert_eq!(Trail::from_iter((0..1000).map(|x| Cell::new(x % 600, 7))).runs().len(), 2);
    }
}
