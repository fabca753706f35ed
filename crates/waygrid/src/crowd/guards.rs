//! When the actions that meet dangers are survived.

use waygrid_crowd::{Dangers, Guard, Tick, UNGUARDED};

use crate::model::{Exposure, NEVER, Schedule};

#[derive(Debug, Default)]
pub(super) struct Guards {
    /// One for each kind of walker.
    schedules: Vec<Schedule>,
    /// By guard, less one.
    entries: Vec<Entry>,
    exposures: Vec<Exposure>,
    /// The level's tick when the searches' is 0.
    pub first_tick: u64,
}

#[derive(Debug)]
struct Entry {
    deadline: u64,
    schedule: u32,
    exposures: std::ops::Range<u32>,
}

impl Guards {
    /// Says whose dangers the next guards are about.
    pub fn begin(&mut self, schedule: &Schedule) {
        self.schedules.push(schedule.clone());
    }

    #[inline]
    pub fn add(&mut self, deadline: u64, exposures: &[Exposure]) -> Guard {
        if deadline == NEVER && exposures.is_empty() {
            return UNGUARDED;
        }
        let (first, schedule) = (self.exposures.len() as u32, self.schedules.len() as u32 - 1);
        self.exposures.extend(exposures);
        self.entries.push(Entry { deadline, schedule, exposures: first..self.exposures.len() as u32 });
        self.entries.len() as Guard
    }
}

impl Dangers for Guards {
    fn allows(&self, guard: Guard, tick: Tick) -> bool {
        let (Entry { deadline, schedule, exposures }, tick) =
            (&self.entries[guard as usize - 1], self.first_tick + u64::from(tick));
        let exposures = &self.exposures[exposures.start as usize..exposures.end as usize];
        tick < *deadline
            && exposures.iter().all(|it| self.schedules[*schedule as usize].blocked_until(it, tick) == tick)
    }
}
