//! What a scene shows besides the level.

use waygrid::{
    Cell, ErrorKind, Field, Level, Outcome, Plan, PlanReplay, Query, Reason, Replay, Result, Route, Solver, Status,
};

use crate::text::words::walker_place;
use crate::text::{Narrator, Problem, no_route, plan_summary, plan_verdict, why_stuck};
use crate::tr;

/// What to lay over a level. The default is nothing.
#[derive(Default)]
pub struct Overlays {
    /// A heading, in place of the level's own title.
    pub title: String,
    /// A sentence or two below the heading.
    pub captions: Vec<String>,
    /// The contest problem that the level was read from.
    pub problem: Option<Problem>,
    /// The solver's route, and how it ends.
    pub route: Option<(Replay, Ending)>,
    /// A user's own route.
    pub user_route: Option<UserRoute>,
    /// A crowd's plan, as the referee played it.
    pub plan: Option<PlanReplay>,
    /// The walkers of a crowd that have no plan together.
    pub blocked: Vec<usize>,
    /// A walker of a crowd to single out and keep in sight.
    pub follow: Option<usize>,
    /// A colouring of the cells.
    pub wash: Option<Wash>,
    /// Whether to draw all of a large map, even if what happens fits in a small part.
    pub whole: bool,
}

/// How the solver's route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With the goal met, or as near to it as can be.
    Arrival,
    /// In a state from which the goal cannot be met.
    Softlock,
    /// Not yet: somebody is playing it.
    Unfinished,
}

/// A user's own route, which may break a rule.
pub struct UserRoute {
    /// The route as the referee played it.
    pub replay: Replay,
    /// The first action after which the cheapest cost is out of reach.
    pub loses_at: Option<usize>,
}

/// A colouring of the cells.
pub enum Wash {
    /// A heat map of each cell's cost, row by row; infinite where it cannot be reached.
    Field(Vec<f64>),
    /// The cells that can be reached.
    Region(Vec<Cell>),
    /// The cells of all the cheapest routes.
    Ties(Vec<Cell>),
}

impl Wash {
    /// The heat map of a field of this level.
    pub fn of_field(level: &Level, field: &Field) -> Self {
        Self::Field(level.cells().map(|(cell, _)| field.cost(cell).map_or(f64::INFINITY, f64::from)).collect())
    }
}

/// What there is to say of a query that has no route. A part that would pass a limit is left out.
pub struct Impasse {
    /// Why there is none.
    pub reason: Option<Reason>,
    /// The cells that can be reached, row by row, by a walker that is in no team.
    pub region: Option<Vec<Cell>>,
}

impl Impasse {
    /// Looks into a query that is known to have no route.
    pub fn find(solver: &Solver, query: &Query) -> Result<Self> {
        let field = solver.level().team().is_none().then(|| within_limits(solver.field(query))).transpose()?;
        let region = field.flatten().map(|field| field.cells().map(|(cell, _)| cell).collect());
        Ok(Self { reason: within_limits(solver.why_not(query))?.flatten(), region })
    }
}

fn within_limits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::Limit(_)) => Ok(None),
        result => result.map(Some),
    }
}

impl Overlays {
    /// The route of an outcome with the answer as the caption; or why there is none, and what can be reached.
    /// A route that does not replay at its cost is an error.
    pub fn of_outcome(solver: &Solver, query: &Query, outcome: &Outcome, problem: Option<Problem>) -> Result<Self> {
        let narrator = Narrator::new(solver, problem);
        let mut overlays = Self { problem, ..Self::default() };
        if outcome.status() != Status::Solved {
            let Impasse { reason, region } = Impasse::find(solver, query)?;
            overlays.captions.push(no_route(reason.as_ref(), problem));
            overlays.wash = region.map(Wash::Region);
        }
        if let Some(replay) = outcome.confirm(solver.level(), query)? {
            let (replay, _) = &*overlays.route.insert((replay, Ending::Arrival));
            let caption = match outcome.status() {
                Status::Solved => narrator.answer(replay),
                _ => tr!(
                    "The nearest is {cell}: {totals}",
                    cell = walker_place(solver.level(), replay.end()),
                    totals = narrator.totals(replay)
                ),
            };
            overlays.captions.push(caption);
        }
        Ok(overlays)
    }

    /// A crowd's plan with its summary as the caption; or the walkers that block each other.
    /// A plan that the referee does not confirm is an error.
    pub fn of_plan(level: &Level, plan: &Plan) -> Result<Self> {
        let replay = (plan.status() != Status::Unreachable).then(|| plan.confirm(level)).transpose()?;
        Ok(Self {
            captions: vec![plan_summary(level, plan)],
            plan: replay,
            blocked: plan.blocked().into(),
            ..Self::default()
        })
    }

    /// A user's own plan, with the verdict as the caption and its first fault marked.
    pub fn of_plan_replay(level: &Level, replay: PlanReplay) -> Self {
        Self { captions: vec![plan_verdict(level, &replay, &tr!("Your plan"))], plan: Some(replay), ..Self::default() }
    }

    /// The way into a softlock, with where it ends and why as the captions.
    pub fn of_softlock(solver: &Solver, query: &Query, route: &Route, problem: Option<Problem>) -> Result<Self> {
        let mut overlays = Self { problem, ..Self::default() };
        let (replay, _) = &*overlays.route.insert((route.confirm(solver.level(), query, false)?, Ending::Softlock));
        let (cell, totals) = (walker_place(solver.level(), route.end()), Narrator::new(solver, problem).totals(replay));
        let cause = Narrator::new(solver, problem).fatal_move(replay)?;
        let why = within_limits(why_stuck(solver, query, replay, problem))?.flatten();
        overlays.captions.push(match solver.level().team() {
            Some(_) => tr!("Softlock after {totals}: the goal is out of reach", totals),
            None => tr!("Softlock at {cell} after {totals}: the goal is out of reach", cell, totals),
        });
        overlays.captions.extend(cause.into_iter().chain(why));
        Ok(overlays)
    }

    /// Has the referee play a route, and shows that.
    pub fn set_route(&mut self, solver: &Solver, query: &Query, route: &Route, ending: Ending) -> Result<&Replay> {
        let replay = solver.level().replay(query, route.start(), route.steps())?;
        Ok(&self.route.insert((replay, ending)).0)
    }
}
