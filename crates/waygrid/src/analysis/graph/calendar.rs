//! When a level starts to repeat itself.

use crate::model::{Dynamics, Schedule};
use crate::search::Job;

/// From the tick `settled` on, the dangers and the goal are the same every `period` ticks.
#[derive(Clone, Copy)]
pub(crate) struct Calendar {
    pub settled: u64,
    pub period: u64,
}

impl Calendar {
    pub fn of(job: &Job, schedule: &Schedule) -> Self {
        let too_late = job.task.by.map_or(0, |by| by.saturating_add(1));
        if job.dynamics() == Dynamics::Static {
            return Self { settled: too_late, period: 1 };
        }
        let last_event = schedule.events(job.model.grid().area()).last().copied().unwrap_or(0);
        Self { settled: last_event.max(too_late), period: job.model.timing.period.unwrap_or(u64::MAX) }
    }

    /// The earliest tick that is just like this one.
    #[inline]
    pub fn fold(self, tick: u64) -> u64 {
        match tick.checked_sub(self.settled) {
            Some(_) if self.period == 1 => self.settled,
            Some(age) if age >= self.period => self.settled + age % self.period,
            _ => tick,
        }
    }

    /// The first tick that folds to an earlier one.
    pub fn end(self) -> u64 {
        self.settled.saturating_add(self.period)
    }
}
