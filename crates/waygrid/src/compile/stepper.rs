//! One action, as the engine reads the rules. Dangers are left to the caller, which is told what to test:
//! an action's course never depends on the tick at which it begins, only whether it is survived does.

use super::compiled::Compiled;
use super::danger::Dangers;
use super::headings::{Heading, Headings, NO_HEADING};
use super::hops::{Exposure, Flights};
use super::kit::{Entry, Kit, Kits};
use super::number::{before, plus};
use super::rulebook::Hop;
use crate::level::Cell;
use crate::query::Task;

/// A walker at rest, with whatever cannot matter left at a fixed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The cell's index, row by row.
    pub cell: u32,
    pub kit: Kit,
    pub run: u32,
    pub heading: Heading,
}

/// A step and all its hops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub to: State,
    pub rest: Cell,
    pub price: f64,
    pub ticks: u64,
    /// Begun at this tick or later, it enters a cell that is hot for good.
    pub deadline: u64,
}

#[derive(Debug, Default)]
pub(crate) struct StepperMemory {
    pub kits: Kits,
    flights: Flights,
    exposures: Vec<Exposure>,
}

pub(crate) struct Stepper<'a> {
    pub map: &'a Compiled,
    pub dangers: &'a Dangers,
    pub kits: &'a mut Kits,
    flights: &'a mut Flights,
    exposures: &'a mut Vec<Exposure>,
    /// The task's walker, on no cell yet.
    first: State,
    longest_run: u32,
}

impl<'a> Stepper<'a> {
    /// With empty `dangers`, moves have no deadline and no exposures.
    pub fn new(map: &'a Compiled, dangers: &'a Dangers, task: &Task, memory: &'a mut StepperMemory) -> Self {
        let StepperMemory { kits, flights, exposures } = memory;
        let moves = map.level.moves();
        let kit = kits.reset(map, task);
        flights.reset();
        let facing = task.walker.heading.or(moves.facing.map(Into::into));
        let heading = facing.map_or(NO_HEADING, |step| map.rules.headings.find(step));
        let longest_run = moves.max_run.or(moves.min_run.filter(|&least| least > 1)).unwrap_or(0);
        let mut stepper = Self {
            map,
            dangers,
            kits,
            flights,
            exposures,
            first: State { cell: 0, kit, run: 0, heading },
            longest_run,
        };
        stepper.first = stepper.state(0, kit, heading, task.walker.run);
        stepper
    }

    #[inline]
    fn state(&self, cell: u32, kit: Kit, heading: Heading, run: u32) -> State {
        let heading = if self.map.facts.heading_matters { heading } else { NO_HEADING };
        State { cell, kit, heading, run: run.min(self.longest_run) }
    }

    /// How many different runs are told apart.
    pub fn runs(&self) -> u64 {
        u64::from(self.longest_run) + 1
    }

    pub fn bytes(&self) -> usize {
        self.kits.bytes() + self.flights.bytes()
    }

    /// The walker once it has entered a start at `tick`; `None` if that is fatal.
    pub fn start(&mut self, cell: Cell, tick: u64) -> Option<State> {
        let (index, tile) = (self.map.grid().index(cell) as u32, self.map.grid().id(cell));
        if self.map.rules.kind(tile).deadly || self.dangers.is_hot(index, tick) {
            return None;
        }
        Some(State {
            cell: index,
            kit: self.kits.entered(&self.map.rules, self.first.kit, tile, Entry::Instant),
            ..self.first
        })
    }

    /// Whether the run is long enough to turn or to end on.
    #[inline]
    pub fn run_is_done(&self, run: u32) -> bool {
        run == 0 || self.map.level.moves().min_run.is_none_or(|least| run >= least)
    }

    /// Among walkers with one heading and one class of run, a shorter run is never worse.
    #[inline]
    pub fn run_class(&self, run: u32) -> u32 {
        if self.map.level.moves().min_run.is_none_or(|least| least <= 1 || run >= least) { u32::MAX } else { run }
    }

    /// The ticks to wait on `at` before the cooldown allows a step that way.
    #[inline]
    pub fn cooldown_before(&self, at: Cell, from: State, heading: Heading) -> u64 {
        if !self.kits.is_cooling(from.kit) {
            return 0;
        }
        let ability = self.map.passage(at, heading).and_then(|(_, tile)| self.map.rules.kind(tile).needs);
        ability.and_then(|ability| self.kits.ready_in(&self.map.rules, from.kit, ability)).unwrap_or(0)
    }

    /// The walker after waiting.
    #[inline]
    pub fn waited(&mut self, from: State, ticks: u64) -> State {
        State { kit: self.kits.cooled(from.kit, ticks), ..from }
    }

    /// The price of a step into a tile, and the walker in it before any hop, on the cell that it left.
    /// `None` if the walker's state or a pit rules the step out. Nothing here depends on where on the map it is.
    #[inline]
    pub fn step_into(&mut self, from: State, heading: Heading, tile: u32) -> Option<(State, f64)> {
        let (rules, moves) = (&self.map.rules, self.map.level.moves());
        let kind = rules.kind(tile);
        if kind.deadly
            || kind.door.is_some_and(|key| !self.kits.holds(from.kit, key))
            || kind.needs.is_some_and(|ability| self.kits.ready_in(rules, from.kit, ability) != Some(0))
        {
            return None;
        }
        let mut price = self.map.entry_price(tile, heading);
        let straight = from.heading == heading;
        if straight && moves.max_run.is_some_and(|most| from.run >= most) {
            return None;
        }
        if !straight && from.heading != NO_HEADING {
            if !self.run_is_done(from.run) || !moves.reverse && rules.headings.are_opposite(from.heading, heading) {
                return None;
            }
            price = plus(price, moves.turn * Headings::quarter_turns(from.heading, heading));
        }
        if kind.color.is_some_and(|color| self.kits.clashes(from.kit, color)) {
            price = plus(price, moves.color_change);
        }
        let kit = self.kits.entered(rules, from.kit, tile, Entry::Step);
        Some((self.state(from.cell, kit, heading, if straight { from.run.saturating_add(1) } else { 1 }), price))
    }

    /// The step from `at`, which is `from`'s cell, unless it is not allowed at any tick.
    /// [`exposures`](Self::exposures) then lists what else decides whether it is survived.
    #[inline]
    pub fn step(&mut self, at: Cell, from: State, heading: Heading) -> Option<Move> {
        let (next, tile) = self.map.passage(at, heading)?;
        let (stepped, price) = self.step_into(from, heading, tile)?;
        let cell = self.map.grid().index(next) as u32;
        self.exposures.clear();
        self.exposures.extend(Exposure::of(self.dangers, Some(from.cell), cell, 1));
        let deadline = before(self.dangers.doom(cell), 1);
        if self.map.rules.kind(tile).hop == Hop::None {
            return Some(Move { to: State { cell, ..stepped }, rest: next, price, ticks: 1, deadline });
        }
        let flight =
            self.flights.fly(self.map, self.dangers, self.kits, (next, heading, stepped.kit), self.exposures)?;
        let run = if flight.turned { 0 } else { stepped.run };
        Some(Move {
            to: self.state(self.map.grid().index(flight.rest) as u32, flight.kit, flight.heading, run),
            rest: flight.rest,
            price: plus(price, flight.price),
            ticks: 1 + flight.ticks,
            deadline: deadline.min(before(flight.deadline, 1)),
        })
    }

    /// The dangers that come and go on the way of the last [`step`](Self::step).
    pub fn exposures(&self) -> &[Exposure] {
        self.exposures
    }

    /// Whether the last [`step`](Self::step), which gave `action`, is survived if begun at `tick`.
    #[inline]
    pub fn survives(&self, action: &Move, tick: u64) -> bool {
        tick < action.deadline
            && self.exposures.iter().all(|exposure| exposure.blocked_until(self.dangers, tick) == tick)
    }
}
