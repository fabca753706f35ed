//! What one query adds to a level: cells to avoid, extra costs and other units.

mod kept_layer;
mod reservations;
mod surcharges;
mod unit;
mod units;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

pub(crate) use reservations::Reservations;
use surcharges::Listed;
pub(crate) use surcharges::{SUMMABLE, Surcharges};
pub use unit::Unit;
pub(crate) use unit::Visit;
use units::Units;

use crate::error::Result;
use crate::level::{Cell, Level};

/// What is in the way for some queries only. Clones share their lists, so any number of queries can hold one.
///
/// The first query tables the overlay and later ones reuse that, so keep one rather than make it anew. Adding or removing
/// a unit takes time for that unit alone. Clones that are not edited then lose the table of units, and make it again if
/// they are asked.
///
/// ```
/// use waygrid::{Level, Overlay, Query, Solver};
///
/// let solver = Solver::new(Level::builder(3, 2).build()?);
/// let mut others = Overlay::default();
/// others.avoid([(0, 0), (1, 0)]).add_cost((1, 1), 5.0);
/// let query = Query::between((0, 0), (2, 0)).with_overlay(&others);
/// assert_eq!(solver.cost(&query)?.unwrap(), 9.0);
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    lists: Option<Arc<Lists>>,
    units: Option<Arc<Units>>,
}

#[derive(Clone, Debug, Default)]
struct Lists {
    avoided: Vec<Cell>,
    extra: Vec<(Cell, f64)>,
    layer: Option<Arc<dyn CostLayer>>,
    listed: OnceLock<Arc<Listed>>,
}

/// An extra cost for every cell of a map, such as an influence map. See [`Overlay::set_cost_layer`].
///
/// Its values may change between queries, but not during one.
pub trait CostLayer: Send + Sync {
    /// How many cells it has, which must be as many as the map's.
    fn cells(&self) -> usize;

    /// The extra cost of the cell whose index is `(z * height + y) * width + x`. The index is below [`cells`](Self::cells).
    fn at(&self, index: usize) -> f64;

    /// Fills `costs` with those of the cells from index `first` on, which are all below [`cells`](Self::cells).
    fn read(&self, first: usize, costs: &mut [f64]) {
        (first..).zip(costs).for_each(|(index, cost)| *cost = self.at(index));
    }
}

impl CostLayer for Vec<f64> {
    fn cells(&self) -> usize {
        self.len()
    }

    fn at(&self, index: usize) -> f64 {
        self[index]
    }
}

impl CostLayer for Vec<f32> {
    fn cells(&self) -> usize {
        self.len()
    }

    fn at(&self, index: usize) -> f64 {
        self[index].into()
    }
}

impl std::fmt::Debug for dyn CostLayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CostLayer").field("cells", &self.cells()).finish()
    }
}

impl From<&Overlay> for Overlay {
    fn from(overlay: &Overlay) -> Self {
        overlay.clone()
    }
}

impl Overlay {
    /// Makes cells walls, except those that a walker or a chaser starts on. Fire still spreads through them.
    pub fn avoid(&mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> &mut Self {
        self.lists_mut().avoided.extend(cells.into_iter().map(Into::into));
        self
    }

    /// Adds to the cost of a cell's tile. Several additions to one cell count together.
    pub fn add_cost(&mut self, cell: impl Into<Cell>, extra: f64) -> &mut Self {
        self.lists_mut().extra.push((cell.into(), extra));
        self
    }

    /// Adds to the cost of every cell's tile, besides what [`add_cost`](Self::add_cost) adds. It replaces any earlier layer.
    ///
    /// A query fails if the layer is not of the map's size, or if it reads a value that is negative, infinite or NaN.
    /// A search reads only the open cells near those that it reaches, and counts all costs as fractional.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use waygrid::{Level, Overlay, Query, Solver};
    ///
    /// let solver = Solver::new(Level::builder(3, 2).build()?);
    /// let mut threat = Overlay::default();
    /// threat.set_cost_layer(Arc::new(vec![0.0, 9.0, 0.0, 0.0, 0.5, 0.0]));
    /// assert_eq!(solver.cost(&Query::between((0, 0), (2, 0)).with_overlay(&threat))?.unwrap(), 4.5);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn set_cost_layer(&mut self, layer: Arc<dyn CostLayer>) -> &mut Self {
        Arc::make_mut(self.lists.get_or_insert_default()).layer = Some(layer);
        self
    }

    /// What [`set_cost_layer`](Self::set_cost_layer) set.
    pub fn cost_layer(&self) -> Option<&dyn CostLayer> {
        self.lists.as_ref()?.layer.as_deref()
    }

    /// Adds a unit that the walker may neither meet nor trade cells with.
    ///
    /// A walker that is to stay where it arrives needs a [`safe`](crate::Goal::safe) goal, so that no unit comes there
    /// later.
    ///
    /// ```
    /// use waygrid::{Level, Moves, Overlay, Query, Solver};
    ///
    /// let solver = Solver::new(Level::builder(3, 2).moves(Moves::default().with_wait(1.0)).build()?);
    /// let first = solver.solve(&Query::between((0, 0), (2, 0)))?.into_route().unwrap();
    /// let mut planned = Overlay::default();
    /// planned.add_unit(&first);
    /// assert_eq!(solver.cost(&Query::between((2, 0), (0, 0)).with_overlay(&planned))?.unwrap(), 4.0);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn add_unit(&mut self, unit: impl Into<Unit>) -> &mut Self {
        Arc::make_mut(self.units.get_or_insert_default()).push(unit.into());
        self
    }

    /// The units, in the order of adding. The first call after an edit takes time for each.
    pub fn units(&self) -> &[Unit] {
        self.units.as_ref().map_or(&[], |units| units.as_slice())
    }

    /// How many [`units`](Self::units) there are.
    pub fn unit_count(&self) -> usize {
        self.units.as_ref().map_or(0, |units| units.count)
    }

    /// Takes out one of the [`units`](Self::units), and moves the later ones down. `None` if there are not so many.
    pub fn remove_unit(&mut self, index: usize) -> Option<Unit> {
        self.units.as_mut().filter(|units| index < units.count).map(|units| Arc::make_mut(units).remove(index))
    }

    /// Takes out all units.
    pub fn clear_units(&mut self) -> &mut Self {
        self.units = None;
        self
    }

    /// Avoids no cell any more.
    pub fn clear_avoided(&mut self) -> &mut Self {
        self.lists_mut().avoided.clear();
        self
    }

    /// Takes out all that [`add_cost`](Self::add_cost) added, and the [cost layer](Self::set_cost_layer).
    pub fn clear_extra_costs(&mut self) -> &mut Self {
        self.lists_mut().extra.clear();
        self.lists_mut().layer = None;
        self
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        let is_empty = |lists: &Lists| lists.avoided.is_empty() && lists.extra.is_empty() && lists.layer.is_none();
        self.lists.as_deref().is_none_or(is_empty) && self.unit_count() == 0
    }

    fn lists_mut(&mut self) -> &mut Lists {
        let lists = Arc::make_mut(self.lists.get_or_insert_default());
        lists.listed.take();
        lists
    }

    pub(crate) fn avoided(&self) -> &[Cell] {
        self.lists.as_ref().map_or(&[], |lists| &lists.avoided)
    }

    /// Avoids these cells no longer.
    pub(crate) fn spare(&mut self, cells: &FxHashSet<Cell>) {
        self.lists_mut().avoided.retain(|cell| !cells.contains(cell));
    }

    pub(crate) fn each_unit(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().flat_map(|units| units.iter())
    }

    /// `None` if no cell is avoided or dearer.
    #[inline]
    pub(crate) fn surcharges(&self, level: &Level, starts: &[Cell]) -> Result<Option<Surcharges>> {
        self.lists.as_ref().map_or(Ok(None), |lists| Surcharges::of(lists, level, starts))
    }

    /// `None` if no unit is on the map from a tick on.
    #[inline]
    pub(crate) fn reservations(&self, level: &Level, tick: u64) -> Result<Option<Arc<Reservations>>> {
        let table = self.units.as_ref().map(|units| units.reservations(level)).transpose()?;
        Ok(table.filter(|table| !table.is_clear_from(tick)))
    }
}
