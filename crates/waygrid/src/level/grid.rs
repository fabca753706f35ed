//! The map: a palette of tiles, and a palette index for each cell.

use rustc_hash::FxHashMap;

use super::geometry::Cell;
use super::tile::Tile;

/// Palette indices row by row and floor by floor, a byte each while the palette is small.
#[derive(Clone, Debug)]
pub(crate) enum TileIds {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    width: u32,
    /// Of one floor.
    height: u32,
    /// `None` if cells are written without a floor.
    floors: Option<u32>,
    /// May hold duplicates and tiles that no cell uses.
    palette: Vec<Tile>,
    /// How many cells use each palette entry.
    counts: Vec<u32>,
    ids: TileIds,
    /// Finds tiles added by `intern`, each with whether its cost was given.
    known: FxHashMap<(Tile, bool), u32>,
    released: Vec<u32>,
}

impl Grid {
    /// Sizes here and below come from `Limits::admit_size`.
    pub fn filled(width: u32, height: u32, tile: Tile) -> Self {
        let cells = width * height;
        let known = FxHashMap::from_iter([((tile.clone(), tile.is_priced()), 0)]);
        Self {
            width,
            height,
            floors: None,
            palette: vec![tile],
            counts: vec![cells],
            ids: TileIds::Narrow(vec![0; cells as usize]),
            known,
            released: Vec::new(),
        }
    }

    /// The fast way in for a reader: `ids` has an index into `palette` for every cell.
    pub fn from_ids(width: u32, height: u32, palette: Vec<Tile>, ids: TileIds) -> Self {
        let counts = ids.histogram(palette.len());
        Self { width, height, floors: None, palette, counts, ids, known: FxHashMap::default(), released: Vec::new() }
    }

    /// A grid of costs row by row, in which infinity is a wall.
    pub fn from_costs(width: u32, height: u32, costs: impl IntoIterator<Item = f64>) -> Self {
        // Past this many different costs, looking each one up takes longer than it saves.
        const WORTH_SHARING: usize = 1 << 16;
        let mut palette = Vec::new();
        let mut shared = FxHashMap::default();
        let mut ids = TileIds::Narrow(Vec::with_capacity(width as usize * height as usize));
        for cost in costs {
            let key = cost.to_bits().swap_bytes();
            let id = shared.get(&key).copied().unwrap_or_else(|| {
                let id = palette.len() as u32;
                palette.push(if cost == f64::INFINITY { Tile::wall() } else { Tile::floor().with_cost(cost) });
                if shared.len() < WORTH_SHARING || cost == f64::INFINITY {
                    shared.insert(key, id);
                }
                id
            });
            ids.push(id);
        }
        Self::from_ids(width, height, palette, ids)
    }

    /// The same rows read as this many floors, the lowest first. `floors` must divide the height.
    pub fn into_floors(self, floors: u32) -> Self {
        Self { height: self.height * self.floors() / floors, floors: Some(floors), ..self }
    }

    pub fn floors(&self) -> u32 {
        self.floors.unwrap_or(1)
    }

    /// Whether cells are written with a floor, though there may be only one.
    pub fn has_floors(&self) -> bool {
        self.floors.is_some()
    }

    /// A cell as a level file writes it.
    pub fn show(&self, cell: Cell) -> String {
        if self.has_floors() { format!("{cell:#}") } else { cell.to_string() }
    }

    /// A cell's row, counted through all the floors.
    pub fn row(&self, cell: Cell) -> u32 {
        cell.z * self.height + cell.y
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// The cells of all floors.
    pub fn area(&self) -> usize {
        self.width as usize * self.height as usize * self.floors() as usize
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height && cell.z < self.floors()
    }

    pub fn index(&self, cell: Cell) -> usize {
        self.row(cell) as usize * self.width as usize + cell.x as usize
    }

    pub fn cell(&self, index: usize) -> Cell {
        let (x, row) = (index as u32 % self.width, index as u32 / self.width);
        if row < self.height { Cell::new(x, row) } else { Cell { x, y: row % self.height, z: row / self.height } }
    }

    pub fn ids(&self) -> &TileIds {
        &self.ids
    }

    pub fn palette(&self) -> &[Tile] {
        &self.palette
    }

    pub fn count(&self, id: u32) -> u32 {
        self.counts[id as usize]
    }

    /// The palette entries that some cell uses, with their indices.
    pub fn used(&self) -> impl Iterator<Item = (u32, &Tile)> + Clone {
        (0..).zip(&self.palette).filter(|&(id, _)| self.count(id) > 0)
    }

    pub fn id(&self, cell: Cell) -> u32 {
        self.ids.get(self.index(cell))
    }

    pub fn tile(&self, cell: Cell) -> &Tile {
        &self.palette[self.id(cell) as usize]
    }

    /// The cells whose tile passes the test, row by row. Free when there are none.
    pub fn cells_where(&self, test: impl Fn(&Tile) -> bool) -> Vec<Cell> {
        if !self.used().any(|(_, tile)| test(tile)) {
            return Vec::new();
        }
        let passes: Vec<bool> = self.palette.iter().map(test).collect();
        let mut cells = Vec::new();
        self.ids.for_each_passing(&passes, |index, _| cells.push(self.cell(index)));
        cells
    }

    pub fn first_cell_of(&self, id: u32) -> Option<Cell> {
        (0..self.area()).find(|&index| self.ids.get(index) == id).map(|index| self.cell(index))
    }

    pub fn intern(&mut self, tile: Tile) -> u32 {
        let is_priced = tile.is_priced();
        *self.known.entry((tile, is_priced)).or_insert_with_key(|(tile, _)| {
            if let Some(id) = self.released.pop() {
                self.palette[id as usize] = tile.clone();
                return id;
            }
            self.palette.push(tile.clone());
            self.counts.push(0);
            self.palette.len() as u32 - 1
        })
    }

    /// Lets `intern` use a palette entry again, so that edits do not make the palette grow.
    pub fn release_if_unused(&mut self, id: u32) {
        if self.count(id) == 0 {
            let tile = std::mem::take(&mut self.palette[id as usize]);
            let is_priced = tile.is_priced();
            self.known.remove(&(tile, is_priced));
            self.released.push(id);
        }
    }

    pub fn set_id(&mut self, cell: Cell, id: u32) {
        let index = self.index(cell);
        self.counts[self.ids.get(index) as usize] -= 1;
        self.counts[id as usize] += 1;
        self.ids.set(index, id);
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        let id = self.intern(tile);
        self.set_id(cell, id);
    }

    /// Replaces every palette entry by what `change` makes of it and its index.
    pub fn map_palette(&mut self, mut change: impl FnMut(u32, Tile) -> Tile) {
        self.palette = (0..).zip(std::mem::take(&mut self.palette)).map(|(id, tile)| change(id, tile)).collect();
        self.known.clear();
    }
}

/// Grids are equal when their cells are, however their palettes are numbered.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let same = |index| self.palette[self.ids.get(index) as usize] == other.palette[other.ids.get(index) as usize];
        (self.width, self.height, self.floors) == (other.width, other.height, other.floors)
            && (0..self.area()).all(same)
    }
}

impl TileIds {
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        match self {
            Self::Narrow(ids) => u32::from(ids[index]),
            Self::Wide(ids) => ids[index],
        }
    }

    #[inline]
    pub fn set(&mut self, index: usize, id: u32) {
        match (&mut *self, u8::try_from(id)) {
            (Self::Narrow(ids), Ok(id)) => ids[index] = id,
            _ => self.widen()[index] = id,
        }
    }

    #[cfg(feature = "formats")]
    #[inline]
    pub fn prefetch(&self, index: usize) {
        use crate::prefetch::prefetch;
        match self {
            Self::Narrow(ids) => prefetch(ids, index),
            Self::Wide(ids) => prefetch(ids, index),
        }
    }

    #[inline]
    pub fn push(&mut self, id: u32) {
        match (&mut *self, u8::try_from(id)) {
            (Self::Narrow(ids), Ok(id)) => ids.push(id),
            _ => self.widen().push(id),
        }
    }

    /// Calls `visit` with each cell's index and palette index.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, u32)) {
        match self {
            Self::Narrow(ids) => ids.iter().enumerate().for_each(|(index, &id)| visit(index, u32::from(id))),
            Self::Wide(ids) => ids.iter().enumerate().for_each(|(index, &id)| visit(index, id)),
        }
    }

    /// The same for only the cells whose palette index passes. It is quick where they are few.
    pub fn for_each_passing(&self, passes: &[bool], mut visit: impl FnMut(usize, u32)) {
        let mut test = |index: usize, id: u32| {
            if passes[id as usize] {
                visit(index, id);
            }
        };
        let Self::Narrow(ids) = self else { return self.for_each(test) };
        let mut passing = (0..=u8::MAX).zip(passes).filter_map(|(id, &passes)| passes.then_some(id));
        let Some(least) = passing.next() else { return };
        let span = passing.next_back().map_or(0, |greatest| greatest - least);
        for (first, block) in (0..).step_by(64).zip(ids.chunks(64)) {
            // A test of range takes vector instructions, and looking up does not.
            if block.iter().fold(false, |any, id| any | (id.wrapping_sub(least) <= span)) {
                (first..).zip(block).for_each(|(index, &id)| test(index, id.into()));
            }
        }
    }

    /// Fills `out` with what `value` makes of the palette indices from `first` on.
    #[inline]
    pub fn map_into<T>(&self, first: usize, out: &mut [T], value: impl Fn(u32) -> T) {
        match self {
            Self::Narrow(ids) => out.iter_mut().zip(&ids[first..]).for_each(|(out, &id)| *out = value(u32::from(id))),
            Self::Wide(ids) => out.iter_mut().zip(&ids[first..]).for_each(|(out, &id)| *out = value(id)),
        }
    }

    /// Fills `out` with the entries of `table` for the palette indices from `first` on.
    pub fn look_up<T: Copy>(&self, first: usize, out: &mut [T], table: &[T]) {
        match *table {
            // A choice between two compiles to vector instructions, which a table does not.
            [only] => out.fill(only),
            [zero, one] => self.map_into(first, out, |id| if id == 0 { zero } else { one }),
            _ => self.map_into(first, out, |id| table[id as usize]),
        }
    }

    fn widen(&mut self) -> &mut Vec<u32> {
        if let Self::Narrow(ids) = self {
            *self = Self::Wide(ids.iter().copied().map(u32::from).collect());
        }
        let Self::Wide(ids) = self else { unreachable!("just widened") };
        ids
    }

    fn histogram(&self, kinds: usize) -> Vec<u32> {
        let mut counts = vec![0; kinds];
        match self {
            // One vector pass for each kind beats a scalar pass that stalls on runs of the same kind.
            Self::Narrow(ids) if kinds <= 24 => {
                for block in ids.chunks(224) {
                    for (id, count) in (0..).zip(&mut counts) {
                        *count +=
                            u32::from(block.iter().fold(0u8, |sum, &cell| sum.wrapping_add(u8::from(cell == id))));
                    }
                }
            }
            _ => self.for_each(|_, id| counts[id as usize] += 1),
        }
        counts
    }
}
