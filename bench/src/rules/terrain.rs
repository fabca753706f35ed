//! Seeded square maps of characters, as waygrid and the peer each want them.

use fastrand::Rng;
use waygrid::{Cell, Goal, Level, LevelBuilder};

/// Cells in a padded row; a power of two, so that the peer's coordinates cost no division.
pub const ROW: u32 = 1024;

/// North, east, south and west, to be added wrapping.
pub const WAYS: [u32; 4] = [ROW.wrapping_neg(), 1, ROW, u32::MAX];

/// A map with a border of walls.
#[derive(Clone)]
pub struct Terrain {
    pub side: u32,
    pub cells: Vec<u8>,
    pub start: u32,
    pub goal: u32,
}

pub fn index(x: u32, y: u32) -> u32 {
    (y + 1) * ROW + x + 1
}

pub fn cell(index: u32) -> Cell {
    Cell::new(index % ROW - 1, index / ROW - 1)
}

pub fn distance(one: u32, other: u32) -> u32 {
    (one % ROW).abs_diff(other % ROW) + (one / ROW).abs_diff(other / ROW)
}

impl Terrain {
    /// Draws each cell from `mix`, characters with their percentages, of which the rest is floor. The start and the
    /// goal lie in clearings near opposite corners.
    pub fn scattered(random: &mut Rng, side: u32, mix: &[(u8, usize)]) -> Self {
        let mut bag: Vec<u8> = mix.iter().flat_map(|&(character, share)| [character].repeat(share)).collect();
        bag.resize(100, b'.');
        let mut cells = vec![b'#'; ((side + 2) * ROW) as usize];
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            cells[index(x, y) as usize] = bag[random.usize(..100)];
        }
        let mut near_corner = || random.u32(2..side / 8);
        let start = index(near_corner(), near_corner());
        let goal = index(side - 1 - near_corner(), side - 1 - near_corner());
        let mut terrain = Self { side, cells, start, goal };
        terrain.clear_round(start);
        terrain.clear_round(goal);
        terrain
    }

    pub fn clear_round(&mut self, centre: u32) {
        for row in 0..5 {
            self.cells[(centre + row * ROW - 2 * ROW - 2) as usize..][..5].fill(b'.');
        }
    }

    #[inline]
    pub fn at(&self, index: u32) -> u8 {
        self.cells[index as usize]
    }

    pub fn level(&self) -> LevelBuilder {
        let row = |y| String::from_utf8_lossy(&self.cells[index(0, y) as usize..][..self.side as usize]);
        let map = (0..self.side).map(row).collect::<Vec<_>>().join("\n");
        Level::from_map(&map).start(cell(self.start)).goal(Goal::at([cell(self.goal)]))
    }
}
