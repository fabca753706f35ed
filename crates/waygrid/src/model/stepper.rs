//! One action, as the engine reads the rules. Dangers are left to the caller, which is told what to test:
//! an action's course never depends on the tick at which it begins, only whether it is survived does.

use super::barring::{Opening, Stretch};
use super::chasers::Chase;
use super::features::{Feature, Features};
use super::hops::{Flights, Point};
use super::inventory::{Inventories, Inventory};
use super::level_model::Model;
use super::number::{NEVER, before, plus};
use super::program::Term;
use super::rules::{Hop, Kind, Terrain};
use super::schedule::{Exposure, Schedule};
use super::topology::{Choice, Heading, NO_HEADING, WAIT};
use crate::error::Result;
use crate::level::{Cell, Step};
use crate::query::Task;

/// With none of these, the tile under the walker's own cell says all about entering it.
const BY_BODY: Features = Features::of(&[Feature::Formulas, Feature::WideWalker, Feature::Team, Feature::Chasers]);

/// A walker at rest. The parts that no rule of the level reads have a fixed value, so that equal states compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The cell's index, row by row.
    pub cell: u32,
    pub inventory: Inventory,
    pub run: u32,
    pub heading: Heading,
}

/// A step or link, and all its hops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub to: State,
    pub rest: Cell,
    pub price: f64,
    pub ticks: u64,
    /// If it begins at this tick or later, it enters a cell that has become hot for good.
    pub deadline: u64,
}

/// A step or link up to the moment before any hop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub action: Move,
    /// The direction of the step, even where the state does not record it.
    pub heading: Heading,
    /// The part of the price that is not the tile's cost.
    pub surcharge: f64,
    pub terrain: Terrain,
}

#[derive(Debug, Default)]
pub(crate) struct StepperMemory {
    pub inventories: Inventories,
    flights: Flights,
    chase: Chase,
    exposures: Vec<Exposure>,
}

pub(crate) struct Stepper<'a> {
    pub model: &'a Model,
    pub schedule: &'a Schedule,
    pub inventories: &'a mut Inventories,
    pub(super) flights: &'a mut Flights,
    pub(super) exposures: &'a mut Vec<Exposure>,
    pub(super) chase: &'a mut Chase,
    pub(super) task: Task<'a>,
    /// From the own cell of the team's walker that steps to its other cells.
    pub(super) limbs: &'a [Step],
    /// Room for the walkers that step in one action.
    pub(super) strides: Vec<(usize, Choice)>,
    pub(super) stretch: Option<Stretch>,
    /// Whether `becomes` is left out, for a search to which [it makes no difference](crate::unchanging).
    pub keeps_tiles: bool,
    /// The task's walker, on no cell yet.
    pub(super) first: State,
    longest_run: u32,
}

impl<'a> Stepper<'a> {
    /// With an empty `schedule`, moves have no deadline and no exposures.
    pub fn new(model: &'a Model, schedule: &'a Schedule, task: &Task<'a>, memory: &'a mut StepperMemory) -> Self {
        memory.inventories.reset(model, task.keys);
        memory.flights.reset();
        memory.chase.reset();
        Self::resume(model, schedule, task, memory)
    }

    /// One that keeps the inventories in `memory`, which was last used with the same model, schedule and goal keys.
    pub fn resume(model: &'a Model, schedule: &'a Schedule, task: &Task<'a>, memory: &'a mut StepperMemory) -> Self {
        let StepperMemory { inventories, flights, chase, exposures } = memory;
        let (moves, inventory) = (model.level.moves(), inventories.of_walker(model, task.walker));
        let facing = task.walker.heading.or(moves.facing.map(Into::into));
        let heading = facing.map_or(NO_HEADING, |step| model.topology.heading_of(step));
        let longest_run = moves.max_run.or(moves.min_run.filter(|&least| least > 1)).unwrap_or(0);
        let first = State { cell: 0, inventory, run: 0, heading };
        let mut stepper = Self {
            model,
            schedule,
            inventories,
            flights,
            exposures,
            chase,
            task: *task,
            limbs: &[],
            strides: Vec::new(),
            stretch: None,
            keeps_tiles: false,
            first,
            longest_run,
        };
        stepper.first = stepper.state(0, inventory, heading, task.walker.run);
        stepper
    }

    #[inline]
    pub fn state(&self, cell: u32, inventory: Inventory, heading: Heading, run: u32) -> State {
        let heading = if self.model.has_any(Features::HEADING) { heading } else { NO_HEADING };
        State { cell, inventory, heading, run: run.min(self.longest_run) }
    }

    /// How many different runs are told apart.
    pub fn runs(&self) -> u64 {
        u64::from(self.longest_run) + 1
    }

    pub fn bytes(&self) -> usize {
        self.inventories.bytes() + self.flights.bytes() + self.chase.bytes()
    }

    /// An error if some action so far has been past a limit, and so was taken for one that is not allowed.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.inventories.fault.as_ref().map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// The walker once it has entered a start at `tick`; `None` if that is fatal.
    pub fn start(&mut self, cell: Cell, tick: u64) -> Option<State> {
        if self.model.has(Feature::Team) {
            return self.start_team(cell, tick);
        }
        let (index, inventory) = (self.model.grid().index(cell) as u32, self.placed(cell));
        if self.schedule.is_hot(index, tick) {
            return None;
        }
        Some(State { cell: index, inventory: self.enter(inventory, cell, NO_HEADING)?, ..self.first })
    }

    /// The tile cost of a start, before the task's walker enters it; `None` on a fault.
    pub fn start_cost(&mut self, cell: Cell) -> Option<f64> {
        let inventory = self.placed(cell);
        self.tile_cost(inventory, (cell, self.terrain(inventory, cell)), NO_HEADING)
    }

    /// The walker if it is on a cell already, so that the tile's expressions and script are not read again.
    pub fn resting(&mut self, at: Cell, tick: u64) -> Option<State> {
        let (model, cell) = (self.model, self.model.grid().index(at) as u32);
        let is_fatal = self.schedule.is_hot(cell, tick) || model.topology.body(at).any(|it| model.kind_at(it).deadly);
        let inventory = self.placed(at);
        let inventory = self.inventories.collected(inventory, model.kind_at(at));
        (!is_fatal).then_some(State { cell, inventory, ..self.first })
    }

    /// Whether the run is long enough to turn or to end on.
    #[inline]
    pub fn run_is_done(&self, run: u32) -> bool {
        run == 0 || self.model.level.moves().min_run.is_none_or(|least| run >= least)
    }

    /// The ticks to wait on `at` before the cooldown allows a choice.
    #[inline]
    pub fn cooldown_before(&mut self, at: Cell, from: State, choice: Choice) -> u64 {
        if !self.inventories.is_cooling(from.inventory) {
            return 0;
        }
        let ability = self
            .end_of(at, from, self.model.topology.split(choice))
            .and_then(|(_, it)| self.model.rules.kind(it).needs);
        ability.and_then(|ability| self.inventories.ready_in(&self.model.rules, from.inventory, ability)).unwrap_or(0)
    }

    /// The walker after waiting on `at`; `None` if `[moves] do` or a chaser makes that fatal. Where it
    /// [waits by ticks](Self::waits_by_ticks), that is for one tick at most.
    #[inline]
    pub fn waited(&mut self, at: Cell, from: State, ticks: u64) -> Option<State> {
        let (model, mut inventory) = (self.model, from.inventory);
        for script in (0..ticks).map_while(|_| model.rules.move_script.as_ref()) {
            let after = self.inventories.run(model, inventory, script, (at, Step::WAIT))?;
            if std::mem::replace(&mut inventory, after) == after {
                break;
            }
        }
        inventory = self.inventories.aged(&model.rules, inventory, ticks, None);
        if model.has(Feature::Chasers) && ticks > 0 {
            self.load(from);
            return self.conclude(from, inventory, true);
        }
        Some(State { inventory, ..from })
    }

    /// Whether waiting on `at` changes nothing but cooldowns, now or later.
    #[inline]
    pub fn can_idle(&mut self, at: Cell, State { inventory, .. }: State) -> bool {
        let script = self.model.rules.move_script.as_ref();
        script.is_none_or(|script| {
            self.inventories.run(self.model, inventory, script, (at, Step::WAIT)) == Some(inventory)
        })
    }

    /// A cell's tile as the walker has left it.
    #[inline(always)]
    pub fn terrain(&self, inventory: Inventory, cell: Cell) -> Terrain {
        if self.task.surcharges.is_some_and(|it| it.bars(self.model.grid().index(cell))) {
            return Terrain { cost: 0.0, kind: 1 };
        }
        match self.model.has_any(Features::CHANGES) {
            true => self.inventories.terrain(self.model, inventory, cell),
            false => self.model.terrain(cell),
        }
    }

    #[inline(always)]
    pub(super) fn kind(&self, inventory: Inventory, cell: Cell) -> &'a Kind {
        self.model.rules.kind(self.terrain(inventory, cell))
    }

    #[inline]
    pub(super) fn has_crate(&self, inventory: Inventory, cell: Cell) -> bool {
        self.model.has(Feature::Crates) && self.inventories.has_crate(inventory, self.model.grid().index(cell) as u32)
    }

    /// An expression's value for a cell that is entered along a heading.
    #[inline]
    pub(super) fn value(&mut self, inventory: Inventory, term: &Term, cell: Cell, heading: Heading) -> Option<i64> {
        self.inventories.evaluate(self.model, inventory, term, (cell, self.model.topology.vector(heading)))
    }

    /// The dearest tile cost under the walker on `at`, whose own tile is given.
    #[inline]
    pub(super) fn tile_cost(
        &mut self,
        inventory: Inventory,
        (at, own): (Cell, Terrain),
        heading: Heading,
    ) -> Option<f64> {
        let model = self.model;
        if !model.has_any(BY_BODY) && self.task.surcharges.is_none() {
            return Some(own.cost);
        }
        let mut dearest = 0f64;
        for cell in self.body(at) {
            let terrain = self.terrain(inventory, cell);
            let extra = self.task.surcharges.map_or(0.0, |it| it.at(model.grid().index(cell)));
            let cost = match model.rules.kind(terrain).program(|it| &it.cost) {
                Some(term) => self.value(inventory, term, cell, heading)? as f64,
                None => terrain.cost,
            };
            dearest = dearest.max(plus(cost, extra));
        }
        Some(dearest)
    }

    /// The inventory once the tile that the walker leaves has changed.
    #[inline]
    pub(super) fn leave(&mut self, inventory: Inventory, cell: Cell) -> Inventory {
        let becomes = (self.model.has(Feature::Becomes) && !self.keeps_tiles)
            .then(|| self.kind(inventory, cell).becomes)
            .flatten();
        becomes.map_or(inventory, |character| self.inventories.with_tile(self.model, inventory, cell, character))
    }

    /// The inventory after entering a cell; `None` if that is fatal, dangers aside, or it has become a wall.
    #[inline]
    pub(super) fn enter(&mut self, inventory: Inventory, at: Cell, heading: Heading) -> Option<Inventory> {
        let (model, own) = (self.model, self.kind(inventory, at));
        if own.wall || own.deadly {
            return None;
        }
        if model.has_any(BY_BODY) {
            for cell in self.body(at) {
                let kind = self.kind(inventory, cell);
                let kills = |term| self.value(inventory, term, cell, heading) != Some(0);
                if kind.deadly || kind.program(|it| &it.deadly).is_some_and(kills) || self.has_chaser(inventory, cell) {
                    return None;
                }
            }
        }
        let inventory = self.inventories.collected(inventory, own);
        match own.program(|it| &it.script) {
            Some(script) => self.inventories.run(model, inventory, script, (at, model.topology.vector(heading))),
            None => Some(inventory),
        }
    }

    /// The first part of one walker's [`step`](Self::step): all but the hops.
    #[inline]
    pub fn arrive(&mut self, at: Cell, from: State, choice: Choice) -> Option<Arrival> {
        let (model, mut inventory) = (self.model, from.inventory);
        let Opening { next, terrain, heading, turn: mut surcharge, run, crate_end } = self.opening(at, from, choice)?;
        let (rules, moves, kind) = (&model.rules, model.level.moves(), model.rules.kind(terrain));
        let link = model.topology.link(model.topology.split(choice).plain);
        let cost = match link {
            Some(link) if !link.has_tile_cost => link.cost,
            Some(link) => self.tile_cost(inventory, (next, terrain), heading)?.min(link.cost),
            None if moves.average => {
                let left = self.tile_cost(inventory, (at, self.terrain(inventory, at)), heading)?;
                left.midpoint(self.tile_cost(inventory, (next, terrain), heading)?) * model.factor(heading)
            }
            None => self.tile_cost(inventory, (next, terrain), heading)? * model.factor(heading),
        };
        if let Some(ability) = kind.needs {
            surcharge = plus(surcharge, rules.abilities[ability as usize].cost);
        }
        if kind.color.is_some_and(|color| self.inventories.clashes(inventory, color)) {
            surcharge = plus(surcharge, moves.color_change);
        }
        let stay = match kind.program(|it| &it.ticks) {
            Some(term) => self.value(inventory, term, next, heading)?.max(1) as u64 - 1,
            None => u64::from(kind.ticks) - 1,
        };

        if let Some(end) = crate_end {
            (surcharge, inventory) = (plus(surcharge, moves.push), self.move_crate(inventory, next, end));
        }
        inventory = self.leave(inventory, at);
        inventory = self.inventories.aged(rules, inventory, 1, kind.needs);
        if let Some(script) = &rules.move_script {
            inventory = self.inventories.run(model, inventory, script, (next, model.topology.vector(heading)))?;
        }
        inventory = self.enter(inventory, next, heading)?;
        inventory = self.inventories.aged(rules, inventory, stay, None);

        let (cell, ticks) = (model.grid().index(next) as u32, 1 + stay);
        let (to, mut deadline) =
            (self.state(cell, inventory, heading, run), before(self.schedule.closes_at(cell), ticks));
        // A team's strides add to one list.
        if model.has(Feature::Team) {
            deadline = deadline.min(self.expose(self.body(next).skip(1), stay));
        } else {
            self.exposures.clear();
        }
        if let Some(exposure) = self.schedule.exposure(Some(from.cell), cell, 1, stay) {
            self.exposures.push(exposure);
        }
        let action = Move { to, rest: next, price: plus(cost, surcharge), ticks, deadline };
        Some(Arrival { action, heading, surcharge, terrain: self.terrain(inventory, next) })
    }

    /// The step or link from `at`, which is `from`'s cell, unless it is not allowed at any tick.
    /// [`exposures`](Self::exposures) then lists what else decides whether it is survived.
    #[inline]
    pub fn step(&mut self, at: Cell, from: State, choice: Choice) -> Option<Move> {
        if self.model.has_figures() {
            self.observed_step(at, from, choice, &mut |_, _, _, _| ())
        } else {
            self.stride(at, from, choice)
        }
    }

    /// One walker's part of that.
    #[inline]
    pub(super) fn stride(&mut self, at: Cell, from: State, choice: Choice) -> Option<Move> {
        let Arrival { action, heading, terrain, .. } = self.arrive(at, from, choice)?;
        if self.model.rules.kind(terrain).hop == Hop::None {
            return Some(action);
        }
        let point = Point { cell: action.rest, heading, inventory: action.to.inventory, by_portal: false };
        let flight = self.fly(point, action.ticks)?;
        let (cell, run) = (self.model.grid().index(flight.end.cell), if flight.turned { 0 } else { action.to.run });
        Some(Move {
            to: self.state(cell as u32, flight.end.inventory, flight.end.heading, run),
            rest: flight.end.cell,
            price: plus(action.price, flight.price),
            ticks: action.ticks + flight.ticks,
            deadline: action.deadline.min(before(flight.deadline, action.ticks)),
        })
    }

    /// As [`step`](Self::step), but the choice may also be one tick's wait.
    #[inline]
    pub fn attempt(&mut self, at: Cell, from: State, choice: Choice) -> Option<Move> {
        if choice != WAIT {
            return self.step(at, from, choice);
        }
        let price = self.model.level.moves().wait?;
        self.exposures.clear();
        let deadline = if self.model.has(Feature::Team) {
            self.load(from);
            (0..self.inventories.figures.members.len()).fold(NEVER, |first, it| first.min(self.expose_standing(it)))
        } else {
            self.expose(std::iter::once(at), 0)
        };
        Some(Move { to: self.waited(at, from, 1)?, rest: at, price, ticks: 1, deadline })
    }

    /// Adds the exposures of being on some cells a tick after the action begins and for a stay, and gives the deadline.
    #[inline]
    pub(super) fn expose(&mut self, cells: impl Iterator<Item = Cell>, stay: u64) -> u64 {
        cells.map(|cell| self.model.grid().index(cell) as u32).fold(NEVER, |deadline, cell| {
            self.exposures.extend(self.schedule.exposure(None, cell, 1, stay));
            deadline.min(before(self.schedule.closes_at(cell), 1 + stay))
        })
    }

    /// A step, a link or one tick's wait, if it is allowed and survived when begun at `tick`.
    #[inline]
    pub fn act(&mut self, at: Cell, from: State, choice: Choice, tick: u64) -> Option<Move> {
        if choice != WAIT || self.model.has(Feature::Team) {
            return self.attempt(at, from, choice).filter(|action| self.survives(action, tick));
        }
        let price = self.model.level.moves().wait.filter(|_| !self.schedule.is_hot(from.cell, tick + 1))?;
        Some(Move { to: self.waited(at, from, 1)?, rest: at, price, ticks: 1, deadline: NEVER })
    }

    /// The dangers that come and go on the way of the last [`step`](Self::step).
    pub fn exposures(&self) -> &[Exposure] {
        self.exposures
    }

    /// Whether the last [`step`](Self::step), which gave `action`, is survived if begun at `tick`.
    #[inline]
    pub fn survives(&self, action: &Move, tick: u64) -> bool {
        tick < action.deadline
            && self.exposures.iter().all(|exposure| self.schedule.blocked_until(exposure, tick) == tick)
    }
}
