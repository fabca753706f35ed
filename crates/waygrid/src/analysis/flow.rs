//! The cost to the goal and the next step, from everywhere.

use std::fmt;

use super::errand::{Errand, ceiling, in_range, route_of};
use super::explore::explore;
use super::graph::{Graph, NO_NODE, NodeId};
use super::sweep::Sweep;
use crate::error::Result;
use crate::level::{Cell, Step, Walker};
use crate::model::{Finish, Heading, Inventories, State, Stepper, StepperMemory};
use crate::query::{Query, Task};
use crate::route::{Cost, Route};
use crate::search::{Answer, Job, Meter, Scratch, Tables, plan};
use crate::solver::Solver;

/// The cost to the goal and the next step from every cell, so that many units share one search. See [`Solver::flow`].
///
/// It describes the level as it was when it was made. Editing the solver while one is kept copies the level once.
pub struct Flow {
    errand: Errand,
    ceiling: f64,
    /// The budget and the switch of the query, for searches that [`advise`](Self::advise) has to add.
    bounds: Query,
    ways: Ways,
}

enum Ways {
    Swept(Sweep),
    /// Turned round, with its starts row by row.
    Graphed(Box<(Graph, Inventories)>),
}

/// What a walker should do next. See [`Flow::advise`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// What the rest of the way costs.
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
        let task = query.open_task(self.level())?;
        task.require_goal()?;
        let (job, mut meter) = (self.job(task), Meter::new(query));
        let ceiling = ceiling(&job, max_cost)?;
        let ways = if ceiling == f64::INFINITY && Sweep::is_exact(&job) {
            let finish = Finish::new(&self.model, &task);
            let goals = all_cells(&job).filter(|&cell| finish.is_near(cell));
            Ways::Swept(Sweep::run::<true>(&job, goals, &mut meter)?)
        } else {
            let mut memory = StepperMemory::default();
            let mut stepper = Stepper::new(&self.model, self.model.schedule()?, &task, &mut memory);
            let grid = self.model.grid();
            let starts = all_cells(&job).filter(|&cell| !self.model.is_obstructed(cell, &self.model.first_board()));
            let bounds = crate::search::relaxed_costs(&job);
            let admits = |cell, tick, _| {
                bounds[grid.index(cell)] <= ceiling * (1.0 + 1e-9) && task.by.is_none_or(|by| tick <= by)
            };
            let mut graph = explore(&job, &mut stepper, starts, admits, &mut meter)?;
            graph.turn_round(&job, ceiling, &mut meter)?;
            Ways::Graphed(Box::new((graph, memory.inventories)))
        };
        let bounds = Query { budget: query.budget, cancel: query.cancel.clone(), ..Query::default() };
        Ok(Flow { errand: Errand::new(self, &task), ceiling, bounds, ways })
    }
}

impl Flow {
    /// What a route that starts on a cell costs; `None` if there is none, it is out of range or the cell is off the map.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<Cost> {
        self.first_advice(cell.into()).map(|advice| advice.cost)
    }

    /// The first step of that route; `None` if there is no route or the goal holds on the cell.
    ///
    /// Going from cell to cell by these steps is right unless the flow [depends on state](Self::depends_on_state).
    pub fn step(&self, cell: impl Into<Cell>) -> Option<Step> {
        self.first_advice(cell.into())?.step
    }

    /// A cheapest route from a cell that has a [`cost`](Self::cost).
    pub fn route_from(&self, cell: impl Into<Cell>) -> Option<Route> {
        let (cell, job) = (cell.into(), self.errand.job());
        self.cost(cell)?;
        match &self.ways {
            Ways::Swept(sweep) => route_of(&job, cell, sweep.trace::<true>(job.model, cell).map(|(step, _)| step)),
            Ways::Graphed(graphed) => {
                let way = graphed.0.lineage(start_on(&graphed.0, job.model.grid().index(cell))?);
                route_of(&job, cell, way.filter(|(_, node)| !node.is_goal).map(|(_, node)| node.choice))
            }
        }
        .ok()
    }

    /// The cells that have a cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Cost)> + '_ {
        let grid = self.errand.model.grid();
        let (listed, sweep) = match &self.ways {
            Ways::Swept(sweep) => (&[][..], Some(sweep)),
            Ways::Graphed(graphed) => (&graphed.0.nodes[..graphed.0.starts], None),
        };
        let listed = listed.iter().filter(|node| node.cost.is_finite());
        let scanned = (0..grid.area()).map_while(move |index| Some((index, sweep?.cost(index))));
        let scanned = scanned.filter_map(|(index, cost)| Some((index, cost?)));
        let costs = listed.map(|node| (node.cell as usize, node.cost)).chain(scanned);
        costs.map(|(index, cost)| (grid.cell(index), Cost(cost)))
    }

    /// Whether the tick or the walker's keys, colour, abilities or heading can change the way on. If so, a unit that is
    /// under way must ask [`advise`](Self::advise).
    pub fn depends_on_state(&self) -> bool {
        let job = self.errand.job();
        !(job.is_timeless() && job.is_memoryless())
    }

    /// What to do for a walker at rest on a cell at a tick; `None` if it has no route within range.
    ///
    /// It is a look-up for a walker that set out, from any cell, as the flow's query says. Another takes a search.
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
    /// The cell is a wall or off the map, or the walker does not fit the level; or a search reached a limit or was cancelled.
    pub fn advise(&self, cell: impl Into<Cell>, walker: &Walker, tick: u64) -> Result<Option<Advice>> {
        let (cell, general) = (cell.into(), self.errand.job());
        let query = self.bounds.clone().with_start(cell).with_walker(walker.clone()).with_tick(tick);
        query.open_task(&general.model.level)?;
        let Ways::Graphed(graphed) = &self.ways else { return Ok(self.first_advice(cell)) };
        let (graph, inventories) = &**graphed;
        let job = Job::new(general.model, Task { starts: &query.starts, walker, tick, ..general.task });
        let mut memory = StepperMemory::default();
        let mut stepper = Stepper::new(job.model, job.model.schedule()?, &job.task, &mut memory);
        let Some(state) = stepper.start(cell, tick) else { return Ok(None) };
        // A key that no tile names is no part of a state.
        let is_told_apart = |key: &String| {
            job.model.rules.keys.find(key).is_some()
                || walker.keys.contains(key) == self.errand.walker.keys.contains(key)
        };
        let inventory =
            inventories.find(stepper.inventories, state.inventory).filter(|_| job.task.keys.iter().all(is_told_apart));
        if let Some(id) = inventory.and_then(|inventory| graph.find(cell, State { inventory, ..state }, tick)) {
            let advice = self.advice_at(graph, id);
            advice.map_or(Ok(()), |advice| in_range(&job, advice.cost.0))?;
            return Ok(advice);
        }
        Ok(match plan(&job, &Tables::default(), &mut Scratch::default(), &mut Meter::new(&query))?.0 {
            Answer::Route(route) if route.cost() <= self.ceiling => {
                Some(Advice { cost: route.cost(), step: route.steps().next().map(|(step, _)| step) })
            }
            _ => None,
        })
    }

    fn first_advice(&self, cell: Cell) -> Option<Advice> {
        let index = self.errand.index(cell)?;
        match &self.ways {
            Ways::Swept(sweep) => {
                let choice = sweep.trace::<true>(&self.errand.model, cell).next().map(|(step, _)| step);
                Some(self.advice(sweep.cost(index)?, choice))
            }
            Ways::Graphed(graphed) => self.advice_at(&graphed.0, start_on(&graphed.0, index)?),
        }
    }

    fn advice_at(&self, graph: &Graph, id: NodeId) -> Option<Advice> {
        let node = graph.node(id);
        node.cost.is_finite().then(|| self.advice(node.cost, (node.parent != NO_NODE).then_some(node.choice)))
    }

    fn advice(&self, cost: f64, choice: Option<Heading>) -> Advice {
        Advice { cost: Cost(cost), step: choice.map(|choice| self.errand.step(choice)) }
    }
}

fn all_cells<'a>(job: &Job<'a>) -> impl Iterator<Item = Cell> + use<'a> {
    job.model.level.cells().map(|(cell, _)| cell)
}

fn start_on(graph: &Graph, index: usize) -> Option<NodeId> {
    let found = graph.nodes[..graph.starts].binary_search_by_key(&(index as u32), |node| node.cell);
    found.ok().map(|id| id as NodeId)
}

impl fmt::Debug for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.cells()).finish()
    }
}
