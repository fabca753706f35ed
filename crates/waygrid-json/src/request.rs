//! One request, and the calls whose meaning every interface shares.

use std::borrow::Cow;

use waygrid::{
    Cell, Error, Level, Limit, Outcome, Profiles, Query, Replay, Result, Route, Search, Solver, Status, Step, Ties,
    Turn,
};

use crate::Costs;

/// The most cells in a list that has one for each tick.
const MOST_TICKS: u64 = 1 << 24;

/// A query with the options that depend on the level, and with lists of starts and goals that may be empty.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The profile to use in place of the plain level.
    pub profile: Option<String>,
    /// Set its starts and targets through [`set_starts`](Self::set_starts) and [`set_goals`](Self::set_goals).
    pub query: Query,
    /// Whether the route must end where no danger or other unit comes later.
    pub safe: bool,
    /// Whether a goal that is out of reach gives a route to the nearest place.
    pub nearest: bool,
    /// The time after which a plan is improved no more.
    #[cfg(feature = "json")]
    pub seconds: Option<f64>,
    /// How many threads work on a plan: 1 by default, and with 0 one for each core.
    #[cfg(feature = "json")]
    pub threads: Option<usize>,
    /// What measures `seconds`, where the system has no clock.
    #[cfg(feature = "json")]
    pub clock: Option<crate::Clock>,
    has_no_starts: bool,
    has_no_goals: bool,
}

/// A route, and what is known of it.
#[derive(Clone, Debug)]
pub struct Found {
    /// The route.
    pub route: Route,
    /// False for a nearest approach, and for the route so far of a search that has not ended.
    pub reaches_goal: bool,
    /// It costs at most 1 + this times the cheapest.
    pub slack: f64,
}

impl Found {
    /// `None` if there is no route.
    pub fn of(outcome: Outcome) -> Option<Self> {
        let (reaches_goal, slack) = (outcome.status() == Status::Solved, outcome.slack());
        Some(Self { route: outcome.into_route()?, reaches_goal, slack })
    }

    /// A route that stops short of the goal.
    pub fn partial(route: Route) -> Self {
        Self { route, reaches_goal: false, slack: 0.0 }
    }
}

/// A cheapest route.
impl From<Route> for Found {
    fn from(route: Route) -> Self {
        Self { route, reaches_goal: true, slack: 0.0 }
    }
}

/// Where a team's walkers and the chasers stand.
#[derive(Clone, Debug, Default)]
pub struct Figures {
    /// Each walker's own cell, or `None` once it has left the board. It is empty without a team.
    pub places: Vec<Option<Cell>>,
    /// Each chaser's cell.
    pub chasers: Vec<Cell>,
}

impl Figures {
    /// After the last legal action.
    pub fn after(level: &Level, replay: &Replay) -> Self {
        if level.team().is_none() && level.chasers().is_empty() {
            return Self::default();
        }
        let end = replay.snapshot(level, replay.actions().len());
        Self { places: end.walkers().filter(|_| level.team().is_some()).collect(), chasers: end.chasers().to_vec() }
    }
}

/// The solver of a profile, or of the level itself.
pub fn solver_of<'a>(profiles: &'a Profiles, profile: Option<&str>) -> Result<&'a Solver> {
    profile.map_or(Ok(profiles.base()), |name| profiles.get(name))
}

/// Where a route's walker is at each tick, as other walkers see it: an action's end counts from its first tick.
/// Of a team, it is walker 0.
pub fn cells_by_tick(route: &Route) -> Result<Vec<Cell>> {
    if route.ticks() > MOST_TICKS {
        let message = format!("a list of the cell at each tick is past the limit of {MOST_TICKS} ticks");
        return Err(Error::limit(Limit::Range, message));
    }
    let mut cells = vec![route.start()];
    for action in route.actions() {
        let at = if action.step.walker().is_some_and(|walker| walker > 0) { cells[cells.len() - 1] } else { action.to };
        cells.resize((action.tick - route.start_tick()) as usize + 1, at);
    }
    Ok(cells)
}

impl From<Query> for Request {
    fn from(query: Query) -> Self {
        Self { query, ..Self::default() }
    }
}

impl Request {
    /// `None` stands for the level's. An empty list leaves no route.
    pub fn set_starts(&mut self, cells: Option<Vec<Cell>>) {
        self.has_no_starts = cells.as_ref().is_some_and(Vec::is_empty);
        self.query.starts = cells.unwrap_or_default();
    }

    /// `None` stands for the level's. An empty list leaves no route.
    pub fn set_goals(&mut self, cells: Option<Vec<Cell>>) {
        self.has_no_goals = cells.as_ref().is_some_and(Vec::is_empty);
        self.query.targets = cells.unwrap_or_default();
    }

    /// Whether `Solver::solve` answers its [query](Self::query_on) as [`solve`](Self::solve) does.
    pub fn is_plain_query(&self) -> bool {
        !self.nearest && !self.lacks_ends()
    }

    pub(crate) fn lacks_ends(&self) -> bool {
        self.has_no_starts || self.has_no_goals
    }

    /// The solver of its profile, for any call but a plan.
    pub fn solver<'a>(&self, profiles: &'a Profiles) -> Result<&'a Solver> {
        #[cfg(feature = "json")]
        self.refuse_effort()?;
        solver_of(profiles, self.profile.as_deref())
    }

    /// What to ask a solver, for a call that has no answer without a start and a goal.
    pub fn query_on(&self, solver: &Solver) -> Result<Cow<'_, Query>> {
        match self.lacks_ends() {
            true => Err(Error::invalid("this call takes no empty list of starts or goals")),
            false => Ok(self.with_goal_of(solver)),
        }
    }

    /// Its query, with `safe` in the goal.
    #[inline]
    pub fn with_goal_of(&self, solver: &Solver) -> Cow<'_, Query> {
        match self.safe {
            true => Cow::Owned(self.query.clone().with_goal(solver.level().goal().clone().with_safe(true))),
            false => Cow::Borrowed(&self.query),
        }
    }

    /// A cheapest route, or with [`nearest`](Self::nearest) one that gets as close as can be.
    #[inline]
    pub fn solve(&self, solver: &Solver) -> Result<Option<Found>> {
        Ok(self.outcome(solver)?.and_then(Found::of))
    }

    /// The same in the library's own type; `None` if there is nothing to search for.
    #[inline]
    pub fn outcome(&self, solver: &Solver) -> Result<Option<Outcome>> {
        if self.lacks_ends() {
            return Ok(None);
        }
        let query = self.with_goal_of(solver);
        // The lite module has no fields to find the nearest place with.
        let is_nearest = self.nearest && cfg!(feature = "json");
        if is_nearest { solver.solve_nearest(&query) } else { solver.solve(&query) }.map(Some)
    }

    /// The cost of the route that [`solve`](Self::solve) gives.
    pub fn cost(&self, solver: &Solver) -> Result<Option<f64>> {
        let cost = match self.is_plain_query() {
            true => solver.cost(&self.with_goal_of(solver))?,
            false => self.solve(solver)?.map(|found| found.route.cost()),
        };
        Ok(cost.map(f64::from))
    }

    /// `None` if there is no route to search for.
    pub fn begin(&self, solver: &Solver) -> Result<Option<Search>> {
        self.with_ends(solver, |query| solver.begin(query))
    }

    /// All the cheapest routes; `None` if there is none.
    pub fn ties(&self, solver: &Solver) -> Result<Option<Ties>> {
        self.with_ends(solver, |query| solver.ties(query)).map(Option::flatten)
    }

    /// Whether walls on these cells would take away a start's last route.
    pub fn would_cut(&self, solver: &Solver, cells: impl IntoIterator<Item = Cell>) -> Result<bool> {
        Ok(self.with_ends(solver, |query| solver.would_cut(query, cells))?.unwrap_or(false))
    }

    fn with_ends<T>(&self, solver: &Solver, ask: impl FnOnce(&Query) -> Result<T>) -> Result<Option<T>> {
        if self.nearest {
            return Err(Error::invalid("this call does not take `nearest`"));
        }
        (!self.lacks_ends()).then(|| ask(&self.with_goal_of(solver))).transpose()
    }

    /// The cost from the starts to each cell, up to `max_cost`.
    pub fn field(&self, solver: &Solver, max_cost: f64) -> Result<Costs> {
        let field = (!self.has_no_starts).then(|| solver.field_within(&self.query, max_cost));
        Ok(Costs::of_field(solver, field.transpose()?))
    }

    /// The cost and the next step from each cell to the goal, up to `max_cost`.
    pub fn flow(&self, solver: &Solver, max_cost: f64) -> Result<Costs> {
        let flow = (!self.has_no_goals).then(|| solver.flow_within(&self.with_goal_of(solver), max_cost));
        Ok(Costs::of_flow(solver, flow.transpose()?))
    }

    /// The one cell that the walker is on.
    pub fn start(&self, solver: &Solver) -> Result<Cell> {
        let is_own = self.has_no_starts || !self.query.starts.is_empty();
        match if is_own { &self.query.starts } else { solver.level().starts() } {
            &[start] => Ok(start),
            starts => Err(Error::invalid(format!("this call needs one start, and there are {}", starts.len()))),
        }
    }

    /// What a walker may do and survive, each with the cell that it is done from.
    pub fn legal_steps<'a>(&self, solver: &'a Solver) -> Result<impl Iterator<Item = (Step, Cell)> + use<'a>> {
        let start = self.start(solver)?;
        let own_cell = |step: Step| Some(solver.level().team()?.walkers.get(step.walker()?)?.at[0]);
        Ok(solver.legal_steps(&self.query)?.into_iter().map(move |step| (step, own_cell(step).unwrap_or(start))))
    }

    /// Whether the one start sees the one goal.
    pub fn line_of_sight(&self, solver: &Solver) -> Result<bool> {
        let &[to] = &self.query.targets[..] else { return Err(Error::invalid("`to` must be one cell")) };
        solver.has_line_of_sight(&self.query, self.start(solver)?, to)
    }

    /// The cells that the one start sees.
    pub fn field_of_view(&self, solver: &Solver, radius: f64) -> Result<Vec<Cell>> {
        solver.field_of_view(&self.query, self.start(solver)?, radius)
    }

    /// Plays steps, each so many times, from the first start.
    pub fn replay(&self, solver: &Solver, steps: Vec<(Step, u64)>) -> Result<Replay> {
        let first = self.query.starts.first().or(solver.level().starts().first());
        let query = self.query_on(solver)?;
        solver.level().replay(&query, first.copied().map_or_else(|| self.start(solver), Ok)?, steps)
    }

    /// Plays one step; `None` if it is not legal.
    pub fn take_step(&self, solver: &Solver, step: Step) -> Result<Option<Turn>> {
        let Some(mut turn) = solver.level().take_step(&*self.query_on(solver)?, step)? else { return Ok(None) };
        // The new level leaves its goal to the query, which a request cannot say in full.
        let goal = turn.query.goal.clone().unwrap_or_default();
        turn.level = turn.level.map(|level| level.into_builder().goal(goal).build()).transpose()?;
        Ok(Some(turn))
    }
}
