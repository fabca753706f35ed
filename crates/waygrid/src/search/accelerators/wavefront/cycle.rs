//! Many dangers of one period, drawn as a bitmap for each tick.

use std::ops::Range;

use super::bits::BitLayout;
use super::frames::{Frames, Streams};
use crate::level::{Cell, Patrol, Repeat, Step};
use crate::model::patrol_at;

#[derive(Debug)]
pub(super) struct Cycle {
    pub hot: Frames,
    /// For each way, the cells from which a step arriving at that tick would trade cells with a patrol. Empty if all
    /// the patrols may be passed.
    pub barred: Vec<Frames>,
}

/// The way in which a walker meets a patrol head on.
fn way_against(Step { dx, dy, .. }: Step) -> Option<usize> {
    [(0, 1), (-1, 0), (0, -1), (1, 0)].iter().position(|&step| step == (dx, dy))
}

impl Cycle {
    pub fn layers(has_blockers: bool) -> usize {
        if has_blockers { 5 } else { 1 }
    }

    /// `frames` must cover each danger's first round, and a tick more for a patrol that may not be passed.
    pub fn blank(layout: BitLayout, frames: u64, period: u64, has_blockers: bool) -> Self {
        let blank = || Frames::blank(layout, frames, period);
        Self { hot: blank(), barred: (1..Self::layers(has_blockers)).map(|_| blank()).collect() }
    }

    pub fn draw_patrols<'a>(&mut self, layout: BitLayout, patrols: impl Iterator<Item = &'a Patrol>) {
        let (mut hot, mut barred) = (Streams::default(), <[Streams; 4]>::default());
        let (frames, period) = (self.hot.len(), self.hot.period as usize);
        for patrol in patrols {
            for_each_run(patrol, period, frames, |cell, step, ticks| {
                self.hot.draw_run(layout, cell, step, ticks.clone(), &mut hot);
                if patrol.swap {
                    return;
                }
                let before = ticks.start.checked_sub(1).and_then(|tick| patrol_at(patrol, tick as u64));
                let came = before.map(|from| Step::new(cell.x as i32 - from.x as i32, cell.y as i32 - from.y as i32));
                if let Some(way) = came.and_then(way_against) {
                    self.barred[way].draw_run(layout, cell, Step::WAIT, ticks.start..ticks.start + 1, &mut barred[way]);
                }
                if let Some(way) = way_against(step).filter(|_| ticks.len() > 1) {
                    let second = Cell::new(cell.x.wrapping_add_signed(step.dx), cell.y.wrapping_add_signed(step.dy));
                    self.barred[way].draw_run(layout, second, step, ticks.start + 1..ticks.end, &mut barred[way]);
                }
            });
        }
        self.hot.draw_streams(layout, hot);
        self.barred.iter_mut().zip(barred).for_each(|(frames, streams)| frames.draw_streams(layout, streams));
    }
}

/// Calls `visit` with the first cell, the step and the ticks of each straight run in the rounds that begin before
/// `until`.
#[inline]
fn for_each_run(patrol: &Patrol, period: usize, until: usize, mut visit: impl FnMut(Cell, Step, Range<usize>)) {
    let mut round = patrol.from as usize;
    while round < until {
        for run in patrol.trail.runs() {
            visit(run.first, run.step, round + run.begins..round + run.ends);
            // On the way back it is at place `p` at tick `period - p`, the two ends aside.
            let (nearest, beyond) = (run.begins.max(1), run.ends.min(patrol.trail.len() - 1));
            if patrol.repeat == Repeat::Bounce && nearest < beyond {
                let (back, after) = (Step::new(-run.step.dx, -run.step.dy), round + period + 1);
                visit(run.cell(beyond - 1), back, after - beyond..after - nearest);
            }
        }
        round += period;
    }
}
