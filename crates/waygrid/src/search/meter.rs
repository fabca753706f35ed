//! Counts a search's work, and stops it when the query says so.

use crate::error::{Diagnostic, Error, ErrorKind, Limit, Result};
use crate::query::{Cancel, Query};

pub(crate) struct Meter<'a> {
    /// States whose successors were worked out.
    pub expanded: u64,
    next_look: u64,
    budget: u64,
    cancel: Option<&'a Cancel>,
}

impl<'a> Meter<'a> {
    pub fn new(query: &'a Query) -> Self {
        Self { expanded: 0, next_look: 0, budget: query.budget.unwrap_or(u64::MAX), cancel: query.cancel.as_ref() }
    }

    /// Records that `states` more are about to be expanded.
    #[inline]
    pub fn expand(&mut self, states: u64) -> Result<()> {
        self.expanded += states;
        if self.expanded >= self.next_look { self.look_up() } else { Ok(()) }
    }

    #[cold]
    fn look_up(&mut self) -> Result<()> {
        if self.cancel.is_some_and(Cancel::is_cancelled) {
            return Err(Error::new(ErrorKind::Cancelled, Diagnostic::new("the search was cancelled")));
        }
        if self.expanded > self.budget {
            return Err(Error::limit(
                Limit::Budget,
                format!(
                    "the search used up its budget of {} state{}",
                    self.budget,
                    if self.budget == 1 { "" } else { "s" }
                ),
            ));
        }
        self.next_look = (self.expanded + 4096).min(self.budget.saturating_add(1));
        Ok(())
    }
}
