//! Unit costs among dangers that come and go: all the cells where the walker can be at a tick, 64 to a word.
//!
//! Exact when nothing throws the walker, every step and wait has the same price, and its inventory changes or matters
//! only as it enters a cell with rules, which is left to the stepper. There is a set for each inventory, and the first
//! tick at which one meets the goal gives the least cost. No state is ever dropped for another.

mod bits;
mod cycle;
mod frames;
mod live;
mod search;
mod steps;
#[cfg(test)]
mod tests;
mod timetable;

pub(crate) use search::{Memory, solve};
pub(crate) use timetable::Timetable;

use super::flood::{UNIT_STEPS, is_countable};
use crate::model::{Feature::*, Features};
use crate::search::job::Job;
use crate::tuning::{CELLS_PER_DANGER, WAVEFRONT_NEAR_AREA};

/// Without these, all inventories are alike.
const RULES: Features = Features::of(&[Doors, Conditions, Scripts, GoalKeys, GoalCondition]);

pub(crate) const SUPPORTED: Features =
    UNIT_STEPS.without(Features::of(&[SafeGoal])).and(RULES).with(&[ClosingDangers, PassingDangers, Deadline]);

/// It reads the level's dangers itself, so they must not have been lifted.
pub(crate) fn is_exact(job: &Job) -> bool {
    job.has_any(Features::DANGERS)
        && is_countable(job)
        && job.model.level.moves().wait.is_none_or(|wait| wait == job.model.costs.most)
}

/// A walker that can wait among few dangers is better served by safe intervals, which touch most cells only once.
pub(crate) fn is_fast(job: &Job) -> bool {
    let (level, grid) = (&job.model.level, job.model.grid());
    if job.has_any(RULES) {
        // The other searches have heuristics and dominance for rules, which are worth more until dangers pile up.
        return job.model.timing.exposed_cells > 2 * grid.area() as u64;
    }
    let tiles = grid.used().filter(|(_, tile)| tile.hazard().is_some()).map(|(tile, _)| grid.count(tile) as usize);
    let dangers = level.parts().hazards.len() + level.patrols().len() + tiles.sum::<usize>();
    level.moves().wait.is_none() || !CELLS_PER_DANGER.is_exceeded_per(grid.area() as u64, dangers as u64)
}

/// Each search here begins with a pass over the map's bits and its hazards. That is too much for a goal close by,
/// unless tabling the dangers for another kernel would cost more.
pub(crate) fn goal_is_too_near(job: &Job) -> bool {
    let area = job.model.grid().area();
    job.features.is_within(SUPPORTED)
        && is_exact(job)
        && job.single_pair().is_some()
        && WAVEFRONT_NEAR_AREA.is_exceeded_per(area as u64, job.span().pow(2))
        && job.model.timing.exposed_cells <= area as u64
        && is_fast(job)
}
