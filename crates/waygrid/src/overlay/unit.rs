//! Another unit on its planned way.

use std::sync::Arc;

use crate::error::{Error, Limit, Result};
use crate::level::{Cell, Grid, LAST_TICK, on_map};
use crate::route::Route;

/// Another unit on its planned way, made from a `&Route`, a `&Replay` or [its cells](Self::from_cells). See
/// [`Overlay::add_unit`](crate::Overlay::add_unit).
///
/// A route says only where each action ends. With [`timed_hops`](crate::Moves::timed_hops), use its replay, which also
/// says where the unit is during a throw.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Each cell that it is on, and from which tick. The ticks rise.
    arrivals: Arc<[(Cell, u64)]>,
    /// The least column and row of those cells, and the greatest of each coordinate.
    nearest: [u32; 2],
    pub(super) farthest: Cell,
    pub(super) last_tick: u64,
    pub(crate) size: u32,
    leaves: bool,
}

/// A unit in one place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    /// Its own cell, the north-west one of its square.
    pub at: Cell,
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
        let arrivals = cells.into_iter().zip(0..).map(|(cell, age)| (cell.into(), start_tick.saturating_add(age)));
        Self::from_arrivals(arrivals, 0)
    }

    /// Each cell with the tick from which the unit is on it. The ticks must not fall. For waygrid's own crates; not
    /// promised.
    #[doc(hidden)]
    pub fn from_arrivals(cells: impl Iterator<Item = (Cell, u64)>, last_tick: u64) -> Self {
        let (mut arrivals, mut tick) = (Vec::<(Cell, u64)>::new(), 0);
        for (cell, given) in cells {
            tick = given.max(tick);
            arrivals.pop_if(|last| last.1 == tick);
            if arrivals.last().is_none_or(|last| last.0 != cell) {
                arrivals.push((cell, tick));
            }
        }
        let (mut nearest, mut farthest) = ([u32::MAX; 2], Cell::new(0, 0));
        for &(Cell { x, y, z }, _) in &arrivals {
            nearest = [nearest[0].min(x), nearest[1].min(y)];
            farthest = Cell { x: farthest.x.max(x), y: farthest.y.max(y), z: farthest.z.max(z) };
        }
        Self { arrivals: arrivals.into(), nearest, farthest, last_tick: last_tick.max(tick), size: 1, leaves: false }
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

    /// An error if it goes off the map or past the last tick.
    pub(crate) fn check(&self, grid: &Grid) -> Result<()> {
        if self.last_tick > LAST_TICK && !self.arrivals.is_empty() {
            return Err(Error::limit(Limit::Range, "another unit's way ends past the limit of 2^60 ticks"));
        }
        if grid.contains(self.farthest) {
            return Ok(());
        }
        self.arrivals.iter().try_for_each(|&(cell, _)| on_map(grid, cell, "another unit's cell"))
    }

    /// If not, it never covers the cell.
    #[inline]
    pub(crate) fn may_cover(&self, Cell { x, y, .. }: Cell) -> bool {
        let [west, north] = self.nearest;
        (self.size > 1) | (west <= x) & (x <= self.farthest.x) & (north <= y) & (y <= self.farthest.y)
    }

    pub(crate) fn arrivals(&self) -> &[(Cell, u64)] {
        &self.arrivals
    }

    /// The one that begins with one of the [arrivals](Self::arrivals) of a [checked](Self::check) unit.
    #[inline]
    pub(crate) fn visit(&self, place: usize) -> Visit {
        let (at, from) = self.arrivals[place];
        let until = self.arrivals.get(place + 1).map(|next| next.1).or(self.leaves.then_some(self.last_tick + 1));
        Visit { at, from, until, came_from: place.checked_sub(1).map(|place| self.arrivals[place].0) }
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
