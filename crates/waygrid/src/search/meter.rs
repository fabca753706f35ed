//! Counts a search's work, and stops it when the query says so.

use crate::error::{Error, Limit, Result};
use crate::query::{Cancel, Query};

/// A search looks whether it has been cancelled after this many states.
const CANCEL_INTERVAL: u64 = 4096;

pub(crate) struct Meter<'a> {
    /// States whose successors were worked out.
    pub expanded: u64,
    /// Whether a kernel has declined only because its slice is over.
    pub has_paused: bool,
    slice_end: u64,
    next_check: u64,
    budget: u64,
    cancel: Option<&'a Cancel>,
}

impl<'a> Meter<'a> {
    pub fn new(query: &'a Query) -> Self {
        Self { budget: query.budget.unwrap_or(u64::MAX), cancel: query.cancel.as_ref(), ..Self::unlimited() }
    }

    pub fn unlimited() -> Self {
        Self { expanded: 0, has_paused: false, slice_end: u64::MAX, next_check: 0, budget: u64::MAX, cancel: None }
    }

    /// A meter that pauses after `states` more, for a search that has `expanded` so many already.
    pub fn for_slice(query: &'a Query, expanded: u64, states: u64) -> Self {
        Self { expanded, slice_end: expanded.saturating_add(states), ..Self::new(query) }
    }

    /// Whether the slice is over. The kernel that asks must then keep its place and decline.
    #[inline]
    pub fn pauses(&mut self) -> bool {
        self.has_paused = self.expanded >= self.slice_end;
        self.has_paused
    }

    /// Records that `states` more are about to be expanded.
    #[inline]
    pub fn expand(&mut self, states: u64) -> Result<()> {
        self.expanded += states;
        if self.expanded >= self.next_check { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        if self.cancel.is_some_and(Cancel::is_cancelled) {
            return Err(Error::cancelled());
        }
        if self.expanded > self.budget {
            let (budget, plural) = (self.budget, if self.budget == 1 { "" } else { "s" });
            let message = format!("the search used up its budget of {budget} state{plural}");
            return Err(Error::limit(Limit::Budget, message));
        }
        self.next_check = (self.expanded + CANCEL_INTERVAL).min(self.budget.saturating_add(1));
        Ok(())
    }
}
