//! Unit costs among cells that close for good.
//!
//! Exact when the walker has no memory, nothing throws it, every step costs the same and no cell ever cools: the
//! first arrival on a cell is then both the cheapest and the safest, and waiting never helps.

use super::canvas::{BLOCKED, Canvas, Mark, START, UNREACHED};
use crate::compile::{Doom, DoomTick, Finish, NEVER, Tempo};
use crate::error::Result;
use crate::level::Cell;
use crate::search::job::{Answer, Job, Tracer};
use crate::search::list::List;
use crate::search::meter::Meter;

pub(crate) fn is_exact(job: &Job) -> bool {
    super::steps_cost_alike(job) && !job.map.facts.hops() && job.map.timing.tempo <= Tempo::Closing
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    short: Flood<u16>,
    long: Flood<u64>,
}

/// A cell not yet reached is marked with its doom plus `UNREACHED`, so one comparison tests wall, heat and novelty.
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
    match job.map.dangers()?.doom_table() {
        Some(Doom::Long(doom)) => memory.long.solve(job, Some(doom), tracer, meter),
        Some(Doom::Short(doom)) => memory.short.solve(job, Some(doom), tracer, meter),
        None => memory.short.solve(job, None, tracer, meter),
    }
}

impl<T: DoomTick + Mark> Flood<T> {
    fn solve(&mut self, job: &Job, doom: Option<&[T]>, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
        let (map, task) = (job.map, job.task);
        let Self { canvas, frontier, reached } = self;
        canvas.refresh(map.grid(), |first, marks| {
            match doom {
                Some(doom) => {
                    marks.iter_mut().zip(&doom[first..]).for_each(|(mark, doom)| *mark = doom.later(UNREACHED))
                }
                None => marks.fill(T::NEVER),
            }
            for (index, mark) in (first..).zip(marks).take_while(|_| map.facts.walls || map.facts.pits) {
                let kind = map.rules.kind(map.grid().ids().get(index));
                *mark = if kind.wall | kind.deadly { BLOCKED.into() } else { *mark };
            }
        });
        let (layout, finish) = (canvas.layout, Finish::new(map, &task));
        let threshold = |tick: u64| T::clamped(tick + u64::from(UNREACHED));
        let is_safe = |index: u32| doom.is_none_or(|doom| doom[layout.plain_index(index)] == T::NEVER);
        let is_goal = |&index: &u32| (!task.safe || is_safe(index)) && finish.is_near(layout.cell(index));
        frontier.len = 0;
        for index in task.starts.iter().map(|&start| layout.index(start)) {
            if canvas.marks[index as usize] > threshold(task.tick) {
                canvas.marks[index as usize] = START.into();
                frontier.push(index);
            }
        }
        canvas.smudge(frontier.items());
        let (mut tick, by) = (task.tick, task.by.unwrap_or(NEVER));
        let only_target = job.single_target().map(|cell| layout.index(cell));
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
            Some(end) => tracer.answer(job, (tick - task.tick) as f64 * map.facts.most_cost, |legs| {
                layout.cell(canvas.trace(end, T::default(), legs))
            }),
            None => Ok(Answer::Unreachable),
        }
    }
}
