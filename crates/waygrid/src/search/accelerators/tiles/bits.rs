//! A tile's cells as a word, with a byte for each row.

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// What each step adds to the column and the row. Only hexes, in axial coordinates, have the last two.
pub(super) const STEPS: [[i32; 2]; 6] = [[0, -1], [1, 0], [0, 1], [-1, 0], [1, -1], [-1, 1]];

/// For each of [`STEPS`], the cells that take it.
pub(super) type Movers = [u64; 6];

/// A cell's column, row and floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    pub x: i32,
    pub y: i32,
    pub z: u32,
}

impl Spot {
    #[inline(always)]
    pub(super) fn moved(self, step: usize, times: i32) -> Self {
        Self { x: self.x + STEPS[step][0] * times, y: self.y + STEPS[step][1] * times, z: self.z }
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u64 {
        1 << ((self.y & 7) * 8 + (self.x & 7))
    }

    #[inline(always)]
    pub(super) fn first_of_tile(self) -> Self {
        Self { x: self.x & !7, y: self.y & !7, z: self.z }
    }
}

/// The cells in a tile's first so many rows.
#[inline(always)]
pub(super) fn rows(count: i32) -> u64 {
    const ROWS: [u64; 9] = below([0, 1]);
    ROWS[count.clamp(0, 8) as usize]
}

#[inline(always)]
pub(crate) fn columns(count: i32) -> u64 {
    const COLUMNS: [u64; 9] = below([1, 0]);
    COLUMNS[count.clamp(0, 8) as usize]
}

/// The cells whose column and row add up to less than a number.
#[inline(always)]
pub(super) fn diagonals(count: i32) -> u64 {
    const DIAGONALS: [u64; 16] = below([1, 1]);
    DIAGONALS[count.clamp(0, 15) as usize]
}

/// For each number, the cells whose weighted column and row add up to less.
const fn below<const N: usize>(weights: [usize; 2]) -> [u64; N] {
    let (mut table, mut nth) = ([0; N], 0);
    while nth < N * 64 {
        let (count, bit) = (nth / 64, nth % 64);
        table[count] |= ((bit % 8 * weights[0] + bit / 8 * weights[1] < count) as u64) << bit;
        nth += 1;
    }
    table
}

/// Where those that stay in the tile arrive.
#[inline(always)]
pub(super) fn within([north, east, south, west, northeast, southwest]: Movers) -> u64 {
    (north >> 8 | south << 8) | (east << 1 | northeast >> 7) & !WEST_EDGE | (west >> 1 | southwest << 7) & !EAST_EDGE
}

/// Where they arrive in the tile that lies beyond one of [`STEPS`].
#[inline(always)]
pub(super) fn beyond([north, east, south, west, northeast, southwest]: Movers, step: usize) -> u64 {
    match step {
        0 => north << 56 | northeast << 57,
        1 => (east >> 7 | northeast >> 15) & WEST_EDGE,
        2 => south >> 56 | southwest >> 57,
        3 => (west << 7 | southwest << 15) & EAST_EDGE,
        4 => northeast << 49 & 1 << 56,
        _ => southwest >> 49 & 1 << 7,
    }
}

/// A bit for each of eight bytes that has a value.
#[inline(always)]
pub(super) fn equal(bytes: [u8; 8], value: u8) -> u64 {
    let rest = u64::from_le_bytes(bytes) ^ (WEST_EDGE * u64::from(value));
    let flags = !(((rest & !EAST_EDGE) + !EAST_EDGE) | rest) & EAST_EDGE;
    flags.wrapping_mul(0x0002_0408_1020_4081) >> 56
}
