//! When a level starts to repeat itself.

use crate::model::{Dynamics, Stepper};
use crate::search::Job;

/// From the tick `settled` on, the dangers and the goal are the same every `period` ticks.
#[derive(Clone, Copy)]
pub(super) struct Calendar {
    settled: u64,
    period: u64,
}

impl Calendar {
    pub fn of(job: &Job, stepper: &Stepper) -> Self {
        let (timing, area) = (job.model.timing, job.model.grid().area());
        let last_event = if timing.dynamics == Dynamics::Static { None } else { stepper.schedule.events(area).last() };
        let too_late = job.task.by.map_or(0, |by| by.saturating_add(1));
        Self {
            settled: last_event.map_or(too_late, |&tick| tick.max(too_late)),
            period: timing.period.unwrap_or(u64::MAX),
        }
    }

    #[inline]
    pub fn fold(self, tick: u64) -> u64 {
        match tick.checked_sub(self.settled) {
            Some(_) if self.period == 1 => self.settled,
            Some(age) if age >= self.period => self.settled + age % self.period,
            _ => tick,
        }
    }

    /// How many ticks a walker that stays alive can tell apart.
    pub fn span(self, job: &Job) -> u64 {
        let cooldowns = job.model.rules.abilities.iter().filter(|_| job.model.has(crate::model::Feature::Cooldowns));
        let ticks = self.settled.saturating_sub(job.task.tick).saturating_add(self.period);
        cooldowns.fold(ticks, |ticks, ability| ticks.max(ability.cooldown))
    }
}
