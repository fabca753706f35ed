//! Rectangles of cells, and values laid over them.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use waygrid::{Cell, Level};

/// A rectangle of cells, of which every `stride`th each way is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    pub stride: u32,
}

impl Area {
    pub fn of(level: &Level) -> Self {
        Self { x: 0, y: 0, width: level.width(), height: level.height(), stride: 1 }
    }

    /// The smallest area that holds the cells.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let bounds = cells.into_iter().map(|cell| [cell.x, cell.y, cell.x, cell.y]);
        let [x, y, right, bottom] =
            bounds.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        Some(Self { x, y, width: right - x + 1, height: bottom - y + 1, stride: 1 })
    }

    /// An area of this size with the same middle, as far as the level allows.
    pub fn resized(self, width: u32, height: u32, level: &Level) -> Self {
        let place = |from: u32, old: u32, new: u32, room: u32| {
            let new = new.clamp(1, room);
            ((from + old / 2).saturating_sub(new / 2).min(room - new), new)
        };
        let (x, width) = place(self.x, self.width, width, level.width());
        let (y, height) = place(self.y, self.height, height, level.height());
        Self { x, y, width, height, stride: 1 }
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

    pub fn size(self) -> usize {
        self.columns() * self.rows()
    }

    /// The cells that are looked at, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let along = move |from: u32, length: u32| (from..from + length).step_by(self.stride as usize);
        along(self.y, self.height).flat_map(move |y| along(self.x, self.width).map(move |x| Cell::new(x, y)))
    }

    /// The index among [`cells`](Self::cells) of the one that stands for this cell.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.checked_sub(self.x)?, cell.y.checked_sub(self.y)?);
        (x < self.width && y < self.height)
            .then(|| (y / self.stride) as usize * self.columns() + (x / self.stride) as usize)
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
