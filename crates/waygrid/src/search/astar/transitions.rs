//! The transition table, built as a search needs it: what a step does, by mode, class and direction.
//!
//! An edge is filled in by running the stepper where it is first needed. A class is such that the result holds
//! everywhere else.

use rustc_hash::FxHashMap;

use crate::level::Cell;
use crate::model::{Choice, Feature, Heading, Hop, Hopped, Move, NEVER, Point, State, Stepper, WAIT, plus};
use crate::search::board::{Board, Divisor, NO_SLIDE, SLOW, WALL, Word};
use crate::search::job::Job;

/// A state is numbered `mode * plane + position`, and an edge adds `delta` to that, wrapping.
///
/// An odd price marks an edge that needs more than a sum: one of the constants here, or else a step into a slide.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Edge<W> {
    pub price: W,
    pub delta: u32,
}

const UNKNOWN: u64 = 1;
pub(super) const ASK_STEPPER: u64 = 3;

impl<W: Word> Edge<W> {
    pub fn unknown() -> Self {
        Self { price: W::truncated(UNKNOWN), delta: 0 }
    }

    pub fn ask_stepper() -> Self {
        Self { price: W::truncated(ASK_STEPPER), delta: 0 }
    }
}

/// Entries of [`TransitionTable::hops`] that are no mode.
pub(super) const HOP_UNKNOWN: u32 = u32::MAX;
pub(super) const HOP_ASK_STEPPER: u32 = u32::MAX - 1;
pub(super) const HOP_RESTS: u32 = u32::MAX - 2;
pub(super) const HOP_DIES: u32 = u32::MAX - 3;

/// The search cannot go on with this transition table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overflow {
    /// A cost does not fit the word, or a price is no whole number of units.
    Cost,
    /// The modes are too many, or a crate has moved.
    Modes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Mode {
    /// On cell 0.
    pub state: State,
    /// Folded by the period of the dangers.
    pub tick: u64,
}

#[derive(Debug, Default)]
pub(super) struct TransitionTable<W> {
    pub modes: Vec<Mode>,
    numbers: FxHashMap<Mode, u32>,
    pub plane: Divisor,
    /// The steps, then a wait if it can help, then padding. See [`Self::directions`].
    pub choices: Vec<Choice>,
    /// What each direction adds to a position.
    pub offsets: Vec<u32>,
    pub directions: usize,
    /// By mode, the group of the class left, the class entered and the direction.
    pub edges: Vec<Edge<W>>,
    /// For each plain edge, its true price and its ticks.
    pub details: Vec<(f64, u64)>,
    /// The mode after sliding one cell, indexed as `edges` is. Empty if nothing slides.
    pub hops: Vec<u32>,
    /// For each mode, its part of `dominated`, once it has been asked for.
    pub dominated_ranges: Vec<Option<(u32, u32)>>,
    /// A state dominates the one `delta` on, if that costs at least `price` more.
    pub dominated: Vec<Edge<W>>,
    blank_row: Vec<Edge<W>>,
    /// The tick from which the dangers repeat, and their period.
    cycle: (u64, u64),
    /// The greatest price or cost.
    pub limit: u64,
    /// Whether edges leave out the costs in a plane. Prices are then rounded down.
    has_plane: bool,
}

impl<W: Word> TransitionTable<W> {
    pub fn reset(&mut self, job: &Job, board: &Board) {
        let (model, is_timed) = (job.model, !job.is_timeless());
        self.cycle = if is_timed { (model.timing.settled, model.timing.period.unwrap_or(NEVER)) } else { (0, 1) };
        let may_help = job.has(Feature::PassingDangers) || job.has(Feature::Cooldowns) || job.has(Feature::MoveScript);
        self.choices = model.topology.steps.iter().map(|&heading| heading.into()).collect();
        self.choices.extend((may_help && job.has(Feature::Waiting)).then_some(WAIT));
        self.directions = [4, 5, 6, 8, 9, 16, 30].into_iter().find(|&count| count >= self.choices.len()).unwrap_or(30);
        self.offsets.clone_from(&board.offsets);
        self.offsets.resize(self.directions, 0);
        self.plane = Divisor::new(board.layout.len as u32);
        self.has_plane = model.grid().plane().is_some();
        // A cost may be twice this, and then gains an edge's price and its cell's.
        self.limit = board.units.limit.min(W::MAX.into() / if self.has_plane { 5 } else { 3 });
        self.blank_row.clear();
        for (class, direction) in
            (0..board.classes.len() * self.directions).map(|nth| (nth / self.directions, nth % self.directions))
        {
            let price = match class as u8 {
                _ if direction >= self.choices.len() => 0,
                WALL => 0,
                SLOW => ASK_STEPPER,
                _ => UNKNOWN,
            };
            self.blank_row.push(Edge { price: W::truncated(price), delta: 0 });
        }
        self.modes.clear();
        self.numbers.clear();
        self.edges.clear();
        self.details.clear();
        self.hops.clear();
        self.dominated_ranges.clear();
        self.dominated.clear();
    }

    /// With the page tables of its planes.
    pub fn bytes(&self) -> usize {
        self.edges.len() * (size_of::<Edge<W>>() + 20) + self.modes.len() * (64 + self.plane.value as usize / 16)
    }

    /// The number of the mode of a walker at a tick.
    pub fn number(&mut self, board: &Board, state: State, tick: u64) -> Result<u32, Overflow> {
        let (settled, period) = self.cycle;
        let tick = if tick < settled { tick } else { settled + (tick - settled) % period };
        let mode = Mode { state: State { cell: 0, ..state }, tick };
        if let Some(&number) = self.numbers.get(&mode) {
            return Ok(number);
        }
        if (self.modes.len() as u64 + 1) * u64::from(self.plane.value) > u64::from(u32::MAX) {
            return Err(Overflow::Modes);
        }
        (0..board.groups).for_each(|_| self.edges.extend_from_slice(&self.blank_row));
        self.details.resize(self.edges.len(), (0.0, 0));
        if board.classes.iter().any(|class| class.slide != NO_SLIDE) {
            let row = (0..self.blank_row.len()).map(|nth| if nth < self.directions { HOP_RESTS } else { HOP_UNKNOWN });
            self.hops.extend(row.cycle().take(self.edges.len() - self.hops.len()));
        }
        self.numbers.insert(mode, self.modes.len() as u32);
        self.modes.push(mode);
        self.dominated_ranges.push(None);
        Ok(self.modes.len() as u32 - 1)
    }

    /// Where the edges from a mode on a class begin.
    #[inline(always)]
    pub fn row(&self, board: &Board, mode: u32, class: u8) -> usize {
        let group = if board.groups > 1 { board.classes[usize::from(class)].group.into() } else { 0 };
        (mode as usize * board.groups + group) * self.blank_row.len()
    }

    /// The place in `edges` of a direction from a state, corners aside.
    #[inline(always)]
    pub fn slot(&self, board: &Board, (mode, position): (u32, u32), direction: usize) -> usize {
        let entered = board.cells[position.wrapping_add(self.offsets[direction]) as usize];
        self.row(board, mode, board.cells[position as usize]) + usize::from(entered) * self.directions + direction
    }

    /// The walker in a state, and its folded tick.
    #[inline]
    pub fn walker(&self, stepper: &Stepper, board: &Board, (mode, position): (u32, u32)) -> (Cell, State, u64) {
        let (at, Mode { state, tick }) = (board.layout.cell(position), self.modes[mode as usize]);
        (at, State { cell: stepper.model.grid().index(at) as u32, ..state }, tick)
    }

    /// An action from a state by the stepper, if it is allowed and survived, with the state that it leads to.
    pub fn act(
        &mut self,
        stepper: &mut Stepper,
        board: &Board,
        from: (u32, u32),
        choice: Choice,
    ) -> Result<Option<(Move, u32)>, Overflow> {
        let (at, state, tick) = self.walker(stepper, board, from);
        let Some(action) = stepper.act(at, state, choice, tick) else { return Ok(None) };
        if stepper.model.has(Feature::Crates)
            && !stepper.inventories.crates(action.to.inventory).eq(stepper.inventories.crates(state.inventory))
        {
            return Err(Overflow::Modes);
        }
        let mode = self.number(board, action.to, tick + action.ticks)?;
        Ok(Some((action, mode * self.plane.value + board.layout.position(action.rest))))
    }

    pub fn units(&self, board: &Board, price: f64) -> Result<u64, Overflow> {
        let units = if self.has_plane { Some(board.units.at_most(price)) } else { board.units.exact(price) };
        units.filter(|&units| units <= self.limit).ok_or(Overflow::Cost)
    }

    /// Works out an edge that is [`UNKNOWN`].
    #[cold]
    pub fn fill(
        &mut self,
        stepper: &mut Stepper,
        board: &Board,
        from: (u32, u32),
        direction: usize,
    ) -> Result<(), Overflow> {
        let (slot, choice) = (self.slot(board, from, direction), self.choices[direction]);
        let (at, state, tick) = self.walker(stepper, board, from);
        let (action, price, flag) = if choice == WAIT {
            let action = stepper.act(at, state, WAIT, tick);
            (action, action.map_or(0.0, |action| action.price), 0)
        } else if let Some(arrival) = stepper.arrive(at, state, choice) {
            let class = board.classes[usize::from(board.cells[from.1.wrapping_add(self.offsets[direction]) as usize])];
            let kind = stepper.model.rules.kind(class.terrain);
            if kind.hop != Hop::None && class.slide == NO_SLIDE {
                self.edges[slot].price = W::truncated(ASK_STEPPER);
                return Ok(());
            }
            let price = match self.has_plane && kind.program(|it| &it.cost).is_none() {
                true => {
                    let left = board.classes[usize::from(board.cells[from.1 as usize])].terrain.cost;
                    let cost = class.terrain.cost + if stepper.model.averages() { left } else { 0.0 };
                    plus(cost * stepper.model.share(choice as Heading), arrival.surcharge)
                }
                false => arrival.action.price,
            };
            (
                Some(arrival.action).filter(|action| stepper.survives(action, tick)),
                price,
                u64::from(class.slide != NO_SLIDE),
            )
        } else {
            (None, 0.0, 0)
        };
        self.edges[slot] = match action {
            Some(action) => {
                let modes_on = self.number(board, action.to, tick + action.ticks)?.wrapping_sub(from.0);
                self.details[slot] = (price, action.ticks);
                let delta = modes_on.wrapping_mul(self.plane.value).wrapping_add(self.offsets[direction]);
                Edge { price: W::truncated(self.units(board, price)? | flag), delta }
            }
            None => Edge::default(),
        };
        Ok(())
    }

    /// Works out an entry of `hops` that is [`HOP_UNKNOWN`], for a walker that slides along a direction.
    #[cold]
    pub fn fill_hop(
        &mut self,
        stepper: &mut Stepper,
        board: &Board,
        from: (u32, u32),
        direction: usize,
    ) -> Result<u32, Overflow> {
        let (cell, state, tick) = self.walker(stepper, board, from);
        let (slot, heading) = (self.slot(board, from, direction), stepper.model.topology.steps[direction]);
        let entered = board.cells[from.1.wrapping_add(self.offsets[direction]) as usize];
        let class = board.classes[usize::from(entered)];
        let result =
            if entered == SLOW || stepper.model.rules.kind(class.terrain).hop != Hop::None && class.slide == NO_SLIDE {
                HOP_ASK_STEPPER
            } else {
                match stepper.hop(Point { cell, heading, inventory: state.inventory, by_portal: false }, |_| ()) {
                    Hopped::Rests => HOP_RESTS,
                    Hopped::To(point, _)
                        if !stepper.schedule.is_hot(stepper.model.grid().index(point.cell) as u32, tick) =>
                    {
                        let run = if state.heading == heading { state.run } else { 0 };
                        self.number(board, stepper.state(0, point.inventory, heading, run), tick)?
                    }
                    _ => HOP_DIES,
                }
            };
        self.hops[slot] = result;
        Ok(result)
    }

    /// Lists the modes that a mode dominates. The list depends on the mode alone, so routes do not depend on which
    /// queries came before.
    #[cold]
    pub fn fill_dominated(&mut self, stepper: &mut Stepper, board: &Board, mode: u32) -> Result<(u32, u32), Overflow> {
        let (Mode { state, tick }, first) = (self.modes[mode as usize], self.dominated.len() as u32);
        for (weaker, handicap) in stepper.weaker_walkers(state) {
            let delta = self.number(board, weaker, tick)?.wrapping_sub(mode).wrapping_mul(self.plane.value);
            self.dominated.push(Edge { price: W::truncated(self.units(board, handicap)?), delta });
        }
        Ok(*self.dominated_ranges[mode as usize].insert((first, self.dominated.len() as u32)))
    }
}
