//! Single steps, for what a shift of a whole set cannot say: patrols that come the other way, and cells with rules.

use std::ops::Range;

use super::bits;
use super::timetable::Timetable;
use crate::level::Cell;
use crate::model::{Finish, Inventory, NO_HEADING, State, Stepper, patrol_at};
use crate::search::accelerators::flood::{Side, heading};
use crate::swar::ones;

pub(super) struct Steps<'a> {
    pub timetable: &'a Timetable,
    pub stepper: Stepper<'a>,
    pub waits: bool,
    /// Whether the inventory can change or matter.
    pub has_rules: bool,
    /// When these steps arrive.
    pub tick: u64,
    /// In order, those that would trade cells with a patrol that is on no cycle: the bit entered, and the way.
    pub trades: &'a mut Vec<(usize, Side)>,
}

impl Steps<'_> {
    pub fn arrive_at(&mut self, tick: u64) {
        let (layout, patrols) = (self.timetable.layout, self.stepper.model.level.patrols());
        self.tick = tick;
        self.trades.clear();
        self.trades.extend(self.timetable.blockers.iter().filter_map(|&index| {
            let left = layout.bit(patrol_at(&patrols[index], tick - 1)?);
            let entered = layout.bit(patrol_at(&patrols[index], tick)?);
            Some((left, layout.offsets().iter().position(|&offset| entered.wrapping_add(offset) == left)? as Side))
        }));
        self.trades.sort_unstable();
    }

    /// Takes out of `next`, which is `now` after every step and wait, what patrols and rules bar. The steps into cells
    /// with rules go to `arrivals` instead. Returns how often it has asked the stepper.
    #[inline(never)]
    pub fn correct(
        &mut self,
        inventory: Inventory,
        now: &[u64],
        next: &mut [u64],
        words: Range<usize>,
        arrivals: &mut Vec<(Inventory, usize)>,
    ) -> usize {
        let (was_there, mut asked) = (|bit| bits::get(now, bit), 0);
        for &(bit, _) in self.trades.iter() {
            if !(self.waits && was_there(bit)) && (0..4).all(|way| self.source(bit, way, was_there).is_none()) {
                bits::clear(next, bit);
            }
        }
        for word in if self.has_rules { words } else { 0..0 } {
            let ruled = next[word] & self.timetable.ruled[word];
            next[word] &= !ruled | if self.waits { now[word] } else { 0 };
            for (bit, way) in ones(ruled).flat_map(|bit| (0..4).map(move |way| (word * 64 + bit, way))) {
                if let Some(from) = self.source(bit, way, was_there) {
                    arrivals.extend(self.after(inventory, from, way).map(|after| (after, bit)));
                    asked += 1;
                }
            }
        }
        asked
    }

    /// The bit that a step into another comes from, if the walker was there and no patrol bars the step.
    #[inline]
    fn source(&self, bit: usize, way: Side, was_there: impl Fn(usize) -> bool) -> Option<usize> {
        let from = bit.wrapping_sub(self.timetable.layout.offsets()[usize::from(way)]);
        let is_barred = || self.timetable.barred(way.into(), self.tick).any(|barred| bits::get(barred, from));
        (was_there(from) && self.trades.binary_search(&(bit, way)).is_err() && !is_barred()).then_some(from)
    }

    /// The inventory after a step from a bit; `None` if the rules forbid it.
    fn after(&mut self, inventory: Inventory, from: usize, way: Side) -> Option<Inventory> {
        let (at, state) = self.state(inventory, from);
        Some(self.stepper.step(at, state, heading(way).into())?.to.inventory)
    }

    #[inline(never)]
    pub fn finishes(&mut self, finish: &Finish, inventory: Inventory, bit: usize) -> bool {
        let (at, state) = self.state(inventory, bit);
        finish.holds(&mut self.stepper, at, state, self.tick)
    }

    fn state(&self, inventory: Inventory, bit: usize) -> (Cell, State) {
        let at = self.timetable.layout.cell(bit);
        (at, self.stepper.state(self.stepper.model.grid().index(at) as u32, inventory, NO_HEADING, 0))
    }

    /// The step by which the walker came to a bit, with the bit and the inventory that it had before, which is one of
    /// the first `inventories`.
    pub fn before(
        &mut self,
        (inventory, bit): (Inventory, usize),
        inventories: Inventory,
        was_there: impl Fn(Inventory, usize) -> bool,
    ) -> Option<(Side, (Inventory, usize))> {
        let is_ruled = self.has_rules && bits::get(&self.timetable.ruled, bit);
        let earlier = if is_ruled { 0..inventories } else { inventory..inventory + 1 };
        earlier.flat_map(|earlier| (0..4).map(move |way| (earlier, way))).find_map(|(earlier, way)| {
            let from = self.source(bit, way, |from| was_there(earlier, from))?;
            (!is_ruled || self.after(earlier, from, way) == Some(inventory)).then_some((way, (earlier, from)))
        })
    }
}
