//! The map: a palette of tiles, a palette index for each cell and, where costs are many, a plane of costs.
//!
//! A cell's cost is that of its palette entry plus its number in the plane. With a plane, the entry of every tile that
//! [has a fixed price](Tile::has_fixed_price) costs 0, so the palette holds only rules.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::cost_plane::{CostArray, CostPlane, CostValues};
use super::geometry::Cell;
use super::tile::Tile;
use super::tile_ids::TileIds;
use crate::tuning::PALETTE_COSTS;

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
    /// Shared between copies of a level until one is edited.
    ids: Arc<TileIds>,
    plane: Option<CostPlane>,
    whole_tiles: WholeTiles,
    /// Finds tiles added by `intern`, each with whether its cost was given.
    known: FxHashMap<(Tile, bool), u32>,
    released: Vec<u32>,
}

/// Tiles with their costs from the plane, made a block at a time for the callers that borrow one.
#[derive(Debug, Default)]
struct WholeTiles(OnceLock<Vec<OnceLock<Box<[Tile; Self::BLOCK]>>>>);

impl WholeTiles {
    const BLOCK: usize = 32;
}

impl Clone for WholeTiles {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What a grid holds for one cell: its palette index, and its number in the plane or else 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stored {
    pub id: u32,
    cost: f64,
}

impl Grid {
    /// Sizes here and below come from `Limits::admit_size`.
    pub fn filled(width: u32, height: u32, tile: Tile) -> Self {
        let (cells, known) = (width * height, FxHashMap::from_iter([((tile.clone(), tile.is_priced()), 0)]));
        Self { known, ..Self::new(width, height, vec![tile], vec![cells], TileIds::Narrow(vec![0; cells as usize])) }
    }

    /// The fast way in for a reader: `ids` has an index into `palette` for every cell.
    pub fn from_ids(width: u32, height: u32, palette: Vec<Tile>, ids: TileIds) -> Self {
        let counts = ids.histogram(palette.len());
        Self::new(width, height, palette, counts, ids)
    }

    fn new(width: u32, height: u32, palette: Vec<Tile>, counts: Vec<u32>, ids: TileIds) -> Self {
        let (ids, (plane, whole_tiles, known, released)) = (Arc::new(ids), Default::default());
        Self { width, height, floors: None, palette, counts, ids, plane, whole_tiles, known, released }
    }

    pub fn from_costs(width: u32, height: u32, CostArray { plane, mut walls, len, mistake }: CostArray) -> Self {
        if let Some((index, cost)) = mistake {
            // Checking the level then names the cell.
            let mut grid = Self::filled(width, height, Tile::floor());
            grid.set(grid.cell(index), Tile::floor().with_cost(cost));
            return grid;
        }
        let floor = Tile::floor().with_cost(if plane.atypical == 0 { plane.typical } else { 0.0 });
        let mut grid = if walls.is_empty() {
            Self::new(width, height, vec![floor], vec![len as u32], TileIds::Narrow(vec![0; len]))
        } else {
            walls.resize(len, 0);
            Self::from_ids(width, height, vec![floor, Tile::wall()], TileIds::Narrow(walls))
        };
        // A few odd cells on even ground leave the kernels for walls of use, and those read the palette.
        let is_nearly_even = !PALETTE_COSTS.is_exceeded_by(plane.atypical.into()) && plane.atypical as usize * 16 < len;
        grid.plane = Some(plane).filter(|plane| plane.atypical > 0);
        if is_nearly_even {
            grid.move_costs_to_palette();
        }
        grid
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

    #[inline(always)]
    pub fn plane(&self) -> Option<&CostPlane> {
        self.plane.as_ref()
    }

    /// What the plane adds to the cost of a cell's palette entry.
    #[inline(always)]
    pub fn plane_cost(&self, index: usize) -> f64 {
        self.plane.as_ref().map_or(0.0, |plane| plane.values().get(index))
    }

    /// Calls `visit` with each item and what the plane adds to its cell, for the cells from an index on.
    #[inline]
    pub fn for_each_plane_cost<T>(&self, first: usize, items: &mut [T], visit: impl Fn(&mut T, f64)) {
        match self.plane().map(CostPlane::values) {
            None => {}
            Some(CostValues::Bytes(costs)) => {
                items.iter_mut().zip(&costs[first..]).for_each(|(it, &cost)| visit(it, cost.into()))
            }
            Some(costs) => (first..).zip(items).for_each(|(index, item)| visit(item, costs.get(index))),
        }
    }

    /// A cell's palette entry, which is its tile in all but the cost.
    #[inline]
    pub fn rules(&self, cell: Cell) -> &Tile {
        &self.palette[self.id(cell) as usize]
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> &Tile {
        if self.plane.is_none() { self.rules(cell) } else { self.whole_tile(self.index(cell)) }
    }

    fn whole_tile(&self, index: usize) -> &Tile {
        const BLOCK: usize = WholeTiles::BLOCK;
        let blocks = self.whole_tiles.0.get_or_init(|| vec![OnceLock::new(); self.area().div_ceil(BLOCK)]);
        let tile = |place: usize| self.tile_at((index - index % BLOCK + place).min(self.area() - 1));
        &blocks[index / BLOCK].get_or_init(|| Box::new(std::array::from_fn(tile)))[index % BLOCK]
    }

    /// The same as a clone of [`tile`](Self::tile), but makes no others.
    pub fn tile_copy(&self, cell: Cell) -> Tile {
        self.tile_at(self.index(cell))
    }

    fn tile_at(&self, index: usize) -> Tile {
        let entry = &self.palette[self.ids.get(index) as usize];
        entry.clone().repriced(entry.cost() + self.plane_cost(index))
    }

    /// The cells whose tile passes a test that does not read its cost, row by row. Free when there are none.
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

    /// For a grid that has no plane.
    #[cfg(feature = "formats")]
    pub fn set_id(&mut self, cell: Cell, id: u32) {
        debug_assert!(self.plane.is_none());
        self.store(cell, Stored { id, cost: 0.0 });
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        let cost = if self.plane.is_some() && tile.has_fixed_price() { tile.cost() } else { 0.0 };
        let id = self.intern(if cost > 0.0 { tile.repriced(0.0) } else { tile });
        self.store(cell, Stored { id, cost });
    }

    pub fn stored(&self, cell: Cell) -> Stored {
        Stored { id: self.id(cell), cost: self.plane_cost(self.index(cell)) }
    }

    pub fn store(&mut self, cell: Cell, Stored { id, cost }: Stored) {
        let (index, old) = (self.index(cell), self.id(cell));
        self.counts[old as usize] -= 1;
        self.counts[id as usize] += 1;
        Arc::make_mut(&mut self.ids).set(index, id);
        if let Some(plane) = &mut self.plane {
            let [had_cost, has_cost] = [old, id].map(|id| self.palette[id as usize].has_fixed_price());
            plane.set(index, had_cost, has_cost.then_some(cost));
            self.whole_tiles.0.get_mut().map(|blocks| blocks[index / WholeTiles::BLOCK].take());
        }
    }

    /// Replaces every palette entry by what `change` makes of it and its index. `change` must not read the cost.
    pub fn map_palette(&mut self, mut change: impl FnMut(u32, Tile) -> Tile) {
        let reprices = |(id, entry): (u32, &Tile)| {
            let changed = change(id, entry.clone().repriced(f64::MAX));
            changed.has_fixed_price() != entry.has_fixed_price() || changed.cost() != f64::MAX
        };
        if self.plane.is_some() && (0..).zip(&self.palette).any(reprices) {
            self.move_costs_to_palette();
        }
        self.palette = (0..).zip(std::mem::take(&mut self.palette)).map(|(id, tile)| change(id, tile)).collect();
        self.known.clear();
        self.whole_tiles = WholeTiles::default();
    }

    /// Makes a plane if the palette has many costs, and drops one that holds a single cost.
    pub fn place_costs(&mut self) {
        match &self.plane {
            Some(plane) if plane.atypical == 0 => self.move_costs_to_palette(),
            None if PALETTE_COSTS.is_exceeded_by((self.palette.len() - self.released.len()) as u64) => {
                let mut costs = FxHashSet::default();
                let has_many = self.used().filter(|(_, tile)| tile.has_fixed_price()).any(|(_, tile)| {
                    costs.insert(tile.cost().to_bits().swap_bytes());
                    PALETTE_COSTS.is_exceeded_by(costs.len() as u64)
                });
                if has_many {
                    self.move_costs_to_plane();
                }
            }
            _ => {}
        }
    }

    /// The median of the costs in the palette that are fixed and not 0, by the cells that have them.
    pub fn median_cost(&self) -> Option<f64> {
        let sample = self.used().step_by(self.palette.len() / 512 + 1);
        let priced = sample.filter(|(_, tile)| tile.has_fixed_price() && tile.cost() > 0.0);
        let mut costs = Vec::from_iter(priced.map(|(id, tile)| (tile.cost(), i64::from(self.count(id)))));
        costs.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        let mut below = costs.iter().map(|&(_, cells)| cells).sum::<i64>() / 2;
        let median = costs.iter().find(|&&(_, cells)| {
            below -= cells;
            below < 0
        });
        median.map(|&(cost, _)| cost)
    }

    fn move_costs_to_plane(&mut self) {
        let mut plane = CostPlane::new(CostValues::zeros(self.area()), self.median_cost().unwrap_or(0.0));
        let mut rules = Self::new(1, 1, Vec::new(), Vec::new(), TileIds::Narrow(Vec::new()));
        let entries = Vec::from_iter(self.palette.iter().map(|tile| match tile.has_fixed_price() {
            true => (rules.intern(tile.clone().repriced(0.0)), Some(tile.cost())),
            false => (rules.intern(tile.clone()), None),
        }));
        let mut ids = TileIds::Narrow(Vec::with_capacity(self.area()));
        self.ids.for_each(|index, id| {
            ids.push(entries[id as usize].0);
            plane.set(index, false, entries[id as usize].1);
        });
        let rebuilt = Self::from_ids(self.width, self.height, rules.palette, ids);
        *self = Self { floors: self.floors, plane: Some(plane), known: rules.known, ..rebuilt };
    }

    fn move_costs_to_palette(&mut self) {
        if let Cow::Owned(grid) = self.without_plane() {
            *self = grid;
        }
    }

    /// The same map with each cell's whole tile in the palette.
    pub fn without_plane(&self) -> Cow<'_, Self> {
        if self.plane.is_none() {
            return Cow::Borrowed(self);
        }
        let (mut palette, mut ids) = (Vec::new(), TileIds::Narrow(Vec::with_capacity(self.area())));
        let (mut known, mut last) = (FxHashMap::default(), None);
        self.ids.for_each(|index, id| {
            let key = (id, self.plane_cost(index).to_bits().swap_bytes());
            let number = last.filter(|&(last, _)| last == key).map(|(_, number)| number).unwrap_or_else(|| {
                *known.entry(key).or_insert_with(|| {
                    palette.push(self.tile_at(index));
                    palette.len() as u32 - 1
                })
            });
            last = Some((key, number));
            ids.push(number);
        });
        Cow::Owned(Self { floors: self.floors, ..Self::from_ids(self.width, self.height, palette, ids) })
    }
}

/// Grids are equal when their cells are, however they are stored.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height, self.floors) == (other.width, other.height, other.floors)
            && (0..self.area()).all(|index| self.tile_at(index) == other.tile_at(index))
    }
}
