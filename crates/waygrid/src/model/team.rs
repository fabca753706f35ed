//! An action among figures: each walker's stride in order, then who leaves, the chasers, and the buttons.
//!
//! A team's [`State`] has walker 0's cell, heading and run. The other walkers are in its inventory.

use std::cmp::Reverse;

use super::features::Feature;
use super::figures::Member;
use super::inventory::Inventory;
use super::number::NEVER;
use super::program::Term;
use super::stepper::{Move, State, Stepper};
use super::topology::{Choice, Heading, NO_HEADING, WAIT};
use crate::level::{Cell, Step, TeamMoves};

/// Is shown each walker that is about to step: its cell, its own state and its own choice.
pub(crate) type Observer<'o, 'a> = &'o mut dyn FnMut(&mut Stepper<'a>, Cell, State, Choice);

impl<'a> Stepper<'a> {
    /// The steps and links to try in a state.
    #[inline]
    pub fn choices(&self, state: State) -> impl Iterator<Item = Choice> + use<'a> {
        let topology = &self.model.topology;
        let is_plain = topology.has_plain_choices();
        let places = || Vec::from_iter(self.members(state).map(|it| (!it.is_gone).then_some(it.at)));
        // What bars a walker's own cell bars its body too.
        let passes =
            |at, heading| Some(self.model.passage(at, heading, &|cell| self.terrain(state.inventory, cell))?.0);
        let others = if is_plain { Vec::new() } else { topology.choices_among(self.model.grid(), &places(), passes) };
        topology.choices(state.cell).filter(move |_| is_plain).chain(others)
    }

    /// Every walker of a state. One that is alone counts as a team's first.
    pub fn members(&self, state: State) -> impl Iterator<Item = Member> {
        let (model, list) = (self.model, self.inventories.figure_list(state.inventory));
        let mut listed =
            model.has(Feature::Team).then(|| self.inventories.figures.listed(model, list)).into_iter().flatten();
        let (color, is_gone) = listed.next().map_or((0, false), |first| (first.color, first.is_gone));
        let State { cell, heading, run, .. } = state;
        std::iter::once(Member { at: model.grid().cell(cell as usize), heading, run, color, is_gone }).chain(listed)
    }

    /// The cells that the walkers of a state cover.
    pub fn covered(&self, state: State) -> impl Iterator<Item = Cell> {
        let present = self.members(state).enumerate().filter(|(_, member)| !member.is_gone);
        present.flat_map(|(walker, member)| self.model.topology.body_of(walker, member.at))
    }

    /// Whether no walker's place is hot at this tick or later.
    #[inline]
    pub fn stays_safe(&self, state: State, tick: u64) -> bool {
        let is_safe = |cell| self.schedule.next_hot(cell, tick) == NEVER;
        match self.model.has(Feature::Team) {
            true => self.covered(state).all(|cell| is_safe(self.model.grid().index(cell) as u32)),
            false => is_safe(state.cell),
        }
    }

    /// Makes a team's walkers those that bar the way and that expressions read.
    pub(super) fn load(&mut self, state: State) {
        let (model, list) = (self.model, self.inventories.figure_list(state.inventory));
        let figures = &mut self.inventories.figures;
        figures.load(model, list);
        if let Some(first) = figures.members.first_mut() {
            (first.at, first.heading, first.run) = (model.grid().cell(state.cell as usize), state.heading, state.run);
        }
    }

    /// Makes a walker the one that steps.
    fn cast(&mut self, walker: usize) {
        (self.inventories.figures.actor, self.limbs) = (Some(walker), self.model.topology.limbs(walker));
    }

    /// The walker that stepped last, or whose start was fatal.
    pub fn actor(&self) -> Option<usize> {
        self.inventories.figures.actor
    }

    /// Whether a walker that bars the way, other than the one that steps, covers a cell.
    pub(super) fn is_taken(&self, cell: Cell) -> bool {
        let figures = &self.inventories.figures;
        let mut others = figures.members.iter().enumerate().filter(|&(walker, _)| Some(walker) != figures.actor);
        self.model.level.team().is_some_and(|team| !team.overlap)
            && others.any(|(walker, it)| !it.is_gone && self.model.topology.body_of(walker, it.at).any(|it| it == cell))
    }

    /// The cells on which a walker of a team must end; none if any will do.
    pub fn goal_of(&self, walker: usize) -> &'a [Cell] {
        let own = self.model.level.team().map_or(&[][..], |team| &team.walkers[walker].goal);
        if own.is_empty() { self.task.targets } else { own }
    }

    /// Whether a cell is near enough to one of those.
    pub fn is_at_goal(&self, walker: usize, at: Cell) -> bool {
        let distance = |&goal: &Cell| self.model.topology.distance(at, goal, self.task.metric);
        self.goal_of(walker).iter().filter_map(distance).any(|steps| steps <= self.task.within.into())
    }

    /// The task's inventory with the figures as they are when the walker is put on `at`, before any cell is entered.
    #[inline]
    pub fn placed(&mut self, at: Cell) -> Inventory {
        let (model, State { inventory, heading, run, .. }) = (self.model, self.first);
        if !model.has_figures() {
            return inventory;
        }
        let (color, pieces) =
            (self.inventories.color(inventory), model.level.team().into_iter().flat_map(|it| &it.walkers));
        self.inventories.figures.members =
            pieces.map(|piece| Member { at: piece.at[0], heading, run, color, is_gone: false }).collect();
        self.inventories.figures.members.iter_mut().take(1).for_each(|first| first.at = at);
        self.inventories.with_figures(model, inventory, at, None)
    }

    /// A team once all have entered their starts at `tick`; `None` if that is fatal.
    #[inline(never)]
    pub(super) fn start_team(&mut self, at: Cell, tick: u64) -> Option<State> {
        let (model, mut inventory) = (self.model, self.placed(at));
        for walker in 0..self.inventories.figures.members.len() {
            let (at, own) = self.take_turn(walker, inventory);
            if self.body(at).any(|cell| self.schedule.is_hot(model.grid().index(cell) as u32, tick)) {
                return None;
            }
            let inventory_after = self.enter(own.inventory, at, NO_HEADING)?;
            inventory = self.end_turn(walker, at, State { inventory: inventory_after, ..own });
        }
        self.conclude(self.first, inventory, false)
    }

    /// A walker's cell and its own state.
    fn take_turn(&mut self, walker: usize, inventory: Inventory) -> (Cell, State) {
        let Member { at, heading, run, color, .. } = self.inventories.figures.members[walker];
        self.cast(walker);
        let inventory = self.inventories.with_color(inventory, color);
        (at, State { cell: self.model.grid().index(at) as u32, inventory, heading, run })
    }

    /// The inventory that all share.
    fn end_turn(&mut self, walker: usize, at: Cell, State { inventory, heading, run, .. }: State) -> Inventory {
        let color = self.inventories.color(inventory);
        self.inventories.figures.members[walker] = Member { at, heading, run, color, is_gone: false };
        self.inventories.with_color(inventory, 0)
    }

    /// As [`step`](Self::step), with each stride shown beforehand.
    #[inline(never)]
    pub fn observed_step(&mut self, at: Cell, from: State, choice: Choice, observe: Observer<'_, 'a>) -> Option<Move> {
        let Some(team) = self.model.level.team() else {
            self.inventories.figures.members.clear();
            observe(self, at, from, choice);
            let action = self.stride(at, from, choice)?;
            let to =
                if self.model.has_figures() { self.conclude(action.to, action.to.inventory, true)? } else { action.to };
            return Some(Move { to, ..action });
        };
        self.load(from);
        self.exposures.clear();
        let mut strides = std::mem::take(&mut self.strides);
        strides.clear();
        match team.moves {
            TeamMoves::InTurn | TeamMoves::AtOnce => strides.push((self.model.topology.split(choice).walker, choice)),
            TeamMoves::AsOne => self.order_strides(choice as Heading, &mut strides),
        }
        let action = self.take_strides(from, &mut strides, observe);
        self.strides = strides;
        action
    }

    /// The walkers that have a step for a direction, the foremost first, each with that step.
    fn order_strides(&self, chosen: Heading, strides: &mut Vec<(usize, Choice)>) {
        let (topology, members) = (&self.model.topology, &self.inventories.figures.members);
        let present = (0..members.len()).filter(|&walker| !members[walker].is_gone);
        strides.extend(present.filter_map(|walker| Some((walker, topology.own_heading(walker, chosen)?.into()))));
        strides.sort_by_key(|&(walker, own)| Reverse(topology.lead(members[walker].at, own as Heading)));
    }

    /// Leaves only the strides that were taken.
    fn take_strides(
        &mut self,
        from: State,
        strides: &mut Vec<(usize, Choice)>,
        observe: Observer<'_, 'a>,
    ) -> Option<Move> {
        let (mut inventory, mut price, mut deadline, mut taken) = (from.inventory, 0f64, NEVER, 0);
        let (may_stay, mut ticks) = (strides.len() > 1, 1);
        while let Some(&(walker, choice)) = strides.get(taken) {
            let (at, own) = self.take_turn(walker, inventory);
            if may_stay && self.opening(at, own, choice).is_none() {
                strides.remove(taken);
                continue;
            }
            observe(self, at, own, choice);
            let made = self.stride(at, own, choice)?;
            (inventory, ticks) = (self.end_turn(walker, made.rest, made.to), made.ticks);
            (price, deadline, taken) = (price.max(made.price), deadline.min(made.deadline), taken + 1);
        }
        strides.first()?;
        for walker in
            (0..self.inventories.figures.members.len()).filter(|it| strides.iter().all(|(other, _)| other != it))
        {
            deadline = deadline.min(self.expose_standing(walker));
        }
        let to = self.conclude(from, inventory, true)?;
        Some(Move { to, rest: self.inventories.figures.members[0].at, price, ticks, deadline })
    }

    /// Adds the exposures of a loaded walker that stays put for a tick, and gives its deadline.
    pub(super) fn expose_standing(&mut self, walker: usize) -> u64 {
        let Member { at, is_gone, .. } = self.inventories.figures.members[walker];
        if is_gone { NEVER } else { self.expose(self.model.topology.body_of(walker, at), 0) }
    }

    /// The state once the walkers that have arrived have left, the chasers have moved if `is_chased`, and the buttons
    /// are read anew; `None` if a walker is caught. A team is as loaded, and a lone walker as in `alone`.
    #[inline(never)]
    pub(super) fn conclude(&mut self, alone: State, inventory: Inventory, is_chased: bool) -> Option<State> {
        let model = self.model;
        for walker in
            (0..self.inventories.figures.members.len()).filter(|_| model.level.team().is_some_and(|it| it.leave))
        {
            let member = self.inventories.figures.members[walker];
            if self.is_at_goal(walker, member.at) {
                let gone = Member { heading: NO_HEADING, run: 0, color: 0, is_gone: true, ..member };
                self.inventories.figures.members[walker] = gone;
            }
        }
        let first = self.inventories.figures.members.first().copied();
        let at = first.map_or_else(|| model.grid().cell(alone.cell as usize), |first| first.at);
        let is_chased = is_chased && model.has(Feature::Chasers);
        if is_chased {
            self.chase(inventory, at)?;
        }
        let inventory =
            self.inventories.with_figures(model, inventory, at, is_chased.then_some(&self.chase.places[..]));
        let (heading, run) = first.map_or((alone.heading, alone.run), |first| (first.heading, first.run));
        Some(State { cell: model.grid().index(at) as u32, inventory, heading, run })
    }

    /// Makes a walker, or else a chaser, the one that steps, with no other walker in its way.
    pub fn cast_alone(&mut self, walker: Option<usize>) {
        self.inventories.figures.members.clear();
        self.cast(walker.unwrap_or(0));
        self.inventories.figures.actor = walker;
    }

    /// The value of the goal's condition for walkers on these cells; `None` on a fault.
    pub fn value_among(&mut self, inventory: Inventory, term: &Term, cells: impl Iterator<Item = Cell>) -> Option<i64> {
        let members = &mut self.inventories.figures.members;
        members.clear();
        members.extend(cells.map(|at| Member { at, heading: NO_HEADING, run: 0, color: 0, is_gone: false }));
        let first = members.first()?.at;
        self.value(inventory, term, first, NO_HEADING)
    }

    /// Whether waiting is one choice among others, and not something to do for any time at once.
    #[inline]
    pub fn waits_by_ticks(&self) -> bool {
        self.model.has(Feature::Team) || self.model.has(Feature::Chasers)
    }

    /// The choice that a route states as this step.
    pub fn choice_of(&self, at: Cell, from: State, step: Step) -> Option<Choice> {
        self.choices(from).chain([WAIT]).find(|&choice| self.model.topology.step(at, choice) == step)
    }
}
