//! The table that finds the labels which dominate a new one, and those which it dominates.

use rustc_hash::FxHashMap;

use super::clock::Clock;
use super::space::Label;
use crate::level::Cell;
use crate::model::{Dynamics, Feature, Heading, Stepper};
use crate::reuse::Reuse;
use crate::search::best_first::{Log, NO_NODE, Node, NodeId};
use crate::tuning::LIST_LENGTH;

/// Set in a list's head once a label has been pushed off its end.
const OVERFLOWED: u32 = !NO_NODE;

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

/// Each cell has a short list of its newest labels, which are compared though they differ in keys, charges, variables,
/// run or tick. Labels come roughly in order of cost, so the newest are the most likely to dominate. Where that list has
/// overflowed, a second list for the exact state keeps the search finite. Both run through [`Label::next`].
#[derive(Debug, Default)]
pub(super) struct DominanceTable {
    pages: FxHashMap<PageKey, u32>,
    heads: Vec<[u32; 16]>,
}

impl DominanceTable {
    pub fn reset(&mut self) {
        self.pages.reuse();
        self.heads.clear();
    }

    pub fn bytes(&self) -> usize {
        self.heads.len() * 64 + self.pages.capacity() * 33
    }

    /// Lists a new label on the cell `at` under the log's next id, unless a listed one dominates it.
    #[inline(always)]
    pub fn admit(
        &mut self,
        new: &mut Node<Label>,
        at: Cell,
        log: &mut Log<Label>,
        stepper: &Stepper,
        clock: &Clock,
    ) -> Option<NodeId> {
        let (model, Label { walker, tick, .. }, id) = (stepper.model, new.state, log.next_id());
        let slot = clock.slot(stepper, walker.cell, tick);
        let key = PageKey {
            slot,
            square: (model.grid().row(at) / 4) * model.grid().width().div_ceil(4) + at.x / 4,
            inventory: stepper.dominance_hash(walker.inventory),
            run: stepper.run_class(walker.run),
            heading: walker.heading,
            exact: false,
            idles: clock.wait.is_some(),
        };
        let tolerance = if model.has(Feature::Fractions) { 1.0 + 64.0 * f64::EPSILON } else { 1.0 };
        let rule = DominanceRule { stepper, clock, slot, tolerance };
        let (page, place) = (self.page(key), (model.grid().row(at) % 4 * 4 + at.x % 4) as usize);
        let head = self.heads[page][place];
        let (first, overflows) = rule.prune(log, head & NO_NODE, 0, new)?;
        let overflowed = if overflows { OVERFLOWED } else { head & OVERFLOWED };
        if overflowed != 0 {
            let slot = if clock.dynamics == Dynamics::Changing { clock.fold(tick) } else { 0 };
            let exact =
                self.page(PageKey { slot, inventory: walker.inventory.into(), run: walker.run, exact: true, ..key });
            self.heads[page][place] = first | OVERFLOWED;
            new.state.next[1] = rule.prune(log, self.heads[exact][place], 1, new)?.0;
            self.heads[exact][place] = id;
        }
        (new.state.next[0], self.heads[page][place]) = (first, id | overflowed);
        Some(id)
    }

    #[inline]
    fn page(&mut self, key: PageKey) -> usize {
        *self.pages.entry(key).or_insert_with(|| {
            self.heads.push([NO_NODE; 16]);
            self.heads.len() as u32 - 1
        }) as usize
    }
}

/// Compares labels that are on one cell and in one [slot](Clock::slot).
struct DominanceRule<'a> {
    stepper: &'a Stepper<'a>,
    clock: &'a Clock<'a>,
    slot: u64,
    /// A factor that lets fractional costs which differ only by rounding count as equal.
    tolerance: f64,
}

impl DominanceRule<'_> {
    /// Whether `one` can copy every move of `other` and never have paid more.
    #[inline]
    fn dominates(&self, one: &Node<Label>, other: &Node<Label>) -> bool {
        let allowed = other.cost * self.tolerance;
        if one.cost > allowed {
            return false;
        }
        let Some(copying) = self.stepper.extra_cost_to_copy(one.state.walker, other.state.walker) else { return false };
        let waiting = self.clock.cost_to_catch_up(one.state.tick, other.state.tick, self.slot);
        waiting.is_some_and(|waiting| one.cost + waiting + copying <= allowed)
    }

    /// `None` if a label on the list dominates the new one. Otherwise it closes and unlinks those that the new one
    /// dominates, and unlinks the oldest if there is no room. It returns the new head, and whether room ran out.
    #[inline]
    fn prune(&self, log: &mut Log<Label>, head: NodeId, list: usize, new: &Node<Label>) -> Option<(NodeId, bool)> {
        let mut id = head;
        while let Some(known) = log.get(id) {
            if self.dominates(known, new) {
                return None;
            }
            id = known.state.next[list];
        }
        let (mut first, mut last, mut kept, mut overflows) = (NO_NODE, NO_NODE, 1, false);
        id = head;
        while id != NO_NODE {
            if self.dominates(new, &log[id]) {
                log.close(id);
            } else if LIST_LENGTH.is_exceeded_by(kept as u64 + 1) {
                overflows = true;
            } else {
                *(if last == NO_NODE { &mut first } else { &mut log[last].state.next[list] }) = id;
                (last, kept) = (id, kept + 1);
            }
            id = log[id].state.next[list];
        }
        if last != NO_NODE {
            log[last].state.next[list] = NO_NODE;
        }
        Some((first, overflows))
    }
}
