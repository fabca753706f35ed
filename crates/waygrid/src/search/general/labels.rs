//! The labels of a search, and which of them make which others needless.

use rustc_hash::FxHashMap;

use super::clock::Clock;
use crate::level::Cell;
use crate::model::{Choice, Dynamics, Feature, Heading, State, Stepper, WAIT};
use crate::reuse::Reuse;
use crate::search::job::Leg;

/// An index into [`Labels`].
pub(crate) type LabelId = u32;

const NONE: LabelId = u32::MAX >> 1;

/// Set in a list's head once a label has been pushed off its end.
const CROWDED: u32 = !NONE;

/// A way to have come to rest in a state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    pub cost: f64,
    pub tick: u64,
    /// The ticks waited before the step that led here.
    pub waited: u64,
    pub state: State,
    parent: LabelId,
    /// The step that led here.
    pub step: Choice,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Arrival,
    /// An arrival that a better one has overtaken.
    Outdone,
    /// Not an arrival: a reminder to try its parent's `step` again from `tick` on.
    Retry,
}

impl Label {
    pub fn start(state: State, tick: u64) -> Self {
        Self { cost: 0.0, tick, waited: 0, state, parent: NONE, step: WAIT, role: Role::Arrival }
    }

    pub fn after(parent: LabelId, step: Choice, waited: u64, state: State, tick: u64, cost: f64) -> Self {
        Self { cost, tick, waited, state, parent, step, role: Role::Arrival }
    }

    pub fn parent(&self) -> Option<LabelId> {
        (self.parent != NONE).then_some(self.parent)
    }
}

/// What labels on one square of 4 x 4 cells must share to be compared. Neighbouring cells so share a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct PageKey {
    slot: u64,
    square: u32,
    /// A hash of the part of the inventory that must be equal.
    inventory: u64,
    run: u32,
    heading: Heading,
    exact: bool,
    idles: bool,
}

/// Each cell has a short list of its newest rivals: labels that may outdo each other though they differ in keys,
/// charges, variables, run or tick. Labels come roughly in order of cost, so the newest are the strongest. Where that list has
/// overflowed, a second one for the exact state keeps the search finite.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    all: Vec<Label>,
    /// For each label, the next among its rivals and the next with its exact state.
    next: Vec<[LabelId; 2]>,
    pages: FxHashMap<PageKey, u32>,
    heads: Vec<[u32; 16]>,
}

impl std::ops::Index<LabelId> for Labels {
    type Output = Label;

    #[inline]
    fn index(&self, id: LabelId) -> &Label {
        &self.all[id as usize]
    }
}

impl Labels {
    pub fn reset(&mut self) {
        self.all.clear();
        self.next.clear();
        self.pages.reuse();
        self.heads.clear();
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn bytes(&self) -> usize {
        // A queue entry is sixteen bytes.
        self.len() * (size_of::<Label>() + 8 + 16) + self.heads.len() * 64 + self.pages.capacity() * 33
    }

    /// The label at the start of the way to this one, having put the way's legs, last first, in `legs`.
    pub fn trace(&self, mut id: LabelId, legs: &mut Vec<Leg>) -> &Label {
        legs.clear();
        while let Some(parent) = self[id].parent() {
            legs.push(Leg { wait: self[id].waited, choice: self[id].step });
            id = parent;
        }
        &self[id]
    }

    /// Adds a label without comparing it.
    pub fn push(&mut self, label: Label) -> LabelId {
        self.all.push(label);
        self.next.push([NONE; 2]);
        self.len() as LabelId - 1
    }

    /// Adds a label on the cell `at`, unless one that is already there outdoes it.
    #[inline]
    pub fn offer(&mut self, label: Label, at: Cell, stepper: &Stepper, clock: &Clock) -> Option<LabelId> {
        const RIVALS: usize = 4;
        let (model, state) = (stepper.model, label.state);
        let slot = clock.slot(stepper, state.cell, label.tick);
        let rivals = PageKey {
            slot,
            square: (model.grid().row(at) / 4) * model.grid().width().div_ceil(4) + at.x / 4,
            inventory: stepper.rival_hash(state.inventory),
            run: stepper.run_class(state.run),
            heading: state.heading,
            exact: false,
            idles: clock.wait.is_some(),
        };
        let judge = Judge {
            stepper,
            clock,
            slot,
            slack: if model.has(Feature::Fractions) { 1.0 + 64.0 * f64::EPSILON } else { 1.0 },
        };
        let place = (model.grid().row(at) % 4 * 4 + at.x % 4) as usize;
        let page = self.page(rivals);
        let head = self.heads[page][place];
        let (first, overflowed) = self.sift(head & NONE, 0, RIVALS, &label, &judge)?;
        let crowded = overflowed || head & CROWDED != 0;
        let mut links = [first, NONE];
        if crowded {
            let slot = if clock.dynamics == Dynamics::Changing { clock.fold(label.tick) } else { 0 };
            let exact =
                self.page(PageKey { slot, inventory: state.inventory.into(), run: state.run, exact: true, ..rivals });
            self.heads[page][place] = first | CROWDED;
            links[1] = self.sift(self.heads[exact][place], 1, RIVALS, &label, &judge)?.0;
            self.heads[exact][place] = self.len() as LabelId;
        }
        let id = self.push(label);
        self.next[id as usize] = links;
        self.heads[page][place] = id | if crowded { CROWDED } else { 0 };
        Some(id)
    }

    #[inline]
    fn page(&mut self, key: PageKey) -> usize {
        *self.pages.entry(key).or_insert_with(|| {
            self.heads.push([NONE; 16]);
            self.heads.len() as u32 - 1
        }) as usize
    }

    /// `None` if a label in the list outdoes the new one. Otherwise drops those that it outdoes and those that leave
    /// it no room, and returns the list's new head and whether there were any of the latter.
    #[inline]
    fn sift(&mut self, head: LabelId, list: usize, room: usize, new: &Label, judge: &Judge) -> Option<(LabelId, bool)> {
        let mut id = head;
        while id != NONE {
            if judge.outdoes(&self[id], new) {
                return None;
            }
            id = self.next[id as usize][list];
        }
        let (mut first, mut last, mut kept, mut overflowed) = (NONE, NONE, 1, false);
        id = head;
        while id != NONE {
            if judge.outdoes(new, &self[id]) {
                self.all[id as usize].role = Role::Outdone;
            } else if kept == room {
                overflowed = true;
            } else {
                *(if last == NONE { &mut first } else { &mut self.next[last as usize][list] }) = id;
                (last, kept) = (id, kept + 1);
            }
            id = self.next[id as usize][list];
        }
        if last != NONE {
            self.next[last as usize][list] = NONE;
        }
        Some((first, overflowed))
    }
}

struct Judge<'a> {
    stepper: &'a Stepper<'a>,
    clock: &'a Clock<'a>,
    slot: u64,
    /// Fractional costs that differ only by rounding count as equal.
    slack: f64,
}

impl Judge<'_> {
    /// Whether `one` can copy every move of its rival `other` and never have paid more.
    #[inline]
    fn outdoes(&self, one: &Label, other: &Label) -> bool {
        let allowed = other.cost * self.slack;
        if one.cost > allowed {
            return false;
        }
        let Some(handicap) = self.stepper.handicap(one.state, other.state) else { return false };
        self.clock
            .catch_up(one.tick, other.tick, self.slot)
            .is_some_and(|waiting| one.cost + waiting + handicap <= allowed)
    }
}
