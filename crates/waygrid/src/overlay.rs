//! What one query adds to a level: cells to avoid, extra costs and other units.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::level::{Cell, Level, Steps, on_map};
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
    units: Vec<Unit>,
}

/// Another unit on its planned way, made from a `&Route` or a `&Replay`. See [`Overlay::add_unit`].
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

    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.avoided().is_empty() && self.extra().is_empty() && self.units().is_empty()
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

    fn units(&self) -> &[Unit] {
        self.0.as_ref().map_or(&[], |lists| &lists.units)
    }

    /// `None` if no cell is avoided or dearer.
    pub(crate) fn surcharges(&self, level: &Level, starts: &[Cell]) -> Result<Option<Surcharges>> {
        let (grid, shape) = (level.grid(), level.parts().shape());
        self.avoided().iter().try_for_each(|&cell| on_map(grid, cell, "the avoided cell"))?;
        for &(cell, extra) in self.extra() {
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
        for &(cell, extra) in self.extra().iter().filter(|&&(_, extra)| extra > 0.0) {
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
