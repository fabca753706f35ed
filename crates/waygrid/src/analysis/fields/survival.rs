//! Whether the way that a [`Table`] gives is survived and in time, in as many steps as it meets passing dangers.

use super::table::Table;
use crate::error::Result;
use crate::model::{Exposure, NEVER, NO_HEADING, Schedule, Stepper};
use crate::search::Job;

const NO_EXPOSURE: u32 = u32::MAX;

/// What decides it for the whole way from one entry.
#[derive(Clone, Copy)]
struct Way {
    ticks: u64,
    /// Setting out at this tick or later is fatal.
    deadline: u64,
    first_exposure: u32,
    /// The index of its last cell.
    end: u32,
}

const UNKNOWN: Way = Way { ticks: NEVER, deadline: 0, first_exposure: NO_EXPOSURE, end: 0 };

pub(super) struct Survival {
    /// By entry.
    ways: Vec<Way>,
    /// Linked lists, which join where ways do. Each has the ticks from the beginning of its action to the goal.
    exposures: Vec<(Exposure, u64, u32)>,
}

impl Survival {
    pub fn new(job: &Job, table: &Table, stepper: &mut Stepper) -> Result<Self> {
        let (grid, inventory) = (job.model.grid(), stepper.inventories.of_walker(job.model, job.task.walker));
        let mut survival = Self { ways: vec![UNKNOWN; table.entries()], exposures: Vec::new() };
        // The actions up to an entry that is known: each one's entry, ticks, deadline and number of `pending` exposures.
        let (mut trail, mut pending) = (Vec::new(), Vec::new());
        for (mut at, mut state) in table.states(grid, stepper.state(0, inventory, NO_HEADING, 0)) {
            let mut way = UNKNOWN;
            while let Some((entry, next)) = table.entry(grid, at, state).flatten() {
                way = survival.ways[entry as usize];
                let choice = next.choice.filter(|_| way.ticks == NEVER);
                let Some(made) = choice.and_then(|choice| stepper.attempt(at, state, choice)) else {
                    if next.choice.is_none() {
                        way = Way { ticks: 0, deadline: NEVER, first_exposure: NO_EXPOSURE, end: state.cell };
                        survival.ways[entry as usize] = way;
                    }
                    break;
                };
                pending.extend_from_slice(stepper.exposures());
                trail.push((entry, made.ticks, made.deadline, stepper.exposures().len()));
                (at, state) = (made.rest, made.to);
            }
            while let Some((entry, ticks, deadline, exposures)) = trail.pop() {
                way.ticks = way.ticks.saturating_add(ticks);
                way.deadline =
                    deadline.min(if way.deadline == NEVER { NEVER } else { way.deadline.saturating_sub(ticks) });
                for exposure in pending.drain(pending.len() - exposures..) {
                    survival.exposures.push((exposure, way.ticks, way.first_exposure));
                    way.first_exposure = survival.exposures.len() as u32 - 1;
                }
                survival.ways[entry as usize] = way;
            }
        }
        stepper.check().map(|()| survival)
    }

    /// For a walker that sets out from an entry at a tick.
    #[inline]
    pub fn holds(&self, job: &Job, schedule: &Schedule, entry: u32, tick: u64) -> bool {
        let way = self.ways[entry as usize];
        let (arrival, exposure) = (tick.saturating_add(way.ticks), |number: u32| self.exposures.get(number as usize));
        let mut exposures = std::iter::successors(exposure(way.first_exposure), |&&(.., next)| exposure(next));
        tick < way.deadline
            && job.task.by.is_none_or(|by| arrival <= by)
            && (!job.task.safe || schedule.next_hot(way.end, arrival) == NEVER)
            && exposures.all(|(it, left, _)| schedule.blocked_until(it, arrival - left) == arrival - left)
    }
}
