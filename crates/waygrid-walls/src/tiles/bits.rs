//! A tile's cells as a word, with a byte for each row.

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// What each step adds to the column and the row. Hexes, in axial coordinates, have the first six.
pub const STEPS: [[i32; 2]; 8] = [[0, -1], [1, 0], [0, 1], [-1, 0], [1, -1], [-1, 1], [1, 1], [-1, -1]];

/// For each of [`STEPS`], the cells that take it.
pub(super) type Movers = [u64; 8];

/// A cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The floor.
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

/// The cells in a tile's first so many columns.
#[inline(always)]
pub fn columns(count: i32) -> u64 {
    const COLUMNS: [u64; 9] = below([1, 0]);
    COLUMNS[count.clamp(0, 8) as usize]
}

/// The cells whose column and row add up to less than a number.
#[inline(always)]
pub(super) fn diagonals(count: i32) -> u64 {
    const DIAGONALS: [u64; 16] = below([1, 1]);
    DIAGONALS[count.clamp(0, 15) as usize]
}

/// The same with the rows counted from the last.
#[inline(always)]
pub(super) fn antidiagonals(count: i32) -> u64 {
    diagonals(count).swap_bytes()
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
pub(super) fn within([north, east, south, west, northeast, southwest, southeast, northwest]: Movers) -> u64 {
    (north >> 8 | south << 8)
        | (east << 1 | northeast >> 7 | southeast << 9) & !WEST_EDGE
        | (west >> 1 | southwest << 7 | northwest >> 9) & !EAST_EDGE
}

/// Where they arrive in the tile that lies beyond one of [`STEPS`].
#[inline(always)]
pub(super) fn beyond(
    [north, east, south, west, northeast, southwest, southeast, northwest]: Movers,
    step: usize,
) -> u64 {
    match step {
        0 => north << 56 | northeast << 57 | (northwest & 0xfe) << 55,
        1 => (east >> 7 | northeast >> 15 | southeast << 1) & WEST_EDGE,
        2 => south >> 56 | southwest >> 57 | southeast >> 55 & 0xfe,
        3 => (west << 7 | southwest << 15 | northwest >> 1) & EAST_EDGE,
        4 => northeast << 49 & 1 << 56,
        5 => southwest >> 49 & 1 << 7,
        6 => southeast >> 63,
        _ => northwest << 63,
    }
}
