//! What a kernel is given, and what it gives back.

use std::sync::LazyLock;

use super::board::{Board, Patch};
use super::workspace::{Scratch, Tables};
use crate::error::{Error, Result};
use crate::level::{Cell, LAST_TICK, Step};
use crate::model::{
    Choice, Dynamics, EXACT_COSTS, Feature, Features, Heading, Model, Overlaid, Schedule, Stepper, StepperMemory, WAIT,
};
use crate::query::Task;
use crate::route::Route;

static NO_DANGERS: LazyLock<Schedule> = LazyLock::new(Schedule::default);

/// One query on one level.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub model: &'a Model,
    pub task: Task<'a>,
    /// Of the level and the task, less any that have been lifted.
    pub features: Features,
    /// If not, a kernel may answer with the cost alone.
    pub wants_route: bool,
    /// After so many states, a search may decline.
    pub patience: u64,
    /// The board with the task's surcharges in it, for a kernel that reads the board.
    pub patch: Option<&'a Patch>,
    /// The level's dangers together with the overlay's units.
    pub traffic: Option<&'a Schedule>,
    /// The query's. Only the weighted kernel reads it.
    pub slack: f64,
    /// The route may cost this many times the cheapest. Only the weighted kernel sets it.
    pub weight: f64,
    pub pace: Pace,
}

/// Which part of a search to do. Only `bidirectional`, `astar` and `general` are ever asked for less than the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Whole,
    /// A slice. The planner turns each but the first into the next variant.
    Begin,
    /// A later slice, from where the kernel's memory says that it paused.
    Resume,
    /// No slice: the answer is the route to the reached cell that is nearest to the goal.
    Peek,
}

impl Pace {
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Resume | Self::Peek)
    }
}

#[derive(Debug)]
pub(crate) enum Answer {
    Route(Route),
    Cost(f64),
    Unreachable,
    /// The kernel found the job to be beyond it after all, and the next one takes over.
    Declined,
}

/// An action of a route, and the ticks waited before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub wait: u64,
    pub choice: Choice,
}

impl<'a> Job<'a> {
    #[inline]
    pub fn new(model: &'a Model, task: Task<'a>) -> Self {
        let (moves, mut features) = (model.level.moves(), model.features | Features::of_task(&task));
        if moves.pay_start {
            features = features.with(&[Feature::PayStart]);
        }
        if moves.average && task.surcharges.is_some_and(|it| it.most > 0.0) {
            features = features | Features::MEANS;
        }
        Self {
            model,
            task,
            features,
            wants_route: true,
            patience: u64::MAX,
            patch: None,
            traffic: None,
            slack: 0.0,
            weight: 1.0,
            pace: Pace::Whole,
        }
    }

    #[inline]
    pub fn with_overlay(model: &'a Model, task: Task<'a>, overlaid: &'a Overlaid) -> Self {
        let (job, traffic) =
            (Self::new(model, Task { surcharges: overlaid.surcharges.as_ref(), ..task }), overlaid.traffic.as_ref());
        let of_units = if traffic.is_some() { &[Feature::Units, Feature::PassingDangers][..] } else { &[] };
        Self { features: job.features.with(of_units), traffic, ..job }
    }

    /// The board as this job's walker finds it. Bounds read the level's own.
    #[inline]
    pub(super) fn board(&self, tables: &'a Tables) -> Option<&'a Board> {
        self.patch.map_or_else(|| tables.board(self.model), |patch| patch.board.as_ref())
    }

    /// Whether an avoided cell may give a throw a new place to stop, or hold back a chaser or one walker of a team. If not, the
    /// overlay only makes the level harder.
    pub fn has_new_stops(&self) -> bool {
        self.has(Feature::Surcharges) && self.has_any(Features::of(&[Feature::Throws, Feature::Chasers, Feature::Team]))
    }

    /// How far a cell is from the nearest target, to choose among partial routes.
    pub fn remoteness(&self, cell: Cell) -> (u32, u64) {
        let to = |target: &Cell| {
            let steps = self.model.topology.distance(cell.on_floor(target.z), *target, self.task.metric);
            (cell.z.abs_diff(target.z), steps.unwrap_or(u64::MAX))
        };
        self.task.targets.iter().map(to).min().unwrap_or_default()
    }

    /// The same with no dangers and no deadline.
    pub fn without_time(&self) -> Self {
        let features = self.features.without(Features::TIME.with(&[Feature::SafeGoal, Feature::Units]));
        Self { task: Task { by: None, safe: false, ..self.task }, features, traffic: None, ..*self }
    }

    #[inline(always)]
    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    #[inline]
    pub fn has_any(&self, features: Features) -> bool {
        self.features.has_any(features)
    }

    pub fn schedule(&self) -> Result<&'a Schedule> {
        match self.traffic {
            Some(traffic) => Ok(traffic),
            None if self.has_any(Features::DANGERS) => self.model.schedule(),
            None => Ok(&NO_DANGERS),
        }
    }

    pub fn dynamics(&self) -> Dynamics {
        match self.traffic {
            Some(_) => Dynamics::Changing,
            None if self.has_any(Features::DANGERS) => self.model.timing.dynamics,
            None => Dynamics::Static,
        }
    }

    /// Whether the tick makes no difference to anything.
    pub fn is_timeless(&self) -> bool {
        !self.has_any(Features::TIME)
    }

    /// Whether the walker's cell alone, time aside, decides what it can do and whether it has arrived.
    pub fn is_memoryless(&self) -> bool {
        self.features.is_within(Features::MEMORYLESS)
    }

    /// Whether a step between two tiles that have no rule but a cost takes one tick, pays for the tile entered, and leaves
    /// the walker as it was.
    pub fn has_plain_steps(&self) -> bool {
        use Feature::{Average, Cooldowns, Fences, Hexes, LongSteps, MoveScript, WideWalker, Wrapping};
        let others = Features::of(&[MoveScript, WideWalker, Cooldowns, Hexes, Wrapping, Fences, Average, LongSteps]);
        !self.has_any(Features::HEADING | Features::CHANGES | Features::FIGURES | others)
    }

    /// Whether the route must end on one of some cells, all of which are walls, or pits that no crate can fill.
    pub fn goal_is_shut(&self) -> bool {
        let (targets, has_crates) = (self.task.targets, self.has(Feature::Crates));
        let is_shut = |&cell| self.model.kind_at(cell).wall || self.model.kind_at(cell).deadly && !has_crates;
        let is_avoided = |&cell| self.task.surcharges.is_some_and(|it| it.bars(self.model.grid().index(cell)));
        !self.has(Feature::Team)
            && self.task.within == 0
            && !targets.is_empty()
            && targets.iter().all(|cell| is_shut(cell) || is_avoided(cell))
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

    /// A guess at the steps of a route.
    pub fn span(&self) -> u64 {
        let across = || u64::from(self.model.grid().width() + self.model.grid().height()) / 2;
        self.task
            .starts
            .first()
            .zip(self.task.targets.first())
            .map_or_else(across, |(start, &target)| start.manhattan(target))
    }

    /// What a route pays for starting on a cell.
    #[inline]
    pub fn start_price(&self, start: Cell) -> Result<f64> {
        if !self.has(Feature::PayStart) {
            return Ok(0.0);
        }
        if let Some(cost) = self.model.literal_cost(start).filter(|_| self.task.surcharges.is_none()) {
            return Ok(cost);
        }
        let mut memory = StepperMemory::default();
        let mut stepper = Stepper::new(self.model, &NO_DANGERS, &self.task, &mut memory);
        let price = stepper.start_cost(start);
        stepper.check().map(|()| price.unwrap_or(0.0))
    }

    /// The price of a paid start if it is sure to be the same for all, and so favours no route.
    pub fn common_start_price(&self) -> Result<Option<f64>> {
        let may_differ = self.has_any(Features::of(&[Feature::Costs, Feature::Formulas, Feature::Surcharges]));
        match self.task.starts {
            &[start] => self.start_price(start).map(Some),
            // A start on a pit may have another cost, but has no route.
            _ => Ok((!may_differ).then_some(self.model.costs.least)),
        }
    }

    /// The same with no price for the start.
    pub fn with_free_start(&self) -> Self {
        Self { features: self.features.without(Features::of(&[Feature::PayStart])), ..*self }
    }

    /// A route that has not left its start, whose price a search has read without a fault.
    pub fn new_route(&self, start: Cell, runs: usize) -> Route {
        let route = Route::new(start, self.task.tick, runs).on(self.model.level.hex());
        route.paying_start(self.start_price(start).unwrap_or(0.0))
    }

    /// The steps, links and wait that the walker may choose on a start, and would survive. `None` if a value is bad or
    /// near a limit.
    pub fn legal_steps(&self, at: Cell, scratch: &mut Scratch) -> Option<Vec<Step>> {
        let (model, tick, paid) = (self.model, self.task.tick, self.start_price(at).ok()?);
        let mut stepper = Stepper::new(model, self.schedule().ok()?, &self.task, &mut scratch.tracer.get().stepper);
        let mut legal = Vec::with_capacity(model.topology.steps.len() + 1);
        if let Some(state) = stepper.start(at, tick) {
            let dearest =
                model.dearest_price() + self.task.surcharges.map_or(0.0, |it| it.most * model.factor(1).max(1.0));
            let has_plain_steps = self.has_plain_steps() && paid + dearest < EXACT_COSTS && tick < LAST_TICK;
            for choice in stepper.choices(state).chain([WAIT]) {
                if has_plain_steps && choice < WAIT {
                    let board = |cell| stepper.terrain(state.inventory, cell);
                    let Some((next, terrain)) = model.passage(at, choice as Heading, &board) else { continue };
                    if terrain.kind == 0 {
                        if stepper.schedule.allows_step(state.cell, model.grid().index(next) as u32, tick + 1) {
                            legal.push(model.topology.step(at, choice));
                        }
                        continue;
                    }
                }
                let Some(action) = stepper.act(at, state, choice, tick) else { continue };
                if paid + action.price >= EXACT_COSTS || tick + action.ticks > LAST_TICK {
                    return None;
                }
                legal.push(model.topology.step(at, choice));
            }
        }
        let is_sound = stepper.check().is_ok() && self.task.surcharges.is_none_or(|it| it.check(model.grid()).is_ok());
        is_sound.then_some(legal)
    }

    /// The route that legs found by a kernel make, given last first.
    pub fn route(&self, start: Cell, legs_backwards: &[Leg], memory: &mut StepperMemory) -> Result<Route> {
        let mut stepper = Stepper::new(self.model, &NO_DANGERS, &self.task, memory);
        let mut state = stepper.start(start, self.task.tick).ok_or_else(broken_route)?;
        let places = |stepper: &Stepper, state| Vec::from_iter(stepper.members(state).map(|member| member.at));
        let mut route = self.new_route(start, 0);
        if self.model.has(Feature::Team) {
            route = route.of_team(places(&stepper, state));
        }
        for &Leg { wait, choice } in legs_backwards.iter().rev() {
            let (at, wait) = (route.end(), wait + u64::from(choice == WAIT));
            route.push_straight(Step::WAIT, wait, self.model.level.moves().wait.unwrap_or(0.0));
            state = stepper.waited(at, state, wait).ok_or_else(broken_route)?;
            if choice != WAIT {
                let action = stepper.step(at, state, choice).ok_or_else(broken_route)?;
                let step = self.model.topology.step(at, choice);
                match self.model.has(Feature::Team) {
                    true => route.push_team_step(step, places(&stepper, action.to), action.price),
                    false => route.push_step(step, action.rest, action.ticks, action.price),
                }
                state = action.to;
            }
        }
        Ok(route)
    }
}

pub(super) fn broken_route() -> Error {
    Error::internal("a search found a route that breaks the rules")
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
        if !job.wants_route || cost > EXACT_COSTS && !job.has(Feature::Fractions) {
            return Ok(Answer::Cost(cost));
        }
        self.route(job, trace).map(Answer::Route)
    }
}
