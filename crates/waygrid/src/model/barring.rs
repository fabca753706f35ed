//! Whether a step, a link or one advance of a throw is barred.

use super::choices::Split;
use super::features::{Feature, Features};
use super::inventory::Inventory;
use super::rules::Terrain;
use super::stepper::{State, Stepper};
use super::topology::{Choice, Heading, NO_HEADING, WAIT};
use crate::level::Cell;

/// Where a step or link that is not barred goes.
pub(super) struct Opening {
    pub next: Cell,
    pub terrain: Terrain,
    pub heading: Heading,
    /// The price of turning.
    pub turn: f64,
    pub run: u32,
    /// Where the crate that it pushes stops.
    pub crate_end: Option<Cell>,
}

/// How far the last long step got, so that the next length goes on from there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stretch {
    /// The state, walker and heading that it was for, and where a team's first walker stood.
    key: (State, usize, Heading, Option<Cell>),
    length: u32,
    end: Option<Cell>,
}

impl<'a> Stepper<'a> {
    /// The cell that a choice enters, unless that is barred whatever the walker carries.
    #[inline(always)]
    pub(super) fn destination(&self, at: Cell, inventory: Inventory, choice: Choice) -> Option<(Cell, Terrain)> {
        let board = |cell| self.terrain(inventory, cell);
        match self.model.topology.link(choice) {
            Some(link) => (!self.is_obstructed(inventory, link.to)).then(|| (link.to, board(link.to))),
            None => self.model.passage_of(
                at,
                choice as Heading,
                &board,
                #[inline(always)]
                |at| self.is_obstructed(inventory, at),
            ),
        }
    }

    /// The same for a choice of any length, on whose way all doors are open and no crate stands.
    #[inline(always)]
    pub(super) fn end_of(&mut self, at: Cell, from: State, choice: Split) -> Option<(Cell, Terrain)> {
        let last_but_one = if cfg!(waygrid_lite) || choice.length == 1 { at } else { self.stretch(at, from, choice)? };
        self.destination(last_but_one, from.inventory, choice.plain)
    }

    /// The last cell that a long step passes, unless one of those is barred.
    #[inline(never)]
    fn stretch(&mut self, at: Cell, from: State, Split { walker, length, plain }: Split) -> Option<Cell> {
        let key = (from, walker, plain as Heading, self.inventories.figures.members.first().map(|first| first.at));
        let known = self.stretch.filter(|it| it.key == key && it.length < length);
        let (done, end) = known.map_or((0, Some(at)), |it| (it.length, it.end));
        let end = (done..length - 1).try_fold(end?, |at, _| self.advance(from.inventory, at, plain as Heading));
        self.stretch = Some(Stretch { key, length: length - 1, end });
        end
    }

    /// The next cell of a throw or a long step, unless it is barred, has a crate or needs an ability.
    #[inline]
    pub fn advance(&mut self, inventory: Inventory, at: Cell, heading: Heading) -> Option<Cell> {
        let (next, terrain) = self.destination(at, inventory, heading.into())?;
        let is_stopped = self.model.rules.kind(terrain).needs.is_some() || self.has_crate(inventory, next);
        (!is_stopped && self.is_open(inventory, next, heading)).then_some(next)
    }

    /// The cells of the map that the walker which steps covers on a cell, its own first.
    #[inline]
    pub fn body(&self, at: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        let topology = &self.model.topology;
        topology.body(at).chain(self.limbs.iter().filter_map(move |&limb| topology.shifted(at, limb)))
    }

    /// Whether it would cover a wall there, or stick out over the edge.
    #[inline(always)]
    pub(super) fn is_obstructed(&self, inventory: Inventory, at: Cell) -> bool {
        self.model.is_obstructed(at, &|cell| self.terrain(inventory, cell))
            || self.model.has(Feature::Team) && !self.limbs.is_empty() && self.has_limb_in_wall(inventory, at)
    }

    #[inline(never)]
    fn has_limb_in_wall(&self, inventory: Inventory, at: Cell) -> bool {
        self.limbs
            .iter()
            .any(|&limb| self.model.topology.shifted(at, limb).is_none_or(|cell| self.kind(inventory, cell).wall))
    }

    /// Whether every door and `if` under the walker on `at` lets it in, and no other walker is in the way.
    #[inline]
    pub(super) fn is_open(&mut self, inventory: Inventory, at: Cell, heading: Heading) -> bool {
        let model = self.model;
        match model.has_any(Features::of(&[Feature::WideWalker, Feature::Team])) {
            true => self.is_open_to_body(inventory, at, heading),
            false => {
                !model.has_any(Features::of(&[Feature::Doors, Feature::Conditions]))
                    || self.lets_in(inventory, at, heading)
            }
        }
    }

    #[inline(never)]
    fn is_open_to_body(&mut self, inventory: Inventory, at: Cell, heading: Heading) -> bool {
        self.body(at).all(|cell| {
            self.lets_in(inventory, cell, heading) && !(self.model.has(Feature::Team) && self.is_taken(cell))
        })
    }

    #[inline(always)]
    pub(super) fn lets_in(&mut self, inventory: Inventory, cell: Cell, heading: Heading) -> bool {
        let kind = self.kind(inventory, cell);
        let holds = |term| self.value(inventory, term, cell, heading).is_some_and(|value| value != 0);
        kind.program(|it| &it.condition).is_none_or(holds)
            && kind.door.is_none_or(|key| self.inventories.holds(inventory, key))
    }

    /// Whether one cell's door or `if` is shut to the task's walker as it sets out.
    pub fn is_locked(&mut self, cell: Cell) -> bool {
        !self.lets_in(self.first.inventory, cell, NO_HEADING)
    }

    /// The price of turning for a step, and the run after it; `None` if the step breaks a rule on headings.
    #[inline]
    fn turn(&self, from: State, heading: Heading) -> Option<(f64, u32)> {
        let (moves, topology) = (self.model.level.moves(), &self.model.topology);
        match from.heading {
            _ if heading == NO_HEADING => self.run_is_done(from.run).then_some((0.0, 0)),
            NO_HEADING => Some((0.0, 1)),
            last if last == heading => {
                moves.max_run.is_none_or(|most| from.run < most).then(|| (0.0, from.run.saturating_add(1)))
            }
            last if !self.run_is_done(from.run) || !moves.reverse && topology.are_opposite(last, heading) => None,
            last => Some((moves.turn * topology.turns(last, heading), 1)),
        }
    }

    /// `None` if a step or link is barred, breaks a rule on headings, lacks its ability or cannot push its crate.
    #[inline(always)]
    pub(super) fn opening(&mut self, at: Cell, from: State, choice: Choice) -> Option<Opening> {
        let (model, inventory, choice) = (self.model, from.inventory, self.model.topology.split(choice));
        let (rules, is_link) = (&model.rules, choice.plain > WAIT);
        let heading = if is_link { NO_HEADING } else { choice.plain as Heading };
        let (next, terrain) = self.end_of(at, from, choice)?;
        let (kind, (turn, run)) = (rules.kind(terrain), self.turn(from, heading)?);
        let pushes = self.has_crate(inventory, next);
        if pushes && (is_link || choice.length > 1)
            || kind.needs.is_some_and(|ability| self.inventories.ready_in(rules, inventory, ability) != Some(0))
            || !self.is_open(inventory, next, heading)
        {
            return None;
        }
        let crate_end = if pushes { Some(self.crate_end(inventory, next, heading)?) } else { None };
        Some(Opening { next, terrain, heading, turn, run, crate_end })
    }
}
