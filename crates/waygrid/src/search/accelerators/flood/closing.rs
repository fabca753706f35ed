//! Unit costs among cells that close for good.
//!
//! Exact when the walker has no memory, nothing throws it, every step costs the same and no cell ever cools: the
//! first arrival on a cell is then both the cheapest and the safest, and waiting never helps.

use super::canvas::{BLOCKED, Canvas, Mark, START, UNREACHED};
use crate::error::Result;
use crate::level::Cell;
use crate::model::{ClosingTick, Closings, Feature, Features, Finish, NEVER};
use crate::search::job::{Answer, Job, Tracer};
use crate::search::list::List;
use crate::search::meter::Meter;

pub(crate) const SUPPORTED: Features =
    super::UNIT_STEPS.with(&[Feature::ClosingDangers, Feature::SquareBlasts, Feature::Deadline]);

/// Its canvas shows the level's dangers from one query to the next, so they must not have been lifted.
pub(crate) fn is_exact(job: &Job) -> bool {
    super::is_countable(job) && job.has_any(Features::DANGERS) == job.model.has_any(Features::DANGERS)
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    short: Flood<u16>,
    long: Flood<u64>,
}

/// A cell not yet reached is marked with its closings plus `UNREACHED`, so one comparison tests wall, heat and novelty.
#[derive(Debug, Default)]
struct Flood<T> {
    canvas: Canvas<T>,
    frontier: List<u32>,
    reached: List<u32>,
}

impl Memory {
    pub fn edited(&mut self, cell: Cell, dangers_edited: bool) {
        self.short.canvas.edited(cell, dangers_edited);
        self.long.canvas.edited(cell, dangers_edited);
    }
}

pub(crate) fn solve(job: &Job, memory: &mut Memory, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    match job.schedule()?.closings() {
        Some(Closings::Long(closings)) => memory.long.solve(job, Some(closings), tracer, meter),
        Some(Closings::Short(closings)) => memory.short.solve(job, Some(closings), tracer, meter),
        None => memory.short.solve(job, None, tracer, meter),
    }
}

impl<T: ClosingTick + Mark> Flood<T> {
    fn solve(&mut self, job: &Job, closings: Option<&[T]>, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
        let (model, task) = (job.model, job.task);
        let Self { canvas, frontier, reached } = self;
        let layout = canvas.refresh(model, |first, marks| {
            match closings {
                Some(closings) => marks
                    .iter_mut()
                    .zip(&closings[first..])
                    .for_each(|(mark, closings)| *mark = closings.later(UNREACHED)),
                None => marks.fill(T::NEVER),
            }
            for (index, mark) in
                (first..).zip(marks).take_while(|_| model.has(Feature::Walls) || model.has(Feature::Pits))
            {
                let kind = model.rules.kind_of_tile(model.grid().ids().get(index));
                *mark = if kind.wall | kind.deadly { BLOCKED.into() } else { *mark };
            }
        });
        let (Some(layout), finish) = (layout, Finish::new(model, &task)) else { return Ok(Answer::Declined) };
        let threshold = |tick: u64| T::clamped(tick + u64::from(UNREACHED));
        let is_safe =
            |index: u32| closings.is_none_or(|closings| closings[model.grid().index(layout.cell(index))] == T::NEVER);
        let is_goal = |&index: &u32| (!task.safe || is_safe(index)) && finish.is_near(layout.cell(index));
        frontier.len = 0;
        for index in task.starts.iter().map(|&start| layout.position(start)) {
            if canvas.marks[index as usize] > threshold(task.tick) {
                canvas.marks[index as usize] = START.into();
                frontier.push(index);
            }
        }
        canvas.mark_dirty(frontier.items().iter().copied());
        let (mut tick, by) = (task.tick, task.by.unwrap_or(NEVER));
        let only_target = job.single_target().map(|cell| layout.position(cell));
        let mut found = frontier.items().iter().copied().find(is_goal);
        while found.is_none() && frontier.len > 0 && tick < by {
            meter.expand(frontier.len as u64)?;
            tick += 1;
            let met_safe_cell = canvas.advance::<true>(frontier.items(), threshold(tick), reached, |way, _| way.into());
            std::mem::swap(frontier, reached);
            let may_be_there = only_target.is_none_or(|target| canvas.marks[target as usize] < T::from(START));
            if may_be_there && (!task.safe || met_safe_cell) {
                found = frontier.items().iter().copied().find(is_goal);
            }
        }
        match found.filter(|_| tick <= by) {
            Some(end) => tracer.answer(job, (tick - task.tick) as f64 * model.costs.most, |legs| {
                layout.cell(canvas.trace(end, T::default(), legs))
            }),
            None => Ok(Answer::Unreachable),
        }
    }
}
