//! An overlay's avoided cells, extra costs and cost layer, by cell index.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::kept_layer::KeptLayer;
use super::{CostLayer, Lists};
use crate::error::{Error, Result};
use crate::level::{Cell, Grid, Level, Steps, on_map};

/// No sum of so large a cost for each cell of a map overflows.
pub(crate) const SUMMABLE: f64 = 1e250;

/// The avoided cells and extra costs on maps of one size. The overlay keeps it until they change.
#[derive(Debug)]
pub(super) struct Listed {
    size: [u32; 3],
    /// Each cell's extra cost, with a minus sign if the cell is avoided.
    cells: FxHashMap<u32, f64>,
    /// A bit for each of those cells' indices, modulo a power of two. It spares most look-ups.
    filter: Vec<u64>,
    has_fractions: bool,
    most: f64,
}

impl Listed {
    fn of(lists: &Lists, grid: &Grid) -> Result<Self> {
        let count = lists.avoided.len() + lists.extra.len();
        let mut cells = FxHashMap::with_capacity_and_hasher(count, Default::default());
        for &cell in &lists.avoided {
            on_map(grid, cell, "the avoided cell")?;
            cells.insert(grid.index(cell) as u32, -0f64);
        }
        for &(cell, extra) in &lists.extra {
            on_map(grid, cell, "the cell with an extra cost")?;
            if !is_cost(extra) {
                return Err(no_cost(grid, cell, extra));
            }
            if extra > 0.0 {
                let sum = cells.entry(grid.index(cell) as u32).or_insert(0.0);
                *sum = (sum.abs() + extra).min(f64::MAX).copysign(*sum);
            }
        }
        let words = (4 * count).min(grid.area().div_ceil(64)).next_power_of_two();
        let (mut filter, mut has_fractions, mut most) = (vec![0; words], false, 0f64);
        for (&cell, extra) in &cells {
            filter[(cell as usize / 64) & (words - 1)] |= 1 << (cell % 64);
            (has_fractions, most) = (has_fractions || extra.fract() != 0.0, most.max(extra.abs()));
        }
        Ok(Self { size: size_of(grid), cells, filter, has_fractions, most })
    }

    #[inline]
    fn get(&self, cell: usize) -> f64 {
        let may_be_listed = self.filter[(cell / 64) & (self.filter.len() - 1)] >> (cell % 64) & 1 == 1;
        if may_be_listed { self.look_up(cell) } else { 0.0 }
    }

    #[inline(never)]
    fn look_up(&self, cell: usize) -> f64 {
        self.cells.get(&(cell as u32)).copied().unwrap_or(0.0)
    }
}

fn size_of(grid: &Grid) -> [u32; 3] {
    [grid.width(), grid.height(), grid.floors()]
}

#[inline]
fn is_cost(extra: f64) -> bool {
    (0.0..f64::INFINITY).contains(&extra)
}

fn no_cost(grid: &Grid, cell: Cell, extra: f64) -> Error {
    let cell = grid.show(cell);
    Error::invalid(format!("the extra cost of {cell} must be a number from 0 up, not {extra}"))
}

/// What a query adds to the costs of cells. Whoever reads a cost must [`check`](Self::check) before answering.
#[derive(Clone, Debug)]
pub(crate) struct Surcharges {
    listed: Arc<Listed>,
    /// The avoided cells that a walker or a chaser starts on, in order.
    spared: Vec<u32>,
    layer: Option<Arc<dyn CostLayer>>,
    /// The first value read from the layer that is no cost, and its cell.
    fault: OnceLock<(usize, f64)>,
    /// Whether some step's price may not be whole because of them.
    pub has_fractions: bool,
    /// None is greater, walls aside. With a layer it is infinite.
    pub most: f64,
}

impl Surcharges {
    /// `None` if no cell is avoided or dearer.
    pub(super) fn of(lists: &Lists, level: &Level, starts: &[Cell]) -> Result<Option<Self>> {
        let (grid, moves, layer) = (level.grid(), level.moves(), lists.layer.clone());
        let listed = match lists.listed.get().filter(|listed| listed.size == size_of(grid)) {
            Some(listed) => Arc::clone(listed),
            None => {
                let listed = Arc::new(Listed::of(lists, grid)?);
                lists.listed.get_or_init(|| Arc::clone(&listed));
                listed
            }
        };
        if let Some(cells) = layer.as_ref().map(|it| it.cells()).filter(|&cells| cells != grid.area()) {
            let area = grid.area();
            return Err(Error::invalid(format!("the cost layer has {cells} cells, and the map has {area}")));
        }
        let mut spared = Vec::new();
        let mut spare = |cell| {
            let index = grid.index(cell);
            spared.extend(listed.get(index).is_sign_negative().then_some(index as u32));
        };
        starts.iter().for_each(|&start| level.parts().shape().square(start, moves.size).for_each(&mut spare));
        level.team().into_iter().flat_map(|team| &team.walkers).flat_map(|piece| &piece.at).for_each(|&it| spare(it));
        level.chasers().iter().for_each(|chaser| spare(chaser.at));
        spared.sort_unstable();
        spared.dedup();
        let diagonal = if moves.steps == Steps::Eight { moves.diagonal.factor() } else { 1.0 };
        let has_fractions = layer.is_some()
            || listed.has_fractions
            || diagonal.fract() != 0.0 && lists.extra.iter().any(|(_, extra)| (extra * diagonal).fract() != 0.0);
        let most = if layer.is_some() { f64::INFINITY } else { listed.most };
        let adds_anything = most > 0.0 || listed.cells.len() > spared.len();
        Ok(adds_anything.then_some(Self { listed, spared, layer, fault: OnceLock::new(), has_fractions, most }))
    }

    /// Infinity is a wall.
    pub fn at(&self, cell: usize) -> f64 {
        let Some(layer) = &self.layer else { return self.listed_at(cell) };
        match (self.listed_at(cell), layer.at(cell)) {
            (f64::INFINITY, _) => f64::INFINITY,
            (listed, extra) if is_cost(extra) => (listed + extra).min(f64::MAX),
            (listed, extra) => {
                self.fault.get_or_init(|| (cell, extra));
                listed
            }
        }
    }

    #[inline]
    fn listed_at(&self, cell: usize) -> f64 {
        let extra = self.listed.get(cell);
        if extra.is_sign_negative() && !self.is_spared(cell) { f64::INFINITY } else { extra.abs() }
    }

    #[inline(never)]
    fn is_spared(&self, cell: usize) -> bool {
        self.spared.binary_search(&(cell as u32)).is_ok()
    }

    #[inline(never)]
    pub fn bars(&self, cell: usize) -> bool {
        self.listed_at(cell) == f64::INFINITY
    }

    /// Adds them to the costs of the cells from index `first` on, where those are finite. Says whether all were so small
    /// that no sum along a route overflows.
    #[inline]
    pub fn add_to_row(&self, first: usize, costs: &mut [f64]) -> bool {
        let (buffer, mut are_summable) = (&mut [0.0; 16], true);
        for (nth, costs) in costs.chunks_mut(buffer.len()).enumerate() {
            let (first, extras) = (first + nth * buffer.len(), &mut buffer[..costs.len()]);
            self.layer.iter().for_each(|layer| layer.read(first, extras));
            let are_usual = extras.iter().fold(true, |all, &extra| all & (0.0..SUMMABLE).contains(&extra));
            if are_usual && self.listed.cells.is_empty() {
                costs.iter_mut().zip(extras).for_each(|(cost, extra)| *cost += *extra);
                continue;
            }
            for (cell, (cost, &mut extra)) in (first..).zip(costs.iter_mut().zip(extras)) {
                if are_usual && self.listed.get(cell).to_bits() == 0 {
                    *cost += extra;
                } else if cost.is_finite() {
                    let extra = self.at(cell);
                    are_summable &= extra < SUMMABLE || extra == f64::INFINITY;
                    *cost += extra;
                }
            }
        }
        are_summable
    }

    /// An error if a value that has been read from the layer is no cost. It was taken for 0.
    #[inline]
    pub fn check(&self, grid: &Grid) -> Result<()> {
        self.fault.get().map_or(Ok(()), |&(cell, extra)| Err(no_cost(grid, grid.cell(cell), extra)))
    }

    /// Replaces a layer by a copy of a rectangle of it, given by its first cell's index and its columns and rows.
    #[inline]
    pub fn keep_layer(&mut self, grid: &Grid, first: usize, size: [u32; 2]) {
        if let Some(layer) = &mut self.layer {
            *layer = Arc::new(KeptLayer::of(&**layer, grid.width() as usize, first, size.map(|side| side as usize)));
        }
    }

    pub fn has_layer(&self) -> bool {
        self.layer.is_some()
    }

    /// The cells that are avoided or have an extra cost, apart from the layer.
    pub fn listed(&self) -> impl ExactSizeIterator<Item = usize> {
        self.listed.cells.keys().map(|&cell| cell as usize)
    }

    /// Whether, layers aside, they are known to be the same as others.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.listed, &other.listed) && self.spared == other.spared
    }

    /// Adds to a list the cells that they bar and others do not.
    pub fn list_barred_beyond(&self, others: Option<&Self>, cells: &mut Vec<usize>) {
        match others {
            Some(others) if Arc::ptr_eq(&self.listed, &others.listed) => {
                cells.extend(others.spared.iter().map(|&cell| cell as usize).filter(|&cell| !self.is_spared(cell)));
            }
            _ => {
                cells.extend(self.listed().filter(|&it| !others.is_some_and(|others| others.bars(it)) && self.bars(it)))
            }
        }
    }
}
