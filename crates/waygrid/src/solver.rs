//! A compiled level that answers queries.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::error::{Error, Result};
use crate::history::{History, Version};
use crate::level::{Cell, Level, Tile, Window, on_map};
use crate::model::{Model, Overlaid};
use crate::outcome::{Outcome, Stats, Status};
use crate::query::{Query, Task};
use crate::route::{Cost, Route};
use crate::search::{Answer, Job, Kernel, Meter, Planner, Scratch, Selection, Tables, general};
use crate::unchanging::{changes_are_moot, meets_no_change, without_becomes};

/// Answers any number of queries on one level, from any number of threads.
///
/// Tables are built as queries first need them, and working memory is reused, so a repeated query costs only what it
/// explores. The same query on the same solver always gives the same route.
///
/// ```
/// use waygrid::{Level, Query, Solver, Tile};
///
/// let mut solver = Solver::new(Level::builder(5, 2).build()?);
/// let query = Query::between((0, 0), (4, 0));
/// assert_eq!(solver.solve(&query)?.cost().unwrap(), 4.0);
///
/// solver.set_tile((2, 0), Tile::wall())?;
/// assert_eq!(solver.solve(&query)?.cost().unwrap(), 6.0);
/// # Ok::<(), waygrid::Error>(())
/// ```
pub struct Solver {
    /// Shared with the fields and ties made from it, until an edit.
    pub(crate) model: Arc<Model>,
    pub(crate) tables: Tables,
    pub(crate) history: History,
    /// Changes whenever the tables may have, so that a paused search knows.
    pub(crate) tables_version: Version,
    /// For the level without `becomes`, where that is [as good](crate::unchanging).
    pub(crate) unchanging: OnceLock<Option<Box<Solver>>>,
    /// Boxed, so that lending one out moves a pointer.
    #[allow(clippy::vec_box)]
    idle: Mutex<Vec<Box<Scratch>>>,
}

impl Solver {
    /// A solver for this level.
    pub fn new(level: Level) -> Self {
        Self {
            model: Arc::new(Model::new(level)),
            tables: Tables::default(),
            history: History::new(),
            tables_version: Version::unused(),
            unchanging: OnceLock::new(),
            idle: Mutex::default(),
        }
    }

    /// The level, with any edits.
    pub fn level(&self) -> &Level {
        &self.model.level
    }

    /// Finds a cheapest route, or proves that there is none.
    ///
    /// # Errors
    /// The query lacks a start or a goal or does not fit the level; a limit was reached; or it was cancelled.
    pub fn solve(&self, query: &Query) -> Result<Outcome> {
        self.with_scratch(|scratch| self.solve_in(scratch, query))
    }

    pub(crate) fn solve_in(&self, scratch: &mut Scratch, query: &Query) -> Result<Outcome> {
        let mut meter = Meter::new(query);
        let (answer, kernel) = self.answer(scratch, query, true, &mut meter)?;
        Ok(Outcome::of(answer, kernel, query, meter.expanded))
    }

    #[inline]
    fn answer(
        &self,
        scratch: &mut Scratch,
        query: &Query,
        wants_route: bool,
        meter: &mut Meter,
    ) -> Result<(Answer, &'static Kernel)> {
        if let Some(solver) = self.unchanging_for(query) {
            let found = solver.with_scratch(|scratch| solver.answer(scratch, query, wants_route, meter))?;
            if !matches!(&found.0, Answer::Route(route) if !meets_no_change(&self.model, route)) {
                return Ok(found);
            }
        }
        let task = query.bare_task(self.level())?;
        let overlaid = Overlaid::of(&self.model, &query.overlay, task.starts, task.tick)?;
        let job = Job { wants_route, slack: query.slack, ..Job::with_overlay(&self.model, task, &overlaid) };
        Planner::finish(&job, &self.tables, scratch, meter)
    }

    /// The cost of a cheapest route, without building the route; `None` if there is none.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn cost(&self, query: &Query) -> Result<Option<Cost>> {
        Ok(match self.with_scratch(|scratch| self.answer(scratch, query, false, &mut Meter::new(query)))?.0 {
            Answer::Route(route) => Some(route.cost()),
            Answer::Cost(cost) => Some(Cost(cost)),
            Answer::Unreachable => None,
            Answer::Declined => unreachable!("the planner gives an error in its place"),
        })
    }

    /// Spends time and memory now to make later queries faster. Costs stay the same; among equally cheap routes,
    /// another may be chosen.
    pub fn prepare(&mut self) {
        self.tables.prepare(&self.model);
        self.unchanging();
        let unchanging = self.take_unchanging();
        self.tables_changed(|_, _, _| ());
        if let Some(mut solver) = unchanging {
            solver.prepare();
            self.unchanging = Some(solver).into();
        }
    }

    /// Changes one cell, and so its own fences too. Whatever [`prepare`](Self::prepare) built and this outdates is
    /// dropped, so no answer is stale. On terrain it is kept as long as no cell is cheaper or less fenced than it was
    /// then, so prepare with the doors open.
    ///
    /// # Errors
    /// The level would have a mistake in it. It is then left as it was.
    pub fn set_tile(&mut self, cell: impl Into<Cell>, tile: Tile) -> Result<()> {
        let cell = cell.into();
        on_map(self.model.grid(), cell, "the cell")?;
        let old = self.model.grid().tile_copy(cell);
        if Arc::make_mut(&mut self.model).set_tile(cell, tile)? {
            self.history.record(cell, self.model.grid().tile_copy(cell));
            self.tables.edited(&self.model, cell, old);
            let unchanging = self.take_unchanging();
            self.tables_changed(|scratch, model, tables| scratch.edited(model, tables, cell));
            if let Some(mut solver) = unchanging.filter(|_| changes_are_moot(&self.model))
                && solver.set_tile(cell, without_becomes(self.model.grid().tile_copy(cell))).is_ok()
            {
                self.unchanging = Some(solver).into();
            }
        }
        Ok(())
    }

    /// For a change that makes the same change to it. Any other drops it.
    fn take_unchanging(&mut self) -> Option<Box<Self>> {
        if cfg!(waygrid_lite) { None } else { self.unchanging.take().flatten() }
    }

    /// Outdates the paused searches, and lets `mend` bring each idle scratch up to date.
    pub(crate) fn tables_changed(&mut self, mend: impl Fn(&mut Scratch, &Model, &Tables)) {
        self.tables_version = Version::unused();
        self.take_unchanging();
        let idle = self.idle.get_mut().unwrap_or_else(PoisonError::into_inner);
        idle.iter_mut().for_each(|scratch| mend(scratch, &self.model, &self.tables));
    }

    /// The cells in the order in which a best-first search for this query settles on them, for teaching and debugging.
    /// The order may change between versions, and [`solve`](Self::solve) may use a kernel that looks at far fewer.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn search_order(&self, query: &Query) -> Result<Vec<Cell>> {
        if !query.is_plain() {
            return self.ask_plainly(query, Self::search_order);
        }
        let job = self.job(query.task(self.level())?);
        let mut meter = Meter::new(query);
        let solvable = self.cost(query)?.is_some();
        let mut seen = vec![false; self.model.grid().area()];
        let mut order = Vec::new();
        self.with_scratch(|scratch| {
            let mut search = general::GeneralSearch::guided(&job, &self.tables, scratch.general.get())?;
            while let Some((id, cell)) = search.settle(&mut meter)? {
                if !std::mem::replace(&mut seen[self.model.grid().index(cell)], true) {
                    order.push(cell);
                }
                if solvable && search.is_goal(id) {
                    break;
                }
            }
            Ok(order)
        })
    }

    /// When a cell is hot, from all hazards, fires and patrols together, earliest first. Windows may overlap.
    ///
    /// # Errors
    /// The cell is off the map, or the level's dangers are past the memory limit.
    pub fn hot_windows(&self, cell: impl Into<Cell>) -> Result<Vec<Window>> {
        let cell = cell.into();
        on_map(self.model.grid(), cell, "the cell")?;
        Ok(self.model.cell_schedule()?.windows(self.model.grid().index(cell) as u32))
    }

    /// Makes the kernel with a name that [`Stats`] gives run first wherever it is exact, or with `is_used` false never.
    /// For waygrid's benchmark; not promised.
    ///
    /// # Errors
    /// No kernel has that name, or it is the one that all others hand over to.
    #[doc(hidden)]
    pub fn select_kernel(&mut self, name: &str, is_used: bool) -> Result<()> {
        let selection = if is_used { Selection::forcing(name) } else { Selection::without(name) };
        self.tables.selection = selection.ok_or_else(|| Error::invalid(format!("`{name}` is no kernel to select")))?;
        self.tables_changed(|_, _, _| ());
        Ok(())
    }

    /// Asks the [plain](Query::plain) query, of a copy of the level if there is an overlay.
    pub(crate) fn ask_plainly<T>(&self, query: &Query, ask: impl FnOnce(&Self, &Query) -> Result<T>) -> Result<T> {
        if query.overlay.is_empty() {
            return ask(self, &query.plain());
        }
        ask(&Self::new(query.overlaid(self.level())?), &query.plain())
    }

    pub(crate) fn job<'a>(&'a self, task: Task<'a>) -> Job<'a> {
        Job::new(&self.model, task)
    }

    pub(crate) fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let mut scratch = self.lend_scratch();
        let result = work(&mut scratch);
        self.take_back_scratch(scratch);
        result
    }

    pub(crate) fn lend_scratch(&self) -> Box<Scratch> {
        let lent = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        lent.unwrap_or_default()
    }

    /// The tables must not have changed since it was lent.
    pub(crate) fn take_back_scratch(&self, scratch: Box<Scratch>) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(scratch);
    }
}

impl Outcome {
    #[inline]
    pub(crate) fn of(answer: Answer, kernel: &'static Kernel, query: &Query, expanded: u64) -> Self {
        let route = if let Answer::Route(route) = answer { Some(route) } else { None };
        Self {
            status: if route.is_some() { Status::Solved } else { Status::Unreachable },
            slack: if route.is_some() && kernel.uses_slack { query.slack } else { 0.0 },
            route,
            stats: Stats { kernel: kernel.name, why: kernel.reason, expanded },
        }
    }
}

/// The copy has what was [prepared](Solver::prepare), and shares the level until one of the two is edited.
impl Clone for Solver {
    fn clone(&self) -> Self {
        Self {
            model: Arc::clone(&self.model),
            tables: self.tables.prepared_copy(),
            history: self.history.clone(),
            tables_version: Version::unused(),
            unchanging: if cfg!(waygrid_lite) { OnceLock::new() } else { self.unchanging.clone() },
            idle: Mutex::default(),
        }
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("level", self.level()).finish_non_exhaustive()
    }
}

impl Level {
    /// A cheapest route from the level's start to its goal; `None` if there is none. For more than one query, keep a
    /// [`Solver`].
    ///
    /// ```
    /// let level = waygrid::Level::from_map("S#.\n..G").build()?;
    /// assert_eq!(level.solve()?.unwrap().cost(), 3.0);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn solve(&self) -> Result<Option<Route>> {
        Solver::new(self.clone()).solve(&Query::default()).map(Outcome::into_route)
    }
}
