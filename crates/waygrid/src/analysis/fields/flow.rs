//! The cost to the goal and the next step, from everywhere.
//!
//! A flow is a [`Table`] of the level without its dangers and deadline, and [`Detours`] for the states whose way in that
//! table is not survived. Where tiles change to no route's gain, it is the flow of the [level without
//! that](crate::unchanging), and a search answers for the walkers that have strayed from it.

use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::detours::{Detours, Estimate};
use super::survival::Survival;
use super::table::{Next, Table};
use crate::analysis::costs::{capped_sum, ceiling, in_range, source_costs};
use crate::analysis::graph::StateGraph;
use crate::analysis::owned_job::OwnedJob;
use crate::error::{Error, Result};
use crate::history::Version;
use crate::level::{Cell, Step, Walker};
use crate::model::{Feature, State, Stepper, StepperMemory, WAIT};
use crate::overlay::Overlay;
use crate::query::{Query, Task};
use crate::route::{Cost, Route};
use crate::search::{CostMap, Job, Meter, relaxed_costs};
use crate::solver::Solver;

/// The cost to the goal and the next step from every cell, so that many units share one search. See [`Solver::flow`].
///
/// It describes the level as it was when it was made or last [repaired](Solver::repair_flow). The first edit of the
/// solver while one is kept copies the level.
pub struct Flow {
    pub(super) job: OwnedJob,
    pub(super) version: Version,
    pub(super) max_cost: f64,
    /// `job` has its surcharges, or else a level with it written in.
    pub(super) overlay: Overlay,
    pub(super) table: Table,
    ceiling: f64,
    /// With no starts. Its budget and its switch hold for the searches that are added later.
    pub(super) query: Query,
    /// Only where time matters.
    survival: Option<Survival>,
    detours: Option<Detours>,
    /// By cell index, the starts for which the table does not hold.
    exceptions: FxHashMap<u32, Option<Next>>,
    /// Numbers the inventories of `table` and `detours`.
    memory: Mutex<StepperMemory>,
    /// By cell index, for the states that the table lacks.
    pub(super) relaxed: OnceLock<Vec<f64>>,
    /// If the level of `job` lacks the true one's `becomes`: a flow on the true level that has no table.
    pub(super) changing: Option<Box<Flow>>,
    /// Whether this is that flow. Its searches keep the board as they find it.
    keeps_tiles: bool,
}

/// What a walker should do next. See [`Flow::advise`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// What the rest of the way costs. Only [`Flow::steps`] counts the price of a [paid start](crate::Moves::pay_start).
    pub cost: Cost,
    /// The next step, or [`Step::WAIT`] for one tick; `None` if the goal holds already.
    pub step: Option<Step>,
}

impl Solver {
    /// The reverse of a [`field`](Self::field): for each cell, what a route from there to the goal costs, for the query's
    /// walker at the query's tick. Starts play no part.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver, Step};
    ///
    /// let flow = Solver::new(Level::from_map(".#G\n...").build()?).flow(&Query::default())?;
    /// assert_eq!(flow.cost((0, 0)).unwrap(), 4.0);
    /// assert_eq!(flow.step((0, 0)), Some(Step::new(0, 1)));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The query lacks a goal or does not fit the level; a limit was reached; or it was cancelled.
    pub fn flow(&self, query: &Query) -> Result<Flow> {
        self.flow_within(query, f64::INFINITY)
    }

    /// The part of the [`flow`](Self::flow) that costs at most `max_cost`. Only cells near enough to the goal are looked
    /// at, unless free tiles, portals or instant throws make any cell near.
    ///
    /// # Errors
    /// As for [`flow`](Self::flow), or `max_cost` is negative or not a number.
    pub fn flow_within(&self, query: &Query, max_cost: f64) -> Result<Flow> {
        self.level().require_one_walker("a flow")?;
        let on_a_copy = || {
            let solver = Self::new(query.overlay.written_into(self.level(), &[])?);
            let flow = solver.flow_within(&Query { starts: Vec::new(), ..query.plain() }, max_cost)?;
            Ok(Flow { overlay: query.overlay.clone(), version: self.history.version(), ..flow })
        };
        if query.overlay.unit_count() > 0 {
            return on_a_copy();
        }
        let task = query.sourceless_task(self.level())?;
        task.require_goal()?;
        let surcharges = query.overlay.surcharges(self.level(), &[])?;
        let task = Task { surcharges: surcharges.as_ref(), ..task };
        let source_costs = source_costs(query, self, task, false)?;
        let task = Task { source_costs: source_costs.as_ref(), ..task };
        let (job, mut meter, mut memory) = (self.job(task), Meter::new(query), StepperMemory::default());
        let (ceiling, unchanging) = (ceiling(&job, max_cost)?, self.unchanging_for(query));
        let table = match unchanging {
            Some(_) => Some(Table::States(Default::default())),
            None => Table::new(&job, &self.tables, ceiling, &mut memory, &mut meter)?,
        };
        let Some(table) = table else { return on_a_copy() };
        let frame = if let Table::Cells(map) = &table { map.frame() } else { None };
        let mut flow = Flow {
            job: OwnedJob::new(self, &task).keeping_layer(frame),
            version: self.history.version(),
            max_cost,
            overlay: query.overlay.clone(),
            table,
            ceiling,
            query: Query { starts: Vec::new(), ..query.clone() },
            survival: None,
            detours: None,
            exceptions: FxHashMap::default(),
            memory: Mutex::default(),
            relaxed: OnceLock::new(),
            changing: None,
            keeps_tiles: unchanging.is_some(),
        };
        if let Some(solver) = unchanging {
            return Ok(Flow { changing: Some(Box::new(flow)), ..solver.flow_within(query, max_cost)? });
        }
        if !job.is_timeless() || flow.table.is_empty() {
            flow.add_detours(&job, Stepper::resume(job.model, job.schedule()?, &task, &mut memory), &mut meter)?;
        }
        // A table by cell has no expression to fail, and no cost near the limit.
        if job.has(Feature::PayStart) && matches!(flow.table, Table::States(_)) {
            for (cell, next) in flow.table.starts(job.model.grid()).filter_map(|cell| Some((cell, flow.first(cell)?))) {
                in_range(&job, capped_sum(next.cost, job.start_price(cell)?).min(ceiling))?;
            }
        }
        Ok(Flow { memory: Mutex::new(memory), ..flow })
    }
}

impl Flow {
    /// What a route that starts on a cell costs; `None` if there is none, it is out of range or the cell is off the map.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<Cost> {
        self.paid_first(cell.into()).map(|(price, next)| Cost(price + next.cost + self.job.offset()))
    }

    /// The first step of that route; `None` if there is no route or the goal holds on the cell.
    ///
    /// Going from cell to cell by these steps is right unless the flow [depends on state](Self::depends_on_state).
    pub fn step(&self, cell: impl Into<Cell>) -> Option<Step> {
        let cell = cell.into();
        self.advice(cell, self.paid_first(cell)?.1).step
    }

    /// Every first step from a cell that leads on to the goal within range, each with what the whole way then costs,
    /// cheapest first. A unit whose best step is taken by another can use the next.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver, Step};
    ///
    /// let flow = Solver::new(Level::from_map("..G\n.3.").build()?).flow(&Query::default())?;
    /// let steps: Vec<_> = flow.steps((1, 0))?.iter().map(|it| (it.step.unwrap(), it.cost.as_f64())).collect();
    /// assert_eq!(steps, [(Step::new(1, 0), 1.0), (Step::new(-1, 0), 3.0), (Step::new(0, 1), 5.0)]);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// Where time or state matters, a search reached a limit or was cancelled.
    pub fn steps(&self, cell: impl Into<Cell>) -> Result<Vec<Advice>> {
        let at = cell.into();
        let Some((price, best)) = self.paid_first(at) else { return Ok(Vec::new()) };
        // A dearer way may lead back through this cell.
        let flow = self.changing.as_deref().filter(|it| it.job.model.kind_at(at).becomes.is_some()).unwrap_or(self);
        let job = flow.job.job();
        flow.with_stepper(&job, |mut stepper| {
            let Some(state) = stepper.start(at, job.task.tick) else { return Ok(Vec::new()) };
            let choices = stepper.choices(state).chain([WAIT]);
            let made = Vec::from_iter(choices.filter_map(|it| Some((it, stepper.act(at, state, it, job.task.tick)?))));
            let walkers = Vec::from_iter(made.iter().map(|(_, it)| (it.rest, it.to, job.task.tick + it.ticks)));
            let onward = made.iter().zip(flow.resolve(&job, stepper, &walkers)?);
            let mut ways = Vec::from_iter(onward.filter_map(|(&(choice, made), next)| {
                let own = Next { cost: capped_sum(next?.cost, made.price), choice: Some(choice) };
                Some(if own.choice == best.choice { best } else { Next { cost: own.cost.max(best.cost), ..own } })
            }));
            ways.iter_mut().for_each(|way| way.cost = capped_sum(price, way.cost));
            ways.retain(|way| way.cost <= self.ceiling);
            ways.sort_by_key(|way| (Cost(way.cost), way.choice != best.choice));
            ways.into_iter().map(|way| in_range(&job, way.cost).map(|()| self.advice(at, way))).collect()
        })
    }

    /// A cheapest route from a cell that has a [`cost`](Self::cost).
    pub fn route_from(&self, cell: impl Into<Cell>) -> Option<Route> {
        let (start, job) = (cell.into(), self.job.job());
        let (_, mut next) = self.paid_first(start)?;
        let mut follow = |mut stepper: Stepper| {
            let (mut state, mut route) = (stepper.start(start, job.task.tick)?, job.new_route(start, 0));
            while let Some(choice) = next.choice {
                let made = stepper.attempt(route.end(), state, choice)?;
                route.push_step(job.model.topology.step(route.end(), choice), made.rest, made.ticks, made.price);
                let (grid, tick) = (job.model.grid(), job.task.tick + route.ticks());
                let detour = self.detours.as_ref().and_then(|it| it.get(grid, made.rest, made.to, tick));
                (state, next) = (made.to, detour.or_else(|| self.table.get(grid, made.rest, made.to))??);
            }
            Some(route)
        };
        self.with_stepper(&job, |stepper| Ok(follow(stepper))).ok()?
    }

    /// The cells that have a cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Cost)> + '_ {
        self.table.starts(self.job.model.grid()).filter_map(|cell| Some((cell, self.cost(cell)?)))
    }

    /// Every cell's [`cost`](Self::cost), at index `(z * height + y) * width + x`; infinity where it has none.
    pub fn to_vec(&self) -> Vec<f64> {
        let grid = self.job.model.grid();
        let mut costs = vec![f64::INFINITY; grid.area()];
        self.cells().for_each(|(cell, cost)| costs[grid.index(cell)] = cost.0);
        costs
    }

    /// Every cell's [`step`](Self::step), in the order of [`to_vec`](Self::to_vec).
    pub fn to_steps(&self) -> Vec<Option<Step>> {
        let grid = self.job.model.grid();
        (0..grid.area()).map(|index| self.step(grid.cell(index))).collect()
    }

    /// For every cell, in the order of [`to_vec`](Self::to_vec), the index of the cell that its [`step`](Self::step) enters
    /// before any hop. That is its own for a wait, and -1 where it has no step.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let flow = Solver::new(Level::from_map("G..#").build()?).flow(&Query::default())?;
    /// assert_eq!(flow.to_vec(), [0.0, 1.0, 2.0, f64::INFINITY]);
    /// assert_eq!(flow.to_next_indices(), [-1, 0, 1, -1]);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    pub fn to_next_indices(&self) -> Vec<i32> {
        let (level, grid) = (&self.job.model.level, self.job.model.grid());
        let next = |cell| {
            let step = self.step(cell)?;
            Some(grid.index((0..step.length()).try_fold(cell, |at, _| level.neighbour(at, step))?) as i32)
        };
        (0..grid.area()).map(|index| next(grid.cell(index)).unwrap_or(-1)).collect()
    }

    /// Whether the tick, or what the walker carries or has changed, can change the way on. If so, a unit that is under
    /// way must ask [`advise`](Self::advise).
    pub fn depends_on_state(&self) -> bool {
        keeps_state(&self.job.job()) || self.changing.is_some()
    }

    /// What to do for a walker at rest on a cell at a tick; `None` if it has no route within range.
    ///
    /// It is a look-up unless a danger is in the way, or no walker that sets out as the flow's query says gets into that
    /// state. The cell's `do` does not run again, and the board is as first drawn: where tiles change or crates move,
    /// ask [`advise_after`](Self::advise_after).
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver, Step, Tile, Walker};
    ///
    /// let level = Level::from_map("k..DG")
    ///     .legend('k', Tile::floor().with_key("brass"))
    ///     .legend('D', Tile::floor().with_door("brass"));
    /// let flow = Solver::new(level.build()?).flow(&Query::default())?;
    /// assert_eq!(flow.step((2, 0)), Some(Step::new(-1, 0)));
    /// let advice = flow.advise((2, 0), &Walker::default().with_key("brass"), 0)?.unwrap();
    /// assert_eq!(advice.step, Some(Step::new(1, 0)));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The cell is a wall or off the map, or the walker does not fit the level; the level has chasers, whose places only
    /// `advise_after` knows; or a search reached a limit or was cancelled.
    pub fn advise(&self, cell: impl Into<Cell>, walker: &Walker, tick: u64) -> Result<Option<Advice>> {
        let (at, own) = (cell.into(), self.job.job());
        let query = Query::default().with_start(at).with_walker(walker.clone()).with_tick(tick);
        query.open_task(&own.model.level)?;
        if own.has(Feature::Chasers) {
            return Err(Error::invalid("advice for a cell cannot know where the chasers are")
                .with_help("give the steps that led there"));
        }
        if !keeps_state(&own) {
            return Ok(self.first(at).map(|next| self.advice(at, next)));
        }
        let job = Job::new(own.model, Task { walker, tick, ..own.task });
        self.with_stepper(&job, |mut stepper| match stepper.resting(at, tick) {
            Some(state) => self.advise_state(&job, stepper, (at, state, tick)),
            None => Ok(None),
        })
    }

    /// What to do for a walker that set out from `start` as the flow's query says, and has made these steps, each so many
    /// times. This allows for the tiles that it has changed and the crates that it has pushed.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver, Step, Tile};
    ///
    /// let level = Level::from_map("Gc.").legend('c', Tile::floor().with_becomes('#'));
    /// let flow = Solver::new(level.build()?).flow(&Query::default())?;
    /// let (west, east) = (Step::new(-1, 0), Step::new(1, 0));
    /// assert_eq!(flow.advise_after((2, 0), [(west, 1)])?.unwrap().step, Some(west));
    /// assert_eq!(flow.advise_after((2, 0), [(west, 1), (east, 1)])?, None);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The start or a step is not allowed; or a search reached a limit or was cancelled.
    pub fn advise_after(
        &self,
        start: impl Into<Cell>,
        steps: impl IntoIterator<Item = (Step, u64)>,
    ) -> Result<Option<Advice>> {
        let flow = self.changing.as_deref().unwrap_or(self);
        let (mut at, job, steps) = (start.into(), flow.job.job(), Vec::from_iter(steps));
        let (mut has_strayed, mut has_changed) = (false, false);
        Query::default().with_start(at).open_task(&job.model.level)?;
        flow.with_stepper(&job, |mut stepper| {
            let (mut tick, mut meter) = (job.task.tick, Meter::new(&self.query));
            let mut state = stepper.start(at, tick).ok_or_else(|| Error::invalid("entering the start is fatal"))?;
            for (nth, step) in (1u64..).zip(steps.into_iter().flat_map(|(step, times)| (0..times).map(move |_| step))) {
                meter.expand(1)?;
                let choice = stepper.choice_of(at, state, step.taken_at(at));
                let made = choice.and_then(|choice| stepper.act(at, state, choice, tick));
                let made = made.ok_or_else(|| Error::invalid(format!("move {nth}, {step}, is not allowed")))?;
                if flow.keeps_tiles && choice != Some(WAIT) {
                    has_strayed |= self.first(at).and_then(|next| next.choice) != choice;
                    has_changed |= made.to.inventory != state.inventory;
                }
                (at, state, tick) = (made.rest, made.to, tick + made.ticks);
            }
            // The flow's own way never comes back to a cell.
            if flow.keeps_tiles && !(has_strayed && has_changed) {
                return Ok(self.first(at).map(|next| self.advice(at, next)));
            }
            flow.advise_state(&job, stepper, (at, state, tick))
        })
    }

    fn advise_state(&self, job: &Job, stepper: Stepper, walker: (Cell, State, u64)) -> Result<Option<Advice>> {
        let next = self.resolve(job, stepper, &[walker])?[0];
        next.map(|next| in_range(job, next.cost).map(|()| self.advice(walker.0, next))).transpose()
    }

    /// The price of starting on a cell and the way on from it, if the two together are within range.
    #[inline(always)]
    fn paid_first(&self, cell: Cell) -> Option<(f64, Next)> {
        let (model, next) = (&self.job.model, self.first(cell)?);
        if !model.level.moves().pay_start {
            return Some((0.0, next));
        }
        let price = model.literal_cost(cell).map(|cost| cost + self.job.extra_cost(cell));
        let price = price.or_else(|| self.job.job().start_price(cell).ok())?;
        (price + next.cost <= self.ceiling).then_some((price, next))
    }

    #[inline(always)]
    fn first(&self, cell: Cell) -> Option<Next> {
        let grid = self.job.model.grid();
        let index = grid.contains(cell).then(|| grid.index(cell) as u32)?;
        match self.exceptions.get(&index) {
            Some(&next) => next,
            None => self.table.start(grid, cell).map(|(_, next)| next),
        }
    }

    #[inline]
    fn advice(&self, at: Cell, Next { cost, choice }: Next) -> Advice {
        Advice {
            cost: Cost(cost + self.job.offset()),
            step: choice.map(|choice| self.job.model.topology.step(at, choice)),
        }
    }

    fn with_stepper<T>(&self, job: &Job, work: impl FnOnce(Stepper) -> Result<T>) -> Result<T> {
        let schedule = job.schedule()?;
        // A table by cell alone needs no numbering of inventories, so threads need not take turns.
        if (self.keeps_tiles || matches!(self.table, Table::Cells(_))) && self.detours.is_none() {
            return work(Stepper::new(job.model, schedule, &job.task, &mut StepperMemory::default()));
        }
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        work(Stepper::resume(job.model, schedule, &job.task, &mut memory))
    }

    /// Finds the starts whose way in the table is not survived, and their true ways.
    fn add_detours(&mut self, job: &Job, mut stepper: Stepper, meter: &mut Meter) -> Result<()> {
        let (grid, tick, mut walkers) = (job.model.grid(), job.task.tick, Vec::new());
        let survival = Survival::new(job, &self.table, &mut stepper)?;
        for cell in self.table.starts(grid) {
            let index = grid.index(cell) as u32;
            let entry = self.table.start(grid, cell).map(|(entry, _)| entry);
            let holds =
                entry.map_or(!self.table.is_empty(), |entry| survival.holds(job, stepper.schedule, entry, tick));
            if !holds || stepper.schedule.is_hot(index, tick) {
                self.exceptions.insert(index, None);
                walkers.extend(stepper.start(cell, tick).map(|state| (cell, state, tick)));
            }
        }
        self.survival = Some(survival);
        let detours = self.search(job, stepper, &walkers, meter)?;
        for (at, state, _) in walkers {
            let next = detours.get(grid, at, state, tick).flatten();
            next.map_or(Ok(()), |next| in_range(job, next.cost))?;
            self.exceptions.insert(state.cell, next);
        }
        self.detours = Some(detours);
        Ok(())
    }

    /// The way on for each of some walkers, given as a cell, a state and a tick.
    fn resolve(&self, job: &Job, stepper: Stepper, walkers: &[(Cell, State, u64)]) -> Result<Vec<Option<Next>>> {
        let known =
            |&walker| if let Estimate::Exact(next) = self.estimate(job, &stepper, walker) { Some(next) } else { None };
        if let Some(all) = walkers.iter().map(known).collect() {
            return Ok(all);
        }
        let detours = self.search(job, stepper, walkers, &mut Meter::new(&self.query))?;
        Ok(walkers.iter().map(|&(at, state, tick)| detours.get(job.model.grid(), at, state, tick).flatten()).collect())
    }

    fn search(
        &self,
        job: &Job,
        mut stepper: Stepper,
        walkers: &[(Cell, State, u64)],
        meter: &mut Meter,
    ) -> Result<Detours> {
        stepper.keeps_tiles = self.keeps_tiles;
        let estimate = |stepper: &Stepper, walker| self.estimate(job, stepper, walker);
        Detours::search(StateGraph::with_stepper(job, stepper), walkers, self.ceiling, estimate, meter)
    }

    /// What is known of a walker's way on without a search.
    fn estimate(&self, job: &Job, stepper: &Stepper, (at, state, tick): (Cell, State, u64)) -> Estimate {
        let (grid, own) = (job.model.grid(), self.job.walker());
        // A key that no tile names is no part of a state.
        let is_told_apart = |key: &String| {
            job.model.rules.keys.find(key).is_some() || job.task.walker.keys.contains(key) == own.keys.contains(key)
        };
        let is_covered = job.task.keys.iter().all(is_told_apart);
        if let Some(next) = self.detours.as_ref().filter(|_| is_covered).and_then(|it| it.get(grid, at, state, tick)) {
            return Estimate::Exact(next);
        }
        let Some(entry) = self.table.entry(grid, at, state).filter(|_| is_covered) else {
            let heuristic = self.relaxed.get_or_init(|| relaxed_costs(job))[state.cell as usize];
            return Estimate::AtLeast(heuristic * (1.0 - 2e-9));
        };
        // A dearer source may be fewer ticks away.
        let least_ticks = |cost| self.table.least_ticks(cost - job.task.source_costs.map_or(0.0, |it| it.most));
        let is_in_time = |cost| job.task.by.is_none_or(|by| tick <= by && least_ticks(cost) <= by - tick);
        match entry {
            Some((entry, next))
                if self.survival.as_ref().is_none_or(|it| it.holds(job, stepper.schedule, entry, tick)) =>
            {
                Estimate::Exact(Some(next))
            }
            Some((_, next)) if is_in_time(next.cost) => Estimate::AtLeast(next.cost),
            _ => Estimate::Exact(None),
        }
    }
}

/// Whether more than the cell matters.
fn keeps_state(job: &Job) -> bool {
    !(job.is_timeless() && (job.is_memoryless() || CostMap::suits(job)))
}

impl fmt::Debug for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.cells()).finish()
    }
}
