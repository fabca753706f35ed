//! Positions in one array on which every step adds a constant, whatever the shape of the map.
//!
//! Hexes are laid out by their axial coordinates, floors lie one after another, and a border as wide as the longest step
//! surrounds each. A step across a wrapped edge meets that border too, so its cells are left to the stepper.

use crate::level::{Cell, Grid, Hex};
use crate::model::{Heading, Model};
use crate::tuning::UNPADDED_COLUMNS;

/// Divides by multiplying.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Divisor {
    pub value: u32,
    /// 2^64 / `value`, rounded up.
    reciprocal: u64,
}

impl Divisor {
    /// `value` is at least 2.
    pub fn new(value: u32) -> Self {
        Self { value, reciprocal: u64::MAX / u64::from(value) + 1 }
    }

    /// The quotient and the remainder.
    #[inline(always)]
    pub fn split(self, number: u32) -> (u32, u32) {
        let quotient = ((u128::from(number) * u128::from(self.reciprocal)) >> 64) as u32;
        (quotient, number - quotient * self.value)
    }
}

/// The length in memory of a row of so many columns.
#[inline]
pub(crate) fn padded_stride(columns: u64) -> u64 {
    if UNPADDED_COLUMNS.is_exceeded_by(columns) { (columns + 24).next_multiple_of(64) - 24 } else { columns }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    hex: Option<Hex>,
    /// The column and row of the cell `[0, 0]`.
    origin: [i64; 2],
    /// The longest step along either axis.
    pub reach: u32,
    pub(super) stride: Divisor,
    floor_rows: Divisor,
    has_floors: bool,
    /// A multiple of 64.
    pub len: usize,
}

impl Layout {
    /// `None` if the border or the slant of hexes would take far more room than the map.
    pub fn of(model: &Model) -> Option<Self> {
        let (grid, topology) = (model.grid(), &model.topology);
        let steps = topology.steps.iter().map(|&heading| topology.vector(heading));
        let reach = steps.map(|step| step.dx.unsigned_abs().max(step.dy.unsigned_abs())).fold(1, u32::max);
        let (hex, border) = (topology.shape.hex, u64::from(reach));
        let slant =
            |rows: bool, lines: u32| u64::from(hex.is_some_and(|hex| hex.shifts_rows() == rows)) * u64::from(lines / 2);
        let slants = [slant(true, grid.height()), slant(false, grid.width())];

        let columns = u64::from(grid.width()) + slants[0] + border;
        let stride = padded_stride(columns);
        let floor_rows = u64::from(grid.height()) + slants[1] + border;
        let len = (floor_rows * u64::from(grid.floors()) + border + 2).checked_mul(stride)?;
        (len < (1 << 31).min(8 * grid.area() as u64 + (1 << 16))).then(|| Self {
            hex,
            origin: slants.map(|slant| (slant + border) as i64),
            reach,
            stride: Divisor::new(stride as u32),
            floor_rows: Divisor::new(floor_rows as u32),
            has_floors: grid.floors() > 1,
            len: (len as usize).next_multiple_of(64),
        })
    }

    pub fn stride(&self) -> u32 {
        self.stride.value
    }

    pub fn floor_rows(&self) -> u32 {
        self.floor_rows.value
    }

    /// No step adds more to a position than this, and no cell is nearer to an end of the array.
    pub fn margin(&self) -> usize {
        self.reach as usize * (self.stride.value as usize + 1)
    }

    /// A cell's column, and its row within its floor.
    #[inline]
    pub fn coordinates(&self, cell: Cell) -> [i64; 2] {
        let [x, y] = self.hex.map_or([cell.x.into(), cell.y.into()], |hex| cell.to_axial(hex));
        [x + self.origin[0], y + self.origin[1]]
    }

    #[inline]
    pub fn position(&self, cell: Cell) -> u32 {
        let [column, row] = self.coordinates(cell);
        (cell.z * self.floor_rows.value + row as u32) * self.stride.value + column as u32
    }

    /// The [coordinates](Self::coordinates) of a position on the map, and its floor.
    #[inline(always)]
    pub fn locate(&self, position: u32) -> ([i64; 2], u32) {
        let (row, column) = self.stride.split(position);
        let (floor, row) = if self.has_floors { self.floor_rows.split(row) } else { (0, row) };
        ([column.into(), row.into()], floor)
    }

    /// The [coordinates](Self::coordinates) of a position on the lowest floor, by 32-bit sums that take vector instructions.
    #[inline(always)]
    pub fn locator(&self) -> impl Fn(u32) -> [i32; 2] + Copy + use<> {
        // Positions have 31 bits, so a reciprocal of 32 bits divides exactly.
        let (stride, shift) = (self.stride.value, 32 + (self.stride.value - 1).ilog2());
        let reciprocal = (1u64 << shift).div_ceil(stride.into()) as u32;
        #[inline(always)]
        move |position| {
            let row = ((u64::from(position) * u64::from(reciprocal)) >> shift) as u32;
            [(position - row * stride) as i32, row as i32]
        }
    }

    #[inline]
    pub fn cell(&self, position: u32) -> Cell {
        let (coordinates, floor) = self.locate(position);
        self.cell_at(coordinates, floor)
    }

    #[inline]
    pub fn cell_at(&self, [column, row]: [i64; 2], floor: u32) -> Cell {
        let [x, y] = [column - self.origin[0], row - self.origin[1]];
        let cell = self.hex.and_then(|hex| Cell::from_axial([x, y], hex));
        cell.unwrap_or(Cell::new(x as u32, y as u32)).on_floor(floor)
    }

    /// What a step along a heading adds to a position, wrapping.
    pub fn offset(&self, model: &Model, heading: Heading) -> u32 {
        let (step, origin) = (model.topology.vector(heading), Cell::new(2, 2));
        let [across, down] = match self.hex {
            Some(_) => {
                let [from, to] = [origin, model.topology.advanced(origin, heading, 1)].map(|it| self.coordinates(it));
                [to[0] - from[0], to[1] - from[1]]
            }
            None => [step.dx.into(), step.dy.into()],
        };
        (down * i64::from(self.stride.value) + across) as u32
    }

    /// On squares, the [offsets](Self::offset) to the north, east, south and west.
    #[inline]
    pub fn offsets(&self) -> [u32; 4] {
        [self.stride.value.wrapping_neg(), 1, self.stride.value, u32::MAX]
    }

    /// On squares, fills a table with `border` and lets `paint` fill in each row, given the index of its first cell.
    pub fn paint<T: Copy>(&self, grid: &Grid, cells: &mut Vec<T>, border: T, mut paint: impl FnMut(usize, &mut [T])) {
        cells.clear();
        cells.reserve_exact(self.len);
        for first in (0..grid.area()).step_by(grid.width() as usize) {
            let row = self.position(grid.cell(first)) as usize;
            cells.resize(row + grid.width() as usize, border);
            paint(first, &mut cells[row..]);
        }
        cells.resize(self.len, border);
    }

    /// Whether the cells of a row of the map lie side by side.
    pub fn keeps_rows(&self) -> bool {
        self.hex.is_none_or(Hex::shifts_rows)
    }
}
