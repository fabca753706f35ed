//! The `pathfinding` crate used well: integer nodes and costs, a padded flat map, and no allocation for successors.

use std::hint::black_box;

use pathfinding::prelude::{astar, bfs};
use waygrid::{Cell, Level};

use crate::race::{Answer, Fallible};

const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = 6_074_001_000;
const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
/// Cells in a padded row; a power of two, so that coordinates cost no division.
const ROW: i32 = 2048;

pub struct Floor(Vec<bool>);

fn index(cell: Cell) -> i32 {
    (cell.y as i32 + 1) * ROW + cell.x as i32 + 1
}

fn gaps(cell: i32, goal: i32) -> (u32, u32) {
    ((cell & (ROW - 1)).abs_diff(goal & (ROW - 1)), (cell / ROW).abs_diff(goal / ROW))
}

impl Floor {
    pub fn of(level: &Level) -> Fallible<Self> {
        if level.width().max(level.height()) > ROW as u32 - 2 {
            return Err("the map is too large for the peer's grid".into());
        }
        let mut floor = vec![false; (ROW * ROW) as usize];
        level.cells().for_each(|(cell, tile)| floor[index(cell) as usize] = !tile.is_wall());
        Ok(Self(floor))
    }

    fn open(&self, cell: i32) -> bool {
        self.0[cell as usize]
    }

    pub fn astar_eight(&self, pair: [Cell; 2]) -> Answer {
        let [start, goal] = pair.map(index);
        let successors = |&cell: &i32| {
            let (mut next, mut count) = ([(0, 0); 8], 0);
            for (dx, dy) in STEPS {
                next[count] = (cell + dy * ROW + dx, if dx * dy == 0 { STRAIGHT } else { DIAGONAL });
                count +=
                    usize::from(self.open(cell + dy * ROW + dx) & self.open(cell + dx) & self.open(cell + dy * ROW));
            }
            next.into_iter().take(count)
        };
        let octile = |&cell: &i32| {
            let (a, b) = gaps(cell, goal);
            u64::from(a.min(b)) * DIAGONAL + u64::from(a.abs_diff(b)) * STRAIGHT
        };
        black_box(astar(&start, successors, octile, |&cell| cell == goal))
            .map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }

    pub fn astar_four(&self, pair: [Cell; 2]) -> Answer {
        let [start, goal] = pair.map(index);
        let manhattan = |&cell: &i32| {
            let (a, b) = gaps(cell, goal);
            a + b
        };
        let successors = |&cell: &i32| self.neighbours(cell).map(|next| (next, 1));
        black_box(astar(&start, successors, manhattan, |&cell| cell == goal)).map(|(_, cost)| f64::from(cost))
    }

    pub fn bfs_four(&self, pair: [Cell; 2]) -> Answer {
        let [start, goal] = pair.map(index);
        black_box(bfs(&start, |&cell| self.neighbours(cell), |&cell| cell == goal)).map(|path| (path.len() - 1) as f64)
    }

    fn neighbours(&self, cell: i32) -> impl Iterator<Item = i32> + use<> {
        let (mut next, mut count) = ([0; 4], 0);
        for offset in [1, -1, ROW, -ROW] {
            next[count] = cell + offset;
            count += usize::from(self.open(cell + offset));
        }
        next.into_iter().take(count)
    }
}
