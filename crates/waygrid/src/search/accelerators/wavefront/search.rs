//! The search: one set of cells a tick, and the way back through them.

use std::ops::Range;

use super::bits::{self, BitLayout};
use super::live::LiveDangers;
use super::timetable::Timetable;
use crate::error::Result;
use crate::level::LAST_TICK;
use crate::model::{Finish, NEVER, patrol_at};
use crate::search::accelerators::layout::{Side, heading};
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::meter::Meter;
use crate::vector::widest;

/// The most work, in words, before the general kernel is left to try its luck.
const MOST_WORK: usize = 1 << 26;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    live: LiveDangers,
    now: Vec<u64>,
    next: Vec<u64>,
    /// For each way, the cells of `now` that no drawn patrol keeps from stepping that way.
    leaving: [Vec<u64>; 4],
    goal: Vec<u64>,
    /// An earlier set at the same phase of the dangers.
    earlier: Vec<u64>,
    /// Every tick's set, for the way back: its words, and where they lie in `history`.
    layers: Vec<(Range<usize>, usize)>,
    history: Vec<u64>,
    /// Steps that would trade cells with a patrol: the bit entered, and the way.
    trades: Vec<(usize, Side)>,
}

pub(crate) fn solve(
    job: &Job,
    timetable: &Timetable,
    memory: &mut Memory,
    tracer: &mut Tracer,
    meter: &mut Meter,
) -> Result<Answer> {
    widest(
        #[inline(always)]
        || search(job, timetable, memory, tracer, meter),
    )
}

#[inline(always)]
fn search(
    job: &Job,
    timetable: &Timetable,
    memory: &mut Memory,
    tracer: &mut Tracer,
    meter: &mut Meter,
) -> Result<Answer> {
    let (model, task, layout) = (job.model, job.task, timetable.layout);
    let waits = model.level.moves().wait.is_some();
    let goal_words = mark_goal(job, layout, &mut memory.goal);
    let Memory { live, now, next, leaving, goal, earlier, layers, history, trades } = memory;
    let has_bars = timetable.cycles.iter().any(|cycle| !cycle.barred.is_empty());
    for words in [&mut *now, &mut *next].into_iter().chain(leaving.iter_mut().filter(|_| has_bars)) {
        words.clear();
        words.resize(layout.words(), 0);
    }
    earlier.clear();
    layers.clear();
    history.clear();
    live.reset(timetable, task.tick);
    task.starts.iter().for_each(|&start| bits::set(now, layout.bit(start)));
    let start_rows = task.starts.iter().map(|start| start.y as usize);
    let mut rows = start_rows.clone().min().unwrap_or(0)..start_rows.max().unwrap_or(0) + 1;
    // Doubled, because a walker that cannot wait changes its parity at every tick.
    let period = model.timing.period.map(|period| 2 * period);
    let mut next_comparison = timetable.settled.max(task.tick).saturating_add(1);
    // A walker that can wait is better served by safe intervals once the set has had time to fill the map.
    let patience = if waits { 16 * (layout.rows + layout.row_words * 64) as u64 } else { 1 << 22 };
    let most_work = MOST_WORK.min(model.level.limits().memory as usize / 8);
    if job.wants_route {
        // Room that is never written costs nothing, and growing it would copy all the layers so far.
        let ticks = 2 * (layout.rows + layout.row_words * 64);
        let _ = history.try_reserve(ticks.saturating_mul(layout.words()).min(most_work).min(1 << 21));
    }
    let (mut tick, mut work) = (task.tick, 0);
    let end = loop {
        let words = layout.words_of(&rows);
        work += words.len() + 16 * live.show(timetable, model.grid(), tick) + timetable.patrols.len();
        burn(job, timetable, &live.open, &mut now[..], &words, tick);
        if tick > task.by.unwrap_or(NEVER) || now[words.clone()].iter().all(|&word| word == 0) {
            return Ok(Answer::Unreachable);
        }
        if let Some(word) =
            (goal_words.start.max(words.start)..goal_words.end.min(words.end)).find(|&word| now[word] & goal[word] != 0)
        {
            break word * 64 + (now[word] & goal[word]).trailing_zeros() as usize;
        }
        if let Some(period) = period.filter(|_| tick == next_comparison) {
            // From a set within an earlier one at the same phase, nothing new can follow.
            if !earlier.is_empty() && now.iter().zip(earlier.iter()).all(|(now, earlier)| now & !earlier == 0) {
                return Ok(Answer::Unreachable);
            }
            earlier.clone_from(now);
            next_comparison = tick + period;
        }
        if work > most_work || tick - task.tick > patience || tick >= LAST_TICK {
            return Ok(Answer::Declined);
        }
        meter.expand(words.len() as u64)?;
        if job.wants_route {
            layers.push((words.clone(), history.len()));
            history.extend_from_slice(&now[words.clone()]);
        }
        rows = rows.start.saturating_sub(1)..layout.rows.min(rows.end + 1);
        tick += 1;
        for (way, leaving) in leaving.iter_mut().enumerate().filter(|_| has_bars) {
            let leaving = &mut leaving[words.clone()];
            leaving.copy_from_slice(&now[words.clone()]);
            timetable.barred(way, tick).for_each(|barred| remove(leaving, &barred[words.start..]));
        }
        let sources = if has_bars { leaving.each_ref().map(Vec::as_slice) } else { [&now[..]; 4] };
        advance(layout, now, sources, next, &layout.words_of(&rows), waits);
        list_trades(job, timetable, tick, trades);
        for &(bit, _) in trades.iter() {
            if source(timetable, |bit| bits::get(now, bit), trades, (bit, tick), waits).is_none() {
                bits::clear(next, bit);
            }
        }
        std::mem::swap(now, next);
    };
    tracer.answer(job, (tick - task.tick) as f64 * model.costs.most, |legs| {
        let mut bit = end;
        for (words, first) in layers.iter().rev() {
            list_trades(job, timetable, tick, trades);
            let was_there =
                |bit: usize| words.contains(&(bit / 64)) && bits::get(&history[*first..], bit - words.start * 64);
            match (source(timetable, was_there, trades, (bit, tick), waits).flatten(), legs.last_mut()) {
                (Some(way), _) => {
                    legs.push(Leg { wait: 0, choice: heading(way).into() });
                    bit = bit.wrapping_sub(layout.offsets()[usize::from(way)]);
                }
                (None, last) => last.into_iter().for_each(|leg| leg.wait += 1),
            }
            tick -= 1;
        }
        layout.cell(bit)
    })
}

/// Fills `goal` with the cells where the route may end, and returns the words that have any.
fn mark_goal(job: &Job, layout: BitLayout, goal: &mut Vec<u64>) -> Range<usize> {
    goal.clear();
    goal.resize(layout.words(), 0);
    let (mut first, mut last) = (usize::MAX, 0);
    Finish::new(job.model, &job.task).for_each_cell(|cell| {
        bits::set(goal, layout.bit(cell));
        (first, last) = (first.min(layout.bit(cell)), last.max(layout.bit(cell)));
    });
    first / 64..last / 64 + 1
}

#[inline(always)]
fn remove(set: &mut [u64], others: &[u64]) {
    set.iter_mut().zip(others).for_each(|(word, other)| *word &= !other);
}

/// Sets `next` to every cell one wait from `now` or one step from that way's `sources`, walls and all.
#[inline(always)]
fn advance(layout: BitLayout, now: &[u64], sources: [&[u64]; 4], next: &mut [u64], words: &Range<usize>, waits: bool) {
    let shifted = |way: usize, by: isize| &sources[way][words.start.wrapping_add_signed(by)..][..words.len()];
    let (north, south) = (shifted(0, layout.row_words as isize), shifted(2, -(layout.row_words as isize)));
    let (east, east_carry, west, west_carry) = (shifted(1, 0), shifted(1, -1), shifted(3, 0), shifted(3, 1));
    let (here, stay) = (&now[words.clone()], if waits { u64::MAX } else { 0 });
    for (word, next) in next[words.clone()].iter_mut().enumerate() {
        let sideways = east[word] << 1 | east_carry[word] >> 63 | west[word] >> 1 | west_carry[word] << 63;
        *next = here[word] & stay | sideways | north[word] | south[word];
    }
}

/// Takes out of a set all that is wall, pit or hot at a tick.
#[inline(always)]
fn burn(job: &Job, timetable: &Timetable, open: &[u64], set: &mut [u64], words: &Range<usize>, tick: u64) {
    set[words.clone()].iter_mut().zip(&open[words.start..]).for_each(|(word, open)| *word &= open);
    timetable.cycles.iter().for_each(|cycle| remove(&mut set[words.clone()], &cycle.hot.frame(tick)[words.start..]));
    let patrols = timetable.patrols.iter().filter_map(|&index| patrol_at(&job.model.level.patrols()[index], tick));
    patrols.for_each(|cell| bits::clear(set, timetable.layout.bit(cell)));
}

/// Lists, in order, the steps arriving at `tick` that a patrol comes the other way of.
fn list_trades(job: &Job, timetable: &Timetable, tick: u64, trades: &mut Vec<(usize, Side)>) {
    let layout = timetable.layout;
    trades.clear();
    trades.extend(timetable.blockers.iter().filter_map(|&index| {
        let patrol = &job.model.level.patrols()[index];
        let (left, entered) = (layout.bit(patrol_at(patrol, tick - 1)?), layout.bit(patrol_at(patrol, tick)?));
        Some((left, layout.offsets().iter().position(|&offset| entered.wrapping_add(offset) == left)? as Side))
    }));
    trades.sort_unstable();
}

/// How a walker can have come to a bit: by a way, or with `Some(None)` by waiting, which is tried first so that a
/// route waits rather than paces.
#[inline]
fn source(
    timetable: &Timetable,
    was_there: impl Fn(usize) -> bool,
    trades: &[(usize, Side)],
    (bit, tick): (usize, u64),
    waits: bool,
) -> Option<Option<Side>> {
    if waits && was_there(bit) {
        return Some(None);
    }
    let came = |&way: &Side| {
        let from = bit.wrapping_sub(timetable.layout.offsets()[usize::from(way)]);
        was_there(from)
            && trades.binary_search(&(bit, way)).is_err()
            && !timetable.barred(way.into(), tick).any(|barred| bits::get(barred, from))
    };
    (0..4).find(came).map(Some)
}
