//! What one query adds to a level: cells to avoid, extra costs and other units.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::{Error, Limit, Result};
use crate::level::{Cell, LAST_TICK, Level, Steps, on_map};
use crate::route::Route;

/// What is in the way for some queries only. Clones share their lists, so any number of queries can hold one.
///
/// [`Solver`](crate::Solver)'s `solve`, `cost`, `batch` and `begin` read it beside the level. Fields, flows and the other
/// analyses work on a copy of the level with the overlay written into it.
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
pub struct Overlay(Option<Arc<Lists>>);

#[derive(Clone, Debug, Default)]
struct Lists {
    avoided: Vec<Cell>,
    extra: Vec<(Cell, f64)>,
    layer: Option<Arc<dyn CostLayer>>,
    units: Vec<Unit>,
}

/// An extra cost for every cell of a map, such as an influence map. See [`Overlay::set_cost_layer`].
///
/// Its values may change between queries, but not during one.
pub trait CostLayer: Send + Sync {
    /// How many cells it has, which must be as many as the map's.
    fn cells(&self) -> usize;

    /// The extra cost of the cell whose index is `(z * height + y) * width + x`. The index is below [`cells`](Self::cells).
    fn at(&self, index: usize) -> f64;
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

/// Another unit on its planned way, made from a `&Route`, a `&Replay` or [its cells](Self::from_cells). See [`Overlay::add_unit`].
///
/// A route says only where each action ends. With [`timed_hops`](crate::Moves::timed_hops), use its replay, which also
/// says where the unit is during a throw.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Each cell that it is on, and from which tick. The ticks rise.
    arrivals: Arc<[(Cell, u64)]>,
    last_tick: u64,
    size: u32,
    leaves: bool,
}

/// A unit on one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    pub cell: Cell,
    pub from: u64,
    /// `None` if it stays.
    pub until: Option<u64>,
    /// Where it was a tick earlier.
    pub came_from: Option<Cell>,
}

impl Unit {
    /// A unit that is on each of the cells in turn, one a tick from `start_tick`. With no cells, it is nowhere.
    ///
    /// ```
    /// use waygrid::{Level, Overlay, Query, Solver, Unit};
    ///
    /// let solver = Solver::new(Level::builder(3, 2).build()?);
    /// let mut others = Overlay::default();
    /// others.add_unit(Unit::from_cells([(1, 1), (1, 0)], 0));
    /// assert_eq!(solver.cost(&Query::between((0, 0), (2, 0)).with_overlay(&others))?.unwrap(), 4.0);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn from_cells(cells: impl IntoIterator<Item = impl Into<Cell>>, start_tick: u64) -> Self {
        let tick = |age: u64| start_tick.saturating_add(age);
        let mut last_tick = start_tick;
        let arrivals = cells.into_iter().zip(0..).map(|(cell, age)| {
            last_tick = tick(age);
            (cell.into(), last_tick)
        });
        let unit = Self::from_arrivals(arrivals, 0);
        Self { last_tick, ..unit }
    }

    /// Each cell with the tick from which the unit is on it. The ticks must not fall. For waygrid's own crates; not
    /// promised.
    #[doc(hidden)]
    pub fn from_arrivals(cells: impl Iterator<Item = (Cell, u64)>, last_tick: u64) -> Self {
        let mut arrivals: Vec<(Cell, u64)> = Vec::new();
        for (cell, tick) in cells {
            arrivals.pop_if(|last| last.1 == tick);
            if arrivals.last().is_none_or(|last| last.0 != cell) {
                arrivals.push((cell, tick));
            }
        }
        Self { arrivals: arrivals.into(), last_tick, size: 1, leaves: false }
    }

    /// Sets the side of the square that it covers. Default 1.
    #[must_use]
    pub fn with_size(self, size: u32) -> Self {
        Self { size: size.max(1), ..self }
    }

    /// Sets whether it leaves the map once its way has ended. By default it stays on its last cell.
    #[must_use]
    pub fn with_leaving(self, leaves: bool) -> Self {
        Self { leaves, ..self }
    }
}

impl From<&Route> for Unit {
    fn from(route: &Route) -> Self {
        let mut began = route.start_tick();
        let actions = route.actions().map(|action| (action.to, std::mem::replace(&mut began, action.tick) + 1));
        Self::from_arrivals(
            [(route.start(), route.start_tick())].into_iter().chain(actions),
            route.start_tick() + route.ticks(),
        )
    }
}

impl From<&Overlay> for Overlay {
    fn from(overlay: &Overlay) -> Self {
        overlay.clone()
    }
}

impl Overlay {
    /// Makes cells walls, except those that the query's walker starts on. Fire still spreads through them.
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
        self.lists_mut().layer = Some(layer);
        self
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
        self.lists_mut().units.push(unit.into());
        self
    }

    /// The units, in the order of adding.
    pub fn units(&self) -> &[Unit] {
        self.0.as_ref().map_or(&[], |lists| &lists.units)
    }

    /// Takes out one of the [`units`](Self::units), and moves the later ones down. `None` if there are not so many.
    pub fn remove_unit(&mut self, index: usize) -> Option<Unit> {
        (index < self.units().len()).then(|| self.lists_mut().units.remove(index))
    }

    /// Takes out all units.
    pub fn clear_units(&mut self) -> &mut Self {
        self.lists_mut().units.clear();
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
        self.avoided().is_empty() && self.extra().is_empty() && self.layer().is_none() && self.units().is_empty()
    }

    fn lists_mut(&mut self) -> &mut Lists {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    pub(crate) fn avoided(&self) -> &[Cell] {
        self.0.as_ref().map_or(&[], |lists| &lists.avoided)
    }

    fn extra(&self) -> &[(Cell, f64)] {
        self.0.as_ref().map_or(&[], |lists| &lists.extra)
    }

    fn layer(&self) -> Option<&dyn CostLayer> {
        self.0.as_ref()?.layer.as_deref()
    }

    /// `None` if no cell is avoided or dearer.
    pub(crate) fn surcharges(&self, level: &Level, starts: &[Cell]) -> Result<Option<Surcharges>> {
        let (grid, shape) = (level.grid(), level.parts().shape());
        self.avoided().iter().try_for_each(|&cell| on_map(grid, cell, "the avoided cell"))?;
        if let Some(cells) = self.layer().map(CostLayer::cells).filter(|&cells| cells != grid.area()) {
            let area = grid.area();
            return Err(Error::invalid(format!("the cost layer has {cells} cells, and the map has {area}")));
        }
        let of_layer = |layer| (0..grid.area()).map(move |index| (grid.cell(index), CostLayer::at(layer, index)));
        let extras = self.extra().iter().copied().chain(self.layer().into_iter().flat_map(of_layer));
        for (cell, extra) in extras.clone() {
            on_map(grid, cell, "the cell with an extra cost")?;
            if !(extra.is_finite() && extra >= 0.0) {
                let cell = grid.show(cell);
                return Err(Error::invalid(format!(
                    "the extra cost of {cell} must be a number from 0 up, not {extra}"
                )));
            }
        }
        let mut cells =
            FxHashMap::with_capacity_and_hasher(self.avoided().len() + self.extra().len(), Default::default());
        cells.extend(self.avoided().iter().map(|&cell| (grid.index(cell) as u32, f64::INFINITY)));
        for own in starts.iter().flat_map(|&start| shape.square(start, level.moves().size)) {
            cells.remove(&(grid.index(own) as u32));
        }
        for (cell, extra) in extras.filter(|&(_, extra)| extra > 0.0) {
            *cells.entry(grid.index(cell) as u32).or_insert(0.0) += extra;
        }
        let diagonal = if level.moves().steps == Steps::Eight { level.moves().diagonal.factor() } else { 1.0 };
        let extras = cells.values().copied().filter(|extra| extra.is_finite());
        let has_fractions = extras.clone().any(|extra| extra.fract() != 0.0 || (extra * diagonal).fract() != 0.0);
        let most = extras.fold(0.0, f64::max);
        Ok((!cells.is_empty()).then_some(Surcharges { cells, has_fractions, most }))
    }

    /// Where the units are from a tick on.
    pub(crate) fn visits(&self, level: &Level, tick: u64) -> Result<Vec<Visit>> {
        let (shape, mut visits) = (level.parts().shape(), Vec::new());
        for unit in self.units() {
            if unit.last_tick > LAST_TICK && !unit.arrivals.is_empty() {
                return Err(Error::limit(Limit::Range, "another unit's way ends past the limit of 2^60 ticks"));
            }
            for (place, &(at, from)) in unit.arrivals.iter().enumerate() {
                on_map(level.grid(), at, "another unit's cell")?;
                let until =
                    unit.arrivals.get(place + 1).map(|next| next.1).or(unit.leaves.then_some(unit.last_tick + 1));
                let before = place.checked_sub(1).map(|place| unit.arrivals[place].0);
                if until.is_none_or(|until| until > tick) {
                    let size = unit.size.min(level.width().max(level.height()));
                    let visit = |cell| Visit { cell, from, until, came_from: before.filter(|_| cell == at) };
                    visits.extend(shape.square(at, size).map(visit));
                }
            }
        }
        Ok(visits)
    }
}

/// What a query adds to the costs of cells.
#[derive(Debug)]
pub(crate) struct Surcharges {
    /// By cell index. Infinity is a wall.
    cells: FxHashMap<u32, f64>,
    /// Whether some step's price is not whole because of them.
    pub has_fractions: bool,
    /// The greatest that is not a wall.
    pub most: f64,
}

impl Surcharges {
    #[inline]
    pub fn at(&self, cell: usize) -> f64 {
        self.cells.get(&(cell as u32)).copied().unwrap_or(0.0)
    }

    #[inline(never)]
    pub fn bars(&self, cell: usize) -> bool {
        self.at(cell) == f64::INFINITY
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, f64)> {
        self.cells.iter().map(|(&cell, &extra)| (cell as usize, extra))
    }
}
