//! Rectangles of cells, and values laid over them.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;
use waygrid::{Cell, Level};

/// The same rectangle of cells on some floors, of which every `stride`th cell each way is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub z: u32,
    pub width: u32,
    pub height: u32,
    pub floors: u32,
    pub stride: u32,
}

impl Area {
    pub fn of(level: &Level) -> Self {
        Self { x: 0, y: 0, z: 0, width: level.width(), height: level.height(), floors: level.floors(), stride: 1 }
    }

    pub fn at(Cell { x, y, z, .. }: Cell) -> Self {
        Self { x, y, z, width: 1, height: 1, floors: 1, stride: 1 }
    }

    /// The smallest area that holds the cells.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let bounds = cells.into_iter().map(|cell| [<[u32; 3]>::from(cell); 2]);
        let [[x, y, z], [right, bottom, top]] = bounds.reduce(|[low, high], [cell, _]| {
            [[0, 1, 2].map(|axis| low[axis].min(cell[axis])), [0, 1, 2].map(|axis| high[axis].max(cell[axis]))]
        })?;
        Some(Self { x, y, z, width: right - x + 1, height: bottom - y + 1, floors: top - z + 1, stride: 1 })
    }

    pub fn floor_numbers(self) -> Range<u32> {
        self.z..self.z + self.floors
    }

    /// An area of this size with the same middle, as far as the level allows.
    pub fn resized(self, width: u32, height: u32, level: &Level) -> Self {
        let place = |from: u32, old: u32, new: u32, room: u32| {
            let new = new.clamp(1, room);
            ((from + old / 2).saturating_sub(new / 2).min(room - new), new)
        };
        let (x, width) = place(self.x, self.width, width, level.width());
        let (y, height) = place(self.y, self.height, height, level.height());
        Self { x, y, width, height, stride: 1, ..self }
    }

    /// The same cells, with a stride that leaves at most this many columns and rows.
    pub fn thinned(self, columns: u32, rows: u32) -> Self {
        Self { stride: self.width.div_ceil(columns.max(1)).max(self.height.div_ceil(rows.max(1))), ..self }
    }

    pub fn columns(self) -> usize {
        self.width.div_ceil(self.stride) as usize
    }

    pub fn rows(self) -> usize {
        self.height.div_ceil(self.stride) as usize
    }

    /// How many cells of each floor are looked at.
    pub fn floor_size(self) -> usize {
        self.columns() * self.rows()
    }

    pub fn size(self) -> usize {
        self.floor_size() * self.floors as usize
    }

    /// The cells that are looked at, row by row and floor by floor.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let along = move |from: u32, length: u32| (from..from + length).step_by(self.stride as usize);
        let rows = self.floor_numbers().flat_map(move |z| along(self.y, self.height).map(move |y| (y, z)));
        rows.flat_map(move |(y, z)| along(self.x, self.width).map(move |x| Cell::new(x, y).on_floor(z)))
    }

    /// The index among [`cells`](Self::cells) of the one that stands for this cell.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let (x, y, z) = (cell.x.checked_sub(self.x)?, cell.y.checked_sub(self.y)?, cell.z.checked_sub(self.z)?);
        (x < self.width && y < self.height && z < self.floors).then(|| {
            z as usize * self.floor_size() + (y / self.stride) as usize * self.columns() + (x / self.stride) as usize
        })
    }
}

/// A list in which equal values are kept once.
pub struct Layer<T> {
    pub kinds: Vec<T>,
    /// Indices into `kinds`.
    pub ids: Vec<u32>,
    known: FxHashMap<T, u32>,
}

impl<T> Default for Layer<T> {
    fn default() -> Self {
        Self { kinds: Vec::new(), ids: Vec::new(), known: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Layer<T> {
    /// The value of each item, made once for all items with the same key.
    pub fn by_key<I, K: Eq + Hash>(
        items: impl Iterator<Item = I>,
        key: impl Fn(&I) -> K,
        value: impl Fn(I) -> T,
    ) -> Self {
        let (mut layer, mut seen) = (Self::default(), FxHashMap::default());
        for item in items {
            let id = *seen.entry(key(&item)).or_insert_with(|| layer.intern(value(item)));
            layer.ids.push(id);
        }
        layer
    }

    /// The index of a value in `kinds`.
    pub fn intern(&mut self, value: T) -> u32 {
        *self.known.entry(value).or_insert_with_key(|value| {
            self.kinds.push(value.clone());
            self.kinds.len() as u32 - 1
        })
    }

    pub fn push(&mut self, value: T) {
        let id = self.intern(value);
        self.ids.push(id);
    }
}
