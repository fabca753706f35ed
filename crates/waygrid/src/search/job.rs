//! What a kernel is given, and what it gives back.

use crate::compile::{Compiled, Dangers, EXACT_COSTS, Heading, Stepper, StepperMemory, Tempo};
use crate::error::Result;
use crate::level::{Cell, Step};
use crate::query::Task;
use crate::route::Route;

/// One query on one compiled level.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub map: &'a Compiled,
    pub task: Task<'a>,
    /// If not, a kernel may answer with the cost alone.
    pub wants_route: bool,
}

#[derive(Debug)]
pub(crate) enum Answer {
    Route(Route),
    Cost(f64),
    Unreachable,
    /// The kernel found the job to be beyond it after all, and the next one takes over.
    Declined,
}

/// A step of a route, and the ticks waited before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub wait: u64,
    pub heading: Heading,
}

impl Job<'_> {
    /// Whether the tick makes no difference to anything.
    pub fn is_timeless(&self) -> bool {
        self.map.timing.tempo == Tempo::Still && self.task.by.is_none()
    }

    /// Whether the walker's cell alone, time aside, decides what it can do and whether it has arrived.
    pub fn is_memoryless(&self) -> bool {
        self.map.facts.memoryless() && self.task.keys.is_empty()
    }

    /// Whether the route must end on one of some cells, all of which are walls or pits.
    pub fn goal_is_shut(&self) -> bool {
        let kind = |&cell| self.map.rules.kind(self.map.grid().id(cell));
        let targets = self.task.targets;
        self.task.within == 0 && !targets.is_empty() && targets.iter().map(kind).all(|kind| kind.wall || kind.deadly)
    }

    /// The start and the goal, if the task is just to get from one cell to another.
    pub fn single_pair(&self) -> Option<(Cell, Cell)> {
        match self.task.starts {
            &[start] => Some((start, self.single_target()?)),
            _ => None,
        }
    }

    /// The one cell where the route may end, if there is just one.
    pub fn single_target(&self) -> Option<Cell> {
        match (self.task.targets, self.task.within) {
            (&[target], 0) => Some(target),
            _ => None,
        }
    }

    /// The north-west and south-east corners of the box round all the cells where the route may end.
    pub fn goal_box(&self) -> (Cell, Cell) {
        let (task, grid) = (self.task, self.map.grid());
        let ends = |axis: fn(&Cell) -> u32, side: u32| {
            let along = task.targets.iter().map(axis);
            let last = along.clone().max().unwrap_or(side).saturating_add(task.within);
            (along.min().unwrap_or(0).saturating_sub(task.within), last.min(side - 1))
        };
        let ((west, east), (north, south)) = (ends(|cell| cell.x, grid.width()), ends(|cell| cell.y, grid.height()));
        (Cell::new(west, north), Cell::new(east, south))
    }

    /// The route that legs found by a kernel make, given last first.
    pub fn route(&self, start: Cell, legs_backwards: &[Leg], memory: &mut StepperMemory) -> Result<Route> {
        let no_dangers = Dangers::default();
        let mut stepper = Stepper::new(self.map, &no_dangers, &self.task, memory);
        let broken = || crate::error::Error::invalid("internal error: a search found a route that breaks the rules");
        let mut state = stepper.start(start, self.task.tick).ok_or_else(broken)?;
        let mut route = Route::new(start, self.task.tick, 0);
        for &Leg { wait, heading } in legs_backwards.iter().rev() {
            route.push_straight(Step::WAIT, wait, self.map.level.moves().wait.unwrap_or(0.0));
            state = stepper.waited(state, wait);
            let action = stepper.step(route.end(), state, heading).ok_or_else(broken)?;
            route.push_step(self.map.rules.headings.vector(heading), action.rest, action.ticks, action.price);
            state = action.to;
        }
        Ok(route)
    }
}

/// Turns what a kernel found into an answer.
#[derive(Debug, Default)]
pub(crate) struct Tracer {
    pub stepper: StepperMemory,
    pub legs: Vec<Leg>,
}

impl Tracer {
    /// `trace` lists the route's legs, last first, and returns its start.
    pub fn route(&mut self, job: &Job, trace: impl FnOnce(&mut Vec<Leg>) -> Cell) -> Result<Route> {
        self.legs.clear();
        let start = trace(&mut self.legs);
        job.route(start, &self.legs, &mut self.stepper)
    }

    /// The route if the job wants it, and otherwise its cost.
    pub fn answer(&mut self, job: &Job, cost: f64, trace: impl FnOnce(&mut Vec<Leg>) -> Cell) -> Result<Answer> {
        // A cost that is out of range must reach the planner as it is, not summed again.
        if !job.wants_route || cost > EXACT_COSTS && !job.map.facts.fractions {
            return Ok(Answer::Cost(cost));
        }
        self.route(job, trace).map(Answer::Route)
    }
}
