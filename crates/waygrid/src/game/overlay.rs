//! What one query adds to a level: cells to avoid, extra costs and other units.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::level::{Cell, Hazard, Level, Patrol, Repeat, Window, on_map};
use crate::model::{Model, NEVER};
use crate::query::Query;
use crate::referee::Replay;
use crate::route::Route;
use crate::solver::Solver;

/// What is in the way for some queries only. Clones share their lists, so any number of queries can hold one.
///
/// [`Solver::solve`], [`cost`](Solver::cost), [`batch`](Solver::batch) and [`begin`](Solver::begin) read it beside the
/// level. Fields, flows and the other analyses work on a copy of the level with the overlay written into it.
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

impl From<&Replay> for Unit {
    fn from(replay: &Replay) -> Self {
        let actions = replay.actions().flat_map(|action| {
            let hops = action.hops().iter().map(|hop| (hop.to, hop.tick));
            [(action.entered(), action.start_tick() + 1)].into_iter().chain(hops)
        });
        let start = (replay.start(), replay.start_tick());
        Self::from_arrivals([start].into_iter().chain(actions), replay.start_tick() + replay.ticks())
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

    fn avoided(&self) -> &[Cell] {
        self.0.as_ref().map_or(&[], |lists| &lists.avoided)
    }

    fn extra(&self) -> &[(Cell, f64)] {
        self.0.as_ref().map_or(&[], |lists| &lists.extra)
    }

    fn units(&self) -> &[Unit] {
        self.0.as_ref().map_or(&[], |lists| &lists.units)
    }

    /// What is added to each cell's cost, with infinity for a wall. A cell may be listed several times.
    pub(crate) fn surcharges(&self, level: &Level, starts: &[Cell]) -> Result<Vec<(Cell, f64)>> {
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
        let own = FxHashSet::from_iter(starts.iter().flat_map(|&start| shape.square(start, level.moves().size)));
        let walls = self.avoided().iter().filter(|cell| !own.contains(cell)).map(|&cell| (cell, f64::INFINITY));
        Ok(walls.chain(self.extra().iter().copied().filter(|&(_, extra)| extra > 0.0)).collect())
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

    /// A copy of the level with the overlay written into it, and with these starts.
    pub(crate) fn written_into(&self, level: &Level, starts: &[Cell]) -> Result<Level> {
        let (mut draft, mut totals) = (level.clone().into_draft(), BTreeMap::new());
        for (cell, extra) in self.surcharges(level, starts)? {
            *totals.entry(cell).or_insert(0.0) += extra;
        }
        if !self.avoided().is_empty() && !level.fires().is_empty() {
            // The new walls must not stop the fires.
            let model = Model::new(level.clone());
            let (schedule, grid) = (model.cell_schedule()?, level.grid());
            let closings = (0..grid.area()).map(|index| (grid.cell(index), schedule.closes_at(index as u32)));
            for (cell, tick) in closings.filter(|&(_, tick)| tick != NEVER) {
                draft.hazards.push(Hazard::new(cell, Window::starting(tick)));
            }
            draft.fires.clear();
        }
        for (cell, extra) in totals {
            let tile = level.grid().tile(cell).clone();
            let is_pit = tile.is_deadly() && level.has_crates();
            let tile = if extra == f64::INFINITY {
                tile.changed(|rules| (rules.door, rules.needs) = (None, None)).with_wall(true)
            } else if tile.cost_expr().is_some() || tile.becomes().is_some() || is_pit {
                let cell = level.grid().show(cell);
                return Err(Error::invalid(format!("only a search can add to the cost of {cell}, which is not fixed")));
            } else {
                let cost = tile.cost() + extra;
                tile.with_cost(cost)
            };
            draft.grid.set(cell, tile);
        }
        for Visit { cell, from, until, came_from } in self.visits(level, 0)? {
            draft.hazards.push(Hazard::new(cell, Window { from, until, every: None }));
            let step = |before| Patrol::new([before, cell]).with_from(from - 1).with_repeat(Repeat::Once);
            draft.patrols.extend(came_from.map(step));
        }
        draft.starts = starts.to_vec();
        Level::from_draft(draft, level.limits()).map_err(|error| error.reworded(|it| format!("with the overlay, {it}")))
    }
}

impl Query {
    /// Whether it has neither an overlay nor slack.
    pub(crate) fn is_plain(&self) -> bool {
        self.overlay.is_empty() && self.slack == 0.0
    }

    pub(crate) fn plain(&self) -> Self {
        Self { overlay: Overlay::default(), slack: 0.0, ..self.clone() }
    }

    /// The level with the overlay written into it.
    pub(crate) fn overlaid(&self, level: &Level) -> Result<Level> {
        self.overlay.written_into(level, self.bare_open_task(level)?.starts)
    }
}

impl Solver {
    /// Asks the [plain](Query::plain) query, of a copy of the level if there is an overlay.
    pub(crate) fn ask_plainly<T>(&self, query: &Query, ask: impl FnOnce(&Self, &Query) -> Result<T>) -> Result<T> {
        if query.overlay.is_empty() {
            return ask(self, &query.plain());
        }
        ask(&Self::new(query.overlaid(self.level())?), &query.plain())
    }
}
